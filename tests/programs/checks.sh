#!/usr/bin/env bash
# Sourced by each script here. ctest sets BIN, ROOT and CORPUS. Each script runs in a folder of its own.
set -euo pipefail
scratch=$(mktemp -d)
trap 'jobs -p | xargs -r kill 2>/dev/null; rm -rf "$scratch"' EXIT
cd "$scratch"

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

skip() {
    echo "SKIPPED: $*"
    exit 77
}

expect_equal() {
    [[ $2 == "$3" ]] || fail "$1: got '$2', not '$3'"
}

# expect_holds WHAT CONDITION, in awk's arithmetic.
expect_holds() {
    awk "BEGIN { exit !($2) }" || fail "$1: $2 is false"
}

# expect_refusal WORDS COMMAND...: status 1 or 2, and one line on standard error that holds the words.
expect_refusal() {
    local status=0
    "${@:2}" >out.txt 2>error.txt || status=$?
    ((status == 1 || status == 2)) || fail "${*:2}: status $status"
    expect_equal "lines from ${*:2}: $(cat error.txt)" "$(wc -l <error.txt)" 1
    grep -qF -- "$1" error.txt || fail "${*:2}: said '$(cat error.txt)', without '$1'"
}

# shot NAME [viewer arguments]: saves NAME.png.
shot() {
    "$BIN/fireflame-view" --size 320x240 --time 0.3 "${@:2}" --shot "$1.png" >/dev/null
}

# with_gl 4.5|3.3|es3 COMMAND...: Mesa has nothing better. It would otherwise give its best for any request.
with_gl() {
    case $1 in
    4.5) "${@:2}" ;;
    3.3) MESA_GL_VERSION_OVERRIDE=3.3 MESA_GLSL_VERSION_OVERRIDE=330 "${@:2}" ;;
    es3) MESA_GL_VERSION_OVERRIDE=2.1 MESA_GLES_VERSION_OVERRIDE=3.0 "${@:2}" ;;
    esac
}

differing_pixels() {
    convert "$1" "$2" -alpha off -compose difference -composite -separate -evaluate-sequence max -threshold 0 \
        -format '%[fx:round(mean*w*h)]' info:
}

# pixels_where PICTURE CONDITION, on r, g and b from 0 to 1.
pixels_where() {
    convert "$1" -alpha off -depth 8 rgb:- | od -An -v -tu1 -w3 |
        awk "{ r = \$1 / 255; g = \$2 / 255; b = \$3 / 255; count += ($2) } END { print count }"
}

export FIERY='r > 0.85 && g > 0.3 && b < 0.7 * r'
export CYAN='r < 0.75 * g && g > 0.75 && b > 0.75'
