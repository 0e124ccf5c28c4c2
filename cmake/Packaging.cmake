# `cmake --install`, and a .deb from `cpack`. The program looks for its suite in ../share/bnverify, so the
# installed tree may be moved as a whole.
set_target_properties(bnverify PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)  # for a FLINT outside the system
install(TARGETS bnverify RUNTIME DESTINATION bin)
install(DIRECTORY proofs_checks DESTINATION share/bnverify USE_SOURCE_PERMISSIONS)
install(FILES CHANGELOG.md DESTINATION share/doc/bnverify)
install(DIRECTORY docs examples DESTINATION share/doc/bnverify)
install(FILES README.md CONTRIBUTING.md DESTINATION share/doc/bnverify)
install(FILES LICENSE DESTINATION share/doc/bnverify RENAME copyright)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The bnverify developers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "certified checks of a paper on batch normalization")
set(CPACK_PACKAGE_DESCRIPTION "Checks the lemmas and theorems of Cao, Zou, Li and Gu (COLT 2023) in certified
arithmetic, on a bundled suite or on your own data, and gives a counterexample
and a repair for each formula that fails.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Without it, CPack would make a package that depends on nothing.
find_program(SHLIBDEPS_EXECUTABLE dpkg-shlibdeps)
if(SHLIBDEPS_EXECUTABLE)
  include(CPack)
else()
  message(STATUS "No .deb can be made: dpkg-shlibdeps (package dpkg-dev) is missing")
endif()
