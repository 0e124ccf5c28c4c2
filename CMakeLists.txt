cmake_minimum_required(VERSION 3.25)
project(bnverify VERSION 0.1.0 LANGUAGES CXX)

# The program finds its files through /proc and its cores through Linux's calls, and its arithmetic has 64-bit words.
if(NOT CMAKE_SYSTEM_NAME STREQUAL Linux OR NOT CMAKE_SIZEOF_VOID_P EQUAL 8)
  message(FATAL_ERROR "bnverify builds only on 64-bit Linux, and this is ${CMAKE_SYSTEM_NAME} with pointers of "
                      "${CMAKE_SIZEOF_VOID_P} bytes. Use a Linux container or virtual machine: see docs/install.md.")
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

# Most of a file's compile time goes to the headers and templates that its neighbours use too.
option(CMAKE_UNITY_BUILD "Compile the files of a layer as one" ON)
option(BNVERIFY_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wsign-conversion -Wold-style-cast
                    -Wnon-virtual-dtor -Woverloaded-virtual -Wno-missing-field-initializers
                    -fopenmp-simd -fmacro-prefix-map=${PROJECT_BINARY_DIR}/= -fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=)
# The fast path's error bounds need IEEE arithmetic. These come after a packager's flags, and so overrule them.
# Clang's -fno-fast-math warns unless contraction is already off, and may switch it on; hence that flag twice.
add_compile_options("SHELL:-ffp-contract=off -fno-fast-math -ffp-contract=off")
if(BNVERIFY_WARNINGS_AS_ERRORS)
  add_compile_options(-Werror)
endif()

list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
find_package(Arb REQUIRED)
find_package(Boost 1.74 CONFIG REQUIRED)
find_package(CLI11 REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)  # asked for 3.4, Eigen 5 would decline
if(Eigen3_VERSION VERSION_LESS 3.4)
  message(FATAL_ERROR "bnverify needs Eigen 3.4 or later, and ${Eigen3_DIR} has ${Eigen3_VERSION}.")
endif()
find_package(fmt REQUIRED)
find_package(nlohmann_json 3.9 REQUIRED)
find_package(Threads REQUIRED)
find_package(tomlplusplus REQUIRED)

# Eigen only proposes here, or holds MPFR numbers. Its vector instructions would cost more to compile than they save.
target_compile_definitions(Eigen3::Eigen INTERFACE EIGEN_DONT_VECTORIZE)

include(EmbedText)
include(Layers)

# The kernel, on which every refutation rests. It uses none of the other layers.
add_layer(arith USES Arb::Arb fmt::fmt)
add_layer(diagnostics USES fmt::fmt OPTIMISE -O1)
add_layer(linalg USES arith PRIVATE Eigen3::Eigen OPTIMISE -O1)
add_layer(language USES arith diagnostics OPTIMISE -O1)
add_layer(kernel USES language)
add_layer(data USES diagnostics linalg)
add_layer(batch_norm_engine FOLDER models/batch_norm/engine USES data kernel)

# The checker, which knows no model and no paper. A layer that spends its time in a library, or little at all, is
# optimised less, which shortens the first build.
add_layer(io USES arith diagnostics PRIVATE tomlplusplus::tomlplusplus OPTIMISE -O1)
add_layer(parse USES io language OPTIMISE -O1)
add_layer(random USES arith)
add_layer(threads USES arith PRIVATE Threads::Threads OPTIMISE -O1)
add_layer(output USES io OPTIMISE -O1)
add_layer(interval USES arith)
add_layer(readers USES data io)
add_layer(rewrite USES kernel)
add_layer(dynamics USES kernel parse random threads nlohmann_json::nlohmann_json OPTIMISE -O1)
add_layer(check USES dynamics interval rewrite)
add_layer(fastarith USES linalg Boost::headers)
add_layer(jacobian USES fastarith)
add_layer(circuit USES jacobian kernel)
add_layer(fastpath USES check fastarith)
add_layer(prove USES interval kernel random OPTIMISE -O1)
add_layer(reference USES check Boost::headers OPTIMISE -O1)
add_layer(run USES fastpath output reference OPTIMISE -O1)
add_layer(coq USES check output PRIVATE Boost::headers OPTIMISE -Og)
add_layer(suite USES coq prove run OPTIMISE -O1)
add_layer(search USES suite)
add_layer(typeset USES language output OPTIMISE -O1)
add_layer(draw USES output OPTIMISE -O1)
add_layer(report USES draw suite typeset OPTIMISE -Og)
target_compile_definitions(report PRIVATE BNVERIFY_VERSION="${PROJECT_VERSION}")
embed_text(suite bundled_paper proofs_checks/paper.toml)
embed_text(report page_style src/report/html/page.css)
embed_text(report page_script src/report/html/page.js)
embed_text(report report_schema docs/report.schema.json)

add_layer(batch_norm_fast FOLDER models/batch_norm/fast USES batch_norm_engine fastpath jacobian)
add_layer(models EXCEPT "/models/(batch_norm/engine|batch_norm/fast|file)/" APART "/(reference|reference_data|recurrence|active_set).cpp"
          USES batch_norm_fast readers report search PRIVATE Eigen3::Eigen OPTIMISE -O1)
add_layer(file_models FOLDER models/file USES circuit models OPTIMISE -O1)
add_layer(cli EXCEPT /main.cpp USES file_models CLI11::CLI11 OPTIMISE -O0)

add_library(entry_point OBJECT src/cli/main.cpp)
target_compile_definitions(entry_point PRIVATE BNVERIFY_VERSION="${PROJECT_VERSION}")
target_compile_options(entry_point PRIVATE $<$<CONFIG:Release>:-O0>)
target_link_libraries(entry_point PRIVATE cli)

# The linker keeps the first copy that it sees of each inline function, so the optimised ones go first.
get_property(optimised_objects GLOBAL PROPERTY optimised_objects)
add_executable(bnverify ${optimised_objects} $<TARGET_OBJECTS:entry_point>)
target_link_libraries(bnverify PRIVATE cli)
# So that a program in any build folder finds the suite, though no path is compiled into it.
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/proofs_checks ${PROJECT_BINARY_DIR}/proofs_checks SYMBOLIC)

include(Packaging)

option(BUILD_TESTING "Build the tests and the benchmark" ON)
if(BUILD_TESTING)
  find_package(Boost 1.74 CONFIG REQUIRED COMPONENTS unit_test_framework)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(bench)
endif()
