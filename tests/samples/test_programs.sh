#!/usr/bin/env bash
# Opens the files that each release's programs wrote. The figures are those that the release itself printed.
# shellcheck source=tests/programs/sandbox_checks.sh
source "$ROOT/tests/programs/sandbox_checks.sh"
samples=$ROOT/tests/samples

# expect_world FOLDER HOUSE WOOD: a house and a wood that burn, as they were released and when saved again.
expect_world() {
    cp -r "$samples/$1" .
    for turn in "as released" "saved again"; do
        play --world "$1" <<<$'state near\nnode -7 17 -7\nnode -7 18 -11\nnode -10 17 -11\nsave\ngo -60 40 0\nstate far'
        expect_equal "$1 $turn: the house" "$(value near '.state | [.seconds, .burning, .burning_sheep, .coals]')" "$2"
        expect_equal "$1 $turn: its blocks" "$(nodes .block)" "air glass planks"
        expect_equal "$1 $turn: the wood, out of range" "$(value far .state.burning)" "$3"
    done
}
expect_world world_0_1 "[54,124,1,3]" 34
expect_world world_0_2 "[60,57,1,3]" 234

# The land is not in the save, so this also holds the village to what its seed made in 0.1.0.
village_after() {
    "$BIN/fireflame-spread" --load "$samples/village_0_1.save" --ticks "$1" --json | jq -c '[.tick, .burning, .burnt, .hash]'
}
expect_equal "the village" "$(village_after 0)" '[400,166,39,"15c0cf302028ae5c"]'
expect_equal "the village, burning on" "$(village_after 200)" '[600,153,132,"a1a7bf526a1e5b6e"]'

# expect_pack FOLDER FIRE: each flame is its node, image, frames, milliseconds a frame and core in percent.
expect_pack() {
    "$BIN/fireflame-inspect" "$samples/$1" --json >flames.json 2>warnings.txt
    expect_equal "$1: its flames" "$(jq -c '[.flames[] | [.node, .image, .frames, .frame_ms, (.core | map(100 * . | round))]]' flames.json)" \
        "[[\"own:brazier\",\"own_fire.png\",2,100,[0,69,0]],$2]"
    expect_equal "$1: its entities" "$(jq -c .flame_entities flames.json)" '["own:burning"]'
    shot brazier "$samples/$1" --scene single --node own:brazier 2>>warnings.txt
    expect_holds "$1: its mesh burns green" "$(pixels_where brazier.png 'g > 0.4 && g > 1.5 * r') > 500"
    expect_equal "$1: warnings" "$(cat warnings.txt)" ""
}
expect_pack pack_0_1 '["own:fire","own_fire.png",2,250,[100,69,8]]'
# Its override.txt names the fire by an alias.
expect_pack pack_0_2 '["own:fire","own_blue_fire.png",2,250,[8,69,100]]'
