#include "common/headless.h"
#include "common/report.h"
#include "common/tally.h"
#include "sandbox/display.h"
#include "sandbox/fire.h"
#include "sandbox/modes.h"
#include "sandbox/saves.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

#define DEGREE (PI / 180)

typedef struct replay {
    const options *given;
    game *play;
    display *screen; /* NULL until something is drawn, so that most scripts need no OpenGL */
} replay;

static void draw(replay *run, const char *path)
{
    if (!run->screen)
        run->screen = display_new(run->play->looks, headless_open());
    display_draw(run->screen, run->play, run->given->width, run->given->height, NULL);
    if (path)
        display_save(run->screen, path);
}

static void pass_time(replay *run, const command *order)
{
    const long ticks = lround(order->numbers[0] * TICK_RATE);
    int frames = 0;
    for (long tick = 0; tick < ticks; tick++) {
        if (order->does != VERB_WAIT && (double)tick * order->numbers[1] >= (double)frames * TICK_RATE) {
            char path[PACK_PATH_SIZE];
            (void)snprintf(path, sizeof path, "%s_%04d.png", order->word ? order->word : "", frames++);
            draw(run, order->word ? path : NULL);
        }
        game_tick(run->play);
    }
}

static void add_hash(cJSON *json, const char *name, uint64_t hash)
{
    char text[17];
    (void)snprintf(text, sizeof text, "%016" PRIx64, hash);
    cJSON_AddStringToObject(json, name, text);
}

static void add_measures(const replay *run, cJSON *json)
{
    const terrain *land = &run->play->land;
    size_t parked_bytes = 0;
    for (size_t i = 0; i < land->parked_count; i++)
        parked_bytes += land->parked[i].changes.size + land->parked[i].fire.size;
    struct rusage usage = {0};
    getrusage(RUSAGE_SELF, &usage);
    cJSON_AddNumberToObject(json, "frames", run->screen ? run->screen->frames : 0);
    cJSON_AddNumberToObject(json, "columns_loaded", run->play->columns_loaded);
    cJSON_AddNumberToObject(json, "library_kib", (double)(tally_bytes() >> 10));
    cJSON_AddNumberToObject(json, "parked_kib", (double)(parked_bytes >> 10));
    cJSON_AddNumberToObject(json, "peak_kib", (double)usage.ru_maxrss);
}

static void print_state(const replay *run, const char *label)
{
    game *play = run->play;
    uint64_t fire_hash = 0;
    const fire_report report = fire_inspect(play, NULL, &fire_hash);
    int sheep = 0;
    for (int i = 0; i < ANIMAL_COUNT; i++)
        sheep += fire_is_on(play, &play->animals[i].body);
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "label", label);
    cJSON *state = cJSON_AddObjectToObject(json, "state");
    cJSON_AddNumberToObject(state, "seconds", game_seconds(play));
    cJSON_AddItemToObject(state, "position", cJSON_CreateDoubleArray(play->player.position, 3));
    cJSON_AddNumberToObject(state, "burning", (double)report.spread.burning);
    cJSON_AddNumberToObject(state, "burning_sheep", sheep);
    cJSON_AddBoolToObject(state, "burning_player", fire_is_on(play, &play->player));
    cJSON_AddNumberToObject(state, "coals", (double)report.coals);
    add_hash(state, "game_hash", saves_hash(play));
    add_hash(state, "fire_hash", fire_hash);
    add_measures(run, cJSON_AddObjectToObject(json, "run"));
    print_json(json);
    (void)fflush(stdout);
}

static void print_node(game *play, spot at)
{
    const column *part = terrain_column(&play->land, at);
    cJSON *json = cJSON_CreateObject();
    cJSON_AddItemToObject(json, "node", cJSON_CreateIntArray((int[]){at.x, at.y, at.z}, 3));
    cJSON_AddStringToObject(json, "block",
                            part ? block_kinds[terrain_block(&play->land, at)].name : "unloaded");
    cJSON_AddNumberToObject(json, "wear", part ? part->wear[node_index(at)] : 0);
    cJSON_AddNumberToObject(json, "intensity", (double)fire_inspect(play, part ? &at : NULL, NULL).intensity);
    print_json(json);
}

static void look(game *play, double yaw, double pitch)
{
    play->player.yaw = play->pitch = 0;
    player_turn(play, yaw, pitch);
}

static void aim(game *play, const double at[3])
{
    double eye[3];
    player_eye(play, eye);
    look(play, atan2(at[0] - eye[0], eye[2] - at[2]),
         atan2(at[1] - eye[1], hypot(at[0] - eye[0], at[2] - eye[2])));
}

static void put_body(body *self, const double at[3])
{
    memcpy(self->position, at, sizeof self->position);
    memset(self->velocity, 0, sizeof self->velocity);
}

static void obey(replay *run, const command *order)
{
    game *play = run->play;
    const double *numbers = order->numbers;
    switch (order->does) {
    case VERB_PRESS:
    case VERB_HOLD:
        game_press(play, order->pressed);
        play->held[order->pressed] = order->does == VERB_HOLD;
        break;
    case VERB_RELEASE:
        play->held[order->pressed] = false;
        break;
    case VERB_LOOK:
        look(play, numbers[0] * DEGREE, numbers[1] * DEGREE);
        break;
    case VERB_AIM:
        aim(play, numbers);
        break;
    case VERB_TURN:
        player_turn(play, numbers[0] * DEGREE, 0);
        break;
    case VERB_GO:
        put_body(&play->player, numbers);
        game_stream(play);
        break;
    case VERB_SHEEP:
        put_body(&play->animals[(int)numbers[0] - 1].body, numbers + 1);
        break;
    case VERB_HOUR:
        play->time_of_day = (int)(numbers[0] * DAY_TICKS / 24);
        break;
    case VERB_WIND:
        memcpy(play->wind, numbers, sizeof play->wind);
        break;
    case VERB_RAIN:
        play->rain = numbers[0];
        break;
    case VERB_SHOT:
        draw(run, order->word);
        break;
    case VERB_STATE:
        print_state(run, order->word);
        break;
    case VERB_NODE:
        print_node(play, spot_at(numbers));
        break;
    case VERB_LOAD:
        run->play = game_reopen(play);
        break;
    default:
        pass_time(run, order);
    }
    fire_update(run->play); /* the next command may come before the next tick */
}

int run_script(art *looks, const options *given, script *inputs)
{
    for (const command *order = inputs->commands; order < inputs->commands + inputs->count; order++)
        if ((order->does == VERB_SAVE || order->does == VERB_LOAD) && !given->chosen.folder)
            fail(EXIT_BAD_USAGE, "%s:%d: saving and loading need --world FOLDER", inputs->path, order->line);
    replay run = {given, game_open(looks, &given->chosen), NULL};
    bool going = true;
    for (size_t i = 0; going && i < inputs->count; i++) {
        command *order = &inputs->commands[i];
        if (order->does == VERB_REPEAT)
            order->rounds_left = (int)order->numbers[0];
        else if (order->does == VERB_END)
            i = --inputs->commands[order->partner].rounds_left > 0 ? order->partner : i;
        else if (order->does == VERB_SAVE)
            going = saves_write(run.play);
        else
            obey(&run, order);
    }
    if (going && given->shot) {
        draw(&run, given->shot);
        puts(given->shot);
    }
    game_close(run.play);
    if (run.screen) {
        display_free(run.screen);
        headless_close();
    }
    return going ? EXIT_SUCCESS : EXIT_BAD_FILE;
}
