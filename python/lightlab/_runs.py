"""Run directories."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from . import _frames, _words
from ._types import Path

if TYPE_CHECKING:
    import polars as pl

    from .answers import PlotAnswer, StatusAnswer


def verbs() -> Any:
    """The package. Its functions return the classes of this module, so they are made after it."""
    return sys.modules["lightlab"]


class Run:
    """A run directory. It is a path too, so `plot`, `export`, `compare` and `run` take it."""

    def __fspath__(self) -> str:
        raise NotImplementedError

    def table(
        self, *, partial: bool = False, where: str | Iterable[str] = (), column: str | Iterable[str] = ()
    ) -> pl.DataFrame:
        """The rows, as `export` gives them. With `partial`, the run may be unfinished or still going."""
        import tempfile

        _frames.check_polars_works()
        from . import _polars

        with tempfile.TemporaryDirectory() as scratch:
            file = os.path.join(scratch, "table.parquet")
            exported = verbs().export(self, partial=partial, where=where, column=column, out=file)
            with open(file, "rb") as opened:
                return _polars.of_parquet(opened.read(), exported.text_numbers)

    def status(self) -> StatusAnswer:
        """How far the run has got."""
        answer: StatusAnswer = verbs().status(self)
        return answer

    def plot(self, **options: Any) -> PlotAnswer:
        """Draws columns of the table. It takes the keywords of `lightlab.plot`."""
        answer: PlotAnswer = verbs().plot(self, **options)
        return answer


class OpenedRun(Run):
    def __init__(self, directory: str) -> None:
        self._directory = directory

    def __fspath__(self) -> str:
        return self._directory

    def __repr__(self) -> str:
        return f"lightlab.open({self._directory!r})"


class AnsweredRun(Run):
    """The answer of `run` or `merge`. It keeps its place when the working directory changes."""

    _data: dict[str, Any]
    _directory: str

    def __fspath__(self) -> str:
        return self._directory

    def _locate(self) -> None:
        self._directory = os.path.abspath(self._data.get("dir") or os.path.dirname(self._data["file"]))


def open_run(directory: Path) -> Run:
    """A run directory that Python or the command line has written, or is still writing."""
    verbs().status(directory)
    return OpenedRun(os.path.abspath(_words.path(directory)))
