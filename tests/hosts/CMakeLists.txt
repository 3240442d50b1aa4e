# Each test_*.c here runs its quicker rows at 4.5. These run all of them, on the drivers of tests/support/driver.c.

foreach(name failed_allocations formats print_glsl)
  add_executable(hosts-${name} ${name}.c)
  set_target_properties(hosts-${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
  target_link_libraries(hosts-${name} PRIVATE test_rig)
endforeach()

function(run_on driver label)
  foreach(program IN LISTS ARGN)
    add_test(NAME hosts-${program}-${driver} COMMAND hosts-${program} ${driver})
    set_tests_properties(hosts-${program}-${driver} PROPERTIES ENVIRONMENT "${environment}" TIMEOUT 600 LABELS "${label}")
  endforeach()
endfunction()

run_on(es3 "" levels)
run_on(3.3 "" levels)
run_on(4.5 slow attachments failed_allocations firelight formats matrix state)
run_on(4.1 slow levels looks matrix modes state)
run_on(3.3 slow blaze firelight formats looks materials matrix modes state)
run_on(3.3-extended slow limits matrix state)
run_on(es3 slow attachments blaze firelight formats limits materials matrix modes state views walls warm_up)
run_on(es3-no-float slow looks)
run_on(es3.2 slow levels limits state)

add_test(NAME hosts-zink COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/zink.sh" $<TARGET_FILE:hosts-attachments> 4.5)
set_tests_properties(hosts-zink PROPERTIES ENVIRONMENT "${environment};ROOT=${PROJECT_SOURCE_DIR}" SKIP_RETURN_CODE 77
  TIMEOUT 600 LABELS slow)
