#!/usr/bin/env bash
# SDL's loader returns a void pointer. With the manual's cast, it gives no warning in C or C++.
# shellcheck source=tests/programs/checks.sh
source "$ROOT/tests/programs/checks.sh"

cast='(ffl_get_proc_address)SDL_GL_GetProcAddress'
grep -qF "$cast" "$ROOT/docs/integration.md" || fail "the manual does not show $cast"
cat >host.c <<END
#include "fireflame.h"
void *SDL_GL_GetProcAddress(const char *name);
void use_sdl(ffl_renderer_desc *desc) { desc->get_proc_address = $cast; }
END
warnings=(-Wall -Wextra -Wpedantic -Werror "-I$ROOT" -fsyntax-only)
gcc -std=c99 "${warnings[@]}" host.c
g++ -std=c++11 "${warnings[@]}" -x c++ host.c
