"""Counts and fractions, which JSON and tables hold as text."""

import math
import re
from decimal import Decimal
from fractions import Fraction
from typing import overload

from ._words import word
from .errors import InputError

POWER = r"\d+(\^\d{1,9})?"
PRODUCT = rf"{POWER}(\*{POWER})*"


def count(text: str | int) -> int:
    """The value of `1024`, `2^131072` or `2^5*3^7`."""
    if isinstance(text, int):
        return text
    return math.prod(power(*factor.split("^")) for factor in text.split("*"))


def power(base: str, exponent: str = "1") -> int:
    # `int` refuses a text of over 4,300 digits, and `Decimal` does not.
    return 1 << int(exponent) if base == "2" else int(int(Decimal(base)) ** int(exponent))


def fraction(text: str) -> Fraction:
    """The value of `1/108`, `1/2^4` or `1/(2^5*3^7)`."""
    numerator, denominator = text.split("/")
    return Fraction(count(numerator), count(denominator.strip("()")))


@overload
def exact(cell: str | int) -> int | Fraction: ...
@overload
def exact(cell: None) -> None: ...
def exact(cell: str | int | None) -> int | Fraction | None:
    """The value of a cell such as `1024` or `1/2^4`. A table holds fractions and huge counts as text."""
    if cell is None:
        return None
    cell = word(cell)
    if re.fullmatch(PRODUCT, cell):
        return count(cell)
    if re.fullmatch(rf"{PRODUCT}/(?!\(?0)({PRODUCT}|\({PRODUCT}\))", cell):
        return fraction(cell)
    raise InputError(f"{cell[:40]!r} is neither a count nor a fraction")
