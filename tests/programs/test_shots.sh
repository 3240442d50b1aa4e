#!/usr/bin/env bash
# The viewer's pictures, on the built-in art.
# shellcheck source=tests/programs/checks.sh
source "$(dirname "$0")/checks.sh"

shot gallery
shot again
expect_equal "the same arguments" "$(differing_pixels gallery.png again.png)" 0
expect_equal "the size" "$(identify -format %wx%h gallery.png)" 320x240
expect_holds "orange and cyan fire" "$(pixels_where gallery.png "$FIERY") > 500 && $(pixels_where gallery.png "$CYAN && r < 0.5") > 100"
for flags in "--off "{flame,halo,shimmer,flicker,light} --calm --cutout --split --night "--quality "{low,lowest} "--time 0.5" "--samples 4" "--target rgba8"; do
    read -ra arguments <<<"$flags"
    shot changed "${arguments[@]}"
    expect_holds "$flags changes the picture" "$(differing_pixels gallery.png changed.png) > 100"
done

for node in builtin:{fire,cyan_fire,campfire,candle,burning}; do
    shot single --scene single --node "$node" --off embers,smoke
    expect_holds "$node fills about half the height" "($(convert single.png -fuzz 4% -trim -format %h info:) / 240 - 0.52) ^ 2 < 0.13 ^ 2"
    expect_equal "$node is on black" "$(convert single.png -crop 320x30+0+0 -alpha off -format '%[max]' info:)" 0
done

for scene in field water; do
    shot "$scene" --scene "$scene"
    expect_holds "fire in $scene" "$(pixels_where "$scene.png" "$FIERY") > 500"
done
expect_holds "the lake" "$(pixels_where water.png 'b > r + 0.2 && g < 0.5') > 3000"

shot run --scene single --time 1 --frames 4
shot later --scene single --time 1.1
expect_equal "a numbered run" "$(echo run*)" "run_0000.png run_0001.png run_0002.png run_0003.png"
expect_equal "its steps" "$(differing_pixels run_0003.png later.png)" 0

# The mean of a channel, or of any formula of ImageMagick's, from 0 to 1.
mean_of() {
    convert "$1.png" -alpha off -format "%[fx:$2]" info:
}

for scene in gallery field water courtyard; do
    shot lit --scene "$scene" --night --size 160x120 --off flame,halo,embers,smoke
    shot unlit --scene "$scene" --night --size 160x120 --off flame,halo,embers,smoke,light
    expect_holds "warm light on $scene" "$(mean_of lit mean.r-mean.b) > $(mean_of unlit mean.r-mean.b) + 0.04"
done

yard() {
    shot "$1" --scene courtyard --night --time 4 "${@:2}"
}
yard yard
yard again
expect_equal "the courtyard twice" "$(differing_pixels yard.png again.png)" 0
for flags in "--press "{I,II,G,K,V,P} "--click 0.725,0.5" "--off "{embers,smoke}; do
    read -ra arguments <<<"$flags"
    yard changed "${arguments[@]}"
    expect_holds "$flags changes the courtyard" "$(differing_pixels yard.png changed.png) > 10"
done
yard out --press O@1
yard relit --press O@1 --press L@2.5
expect_holds "snuffing darkens it" "$(mean_of out mean.r) < 0.5 * $(mean_of yard mean.r)"
expect_holds "relighting restores it" "($(mean_of relit mean.r) / $(mean_of yard mean.r) - 1) ^ 2 < 0.05 ^ 2"
yard split --press V
for half in 0 160; do
    convert split.png -crop "160x240+$half+0" half.png
    expect_holds "light for the viewer at $half" "$(mean_of half mean.r-mean.b) > 0.04"
done

indoors() {
    shot "$1" --scene indoors --night --time 4 --size 160x120 --target rgba8 "${@:2}"
}
indoors hut
indoors again
expect_equal "the hut twice" "$(differing_pixels hut.png again.png)" 0
indoors unlit --off light
for way in L LL LLL LLLL; do
    indoors lit --press "$way"
    expect_holds "warm light in the hut after $way" "$(mean_of lit mean.r-mean.b) > $(mean_of unlit mean.r-mean.b) + 0.1"
    indoors mine --press "V$way"
    expect_holds "cyan light round a corner after $way" "$(pixels_where mine.png 'g > r + 0.08 && b > r + 0.08') > 50"
done
