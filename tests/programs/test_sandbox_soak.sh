#!/usr/bin/env bash
# The first laps of the soak, or with SOAK_LAPS=30 its whole hour. An OpenGL error would end the program.
# shellcheck source=tests/programs/sandbox_checks.sh
source "$(dirname "$0")/sandbox_checks.sh"

laps=${SOAK_LAPS:-6}
export ASAN_OPTIONS=quarantine_size_mb=1:${ASAN_OPTIONS:-}
sed "s/^repeat 30 /repeat $laps /" "$ROOT/examples/sandbox/scripts/soak.txt" | play --world saved
value lap '[.state.seconds, .state.burning, .run[]]'

# most FILTER FROM TO: over those laps.
most() {
    jq -s "map($1) | .[$2:$3] | max" played.json
}
half=$((laps / 2))
expect_equal "game time" "$(most .state.seconds 0 "$laps")" $((120 * laps))
expect_holds "streaming" "$(most .run.columns_loaded 0 "$laps") > 200 * $laps"
expect_holds "frames" "$(most .run.frames 0 "$laps") >= 10 * $laps"
expect_holds "fire to the end" "$(most .state.burning "$half" "$laps") > 0"
expect_holds "the library's memory" "$(most .run.library_kib "$half" "$laps") <= 1.1 * $(most .run.library_kib 0 "$half")"
expect_holds "the program's memory" "$(most .run.peak_kib "$half" "$laps") <= 1.05 * $(most .run.peak_kib 0 "$half")"
