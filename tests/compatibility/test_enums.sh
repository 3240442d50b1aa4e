#!/usr/bin/env bash
# test_enums.sh [C_COMPILER C++_COMPILER]: every public enum is 32 bits wide, and a switch on it needs no extra case.
# shellcheck source=tests/programs/checks.sh
source "$ROOT/tests/programs/checks.sh"
c=${1:-gcc}
cxx=${2:-g++}

# The compiler's own reading of the header, so that no way of writing an enum is missed.
"$c" -E -P -x c "$ROOT/fireflame.h" | tr '\n' ' ' | sed -E 's/__attribute__ *\(\((\w|\(\w*\))*\)\)//g' |
    grep -oP '\benum\b[^;{]*\{[^}]*\} *ffl_\w+|\benum +ffl_(?!_)\w+ *\{[^}]*\}' >enums.txt
expect_holds "enums found" "$(wc -l <enums.txt) >= 21"

echo '#include "fireflame.h"' | tee widths.c >switches.c
while read -r enum; do
    name=$(grep -oP '\bffl_(?!_)\w+' <<<"$enum" | tail -n 1)
    echo "typedef char ${name}_is_32_bits[sizeof($name) == 4 ? 1 : -1];" >>widths.c
    echo "int on_$name($name value) { switch (value) {
        $(grep -oP '\bFFL_(?!_)\w+' <<<"$enum" | sed 's/.*/case &:/' | xargs) return 1; } return 0; }" >>switches.c
    # Release 0.1.0's enums compare with either without a warning, in C++.
    echo "bool is_$name($name value, int a, unsigned b) { return value == a && value == b; }" >>comparisons.txt
done <enums.txt
cat switches.c comparisons.txt >switches.cpp

compile() {
    "$@" -Wall -Wextra -Wpedantic -Wswitch-enum -Werror "-I$ROOT" -fsyntax-only
}

for width in -fno-short-enums -fshort-enums; do
    compile "$c" -std=c99 "$width" widths.c switches.c
    compile "$cxx" -std=c++11 "$width" -x c++ widths.c
done
compile "$cxx" -std=c++11 switches.cpp
# The library's own switches and structs.
"$cxx" -std=c++11 -fshort-enums -DFIREFLAME_IMPLEMENTATION -Wall -Werror "-I$ROOT" -fsyntax-only -x c++ widths.c
