#!/usr/bin/env bash
# The shared library, built alone with no other package: its name, its exports, and each way to find it.
# shellcheck source=tests/packaging/consumer.sh
source "$ROOT/tests/packaging/consumer.sh"
unset LD_LIBRARY_PATH PYTHONPATH FIREFLAME_LIBRARY

# Unoptimised, since that takes an eighth of the time.
cmake -S "$ROOT" -B alone -DFIREFLAME_LIBRARY_ONLY=ON -DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON \
    -DCMAKE_BUILD_TYPE=None -DCMAKE_INSTALL_LIBDIR=lib/elsewhere
cmake --build alone
cmake --install alone --prefix "$PWD/installed" >/dev/null
mv installed moved
folder=$PWD/moved/lib/elsewhere

echo "== the soname, the exports and the needs, of this build and of the programs'"
version=$(header_version)
for library in "$folder/libfireflame.so" "$BIN/../libfireflame.so"; do
    expect_equal "the soname" "$(objdump -p "$library" | awk '$1 == "SONAME" { print $2 }')" "libfireflame.so.${version%.*}"
    expect_equal "its needs" "$(objdump -p "$library" | awk '$1 == "NEEDED" && $2 !~ /^(lib[cm]\.so|ld-)/')" ""
    nm --dynamic --defined-only --just-symbols "$library" | sort | diff <(declared_functions "$ROOT/fireflame.h") -
done

echo "== find_package"
expect_cmake_consumer_runs found -DCMAKE_PREFIX_PATH="$PWD/moved" -DSHARED=ON

echo "== pkg-config"
read -ra flags < <(PKG_CONFIG_LIBDIR=$folder/pkgconfig pkg-config --cflags --libs fireflame-shared)
cc consumer/main.c "${flags[@]}" -o configured
expect_consumer_runs env LD_LIBRARY_PATH="$folder" ./configured

echo "== Python, under another prefix and under the default one"
print_version='import fireflame; print(fireflame.version())'
expect_equal "by PYTHONPATH" "$(PYTHONPATH=moved/lib/python3/dist-packages python3 -c "$print_version")" "$version"
DESTDIR=$PWD/root cmake --install alone >/dev/null
for python in python3 /usr/bin/python3; do
    # -S leaves out the real site folders, and the staged one takes their place.
    folder=$PWD/root$("$python" -c 'import site; print(site.getsitepackages()[0])')
    expect_equal "by $python" "$("$python" -S -c "import site, sys; site.addsitedir(sys.argv[1]); $print_version" "$folder")" "$version"
done
