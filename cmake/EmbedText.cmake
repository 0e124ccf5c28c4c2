# Makes a text file the constant bnv::NAME of the header "embedded/NAME.hpp", for the sources of TARGET.
function(embed_text target name file)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  file(READ ${file} text)
  file(CONFIGURE OUTPUT generated/embedded/${name}.hpp @ONLY CONTENT [[
#pragma once
namespace bnv {
inline constexpr const char* @name@ = R"embedded(@text@)embedded";
}
]])
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
endfunction()
