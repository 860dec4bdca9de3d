"""pandas and polars frames go in, and polars frames come out."""

import datetime
import io
from fractions import Fraction
from pathlib import Path
from typing import Any

import networkx as nx
import pandas as pd
import polars as pl
import pytest
from conftest import ROOT, command

import lightlab
from lightlab import bot

GRADES = {
    "verdict": pl.String,
    "blocks": pl.Int64,
    "steps": pl.Int64,
    "optimum": pl.Int64,
    "gap": pl.Int64,
    "ending": pl.String,
    "lights_on": pl.Int64,
    "first_blocked_step": pl.Int64,
    "shortest_walk": pl.Int64,
}


def test_grades_are_those_of_the_command_line() -> None:
    file = ROOT / "data" / "screenshot-programs.csv"
    expected = pl.read_csv(io.StringIO(command("bot", "grade", str(file)).stdout), infer_schema=False)
    assert bot.grade(file).table().cast(pl.String).fill_null("").equals(expected.fill_null(""))
    own = expected.drop(*GRADES)
    for frame in (own, own.lazy(), pd.DataFrame(own.to_dict(as_series=False))):
        assert bot.grade(frame).cast(pl.String).equals(expected)


@pytest.mark.parametrize("library", [pd, pl])
def test_the_users_columns_come_back_as_they_were(library: Any) -> None:
    columns = {
        "# who": ["# a", '=b, "c"\n\nd', None, "'e"],
        "level": ["1-1", "1-1", None, "2-1"],
        "program": ["FFX", "forward\nlight", None, "Q"],
        "blocks": [0.5, None, None, 2.0],
        "age": [7, 8, 9, 10],
        "when": [datetime.datetime(2026, 1, day) for day in range(1, 5)],
        "tries": [[1], [2, 3], [], [4]],
    }
    with pytest.warns(lightlab.LightlabWarning, match="invalid: 2; .*\nrow 2: "):
        frame: pl.DataFrame = library.DataFrame(columns)
        graded = bot.grade(frame)
    assert graded.drop(*GRADES).rename({"user_blocks": "blocks"}).to_dict(as_series=False) == columns
    assert graded.select(*GRADES).schema == GRADES
    assert graded["verdict"].to_list() == ["wins", "fails", "invalid", "invalid"]
    assert graded["gap"].to_list() == [0, None, None, None]
    assert graded.answer.levels[0].limits.slots == [3, 0, 0]


def test_a_level_that_pandas_has_made_a_float_is_found() -> None:
    frame = pd.DataFrame({"Stage": [1, None], "code": ["FFX", "F"]}, index=pd.Index(["a", "b"], name="who"))
    with pytest.warns(lightlab.LightlabWarning):
        graded = bot.grade(frame, pack="lightbot-2008", level_column="stage", program_column="code")
    assert graded.select("who", "verdict").rows() == [("a", "wins"), ("b", "invalid")]


def test_an_empty_frame_has_no_grades_and_a_missing_column_is_named() -> None:
    graded = bot.grade(pl.DataFrame(schema={"level": pl.String, "program": pl.String}))
    assert graded.is_empty() and graded.select(*GRADES).schema == GRADES
    with pytest.raises(lightlab.InputError, match="no column `program`"):
        bot.grade(pd.DataFrame({"level": ["1-1"], "programme": ["F"]}))


def test_a_frame_is_plotted_as_its_file_is() -> None:
    Path("rows.csv").write_text('colour,x,y\n"#f00",1,0.5\n"#f00",2,\n"#00f",1,2.5\n"#00f",2,3\n')
    command("plot", "rows.csv", "--x=x", "--y=y", "--color=colour", "--out=file.svg")
    for frame in (pl.read_csv("rows.csv"), pd.read_csv("rows.csv")):
        plot = lightlab.plot(frame, x="x", y="y", color="colour")
        plot.save("frame.svg")
        assert Path("frame.svg").read_text() == Path("file.svg").read_text()
        assert plot.notes == ["Left out: 1 row with no value."]


def test_a_bound_in_a_frame_is_still_plotted_as_a_bound() -> None:
    run = lightlab.run({"kind": "bot-optimum", "levels": ["1-1", "2-6"], "max_blocks": 5})
    table = run.table()
    assert table["blocks"].to_list() == [3, None]
    for frame in (table, pd.DataFrame(table.to_dict(as_series=False))):
        assert "lower bound" in (lightlab.plot(frame, x="level", y="blocks")._repr_svg_() or "")


def test_values_that_polars_has_no_type_for_are_kept_exactly_as_text() -> None:
    frame = pd.DataFrame(
        {
            "level": "1-1",
            "program": "FFX",
            "huge": [1, 2**200],
            "mixed": [12, datetime.datetime(2020, 1, 1)],
            "age": pd.cut([9, 11], [5, 10, 15]),
            "time": pd.to_timedelta([1.5, 3], unit="s"),
        },
        index=["ann", "bob"],
    )
    graded = bot.grade(frame).sort("age")
    assert graded.select("index", "huge", "mixed", "age").rows() == [
        ("ann", "1", "12", "(5, 10]"),
        ("bob", str(2**200), "2020-01-01 00:00:00", "(10, 15]"),
    ]
    swept = lightlab.run({"kind": "bot-grade", "programs": frame}).table()
    assert swept.select("age", "time").rows() == [("(5, 10]", 1.5), ("(10, 15]", 3.0)]


def test_fractions_and_huge_counts_are_compared_and_plotted_exactly() -> None:
    run = lightlab.run({"kind": "lights-rank", "rows": [4, 5, 6], "states": 3})
    theirs = {"rows": [4, 5, 6], "solvable_fraction": [Fraction(1, 9), Fraction(1, 27), Fraction(1)]}
    assert lightlab.compare(run, theirs).agreeing == 3
    for heights in ([1, 2**200], [Fraction(1, 2**20_000), 1], [1, 2.5]):
        assert lightlab.plot({"x": [1, 2], "y": heights}, x="x", y="y", log="y").notes == []


def test_counts_are_numbers_in_a_table_while_they_fit() -> None:
    for table in (
        lightlab.lights.clicks(5).distribution.table(),
        lightlab.run({"kind": "lights-clicks", "rows": 5}).table(),
    ):
        assert table["boards"].sum() == 2**23
    ranks = lightlab.lights.rank(graph=[nx.complete_graph(3), nx.complete_graph(71)]).graphs
    assert ranks[:1].table()["quiet_patterns"].to_list() == [4]
    assert list(map(lightlab.exact, ranks.table()["quiet_patterns"])) == [4, 2**70]
