//! The fewest clicks with more than two states, by branch and bound.
//!
//! A *choice* takes each generator of the quiet patterns some number of times. A cell's column has its digit in each
//! generator, and a choice *shifts* the presses of all cells with one column alike. So a region is a *table*: its
//! clicks under each shift. Fixing the first generator rotates each table, and adds up those whose columns agree in the
//! rest. With 3 states, two generators, and the first taken once:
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
use crate::core::{Job, Stage, StageRole};
use crate::lights_out::basis::Basis;
use crate::lights_out::board::weight;
use crate::lights_out::modular::front::Elimination;
use crate::lights_out::rank::count::Count;
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

/// The log2 of the most quiet patterns that the search attempts: first without a time limit, then with one.
const REACH: [f64; 2] = [32.0, 44.0];
/// A column has four bits for each generator.
const MAX_GENERATORS: usize = 32;
/// The most entries in the tables of all depths, which each thread holds.
const MOST_ENTRIES: usize = 1 << 23;
const CHOICES_PER_PART: u64 = 1 << 18;
/// Where the exact search does not finish, random subspaces of about this many choices are searched.
const DESCENT_CHOICES: u32 = 1 << 14;

/// Makes `presses` the best solution of their board that can be found, and returns a lower bound on its clicks.
pub(crate) fn minimise(elimination: &Elimination, presses: &mut [u8], job: &mut Job) -> u64 {
    let bits = Count::product(elimination.modulus.states, elimination.multiples()).bits();
    let lower_bound = match ResidueSearch::new(elimination, &Vec::from_iter(0..elimination.nullity()), presses) {
        Some(search) if bits <= REACH[usize::from(job.stop.time_left().is_some())] && search.improve(presses, job) => {
            return weight(presses);
        }
        Some(search) => search.bound(&search.tables) as u64,
        // The presses in no quiet pattern are part of every solution.
        None => elimination.live_cells(job.stop).map_or(0, |live| {
            live.digits().iter().zip(&*presses).map(|(live, &press)| u64::from((1 - live) * press)).sum()
        }),
    };
    let dimension = DESCENT_CHOICES.ilog(elimination.modulus.states.into()) as usize;
    for chosen in super::subspaces(elimination, dimension, job.stop) {
        let Some(search) = ResidueSearch::new(elimination, &chosen, presses) else { break };
        search.improve(presses, &mut Job::new(job.stop, &mut ()));
    }
    lower_bound
}

struct ResidueSearch {
    states: usize,
    /// The column of each place.
    columns: Vec<u128>,
    /// The regions' tables one after another, in the order of their columns, from column 0.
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
    /// The search over the chosen generators. None if it is over a limit.
    fn new(elimination: &Elimination, chosen: &[usize], presses: &[u8]) -> Option<Self> {
        let modulus = elimination.modulus;
        let states = usize::from(modulus.states);
        let mut columns = (chosen.len() <= MAX_GENERATORS).then(|| vec![0u128; presses.len()])?;
        for (batch, first) in chosen.chunks(modulus.lanes()).zip((0..).step_by(modulus.lanes())) {
            for (column, word) in columns.iter_mut().zip(elimination.patterns(batch)) {
                for lane in 0..batch.len() {
                    *column |= u128::from(modulus.digit(word, lane)) << (4 * (first + lane));
                }
            }
        }
        let mut distinct = Vec::from_iter(columns.iter().copied().filter(|&column| column != 0).chain([0]));
        distinct.sort_unstable();
        distinct.dedup();
        let mut tables =
            (distinct.len() * states * chosen.len() <= MOST_ENTRIES).then(|| vec![0; distinct.len() * states])?;
        for (column, &press) in columns.iter().zip(presses) {
            let table = &mut tables[distinct.partition_point(|other| other < column) * states..][..states];
            for (clicks, shifted) in table.iter_mut().zip(usize::from(press)..) {
                *clicks += (shifted % states) as i32;
            }
        }
        let multiples = Vec::from_iter(elimination.multiples());
        let depth = |&generator: &usize| {
            let alike = distinct.chunk_by(|a, b| a >> 4 == b >> 4).zip(0..);
            let folds = alike.flat_map(|(run, to)| run.iter().map(move |&column| (to, column as u8 & 15))).collect();
            distinct.iter_mut().for_each(|column| *column >>= 4);
            distinct.dedup();
            GeneratorFold { multiples: multiples[generator].into(), folds, tables_left: distinct.len() }
        };
        Some(Self { states, columns, tables, depths: chosen.iter().map(depth).collect() })
    }

    fn bound(&self, tables: &[i32]) -> i32 {
        tables[0] + tables.chunks_exact(self.states).skip(1).filter_map(|table| table.iter().min()).sum::<i32>()
    }

    /// Adds the best choice that the search finds, and says whether it finished.
    fn improve(&self, presses: &mut [u8], job: &mut Job) -> bool {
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
        let goal = -(weight(presses) as i32);
        let (best, complete) = best::of_stage(&stage, goal, job, |part, floor, visit| {
            let mut below = Vec::from_iter(self.depths.iter().map(|depth| vec![0; depth.tables_left * self.states]));
            Branch { search: self, parts, floor, visit }.descend(&self.tables, &mut below, part, 1);
        });
        let mut choice = best.map_or(0, |best| best.choice.0);
        for (index, depth) in self.depths.iter().enumerate() {
            let times = (choice % depth.multiples) as u8;
            for (press, column) in presses.iter_mut().zip(&self.columns) {
                *press = (*press + times * ((column >> (4 * index)) as u8 & 15)) % self.states as u8;
            }
            choice /= depth.multiples;
        }
        complete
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::{Interrupter, Stop};
    use crate::lights_out::{Pattern, Puzzle, Rules, Size};

    #[test]
    fn a_search_of_many_parts_finds_the_plain_minimum_however_often_it_is_stopped() {
        let rules = Rules::default().with_pattern(Pattern::King).with_states(3).unwrap();
        let puzzle = Puzzle::grid(Size { rows: 2, cols: 14 }, rules);
        let board = puzzle.random_solvable(5).unwrap();
        let elimination = Elimination::new(&puzzle, 3, Some(&board), &Stop::never()).unwrap();
        let search = |job: &mut Job| {
            let mut presses = elimination.solution().unwrap();
            (minimise(&elimination, &mut presses, job), presses)
        };
        let whole = search(&mut Job::new(&Stop::never(), &mut ()));
        let (resumed, runs) = Interrupter::persist(3, search);
        assert!(whole == resumed && runs > 2, "it took {runs} runs");

        let patterns = Vec::from_iter(puzzle.quiet_patterns().unwrap().iter().map(|one| one.presses.digits()));
        let mut presses = elimination.solution().unwrap();
        let mut fewest = u64::MAX;
        for step in 1..=3u32.pow(patterns.len() as u32) {
            fewest = fewest.min(weight(&presses));
            let next = (1..patterns.len()).take_while(|&digit| step.is_multiple_of(3u32.pow(digit as u32))).count();
            presses.iter_mut().zip(&patterns[next]).for_each(|(press, digit)| *press = (*press + digit) % 3);
        }
        assert_eq!([whole.0, weight(&whole.1)], [fewest; 2]);
    }
}
