/* Inputs from a file, a command a line. */
#ifndef SANDBOX_SCRIPT_H
#define SANDBOX_SCRIPT_H

#include "sandbox/game.h"

enum {
    MOST_NUMBERS = 4
};

typedef enum verb {
    VERB_PRESS,
    VERB_HOLD,
    VERB_RELEASE,
    VERB_LOOK,
    VERB_AIM,
    VERB_TURN,
    VERB_GO,
    VERB_SHEEP,
    VERB_HOUR,
    VERB_WIND,
    VERB_RAIN,
    VERB_WAIT,
    VERB_PLAY,
    VERB_FILM,
    VERB_SHOT,
    VERB_STATE,
    VERB_NODE,
    VERB_SAVE,
    VERB_LOAD,
    VERB_REPEAT,
    VERB_END,
    VERB_COUNT
} verb;

typedef struct command {
    verb does;
    int line;
    const char *word; /* in the script's text */
    key pressed;
    double numbers[MOST_NUMBERS];
    size_t partner; /* of an end: its repeat */
    int rounds_left;
} command;

typedef struct script {
    const char *path;
    char *text;
    command *commands;
    size_t count;
} script;

/* A bad line ends the program, before any is run. */
script script_read(const char *path);
void script_free(script *inputs);

#endif
