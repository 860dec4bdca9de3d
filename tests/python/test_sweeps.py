"""Sweeps from dicts, in run directories that the command line shares."""

import itertools
import os
import pickle
from fractions import Fraction
from pathlib import Path
from typing import Any

import networkx as nx
import numpy as np
import pandas as pd
import polars as pl
import pytest
from conftest import command

import lightlab
from lightlab import lights

SPEC = {"kind": "lights-all-on", "rows": range(1, 21), "time_limit": None, "grid": {"states": np.array([2, 3])}}
TOML = "kind = 'lights-all-on'\nrows = '1-20'\n[grid]\nstates = [2, 3]\n"


def test_either_side_finishes_the_others_run() -> None:
    Path("spec.toml").write_text(TOML)
    command("run", "spec.toml", "--out=whole")
    lightlab.run(SPEC, out="a", shard=(1, 2))
    command("run", "spec.toml", "--out=a", "--shard=2/2")
    lightlab.merge(SPEC, out="a")
    command("run", "spec.toml", "--out=b", "--shard=1/2")
    with pytest.warns(lightlab.LightlabWarning, match="partial result"):
        assert 0 < len(lightlab.open("b").table(partial=True)) < 40
    with pytest.raises(lightlab.InputError, match="unfinished"):
        lightlab.open("b").table()
    with pytest.raises(lightlab.UnfinishedError, match="missing shards: 2/2"):
        lightlab.merge("b")
    lightlab.run(SPEC, out="b", shard="2/2")
    command("merge", "b")
    assert Path("a/table.csv").read_text() == Path("b/table.csv").read_text() == Path("whole/table.csv").read_text()
    assert lightlab.run(SPEC, out="whole").computed_rows == lightlab.run(TOML, out="whole").computed_rows == 0


def test_a_changed_spec_needs_extend() -> None:
    run = lightlab.run({"kind": "lights-all-on", "rows": "1-8"})
    assert Path(run) == Path("runs/lights-all-on").resolve()
    with pytest.raises(lightlab.InputError, match="--extend"):
        lightlab.run({"kind": "lights-all-on", "rows": "1-10"})
    assert lightlab.run({"kind": "lights-all-on", "rows": "1-10"}, extend=True).computed_rows == 2
    os.chdir("runs")
    assert pickle.loads(pickle.dumps(run)).status().rows == 10


def test_a_table_has_its_types() -> None:
    run = lightlab.run({"kind": "lights-rank", "rows": "1-64", "torus": True})
    table = run.table(where="nullity>=8")
    assert table.schema["nullity"] == pl.Int64 and table.schema["torus"] == pl.Boolean
    assert table["rows"].to_list() == [side for side in range(1, 65) if lights.rank(side, torus=True).nullity >= 8]
    assert lightlab.exact(table["solvable_fraction"][0]) == Fraction(1, 2 ** table["nullity"][0])
    assert lightlab.run({"kind": "lights-clicks", "rows": 2}).table().schema["share"] == pl.Float64


def test_a_sweep_takes_a_generator_of_graphs_and_the_command_line_resumes_it() -> None:
    graphs = [nx.gnp_random_graph(9 + seed, 0.3, seed, directed=seed % 3 == 0) for seed in range(12)]
    graphs.append(nx.Graph([("a", "a"), ("a", "b")]))
    half = lightlab.run({"kind": "lights-all-on", "graph": (graph for graph in graphs)}, out="run", shard="1/2")
    assert str(half).endswith("lightlab merge run --out run")
    command("run", "run", "--shard=2/2")
    command("merge", "run")
    expected = [lights.solve(all_on=True, graph=graph).clicks for graph in graphs]
    assert lightlab.open("run").table()["clicks"].to_list() == expected
    more = lightlab.run({"kind": "lights-all-on", "graph": [*graphs, nx.path_graph(4)]}, out="run", extend=True)
    assert more.computed_rows == 1
    with pytest.raises(lightlab.InputError, match="another spec"):
        lightlab.run({"kind": "lights-all-on", "graph": graphs[::-1]}, out="run")


def test_a_spec_takes_frames_boards_and_a_grid_of_families() -> None:
    programs = pd.DataFrame({"level": ["1-1"], "program": ["WWS"], "who": ["a"]})
    graded = lightlab.run({"kind": "bot-grade", "programs": programs, "letters": {"W": "F", "S": "X"}}).table()
    assert graded.select("verdict", "who").rows() == [("wins", "a")]
    mask = np.array([[1, 0, 1], [1, 1, 1]])
    holed = lightlab.run({"kind": "lights-rank", "board": mask, "hole": 0}, out="holed").table()
    assert holed["rank"].to_list() == [lights.rank(mask, hole=0).rank]
    families = [map(nx.path_graph, (2, 3)), nx.petersen_graph()]
    swept = lightlab.run({"kind": "lights-rank", "grid": {"graph": families}}, out="families").table()
    assert swept.select("graph", "nullity").rows() == [("<graph>", 1), ("<graph>", 0), ("<graph 2>", 5)]
    passes = {"kind": "bot-optimum", "levels": ["2-6"], "grid": {"max_passes": [21, None], "slots": [(12, 8, 8)]}}
    assert lightlab.run(passes).table()["blocks"].to_list() == [11, 10]


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ({}, "`kind` is missing"),
        ({"kind": "lights-rank", "rowz": 3}, "unknown key `rowz`"),
        ({"kind": "lights-rank", "rows": object()}, "`rows`: expected a text or a number"),
        ({"kind": "lights-rank", "rows": 3, "time_limit": float("nan")}, "no finite number"),
        ({"kind": "lights-rank", "rows": 3, "grid": {"states": itertools.count()}}, "limited to"),
        ({"kind": "../../escape"}, "unknown kind"),
        ({"kind": "lights-rank", "graph": {0: [1], 1: [0]}}, "expected a networkx graph"),
        ({1: 2}, "a text as the key"),
    ],
)
def test_a_bad_spec_is_refused_before_anything_is_written(spec: Any, message: str) -> None:
    with pytest.raises(lightlab.InputError, match=message):
        lightlab.run(spec)
    assert not os.listdir()
