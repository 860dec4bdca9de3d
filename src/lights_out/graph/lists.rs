//! Graphs as lists of edges: DIMACS, and the plain lists that spreadsheets and libraries write.

use super::Graph;
use super::table::Table;
use crate::error::{Result, invalid, require};
use crate::input::text::{is_comment, quote};
use crate::lights_out::parse::{self, Hints, Notes};
use std::collections::{BTreeSet, HashMap};

/// The words of each line that has any, with its number. Each pair in brackets counts as a line.
fn lines(text: &str) -> impl Iterator<Item = (usize, Vec<&str>)> + Clone {
    let kept = (1..).zip(text.lines()).filter(|(_, line)| !is_comment(line));
    // A remark may follow an edge, and so may networkx's table of attributes.
    let bare = kept.map(|(number, line)| (number, line.split(['#', '{']).next().unwrap_or_default()));
    let pieces = bare.flat_map(|(number, line)| line.split([')', ']']).map(move |piece| (number, words(piece))));
    pieces.filter(|(_, words)| !words.is_empty())
}

fn words(text: &str) -> Vec<&str> {
    let words = text.split(|c: char| c.is_whitespace() || ",;([\"'".contains(c));
    match words.filter(|word| !matches!(*word, "" | "-" | "--")).collect::<Vec<_>>() {
        only if only.len() == 1 && only[0].contains('-') => only[0].split('-').filter(|end| !end.is_empty()).collect(),
        several => several,
    }
}

pub(super) fn is_dimacs(text: &str) -> bool {
    let first = lines(text).filter(|(_, words)| !words[0].eq_ignore_ascii_case("c")).take(2);
    first.into_iter().any(|(_, words)| match words[..] {
        [mark, _, _, _] if mark.eq_ignore_ascii_case("p") => true,
        [mark, a, b] => mark.eq_ignore_ascii_case("e") && a.parse::<usize>().is_ok() && b.parse::<usize>().is_ok(),
        _ => false,
    })
}

/// Whether a text is meant as a matrix, even a spoilt one. Two pairs of bits are one, and other pairs are edges.
pub(super) fn is_matrix(text: &str) -> bool {
    let is_bit = |word: &&&str| matches!(**word, "0" | "1");
    let is_packed =
        |words: &[&str]| matches!(words, [row] if row.len() > 3 && row.bytes().all(|byte| b"01".contains(&byte)));
    let first = Vec::from_iter(lines(text).take(3).map(|(_, words)| words));
    if first.iter().any(|words| words.iter().filter(is_bit).count() > 3) || first.iter().all(|words| is_packed(words)) {
        return true;
    }
    let size = parse::one(text, Hints::default(), &mut Notes::default()).map(|board| board.size());
    size.is_ok_and(|size| size.rows == size.cols || lines(text).any(|(_, words)| words.len() != 2))
}

/// Whether a text is three lines of three words, with bits on the diagonal. They need not be weighted edges.
pub(super) fn may_be_a_weighted_matrix(text: &str) -> bool {
    let rows = Vec::from_iter(lines(text).take(4).map(|(_, words)| words));
    rows.len() == 3 && rows.iter().enumerate().all(|(index, row)| row.len() == 3 && matches!(row[index], "0" | "1"))
}

/// A vertex that is numbered from `first`, as an index.
fn numbered(word: &str, first: usize, vertices: usize, line: usize) -> Result<usize> {
    let index = word.parse::<usize>().ok().and_then(|number| number.checked_sub(first));
    index.filter(|&index| index < vertices).ok_or_else(|| {
        invalid!(
            "line {line}: {} is not a vertex from {first} to {}",
            quote(word),
            (first + vertices).saturating_sub(1)
        )
    })
}

fn counts(vertices: &str, edges: &str, line: usize) -> Result<(usize, usize)> {
    let numbers = vertices.parse::<u32>().ok().zip(edges.parse().ok());
    let (vertices, edges) =
        numbers.ok_or_else(|| invalid!("line {line} should give the numbers of vertices and edges"))?;
    Ok((vertices as usize, edges))
}

pub(super) fn dimacs(text: &str, notes: &mut Vec<String>) -> Result<Graph> {
    let (mut stated, mut arcs, mut count) = (None, Vec::new(), 0);
    for (index, (line, words)) in lines(text).enumerate() {
        match (&*words[0].to_lowercase(), &words[1..], stated) {
            // Comments, and the weights and places of vertices.
            ("c" | "n" | "v" | "d" | "x", ..) => {}
            ("p", [_, vertices, edges], None) => stated = Some(counts(vertices, edges, line)?),
            (mark @ ("e" | "a"), [a, b] | [a, b, _], Some((vertices, _))) => {
                let (a, b) = (numbered(a, 1, vertices, line)?, numbered(b, 1, vertices, line)?);
                arcs.extend([(a, b), (b, a)].into_iter().take(if mark == "e" { 2 } else { 1 }));
                count += 1;
            }
            ("e" | "a", _, None) => return Err(invalid!("line {line} comes before the line `p edge VERTICES EDGES`")),
            (word, ..) if index == 0 && word.len() > 1 => notes.push(format!("line {line}: skipped as words")),
            _ => {
                return Err(invalid!(
                    "line {line} is not DIMACS: write `p edge VERTICES EDGES` once, then `e 1 2` for each edge"
                ));
            }
        }
    }
    let (vertices, edges) = stated.ok_or_else(|| invalid!("the line `p edge VERTICES EDGES` is missing"))?;
    // Some writers count each edge once for each end.
    require!(
        count >= edges || 2 * count == edges,
        "the `p` line gives {edges} edges, but there are only {count}; the file may be cut short"
    );
    notes.extend((count != edges).then(|| format!("the `p` line gives {edges} edges, and {count} are listed")));
    Graph::from_arcs(vertices, arcs)
}

/// The two ends of an edge, or a vertex alone. A weight may follow.
fn ends<'a, 'b>(line: usize, words: &'a [&'b str], has_weights: &mut bool) -> Result<&'a [&'b str]> {
    require!(!words.contains(&"->"), "line {line} has an arrow; give a directed graph as a matrix or in digraph6");
    *has_weights |= words.len() == 3;
    require!(
        words.len() < 3 || words.len() == 3 && words[2].parse::<f64>().is_ok(),
        "line {line} has {} words, but an edge is two vertices, as in `1 2`",
        words.len()
    );
    Ok(&words[..words.len().min(2)])
}

fn note_weights(has_weights: bool, notes: &mut Vec<String>) {
    notes.extend(has_weights.then(|| "a third number on a line is taken as a weight, and left out".into()));
}

/// Vertices count from 0 if one is 0, and otherwise from 1.
pub(super) fn counted_edges(text: &str, notes: &mut Vec<String>) -> Result<Graph> {
    let (mut rest, mut has_weights) = (lines(text), false);
    let (line, words) = rest.next().ok_or_else(|| invalid!("there is no graph"))?;
    let (vertices, stated) = counts(words[0], if words.len() == 2 { words[1] } else { "" }, line)?;
    let count = rest.clone().count();
    require!(count == stated, "line {line} gives {stated} edges, but there are {count}");
    let first = usize::from(!rest.clone().any(|(_, words)| words.iter().take(2).any(|&word| word == "0")));
    let edge = |(line, words): (usize, Vec<&str>)| match ends(line, &words, &mut has_weights)? {
        [a, b] => Ok((numbered(a, first, vertices, line)?, numbered(b, first, vertices, line)?)),
        _ => Err(invalid!("line {line} has one vertex, but an edge has two")),
    };
    let edges: Vec<_> = rest.map(edge).collect::<Result<_>>()?;
    note_weights(has_weights, notes);
    Graph::from_edges(vertices, edges)
}

/// Whether the first line is a title, or headings that a [`Table`] does not know.
fn starts_with_words(rows: &[(usize, Vec<&str>)]) -> bool {
    let [(line, first), rest @ ..] = rows else { return false };
    let is_number = |word: &&str| word.parse::<u64>().is_ok();
    let is_no_edge = ends(*line, first, &mut false).is_err() && !first.contains(&"->");
    let stands_over_numbers = rest.iter().all(|(_, words)| words.iter().take(2).all(is_number));
    !rest.is_empty() && !is_number(&first[0]) && (is_no_edge || stands_over_numbers)
}

pub(super) fn edges(text: &str, notes: &mut Vec<String>) -> Result<Graph> {
    if let Some(table) = Table::find(text) {
        let rows = table.rows(text, notes)?;
        let rows = Vec::from_iter(rows.iter().map(|ends| Vec::from_iter(ends.iter().map(String::as_str))));
        return of_named_ends(&Vec::from_iter(rows.iter().map(Vec::as_slice)), notes);
    }
    let (mut rows, mut has_weights) = (Vec::from_iter(lines(text)), false);
    if starts_with_words(&rows) {
        notes.push(format!("line {}: skipped as words, not read as an edge", rows.remove(0).0));
    }
    let rows: Vec<&[&str]> =
        rows.iter().map(|(line, words)| ends(*line, words, &mut has_weights)).collect::<Result<_>>()?;
    note_weights(has_weights, notes);
    of_named_ends(&rows, notes)
}

/// The vertices are those that are named: in rising order if all are numbers, and otherwise as they come.
fn of_named_ends(rows: &[&[&str]], notes: &mut Vec<String>) -> Result<Graph> {
    require!(
        rows.iter().any(|ends| ends.len() == 2),
        "there is no edge; write each as two vertices on a line, as in `1 2`"
    );
    let names = || rows.iter().copied().flatten().copied();
    let mut indices: HashMap<&str, usize> = HashMap::new();
    let vertices = if let Some(numbers) = names().map(|name| name.parse().ok()).collect::<Option<BTreeSet<u64>>>() {
        let numbers = Vec::from_iter(numbers);
        let index = |name: &str| numbers.partition_point(|&number| Ok(number) < name.parse().map_err(drop));
        indices.extend(names().map(|name| (name, index(name))));
        if let Some(gap) = numbers.windows(2).find(|pair| pair[1] > pair[0] + 1) {
            notes.push(format!(
                "no line names {}, so it is no vertex; one without edges takes a line of its own",
                gap[0] + 1
            ));
        }
        numbers.len()
    } else {
        for name in names() {
            let next = indices.len();
            indices.entry(name).or_insert(next);
        }
        indices.len()
    };
    Graph::from_edges(
        vertices,
        rows.iter().filter(|ends| ends.len() == 2).map(|ends| (indices[ends[0]], indices[ends[1]])),
    )
}
