"""What is known of frames without importing polars."""

import os
import sys
from collections.abc import Mapping
from typing import Any

from ._words import is_instance
from .errors import FailedError

has_lost_its_threads = False


def notice_fork() -> None:
    global has_lost_its_threads
    has_lost_its_threads = "polars" in sys.modules


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=notice_fork)


def check_polars_works() -> None:
    """In a forked process, polars would wait for ever for the threads of its parent."""
    if has_lost_its_threads:
        raise FailedError(
            "a forked process cannot use frames once its parent has imported polars; start it with the method `spawn`"
        )


def is_frame(value: Any) -> bool:
    classes = [("polars", "DataFrame"), ("polars", "LazyFrame"), ("pandas", "DataFrame")]
    return isinstance(value, Mapping) or any(is_instance(value, *one) for one in classes)


def as_csv(frame: Any) -> str:
    check_polars_works()
    from . import _polars

    return _polars.as_csv(_polars.as_polars(frame))
