add_glad(glad_4_1 gl:core=4.1)

# manual-NAME is the C code that an awk program takes out of a text, played by another file in a host whose
# own loader stops at OpenGL 4.1.
function(add_manual name text extractor player)
  add_custom_command(
    OUTPUT ${name}.c
    COMMAND awk -f "${CMAKE_CURRENT_SOURCE_DIR}/${extractor}" "${PROJECT_SOURCE_DIR}/${text}" > ${name}.c
    DEPENDS "${PROJECT_SOURCE_DIR}/${text}" ${extractor}
    VERBATIM)
  add_executable(manual-${name} host.c ${player} ${name}.c)
  target_compile_options(manual-${name} PRIVATE -O0) # it holds a copy of the library
  set_source_files_properties(${name}.c PROPERTIES COMPILE_OPTIONS "-include;${CMAKE_CURRENT_SOURCE_DIR}/host.h")
  target_link_libraries(manual-${name} PRIVATE fireflame::fireflame glad_4_1 PkgConfig::glfw3 PkgConfig::cglm)
  if(FIREFLAME_SANITIZE)
    target_sources(manual-${name} PRIVATE $<TARGET_OBJECTS:keep_drivers_loaded>)
  endif()
endfunction()

add_manual(integration docs/integration.md fenced_code.awk play_integration.c)
add_manual(header src/manual.txt indented_code.awk play_integration.c)
add_manual(parts docs/parts.md fenced_code.awk play_parts.c)
