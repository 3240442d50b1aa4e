#!/usr/bin/env bash
# Every public name of fireflame.h, fields included, is in a compatibility program and in the reference.
# shellcheck source=tests/programs/checks.sh
source "$ROOT/tests/programs/checks.sh"
export LC_ALL=C

without_comments() {
    sed -zE 's:/\*([^*]|\*+[^*/])*\*+/::g'
}

names() {
    grep -oP '\b(ffl|FFL)_(?!_)\w*[^\W_]\b'
}

# The next three print STRUCT.FIELD, a line each.
declared_fields() {
    tr '\n' ' ' | grep -oP 'typedef struct \K\w+ \{[^}]*' |
        sed -E 's/\(\*(\w+)\)[^;]*/ \1/g; s/\[[^]]*\]//g' |
        awk '{ for (i = 3; i <= NF; i++) if (gsub(/[,;]/, "", $i)) print $1 "." $i }' | tr -d '*'
}

pinned_fields() {
    grep -oP '(?<!#define )\b(STRUCT|FIELD)\(\w+' |
        awk -F'(' '$1 == "STRUCT" { owner = $2; next } { print owner "." $2 }'
}

# A table's first column names the struct, or is empty to go on with it, and its second names fields.
documented_fields() {
    tr -d '`,' | sed -E 's/\[[^]]*\]//g' | awk -F'|' '/^\|/ {
        if (split($2, words, " ")) owner = words[1]
        for (i = split($3, words, " "); i > 0; i--) print owner "." words[i]
    }'
}

# expect_none WHAT THESE THOSE: no line of the first file is missing from the second.
expect_none() {
    expect_equal "$1" "$(comm -23 <(sort -u "$2") <(sort -u "$3") | xargs)" ""
}

sed '/^#endif \/\* FIREFLAME_H \*\//q' "$ROOT/fireflame.h" | without_comments >header.txt
cat "$ROOT"/tests/compatibility/*.c | without_comments >programs.txt
reference=$ROOT/docs/reference.md

{ names <header.txt && declared_fields <header.txt; } >public.txt
{ names <programs.txt && pinned_fields <programs.txt; } >used.txt
{ names <"$reference" && documented_fields <"$reference"; } >documented.txt

expect_none "in no compatibility program, so use them in tests/compatibility/next.c" public.txt used.txt
# This also shows that the header was read whole.
pinned_fields <programs.txt >pinned.txt
expect_none "pinned, but not in the header" pinned.txt public.txt
expect_none "missing from docs/reference.md" public.txt documented.txt
names <"$reference" >mentioned.txt
names <"$ROOT/fireflame.h" >existing.txt
expect_none "in docs/reference.md, but not in the header" mentioned.txt existing.txt
