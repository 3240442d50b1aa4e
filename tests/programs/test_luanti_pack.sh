#!/usr/bin/env bash
# From a real server running Minetest Game to a picture.
# shellcheck source=tests/programs/checks.sh
source "$(dirname "$0")/checks.sh"
game=${MINETEST_GAME:-/usr/share/games/minetest/games/minetest_game}
[[ -f $game/game.conf ]] || skip "no Minetest Game; set MINETEST_GAME to its folder"
make_pack=$ROOT/tools/luanti-pack

mkdir -p "my mods/"{a_brazier/textures/{nested,_unused},crash,needy}
touch "my mods/modpack.conf"
mv "my mods/"{crash,needy} .
printf '%s\n' "name = a_brazier" "depends = fire" >"my mods/a_brazier/mod.conf"
cat >"my mods/a_brazier/init.lua" <<'END'
core.register_node("a_brazier:lit", {drawtype = "plantlike", light_source = 9, color = {"stray", r = 255, g = 255, b = 255},
  tiles = {{name = "brazier_flame.png", on_use = print, animation = {type = "vertical_frames", length = 0.5}}}})
core.register_entity("a_brazier:burning", {initial_properties = {visual = "upright_sprite", textures = {"brazier_flame.png"}}})
END
convert -size 16x32 xc:'#30e0f0' "my mods/a_brazier/textures/nested/brazier_flame.png"
convert -size 16x32 xc:red "my mods/a_brazier/textures/_unused/unused.png"
convert -size 16x16 xc:red "my mods/a_brazier/textures/fire_flint_steel.png"

"$make_pack" "$game" "the pack" --mod "my mods" >/dev/null
"$BIN/fireflame-inspect" "the pack" --json >flames.json
expect_equal "flames" "$(jq -c '[[.flames[] | [.node, .frames, .frame_ms]], .flame_entities]' flames.json)" \
    '[[["a_brazier:lit",2,250],["fire:basic_flame",8,125],["fire:permanent_flame",8,125]],["a_brazier:burning"]]'
expect_equal "the art rule's flames" "$("$BIN/fireflame-inspect" "the pack" --rule art --json | jq -c '[.flames[] | select(.mask_fraction < 1) | .node]')" \
    '["default:furnace_active","default:torch","default:torch_ceiling","default:torch_wall"]'
expect_holds "every node" "$(jq '.nodes | length' "the pack/nodes.json") > 400"
[[ -f "the pack/models/torch_floor.obj" && ! -e "the pack/textures/unused.png" ]] || fail "the wrong media were copied"
[[ -f "the pack/textures/unknown_node.png" ]] || fail "the engine's own textures were not copied"
while read -r texture; do
    [[ -f "the pack/textures/$texture" ]] || fail "$texture was not copied"
done < <(find "$game"/mods/*/textures -name '*.png' -printf '%f\n')
cmp "the pack/textures/fire_flint_steel.png" "my mods/a_brazier/textures/fire_flint_steel.png" || fail "a later mod's texture lost"
shot gallery "the pack"
expect_holds "both fires" "$(pixels_where gallery.png "$FIERY") > 500 && $(pixels_where gallery.png "$CYAN && r < 0.5") > 200"

mkdir -p own/mods/lamps own/textures/{late,_unused}
touch own/game.conf
cat >own/mods/lamps/init.lua <<'END'
core.register_node("lamps:kelp", {drawtype = "plantlike_rooted", light_source = 9, waving = 1, tiles = {"sand.png"},
  special_tiles = {{name = "kelp.png", tileable_vertical = true, animation = {type = "vertical_frames"}}}})
core.register_alias("old:kelp", "lamps:kelp")
END
convert -size 16x32 xc:red own/textures/late_flame.png
printf 'lamps:kelp special1 early_flame.png' >own/textures/override.txt
printf '\xef\xbb\xbfold:kelp special1 late_flame.png\r\n' >own/textures/late/override.txt
echo "lamps:kelp special1 unused_flame.png" >own/textures/_unused/override.txt
"$make_pack" own overridden >/dev/null 2>&1 # the server complains that the game has no stone or water
expect_equal "a game's override.txt" "$("$BIN/fireflame-inspect" overridden --rule art --json | jq -c '[.flames[] | [.list, .image, .frames]]')" \
    '[["special_tiles","late_flame.png",2]]'
expect_equal "a plant's fields" "$(jq -c '.nodes[] | select(.name == "lamps:kelp") | [.waving, .special_tiles[0].tileable_vertical]' overridden/nodes.json)" \
    '[1,true]'

echo 'error("the fuse blew")' >crash/init.lua
cp "the pack/nodes.json" before.json
expect_refusal "the fuse blew" "$make_pack" "$game" "the pack" --mod crash
cmp "the pack/nodes.json" before.json || fail "a failed run changed the pack"
touch needy/init.lua
printf '%s\n' "name = needy" "depends = absent_mod" >needy/mod.conf
"$make_pack" "$game" other --mod needy >/dev/null 2>said.txt || true # newer servers stop; older ones carry on
grep -q absent_mod said.txt || fail "a missing dependency was not named"
expect_refusal "game.conf" "$make_pack" crash out
expect_refusal "not a pack" "$make_pack" "$game" crash
expect_refusal "not a mod" "$make_pack" "$game" out --mod other/absent
