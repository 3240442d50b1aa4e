# The C code of a Markdown page. Each block stands between `before` and `after`, if those are set.
/^```/ {
    if (inside) print after
    inside = $0 == "```c"
    if (inside) printf "%s\n#line %d \"%s\"\n", before, NR + 1, FILENAME
    next
}
inside
