#!/usr/bin/env bash
# The viewer's pictures, on the built-in art.
# shellcheck source=tests/programs/checks.sh
source "$(dirname "$0")/checks.sh"

shot gallery
shot again
expect_equal "the same arguments" "$(differing_pixels gallery.png again.png)" 0
expect_equal "the size" "$(identify -format %wx%h gallery.png)" 320x240
expect_holds "orange and cyan fire" "$(pixels_where gallery.png "$FIERY") > 500 && $(pixels_where gallery.png "$CYAN && r < 0.5") > 100"
for flags in "--off "{flame,halo,shimmer,flicker,light} --cutout --split --night "--quality "{low,lowest} "--time 0.5" "--samples 4" "--target rgba8"; do
    read -ra arguments <<<"$flags"
    shot changed "${arguments[@]}"
    expect_holds "$flags changes the picture" "$(differing_pixels gallery.png changed.png) > 100"
done

for node in builtin:{fire,cyan_fire,campfire,candle,burning}; do
    shot single --scene single --node "$node"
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
