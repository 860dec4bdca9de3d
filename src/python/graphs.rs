//! Graphs from networkx, which has a mapping from each vertex to its neighbours.

use crate::core::invalid;
use crate::formats::graph::nauty_writer;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyInt};
use rustc_hash::FxHashMap;

/// The most that the lines of a call's graphs may have. A sweep needs about a hundred times as much memory.
pub(super) const MAX_BYTES: usize = 32 << 20;

/// The arcs, with the vertices numbered in the order of the mapping. An undirected edge is listed both ways.
pub(super) fn arcs(adjacency: &Bound<PyDict>) -> PyResult<Vec<(usize, usize)>> {
    let vertices = Vec::from_iter(adjacency);
    // A neighbour is nearly always the very object that names its vertex, which saves asking Python for its hash.
    let by_address =
        FxHashMap::from_iter(vertices.iter().zip(0..).map(|((vertex, _), place)| (vertex.as_ptr(), place)));
    let by_value = PyDict::new(adjacency.py());
    let place_of = |vertex: Bound<PyAny>| -> PyResult<usize> {
        if let Some(&place) = by_address.get(&vertex.as_ptr()) {
            return Ok(place);
        }
        if by_value.is_empty() {
            vertices.iter().zip(0..).try_for_each(|((vertex, _), place)| by_value.set_item(vertex, place))?;
        }
        by_value.get_item(vertex)?.ok_or_else(|| invalid!("an edge ends at something that is no vertex"))?.extract()
    };
    let mut arcs = Vec::with_capacity(16 * vertices.len());
    for (tail, (_, neighbours)) in vertices.iter().enumerate() {
        let mut add = |head| place_of(head).map(|head| arcs.push((tail, head)));
        // A view of a graph has other mappings than dicts, which are slower to read.
        match neighbours.cast_exact::<PyDict>() {
            Ok(dict) => dict.iter().try_for_each(|(head, _)| add(head))?,
            Err(_) => neighbours.try_iter()?.try_for_each(|head| add(head?))?,
        }
    }
    Ok(arcs)
}

/// A different text for each vertex.
pub(super) fn names(adjacency: &Bound<PyDict>) -> PyResult<Vec<String>> {
    // Most graphs have numbers for vertices, and Python takes long to write them.
    let number = |(vertex, _): (Bound<PyAny>, _)| vertex.cast_exact::<PyInt>().ok()?.extract::<i64>().ok();
    let numbers = adjacency.iter().map(|entry| Some(itoa::Buffer::new().format(number(entry)?).to_owned()));
    let ask_python =
        || adjacency.py().import("lightlab._graphs")?.call_method1("names", (adjacency.keys(),))?.extract();
    numbers.collect::<Option<_>>().map_or_else(ask_python, Ok)
}

/// The graph as a line of graph6, sparse6 or digraph6.
#[pyfunction]
pub(super) fn graph_line(adjacency: &Bound<PyDict>, is_directed: bool) -> PyResult<String> {
    Ok(nauty_writer::line(adjacency.len(), arcs(adjacency)?, is_directed, MAX_BYTES)?)
}
