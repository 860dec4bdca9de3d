"""The user's table of programs, with the columns that `bot.grade` adds."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Any

from . import _frames, _monitor, _native

if TYPE_CHECKING:
    from typing import type_check_only

    import polars as pl

    from .answers import BotGradeAnswer

    @type_check_only
    class GradedFrame(pl.DataFrame):
        answer: BotGradeAnswer


# The prefix of a user's column that has the name of one of ours, as in a run's table.
USERS_OWN = "user_"
# With its number in front, no row of a frame is blank, so each gets its grade.
ROW_NUMBER = "<row>"
MAX_REASONS = 5


def with_grades(own: pl.DataFrame, answer: Any) -> pl.DataFrame:
    from . import _polars

    keys = sys.modules["lightlab.answers"].GradedProgram._keys
    names, grades = {}, []
    for name in _native.GRADE_COLUMNS:
        grades.append(_polars.column(name, keys[name].column, [getattr(row, name) for row in answer.rows]))
        names[name] = name
        while names[name] in own.columns:
            names[name] = USERS_OWN + names[name]
    return own.rename({name: new for name, new in names.items() if new != name}).hstack(grades)


class GradedTable:
    def table(self: Any) -> pl.DataFrame:
        """The columns of the file as text, and then the grades."""
        _frames.check_polars_works()
        from . import _polars

        columns = []
        for place, name in enumerate(self.columns):
            unique = name if name and name not in self.columns[:place] else f"{name}_{place + 1}"
            if name != ROW_NUMBER:
                columns.append(_polars.column(unique, "String", [row.cells[place] for row in self.rows]))
        return with_grades(_polars.as_polars(columns), self)


def grade_frame(grade: Any, arguments: dict[str, Any]) -> pl.DataFrame:
    """Grades a frame. Its own columns keep their types, and the whole answer is the attribute `answer`."""
    _frames.check_polars_works()
    from . import _polars

    own = _polars.as_polars(arguments["programs"])
    answer = grade(**{**arguments, "programs": _polars.as_csv(own.with_row_index(ROW_NUMBER)).encode()})
    reasons = [f"row {place}: {row.reason}" for place, row in enumerate(answer.rows) if row.reason]
    if reasons:
        heading = f"programs that are invalid: {len(reasons)}; `.answer.rows` has every reason"
        _monitor.warn("\n".join([heading, *reasons[:MAX_REASONS]]))
    for level in answer.levels:
        if level.status == "bounded":
            cause = f"a limit stopped the search at {level.lower_bound} blocks"
            _monitor.warn(f"level {level.level} has no optimum, as {cause}")
    graded = with_grades(own, answer)
    vars(graded)["answer"] = answer
    return graded
