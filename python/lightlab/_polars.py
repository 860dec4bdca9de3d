"""Frames on their way in and out. polars is slow to import, so this module is imported at its first use."""

import contextlib
import datetime
import itertools
import math
from collections.abc import Iterable, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any

import polars as pl

from ._words import is_collection, is_instance, refusal
from .errors import InputError

# The types of values that polars has columns for. A subclass stands before its base.
EXACT_TYPES = (bool, int, float, str, list, datetime.datetime, datetime.date, datetime.time, datetime.timedelta)


def as_polars(frame: Any) -> pl.DataFrame:
    """Any frame, or a dict of columns."""
    try:
        if is_instance(frame, "pandas", "DataFrame"):
            frame = [of_pandas(name, column) for name, column in with_index(frame).items()]
        elif isinstance(frame, Mapping):
            frame = [of_any(str(name), column) for name, column in frame.items()]
        result = frame.collect() if isinstance(frame, pl.LazyFrame) else pl.DataFrame(frame)
    except (pl.exceptions.PolarsError, TypeError, ValueError) as cause:
        raise InputError(f"the frame cannot be read: {str(cause).splitlines()[0]}") from cause
    return result


def with_index(frame: Any) -> Any:
    """A pandas frame with its index among the columns, unless that only numbers the rows or repeats a column."""
    index = frame.index
    is_kept = [
        name not in frame.columns if name is not None else index.get_level_values(level).dtype.kind not in "iu"
        for level, name in enumerate(index.names)
    ]
    return frame.reset_index(level=list(itertools.compress(itertools.count(), is_kept))) if len(frame) else frame


def of_pandas(name: Any, column: Any) -> pl.Series:
    """polars' own conversion would need pyarrow."""
    name = "_".join(filter(None, map(str, name))) if isinstance(name, tuple) else str(name)
    if is_instance(column.dtype, "numpy", "dtype") and column.dtype.kind in "biufmM":
        series = pl.Series(name, column.to_numpy(), nan_to_null=True)
    else:
        values = zip(column.astype(object), column.isna(), strict=True)
        series = of_values(name, [None if is_missing else value for value, is_missing in values])
    if is_instance(column.dtype, "pandas", "CategoricalDtype") and series.dtype == pl.String:
        series = series.cast(pl.Enum(list(dict.fromkeys(map(as_text, column.cat.categories)))))
    return series


def of_any(name: str, column: Any) -> pl.Series:
    if is_instance(column, "pandas", "Series"):
        return of_pandas(name, column)
    if is_instance(column, "polars", "Series"):
        series: pl.Series = column.alias(name)
        return series
    if not (is_collection(column) and hasattr(column, "__len__")):
        raise refusal(column, f"a list of values for the column {name!r}")
    return of_values(name, [None if isinstance(value, float) and math.isnan(value) else value for value in column])


def of_values(name: str, values: list[Any]) -> pl.Series:
    """A column of their own type if polars has one that holds them all exactly, and otherwise of their texts."""
    values = [value.item() if is_instance(value, "numpy", "generic") else value for value in values]
    present = [value for value in values if value is not None]
    types = {next((one for one in EXACT_TYPES if isinstance(value, one)), object) for value in present}
    largest = max((abs(value) for value in present if type(value) is int), default=0)
    if types == {int, float} and largest < 2**53:
        return pl.Series(name, [None if one is None else float(one) for one in values])
    if len(types) == 1 and object not in types and largest < 2**63:
        with contextlib.suppress(pl.exceptions.PolarsError, TypeError, OverflowError):
            return pl.Series(name, values)
    return pl.Series(name, [None if one is None else as_text(one) for one in values], pl.String)


def as_text(value: Any) -> str:
    """`str` refuses a number of over 4,300 digits."""
    if isinstance(value, Fraction) and value.denominator > 1:
        return f"{Decimal(value.numerator)}/{Decimal(value.denominator)}"
    return str(Decimal(int(value))) if type(value) in (int, Fraction) else str(value)


def as_csv(frame: pl.DataFrame) -> str:
    """Texts are quoted, so that none is taken for a comment."""

    def writable(column: pl.Series) -> pl.Series:
        if column.dtype == pl.Duration:
            column = column.dt.total_microseconds() / 1e6
        elif column.dtype.is_nested() or column.dtype in (pl.Object, pl.Binary):
            return pl.Series(
                column.name, [None if one is None else as_text(one) for one in column.to_list()], pl.String
            )
        if not column.dtype.is_float():
            return column
        # pandas turns whole numbers into floats where one is missing, and the level `1.0` does not exist.
        column = column.fill_nan(None)
        return column.cast(pl.Int64) if ((column % 1 == 0) & (column.abs() < 2**53)).all() else column

    return str(pl.DataFrame([writable(column) for column in frame]).write_csv(quote_style="non_numeric"))


def as_numbers(texts: pl.Series) -> pl.Series:
    """A column of texts as numbers, if that loses nothing and their sum fits in 64 bits."""
    for dtype in (pl.Int64, pl.Float64):
        numbers = texts.cast(dtype, strict=False)
        is_exact = numbers.cast(pl.String).eq_missing(texts).all()
        if is_exact and (dtype != pl.Int64 or numbers.cast(pl.Float64).abs().sum() < 2**62):
            return numbers
    return texts


def column(name: str, dtype: str, values: list[Any]) -> pl.Series:
    """A column of JSON values. `dtype` is a type of polars, or `Count` for the texts of whole numbers."""
    if dtype == "Count":
        return as_numbers(pl.Series(name, [None if value is None else str(value) for value in values], pl.String))
    is_wide = dtype == "Int64" and any(value and value >= 2**63 for value in values)
    cells = ["/".join(value) if isinstance(value, list) else value for value in values]
    return pl.Series(name, cells, getattr(pl, "UInt64" if is_wide else dtype))


def of_parquet(file: bytes, text_numbers: Iterable[str]) -> pl.DataFrame:
    frame = pl.read_parquet(file)
    return frame.with_columns(as_numbers(frame[name]) for name in text_numbers if name in frame)
