# What the programs and the drawing tests need. The library needs none of it.

if(NOT EMSCRIPTEN)
  find_package(PkgConfig REQUIRED)
  foreach(package assimp cglm egl glfw3 libcjson stb)
    pkg_check_modules(${package} REQUIRED IMPORTED_TARGET GLOBAL ${package})
  endforeach()
endif()
find_program(GLAD_PROGRAM glad)
if(NOT GLAD_PROGRAM)
  message(FATAL_ERROR "glad 2 is missing. tools/run installs it, or lists what to install.")
endif()

function(add_glad target api)
  set(folder "${generated}/${target}")
  add_custom_command(
    OUTPUT "${folder}/src/gl.c" "${folder}/include/glad/gl.h"
    COMMAND "${GLAD_PROGRAM}" --quiet --reproducible --api ${api} --merge --extensions= --out-path "${folder}" c
    VERBATIM)
  add_library(${target} STATIC "${folder}/src/gl.c")
  target_include_directories(${target} SYSTEM PUBLIC "${folder}/include")
endfunction()

# The compatibility profile is for the tests of hosts that use it.
add_glad(glad gl:compatibility=4.6,gles2=3.0)
