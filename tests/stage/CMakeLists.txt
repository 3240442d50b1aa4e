# Tests that need whole packs and the stage as well as OpenGL.
add_executable(stage-firelight firelight.c)
set_target_properties(stage-firelight PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/..")
target_link_libraries(stage-firelight PRIVATE host_stage PkgConfig::cmocka)
if(FIREFLAME_SANITIZE)
  target_sources(stage-firelight PRIVATE $<TARGET_OBJECTS:keep_drivers_loaded>)
endif()
add_test(NAME stage-firelight COMMAND stage-firelight)
set_tests_properties(stage-firelight PROPERTIES TIMEOUT 600 ENVIRONMENT "${environment};CORPUS=${FIREFLAME_CORPUS}")
