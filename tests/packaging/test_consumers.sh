#!/usr/bin/env bash
# The five ways to take the library, each from outside the checkout.
# shellcheck source=tests/packaging/consumer.sh
source "$ROOT/tests/packaging/consumer.sh"

echo "== a copied header"
mkdir copied
cp "$ROOT/fireflame.h" copied
cc -Icopied consumer/*.c -lm -o copied/consumer
expect_consumer_runs copied/consumer

echo "== add_subdirectory sets nothing, builds nothing, installs nothing and needs no package"
expect_cmake_consumer_runs subdirectory -DFOLDER="$ROOT" -DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON
diff subdirectory/before.txt subdirectory/after.txt
expect_equal "what is compiled" "$(jq -r '.[].file' subdirectory/compile_commands.json | grep -o '[^/]*$' | sort | xargs)" "library.c main.c"
expect_equal "added flags" "$(jq -r '.[].command' subdirectory/compile_commands.json | grep -oE ' -[^Ico]\S*' || true)" ""
cmake --install subdirectory --prefix "$PWD/parent"
[[ ! -e parent ]] || fail "the parent's install holds our files"

echo "== FetchContent"
git init --quiet --initial-branch=main upstream
cp -r "$ROOT"/{CMakeLists.txt,fireflame.h,cmake,examples,shaders,src,tests,tools} upstream
git -C upstream add .
git -C upstream -c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false commit --quiet -m Test
expect_cmake_consumer_runs fetched -DGIT_URL="file://$PWD/upstream"

echo "== find_package, after an install that was then moved"
cmake -S "$ROOT" -B header-only -DFIREFLAME_HEADER_ONLY=ON -DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON
cmake --install header-only --prefix "$PWD/installed"
mv installed moved
expect_cmake_consumer_runs found -DCMAKE_PREFIX_PATH="$PWD/moved" -DVERSION="$(header_version)"
cmake -S consumer -B found-0.1 -DCMAKE_PREFIX_PATH="$PWD/moved" -DVERSION=0.1

echo "== pkg-config"
export PKG_CONFIG_LIBDIR=$PWD/moved/share/pkgconfig
expect_equal "the version" "$(pkg-config --modversion fireflame)" "$(header_version)"
read -ra flags < <(pkg-config --cflags --libs fireflame)
cc consumer/*.c "${flags[@]}" -o configured
expect_consumer_runs ./configured
