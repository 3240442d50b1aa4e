add_compile_options(${strict_warnings})
include_directories(.)

glob_sources(sources inspect)
add_executable(fireflame-inspect ${sources})
target_link_libraries(fireflame-inspect PRIVATE host_pack)

glob_sources(sources bench)
add_executable(fireflame-bench ${sources} bench/plays/plays.c)
target_link_libraries(fireflame-bench PRIVATE host_stage)
embed_shaders(fireflame-bench "${CMAKE_CURRENT_SOURCE_DIR}" bench/shaders "")
list_files_in_header(fireflame-bench case_list.h CASES bench/*_cases.c)

# The baseline of some cases is the header of release 0.1.0, which only git's history has.
set(released "${generated}/release-0.1.0")
file(MAKE_DIRECTORY "${released}")
execute_process(COMMAND git show 416f69e:fireflame.h WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
                OUTPUT_FILE "${released}/fetched.h" RESULT_VARIABLE lacks_history ERROR_QUIET)
if(NOT lacks_history)
  configure_file("${released}/fetched.h" "${released}/fireflame.h" COPYONLY)
  add_library(released_plays OBJECT bench/plays/plays.c)
  target_compile_definitions(released_plays PRIVATE AS_RELEASED)
  target_include_directories(released_plays SYSTEM PRIVATE "${released}")
  target_include_directories(released_plays PRIVATE ../examples)
  target_link_libraries(released_plays PRIVATE PkgConfig::libcjson)
  target_link_libraries(fireflame-bench PRIVATE released_plays)
  target_compile_definitions(fireflame-bench PRIVATE HAS_RELEASED_PLAYS)
endif()

add_subdirectories()
