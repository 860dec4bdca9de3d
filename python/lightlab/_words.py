"""Plain values as the words of a command line."""

import numbers
import os
import reprlib
import sys
from collections.abc import Iterable
from datetime import timedelta
from typing import Any

from .errors import ArgumentError, InputError, LimitError

# Python refuses to write a number of more digits than this.
MAX_DIGITS = 4300


def is_instance(value: Any, library: str, class_name: str) -> bool:
    """`isinstance`, without importing the library. Whoever has one of its objects has imported it."""
    return isinstance(value, getattr(sys.modules.get(library), class_name, ()))


def is_flag(value: Any) -> bool:
    return isinstance(value, bool) or is_instance(value, "numpy", "bool_")


def is_whole(value: Any) -> bool:
    return type(value) is int or isinstance(value, numbers.Integral) and not isinstance(value, bool)


def is_collection(value: Any) -> bool:
    return not isinstance(value, (str, bytes)) and isinstance(value, Iterable) and getattr(value, "ndim", 1) > 0


def shown(value: Any) -> str:
    """A value in a message. Its `repr` may be long, or for a huge number fail."""
    try:
        return reprlib.repr(value)
    except ValueError:
        return f"of the type {type(value).__name__}"


def refusal(value: Any, expected: str) -> ArgumentError:
    return ArgumentError(f"expected {expected}, not {type(value).__name__}")


def word(value: Any) -> str:
    """A text, a number or a duration."""
    if isinstance(value, str):
        if "\0" in value:
            raise InputError("the text has a NUL character")
        return str.__str__(value)
    if is_whole(value):
        if int(value).bit_length() > 3 * MAX_DIGITS:
            raise LimitError("the number is too large")
        return str(int(value))
    if isinstance(value, timedelta):
        return repr(value.total_seconds())
    if isinstance(value, numbers.Real) and not isinstance(value, bool):
        return repr(float(value))
    raise refusal(value, "a text or a number")


def path(value: Any) -> str:
    """A `str` means what it does on the command line, but a `Path` is always a file."""
    if not isinstance(value, (str, os.PathLike)):
        raise refusal(value, "a path")
    name = word(os.fsdecode(value))
    if not name:
        raise InputError("the path is empty")
    return os.path.join(os.curdir, name) if name == "-" and not isinstance(value, str) else os.path.expanduser(name)


def content(value: Any) -> bytes | None:
    """What a file would hold, if the value is that and not a path: bytes, or a text with a line break."""
    if isinstance(value, str) and "\n" in value:
        return value.encode(errors="surrogatepass")
    return value if isinstance(value, bytes) else None
