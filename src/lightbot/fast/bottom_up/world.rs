//! The table of a level, in the form that this search reads: one column for each step, with lights as sets.

use super::symbol::{Grammar, STEPS, Slot, Symbol};
use crate::lightbot::table::{State, Table};
use crate::lightbot::{Command, Level};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use std::collections::VecDeque;

const STATE_BITS: u32 = State::BITS;
const STATE_MASK: u64 = (1 << STATE_BITS) - 1;
/// A winner toggles every light, so it is sound to track only the 48 that fit a [`Stride`]. `placement` checks all.
const MOST_TRACKED: usize = 64 - STATE_BITS as usize;
const LANDMARKS: usize = 8;
/// Where the robot can turn, this many states in a row differ only in their facing, each by a right turn.
pub(super) const FACINGS: usize = 4;
pub(super) const START: usize = 0;

/// Where some blocks leave the robot, and the tracked lights they may have toggled, in one word.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Stride(u64);

impl Stride {
    /// `lights` is a set as [`Stride::lights`] returns it.
    #[inline]
    pub fn new(state: usize, lights: u64) -> Self {
        Self(state as u64 | lights)
    }

    #[inline]
    pub fn state(self) -> usize {
        (self.0 & STATE_MASK) as usize
    }

    #[inline]
    pub fn lights(self) -> u64 {
        self.0 & !STATE_MASK
    }

    /// The *landmarks* among the lights, a bit each. They are the first eight lights, and lie far apart.
    #[inline]
    pub fn landmarks(self) -> u8 {
        (self.0 >> STATE_BITS) as u8
    }

    #[inline]
    pub fn light_count(self) -> usize {
        self.lights().count_ones() as usize
    }

    #[inline]
    pub fn then(self, next: Self) -> Self {
        Self(self.lights() | next.0)
    }

    #[inline]
    pub fn through(self, table: &[Self]) -> Self {
        self.then(table[self.state()])
    }
}

/// A table by state for each of [`STEPS`].
pub(super) type Steps = [Vec<Stride>; STEPS.len()];

pub(in crate::lightbot::fast) struct World<'a> {
    pub(super) level: &'a Level,
    /// The slots of the procedures, from the largest down.
    pub(super) procedure_slots: Vec<usize>,
    /// The moves and turns that are worth a block.
    pub(super) motions: Slot,
    /// Whether `X` can change the state, as it does on a lift. It is then written in the procedures like a move.
    pub(super) writes_toggles: bool,
    pub(super) grammar: Grammar,
    /// The light of each state, among all `lights`.
    pub(super) light_under: Vec<Option<usize>>,
    pub(super) lights: usize,
    pub(super) tracked_lights: u64,
    exact: Steps,
    standing: Steps,
}

impl<'a> World<'a> {
    /// The table must be complete.
    pub fn new(level: &'a Level, table: &Table) -> Self {
        let states = reachable_states(table);
        let next = Command::STEPS.map(|step| {
            let lead = |&state: &State| if table.steps.contains(&step) { table.may_lead(state, step) } else { state };
            Vec::from_iter(states.iter().map(|state| states.get_index_of(&lead(state)).expect("it can be reached")))
        });
        let mut light_under = Vec::from_iter(states.iter().map(|&state| table.light(state)));
        put_far_apart_lights_first(&mut light_under, &next);
        let bit = |light: usize| if light < MOST_TRACKED { 1 << (STATE_BITS as usize + light) } else { 0 };
        let underfoot = |state: usize| light_under[state].map_or(0, bit);
        let steps = |is_standing: bool| {
            STEPS.map(|symbol| {
                let stride = |(from, &to): (usize, &usize)| match symbol {
                    Symbol::Toggle => Stride::new(to, underfoot(from)),
                    _ if is_standing => Stride::new(to, underfoot(from) | underfoot(to)),
                    _ => Stride::new(to, 0),
                };
                next[symbol as usize].iter().enumerate().map(stride).collect()
            })
        };
        // A step that changes no state that the robot can reach can be deleted wherever it stands, unless it is `X`.
        let moves = |symbol: Symbol| next[symbol as usize].iter().enumerate().any(|(from, &to)| from != to);
        let writes_toggles = moves(Symbol::Toggle);
        // If `X` cannot move the robot, only main has any written. Main runs once, so its `XX` either wins at the first
        // toggle or does nothing. If it can, a whole period of `X` can be deleted after the first.
        let most_toggles = if writes_toggles { table.period_of_x as u8 } else { 1 };
        Self {
            level,
            procedure_slots: level.all_slots().of_procedures(),
            motions: STEPS.into_iter().filter(|&symbol| symbol != Symbol::Toggle && moves(symbol)).collect(),
            writes_toggles,
            grammar: Grammar::new(moves(Symbol::Left) && moves(Symbol::Right), most_toggles),
            exact: steps(false),
            standing: steps(true),
            lights: table.lights,
            tracked_lights: (0..table.lights).fold(0, |set, light| set | bit(light)),
            light_under,
        }
    }

    pub(super) fn states(&self) -> usize {
        self.light_under.len()
    }

    pub(super) fn main_slots(&self) -> usize {
        self.level.all_slots()[0]
    }

    pub(super) fn max_steps(&self) -> Option<u64> {
        self.level.rules().max_steps
    }

    pub(super) fn tracked_count(&self) -> usize {
        self.lights.min(MOST_TRACKED)
    }

    pub(super) fn landmarks(&self) -> u8 {
        Stride(self.tracked_lights).landmarks()
    }

    /// The steps of a procedure. One that may yet get toggles is credited with every light that it stands on.
    #[inline]
    pub(super) fn steps(&self, may_get_toggles: bool) -> &Steps {
        if may_get_toggles { &self.standing } else { &self.exact }
    }

    /// Whether a block of main, which makes `step` from `state`, may do anything. Main runs once, so a blocked move
    /// or a toggle on a plain tile could be deleted from it.
    #[inline]
    pub(super) fn acts(&self, symbol: Symbol, state: usize, step: Stride) -> bool {
        step.state() != state
            || symbol.callee().is_some()
            || symbol == Symbol::Toggle && self.light_under[state].is_some()
    }
}

/// The states of the table that the robot can reach, from the start on, with their [`FACINGS`] together.
fn reachable_states(table: &Table) -> IndexSet<State, FxBuildHasher> {
    let right_turn: &[Command] = match table.steps.iter().rfind(|step| matches!(step, Command::Left | Command::Right)) {
        Some(Command::Right) => &[Command::Right],
        Some(_) => &[Command::Left; 3],
        None => &[],
    };
    let turned = |&state: &State| Some(right_turn.iter().fold(state, |state, &turn| table.may_lead(state, turn)));
    let facings = |state| std::iter::successors(Some(state), turned).take(FACINGS);
    let mut states = IndexSet::from_iter(facings(table.robot::<1>().state));
    let mut explored = 0;
    while let Some(&state) = states.get_index(explored) {
        for next in table.steps.iter().map(|&step| table.may_lead(state, step)) {
            if !states.contains(&next) {
                states.extend(facings(next));
            }
        }
        explored += 1;
    }
    states
}

/// Renumbers the lights, so that each landmark is the most steps from the start and from the landmarks before it.
/// Any order would be sound.
fn put_far_apart_lights_first(light_under: &mut [Option<usize>], next: &[Vec<usize>]) {
    let mut distances = vec![usize::MAX; light_under.len()];
    let mut pending = VecDeque::from([(START, 0)]);
    for landmark in 0..LANDMARKS {
        while let Some((state, distance)) = pending.pop_front() {
            if distance < distances[state] {
                distances[state] = distance;
                pending.extend(next.iter().map(|next| (next[state], distance + 1)));
            }
        }
        let others = light_under.iter().zip(&distances).filter(|(light, _)| **light >= Some(landmark));
        let Some((&furthest, _)) = others.max_by_key(|&(_, distance)| distance) else { return };
        for (state, light) in light_under.iter_mut().enumerate() {
            if *light == furthest {
                *light = Some(landmark);
                pending.push_back((state, 0));
            } else if *light == Some(landmark) {
                *light = furthest;
            }
        }
    }
}
