#!/usr/bin/env bash
# Our snippets compile, in Khronos's own compiler, under each version that the manual names.
# shellcheck source=tests/programs/checks.sh
source "$ROOT/tests/programs/checks.sh"

for version in 330 400 410 420 450 "330 compatibility" "300 es"; do
    {
        echo "#version $version"
        "$BIN/../tests/hosts-print_glsl"
        echo 'precision mediump float; out vec4 color; void main() { color = vec4(0.5); ffl_record_surface(color); }'
    } >water.frag
    glslangValidator water.frag || fail "#version $version"
done

for version in 100 120 130 330 450 "300 es"; do
    for stage in vert frag; do
        {
            echo "#version $version"
            "$BIN/../tests/hosts-print_glsl" firelight
            echo 'void main() { vec3 light = ffl_firelight(vec3(1.0), vec3(0.0, 1.0, 0.0)); }'
        } >"lit.$stage"
        glslangValidator "lit.$stage" || fail "firelight in a $stage shader of #version $version"
    done
done
