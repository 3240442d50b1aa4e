add_compile_options(${strict_warnings})
include_directories(.)

glob_sources(sources inspect)
add_executable(fireflame-inspect ${sources})
target_link_libraries(fireflame-inspect PRIVATE host_pack)

glob_sources(sources bench)
add_executable(fireflame-bench ${sources})
target_link_libraries(fireflame-bench PRIVATE host_stage)
embed_shaders(fireflame-bench "${CMAKE_CURRENT_SOURCE_DIR}" bench/shaders "")
list_files_in_header(fireflame-bench case_list.h CASES bench/*_cases.c)

add_subdirectories()
