#!/usr/bin/env bash
# Sourced by the scripts here: checks.sh, and an install of the build in the scratch folder.
# shellcheck source=tests/programs/checks.sh
source "$ROOT/tests/programs/checks.sh"
unset LD_LIBRARY_PATH FIREFLAME_LIBRARY

prefix="$PWD/a prefix"
examples=$prefix/share/doc/fireflame/examples
# Naming the component leaves the build's own install_manifest.txt as it is.
cmake --install "$BIN/.." --prefix "$prefix" --component Unspecified >/dev/null
export examples PYTHONPATH=$prefix/lib/python3/dist-packages PYTHONDONTWRITEBYTECODE=1

# expect_fire PICTURE LEFT: in a strip 200 pixels wide, a flame lies under its smoke, on a clear night sky.
expect_fire() {
    convert "$1" -crop "200x160+$2+240" flame.png
    convert "$1" -crop "200x160+$2+0" smoke.png
    convert "$1" -crop 640x60+0+420 sky.png
    expect_holds "fiery pixels at $2" "$(pixels_where flame.png "$FIERY") > 3000"
    expect_holds "fiery pixels above them" "$(pixels_where smoke.png "$FIERY") < 500"
    expect_holds "smoky pixels" "$(pixels_where smoke.png 'r > b && r < 0.5') > 1500"
    expect_equal "pixels of sky below" "$(pixels_where sky.png 'b > r && b > 0.09 && b < 0.11')" $((640 * 60))
}
