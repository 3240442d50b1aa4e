/* The state of play, and its rules. No OpenGL. It moves in fixed ticks, so the same inputs give the same
 * game. */
#ifndef SANDBOX_GAME_H
#define SANDBOX_GAME_H

#include "sandbox/art.h"
#include "sandbox/terrain.h"

enum {
    TICK_RATE = 60,
    DAY_TICKS = 20 * 60 * TICK_RATE,
    ANIMAL_COUNT = 14,
    TOOL_COUNT = 9,
    MOST_WIND = 30, /* m/s along an axis */
    SPLASH_TICKS = 36,
    BURN_SECONDS = 10 /* of a sheep that is lit */
};

#define PI 3.14159265358979323846
#define EYE_HEIGHT 1.6
#define WATER_DIP 0.12 /* of its surface, below the top of its node */

typedef struct body {
    double position[3]; /* the middle of its feet */
    double velocity[3];
    double yaw; /* radians from -z towards +x */
    float half_width, height;
    bool grounded, blocked;
    uint64_t id; /* its name to the library */
} body;

typedef struct animal {
    body body;
    bool walking;
    double stride; /* radians */
    double soot;   /* 0 to 1 */
} animal;

/* In the order of key_names. */
typedef enum key {
    KEY_FORWARD,
    KEY_LEFT,
    KEY_BACK,
    KEY_RIGHT,
    KEY_JUMP,
    KEY_SINK,
    KEY_RUN,
    KEY_TURN_LEFT,
    KEY_TURN_RIGHT,
    KEY_TURN_UP,
    KEY_TURN_DOWN,
    KEY_DIG,
    KEY_USE,
    KEY_FLY,
    KEY_NIGHT,
    KEY_RAIN,
    KEY_WIND,
    KEY_HELP,
    KEY_FIRST_TOOL,
    KEY_COUNT = KEY_FIRST_TOOL + TOOL_COUNT
} key;

enum {
    TOOL_FLINT,
    TOOL_BUCKET,
    TOOL_TORCH
};

/* What each tool places. */
extern const block tool_blocks[TOOL_COUNT];

typedef struct settings {
    const char *folder; /* of the saves; NULL = none */
    int seed;           /* of a new world */
    int range;          /* columns loaded on each side of the player's */
    ffl_parallel_for workers;
} settings;

typedef struct game {
    settings chosen;
    art *looks;
    ffl_game *fire;
    ffl_spread_cell fuels[BLOCK_COUNT];
    terrain land;

    int tick, time_of_day; /* the second in ticks from midnight */
    double wind[2], rain;
    body player;
    double pitch;
    bool flying;
    int tool;
    animal animals[ANIMAL_COUNT];
    /* Not saved. */
    bool held[KEY_COUNT], help_hidden;
    spot splash;
    int splash_ticks, swing_ticks;
    int columns_loaded;
} game;

/* game.c. Goes on from the save in the folder, if there is one. */
game *game_open(art *looks, const settings *chosen);
void game_close(game *play);
/* Closes it, and opens its last save. */
game *game_reopen(game *play);
void game_tick(game *play);
void game_press(game *play, key pressed);
/* The one at this corner, unless its slot is taken. */
void game_load_column(game *play, int x, int z);
/* Loads the columns in range of the player, and parks the others. */
void game_stream(game *play);
void game_set_block(game *play, spot at, block kind);
void game_burn_away(game *play, spot at);
void game_douse(game *play, spot at);

static inline double game_seconds(const game *play)
{
    return (double)play->tick / TICK_RATE;
}

/* body.c. `wish` is the velocity that it tries for; its y counts in water or flight, or else makes it jump.
 */
void body_move(body *self, const terrain *land, const double wish[3], bool flying);
bool body_overlaps(const body *self, spot at);

/* player.c */
void player_tick(game *play);
void player_turn(game *play, double yaw, double pitch);
void player_eye(const game *play, double eye[3]);
void player_dig(game *play);
void player_use(game *play);
/* From the held thing's space to nodes from the eye, column major. */
void player_hand(const game *play, float matrix[16]);

/* animals.c */
void animals_start(game *play);
void animals_tick(game *play);

#endif
