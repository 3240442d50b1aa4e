/* The texture is 8-bit and flat, so that any GLSL can read it. shaders/firelight.glsl has the same numbers.
   From the bottom, it holds:
   - The pages. At x + z * side and y, a lit tile has its column, its row in two bytes, and 255.
   - The rhythms, a column each: the sizes of three waves and the level, under their angles and a scale.
   - The shares of each traced light, side by side.
   - The tiles, by berth: the corners' colours, their directions, and the cells' flickers. Each of these has
     its layers of y side by side. */
#include "view/light_atlas.h"

#include "firelight/corners.h"
#include "firelight/eyes.h"

#define FFL__LIGHT_ATLAS_WIDTH 2048
#define FFL__RHYTHM_ROW 36
#define FFL__TRACED_ROW 40
#define FFL__FIRST_TILE_ROW 72
#define FFL__TILE_CORNERS (FFL__TILE_SIDE + 1)
#define FFL__TILE_WIDTH (FFL__TILE_CORNERS * FFL__TILE_CORNERS)
#define FFL__TILE_HEIGHT (2 * FFL__TILE_CORNERS + FFL__TILE_SIDE)
#define FFL__TILES_A_ROW (FFL__LIGHT_ATLAS_WIDTH / FFL__TILE_WIDTH)
#define FFL__SPARE_TILE_ROWS 2 /* it grows by this many more than it must */
#define FFL__TILES_A_LIST 120  /* about a megabyte */

typedef struct ffl__sent_tile {
    uint64_t stamp;
    int32_t place[3];
    bool is_lit;
} ffl__sent_tile;

/* Zeroed texels to fill in, which are then uploaded. NULL on failure. */
static uint8_t *ffl__atlas_upload(ffl__commands *commands, const ffl__light_atlas *atlas, int32_t x,
                                  int32_t y, int32_t width, int32_t height)
{
    const ffl_rect area = {x, y, width, height};
    ffl__texels texels = ffl__texels_at(atlas->image, 0, area);
    void *bytes = ffl__rows_extend(commands, &commands->staged, (size_t)ffl__divide_up(width * height, 4),
                                   &texels.staged);
    ffl__add_texels(commands, FFL__UPLOAD_TEXELS, &texels);
    return (uint8_t *)bytes;
}

/* Returns how many berths it has room for. */
static uint32_t ffl__light_atlas_fit(const ffl__frame *frame, uint32_t berths, ffl__light_atlas *atlas)
{
    ffl__commands *commands = frame->commands;
    const int32_t most = (frame->setup->device.max_image_size - FFL__FIRST_TILE_ROW) / FFL__TILE_HEIGHT;
    const int32_t needed = ffl__min_int(ffl__divide_up((int32_t)berths, FFL__TILES_A_ROW), most);
    const ffl_rect held = {0, 0, FFL__LIGHT_ATLAS_WIDTH,
                           atlas->image ? ffl__image_at(commands, atlas->image)->height : 0};
    int32_t rows = (held.height - FFL__FIRST_TILE_ROW) / FFL__TILE_HEIGHT;
    if (!atlas->image || rows < needed) {
        uint32_t old = atlas->image;
        rows = ffl__min_int(needed + (needed > 0 ? FFL__SPARE_TILE_ROWS : 0), most);
        atlas->image =
            ffl__image_add(commands, ffl__blank_image(FFL__RGBA8, held.width,
                                                      FFL__FIRST_TILE_ROW + rows * FFL__TILE_HEIGHT));
        ffl__texels move = ffl__texels_at(atlas->image, 0, held);
        move.from_image = old;
        if (old)
            ffl__add_texels(commands, FFL__MOVE_TEXELS, &move);
        ffl__image_drop(commands, &old);
    }
    const uint32_t room = (uint32_t)(rows * FFL__TILES_A_ROW);
    if (berths > room && !atlas->has_warned)
        ffl__log(commands->hooks, FFL_OK,
                 "this driver's largest texture cannot hold all the firelight, so parts are dark; lower "
                 "light_reach");
    atlas->has_warned = atlas->has_warned || berths > room;
    return berths < room ? berths : room;
}

/* False if it is dark, and then it sends nothing. */
static bool ffl__send_tile(ffl__commands *commands, const ffl__light_field *field,
                           const ffl__light_tile *tile, const ffl__light_atlas *atlas)
{
    static const int whole[3] = {0, 0, 0};
    ffl__light_corner corners[FFL__TILE_WIDTH * FFL__TILE_CORNERS];
    uint32_t flickers[FFL__TILE_CELLS];
    if (!ffl__bake_corners(field, tile, whole, FFL__TILE_SIDE, corners, flickers))
        return false;
    uint8_t *texels =
        ffl__atlas_upload(commands, atlas, (int32_t)tile->berth % FFL__TILES_A_ROW * FFL__TILE_WIDTH,
                          FFL__FIRST_TILE_ROW + (int32_t)tile->berth / FFL__TILES_A_ROW * FFL__TILE_HEIGHT,
                          FFL__TILE_WIDTH, FFL__TILE_HEIGHT);
    const size_t plane = 4 * FFL__TILE_WIDTH * FFL__TILE_CORNERS;
    for (int row = 0; row < FFL__TILE_WIDTH && texels; row++) {
        const int y = row / FFL__TILE_CORNERS, z = row % FFL__TILE_CORNERS;
        uint8_t *texel = texels + 4 * (z * FFL__TILE_WIDTH + y * FFL__TILE_CORNERS);
        for (int x = 0; x < FFL__TILE_CORNERS; x++, texel += 4) {
            const ffl__light_corner *corner = &corners[row * FFL__TILE_CORNERS + x];
            memcpy(texel, corner, 4);
            memcpy(texel + plane, (const uint8_t *)corner + 4, 4);
            for (size_t i = 0; i < 4 && (x | y | z) < FFL__TILE_SIDE; i++)
                texel[2 * plane + i] = (uint8_t)(flickers[y << 6 | z << 3 | x] >> (24 - 8 * i));
        }
    }
    return true;
}

static bool ffl__tile_is_sent(const ffl__sent_tile *sent, const ffl__light_tile *tile)
{
    return sent->stamp == tile->stamp && memcmp(sent->place, tile->place, sizeof sent->place) == 0;
}

/* Up to `most` of those that have changed. */
static ffl_result ffl__send_tiles(const ffl__frame *frame, const ffl__light_field *field, size_t most,
                                  ffl__light_atlas *atlas)
{
    const uint32_t count = ffl__light_atlas_fit(frame, ffl__pool_end(&field->berths), atlas);
    FFL__TRY(ffl__array_reserve(&frame->world->hooks, &atlas->sent, count, sizeof(ffl__sent_tile)));
    atlas->lit_tiles = 0;
    for (uint32_t berth = 0; berth < count; berth++) {
        ffl__sent_tile *sent = (ffl__sent_tile *)atlas->sent.items + berth;
        const ffl__light_tile *tile = ffl__berth_tile(field, berth);
        if (!tile || !tile->stamp || berth >= atlas->sent.count)
            memset(sent, 0, sizeof *sent);
        if (tile && tile->stamp && most > 0 && !ffl__tile_is_sent(sent, tile)) {
            sent->stamp = tile->stamp;
            memcpy(sent->place, tile->place, sizeof sent->place);
            sent->is_lit = ffl__send_tile(frame->commands, field, tile, atlas);
            most -= sent->is_lit;
        }
        atlas->lit_tiles += sent->is_lit;
    }
    atlas->sent.count = count;
    return FFL_OK;
}

ffl_result ffl__light_atlas_send_backlog(const ffl__frame *frame, ffl__light_atlas atlases[FFL__MOST_EYES])
{
    int number = 0;
    FFL__TRY(ffl__light_for_eye(frame->world, frame->camera.eye, frame->view->time, frame->view->untuned,
                                &number));
    const ffl__light_field *field = &frame->world->firelight->eyes[number]->field;
    ffl__light_atlas *atlas = &atlases[number];
    size_t unsent = 0;
    for (uint32_t berth = 0; atlas->revision != field->revision && berth < ffl__pool_end(&field->berths);
         berth++) {
        const ffl__light_tile *tile = ffl__berth_tile(field, berth);
        unsent += tile && tile->stamp &&
                  (berth >= atlas->sent.count ||
                   !ffl__tile_is_sent((const ffl__sent_tile *)atlas->sent.items + berth, tile));
    }
    return unsent > FFL__TILES_A_LIST ? ffl__send_tiles(frame, field, FFL__TILES_A_LIST, atlas) : FFL_OK;
}

static void ffl__send_pages(ffl__commands *commands, const ffl__light_atlas *atlas, int32_t side)
{
    uint8_t *pages = ffl__atlas_upload(commands, atlas, 0, 0, side * side, side);
    for (size_t berth = 0; berth < atlas->sent.count && pages; berth++) {
        const ffl__sent_tile *sent = (const ffl__sent_tile *)atlas->sent.items + berth;
        if (!sent->is_lit)
            continue;
        const int32_t *first = atlas->first_tile;
        const uint8_t page[4] = {(uint8_t)(berth % FFL__TILES_A_ROW), (uint8_t)(berth / FFL__TILES_A_ROW),
                                 (uint8_t)(berth / FFL__TILES_A_ROW >> 8), 255};
        memcpy(pages + 4 * (((sent->place[1] - first[1]) * side + sent->place[2] - first[2]) * side +
                            sent->place[0] - first[0]),
               page, 4);
    }
}

static ffl__beat ffl__frame_beat_of(const ffl__frame *frame, const ffl__rhythm *rhythm,
                                    const ffl__flicker_clock *clock)
{
    const ffl__beat steady = {1, {0, 0, 0}, {0, 0, 0}};
    return frame->parts_off & FFL_PART_FLICKER ? steady : ffl__beat_of(frame->world, rhythm, clock);
}

static void ffl__send_rhythms(const ffl__frame *frame, const ffl__flicker_clock *clock,
                              const ffl__light_atlas *atlas)
{
    const ffl__firelight *firelight = frame->world->firelight;
    const uint32_t count = firelight->rhythm_count;
    uint8_t *texels = ffl__atlas_upload(frame->commands, atlas, 0, FFL__RHYTHM_ROW, (int32_t)count, 2);
    for (uint32_t i = 0; i < count && texels; i++) {
        const ffl__beat beat = ffl__frame_beat_of(frame, &firelight->rhythms[i], clock);
        uint8_t *sizes = texels + 4 * i, *angles = sizes + 4 * count;
        float lengths[3], largest = fabsf(beat.level - 1);
        for (int wave = 0; wave < 3; wave++) {
            lengths[wave] = hypotf(beat.sines[wave], beat.cosines[wave]);
            largest = ffl__max(largest, lengths[wave]);
        }
        angles[3] = (uint8_t)ffl__min(ceilf(largest * 255 / 2), 255);
        const float scale = ffl__max(largest, 2 * ffl__max(angles[3], 1) / 255.0f);
        for (int wave = 0; wave < 3; wave++) {
            sizes[wave] = (uint8_t)(255 * lengths[wave] / scale + 0.5f);
            angles[wave] =
                (uint8_t)lrintf(256 / FFL__TAU * atan2f(beat.sines[wave], beat.cosines[wave]) + 256);
        }
        sizes[3] = (uint8_t)(128.5f + 127 * (beat.level - 1) / scale);
    }
}

static void ffl__send_traced(const ffl__frame *frame, const ffl__eye_light *light,
                             const ffl__flicker_clock *clock, ffl__light_atlas *atlas,
                             ffl__light_settings *settings)
{
    for (int32_t i = 0; i < light->traced_count; i++) {
        const ffl__traced_light *traced = &light->traced[i];
        const ffl__beat beat = ffl__frame_beat_of(frame, &traced->rhythm, clock);
        const float gain = settings->traced[i].gain = ffl__beat_gain(&beat, traced->phase_bits);
        settings->traced[i].range = traced->range;
        for (int axis = 0; axis < 3; axis++) {
            settings->traced[i].position[axis] =
                (float)(traced->position[axis] - (double)atlas->first_tile[axis] * FFL__TILE_SIDE);
            settings->traced[i].color[axis] = traced->color[axis] * traced->weight * gain;
        }
        const ffl_rect area = {i * FFL__TRACE_WIDTH, FFL__TRACED_ROW, FFL__TRACE_WIDTH, FFL__TRACE_CORNERS};
        ffl__texels texels = ffl__texels_at(atlas->image, 0, area);
        texels.bytes = traced->shares;
        if (atlas->traced_stamps[i] != traced->stamp)
            ffl__add_texels(frame->commands, FFL__UPLOAD_TEXELS, &texels);
        atlas->traced_stamps[i] = traced->stamp;
    }
}

static void ffl__light_atlas_release(const ffl_hooks *hooks, ffl__light_atlas *atlas)
{
    ffl__release(hooks, atlas->sent.items);
    memset(atlas, 0, sizeof *atlas);
}

ffl_result ffl__light_atlas_update(const ffl__frame *frame, ffl__light_atlas atlases[FFL__MOST_EYES],
                                   ffl__light_inputs *inputs)
{
    const ffl_world *world = frame->world;
    const ffl__firelight *firelight = world->firelight;
    int number = 0;
    FFL__TRY(ffl__light_for_eye(world, frame->camera.eye, frame->view->time, frame->view->untuned, &number));
    for (int i = 0; i < FFL__MOST_EYES; i++) {
        if (firelight->eyes[i])
            continue;
        ffl__image_drop(frame->commands, &atlases[i].image);
        ffl__light_atlas_release(&world->hooks, &atlases[i]);
    }
    const ffl__eye_light *light = firelight->eyes[number];
    ffl__light_atlas *atlas = &atlases[number];
    int32_t first[3];
    const int32_t side = ffl__eye_tiles(firelight, light->eye, first);
    ffl__commands_label(frame->commands, "light", FFL__LIGHT_TIMER);
    if (atlas->revision != light->field.revision || memcmp(first, atlas->first_tile, sizeof first) != 0) {
        atlas->revision = light->field.revision;
        memcpy(atlas->first_tile, first, sizeof first);
        FFL__TRY(ffl__send_tiles(frame, &light->field, SIZE_MAX, atlas));
        ffl__send_pages(frame->commands, atlas, side);
    }
    FFL__TRY(frame->commands->result);
    memset(inputs, 0, sizeof *inputs);
    inputs->image = atlas->image;
    inputs->is_dark = atlas->lit_tiles == 0 && light->traced_count == 0;
    ffl__light_settings *settings = &inputs->settings;
    float daylight[3];
    ffl__linear_color(world, frame->view->ambient, daylight);
    for (int axis = 0; axis < 3; axis++) {
        const double corner = (double)first[axis] * FFL__TILE_SIDE;
        settings->offset[axis] = (float)(frame->camera.eye[axis] + world->cell_offset - corner);
        settings->eye[axis] = (float)(light->eye[axis] - corner);
    }
    settings->scale = 1;
    settings->over_reach_squared = 1 / (firelight->reach * firelight->reach);
    settings->texel[0] = 1.0f / FFL__LIGHT_ATLAS_WIDTH;
    settings->texel[1] = 1 / (float)ffl__image_at(frame->commands, atlas->image)->height;
    settings->tiles_across = (float)side;
    settings->daylight = ffl__strongest_channel(daylight);
    if (inputs->is_dark)
        return FFL_OK;
    const ffl__flicker_clock clock = ffl__flicker_clock_at(frame->view->time);
    ffl__send_rhythms(frame, &clock, atlas);
    ffl__send_traced(frame, light, &clock, atlas, settings);
    return FFL_OK;
}

void ffl__light_atlases_release(const ffl_hooks *hooks, ffl__light_atlas atlases[FFL__MOST_EYES])
{
    for (int i = 0; i < FFL__MOST_EYES; i++)
        ffl__light_atlas_release(hooks, &atlases[i]);
}
