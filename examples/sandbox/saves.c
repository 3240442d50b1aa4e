#include "sandbox/saves.h"

#include "common/report.h"
#include "sandbox/fire.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    WORLD_MARK = 0x31574653, /* "SFW1": the digit is the format's version */
    FIRE_MARK = 0x31464653,  /* "SFF1" */
    FARTHEST = WORLD_EDGE + RING * SIDE
};

typedef struct path {
    char text[PACK_PATH_SIZE];
} path;

static path path_of(const game *play, const char *name)
{
    path made;
    if (snprintf(made.text, sizeof made.text, "%s/%s", play->chosen.folder, name) >= PACK_PATH_SIZE)
        fail(EXIT_BAD_USAGE, "the path of --world is too long");
    return made;
}

/* ---- What they hold ---- */

static void archive_mark(archive *file, int mark)
{
    archive_int(file, &mark, mark, mark);
}

static void archive_body(archive *file, body *self)
{
    archive_doubles(file, self->position, 3, FARTHEST);
    archive_doubles(file, self->velocity, 3, TICK_RATE);
    archive_doubles(file, &self->yaw, 1, 2 * PI);
    archive_flag(file, &self->grounded);
    archive_flag(file, &self->blocked);
}

static void archive_play(archive *file, game *play)
{
    int seed = (int)play->land.seed;
    archive_int(file, &seed, 0, INT_MAX);
    play->land.seed = (uint32_t)seed;

    archive_int(file, &play->tick, 0, INT_MAX);
    archive_int(file, &play->time_of_day, 0, DAY_TICKS);
    archive_doubles(file, play->wind, 2, MOST_WIND);
    archive_doubles(file, &play->rain, 1, 1);
    archive_body(file, &play->player);
    archive_doubles(file, &play->pitch, 1, PI);
    archive_flag(file, &play->flying);
    archive_int(file, &play->tool, 0, TOOL_COUNT - 1);
    for (animal *beast = play->animals; beast < play->animals + ANIMAL_COUNT; beast++) {
        archive_body(file, &beast->body);
        archive_doubles(file, &beast->stride, 1, 2 * PI);
        archive_doubles(file, &beast->soot, 1, 1);
    }
}

static void archive_burning(archive *file, game *play, bool with_flames)
{
    archive_int(file, &play->player.burning, 0, BURN_TICKS);
    for (int i = 0; i < ANIMAL_COUNT; i++)
        archive_int(file, &play->animals[i].body.burning, 0, BURN_TICKS);
    for (coal *heap = play->coals; heap < play->coals + MOST_COALS; heap++) {
        archive_int(file, &heap->age, 0, COAL_TICKS);
        if (!heap->age)
            continue;
        archive_int(file, &heap->at.x, -FARTHEST, FARTHEST);
        archive_int(file, &heap->at.y, 0, HEIGHT);
        archive_int(file, &heap->at.z, -FARTHEST, FARTHEST);
        if (with_flames)
            fire_archive_coals(play, file, heap);
    }
}

static void write_column(archive *file, int x, int z, archive *bytes)
{
    archive_flag(file, &(bool){true});
    archive_int(file, &x, INT_MIN, INT_MAX);
    archive_int(file, &z, INT_MIN, INT_MAX);
    archive_nested(file, bytes);
}

static void write_columns(archive *file, game *play, bool of_fire)
{
    const terrain *land = &play->land;
    for (size_t i = 0; i < land->parked_count; i++) {
        parked *kept = &land->parked[i];
        write_column(file, kept->x, kept->z, of_fire ? &kept->fire : &kept->changes);
    }
    for (size_t i = 0; i < COUNT_OF(land->slots); i++) {
        const column *part = land->slots[i];
        if (!part || !part->changed)
            continue;
        archive bytes = of_fire ? fire_save_column(play, part) : terrain_changes(land, part);
        write_column(file, part->x, part->z, &bytes);
        archive_free(&bytes);
    }
    archive_flag(file, &(bool){false});
}

static void read_columns(archive *file, terrain *land, bool of_fire)
{
    bool more = false;
    for (archive_flag(file, &more); more; archive_flag(file, &more)) {
        int x = 0;
        int z = 0;
        archive_int(file, &x, -FARTHEST, FARTHEST);
        archive_int(file, &z, -FARTHEST, FARTHEST);
        parked *kept = terrain_parking(land, x, z);
        archive_nested(file, of_fire ? &kept->fire : &kept->changes);
    }
}

uint64_t saves_hash(game *play)
{
    archive file = {0};
    archive_play(&file, play);
    archive_burning(&file, play, false);
    uint64_t hash = hash_bytes(HASH_START, file.bytes, file.size);
    archive_free(&file);
    /* Added up, since the order of the columns means nothing. */
    for (size_t i = 0; i < COUNT_OF(play->land.slots); i++) {
        const column *part = play->land.slots[i];
        if (part)
            hash +=
                hash_bytes(hash_bytes(HASH_START + i, part->blocks, COLUMN_NODES), part->wear, COLUMN_NODES);
    }
    for (size_t i = 0; i < play->land.parked_count; i++) {
        const parked *kept = &play->land.parked[i];
        const uint64_t place = hash_bytes(HASH_START, (int[]){kept->x, kept->z}, 2 * sizeof(int));
        hash += hash_bytes(hash_bytes(place, kept->changes.bytes, kept->changes.size), kept->fire.bytes,
                           kept->fire.size);
    }
    return hash;
}

/* ---- The files. Both are written beside the old ones, and renaming the world's is what commits them. ----
 */

static bool sync_folder(const game *play)
{
    const int folder = open(play->chosen.folder, O_RDONLY);
    const bool synced = folder >= 0 && fsync(folder) == 0;
    return folder >= 0 && close(folder) == 0 && synced;
}

static bool write_file(const game *play, const char *name, const archive *contents)
{
    const path target = path_of(play, name);
    FILE *file = fopen(target.text, "wb");
    if (!file)
        return false;
    const bool written = fwrite(contents->bytes, 1, contents->size, file) == contents->size &&
                         fflush(file) == 0 && fsync(fileno(file)) == 0;
    return fclose(file) == 0 && written && sync_folder(play);
}

static bool rename_file(const game *play, const char *from, const char *to)
{
    const path paths[2] = {path_of(play, from), path_of(play, to)};
    return rename(paths[0].text, paths[1].text) == 0 && sync_folder(play);
}

/* Undoes a save that was cut off before it was committed, and finishes one that was cut off after. */
static bool recover(const game *play)
{
    const path world = path_of(play, "world.new");
    const path fire = path_of(play, "fire.new");
    if (access(fire.text, F_OK) != 0)
        return true;
    if (access(world.text, F_OK) == 0)
        return remove(fire.text) == 0 && sync_folder(play);
    return rename_file(play, "fire.new", "fire");
}

bool saves_write(game *play)
{
    fire_settle(play);
    archive world = {0};
    archive_mark(&world, WORLD_MARK);
    archive_play(&world, play);
    write_columns(&world, play, false);
    archive_seal(&world);
    archive fire = {0};
    archive_mark(&fire, FIRE_MARK);
    fire_archive_clock(play, &fire);
    write_columns(&fire, play, true);
    archive_burning(&fire, play, true);
    archive_seal(&fire);

    const bool saved = (mkdir(play->chosen.folder, 0777) == 0 || errno == EEXIST) && recover(play) &&
                       write_file(play, "world.new", &world) && write_file(play, "fire.new", &fire) &&
                       rename_file(play, "world.new", "world") && rename_file(play, "fire.new", "fire");
    if (!saved)
        warn("cannot save in %s: %s", play->chosen.folder, strerror(errno));
    archive_free(&world);
    archive_free(&fire);
    return saved;
}

static bool read_archive(const path *from, int mark, archive *file)
{
    *file = (archive){0};
    file->bytes = (uint8_t *)read_file(from->text, &file->size);
    if (!file->bytes && errno != ENOENT)
        fail(EXIT_BAD_FILE, "cannot read %s: %s", from->text, strerror(errno));
    if (!file->bytes)
        return false;
    archive_unseal(file);
    archive_mark(file, mark);
    return true;
}

bool saves_read_world(game *play)
{
    if (!play->chosen.folder)
        return false;
    if (!recover(play))
        fail(EXIT_BAD_FILE, "cannot mend the save in %s: %s", play->chosen.folder, strerror(errno));
    const path from = path_of(play, "world");
    archive file;
    if (!read_archive(&from, WORLD_MARK, &file))
        return false;
    archive_play(&file, play);
    read_columns(&file, &play->land, false);
    if (file.damaged)
        fail(EXIT_BAD_FILE, "%s is damaged, or is not a world of this version", from.text);
    archive_free(&file);
    return true;
}

void saves_read_fire(game *play)
{
    const path from = path_of(play, "fire");
    archive file;
    if (!read_archive(&from, FIRE_MARK, &file))
        return;
    fire_archive_clock(play, &file);
    read_columns(&file, &play->land, true);
    archive_burning(&file, play, true);
    for (int i = 0; i < MOST_COALS; i++)
        if (!play->coals[i].flame.id)
            play->coals[i].age = 0;
    if (file.damaged)
        warn("%s is damaged, or is not of this version, so its fire is out", from.text);
    archive_free(&file);
}
