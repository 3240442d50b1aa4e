/* Saves one fire as bytes, and restores it. */
#include "core/bytes.h"
#include "fires/fire_desc.h"
#include "living/life.h"
#include "living/nature.h"
#include "living/record.h"

#define FFL__FIRE_MAGIC "FFLF"
#define FFL__FIRE_VERSION 2 /* adds pixel art, a ramp and sRGB. A fire with none of them is saved as 1. */

enum {
    FFL__FIRE_FLAG_BURNING = 1,
    FFL__FIRE_FLAG_HAS_NATURE = 2,
    FFL__FIRE_FLAG_STARTS_OUT = 4,
    FFL__FIRE_FLAG_FADES = 8,
    FFL__FIRE_FLAG_SHELTERED = 16,
    FFL__FIRE_FLAG_RETIRING = 32,
    FFL__FIRE_FLAG_SRGB = 64 /* its colours are not linear */
};

typedef struct ffl__saved_fire {
    ffl_fire_desc desc;
    float transform[16];
    ffl_nature nature;
    float lit_for, out_for, strength_then, heat_then;
    float velocity[2], slow_velocity[2];
    uint32_t kind, tongues, flags, layer;
} ffl__saved_fire;

/* One walk over the fields both writes and reads them, so that the two cannot drift apart. */
typedef struct ffl__fire_walk {
    ffl__writer *writer; /* one of these two */
    ffl__reader *reader;
} ffl__fire_walk;

static void ffl__walk_word(ffl__fire_walk walk, uint32_t *word, int width)
{
    if (walk.writer)
        ffl__write_uint(walk.writer, *word, width);
    else
        *word = (uint32_t)ffl__read_uint(walk.reader, width);
}

static void ffl__walk_floats(ffl__fire_walk walk, float *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        uint32_t bits = 0;
        memcpy(&bits, &values[i], sizeof bits);
        ffl__walk_word(walk, &bits, 4);
        memcpy(&values[i], &bits, sizeof bits);
    }
}

static void ffl__walk_fire(ffl__fire_walk walk, uint32_t version, ffl__saved_fire *saved)
{
    for (int axis = 0; axis < 3; axis++) {
        uint64_t bits = 0;
        memcpy(&bits, &saved->desc.position[axis], sizeof bits);
        uint32_t halves[2] = {(uint32_t)bits, (uint32_t)(bits >> 32)};
        ffl__walk_word(walk, &halves[0], 4);
        ffl__walk_word(walk, &halves[1], 4);
        bits = (uint64_t)halves[1] << 32 | halves[0];
        memcpy(&saved->desc.position[axis], &bits, sizeof bits);
    }
    for (size_t column = 0; column < 4; column++)
        ffl__walk_floats(walk, saved->transform + 4 * column, 3);
    ffl__walk_floats(walk, saved->desc.tint, 3);
    ffl__walk_floats(walk, saved->nature.color, 3);
    ffl__walk_floats(walk, saved->velocity, 2);
    ffl__walk_floats(walk, saved->slow_velocity, 2);
    ffl_traits *traits = &saved->nature.traits;
    float *const singles[] = {
        &saved->desc.intensity,        &traits->height,        &traits->diameter,
        &traits->flicker_depth,        &traits->lumens,        &traits->reach,
        &traits->ember_rate,           &traits->smoke_density, &traits->bed_diameter,
        &traits->bed_cooling,          &traits->tongue_spread, &saved->nature.motion_gain,
        &saved->nature.motion_seconds, &saved->lit_for,        &saved->out_for,
        &saved->strength_then,         &saved->heat_then};
    for (size_t i = 0; i < sizeof singles / sizeof singles[0]; i++)
        ffl__walk_floats(walk, singles[i], 1);
    ffl__walk_word(walk, &saved->desc.phase, 4);
    ffl__walk_word(walk, &saved->nature.without, 4);
    ffl__walk_word(walk, &saved->kind, 1);
    ffl__walk_word(walk, &saved->tongues, 1);
    ffl__walk_word(walk, &saved->flags, 1);
    ffl__walk_word(walk, &saved->layer, 1);
    if (version < 2)
        return;
    ffl__walk_floats(walk, &saved->nature.pixel_art_texels, 1);
    ffl__walk_floats(walk, saved->nature.ramp.core, 3);
    ffl__walk_floats(walk, saved->nature.ramp.tip, 3);
}

static void ffl__saved_fire_fill(const ffl_world *world, const ffl__fire_state *state, ffl__saved_fire *saved)
{
    const ffl__record record = ffl__record_read(world, state);
    const ffl__life life = ffl__life_of(world, state);
    memset(saved, 0, sizeof *saved);
    for (size_t column = 0; column < 4; column++)
        memcpy(saved->transform + 4 * column, column < 3 ? &state->basis[column] : &state->translation,
               sizeof(ffl__vec3));
    for (int axis = 0; axis < 3; axis++)
        saved->desc.position[axis] = state->position[axis] - (double)saved->transform[12 + axis];
    memcpy(saved->desc.tint, record.host_tint, sizeof record.host_tint);
    memcpy(saved->velocity, state->velocity, sizeof state->velocity);
    memcpy(saved->slow_velocity, record.slow_velocity, sizeof record.slow_velocity);
    saved->desc.intensity = state->intensity;
    saved->desc.phase = state->phase;
    saved->layer = state->layer;
    saved->nature = record.nature;
    saved->kind = (uint32_t)record.nature.kind;
    saved->tongues = (uint32_t)record.nature.traits.tongues;
    saved->lit_for = life.lit_for;
    saved->out_for = life.out_for;
    saved->strength_then = record.history.strength_then;
    saved->heat_then = record.history.heat_then;
    saved->flags = (uint32_t)((life.burning ? FFL__FIRE_FLAG_BURNING : 0) |
                              (record.has_nature ? FFL__FIRE_FLAG_HAS_NATURE : 0) |
                              (record.nature.starts_out ? FFL__FIRE_FLAG_STARTS_OUT : 0) |
                              (record.nature.fade_when_hidden ? FFL__FIRE_FLAG_FADES : 0) |
                              (state->sheltered ? FFL__FIRE_FLAG_SHELTERED : 0) |
                              (record.retiring ? FFL__FIRE_FLAG_RETIRING : 0) |
                              (world->srgb_colors ? FFL__FIRE_FLAG_SRGB : 0));
}

ffl_result ffl_fire_save(const ffl_world *world, ffl_fire fire, void *bytes, size_t capacity, size_t *size)
{
    FFL__REQUIRE(world, size);
    uint32_t index = 0;
    ffl__fire_state state;
    FFL__TRY(ffl__fire_open(world, fire, &index, &state));
    ffl__saved_fire saved;
    ffl__saved_fire_fill(world, &state, &saved);
    const bool fits_version_1 =
        saved.nature.pixel_art_texels <= 0 && !ffl__nature_has_ramp(&saved.nature) && !world->srgb_colors;
    const uint32_t version = fits_version_1 ? 1 : FFL__FIRE_VERSION;
    ffl__writer writer = ffl__writer_open(bytes, capacity, FFL__FIRE_MAGIC, version);
    const ffl__fire_walk walk = {&writer, NULL};
    ffl__walk_fire(walk, version, &saved);
    return ffl__writer_close(&world->hooks, &writer, size);
}

static bool ffl__saved_life_is_valid(const ffl__saved_fire *saved)
{
    const float times[2] = {saved->lit_for, saved->out_for};
    return ffl__all_within(times, 2, FFL__LONG_AGO) && times[0] >= 0 && times[1] >= 0 &&
           ffl__all_within(&saved->strength_then, 1, 1.1f) && saved->strength_then >= 0 &&
           ffl__all_within(&saved->heat_then, 1, 1) && saved->heat_then >= 0 &&
           ffl__all_within(saved->velocity, 2, FFL_MAX_WIND) &&
           ffl__all_within(saved->slow_velocity, 2, FFL_MAX_WIND) && saved->kind <= FFL_KIND_BONFIRE &&
           saved->flags < 2 * FFL__FIRE_FLAG_SRGB;
}

/* Fills the state of a blank fire too. */
static ffl_result ffl__saved_fire_read(const ffl_hooks *hooks, const void *bytes, size_t size,
                                       ffl__saved_fire *saved, ffl__fire_state *state)
{
    ffl__reader reader;
    FFL__TRY(ffl__reader_open(hooks, bytes, size, FFL__FIRE_MAGIC, FFL__FIRE_VERSION, "saved fire", &reader));
    memset(saved, 0, sizeof *saved);
    const ffl__fire_walk walk = {NULL, &reader};
    ffl__walk_fire(walk, reader.version, saved);
    if (reader.overrun || reader.left > 0 || !ffl__saved_life_is_valid(saved))
        return FFL__FAIL(hooks, FFL_ERROR_CORRUPT,
                         "the saved fire has the wrong length, or an impossible state");
    saved->transform[15] = 1;
    saved->desc.transform = saved->transform;
    saved->nature.kind = (ffl_kind)saved->kind;
    saved->nature.traits.tongues = (int32_t)saved->tongues;
    saved->nature.starts_out = (saved->flags & FFL__FIRE_FLAG_STARTS_OUT) != 0;
    saved->nature.fade_when_hidden = (saved->flags & FFL__FIRE_FLAG_FADES) != 0;
    if (ffl__nature_check(hooks, &saved->nature) != FFL_OK ||
        ffl__fire_apply_desc(hooks, &saved->desc, state) != FFL_OK)
        return FFL__FAIL(hooks, FFL_ERROR_CORRUPT, "the saved fire has a number that is out of range");
    state->intensity = saved->desc.intensity; /* which may be 0 */
    state->sheltered = (saved->flags & FFL__FIRE_FLAG_SHELTERED) != 0;
    state->layer = (uint8_t)saved->layer;
    memcpy(state->velocity, saved->velocity, sizeof state->velocity);
    return FFL_OK;
}

/* For a save from a world that took its colours the other way. */
static void ffl__convert_color(bool to_srgb, float color[3])
{
    for (int channel = 0; channel < 3; channel++)
        if (color[channel] != 1)
            color[channel] = to_srgb ? ffl__srgb_encode(color[channel])
                                     : fminf(ffl__srgb_decode(color[channel]), FFL_MAX_SIZE);
}

ffl_result ffl_fire_restore(ffl_world *world, const void *bytes, size_t size, const ffl_fire_desc *art,
                            ffl_fire *out)
{
    if (out)
        out->id = 0;
    FFL__REQUIRE(world, bytes);
    ffl__saved_fire saved;
    ffl__fire_state state;
    ffl__fire_blank(&state);
    FFL__TRY(ffl__saved_fire_read(&world->hooks, bytes, size, &saved, &state));
    if (((saved.flags & FFL__FIRE_FLAG_SRGB) != 0) != world->srgb_colors) {
        ffl__convert_color(world->srgb_colors, state.tint);
        ffl__convert_color(world->srgb_colors, saved.nature.color);
        ffl__convert_color(world->srgb_colors, saved.nature.ramp.core);
        ffl__convert_color(world->srgb_colors, saved.nature.ramp.tip);
    }
    if (art) {
        saved.desc.material = art->material;
        saved.desc.shape = art->shape;
        saved.desc.group = art->group;
        saved.desc.joins = art->joins;
    }
    const double clock = ffl__living_of(world) ? ffl__living_of(world)->clock : 0;
    const ffl__history history = {clock - (double)saved.lit_for, clock - (double)saved.out_for,
                                  saved.strength_then, saved.heat_then,
                                  (saved.flags & FFL__FIRE_FLAG_BURNING) != 0};
    ffl__record record = ffl__record_read(world, &state);
    ffl__record_set_nature(world, &record, &saved.nature);
    record.history = history;
    record.retiring = !history.burning && (saved.flags & FFL__FIRE_FLAG_RETIRING) != 0;
    record.has_nature = (saved.flags & FFL__FIRE_FLAG_HAS_NATURE) != 0;
    memcpy(record.slow_velocity, saved.slow_velocity, sizeof record.slow_velocity);
    return ffl__record_place(world, &saved.desc, &record, &state, out);
}
