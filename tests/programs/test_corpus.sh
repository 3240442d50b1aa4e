#!/usr/bin/env bash
# Real games: the rule's verdicts, the ramp against a second implementation, and the pictures.
# shellcheck source=tests/programs/checks.sh
source "$(dirname "$0")/checks.sh"
[[ -d $CORPUS/mineclonia ]] || skip "no corpus; point the CMake option FIREFLAME_CORPUS at one"

verdicts='[([.flames[] | [.node, .tile, .image]] | sort), (.flame_entities | sort)]'
for game in architect asuna devtest mineclonia minetest_game repixture voxelibre; do
    "$BIN/fireflame-inspect" "$CORPUS/$game" --json >"$game.json" 2>warnings.txt
    expect_equal "$game's flames" "$(jq -c "$verdicts" "$game.json")" "$(jq -c "$verdicts" "$CORPUS/$game/expected.json")"
    [[ $game == architect ]] && continue
    expect_equal "$game's unmeasured flames" "$(jq '[.flames[] | select(.core == null)] | length' "$game.json")" 0
    shot "$game" "$CORPUS/$game" --rule name 2>>warnings.txt
    expect_equal "$game's warnings" "$(cat warnings.txt)" ""
done
expect_equal "measures with no art" "$(jq '[.flames[] | select(has("frames"))] | length' architect.json)" 0

flame() {
    jq -c --arg node "$2" ".flames[] | select(.node == \$node) | $3" "$1.json"
}
expect_equal "fire's timing" "$(flame minetest_game fire:basic_flame '[.frames, .frame_ms]')" "[8,125]"
expect_equal "a campfire's timing" "$(flame voxelibre mcl_campfires:campfire_lit '[.frames, .frame_ms]')" "[8,100]"
expect_equal "31 frames' timing" "$(flame asuna everness:flame_permanent '[.frames, .frame_ms]')" "[31,129]"
expect_equal "soul fire is cyan" "$(flame mineclonia mcl_blackstone:soul_fire '[.core, .tip] | all(.[0] < 0.7 * .[1] and .[0] < 0.7 * .[2])')" true

read -r core_green tip_red < <(convert "$CORPUS/minetest_game/textures/fire_basic_flame_animated.png" -depth 8 rgba:- |
    od -An -v -tu1 -w4 | awk 'function linear(c) { c /= 255; return c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ^ 2.4 }
        $4 >= 128 { printf "%.9f %f %f\n", 0.2126 * linear($1) + 0.7152 * linear($2) + 0.0722 * linear($3), linear($1), linear($2) }' |
    LC_ALL=C sort -n | awk '{ red[NR] = $2; green[NR] = $3 } END {
        for (i = 0; i < int(NR / 6); i++) core += green[NR - i] / int(NR / 6)
        for (i = 1; i <= int(NR / 4); i++) tip += red[i] / int(NR / 4)
        print core, tip }')
expect_holds "the core" "($(flame minetest_game fire:basic_flame '.core[1]') - $core_green) ^ 2 < 1e-8"
expect_holds "the tip" "($(flame minetest_game fire:basic_flame '.tip[0]') - $tip_red) ^ 2 < 1e-8"

for node in mcl_fire:fire mcl_campfires:campfire_lit mcl_candles:candle_lit_4 mcl_candles:candle_cake_lit mcl_burning:fire; do
    shot lit "$CORPUS/mineclonia" --scene single --node "$node"
    shot unlit "$CORPUS/mineclonia" --scene single --node "$node" --off flame,halo
    expect_holds "$node burns" "$(pixels_where lit.png "$FIERY") > $(pixels_where unlit.png "$FIERY") + 20"
    [[ $node == mcl_fire:* || $node == mcl_burning:* ]] || expect_holds "$node has its other parts" "$(pixels_where unlit.png 'r > 0.1') > 1000"
done
expect_holds "soul fire in the gallery" "$(pixels_where mineclonia.png "$CYAN && r < 0.5") > 50"

mkdir engine-spelling
cp "$CORPUS/voxelibre/nodes_write_json.json" engine-spelling/nodes.json
ln -s "$(realpath "$CORPUS/voxelibre/textures")" engine-spelling/textures
expect_equal "the engine's own JSON" "$("$BIN/fireflame-inspect" engine-spelling --json | jq -c .flames)" "$(jq -c .flames voxelibre.json)"
