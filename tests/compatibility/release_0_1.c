/* Uses every public name of fireflame 0.1. Never edit it: if it stops building or passing, so do hosts'
   programs. A release that adds names adds a program beside this one. */
#include "fireflame.h"

#include "common/headless.h"

#include <glad/gl.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) check(condition, #condition, __LINE__)
#define OK(call) CHECK((call) == FFL_OK)
#define NEAR(value, expected, tolerance) CHECK(fabs((double)(value) - (double)(expected)) <= (tolerance))

enum {
    SIDE = 64, /* pixels along the target */
    ART = 16   /* texels along a frame */
};

static int failures;
static int blocks_held;
static ffl_result last_logged;
static uint8_t texels[2 * ART][ART][4];
static const float identity[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};

static void check(bool holds, const char *text, int line)
{
    if (!holds)
        (void)fprintf(stderr, "line %d: %s\n", line, text);
    failures += !holds;
}

/* ---- What is pinned: each value, and each field's type and place. Structs may grow at their ends. ---- */

#define VALUE(name, value) CHECK((name) == (value))
#define STRUCT(name, ...)                                                                                    \
    do {                                                                                                     \
        typedef name owner;                                                                                  \
        size_t end = 0;                                                                                      \
        __VA_ARGS__                                                                                          \
    } while (0)
#define FIELD(name, type)                                                                                    \
    check(__builtin_types_compatible_p(__typeof__(((owner *)NULL)->name), type) &&                           \
              comes_next(&end, offsetof(owner, name), sizeof(type), __alignof__(type)),                      \
          #type " " #name, __LINE__);

static bool comes_next(size_t *end, size_t offset, size_t size, size_t alignment)
{
    const bool follows = offset >= *end && offset - *end < alignment;
    *end = offset + size;
    return follows;
}

/* clang-format off */
static void pin_values(void)
{
    VALUE(FFL_MAX_FRAMES, 4096); VALUE(FFL_MAX_FRAME_SIZE, 4096); VALUE(FFL_MAX_ART_TEXELS, 67108864);
    VALUE(FFL_MAX_TILES, 6); VALUE(FFL_MAX_TEXTURE_LENGTH, 65535); VALUE(FFL_MAX_FIRES, 16777216);
    VALUE(FFL_MAX_MESH_TRIANGLES, 65536); VALUE(FFL_MAX_POSITION, 1e9); VALUE(FFL_MAX_SIZE, 1e4f);
    VALUE(FFL_SPREAD_CHUNK, 16); VALUE(FFL_SPREAD_TICK_RATE, 20);
    VALUE(FFL_MAX_SPREAD_POSITION, 1000000000); VALUE(FFL_MAX_SPREAD_HEALTH, 6000.0f);
    VALUE(FFL_MAX_LIGHTS, 256); VALUE(FFL_MAX_VIEWERS, 8); VALUE(FFL_MAX_TONGUES, 9);
    VALUE(FFL_MAX_EMBER_RATE, 32.0f); VALUE(FFL_MAX_TILT, 1.2217305f); VALUE(FFL_MAX_WIND, 1000.0f);
    VALUE(FFL_TELEPORT_SPEED, 40.0f); VALUE(FFL_SAVED_FIRE_BYTES, 256); VALUE(FFL_MAX_BONES, 256);
    VALUE(FFL_MANE_PARTS, 3); VALUE(FFL_KINDLE_SECONDS, 0.6f); VALUE(FFL_SNUFF_SECONDS, 1.2f);
    VALUE(FFL_SMOKE_TRAIL_SECONDS, 5.0f); VALUE(FFL_FIRE_KELVIN, 1900.0f); VALUE(FFL_LOW_KEY, 8.0f);
    VALUE(FFL_MOON_KEY, 4.0f); VALUE(FFL_HIGH_KEY, 2.0f); VALUE(FFL_PUFF_DEPTH, 0.15f);
    VALUE(FFL_MAX_PUFF_DEPTH, 0.5f);

    VALUE((ffl_result)FFL_OK, 0); VALUE(FFL_ERROR_INVALID_ARGUMENT, 1); VALUE(FFL_ERROR_OUT_OF_MEMORY, 2);
    VALUE(FFL_ERROR_STALE_HANDLE, 3); VALUE(FFL_ERROR_IN_USE, 4); VALUE(FFL_ERROR_BAD_ANIMATION, 5);
    VALUE(FFL_ERROR_LIMIT, 6); VALUE(FFL_ERROR_GL_VERSION, 7); VALUE(FFL_ERROR_SHADER, 8);
    VALUE(FFL_ERROR_TARGET, 9); VALUE(FFL_ERROR_CORRUPT, 10); VALUE(FFL_ERROR_FORMAT_VERSION, 11);
    VALUE(FFL_ERROR_NOT_LOADED, 12); VALUE(FFL_ERROR_BUFFER_TOO_SMALL, 13); VALUE(FFL_ERROR_ORDER, 14);

    VALUE((ffl_animation_type)FFL_ANIMATION_NONE, 0); VALUE(FFL_ANIMATION_VERTICAL_FRAMES, 1);
    VALUE(FFL_ANIMATION_SHEET_2D, 2); VALUE(FFL_ANIMATION_FRAME_LIST, 3);

    VALUE((ffl_override)FFL_OVERRIDE_NONE, 0); VALUE(FFL_OVERRIDE_FORCE, 1); VALUE(FFL_OVERRIDE_VETO, 2);

    VALUE((ffl_reason)FFL_REASON_NO_TILE, 0); VALUE(FFL_REASON_FIRELIKE, 1);
    VALUE(FFL_REASON_NAMED_TILE, 2); VALUE(FFL_REASON_NAMED_SPRITE, 3); VALUE(FFL_REASON_FORCED, 4);
    VALUE(FFL_REASON_VETOED, 5); VALUE(FFL_REASON_WRONG_DRAWTYPE, 6); VALUE(FFL_REASON_NO_LIGHT, 7);
    VALUE(FFL_REASON_STILL, 8); VALUE(FFL_REASON_NOT_NAMED, 9); VALUE(FFL_REASON_NOT_UPRIGHT, 10);
    VALUE(FFL_REASON_OPEN_FLAME, 11); VALUE(FFL_REASON_TORCH, 12); VALUE(FFL_REASON_HEARTH, 13);
    VALUE(FFL_REASON_HOST_MASK, 14); VALUE(FFL_REASON_HOST_POINT, 15); VALUE(FFL_REASON_NO_ART, 16);
    VALUE(FFL_REASON_SURFACE, 17); VALUE(FFL_REASON_DIM, 18); VALUE(FFL_REASON_NO_GLOW, 19);
    VALUE(FFL_REASON_COLOR, 20); VALUE(FFL_REASON_ENCLOSED, 21); VALUE(FFL_REASON_SPREAD, 22);
    VALUE(FFL_REASON_DRIFTS, 23); VALUE(FFL_REASON_NO_STICK, 24);

    VALUE((ffl_shape_type)FFL_SHAPE_FIRELIKE, 0); VALUE(FFL_SHAPE_PLANTLIKE, 1); VALUE(FFL_SHAPE_MESH, 2);
    VALUE(FFL_SHAPE_SPRITE, 3);

    VALUE(FFL_NEIGHBOUR_BELOW, 1); VALUE(FFL_NEIGHBOUR_ABOVE, 2); VALUE(FFL_NEIGHBOUR_POSITIVE_Z, 4);
    VALUE(FFL_NEIGHBOUR_NEGATIVE_X, 8); VALUE(FFL_NEIGHBOUR_NEGATIVE_Z, 16);
    VALUE(FFL_NEIGHBOUR_POSITIVE_X, 32);

    VALUE((ffl_paramtype2)FFL_PARAMTYPE2_NONE, 0); VALUE(FFL_PARAMTYPE2_MESHOPTIONS, 1);
    VALUE(FFL_PARAMTYPE2_DEGROTATE, 2); VALUE(FFL_PARAMTYPE2_LEVELED, 3);
    VALUE(FFL_PARAMTYPE2_WALLMOUNTED, 4);

    VALUE((ffl_sides)FFL_SIDES_BOTH, 0); VALUE(FFL_SIDES_FRONT, 1); VALUE(FFL_SIDES_BACK, 2);

    VALUE(FFL_CELL_SOLID, 1); VALUE(FFL_CELL_WATER, 2); VALUE(FFL_CELL_SKY, 4);
    VALUE(FFL_CELL_PROTECTED, 8); VALUE(FFL_CELL_ETERNAL, 16); VALUE(FFL_CELL_EMBERS, 32);

    VALUE((ffl_spread_preset)FFL_PRESET_AIR, 0); VALUE(FFL_PRESET_STONE, 1); VALUE(FFL_PRESET_WATER, 2);
    VALUE(FFL_PRESET_GRASS, 3); VALUE(FFL_PRESET_LEAVES, 4); VALUE(FFL_PRESET_WOOD, 5);
    VALUE(FFL_PRESET_PLANKS, 6); VALUE(FFL_PRESET_WOOL, 7); VALUE(FFL_PRESET_HAY, 8);
    VALUE(FFL_PRESET_COAL, 9); VALUE(FFL_PRESET_ETERNAL, 10);

    VALUE((ffl_spread_event_type)FFL_SPREAD_CAUGHT, 0); VALUE(FFL_SPREAD_CHANGED, 1);
    VALUE(FFL_SPREAD_WENT_OUT, 2); VALUE(FFL_SPREAD_BURNT_AWAY, 3); VALUE(FFL_SPREAD_CLEARED, 4);

    VALUE(FFL_FACE_NEGATIVE_X, 1); VALUE(FFL_FACE_POSITIVE_X, 2); VALUE(FFL_FACE_NEGATIVE_Y, 4);
    VALUE(FFL_FACE_POSITIVE_Y, 8); VALUE(FFL_FACE_NEGATIVE_Z, 16); VALUE(FFL_FACE_POSITIVE_Z, 32);
    VALUE(FFL_FACE_INSIDE, 64);

    VALUE((ffl_rank)FFL_RANK_LIGHT, 0); VALUE(FFL_RANK_DISTANCE, 1);

    VALUE((ffl_kind)FFL_KIND_BY_SIZE, 0); VALUE(FFL_KIND_CANDLE, 1); VALUE(FFL_KIND_LANTERN, 2);
    VALUE(FFL_KIND_TORCH, 3); VALUE(FFL_KIND_BRAZIER, 4); VALUE(FFL_KIND_CAMPFIRE, 5);
    VALUE(FFL_KIND_BONFIRE, 6);

    VALUE(FFL_WITHOUT_FLAME, 1); VALUE(FFL_WITHOUT_TONGUES, 2); VALUE(FFL_WITHOUT_FLICKER, 4);
    VALUE(FFL_WITHOUT_LIGHT, 8); VALUE(FFL_WITHOUT_EMBERS, 16); VALUE(FFL_WITHOUT_SMOKE, 32);
    VALUE(FFL_WITHOUT_BED, 64); VALUE(FFL_WITHOUT_MOTION, 128);

    VALUE((ffl_fire_event_type)FFL_FIRE_CAUGHT, 0); VALUE(FFL_FIRE_WENT_OUT, 1);

    VALUE((ffl_mane_part)FFL_MANE_STRIPS, 0); VALUE(FFL_MANE_BODY, 1); VALUE(FFL_MANE_VOLUME, 2);

    VALUE((ffl_mane_inspection)FFL_INSPECT_NOTHING, 0); VALUE(FFL_INSPECT_STRIPS, 1);
    VALUE(FFL_INSPECT_STENCIL, 2); VALUE(FFL_INSPECT_VOLUME, 3);

    VALUE(FFL_PART_FLAME, 1); VALUE(FFL_PART_HALO, 2); VALUE(FFL_PART_SHIMMER, 4);
    VALUE(FFL_PART_FLICKER, 8); VALUE(FFL_PART_EMBERS, 16); VALUE(FFL_PART_SMOKE, 32);
    VALUE(FFL_PART_BED, 64); VALUE(FFL_PART_PROCEDURAL, 128); VALUE(FFL_PART_MANE, 256);
    VALUE(FFL_PART_CUTOUT, 512);

    VALUE((ffl_quality)FFL_QUALITY_HIGH, 0); VALUE(FFL_QUALITY_MEDIUM, 1); VALUE(FFL_QUALITY_LOW, 2);
    VALUE(FFL_QUALITY_LOWEST, 3);

    VALUE((ffl_encoding)FFL_ENCODING_DEFAULT, 0); VALUE(FFL_ENCODING_LINEAR, 1);
    VALUE(FFL_ENCODING_SRGB, 2); VALUE(FFL_ENCODING_SRGB_HARDWARE, 3);
}

static void pin_fields(void)
{
    STRUCT(ffl_allocator, FIELD(allocate, void *(*)(void *, size_t))
        FIELD(release, void (*)(void *, void *)) FIELD(user, void *));
    STRUCT(ffl_hooks, FIELD(allocator, ffl_allocator)
        FIELD(log, void (*)(void *, ffl_result, const char *)) FIELD(log_user, void *));
    STRUCT(ffl_ramp, FIELD(core, float[3]) FIELD(tip, float[3]) FIELD(luminance_low, float)
        FIELD(luminance_high, float));
    STRUCT(ffl_image, FIELD(pixels, const void *) FIELD(width, int32_t) FIELD(height, int32_t)
        FIELD(row_stride, size_t) FIELD(bottom_up, bool) FIELD(has_color_key, bool)
        FIELD(color_key, uint8_t[3]));
    STRUCT(ffl_rect, FIELD(x, int32_t) FIELD(y, int32_t) FIELD(width, int32_t) FIELD(height, int32_t));
    STRUCT(ffl_frame, FIELD(rect, ffl_rect) FIELD(seconds, double));
    STRUCT(ffl_animation, FIELD(type, ffl_animation_type) FIELD(aspect_w, int32_t) FIELD(aspect_h, int32_t)
        FIELD(length, float) FIELD(frames_w, int32_t) FIELD(frames_h, int32_t) FIELD(frame_length, float)
        FIELD(frames, const ffl_frame *) FIELD(frame_count, int32_t));
    STRUCT(ffl_layout, FIELD(frame_count, int32_t) FIELD(frame_width, int32_t) FIELD(frame_height, int32_t)
        FIELD(frame_ms, int32_t) FIELD(columns, int32_t) FIELD(frames, const ffl_frame *));
    STRUCT(ffl_tile_def, FIELD(texture, const char *) FIELD(animated, bool)
        FIELD(host_override, ffl_override));
    STRUCT(ffl_node_def, FIELD(drawtype, const char *) FIELD(light_source, int32_t)
        FIELD(tiles, ffl_tile_def[FFL_MAX_TILES]) FIELD(tile_count, int32_t));
    STRUCT(ffl_entity_def, FIELD(visual, const char *) FIELD(texture, const char *)
        FIELD(host_override, ffl_override));
    STRUCT(ffl_text, FIELD(start, const char *) FIELD(length, size_t));
    STRUCT(ffl_verdict, FIELD(is_flame, bool) FIELD(reason, ffl_reason) FIELD(image, ffl_text)
        FIELD(confidence, float));
    STRUCT(ffl_node_verdict, FIELD(tiles, ffl_verdict[FFL_MAX_TILES]) FIELD(flame_count, int32_t)
        FIELD(leave_out, bool[FFL_MAX_TILES]));
    STRUCT(ffl_tile_desc, FIELD(node, const ffl_node_def *) FIELD(tile, int32_t) FIELD(image, ffl_image)
        FIELD(animation, ffl_animation) FIELD(clip_alpha, bool) FIELD(mask, const uint8_t *)
        FIELD(has_point, bool) FIELD(point, float[2]));
    STRUCT(ffl_tile_parts, FIELD(verdict, ffl_verdict) FIELD(mask_fraction, float) FIELD(flame, ffl_image)
        FIELD(flame_animation, ffl_animation) FIELD(rest, ffl_image) FIELD(rest_animation, ffl_animation)
        FIELD(memory, void *));
    STRUCT(ffl_material, FIELD(id, uint64_t));
    STRUCT(ffl_mesh, FIELD(id, uint64_t));
    STRUCT(ffl_group, FIELD(id, uint64_t));
    STRUCT(ffl_fire, FIELD(id, uint64_t));
    STRUCT(ffl_world_desc, FIELD(hooks, ffl_hooks));
    STRUCT(ffl_material_desc, FIELD(image, ffl_image) FIELD(animation, ffl_animation)
        FIELD(clip_alpha, bool));
    STRUCT(ffl_material_info, FIELD(layout, ffl_layout) FIELD(ramp, ffl_ramp));
    STRUCT(ffl_vertex, FIELD(position, float[3]) FIELD(uv, float[2]));
    STRUCT(ffl_mesh_desc, FIELD(vertices, const ffl_vertex *) FIELD(vertex_count, int32_t)
        FIELD(indices, const uint32_t *) FIELD(index_count, int32_t) FIELD(one_sided, bool));
    STRUCT(ffl_cell_rect, FIELD(min_u, float) FIELD(min_v, float) FIELD(max_u, float) FIELD(max_v, float));
    STRUCT(ffl_shape, FIELD(type, ffl_shape_type) FIELD(visual_scale, float) FIELD(neighbours, uint32_t)
        FIELD(paramtype2, ffl_paramtype2) FIELD(param2, uint8_t) FIELD(width, float) FIELD(height, float)
        FIELD(sides, ffl_sides) FIELD(cell, ffl_cell_rect) FIELD(mesh, ffl_mesh) FIELD(sheltered, bool));
    STRUCT(ffl_fire_desc, FIELD(material, ffl_material) FIELD(shape, ffl_shape) FIELD(position, double[3])
        FIELD(transform, const float *) FIELD(tint, float[3]) FIELD(phase, uint32_t)
        FIELD(group, ffl_group) FIELD(intensity, float));
    STRUCT(ffl_parallel_for, FIELD(run, void (*)(void *, int32_t, void (*)(void *, int32_t), void *))
        FIELD(user, void *));
    STRUCT(ffl_spread_rules, FIELD(nodes_a_minute, float) FIELD(climb, float) FIELD(seconds_to_grow, float)
        FIELD(seconds_to_fade, float) FIELD(seconds_to_dry, float) FIELD(embers_a_minute, float)
        FIELD(ember_seconds, float) FIELD(ticks_per_spread, int32_t) FIELD(faces_only, bool)
        FIELD(certain, bool));
    STRUCT(ffl_spread_desc, FIELD(hooks, ffl_hooks) FIELD(seed, uint64_t) FIELD(rules, ffl_spread_rules)
        FIELD(parallel_for, ffl_parallel_for) FIELD(chunks_per_update, int32_t) FIELD(scalar, bool));
    STRUCT(ffl_spread_weather, FIELD(wind, float[2]) FIELD(rain, float) FIELD(snow, float));
    STRUCT(ffl_spread_cell, FIELD(health, float) FIELD(flammability, float) FIELD(wetness, float)
        FIELD(flags, uint32_t));
    STRUCT(ffl_spread_groups, FIELD(flammable, int32_t) FIELD(fire_encouragement, int32_t)
        FIELD(fire_flammability, int32_t) FIELD(puts_out_fire, int32_t) FIELD(walkable, bool));
    STRUCT(ffl_spread_box, FIELD(min, int32_t[3]) FIELD(size, int32_t[3]));
    STRUCT(ffl_spread_load_desc, FIELD(box, ffl_spread_box) FIELD(palette, const ffl_spread_cell *)
        FIELD(palette_count, int32_t) FIELD(ids, const void *) FIELD(id_size, int32_t)
        FIELD(stride, int32_t[3]) FIELD(sky_heights, const int32_t *));
    STRUCT(ffl_spread_info, FIELD(tick, uint64_t) FIELD(mid_tick, bool) FIELD(burning, uint64_t)
        FIELD(burnt, uint64_t) FIELD(chunks, uint64_t) FIELD(visits, uint64_t)
        FIELD(weather, ffl_spread_weather));
    STRUCT(ffl_spread_damage, FIELD(position, int32_t[3]) FIELD(damage, float) FIELD(health, float));
    STRUCT(ffl_spread_event, FIELD(type, ffl_spread_event_type) FIELD(position, int32_t[3])
        FIELD(intensity, float) FIELD(faces, uint32_t));
    STRUCT(ffl_spread_save_info, FIELD(seed, uint64_t) FIELD(tick, uint64_t) FIELD(box, ffl_spread_box));
    STRUCT(ffl_burn_desc, FIELD(fire, ffl_fire_desc));
    STRUCT(ffl_fire_light, FIELD(position, double[3]) FIELD(color, float[3]) FIELD(lumens, float)
        FIELD(mean_lumens, float) FIELD(radius, float) FIELD(range, float));
    STRUCT(ffl_light_pool_desc, FIELD(size, int32_t) FIELD(reserve, int32_t) FIELD(shadows, int32_t)
        FIELD(rank, ffl_rank) FIELD(reach, float) FIELD(hysteresis, float) FIELD(fade_seconds, float)
        FIELD(merge_distance, float));
    STRUCT(ffl_light, FIELD(position, float[3]) FIELD(range, float) FIELD(color, float[3])
        FIELD(radius, float) FIELD(shadow, float) FIELD(shadow_map, int32_t) FIELD(fade, float)
        FIELD(leaving, int32_t) FIELD(fire, ffl_fire) FIELD(fire_count, int32_t) FIELD(padding, int32_t));
    STRUCT(ffl_light_frame, FIELD(time, double) FIELD(origin, double[3]) FIELD(viewers, const double *)
        FIELD(viewer_count, int32_t) FIELD(snap, bool) FIELD(steady, bool));
    STRUCT(ffl_lights, FIELD(items, const ffl_light *) FIELD(count, int32_t) FIELD(starved, int32_t));
    STRUCT(ffl_traits, FIELD(height, float) FIELD(diameter, float) FIELD(flicker_depth, float)
        FIELD(lumens, float) FIELD(reach, float) FIELD(ember_rate, float) FIELD(smoke_density, float)
        FIELD(bed_diameter, float) FIELD(bed_cooling, float) FIELD(tongue_spread, float)
        FIELD(tongues, int32_t));
    STRUCT(ffl_tongue, FIELD(x, float) FIELD(z, float) FIELD(height, float));
    STRUCT(ffl_wind, FIELD(velocity, float[2]) FIELD(gustiness, float) FIELD(gust_seconds, float)
        FIELD(seed, uint32_t));
    STRUCT(ffl_nature, FIELD(kind, ffl_kind) FIELD(traits, ffl_traits) FIELD(without, uint32_t)
        FIELD(color, float[3]) FIELD(motion_gain, float) FIELD(motion_seconds, float)
        FIELD(starts_out, bool) FIELD(fade_when_hidden, bool));
    STRUCT(ffl_fire_info, FIELD(nature, ffl_nature) FIELD(kind, ffl_kind) FIELD(traits, ffl_traits)
        FIELD(burning, bool) FIELD(strength, float) FIELD(bed_heat, float) FIELD(velocity, float[2])
        FIELD(axis, float[3]));
    STRUCT(ffl_fire_event, FIELD(type, ffl_fire_event_type) FIELD(kind, ffl_kind) FIELD(fire, ffl_fire)
        FIELD(position, double[3]));
    STRUCT(ffl_mane_look, FIELD(material, ffl_material) FIELD(ramp, ffl_ramp) FIELD(texels_per_node, float)
        FIELD(smooth, bool) FIELD(speed, float));
    STRUCT(ffl_entity_desc, FIELD(look, ffl_mane_look) FIELD(box, float[6]) FIELD(capsule, bool)
        FIELD(position, double[3]) FIELD(transform, const float *) FIELD(tint, float[3])
        FIELD(phase, uint32_t) FIELD(group, ffl_group));
    STRUCT(ffl_mane_mesh, FIELD(id, uint64_t));
    STRUCT(ffl_mane_vertex, FIELD(position, float[3]) FIELD(uv, float[2]) FIELD(bones, uint8_t[4])
        FIELD(weights, float[4]));
    STRUCT(ffl_mane_mesh_desc, FIELD(vertices, const ffl_mane_vertex *) FIELD(vertex_count, int32_t)
        FIELD(indices, const uint32_t *) FIELD(index_count, int32_t) FIELD(texture, ffl_image));
    STRUCT(ffl_mane_piece, FIELD(mesh, ffl_mane_mesh) FIELD(transform, const float *)
        FIELD(host_draws, bool));
    STRUCT(ffl_mane_desc, FIELD(look, ffl_mane_look) FIELD(parts, ffl_mane_piece[FFL_MANE_PARTS])
        FIELD(box, float[6]) FIELD(position, double[3]) FIELD(transform, const float *)
        FIELD(tint, float[3]) FIELD(phase, uint32_t) FIELD(group, ffl_group));
    STRUCT(ffl_ground_ramp, FIELD(peak, float) FIELD(radius, float));
    STRUCT(ffl_custom_fog, FIELD(glsl, const char *) FIELD(set_uniforms, void (*)(void *, uint32_t))
        FIELD(user, void *));
    STRUCT(ffl_renderer_desc, FIELD(get_proc_address, ffl_get_proc_address)
        FIELD(custom_fog, ffl_custom_fog) FIELD(parts_off, uint32_t) FIELD(surfaces, bool));
    STRUCT(ffl_fog, FIELD(color, float[3]) FIELD(start, float) FIELD(end, float) FIELD(density, float)
        FIELD(absorption, float[3]) FIELD(water_color, float[3]));
    STRUCT(ffl_view, FIELD(view, float[16]) FIELD(projection, float[16]) FIELD(view_projection, float[16])
        FIELD(eye, double[3]) FIELD(origin, double[3]) FIELD(node_size, float) FIELD(time, double)
        FIELD(quality, ffl_quality) FIELD(parts_off, uint32_t) FIELD(cutout, bool)
        FIELD(encoding, ffl_encoding) FIELD(reversed_depth, bool) FIELD(lent_stencil_bits, uint8_t)
        FIELD(fog, ffl_fog) FIELD(exposure, float) FIELD(ambient, float[3]) FIELD(layer, uint8_t)
        FIELD(first_person, ffl_fire) FIELD(skip_state_restore, bool) FIELD(measure_gpu, bool)
        FIELD(gpu_budget_ms, float) FIELD(untuned, bool));
    STRUCT(ffl_draw_stats, FIELD(fires, uint32_t) FIELD(quads, uint32_t) FIELD(shimmers, uint32_t)
        FIELD(embers, uint32_t) FIELD(smoke_puffs, uint32_t) FIELD(procedural_flames, uint32_t)
        FIELD(beds, uint32_t) FIELD(draw_calls, uint32_t) FIELD(copied_pixels, uint32_t)
        FIELD(reduced_quads, uint32_t) FIELD(detail, float) FIELD(gpu_ms, float) FIELD(flames_ms, float)
        FIELD(shimmer_ms, float) FIELD(copies_ms, float) FIELD(effects_ms, float) FIELD(manes_ms, float));
}
/* clang-format on */

/* ---- The host ---- */

static void *host_allocate(void *user, size_t size)
{
    ++*(int *)user;
    return malloc(size);
}

static void host_release(void *user, void *memory)
{
    *(int *)user -= memory != NULL;
    free(memory);
}

static void host_log(void *user, ffl_result result, const char *message)
{
    *(ffl_result *)user = result;
    CHECK(message[0] != 0);
}

static void host_run(void *user, int32_t count, void (*job)(void *context, int32_t index), void *context)
{
    (void)user;
    while (count > 0)
        job(context, --count);
}

static void host_set_uniforms(void *user, uint32_t program)
{
    *(bool *)user = glIsProgram(program);
}

static const ffl_hooks hooks = {{host_allocate, host_release, &blocks_held}, host_log, &last_logged};

/* Two frames of an orange triangle. */
static ffl_image flame_image(void)
{
    for (int y = 0; y < 2 * ART; y++)
        for (int x = 0; x < ART; x++)
            memcpy(
                texels[y][x],
                (uint8_t[4]){250, (uint8_t)(60 + 10 * (y % ART)), 20, abs(2 * x - 15) <= y % ART ? 255 : 0},
                4);
    return (ffl_image){.pixels = texels, .width = ART, .height = 2 * ART, .row_stride = sizeof texels[0]};
}

static ffl_world *world_with_art(ffl_material *material)
{
    ffl_world *world = NULL;
    OK(ffl_world_create(&(ffl_world_desc){hooks}, &world));
    OK(ffl_material_create(world, &(ffl_material_desc){flame_image(), ffl_vertical_frames(1, 1, 1), true},
                           material));
    return world;
}

static bool burns_at(const ffl_world *world, double x, double y, double z)
{
    return ffl_fire_at(world, (double[3]){x, y, z}).id != 0;
}

static ffl_fire_light light_of(const ffl_world *world, ffl_fire fire)
{
    ffl_fire_light light = {0};
    OK(ffl_fire_get_light(world, fire, 0.25, &light));
    return light;
}

static ffl_fire_info info_of(const ffl_world *world, ffl_fire fire)
{
    ffl_fire_info info = {0};
    OK(ffl_fire_get_info(world, fire, &info));
    return info;
}

/* ---- Every function ---- */

/* Declared again, as a host's binding would. */
FFL_API const char *ffl_result_name(ffl_result result); /* NOLINT(readability-redundant-declaration) */

static void use_basics(void)
{
    CHECK(strspn(FFL_VERSION_STRING, "0123456789.") >= 5);
    CHECK(strcmp(ffl_result_name(FFL_ERROR_LIMIT), "FFL_ERROR_LIMIT") == 0);
}

static void use_animations(void)
{
    ffl_layout layout = {0};
    ffl_animation animation = ffl_vertical_frames(16, 16, 2);
    OK(ffl_layout_fit(&animation, 16, 64, &hooks, &layout));
    CHECK(layout.frame_count == 4 && layout.frame_height == 16 && layout.frame_ms == 500);
    CHECK(ffl_layout_frame_at(&layout, 1.1) == 2 && ffl_layout_rect(&layout, 2).y == 32);

    animation = ffl_sheet_2d(2, 3, 0.25f);
    OK(ffl_layout_fit(&animation, 16, 24, NULL, &layout));
    CHECK(layout.frame_count == 6 && layout.columns == 2 && ffl_layout_rect(&layout, 3).x == 8);

    const ffl_frame frames[2] = {{{0, 0, 8, 8}, 1}, {{8, 0, 8, 8}, 3}};
    animation = ffl_frame_list(frames, 2);
    OK(ffl_layout_fit(&animation, 16, 8, NULL, &layout));
    CHECK(ffl_layout_frame_at(&layout, 3.5) == 1 && ffl_layout_frame_at(&layout, 4.5) == 0);
    CHECK(ffl_layout_fit(&animation, 8, 8, &hooks, &layout) == FFL_ERROR_BAD_ANIMATION);
    CHECK(last_logged == FFL_ERROR_BAD_ANIMATION);
}

static void use_recognition(void)
{
    const ffl_node_def node = {"firelike", 13, {{"a.png^b.png", true, FFL_OVERRIDE_NONE}}, 1};
    ffl_node_verdict verdicts = {0};
    OK(ffl_recognise_node(&node, &hooks, &verdicts));
    CHECK(verdicts.flame_count == 1 && verdicts.leave_out[5] && verdicts.tiles[0].image.length == 5);
    CHECK(verdicts.tiles[0].reason == FFL_REASON_FIRELIKE && verdicts.tiles[0].confidence >= 0.5f);

    ffl_verdict verdict = {0};
    ffl_entity_def entity = {"upright_sprite", "big_flame.png", FFL_OVERRIDE_NONE};
    OK(ffl_recognise_entity(&entity, NULL, &verdict));
    CHECK(verdict.is_flame && verdict.reason == FFL_REASON_NAMED_SPRITE);
    entity.host_override = FFL_OVERRIDE_VETO;
    OK(ffl_recognise_entity(&entity, NULL, &verdict));
    CHECK(!verdict.is_flame && verdict.reason == FFL_REASON_VETOED && ffl_reason_text(verdict.reason)[0]);

    CHECK(ffl_node_may_burn(&node) & 1U);
    CHECK(ffl_node_may_burn(&(ffl_node_def){.tiles = {{.texture = "stone.png"}}, .tile_count = 1}) == 0);
    const ffl_tile_desc tile = {.node = &node, .image = flame_image(), .animation = ffl_sheet_2d(1, 2, 1)};
    ffl_tile_parts parts = {0};
    OK(ffl_tile_split(&tile, &hooks, &parts));
    CHECK(parts.verdict.is_flame && parts.mask_fraction == 1 && parts.flame.width == ART &&
          !parts.rest.pixels);
    ffl_tile_release(&parts, &hooks);
    CHECK(!parts.memory);
}

static void use_fires(void)
{
    ffl_fire_desc desc = {.position = {1, 2, 3}, .transform = identity};
    ffl_world *world = world_with_art(&desc.material);
    ffl_material_info art = {0};
    OK(ffl_material_get_info(world, desc.material, &art));
    CHECK(art.layout.frame_count == 2 && art.ramp.core[1] > art.ramp.tip[1]);

    ffl_fire fire = {0};
    OK(ffl_group_create(world, &desc.group));
    OK(ffl_fire_place(world, &desc, &fire));
    CHECK(ffl_fire_at(world, desc.position).id == fire.id);
    CHECK(ffl_material_destroy(world, desc.material) == FFL_ERROR_IN_USE);
    OK(ffl_material_replace(world, desc.material, &(ffl_material_desc){.image = flame_image()}));
    OK(ffl_material_get_info(world, desc.material, &art));
    CHECK(art.layout.frame_count == 1);

    const ffl_vertex vertices[3] = {{{-0.5f, 0, 0}, {0, 1}}, {{0.5f, 0, 0}, {1, 1}}, {{0, 1, 0}, {0.5f, 0}}};
    desc.shape.type = FFL_SHAPE_MESH;
    OK(ffl_mesh_create(world, &(ffl_mesh_desc){vertices, 3, (uint32_t[3]){0, 1, 2}, 3, true},
                       &desc.shape.mesh));
    OK(ffl_fire_update(world, fire, &desc));
    CHECK(ffl_mesh_destroy(world, desc.shape.mesh) == FFL_ERROR_IN_USE);
    OK(ffl_fire_move(world, fire, (double[3]){9, 2, 3}, NULL));
    CHECK(burns_at(world, 9, 2, 3) && !burns_at(world, 1, 2, 3));
    const float full = light_of(world, fire).mean_lumens;
    OK(ffl_fire_set_intensity(world, fire, 0.5f));
    NEAR(light_of(world, fire).mean_lumens / full, 0.5, 0.01);
    OK(ffl_group_destroy(world, desc.group));
    CHECK(ffl_fire_remove(world, fire) == FFL_ERROR_STALE_HANDLE);
    OK(ffl_mesh_destroy(world, desc.shape.mesh));
    OK(ffl_material_destroy(world, desc.material));
    ffl_world_destroy(world);
}

static void use_chunks(void)
{
    ffl_material material = {0};
    ffl_world *world = world_with_art(&material);
    const ffl_shape shapes[3] = {
        {.visual_scale = 1.2f, .neighbours = FFL_NEIGHBOUR_BELOW | FFL_NEIGHBOUR_POSITIVE_X},
        {.type = FFL_SHAPE_PLANTLIKE, .paramtype2 = FFL_PARAMTYPE2_DEGROTATE, .param2 = 30},
        {.type = FFL_SHAPE_SPRITE, .height = 2, .sides = FFL_SIDES_FRONT, .cell = {0, 0.5f, 1, 1}}};
    ffl_fire_list *list = NULL;
    OK(ffl_fire_list_create(&hooks, &list));
    for (int x = 0; x < 3; x++)
        OK(ffl_fire_list_add(list, &(ffl_fire_desc){material, shapes[x], .position = {x, 0, 0}}));
    const uint64_t key = ffl_chunk_key(1, 2, 3);
    const uint64_t other = ffl_chunk_key(3, 2, 1);
    OK(ffl_chunk_replace(world, key, list));
    OK(ffl_chunk_drop(world, other));
    CHECK(burns_at(world, 0, 0, 0) && burns_at(world, 1, 0, 0) && burns_at(world, 2, 0, 0));
    OK(ffl_chunk_drop(world, key));
    ffl_fire_list_clear(list);
    OK(ffl_chunk_replace(world, other, list));
    CHECK(!burns_at(world, 0, 0, 0));
    ffl_fire_list_destroy(list);
    ffl_world_destroy(world);
}

static void use_whole_fires(void)
{
    ffl_material material = {0};
    ffl_world *world = world_with_art(&material);
    ffl_fire fire = {0};
    OK(ffl_fire_place_whole(world, &(ffl_fire_desc){.position = {4, 0, 0}},
                            &(ffl_nature){.kind = FFL_KIND_TORCH, .starts_out = true}, &fire));
    CHECK(!info_of(world, fire).burning && info_of(world, fire).kind == FFL_KIND_TORCH);
    OK(ffl_fire_set_nature(world, fire,
                           &(ffl_nature){FFL_KIND_CAMPFIRE, {.height = 2}, .without = FFL_WITHOUT_EMBERS}));
    CHECK(info_of(world, fire).traits.height == 2 && info_of(world, fire).traits.ember_rate == 0);
    float wind[2] = {0};
    OK(ffl_world_set_wind(world, &(ffl_wind){.velocity = {0, 3}}));
    OK(ffl_world_get_wind(world, wind));
    CHECK(wind[0] == 0 && wind[1] == 3 && info_of(world, fire).axis[2] > 0.5f);

    ffl_fire_event events[2] = {0};
    size_t count = 0;
    OK(ffl_world_advance(world, 0));
    OK(ffl_fire_kindle(world, fire));
    OK(ffl_world_advance(world, 1));
    OK(ffl_world_poll(world, events, 2, &count));
    CHECK(count == 1 && events[0].type == FFL_FIRE_CAUGHT && events[0].fire.id == fire.id);
    OK(ffl_world_poll(world, events, 2, &count));
    CHECK(count == 0);
    OK(ffl_fire_snuff(world, fire));
    OK(ffl_world_advance(world, 1.6));
    NEAR(info_of(world, fire).strength, 0.5, 0.01);

    uint8_t bytes[FFL_SAVED_FIRE_BYTES];
    size_t size = 0;
    OK(ffl_fire_save(world, fire, bytes, sizeof bytes, &size));
    OK(ffl_fire_remove(world, fire));
    CHECK(ffl_fire_restore(world, bytes, size - 1, NULL, &fire) == FFL_ERROR_CORRUPT);
    OK(ffl_fire_restore(world, bytes, size, NULL, &fire));
    NEAR(info_of(world, fire).strength, 0.5, 0.01);
    OK(ffl_fire_retire(world, fire));
    CHECK(burns_at(world, 4, 0, 0));
    OK(ffl_world_advance(world, 1000));
    CHECK(!burns_at(world, 4, 0, 0));
    ffl_world_destroy(world);
}

static void use_lights(void)
{
    ffl_material material = {0};
    ffl_world *world = world_with_art(&material);
    ffl_fire near = {0};
    OK(ffl_fire_place(world, &(ffl_fire_desc){material, .position = {2, 0, 0}}, &near));
    OK(ffl_fire_place(world, &(ffl_fire_desc){material, .position = {20, 0, 0}}, NULL));
    OK(ffl_world_set_calm(world, 1));
    const ffl_fire_light light = light_of(world, near);
    CHECK(light.lumens > 0 && light.color[0] == 1 && light.range > light.radius);
    NEAR(light.lumens / light.mean_lumens, 1, 1e-4);

    ffl_light_pool *pool = NULL;
    ffl_lights lights = {0};
    const ffl_light_frame frame = {.origin = {1, 0, 0}, .viewers = (double[3]){0}, .viewer_count = 1};
    OK(ffl_light_pool_create(world, &(ffl_light_pool_desc){.size = 1, .shadows = 1}, &pool));
    OK(ffl_light_pool_update(pool, &frame, &lights));
    CHECK(lights.count == 1 && lights.starved == 1 && sizeof(ffl_light) == 64);
    CHECK(lights.items[0].fire.id == near.id && lights.items[0].shadow_map == 0);
    NEAR(lights.items[0].position[0], 1, 0.1);
    OK(ffl_light_pool_configure(pool, &(ffl_light_pool_desc){.rank = FFL_RANK_DISTANCE}));
    OK(ffl_light_pool_update(pool, &frame, &lights));
    CHECK(lights.count == 2 && lights.starved == 0);
    ffl_light_pool_destroy(pool);
    ffl_world_destroy(world);
}

static void use_the_model(void)
{
    const uint32_t phase = ffl_phase_at((double[3]){1, 2, 3});
    CHECK(phase != 0 && phase == ffl_phase_at((double[3]){1.2, 2, 3}));
    NEAR(ffl_flicker(1, phase, 0.5f), ffl_flicker(61, phase, 0.5f), 1e-4);
    NEAR(ffl_puff_rate(0.25f), 3, 1e-4);
    NEAR(ffl_puff_mean(FFL_PUFF_DEPTH), 0.85, 1e-6);
    NEAR(ffl_puff(1, phase, 0.25f, 0.1f), 0.9, 0.1001);
    CHECK(ffl_kindle_gain(0) == 0 && ffl_kindle_gain(FFL_KINDLE_SECONDS) == 1);
    CHECK(ffl_snuff_gain(0) == 1 && ffl_snuff_gain(FFL_SNUFF_SECONDS) == 0);
    NEAR(ffl_bed_field(0.1f, 0.2f, phase), 0.5, 0.5);
    NEAR(ffl_bed_kelvin(1, 1), 1300, 0.01);
    NEAR(ffl_bed_heat(1, false, 60, 0), exp(-1), 1e-5);

    const ffl_traits traits = ffl_kind_traits(FFL_KIND_CAMPFIRE);
    CHECK(traits.tongues > 1 && strcmp(ffl_kind_name(FFL_KIND_CAMPFIRE), "campfire") == 0);
    CHECK(ffl_kind_for_size(0.05f, 0.1f) == FFL_KIND_CANDLE && ffl_kind_for_size(4, 4) == FFL_KIND_BONFIRE);
    CHECK(ffl_tongue_at(&traits, 0, phase).height > 0 && ffl_tongue_at(&traits, 99, phase).height == 0);

    float velocity[2] = {0};
    NEAR(ffl_flame_tilt(100, 0.1f), FFL_MAX_TILT, 1e-4);
    ffl_wind_at(&(ffl_wind){.velocity = {2, 0}}, 5, velocity);
    CHECK(velocity[0] == 2 && velocity[1] == 0);
    ffl_velocity_smooth(velocity, (float[2]){0, 0}, 0.15f, 0);
    NEAR(velocity[0], 2 * exp(-1), 1e-4);
}

static void use_photometry(void)
{
    float color[3] = {0};
    float rim[3] = {0};
    float core[3] = {0};
    ffl_blackbody_xyz(FFL_FIRE_KELVIN, color);
    NEAR(color[1] / ffl_blackbody_luminance(FFL_FIRE_KELVIN), 1, 1e-4);
    ffl_blackbody_color(FFL_FIRE_KELVIN, 0, color);
    CHECK(color[0] == 1 && color[1] < 0.5f && color[2] < color[1]);
    ffl_retint(color, rim, core);
    CHECK(rim[1] < color[1] && color[1] < core[1]);
    const float lumens = ffl_lumens_for_pool(1, 4, 3);
    NEAR(lumens, 100 * acos(-1), 0.01);
    NEAR(ffl_ground_lux(lumens, 3, 4), 0.6, 1e-4);
    const ffl_ground_ramp ramp = ffl_ground_ramp_fit(lumens, 3, 0.6f, 2);
    NEAR(ramp.peak * (1 - 4 / ramp.radius), 0.6, 1e-3);
    NEAR(ffl_key_to_fill(16, ffl_fill_for(16, FFL_LOW_KEY)), 8, 1e-4);
    NEAR(ffl_stops(FFL_MOON_KEY), 2, 1e-5);
}

/* One chunk, with a floor of hay under air. */
static const ffl_spread_box chunk = {{0, 0, 0}, {FFL_SPREAD_CHUNK, FFL_SPREAD_CHUNK, FFL_SPREAD_CHUNK}};
static const int32_t middle[3] = {8, 0, 8};

static ffl_spread *hayfield(void)
{
    ffl_spread *spread = NULL;
    OK(ffl_spread_create(&(ffl_spread_desc){.hooks = hooks, .seed = 7, .parallel_for = {host_run, NULL}},
                         &spread));
    const ffl_spread_cell palette[2] = {ffl_spread_cell_preset(FFL_PRESET_AIR),
                                        ffl_spread_cell_preset(FFL_PRESET_HAY)};
    uint8_t ids[16][16][16] = {0};
    memset(ids[0], 1, sizeof ids[0]);
    OK(ffl_spread_load(spread, &(ffl_spread_load_desc){chunk, palette, 2, ids, 1, {1, 256, 16}, NULL}));
    return spread;
}

static ffl_spread_info state_of(const ffl_spread *spread)
{
    ffl_spread_info info = {0};
    OK(ffl_spread_get_info(spread, &info));
    return info;
}

static void use_cells(void)
{
    ffl_spread *spread = hayfield();
    ffl_spread_cell cell = ffl_spread_cell_from_groups((ffl_spread_groups){.flammable = 2, .walkable = true});
    CHECK(cell.health > 0 && (cell.flags & FFL_CELL_SOLID));
    OK(ffl_spread_set_cell(spread, middle, &cell));
    OK(ffl_spread_set_fuel(spread, middle, 5, 1));
    OK(ffl_spread_set_flags(spread, &chunk, FFL_CELL_SKY, false));
    OK(ffl_spread_set_sky(spread, &chunk, middle[1]));
    OK(ffl_spread_pour(spread, &chunk, 0.2f));
    OK(ffl_spread_ignite(spread, middle));
    OK(ffl_spread_get_cell(spread, middle, &cell, NULL));
    CHECK(cell.health == 5 && cell.flammability == 1 && (cell.flags & FFL_CELL_SKY));
    NEAR(cell.wetness, 0.2, 0.01);

    OK(ffl_spread_set_weather(spread, &(ffl_spread_weather){{1, -2}, 0, 0}));
    CHECK(state_of(spread).weather.wind[1] == -2 && state_of(spread).burning == 1);
    OK(ffl_spread_set_rules(spread, &(ffl_spread_rules){.faces_only = true, .certain = true}));
    OK(ffl_spread_update(spread, 0.51));
    CHECK(state_of(spread).tick == FFL_SPREAD_TICK_RATE / 2);
    float intensity = 0;
    OK(ffl_spread_get_intensity(spread, &chunk, &intensity));
    CHECK(intensity > 0);
    OK(ffl_spread_step(spread, 60));
    CHECK(state_of(spread).burning > 1);
    ffl_spread_damage damage = {0};
    size_t count = 0;
    OK(ffl_spread_take_damage(spread, &damage, 1, &count));
    CHECK(count == 1 && damage.damage > 0 && damage.position[1] == 0);
    OK(ffl_spread_extinguish(spread, &chunk));
    CHECK(state_of(spread).burning == 0);
    OK(ffl_spread_unload(spread, &chunk));
    CHECK(ffl_spread_ignite(spread, middle) == FFL_ERROR_NOT_LOADED);
    ffl_spread_destroy(spread);
}

static void use_saves(void)
{
    ffl_spread *first = hayfield();
    ffl_spread *second = hayfield();
    OK(ffl_spread_ignite(first, middle));
    OK(ffl_spread_step(first, 100));
    uint8_t bytes[8192];
    size_t size = 0;
    CHECK(ffl_spread_save(first, NULL, bytes, 1, &size) == FFL_ERROR_BUFFER_TOO_SMALL);
    OK(ffl_spread_save(first, NULL, bytes, sizeof bytes, &size));
    ffl_spread_save_info saved = {0};
    OK(ffl_spread_save_get_info(bytes, size, &hooks, &saved));
    CHECK(saved.seed == 7 && saved.tick == 100 && saved.box.size[0] == FFL_SPREAD_CHUNK);
    uint64_t hashes[3] = {0};
    OK(ffl_spread_hash(first, &hashes[0]));
    OK(ffl_spread_hash(second, &hashes[1]));
    OK(ffl_spread_restore(second, bytes, size));
    OK(ffl_spread_hash(second, &hashes[2]));
    CHECK(hashes[0] != hashes[1] && hashes[0] == hashes[2]);
    ffl_spread_destroy(first);
    ffl_spread_destroy(second);
}

static void use_events(void)
{
    ffl_spread *spread = hayfield();
    ffl_burn_desc desc = {0};
    ffl_world *world = world_with_art(&desc.fire.material);
    ffl_burn *burn = NULL;
    OK(ffl_burn_create(world, &desc, &burn));
    ffl_spread_event events[4] = {0};
    size_t count = 0;
    OK(ffl_spread_ignite(spread, middle));
    OK(ffl_spread_poll(spread, events, 4, &count));
    CHECK(count == 1 && events[0].type == FFL_SPREAD_CAUGHT && (events[0].faces & FFL_FACE_POSITIVE_Y));
    OK(ffl_burn_apply(burn, events, count));
    CHECK(ffl_burn_fire_count(burn) > 0 && burns_at(world, 8, 1, 8));
    OK(ffl_burn_clear(burn, &chunk));
    CHECK(ffl_burn_fire_count(burn) == 0);

    uint8_t bytes[256];
    size_t size = 0;
    ffl_spread_event received[4] = {0};
    OK(ffl_spread_snapshot(spread, &chunk, events, 4, &count));
    OK(ffl_spread_events_write(events, count, &hooks, bytes, sizeof bytes, &size));
    OK(ffl_spread_events_read(bytes, size, &hooks, received, 4, &count));
    CHECK(count == 2 && received[0].type == FFL_SPREAD_CLEARED && received[1].position[2] == 8);
    OK(ffl_burn_apply_bytes(burn, bytes, size));
    CHECK(burns_at(world, 8, 1, 8));
    ffl_burn_destroy(burn);
    CHECK(!burns_at(world, 8, 1, 8));
    ffl_world_destroy(world);
    ffl_spread_destroy(spread);
}

/* From three nodes along +z, towards the origin. */
static const ffl_view view = {.view = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -3, 1},
                              .projection = {2, 0, 0, 0, 0, 2, 0, 0, 0, 0, -1.002f, -1, 0, 0, -0.2002f, 0},
                              .time = 0.25,
                              .lent_stencil_bits = 0xff};

static void open_target(void)
{
    GLuint framebuffer = 0;
    GLuint buffers[2] = {0};
    glCreateFramebuffers(1, &framebuffer);
    glCreateRenderbuffers(2, buffers);
    glNamedRenderbufferStorage(buffers[0], GL_RGBA8, SIDE, SIDE);
    glNamedRenderbufferStorage(buffers[1], GL_DEPTH24_STENCIL8, SIDE, SIDE);
    glNamedFramebufferRenderbuffer(framebuffer, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, buffers[0]);
    glNamedFramebufferRenderbuffer(framebuffer, GL_DEPTH_STENCIL_ATTACHMENT, GL_RENDERBUFFER, buffers[1]);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(0, 0, SIDE, SIDE);
}

static int red_pixels_drawn(ffl_renderer *renderer)
{
    static uint8_t pixels[SIDE * SIDE][4];
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    OK(ffl_capture_opaque(renderer, &view));
    OK(ffl_draw(renderer, &view));
    glReadPixels(0, 0, SIDE, SIDE, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    CHECK(glGetError() == GL_NO_ERROR);
    int count = 0;
    for (int i = 0; i < SIDE * SIDE; i++)
        count += pixels[i][0] > 128;
    return count;
}

static void use_glsl(void)
{
    const char *const sources[4] = {"#version 330 core\n", ffl_surface_glsl(), ffl_light_glsl(),
                                    "uniform ffl_light light; out vec4 color;"
                                    "void main() { color = vec4(ffl_light_lux(light, vec3(0), vec3(0, 1, 0), "
                                    "1.0), 0.5); ffl_record_surface(color); }"};
    const GLuint program = glCreateShaderProgramv(GL_FRAGMENT_SHADER, 4, sources);
    GLint linked = 0;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    CHECK(linked);
    glDeleteProgram(program);
}

static void use_manes(ffl_world *world, ffl_renderer *renderer, ffl_material material)
{
    ffl_fire fire = {0};
    OK(ffl_entity_ignite(
        world, &(ffl_entity_desc){.look.material = material, .box = {-0.4f, -0.5f, -0.4f, 0.4f, 0.5f, 0.4f}},
        &fire));
    CHECK(red_pixels_drawn(renderer) > 20);
    OK(ffl_fire_remove(world, fire));

    const ffl_mane_vertex corners[4] = {{{-1, -1, 0}, {0, 1}, {0}, {1}},
                                        {{1, -1, 0}, {1, 1}, {0}, {1}},
                                        {{0, 1, 0}, {0.5f, 0}, {0}, {1}},
                                        {{0, -1, -1}, {0.5f, 1}, {0}, {1}}};
    const uint32_t tetrahedron[12] = {0, 1, 2, 1, 3, 2, 3, 0, 2, 0, 3, 1};
    ffl_mane_mesh mesh = {0};
    OK(ffl_mane_mesh_create(world, &(ffl_mane_mesh_desc){corners, 4, tetrahedron, .index_count = 12}, &mesh));
    ffl_mane_desc desc = {.parts = {[FFL_MANE_STRIPS].mesh = mesh, [FFL_MANE_VOLUME].mesh = mesh}};
    OK(ffl_mane_place(world, &desc, &fire));
    OK(ffl_mane_inspect(world, FFL_INSPECT_STENCIL));
    CHECK(red_pixels_drawn(renderer) > 20);
    OK(ffl_mane_pose(world, fire, (float[16]){1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 50, 0, 0, 1}, 1));
    CHECK(red_pixels_drawn(renderer) == 0);
    OK(ffl_mane_inspect(world, FFL_INSPECT_NOTHING));
    OK(ffl_fire_remove(world, fire));

    desc.parts[FFL_MANE_BODY].host_draws = true;
    OK(ffl_mane_place(world, &desc, &fire));
    CHECK(ffl_mane_end(renderer) == FFL_ERROR_ORDER);
    OK(ffl_mane_begin(renderer, &view, fire));
    OK(ffl_mane_select(renderer, FFL_MANE_BODY));
    OK(ffl_mane_end(renderer));
    CHECK(ffl_mane_mesh_destroy(world, mesh) == FFL_ERROR_IN_USE);
    OK(ffl_fire_remove(world, fire));
    OK(ffl_mane_mesh_destroy(world, mesh));
}

static void use_drawing(ffl_get_proc_address get_proc_address)
{
    const ffl_gl_function clear = get_proc_address("glClear");
    CHECK(clear != NULL);
    ffl_material material = {0};
    ffl_world *world = world_with_art(&material);
    bool fog_was_set = false;
    const ffl_custom_fog fog = {"void ffl_fog(vec3 from_eye, out vec3 transmittance, out vec3 inscatter)"
                                "{ transmittance = vec3(1); inscatter = vec3(0); }",
                                host_set_uniforms, &fog_was_set};
    ffl_renderer *renderer = NULL;
    OK(ffl_renderer_create(world, &(ffl_renderer_desc){get_proc_address, fog, FFL_PART_CUTOUT, true},
                           &renderer));
    ffl_fire fire = {0};
    OK(ffl_fire_place(world, &(ffl_fire_desc){.material = material}, &fire));
    CHECK(red_pixels_drawn(renderer) > 20 && fog_was_set);
    const ffl_draw_stats stats = ffl_renderer_stats(renderer);
    CHECK(stats.fires == 1 && stats.quads > 0 && stats.draw_calls > 0 && stats.detail == 1);
    OK(ffl_fire_set_layer(world, fire, 1));
    CHECK(red_pixels_drawn(renderer) == 0);
    use_manes(world, renderer, material);
    ffl_renderer_destroy(renderer);
    ffl_world_destroy(world);
}

int main(void)
{
    pin_values();
    pin_fields();
    use_basics();
    use_animations();
    use_recognition();
    use_fires();
    use_chunks();
    use_whole_fires();
    use_lights();
    use_the_model();
    use_photometry();
    use_cells();
    use_saves();
    use_events();
    const ffl_get_proc_address get_proc_address = headless_open();
    open_target();
    use_glsl();
    use_drawing(get_proc_address);
    headless_close();
    CHECK(blocks_held == 0);
    return failures ? EXIT_FAILURE : EXIT_SUCCESS;
}
