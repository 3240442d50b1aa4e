#!/usr/bin/env bash
# A pack's fields and its override.txt mean what they do in Luanti, as the inspector and the viewer show them.
# shellcheck source=tests/programs/checks.sh
source "$(dirname "$0")/checks.sh"

mkdir -p pack/textures
convert -size 16x32 xc:'#20c04000' -fill '#f08020' -draw 'rectangle 4,0 11,31' PNG32:pack/textures/flame.png
convert -size 16x48 xc:'#30e0f0' pack/textures/cyan_flame.png
convert -size 16x128 xc:'#f08020' xc:'#30e0f0' +append pack/textures/sheet_fire.png
convert -size 16x16 xc:'#20c040' pack/textures/moss.png
jq -n '{name: "flame.png", animation: {type: "vertical_frames"}} as $flame | {nodes: [
    {name: "rooted", drawtype: "plantlike_rooted", tiles: ["moss.png"], special_tiles: [$flame, $flame]},
    {name: "unrooted", tiles: ["moss.png"], special_tiles: [$flame]},
    {name: "second", drawtype: "plantlike", tiles: ["moss.png", $flame]},
    {name: "twice", drawtype: "firelike", tiles: [$flame, ($flame | .name = "cyan_flame.png")]},
    {name: "opaque", drawtype: "nodebox", tiles: [$flame]},
    {name: "clipped", drawtype: "nodebox", use_texture_alpha: "clip", tiles: [$flame]},
    {name: "palette", drawtype: "firelike", paramtype2: "color", palette: "moss.png", tiles: [$flame]},
    {name: "idle_palette", drawtype: "firelike", palette: "moss.png", tiles: [$flame]},
    {name: "black", drawtype: "firelike", color: "#000000", tiles: [$flame]}
    ] | map(.light_source = 12), entities: [
    {name: "left"}, {name: "right", initial_sprite_basepos: {x: 3, y: 0}}
    ] | map(. + {visual: "upright_sprite", textures: ["sheet_fire.png"], spritediv: {x: 2, y: 8}})}' >pack/nodes.json

# listed RULE NODE FIELDS
listed() {
    "$BIN/fireflame-inspect" pack --rule "$1" --json | jq -c "[.flames[] | select(.node == \"$2\") | $3]"
}
single() {
    shot "$1" pack --scene single --node "$1" --off light,embers,smoke,halo "${@:2}"
}
MOSSY='g > 0.2 && r < 0.5 * g && b < 0.6 * g'

expect_equal "a rooted plant" "$(listed art rooted '[.list, .tile, .frames]')" '[["special_tiles",0,2]]'
expect_equal "special tiles that are no plant" "$(listed art unrooted .list)" '[]'
single rooted
convert rooted.png -crop 100%x50% +repage half.png
expect_holds "the plant burns above its block" "$(pixels_where half-0.png "$FIERY") > 300 && $(pixels_where half-1.png "$FIERY") < 100"
expect_holds "and the block is drawn" "$(pixels_where half-1.png "$MOSSY") > 2000"

expect_equal "the name rule on tiles that are never drawn" "$(listed name twice .drawn) $(listed name second .drawn)" '[true,false] [false]'
expect_equal "the art rule on them" "$(listed art twice .tile) $(listed art second .tile)" '[0] []'
"$BIN/fireflame-inspect" pack --rule art --why second | grep -q "tile 1, flame.png: passed over: its drawtype never draws it" ||
    fail "--why does not say that a tile is never drawn"
single twice --rule name
expect_holds "only the first tile burns" "$(pixels_where twice.png "$FIERY") > 1000 && $(pixels_where twice.png "$CYAN") == 0"
expect_refusal "no flame that can be drawn" single second --rule name

single opaque --rule name
single clipped --rule name
expect_holds "alpha is ignored unless the node asks" "$(pixels_where opaque.png "$MOSSY") > 1000 && $(pixels_where clipped.png "$MOSSY") == 0"

for node in palette idle_palette black; do single $node; done
expect_holds "a palette needs a paramtype2" "$(pixels_where idle_palette.png "$FIERY") > 1000 && $(pixels_where palette.png "$FIERY") == 0"
expect_equal "a black flame's light" "$(pixels_where black.png 'r + g + b > 0.05')" 0

expect_equal "a sprite's frames" "$("$BIN/fireflame-inspect" pack | grep -A 1 '^left entity' | grep -o '16x16, [0-9]* frames')" "16x16, 8 frames"
for time in 0.3 0.45; do
    single left --time $time
    single right --time $time
    expect_holds "a sprite keeps to its column" "$(pixels_where left.png "$FIERY") > 1000 && $(pixels_where left.png "$CYAN") == 0"
    expect_holds "which its basepos picks" "$(pixels_where right.png "$FIERY") == 0 && $(pixels_where right.png "$CYAN") > 1000"
done

jq '.aliases = {old: "black"}' pack/nodes.json >aliased.json && mv aliased.json pack/nodes.json
cat >clean.txt <<'END'
palette all moss.png
# A later line wins.
palette inventory,* cyan_flame.png

  old top,align_world=2 cyan_flame.png
clipped left,top moss.png
opaque overlay_front flame.png
rooted special1 cyan_flame.png
absent all moss.png
END
overridden() {
    "$BIN/fireflame-inspect" pack --rule "$1" --json | jq -c '[.flames[] | select(.image == "cyan_flame.png") | [.node, .tile, .frames]]'
}
cp clean.txt pack/textures/override.txt
expect_equal "overrides keep the animation" "$(overridden art 2>&1)" '[["rooted",0,3],["palette",0,3],["black",0,3]]'
expect_equal "the faces that keep their tile" "$(listed name clipped .tile)" '[1,2,4]'
expect_equal "an overlay's face" "$("$BIN/fireflame-inspect" pack --rule art --why opaque --json |
    jq -c '[.tiles[] | select(.list == "overlay_tiles" and .image != "") | .tile]')" '[5]'
{ printf '\xef\xbb\xbf' && sed 's/$/\r/;1,2d' clean.txt; } >pack/textures/override.txt
expect_equal "a BOM and CRLF" "$(overridden art 2>&1)" '[["rooted",0,3],["palette",0,3],["black",0,3]]'
printf '%s\n' "black all" "black roof,top cyan_flame.png" >pack/textures/override.txt
expect_equal "good targets beside bad ones" "$(overridden art 2>warnings.txt)" '[["black",0,3]]'
grep -q 'override.txt, line 1: black needs' warnings.txt || fail "a short line is not named"
grep -q 'override.txt, line 2: black: "roof"' warnings.txt || fail "a bad target is not named"
