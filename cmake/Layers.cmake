# What nearly every layer includes is parsed once. Only GCC shares that between optimisation levels.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_UNITY_BUILD AND CMAKE_BUILD_TYPE STREQUAL Release)
  file(CONFIGURE OUTPUT generated/system_headers.cpp CONTENT "")
  add_library(system_headers OBJECT ${PROJECT_BINARY_DIR}/generated/system_headers.cpp)
  target_link_libraries(system_headers PRIVATE Arb::Arb fmt::fmt)
  target_precompile_headers(system_headers PRIVATE <algorithm> <cmath> <filesystem> <functional> <map> <memory> <mutex>
                            <optional> <set> <span> <sstream> <string> <vector> <fmt/format.h>)
endif()

# add_layer(NAME [FOLDER path] [EXCEPT regex] [APART regex] [OPTIMISE flag] USES targets... [PRIVATE targets...])
#
# A static library of the folder src/NAME. Its include path shows only that folder and the layers that it uses, so
# the compiler refuses an #include that goes against their order. Its sources are compiled as one unit, and those
# that match APART as a second.
function(add_layer name)
  cmake_parse_arguments(layer "" "FOLDER;EXCEPT;APART;OPTIMISE" "USES;PRIVATE" ${ARGN})
  if(NOT layer_FOLDER)
    set(layer_FOLDER ${name})
  endif()
  set(folder ${PROJECT_SOURCE_DIR}/src/${layer_FOLDER})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  if(layer_EXCEPT)
    list(FILTER sources EXCLUDE REGEX ${layer_EXCEPT})
  endif()

  set(view ${PROJECT_BINARY_DIR}/layers/${name})
  cmake_path(GET layer_FOLDER PARENT_PATH parent)
  file(MAKE_DIRECTORY ${view}/${parent})
  file(CREATE_LINK ${folder} ${view}/${layer_FOLDER} SYMBOLIC)

  add_library(${name} STATIC ${sources})
  set_target_properties(${name} PROPERTIES OUTPUT_NAME bnverify_${name} UNITY_BUILD_MODE GROUP)
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP most)
  if(layer_APART)
    list(FILTER sources INCLUDE REGEX ${layer_APART})
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP apart)
  endif()
  target_include_directories(${name} PUBLIC ${view})
  target_link_libraries(${name} PUBLIC ${layer_USES} PRIVATE ${layer_PRIVATE})
  target_compile_options(${name} PRIVATE $<$<CONFIG:Release>:${layer_OPTIMISE}>)
  if(NOT layer_OPTIMISE MATCHES "-O[0g]")
    set_property(GLOBAL APPEND PROPERTY optimised_objects $<TARGET_OBJECTS:${name}>)
  endif()
  if(TARGET system_headers AND NOT layer_OPTIMISE STREQUAL -O0)
    target_precompile_headers(${name} REUSE_FROM system_headers)
  endif()
endfunction()
