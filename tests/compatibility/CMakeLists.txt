# One program for each release. The first name that is added after one starts next.c, which the next release renames.
# They share the programs' library; tools/lint checks that fireflame.h is the same.
file(GLOB releases CONFIGURE_DEPENDS release_*.c next.c)
foreach(source IN LISTS releases)
  get_filename_component(release "${source}" NAME_WE)
  set(name compatibility-${release})
  add_executable(${name} "${source}")
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/..")
  target_compile_options(${name} PRIVATE -Werror=incompatible-pointer-types -Werror=int-conversion)
  # They fill structs by position, and structs grow at their ends.
  target_compile_options(${name} PRIVATE -Wno-missing-field-initializers)
  target_link_libraries(${name} PRIVATE host_gpu)
  if(FIREFLAME_SANITIZE)
    target_sources(${name} PRIVATE $<TARGET_OBJECTS:keep_drivers_loaded>)
  endif()
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES TIMEOUT 600 ENVIRONMENT "${environment}")
endforeach()
