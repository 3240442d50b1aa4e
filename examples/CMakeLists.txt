add_compile_options(${strict_warnings})

set(gpu_sources common/gl_version.c common/gpu.c common/headless.c common/program.c)
glob_sources(sources common)
list(FILTER sources EXCLUDE REGEX "/(fireflame|gl_version|gpu|headless|program)\\.c$")
add_library(host_common STATIC ${sources})
target_include_directories(host_common PUBLIC .)
target_link_libraries(host_common PUBLIC fireflame_single PkgConfig::libcjson PkgConfig::stb Threads::Threads)

add_library(host_gpu STATIC ${gpu_sources})
target_link_libraries(host_gpu PUBLIC host_common glad PkgConfig::egl)

glob_sources(sources pack)
add_library(host_pack STATIC ${sources})
target_link_libraries(host_pack PUBLIC host_common PkgConfig::assimp resolv) # resolv for base64

glob_sources(sources stage)
add_library(host_stage STATIC ${sources})
target_link_libraries(host_stage PUBLIC host_gpu host_pack PkgConfig::cglm)
embed_shaders(host_stage "${CMAKE_CURRENT_SOURCE_DIR}" stage/shaders "")
list_files_in_header(host_stage scene_list.h SCENE stage/scene_*.c)

glob_sources(sources viewer)
add_executable(fireflame-view ${sources})
target_link_libraries(fireflame-view PRIVATE host_stage PkgConfig::glfw3)
embed_shaders(fireflame-view "${CMAKE_CURRENT_SOURCE_DIR}" viewer/shaders "")

# Built from the committed header, as a host would build it. Optimising this copy of the library would
# take eight times as long, for one fire.
add_executable(fireflame-minimal minimal/minimal.c)
target_compile_options(fireflame-minimal PRIVATE -O0)
target_link_libraries(fireflame-minimal PRIVATE fireflame::fireflame glad PkgConfig::glfw3 PkgConfig::cglm)

add_subdirectories()
