#!/usr/bin/env bash
# Each scene on OpenGL 3.3 and ES 3.0, against its picture on 4.5.
# shellcheck source=tests/programs/checks.sh
source "$(dirname "$0")/checks.sh"

# Over every pixel and channel, from 0 to 255.
mean_difference() {
    convert "$1" "$2" -alpha off -compose difference -composite -format '%[fx:255*mean]' info:
}

# expect_alike MOST_DIFFERENCE [viewer arguments]
expect_alike() {
    local view=(--size 192x128 --time 4 "${@:2}") level fire difference
    shot best --gl 4.5 "${view[@]}"
    fire=$(pixels_where best.png "$FIERY")
    for level in 3.3 es3; do
        with_gl "$level" shot capped --gl "$level" "${view[@]}" 2>warnings.txt
        difference=$(mean_difference best.png capped.png)
        echo "${*:2} on $level: $difference $fire $(pixels_where capped.png "$FIERY")"
        expect_equal "warnings on $level" "$(cat warnings.txt)" ""
        expect_holds "${*:2} on $level" "$difference <= $1"
    done
}

for scene in gallery single field forest courtyard kinds mane water; do
    expect_alike 20 --scene "$scene"
done
expect_alike 20 --scene mane --press O --samples 4 --target rgba8
