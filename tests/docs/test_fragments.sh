#!/usr/bin/env bash
# The manual's examples that are only statements compile, given the variables that they take from a host.
# shellcheck source=tests/programs/checks.sh
source "$ROOT/tests/programs/checks.sh"

cat >host.h <<'END'
#include "fireflame.h"
#include <GLFW/glfw3.h>
#include <string.h>
enum { AIR, PLANKS, TORCH, FIRE, BLOCK_COUNT };
int32_t x, y, z, id_count, bone_count;
uint64_t world_seed;
double now, frame_seconds;
const uint8_t *rgba;
const uint16_t *ids;
float view_matrix[16], projection_matrix[16], hand_projection[16], turn_and_scale[16], *bone_matrices;
ffl_world *world;
ffl_renderer *renderer;
ffl_view view;
ffl_material fire_material;
ffl_fire fire, torch;
ffl_spread_cell *palette;
ffl_mane_mesh_desc strips, volume, ears;
void remove_node(const int32_t position[3]), draw_my_strips(void), draw_my_volume(void);
END

# expect_compiles PAGE TYPE: its `position` is three of that type.
expect_compiles() {
    awk -v before='{' -v after='}' -f "$ROOT/tests/docs/fenced_code.awk" "$ROOT/$1" |
        sed -E 's/^#(define|include) .*//' >blocks.c
    grep -q ffl_ blocks.c || fail "$1 has no example"
    printf '#include "host.h"\nvoid example(const %s position[3]) {\n#include "blocks.c"\n}\n' "$2" >example.c
    gcc -std=c99 -Wall -Wpedantic -Werror -Wno-missing-braces -DGLFW_INCLUDE_NONE "-I$ROOT" -fsyntax-only example.c
}

expect_compiles README.md int32_t
expect_compiles docs/spread.md int32_t
expect_compiles docs/burning-entities.md double
