"""networkx graphs go in, and presses come back by label."""

import itertools
import json
import random
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import networkx as nx
import pandas as pd
import pytest
from conftest import command

import lightlab
from lightlab import lights

LABELS = [1, "1", 2.5, (0, 1), frozenset([1]), "a\nb", "光", "\udc80", "", "-x", 10**30, object(), object(), b"1"]


def seeded_graphs(count: int) -> Iterator[Any]:
    """Directed or not, with loops, repeated edges and lone vertices, and with labels of any type in any order."""
    chance = random.Random(26)
    for _ in range(count):
        graph: Any = chance.choice([nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph])()
        vertices = chance.sample(chance.choice([LABELS, range(1000, 1020)]), chance.randint(1, 8))
        graph.add_nodes_from(vertices)
        # An equal number is another object than the one that names its vertex.
        ends = [int(str(vertex)) if isinstance(vertex, int) else vertex for vertex in vertices]
        graph.add_edges_from(chance.choices(ends, k=2) for _ in range(chance.randint(0, 12)))
        yield graph if chance.random() < 0.8 else nx.subgraph_view(graph, filter_edge=lambda *_: True)


def lit_by(graph: Any, presses: Any) -> set[Any]:
    lit: set[Any] = set()
    for vertex in presses:
        lit ^= {vertex, *graph[vertex]}
    return lit


def test_ranks_and_solutions_are_those_of_a_brute_force() -> None:
    graphs = list(seeded_graphs(300))
    together = zip(lights.rank(graph=iter(graphs)).graphs, lights.solve(all_on=True, graph=graphs).graphs, strict=True)
    for graph, (listed_rank, listed_solution) in zip(graphs, together, strict=True):
        subsets = [one for size in range(len(graph) + 1) for one in itertools.combinations(graph, size)]
        quiet = sum(not lit_by(graph, one) for one in subsets)
        fewest = next((len(one) for one in subsets if lit_by(graph, one) == set(graph)), None)
        assert lights.rank(graph=graph).quiet_patterns == listed_rank.quiet_patterns == quiet
        for answer in (lights.solve(all_on=True, graph=graph), listed_solution):
            assert (answer.clicks, answer.labels) == (fewest, list(graph))
            assert fewest is None or lit_by(graph, answer.pressed) == set(graph)


def test_a_graph_gives_the_answer_of_its_file() -> None:
    graph = nx.grid_2d_graph(3, 4)
    Path("graph.json").write_text(json.dumps(nx.node_link_data(graph, edges="edges")))
    printed = command("lights", "solve", "--all-on", "--all", "--graph", "graph.json", "--json").stdout
    answer = lights.solve(all_on=True, all=True, graph=graph)
    assert answer.to_dict() == json.loads(printed)
    assert answer.pressed == lights.solve(all_on=(3, 4)).pressed
    assert answer.all_solutions and answer.all_solutions[0].pressed == answer.pressed


def test_large_graphs_give_the_same_ranks_alone_and_together() -> None:
    graphs = [nx.gnp_random_graph(size, p, size) for size in (30, 63, 64, 65, 128, 300) for p in (0.01, 0.5)]
    together = lights.rank(graph=graphs).graphs
    assert [one.rank for one in together] == [lights.rank(graph=graph, check=True).rank for graph in graphs]
    assert together[0].graph6 == nx.to_graph6_bytes(graphs[0], header=False).decode().strip()


def test_boards_and_presses_of_a_graph_go_by_label() -> None:
    graph = nx.path_graph([(0, 1), 2, "2"])
    assert lights.solve({(0, 1), 2}, graph=graph).pressed == {(0, 1): 1}
    assert lights.solve({2: 2, "2": 2}, graph=graph, states=3).pressed == {"2": 1}
    for vertex, board in [((0, 1), [1, 1, 0]), (2, [1, 1, 1]), ("2", [0, 1, 1])]:
        for answer in (lights.press([0] * 3, vertex, graph=graph), lights.press(set(), vertex=[vertex], graph=graph)):
            assert answer.board == [board]
        assert lights.press(board, presses={vertex: 1}, graph=graph).lit == 0
    with pytest.raises(lightlab.InputError, match="no vertex 3"):
        lights.solve({3: 1}, graph=graph)


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"graph": nx.Graph()}, "from 1 to 1000000 vertices, not 0"),
        ({"graph": [nx.path_graph(2), nx.Graph()]}, "graph 2: a graph has from 1"),
        ({"graph": [nx.path_graph(2), "A_"]}, "graph 2: expected a networkx graph"),
        ({"graph": {0: [1]}}, "networkx.Graph"),
        ({"graph": iter([])}, "there is no graph"),
        ({"graph": nx.path_graph(2), "directed": True}, "no use"),
        ({"graph": nx.path_graph(2), "torus": True}, "takes no shape"),
        ({"graph": itertools.repeat(nx.empty_graph(3000, nx.DiGraph))}, "over the limit"),
    ],
)
def test_a_bad_graph_is_refused(keywords: dict[str, Any], message: str) -> None:
    with pytest.raises(lightlab.InputError, match=message):
        lights.rank(**keywords)


def test_a_series_goes_by_its_index_and_a_mask_is_no_list_of_labels() -> None:
    assert lights.solve(pd.Series({"c": 1, "b": 0, "a": 0}), graph=nx.path_graph("abc")).pressed == {"a": 1, "b": 1}
    for cells in (pd.Series({2: 1}), [False, False, True]):
        with pytest.raises(lightlab.InputError):
            lights.press([0, 0, 0], cells, graph=nx.path_graph(3))


def test_presses_by_the_labels_of_a_file_go_back_in() -> None:
    for text in ("0 1\n1 2\n", "Bg\n"):
        answer = lights.solve(all_on=True, graph=text)
        pressed = (answer.graphs[0] if text == "Bg\n" else answer).pressed
        assert lights.press("111", pressed, graph=text).lit == 0
