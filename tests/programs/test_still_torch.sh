#!/usr/bin/env bash
# A still torch on a mesh whose faces end with its stick gets a living flame above that.
# shellcheck source=tests/programs/checks.sh
source "$(dirname "$0")/checks.sh"

mkdir -p pack/textures pack/models
convert -size 16x16 xc:none +antialias -fill '#6B5238' -draw 'rectangle 7,8 8,15' -fill '#FFD800' -draw 'rectangle 7,6 8,7' \
    PNG32:pack/textures/stick.png
{
    printf 'v %s -0.5 %s\nv %s 0.125 %s\n' -0.06 -0.06 -0.06 -0.06 0.06 -0.06 0.06 -0.06 0.06 0.06 0.06 0.06 -0.06 0.06 -0.06 0.06
    printf 'vt %s %s\n' 0.4375 0 0.4375 0.625 0.5625 0.625 0.5625 0
    printf 'f %s/1 %s/2 %s/3 %s/4\n' 1 2 4 3 3 4 6 5 5 6 8 7 7 8 2 1
} >pack/models/stick.obj
jq -n '{nodes: [{name: "a:torch", light_source: 14}, {name: "a:grouped", light_source: 6, groups: {torch: 1, flower: 0}},
                {name: "a:pointed", tiles: [{name: "stick.png", flame: {point: [0.5, 0.45]}}]},
                {name: "a:redstone_torch", light_source: 14}, {name: "a:dim", light_source: 6}] |
        map({drawtype: "mesh", mesh: "stick.obj", tiles: ["stick.png"]} + .)}' >pack/nodes.json
expect_equal "the torches" "$("$BIN/fireflame-inspect" pack --rule art --json | jq -c '[.flames[].node]')" \
    '["a:torch","a:grouped","a:pointed"]'

# The first row of a picture with anything bright in it.
top_of() {
    convert "$1" -alpha off -channel R -separate -threshold 40% -format '%@' info: | sed 's/.*+//'
}
for node in a:torch a:pointed; do
    view=(pack --scene single --node "$node")
    shot stick "${view[@]}" --off light,embers,smoke,flame,halo,shimmer
    shot lit "${view[@]}" --off light,embers,smoke,shimmer,flicker
    shot later "${view[@]}" --off light,embers,smoke,shimmer,flicker --time 0.6
    expect_holds "$node's flame is above its stick" "$(top_of lit.png) < $(top_of stick.png) - 20"
    expect_holds "$node's flame moves" "$(differing_pixels lit.png later.png) > 50"
done
