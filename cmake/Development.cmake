# Flags and generated files for the project's own programs and tests.

set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
add_compile_options(-Wall -Wextra -Wshadow $<$<BOOL:${FIREFLAME_WERROR}>:-Werror>)
set(strict_warnings -Wconversion -Wdouble-promotion -Wpedantic)
if(FIREFLAME_SANITIZE)
  add_compile_options(-fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
endif()

if(FIREFLAME_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
  add_link_options(-fsanitize=fuzzer-no-link)
endif()
set(library_options ${strict_warnings} $<$<BOOL:${FIREFLAME_FAST_MATH}>:-ffast-math>)

set(generated "${PROJECT_BINARY_DIR}/generated")
file(MAKE_DIRECTORY "${generated}")
find_package(Threads REQUIRED)
if(NOT FIREFLAME_NO_GL)
  include(cmake/Dependencies.cmake)
endif()

# Lets a target include "FOLDER/name.frag.h" for each shader in BASE/FOLDER.
function(embed_shaders target base folder prefix)
  file(GLOB shaders CONFIGURE_DEPENDS "${base}/${folder}/*.vert" "${base}/${folder}/*.frag"
       "${base}/${folder}/firelight.glsl")
  file(GLOB shared CONFIGURE_DEPENDS "${base}/${folder}/*.glsl")
  foreach(shader IN LISTS shaders)
    get_filename_component(name "${shader}" NAME)
    set(output "${generated}/embedded/${folder}/${name}")
    add_custom_command(
      OUTPUT "${output}.h" "${output}"
      COMMAND "${CMAKE_COMMAND}" "-DSHADER=${shader}" "-DPREFIX=${prefix}" "-DOUTPUT=${output}"
              -P "${PROJECT_SOURCE_DIR}/cmake/EmbedShader.cmake"
      DEPENDS "${shader}" ${shared} "${PROJECT_SOURCE_DIR}/cmake/Shaders.cmake"
      VERBATIM)
    target_sources(${target} PRIVATE "${output}.h")
  endforeach()
  target_include_directories(${target} SYSTEM PRIVATE "${generated}/embedded")
endfunction()

# The C files of a folder beside the calling CMakeLists.txt.
function(glob_sources out folder)
  file(GLOB sources CONFIGURE_DEPENDS "${folder}/*.c")
  set(${out} ${sources} PARENT_SCOPE)
endfunction()

# Lets a target include HEADER, which has a line MACRO(name) for each file that matches PATTERN's one *.
function(list_files_in_header target header macro pattern)
  file(GLOB files CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" "${pattern}")
  string(REPLACE "*" "(.*)" expression "${pattern}")
  list(TRANSFORM files REPLACE "^${expression}$" "${macro}(\\1)\n")
  list(JOIN files "" lines)
  file(GENERATE OUTPUT "${generated}/${target}/${header}" CONTENT "${lines}")
  target_include_directories(${target} PUBLIC "${generated}/${target}")
endfunction()

function(add_subdirectories)
  file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
  foreach(list IN LISTS lists)
    get_filename_component(folder "${list}" DIRECTORY)
    add_subdirectory("${folder}")
  endforeach()
endfunction()

# The fireflame-* executables of a folder and of those below it.
function(list_programs out folder)
  get_directory_property(programs DIRECTORY "${folder}" BUILDSYSTEM_TARGETS)
  list(FILTER programs INCLUDE REGEX "^fireflame-")
  get_directory_property(children DIRECTORY "${folder}" SUBDIRECTORIES)
  foreach(child IN LISTS children)
    list_programs(below "${child}")
    list(APPEND programs ${below})
  endforeach()
  set(${out} ${programs} PARENT_SCOPE)
endfunction()

file(GLOB library_sources CONFIGURE_DEPENDS src/*/*.c)
if(FIREFLAME_NO_GL)
  list(FILTER library_sources EXCLUDE REGEX "/(gl|render)/[^/]*$")
endif()
file(GLOB library_inputs CONFIGURE_DEPENDS src/*/*.[ch] src/manual.txt shaders/* cmake/*.cmake LICENSE)

# The files of src/ compiled one by one. The tests link this, to reach private functions.
add_library(fireflame_parts STATIC ${library_sources})
target_include_directories(fireflame_parts PUBLIC src)
target_compile_options(fireflame_parts PRIVATE ${library_options})
target_link_libraries(fireflame_parts PUBLIC m)
embed_shaders(fireflame_parts "${PROJECT_SOURCE_DIR}" shaders ffl__)

# The programs use a header made afresh, so that an edit to src/ shows in the next build.
add_custom_command(
  OUTPUT "${generated}/single/fireflame.h"
  COMMAND "${CMAKE_COMMAND}" "-DOUTPUT=${generated}/single/fireflame.h" -P "${PROJECT_SOURCE_DIR}/cmake/GenerateHeader.cmake"
  DEPENDS ${library_inputs}
  VERBATIM)
add_compiled_library("${generated}/single")
target_compile_options(fireflame_object PRIVATE ${library_options})
add_library(fireflame_single STATIC EXCLUDE_FROM_ALL $<TARGET_OBJECTS:fireflame_object>)
target_include_directories(fireflame_single PUBLIC "${generated}/single")
target_link_libraries(fireflame_single PUBLIC m)
