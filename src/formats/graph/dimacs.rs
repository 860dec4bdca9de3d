//! DIMACS: `p edge VERTICES EDGES`, and then `e 1 2` for an edge or `a 1 2` for an arc.

use super::builder::{WEIGHTS_NOTE, arcs_of, numbered, stated_vertices};
use super::lines::{at_line, content};
use crate::core::{Result, counted, invalid, quote, require};
use crate::lights_out::Graph;
use crate::lights_out::graph::MAX_VERTICES;

/// The words of each line that is no comment, with its number.
fn lines(text: &str) -> impl Iterator<Item = (usize, Vec<&str>)> {
    let words = |line| Vec::from_iter(str::split_whitespace(line).take_while(|word| !word.starts_with('#')));
    content(text).map(move |(number, line)| (number, words(line))).filter(|(_, words)| !matches!(words[0], "c" | "C"))
}

pub(super) fn has_signature(text: &str) -> bool {
    let are_numbers = |words: &[&str]| words.iter().all(|word| word.parse::<u64>().is_ok());
    // A title may come before the `p` line.
    lines(text).take(2).enumerate().any(|(index, (_, words))| match words[..] {
        ["p" | "P", _, _, _] => are_numbers(&words[2..]),
        ["e" | "E" | "a" | "A", _, _, ..] => index == 0 && are_numbers(&words[1..3]),
        _ => false,
    })
}

pub(super) fn read(text: &str, notes: &mut Vec<String>) -> Result<Graph> {
    let mut stated: Option<(usize, u64)> = None;
    let mut arcs = Vec::new();
    let mut count = 0;
    let mut has_weights = false;
    for (index, (line, words)) in lines(text).enumerate() {
        match (&*words[0].to_lowercase(), &words[1..]) {
            // These give the weights and the places of vertices.
            ("n" | "v" | "d" | "x", _) => {}
            ("p", [_, vertices, edges]) if stated.is_none() => {
                require!(count == 0, "line {line}: the line `p edge VERTICES EDGES` must come before the edges");
                let edges =
                    edges.parse().map_err(|_| invalid!("line {line}: {} is no number of edges", quote(edges)))?;
                stated = Some((stated_vertices(vertices).map_err(at_line(line))?, edges));
            }
            (mark @ ("e" | "a"), [tail, head, weight @ ..]) if weight.len() <= 1 => {
                let vertices = stated.map_or(MAX_VERTICES, |(vertices, _)| vertices);
                let [tail, head] = [tail, head].map(|end| numbered(end, 1, vertices).map_err(at_line(line)));
                arcs.extend(arcs_of(tail?, head?, mark == "a"));
                count += 1;
                has_weights |= !weight.is_empty();
            }
            (word, _) if index == 0 && word.len() > 1 => notes.push(format!("line {line} is skipped as a title")),
            _ => {
                return Err(invalid!(
                    "line {line} is not DIMACS: write `p edge VERTICES EDGES` once, then `e 1 2` for each edge"
                ));
            }
        }
    }
    notes.extend(has_weights.then(|| WEIGHTS_NOTE.into()));
    let Some((vertices, edges)) = stated else {
        let highest = arcs.iter().map(|&(tail, head)| tail.max(head) + 1).max();
        let vertices = highest.ok_or_else(|| invalid!("there is no edge, and no line `p edge VERTICES EDGES`"))?;
        let note = format!("there is no `p` line, so the vertices are 1 to {vertices}, the highest that an edge names");
        notes.push(note);
        return Graph::from_arcs(vertices, arcs);
    };
    let mismatch = format!("the `p` line gives {}, and the file has {count}", counted(edges, "edge"));
    // Some writers count each edge once for each end.
    require!(count >= edges || 2 * count == edges, "{mismatch}; it may be cut short");
    notes.extend((count != edges).then_some(mismatch));
    Graph::from_arcs(vertices, arcs)
}
