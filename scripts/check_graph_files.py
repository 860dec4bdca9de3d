#!/usr/bin/env python3
"""Has networkx, SciPy, pandas and Graphviz write seeded graphs, and checks that lightlab reads each file as that graph.

A file that cannot hold its graph, such as a list of edges whose labels have blanks, must be refused and never misread.
It also checks that pyarrow can filter and sort our Parquet files.
"""

import json
import random
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

import networkx as nx
import pyarrow.compute
import pyarrow.parquet
import scipy.io

Graph: TypeAlias = "nx.Graph[Any]"

SEEDS = 96
WORDS = ["Oslo", "Åre", "Київ", "光", "a.b", "x_y", "R2", "über", "ναι", "z", "Q", "node", "Bern", "Rome"]
AWKWARD = [
    "New York",
    'a"b',
    "O'Hare",
    "x&y",
    "<b>",
    "a,b",
    "a;b",
    "C#",
    "=1+1",
    "光 の 道",
    "two  blanks",
    "[x]",
    "1a",
    "e",
]
LABELS: dict[str, Callable[[int], Any]] = {
    "numbers": lambda index: 3 * index,
    "pairs": lambda index: divmod(index, 4),
    "words": lambda index: WORDS[index],
    "awkward": lambda index: AWKWARD[index],
}


def graph_of(seed: int) -> tuple[str, Graph]:
    """A graph with loops, with or without arcs, whose last two vertices are isolated."""
    draw = random.Random(seed)
    kind = list(LABELS)[seed % 4]
    vertices = [LABELS[kind](index) for index in range(draw.randint(7, 14))]
    graph: Graph = nx.DiGraph() if seed // 4 % 2 else nx.Graph()
    graph.add_nodes_from(vertices)
    graph.add_edges_from((a, b) for a in vertices[:-2] for b in vertices[:-2] if draw.random() < 0.25)
    nx.add_path(graph, vertices[:3])
    return kind, graph


def with_text_labels(graph: Graph) -> Graph:
    return nx.relabel_nodes(graph, str)


def write_by_graphviz(graph: Graph, path: Path) -> None:
    """Graphviz's own output, with its layout attributes, of a file in which every name is in quotes."""
    head, link = ("digraph", "->") if graph.is_directed() else ("graph", "--")
    name = {vertex: json.dumps(str(vertex), ensure_ascii=False) for vertex in graph}
    statements = [*name.values(), *(f"{name[a]} {link} {name[b]}" for a, b in graph.edges)]
    source = f"{head} {{ {'; '.join(statements)} }}"
    subprocess.run(["neato", "-Tdot", "-o", path], input=source.encode(), check=True)


def write_matrix_market(graph: Graph, path: Path, is_sparse: bool) -> None:
    matrix = nx.to_scipy_sparse_array(graph) if is_sparse else nx.to_numpy_array(graph)
    with path.open("wb") as file:
        scipy.io.mmwrite(file, matrix)


@dataclass
class Writer:
    extension: str
    write: Callable[[Graph, Path], object]
    # The kinds of label that the format cannot hold.
    loses: tuple[str, ...] = ()
    keeps_labels: bool = True
    keeps_isolated: bool = True
    says_if_directed: bool = True


def edge_table(write: Callable[[Graph, Path], object], loses: tuple[str, ...] = ()) -> Writer:
    return Writer("csv", write, loses, keeps_isolated=False, says_if_directed=False)


WRITERS = {
    "write_graphml": Writer("graphml", nx.write_graphml),
    "write_gml": Writer("gml", lambda graph, path: nx.write_gml(with_text_labels(graph), path)),
    "write_pajek": Writer("net", nx.write_pajek),
    "node_link_data": Writer("json", lambda graph, path: path.write_text(json.dumps(nx.node_link_data(graph)))),
    "neato": Writer("dot", write_by_graphviz),
    "mmwrite, sparse": Writer("mtx", lambda graph, path: write_matrix_market(graph, path, True), keeps_labels=False),
    "mmwrite, dense": Writer("mtx", lambda graph, path: write_matrix_market(graph, path, False), keeps_labels=False),
    "to_pandas_adjacency": Writer(
        "csv", lambda graph, path: nx.to_pandas_adjacency(with_text_labels(graph)).to_csv(path)
    ),
    "write_adjlist": Writer("adjlist", nx.write_adjlist, ("awkward",), says_if_directed=False),
    "write_edgelist": Writer("edges", nx.write_edgelist, ("awkward",), keeps_isolated=False, says_if_directed=False),
    "to_pandas_edgelist": edge_table(lambda graph, path: nx.to_pandas_edgelist(graph).to_csv(path, index=False)),
    "to_pandas_edgelist, u and v": edge_table(lambda graph, path: nx.to_pandas_edgelist(graph, "u", "v").to_csv(path)),
}


def run(lightlab: str, *arguments: str | Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run([lightlab, *arguments], capture_output=True, text=True, check=False)


def check(lightlab: str, writer: Writer, kind: str, graph: Graph, path: Path) -> str:
    """Returns `read` or `refused`, and fails if the file is read as another graph."""
    flags: list[str | Path] = ["--graph", path, "--json"]
    if graph.is_directed() and not writer.says_if_directed:
        flags.append("--directed")
    # Without the pressed cell, the toggle matrix is the adjacency matrix with its loops.
    printed = run(lightlab, "lights", "matrix", "--no-self", *flags)
    if printed.returncode == 2 and kind in writer.loses and "line " in printed.stderr:
        return "refused"
    assert printed.returncode == 0, printed.stderr
    found = json.loads(printed.stdout)
    vertices = [vertex for vertex in graph if writer.keeps_isolated or graph.degree(vertex) > 0]
    names = {vertex: str(vertex) if writer.keeps_labels else str(place + 1) for place, vertex in enumerate(vertices)}
    labels = found.get("labels", [str(place + 1) for place in range(found["vertices"])])
    assert sorted(labels) == sorted(names.values()), labels
    arcs = {(labels[a], labels[b]) for a, row in enumerate(found["matrix"]) for b, bit in enumerate(row) if bit == "1"}
    assert arcs == {(names[a], names[b]) for a, b in graph.to_directed().edges}, arcs

    pressed = json.loads(run(lightlab, "lights", "solve", "--all-on", *flags).stdout)["pressed"]
    changes = Counter(head for tail, head in arcs | {(label, label) for label in labels} if tail in (pressed or {}))
    assert graph.is_directed() if pressed is None else all(changes[label] % 2 == 1 for label in labels), pressed
    return "read"


def check_parquet(lightlab: str, scratch: Path) -> None:
    results = Path(__file__).parent.parent / "results"
    assert run(lightlab, "export", results / "code-hour", "--out", scratch / "optima.parquet").returncode == 0
    table = pyarrow.parquet.read_table(scratch / "optima.parquet")
    stage = table.filter(pyarrow.compute.starts_with(table["level"], "3-")).sort_by([("level", "descending")])
    assert str(table.schema.field("level").type) == "string" and stage["level"][0].as_py() == "3-6", stage


def main(lightlab: str) -> None:
    outcomes: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as scratch:
        for seed in range(SEEDS):
            kind, graph = graph_of(seed)
            for name, writer in WRITERS.items():
                # Every other file has no extension to go by.
                path = Path(scratch, f"graph.{writer.extension}" if seed // 8 % 2 else "graph")
                writer.write(graph, path)
                try:
                    outcomes[check(lightlab, writer, kind, graph, path)] += 1
                except AssertionError as failure:
                    sys.exit(f"seed {seed}, {name}: {failure}\n{path.read_text()}")
        check_parquet(lightlab, Path(scratch))
    print(f"{outcomes['read']} graph files were read right, {outcomes['refused']} were refused, and none was misread")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(f"usage: {sys.argv[0]} LIGHTLAB")
    main(sys.argv[1])
