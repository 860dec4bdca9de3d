#!/usr/bin/env python3
"""Times the Python package beside other ways to do the same, and prints the ratios as Markdown.

Needs lightlab, networkx, NumPy, galois and SymPy in the environment. Run it on an idle machine.
"""

import time
import timeit
from collections.abc import Callable, Sequence
from typing import Any

import galois
import networkx as nx
import numpy as np
import sympy
from sympy.polys.matrices import DomainMatrix

import lightlab

GRAPHS, VERTICES = 10_000, 30
REPEATS = 5
# The libraries take milliseconds for each graph, so they are run once.
LIBRARIES = ["galois", "SymPy"]

Graphs = Sequence[Any]


def in_one_call(graphs: Graphs) -> list[int]:
    return [answer.rank for answer in lightlab.lights.rank(graph=graphs, threads=1).graphs]


def call_by_call(graphs: Graphs) -> list[int]:
    return [lightlab.lights.rank(graph=graph, threads=1).rank for graph in graphs]


def by_integers(graphs: Graphs) -> list[int]:
    ranks = []
    for graph in graphs:
        bit = {vertex: 1 << place for place, vertex in enumerate(graph)}
        pivots: dict[int, int] = {}
        for vertex, neighbours in graph.adjacency():
            row = bit[vertex]
            for neighbour in neighbours:
                row |= bit[neighbour]
            while row and (lead := row.bit_length()) in pivots:
                row ^= pivots[lead]
            if row:
                pivots[lead] = row
        ranks.append(len(pivots))
    return ranks


def toggle_matrix(graph: Any) -> Any:
    return nx.to_numpy_array(graph, dtype=np.dtype(np.uint8)) | np.eye(len(graph), dtype=np.uint8)


def by_galois(graphs: Graphs) -> list[int]:
    return [int(np.linalg.matrix_rank(galois.GF2(toggle_matrix(graph)))) for graph in graphs]


def by_sympy(graphs: Graphs) -> list[int]:
    return [DomainMatrix.from_list(toggle_matrix(graph).tolist(), sympy.GF(2)).rank() for graph in graphs]


def ranks(density: float) -> None:
    graphs = [nx.gnp_random_graph(VERTICES, density, seed) for seed in range(GRAPHS)]
    ways: dict[str, Callable[[Graphs], list[int]]] = {
        "lightlab, in one call": in_one_call,
        "lightlab, a call for each": call_by_call,
        "A loop over Python integers": by_integers,
        "galois": by_galois,
        "SymPy": by_sympy,
    }
    expected = by_integers(graphs)
    best: dict[str, float] = {}
    for name, way in ways.items():
        way(graphs[:10])  # galois compiles its kernels at the first call.
        for _ in range(1 if name in LIBRARIES else REPEATS):
            started = time.perf_counter()
            found = way(graphs)
            seconds = time.perf_counter() - started
            assert found == expected, f"{name} gives other ranks"
            best[name] = min(seconds, best.get(name, seconds))
    print(f"\n| Ranks of {GRAPHS:,} graphs of {VERTICES} vertices, p = {density} | Seconds | Ratio |\n|---|---:|---:|")
    for name, seconds in best.items():
        print(f"| {name} | {seconds:.2f} | {seconds / next(iter(best.values())):.1f} |")


def small_calls() -> None:
    board = [[1, 0, 1], [1, 1, 0], [0, 1, 1]]
    names = {"lights": lightlab.lights, "bot": lightlab.bot, "board": board, "array": np.array(board)}
    calls = [
        'lights.rank("5x5").nullity',
        'lights.rank("5x5", states=3).nullity',
        "lights.solve(board).clicks",
        "lights.solve(array).clicks",
        'bot.play("1-1", "FFX").solved',
        'bot.solve("1-1").blocks',
    ]
    print("\n| Call | Microseconds |\n|---|---:|")
    for call in calls:
        print(f"| `{call}` | {1e3 * min(timeit.repeat(call, globals=names, number=1000, repeat=20)):.0f} |")


if __name__ == "__main__":
    small_calls()
    ranks(0.5)
    ranks(0.1)
