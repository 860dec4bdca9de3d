"""Boards on their way in: nested lists, NumPy arrays, or the states of a graph's vertices."""

import math
import numbers
from collections.abc import Hashable, Mapping, Sequence, Set
from itertools import chain
from typing import Any

from . import _native
from ._words import is_flag, is_instance, is_whole, refusal, shown
from .errors import InputError, LimitError

# The rows, the columns, and a byte for each cell.
Cells = tuple[int, int, bytes]

# A number may mark the holes of an array, but in a text it would be a state. So answers have this symbol for it.
HOLE_SYMBOL = "#"
# Up to this many cells, Python's lists are quicker than NumPy's calls.
SMALL_ARRAY = 400


def hole_symbol(hole: Any) -> Any:
    return HOLE_SYMBOL if is_whole(hole) else hole


def is_nested(value: Any) -> bool:
    return isinstance(value, (list, tuple, range)) or getattr(value, "ndim", 0) > 0


def check_size(cells: int) -> None:
    if cells > _native.MAX_CELLS:
        raise LimitError(f"the {cells} cells are over the limit of {_native.MAX_CELLS}")


def is_digit(cell: Any) -> bool:
    return (isinstance(cell, numbers.Real) or is_flag(cell)) and 0 <= cell < _native.HOLE and cell == int(cell)


def cell_value(cell: Any, hole: Any, row: int, col: int) -> int:
    if isinstance(cell, str) and len(cell) == 1 and cell in "0123456789":
        cell = int(cell)
    is_plain = isinstance(cell, (str, numbers.Real)) or is_flag(cell)
    if is_plain and (isinstance(hole, str) or is_whole(hole)) and cell in (hole, hole_symbol(hole)):
        return _native.HOLE
    if is_digit(cell):
        return int(cell)
    raise InputError(f"the cell [{row}][{col}] is {shown(cell)}, which is neither a state nor a number of presses")


def of_plain_rows(rows: Sequence[Any]) -> Cells | None:
    """Does what `of_rows` does, many times as fast, if these are equally long lists of small integers."""
    if set(map(type, rows)) != {list} or len(set(map(len, rows))) != 1:
        return None
    check_size(len(rows) * len(rows[0]))
    # Some versions of NumPy warn when `bytes` reads their booleans, so only Python's own numbers go this way.
    if not set(map(type, chain.from_iterable(rows))) <= {int, bool}:
        return None
    try:
        values = b"".join(map(bytes, rows))
    except ValueError:
        return None
    return None if _native.HOLE in values else (len(rows), len(rows[0]), values)


def of_rows(rows: Sequence[Any], hole: Any) -> Cells:
    if not len(rows):
        raise InputError("the board is empty")
    if not (is_nested(rows[0]) or isinstance(rows[0], str) and len(rows[0]) > 1):
        rows = [rows]
    width = len(rows[0])
    check_size(len(rows) * width)
    for number, row in enumerate(rows):
        if not (is_nested(row) or isinstance(row, str)):
            raise InputError(f"the row [{number}] is of the type {type(row).__name__}, and not a list of cells")
        if len(row) != width:
            raise InputError(f"the row [{number}] has a length of {len(row)}, but the row [0] has {width}")
    cells = (cell_value(cell, hole, row, col) for row, line in enumerate(rows) for col, cell in enumerate(line))
    return len(rows), width, bytes(cells)


def of_array(board: Any, hole: Any) -> Cells:
    import numpy

    if type(board) is not numpy.ndarray and is_instance(board, "numpy.ma", "MaskedArray") and board.mask.any():
        raise InputError("the array has masked cells; fill them with a number, and give that as `hole`")
    array = numpy.asarray(board)
    if array.ndim not in (1, 2):
        raise InputError(f"a board has one or two dimensions, not {array.ndim}; `batch=True` takes a stack of boards")
    # A broadcast array may be far larger than its memory, so its size is checked before any cell is read.
    check_size(math.prod(array.shape))
    array = array if array.ndim == 2 else array[None]
    if array.size > SMALL_ARRAY and array.dtype.kind in "biuf":
        holes = array == hole if is_whole(hole) else numpy.False_
        with numpy.errstate(invalid="ignore"):
            values = array.astype(numpy.uint8)
        wrong = ((values != array) | (values == _native.HOLE)) & ~holes
        if wrong.any():
            row, col = divmod(int(wrong.argmax()), array.shape[1])
            cell_value(array[row, col].item(), hole, row, col)
        values[holes] = _native.HOLE
        return array.shape[0], array.shape[1], values.tobytes()
    return one(array.tolist(), hole)


def of_vertices(states: Mapping[Any, Any] | Set[Any], vertices: Sequence[Hashable] | None) -> Cells:
    if vertices is None:
        raise InputError("only the board of one networkx graph can be a dict or a set; presses can be given as `cells`")
    by_vertex = states if isinstance(states, Mapping) else dict.fromkeys(states, 1)
    for stranger in by_vertex.keys() - set(vertices):
        raise InputError(f"the graph has no vertex {shown(stranger)}")
    return one([[by_vertex.get(vertex, 0) for vertex in vertices]], None)


def one(board: Any, hole: Any, vertices: Sequence[Hashable] | None = None) -> Cells:
    """`hole` is the symbol or the number of a place without a cell."""
    if isinstance(board, (list, tuple)):
        return (of_plain_rows(board) if hole is None else None) or of_rows(board, hole)
    if vertices is not None and is_instance(board, "pandas", "Series"):
        if not board.index.is_unique:
            raise InputError("the index of the series names a vertex twice")
        return of_vertices(board.to_dict(), vertices)
    if hasattr(board, "__array__") and not isinstance(board, type):
        return of_array(board, hole)
    if isinstance(board, (Mapping, Set)):
        return of_vertices(board, vertices)
    raise refusal(board, "a board")


def many(boards: Any, hole: Any, vertices: Sequence[Hashable] | None) -> list[Cells | str]:
    """The boards of any iterable."""
    found: list[Cells | str] = []
    cells = 0
    for number, board in enumerate(boards, 1):
        try:
            given = board if isinstance(board, str) else one(board, hole, vertices)
        except InputError as error:
            raise type(error)(f"board {number}: {error}") from None
        found.append(given)
        cells += len(given) if isinstance(given, str) else len(given[2])
        check_size(cells)
        if number > _native.MAX_ITEMS:
            raise LimitError(f"a batch is limited to {_native.MAX_ITEMS} boards")
    if not found:
        raise InputError("there is no board")
    return found


def holes_as_text(board: Any, hole: Any) -> str:
    """The file of a board's holes, with a line for its size so that it has only one reading."""
    rows, cols, values = one(board, hole)
    symbols = "".join(str(hole_symbol(hole)) if value == _native.HOLE else "1" for value in values)
    return "\n".join([f"{rows}x{cols}", *(symbols[row * cols : (row + 1) * cols] for row in range(rows)), ""])
