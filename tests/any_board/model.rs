//! A puzzle as its full matrix, with plain elimination and brute force. It shares no code with the library.

use lightlab::lights_out::{Board, Graph, Pattern, Puzzle, Rules, Shape, Size};
use num_bigint::BigUint;
use num_integer::gcd;
use rand::Rng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use std::collections::HashMap;

pub const SHAPES: [Shape; 3] = [Shape::Grid, Shape::Cylinder, Shape::Torus];
pub const PATTERNS: [Pattern; 4] = [Pattern::Plus, Pattern::X, Pattern::King, Pattern::Knight];

pub struct Model {
    pub puzzle: Puzzle,
    pub states: u8,
    /// The places that are no holes.
    pub cells: Vec<usize>,
    /// What each of those adds to each place.
    pub matrix: Vec<Vec<u8>>,
}

fn rules(no_self: bool, states: u8) -> Rules {
    let rules = Rules::default().with_states(states.into()).unwrap();
    if no_self { rules.without_self() } else { rules }
}

impl Model {
    pub fn grid(size: Size, holes: &[u8], shape: Shape, pattern: Pattern, no_self: bool, states: u8) -> Self {
        let (rows, cols) = (size.rows() as i64, size.cols() as i64);
        let cells = Vec::from_iter((0..size.cells() as usize).filter(|&place| holes.get(place) != Some(&1)));
        let is_changed = |down: i64, right: i64| match (down * down + right * right, pattern) {
            (0, _) => !no_self,
            (1, Pattern::Plus | Pattern::King) | (2, Pattern::X | Pattern::King) | (5, Pattern::Knight) => true,
            _ => false,
        };
        let row_of = |&press: &usize| {
            let mut added = vec![0; size.cells() as usize];
            for (down, right) in (0..25).map(|step| (step / 5 - 2, step % 5 - 2)).filter(|&(a, b)| is_changed(a, b)) {
                let (row, col) = (press as i64 / cols + down, press as i64 % cols + right);
                let is_on_board = (shape == Shape::Torus || (0..rows).contains(&row))
                    && (shape != Shape::Grid || (0..cols).contains(&col));
                let place = (row.rem_euclid(rows) * cols + col.rem_euclid(cols)) as usize;
                if is_on_board && holes.get(place) != Some(&1) {
                    added[place] = (added[place] + 1) % states;
                }
            }
            added
        };
        let rules = rules(no_self, states).with_shape(shape).with_pattern(pattern);
        let puzzle = match holes {
            [] => Puzzle::grid(size, rules),
            _ => Puzzle::grid_with_holes(Board::from_digits(size, holes).unwrap(), rules),
        };
        Self { puzzle, states, matrix: cells.iter().map(row_of).collect(), cells }
    }

    /// A grid under any rules, a graph or a toggle matrix, of up to so many cells.
    pub fn random(most_cells: usize, states: u8, random: &mut ChaCha8Rng) -> Self {
        let no_self = random.random_bool(0.3);
        if random.random_bool(0.65) {
            let rows = random.random_range(1..=most_cells.isqrt());
            let cols = random.random_range((most_cells / rows).div_ceil(2)..=most_cells / rows);
            let size = if random.random() { Size::new(rows, cols) } else { Size::new(cols, rows) }.unwrap();
            let places = if random.random() { rows * cols } else { 0 };
            let holes = Vec::from_iter((0..places).map(|_| u8::from(random.random_bool(0.2))));
            return Self::grid(
                size,
                &holes,
                *SHAPES.choose(random).unwrap(),
                *PATTERNS.choose(random).unwrap(),
                no_self,
                states,
            );
        }
        let (count, density) = (random.random_range(1..=most_cells), *[0.04, 0.15, 0.5, 0.95].choose(random).unwrap());
        let mut bits = Vec::from_iter((0..count * count).map(|_| u8::from(random.random_bool(density))));
        let pairs = || (0..count * count).map(|index| (index / count, index % count));
        let graph = if random.random() {
            let graph = Graph::from_matrix(&Board::from_digits(Size::new(count, count).unwrap(), &bits).unwrap());
            (0..count).for_each(|vertex| bits[vertex * count + vertex] &= u8::from(!no_self));
            graph
        } else {
            for (a, b) in pairs().filter(|(a, b)| a <= b) {
                bits[a * count + b] = if a == b { u8::from(!no_self) } else { bits[b * count + a] };
            }
            Graph::from_edges(count, pairs().filter(|&(a, b)| a < b && bits[a * count + b] == 1))
        };
        let puzzle = Puzzle::graph(&graph.unwrap(), rules(no_self, states)).unwrap();
        Self { puzzle, states, cells: (0..count).collect(), matrix: bits.chunks(count).map(Vec::from).collect() }
    }

    pub fn board(&self, digits: &[u8]) -> Board {
        Board::from_digits(self.puzzle.size(), digits).unwrap()
    }

    pub fn dark(&self) -> Vec<u8> {
        vec![0; self.puzzle.size().cells() as usize]
    }

    pub fn random_digits(&self, random: &mut ChaCha8Rng) -> Vec<u8> {
        let mut digits = self.dark();
        self.cells.iter().for_each(|&cell| digits[cell] = random.random_range(0..self.states));
        digits
    }

    pub fn add(&self, sum: &mut [u8], term: &[u8], times: u8) {
        sum.iter_mut().zip(term).for_each(|(a, b)| *a = (*a + times * b) % self.states);
    }

    pub fn after(&self, mut lights: Vec<u8>, presses: &[u8]) -> Vec<u8> {
        self.cells.iter().zip(&self.matrix).for_each(|(&cell, row)| self.add(&mut lights, row, presses[cell]));
        lights
    }

    pub fn weighed(&self, lights: &[u8], weights: &[u8]) -> u32 {
        lights.iter().zip(weights).map(|(&a, &b)| u32::from(a * b)).sum::<u32>() % u32::from(self.states)
    }

    /// The number of quiet patterns modulo a divisor of the states, by Euclid's steps on rows and on columns.
    pub fn quiet_patterns(&self, modulus: u8) -> BigUint {
        let of_cells = |row: &Vec<u8>| Vec::from_iter(self.cells.iter().map(|&cell| row[cell] % modulus));
        let (mut rest, mut count) = (Vec::from_iter(self.matrix.iter().map(of_cells)), BigUint::from(1u8));
        while !rest.is_empty() {
            while rest[1..].iter().any(|row| row[0] != 0) || rest[0][1..].iter().any(|&digit| digit != 0) {
                for other in 1..rest.len() {
                    while rest[other][0] != 0 {
                        if rest[0][0] == 0 || rest[other][0] < rest[0][0] {
                            rest.swap(0, other);
                        } else {
                            rest[other] =
                                rest[other].iter().zip(&rest[0]).map(|(a, b)| (a + modulus - b) % modulus).collect();
                        }
                    }
                }
                rest = (0..rest.len()).map(|col| rest.iter().map(|row| row[col]).collect()).collect();
            }
            count *= gcd(rest.remove(0)[0], modulus);
            rest.iter_mut().for_each(|row| _ = row.remove(0));
        }
        count
    }

    /// Every solvable board with its fewest clicks, from trying every set of presses.
    pub fn brute_force(&self) -> HashMap<Vec<u8>, u64> {
        let (mut fewest, mut board, mut presses) = (HashMap::new(), self.dark(), vec![0; self.cells.len()]);
        loop {
            let clicks: u64 = presses.iter().copied().map(u64::from).sum();
            fewest.entry(board.clone()).and_modify(|least| *least = clicks.min(*least)).or_insert(clicks);
            let stepped = presses.iter_mut().zip(&self.matrix).any(|(times, row)| {
                self.add(&mut board, row, self.states - 1);
                *times = (*times + 1) % self.states;
                *times != 0
            });
            if !stepped {
                return fewest;
            }
        }
    }
}
