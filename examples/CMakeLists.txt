add_compile_options(${strict_warnings})

add_library(host_common STATIC common/bitmap.c common/flags.c common/report.c)
target_include_directories(host_common PUBLIC .)
target_link_libraries(host_common PUBLIC fireflame_single PkgConfig::libcjson PkgConfig::stb)

add_library(host_gpu STATIC common/gpu.c common/headless.c)
target_link_libraries(host_gpu PUBLIC host_common glad PkgConfig::egl)

add_library(host_pack STATIC pack/builtin.c pack/builtin_art.c pack/definitions.c pack/materials.c pack/model.c
                             pack/model_load.c pack/pack.c pack/textures.c)
target_link_libraries(host_pack PUBLIC host_common PkgConfig::assimp)

add_library(host_stage STATIC stage/exhibit.c stage/gallery.c stage/painter.c stage/scenes.c stage/solids.c stage/stage.c)
target_link_libraries(host_stage PUBLIC host_gpu host_pack PkgConfig::cglm)
embed_shaders(host_stage "${CMAKE_CURRENT_SOURCE_DIR}" stage/shaders "")

add_executable(fireflame-view viewer/camera.c viewer/main.c viewer/options.c viewer/showing.c viewer/text.c viewer/window.c)
target_link_libraries(fireflame-view PRIVATE host_stage PkgConfig::glfw3)
embed_shaders(fireflame-view "${CMAKE_CURRENT_SOURCE_DIR}" viewer/shaders "")

# Built from the committed header, as a host would build it.
add_executable(fireflame-minimal minimal/minimal.c)
target_link_libraries(fireflame-minimal PRIVATE fireflame::fireflame glad PkgConfig::glfw3 PkgConfig::cglm)
