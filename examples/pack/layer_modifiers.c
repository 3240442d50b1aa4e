#include "pack/layer_modifiers.h"

#include "common/report.h"
#include "pack/arguments.h"
#include "pack/color_filters.h"
#include "pack/colors.h"
#include "pack/inventory_cube.h"
#include "pack/pixels.h"

#include <resolv.h>
#include <stdlib.h>
#include <string.h>

/* In these two, MODIFIER_APPLIED means that the caller can go on. */
static modifier_result compose_layer(composer *job, char *texture, bitmap *layer)
{
    if (!job->compose(job, texture, layer))
        return MODIFIER_REFUSED;
    return layer->pixels ? MODIFIER_APPLIED : MODIFIER_MALFORMED;
}

static modifier_result take_canvas_size(const composer *job, char **arguments, int *width, int *height)
{
    take_field(arguments, ':');
    *width = take_number(arguments, 'x');
    *height = take_number(arguments, ':');
    if (*width < 1 || *height < 1)
        return MODIFIER_MALFORMED;
    return composer_allows(job, (int64_t)*width * *height, COMPOSE_MAX_CANVAS,
                           "texels in a [combine, [fill or [resize")
               ? MODIFIER_APPLIED
               : MODIFIER_REFUSED;
}

static modifier_result resize(composer *job, char *arguments, bitmap *image)
{
    int width = 0;
    int height = 0;
    const modifier_result result = take_canvas_size(job, &arguments, &width, &height);
    if (result == MODIFIER_APPLIED)
        pixels_resize(image, width, height);
    return result;
}

/* An image so far is the canvas, whatever size is asked for. */
static modifier_result combine(composer *job, char *arguments, bitmap *image)
{
    int width = 0;
    int height = 0;
    const modifier_result sized = take_canvas_size(job, &arguments, &width, &height);
    if (sized == MODIFIER_REFUSED || (sized == MODIFIER_MALFORMED && !image->pixels))
        return sized;
    if (!image->pixels)
        *image = bitmap_new(width, height);
    while (*arguments) {
        const int x = take_number(&arguments, ',');
        const int y = take_number(&arguments, '=');
        char *texture = take_texture(&arguments);
        if (x > image->width || y > image->height)
            continue;
        bitmap top;
        if (!job->compose(job, texture, &top))
            return MODIFIER_REFUSED;
        if (!top.pixels)
            warn("%s: the texture is drawn without a [combine entry that is not X,Y=FILE", job->owner);
        pixels_overlay(image, &top, x, y);
        bitmap_free(&top);
    }
    return MODIFIER_APPLIED;
}

static modifier_result fill(composer *job, char *arguments, bitmap *image)
{
    ffl_rect area = {0};
    const modifier_result sized = take_canvas_size(job, &arguments, &area.width, &area.height);
    if (sized != MODIFIER_APPLIED)
        return sized;
    uint8_t color[4];
    char *color_or_x = take_field(&arguments, ',');
    if (!parse_color_text(color_or_x, color)) {
        area.x = take_number(&color_or_x, '\0');
        area.y = take_number(&arguments, ':');
        if (!parse_color_text(take_field(&arguments, ':'), color))
            return MODIFIER_MALFORMED;
    }
    if (image->pixels && (area.x < 0 || area.x >= image->width || area.y < 0 || area.y >= image->height))
        return MODIFIER_MALFORMED;
    bitmap top = bitmap_new(1, 1);
    memcpy(top.pixels, color, sizeof color);
    if (!image->pixels) {
        *image = top;
        pixels_resize(image, area.width, area.height);
        return MODIFIER_APPLIED;
    }
    for (int y = area.y; y < area.y + area.height && y < image->height; y++)
        for (int x = area.x; x < area.x + area.width && x < image->width; x++)
            pixels_overlay(image, &top, x, y);
    bitmap_free(&top);
    return MODIFIER_APPLIED;
}

static modifier_result low_part(composer *job, char *arguments, bitmap *image)
{
    const int64_t percent = take_clamped(&arguments, ':', 0, 100);
    bitmap top;
    const modifier_result result = compose_layer(job, take_texture(&arguments), &top);
    if (result != MODIFIER_APPLIED)
        return result;
    if (!image->pixels)
        *image = bitmap_new(top.width, top.height);
    const int first = (int)(top.height * (100 - percent) / 100);
    pixels_crop(&top, (ffl_rect){0, first, top.width, top.height - first});
    pixels_overlay(image, &top, 0, first);
    bitmap_free(&top);
    return MODIFIER_APPLIED;
}

static modifier_result blend_with(composer *job, char *arguments, bitmap *image,
                                  void (*blend)(bitmap *image, const bitmap *top))
{
    bitmap top;
    const modifier_result result = compose_layer(job, take_texture(&arguments), &top);
    if (result == MODIFIER_APPLIED) {
        pixels_match_sizes(image, &top);
        blend(image, &top);
    }
    bitmap_free(&top);
    return result;
}

static modifier_result mask(composer *job, char *arguments, bitmap *image)
{
    return blend_with(job, arguments, image, filter_mask);
}

static modifier_result overlay(composer *job, char *arguments, bitmap *image)
{
    return blend_with(job, arguments, image, filter_overlay);
}

static modifier_result hard_light(composer *job, char *arguments, bitmap *image)
{
    return blend_with(job, arguments, image, filter_hard_light);
}

/* Lays `tiles` by `tiles` copies of a crack over each of the image's frames. */
static void draw_cracks(bitmap *image, bitmap *stage, int frames, int tiles, bool only_where_opaque)
{
    frames = frames < 1 ? 1 : frames > image->height ? image->height : frames;
    const int frame_height = image->height / frames;
    if (tiles == 0 || tiles > image->width || tiles > frame_height)
        return;
    pixels_resize(stage, image->width / tiles, frame_height / tiles);
    for (int frame = 0; frame < frames; frame++)
        for (int i = 0; i < tiles * tiles; i++)
            (only_where_opaque ? pixels_overlay_where_opaque : pixels_overlay)(
                image, stage, i % tiles * stage->width, frame * frame_height + i / tiles * stage->height);
}

/* [crack or [cracko, then [:TILES]:FRAMES:STAGE. The stages are a strip of squares. */
static modifier_result crack(composer *job, char *arguments, bitmap *image)
{
    const bool only_where_opaque = take_field(&arguments, ':')[0] == 'o';
    const int first = take_number(&arguments, ':');
    const int second = take_number(&arguments, ':');
    char *third = take_field(&arguments, ':');
    const bool is_tiled = *third != '\0';
    const int stage = is_tiled ? take_number(&third, '\0') : second;
    bitmap strip;
    if (stage < 0 || !job->load(job->user, job->owner, "crack_anylength.png", &strip))
        return MODIFIER_APPLIED;
    const bool affordable = composer_spend(job, &strip);
    const int stages = strip.height / strip.width;
    if (affordable && stages > 0) {
        const int side = strip.width;
        pixels_crop(&strip, (ffl_rect){0, (stage < stages ? stage : stages - 1) * side, side, side});
        draw_cracks(image, &strip, is_tiled ? second : first, is_tiled ? (uint8_t)first : 1,
                    only_where_opaque);
    }
    bitmap_free(&strip);
    return affordable ? MODIFIER_APPLIED : MODIFIER_REFUSED;
}

/* {TOP{LEFT{RIGHT, in which & stands for ^. */
static modifier_result inventory_cube(composer *job, char *arguments, bitmap *image)
{
    for (char *join = strchr(arguments, '&'); join; join = strchr(join, '&'))
        *join = '^';
    take_field(&arguments, '{');
    bitmap faces[3] = {{0}};
    modifier_result result = image->pixels ? MODIFIER_MALFORMED : MODIFIER_APPLIED;
    for (int i = 0; i < 3 && result == MODIFIER_APPLIED; i++)
        result = compose_layer(job, take_field(&arguments, '{'), &faces[i]);
    if (result == MODIFIER_APPLIED)
        *image = draw_inventory_cube(faces);
    for (int i = 0; i < 3; i++)
        bitmap_free(&faces[i]);
    return result;
}

/* Luanti's base64 may leave out its padding. */
static modifier_result embedded_png(composer *job, char *arguments, bitmap *image)
{
    const size_t room = strlen(arguments) + 4;
    char *padded = allocate(room, 1);
    (void)snprintf(padded, room, "%s%.*s", arguments, (int)(-room % 4), "===");
    uint8_t *bytes = allocate(room, 1);
    const int size = b64_pton(padded, bytes, room);
    FILE *file = size > 0 ? fmemopen(bytes, (size_t)size, "rb") : NULL;
    bitmap top;
    const char *fault = file ? bitmap_read(file, &top) : "it is not base64";
    if (fault) {
        warn("%s: the texture is drawn without a [png: %s", job->owner, fault);
    } else {
        pixels_match_sizes(image, &top);
        pixels_add_layer(image, &top);
    }
    if (file)
        (void)fclose(file);
    free(bytes);
    free(padded);
    return MODIFIER_APPLIED;
}

modifier_result apply_layer_modifier(composer *job, char *part, bitmap *image)
{
    static const struct {
        const char *start;
        modifier_result (*apply)(composer *job, char *arguments, bitmap *image);
        bool can_be_first;
    } modifiers[] = {
        {"[combine", combine, true},
        {"[fill", fill, true},
        {"[lowpart:", low_part, true},
        {"[inventorycube", inventory_cube, true},
        {"[png:", embedded_png, true},
        {"[resize", resize, false},
        {"[mask:", mask, false},
        {"[overlay:", overlay, false},
        {"[hardlight:", hard_light, false},
        {"[crack", crack, false},
    };
    for (size_t i = 0; i < COUNT_OF(modifiers); i++) {
        const size_t length = strlen(modifiers[i].start);
        if (strncmp(part, modifiers[i].start, length) == 0)
            return image->pixels || modifiers[i].can_be_first ? modifiers[i].apply(job, part + length, image)
                                                              : MODIFIER_MALFORMED;
    }
    return MODIFIER_UNKNOWN;
}
