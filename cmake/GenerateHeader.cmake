# cmake -DOUTPUT=fireflame.h [-DDECLARATIONS_ONLY=ON] -P GenerateHeader.cmake
# Joins src/ and shaders/ into the single header.
cmake_minimum_required(VERSION 3.16)
include("${CMAKE_CURRENT_LIST_DIR}/Shaders.cmake")
get_filename_component(root "${CMAKE_CURRENT_LIST_DIR}" DIRECTORY)

# A file under src/ with its own includes in front of it, or nothing if it has been written already.
function(inline_once name out)
  set(${out} "" PARENT_SCOPE)
  get_property(written GLOBAL PROPERTY written_files)
  if(name IN_LIST written)
    return()
  endif()
  set_property(GLOBAL APPEND PROPERTY written_files "${name}")
  if(name MATCHES "^(shaders/.*)\\.h$")
    ffl_shader_as_c("${root}/${CMAKE_MATCH_1}" "ffl__" text)
    set(${out} "\n${text}" PARENT_SCOPE)
    return()
  endif()

  file(READ "${root}/src/${name}" text)
  if(name MATCHES "\\.h$")
    string(REGEX REPLACE "#ifndef [A-Z0-9_]+_H\n#define [A-Z0-9_]+_H\n" "" text "${text}")
    string(REGEX REPLACE "#endif\n$" "" text "${text}")
  endif()
  set(before "")
  string(REGEX MATCHALL "#include \"[^\"]+\"\n" includes "${text}")
  foreach(line IN LISTS includes)
    string(REGEX REPLACE "#include \"([^\"]+)\"\n" "\\1" included_name "${line}")
    inline_once("${included_name}" included)
    string(APPEND before "${included}")
    string(REPLACE "${line}" "" text "${text}")
  endforeach()
  set(${out} "${before}\n/* src/${name} */\n\n${text}" PARENT_SCOPE)
endfunction()

# The files that match any of the patterns, those that draw only if a pattern names their folder.
function(inline_matching out)
  set(all "")
  foreach(pattern IN LISTS ARGN)
    file(GLOB names RELATIVE "${root}/src" "${root}/src/${pattern}")
    if(NOT pattern MATCHES "^(view|gl|render)/")
      list(FILTER names EXCLUDE REGEX "^(view|gl|render)/")
    endif()
    foreach(name IN LISTS names)
      inline_once("${name}" text)
      string(APPEND all "${text}")
    endforeach()
  endforeach()
  set(${out} "${all}" PARENT_SCOPE)
endfunction()

# What a newcomer needs comes first.
inline_matching(declarations core/*_api.h art/*_api.h fires/*_api.h */*_api.h)
inline_matching(gl_declarations render/*_api.h)
if(NOT DECLARATIONS_ONLY)
  inline_matching(implementation core/*.c */*.c)
  inline_matching(gl_implementation view/*.c gl/*.c render/*.c)
endif()
file(READ "${root}/src/manual.txt" manual)
file(READ "${root}/LICENSE" licence)

set(header "/*
${manual}*/
#ifndef FIREFLAME_H
#define FIREFLAME_H
${declarations}
#ifndef FIREFLAME_NO_GL
${gl_declarations}
#endif /* FIREFLAME_NO_GL */
#endif /* FIREFLAME_H */

#if defined(FIREFLAME_IMPLEMENTATION) && !defined(FFL__IMPLEMENTED)
#define FFL__IMPLEMENTED
#ifdef __GNUC__
#define FFL__PRIVATE static __attribute__((unused))
#else
#define FFL__PRIVATE static
#endif
/* Under -fshort-enums, g++ would ask each switch for a case for FFL__WIDEN's value. */
#if defined(__GNUC__) && defined(__cplusplus)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored \"-Wswitch\"
#endif
${implementation}
#ifndef FIREFLAME_NO_GL
${gl_implementation}
#endif /* FIREFLAME_NO_GL */
#if defined(__GNUC__) && defined(__cplusplus)
#pragma GCC diagnostic pop
#endif
#endif /* FIREFLAME_IMPLEMENTATION */

/*
${licence}*/
")
string(REGEX REPLACE "\n\n\n+" "\n\n" header "${header}")
file(WRITE "${OUTPUT}" "${header}")
