#!/usr/bin/env bash
# shellcheck source=tests/programs/checks.sh
source "$(dirname "$0")/checks.sh"

# fire_in NAME [viewer arguments]: how many pixels of the forest are flame.
fire_in() {
    shot "$1" --scene forest --off light,smoke,embers "${@:2}"
    pixels_where "$1.png" "$FIERY"
}

start=$(fire_in start --time 0)
blaze=$(fire_in blaze --time 25)
expect_holds "the fire starts small and grows" "$start > 0 && $blaze > 4 * $start"
expect_equal "the same arguments again" "$(fire_in again --time 25) $(differing_pixels blaze.png again.png)" "$blaze 0"
expect_equal "a month later" "$(fire_in ashes --time 2592000)" 0
expect_equal "after a downpour" "$(fire_in rain --time 25 --press KK@10)" 0
expect_equal "regrown" "$(fire_in regrown --time 25 --press O@20)" 0
expect_holds "a click lights it" "$(fire_in lit --time 25 --press O@20 --click 0.5,0.7@21) > 20"
expect_equal "water on the first flames" "$(fire_in poured --time 5 --right-click 0.38,0.7@0.5)" 0
fire_in turned --time 25 --press GJJ@1 >/dev/null
expect_holds "the wind steers it" "$(differing_pixels blaze.png turned.png) > 5000"
