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
{"name": "t:sheet", "drawtype": "nodebox", "light_source": 5.0, "node_box": {"type": "fixed", "fixed": [-0.5, -0.5, -0.1, 0.5, 0.5, 0.1]},
 "tiles": ["moss.png", {"image": "my_FLAME.png", "animation": {"type": "sheet_2d", "frames_w": 1, "frames_h": 3, "frame_length": 0.25}}]},
{"name": "t:lamp", "drawtype": "mesh", "mesh": "lamp.obj", "light_source": 9, "color": 4278255360,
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

cp -r pack faulty
jq '.nodes += [7, {name: "bad:missing", drawtype: "firelike", tiles: ["gone.png"]},
    {name: "bad:corrupt", drawtype: "firelike", tiles: ["torn_fire.png"]},
    {name: "bad:escape", drawtype: "firelike", tiles: ["../../pack/textures/moss.png"]},
    {name: "bad:aspect", drawtype: "firelike", tiles: [{name: "moss.png", animation: {type: "vertical_frames", aspect_w: 0}}]},
    {name: "bad:type", drawtype: "firelike", tiles: "moss.png"},
    {name: "bad:modifier", drawtype: "firelike", tiles: ["moss.png^[invert:r"]},
    (.nodes[2] | .name = "bad:mesh" | .mesh = "gone.obj"), (.nodes[3] | .name = "bad:scale" | .visual_scale = -1)]' \
    pack/nodes.json >faulty/nodes.json
"$inspect" faulty --json >faulty.json 2>/dev/null
expect_equal "sound nodes beside faulty ones" "$(jq -c '.flames[:3]' faulty.json)" "$(jq -c .flames clean.json)"
expect_equal "listed without measures" "$(jq -c '[.flames[] | select(has("core") | not) | .node]' faulty.json)" \
    '["bad:missing","bad:corrupt","bad:escape","bad:aspect"]'
shot gallery faulty 2>warnings.txt
for named in 'nodes[5]' bad:{missing,corrupt,escape,aspect,type,modifier,mesh,scale}; do
    grep -qF "warning: $named" warnings.txt || fail "no warning names $named"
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
