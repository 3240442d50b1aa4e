#!/usr/bin/env bash
# In the manual, every relative link leads to a file and a heading, and every ffl_ name is in the header.
# shellcheck source=tests/programs/checks.sh
source "$ROOT/tests/programs/checks.sh"
export LC_ALL=C

without_code() {
    awk '/^```/ { inside = !inside; next } !inside' "$1"
}

# A page's headings, as GitHub spells them in links.
anchors() {
    without_code "$1" | sed -nE 's/^#+ //p' | tr '[:upper:] ' '[:lower:]-' | tr -cd '[:alnum:]_\n-'
}

# broken_links PAGE...
broken_links() {
    local page link file
    for page; do
        while read -r link; do
            file=${link%%#*}
            file=$(dirname "$page")/${file:-$(basename "$page")}
            if [[ ! -e $file ]] || { [[ $link == *'#'* ]] && ! grep -qxF -- "${link#*#}" <(anchors "$file"); }; then
                echo "$(basename "$page"):$link"
            fi
        done < <(without_code "$page" | grep -oP '\]\(\K(?!https?:)[^)]+')
    done | paste -sd' '
}

names() {
    grep -ohP '\b(ffl|FFL)_(?!_)\w*[^\W_]\b' "$@" | sort -u
}

cat >sample.md <<'END'
## Minecraft's `animation`
[a](#minecrafts-animation) [b](sample.md) [c](https://example.org) [d](sample.md#none) ![e](none.png)
END
expect_equal "the sample's broken links" "$(broken_links sample.md)" "sample.md:sample.md#none sample.md:none.png"

pages=("$ROOT/README.md" "$ROOT"/docs/*.md)
expect_equal "broken links" "$(broken_links "${pages[@]}")" ""

# The header starts with src/manual.txt, which must not vouch for itself.
sed '1,/^\*\/$/d' "$ROOT/fireflame.h" | names - >existing.txt
expect_equal "names that do not exist" "$(names "${pages[@]}" "$ROOT/src/manual.txt" | comm -23 - existing.txt | xargs)" ""
