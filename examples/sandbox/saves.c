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
    WORLD_MARK = 0x31574653,  /* "SFW1": the digit is the format's version */
    FIRE_MARK = 0x32464653,   /* "SFF2" */
    FIRE_1_MARK = 0x31464653, /* "SFF1", of release 0.1.0 */
    FIRE_1_COALS = 160,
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

/* Returns the one that was read. */
static int archive_mark(archive *file, int mark)
{
    archive_int(file, &mark, INT_MIN, INT_MAX);
    return mark;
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

static void read_burning_1(archive *file, game *play, const body *creature)
{
    int ticks = 0;
    archive_int(file, &ticks, 0, 10 * TICK_RATE);
    fire_ignite_body(play, creature, (float)ticks / TICK_RATE);
}

static void read_coals_1(archive *file, game *play)
{
    int age = 0; /* ticks, from 1 */
    archive_int(file, &age, 0, 120 * TICK_RATE);
    if (age == 0)
        return;
    spot at = {0};
    archive look = {0}; /* which the age gives */
    archive_int(file, &at.x, -FARTHEST, FARTHEST);
    archive_int(file, &at.y, 0, HEIGHT);
    archive_int(file, &at.z, -FARTHEST, FARTHEST);
    archive_nested(file, &look);
    archive_free(&look);
    /* If it is out of range, streaming parks it again, coals and all. */
    game_load_column(play, corner_of(at.x), corner_of(at.z));
    if (!file->damaged && terrain_column(&play->land, at))
        fire_add_coals(play, at, (float)(age - 1) / TICK_RATE);
}

/* Version 1 of the fire's file ends with who is alight and the coals, which the library's saves now hold. */
static void read_ending_1(archive *file, game *play)
{
    read_burning_1(file, play, &play->player);
    for (int i = 0; i < ANIMAL_COUNT; i++)
        read_burning_1(file, play, &play->animals[i].body);
    for (int i = 0; i < FIRE_1_COALS; i++)
        read_coals_1(file, play);
}

static void write_world_fire(archive *file, game *play)
{
    archive saved = fire_save(play, NULL, false);
    archive_nested(file, &saved);
    archive_free(&saved);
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
        archive bytes = of_fire ? fire_save(play, part, false) : terrain_changes(land, part);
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
    write_world_fire(&file, play);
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
    archive world = {0};
    archive_mark(&world, WORLD_MARK);
    archive_play(&world, play);
    write_columns(&world, play, false);
    archive_seal(&world);
    archive fire = {0};
    archive_mark(&fire, FIRE_MARK);
    write_world_fire(&fire, play);
    write_columns(&fire, play, true);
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

static bool read_archive(const path *from, archive *file)
{
    *file = (archive){0};
    file->bytes = (uint8_t *)read_file(from->text, &file->size);
    if (!file->bytes && errno != ENOENT)
        fail(EXIT_BAD_FILE, "cannot read %s: %s", from->text, strerror(errno));
    if (!file->bytes)
        return false;
    archive_unseal(file);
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
    if (!read_archive(&from, &file))
        return false;
    const int mark = archive_mark(&file, 0);
    file.damaged |= mark != WORLD_MARK;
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
    if (!read_archive(&from, &file))
        return;
    const int mark = archive_mark(&file, 0);
    file.damaged |= mark != FIRE_MARK && mark != FIRE_1_MARK;
    archive saved = {0};
    archive_nested(&file, &saved);
    file.damaged = file.damaged || fire_load(play, NULL, &saved) != FFL_OK;
    archive_free(&saved);
    read_columns(&file, &play->land, true);
    if (mark == FIRE_1_MARK)
        read_ending_1(&file, play);
    if (file.damaged)
        warn("%s is damaged, or is not of this version, so its fire is out", from.text);
    archive_free(&file);
}
