add_compile_options(${strict_warnings})
include_directories(.)

add_executable(fireflame-inspect inspect/listing.c inspect/main.c inspect/sheet.c)
target_link_libraries(fireflame-inspect PRIVATE host_pack)

add_executable(fireflame-bench bench/baseline.c bench/main.c)
target_link_libraries(fireflame-bench PRIVATE host_stage)
embed_shaders(fireflame-bench "${CMAKE_CURRENT_SOURCE_DIR}" bench/shaders "")
