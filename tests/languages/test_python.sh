#!/usr/bin/env bash
# The installed Python module, its examples and its page of the manual, from outside the checkout.
# shellcheck source=tests/languages/installed.sh
source "$ROOT/tests/languages/installed.sh"

# The system's Python has PyOpenGL.
/usr/bin/python3 -m unittest discover --start-directory "$ROOT/tests/languages" --pattern 'module_*.py'

# The wood has 1,024 cells of grass, and 36 trees with 29 more cells each.
expect_equal "what burns" "$("$examples/python/burn.py" | cut -d ' ' -f 1-3)" "$((1024 + 36 * 29)) cells burnt"

/usr/bin/python3 "$examples/python/draw.py" drawn.png
expect_fire drawn.png 70
expect_fire drawn.png 370

awk '/^```/ && inside { exit } inside; $0 == "```python" { inside = 1 }' "$ROOT/docs/languages.md" >manual.py
expect_equal "the manual's output" "$(python3 manual.py)" "$(sed -n 's/.*# prints //p' manual.py)"
