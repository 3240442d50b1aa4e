add_executable(fireflame-spread main.c map.c study.c)
target_link_libraries(fireflame-spread PRIVATE host_common)

# The benchmark's baseline is the tests' reference. It needs the laws, which the single header keeps private.
set(library "${PROJECT_SOURCE_DIR}/src")
add_library(plain_scan STATIC plain_scan.c "${library}/spread/delays.c" "${library}/spread/laws.c")
target_include_directories(plain_scan PRIVATE "${library}" "${PROJECT_SOURCE_DIR}/tests")
target_link_libraries(fireflame-bench PRIVATE plain_scan)
