"""What lasts for one call into the library."""
import threading
from typing import Any

_thread = threading.local()


class Call:
    def __init__(self) -> None:
        self.memory: list[Any] = []  # that the arguments point to
        self.callbacks: list[Any] = []  # which must last as long as the object that they are given to
        self.subject: Any = None  # the object that is its first argument
        self.last_length = 0  # of the sequence that was last passed, for the count that follows it
        self.cause = ""  # of the last error that was logged
        self.raised: BaseException | None = None  # by a callback; it cannot pass through C

    def __enter__(self) -> "Call":
        self._outer = current_call()
        _thread.call = self
        return self

    def __exit__(self, *_: object) -> None:
        _thread.call = self._outer
        if self.raised:
            raise self.raised from None


def current_call() -> Call | None:
    return getattr(_thread, "call", None)
