#!/usr/bin/env bash
# test_header.sh [C_COMPILER C++_COMPILER [EMULATOR...]]: the header alone, beside others, and in each mode of linking.
# shellcheck source=tests/packaging/consumer.sh
source "$ROOT/tests/packaging/consumer.sh"
c=${1:-gcc}
cxx=${2:-g++}
emulator=("${@:3}")
warnings=(-Wall -Wextra -Wshadow -Wconversion -Wdouble-promotion -Wpedantic -Wundef -Werror "-I$ROOT")
languages=("$c -std=c99 -x c" "$cxx -std=c++11 -x c++")
nm=$("$c" -print-prog-name=nm)
windows=false
[[ $("$c" -dumpmachine) != *mingw* ]] || windows=true

# compile "COMPILER AND LANGUAGE" ARGUMENTS...
compile() {
    local command
    read -ra command <<<"$1"
    "${command[@]}" "${warnings[@]}" "${@:2}"
}

echo "== no warning"
for language in "${languages[@]}"; do
    compile "$language" -O2 -c consumer/library.c -o optimised.o
    compile "$language" -DFIREFLAME_NO_GL -c consumer/library.c -o no_gl.o
done
# g++ finds these only once it has inlined as far as it will.
[[ $cxx != g++ ]] || compile "${languages[1]}" -O3 -Wnull-dereference -c consumer/library.c -o inlined.o

echo "== before and after its neighbours"
# glad and GLEW refuse each other, so each has a turn. Any local name may shadow a neighbour's global.
mkdir -p neighbours/GL
cp "$(pkg-config --variable=includedir glew)/GL/glew.h" neighbours/GL
system=linux/input.h
! $windows || system=windows.h
for loader in glad/gl.h GL/glew.h; do
    printf '#include <%s>\n' "$system" "$loader" >neighbours.h
    cat neighbours.h consumer/library.c >after.c
    cat consumer/library.c neighbours.h >before.c
    for language in "${languages[@]}"; do
        compile "$language" -Wno-shadow -DGLEW_NO_GLU -isystem neighbours -isystem "$BIN/../generated/glad/include" -fsyntax-only after.c before.c
    done
done

echo "== every name has the prefix, and only the declared functions are exported"
expect_equal "macros" "$(grep -oP '^#\s*define \K\w+' "$ROOT/fireflame.h" | grep -vE '^(FFL|FIREFLAME)_' || true)" ""
declared_functions "$ROOT/fireflame.h" >declared.txt
# Less the inline functions of the C++ library and of MinGW's stdio.h and stdlib.h.
exported() {
    "$nm" --defined-only --extern-only "$@" | awk '$2 !~ /[WVu]/ && $3 !~ /^(\.refptr|strto[df]$|_Z(St|N?K?St|8snprintf|9vsnprintf))/ { print $3 }' | sort
}
for language in "${languages[@]}"; do
    compile "$language" -fno-pie -c consumer/library.c -o library.o
    exported library.o | diff declared.txt -
    compile "$language" -DFIREFLAME_STATIC -c consumer/library.c -o private.o
    expect_equal "exports with FIREFLAME_STATIC" "$(exported private.o)" ""
done
compile "${languages[0]}" -fno-pie -c consumer/library.c -o library.o
expect_equal "private functions without the prefix" "$("$nm" library.o | awk '$2 == "t" && $3 !~ /^(ffl_|[.$_]|v?snprintf|strto[df]$)/')" ""
$windows || expect_equal "global variables" "$("$nm" library.o | awk '$2 ~ /^[bBdDC]$/ && $3 !~ /^[.$]/')" ""

echo "== FIREFLAME_STATIC, twice in one program"
cat consumer/library.c consumer/main.c >whole.c
compile "${languages[0]}" -DFIREFLAME_STATIC whole.c consumer/library.c -lm -o static.exe
expect_consumer_runs "${emulator[@]}" ./static.exe

echo "== FIREFLAME_DLL, built as C++ and used from C"
if $windows; then
    compile "${languages[1]}" -DFIREFLAME_DLL -shared -static consumer/library.c -o fireflame.dll
    "$("$c" -print-prog-name=objdump)" -p fireflame.dll | grep -oP '^\s+\[ *\d+\] \K[A-Za-z_]\w*$' | sort | diff declared.txt -
else
    compile "${languages[1]}" -DFIREFLAME_DLL -shared -fPIC -fvisibility=hidden consumer/library.c -o libfireflame.so
    exported --dynamic libfireflame.so | diff declared.txt -
fi
compile "${languages[0]}" -DFIREFLAME_DLL consumer/main.c -L. -lfireflame -Wl,-rpath,"$PWD" -o shared.exe
expect_consumer_runs "${emulator[@]}" ./shared.exe
