# What lets the test engine stand on older drivers: glad's list of each version's functions, and the checks.
set(lists)
foreach(api gl:core=4.1 gl:compatibility=3.3 gles2=3.0)
  string(MAKE_C_IDENTIFIER "${api}" name)
  add_custom_command(
    OUTPUT ${name}.c
    COMMAND "${GLAD_PROGRAM}" --quiet --reproducible --api ${api} --extensions= --out-path ${name} c
    COMMAND sh -c [[{ echo "const char functions_of_$0[] ="; sed -n 's/.*load(userptr, "\(gl.*\)");/" \1 "/p' "$0"/src/*.c; echo ';'; } >"$0.c"]] ${name}
    VERBATIM)
  list(APPEND lists ${name}.c)
endforeach()
add_library(gl_function_lists STATIC ${lists})

target_sources(test_rig PRIVATE draw_rules.c driver.c matrix.c webgl_rules.c)
target_link_libraries(test_rig PRIVATE gl_function_lists)
