/* Tells the eyes apart, moves a field with its eye, and picks the lights to trace. */
#include "firelight/eyes.h"

#include "firelight/seeds.h"
#include "firelight/tiles.h"
#include "lights/fire_light.h"
#include "model/flicker.h"

#define FFL__SAME_EYE 16.0f /* nodes: a hand's view or a reflection borrows the field of an eye this near */
#define FFL__LONGEST_FRAME 0.25    /* seconds; a longer step of the clock is a cut */
#define FFL__WORK_A_FRAME 12000    /* cells */
#define FFL__TRACED_WITHIN 32.0f   /* nodes of the eye */
#define FFL__TRACE_HANDS_OVER 2.0f /* nodes, over which a light goes from traced to flooded */

void ffl__eye_light_free(ffl__eye_light **light)
{
    if (!*light)
        return;
    const ffl_hooks *hooks = &(*light)->field.world->hooks;
    ffl__field_clear(&(*light)->field);
    for (int i = 0; i < FFL__TRACED_LIGHTS; i++)
        ffl__release(hooks, (*light)->traced[i].shares);
    ffl__release(hooks, *light);
    *light = NULL;
}

static bool ffl__eye_has_place(const ffl__firelight *firelight, const double eye[3], const int32_t place[3])
{
    const float radius = firelight->reach + FFL__TILE_MARGIN;
    return ffl__tile_distance_squared(place, eye) <= radius * radius;
}

static bool ffl__eye_keeps_tile(const void *user, const ffl__light_tile *tile)
{
    const ffl__eye_light *light = (const ffl__eye_light *)user;
    return ffl__eye_has_place(light->field.world->firelight, light->eye, tile->place);
}

static void ffl__eye_light_move(ffl__eye_light *light, const double eye[3])
{
    ffl__light_field *field = &light->field;
    const ffl__firelight *firelight = field->world->firelight;
    const bool had_tiles = field->tiles.count > 0;
    const double before[3] = {light->eye[0], light->eye[1], light->eye[2]};
    memcpy(light->eye, eye, sizeof light->eye);
    ffl__field_keep(field, ffl__eye_keeps_tile, light);
    int32_t first[3], place[3];
    const int32_t side = ffl__eye_tiles(firelight, eye, first);
    for (place[1] = first[1]; place[1] < first[1] + side; place[1]++)
        for (place[2] = first[2]; place[2] < first[2] + side; place[2]++)
            for (place[0] = first[0]; place[0] < first[0] + side && field->result == FFL_OK; place[0]++)
                if (ffl__eye_has_place(firelight, eye, place) &&
                    !(had_tiles && ffl__eye_has_place(firelight, before, place)))
                    (void)ffl__field_open(field, place);
}

/* The nearest carried fires, and one more. */
typedef struct ffl__carried_search {
    const ffl_world *world;
    double eye[3];
    uint32_t fires[FFL__TRACED_LIGHTS + 1];
    float distances[FFL__TRACED_LIGHTS + 1];
} ffl__carried_search;

static void ffl__search_for_carried(void *user, uint32_t brick)
{
    ffl__carried_search *search = (ffl__carried_search *)user;
    const ffl_world *world = search->world;
    for (ffl__brick_walk walk = ffl__walk_brick(ffl__brick_at(world, brick)); ffl__next_fire(world, &walk);) {
        const uint32_t i = walk.fire->index;
        const ffl__fire_state *state = ffl__fire_extra_of(world, walk.fire);
        if (!state || !state->carried || state->intensity * state->strength <= 0)
            continue;
        const float distance = sqrtf(ffl__squared_distance(state->position, search->eye));
        for (int place = FFL__TRACED_LIGHTS; place >= 0 && distance < search->distances[place]; place--) {
            if (place < FFL__TRACED_LIGHTS) {
                search->fires[place + 1] = search->fires[place];
                search->distances[place + 1] = search->distances[place];
            }
            search->fires[place] = i;
            search->distances[place] = distance;
        }
    }
}

/* False if it gives no light. */
static bool ffl__traced_light_read(const ffl_world *world, uint32_t fire, float weight,
                                   ffl__traced_light *light)
{
    ffl__walls walls = ffl__walls_of(world->blocks);
    ffl__fire_state state;
    ffl__fire_read(world, fire, &state);
    const ffl__lamp lamp = ffl__fire_lamp(world, fire);
    light->fire = ffl__pool_id(&world->fires, fire);
    light->weight = weight;
    light->range = ffl__min(ffl__level_of_lumens(lamp.lumens) / FFL__LEVELS_A_NODE, FFL__TRACE_RADIUS);
    light->rhythm = ffl__rhythm_of(world, &state);
    light->phase_bits = ffl__phase_bits(state.phase);
    memcpy(light->color, lamp.color, sizeof light->color);
    return weight > 0 && light->range > 0 &&
           ffl__lamp_among_blocks(world, &walls, &state, &lamp, light->position);
}

static ffl_result ffl__traced_light_renew(const ffl_world *world, ffl__traced_light *light)
{
    ffl__firelight *firelight = world->firelight;
    const int32_t radius = (int32_t)ceilf(light->range);
    if (light->traced_radius == radius && light->terrain_revision == world->blocks->terrain_revision &&
        ffl__squared_distance(light->position, light->traced_position) == 0)
        return FFL_OK;
    if (!firelight->trace_room)
        firelight->trace_room = (ffl__trace_room *)ffl__allocate(&world->hooks, 1, sizeof(ffl__trace_room));
    if (!light->shares)
        light->shares = (uint8_t *)ffl__allocate(&world->hooks, FFL__TRACE_WIDTH * FFL__TRACE_CORNERS, 4);
    if (!firelight->trace_room || !light->shares)
        return FFL_ERROR_OUT_OF_MEMORY;
    light->traced_radius = radius;
    light->terrain_revision = world->blocks->terrain_revision;
    memcpy(light->traced_position, light->position, sizeof light->position);
    light->stamp = ++firelight->stamps;
    ffl__trace_light(world, firelight->corner_shares, firelight->trace_room, light);
    return FFL_OK;
}

/* Of the lights in one list, marks those whose flooded share the other list changes. */
static void ffl__mark_handed_over(ffl__light_field *field, const ffl__traced_light *lights, int32_t count,
                                  const ffl__traced_light *others, int32_t other_count)
{
    const ffl_world *world = field->world;
    for (const ffl__traced_light *light = lights; light < lights + count; light++) {
        bool is_same = false;
        for (int32_t i = 0; i < other_count; i++)
            is_same = is_same || (others[i].fire == light->fire && others[i].weight == light->weight);
        if (!is_same && ffl__pool_holds(&world->fires, light->fire))
            ffl__tiles_go_stale(field,
                                ffl__field_find(field, ffl__brick_of(world, (uint32_t)light->fire)->place));
    }
}

static void ffl__eye_light_trace(ffl__eye_light *light)
{
    const ffl_world *world = light->field.world;
    const float within = ffl__min(FFL__TRACED_WITHIN, world->firelight->reach);
    ffl__carried_search search;
    search.world = world;
    for (int axis = 0; axis < 3; axis++)
        search.eye[axis] = light->eye[axis] - world->cell_offset;
    for (int i = 0; i <= FFL__TRACED_LIGHTS; i++) {
        search.fires[i] = FFL__NONE;
        search.distances[i] = within;
    }
    ffl__bricks_near(world, search.eye, within, ffl__search_for_carried, &search);
    ffl__traced_light before[FFL__TRACED_LIGHTS];
    const int32_t count_before = light->traced_count;
    memcpy(before, light->traced, sizeof before);
    light->traced_count = 0;
    for (int i = 0; i < FFL__TRACED_LIGHTS && search.fires[i] != FFL__NONE; i++) {
        ffl__traced_light *traced = &light->traced[light->traced_count];
        const float weight = ffl__smoothstep(0, FFL__TRACE_HANDS_OVER,
                                             search.distances[FFL__TRACED_LIGHTS] - search.distances[i]);
        light->traced_count += ffl__traced_light_read(world, search.fires[i], weight, traced) &&
                               ffl__field_note(&light->field, ffl__traced_light_renew(world, traced));
    }
    ffl__mark_handed_over(&light->field, before, count_before, light->traced, light->traced_count);
    ffl__mark_handed_over(&light->field, light->traced, light->traced_count, before, count_before);
}

/* The nearest field if it is near; or else one that no view has had since the last update; or else a new
   one. */
static int ffl__field_for_eye(const ffl__firelight *firelight, const double eye[3])
{
    int best = 0;
    float best_cost = FLT_MAX;
    for (int i = 0; i < FFL__MOST_EYES; i++) {
        const ffl__eye_light *light = firelight->eyes[i];
        float cost = light ? sqrtf(ffl__squared_distance(light->eye, eye)) : 2 * FFL__SAME_EYE;
        /* One that was used in the last frame is another player's, whose turn may be yet to come. */
        if (light && cost > FFL__SAME_EYE)
            cost = firelight->updates - light->used_at > 1 ? 1.5f * FFL__SAME_EYE
                                                           : ffl__max(cost, 3 * FFL__SAME_EYE);
        best = cost < best_cost ? i : best;
        best_cost = ffl__min(cost, best_cost);
    }
    return best;
}

ffl_result ffl__light_for_eye(const ffl_world *world, const double eye[3], double time, bool whole,
                              int *number)
{
    ffl__firelight *firelight = world->firelight;
    const double at[3] = {eye[0] + world->cell_offset, eye[1] + world->cell_offset,
                          eye[2] + world->cell_offset};
    *number = ffl__field_for_eye(firelight, at);
    ffl__eye_light *light = firelight->eyes[*number];
    if (!light) {
        light = firelight->eyes[*number] = (ffl__eye_light *)ffl__allocate(&world->hooks, 1, sizeof *light);
        if (!light)
            return FFL_ERROR_OUT_OF_MEMORY;
        ffl__field_start(world, &light->field);
    }
    ffl__light_field *field = &light->field;
    const float step = sqrtf(ffl__squared_distance(light->eye, at));
    if (step > FFL__SAME_EYE)
        ffl__field_clear(field);
    const bool is_empty = field->tiles.count == 0;
    const bool moves = is_empty || (step > 0 && light->used_at != firelight->updates);
    const double passed = time - light->time;
    const uint64_t budget = field->work + FFL__WORK_A_FRAME;
    light->time = time;
    light->used_at = firelight->updates;
    const bool changed = ffl__field_compare(field);
    if (moves)
        ffl__eye_light_move(light, at);
    if (moves || changed)
        ffl__eye_light_trace(light);
    else if (passed == 0 && !whole) /* the same frame, which must look the same */
        return FFL_OK;
    const bool runs = passed > 0 && passed <= FFL__LONGEST_FRAME && !is_empty && !whole;
    return ffl__field_catch_up(field, light, runs ? budget : UINT64_MAX);
}
