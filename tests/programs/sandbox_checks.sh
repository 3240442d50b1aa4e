#!/usr/bin/env bash
# Sourced by the sandbox's tests.
# shellcheck source=tests/programs/checks.sh
source "$ROOT/tests/programs/checks.sh"

# play [arguments] <SCRIPT
play() {
    "$BIN/fireflame-sandbox" --size 192x128 --range 2 --script /dev/stdin "$@" | sed '/\.png$/d' >played.json
}

# value LABEL FILTER: from what the last script's `state LABEL` printed.
value() {
    jq -c --arg wanted "$1" "select(.label == \$wanted) | $2" played.json
}

# nodes FILTER: from each of its `node` commands.
nodes() {
    jq -r "select(.node) | $1" played.json | paste -sd' '
}

export FACE_THE_HOUSE='hour 22
wind 0 0
go -7 16.5 -2.5
aim -7 17 -7'

export LIGHT_THE_WOOD='go -60 40 0
sheep 1 -60 38 0
aim -60 38.4 0
press use'
