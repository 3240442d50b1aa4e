#!/usr/bin/env bash
# ffl_surface_glsl compiles, in Khronos's own compiler, under each version that the manual names.
# shellcheck source=tests/programs/checks.sh
source "$ROOT/tests/programs/checks.sh"

for version in 330 400 410 420 450 "330 compatibility" "300 es"; do
    {
        echo "#version $version"
        "$BIN/../tests/hosts-print_surface_glsl"
        echo 'precision mediump float; out vec4 color; void main() { color = vec4(0.5); ffl_record_surface(color); }'
    } >water.frag
    glslangValidator water.frag || fail "#version $version"
done
