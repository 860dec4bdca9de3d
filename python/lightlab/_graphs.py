"""networkx graphs on their way in."""

from collections.abc import Hashable, Iterable, Sequence
from typing import Any

from . import _native
from ._frames import is_frame
from ._words import refusal
from .errors import InputError, LimitError


def is_graph(value: Any) -> bool:
    return hasattr(value, "adjacency") and hasattr(value, "is_directed") and not isinstance(value, type)


def names(vertices: Sequence[Hashable]) -> list[str]:
    """A different text for each vertex, for messages and pictures. `1` and `"1"` print alike, but are two vertices."""
    for write in (str, repr):
        texts = list(map(write, vertices))
        if len(set(texts)) == len(texts) and "".join(texts).isprintable():
            return texts
    return [f"{vertex!a} #{number}" for number, vertex in enumerate(vertices, 1)]


def one(graph: Any) -> tuple[_native.Given, list[Hashable]]:
    """A graph, with its vertices in order."""
    adjacency = dict(graph.adjacency())
    return _native.Given.graph(adjacency), list(adjacency)


def lines(graphs: Iterable[Any]) -> tuple[str, list[list[Hashable]]]:
    """Many graphs in the formats of nauty, with the vertices of each. No graph is kept, so they may be generated."""
    if is_frame(graphs) or getattr(graphs, "ndim", 1) > 1:
        raise refusal(graphs, "a networkx graph, which `networkx.Graph` makes of a matrix, a dict or a list of edges")
    written, vertices, size = [], [], 0
    for number, graph in enumerate(graphs, 1):
        try:
            if not is_graph(graph):
                raise refusal(graph, "a networkx graph")
            adjacency = dict(graph.adjacency())
            written.append(_native.graph_line(adjacency, graph.is_directed()))
        except InputError as error:
            raise type(error)(f"graph {number}: {error}") from None
        vertices.append(list(adjacency))
        size += len(written[-1]) + 1
        if size > _native.MAX_GRAPHS_BYTES or number > _native.MAX_ITEMS:
            limits = f"{_native.MAX_ITEMS} graphs, and {_native.MAX_GRAPHS_BYTES >> 20} MiB of graph6"
            raise LimitError(f"graph {number} is over the limit of {limits}; give them in several parts")
    if not written:
        raise InputError("there is no graph; a generator of graphs can be used only once")
    return "\n".join(written) + "\n", vertices
