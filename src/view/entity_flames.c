/* Tongues climb an entity's sides and stand on its top, and some are left behind as it runs. */
#include "view/entity_flames.h"

#include "blocks/walls.h"
#include "core/clock.h"
#include "mane/manes.h"
#include "model/model_api.h"
#include "view/mane_instance.h"

#define FFL__SCREEN_UNIT 0.02f   /* nodes: half the height of the sheet, so that no fog reaches it */
#define FFL__THINNEST_DOOR 0.17f /* nodes, with a little to spare: 3/16 is usual */
#define FFL__TRAIL_TONGUES 5
#define FFL__TRAIL_LIVES 140 /* a minute */

/* All but its place and size. */
static ffl__tongue_sprite ffl__entity_tongue_look(const ffl__frame *frame, const ffl__mane *mane,
                                                  const ffl__fire_state *fire)
{
    const ffl_world *world = frame->world;
    ffl__tongue_sprite tongue;
    memset(&tongue, 0, sizeof tongue);
    const float gain = ffl__mane_gain(frame, fire);
    if (!fire->recoloured && ffl__pool_holds(&world->materials, mane->look.material.id)) {
        tongue.palette =
            ffl__art_at(world, ffl__material_at(world, (uint32_t)mane->look.material.id)->art)->palette;
        for (int channel = 0; channel < 3; channel++)
            tongue.tint[channel] = gain * fire->linear_tint[channel];
    } else {
        float tip[3], core[3];
        ffl__mane_colors(world, mane, fire, tip, core);
        /* A palette stops at 1. */
        const float peak =
            ffl__max(ffl__max(ffl__strongest_channel(tip), ffl__strongest_channel(core)), 1e-6f);
        for (int channel = 0; channel < 3; channel++) {
            tip[channel] /= peak;
            core[channel] /= peak;
            tongue.tint[channel] = gain * peak;
        }
        tongue.palette = ffl__palette_between(tip, core);
    }
    tongue.opacity = ffl__smoothstep(0, 0.25f, ffl__fire_size(fire));
    tongue.pace = (float)mane->scrolls_a_minute / 36;
    tongue.warmth = 1;
    tongue.halo = frame->view->cutout ? 0 : 1.0f;
    return tongue;
}

/* One entity, while its tongues are listed. */
typedef struct ffl__burning_body {
    ffl__fire_state fire;
    ffl__vec3 origin, middle; /* from the eye */
    ffl__vec3 right, to_eye;  /* level unit vectors */
    ffl__vec3 room;     /* from its middle along x and z: how far a flame can go and stay behind a door */
    ffl__vec3 lean;     /* the share of a tongue's height that the air takes its tip aside */
    float radius, rise; /* of a tongue, and how far one climbs in its life */
    float side_radius;  /* less on a low body, which larger ones would hide */
    float levelness;    /* of the line of sight: 0 from overhead */
    float minute;
} ffl__burning_body;

/* A card is as wide as its radius to either side, so that much of the room is taken. */
static ffl__vec3 ffl__kept_in_room(const ffl__burning_body *body, ffl__vec3 root, float radius)
{
    const float x = ffl__max(body->room.x - radius * fabsf(body->right.x), 0);
    const float z = ffl__max(body->room.z - radius * fabsf(body->right.z), 0);
    return ffl__vec(ffl__clamp(root.x, body->middle.x - x, body->middle.x + x), root.y,
                    ffl__clamp(root.z, body->middle.z - z, body->middle.z + z));
}

static void ffl__tongue_share_grid(const ffl__burning_body *body, ffl__tongue_sprite *tongue)
{
    const ffl__vec3 from_middle = ffl__sub(tongue->root, body->middle);
    tongue->on_grid[0] = ffl__dot(from_middle, body->right);
    tongue->on_grid[1] = from_middle.y;
    tongue->right[0] = body->right.x;
    tongue->right[1] = body->right.z;
}

static void ffl__tongue_on_body(const ffl__burning_body *body, const ffl__entity_tongue *place,
                                uint32_t index, ffl__tongue_sprite *tongue)
{
    uint32_t luck = ffl__hash_add(body->fire.phase, index);
    const float age = ffl__life_share(body->minute, 38 + luck % 16, 0.618034f * (float)index, &luck);
    const float swell = sqrtf(ffl__min(1.6f * sinf(0.5f * FFL__TAU * age) + 1e-3f, 1));
    const ffl__vec3 outwards = ffl__apply(body->fire.basis, place->outwards);
    const float facing =
        body->levelness *
        ffl__smoothstep(0, 0.7f, ffl__dot(outwards, body->to_eye) / ffl__max(ffl__length(outwards), 1e-6f));
    /* Those before it are thin, and die out below its face, so that it can still be told what burns. */
    const bool is_on_top = place->height >= 1;
    const float size =
        swell *
        (is_on_top ? body->radius
                   : body->side_radius * (1 - 0.99f * facing * ffl__smoothstep(0.3f, 0.95f, place->height)));
    tongue->radius =
        ffl__min(size * (is_on_top ? 1.15f : 1 - 0.35f * facing), ffl__min(body->room.x, body->room.z));
    tongue->height =
        size * ffl__mix(4.4f, 6, ffl__share_of(luck, 0)) * (is_on_top ? 1 : 1.25f - 0.3f * facing);
    ffl__vec3 root = ffl__add(body->origin, ffl__apply(body->fire.basis, place->anchor));
    root = ffl__add(root, ffl__scale(body->right, 0.8f * body->radius * (ffl__share_of(luck, 1) - 0.5f)));
    root =
        ffl__add(root, ffl__scale(body->to_eye, 0.3f * body->radius)); /* or its face would cut it in half */
    root.y += body->rise * (age - 0.5f) * (is_on_top ? 0.5f : 1 - 0.6f * facing) -
              (is_on_top ? 0.5f : 0.9f) * body->radius;
    tongue->root = ffl__kept_in_room(body, root, tongue->radius);
    ffl__tongue_bend(body->lean, tongue);
    tongue->seed = luck;
    ffl__tongue_share_grid(body, tongue);
}

/* Scraps of flame, where it was a moment ago. */
static void ffl__list_trail(const ffl__frame *frame, const ffl__burning_body *body, const ffl__mane *mane,
                            ffl__tongue_sprite tongue, ffl__sprites *sprites)
{
    const ffl__vec3 velocity = ffl__vec(body->fire.velocity[0], 0, body->fire.velocity[1]);
    const float strength = ffl__smoothstep(0.8f, 3, ffl__length(velocity));
    for (uint32_t i = 0; i < FFL__TRAIL_TONGUES && strength > 0; i++) {
        uint32_t luck = ffl__hash_add(~body->fire.phase, i);
        const float age =
            ffl__life_share(body->minute, FFL__TRAIL_LIVES, (float)i / FFL__TRAIL_TONGUES, &luck);
        const ffl__vec3 from = ffl__apply(body->fire.basis, mane->tongues[luck % FFL__TONGUES].anchor);
        const float seconds = age * 60 / FFL__TRAIL_LIVES;
        tongue.root = ffl__add(ffl__add(body->origin, from),
                               ffl__scale(velocity, -seconds / ffl__max(ffl__length(velocity) / 6, 1)));
        tongue.root.y += body->rise * age;
        tongue.radius = strength * body->radius * ffl__min(8 * age + 0.01f, sqrtf(1.01f - age));
        tongue.height = 4 * tongue.radius;
        ffl__tongue_bend(ffl__scale(body->lean, 1 - age), &tongue);
        tongue.warmth = 1 - 0.7f * age;
        tongue.seed = luck;
        ffl__tongue_share_grid(body, &tongue);
        ffl__tongue_add(frame, &tongue, sprites);
    }
}

/* Its tongues straighten before a wall, or their tips would come out on the other side. */
static ffl__vec3 ffl__body_lean(const ffl__frame *frame, const ffl__burning_body *body,
                                const float half_size[3])
{
    const ffl_world *world = frame->world;
    const float tallest = 7.5f * body->radius;
    const ffl__vec3 in_the_open = ffl__tongue_lean(
        ffl__vec(ffl__fire_air(world, &body->fire, 0), 0, ffl__fire_air(world, &body->fire, 1)),
        10 * body->radius);
    const double *eye = frame->camera.eye;
    const double middle[3] = {eye[0] + (double)body->middle.x + world->cell_offset,
                              eye[1] + (double)body->middle.y + world->cell_offset,
                              eye[2] + (double)body->middle.z + world->cell_offset};
    float lean[2] = {in_the_open.x, in_the_open.z};
    ffl__walls walls = ffl__walls_of(world->blocks);
    for (int axis = 0; axis < 2 && world->blocks; axis++) {
        const float room =
            lean[axis] == 0 ? 0 : ffl__headway(&walls, middle, half_size, 2 * axis, lean[axis] > 0);
        lean[axis] = ffl__clamp(lean[axis], -room / tallest, room / tallest);
    }
    return ffl__vec(lean[0], 0, lean[1]);
}

void ffl__list_entity_flames(const ffl__frame *frame, uint32_t index, ffl__sprites *sprites)
{
    const ffl__mane *mane = ffl__mane_at(frame->world, index);
    ffl__burning_body body;
    ffl__fire_read(frame->world, mane->fire, &body.fire);
    const ffl__vec3 *basis = body.fire.basis;
    const float scale = cbrtf(fabsf(ffl__basis_volume(basis)));
    const ffl__bounds own = ffl__box_bounds(mane->box);
    body.origin = ffl__from_eye(&frame->camera, body.fire.position);
    body.radius = 0.36f * scale * ffl__tongue_width(mane->box) * ffl__fire_size(&body.fire);
    body.rise = 1.6f * body.radius;
    ffl__bounds bounds = ffl__bounds_moved(own, basis, body.origin);
    const float half_size[3] = {bounds.half_size.x, bounds.half_size.y, bounds.half_size.z};
    body.middle = bounds.centre;
    body.side_radius =
        ffl__clamp(0.33f * bounds.half_size.y * ffl__fire_size(&body.fire), 0.5f * body.radius, body.radius);
    /* A box that turns about its y has corners that no collision keeps from a door, and no body in them. */
    const ffl__vec3 x = ffl__scale(basis[0], own.half_size.x), y = ffl__scale(basis[1], own.half_size.y),
                    z = ffl__scale(basis[2], own.half_size.z);
    const float beyond = FFL__THINNEST_DOOR * scale;
    body.room =
        ffl__vec(ffl__max(hypotf(x.x, z.x) + fabsf(y.x) + beyond, bounds.half_size.x + 0.1f * beyond), 0,
                 ffl__max(hypotf(x.z, z.z) + fabsf(y.z) + beyond, bounds.half_size.z + 0.1f * beyond));
    bounds.half_size = ffl__add(bounds.half_size, ffl__scale(ffl__vec(1, 1, 1), 8 * body.radius + 3));
    if (body.radius < 1e-6f || !ffl__camera_sees(&frame->camera, bounds))
        return;

    const ffl__vec3 sight = frame->camera.orthographic ? frame->camera.forward : body.middle;
    const float level = hypotf(sight.x, sight.z);
    body.to_eye = level > 1e-4f ? ffl__vec(-sight.x / level, 0, -sight.z / level) : ffl__vec(0, 0, 1);
    body.levelness = ffl__min(1.5f * level / ffl__max(ffl__length(sight), 1e-6f), 1);
    body.right = ffl__vec(body.to_eye.z, 0, -body.to_eye.x);
    body.minute = ffl__cycle(frame->view->time, 1);
    body.lean = ffl__body_lean(frame, &body, half_size);
    ffl__tongue_sprite tongue = ffl__entity_tongue_look(frame, mane, &body.fire);
    tongue.texel = scale * ffl__mane_texel(frame->world, index);
    for (uint32_t i = 0; i < FFL__TONGUES; i++) {
        ffl__tongue_on_body(&body, &mane->tongues[i], i, &tongue);
        ffl__tongue_add(frame, &tongue, sprites);
    }
    ffl__list_trail(frame, &body, mane, tongue, sprites);
}

ffl__frame ffl__frame_of_screen(const ffl__frame *frame)
{
    ffl__frame flat = *frame;
    float *matrix = flat.camera.clip_from_eye;
    memset(matrix, 0, sizeof flat.camera.clip_from_eye);
    matrix[0] = (float)frame->target.pixels.height / (float)frame->target.pixels.width / FFL__SCREEN_UNIT;
    matrix[5] = (frame->camera.upside_down ? -1.0f : 1.0f) / FFL__SCREEN_UNIT;
    matrix[14] = 0.5f;
    matrix[15] = 1;
    flat.camera.range = FFL__NO_RANGE;
    flat.has_surfaces = false;
    ffl__frame_stage_view(&flat);
    return flat;
}

void ffl__list_screen_flames(const ffl__frame *frame, ffl__sprites *sprites)
{
    enum {
        UP_A_SIDE = 3,
        ALONG_THE_FOOT = FFL__TONGUES - 2 * UP_A_SIDE
    };
    const ffl_world *world = frame->world;
    const uint64_t id = frame->view->first_person.id;
    ffl__fire_state fire;
    if (!ffl__pool_holds(&world->fires, id) || (frame->parts_off & FFL_PART_MANE))
        return;
    ffl__fire_read(world, (uint32_t)id, &fire);
    const float size = ffl__min(ffl__fire_size(&fire), 1.2f);
    if (fire.mane == FFL__NONE || size <= 0)
        return;
    const ffl__mane *mane = ffl__mane_at(world, fire.mane);
    const float aspect = (float)frame->target.pixels.width / (float)frame->target.pixels.height;
    ffl__tongue_sprite tongue = ffl__entity_tongue_look(frame, mane, &fire);
    tongue.opacity *= 0.7f; /* the player still has to see */
    tongue.texel =
        mane->look.smooth ? 0 : 0.45f * FFL__SCREEN_UNIT / ffl__mane_look_now(world, mane).texels_per_node;
    for (int i = 0; i < FFL__TONGUES; i++) {
        const int up = i < ALONG_THE_FOOT ? 0 : 1 + (i - ALONG_THE_FOOT) / 2;
        const float x = up ? (i % 2 ? 1.0f : -1.0f) : ffl__mix(-1, 1, (float)i / (ALONG_THE_FOOT - 1));
        /* Low in the middle, to leave the view clear. */
        tongue.height = size * FFL__SCREEN_UNIT * ffl__min(aspect, 1) * ffl__mix(1, 1.7f, x * x) *
                        (1 - 0.12f * (float)up);
        tongue.radius = ffl__max(0.2f * tongue.height, 0.17f * aspect * size * FFL__SCREEN_UNIT);
        tongue.root = ffl__scale(ffl__vec(x * aspect, 0.3f * (float)up - 1, -1), FFL__SCREEN_UNIT);
        tongue.root.y -= 1.5f * tongue.radius;
        tongue.bend[0] = -0.14f * x * tongue.height;
        tongue.seed = (uint32_t)i;
        tongue.on_grid[0] = tongue.root.x;
        tongue.on_grid[1] = tongue.root.y;
        ffl__sprite_push(frame, FFL__SCREEN_SPRITES, &tongue, 0, sprites);
    }
}
