#!/usr/bin/env bash
# The first examples of docs/integration.md and docs/parts.md are short. They and the one at the top of the header
# put fire in a window.
# shellcheck source=tests/programs/checks.sh
source "$ROOT/tests/programs/checks.sh"

first_example() {
    awk '/^```/ && inside { exit } inside; $0 == "```c" { inside = 1 }' "$ROOT/docs/$1.md"
}

# play PAGE CONTEXT
play() {
    xvfb-run --auto-servernum env -u WAYLAND_DISPLAY "$BIN/manual-$1" "$2" >counts.txt
}

expect_holds "lines in the whole of fire" "$(first_example integration | wc -l) <= 50"
expect_holds "calls in it" "$(first_example integration | grep -oE '\bffl_\w+\(' | sort -u | wc -l) <= 12"
expect_holds "lines in one flame" "$(first_example parts | wc -l) < 25"

for run in integration:core integration:plain header:core; do
    play "${run%:*}" "${run#*:}"
    read -r unlit lit restored rained planks hurts error <counts.txt
    expect_holds "fiery pixels in $run" "$unlit == 0 && $lit > 1500 && $restored > 1500"
    expect_holds "after the rain" "$rained < 100 && $planks > 0 && $planks < 16"
    expect_holds "the mob is hurt" "$hurts > 10"
    expect_equal "the OpenGL error" "$error" 0
done

play parts core
read -r without with error <counts.txt
expect_holds "one flame" "$without == 0 && $with > 1500 && $error == 0"
