"""Reads the header's declarations with clang, into the description that docs/languages.md explains."""
import ast
import re
import textwrap
from bisect import bisect
from operator import attrgetter
from pathlib import Path
from typing import Any

from clang.cindex import Cursor, CursorKind, Diagnostic, Index, TokenKind, TranslationUnit, Type, TypeKind

Json = dict[str, Any]
KINDS = ("constants", "enums", "typedefs", "structs", "functions")


class Unsupported(Exception):
    """The header has something that a binding could not be told of."""


def parse(header: Path, *flags: str) -> TranslationUnit:
    text, end, _ = header.read_text().partition("#endif /* FIREFLAME_H */")
    unit = Index.create().parse(str(header), ["-xc", "-std=c99", *flags], [(str(header), text + end)],
                                TranslationUnit.PARSE_DETAILED_PROCESSING_RECORD)
    for diagnostic in unit.diagnostics:
        if diagnostic.severity >= Diagnostic.Error:
            raise Unsupported(str(diagnostic))
    return unit


def is_public(name: str) -> bool:
    return re.match("(ffl|FFL)_(?!_)", name) is not None and name != "FFL_API"


def is_unnamed(cursor: Cursor) -> bool:
    return not cursor.spelling.isidentifier()  # clang 16 and later describe it in words


def declarations(unit: TranslationUnit) -> list[Cursor]:
    found = [cursor for cursor in unit.cursor.get_children()
             if cursor.kind != CursorKind.MACRO_INSTANTIATION and str(cursor.location.file) == unit.spelling
             and (is_public(cursor.spelling) or (cursor.kind == CursorKind.ENUM_DECL and is_unnamed(cursor)))]
    return sorted(found, key=attrgetter("location.offset"))


def plain_text(comment: str) -> str:
    """Joins the lines of prose, and keeps those of code, which are indented further."""
    first, _, rest = comment[2:-2].strip().partition("\n")
    lines = [first, *textwrap.dedent(re.sub(r"(?m)^ *\* ", "", rest)).splitlines()]
    text = "".join(f"\n{line}\n" if line.startswith(" ") else f" {line}" for line in lines)
    return re.sub(r"(?m)^ (?=\S)", "", text.replace("\n\n", "\n")).rstrip()


class Comments:
    """A declaration's comments are the one that ends on the line above it, and the one that follows it."""

    def __init__(self, unit: TranslationUnit) -> None:
        self.above: dict[int, str] = {}
        self.after: dict[int, str] = {}
        self.sections: list[Json] = []
        self.section_lines: list[int] = []
        tokens = list(unit.cursor.get_tokens())
        for before, token, following in zip(tokens, tokens[1:], tokens[2:]):
            if token.kind != TokenKind.COMMENT or token.spelling.startswith("/* src/"):
                continue
            text, start, end = plain_text(token.spelling), token.extent.start.line, token.extent.end.line
            if heading := re.fullmatch(r"-{2,4} (.*) -{2,4}\s*(.*)", text, re.DOTALL):
                self.sections.append({"title": heading[1], "comment": heading[2]})
                self.section_lines.append(start)
            elif before.extent.end.line == start:
                self.after[start] = text
            elif following.extent.start.line == end + 1:
                self.above[end + 1] = text
            elif self.sections:
                self.sections[-1]["comment"] = f"{self.sections[-1]['comment']}\n{text}".strip()

    def of(self, cursor: Cursor) -> str:
        parts = self.above.get(cursor.extent.start.line), self.after.get(cursor.extent.end.line)
        return "\n".join(part for part in parts if part)

    def section_of(self, cursor: Cursor) -> int:
        return bisect(self.section_lines, cursor.location.line) - 1


def parameters_of(owner: Cursor) -> list[Json]:
    return [{"name": child.spelling, "type": type_of(child.type, child)}
            for child in owner.get_children() if child.kind == CursorKind.PARM_DECL]


def type_of(declared: Type, owner: Cursor) -> str | Json:
    if declared.kind == TypeKind.CONSTANTARRAY:
        return {"array": type_of(declared.element_type, owner), "length": declared.element_count,
                "const": declared.element_type.is_const_qualified()}
    if declared.kind == TypeKind.POINTER:
        target = declared.get_pointee()
        if target.kind == TypeKind.FUNCTIONPROTO:
            return {"returns": type_of(target.get_result(), owner), "parameters": parameters_of(owner)}
        return {"pointer": type_of(target, owner), "const": target.is_const_qualified()}
    name = re.sub(r"\b(const|struct|enum) ", "", declared.spelling).replace("_Bool", "bool")
    if not name.isidentifier():
        raise Unsupported(f"{owner.spelling} has the type {declared.spelling}")
    return name


def value_of(macro: Cursor) -> Json:
    literal = "".join(token.spelling for token in list(macro.get_tokens())[1:])
    try:
        value = ast.literal_eval(re.sub(r"(?<=\d)u$|(?<=[.e])(\d+)f$", r"\1", literal))
        name = {int: "int", float: "float" if literal.endswith("f") else "double", str: "string"}[type(value)]
    except (SyntaxError, ValueError, KeyError):
        raise Unsupported(f"{macro.spelling} is not a number or a string") from None
    return {"type": name, "value": value}


def entries_of(cursor: Cursor, comments: Comments) -> list[tuple[str, Json]]:
    """Each entry that a declaration gives, with the list that it goes in."""
    def entry(named: Cursor, **facts: Any) -> Json:
        return {"name": named.spelling, "comment": comments.of(named), **facts}

    if cursor.kind == CursorKind.MACRO_DEFINITION:
        return [("constants", entry(cursor, **value_of(cursor)))]
    if cursor.kind == CursorKind.ENUM_DECL:
        values = [entry(child, value=child.enum_value) for child in cursor.get_children()
                  if is_public(child.spelling)]
        name = None if is_unnamed(cursor) else cursor.spelling
        return [("enums", entry(cursor, name=name, values=values))]
    if (record := cursor.type.get_canonical()).spelling == f"struct {cursor.spelling}":
        fields = [entry(child, type=type_of(child.type, child)) for child in record.get_fields()]
        return [("structs", entry(cursor, fields=fields or None))]
    if cursor.kind == CursorKind.TYPEDEF_DECL:
        target = type_of(cursor.underlying_typedef_type, cursor)
        return [] if target == cursor.spelling else [("typedefs", entry(cursor, type=target))]
    if cursor.kind == CursorKind.FUNCTION_DECL and not cursor.is_definition():
        returns = type_of(cursor.result_type, cursor)
        return [("functions", entry(cursor, returns=returns, parameters=parameters_of(cursor)))]
    raise Unsupported(f"{cursor.spelling} is a kind of declaration that a shared library cannot give")


def describe(header: Path) -> Json:
    unit = parse(header)
    comments = Comments(unit)
    without_gl = {cursor.location.offset for cursor in declarations(parse(header, "-DFIREFLAME_NO_GL"))}
    lists: dict[str, list[Json]] = {kind: [] for kind in KINDS}
    for cursor in declarations(unit):
        for kind, entry in entries_of(cursor, comments):
            # A struct comes twice: by itself, and in its typedef.
            if entry["name"]:
                lists[kind] = [other for other in lists[kind] if other["name"] != entry["name"]]
            place = {"section": comments.section_of(cursor), "gl": cursor.location.offset not in without_gl}
            lists[kind].append({"name": entry["name"], **place, **entry})
    version = next(each["value"] for each in lists["constants"] if each["name"] == "FFL_VERSION_STRING")
    return {"version": version, "sections": comments.sections, **lists}
