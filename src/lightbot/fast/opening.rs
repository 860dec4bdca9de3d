//! Searches main, once the skeletons of the procedures are fixed.
//!
//! Main spells its own `X`s. A call is credited with every light that it stands on, as its `X`s
//! may go anywhere, but with no more lights than it can execute `X`s.

use super::layout::Layout;
use super::orbits::Orbits;
use super::placement::Placement;
use super::symbol::{Run, Symbol};
use super::words::Walk;
use super::world::{START, Steps, Stride, World};
use super::{Flow, Halt, spelling};
use crate::control::Stop;
use crate::lightbot::engine::Findings;

const CANDIDATES_BETWEEN_POLLS: u64 = 1 << 16;

/// The skeletons of the procedures. An absent one is empty.
pub(super) struct Procedures<'a> {
    pub inner: &'a [Symbol],
    pub inner_table: &'a [Stride],
    /// The most lights that one call of inner stands on.
    pub inner_lights: usize,
    pub outer: &'a [Symbol],
    pub outer_walk: Walk<'a>,
    /// How often outer calls inner.
    pub inner_calls: usize,
}

/// Where a prefix of main has got to.
#[derive(Clone, Copy)]
struct Prefix {
    /// The pose, and the lights that may have been toggled.
    at: Stride,
    /// At most this many lights can be on.
    lit: u8,
    run: Run,
    inner_calls_owed: u8,
    outer_calls_owed: u8,
}

pub(super) struct MainSearch<'a> {
    world: &'a World,
    layout: &'a Layout,
    steps: &'a Steps,
    marking_light: &'a [Stride],
    choices: Vec<Vec<Symbol>>,
    /// The calls that main owes to inner when outer calls it never, once or more, and to outer.
    calls_owed: ([u8; 3], u8),
    /// The most lights that a call of inner, and of outer, can switch on.
    gains: [usize; 2],
    /// By blocks left and pose, the lights that can still be toggled. Empty where main is short.
    reach: Vec<Vec<u64>>,
    orbits: Orbits,
    placement: Placement<'a>,
    main: Vec<Symbol>,
    all: bool,
    stop: &'a Stop,
    next_poll: u64,
    findings: Findings,
}

impl<'a> MainSearch<'a> {
    pub fn new(
        world: &'a World,
        layout: &'a Layout,
        choices: Vec<Vec<Symbol>>,
        max_passes: usize,
        all: bool,
        stop: &'a Stop,
    ) -> Self {
        // The reach tables pay once main has more fillings than they have entries to work out.
        let fillings: f64 = choices.iter().map(|symbols| (0.7 * symbols.len() as f64).max(1.0)).product();
        let worth_reach = fillings > (2 * world.poses() * layout.main) as f64;
        Self {
            world,
            layout,
            steps: world.steps(false),
            marking_light: &world.steps(true)[Symbol::Light as usize],
            choices,
            calls_owed: (
                [0, 1, 2].map(|calls| layout.inner_calls_in_main(world, calls) as u8),
                layout.outer_calls_in_main(world) as u8,
            ),
            gains: [0; 2],
            reach: vec![vec![0; world.poses()]; if worth_reach { layout.main } else { 0 }],
            orbits: Orbits::new(world.poses()),
            placement: Placement::new(world, layout, max_passes),
            main: vec![Symbol::Light; layout.main],
            all,
            stop,
            next_poll: CANDIDATES_BETWEEN_POLLS,
            findings: Findings::default(),
        }
    }

    pub fn into_findings(self) -> Findings {
        self.findings
    }

    /// Tries every main for these procedures.
    #[inline]
    pub fn search(&mut self, procedures: &Procedures) -> Flow {
        let layout = self.layout;
        self.findings.candidates += 1;
        self.orbits.forget();
        let outer_gain = match layout.outer {
            None => 0,
            Some(_) if layout.loops() => self.world.tracked_count,
            Some(_) => layout.toggles_per_outer_call(procedures.inner_calls),
        };
        self.gains = [layout.marks.min(procedures.inner_lights), outer_gain];
        if !self.reach.is_empty() {
            let lights = (0..self.world.poses()).map(|pose| self.outer_call(procedures, pose).light_count());
            self.gains[1] = outer_gain.min(lights.max().unwrap_or(0));
            if self.most_gained(layout.main) < self.world.tracked_count {
                return Flow::Continue(());
            }
            self.fill_reach(procedures);
        }
        let start = Prefix {
            at: Stride::new(START, 0),
            lit: 0,
            run: Run::Empty,
            inner_calls_owed: self.calls_owed.0[procedures.inner_calls.min(2)],
            outer_calls_owed: self.calls_owed.1,
        };
        self.extend(procedures, start, 0)
    }

    /// The effect of calling outer. A loop never returns, so its pose means nothing.
    #[inline]
    fn outer_call(&mut self, procedures: &Procedures, pose: usize) -> Stride {
        if self.layout.loops() {
            Stride::new(pose, self.orbits.lights(&procedures.outer_walk, pose))
        } else {
            procedures.outer_walk.from(pose)
        }
    }

    /// The most lights that the last `blocks` blocks of main can switch on.
    #[inline]
    fn most_gained(&self, blocks: usize) -> usize {
        let [inner, outer] = self.gains;
        match blocks {
            0 => 0,
            _ if self.layout.loops() => (blocks - 1) * inner.max(1) + outer,
            _ => blocks * inner.max(outer).max(1),
        }
    }

    fn fill_reach(&mut self, procedures: &Procedures) {
        let outer: Vec<Stride> = (0..self.world.poses()).map(|pose| self.outer_call(procedures, pose)).collect();
        for left in 1..self.reach.len() {
            let [.., later, now] = &mut self.reach[..=left] else { unreachable!("left is at least 1") };
            now.fill(0);
            for &symbol in &self.choices[self.layout.main - left] {
                let table = match symbol {
                    Symbol::Light => self.marking_light,
                    Symbol::Inner => procedures.inner_table,
                    Symbol::Outer => &outer,
                    motion => &self.steps[motion as usize],
                };
                for (lights, stride) in now.iter_mut().zip(table) {
                    *lights |= stride.lights() | later[stride.pose()];
                }
            }
        }
    }

    fn extend(&mut self, procedures: &Procedures, prefix: Prefix, slot: usize) -> Flow {
        if self.findings.candidates >= self.next_poll {
            self.next_poll = self.findings.candidates + CANDIDATES_BETWEEN_POLLS;
            if self.stop.requested() {
                return Flow::Break(Halt::Stopped);
            }
        }
        let left = self.main.len() - slot - 1;
        let lit_needed = self.world.tracked_count.saturating_sub(self.most_gained(left));
        for choice in 0..self.choices[slot].len() {
            let symbol = self.choices[slot][choice];
            let Some(next) = self.advance(procedures, prefix, symbol, left) else { continue };
            self.findings.candidates += 1;
            let out_of_reach = |reach: &Vec<u64>| next.at.lights() | reach[next.at.pose()] != self.world.tracked_lights;
            if usize::from(next.lit) < lit_needed || self.reach.get(left).is_some_and(out_of_reach) {
                continue;
            }
            self.main[slot] = symbol;
            if left == 0 { self.place_marks(procedures)? } else { self.extend(procedures, next, slot + 1)? }
        }
        Flow::Continue(())
    }

    /// The prefix with one more symbol, unless that symbol is wasted or leaves no room for the calls owed.
    #[inline(always)]
    fn advance(&mut self, procedures: &Procedures, prefix: Prefix, symbol: Symbol, left: usize) -> Option<Prefix> {
        let mut next = Prefix {
            run: self.world.grammar.after(prefix.run, symbol)?,
            inner_calls_owed: prefix.inner_calls_owed.saturating_sub(u8::from(symbol == Symbol::Inner)),
            outer_calls_owed: prefix.outer_calls_owed.saturating_sub(u8::from(symbol == Symbol::Outer)),
            ..prefix
        };
        if usize::from(next.inner_calls_owed + next.outer_calls_owed) > left {
            return None;
        }
        let pose = prefix.at.pose();
        // Main runs once, so a blocked move or an `X` off a light could be deleted from it.
        let (stride, gain) = match symbol {
            Symbol::Light => (self.world.light_under[pose].map(|_| self.marking_light[pose])?, 1),
            Symbol::Inner => (procedures.inner_table[pose], self.gains[0]),
            Symbol::Outer => (self.outer_call(procedures, pose), self.gains[1]),
            motion => {
                next.at = prefix.at.through(&self.steps[motion as usize]);
                return (next.at.pose() != pose).then_some(next);
            }
        };
        next.at = prefix.at.then(stride);
        next.lit = (usize::from(prefix.lit) + gain).min(next.at.light_count()) as u8;
        Some(next)
    }

    #[cold]
    fn place_marks(&mut self, procedures: &Procedures) -> Flow {
        let (tried, winners) = self.placement.winners(&self.main, procedures.inner, procedures.outer);
        self.findings.candidates += tried;
        for [inner, outer] in winners {
            self.findings.programs.extend(spelling::fillings(
                self.world,
                self.layout.shape,
                [&self.main, &inner, &outer],
                self.all,
            ));
        }
        if self.all || self.findings.programs.is_empty() { Flow::Continue(()) } else { Flow::Break(Halt::Won) }
    }
}
