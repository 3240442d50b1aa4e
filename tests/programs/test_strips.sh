#!/usr/bin/env bash
# An image in place of a pack, with and without a .mcmeta.
# shellcheck source=tests/programs/checks.sh
source "$(dirname "$0")/checks.sh"
inspect=$BIN/fireflame-inspect

# Four flames, of which the second is cyan.
convert -size 16x64 xc:none +antialias -fill '#f07018' -draw 'polygon 1,15 8,1 14,15' \
    -draw 'polygon 1,47 8,33 14,47' -draw 'polygon 1,63 8,49 14,63' \
    -fill '#18e0f0' -draw 'polygon 1,31 8,17 14,31' PNG32:fire.png

describe() {
    echo "$1" >fire.png.mcmeta
}

# alone NAME SECONDS [viewer arguments]
alone() {
    shot "$1" --scene single --off embers,smoke,flicker,shimmer --time "$2" "${@:3}"
}

frames_of() {
    "$inspect" "$1" --json | jq -c '.flames[] | [.frames, .frame_ms]'
}

# The mob, the field and the block, from left to right.
shot all fire.png --size 480x270 --time 0 --off embers
convert all.png -crop 3x1@ +repage third-%d.png
for third in 0 1 2; do
    expect_holds "fire in third $third" "$(pixels_where "third-$third.png" 'r > 0.8 && b < 0.5 * r') > 800"
done
for flags in --night --cutout "--scene field" "--scene blaze"; do
    read -ra words <<<"$flags"
    shot other fire.png --time 4 "${words[@]}"
    expect_holds "fire with $flags" "$(pixels_where other.png "$FIERY") > 200"
done

expect_equal "with no .mcmeta" "$(frames_of fire.png)" "[4,100]"
alone second 0.1 fire.png
expect_holds "its second frame" "$(pixels_where second.png "$CYAN") > 1000"
describe '{"texture": {"blur": true}}'
expect_equal "with no animation in it" "$(frames_of fire.png)" "[4,100]"
describe '{"animation": {"frames": [], "width": null}}'
expect_equal "the defaults" "$(frames_of fire.png)" "[4,50]"
describe '{"animation": {"width": 8, "height": 16, "frametime": 3.0}}'
expect_equal "a grid" "$(frames_of fire.png)" "[8,150]"

ordered='"frametime": 4, "frames": [{"index": 1, "time": 20, "note": 1}, 0, {"index": 2}], "unknown": []'
describe "{\"animation\": {$ordered}}"
alone late 0.95 fire.png
alone next 1 fire.png
expect_holds "the first turn lasts its own time" "$(pixels_where late.png "$CYAN") > 1000"
expect_holds "the second follows it" "$(pixels_where next.png "$CYAN") == 0"

describe "{\"animation\": {$ordered, \"interpolate\": true}}"
for level in 4.5 3.3 es3; do
    warmth=-1
    for time in 0 0.5 1; do
        with_gl "$level" alone fade "$time" fire.png --gl "$level"
        before=$warmth
        warmth=$(convert fade.png -format '%[fx:mean.r-mean.b]' info:)
        expect_holds "cyan turns orange on $level by $time s" "$warmth > $before + 0.02"
    done
done

convert -size 16x64 xc:none blank.png
expect_refusal "wholly transparent" "$BIN/fireflame-inspect" blank.png

mkdir "my art"
cp fire.png "my art/My (Fire)^2.PNG"
{ printf '\xef\xbb\xbf' && jq . fire.png.mcmeta | sed 's/$/\r/'; } >"my art/my (fire)^2.png.MCMETA"
alone clean 0.5 fire.png
alone saved 0.5 "my art/My (Fire)^2.PNG"
expect_equal "files as Windows saves them" "$(differing_pixels clean.png saved.png)" 0

# refuses WORDS MCMETA
refuses() {
    describe "$2"
    expect_refusal "fire.png.mcmeta: $1" "$BIN/fireflame-view" fire.png --shot never.png
}
refuses "animation.frames[3].time is 0" '{"animation": {"frames": [0, 1, 2, {"index": 3, "time": 0}]}}'
refuses "animation.frames[1] is 4; it must be a whole number from 0 to 3" '{"animation": {"frames": [0, 4]}}'
refuses "animation.frames[0] is null" '{"animation": {"frames": [null]}}'
refuses "animation.frames[0].index is missing" '{"animation": {"frames": [{"time": 2}]}}'
refuses "animation.frames is 3" '{"animation": {"frames": 3}}'
refuses "animation.frames: 5000 frames" "$(jq -nc '{animation: {frames: [range(5000) | 0]}}')"
refuses "animation.frametime is 1.5" '{"animation": {"frametime": 1.5}}'
refuses 'animation.frametime is "fast"' '{"animation": {"frametime": "fast"}}'
refuses "animation.frametime is 1e+99" '{"animation": {"frametime": 1e99}}'
refuses "animation.interpolate is 1" '{"animation": {"interpolate": 1}}'
refuses "animation.width is 17" '{"animation": {"width": 17}}'
refuses "animation.height is 10; it must be a number that divides" '{"animation": {"height": 10}}'
refuses "animation is []" '{"animation": []}'
refuses "the top level is 7" 7
refuses "line 2 is not valid" $'{"animation":\n{"frametime": 2,}}'
: >fire.png.mcmeta
expect_refusal "fire.png.mcmeta: the file is empty" "$inspect" fire.png

convert fire.png -crop 16x40+0+0 +repage odd.png
expect_equal "an image that is no strip of squares" "$(frames_of odd.png 2>warnings.txt)" "[1,0]"
grep -qF "odd.png: 16x40" warnings.txt || fail "no warning names odd.png"
echo '{"animation": {}}' >odd.png.mcmeta
expect_refusal "odd.png.mcmeta: animation.width and height: the 16x40 image" "$inspect" odd.png
head -c 60 fire.png >torn.png
expect_refusal "torn.png: it is corrupt" "$inspect" torn.png
expect_refusal "gone.png: No such file" "$inspect" gone.png
convert -size 1x5000 xc:red long.png
expect_refusal "long.png: 5000 frames" "$inspect" long.png
