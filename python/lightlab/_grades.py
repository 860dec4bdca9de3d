"""The user's table of programs, with the columns that `bot.grade` adds."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Any

from . import _frames, _monitor, _native

if TYPE_CHECKING:
    import polars as pl

# The prefix of a user's column that has the name of one of ours, as in a run's table.
USERS_OWN = "user_"


def with_grades(own: pl.DataFrame, answer: Any) -> pl.DataFrame:
    polars = _frames.polars()
    keys = sys.modules["lightlab.answers"].GradedProgram._keys
    names, grades = {}, []
    for name in _native.GRADE_COLUMNS:
        grades.append(
            polars.Series(name, [getattr(row, name) for row in answer.rows], getattr(polars, keys[name].column))
        )
        names[name] = name
        while names[name] in own.columns:
            names[name] = USERS_OWN + names[name]
    return own.rename({name: new for name, new in names.items() if new != name}).hstack(grades)


class GradedTable:
    def table(self: Any) -> pl.DataFrame:
        """The file's columns as text, and then the grades."""
        polars = _frames.polars()
        names = [
            name if name and name not in self.columns[:place] else f"{name}_{place + 1}"
            for place, name in enumerate(self.columns)
        ]
        cells = [row.cells for row in self.rows]
        return with_grades(polars.DataFrame(cells, dict.fromkeys(names, polars.String), orient="row"), self)


def grade_frame(grade: Any, arguments: dict[str, Any]) -> pl.DataFrame:
    """Grades a frame. Its own columns keep their types, and the whole answer is the attribute `answer`."""
    own = _frames.as_polars(arguments["programs"])
    # With its number in front, no row is blank, so each gets its grade.
    answer = grade(**{**arguments, "programs": _frames.as_csv(own.with_row_index("<row>")).encode()})
    invalid = [(place, row.reason) for place, row in enumerate(answer.rows) if row.reason]
    if invalid:
        place, reason = invalid[0]
        _monitor.warn(f"programs that are invalid: {len(invalid)}; the first is in row {place}: {reason}")
    for level in answer.levels:
        if level.status == "bounded":
            _monitor.warn(
                f"level {level.level} has no optimum, as a limit stopped the search at {level.lower_bound} blocks"
            )
    graded = with_grades(own, answer)
    vars(graded)["answer"] = answer
    return graded
