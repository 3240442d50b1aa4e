#!/usr/bin/env bash
# The first example of docs/integration.md is short, and puts fire in a window.
# shellcheck source=tests/programs/checks.sh
source "$ROOT/tests/programs/checks.sh"

lines=$(awk '/^```/ && inside { exit } inside { count++ } $0 == "```c" { inside = 1 } END { print count }' "$ROOT/docs/integration.md")
expect_holds "lines in the first example" "$lines < 25"

for context in core plain; do
    xvfb-run --auto-servernum env -u WAYLAND_DISPLAY "$BIN/docs-host" "$context" >counts.txt
    read -r without with error <counts.txt
    expect_holds "fiery pixels in a $context context" "$without == 0 && $with > 1500"
    expect_equal "the OpenGL error" "$error" 0
done
