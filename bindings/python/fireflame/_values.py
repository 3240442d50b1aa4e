"""Copies each kind of value to C and back. Nothing that comes back points into the library's memory."""
import ctypes
import dataclasses
import logging
import operator
from collections.abc import Callable
from enum import IntEnum
from types import SimpleNamespace
from typing import Any, NamedTuple

from ._call import Call, current_call
from ._objects import Object, address_of, adopt

Extent = Callable[[Any], int]  # from a pointer's neighbours in its struct or call


class Place(NamedTuple):
    call: Call
    path: str  # for messages
    neighbours: Any = None

    def wrong_type(self, value: object, wanted: str) -> TypeError:
        return TypeError(f"{self.path} must be {wanted}, not {type(value).__name__}")


class Codec:
    """By itself, an address, as an int."""

    ctype: Any = ctypes.c_void_p
    is_hidden = False  # Python has no such field or argument
    reads_neighbours = False

    def to_c(self, value: Any, place: Place) -> Any:
        return value if value is None or isinstance(value, int) else ctypes.cast(value, ctypes.c_void_p).value

    def from_c(self, raw: Any, place: Place) -> Any:
        return raw


class Unused(Codec):
    """A callback's user pointer, which a closure makes needless."""

    is_hidden = True


class Real(Codec):
    def __init__(self, ctype: Any) -> None:
        self.ctype = ctype

    def to_c(self, value: Any, place: Place) -> Any:
        try:
            return ctypes.c_double(value).value  # float() would take a str
        except TypeError:
            raise place.wrong_type(value, "a number") from None


class Integer(Codec):
    def __init__(self, ctype: Any) -> None:
        self.ctype = ctype
        span = 1 << 8 * ctypes.sizeof(ctype)
        self.low = -span // 2 if ctype(-1).value < 0 else 0
        self.high = self.low + span - 1

    def to_c(self, value: Any, place: Place) -> Any:
        try:
            number = operator.index(value)
        except TypeError:
            raise place.wrong_type(value, "an int") from None
        if not self.low <= number <= self.high:  # ctypes would wrap it
            raise ValueError(f"{place.path} is {number}, but must be from {self.low} to {self.high}")
        return number


class Boolean(Codec):
    ctype = ctypes.c_bool

    def to_c(self, value: Any, place: Place) -> Any:
        return bool(value)


class Enum(Integer):
    def __init__(self, kind: type[IntEnum]) -> None:
        super().__init__(ctypes.c_int32)
        self.kind = kind

    def to_c(self, value: Any, place: Place) -> Any:
        if isinstance(value, IntEnum) and not isinstance(value, self.kind):
            raise place.wrong_type(value, self.kind.__name__)
        return super().to_c(value, place)

    def from_c(self, raw: Any, place: Place) -> Any:
        return self.kind(raw)


class Count(Codec):
    """The length of the sequence before it."""

    is_hidden = True

    def __init__(self, number: Integer) -> None:
        self.number, self.ctype = number, number.ctype

    def to_c(self, value: Any, place: Place) -> Any:
        return self.number.to_c(place.call.last_length, place)


def _hold(memory: Any, place: Place) -> int:
    place.call.memory.append(memory)
    return ctypes.addressof(memory)


def _as_sequence(value: Any, place: Place) -> Any:
    if isinstance(value, str) or not hasattr(value, "__len__"):
        raise place.wrong_type(value, "a sequence")
    return value


def _pack(of: Codec, items: Any, length: int, place: Place) -> Any:
    return (of.ctype * length)(*[of.to_c(item, Place(place.call, f"{place.path}[{index}]"))
                                 for index, item in enumerate(items)])


class String(Codec):
    def to_c(self, value: Any, place: Place) -> Any:
        if value is None:
            return None
        if not isinstance(value, str):
            raise place.wrong_type(value, "a str")
        if "\0" in value:
            raise ValueError(f"{place.path} has a null character")
        return _hold(ctypes.create_string_buffer(value.encode(errors="surrogateescape")), place)

    def from_c(self, raw: Any, place: Place) -> Any:
        return ctypes.string_at(raw).decode(errors="surrogateescape") if raw else None


class Array(Codec):
    """Of a fixed length, or with `count`, as long as that neighbour says."""

    def __init__(self, of: Codec, length: int, count: str = "") -> None:
        self.of, self.length, self.count = of, length, count
        self.ctype = of.ctype * length
        self.reads_neighbours = bool(count)

    def to_c(self, value: Any, place: Place) -> Any:
        given = len(_as_sequence(value, place))
        if given > self.length or (given < self.length and not self.count):
            most = "at most " if self.count else ""
            raise ValueError(f"{place.path} has {given} items, but takes {most}{self.length}")
        packed = _pack(self.of, value, self.length, place)
        place.call.last_length = given
        return packed

    def from_c(self, raw: Any, place: Place) -> Any:
        length = getattr(place.neighbours, self.count) if self.count else self.length
        return tuple(self.of.from_c(item, place) for item in raw[:length])


class Pointer(Codec):
    """To one value, or None."""

    def __init__(self, to: Codec) -> None:
        self.to = to

    def to_c(self, value: Any, place: Place) -> Any:
        if value is None and isinstance(self.to, Struct) and self.to.has_hooks:
            value = self.to.kind()  # the same as NULL, but it hears the cause of an error
        return None if value is None else _hold(self.to.to_c(value, place), place)

    def from_c(self, raw: Any, place: Place) -> Any:
        return self.to.from_c(self.to.ctype.from_address(raw), place) if raw else None


class Items(Codec):
    """A pointer to several. The neighbour `count` counts them in runs of `per`, or else `extent` does."""

    reads_neighbours = True

    def __init__(self, of: Codec, count: str = "", per: int = 1, extent: Extent = lambda _: 0) -> None:
        self.of, self.count, self.per, self.extent = of, count, per, extent

    def pack(self, value: Any, place: Place) -> Any:
        return _pack(self.of, value, len(_as_sequence(value, place)), place)

    def to_c(self, value: Any, place: Place) -> Any:
        place.call.last_length = 0
        if value is None:
            return None
        packed = self.pack(value, place)
        unit = "bytes" if isinstance(self, Memory) else "items"
        if len(packed) % self.per:
            raise ValueError(f"{place.path} has {len(packed)} {unit}, which is no multiple of {self.per}")
        if len(packed) < (needed := self.extent(place.neighbours)):
            raise ValueError(f"{place.path} has {len(packed)} {unit}, but needs {needed}")
        place.call.last_length = len(packed) // self.per
        return _hold(packed, place) if len(packed) else None

    def length(self, place: Place) -> int:
        if self.count:
            return self.per * int(getattr(place.neighbours, self.count))
        return self.extent(place.neighbours)

    def read(self, address: int, length: int, place: Place) -> Any:
        return [self.of.from_c(item, place) for item in (self.of.ctype * length).from_address(address)]

    def from_c(self, raw: Any, place: Place) -> Any:
        if not raw and not self.count:
            return None
        return self.read(raw or 0, self.length(place) if raw else 0, place)


class Memory(Items):
    """Bytes, which are read in place where they can be. A list's numbers take `item_size` bytes each."""

    def __init__(self, count: str = "", extent: Extent = lambda _: 0,
                 item_size: Extent | None = None) -> None:
        super().__init__(UINT8, count, extent=extent)
        self.item_size = item_size

    def pack(self, value: Any, place: Place) -> Any:
        size = self.item_size(place.neighbours) if self.item_size else 1
        if isinstance(value, (list, tuple)):
            value = _pack({2: UINT16, 4: UINT32}.get(size, UINT8), value, len(value), place)
        try:
            view = memoryview(value)
        except TypeError:
            raise place.wrong_type(value, "bytes, a buffer or a list") from None
        # Raw bytes, and an array of structs that is read with a stride, can hold numbers of any size.
        if self.item_size and view.itemsize not in (1, size) and not view.format.startswith("T"):
            raise ValueError(f"{place.path} has numbers of {view.itemsize} bytes, but takes those of {size}")
        array = ctypes.c_uint8 * view.nbytes
        if view.readonly or not view.c_contiguous:
            return array.from_buffer_copy(view if view.c_contiguous else view.tobytes())
        return array.from_buffer(view)

    def read(self, address: int, length: int, place: Place) -> Any:
        return ctypes.string_at(address, length)


class Struct(Codec):
    def __init__(self, kind: Any, /, **fields: Codec) -> None:
        self.kind, self.fields = kind, fields
        self.ctype = type(kind.__name__, (ctypes.Structure,),
                          {"_fields_": [(name, field.ctype) for name, field in fields.items()]})
        self.has_hooks = any(isinstance(field, Hooks) for field in (self, *fields.values()))

    def to_c(self, value: Any, place: Place) -> Any:
        if not isinstance(value, self.kind):
            raise place.wrong_type(value, self.kind.__name__)
        return self.ctype(*[
            field.to_c(getattr(value, name, None), Place(place.call, f"{place.path}.{name}", value))
            for name, field in self.fields.items()])

    def read_fields(self, raw: Any, place: Place) -> dict[str, Any]:
        read = SimpleNamespace()
        for name, field in sorted(self.fields.items(), key=lambda item: item[1].reads_neighbours):
            setattr(read, name, field.from_c(getattr(raw, name), Place(place.call, name, read)))
        return {name: getattr(read, name) for name, field in self.fields.items() if not field.is_hidden}

    def from_c(self, raw: Any, place: Place) -> Any:
        return self.kind(**self.read_fields(raw, place))


class Span(Struct):
    """A struct of a pointer and a length, which comes out as bytes or a str."""

    def to_c(self, value: Any, place: Place) -> Any:
        start, _ = self.fields.values()
        data = value.encode(errors="surrogateescape") if isinstance(value, str) else value
        return self.ctype(start.to_c(data, place), place.call.last_length)

    def from_c(self, raw: Any, place: Place) -> Any:
        (data,) = self.read_fields(raw, place).values()
        return data.decode(errors="surrogateescape") if self.kind is str else data


class Hooks(Struct):
    """Always has a log, to hear each error's cause. With none of the host's, warnings go to `logging`."""

    def to_c(self, value: Any, place: Place) -> Any:
        if not isinstance(value, self.kind):
            raise place.wrong_type(value, self.kind.__name__)
        host_log = value.log

        def log(result: int, message: str) -> None:
            if result and (call := current_call()):
                call.cause = message
            if host_log:
                host_log(result, message)
            elif not result:
                logging.getLogger("fireflame").warning("%s", message)

        return super().to_c(dataclasses.replace(value, log=log), place)


class Callback(Codec):
    def __init__(self, returns: Codec | None, *parameters: Codec) -> None:
        self.returns, self.parameters = returns, parameters
        self.prototype = ctypes.CFUNCTYPE(returns.ctype if returns else None,
                                          *[each.ctype for each in parameters])

    def to_c(self, value: Any, place: Place) -> Any:
        if value is None or isinstance(value, ctypes._CFuncPtr):  # type: ignore[attr-defined]
            place.call.callbacks.append(value)
            return super().to_c(value, place)
        if not callable(value):
            raise place.wrong_type(value, "callable")
        own = Place(Call(), place.path)  # the caller's holds memory that may go

        def forward(*raw: Any) -> Any:
            try:
                result = value(*[each.from_c(item, own) for each, item in zip(self.parameters, raw)
                                 if not each.is_hidden])
                return self.returns and self.returns.to_c(result, own)
            except BaseException as error:
                if not (call := current_call()):
                    raise
                call.raised = call.raised or error
                return None

        function = self.prototype(forward)
        place.call.callbacks.append(function)
        return super().to_c(function, place)

    def from_c(self, raw: Any, place: Place) -> Any:
        return self.prototype(raw) if raw else None


class Reference(Codec):
    """To one of the library's objects. One that is read from a struct stays its owner's."""

    def __init__(self, kind: type[Object], is_new: bool = False) -> None:
        self.kind, self.is_new = kind, is_new

    def to_c(self, value: Any, place: Place) -> Any:
        if value is None:
            return None
        if not isinstance(value, self.kind):
            raise place.wrong_type(value, self.kind.__name__)
        if not address_of(value):
            raise ValueError(f"{place.path} has been destroyed")
        return address_of(value)

    def from_c(self, raw: Any, place: Place) -> Any:
        return adopt(self.kind, raw, place.call.subject, is_borrowed=not self.is_new) if raw else None


ADDRESS, UNUSED, STRING, BOOL = Codec(), Unused(), String(), Boolean()
FLOAT, DOUBLE, SIZE = Real(ctypes.c_float), Real(ctypes.c_double), Integer(ctypes.c_size_t)
INT8, UINT8 = Integer(ctypes.c_int8), Integer(ctypes.c_uint8)
INT16, UINT16 = Integer(ctypes.c_int16), Integer(ctypes.c_uint16)
INT32, UINT32 = Integer(ctypes.c_int32), Integer(ctypes.c_uint32)
INT64, UINT64 = Integer(ctypes.c_int64), Integer(ctypes.c_uint64)
