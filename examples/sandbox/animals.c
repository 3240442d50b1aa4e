/* Sheep that graze, and bolt when they catch fire. One left far behind turns up again nearby. */
#include "sandbox/fire.h"
#include "sandbox/generate.h"

enum {
    FOR_MOOD = 100,
    FOR_TURN,
    FOR_BEARING
};

void animals_start(game *play)
{
    for (int i = 0; i < ANIMAL_COUNT; i++) {
        const double bearing = 2.4 * i;
        const double distance = i < 3 ? 5 : 17 + i;
        play->animals[i].body =
            (body){.position = {distance * cos(bearing), VILLAGE_LEVEL + 0.5, distance * sin(bearing)},
                   .yaw = i % 3,
                   .half_width = 0.4f,
                   .height = 0.95f,
                   .id = 1 + (uint64_t)i};
    }
}

static void bring_near(game *play, animal *beast, double bearing)
{
    const double distance = SIDE * play->chosen.range - 2;
    double *position = beast->body.position;
    position[0] = play->player.position[0] + distance * cos(bearing);
    position[2] = play->player.position[2] + distance * sin(bearing);
    spot ground = spot_at(position);
    ground.y = HEIGHT - 1;
    while (ground.y > 0 && !block_is(terrain_block(&play->land, ground), IS_ROOF))
        ground.y--;
    position[1] = ground.y + 0.5;
    fire_ignite_body(play, &beast->body, 0);
    beast->soot = 0;
}

static void animal_tick(game *play, int number)
{
    animal *beast = &play->animals[number];
    body *self = &beast->body;
    const uint32_t seed = play->land.seed;
    if (!terrain_column(&play->land, spot_at((double[]){self->position[0], 0, self->position[2]})))
        bring_near(play, beast, 2 * PI * luck(seed, number, play->tick, FOR_BEARING));
    const bool burning = fire_is_on(play, self);
    const int spell = (play->tick + 17 * number) / (burning ? TICK_RATE / 2 : 2 * TICK_RATE);
    beast->walking = burning || luck(seed, number, spell, FOR_MOOD) < 0.4;
    const double turn =
        (luck(seed, number, spell, FOR_TURN) - 0.5) * (burning ? 3 : 1.5) + (self->blocked ? 3 : 0);
    self->yaw = remainder(self->yaw + (beast->walking ? turn / TICK_RATE : 0), 2 * PI);
    const double speed = burning ? 4 : beast->walking ? 1.3 : 0;
    const bool afloat = terrain_block(&play->land, spot_at(self->position)) == BLOCK_WATER;
    body_move(self, &play->land, (double[]){speed * sin(self->yaw), afloat ? 2 : 0, -speed * cos(self->yaw)},
              false);
    beast->stride = beast->walking ? remainder(beast->stride + 4 * speed / TICK_RATE, 2 * PI) : 0;
    beast->soot = fmin(fmax(beast->soot + (burning ? 0.15 : -0.005) / TICK_RATE, 0), 1);
}

void animals_tick(game *play)
{
    for (int i = 0; i < ANIMAL_COUNT; i++)
        animal_tick(play, i);
}
