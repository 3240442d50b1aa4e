cmake_minimum_required(VERSION 3.16)
project(fireflame LANGUAGES C)

# All that a host needs: the header's folder and libm.
add_library(fireflame INTERFACE)
add_library(fireflame::fireflame ALIAS fireflame)
target_include_directories(fireflame INTERFACE "${PROJECT_SOURCE_DIR}")
target_link_libraries(fireflame INTERFACE $<$<BOOL:${UNIX}>:m>)

if(NOT CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR)
  return()
endif()

set(FIREFLAME_CORPUS "${PROJECT_SOURCE_DIR}/../shared/corpus" CACHE PATH
    "Real games' packs; the tests that need them are skipped when it is absent")
option(FIREFLAME_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(FIREFLAME_WERROR "Treat warnings as errors" OFF)

include(cmake/Development.cmake)
add_subdirectory(examples)
add_subdirectory(tools)
list_programs(programs "${PROJECT_SOURCE_DIR}")
add_custom_target(programs)
add_dependencies(programs ${programs})
enable_testing()
add_subdirectory(tests)
