"""pandas and polars frames on their way in, and polars frames on their way out."""

from __future__ import annotations

import os
import sys
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from ._words import is_instance
from .errors import FailedError, InputError

if TYPE_CHECKING:
    import polars as pl

has_lost_its_threads = False


def notice_fork() -> None:
    global has_lost_its_threads
    has_lost_its_threads = "polars" in sys.modules


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=notice_fork)


def polars() -> Any:
    """The polars module, which is slow to import. A forked process would wait for ever for its parent's threads."""
    if has_lost_its_threads:
        raise FailedError(
            "a forked process cannot use frames once its parent has imported polars; start it with the method `spawn`"
        )
    import polars

    return polars


def is_frame(value: Any) -> bool:
    classes = [("polars", "DataFrame"), ("polars", "LazyFrame"), ("pandas", "DataFrame")]
    return isinstance(value, Mapping) or any(is_instance(value, *one) for one in classes)


def as_polars(frame: Any) -> pl.DataFrame:
    """Any frame, or a dict of columns."""
    module = polars()
    try:
        if is_instance(frame, "pandas", "DataFrame"):
            frame = of_pandas(frame)
        result: pl.DataFrame = frame.collect() if isinstance(frame, module.LazyFrame) else module.DataFrame(frame)
    except (module.exceptions.PolarsError, TypeError, ValueError) as cause:
        raise InputError(f"the frame cannot be read: {str(cause).splitlines()[0]}") from cause
    return result


def of_pandas(frame: Any) -> list[pl.Series]:
    """The columns, with any index that has a name. polars' own conversion would need pyarrow."""
    named = [name for name in frame.index.names if name is not None and name not in frame.columns]
    columns = []
    for name, column in (frame.reset_index(level=named) if named else frame).items():
        name = "_".join(filter(None, map(str, name))) if isinstance(name, tuple) else str(name)
        if is_instance(column.dtype, "numpy", "dtype") and column.dtype.kind in "biufmM":
            columns.append(polars().Series(name, column.to_numpy(), nan_to_null=True))
        else:
            values = [None if is_missing else value for value, is_missing in zip(column, column.isna(), strict=True)]
            columns.append(polars().Series(name, values, strict=False))
    return columns


def as_csv(frame: pl.DataFrame) -> str:
    """Texts are quoted, so that none is taken for a comment. Columns that CSV cannot hold are left out."""
    module = polars()

    def cleaned(column: pl.Series) -> pl.Series:
        if not column.dtype.is_float():
            return column
        # pandas turns whole numbers into floats where one is missing, and the level `1.0` does not exist.
        column = column.fill_nan(None)
        return column.cast(module.Int64) if ((column % 1 == 0) & (column.abs() < 2**53)).all() else column

    unwritable = (module.Object, module.Binary, module.Duration)
    columns = [cleaned(column) for column in frame if not column.dtype.is_nested() and column.dtype not in unwritable]
    return str(module.DataFrame(columns).write_csv(quote_style="non_numeric"))
