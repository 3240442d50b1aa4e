# cmake -DSHADER=file -DPREFIX=name_ -DOUTPUT=base -P EmbedShader.cmake
# Writes base.h for C, and base itself, with its includes resolved, for glslangValidator.
cmake_minimum_required(VERSION 3.16)
include("${CMAKE_CURRENT_LIST_DIR}/Shaders.cmake")

ffl_shader_as_c("${SHADER}" "${PREFIX}" source)
file(WRITE "${OUTPUT}.h" "#include <stddef.h>\n${source}")
ffl_read_shader("${SHADER}" text)
file(WRITE "${OUTPUT}" "${text}")
