cmake_minimum_required(VERSION 3.16)
# No VERSION here: it would become that of a parent project which has none.
project(fireflame LANGUAGES C)

# All that a host needs: the header's folder and libm.
add_library(fireflame INTERFACE)
add_library(fireflame::fireflame ALIAS fireflame)
target_include_directories(fireflame INTERFACE "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>")
target_link_libraries(fireflame INTERFACE $<$<NOT:$<PLATFORM_ID:Windows>>:m>)

if(NOT CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR)
  return()
endif()

option(FIREFLAME_HEADER_ONLY "Only install the header and its package files, which needs no other package" OFF)
option(FIREFLAME_LIBRARY_ONLY "The same, and the shared library with its Python module" OFF)
option(FIREFLAME_NO_GL "Only build the library without its renderer, and the tests of that" OFF)
option(FIREFLAME_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(FIREFLAME_FUZZ "Link the fuzz targets with libFuzzer; needs clang" OFF)
option(FIREFLAME_FAST_MATH "Compile the library with -ffast-math, as a host may" OFF)
option(FIREFLAME_WERROR "Treat warnings as errors" OFF)
set(FIREFLAME_CORPUS "${PROJECT_SOURCE_DIR}/../shared/corpus" CACHE PATH
    "Real games' packs; the tests that need them are skipped when it is absent")
set(FIREFLAME_SHADER_CACHE "${PROJECT_BINARY_DIR}/shader-cache" CACHE PATH "Where Mesa keeps the tests' compiled shaders")

file(STRINGS fireflame.h version REGEX "^#define FFL_VERSION_STRING")
string(REGEX MATCH "[0-9.]+" version "${version}")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS fireflame.h)

if(FIREFLAME_LIBRARY_ONLY AND (FIREFLAME_HEADER_ONLY OR FIREFLAME_NO_GL))
  message(FATAL_ERROR "FIREFLAME_LIBRARY_ONLY cannot go with FIREFLAME_HEADER_ONLY or FIREFLAME_NO_GL. "
                      "The shared library needs no OpenGL until it draws.")
endif()
if(NOT FIREFLAME_HEADER_ONLY)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
  endif()
  set(CMAKE_C_STANDARD 99)
  include(cmake/Library.cmake)
endif()
if(FIREFLAME_LIBRARY_ONLY)
  add_compiled_library("${PROJECT_SOURCE_DIR}")
elseif(FIREFLAME_WEB_LIBRARIES) # as tools/web sets it
  include(cmake/Development.cmake)
  add_subdirectory(examples/web)
  return()
elseif(NOT FIREFLAME_HEADER_ONLY)
  include(cmake/Development.cmake)
  if(NOT FIREFLAME_NO_GL)
    add_subdirectory(examples)
    add_subdirectory(tools)
    list_programs(programs "${PROJECT_SOURCE_DIR}")
    add_custom_target(programs)
    add_dependencies(programs ${programs} fireflame_shared) # all that is installed
  endif()
  enable_testing()
  add_subdirectory(tests)
endif()
include(cmake/Install.cmake)
