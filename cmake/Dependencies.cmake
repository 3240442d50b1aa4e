# What the programs and the drawing tests need. The library needs none of it.

find_package(PkgConfig REQUIRED)
foreach(package assimp cglm egl glfw3 libcjson stb)
  pkg_check_modules(${package} REQUIRED IMPORTED_TARGET GLOBAL ${package})
endforeach()
find_program(GLAD_PROGRAM glad)
if(NOT GLAD_PROGRAM)
  message(FATAL_ERROR "glad 2 is missing. tools/run installs it, or lists what to install.")
endif()

# The compatibility profile, for the tests of hosts that use it.
add_custom_command(
  OUTPUT "${generated}/glad/src/gl.c" "${generated}/glad/include/glad/gl.h"
  COMMAND "${GLAD_PROGRAM}" --quiet --reproducible --api gl:compatibility=4.5 --extensions= --out-path "${generated}/glad" c
  VERBATIM)
add_library(glad STATIC "${generated}/glad/src/gl.c")
target_include_directories(glad SYSTEM PUBLIC "${generated}/glad/include")
