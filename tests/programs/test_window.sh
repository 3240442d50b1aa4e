#!/usr/bin/env bash
# Real keys in a real window: after each, the screen must equal the shot with the matching flags.
# With -noreset, since a server that resets after its last client refuses the next.
[[ -n ${UNDER_XVFB:-} ]] || UNDER_XVFB=1 exec xvfb-run --auto-servernum --server-args "-screen 0 800x600x24 -noreset" env -u WAYLAND_DISPLAY "$0"
# shellcheck source=tests/programs/checks.sh
source "$(dirname "$0")/checks.sh"

# start TITLE COMMAND...
start() {
    "${@:2}" &
    program=$!
    window=$(timeout 60 xdotool search --sync --onlyvisible --name "^$1\$")
    xdotool mousemove --window "$window" 100 100 windowfocus --sync "$window"
}

# await WHAT COMMAND...: grabs the window into screen.png until the command succeeds.
await() {
    local deadline=$((SECONDS + 60))
    while ((SECONDS < deadline)); do
        import -silent -window "$window" screen.png
        "${@:2}" && return
        sleep 0.1
    done
    fail "$1: the window never showed it"
}

same_as() { (($(differing_pixels screen.png "$1") == 0)); }
differs_from() { (($(differing_pixels screen.png "$1") > 500)); }
shows() { (($(pixels_where screen.png "$1") > 500)); }

# press KEYS [viewer arguments]
press() {
    local keys
    read -ra keys <<<"$1"
    shot expected "${@:2}"
    xdotool key "${keys[@]}"
    await "after $1" same_as expected.png
}

quit() {
    xdotool keydown Escape
    wait "$program" || fail "the program ended with status $?"
    xdotool keyup Escape
}

start fireflame "$BIN/fireflame-view" --size 320x240 --time 0.3
await "the help" shows 'r + g + b == 3'
press h
press 1 --off flame
press "1 2" --off halo
press "3 4 5" --off halo,shimmer,flicker,light
press "2 3 4 5 6 7" --off embers,smoke
press "6 7 8" --calm
press "8 c" --cutout
press "c x" --split
press "x n" --night
press "n t t" --quality low
press "t t b" --target rgba8
press "b period period period" --time 0.4
press "comma comma comma Tab" --scene single
press "r Tab" --scene field

moves() {
    cp screen.png before.png
    xdotool "${@:2}"
    await "$1" differs_from before.png
    sleep 0.5
    import -silent -window "$window" screen.png
}
moves "orbiting" mousedown 1 sleep 0.5 mousemove_relative 60 20 sleep 0.5 mouseup 1
moves "zooming" click 4
moves "flying" key f keydown w sleep 1 keyup w
moves "running the clock" key space
quit

# R reads a strip and its .mcmeta again, and keeps the old ones if either is bad.
convert -size 16x16 xc:orange xc:cyan -append strip.png
start fireflame "$BIN/fireflame-view" strip.png --scene single --size 320x240 --time 0.3
await "the help" shows 'r + g + b == 3'
press h strip.png --scene single
convert -size 8x8 xc:red xc:lime xc:blue -append strip.png
echo '{"animation": {"interpolate": true, "frames": [2, {"index": 0, "time": 10}]}}' >strip.png.mcmeta
press r strip.png --scene single
shot kept strip.png --scene single --cutout
echo '{"animation": 1}' >strip.png.mcmeta
xdotool key r c
await "the strip from before" same_as kept.png
quit

# A scene's own key, and a click.
start fireflame "$BIN/fireflame-view" --scene courtyard --size 320x240 --time 0.3
await "the help" shows 'r + g + b == 3'
press h --scene courtyard
press k --scene courtyard --press K@0.3
shot expected --scene courtyard --time 0.4 --press K@0.3 --click 0.725,0.5@0.3
shot unclicked --scene courtyard --time 0.4 --press K@0.3
expect_holds "the click hits a fire" "$(differing_pixels expected.png unclicked.png) > 100"
xdotool mousemove --window "$window" 232 120 sleep 0.5 click 1
for _ in {1..3}; do
    moves "stepping" key period
done
await "the click" same_as expected.png
quit

# With no flag, the window falls back to the best there is.
for level in 3.3 es3; do
    with_gl "$level" start fireflame "$BIN/fireflame-view" --size 320x240 --time 0.3
    await "the help on $level" shows 'r + g + b == 3'
    with_gl "$level" press h --gl "$level"
    quit
done

# The window's own framebuffer, with no stencil lent.
with_gl 3.3 start "fireflame minimal" "$BIN/fireflame-minimal"
await "the minimal example's fire" shows "$FIERY"
quit
