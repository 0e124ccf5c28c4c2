# What nearly every layer includes is parsed once.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_UNITY_BUILD)
  file(CONFIGURE OUTPUT generated/system_headers.cpp CONTENT "")
  add_library(system_headers OBJECT ${PROJECT_BINARY_DIR}/generated/system_headers.cpp)
  target_link_libraries(system_headers PRIVATE Arb::Arb fmt::fmt)
  target_precompile_headers(system_headers PRIVATE <algorithm> <cmath> <filesystem> <functional> <map> <memory> <mutex>
                            <optional> <set> <span> <sstream> <string> <vector> <fmt/format.h>)
endif()

# add_layer(FOLDER USES targets... [PRIVATE targets...])
#
# A static library of src/FOLDER, named as the folder is, with _ for /. Its include path shows only that folder and
# the layers that it uses, so the compiler refuses an #include that goes against their order.
function(add_layer folder)
  cmake_parse_arguments(layer "" "" "USES;PRIVATE" ${ARGN})
  string(REPLACE / _ name ${folder})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/${folder}/*.cpp)
  add_library(${name} STATIC ${sources})
  set_target_properties(${name} PROPERTIES OUTPUT_NAME bnverify_${name} UNITY_BUILD_MODE GROUP)
  foreach(source ${sources})
    cmake_path(GET source PARENT_PATH directory)
    cmake_path(GET directory FILENAME group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()

  set(view ${PROJECT_BINARY_DIR}/layers/${name})
  cmake_path(GET folder PARENT_PATH parent)
  file(MAKE_DIRECTORY ${view}/${parent})
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/src/${folder} ${view}/${folder} SYMBOLIC)
  target_include_directories(${name} PUBLIC ${view})
  target_link_libraries(${name} PUBLIC ${layer_USES} PRIVATE ${layer_PRIVATE})
  if(TARGET system_headers)
    target_precompile_headers(${name} REUSE_FROM system_headers)
  endif()
endfunction()
