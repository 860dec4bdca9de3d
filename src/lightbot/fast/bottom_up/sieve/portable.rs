//! Moves the robots one after another, on any processor and any table.
//!
//! Its speed comes from doing few lookups. The head gets a table of its own, and so does each pair of symbols, where
//! enough robots will use them. A pass of eight symbols then takes three lookups.

use super::batch::{Batch, LANES, LONGEST_TAIL, Lanes, PIECES, Tails, lanes_in, piece};
use super::kernel::{Entry, Kernel, MainBlock, Setting};
use crate::lightbot::fast::bottom_up::procedures::Inners;
use crate::lightbot::fast::bottom_up::symbol::{STEPS, Symbol};
use crate::lightbot::fast::bottom_up::world::Stride;
use std::array::from_fn;

/// A state in the low 16 bits, and the landmarks in the next 8. An entry of a table has the same form.
type Robot = u32;
const LANDMARKS: Robot = 0xff << 16;
/// Marks a robot, or an entry of a table, whose latest block acts.
const ACTS: Robot = 1 << 24;

/// A table with whatever follows it, so that any 16 bits index it without a check.
type Table = [Robot; TABLE_LENGTH];
const TABLE_LENGTH: usize = 1 << 16;

// The numbers of the tables. Those of the pieces of outer come first.
const IN_MAIN: usize = PIECES;
/// The head without its last symbol. The next head mostly has the same.
const STEM: usize = IN_MAIN + STEPS.len();
const HEAD: usize = STEM + 1;

/// A robot's state is compared with earlier ones after each *lap* of so many passes. Four passes undo any net turn.
const PASSES_PER_LAP: usize = 4;

pub(super) struct Portable<'a> {
    setting: Setting<'a>,
    /// The tables, end to end.
    tables: Vec<Robot>,
    states: usize,
    /// The word whose table is at [`STEM`], for the present inners.
    stem: Vec<Symbol>,
    /// Whether the pairs have tables, for the present inners.
    has_pairs: bool,
    /// The numbers of the tables that make up the head.
    head: Vec<usize>,
    tails: Option<&'a Tails>,
    /// By depth and lane.
    in_main: Vec<[Robot; LANES]>,
}

/// A robot in a loop, whose tail is made up of `LOOKUPS` tables.
#[derive(Clone, Copy)]
struct Runner<'a, const LOOKUPS: usize> {
    robot: Robot,
    /// Its state before this lap, and after the latest lap whose number is a power of two. The second finds any cycle
    /// in the end (Brent's method).
    earlier: [u16; 2],
    batch: u32,
    lane: u32,
    tail: [&'a Table; LOOKUPS],
}

#[inline]
fn robot(at: Stride) -> Robot {
    at.state() as Robot | Robot::from(at.landmarks()) << 16
}

/// The landmarks are gathered apart from the state, so that the next lookup need not wait for them.
#[inline(always)]
fn through<'a>(robot: Robot, tables: impl IntoIterator<Item = &'a Table>) -> Robot {
    let (last, seen) =
        tables.into_iter().fold((robot, 0), |(at, seen), table| (table[usize::from(at as u16)], seen | at));
    last | seen & LANDMARKS
}

#[inline(always)]
fn table(tables: &[Robot], start: usize) -> &Table {
    tables[start..start + TABLE_LENGTH].try_into().expect("it has that length")
}

impl<'a> Portable<'a> {
    pub fn new(setting: Setting<'a>) -> Self {
        let world = setting.world;
        let states = world.states();
        let mut tables = vec![0; HEAD * states + TABLE_LENGTH];
        for symbol in STEPS {
            let in_outer = world.steps(setting.outer_may_get_toggles)[symbol as usize].iter();
            for (state, (&in_outer, &in_main)) in in_outer.zip(&world.steps(false)[symbol as usize]).enumerate() {
                let acts = if world.acts(symbol, state, in_main) { ACTS } else { 0 };
                tables[symbol as usize * states + state] = robot(in_outer);
                tables[(IN_MAIN + symbol as usize) * states + state] = robot(in_main) | acts;
            }
        }
        Self {
            setting,
            tables,
            states,
            stem: Vec::new(),
            has_pairs: false,
            head: Vec::new(),
            tails: None,
            in_main: vec![[0; _]],
        }
    }

    #[inline(always)]
    fn table(&self, number: usize) -> &Table {
        table(&self.tables, number * self.states)
    }

    /// Makes a table that does what some earlier ones do in turn.
    fn compose(&mut self, number: usize, first: usize, others: &[Symbol]) {
        let states = self.states;
        self.tables.copy_within(first * states..(first + 1) * states, number * states);
        let (earlier, later) = self.tables.split_at_mut(number * states);
        for table in others.iter().map(|&symbol| &earlier[symbol as usize * states..][..states]) {
            later[..states]
                .iter_mut()
                .for_each(|robot| *robot = *robot & LANDMARKS | table[usize::from(*robot as u16)]);
        }
    }

    /// The tables that make up the tail of each lane.
    #[inline(always)]
    fn tails<'b, const LOOKUPS: usize>(&'b self, batch: &'b Batch) -> impl Fn(usize) -> [&'b Table; LOOKUPS] {
        let (tables, states) = (&self.tables[..], self.states);
        let pieces = &batch.pieces[usize::from(self.has_pairs)];
        move |lane| from_fn(|piece| table(tables, usize::from(pieces[lane][piece]) * states))
    }

    fn follow_with<const LOOKUPS: usize>(&self, entries: &[Entry], mut passes: usize, kept: &mut [Lanes]) {
        let batches = &self.tails.expect("the outers are set").batches;
        let mut runners = Vec::with_capacity(entries.len() * LANES);
        for &Entry { at, batch, lanes } in entries {
            let tail = self.tails::<LOOKUPS>(&batches[batch]);
            runners.extend(lanes_in(lanes).map(|lane| Runner {
                robot: robot(at),
                earlier: [at.state() as u16; 2],
                batch: batch as u32,
                lane: lane as u32,
                tail: tail(lane),
            }));
        }
        let every = Robot::from(self.setting.world.landmarks()) << 16;
        let mut lap = 0u64;
        while passes > 0 && !runners.is_empty() {
            for _ in 0..passes.min(PASSES_PER_LAP) {
                self.pass(&mut runners);
            }
            passes = passes.saturating_sub(PASSES_PER_LAP);
            lap += 1;
            // This has no branch that depends on the robot, but for the rare survivor.
            let mut live = 0;
            for index in 0..runners.len() {
                let mut runner = runners[index];
                if runner.robot & LANDMARKS == every {
                    kept[runner.batch as usize] |= 1 << runner.lane;
                    continue;
                }
                // A robot that opens a pass in an earlier state has stood on all that it ever will.
                let state = runner.robot as u16;
                let is_new = (state != runner.earlier[0]) & (state != runner.earlier[1]);
                runner.earlier = [state, if lap.is_power_of_two() { state } else { runner.earlier[1] }];
                runners[live] = runner;
                live += usize::from(is_new);
            }
            runners.truncate(live);
        }
    }

    /// A lookup waits for the one before. So the robots take turns after a few, and the processor overlaps them.
    #[inline(always)]
    fn pass<const LOOKUPS: usize>(&self, runners: &mut [Runner<LOOKUPS>]) {
        let Some((&last, others)) = self.head.split_last() else {
            return runners.iter_mut().for_each(|runner| runner.robot = through(runner.robot, runner.tail));
        };
        for table in others.iter().map(|&number| self.table(number)) {
            runners.iter_mut().for_each(|runner| runner.robot = through(runner.robot, [table]));
        }
        let table = self.table(last);
        runners.iter_mut().for_each(|runner| runner.robot = through(through(runner.robot, [table]), runner.tail));
    }

    /// Moves the robots of a block, and keeps those that may still win.
    #[inline(always)]
    fn run_each(&self, to: &mut [Robot; LANES], block: MainBlock, run: impl Fn(usize) -> Robot) -> Lanes {
        let Setting { world, tours, .. } = self.setting;
        let every = world.landmarks();
        let mut lanes = 0;
        for lane in lanes_in(block.lanes) {
            let robot = run(lane);
            to[lane] = robot;
            let landmarks = (robot >> 16) as u8;
            let may_win = match block.later_steps {
                Some(steps) => tours.after(landmarks)[usize::from(robot as u16)] <= steps,
                None => landmarks == every,
            };
            lanes |= Lanes::from(may_win & (robot & ACTS != 0)) << lane;
        }
        lanes
    }

    fn run_outer<const LOOKUPS: usize>(
        &self,
        from: &[Robot; LANES],
        to: &mut [Robot; LANES],
        batch: &Batch,
        block: MainBlock,
    ) -> Lanes {
        let tail = self.tails::<LOOKUPS>(batch);
        if let [head] = self.head[..] {
            let head = self.table(head);
            return self.run_each(to, block, |lane| through(through(from[lane], [head]), tail(lane)) | ACTS);
        }
        let head = || self.head.iter().map(|&number| self.table(number));
        self.run_each(to, block, |lane| through(through(from[lane], head()), tail(lane)) | ACTS)
    }
}

/// Calls a method with the number of tables in a tail as a constant.
macro_rules! for_these_tails {
    ($kernel:ident.$method:ident $arguments:tt) => {
        match $kernel.tails.map_or(0, |tails| tails.length.div_ceil(if $kernel.has_pairs { 2 } else { 1 })) {
            0 => $kernel.$method::<0> $arguments,
            1 => $kernel.$method::<1> $arguments,
            2 => $kernel.$method::<2> $arguments,
            3 => $kernel.$method::<3> $arguments,
            _ => $kernel.$method::<LONGEST_TAIL> $arguments,
        }
    };
}

impl<'a> Kernel<'a> for Portable<'a> {
    fn set_inners(&mut self, inners: &Inners) {
        let tables = self.tables.chunks_exact_mut(self.states);
        for (table, strides) in tables.zip(inners.tables(false)).skip(STEPS.len()) {
            table.iter_mut().zip(strides).for_each(|(entry, &stride)| *entry = robot(stride));
        }
        self.has_pairs = false;
        self.stem.clear();
    }

    fn set_outers(&mut self, head: &[Symbol], tails: &'a Tails, calls: usize, heads: usize) {
        // An entry of a table costs about as much as a lookup.
        let is_worth = |tables: usize, calls: usize| calls / tables > self.states;
        let symbols = &tails.alphabet;
        let tabulates_head = is_worth(2, calls);
        if tails.length > 2 && !self.has_pairs && is_worth(symbols.len().pow(2), calls.saturating_mul(heads)) {
            for (&first, &second) in itertools::iproduct!(symbols, symbols) {
                self.compose(piece(&[first, second]).into(), first as usize, &[second]);
            }
            self.has_pairs = true;
        }
        self.tails = Some(tails);
        self.head.clear();
        if let [first, middle @ .., last] = head
            && tabulates_head
        {
            if self.stem != head[..head.len() - 1] {
                self.compose(STEM, *first as usize, middle);
                head[..head.len() - 1].clone_into(&mut self.stem);
            }
            self.compose(HEAD, STEM, &[*last]);
            self.head.push(HEAD);
        } else {
            self.head.extend(head.iter().map(|&symbol| symbol as usize));
        }
    }

    fn follow(&mut self, entries: &[Entry], passes: usize, kept: &mut [Lanes]) {
        for_these_tails!(self.follow_with(entries, passes, kept))
    }

    fn place(&mut self, at: Stride) {
        self.in_main[0] = [robot(at); _];
    }

    fn run(&mut self, batch: &Batch, block: MainBlock) -> Lanes {
        let mut in_main = std::mem::take(&mut self.in_main);
        if in_main.len() == block.depth + 1 {
            in_main.push([0; _]);
        }
        let [from, to, ..] = &mut in_main[block.depth..] else { unreachable!("there is room for both") };
        let lanes = match block.symbol {
            Symbol::Outer => for_these_tails!(self.run_outer(from, to, batch, block)),
            symbol => {
                let (first, acts) = if symbol.callee().is_some() { (0, ACTS) } else { (IN_MAIN, 0) };
                let table = self.table(first + symbol as usize);
                self.run_each(to, block, |lane| through(from[lane], [table]) | acts)
            }
        };
        self.in_main = in_main;
        lanes
    }
}
