//! Places the toggles that the words of the procedures leave out, and judges each placement exactly.
//!
//! A *gap* is a stretch of a procedure between two moves or calls. The robot keeps its tile there, so only the number
//! of toggles in a gap matters. Three act as one. Two do nothing unless the win comes between them, so at most one gap
//! has two. Where no toggle is left out, there is just one placement to judge.

use super::layout::Layout;
use super::symbol::Symbol;
use super::world::{START, World};
use crate::lightbot::Light;
use crate::lightbot::search::{Counter, Flow};
use smallvec::SmallVec;

/// The gap that stands for the toggles that are written, which always act.
const WRITTEN: usize = 0;

pub(super) struct Placement<'a> {
    world: &'a World<'a>,
    max_passes: usize,
    /// Each time the robot passes a gap on a light: the gap and the light.
    visits: Vec<(u32, u32)>,
    /// What a limit on steps still allows, if the toggles that are left out took none.
    steps_left: u64,
    /// Per gap, the tracked lights that it is passed on.
    covers: Vec<u64>,
    /// Per gap, the tracked lights that it or a later gap is passed on.
    covers_from: Vec<u64>,
    /// Per gap, the toggles placed.
    toggles: Vec<u8>,
    lit: Vec<bool>,
    /// Per state, the first pass that opened there.
    pass_opened: Vec<Option<usize>>,
    winners: Vec<Vec<u8>>,
}

/// A procedure's word and the number of its first gap.
type Body<'a> = (&'a [Symbol], usize);

impl<'a> Placement<'a> {
    pub fn new(world: &'a World, max_passes: usize) -> Self {
        Self {
            world,
            max_passes,
            visits: Vec::new(),
            steps_left: 0,
            covers: Vec::new(),
            covers_from: Vec::new(),
            toggles: Vec::new(),
            lit: vec![false; world.lights],
            pass_opened: vec![None; world.states()],
            winners: Vec::new(),
        }
    }

    /// For each placement that wins, main and the procedures with their toggles. Outer is the last of the procedures.
    pub fn winners(
        &mut self,
        layout: &Layout,
        main: &[Symbol],
        procedures: &[&[Symbol]],
        counter: &mut Counter,
    ) -> Flow<Vec<Vec<Vec<Symbol>>>> {
        let mut bodies = SmallVec::<[Body; 4]>::new();
        let mut gaps = WRITTEN + 1;
        for word in procedures {
            bodies.push((word, gaps));
            gaps += 1 + word.iter().filter(|symbol| !symbol.is_turn()).count();
        }
        self.visits.clear();
        self.covers.clear();
        self.covers.resize(gaps, 0);
        self.steps_left = self.world.max_steps().unwrap_or(u64::MAX);
        let opening = &main[..main.len() - usize::from(layout.loops)];
        let state = opening.iter().fold(START, |state, &symbol| self.record(symbol, &bodies, state));
        if layout.loops {
            self.record_loop(&bodies, state);
        }

        counter.poll_after(self.pass_opened.len() / 8 + self.visits.len())?;

        self.covers_from.clone_from(&self.covers);
        for gap in (1..gaps).rev() {
            self.covers_from[gap - 1] |= self.covers_from[gap];
        }
        self.toggles.clear();
        self.toggles.resize(gaps, 0);
        self.toggles[WRITTEN] = 1;
        self.place(WRITTEN + 1, layout.toggles, self.covers[WRITTEN], true, counter)?;
        let words = |toggles: Vec<u8>| {
            [main.to_vec()].into_iter().chain(bodies.iter().map(|&body| with_toggles(body, &toggles))).collect()
        };
        Ok(self.winners.drain(..).map(words).collect())
    }

    /// A loop that has gone twice round its cycle of states has the lights as they were after the first round, if they
    /// stay on, and as they were before it if they toggle. So it can only repeat itself.
    fn record_loop(&mut self, bodies: &[Body], mut state: usize) {
        self.pass_opened.fill(None);
        let mut pass = 0;
        let mut last_pass = self.max_passes;
        while pass < last_pass && self.steps_left > 0 {
            let first_opened = *self.pass_opened[state].get_or_insert(pass);
            if first_opened < pass {
                last_pass = last_pass.min(pass + (pass - first_opened));
            }
            state = self.record(Symbol::Outer, bodies, state);
            pass += 1;
        }
    }

    /// Runs a block, and returns the state after it.
    fn record(&mut self, symbol: Symbol, bodies: &[Body], mut state: usize) -> usize {
        let Some(callee) = symbol.callee() else {
            if symbol == Symbol::Toggle {
                self.record_gap(WRITTEN, state);
            }
            self.steps_left = self.steps_left.saturating_sub(1);
            return self.world.steps(false)[symbol as usize][state].state();
        };
        let (word, mut gap) = bodies[callee.min(bodies.len() - 1)];
        self.record_gap(gap, state);
        for &symbol in word {
            state = self.record(symbol, bodies, state);
            if !symbol.is_turn() {
                gap += 1;
                self.record_gap(gap, state);
            }
        }
        state
    }

    #[inline]
    fn record_gap(&mut self, gap: usize, state: usize) {
        if let Some(light) = self.world.light_under[state].filter(|_| self.steps_left > 0) {
            self.visits.push((gap as u32, light as u32));
            self.covers[gap] |= self.world.steps(false)[Symbol::Toggle as usize][state].lights();
        }
    }

    /// Places `left` more toggles in the gaps from `first` on.
    fn place(&mut self, first: usize, left: usize, covered: u64, may_double: bool, counter: &mut Counter) -> Flow {
        if left == 0 {
            if covered == self.world.tracked_lights {
                counter.poll_after(self.lit.len() + self.visits.len())?;
                let wins = self.wins();
                self.winners.extend(wins.then(|| self.toggles.clone()));
            }
            return counter.add(1);
        }
        if left > self.toggles.len() - first + usize::from(may_double) {
            return Ok(());
        }
        for gap in first..self.toggles.len() {
            // Every light needs a toggle executed on it.
            if covered | self.covers_from[gap] != self.world.tracked_lights {
                break;
            }
            for count in 1..=left.min(1 + usize::from(may_double)) {
                self.toggles[gap] = count as u8;
                self.place(gap + 1, left - count, covered | self.covers[gap], may_double && count == 1, counter)?;
            }
            self.toggles[gap] = 0;
        }
        Ok(())
    }

    /// Whether all the lights are on at some time, with the toggles as they are placed.
    fn wins(&mut self) -> bool {
        let lights_stay_on = self.world.level.rules().light == Light::Set;
        self.lit.fill(false);
        let mut dark = self.lit.len();
        for &(gap, light) in &self.visits {
            let lit = &mut self.lit[light as usize];
            for _ in 0..self.toggles[gap as usize] {
                if *lit && lights_stay_on {
                    break;
                }
                *lit = !*lit;
                dark = if *lit { dark - 1 } else { dark + 1 };
                if dark == 0 {
                    return true;
                }
            }
        }
        false
    }
}

/// The word with each gap's toggles at the start of the gap.
fn with_toggles((word, mut gap): Body, toggles: &[u8]) -> Vec<Symbol> {
    let in_gap = |gap: usize| std::iter::repeat_n(Symbol::Toggle, toggles[gap].into());
    let mut filled: Vec<Symbol> = in_gap(gap).collect();
    for &symbol in word {
        filled.push(symbol);
        if !symbol.is_turn() {
            gap += 1;
            filled.extend(in_gap(gap));
        }
    }
    filled
}
