# Defines Arb::Arb: Arb 2.23 with FLINT 2, or FLINT 3, which contains Arb. GMP and MPFR come with it.
find_path(FLINT_INCLUDE_DIR flint/flint.h)
find_library(FLINT_LIBRARY flint)
find_library(MPFR_LIBRARY mpfr)
find_library(GMP_LIBRARY gmp)

if(EXISTS "${FLINT_INCLUDE_DIR}/flint/arb.h")
  set(ARB_INCLUDE_DIR "${FLINT_INCLUDE_DIR}")
  set(ARB_LIBRARY "${FLINT_LIBRARY}")
else()
  find_path(ARB_INCLUDE_DIR arb.h)
  find_library(ARB_LIBRARY NAMES flint-arb arb)
endif()

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(Arb REQUIRED_VARS
  ARB_LIBRARY ARB_INCLUDE_DIR FLINT_LIBRARY FLINT_INCLUDE_DIR MPFR_LIBRARY GMP_LIBRARY)

if(Arb_FOUND AND NOT TARGET Arb::Arb)
  add_library(Arb::Arb INTERFACE IMPORTED)
  target_include_directories(Arb::Arb INTERFACE "${ARB_INCLUDE_DIR}" "${FLINT_INCLUDE_DIR}")
  target_link_libraries(Arb::Arb INTERFACE "${ARB_LIBRARY}" "${FLINT_LIBRARY}" "${MPFR_LIBRARY}" "${GMP_LIBRARY}")
endif()
