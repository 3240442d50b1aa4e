#!/usr/bin/env bash
# Real keys and a real mouse in a real window. What they did is read from the save.
# With -noreset, since a server that resets after its last client refuses the next.
[[ -n ${UNDER_XVFB:-} ]] || UNDER_XVFB=1 exec xvfb-run --auto-servernum --server-args "-screen 0 800x600x24 -noreset" env -u WAYLAND_DISPLAY "$0"
# shellcheck source=tests/programs/sandbox_checks.sh
source "$(dirname "$0")/sandbox_checks.sh"

play --world sandbox-world <<<"$FACE_THE_HOUSE
press 2
save"
"$BIN/fireflame-sandbox" --size 320x240 --range 2 &
program=$!
window=$(timeout 60 xdotool search --sync --onlyvisible --name '^fireflame sandbox$')
xdotool mousemove --window "$window" 100 100 windowfocus --sync "$window"

# await WHAT COMMAND...
await() {
    local deadline=$((SECONDS + 90))
    until "${@:2}"; do
        ((SECONDS < deadline)) || fail "$1 never came"
        sleep 0.3
    done
}

shows() {
    import -silent -window "$window" screen.png
    (($(pixels_where screen.png "$1") > 400))
}

# saved FILTER: presses F5, and asks a copy of the save.
saved() {
    xdotool key F5
    sleep 0.5
    rm -rf copy
    mkdir copy
    cp sandbox-world/{world,fire} copy
    play --world copy <<<"state saved"
    [[ $(value saved ".state | $1") == true ]]
}

await "the help" shows 'r + g + b == 3'
xdotool click 1 key 1 click 3
await "fire on the screen" shows "$FIERY"
await "fire in the save" saved '.burning > 0'
xdotool key 2 e
await "the bucket" saved '.burning == 0'
xdotool key n
await "daylight" shows 'g > 0.4 && g > 1.1 * r'
xdotool keydown s
await "walking back" saved '.position[2] > 0'
xdotool keyup s

# A quarter turn to the right, so that forward is towards +x.
xdotool mousemove_relative 1 0 sleep 0.5
for _ in 1 2 3 4 5 6; do xdotool mousemove_relative 105 0 sleep 0.3; done
xdotool keydown w
await "walking right" saved '.position[0] > -4'
xdotool keyup w key F9

before=$(value saved .state.seconds)
xdotool sleep 1 key Escape keydown Escape
wait "$program" || fail "the program ended with status $?"
xdotool keyup Escape
play --world sandbox-world <<<"state last"
expect_holds "the save on leaving" "$(value last .state.seconds) > $before"
