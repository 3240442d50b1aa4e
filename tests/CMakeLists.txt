add_library(test_support STATIC support/fixtures.c)
target_include_directories(test_support PUBLIC .)
target_link_libraries(test_support PUBLIC fireflame_parts PkgConfig::cmocka Threads::Threads)

add_library(test_rig STATIC support/rig.c)
target_link_libraries(test_rig PUBLIC test_support glad PkgConfig::egl PkgConfig::cglm)

# Always Mesa's software renderer, so that a test means the same on every machine.
set(environment LIBGL_ALWAYS_SOFTWARE=1)
if(FIREFLAME_SANITIZE)
  add_library(keep_drivers_loaded OBJECT support/keep_drivers_loaded.c)
  foreach(program IN LISTS programs)
    target_sources(${program} PRIVATE $<TARGET_OBJECTS:keep_drivers_loaded>)
  endforeach()
  target_sources(test_rig INTERFACE $<TARGET_OBJECTS:keep_drivers_loaded>)
endif()

file(GLOB sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */test_*.c)
foreach(source IN LISTS sources)
  string(REGEX REPLACE "(.*)/test_(.*)\\.c" "\\1-\\2" name "${source}")
  add_executable(${name} ${source})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
  target_link_libraries(${name} PRIVATE $<IF:$<BOOL:$<FILTER:${name},INCLUDE,^render->>,test_rig,test_support>)
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${environment}" TIMEOUT 600)
endforeach()

file(GLOB scripts CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" programs/test_*.sh)
foreach(script IN LISTS scripts)
  string(REGEX REPLACE "(.*)/test_(.*)\\.sh" "\\1-\\2" name "${script}")
  add_test(NAME ${name} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/${script}")
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 900 ENVIRONMENT
    "${environment};BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY};ROOT=${PROJECT_SOURCE_DIR};CORPUS=${FIREFLAME_CORPUS}")
endforeach()

add_subdirectories()
