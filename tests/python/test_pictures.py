"""Pictures in notebooks and in files."""

import pickle
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import networkx as nx
import pytest
from conftest import command

import lightlab
from lightlab import bot, lights


def test_answers_boards_presses_levels_and_plots_are_pictures() -> None:
    solved = lights.solve(all_on=True, graph=nx.path_graph(["<b>", "&"]))
    pictured: list[Any] = [
        solved,
        solved.presses,
        pickle.loads(pickle.dumps(solved)).presses,
        lights.random(4, states=3),
        lights.random("1#1/111", hole="#").board,
        lights.quiet(5),
        lights.worst(3),
        lights.clicks(3),
        lights.chase(table=5),
        lights.list(2),
        lights.press("11", "1,1"),
        bot.solve("2-6"),
        bot.play("1-1", "F"),
        bot.levels("1-1"),
        bot.generate().levels[0],
        lightlab.plot({"x": [1, 2], "y": [3, 4]}, x="x", y="y"),
    ]
    for one in pictured:
        assert len(ElementTree.fromstring(one._repr_svg_())) > 3
    assert "&lt;b&gt;" in (solved._repr_svg_() or "")
    assert (bot.levels()._repr_html_() or "").count("<img") == 20


def test_what_has_no_picture_falls_back_on_its_repr() -> None:
    for answer in (lights.rank(5), lights.list(4)):
        assert answer._repr_svg_() is None and answer._repr_html_() is None
    with pytest.raises(lightlab.InputError, match="no picture"):
        lights.rank(5).save("a.svg")


@pytest.mark.parametrize("extension", ["svg", "png", "pdf", "gif"])
def test_save_writes_the_file_of_draw(extension: str) -> None:
    command("bot", "play", "1-1", "FFX", f"--draw=a.{extension}", "--width=60mm", "--title=Mine")
    bot.play("1-1", "FFX").save(Path(f"b.{extension}"), width="60mm", title="Mine")
    bot.play("1-1", "FFX", draw=f"c.{extension}", width="60mm", title="Mine")
    assert len({Path(f"{name}.{extension}").read_bytes() for name in "abc"}) == 1


def test_a_plot_keeps_its_layout_and_replaces_no_foreign_file() -> None:
    plot = lightlab.plot({"x": [1, 2]}, x="x", width="100mm", height="40mm", title="Mine")
    Path("a.svg").write_text("the user's own")
    with pytest.warns(lightlab.LightlabWarning, match="is kept as"):
        plot.save("a.svg", no_title=True)
    saved = Path("a.svg").read_text()
    assert 'width="100mm" height="40mm"' in saved and "Mine" not in saved and "Mine" in (plot._repr_svg_() or "")
    assert [file.read_text() for file in Path().glob("a.svg.replaced-*")] == ["the user's own"]
