#!/usr/bin/env bash
# Made-up packs: the forms that the corpus lacks, files as people save them, and faults.
# shellcheck source=tests/programs/checks.sh
source "$(dirname "$0")/checks.sh"
inspect=$BIN/fireflame-inspect

mkdir -p pack/textures pack/models
convert -size 16x64 xc:none -fill '#f08020' -draw 'rectangle 4,0 11,63' pack/textures/my_FLAME.png
convert -size 16x16 xc:'#20c040' pack/textures/moss.png
convert -size 16x16 xc:white pack/textures/white.png
echo "not a picture" >pack/textures/torn_fire.png
cat >pack/models/lamp.obj <<'END'
mtllib absent.mtl
v -0.5 -0.5 0
v 0.5 -0.5 0
v 0.5 0 0
v -0.5 0 0
v 0.5 0.5 0
v -0.5 0.5 0
vt 0 0
vt 1 0
vt 1 1
vt 0 1
g base
o first
f 1/1 2/2 3/3
o second
f 1/1 3/3 4/4
g flame
f 4/1 3/2 5/3 6/4
END
cat >pack/nodes.json <<'END'
{"nodes": [
{"name": "air", "drawtype": "airlike", "tiles": null},
{"name": "t:sheet", "drawtype": "nodebox", "use_texture_alpha": "clip", "light_source": 5.0,
 "node_box": {"type": "fixed", "fixed": [-0.5, -0.5, -0.1, 0.5, 0.5, 0.1]},
 "tiles": ["moss.png", {"image": "my_FLAME.png", "animation": {"type": "sheet_2d", "frames_w": 1, "frames_h": 3, "frame_length": 0.25}}]},
{"name": "t:lamp", "drawtype": "mesh", "mesh": "lamp.obj", "use_texture_alpha": "clip", "light_source": 9, "color": 4278255360,
 "tiles": ["white.png", {"name": "(my_FLAME.png)", "color": "white", "animation": {"type": "vertical_frames"}}]},
{"name": "t:plant", "drawtype": "plantlike", "light_source": 9,
 "tiles": [{"name": "my_FLAME.png^[multiply:#0ff", "animation": {"type": "vertical_frames", "aspect_w": 4, "aspect_h": 5, "length": 1}}]},
{"name": "t:moss", "drawtype": "mesh", "light_source": 9, "tiles": ["moss.png"]}
], "entities": null}
END
"$inspect" pack --json >clean.json 2>warnings.txt
expect_equal "flames" "$(jq -c '[.flames[] | [.node, .tile, .image, .frames, .frame_ms]]' clean.json)" \
    '[["t:sheet",1,"my_FLAME.png",3,250],["t:lamp",1,"my_FLAME.png",4,250],["t:plant",0,"my_FLAME.png",3,333]]'
expect_equal "a multiplied flame's red" "$(jq '.flames[2].core[0]' clean.json)" 0
expect_equal "warnings" "$(cat warnings.txt)" ""
"$inspect" pack --why t:moss | grep -q "passed over: the tile is not animated" || fail "--why gives no reason"
"$inspect" pack --why t:lamp | grep -q "leave out: 1 2 3 4 5" || fail "--why lists no faces"
"$inspect" pack --sheet sheet.png >/dev/null
expect_holds "art on the sheet" "$(pixels_where sheet.png "$FIERY") > 10000"

shot lamp pack --scene single --node t:lamp --off light
convert lamp.png -crop 100%x50% +repage half.png
expect_holds "the lamp's flame is its second part" "$(pixels_where half-0.png "$FIERY") > 1000 && $(pixels_where half-1.png "$FIERY") < 200"
expect_holds "its base is whole, and takes the node's colour" "$(pixels_where half-1.png 'g > 0.3 && r < 0.1') > 5000"
shot box pack --scene single --node t:sheet
expect_holds "a nodebox flame" "$(pixels_where box.png "$FIERY") > 2000"

saved="a päck, saved"
cp -r pack "$saved"
{ printf '\xef\xbb\xbf' && jq . pack/nodes.json | sed 's/$/\r/'; } >"$saved/nodes.json"
sed -i 's/$/\r/' "$saved/models/lamp.obj"
expect_equal "a BOM, CRLF and indents" "$("$inspect" "$saved/" --json)" "$(cat clean.json)"
shot saved "$saved" --scene single --node t:lamp --off light
expect_equal "a mesh with CRLF" "$(differing_pixels saved.png lamp.png)" 0

jq 'walk(if type == "number" then tostring else . end)' pack/nodes.json >"$saved/nodes.json"
expect_equal "numbers in quotes" "$("$inspect" "$saved" --json 2>&1)" "$(cat clean.json)"
shot saved "$saved" --scene single --node t:sheet
expect_equal "a box in quotes" "$(differing_pixels saved.png box.png)" 0
jq '.nodes[2].light_source = "9,5"' pack/nodes.json >"$saved/nodes.json"
"$inspect" "$saved" 2>&1 >/dev/null | grep -qF 't:lamp: "light_source" is "9,5"' || fail "a decimal comma is not named"

mkdir -p torches/textures
convert -size 16x16 xc:none -fill '#6b5238' -draw 'rectangle 7,8 8,15' torches/textures/stick.png
convert -size 16x16 xc:none -fill '#ffb030' -draw 'rectangle 7,6 8,7' torches/textures/head.png
convert -size 16x32 xc:none -fill '#ffb030' -draw 'rectangle 7,5 8,7 rectangle 7,18 8,23' torches/textures/top.png
jq -n '{type: "vertical_frames"} as $strip | "[combine:16x32:0,0=stick.png:0,16=stick.png" as $sticks | {nodes: [
    {name: "layered", tiles: [{name: ($sticks + "^top.png"), animation: $strip}]},
    {name: "overlaid", groups: {torch: 1}, tiles: ["stick.png"], overlay_tiles: [{name: "top.png", animation: $strip}]},
    {name: "still", tiles: ["stick.png^head.png"]},
    {name: "pointed", tiles: [{name: "stick.png^head.png", flame: {point: [0.5, 0.45]}}]},
    {name: "masked", tiles: [{name: "stick.png^head.png", flame: {mask: "head.png"}}]},
    {name: "vetoed", tiles: [{name: "top.png", animation: $strip, flame: false}]},
    {name: "lost", tiles: [{name: "gone.png", animation: $strip}]},
    {name: "also_lost", tiles: [{name: "gone.png", animation: $strip}]}
    ] | map(.drawtype = "torchlike" | .light_source = 12)}' >torches/nodes.json
expect_equal "the art rule" \
    "$("$inspect" torches --rule art --json --sheet sheet.png 2>warnings.txt | jq -c '[.flames[] | [.node, .list, .frames, .mask_fraction]]')" \
    '[["layered","tiles",2,0.36],["overlaid","overlay_tiles",2,1],["still","tiles",12,0.2],["pointed","tiles",12,0.2],["masked","tiles",12,0.2]]'
expect_equal "nodes warned of" "$(cut -d ' ' -f 3 warnings.txt | xargs)" "lost: also_lost:"
expect_holds "masks on the sheet" "$(pixels_where sheet.png 'r + g + b == 3') > 2000"
expect_equal "the name rule" "$("$inspect" torches --json | jq '.flames | length')" 0
for node in layered overlaid pointed; do
    shot torch torches --scene single --node "$node" --off light,embers,smoke 2>/dev/null
    convert torch.png -crop 100%x50% +repage half.png
    expect_holds "$node burns above its stick" "$(pixels_where half-0.png "$FIERY") > 100 && $(pixels_where half-1.png "$FIERY") < 30"
    expect_holds "$node keeps its stick" "$(pixels_where half-1.png 'r > 0.1') > 300"
done
expect_equal "built-in tiles that are split" "$("$inspect" --rule art --json | jq -c '[.flames[] | select(.mask_fraction < 0.8) | .node]')" \
    '["builtin:torch","builtin:furnace"]'

cp -r pack faulty
jq '.nodes += [7, {name: "bad:missing", drawtype: "firelike", tiles: ["gone.png"]},
    {name: "bad:corrupt", drawtype: "firelike", tiles: ["torn_fire.png"]},
    {name: "bad:escape", drawtype: "firelike", tiles: ["../../pack/textures/moss.png"]},
    {name: "bad:aspect", drawtype: "firelike", tiles: [{name: "moss.png", animation: {type: "vertical_frames", aspect_w: 0}}]},
    {name: "bad:type", drawtype: "firelike", tiles: "moss.png"},
    {name: "bad:modifier", drawtype: "firelike", tiles: ["moss.png^[sparkle:r"]},
    {name: "bad:length", drawtype: "firelike", tiles: ["x" * 65536]},
    {name: "bad:nesting", drawtype: "firelike", tiles: ["(" * 17 + "moss.png" + ")" * 17]},
    {name: "bad:size", drawtype: "firelike", tiles: ["[combine:9999x9999"]},
    {name: "bad:frames", drawtype: "firelike", tiles: [{name: "[combine:1x4097", animation: {type: "vertical_frames", length: 99}}]},
    (.nodes[2] | .name = "bad:mesh" | .mesh = "gone.obj"), (.nodes[3] | .name = "bad:scale" | .visual_scale = -1)]' \
    pack/nodes.json >faulty/nodes.json
"$inspect" faulty --json >faulty.json 2>/dev/null
expect_equal "sound nodes beside faulty ones" "$(jq -c '.flames[:3]' faulty.json)" "$(jq -c .flames clean.json)"
expect_equal "listed without measures" "$(jq -c '[.flames[] | select(has("core") | not) | .node]' faulty.json)" \
    '["bad:missing","bad:corrupt","bad:escape","bad:aspect","bad:length","bad:nesting","bad:size","bad:frames"]'
shot gallery faulty --rule name 2>warnings.txt
for named in 'nodes[5]' bad:{missing,corrupt,escape,aspect,type,modifier,mesh,scale}; do
    grep -qF "warning: $named" warnings.txt || fail "no warning names $named"
done
for named in bad:{length,nesting,size,frames}; do
    grep -q "warning: $named: .*past the limit" warnings.txt || fail "no limit is named for $named"
done
expect_holds "the rest are drawn" "$(pixels_where gallery.png "$FIERY") > 200"

mkdir broken
expect_refusal "nodes.json: No such file" "$inspect" broken
: >broken/nodes.json
expect_refusal "is empty" "$inspect" broken
printf '{"nodes": [\n{"name": "a"},\n{"name": }]}' >broken/nodes.json
expect_refusal "line 3, near ' }]}'" "$inspect" broken
echo '{"nodes": []} {"nodes": []}' >broken/nodes.json
expect_refusal "not valid" "$inspect" broken
echo '[]' >broken/nodes.json
expect_refusal '"nodes"' "$inspect" broken
printf '[%.0s' {1..2000} >broken/nodes.json
expect_refusal "levels of nesting" "$inspect" broken
printf '{"nodes": []}\0more' >broken/nodes.json
expect_refusal "not valid" "$inspect" broken
truncate -s 513M broken/nodes.json
expect_refusal "limit of 512 MiB" "$inspect" broken
