"""Writes the Python module from the description."""
import json
import re
import textwrap
from dataclasses import replace
from pathlib import Path
from string import Template

from describe import Json, Unsupported
from pointers import ENDS_RENDERER, NULLABLE_STRINGS
from python_types import Form, Types, class_name, codec_name, short_name, target_of

WIDTH = 110
FILLED = ["capacity", "count"], ["capacity", "size"]  # the arguments after memory that a function fills


def wrapped(text: str, indent: str) -> list[str]:
    return [line for paragraph in text.split("\n")
            for line in textwrap.wrap(paragraph, WIDTH - 6, initial_indent=indent, subsequent_indent=indent,
                                      break_on_hyphens=False) or [""]]


def docstring(*paragraphs: str) -> str:
    text = "\n\n".join(filter(None, paragraphs)).replace("\\", "\\\\").replace('"', '\\"')
    lines = wrapped(text, "    ")
    return '    """' + "\n".join(lines).lstrip() + ('"""\n' if len(lines) == 1 else '\n    """\n')


def comment(entry: Json, indent: str = "") -> str:
    return "".join(f"{line}\n" for line in wrapped(entry["comment"], f"{indent}# ") if line)


def listed(opening: str, items: list[str], closing: str) -> str:
    """On one line if that fits, and else with a line for each item."""
    line = opening + ", ".join(items) + closing
    if len(line) < WIDTH:  # a comma may follow
        return f"{line}\n"
    indent = " " * (len(opening) - len(opening.lstrip()))
    return f"{opening}\n" + "".join(f"{indent}    {item},\n" for item in items) + f"{indent}{closing}\n"


def notes_on(members: list[Json]) -> str:
    return "\n".join(f"{member['name']}: {member['comment']}" for member in members if member["comment"])


def constant(entry: Json) -> str:
    return f"{comment(entry)}{short_name(entry['name'])}: _Final = {json.dumps(entry['value'])}\n"


def enum(entry: Json) -> str:
    if not entry["name"]:
        return comment(entry) + "".join(map(constant, entry["values"]))
    kind = class_name(entry["name"])
    members = {short_name(value["name"]): value["value"] for value in entry["values"]}
    documentation = docstring(entry["name"], entry["comment"], notes_on(entry["values"]))
    return (f"class {kind}(_IntEnum):\n{documentation}\n"
            + "".join(f"    {name} = {value}\n" for name, value in members.items()) + "\n\n"
            + "".join(f"{name}: _Final = {kind}.{name}\n" for name in members))


def opaque_class(entry: Json) -> str:
    name = entry["name"]
    return (f"class {class_name(name)}(_objects.Object):\n{docstring(name, entry['comment'])}\n"
            f'    __slots__ = ()\n    _destroy_name = "{name}_destroy"\n')


def struct(entry: Json, types: Types) -> str:
    name, forms = entry["name"], types.members(entry["name"], entry["fields"])
    span = types.span_of(name)
    codec = "Span" if span else "Hooks" if name == "ffl_hooks" else "Struct"
    codecs = [f"{field}={form.codec}" for field, form in forms.items()]
    layout = listed(f"{codec_name(name)} = _v.{codec}(", [span or class_name(name), *codecs], ")")
    if span:
        return layout
    shown = [field for field in entry["fields"] if forms[field["name"]].annotation]
    is_handle = list(forms) == ["id"]
    return (f"@_dataclass(slots=True{', frozen=True' * is_handle})\nclass {class_name(name)}:\n"
            + docstring(name, entry["comment"], notes_on(shown)) + "\n"
            + "".join(f"    {field}: {form.annotation} = {form.default}\n"
                      for field, form in forms.items() if form.annotation)
            + "\n    def __bool__(self) -> bool:\n        return self.id != 0\n" * is_handle
            + f"\n\n{layout}")


def output(declared: str | Json, types: Types) -> Form | None:
    """What a function writes through an argument, if it does."""
    if isinstance(declared, str) or declared.get("const", True) or target_of(declared) in types.opaque:
        return None
    if "array" in declared:
        return types.value(declared)
    if made := target_of(declared["pointer"]):
        return Form(f"_v.Reference({class_name(made)}, is_new=True)", class_name(made))
    return types.value(declared["pointer"])


def arguments_of(entry: Json, parameters: list[Json], types: Types) -> tuple[dict[str, Form], list[str]]:
    """Each argument, and the annotations of the outputs. One that comes before an input is read too."""
    outputs = {each["name"]: form for each in parameters if (form := output(each["type"], types))}
    inputs = types.members(entry["name"], [each for each in parameters if each["name"] not in outputs])
    forms = {}
    for index, (name, declared) in enumerate((each["name"], each["type"]) for each in parameters):
        if name in outputs:
            is_read = any(each["name"] in inputs for each in parameters[index:])
            form = outputs[name]
            forms[name] = (Form(f"_f.InOut({form.codec})", form.annotation) if is_read
                           else Form(f"_f.Out({form.codec})"))
        elif target_of(declared) in types.opaque:
            forms[name] = replace(inputs[name], annotation=class_name(target_of(declared)))
        else:
            forms[name] = inputs[name]
    return forms, [form.annotation for form in outputs.values()]


def signature(entry: Json, forms: dict[str, Form], returns: str) -> str:
    parameters: list[str] = []
    has_defaults = True
    for name, form in reversed([(name, form) for name, form in forms.items() if form.annotation]):
        is_optional = name == "hooks" or re.search(rf"\b{name}\b[^.]* (may be|or is) NULL", entry["comment"])
        has_defaults = has_defaults and bool(is_optional) and form.default in ("None", "()")
        parameters.insert(0, f"{name}: {form.annotation}" + f" = {form.default}" * has_defaults)
    return listed(f"def {short_name(entry['name'])}(", parameters, f") -> {returns}:")


def function(entry: Json, types: Types, functions: set[str]) -> str:
    name, parameters = entry["name"], entry["parameters"]
    documentation = docstring(name, entry["comment"])
    if name.removesuffix("_destroy") in types.opaque:
        subject = parameters[0]["name"]
        return (f"def {short_name(name)}({subject}: {class_name(name.removesuffix('_destroy'))}) -> None:\n"
                f"{documentation}    _objects.destroy({subject})\n")

    options, results = [], []
    if entry["returns"] == "ffl_result":
        options.append("error=Error")
    elif entry["returns"] != "void":
        form = types.value(entry["returns"])
        options.append(f"returns={form.codec}")
        is_never_null = target_of(entry["returns"]) == "char" and name not in NULLABLE_STRINGS
        results.append("str" if is_never_null else form.annotation)
    if [each["name"] for each in parameters[-2:]] in FILLED:
        item = target_of(parameters[-3]["type"])
        option = "polls" if re.search("_(poll|take)", name) else "measures"
        options.append(f"{option}={types.items(item).codec}")
        results.append("bytes" if item == "void" else f"list[{class_name(item)}]")
        parameters = parameters[:-3]
    if (release := re.sub("[a-z]+$", "release", name)) in functions:
        options.append(f'release="{release}"')
    forms, outputs = arguments_of(entry, parameters, types)
    results += outputs
    returns = f"tuple[{', '.join(results)}]" if len(results) > 1 else "".join(results) or "None"

    codecs = listed("    {", [f'"{each}": {form.codec}' for each, form in forms.items()], "}").strip()
    given = [each for each, form in forms.items() if form.annotation]
    call = f"_{short_name(name)}("
    body = listed(f"    returned: {returns} = {call}", given, ")") + "    return returned\n"
    ending = "    _objects.end_part(game, Renderer)\n" if name in ENDS_RENDERER else ""
    return (listed(f"_{short_name(name)} = _f.Function(", [f'"{name}"', codecs, *options], ")") + "\n\n"
            + signature(entry, forms, returns) + documentation
            + (body if results else listed(f"    {call}", given, ")")) + ending)


def python_module(api: Json) -> str:
    types = Types(api)
    names = {entry["name"] for entry in api["functions"]}
    for name in types.opaque:
        if f"{name}_destroy" not in names:
            raise Unsupported(f"{name} has no {name}_destroy")
    # The module calls these itself.
    functions = [entry for entry in api["functions"]
                 if entry["name"] != "ffl_check_struct" and not entry["name"].endswith("_release")]
    return Template(Path(__file__).with_name("python_module.py.in").read_text()).substitute(
        constants="".join(map(constant, api["constants"])),
        enums="\n\n".join(map(enum, api["enums"])),
        objects="\n\n".join(opaque_class(entry) for entry in api["structs"] if not entry["fields"]),
        structs="\n\n".join(struct(entry, types) for entry in api["structs"] if entry["fields"]),
        c_structs="".join(f'    "{name}": {codec_name(name)}.ctype,\n' for name in types.structs),
        functions="\n\n".join(function(entry, types, names) for entry in functions))
