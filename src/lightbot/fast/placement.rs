//! Places the toggles in the procedures of a skeleton, and judges each placement exactly.
//!
//! A *gap* is a stretch of a procedure between two moves or calls. The robot keeps its tile there,
//! so only the number of toggles in a gap matters. Three act as one. Two do nothing unless the
//! win comes between them, so at most one gap has two.

use super::layout::SizeLayout;
use super::symbol::Symbol;
use super::world::{START, World};

/// The gap that stands for main's own toggles, which always act.
const MAIN_GAP: usize = 0;

pub(super) struct Placement<'a> {
    world: &'a World,
    layout: &'a SizeLayout,
    /// Each time the robot passes a gap on a light: the gap and the light.
    visits: Vec<(u32, u32)>,
    /// Per gap, the tracked lights that it is passed on.
    covers: Vec<u64>,
    /// Per gap, the tracked lights that it or a later gap is passed on.
    covers_from: Vec<u64>,
    /// Per gap, the toggles placed.
    toggles: Vec<u8>,
    lit: Vec<bool>,
    /// Per pose, the first pass that opened there.
    pass_opened: Vec<Option<usize>>,
    tried: usize,
    winners: Vec<Vec<u8>>,
}

/// A procedure's skeleton and the number of its first gap.
type Body<'a> = (&'a [Symbol], usize);

impl<'a> Placement<'a> {
    pub fn new(world: &'a World, layout: &'a SizeLayout) -> Self {
        Self {
            world,
            layout,
            visits: Vec::new(),
            covers: Vec::new(),
            covers_from: Vec::new(),
            toggles: Vec::new(),
            lit: vec![false; world.lights],
            pass_opened: vec![None; world.poses()],
            tried: 0,
            winners: Vec::new(),
        }
    }

    /// How many placements were run, and inner and outer with their toggles for each that wins.
    pub fn winners(&mut self, main: &[Symbol], inner: &[Symbol], outer: &[Symbol]) -> (usize, Vec<[Vec<Symbol>; 2]>) {
        let inner = (inner, MAIN_GAP + 1);
        let outer = (outer, inner.1 + gaps(inner.0));
        let gap_count = outer.1 + gaps(outer.0);
        self.visits.clear();
        self.covers.clear();
        self.covers.resize(gap_count, 0);
        self.record_main(main, inner, outer);

        self.covers_from.clone_from(&self.covers);
        for gap in (1..gap_count).rev() {
            self.covers_from[gap - 1] |= self.covers_from[gap];
        }
        self.toggles.clear();
        self.toggles.resize(gap_count, 0);
        self.toggles[MAIN_GAP] = 1;
        self.tried = 0;
        self.place(MAIN_GAP + 1, self.layout.toggles, self.covers[MAIN_GAP], true);
        let winners = self.winners.drain(..).map(|toggles| [inner, outer].map(|body| with_toggles(body, &toggles)));
        (self.tried, winners.collect())
    }

    fn record_main(&mut self, main: &[Symbol], inner: Body, outer: Body) {
        let mut pose = START;
        for &symbol in main {
            match symbol {
                Symbol::Toggle => self.record_gap(MAIN_GAP, pose),
                Symbol::Inner => pose = self.record_call(inner, inner, pose),
                Symbol::Outer if self.layout.loops() => self.record_loop(outer, inner, pose),
                Symbol::Outer => pose = self.record_call(outer, inner, pose),
                motion => pose = self.world.steps(false)[motion as usize][pose].pose(),
            }
        }
    }

    /// Twice round its cycle of poses, a loop has undone its own toggles, so it can only repeat itself.
    fn record_loop(&mut self, outer: Body, inner: Body, mut pose: usize) {
        self.pass_opened.fill(None);
        let mut pass = 0;
        let mut last_pass = self.world.max_passes;
        while pass < last_pass {
            let first_opened = *self.pass_opened[pose].get_or_insert(pass);
            if first_opened < pass {
                last_pass = last_pass.min(pass + (pass - first_opened));
            }
            pose = self.record_call(outer, inner, pose);
            pass += 1;
        }
    }

    fn record_call(&mut self, (word, mut gap): Body, inner: Body, mut pose: usize) -> usize {
        self.record_gap(gap, pose);
        for &symbol in word {
            pose = match symbol {
                Symbol::Inner => self.record_call(inner, inner, pose),
                motion => self.world.steps(false)[motion as usize][pose].pose(),
            };
            if !symbol.is_turn() {
                gap += 1;
                self.record_gap(gap, pose);
            }
        }
        pose
    }

    #[inline]
    fn record_gap(&mut self, gap: usize, pose: usize) {
        if let Some(light) = self.world.light_under[pose] {
            self.visits.push((gap as u32, light as u32));
            self.covers[gap] |= self.world.steps(true)[Symbol::Toggle as usize][pose].lights();
        }
    }

    /// Places `left` more toggles in the gaps from `first` on.
    fn place(&mut self, first: usize, left: usize, covered: u64, may_double: bool) {
        if left == 0 {
            if covered == self.world.tracked_lights && self.wins() {
                self.winners.push(self.toggles.clone());
            }
            return;
        }
        for gap in first..self.toggles.len() {
            // Every light needs a toggle executed on it.
            if covered | self.covers_from[gap] != self.world.tracked_lights {
                break;
            }
            for count in 1..=left.min(1 + usize::from(may_double)) {
                self.toggles[gap] = count as u8;
                self.place(gap + 1, left - count, covered | self.covers[gap], may_double && count == 1);
            }
            self.toggles[gap] = 0;
        }
    }

    fn wins(&mut self) -> bool {
        self.tried += 1;
        self.lit.fill(false);
        let mut dark = self.lit.len();
        for &(gap, light) in &self.visits {
            let lit = &mut self.lit[light as usize];
            for _ in 0..self.toggles[gap as usize] {
                if *lit && self.world.lights_stay_on {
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

fn gaps(word: &[Symbol]) -> usize {
    1 + word.iter().filter(|symbol| !symbol.is_turn()).count()
}

/// The skeleton with each gap's toggles at the start of the gap.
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
