#include "pack/strip.h"

#include "common/report.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

enum {
    /* Strips with no .mcmeta mostly come from Luanti's games, which play about ten frames a second. */
    UNTIMED_FRAME_TICKS = 2
};

struct strip {
    const char *path; /* a pack's strip owns it */
    bitmap image;
    ffl_animation animation;
};

static bool ends_with(const char *text, const char *end)
{
    return strlen(text) >= strlen(end) && strcasecmp(text + strlen(text) - strlen(end), end) == 0;
}

bool is_strip_path(const char *path)
{
    struct stat facts;
    return stat(path, &facts) == 0 ? S_ISREG(facts.st_mode) && !ends_with(path, ".json")
                                   : ends_with(path, ".png");
}

static const char *file_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

/* Files from Windows may differ in case, as FIRE.PNG and fire.png.mcmeta. The exact name wins. */
static bool find_mcmeta(const char *image_path, char path[PACK_PATH_SIZE])
{
    const size_t folder_length = (size_t)(file_name(image_path) - image_path);
    (void)snprintf(path, PACK_PATH_SIZE, "%.*s.", (int)folder_length, image_path);
    DIR *folder = opendir(path);
    (void)snprintf(path, PACK_PATH_SIZE, "%s.mcmeta", image_path);
    struct stat facts;
    bool found = lstat(path, &facts) == 0;
    for (const struct dirent *entry = NULL; !found && folder && (entry = readdir(folder));) {
        found = strcasecmp(entry->d_name, path + folder_length) == 0;
        if (found)
            memcpy(path + folder_length, entry->d_name, strlen(entry->d_name) + 1);
    }
    if (folder)
        (void)closedir(folder);
    return found;
}

static bool read_mcmeta(strip *own, char message[STRIP_MESSAGE_SIZE])
{
    char path[PACK_PATH_SIZE];
    if (!find_mcmeta(own->path, path))
        return true;
    size_t size = 0;
    char *text = read_file(path, &size);
    char fault[MCMETA_FAULT_SIZE];
    const bool parsed =
        text && mcmeta_parse(text, size, own->image.width, own->image.height, &own->animation, fault);
    if (!parsed)
        (void)snprintf(message, STRIP_MESSAGE_SIZE, "%s: %s", path, text ? fault : strerror(errno));
    free(text);
    return parsed;
}

/* For an image that no .mcmeta describes: square frames, or else the whole of it. */
static bool guess_animation(strip *own, char message[STRIP_MESSAGE_SIZE])
{
    const int width = own->image.width;
    const int height = own->image.height;
    const bool is_squares = width % height == 0 || height % width == 0;
    if (is_squares)
        own->animation = ffl_tick_strip(UNTIMED_FRAME_TICKS, NULL, 0);
    const ffl_hooks hooks = report_hooks();
    ffl_layout layout;
    if (ffl_layout_fit(&own->animation, width, height, &hooks, &layout) != FFL_OK) {
        (void)snprintf(message, STRIP_MESSAGE_SIZE, "%s: %s", own->path, library_error());
        return false;
    }
    if (!is_squares)
        warn("%s: %dx%d is no strip of square frames, so it is shown still; a .mcmeta can give their size",
             own->path, width, height);
    return true;
}

static void release_files(strip *own)
{
    bitmap_free(&own->image);
    mcmeta_free(&own->animation);
}

static bool is_blank(const bitmap *image)
{
    for (size_t texel = 0; texel < (size_t)image->width * (size_t)image->height; texel++)
        if (image->pixels[4 * texel + 3] > 0)
            return false;
    return true;
}

static bool read_files(const char *path, strip *own, char message[STRIP_MESSAGE_SIZE])
{
    *own = (strip){.path = path};
    const char *fault = bitmap_load(path, &own->image);
    if (!fault && is_blank(&own->image))
        fault = "it is wholly transparent";
    if (fault)
        (void)snprintf(message, STRIP_MESSAGE_SIZE, "cannot load %s: %s", path, fault);
    else if (read_mcmeta(own, message) &&
             (own->animation.type != FFL_ANIMATION_NONE || guess_animation(own, message)))
        return true;
    release_files(own);
    return false;
}

/* The pack's one node. Its texture is the file's name, without what would read as a modifier. */
static char *write_definitions(const char *path)
{
    cJSON *json = cJSON_Parse("{\"nodes\": [{\"name\": \"strip:fire\", \"drawtype\": \"firelike\", "
                              "\"light_source\": 14, \"use_texture_alpha\": \"blend\", "
                              "\"tiles\": [{\"flame\": true}]}]}");
    cJSON *tile = cJSON_GetArrayItem(cJSON_GetObjectItem(json->child->child, "tiles"), 0);
    char *name = cJSON_AddStringToObject(tile, "name", file_name(path))->valuestring;
    while ((name = strpbrk(name, "^[()\\")))
        *name = '_';
    char *text = cJSON_PrintUnformatted(json);
    cJSON_Delete(json);
    return text;
}

bool strip_open(const char *path, pack *out, char message[STRIP_MESSAGE_SIZE])
{
    strip own;
    if (!read_files(path, &own, message))
        return false;
    char *text = write_definitions(path);
    if (!pack_parse(NULL, text, strlen(text), out, message))
        fail(EXIT_FAILURE, "the pack for %s %s", path, message);
    cJSON_free(text);
    own.path = memcpy(allocate(strlen(path) + 1, 1), path, strlen(path));
    out->strip = memcpy(allocate(1, sizeof own), &own, sizeof own);
    out->nodes[0].tiles.tile[0].animation = own.animation;
    return true;
}

bool strip_reload(const pack *game)
{
    strip fresh;
    char message[STRIP_MESSAGE_SIZE];
    if (!read_files(game->strip->path, &fresh, message)) {
        warn("%s", message);
        return false;
    }
    release_files(game->strip);
    *game->strip = fresh;
    game->nodes[0].tiles.tile[0].animation = fresh.animation;
    return true;
}

bitmap strip_copy_image(const strip *own)
{
    return bitmap_copy(&own->image);
}

void strip_free(strip *own)
{
    if (!own)
        return;
    release_files(own);
    free((void *)own->path);
    free(own);
}
