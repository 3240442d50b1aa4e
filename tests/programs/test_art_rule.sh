#!/usr/bin/env bash
# The art rule on real games: what it takes, what it leaves, and the pictures.
# shellcheck source=tests/programs/checks.sh
source "$(dirname "$0")/checks.sh"
[[ -d $CORPUS/mineclonia ]] || skip "no corpus; point the CMake option FIREFLAME_CORPUS at one"

# Exactly the labelled flames: the name rule's, those that it misses, and not devtest's cards.
tiles='map([.node, .list // "tiles", .tile, .image]) | sort'
for game in asuna devtest mineclonia minetest_game repixture voxelibre; do
    "$BIN/fireflame-inspect" "$CORPUS/$game" --rule art --json >"$game.json" 2>/dev/null
    expect_equal "$game's flames" "$(jq -c ".flames | $tiles" "$game.json")" \
        "$(jq -c ".flames + .real_flames_the_rule_misses | map(select(.node | startswith(\"testnodes:\") | not)) | $tiles" \
            "$CORPUS/$game/expected.json")"
    expect_equal "$game's whole flames" "$(jq -c '[.flames[] | select(.mask_fraction == 1 and .list == "tiles") | .node] | sort' "$game.json")" \
        "$(jq -c '[.flames[].node] - [.false_positives[].node] | sort' "$CORPUS/$game/expected.json")"
done

fraction() {
    jq --arg node "$2" '.flames[] | select(.node == $node) | .mask_fraction' "$1.json"
}
expect_holds "only the skull's candle" "$(fraction asuna everness:skull_with_candle) < 0.04"
expect_equal "a torch's 4 texels of 36" "$(fraction mineclonia mcl_torches:torch)" 0.11111
expect_equal "flames that differ with the wax" \
    "$(jq '[.flames[] | select(.node | startswith("ethereal:candle")) | [.mask_fraction, .core]] | unique | length' asuna.json)" 1

# Minetest Game's torch in ten colours, with no name to help. The texture is read from the corpus in place.
mkdir -p tinted/textures
ln -s "$CORPUS/minetest_game/textures/default_torch_on_floor_animated.png" tinted/textures/a.png
jq -n '{nodes: ["", "^[multiply:" + ("#A71111", "#59D71C", "#008189", "#00468E", "#C8036C", "#5C00AB"),
                "^[colorize:" + ("#00ff00:70", "#00ffff:70", "#300:128", "#003:128")] | to_entries |
        map({name: "a:b\(.key)", drawtype: "plantlike", light_source: 12,
             tiles: [{name: ("a.png" + .value), animation: {type: "vertical_frames", length: 3.3}}]})}' >tinted/nodes.json
"$BIN/fireflame-inspect" tinted --rule art --json >tinted.json
expect_equal "tinted torches, their masks and their colours" \
    "$(jq -c '.flames | [length, (map(.mask_fraction) | unique), (map(.core) | unique | length)]' tinted.json)" \
    "[11,[$(fraction minetest_game default:torch)],11]"

for subject in minetest_game/default:{torch,furnace_active} mineclonia/mcl_torches:torch repixture/rp_default:torch asuna/ethereal:candle; do
    view=("$CORPUS/${subject%/*}" --scene single --node "${subject#*/}")
    shot lit "${view[@]}" --off light,embers,smoke 2>/dev/null
    shot unlit "${view[@]}" --off light,embers,smoke,flame,halo 2>/dev/null
    solid=$(pixels_where unlit.png 'r > 0.05')
    expect_holds "$subject burns" "$(pixels_where lit.png 'r > 0.85 && g > 0.3') > $(pixels_where unlit.png 'r > 0.85 && g > 0.3') + 15"
    expect_holds "$subject keeps its solid part" "$solid > 400"
done
