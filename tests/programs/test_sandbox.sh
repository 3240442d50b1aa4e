#!/usr/bin/env bash
# The sandbox's rules, played by script.
# shellcheck source=tests/programs/sandbox_checks.sh
source "$(dirname "$0")/sandbox_checks.sh"

# A house is lit, burns, is doused, and is the same after a save and a load.
play --world saved <<END
$FACE_THE_HOUSE
shot unlit.png
state unlit
press use
wait 14
shot burning.png
state burning
node -7 17 -7
press 2
press use
aim -7 20 -6
press use
aim -10 18 -7
press use
wait 8
shot doused.png
state doused
node -7 17 -7
save
wait 5
state later
load
state reloaded
END
expect_equal "fire before the flint" "$(value unlit .state.burning)" 0
expect_holds "the fire spreads" "$(value burning .state.burning) >= 10"
expect_holds "the fire shows" "$(pixels_where burning.png "$FIERY") > 200 + $(pixels_where unlit.png "$FIERY")"
expect_equal "fire after the bucket" "$(value doused .state.burning)" 0
expect_holds "the flames are gone" "$(pixels_where doused.png "$FIERY") < 20 + $(pixels_where unlit.png "$FIERY")"
expect_equal "the wall that was lit" "$(nodes .block)" "planks planks"
expect_holds "it is charred" "$(nodes .wear | cut -d' ' -f2) > 64"
expect_equal "the reloaded state" "$(value reloaded .state)" "$(value doused .state)"
[[ $(value later .state.game_hash) != "$(value doused .state.game_hash)" ]] || fail "the hash does not change"

# Left alone it burns down, and leaves coals that go cold. Rain puts out the rest.
play <<<"$FACE_THE_HOUSE
press use
press f
wait 60
state down
node -7 17 -7
rain 1
wait 240
state cold"
expect_equal "the burnt wall" "$(nodes .block)" air
expect_holds "coals" "$(value down .state.coals) > 0 && $(value down .state.burning) > 0"
expect_equal "after the rain" "$(value cold '.state.burning + .state.coals')" 0

# A change of weather counts at once.
play <<<"$FACE_THE_HOUSE
press f
go -7 26 -9
aim -7 16 -9
rain 1
wait 1
rain 0
press use
state dry"
expect_equal "a roof lit as the rain ends" "$(value dry .state.burning)" 1

# Blocks are placed and dug. A change outlasts its column's unloading, and a fire waits for the player.
play <<<"press f
go 0 16.5 10
aim 0 16.4 7
press 4
press use
node 0 17 7
aim 1 16.4 8
press dig
node 1 16 8
aim 0 17 7
press 1
press use
wait 3
go 500 30 0
state away
node 0 17 7
wait 100
go 0 16.5 10
state back
node 0 17 7
node 1 16 8"
expect_equal "the edits" "$(nodes .block)" "planks air unloaded planks air"
expect_equal "fire away and back" "$(value away .state.burning) $(value back .state.burning)" "0 1"

# Walking streams columns in, and a wall stops it.
play <<<"go 0 16.5 3
look 180 0
state start
hold w
wait 4
state walked
go -7 16.5 -3
look 0 0
wait 3
state stopped"
expect_holds "the walk" "$(value walked '.state.position[2]') > 19"
expect_holds "streaming" "$(value walked .run.columns_loaded) > $(value start .run.columns_loaded)"
expect_holds "the wall" "$(value stopped '.state.position[2]') > -6.5"

# A sheep carries fire to the wood, far from the flint. The player catches it from a campfire.
play <<<"go 0 16.5 10
sheep 1 0 16.5 7
aim 0 17 7
press use
state lit
sheep 1 -40 30 0
go -30 40 0
press f
wait 9
state carried
press f
go 0 16.5 0
wait 1
state stood
press 2
press use
state splashed"
expect_equal "the flint lights only the sheep" "$(value lit '[.state.burning_sheep, .state.burning]')" "[1,0]"
expect_holds "the sheep lights the wood" "$(value carried .state.burning) > 0"
expect_equal "the player" "$(value stood .state.burning_player) $(value splashed .state.burning_player)" "true false"

# The wind carries a forest fire its own way, and threads change nothing.
burn_wood() {
    play --threads "$2" <<<"press f
wind $1 0
$LIGHT_THE_WOOD
wait 25
go -110 40 0
state west"
}
burn_wood -9 1
blown=$(value west .state)
burn_wood -9 3
expect_equal "three threads" "$(value west .state)" "$blown"
burn_wood 9 1
expect_holds "fire to the west" "$(jq .burning <<<"$blown") > 50 + 3 * $(value west .state.burning)"

# The torch in the hand lights the ground.
play <<<"hour 0
go 0 16.5 20
look 180 -30
shot dark.png
press 3
wait 1
shot torch.png"
expect_holds "torchlight" "$(pixels_where torch.png 'r > 0.2') > 2000 + $(pixels_where dark.png 'r > 0.2')"

# The scripts that come with it still find their fires.
play <"$ROOT/examples/sandbox/scripts/tour.txt"
sed 's/^film wood 5 12$/film wood 0.25 12/' "$ROOT/examples/sandbox/scripts/wood.txt" | play
expect_equal "the film" "$(echo wood_*)" "wood_0000.png wood_0001.png wood_0002.png"
expect_holds "the film moves" "$(differing_pixels wood_0000.png wood_0002.png) > 100"
for picture in house window sheep wood_0000; do
    expect_holds "fire in $picture.png" "$(pixels_where "$picture.png" "$FIERY") > 100"
done

# A pack gives its own flame, blocks and flammability.
mkdir -p pack/textures
convert -size 16x16 xc:magenta pack/textures/wood.png
convert -size 16x16 xc:cyan pack/textures/fire.png
write_pack() {
    echo '{"nodes": [{"name": "a:wood", "tiles": ["wood.png"], "groups": {"flammable": '"$1"'}},
        {"name": "a:fire", "drawtype": "firelike", "tiles": ["fire.png"]}]}' >pack/nodes.json
    play pack --shot pack.png <<<"$FACE_THE_HOUSE
hour 12
press use
wait 3
state lit"
}
write_pack 0
expect_equal "fireproof planks" "$(value lit .state.burning)" 0
expect_holds "the pack's planks" "$(pixels_where pack.png 'g < 0.3 * r && g < 0.3 * b') > 200"
write_pack 3
expect_holds "the pack's flame" "$(value lit .state.burning) > 0 && $(pixels_where pack.png "$CYAN") > 100"

# Scripts as editors save them, and bad ones.
play <<<$'wait 1\nstate plain'
plain=$(value plain .state)
play <<<$'\xEF\xBB\xBFwait\t1 # a comment\r\n\r\nstate plain\r'
expect_equal "a script from Windows" "$(value plain .state)" "$plain"
refuse_script() {
    printf 'state early\n%s\n' "$2" >bad.txt
    expect_refusal "$1" "$BIN/fireflame-sandbox" --script bad.txt
    expect_equal "output before the refusal" "$(cat out.txt)" ""
}
refuse_script "bad.txt:2: 'dance'" "dance"
refuse_script "lacks its Z" "go 1 2"
refuse_script "too many" "wait 1 2"
refuse_script "nan" "wait nan"
refuse_script "from 0 to 1" "rain 2"
refuse_script "'z'" "press z"
refuse_script "no end" "repeat 2"
refuse_script "no repeat" "end"
refuse_script "--world" "save"
expect_refusal missing.txt "$BIN/fireflame-sandbox" --script missing.txt
expect_refusal --range "$BIN/fireflame-sandbox" --range 8
expect_refusal "no display" env -u DISPLAY -u WAYLAND_DISPLAY "$BIN/fireflame-sandbox"

# It knows the library only by the header that is installed, and only fire.c calls it.
cd "$ROOT/examples/sandbox"
expect_equal "private names" "$(grep -rliE 'ffl__|_api\.h|src/' .)" ""
expect_equal "files that call the library" "$(grep -lE '\bffl_[a-z_0-9]+\(' ./*.[ch])" ./fire.c
expect_holds "the length of fire.c" "$(wc -l <fire.c) <= 180"
