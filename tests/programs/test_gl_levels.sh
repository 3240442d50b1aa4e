#!/usr/bin/env bash
# Each scene on OpenGL 3.3 and ES 3.0, against its picture on 4.5.
# shellcheck source=tests/programs/checks.sh
source "$(dirname "$0")/checks.sh"

# Over every pixel and channel, from 0 to 255.
mean_difference() {
    convert "$1" "$2" -alpha off -compose difference -composite -format '%[fx:255*mean]' info:
}

# expect_alike LEAST MOST [viewer arguments]. A mean over the whole picture could miss a small fire, so
# the fiery pixels are counted too, and bounded as a share of those on 4.5.
expect_alike() {
    local view=(--size 192x128 --time 4 "${@:3}") level fire share
    shot best --gl 4.5 "${view[@]}"
    fire=$(pixels_where best.png "$FIERY")
    expect_holds "fire in ${*:3}" "$fire > 100"
    for level in 3.3 es3; do
        # With MESA_DEBUG, an OpenGL error is printed.
        MESA_DEBUG=1 with_gl "$level" shot "$level" --gl "$level" "${view[@]}" 2>warnings.txt
        expect_equal "warnings from ${*:3} on $level" "$(cat warnings.txt)" ""
        expect_holds "${*:3} on $level" "$(mean_difference best.png "$level.png") <= 2"
        share="$(pixels_where "$level.png" "$FIERY") / $fire"
        expect_holds "fire in ${*:3} on $level" "$1 <= $share && $share <= $2"
    done
}

for scene in gallery single field forest courtyard kinds mane indoors; do
    expect_alike 0.95 1.05 --scene "$scene"
done
expect_alike 0.95 1.05 --scene mane --press O --samples 4 --target rgba8
# Below 4.5, water and glass no longer tint the fire behind them, so more of it counts. None may be hidden.
expect_alike 1.05 1.25 --scene water

water=(--size 192x128 --time 4 --scene water)
for level in 3.3 es3; do
    with_gl "$level" shot unasked "${water[@]}"
    expect_equal "the default where $level is the best" "$(differing_pixels "$level.png" unasked.png)" 0
    shot capped --gl "$level" "${water[@]}"
    expect_equal "--gl $level where there is better" "$(differing_pixels "$level.png" capped.png)" 0
done
