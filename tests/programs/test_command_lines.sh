#!/usr/bin/env bash
# shellcheck source=tests/programs/checks.sh
source "$(dirname "$0")/checks.sh"

for program in "$BIN"/fireflame-{view,inspect,bench} "$ROOT/tools/luanti-pack"; do
    [[ $("$program" --help) == Usage:* ]] || fail "$program --help"
    [[ $("$program" --version) =~ ^[a-z-]+\ [0-9]+\.[0-9]+\.[0-9]+$ ]] || fail "$program --version"
    expect_refusal "--nonsense" "$program" --nonsense
done

view=("$BIN/fireflame-view" --shot out.png)
expect_refusal "'lawn'" "${view[@]}" --scene lawn
expect_refusal "'sparkle'" "${view[@]}" --off halo,sparkle
expect_refusal "'0x10'" "${view[@]}" --size 0x10
expect_refusal "gallery has no key 'K'" "${view[@]}" --press k
expect_refusal "'soon'" "${view[@]}" --press K@soon
expect_refusal "'0.5'" "${view[@]}" --click 0.5
expect_refusal "'2,0'" "${view[@]}" --click 2,0
expect_refusal "--right-click" "${view[@]}" --right-click 1
expect_refusal "'-1'" "${view[@]}" --budget -1
expect_refusal "--gl takes 4.5, 3.3, es3, not '2.1'" "${view[@]}" --gl 2.1
expect_refusal "OpenGL 4.5" with_gl 3.3 "${view[@]}" --gl 4.5
expect_refusal "'nan'" "${view[@]}" --time nan
expect_refusal "'1.5'" "${view[@]}" --frames 1.5
expect_refusal "--time needs a value" "${view[@]}" --time
expect_refusal "no:such" "${view[@]}" --node no:such
expect_refusal "builtin:stone is not a flame" "${view[@]}" --scene single --node builtin:stone
expect_refusal "'second'" "${view[@]}" first second
expect_refusal "nowhere/out.png" "${view[@]}" --size 8x8 --shot nowhere/out.png
expect_refusal "--shot" env -u DISPLAY -u WAYLAND_DISPLAY "$BIN/fireflame-view"
expect_refusal "no:such" "$BIN/fireflame-inspect" --why no:such
expect_refusal "'field-1'" "$BIN/fireflame-bench" field-1
expect_refusal "'es3'" "$BIN/fireflame-bench" --gl es3
[[ ! -e out.png ]] || fail "a refused command wrote a picture"

# The contenders must draw the same field, or their times could not be compared.
"$BIN/fireflame-bench" field-9 --quick --json --size 320x180 --shots bench >bench.json
expect_equal "the benchmark's JSON" \
    "$(jq '(.renderer | length > 0) and .gl == "4.5" and (.cases[0] | .name == "field-9" and ([.ms, .baseline_ms, .cutout_ms] | all(. > 0)))' bench.json)" true
ours=$(pixels_where bench-field-9-fireflame.png 'r > g + 0.05')
for rival in baseline untuned; do
    expect_holds "$rival covers the same field" "$ours > 10000 && ($(pixels_where "bench-field-9-$rival.png" 'r > g + 0.05') / $ours - 1) ^ 2 < 0.2 ^ 2"
done

# It exits with an error unless the pool and its baseline choose the same fires.
"$BIN/fireflame-bench" pool-5000 --quick --json >pool.json
expect_equal "the pool's figures" "$(jq '.cases[0] | [.ms, .baseline_ms, .pool_50000_ms] | all(. > 0)' pool.json)" true

# Each pair of contenders must see the same fires, or their ratio would mean nothing.
"$BIN/fireflame-bench" two-views scattered-million --quick --json --size 320x180 --gl 3.3 >views.json
expect_equal "the level" "$(jq -r .gl views.json)" 3.3
# expect_case NAME CONDITION
expect_case() {
    jq -e --arg name "$1" ".cases[] | select(.name == \$name) | $2" views.json >/dev/null || fail "$1: not $2 in $(cat views.json)"
}
expect_case two-views '[.ms, .baseline_ms, .split_screen_ms, .left_half_ms] | all(. > 0)'
expect_case two-views '.world_view_fires > 50000 and .hand_view_fires == 1 and (.right_half_fires / .left_half_fires - 1 | fabs) < 0.05'
expect_case scattered-million '[.ms, .baseline_ms, .fog_ms, .fog_baseline_ms] | all(. > 0)'
expect_case scattered-million '.far_plane_fires == .far_plane_baseline_fires and .fog_fires == .fog_baseline_fires'
expect_case scattered-million '[.far_plane_fires, .fog_fires] | all(30 <= . and . <= 50)'
