#include "pack/mcmeta.h"

#include "common/report.h"
#include "pack/fields.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    MOST_TICKS = 20 * 86400 * 24 /* 24 days, as the library allows */
};

/* Returns false. */
static bool refuse(const char *name, const cJSON *value, const char *wanted, char *fault)
{
    char *shown = value ? cJSON_PrintUnformatted(value) : NULL;
    (void)snprintf(fault, MCMETA_FAULT_SIZE, "%s is %.40s; it must be %s", name, shown ? shown : "missing",
                   wanted);
    cJSON_free(shown);
    return false;
}

static bool read_whole(const char *name, const cJSON *value, int least, int most, int32_t *out, char *fault)
{
    double number = 0;
    if (as_number(value, &number) && number >= least && number <= most && number == floor(number)) {
        *out = (int32_t)number;
        return true;
    }
    char wanted[64];
    (void)snprintf(wanted, sizeof wanted, "a whole number from %d to %d", least, most);
    return refuse(name, value, wanted, fault);
}

/* Leaves *out at 0, the library's default, if it is absent. */
static bool read_optional(const char *name, const cJSON *value, int most, int32_t *out, char *fault)
{
    return !value || read_whole(name, value, 1, most, out, fault);
}

static bool read_side(const char *name, const cJSON *value, int image_side, int32_t *out, char *fault)
{
    if (!read_optional(name, value, image_side, out, fault))
        return false;
    char wanted[64];
    (void)snprintf(wanted, sizeof wanted, "a number that divides the image's %d texels", image_side);
    return !value || image_side % *out == 0 || refuse(name, value, wanted, fault);
}

/* An entry is an index, or an object with one and perhaps a time. */
static bool read_turn(const cJSON *entry, int place, int frames_in_image, ffl_tick_frame *turn, char *fault)
{
    const bool is_object = cJSON_IsObject(entry);
    char name[64];
    (void)snprintf(name, sizeof name, "animation.frames[%d]%s", place, is_object ? ".index" : "");
    if (!read_whole(name, is_object ? field(entry, "index") : entry, 0, frames_in_image - 1, &turn->index,
                    fault))
        return false;
    (void)snprintf(name, sizeof name, "animation.frames[%d].time", place);
    return !is_object || read_optional(name, field(entry, "time"), MOST_TICKS, &turn->ticks, fault);
}

static bool read_order(const cJSON *frames, int frames_in_image, ffl_animation *strip, char *fault)
{
    if (frames && !cJSON_IsArray(frames))
        return refuse("animation.frames", frames, "a list", fault);
    if (!frames || !frames->child)
        return true;
    ffl_tick_frame *order = allocate((size_t)cJSON_GetArraySize(frames), sizeof *order);
    strip->order = order;
    for (const cJSON *entry = frames->child; entry; entry = entry->next, strip->frame_count++)
        if (!read_turn(entry, strip->frame_count, frames_in_image, &order[strip->frame_count], fault))
            return false;
    return true;
}

/* Puts the library's refusal down to a field. */
static bool fit(const char *name, const ffl_animation *strip, int width, int height, ffl_layout *layout,
                char *fault)
{
    const ffl_hooks hooks = report_hooks();
    if (ffl_layout_fit(strip, width, height, &hooks, layout) == FFL_OK)
        return true;
    (void)snprintf(fault, MCMETA_FAULT_SIZE, "%s: %s", name, library_error());
    return false;
}

static bool read_section(const cJSON *section, int width, int height, ffl_animation *strip, char *fault)
{
    if (!cJSON_IsObject(section))
        return refuse("animation", section, "an object", fault);
    *strip = ffl_tick_strip(0, NULL, 0);
    const cJSON *interpolate = field(section, "interpolate");
    if (interpolate && !as_flag(interpolate, &strip->interpolate))
        return refuse("animation.interpolate", interpolate, "true or false", fault);
    ffl_layout layout;
    return read_optional("animation.frametime", field(section, "frametime"), MOST_TICKS, &strip->frame_ticks,
                         fault) &&
           read_side("animation.width", field(section, "width"), width, &strip->frame_width, fault) &&
           read_side("animation.height", field(section, "height"), height, &strip->frame_height, fault) &&
           fit("animation.width and height", strip, width, height, &layout, fault) &&
           read_order(field(section, "frames"), layout.frame_count, strip, fault) &&
           fit("animation.frames", strip, width, height, &layout, fault);
}

/* NULL, with the cause, unless all of the bytes are one value. */
static cJSON *parse_json(const char *text, size_t size, char *fault)
{
    const char *stopped = text;
    cJSON *json = cJSON_ParseWithOpts(text, &stopped, true);
    if (!json || stopped != text + size) {
        int line = 1;
        for (const char *letter = text; letter < stopped; letter++)
            line += *letter == '\n';
        if (size == 0)
            (void)snprintf(fault, MCMETA_FAULT_SIZE, "the file is empty");
        else
            (void)snprintf(fault, MCMETA_FAULT_SIZE, "line %d is not valid UTF-8 JSON", line);
        cJSON_Delete(json);
        json = NULL;
    }
    return json;
}

bool mcmeta_parse(const char *text, size_t size, int width, int height, ffl_animation *out,
                  char fault[MCMETA_FAULT_SIZE])
{
    *out = (ffl_animation){0};
    cJSON *json = parse_json(text, size, fault);
    if (!json)
        return false;
    const cJSON *section = field(json, "animation");
    const bool is_sound = cJSON_IsObject(json) ? !section || read_section(section, width, height, out, fault)
                                               : refuse("the top level", json, "an object", fault);
    cJSON_Delete(json);
    if (!is_sound)
        mcmeta_free(out);
    return is_sound;
}

void mcmeta_free(ffl_animation *animation)
{
    free((void *)animation->order);
    *animation = (ffl_animation){0};
}
