#include "pack/compose.h"

#include "common/report.h"
#include "pack/layer_modifiers.h"
#include "pack/pixels.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Ends the text at its first ^ outside brackets, and moves it on past that, or to NULL. Returns the part,
   or NULL if its brackets do not pair. Any backslash hides the next letter, even an escaped backslash. */
static char *take_part(char **text)
{
    char *part = *text;
    char *end = part;
    int open = 0;
    for (; *end && open >= 0; end++) {
        if (end > part && end[-1] == '\\')
            continue;
        if (*end == '^' && open == 0)
            break;
        open += (*end == '(') - (*end == ')');
    }
    *text = *end ? end + 1 : NULL;
    *end = '\0';
    return open == 0 ? part : NULL;
}

static bool modify(composer *job, char *part, bitmap *image)
{
    char name[48];
    (void)snprintf(name, sizeof name, "%s", part);
    modifier_result result = apply_layer_modifier(job, part, image);
    if (result == MODIFIER_UNKNOWN)
        result = apply_modifier(part, image);
    if (result == MODIFIER_UNKNOWN || result == MODIFIER_MALFORMED)
        warn("%s: the texture is drawn without '%s', which is %s", job->owner, name,
             result == MODIFIER_UNKNOWN ? "not one of Luanti's modifiers" : "malformed or misplaced");
    return result != MODIFIER_REFUSED;
}

static bool apply_part(composer *job, char *part, bitmap *image)
{
    const size_t length = strlen(part);
    if (length == 0)
        return true;
    if (part[0] == '[')
        return modify(job, part, image);
    bitmap top;
    if (part[0] == '(' && part[length - 1] == ')') {
        part[length - 1] = '\0';
        if (!job->compose(job, part + 1, &top))
            return false;
        if (!top.pixels)
            return composer_refuse(job, "has a group with no image");
    } else if (job->load(job->user, job->owner, part, &top)) {
        pixels_match_sizes(image, &top);
    } else {
        return false;
    }
    pixels_add_layer(image, &top);
    return true;
}

static bool compose(composer *job, char *text, bitmap *out)
{
    *out = (bitmap){0};
    bool sound = composer_allows(job, job->depth++, COMPOSE_MAX_DEPTH, "levels of nesting");
    while (sound && text) {
        char *part = take_part(&text);
        sound = part ? composer_allows(job, ++job->parts, COMPOSE_MAX_PARTS, "parts") &&
                           apply_part(job, part, out) && composer_spend(job, out)
                     : composer_refuse(job, "has brackets that do not pair");
    }
    job->depth--;
    if (!sound)
        bitmap_free(out);
    return sound;
}

bool compose_texture(const char *owner, const char *texture, image_source load, const void *user, bitmap *out)
{
    composer job = {.owner = owner, .texture = texture, .load = load, .user = user, .compose = compose};
    const size_t length = strlen(texture);
    *out = (bitmap){0};
    if (!composer_allows(&job, (int64_t)length, FFL_MAX_TEXTURE_LENGTH, "bytes"))
        return false;
    char *text = memcpy(allocate(length + 1, 1), texture, length + 1);
    const bool composed = compose(&job, text, out);
    free(text);
    return composed && (out->pixels || composer_refuse(&job, "has no image"));
}
