//! The kernel that keeps the states of some robots in one vector, and their landmarks in another.

use super::vectors::{Column, Vectors};
use crate::lightbot::fast::bottom_up::procedures::Inners;
use crate::lightbot::fast::bottom_up::sieve::batch::{Batch, LANES, Lanes, Tails};
use crate::lightbot::fast::bottom_up::sieve::kernel::{Entry, Kernel, MainBlock, Setting};
use crate::lightbot::fast::bottom_up::sieve::tours::SETS;
use crate::lightbot::fast::bottom_up::symbol::{IN_OUTER, INNERS, STEPS, Symbol};
use crate::lightbot::fast::bottom_up::world::{FACINGS, Stride};
use std::array::from_fn;

/// The states before each of these first passes are remembered, so most cycles are seen as soon as they close. Later,
/// the last of them moves up at each power of two, which finds any cycle in the end (Brent's method).
const REMEMBERED: usize = 12;

/// What some blocks do, by state.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Table {
    next: Column,
    landmarks: Column,
}

impl Table {
    #[inline(always)]
    fn set(&mut self, vectors: impl Vectors, strides: &[Stride]) {
        for ((next, landmarks), stride) in self.next.iter_mut().zip(&mut self.landmarks).zip(strides) {
            (*next, *landmarks) = (stride.state() as u8, stride.landmarks());
        }
        self.prepare(vectors);
    }

    #[inline(always)]
    fn prepare(&mut self, vectors: impl Vectors) {
        vectors.prepare(&mut self.next);
        vectors.prepare(&mut self.landmarks);
    }
}

fn column(vectors: impl Vectors, entries: impl Iterator<Item = u8>) -> Column {
    let mut column = [0; _];
    column.iter_mut().zip(entries).for_each(|(place, entry)| *place = entry);
    vectors.prepare(&mut column);
    column
}

/// `STATES` is at least the number of states.
#[repr(C)]
pub(super) struct Shuffles<'a, V: Vectors, const STATES: usize> {
    /// By symbol. Among the steps, only a toggle has landmarks.
    tables: [Table; IN_OUTER],
    head: Table,
    /// By the number of a state without its facing.
    landmark_underfoot: Column,
    is_on_light: Column,
    /// By the landmarks of a tour that have been seen, and by state.
    tours: [Column; SETS],
    vectors: V,
    setting: Setting<'a>,
    inners: usize,
    has_head: bool,
    tails: Option<&'a Tails>,
    /// By depth, and then by their place in the batch.
    in_main: Vec<Robots<V>>,
}

#[derive(Clone, Copy)]
struct Robots<V: Vectors> {
    states: V::Bytes,
    landmarks: V::Bytes,
}

impl<'a, V: Vectors, const STATES: usize> Shuffles<'a, V, STATES> {
    const PER_BATCH: usize = LANES / V::WIDTH;
    const ONE_VECTOR: Lanes = Lanes::MAX >> (LANES - V::WIDTH);

    pub fn new(vectors: V, setting: Setting<'a>) -> Self {
        let world = setting.world;
        let blank = Table { next: [0; _], landmarks: [0; _] };
        let mut tables = [blank; _];
        tables.iter_mut().zip(world.steps(false)).for_each(|(table, strides)| table.set(vectors, strides));
        let toggles = &world.steps(false)[Symbol::Toggle as usize];
        Self {
            tables,
            head: blank,
            landmark_underfoot: column(vectors, toggles.iter().step_by(FACINGS).map(|stride| stride.landmarks())),
            is_on_light: column(vectors, world.light_under.iter().step_by(FACINGS).map(|light| light.is_some().into())),
            tours: from_fn(|set| column(vectors, setting.tours.after(set as u8).iter().copied())),
            vectors,
            setting,
            inners: 0,
            has_head: false,
            tails: None,
            in_main: vec![Robots { states: vectors.splat(0), landmarks: vectors.splat(0) }; Self::PER_BATCH],
        }
    }

    #[inline(always)]
    fn robots_at(&self, at: Stride) -> Robots<V> {
        Robots { states: self.vectors.splat(at.state() as u8), landmarks: self.vectors.splat(at.landmarks()) }
    }

    #[inline(always)]
    fn without_facing(&self, column: &Column, states: V::Bytes) -> V::Bytes {
        self.vectors.look_up(column, STATES / FACINGS, self.vectors.quarter(states))
    }

    /// The facing is the low two bits of a state.
    #[inline(always)]
    fn turned(&self, states: V::Bytes, right_turns: V::Bytes) -> V::Bytes {
        let v = self.vectors;
        v.or(v.and(states, v.splat(!3)), v.and(v.wrapping_add(states, right_turns), v.splat(3)))
    }

    #[inline(always)]
    fn through(&self, robots: Robots<V>, table: &Table) -> Robots<V> {
        let v = self.vectors;
        let landmarks = v.or(robots.landmarks, v.look_up(&table.landmarks, STATES, robots.states));
        Robots { states: v.look_up(&table.next, STATES, robots.states), landmarks }
    }

    /// Credits outer with the landmarks that the robots stand on, if it may get toggles.
    #[inline(always)]
    fn stand(&self, robots: Robots<V>) -> Robots<V> {
        if !self.setting.outer_may_get_toggles {
            return robots;
        }
        let underfoot = self.without_facing(&self.landmark_underfoot, robots.states);
        Robots { landmarks: self.vectors.or(robots.landmarks, underfoot), ..robots }
    }

    /// Runs the same step or call to an inner in every lane.
    #[inline(always)]
    fn run_one(&self, robots: Robots<V>, symbol: Symbol) -> Robots<V> {
        let v = self.vectors;
        let table = &self.tables[symbol as usize];
        let states = match symbol {
            Symbol::Forward | Symbol::Jump => v.look_up(&table.next, STATES, robots.states),
            Symbol::Left => self.turned(robots.states, v.splat(3)),
            Symbol::Right => self.turned(robots.states, v.splat(1)),
            _ => return self.through(robots, table),
        };
        Robots { states, ..robots }
    }

    /// Runs every symbol in every lane, and keeps the outcome of the lane's own.
    #[inline(always)]
    fn run_each(&self, robots: Robots<V>, symbols: V::Bytes) -> Robots<V> {
        let v = self.vectors;
        let right_turns = v.select(symbols, Symbol::Left as u8, v.splat(3), v.splat(1));
        let mut states = self.turned(robots.states, right_turns);
        for symbol in [Symbol::Forward, Symbol::Jump] {
            states = v.select(symbols, symbol as u8, self.run_one(robots, symbol).states, states);
        }
        let mut landmarks = robots.landmarks;
        let first = if self.setting.world.writes_toggles { Symbol::Toggle } else { INNERS[0] } as usize;
        for symbol in first..STEPS.len() + self.inners {
            let after = self.through(robots, &self.tables[symbol % IN_OUTER]);
            states = v.select(symbols, symbol as u8, after.states, states);
            landmarks = v.select(symbols, symbol as u8, after.landmarks, landmarks);
        }
        Robots { states, landmarks }
    }

    /// `first` is the lane of the batch that the vectors start at.
    #[inline(always)]
    fn call_outer(&self, robots: Robots<V>, batch: &Batch, first: usize) -> Robots<V> {
        let mut robots = if self.has_head { self.through(robots, &self.head) } else { self.stand(robots) };
        for symbols in &batch.symbols[..self.tails.map_or(0, |tails| tails.length)] {
            robots = self.stand(self.run_each(robots, self.vectors.load(&symbols[first..])));
        }
        robots
    }

    #[inline(always)]
    fn finished(&self, robots: Robots<V>) -> Lanes {
        self.vectors.equal(robots.landmarks, self.vectors.splat(self.setting.world.landmarks()))
    }

    /// The lanes whose tour takes at most so many steps.
    #[inline(always)]
    fn within(&self, robots: Robots<V>, steps: u8) -> Lanes {
        let v = self.vectors;
        let all = SETS as u8 - 1;
        let seen = v.and(robots.landmarks, v.splat(all));
        // A lane that has seen them all matches no set here, and needs no step.
        let mut needed = v.splat(0);
        for set in 0..self.setting.world.landmarks() & all {
            needed = v.select(seen, set, v.look_up(&self.tours[usize::from(set)], STATES, robots.states), needed);
        }
        v.equal(v.min(needed, v.splat(steps)), needed)
    }

    #[inline(always)]
    fn follow_one(&self, batch: &Batch, first: usize, entry: Entry, passes: usize) -> Lanes {
        let v = self.vectors;
        let mut robots = self.robots_at(entry.at);
        let mut earlier = [robots.states; REMEMBERED];
        let mut live = entry.lanes >> first & Self::ONE_VECTOR;
        for pass in 1..=passes {
            robots = self.call_outer(robots, batch, first);
            // A robot that opens a pass in an earlier state has stood on all that it ever will.
            let mut least_difference = v.splat(u8::MAX);
            for &states in &earlier[..pass.min(REMEMBERED)] {
                least_difference = v.min(least_difference, v.xor(states, robots.states));
            }
            live &= !v.equal(least_difference, v.splat(0));
            if live == 0 {
                break;
            }
            if pass < REMEMBERED || pass.is_power_of_two() {
                earlier[pass.min(REMEMBERED - 1)] = robots.states;
            }
        }
        entry.lanes & self.finished(robots) << first
    }

    /// Runs a block of main. It gives the robots after it, and the lanes of the vector that may still win.
    #[inline(always)]
    fn run_block(&self, before: Robots<V>, batch: &Batch, first: usize, block: MainBlock) -> (Robots<V>, Lanes) {
        let v = self.vectors;
        let robots = match block.symbol {
            Symbol::Outer => self.call_outer(before, batch, first),
            symbol => self.run_one(before, symbol),
        };
        let moves = !v.equal(before.states, robots.states);
        let acts = match block.symbol {
            Symbol::Toggle => moves | v.equal(self.without_facing(&self.is_on_light, before.states), v.splat(1)),
            symbol if symbol.callee().is_some() => !0,
            _ => moves,
        };
        let may_win = match block.later_steps {
            Some(steps) => self.within(robots, steps),
            None => self.finished(robots),
        };
        (robots, acts & may_win)
    }

    /// The first lane of each vector that has some of these lanes.
    #[inline(always)]
    fn vectors_with(lanes: Lanes) -> impl Iterator<Item = usize> {
        (0..Self::PER_BATCH).map(|vector| vector * V::WIDTH).filter(move |first| lanes >> first & Self::ONE_VECTOR != 0)
    }
}

impl<'a, V: Vectors, const STATES: usize> Kernel<'a> for Shuffles<'a, V, STATES> {
    fn set_inners(&mut self, inners: &Inners) {
        self.inners = inners.words().len();
        self.vectors.enable(
            #[inline(always)]
            || {
                for (table, strides) in
                    self.tables.iter_mut().zip(inners.tables(false)).skip(STEPS.len()).take(self.inners)
                {
                    table.set(self.vectors, strides);
                }
            },
        )
    }

    fn set_outers(&mut self, head: &[Symbol], tails: &'a Tails, _: usize, _: usize) {
        let v = self.vectors;
        (self.tails, self.has_head) = (Some(tails), !head.is_empty());
        if head.is_empty() {
            return;
        }
        let every_state: Column = from_fn(|state| state as u8);
        // The table of the head is what a robot in each state finds.
        v.enable(
            #[inline(always)]
            || {
                for first in (0..STATES).step_by(V::WIDTH) {
                    let states = v.load(&every_state[first..]);
                    let mut robots = self.stand(Robots { states, landmarks: v.splat(0) });
                    for &symbol in head {
                        robots = self.stand(self.run_one(robots, symbol));
                    }
                    v.store(robots.states, &mut self.head.next[first..]);
                    v.store(robots.landmarks, &mut self.head.landmarks[first..]);
                }
                self.head.prepare(v);
            },
        )
    }

    fn follow(&mut self, entries: &[Entry], passes: usize, kept: &mut [Lanes]) {
        let batches = &self.tails.expect("the outers are set").batches;
        self.vectors.enable(
            #[inline(always)]
            || {
                for &entry in entries {
                    for first in Self::vectors_with(entry.lanes) {
                        kept[entry.batch] |= self.follow_one(&batches[entry.batch], first, entry, passes);
                    }
                }
            },
        )
    }

    fn place(&mut self, at: Stride) {
        self.vectors.enable(
            #[inline(always)]
            || {
                let robots = self.robots_at(at);
                self.in_main[..Self::PER_BATCH].fill(robots);
            },
        )
    }

    fn run(&mut self, batch: &Batch, block: MainBlock) -> Lanes {
        let before = block.depth * Self::PER_BATCH;
        let after = before + Self::PER_BATCH;
        if self.in_main.len() == after {
            self.in_main.extend_from_within(before..);
        }
        self.vectors.enable(
            #[inline(always)]
            || {
                let mut may_win = 0;
                for first in Self::vectors_with(block.lanes) {
                    let (robots, lanes) = self.run_block(self.in_main[before + first / V::WIDTH], batch, first, block);
                    self.in_main[after + first / V::WIDTH] = robots;
                    may_win |= lanes << first;
                }
                block.lanes & may_win
            },
        )
    }
}
