"""The objects that the library makes, and their lifetimes."""
import ctypes
from typing import Any, ClassVar, TypeVar

from ._call import Call
from ._library import c_function

AnyObject = TypeVar("AnyObject", bound="Object")


class Object:
    """Lasts until it is destroyed, or a `with` block that holds it ends. Using it afterwards is an error.

    The garbage collector never destroys one, since that may need an OpenGL context.
    """

    __slots__ = ("_address", "_parent", "_is_borrowed", "_children", "_parts", "_callbacks")
    _destroy_name: ClassVar[str]
    _address: int
    _parent: "Object | None"
    _is_borrowed: bool
    _children: list["Object"]
    _parts: dict[type, "Object"]  # that it has lent
    _callbacks: list[Any]

    def __init__(self) -> None:
        raise TypeError(f"a {type(self).__name__} is made by one of the module's functions")

    def __enter__(self: AnyObject) -> AnyObject:
        return self

    def __exit__(self, *_: object) -> None:
        destroy(self)


def adopt(kind: type[Object], address: int, parent: Object | None, is_borrowed: bool) -> Object:
    parent = parent and owner_of(parent)
    if parent and is_borrowed and kind in parent._parts:
        return parent._parts[kind]
    made = object.__new__(kind)
    made._address, made._is_borrowed, made._parent = address, is_borrowed, parent
    made._children, made._parts, made._callbacks = [], {}, []
    if parent and is_borrowed:
        parent._parts[kind] = made
    elif parent:
        parent._children.append(made)
    return made


def end_part(owner: Object | None, kind: type[Object]) -> None:
    """For a part that the library has just destroyed."""
    if owner and kind in owner._parts:
        owner._parts.pop(kind)._address = 0


def owner_of(item: Object) -> Object:
    """The game, for one of its parts."""
    return item._parent if item._is_borrowed and item._parent else item


def address_of(item: Object) -> int:
    """0 once it is destroyed."""
    return owner_of(item)._address and item._address


def keep_callbacks(item: Object, call: Call) -> None:
    owner_of(item)._callbacks += call.callbacks


def destroy(item: Object) -> None:
    """First destroys what was made from it, which the library would leave dangling."""
    if item._is_borrowed:
        raise ValueError(f"this {type(item).__name__} belongs to a {type(item._parent).__name__}")
    if not item._address:
        return
    while item._children:
        destroy(item._children[-1])
    if item._parent:
        item._parent._children.remove(item)
    address, item._address = item._address, 0
    with Call():
        c_function(item._destroy_name, None, ctypes.c_void_p)(address)
    item._callbacks.clear()
