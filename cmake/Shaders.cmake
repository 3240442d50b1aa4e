# Reads GLSL with its #include lines resolved, and writes it as C.

function(ffl_read_shader path out)
  file(READ "${path}" text)
  get_filename_component(folder "${path}" DIRECTORY)
  string(REGEX MATCHALL "#include \"[^\"]+\"\n" includes "${text}")
  foreach(line IN LISTS includes)
    string(REGEX REPLACE "#include \"([^\"]+)\"\n" "\\1" name "${line}")
    ffl_read_shader("${folder}/${name}" included)
    string(REPLACE "${line}" "${included}" text "${text}")
  endforeach()
  set(${out} "${text}" PARENT_SCOPE)
endfunction()

# An array of lines that ends in NULL: C99 promises no string literal longer than 4,095 characters.
function(ffl_shader_as_c path prefix out)
  ffl_read_shader("${path}" text)
  get_filename_component(name "${path}" NAME)
  string(MAKE_C_IDENTIFIER "${prefix}${name}" identifier)
  string(REGEX REPLACE " *//[^\n]*" "" text "${text}")
  string(REGEX REPLACE "\n\n+" "\n" text "${text}")
  string(REGEX REPLACE "([^\n]*)\n" "    \"\\1\\\\n\",\n" text "${text}")
  set(${out} "static const char *const ${identifier}[] = {\n${text}    NULL};\n" PARENT_SCOPE)
endfunction()
