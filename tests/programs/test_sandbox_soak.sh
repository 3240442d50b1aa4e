#!/usr/bin/env bash
# The first laps of the soak, or with SOAK_LAPS=30 its whole hour. An OpenGL error would end the program.
# shellcheck source=tests/programs/sandbox_checks.sh
source "$(dirname "$0")/sandbox_checks.sh"

# The library's arrays grow to fit the largest blaze, which is in the first four laps.
laps=${SOAK_LAPS:-8}
export ASAN_OPTIONS=quarantine_size_mb=1:${ASAN_OPTIONS:-}
sed "s/^repeat 30 /repeat $laps /" "$ROOT/examples/sandbox/scripts/soak.txt" | play --world saved
value lap '[.state.seconds, .run[]]'

# of LABEL FILTER SUMMARY: the second picks a number from each lap, and the third sums them up.
of() {
    value "$1" "$2" | jq -s "$3"
}
half=$((laps / 2))
expect_equal "game time" "$(of lap .state.seconds last)" $((120 * laps))
expect_holds "streaming" "$(of lap .run.columns_loaded last) > 150 * $laps"
expect_holds "frames" "$(of lap .run.frames last) >= 10 * $laps"
expect_holds "a blaze, and fire in every lap" "$(of blaze .state.burning max) > 500 && $(of lit .state.burning min) > 0"
expect_holds "burnt land out of range" "$(of lap .run.parked_kib last) > 0"
for measure in library_kib peak_kib; do
    expect_holds "$measure" "$(of lap ".run.$measure" last) <= 1.03 * $(of lap ".run.$measure" ".[:$half] | max")"
done
