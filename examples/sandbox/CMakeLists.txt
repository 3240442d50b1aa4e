glob_sources(sources .)
add_executable(fireflame-sandbox ${sources})
target_link_libraries(fireflame-sandbox PRIVATE host_gpu host_pack PkgConfig::cglm PkgConfig::glfw3)
embed_shaders(fireflame-sandbox "${PROJECT_SOURCE_DIR}/examples" sandbox/shaders "")
