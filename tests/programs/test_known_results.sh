#!/usr/bin/env bash
# shellcheck source=tests/programs/checks.sh
source "$(dirname "$0")/checks.sh"

"$BIN/fireflame-spread" --known-results >results.json

# expect_all COUNT RESULTS CONDITION: there are that many, each differs between its 16 seeds, and each holds.
expect_all() {
    expect_equal "$2 | $3, in $(jq -c "[$2 | .measured]" results.json)" \
        "$(jq "[$2 | select((.seeds | length == 16 and min < max) and $3)] | length" results.json)" "$1"
}

expect_all 1 '.thresholds[] | select(.grid == "square")' '(.measured - 0.593 | fabs) <= 0.015'
expect_all 1 '.thresholds[] | select(.grid == "cubic")' '(.measured - 0.312 | fabs) <= 0.015'
expect_all 1 '.shapes[] | select(.wind == 0)' '(.seeds | max) <= 1.15'
expect_all 3 '.shapes[] | select(.wind == 2)' '(.measured / 1.5 - 1 | fabs) <= 0.2'
expect_all 3 '.shapes[] | select(.wind == 5)' '(.measured / 3.2 - 1 | fabs) <= 0.2'
