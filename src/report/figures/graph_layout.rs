//! Places the vertices of a graph, so that their distances in the plane follow those along its edges.

use super::axis::extremes;
use crate::lights_out::Puzzle;
use itertools::Itertools;
use std::f64::consts::TAU;

const ROUNDS: usize = 200;
/// The least distances, as shares of the picture. A layout with less is replaced by a circle, if that has more.
const ROOM_BETWEEN_VERTICES: f64 = 0.1;
const ROOM_BESIDE_EDGES: f64 = 0.06;

/// Coordinates from 0 to 1, by stress majorisation. The vertices start on a circle, and each moves in turn.
pub(super) fn places(puzzle: &Puzzle) -> Vec<[f64; 2]> {
    let count = puzzle.size().cols;
    let angle = |vertex: usize| TAU * vertex as f64 / count as f64;
    let circle = Vec::from_iter((0..count).map(|vertex| [angle(vertex).sin(), -angle(vertex).cos()]));
    let hops = hops(puzzle);
    let mut places = circle.clone();
    for vertex in (0..ROUNDS * count).map(|step| step % count).filter(|_| count > 2) {
        let mut sum = [0.0; 2];
        let mut weights = 0.0;
        for (other, &wanted) in places.iter().zip(&hops[vertex]).filter(|&(_, &wanted)| wanted > 0.0) {
            let stretch = wanted / distance(places[vertex], *other).max(1e-9);
            let weight = wanted.powi(-2);
            sum =
                [0, 1].map(|axis| sum[axis] + weight * (other[axis] + stretch * (places[vertex][axis] - other[axis])));
            weights += weight;
        }
        places[vertex] = sum.map(|sum| sum / weights);
    }
    let (places, circle) = (fitted(places), fitted(circle));
    let is_crowded = closest(&places) < closest(&circle).min(ROOM_BETWEEN_VERTICES);
    let hides_an_edge = clearance(&places, &hops) < clearance(&circle, &hops).min(ROOM_BESIDE_EDGES);
    if is_crowded || hides_an_edge { circle } else { places }
}

/// The least distance from an edge to a vertex that is not one of its ends.
fn clearance(places: &[[f64; 2]], hops: &[Vec<f64>]) -> f64 {
    let edges = (0..places.len()).tuple_combinations().filter(|&(b, a)| hops[a][b] == 1.0);
    let gaps = edges.flat_map(|(b, a)| {
        let from = places[a];
        let along = [0, 1].map(|axis| places[b][axis] - places[a][axis]);
        (0..places.len()).filter(move |&other| other != a && other != b).map(move |other| {
            let dot: f64 = (0..2).map(|axis| (places[other][axis] - from[axis]) * along[axis]).sum();
            let share = (dot / distance(along, [0.0; 2]).powi(2).max(1e-9)).clamp(0.0, 1.0);
            distance(places[other], [0, 1].map(|axis| from[axis] + share * along[axis]))
        })
    });
    gaps.fold(1.0, f64::min)
}

fn distance(a: [f64; 2], b: [f64; 2]) -> f64 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

/// The least distance between two places, and at most 1.
pub(super) fn closest(places: &[[f64; 2]]) -> f64 {
    places.iter().tuple_combinations().map(|(&a, &b)| distance(a, b)).fold(1.0, f64::min)
}

/// The fewest edges between each two vertices. Those with no path are put a little further apart than any others.
fn hops(puzzle: &Puzzle) -> Vec<Vec<f64>> {
    let count = puzzle.size().cols;
    let mut hops = vec![vec![f64::INFINITY; count]; count];
    (0..count).for_each(|a| puzzle.for_each_changed(a, |b| (hops[a][b], hops[b][a]) = (1.0, 1.0)));
    hops.iter_mut().enumerate().for_each(|(vertex, row)| row[vertex] = 0.0);
    for via in 0..count {
        let onward = hops[via].clone();
        for row in &mut hops {
            let first = row[via];
            row.iter_mut().zip(&onward).for_each(|(hops, onward)| *hops = hops.min(first + onward));
        }
    }
    let apart = 1.0 + hops.iter().flatten().copied().filter(|hops| hops.is_finite()).fold(0.0, f64::max);
    hops.iter_mut().flatten().for_each(|hops| *hops = hops.min(apart));
    hops
}

/// Scales and centres the places in the unit square, keeping their proportions.
fn fitted(places: Vec<[f64; 2]>) -> Vec<[f64; 2]> {
    let [xs, ys] = [0, 1].map(|axis| extremes(places.iter().map(|place| place[axis])));
    let extent = (xs.end - xs.start).max(ys.end - ys.start).max(1e-9);
    let middle = [xs, ys].map(|range| (range.start + range.end) / 2.0);
    places.iter().map(|place| [0, 1].map(|axis| 0.5 + (place[axis] - middle[axis]) / extent)).collect()
}
