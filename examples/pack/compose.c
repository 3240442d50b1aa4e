#include "pack/compose.h"

#include "common/report.h"
#include "pack/modifiers.h"
#include "pack/pixels.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct composer {
    const char *owner, *texture;
    image_source load;
    const void *user;
    int depth, parts;
    int64_t work;
} composer;

static bool refuse(const composer *job, const char *fault)
{
    warn("%s: the texture '%.80s' %s", job->owner, job->texture, fault);
    return false;
}

static bool within_limit(const composer *job, int64_t amount, int limit, const char *what)
{
    if (amount > limit)
        warn("%s: the texture '%.80s' is past the limit of %d %s", job->owner, job->texture, limit, what);
    return amount <= limit;
}

static int64_t area_of(const bitmap *image)
{
    return (int64_t)image->width * image->height;
}

static bool spend(composer *job, const bitmap *image)
{
    job->work += area_of(image);
    return within_limit(job, job->work, COMPOSE_MAX_WORK, "texels of work");
}

/* Ends the text at its first separator that is not escaped or in brackets, and moves it on past that,
   or to NULL. Returns the piece, or NULL if its brackets do not pair. */
static char *take_piece(char **text, char separator)
{
    char *piece = *text;
    char *end = piece;
    int open = 0;
    for (; *end && open >= 0 && (*end != separator || open > 0); end++) {
        if (*end == '\\' && end[1])
            end++;
        else if (separator == '^')
            open += (*end == '(') - (*end == ')');
    }
    *text = *end ? end + 1 : NULL;
    *end = '\0';
    return open == 0 ? piece : NULL;
}

static void unescape(char *text)
{
    for (const char *from = text; *from; from++)
        *text++ = *(from += *from == '\\' && from[1]);
    *text = '\0';
}

/* Takes `top`. A file first enlarges whichever has the smaller area; a group does not. */
static void lay_over(bitmap *image, bitmap *top, bool match_sizes)
{
    if (!image->pixels) {
        *image = *top;
        return;
    }
    bitmap *small = area_of(top) < area_of(image) ? top : image;
    const bitmap *large = small == top ? image : top;
    if (match_sizes && (top->width != image->width || top->height != image->height))
        pixels_resample(small, (ffl_rect){0, 0, small->width, small->height}, large->width, large->height);
    pixels_overlay(image, top, 0, 0);
    bitmap_free(top);
}

/* NOLINTBEGIN(misc-no-recursion): the grammar nests, as deep as COMPOSE_MAX_DEPTH */
static bool compose(composer *job, char *text, bitmap *out);

static bool combine(composer *job, char *arguments, bitmap *image)
{
    int width = 0;
    int height = 0;
    char *size = take_piece(&arguments, ':');
    if (!size || !take_number(&size, 'x', &width) || !take_number(&size, '\0', &height) || width < 1 ||
        height < 1)
        return refuse(job, "has a [combine with no size, such as 16x32");
    if (!within_limit(job, (int64_t)width * height, COMPOSE_MAX_CANVAS, "texels in a [combine"))
        return false;
    if (!image->pixels)
        *image = bitmap_new(width, height);
    while (arguments && *arguments) {
        int x = 0;
        int y = 0;
        char *entry = take_piece(&arguments, ':');
        if (!entry || !take_number(&entry, ',', &x) || !take_number(&entry, '=', &y))
            return refuse(job, "has a [combine entry that is not X,Y=FILE");
        unescape(entry);
        bitmap top;
        if (!compose(job, entry, &top))
            return false;
        pixels_overlay(image, &top, x, y);
        bitmap_free(&top);
    }
    return true;
}

static bool apply_part(composer *job, char *part, bitmap *image)
{
    static const char combine_start[] = "[combine:";
    const size_t length = strlen(part);
    if (length == 0)
        return true;
    if (strncmp(part, combine_start, strlen(combine_start)) == 0)
        return combine(job, part + strlen(combine_start), image);
    if (part[0] == '[') {
        char name[48];
        (void)snprintf(name, sizeof name, "%s", part);
        const modifier_result result = apply_modifier(part, image);
        if (result != MODIFIER_APPLIED)
            warn("%s: the texture is drawn without '%s', which is %s", job->owner, name,
                 result == MODIFIER_UNKNOWN ? "not a modifier that the loader knows" : "malformed");
        return true;
    }
    const bool is_group = part[0] == '(' && part[length - 1] == ')';
    if (is_group)
        part[length - 1] = '\0';
    bitmap top;
    if (!(is_group ? compose(job, part + 1, &top) : job->load(job->user, job->owner, part, &top)))
        return false;
    lay_over(image, &top, !is_group);
    return true;
}

static bool compose(composer *job, char *text, bitmap *out)
{
    *out = (bitmap){0};
    bool sound = within_limit(job, job->depth++, COMPOSE_MAX_DEPTH, "levels of nesting");
    while (sound && text) {
        char *part = take_piece(&text, '^');
        sound = (part || refuse(job, "has brackets that do not pair")) &&
                within_limit(job, ++job->parts, COMPOSE_MAX_PARTS, "parts") && apply_part(job, part, out) &&
                spend(job, out);
    }
    job->depth--;
    sound = sound && (out->pixels || refuse(job, "has no image"));
    if (!sound)
        bitmap_free(out);
    return sound;
}
/* NOLINTEND(misc-no-recursion) */

bool compose_texture(const char *owner, const char *texture, image_source load, const void *user, bitmap *out)
{
    composer job = {.owner = owner, .texture = texture, .load = load, .user = user};
    const size_t length = strlen(texture);
    *out = (bitmap){0};
    if (!within_limit(&job, (int64_t)length, FFL_MAX_TEXTURE_LENGTH, "bytes"))
        return false;
    char *text = memcpy(allocate(length + 1, 1), texture, length + 1);
    const bool composed = compose(&job, text, out);
    free(text);
    return composed;
}
