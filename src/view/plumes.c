/* Nothing is kept of a puff or an ember: its place follows from its age, and from the blocks as they are now.
 */
#include "view/plumes.h"

#include "core/hash.h"
#include "model/wind.h"

#define FFL__SMOKE_CLEARANCE 0.3f /* nodes between a puff's middle and a block that it slides along */
#define FFL__EMBER_CLEARANCE 0.1f
#define FFL__INDOOR_DAYLIGHT 0.25f

static int32_t ffl__whole_part(float value)
{
    return (int32_t)ffl__floor_to_int((double)value);
}

static bool ffl__plume_meets_block(ffl__plume *plume, int32_t x, int32_t y, int32_t z)
{
    const int32_t cell[3] = {plume->source[0] + x, plume->source[1] + y, plume->source[2] + z};
    return ffl__is_solid(&plume->walls, cell);
}

bool ffl__plume_start(const ffl__frame *frame, const ffl__effect_choice *choice, const ffl__effect *effect,
                      ffl__plume *plume)
{
    const double *eye = frame->camera.eye;
    const float low[3] = {effect->foot.x, effect->foot.y + ffl__min(0.4f * effect->height, 0.45f),
                          effect->foot.z};
    float corner[3];
    plume->effect = effect;
    plume->choice = choice;
    plume->walls = ffl__walls_of(frame->world->blocks);
    for (int axis = 0; axis < 3; axis++)
        plume->source[axis] = (int32_t)floor(eye[axis] + frame->world->cell_offset + (double)low[axis]);
    /* A campfire may be a solid block itself. */
    plume->source[1] += ffl__is_solid(&plume->walls, plume->source);
    for (int axis = 0; axis < 3; axis++)
        corner[axis] = (float)(plume->source[axis] - frame->world->cell_offset - eye[axis]);
    plume->source_corner = ffl__vec_from(corner);
    plume->start = ffl__sub(ffl__vec_from(low), plume->source_corner);
    plume->start.y = ffl__max(plume->start.y, 0.05f);
    return !ffl__is_solid(&plume->walls, plume->source);
}

/* The twin of drift_after in shaders/effects_vertex.glsl. */
static ffl__vec3 ffl__drift_after(const ffl__effect_choice *choice, const ffl__effect *effect, float plume,
                                  float age)
{
    const float steps = ffl__clamp(2 * age - 1, 0, FFL__DRIFT_STEPS - 1.001f);
    const int step = (int)steps;
    float air[2];
    for (int axis = 0; axis < 2; axis++)
        air[axis] = effect->exposed *
                    (ffl__mix(choice->drift[step][axis], choice->drift[step + 1][axis], steps - (float)step) -
                     ffl__mix(effect->velocity[axis], effect->slow_velocity[axis], ffl__min(0.7f * age, 1)));
    const ffl__vec3 moved = ffl__vec(air[0], 0, air[1]);
    return ffl__scale(moved, age / (1 + ffl__length(moved) * FFL__PUFF_SECONDS / (2.2f * plume)));
}

/* Moves a point in the open along each axis in turn, as far as the blocks let it. */
static ffl__vec3 ffl__slide(ffl__plume *plume, ffl__vec3 from, ffl__vec3 by)
{
    float at[3] = {from.x, from.y, from.z};
    const float moves[3] = {by.x, by.y, by.z};
    for (int axis = 0; axis < 3; axis++) {
        const float side = moves[axis] > 0 ? 1.0f : -1.0f;
        int32_t cell[3] = {ffl__whole_part(at[0]), ffl__whole_part(at[1]), ffl__whole_part(at[2])};
        float room = side * ((float)cell[axis] + 0.5f - at[axis]) + 0.5f - FFL__SMOKE_CLEARANCE;
        while (room < fabsf(moves[axis])) {
            cell[axis] += (int32_t)side;
            if (ffl__plume_meets_block(plume, cell[0], cell[1], cell[2]))
                break;
            room += 1;
        }
        at[axis] += side * ffl__clamp(room, 0, fabsf(moves[axis]));
    }
    return ffl__vec_from(at);
}

/* The path of plume_at in shaders/smoke.vert, but for its wandering. */
static void ffl__lay_trail(ffl__plume *plume, const ffl__effect *effect, ffl__vec3 start)
{
    const float height = effect->plume * effect->swell, bent = hypotf(effect->axis.x, effect->axis.z);
    ffl__vec3 last = ffl__vec(0, 0, 0);
    for (int step = 0; step <= FFL__TRAIL_STEPS; step++) {
        const float share = (float)step / FFL__TRAIL_STEPS;
        ffl__vec3 free_place = ffl__drift_after(plume->choice, effect, height, share * FFL__PUFF_SECONDS);
        free_place.y = height * ffl__mix(share * (1.3f - 0.3f * share),
                                         bent > 0 ? 0.6f * powf(share + 0.02f, 0.67f) : 0, bent);
        start = plume->trail[step] = ffl__slide(plume, start, ffl__sub(free_place, last));
        last = free_place;
    }
}

ffl_result ffl__plume_lay(const ffl_world *world, ffl__draughts *draughts, ffl__plume *plume)
{
    const ffl__effect *effect = plume->effect;
    plume->draught = NULL;
    plume->trail_share = 1;
    if (!ffl__has_roof(&plume->walls, plume->source) && !ffl__is_indoors(&plume->walls, plume->source)) {
        const ffl__vec3 tip = ffl__sub(
            ffl__add(effect->foot, ffl__scale(effect->axis, 0.7f * effect->height)), plume->source_corner);
        ffl__lay_trail(plume, effect, ffl__slide(plume, plume->start, ffl__sub(tip, plume->start)));
        return FFL_OK;
    }
    FFL__TRY(ffl__draught_from(&world->hooks, &plume->walls, plume->source, draughts, &plume->draught));
    const int8_t *exit = plume->draught->exit;
    const float length = plume->draught->exit_length;
    /* It thins along the way, and is gone before a search would give out. */
    plume->trail_share = length > 0 ? ffl__max(1 - length / ffl__min(10 * effect->plume, 40), 0) : 0;
    ffl__effect outside = *effect;
    outside.exposed = 1;
    outside.axis = ffl__flame_axis(world->wind[0], world->wind[1], 1);
    for (int axis = 0; axis < 2; axis++)
        outside.velocity[axis] = outside.slow_velocity[axis] = 0;
    if (plume->trail_share > 0)
        ffl__lay_trail(plume, &outside,
                       ffl__vec((float)exit[0] + 0.5f, (float)exit[1] + 0.5f, (float)exit[2] + 0.5f));
    return FFL_OK;
}

/* Those of the 27 cells round one that are joined to it by faces. */
static uint32_t ffl__cells_joined_to(ffl__plume *plume, const int32_t middle[3])
{
    const uint32_t low_x = 0x1249249U, low_z = 0x01C0E07U; /* the cells on those sides */
    uint32_t open = 0, joined = 1U << 13;
    for (int i = 0; i < 27; i++)
        open |= ffl__plume_meets_block(plume, middle[0] + i % 3 - 1, middle[1] + i / 9 - 1,
                                       middle[2] + i / 3 % 3 - 1)
                    ? 0
                    : 1U << i;
    joined &= open;
    for (uint32_t before = 0; before != joined;) {
        before = joined;
        joined = open & (joined | (joined & ~low_x) >> 1 | (joined << 1 & ~low_x) | (joined & ~low_z) >> 3 |
                         (joined << 3 & ~low_z) | joined >> 9 | joined << 9);
    }
    return joined;
}

static ffl__puff_place ffl__puff_at(ffl__plume *plume, ffl__vec3 at, ffl__vec3 velocity, bool is_free)
{
    const int32_t cell[3] = {ffl__whole_part(at.x), ffl__whole_part(at.y), ffl__whole_part(at.z)};
    const ffl__vec3 middle = ffl__vec((float)cell[0] + 0.5f, (float)cell[1] + 0.5f, (float)cell[2] + 0.5f);
    const ffl__puff_place place = {ffl__add(plume->source_corner, at),
                                   1,
                                   velocity,
                                   is_free ? 1.0f : 0,
                                   ffl__add(plume->source_corner, middle),
                                   ffl__cells_joined_to(plume, cell)};
    return place;
}

ffl__puff_place ffl__puff_on_trail(ffl__plume *plume, float spent)
{
    const int step = ffl__min_int((int)(spent * FFL__TRAIL_STEPS), FFL__TRAIL_STEPS - 1);
    const ffl__vec3 *trail = plume->trail + step, along = ffl__sub(trail[1], trail[0]);
    const float share = spent * FFL__TRAIL_STEPS - (float)step;
    /* The next step's heading comes in by degrees, or a puff would turn with a jerk. */
    const ffl__vec3 next = step + 1 < FFL__TRAIL_STEPS ? ffl__sub(trail[2], trail[1]) : along;
    const ffl__vec3 heading = ffl__add(ffl__scale(along, 1 - share), ffl__scale(next, share));
    return ffl__puff_at(plume, ffl__add(trail[0], ffl__scale(along, share)),
                        ffl__scale(heading, FFL__TRAIL_STEPS / FFL__PUFF_SECONDS), true);
}

static ffl__vec3 ffl__way_cell(const ffl__smoke_way *way, int number)
{
    const int8_t *cell = way->cells[ffl__max_int(ffl__min_int(number, way->count - 1), 0)];
    return ffl__vec(cell[0], cell[1], cell[2]);
}

ffl__puff_place ffl__puff_under_roof(ffl__plume *plume, float spent, uint32_t luck)
{
    const ffl__draught *draught = plume->draught;
    /* An opening draws a third of it, and its share of the rest. */
    const ffl__smoke_way *way =
        &draught->ways[draught->exit_length && luck % 3 == 0 ? 0 : luck / 3 % draught->way_count];
    const float length = ffl__min(1.5f * plume->effect->plume + 1, (float)way->count - 0.5f);
    const float gone = length * spent * (1.4f - 0.4f * spent);
    /* A curve that rounds each turn within the cell where it is made. */
    const int middle = (int)(gone + 0.5f);
    const float share = gone + 0.5f - (float)middle;
    const ffl__vec3 here = ffl__way_cell(way, middle);
    const ffl__vec3 came = ffl__sub(here, ffl__way_cell(way, middle - 1)),
                    goes = ffl__sub(ffl__way_cell(way, middle + 1), here);
    const ffl__vec3 on_way = ffl__add(here, ffl__sub(ffl__scale(goes, 0.5f * share * share),
                                                     ffl__scale(came, 0.5f * (1 - share) * (1 - share))));
    const ffl__vec3 aside =
        ffl__vec(0.2f + 0.6f * ffl__share_of(luck, 1), 0.5f + 0.25f * ffl__share_of(luck, 2),
                 0.2f + 0.6f * ffl__share_of(luck, 3));
    const float tip = plume->effect->foot.y - plume->source_corner.y + 0.7f * plume->effect->height;
    const ffl__vec3 first = ffl__vec(plume->start.x, ffl__clamp(tip, 0.05f, 0.8f), plume->start.z);
    const float strayed = ffl__smoothstep(0, 0.6f, spent);
    const ffl__vec3 heading = ffl__add(ffl__scale(came, 1 - share), ffl__scale(goes, share));
    ffl__puff_place place = ffl__puff_at(
        plume, ffl__add(on_way, ffl__add(ffl__scale(first, 1 - strayed), ffl__scale(aside, strayed))),
        ffl__scale(heading, length / FFL__PUFF_SECONDS), false);
    place.daylight = draught->way_count == 1 && draught->exit_length ? 0.7f : FFL__INDOOR_DAYLIGHT;
    return place;
}

/* The twin of ember_at in shaders/ember.vert, from the fire's foot. */
static ffl__vec3 ffl__ember_at(const ffl__plume *plume, uint32_t start, float age)
{
    const ffl__effect *fire = plume->effect;
    const uint32_t bits = ffl__scramble(start);
    const float flight[4] = {ffl__share_of(bits, 0), ffl__share_of(bits, 1), ffl__share_of(bits, 2),
                             ffl__share_of(bits, 3)};
    const float scale = 0.3f * fire->plume, ring = 0.6f * fire->radius * sqrtf(ffl__share_of(start, 0));
    const float turn = FFL__TAU * ffl__share_of(start, 1);
    ffl__vec3 place = ffl__scale(fire->axis, fire->height * ffl__mix(0.3f, 0.7f, ffl__share_of(start, 2)));
    place.y += scale * fire->axis.y * (ffl__mix(0.4f, 1.3f, flight[0]) * (1 - expf(-2 * age)) + 0.45f * age);
    place.x += ring * cosf(turn) + scale * age *
                                       (0.09f * sinf(age * (2.5f + 3 * flight[1]) + FFL__TAU * flight[2]) +
                                        0.3f * (flight[3] - 0.5f));
    place.z += ring * sinf(turn) + scale * age *
                                       (0.09f * sinf(age * (3.1f + 3 * flight[2]) + FFL__TAU * flight[3]) +
                                        0.3f * (flight[1] - 0.5f));
    return ffl__add(place, ffl__drift_after(plume->choice, fire, fire->plume, age));
}

/* It steps across one face at a time, so it cannot slip through a diagonal joint. */
static bool ffl__line_is_clear(ffl__plume *plume, const float from[3], const float to[3])
{
    int32_t cell[3], last[3];
    for (int axis = 0; axis < 3; axis++) {
        cell[axis] = ffl__whole_part(from[axis]);
        last[axis] = ffl__whole_part(to[axis]);
    }
    while (memcmp(cell, last, sizeof cell) != 0) {
        int first = 0;
        float soonest = FLT_MAX;
        for (int axis = 0; axis < 3; axis++) {
            if (cell[axis] == last[axis])
                continue;
            const float crossing =
                ((float)(cell[axis] + (last[axis] > cell[axis])) - from[axis]) / (to[axis] - from[axis]);
            first = crossing < soonest ? axis : first;
            soonest = ffl__min(crossing, soonest);
        }
        cell[first] += last[first] > cell[first] ? 1 : -1;
        if (ffl__plume_meets_block(plume, cell[0], cell[1], cell[2]))
            return false;
    }
    return true;
}

bool ffl__ember_is_clear(ffl__plume *plume, uint32_t luck, float age)
{
    const ffl__vec3 at =
        ffl__add(ffl__sub(plume->effect->foot, plume->source_corner), ffl__ember_at(plume, luck, age));
    const float from[3] = {plume->start.x, plume->start.y, plume->start.z}, to[3] = {at.x, at.y, at.z};
    int32_t low[3], high[3];
    for (int axis = 0; axis < 3; axis++) {
        low[axis] = ffl__whole_part(to[axis] - FFL__EMBER_CLEARANCE);
        high[axis] = ffl__whole_part(to[axis] + FFL__EMBER_CLEARANCE);
    }
    for (int32_t y = low[1]; y <= high[1]; y++)
        for (int32_t z = low[2]; z <= high[2]; z++)
            for (int32_t x = low[0]; x <= high[0]; x++)
                if (ffl__plume_meets_block(plume, x, y, z))
                    return false;
    return ffl__line_is_clear(plume, from, to);
}
