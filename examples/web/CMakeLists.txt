# The browser demo. tools/web configures this with Emscripten, and gathers the sources of its libraries in
# FIREFLAME_WEB_LIBRARIES.
if(NOT EMSCRIPTEN)
  return()
endif()

set(libraries "${FIREFLAME_WEB_LIBRARIES}")
file(GENERATE OUTPUT stb.c CONTENT "#include <stb_image.h>\n#include <stb_image_write.h>\n#include <stb_ds.h>\n#include <stb_perlin.h>\n")
add_library(web_libraries STATIC "${CMAKE_CURRENT_BINARY_DIR}/stb.c" "${libraries}/cjson/cJSON.c")
target_include_directories(web_libraries SYSTEM PUBLIC "${libraries}" "${libraries}/stb")
target_compile_definitions(web_libraries PRIVATE STB_IMAGE_IMPLEMENTATION STB_IMAGE_WRITE_IMPLEMENTATION
                           STB_DS_IMPLEMENTATION STB_PERLIN_IMPLEMENTATION)
target_compile_options(web_libraries PRIVATE -w)

file(GLOB sources CONFIGURE_DEPENDS *.c ../common/*.c ../pack/*.c ../stage/*.c ../viewer/*.c)
list(FILTER sources EXCLUDE REGEX "/(fireflame|headless|workers|compose|[a-z_]*modifiers|mesh_[a-z0-9]+|main|text|window)\\.c$")
add_executable(demo ${sources})
target_include_directories(demo PRIVATE ..)
target_compile_options(demo PRIVATE ${strict_warnings})
target_link_libraries(demo PRIVATE fireflame_single glad web_libraries)
embed_shaders(demo "${PROJECT_SOURCE_DIR}/examples" stage/shaders "")
list_files_in_header(demo scene_list.h SCENE ../stage/scene_*.c)
# One file, so that the page also opens straight from a disk.
target_link_options(demo PRIVATE --no-entry -sSINGLE_FILE -sMODULARIZE -sEXPORT_NAME=loadDemo -sENVIRONMENT=web
                    -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sALLOW_MEMORY_GROWTH -sTOTAL_STACK=1MB
                    -sEXPORTED_RUNTIME_METHODS=ccall,FS)
