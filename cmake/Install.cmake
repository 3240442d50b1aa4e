# What `cmake --install` and CPack put on a system.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(summary "Fire for voxel games, as a single-header C library")

install(FILES fireflame.h TYPE INCLUDE)
install(FILES bindings/fireflame.json DESTINATION "${CMAKE_INSTALL_DATADIR}/fireflame")
install(FILES README.md LICENSE TYPE DOC)
install(DIRECTORY docs TYPE DOC)
install(FILES examples/minimal/minimal.c DESTINATION "${CMAKE_INSTALL_DOCDIR}/examples/minimal")
install(FILES examples/sandbox/fire.c DESTINATION "${CMAKE_INSTALL_DOCDIR}/examples/sandbox")
install(DIRECTORY examples/sandbox/scripts DESTINATION "${CMAKE_INSTALL_DOCDIR}/examples/sandbox")
install(DIRECTORY examples/python examples/rust DESTINATION "${CMAKE_INSTALL_DOCDIR}/examples" USE_SOURCE_PERMISSIONS
        PATTERN target EXCLUDE PATTERN __pycache__ EXCLUDE)
if(TARGET fireflame_shared)
  include(cmake/InstallShared.cmake)
endif()
if(programs)
  set(installed_programs ${programs})
  list(REMOVE_ITEM installed_programs fireflame-minimal)
  install(TARGETS ${installed_programs})
endif()

set(package_folder "${CMAKE_INSTALL_DATADIR}/cmake/fireflame")
install(TARGETS fireflame EXPORT fireflame INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(EXPORT fireflame NAMESPACE fireflame:: FILE fireflame-config.cmake DESTINATION "${package_folder}")
write_basic_package_version_file(fireflame-config-version.cmake VERSION "${version}"
                                 COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
install(FILES "${PROJECT_BINARY_DIR}/fireflame-config-version.cmake" DESTINATION "${package_folder}")

# Relative to the .pc file, so that the archive works wherever it is unpacked.
file(RELATIVE_PATH include_from_pc "${CMAKE_INSTALL_FULL_DATADIR}/pkgconfig" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
configure_file(cmake/fireflame.pc.in fireflame.pc @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/fireflame.pc" DESTINATION "${CMAKE_INSTALL_DATADIR}/pkgconfig")

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_VERSION "${version}")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "${summary}")
set(CPACK_PACKAGE_DESCRIPTION
    "The header, the shared library, the Python module, the manual, the viewer and the tools.")
set(CPACK_PACKAGE_CONTACT "The fireflame authors")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
if(TARGET fireflame_shared)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
endif()
if(programs)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS libgl1) # GLFW opens it at run time
endif()
include(CPack)
