"""Opens the shared library, and refuses one that this module does not fit."""
import ctypes
import os
from pathlib import Path
from typing import Any


def _find() -> str:
    if chosen := os.environ.get("FIREFLAME_LIBRARY"):
        return chosen
    # The install writes a relative path here, so that the prefix can be moved.
    note = Path(__file__).resolve().with_name("library_path.txt")
    if not note.exists():
        raise ImportError("this copy of fireflame was not installed, so it has no shared library: "
                          "install it with CMake, or set FIREFLAME_LIBRARY to the library's path")
    return os.path.normpath(note.parent / note.read_text(encoding="utf-8").strip())


_path = _find()
try:
    _library = ctypes.CDLL(_path)
except OSError as error:
    raise ImportError(f"cannot open fireflame's shared library: {error}") from None


def c_function(name: str, returns: Any, *parameters: Any) -> Any:
    try:
        return ctypes.CFUNCTYPE(returns, *parameters)((name, _library))
    except AttributeError:
        raise ImportError(f"{_path} does not fit this module: it has no {name}") from None


def check_structs(version: str, structs: dict[str, Any]) -> None:
    text, size = ctypes.c_char_p, ctypes.c_size_t
    check = c_function("ffl_check_struct", ctypes.c_int32, text, text, size, text, size)
    message = ctypes.create_string_buffer(512)
    causes = {message.value.decode() for name, struct in structs.items()
              if check(version.encode(), name.encode(), ctypes.sizeof(struct), message, len(message))}
    if causes:
        raise ImportError("\n  ".join([f"{_path} does not fit this module; install both from one release",
                                       *sorted(causes)]))
