//! Searches main, once the skeletons of the procedures are fixed.
//!
//! Main spells its own `X`s. A call is credited with every light that it stands on, as its `X`s
//! may go anywhere, but with no more lights than it can execute `X`s.

use super::layout::Layout;
use super::orbits::Orbits;
use super::outline::{Edge, Outline, State};
use super::placement::Placement;
use super::symbol::{Choices, Symbol};
use super::words::Walk;
use super::world::{START, Steps, Stride, World};
use super::{Flow, Halt, spelling};
use crate::control::Stop;
use crate::lightbot::engine::Findings;

const CANDIDATES_BETWEEN_POLLS: u64 = 1 << 16;
const MAINS_PER_TABLE_ENTRY: f64 = 1.0;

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

pub(super) struct MainSearch<'a> {
    world: &'a World,
    layout: &'a Layout,
    outline: &'a Outline,
    steps: &'a Steps,
    marking_light: &'a [Stride],
    choices: Choices,
    /// The most lights that a call of inner, a call of outer and a free slot can switch on.
    gains: [usize; 3],
    /// By blocks left and pose, the lights that can still be toggled.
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
        outline: &'a Outline,
        choices: Choices,
        max_passes: usize,
        all: bool,
        stop: &'a Stop,
    ) -> Self {
        Self {
            world,
            layout,
            outline,
            steps: world.steps(false),
            marking_light: &world.steps(true)[Symbol::Light as usize],
            choices,
            gains: [0; 3],
            reach: vec![vec![0; world.poses()]; layout.main],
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
        let (layout, world) = (self.layout, self.world);
        let Some((start, mains)) = self.outline.starts[procedures.inner_calls.min(2)].clone() else {
            return Flow::Continue(());
        };
        self.findings.candidates += 1;
        if self.findings.candidates >= self.next_poll {
            self.poll()?;
        }
        self.orbits.forget();
        let inner_gain = layout.marks.min(procedures.inner_lights);
        let mut outer_gain = match layout.outer {
            None => 0,
            Some(_) if layout.loops() => world.tracked_count,
            Some(_) => layout.toggles_per_outer_call(procedures.inner_calls),
        };
        // Tables over every pose pay only where there are many mains to try.
        let many_mains = mains > (world.poses() * layout.main) as f64 * MAINS_PER_TABLE_ENTRY;
        let mut outer_table = Vec::new();
        if many_mains {
            outer_table.extend((0..world.poses()).map(|pose| self.outer_call(procedures, pose)));
            outer_gain = outer_gain.min(outer_table.iter().map(|stride| stride.light_count()).max().unwrap_or(0));
        }
        // A loop is called only from the last slot, which is owed to it.
        let free_gain = inner_gain.max(if layout.loops() { 0 } else { outer_gain }).max(1);
        self.gains = [inner_gain, outer_gain, free_gain];
        if outer_gain.max(free_gain) + (layout.main - 1) * free_gain < world.tracked_count {
            return Flow::Continue(());
        }
        let origin = Stride::new(START, 0);
        if many_mains {
            self.fill_reach(procedures.inner_table, &outer_table);
            self.extend::<true>(procedures, start, origin, 0)
        } else {
            self.extend::<false>(procedures, start, origin, 0)
        }
    }

    #[cold]
    fn poll(&mut self) -> Flow {
        self.next_poll = self.findings.candidates + CANDIDATES_BETWEEN_POLLS;
        if self.stop.requested() { Flow::Break(Halt::Stopped) } else { Flow::Continue(()) }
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

    /// The most lights that the blocks after `edge` can switch on.
    #[inline]
    fn most_gained_after(&self, edge: &Edge) -> usize {
        let [inner, outer, free] = self.gains;
        let [inner_calls, outer_calls, left] =
            [edge.owed.inner_calls, edge.owed.outer_calls, edge.left].map(usize::from);
        inner_calls * inner + outer_calls * outer + (left - inner_calls - outer_calls) * free
    }

    fn fill_reach(&mut self, inner: &[Stride], outer: &[Stride]) {
        for left in 1..self.reach.len() {
            let [.., later, now] = &mut self.reach[..=left] else { unreachable!("left is at least 1") };
            now.fill(0);
            for &symbol in &self.choices[self.layout.main - left] {
                let table = match symbol {
                    Symbol::Light => self.marking_light,
                    Symbol::Inner => inner,
                    Symbol::Outer => outer,
                    motion => &self.steps[motion as usize],
                };
                for (lights, stride) in now.iter_mut().zip(table) {
                    *lights |= stride.lights() | later[stride.pose()];
                }
            }
        }
    }

    /// Tries every way on from `state`. So far at most `lit` lights are on, all within `at`.
    fn extend<const USE_REACH: bool>(&mut self, procedures: &Procedures, state: State, at: Stride, lit: usize) -> Flow {
        if USE_REACH && self.findings.candidates >= self.next_poll {
            self.poll()?;
        }
        let (world, pose) = (self.world, at.pose());
        self.findings.candidates += u64::from(state.end - state.start);
        for edge in &self.outline.edges[state.start as usize..state.end as usize] {
            // Main runs once, so a blocked move or an `X` off a light could be deleted from it.
            let (stride, gain) = match edge.symbol {
                Symbol::Light if world.light_under[pose].is_none() => continue,
                Symbol::Light => (self.marking_light[pose], 1),
                Symbol::Inner => (procedures.inner_table[pose], self.gains[0]),
                Symbol::Outer => (self.outer_call(procedures, pose), self.gains[1]),
                motion => match self.steps[motion as usize][pose] {
                    stride if stride.pose() == pose => continue,
                    stride => (stride, 0),
                },
            };
            let (next, left) = (at.then(stride), usize::from(edge.left));
            let ahead = match left {
                0 => 0,
                _ if USE_REACH => self.reach[left][next.pose()],
                _ => world.tracked_lights,
            };
            if next.lights() | ahead != world.tracked_lights {
                continue;
            }
            let lit = (lit + gain).min(next.light_count());
            if lit + self.most_gained_after(edge) >= world.tracked_count {
                self.main[self.layout.main - 1 - left] = edge.symbol;
                match left {
                    0 => self.place_marks(procedures)?,
                    _ => self.extend::<USE_REACH>(procedures, edge.next.clone(), next, lit)?,
                }
            }
        }
        Flow::Continue(())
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
