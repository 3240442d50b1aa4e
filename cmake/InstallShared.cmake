# Installs the shared library, its pkg-config file and the Python module. Each finds the others by a relative path.

install(TARGETS fireflame_shared EXPORT fireflame INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")

file(RELATIVE_PATH include_from_pc "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
configure_file(cmake/fireflame-shared.pc.in fireflame-shared.pc @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/fireflame-shared.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")

# Debian's Python looks here under /usr, whatever its version.
set(python_folder lib/python3/dist-packages)
set(library "${CMAKE_INSTALL_FULL_LIBDIR}/$<TARGET_SONAME_FILE_NAME:fireflame_shared>")
if(WIN32)
  set(library "${CMAKE_INSTALL_FULL_BINDIR}/$<TARGET_FILE_NAME:fireflame_shared>")
endif()
file(RELATIVE_PATH library "${CMAKE_INSTALL_PREFIX}/${python_folder}/fireflame" "${library}")
file(GENERATE OUTPUT library_path.txt CONTENT "${library}\n")
file(GLOB module CONFIGURE_DEPENDS bindings/python/fireflame/*.py)
install(FILES ${module} bindings/python/fireflame/py.typed "${PROJECT_BINARY_DIR}/library_path.txt"
        DESTINATION "${python_folder}/fireflame")

# No Python looks there under /usr/local, so each of these gets a .pth file that points to it.
set(FIREFLAME_PYTHONS "python3;/usr/bin/python3" CACHE STRING "The Pythons that an install to /usr/local is for")
set(sites "")
foreach(python IN LISTS FIREFLAME_PYTHONS)
  execute_process(COMMAND "${python}" -c "import sysconfig; print(sysconfig.get_path('purelib'))"
                  OUTPUT_VARIABLE site OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  list(APPEND sites ${site})
endforeach()
list(REMOVE_DUPLICATES sites)
foreach(site IN LISTS sites)
  file(RELATIVE_PATH path "${site}" "/usr/local/${python_folder}")
  string(MAKE_C_IDENTIFIER "${site}" name)
  set(pth "${PROJECT_BINARY_DIR}/python-sites/${name}/fireflame.pth")
  file(GENERATE OUTPUT "${pth}" CONTENT "${path}\n")
  # The prefix can still change, by `cmake --install --prefix` or CPack.
  install(CODE "if(CMAKE_INSTALL_PREFIX STREQUAL /usr/local)
                  file(INSTALL [[${pth}]] DESTINATION [[${site}]])
                endif()")
endforeach()
