#include "sandbox/script.h"

#include "common/flags.h"
#include "common/report.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define BLANKS " \t\r"
#define PLACE                                                                                                \
    {"X", -WORLD_EDGE, WORLD_EDGE}, {"Y", 0, 1000},                                                          \
    {                                                                                                        \
        "Z", -WORLD_EDGE, WORLD_EDGE                                                                         \
    }
#define SECONDS                                                                                              \
    {                                                                                                        \
        "SECONDS", 0, 86400                                                                                  \
    }

typedef struct number_form {
    const char *name;
    double low, high;
} number_form;

typedef struct form {
    const char *name;
    const char *word; /* what comes before its numbers, if anything */
    number_form numbers[MOST_NUMBERS];
} form;

/* In the order of `verb`. */
static const form forms[VERB_COUNT] = {
    {"press", .word = "KEY"},
    {"hold", .word = "KEY"},
    {"release", .word = "KEY"},
    {"look", .numbers = {{"YAW", -360, 360}, {"PITCH", -90, 90}}},
    {"aim", .numbers = {PLACE}},
    {"turn", .numbers = {{"DEGREES", -360, 360}}},
    {"go", .numbers = {PLACE}},
    {"sheep", .numbers = {{"NUMBER", 1, ANIMAL_COUNT}, PLACE}},
    {"hour", .numbers = {{"HOUR", 0, 24}}},
    {"wind", .numbers = {{"X", -MOST_WIND, MOST_WIND}, {"Z", -MOST_WIND, MOST_WIND}}},
    {"rain", .numbers = {{"AMOUNT", 0, 1}}},
    {"wait", .numbers = {SECONDS}},
    {"play", .numbers = {SECONDS, {"RATE", 0.001, TICK_RATE}}},
    {"film", "STEM", {SECONDS, {"RATE", 0.001, TICK_RATE}}},
    {"shot", .word = "FILE"},
    {"state", .word = "LABEL"},
    {"node", .numbers = {PLACE}},
    {.name = "save"},
    {.name = "load"},
    {"repeat", .numbers = {{"COUNT", 1, 1000000}}},
    {.name = "end"},
};

/* In the order of `key`. */
static const char *const key_names[KEY_COUNT + 1] = {
    "w", "a", "s", "d", "space", "shift", "ctrl", "left", "right", "up", "down", "dig", "use", "f",
    "n", "r", "g", "h", "1",     "2",     "3",    "4",    "5",     "6",  "7",    "8",   "9",   NULL};

static const char *next_word(char **rest, const char *where, const char *wanted)
{
    const char *word = strtok_r(NULL, BLANKS, rest);
    if (!word)
        fail(EXIT_BAD_FILE, "%s lacks its %s", where, wanted);
    return word;
}

static command read_command(const char *path, int line, const char *name, char **rest)
{
    command order = {.line = line};
    while (order.does < VERB_COUNT && strcmp(forms[order.does].name, name) != 0)
        order.does++;
    if (order.does == VERB_COUNT)
        fail(EXIT_BAD_FILE, "%s:%d: '%.40s' is no command; --help lists them", path, line, name);
    const form *shape = &forms[order.does];
    char where[PACK_PATH_SIZE];
    (void)snprintf(where, sizeof where, "%s:%d: %s", path, line, name);
    if (shape->word)
        order.word = next_word(rest, where, shape->word);
    if (order.does <= VERB_RELEASE)
        order.pressed = (key)parse_choice(where, order.word, key_names);
    for (int i = 0; i < MOST_NUMBERS && shape->numbers[i].name; i++) {
        const number_form *number = &shape->numbers[i];
        order.numbers[i] = parse_number(where, next_word(rest, where, number->name));
        if (!(order.numbers[i] >= number->low && order.numbers[i] <= number->high))
            fail(EXIT_BAD_FILE, "%s takes %s from %.10g to %.10g", where, number->name, number->low,
                 number->high);
    }
    const char *extra = strtok_r(NULL, BLANKS, rest);
    if (extra)
        fail(EXIT_BAD_FILE, "%s has a word too many: '%.40s'", where, extra);
    return order;
}

static void pair_loops(script *inputs)
{
    size_t open = SIZE_MAX; /* until its end, a repeat's partner is the one around it */
    for (size_t i = 0; i < inputs->count; i++) {
        command *order = &inputs->commands[i];
        order->partner = open;
        if (order->does == VERB_END && open == SIZE_MAX)
            fail(EXIT_BAD_FILE, "%s:%d: end has no repeat", inputs->path, order->line);
        if (order->does == VERB_END || order->does == VERB_REPEAT)
            open = order->does == VERB_REPEAT ? i : inputs->commands[open].partner;
    }
    if (open != SIZE_MAX)
        fail(EXIT_BAD_FILE, "%s:%d: repeat has no end", inputs->path, inputs->commands[open].line);
}

script script_read(const char *path)
{
    size_t size = 0;
    script inputs = {.path = path, .text = read_file(path, &size)};
    if (!inputs.text)
        fail(EXIT_BAD_FILE, "cannot read %s: %s", path, strerror(errno));
    if (strlen(inputs.text) != size)
        fail(EXIT_BAD_FILE, "%s is not UTF-8 text", path);
    char *unread =
        inputs.text + (strncmp(inputs.text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0); /* a byte order mark */
    for (int line = 1; unread; line++) {
        char *text = strsep(&unread, "\n");
        text[strcspn(text, "#")] = '\0';
        char *rest = NULL;
        const char *name = strtok_r(text, BLANKS, &rest);
        if (!name)
            continue;
        inputs.commands = grow(inputs.commands, inputs.count, sizeof *inputs.commands);
        inputs.commands[inputs.count++] = read_command(path, line, name, &rest);
    }
    pair_loops(&inputs);
    return inputs;
}

void script_free(script *inputs)
{
    free(inputs->text);
    free(inputs->commands);
}
