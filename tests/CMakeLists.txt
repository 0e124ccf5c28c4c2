# The file NAME_test.cpp holds the suite NAME_test.
function(add_test_program program label)
  add_executable(${program} ${ARGN})
  target_link_libraries(${program} PRIVATE test_support)
  set_target_properties(${program} PROPERTIES UNITY_BUILD_BATCH_SIZE 8)
  foreach(source ${ARGN})
    get_filename_component(suite ${source} NAME_WE)
    add_test(NAME ${suite} COMMAND ${program} --run_test=${suite})
    set_tests_properties(${suite} PROPERTIES
      LABELS ${label}
      TIMEOUT 1200  # only so that a hang ends
      SKIP_REGULAR_EXPRESSION "BNVERIFY_EXTRA_DATA is not set")
  endforeach()
endfunction()

add_compile_options(-O0)  # the work is done in the layers; this halves the build

add_library(test_support OBJECT helpers/checking.cpp helpers/main.cpp helpers/workspace.cpp)
target_include_directories(test_support PUBLIC .)
target_link_libraries(test_support PUBLIC models_file models_paper Boost::unit_test_framework)
target_compile_definitions(test_support PRIVATE BNVERIFY_PROGRAM="${PROJECT_BINARY_DIR}/bnverify"
                           BNVERIFY_TESTS="${CMAKE_CURRENT_SOURCE_DIR}")
set_source_files_properties(helpers/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# CI runs the first program under the sanitizers too.
file(GLOB arithmetic CONFIGURE_DEPENDS arith/*.cpp circuit/*.cpp fastarith/*.cpp fastpath/*.cpp jacobian/*.cpp kernel/*.cpp linalg/*.cpp
     rewrite/*.cpp)
file(GLOB_RECURSE others CONFIGURE_DEPENDS *_test.cpp)
list(REMOVE_ITEM others ${arithmetic})
add_test_program(bnverify_arithmetic_tests arithmetic ${arithmetic})
add_test_program(bnverify_tests program ${others})
add_dependencies(bnverify_tests bnverify)
