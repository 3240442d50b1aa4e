#!/usr/bin/env bash
# The sandbox's two files: in mid-burn, deleted, damaged, and cut off in mid-save.
# shellcheck source=tests/programs/sandbox_checks.sh
source "$(dirname "$0")/sandbox_checks.sh"

# state_in FOLDER [arguments]
state_in() {
    play --world "$@" <<<"state loaded"
    value loaded .state
}

# A blaze, with coals, a burning sheep and a burning wood out of range, goes on as if never saved.
play --world old <<<"press f
$LIGHT_THE_WOOD
wait 15
$FACE_THE_HOUSE
press use
wait 45
sheep 2 -3 16.5 -2
aim -3 17 -2
press use
save
state old
wait 10
state new
go -60 40 0
wait 5
state wood"
old=$(value old .state)
new=$(value new .state)
wood=$(value wood .state)
expect_equal "what burns" "$(value old '[.state.burning, .state.coals, .state.burning_sheep, .run.parked_kib] | min > 0')" true
expect_equal "the files" "$(cd old && echo *)" "fire world"
expect_equal "the saved blaze" "$(state_in old)" "$old"
cp -r old new
play --world new <<<$'wait 10\nsave\ngo -60 40 0\nwait 5\nstate wood'
expect_equal "ten seconds on" "$(state_in new)" "$new"
expect_equal "the wood that was out of range" "$(play --world new <<<$'go -60 40 0\nwait 5\nstate wood' && value wood .state)" "$wood"
cp -r old narrow
play --world narrow --range 1 <<<"save"
expect_equal "by way of another range" "$(state_in narrow | jq .burning)" "$(jq .burning <<<"$old")"

# Without its fire the world is as it was, and all is out: near, far and on the sheep.
expect_out() {
    play --world "$1" 2>error.txt <<<$'node -7 17 -7\nwait 1\nstate near\ngo -60 40 0\nwait 1\nstate far'
    for place in near far; do
        expect_equal "$1: fire $place" "$(value $place '.state.burning + .state.coals + .state.burning_sheep')" 0
    done
    expect_equal "$1: the burnt wall" "$(nodes .block)" air
}
cp -r old deleted
rm deleted/fire
expect_out deleted
expect_equal "warnings" "$(cat error.txt)" ""
cp -r old damaged
truncate -s -9 damaged/fire
expect_out damaged
grep -q "damaged/fire is damaged" error.txt || fail "no warning of the damaged fire"
printf X | dd of=damaged/world bs=1 seek=999 conv=notrunc status=none
expect_refusal "damaged/world is damaged" "$BIN/fireflame-sandbox" --world damaged --shot unseen.png

# The kernel kills it as a file reaches a size: in the world's file, then in the fire's.
printf 'wait 10\nsave\n' >later.txt
world_size=$(stat -c %s new/world)
expect_holds "the fire's file is the larger" "$(stat -c %s new/fire) > $world_size + 1"
for size in 1 $((world_size / 2)) $((world_size + 1)); do
    cp -r old "cut$size"
    status=0
    prlimit --core=0 --fsize="$size" "$BIN/fireflame-sandbox" --range 2 --world "cut$size" --script later.txt || status=$?
    expect_equal "the end at $size bytes" "$(kill -l "$status")" XFSZ
    expect_equal "after a crash at $size bytes" "$(state_in "cut$size")" "$old"
    play --world "cut$size" <later.txt
    expect_equal "the next save" "$(state_in "cut$size")" "$new"
done

# What a crash leaves just before the first rename, and between the two.
cp -r old before
cp new/world before/world.new
cp new/fire before/fire.new
expect_equal "before the renames" "$(state_in before)" "$old"
cp -r old between
cp new/world between/world
cp new/fire between/fire.new
expect_equal "between the renames" "$(state_in between)" "$new"

expect_refusal "cannot save in no/such" "$BIN/fireflame-sandbox" --range 1 --world no/such --script later.txt
