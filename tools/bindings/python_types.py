"""Chooses how each field and argument looks in Python, by the conventions of docs/reference.md."""
import re
from dataclasses import dataclass, replace

from describe import Json, Unsupported
from pointers import ITEMS, SINGLE


@dataclass(frozen=True)
class Form:
    codec: str  # an expression, of the classes in the module's _values.py
    annotation: str = ""  # empty for one that Python does not see
    default: str = "None"
    count: str = ""  # the neighbour that holds its length


def short_name(name: str) -> str:
    return name[len("ffl_"):]


def class_name(name: str) -> str:
    return short_name(name).title().replace("_", "")


def codec_name(name: str) -> str:
    return f"_{short_name(name).upper()}"


def number_codec(name: str) -> str:
    return f"_v.{name.removesuffix('_t').upper()}"


def is_integer(declared: str | Json) -> bool:
    return isinstance(declared, str) and re.fullmatch(r"u?int\d+_t|size_t", declared) is not None


def target_of(declared: str | Json) -> str:
    """The name of the type that it points to, if it is such a pointer."""
    target = declared.get("pointer") if isinstance(declared, dict) else None
    return target if isinstance(target, str) else ""


class Types:
    def __init__(self, api: Json) -> None:
        self.enums = {enum["name"]: enum for enum in api["enums"]}
        self.typedefs = {typedef["name"]: typedef["type"] for typedef in api["typedefs"]}
        self.structs = {struct["name"]: struct["fields"] for struct in api["structs"] if struct["fields"]}
        self.opaque = {struct["name"] for struct in api["structs"] if not struct["fields"]}

    def span_of(self, struct: str) -> str:
        """`bytes` or `str` for a struct that is only a pointer to those and a length."""
        first, *rest = (field["type"] for field in self.structs[struct])
        return {"void": "bytes", "char": "str"}.get(target_of(first), "") if rest == ["size_t"] else ""

    def named(self, name: str) -> Form:
        if name in self.typedefs:
            return self.value(self.typedefs[name])
        if name in self.enums:
            zero = next(short_name(each["name"]) for each in self.enums[name]["values"] if each["value"] == 0)
            return Form(f"_v.Enum({class_name(name)})", class_name(name), zero)
        if name in self.structs:
            kind = self.span_of(name) or class_name(name)
            return Form(codec_name(name), kind, f"_field(default_factory={kind})")
        if name == "bool":
            return Form("_v.BOOL", "bool", "False")
        if name in ("float", "double"):
            return Form(number_codec(name), "float", "0.0")
        if is_integer(name):
            return Form(number_codec(name), "int", "0")
        raise Unsupported(f"Python has no form for the type {name}")

    def callback(self, declared: Json) -> Form:
        forms = [Form("_v.UNUSED") if each["name"] == "user" else self.value(each["type"])
                 for each in declared["parameters"]]
        if declared["returns"] == "void":
            returns = Form("None", "object")
        else:  # memory, or a function of OpenGL's
            returns = Form("_v.ADDRESS", "int | None")
        codecs = ", ".join(form.codec for form in [returns, *forms])
        takes = ", ".join(form.annotation.removesuffix(" | None") for form in forms if form.annotation)
        return Form(f"_v.Callback({codecs})", f"_Callable[[{takes}], {returns.annotation}] | None")

    def value(self, declared: str | Json) -> Form:
        """Of a type that needs nothing from its neighbours."""
        if isinstance(declared, str):
            return self.named(declared)
        if "returns" in declared:
            return self.callback(declared)
        if "array" in declared:
            item, length = self.value(declared["array"]), declared["length"]
            default = f"({item.default},) * {length}"
            if declared["array"] in self.structs:
                default = f"_field(default_factory=lambda: [{item.annotation}() for _ in range({length})])"
            return Form(f"_v.Array({item.codec}, {length})", f"_Sequence[{item.annotation}]", default)
        target = target_of(declared)
        if target == "void":
            return Form("_v.ADDRESS", "int")
        if target == "char":
            return Form("_v.STRING", "str | None")
        if target in self.opaque:
            return Form(f"_v.Reference({class_name(target)})", f"{class_name(target)} | None")
        if target in self.structs:
            return Form(f"_v.Pointer({codec_name(target)})", f"{class_name(target)} | None")
        raise Unsupported(f"Python has no form for the type {declared}")

    def items(self, target: str, arguments: str = "") -> Form:
        count = "".join(re.findall(r'count="(\w+)"', arguments))
        if target in ("void", "char", "uint8_t"):
            form = Form(f"_v.Memory({arguments})", "_Buffer", 'b""', count)
        else:
            item = self.value(target)
            form = Form(f"_v.Items({', '.join(filter(None, [item.codec, arguments]))})",
                        f"_Sequence[{item.annotation}]", "()", count)
        return form if count else replace(form, annotation=f"{form.annotation} | None", default="None")

    def member(self, owner: str, member: Json, following: Json | None) -> Form:
        name, declared, target = member["name"], member["type"], target_of(member["type"])
        count = following["name"] if following and is_integer(following["type"]) else ""
        if isinstance(declared, dict) and "array" in declared and count == f"{name[:-1]}_count":
            form = self.value(declared)
            return Form(f'{form.codec[:-1]}, "{count}")', form.annotation, "()", count)
        if not target or target in self.opaque:
            return self.value(declared)
        if target == "void" and not declared["const"]:
            return Form("_v.UNUSED")
        if arguments := ITEMS.get(f"{owner}.{name}", ITEMS.get(name)):
            return self.items(target, arguments)
        if re.fullmatch(r"(\w+_)?count|size|length", count) and target not in ("float", "double"):
            return self.items(target, f'count="{count}"')
        is_plural = name.endswith("s") and not target.endswith("s") and name not in SINGLE
        if target == "char" or (target in self.structs and not is_plural):
            return self.value(declared)
        raise Unsupported(f"say in tools/bindings/pointers.py how many items {owner}.{name} points to")

    def members(self, owner: str, members: list[Json]) -> dict[str, Form]:
        """Of a struct's fields, or a function's inputs."""
        forms: dict[str, Form] = {}
        count = ""
        for member, following in zip(members, [*members[1:], None]):
            if member["name"] == count:
                form = Form(f"_v.Count({number_codec(member['type'])})")
            else:
                form = self.member(owner, member, following)
                if form.count and not (following and following["name"] == form.count):
                    raise Unsupported(f"{form.count} must follow {owner}.{member['name']}")
            forms[member["name"]], count = form, form.count
        return forms
