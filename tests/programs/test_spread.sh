#!/usr/bin/env bash
# shellcheck source=tests/programs/checks.sh
source "$(dirname "$0")/checks.sh"
spread=$BIN/fireflame-spread

[[ $("$spread" --help) == Usage:* ]] || fail "--help"
for scenario in forest village; do
    land=(--scenario "$scenario" --seed 7 --json)
    whole=$("$spread" "${land[@]}" --ticks 700 --map "$scenario.png")
    expect_equal "$scenario's JSON" \
        "$(jq '.tick == 700 and .burning > 50 and .burnt > 50 and (.hash | test("^[0-9a-f]{16}$"))' <<<"$whole")" true
    expect_equal "$scenario on threads" "$("$spread" "${land[@]}" --ticks 700 --threads 3)" "$whole"
    "$spread" "${land[@]}" --ticks 333 --save fire.bin >/dev/null
    expect_equal "$scenario from a save" "$("$spread" --load fire.bin --ticks 367 --json)" "$whole"
    expect_equal "with its flags again" "$("$spread" "${land[@]}" --load fire.bin --ticks 367)" "$whole"
    [[ $("$spread" "${land[@]}" --ticks 700 --seed 8) != "$whole" ]] || fail "the seed changes nothing"
    expect_holds "$scenario's map has fire" "$(pixels_where "$scenario.png" 'r > 0.9') > 500"
    expect_holds "and unburnt fuel" "$(pixels_where "$scenario.png" 'r == 0 && g > 0.2 && b > 0.3') > 100000"
done
expect_equal "a downpour" "$("$spread" --load fire.bin --rain 1 --ticks 3000 --json | jq .burning)" 0

head -c 100 fire.bin >short.bin
expect_refusal "short.bin: FFL_ERROR_CORRUPT" "$spread" --load short.bin
expect_refusal "FFL_ERROR_CORRUPT" "$spread" --load /dev/null
expect_refusal "no fire save" "$spread" --load forest.png
expect_refusal "absent.bin" "$spread" --load absent.bin
expect_refusal "directory" "$spread" --load .
expect_refusal "another --scenario" "$spread" --load fire.bin --scenario forest
expect_refusal "nowhere/fire.bin" "$spread" --ticks 0 --save nowhere/fire.bin
expect_refusal "'city'" "$spread" --scenario city
expect_refusal "'-1'" "$spread" --ticks -1
expect_refusal "'1.5'" "$spread" --seed 1.5
expect_refusal "'0'" "$spread" --threads 0
expect_refusal "'40'" "$spread" --side 40
expect_refusal "'stray'" "$spread" stray
