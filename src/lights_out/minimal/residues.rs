//! Goes through the solutions with more than two states, by branch and bound.
//!
//! Fixing how often the first generator is taken rotates the table of each [region](super::coset), and adds up those
//! whose columns agree in the rest. With 3 states, two generators, and the first taken once:
//!
//! ```text
//! column  presses  table     rotated by   the rest of the column   sum
//! (1, 2)     2     2 0 1         1                 (2)             0 1 2  +  0 1 2  =  0 2 4
//! (2, 2)     1     1 2 0         2                 (2)
//! (1, 0)     1     1 2 0         1                 (0)             2 0 1
//! ```
//!
//! No later generator shifts column 0, and none can do better than give every other table its least entry. That bounds
//! the branch: here by 2 + 0, which is attained by leaving out the second generator.

use super::best;
use super::coset::Coset;
use crate::core::{Job, Stage, StageRole};
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

/// A column has four bits for each generator.
const MAX_GENERATORS: usize = 32;
/// The most entries in the tables of all depths, which each thread holds.
const MOST_ENTRIES: usize = 1 << 23;
const CHOICES_PER_PART: u64 = 1 << 18;
const CHOICES_PER_MICROSECOND: f64 = 20.0;
/// A choice must fit one word.
const MOST_BITS: f64 = 60.0;

pub(super) struct ResidueSearch {
    states: usize,
    /// The tables of the distinct columns one after another, in rising order from column 0.
    tables: Vec<i32>,
    depths: Vec<GeneratorFold>,
}

/// What fixing one generator does.
struct GeneratorFold {
    multiples: u64,
    /// For each table: the one that it is added to, and its digit in this generator.
    folds: Vec<(u32, u8)>,
    tables_left: usize,
}

impl ResidueSearch {
    /// About how many microseconds the search takes. It is infinite if the coset is over a limit.
    pub fn cost(coset: &Coset) -> f64 {
        let entries = coset.tables.len() * coset.generators.len();
        let fits = coset.generators.len() <= MAX_GENERATORS && entries <= MOST_ENTRIES && coset.bits() <= MOST_BITS;
        if fits { (entries as f64 + coset.bits().exp2()) / CHOICES_PER_MICROSECOND } else { f64::INFINITY }
    }

    pub fn new(coset: &Coset) -> Self {
        let states = coset.states();
        let columns = coset.columns(4);
        let mut distinct = Vec::from_iter(columns.iter().copied().chain([0]));
        distinct.sort_unstable();
        distinct.dedup();
        let mut tables = vec![0; distinct.len() * states];
        for (region, column) in columns.iter().enumerate() {
            let sums = &mut tables[distinct.partition_point(|other| other < column) * states..];
            sums.iter_mut().zip(coset.table(region)).for_each(|(sum, &clicks)| *sum += clicks as i32);
        }
        let depth = |&(_, multiples): &(_, u8)| {
            let alike = distinct.chunk_by(|a, b| a >> 4 == b >> 4).zip(0..);
            let folds = alike.flat_map(|(run, to)| run.iter().map(move |&column| (to, column as u8 & 15))).collect();
            distinct.iter_mut().for_each(|column| *column >>= 4);
            distinct.dedup();
            GeneratorFold { multiples: multiples.into(), folds, tables_left: distinct.len() }
        };
        Self { states, tables, depths: coset.generators.iter().map(depth).collect() }
    }

    fn bound(&self, tables: &[i32]) -> i32 {
        tables[0] + tables.chunks_exact(self.states).skip(1).filter_map(|table| table.iter().min()).sum::<i32>()
    }

    /// How often the best choice that was found takes each generator, and whether the search was complete.
    pub fn best_choice(&self, job: &mut Job) -> (Vec<u8>, bool) {
        let mut parts = 1;
        let mut left = self.depths.iter().map(|depth| depth.multiples).product::<u64>();
        for depth in &self.depths {
            if left > CHOICES_PER_PART {
                (parts, left) = (parts * depth.multiples, left / depth.multiples);
            }
        }
        let name = format!("{} quiet patterns", parts * left);
        let stage = Stage { name, split: CHOICES_PER_PART.to_string(), parts, role: StageRole::Only };
        // A choice is a number with a digit for each generator, and its score is minus its clicks.
        let goal = -self.tables.iter().step_by(self.states).sum::<i32>();
        let (best, complete) = best::of_stage(&stage, goal, job, |part, floor, visit| {
            let mut below = Vec::from_iter(self.depths.iter().map(|depth| vec![0; depth.tables_left * self.states]));
            Branch { search: self, parts, floor, visit }.descend(&self.tables, &mut below, part, 1);
        });
        let mut choice = best.map_or(0, |best| best.choice.0);
        let next_digit = |depth: &GeneratorFold| {
            let times = choice % depth.multiples;
            choice /= depth.multiples;
            times as u8
        };
        (self.depths.iter().map(next_digit).collect(), complete)
    }
}

struct Branch<'a> {
    search: &'a ResidueSearch,
    /// A part's number is the lowest digits of its choices.
    parts: u64,
    floor: &'a AtomicI32,
    visit: &'a mut dyn FnMut(u64, i32),
}

impl Branch<'_> {
    /// `place` is the place value of the next digit of the choice.
    fn descend(&mut self, tables: &[i32], below: &mut [Vec<i32>], choice: u64, place: u64) {
        let ResidueSearch { states, depths, .. } = self.search;
        let ceiling = -self.search.bound(tables);
        if ceiling < self.floor.load(Relaxed) {
            return;
        }
        let Some((folded, deeper)) = below.split_first_mut() else { return (self.visit)(choice, ceiling) };
        let depth = &depths[depths.len() - 1 - deeper.len()];
        let given = (place < self.parts).then_some(choice / place % depth.multiples);
        for times in given.map_or(0..depth.multiples, |times| times..times + 1) {
            let rotations: [usize; 16] = std::array::from_fn(|digit| digit * times as usize % states);
            folded.fill(0);
            for (table, &(to, digit)) in tables.chunks_exact(*states).zip(&depth.folds) {
                let (early, late) = table.split_at(rotations[usize::from(digit)]);
                let sums = folded[to as usize * states..][..*states].iter_mut();
                sums.zip(late.iter().chain(early)).for_each(|(sum, clicks)| *sum += clicks);
            }
            let choice = if given.is_some() { choice } else { choice + times * place };
            self.descend(folded, deeper, choice, place * depth.multiples);
        }
    }
}
