#!/usr/bin/env bash
# CPack's .deb and .tar.gz each hold a viewer that runs from anywhere, and a usable library.
# shellcheck source=tests/packaging/consumer.sh
source "$ROOT/tests/packaging/consumer.sh"
command -v dpkg-deb >/dev/null || skip "a .deb needs dpkg"

cpack --config "$BIN/../CPackConfig.cmake" -B archives
expect_equal "the version" "$(dpkg-deb --field archives/*.deb Version)" "$(header_version)"
[[ $(dpkg-deb --field archives/*.deb Depends) == *libglfw3* ]] || fail "the .deb does not depend on GLFW"
dpkg-deb --extract archives/*.deb deb
expect_equal "folders in the .deb" "$(ls deb) $(find deb -name '*.pth' -o -name local)" "usr "
mkdir "unpacked here"
tar -xf archives/*.tar.gz -C "unpacked here" --strip-components=1

shot built
for prefix in "$PWD/deb/usr" "$PWD/unpacked here"; do
    (cd / && BIN=$prefix/bin shot "$scratch/installed")
    expect_equal "pixels unlike the built viewer's" "$(differing_pixels built.png installed.png)" 0
    cmp "$prefix/include/fireflame.h" "$ROOT/fireflame.h"
    rm installed.png
    cmp "$prefix/share/fireflame/fireflame.json" "$ROOT/bindings/fireflame.json"
    PYTHONPATH=$prefix/lib/python3/dist-packages python3 "$prefix/share/doc/fireflame/examples/python/burn.py" | grep 'cells burnt'
done
expect_holds "fire in the picture" "$(pixels_where built.png "$FIERY") > 20"
expect_cmake_consumer_runs found -DCMAKE_PREFIX_PATH="$PWD/unpacked here"
expect_cmake_consumer_runs shared -DCMAKE_PREFIX_PATH="$PWD/unpacked here" -DSHARED=ON
