/* Whole cards in order, against every pixel's layers in order. */
#include "core/hash.h"
#include "fires/fire.h"
#include "render/art_alone.h"

#include <stdio.h>

enum {
    MOST_LAYERS = 32,
    VIEWS = 24
};

typedef struct layer {
    float depth, light[3], through;
} layer;

static layer layers[PIXELS][MOST_LAYERS];
static int layer_counts[PIXELS];

static ffl__vec3 pixel_ray(int pixel)
{
    const float *view = rig.view.view;
    const int row = pixel / SIDE;
    const float x = (((float)(pixel % SIDE) + 0.5f) * 2 / SIDE - 1) / rig.view.projection[0];
    const float y = (((float)row + 0.5f) * 2 / SIDE - 1) / rig.view.projection[5];
    return ffl__vec(x * view[0] + y * view[1] - view[2], x * view[4] + y * view[5] - view[6],
                    x * view[8] + y * view[9] - view[10]);
}

/* Over black it gives its light, and over white what it lets through. */
static void add_layer(const ffl__card *card, ffl__vec3 eye_from_fire)
{
    static float over[2][PIXELS][4];
    for (int white = 0; white < 2; white++) {
        paint_clear((float)white, (float)white, (float)white);
        assert_ok(ffl_draw(rig.renderer, &rig.view));
        glReadPixels(0, 0, SIDE, SIDE, GL_RGBA, GL_FLOAT, over[white]);
    }
    const ffl__vec3 *corner = card->face.corner;
    const ffl__vec3 normal = ffl__cross(ffl__sub(corner[1], corner[0]), ffl__sub(corner[2], corner[0]));
    for (int i = 0; i < PIXELS; i++) {
        const float *black = over[0][i];
        if (black[0] == 0 && over[1][i][0] == 1)
            continue;
        const layer made = {ffl__dot(normal, ffl__sub(corner[0], eye_from_fire)) /
                                ffl__dot(normal, pixel_ray(i)),
                            {black[0], black[1], black[2]},
                            over[1][i][0] - black[0]};
        int at = layer_counts[i]++;
        for (; at > 0 && layers[i][at - 1].depth < made.depth; at--)
            layers[i][at] = layers[i][at - 1];
        layers[i][at] = made;
    }
}

/* Each card alone, by leaving its model no other. */
static void gather_layers(ffl_fire fire, ffl__vec3 eye)
{
    ffl__fire_state state;
    ffl__fire_read(rig.world, (uint32_t)fire.id, &state);
    ffl__model *model = ffl__model_at(rig.world, state.model);
    const ffl__model whole = *model;
    assert_ok(ffl_fire_set_layer(rig.world, fire, rig.view.layer = 1));
    for (uint32_t i = 0; i < whole.card_count; i++) {
        model->cards = whole.cards + i;
        model->card_count = 1;
        rig.world->model_revision++;
        rig.world->card_revision++;
        add_layer(model->cards,
                  ffl__sub(eye, ffl__vec((float)state.position[0], 0, (float)state.position[2])));
    }
    *model = whole;
    rig.world->model_revision++;
    rig.world->card_revision++;
    assert_ok(ffl_fire_set_layer(rig.world, fire, rig.view.layer = 0));
}

static double displayed(double linear)
{
    const double mapped = linear / (1 + linear / 2.8); /* so that errors in a bright core still count */
    return 255 * pow(fmin(mapped / 1.4, 1), 1 / 2.2);
}

/* In 255ths, over the pixels that fire touches. */
static double error_from(ffl__vec3 eye, const ffl_fire *fires, int count)
{
    static float drawn[PIXELS][4];
    look_at(eye.x, eye.y, eye.z, 0, 0, 0);
    memset(layer_counts, 0, sizeof layer_counts);
    for (int i = 0; i < count; i++)
        gather_layers(fires[i], eye);
    paint_clear(0.1f, 0.1f, 0.1f);
    assert_ok(ffl_draw(rig.renderer, &rig.view));
    glReadPixels(0, 0, SIDE, SIDE, GL_RGBA, GL_FLOAT, drawn);
    double sum = 0;
    double samples = 0;
    for (int i = 0; i < PIXELS; i++) {
        for (int channel = 0; channel < 3 && layer_counts[i] > 0; channel++) {
            double sorted = 0.1;
            for (int n = 0; n < layer_counts[i]; n++)
                sorted = sorted * layers[i][n].through + layers[i][n].light[channel];
            sum += fabs(displayed(sorted) - displayed(drawn[i][channel]));
            samples++;
        }
    }
    assert_true(samples > 3000);
    return sum / samples;
}

/* A pop is a jump from one wrong order to another, so no pop is larger than two such errors. */
static void circle(const char *name, ffl_shape shape, int count)
{
    static const double nodes[4][2] = {{0, 0}, {1, 0}, {0, 1}, {-1, -1}};
    /* Ragged and 64% opaque, as games' fire is, so that cards show where they cross. */
    const canvas art = canvas_new(16, 16);
    for (uint32_t i = 0; i < 256; i++)
        if (ffl__hash_add(1, i) % 100 < 19 + 6 * (i / 16))
            canvas_fill(art, (int)i % 16, (int)i / 16, 1, 1,
                        (uint32_t[]){DARK_RED, ORANGE, YELLOW}[ffl__hash_add(2, i) % 3]);
    const ffl_material material = material_new(rig.world, art, STILL);
    ffl_fire fires[4];
    for (int i = 0; i < count; i++)
        fires[i] = place(rig.world, material, shape, nodes[i][0], 0, nodes[i][1]);
    rig.view.parts_off = FFL_PART_SHIMMER;
    double sum = 0;
    double worst = 0;
    for (int view = 0; view < VIEWS; view++) {
        const float angle = FFL__TAU * ((float)view + 0.1f * (float)(view % 5)) / VIEWS;
        const float radius = count > 1 ? 3 : 1.8f;
        const double error =
            error_from(ffl__vec(radius * sinf(angle), 0.2f + 0.6f * (float)(view % 3), radius * cosf(angle)),
                       fires, count);
        sum += error;
        worst = fmax(worst, error);
    }
    printf("%s: mean error %.3f/255, and %.3f from the worst of %d sides\n", name, sum / VIEWS, worst, VIEWS);
    assert_between(worst, 0, 3);
}

static void a_fire_on_the_floor_is_in_order_from_every_side(void **state)
{
    (void)state;
    circle("one fire", ON_FLOOR, 1);
}

static void crossed_plants_are_in_order_from_every_side(void **state)
{
    (void)state;
    circle("a plant of three quads",
           (ffl_shape){.type = FFL_SHAPE_PLANTLIKE, .paramtype2 = FFL_PARAMTYPE2_MESHOPTIONS, .param2 = 2},
           1);
}

static void neighbouring_fires_are_in_order_from_every_side(void **state)
{
    (void)state;
    circle("four fires", ON_FLOOR, 4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ART_TEST(a_fire_on_the_floor_is_in_order_from_every_side),
        ART_TEST(crossed_plants_are_in_order_from_every_side),
        ART_TEST(neighbouring_fires_are_in_order_from_every_side),
    };
    return cmocka_run_group_tests(tests, rig_open, rig_close);
}
