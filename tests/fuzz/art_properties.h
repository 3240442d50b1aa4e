#ifndef TESTS_FUZZ_ART_PROPERTIES_H
#define TESTS_FUZZ_ART_PROPERTIES_H

#include "fireflame.h"
#include "properties.h"

enum {
    MOST_LISTED = 4,
    MOST_SIDE = 24
};

/* Mostly small, so that animations often fit; now and then any at all. */
static inline int32_t take_count(input *from)
{
    int32_t count = take_below(from, 8);
    if (count == 7)
        take_bytes(from, &count, sizeof count);
    return count;
}

static inline float take_seconds(input *from)
{
    float seconds = (float)take_below(from, 8) / 4;
    if (seconds == 0)
        take_bytes(from, &seconds, sizeof seconds);
    return seconds;
}

/* What an animation points to. */
typedef struct listed {
    ffl_frame frames[MOST_LISTED];
    ffl_tick_frame order[MOST_LISTED];
} listed;

static inline ffl_animation take_tick_strip(input *from, ffl_tick_frame order[MOST_LISTED])
{
    for (int i = 0; i < MOST_LISTED; i++) {
        order[i].index = take_count(from);
        order[i].ticks = take_count(from);
    }
    ffl_animation strip = ffl_tick_strip(take_count(from), order, 0);
    strip.frame_count = take_below(from, MOST_LISTED + 1);
    strip.frame_width = take_count(from);
    strip.frame_height = take_count(from);
    return strip;
}

static inline ffl_animation take_frames(input *from, listed *lists)
{
    ffl_frame *frames = lists->frames;
    const int type = take_below(from, 5);
    if (type == FFL_ANIMATION_TICK_STRIP)
        return take_tick_strip(from, lists->order);
    const int32_t across = take_count(from);
    const int32_t down = take_count(from);
    const float seconds = take_seconds(from);
    if (type != FFL_ANIMATION_FRAME_LIST)
        return type == 0 ? (ffl_animation){0}
                         : (type == 1 ? ffl_vertical_frames : ffl_sheet_2d)(across, down, seconds);
    for (int i = 0; i < MOST_LISTED; i++) {
        frames[i] = (ffl_frame){{0, 0, across, down}, (double)take_seconds(from)};
        frames[i].rect.x = take_count(from);
        frames[i].rect.y = take_count(from);
    }
    return ffl_frame_list(frames, take_below(from, MOST_LISTED + 1));
}

static inline ffl_animation take_animation(input *from, listed *lists)
{
    ffl_animation animation = take_frames(from, lists);
    animation.interpolate = take_below(from, 4) == 1;
    return animation;
}

/* An animation that fits shows, at any time, a frame inside the image. Returns whether it fitted. */
static inline bool check_animation(input from)
{
    listed lists;
    const ffl_animation animation = take_animation(&from, &lists);
    const int32_t width = take_count(&from) | 16;
    const int32_t height = take_count(&from) | 64;
    double time = 0;
    take_bytes(&from, &time, sizeof time);
    ffl_layout layout;
    if (ffl_layout_fit(&animation, width, height, NULL, &layout) != FFL_OK) {
        HOLDS(layout.frame_count == 0);
        return false;
    }
    const int32_t frame = ffl_layout_frame_at(&layout, time);
    HOLDS(frame >= 0 && frame < layout.frame_count && layout.frame_count <= FFL_MAX_FRAMES);
    const ffl_frame_blend blend = ffl_layout_blend_at(&layout, time);
    HOLDS(blend.next >= 0 && blend.next < layout.frame_count && blend.share >= 0 && blend.share <= 1);
    const ffl_rect rect = ffl_layout_rect(&layout, frame);
    HOLDS(rect.x >= 0 && rect.width > 0 && rect.width <= width - rect.x);
    HOLDS(rect.y >= 0 && rect.height > 0 && rect.height <= height - rect.y);
    return true;
}

static inline const uint8_t *texel_of(const ffl_image *image, ffl_rect frame, int32_t index)
{
    return (const uint8_t *)image->pixels +
           4 * ((frame.y + index / frame.width) * image->width + frame.x + index % frame.width);
}

/* No visible texel is lost: it is in the flame or in the rest, unchanged. None is made up. */
static inline void check_nothing_is_lost(const ffl_tile_desc *desc, const ffl_tile_parts *parts)
{
    ffl_layout own;
    ffl_layout cut;
    HOLDS(ffl_layout_fit(&desc->animation, desc->image.width, desc->image.height, NULL, &own) == FFL_OK);
    HOLDS(ffl_layout_fit(&parts->flame_animation, parts->flame.width, parts->flame.height, NULL, &cut) ==
          FFL_OK);
    const bool stands = parts->flame.stands_on[1] > 0;
    const int32_t least_side = stands ? 16 : 1;
    HOLDS(cut.frame_width == (own.frame_width > least_side ? own.frame_width : least_side));
    HOLDS(cut.frame_height == (own.frame_height > least_side ? own.frame_height : least_side));
    if (!stands && desc->mask)
        return; /* the flame may be painted over its texels */
    HOLDS(!parts->rest.pixels || ffl_layout_fit(&parts->rest_animation, parts->rest.width, parts->rest.height,
                                                NULL, &cut) == FFL_OK);
    static const uint8_t clear[4] = {0};
    for (int32_t frame = 0; frame < own.frame_count; frame++) {
        for (int32_t i = 0; i < own.frame_width * own.frame_height; i++) {
            const uint8_t *texel = texel_of(&desc->image, ffl_layout_rect(&own, frame), i);
            const uint8_t *flame = stands ? clear : texel_of(&parts->flame, ffl_layout_rect(&cut, frame), i);
            const uint8_t *rest =
                parts->rest.pixels ? texel_of(&parts->rest, ffl_layout_rect(&cut, frame), i) : clear;
            HOLDS(memcmp(flame[3] ? flame : rest, texel[3] ? texel : clear, 4) == 0);
        }
    }
}

/* Any pixels get a verdict, and any flame bakes to a ramp of real colours. Returns whether it was one. */
static inline bool check_art(input from)
{
    static const char *const drawtypes[] = {NULL, "mesh", "firelike", "nodebox"};
    static const uint8_t colors[8][4] = {{9, 9, 9, 0},        {255, 0, 0, 0},    {255, 220, 80, 255},
                                         {230, 70, 20, 255},  {90, 70, 50, 255}, {250, 250, 250, 255},
                                         {60, 220, 240, 130}, {0, 0, 0, 255}};
    listed lists;
    ffl_node_def node = {.drawtype = drawtypes[take_below(&from, 4)], .tile_count = FFL_MAX_TILES};
    ffl_tile_desc desc = {.node = &node, .tile = 5, .animation = take_animation(&from, &lists)};
    static const char *const names[] = {NULL, "a:torch", "a:furnace", "a:lamp"};
    node.name = names[take_below(&from, 4)];
    node.light_source = take_below(&from, 16);
    node.tiles[5].texture = take_below(&from, 2) ? "a.png" : "a_flame.png";
    node.tiles[5].animated = desc.animation.type != FFL_ANIMATION_NONE;
    const int told = take_below(&from, 6);
    node.tiles[5].host_override = told == 1 ? FFL_OVERRIDE_FORCE : FFL_OVERRIDE_NONE;
    desc.has_point = told == 2;
    desc.point[0] = take_seconds(&from);
    desc.point[1] = take_seconds(&from);
    desc.image.width = 1 + take_below(&from, MOST_SIDE);
    desc.image.height = 1 + take_below(&from, MOST_SIDE);
    const size_t count = (size_t)desc.image.width * (size_t)desc.image.height;
    uint8_t *pixels = malloc(4 * count);
    uint8_t mask[MOST_SIDE * MOST_SIDE];
    HOLDS(pixels != NULL);
    for (size_t i = 0; i < count; i++) {
        const int choice = take_below(&from, 16);
        memcpy(pixels + 4 * i, colors[choice % 8], 4);
        mask[i] = choice >= 8;
    }
    desc.image.pixels = pixels;
    desc.mask = told == 3 ? mask : NULL;

    ffl_tile_parts parts;
    const bool is_flame = ffl_tile_split(&desc, NULL, &parts) == FFL_OK && parts.verdict.is_flame;
    HOLDS(is_flame == (parts.verdict.confidence >= 0.5f) && is_flame == (parts.flame.pixels != NULL));
    HOLDS(parts.mask_fraction >= 0 && parts.mask_fraction <= 1);
    if (is_flame) {
        HOLDS(desc.mask || desc.has_point || ffl_node_may_burn(&node) >> desc.tile & 1);
        check_nothing_is_lost(&desc, &parts);
        ffl_world *world = NULL;
        ffl_material material;
        ffl_material_info info;
        HOLDS(ffl_world_create(NULL, &world) == FFL_OK);
        HOLDS(ffl_material_create(
                  world, &(ffl_material_desc){.image = parts.flame, .animation = parts.flame_animation},
                  &material) == FFL_OK);
        HOLDS(ffl_material_get_info(world, material, &info) == FFL_OK);
        HOLDS(info.ramp.core[0] >= 0 && info.ramp.core[0] <= 1 &&
              info.ramp.luminance_low < info.ramp.luminance_high);
        ffl_world_destroy(world);
    }
    ffl_tile_release(&parts, NULL);
    free(pixels);
    return is_flame;
}

#endif
