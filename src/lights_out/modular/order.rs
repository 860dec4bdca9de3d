//! An order of the cells that keeps the front of the sweep short. Any order gives the same answers.

use crate::lights_out::{Puzzle, Size};

/// A grid goes along its longer side, and a graph breadth first.
pub(super) fn of(puzzle: &Puzzle) -> Vec<u32> {
    let Size { rows, cols } = puzzle.size();
    if puzzle.is_graph() {
        return breadth_first(puzzle);
    }
    // A sweep that ends where it began has a front at both ends.
    let [down, across] = puzzle.rules().shape.wraps().map(|wraps| 1 + usize::from(wraps));
    if cols * down <= rows * across {
        return puzzle.each_cell().map(|cell| cell as u32).collect();
    }
    let by_columns = puzzle.size().transposed().places().map(|(col, row)| row * cols + col);
    by_columns.filter(|&place| puzzle.has_cell(place)).map(|cell| cell as u32).collect()
}

fn breadth_first(puzzle: &Puzzle) -> Vec<u32> {
    let vertices = puzzle.size().cols;
    let mut order = Vec::with_capacity(vertices);
    let mut is_seen = vec![false; vertices];
    let mut next = 0;
    for root in 0..vertices {
        let mut reach = |vertex: usize, order: &mut Vec<u32>| {
            order.extend((!std::mem::replace(&mut is_seen[vertex], true)).then_some(vertex as u32));
        };
        reach(root, &mut order);
        while let Some(&vertex) = order.get(next) {
            puzzle.for_each_changed(vertex as usize, |other| reach(other, &mut order));
            puzzle.for_each_changer(vertex as usize, |other| reach(other, &mut order));
            next += 1;
        }
    }
    order
}
