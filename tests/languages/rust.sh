#!/usr/bin/env bash
# The installed Rust example draws a frame, and refuses a library that its bindings do not fit.
# shellcheck source=tests/languages/installed.sh
source "$ROOT/tests/languages/installed.sh"
PKG_CONFIG_PATH=$(dirname "$(find "$prefix" -name fireflame-shared.pc)")
export PKG_CONFIG_PATH LIBGL_ALWAYS_SOFTWARE=1

build() {
    cargo build --manifest-path "$examples/rust/Cargo.toml" --target-dir target --offline --locked
}

build
target/debug/fireflame-example drawn.ppm
expect_fire drawn.ppm 220
expect_refusal "cannot write" target/debug/fireflame-example no/folder.ppm

sed -i 's/^} ffl_tongue;/    float width;\n&/' "$prefix/include/fireflame.h"
build
expect_refusal "ffl_tongue is 16 bytes" target/debug/fireflame-example stale.ppm
