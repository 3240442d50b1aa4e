add_glad(glad_4_1 gl:core=4.1)

# The C code of docs/PAGE.md, played by play_PAGE.c in a host whose own loader stops at OpenGL 4.1.
foreach(page integration parts)
  set(text "${PROJECT_SOURCE_DIR}/docs/${page}.md")
  add_custom_command(
    OUTPUT ${page}.c
    COMMAND awk [[/^```/ { inside = $0 == "```c"; if (inside) printf "#line %d \"%s\"\n", NR + 1, FILENAME; next } inside]]
            "${text}" > ${page}.c
    DEPENDS "${text}"
    VERBATIM)
  add_executable(manual-${page} host.c play_${page}.c ${page}.c)
  target_compile_options(manual-${page} PRIVATE -O0) # it holds a copy of the library
  set_source_files_properties(${page}.c PROPERTIES COMPILE_OPTIONS "-include;${CMAKE_CURRENT_SOURCE_DIR}/host.h")
  target_link_libraries(manual-${page} PRIVATE fireflame::fireflame glad_4_1 PkgConfig::glfw3 PkgConfig::cglm)
  if(FIREFLAME_SANITIZE)
    target_sources(manual-${page} PRIVATE $<TARGET_OBJECTS:keep_drivers_loaded>)
  endif()
endforeach()
