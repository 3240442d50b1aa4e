#!/usr/bin/env bash
# Sourced by the scripts here: checks.sh, and a copy of the consumer in the scratch folder.
# shellcheck source=tests/programs/checks.sh
source "$ROOT/tests/programs/checks.sh"
cp -r "$ROOT/tests/packaging/consumer" .

expect_consumer_runs() {
    expect_equal "the output of $*" "$("$@")" "FFL_ERROR_IN_USE FFL_ERROR_GL_VERSION"
}

# expect_cmake_consumer_runs FOLDER [cmake flags]
expect_cmake_consumer_runs() {
    cmake -S consumer -B "$1" -G "Unix Makefiles" -DCMAKE_EXPORT_COMPILE_COMMANDS=ON "${@:2}"
    cmake --build "$1"
    expect_consumer_runs "$1/consumer"
}

# declared_functions HEADER
declared_functions() {
    grep -zoP '\nFFL_API [^(;]*\b\Kffl_\w+(?=\()' "$1" | tr '\0' '\n' | sort
}

header_version() {
    grep -oP '^#define FFL_VERSION_STRING "\K[^"]+' "$ROOT/fireflame.h"
}
