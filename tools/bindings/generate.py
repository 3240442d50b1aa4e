#!/usr/bin/python3 -B
"""Writes all that is generated from fireflame.h. It runs on the system's Python, which has clang's module."""
import argparse
import json
import sys
from pathlib import Path
from string import Template

from describe import Json, Unsupported, describe
from python_module import python_module

ROOT = Path(__file__).resolve().parents[2]


def as_json(value: object, indent: str = "") -> str:
    """With a line for each field, value and parameter, so that a change is easy to read."""
    if isinstance(value, list) and value:
        inner = indent + "  "
        return "[\n" + ",\n".join(inner + as_json(item, inner) for item in value) + f"\n{indent}]"
    if isinstance(value, dict):
        members = [f"{json.dumps(key)}: {as_json(item, indent)}" for key, item in value.items()]
        return "{" + ", ".join(members) + "}"
    return json.dumps(value)


def struct_sizes(api: Json) -> str:
    def rows(gl: bool) -> str:
        return "".join(f"        FFL__NAME_AND_SIZE({struct['name']}),\n"
                       for struct in api["structs"] if struct["fields"] and struct["gl"] == gl)

    headers = sorted(path.relative_to(ROOT / "src").as_posix() for path in ROOT.glob("src/*/*_api.h"))
    template = Template(Path(__file__).with_name("struct_sizes.h.in").read_text())
    return template.substitute(includes="".join(f'#include "{header}"\n' for header in headers),
                               rows=rows(False), gl_rows=rows(True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing, and fail if a file is stale")
    parser.add_argument("header", type=Path, help="fireflame.h, or only its declarations")
    arguments = parser.parse_args()
    try:
        api = describe(arguments.header)
        files = {"bindings/fireflame.json": as_json(api) + "\n",
                 "bindings/python/fireflame/__init__.py": python_module(api),
                 "src/version/struct_sizes.h": struct_sizes(api)}
    except Unsupported as error:
        sys.exit(f"fireflame.h cannot be bound: {error}")
    stale = [name for name, text in files.items()
             if not (ROOT / name).exists() or (ROOT / name).read_text() != text]
    if arguments.check and stale:
        sys.exit(f"Stale: {', '.join(stale)}. Run tools/generate-header.")
    for name in stale:
        (ROOT / name).write_text(files[name])


if __name__ == "__main__":
    main()
