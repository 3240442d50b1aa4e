"""Calls a function of the library: its outputs are returned, and its error is raised."""
import ctypes
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

from ._call import Call
from ._library import c_function
from ._objects import Object, keep_callbacks
from ._values import Codec, Items, Place

_BATCH = 256  # items that a poll takes at a time


class Out(Codec):
    is_hidden = True

    def __init__(self, of: Codec) -> None:
        self.of = of

    def to_c(self, value: Any, place: Place) -> Any:
        return (self.of.ctype * 1)()

    def from_c(self, raw: Any, place: Place) -> Any:
        return self.of.from_c(raw[0], place)


class InOut(Out):
    is_hidden = False

    def to_c(self, value: Any, place: Place) -> Any:
        return (self.of.ctype * 1)(self.of.to_c(value, place))


class Function:
    """
    error:    makes the exception, if it returns an ffl_result
    polls:    its last three arguments take these items, a batch at a time
    measures: its last three arguments take these items, once a first call has counted them
    release:  the function that frees its output, given the same hooks
    """

    def __init__(self, name: str, parameters: dict[str, Codec], returns: Codec | None = None, *,
                 error: Callable[[str, int, str], Exception] | None = None, polls: Items | None = None,
                 measures: Items | None = None, release: str = "") -> None:
        self.name, self.parameters, self.returns = name, parameters, returns
        self.error, self.polls, self.measures = error, polls, measures
        self.inputs = [name for name, codec in parameters.items() if not codec.is_hidden]
        pointer = ctypes.c_void_p
        self.function = c_function(name, ctypes.c_int32 if error else returns and returns.ctype,
                                   *[codec.ctype for codec in parameters.values()],
                                   *([pointer, ctypes.c_size_t, pointer] if polls or measures else []))
        self.release = release and c_function(release, None, pointer, pointer)

    def run(self, call: Call, *arguments: Any) -> Any:
        result = self.function(*arguments)
        if self.error and result:
            raise self.error(self.name, result, call.cause)
        return result

    def fill(self, items: Items, call: Call, arguments: list[Any], capacity: int) -> Any:
        memory, count = (items.of.ctype * capacity)(), ctypes.c_size_t()
        self.run(call, *arguments, memory, capacity, ctypes.byref(count))
        return items.read(ctypes.addressof(memory), count.value, Place(call, self.name))

    def outputs(self, call: Call, raw: dict[str, Any]) -> list[Any]:
        arguments = list(raw.values())
        if self.polls:
            taken = batch = self.fill(self.polls, call, arguments, _BATCH)
            while len(batch) == _BATCH:
                batch = self.fill(self.polls, call, arguments, _BATCH)
                taken.extend(batch)
            return [taken]
        if self.measures:
            count = ctypes.c_size_t()
            self.run(call, *arguments, None, 0, ctypes.byref(count))
            return [self.fill(self.measures, call, arguments, count.value)]
        result = self.run(call, *arguments)
        place = Place(call, self.name)
        outputs = [self.returns.from_c(result, place)] if self.returns else []
        outputs += [codec.from_c(raw[name], place)
                    for name, codec in self.parameters.items() if isinstance(codec, Out)]
        if self.release:
            self.release(arguments[-1], raw["hooks"])
        return outputs

    def __call__(self, *values: Any) -> Any:
        given = SimpleNamespace(**dict(zip(self.inputs, values)))
        with Call() as call:
            call.subject = values[0] if values and isinstance(values[0], Object) else None
            raw = {name: codec.to_c(getattr(given, name, None), Place(call, name, given))
                   for name, codec in self.parameters.items()}
            if call.subject:
                keep_callbacks(call.subject, call)
            outputs = self.outputs(call, raw)
            if outputs and isinstance(outputs[0], Object):
                keep_callbacks(outputs[0], call)
        return tuple(outputs) if len(outputs) > 1 else outputs[0] if outputs else None
