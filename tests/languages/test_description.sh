#!/usr/bin/env bash
# The JSON has all of the header, the generator says what it cannot bind, and a stale file is found.
# shellcheck source=tests/packaging/consumer.sh
source "$ROOT/tests/packaging/consumer.sh"
json=$ROOT/bindings/fireflame.json
sed '/^#endif \/\* FIREFLAME_H \*\//q' "$ROOT/fireflame.h" >header.h

echo "== every name and every comment"
# As the preprocessor reads them, with no comments.
cc -fpreprocessed -dD -E -P -w header.h | grep -oP '\b(ffl|FFL)_(?!_|API\b)\w+' | sort -u >declared.txt
jq -r '(.constants, .enums, .typedefs, .structs, .functions, .enums[].values)[].name // empty' "$json" | sort | diff declared.txt -
jq -r '.. | objects | .comment, .title | strings' "$json" | tr -dc '[:alnum:]' >described.txt
sed -n '/^typedef enum.* ffl_result {/,$p' header.h | tr '\n' ' ' | grep -oP '/\*(?! src/| FIREFLAME_).*?\*/' |
    sed 's/ ----/\n/g' | tr -dc '[:alnum:]\n' | grep . >comments.txt
expect_holds "comments in the header" "$(wc -l <comments.txt) > 400"
while read -r comment; do
    grep -qF "$comment" described.txt || fail "the JSON lacks the comment $comment"
done <comments.txt
expect_equal "what needs OpenGL" "$(jq -c '[.functions[] | select(.name == ("ffl_world_create", "ffl_draw")).gl]' "$json")" "[false,true]"

# expect_refusal_of WORDS DECLARATION
expect_refusal_of() {
    { head -n -1 header.h && echo "$2" && tail -n 1 header.h; } >changed.h
    expect_refusal "$1" "$ROOT/tools/bindings/generate.py" --check changed.h
}

echo "== the same from another path and other lines"
{ echo && cat header.h; } >moved.h
"$ROOT/tools/bindings/generate.py" --check moved.h

echo "== changes"
expect_refusal_of "bindings/fireflame.json, bindings/python/fireflame/__init__.py, src/version/struct_sizes.h" \
    'typedef struct ffl_new { float x; } ffl_new;'
expect_refusal_of "ffl_new.weights" 'FFL_API void ffl_new(const float *weights);'
expect_refusal_of "FFL_NEW is not a number" '#define FFL_NEW(x) ((x) + 1)'
expect_refusal_of "ffl_new is a kind of declaration" 'static inline void ffl_new(void) {}'
expect_refusal_of "ffl_unknown" 'ffl_unknown ffl_new(void);'
