#!/usr/bin/env bash
# shellcheck source=tests/programs/checks.sh
source "$(dirname "$0")/checks.sh"

# fire_in NAME [viewer arguments]: how many pixels of the village are flame.
fire_in() {
    shot "$1" --scene village --night --off light,smoke,embers "${@:2}"
    pixels_where "$1.png" "$FIERY"
}

house=$(fire_in house --time 8)
expect_holds "the first house burns, and the fire spreads" "$house > 500 && $(fire_in wood --time 70) > $house"
expect_equal "a month later" "$(fire_in ashes --time 2592000)" 0
expect_equal "rebuilt" "$(fire_in rebuilt --time 25 --press O@20)" 0
expect_holds "a click lights it" "$(fire_in lit --time 28 --press O@20 --click 0.5,0.5@21) > 100"
expect_equal "and water puts that out" "$(fire_in poured --time 28 --press O@20 --click 0.5,0.5@21 --right-click 0.5,0.5@21.2)" 0
