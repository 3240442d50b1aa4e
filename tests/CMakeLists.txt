add_library(test_support STATIC support/fixtures.c)
target_include_directories(test_support PUBLIC .)
target_link_libraries(test_support PUBLIC fireflame_parts Threads::Threads)
if(CMAKE_CROSSCOMPILING)
  target_sources(test_support PRIVATE cross/runner.c)
  target_include_directories(test_support PUBLIC cross)
else()
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET GLOBAL cmocka)
  target_link_libraries(test_support PUBLIC PkgConfig::cmocka)
endif()

# Always Mesa's software renderer, so that a test means the same on every machine.
set(environment LIBGL_ALWAYS_SOFTWARE=1)
# Up to gcc 13, LeakSanitizer can misread a driver's thread-local block and crash: google/sanitizers#1322.
list(APPEND environment ASAN_OPTIONS=intercept_tls_get_addr=0)
# The pictures are small, so compiling shaders takes longer than running them: share them, unoptimised.
list(APPEND environment "MESA_SHADER_CACHE_DIR=${FIREFLAME_SHADER_CACHE}" GALLIVM_PERF=nopt)

# FOLDER/test_NAME.c becomes the test FOLDER-NAME.
add_custom_target(thread_tests)
file(GLOB sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */test_*.c)
foreach(source IN LISTS sources)
  string(REGEX REPLACE "(.*)/test_(.*)\\.c" "\\1-\\2" name "${source}")
  set(support test_support)
  if(name MATCHES "^(render|hosts)-")
    set(support test_rig)
  elseif(name MATCHES "^pack-")
    set(support host_pack PkgConfig::cmocka)
  endif()
  if(FIREFLAME_NO_GL AND NOT support STREQUAL "test_support")
    continue()
  endif()
  add_executable(${name} ${source})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
  target_compile_options(${name} PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O1>) # the library does the work
  target_link_libraries(${name} PRIVATE ${support})
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${environment}" TIMEOUT 600)
  if(name MATCHES threads)
    add_dependencies(thread_tests ${name})
  endif()
endforeach()

if(EMSCRIPTEN)
  # The golden hash, and that stored bytes mean the same with 32-bit pointers.
  add_custom_target(wasm_tests)
  add_dependencies(wasm_tests spread-determinism samples-library)
  target_link_options(test_support INTERFACE -sSINGLE_FILE -sALLOW_MEMORY_GROWTH -sEXIT_RUNTIME)
endif()
if(FIREFLAME_NO_GL)
  return()
endif()

add_library(test_rig STATIC support/context.c support/engine.c support/rig.c)
target_link_libraries(test_rig PUBLIC test_support glad PkgConfig::egl PkgConfig::cglm)

if(FIREFLAME_SANITIZE)
  add_library(keep_drivers_loaded OBJECT support/keep_drivers_loaded.c)
  foreach(program IN LISTS programs)
    target_sources(${program} PRIVATE $<TARGET_OBJECTS:keep_drivers_loaded>)
  endforeach()
  target_sources(test_rig INTERFACE $<TARGET_OBJECTS:keep_drivers_loaded>)
endif()

file(GLOB scripts CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */test_*.sh)
foreach(script IN LISTS scripts)
  string(REGEX REPLACE "(.*)/test_(.*)\\.sh" "\\1-\\2" name "${script}")
  add_test(NAME ${name} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/${script}")
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 900 ENVIRONMENT
    "${environment};BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY};ROOT=${PROJECT_SOURCE_DIR};CORPUS=${FIREFLAME_CORPUS}")
endforeach()

# tools/check runs the slow tests, and tools/test does not.
set_tests_properties(packaging-archives packaging-consumers packaging-header packaging-shared
                     programs-known_results programs-sandbox_soak programs-sandbox_window programs-window
                     PROPERTIES LABELS slow)
# Python cannot open a library that needs a sanitizer's runtime.
set_tests_properties(languages-python PROPERTIES DISABLED ${FIREFLAME_SANITIZE})

add_subdirectories()
