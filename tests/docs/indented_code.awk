# The code of a plain text, which is its lines that are indented by four.
/^    / { printf "#line %d \"%s\"\n%s\n", NR, FILENAME, $0 }
