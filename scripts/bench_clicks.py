#!/usr/bin/env python3
"""Gives lightlab and OR-Tools' CP-SAT the same time for the fewest clicks of seeded puzzles, and prints Markdown.

Each side has one thread. The script replays every solution, and fails if two brackets contradict each other.
It needs a release build, GNU time, and `pip install networkx ortools`. Run it on an idle machine.
"""

import argparse
import json
import math
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from itertools import product
from pathlib import Path

import networkx as nx
from ortools.sat.python import cp_model

ROOT = Path(__file__).resolve().parent.parent
# The neighbours of each vertex. Both sides see only these, so neither is told that a graph is a grid.
Graph = list[list[int]]
PLUS = [(0, 1), (1, 0)]
KING = [*PLUS, (1, 1), (1, -1)]
KNIGHT = [(1, 2), (2, 1), (1, -2), (2, -1)]


def of_edges(vertices: int, edges: Iterable[tuple[int, int]]) -> Graph:
    neighbours: list[set[int]] = [set() for _ in range(vertices)]
    for a, b in edges:
        neighbours[a].add(b)
        neighbours[b].add(a)
    return [sorted(others) for others in neighbours]


def box(sides: list[int], steps: Iterable[tuple[int, ...]], wraps: bool = False, holes: float = 0) -> Graph:
    chance = random.Random(1)
    cells = [cell for cell in product(*map(range, sides)) if chance.random() >= holes]
    numbers = {cell: number for number, cell in enumerate(cells)}

    def moved(cell: tuple[int, ...], step: tuple[int, ...]) -> tuple[int, ...]:
        return tuple((a + b) % side if wraps else a + b for a, b, side in zip(cell, step, sides, strict=True))

    pairs = ((cell, moved(cell, step)) for cell, step in product(cells, steps))
    return of_edges(len(cells), ((numbers[a], numbers[b]) for a, b in pairs if b in numbers))


def cube(side: int) -> Graph:
    return box([side] * 3, [(0, 0, 1), (0, 1, 0), (1, 0, 0)])


def partial_k_tree(vertices: int, width: int, kept: float) -> Graph:
    """Each vertex is joined to some of a clique of earlier ones, so that the treewidth is at most `width`."""
    chance, cliques, edges = random.Random(1), [list(range(width))], []
    for vertex in range(width, vertices):
        clique = chance.choice(cliques)
        edges += [(vertex, other) for other in clique if chance.random() < kept]
        cliques.append([*chance.sample(clique, width - 1), vertex])
    return of_edges(vertices, edges)


def copies(graph: Graph, count: int) -> Graph:
    return [[other + copy * len(graph) for other in others] for copy in range(count) for others in graph]


def tree(vertices: int) -> Graph:
    return of_edges(vertices, nx.random_labeled_tree(vertices, seed=1).edges)


def sparse(vertices: int, degree: float) -> Graph:
    return of_edges(vertices, nx.gnm_random_graph(vertices, round(vertices * degree / 2), seed=1).edges)


def regular(vertices: int, degree: int) -> Graph:
    return of_edges(vertices, nx.random_regular_graph(degree, vertices, seed=1).edges)


GRAPHS: dict[str, Callable[[], Graph]] = {
    "Tree of 2,000": partial(tree, 2000),
    "Tree of 20,000": partial(tree, 20_000),
    "15 grids of 4 x 4": lambda: copies(box([4, 4], PLUS), 15),
    "Width 2, 3,000 vertices": partial(partial_k_tree, 3000, 2, 0.8),
    "Width 5, 1,500 vertices": partial(partial_k_tree, 1500, 5, 0.4),
    "King 2 x 300": partial(box, [2, 300], KING),
    "Random, 3,000 of degree 1.5": partial(sparse, 3000, 1.5),
    "Random, 5,000 of degree 3": partial(sparse, 5000, 3),
    "3-regular, 100": partial(regular, 100, 3),
    "4-regular, 1,000": partial(regular, 1000, 4),
    "King 26 x 26": partial(box, [26, 26], KING),
    "King 50 x 50": partial(box, [50, 50], KING),
    "King 30 x 30 torus": partial(box, [30, 30], KING, wraps=True),
    "Knight 12 x 12": partial(box, [12, 12], KNIGHT),
    "Knight 30 x 30 torus": partial(box, [30, 30], KNIGHT, wraps=True),
    "Torus 30 x 30": partial(box, [30, 30], PLUS, wraps=True),
    "Torus 63 x 63": partial(box, [63, 63], PLUS, wraps=True),
    "Cube 8": partial(cube, 8),
    "Cube 11": partial(cube, 11),
    "Grid 39 x 39": partial(box, [39, 39], PLUS),
    "Grid 60 x 60, 30% holes": partial(box, [60, 60], PLUS, holes=0.3),
    "King 40 x 40, 40% holes": partial(box, [40, 40], KING, holes=0.4),
}


@dataclass(frozen=True)
class Outcome:
    lower: int
    # None if no solution was found.
    presses: list[int] | None
    seconds: float

    @property
    def upper(self) -> float:
        return math.inf if self.presses is None else sum(self.presses)

    def __str__(self) -> str:
        if self.presses is None:
            return f"at least {self.lower}"
        return str(self.lower) if self.lower == self.upper else f"{self.lower} to {self.upper}"


def lit_by(graph: Graph, presses: list[int]) -> list[int]:
    return [(presses[vertex] + sum(presses[other] for other in others)) % 2 for vertex, others in enumerate(graph)]


def by_cp_sat(graph: Graph, lights: list[int], seconds: float) -> Outcome:
    """Its default search is better on some puzzles, and its interleaved one on others. Each gets the whole time."""
    first = by_one_search(graph, lights, seconds, is_interleaved=False)
    if first.lower == first.upper:
        return first
    second = by_one_search(graph, lights, seconds, is_interleaved=True)
    best = min(first, second, key=lambda outcome: outcome.upper)
    return Outcome(max(first.lower, second.lower), best.presses, second.seconds)


def by_one_search(graph: Graph, lights: list[int], seconds: float, is_interleaved: bool) -> Outcome:
    """The presses that change a light add up to that light plus an even number."""
    model = cp_model.CpModel()
    presses = [model.new_bool_var("") for _ in graph]
    for vertex, others in enumerate(graph):
        pairs = model.new_int_var(0, (len(others) + 1) // 2, "")
        model.add(presses[vertex] + sum(presses[other] for other in others) == lights[vertex] + 2 * pairs)
    model.minimize(sum(presses))
    solver = cp_model.CpSolver()
    solver.parameters.max_time_in_seconds = seconds
    solver.parameters.num_workers = 1
    solver.parameters.interleave_search = is_interleaved
    is_solved = solver.solve(model) in (cp_model.OPTIMAL, cp_model.FEASIBLE)
    found = [solver.value(press) for press in presses] if is_solved else None
    return Outcome(max(0, math.ceil(solver.best_objective_bound - 1e-6)), found, solver.wall_time)


def by_lightlab(lightlab: Path, graph: Graph, lights: list[int], seconds: float) -> tuple[Outcome, float]:
    """The outcome of a whole command, and its peak memory in MiB."""
    edges = [f"e {a + 1} {b + 1}\n" for a, others in enumerate(graph) for b in others if a < b]
    command = ["time", "-f%M", "-omemory", str(lightlab), "--quiet", "--threads=1", "lights", "solve", "board.txt"]
    command += ["--graph=graph.dimacs", f"--time-limit={seconds}", "--json"]
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "graph.dimacs").write_text(f"p edge {len(graph)} {len(edges)}\n" + "".join(edges))
        Path(scratch, "board.txt").write_text("".join(map(str, lights)))
        started = time.perf_counter()
        answer = json.loads(subprocess.run(command, cwd=scratch, check=True, stdout=subprocess.PIPE).stdout)
        elapsed = time.perf_counter() - started
        mebibytes = int(Path(scratch, "memory").read_text()) / 1024
    presses = [answer["pressed"].get(str(vertex + 1), 0) for vertex in range(len(graph))]
    return Outcome(answer["lower_bound"], presses, elapsed), mebibytes


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", help="take only the graphs whose names have one of these")
    parser.add_argument("--lightlab", type=Path, default=ROOT / "target" / "release" / "lightlab")
    parser.add_argument("--seconds", type=float, default=15)
    arguments = parser.parse_args()
    print("| Graph | Board | lightlab | Seconds | CP-SAT | Seconds |\n|---|---|---:|---:|---:|---:|")
    proved, most_memory, lost = [0, 0], 0.0, []
    for name in (name for name in GRAPHS if any(word in name for word in arguments.words or [""])):
        graph, chance = GRAPHS[name](), random.Random(1)
        boards = {"all-on": [1] * len(graph), "random": lit_by(graph, [chance.randrange(2) for _ in graph])}
        for board, lights in boards.items():
            ours, memory = by_lightlab(arguments.lightlab.resolve(), graph, lights, arguments.seconds)
            theirs = by_cp_sat(graph, lights, arguments.seconds)
            print(f"| {name} | {board} | {ours} | {ours.seconds:.2f} | {theirs} | {theirs.seconds:.2f} |", flush=True)
            are_solutions = all(one.presses is None or lit_by(graph, one.presses) == lights for one in (ours, theirs))
            if not are_solutions or max(ours.lower, theirs.lower) > min(ours.upper, theirs.upper):
                print(f"{name}, {board}: one side is wrong", file=sys.stderr)
                return 1
            proved = [count + (one.lower == one.upper) for count, one in zip(proved, (ours, theirs), strict=True)]
            most_memory = max(most_memory, memory)
            if ours.upper - ours.lower > theirs.upper - theirs.lower:
                lost.append(f"{name}, {board}")
    print(f"\nlightlab proves {proved[0]} in up to {most_memory:.0f} MiB, and CP-SAT proves {proved[1]}.")
    print(f"Our bracket is wider on: {'; '.join(lost) or 'none'}.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
