# The C code of docs/integration.md, in a host whose own loader stops at OpenGL 4.1.
set(page "${PROJECT_SOURCE_DIR}/docs/integration.md")
add_custom_command(
  OUTPUT integration.c
  COMMAND awk [[/^```/ { inside = $0 == "```c"; if (inside) printf "#line %d \"%s\"\n", NR + 1, FILENAME; next } inside]]
          "${page}" > integration.c
  DEPENDS "${page}"
  VERBATIM)
add_glad(glad_4_1 gl:core=4.1)

add_executable(docs-host host.c integration.c)
target_compile_options(docs-host PRIVATE -O0) # it holds a copy of the library
set_source_files_properties(integration.c PROPERTIES COMPILE_OPTIONS "-include;${CMAKE_CURRENT_SOURCE_DIR}/host.h")
target_link_libraries(docs-host PRIVATE fireflame::fireflame glad_4_1 PkgConfig::glfw3 PkgConfig::cglm)
if(FIREFLAME_SANITIZE)
  target_sources(docs-host PRIVATE $<TARGET_OBJECTS:keep_drivers_loaded>)
endif()
