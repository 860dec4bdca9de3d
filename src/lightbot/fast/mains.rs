//! Searches main, once the skeletons of the procedures are fixed.
//!
//! Main contains its own toggles. A call is credited with every light that it stands on, as its toggles
//! may go anywhere, but with no more lights than it can execute toggles.

use super::orbits::Orbits;
use super::outline::{OutlineState, Yields};
use super::parts::Part;
use super::placement::Placement;
use super::procedures::{Inner, Outer};
use super::symbol::Symbol;
use super::world::{START, Stride};
use super::{variants, words};
use crate::lightbot::Program;
use crate::lightbot::search::{Counter, Flow, Halt};

pub(super) struct MainSearch<'a> {
    part: Part<'a>,
    /// The most tracked lights that each block can switch on.
    gains: Yields,
    /// By blocks left and pose, the lights that can still be toggled.
    reach: Vec<Vec<u64>>,
    orbits: Orbits,
    placement: Placement<'a>,
    main: Vec<Symbol>,
    all: bool,
    pub winners: Vec<Program>,
}

impl<'a> MainSearch<'a> {
    pub fn new(part: Part<'a>, all: bool) -> Self {
        Self {
            part,
            gains: Yields::default(),
            reach: Vec::new(),
            orbits: Orbits::new(part.world.poses()),
            placement: Placement::new(part.world, part.layout),
            main: vec![Symbol::Toggle; part.layout.main],
            all,
            winners: Vec::new(),
        }
    }

    /// Tries every main for these procedures.
    pub fn search(&mut self, inner: &Inner, outer: &Outer, counter: &mut Counter) -> Flow {
        let Part { world, layout, outline, .. } = self.part;
        let inner_calls = words::inner_calls(outer.word);
        let Some((start, mains)) = outline.start(inner_calls) else { return Ok(()) };
        counter.add(1)?;
        self.orbits.forget();
        let inner_gain = layout.toggles.min(most_lights(inner.table()));
        let mut outer_gain = match layout.outer {
            None => 0,
            Some(_) if layout.loops() => world.tracked_count,
            Some(_) => layout.toggles_per_outer_call(inner_calls),
        };
        // Tables over every pose are worth their cost only where there are many mains to try.
        let many_mains = mains > (world.poses() * layout.main) as f64;
        let mut outer_table = Vec::new();
        if many_mains {
            outer_table.extend((0..world.poses()).map(|pose| self.outer_call(outer, pose)));
            outer_gain = outer_gain.min(most_lights(&outer_table));
        }
        self.gains = Yields::new(layout, 0, 1, inner_gain, outer_gain);
        if outer_gain.max(self.gains.free) + (layout.main - 1) * self.gains.free < world.tracked_count {
            return Ok(());
        }
        let origin = Stride::new(START, 0);
        if many_mains {
            self.fill_reach(inner.table(), &outer_table);
            self.extend::<true>(inner, outer, start, origin, 0, counter)
        } else {
            self.extend::<false>(inner, outer, start, origin, 0, counter)
        }
    }

    /// The effect of calling outer. A loop never returns, so its pose means nothing.
    #[inline]
    fn outer_call(&mut self, outer: &Outer, pose: usize) -> Stride {
        if self.part.layout.loops() { Stride::new(pose, self.orbits.lights(outer, pose)) } else { outer.call(pose) }
    }

    fn fill_reach(&mut self, inner: &[Stride], outer: &[Stride]) {
        self.reach.resize_with(self.part.layout.main, || vec![0; self.part.world.poses()]);
        for left in 1..self.reach.len() {
            let [.., later, now] = &mut self.reach[..=left] else { unreachable!("left is at least 1") };
            now.fill(0);
            for &symbol in &self.part.main_choices[self.part.layout.main - left] {
                let table = match symbol {
                    Symbol::Inner => inner,
                    Symbol::Outer => outer,
                    primitive => self.part.world.steps_in_main(primitive),
                };
                for (lights, stride) in now.iter_mut().zip(table) {
                    *lights |= stride.lights() | later[stride.pose()];
                }
            }
        }
    }

    /// Tries every continuation from `state`. So far at most `lit` lights are on, all within `at`.
    fn extend<const USE_REACH: bool>(
        &mut self,
        inner: &Inner,
        outer: &Outer,
        state: OutlineState,
        at: Stride,
        lit: usize,
        counter: &mut Counter,
    ) -> Flow {
        let world = self.part.world;
        let pose = at.pose();
        counter.add(state.len())?;
        for edge in self.part.outline.edges_from(state) {
            let stride = match edge.symbol {
                Symbol::Inner => inner.table()[pose],
                Symbol::Outer => self.outer_call(outer, pose),
                primitive => world.steps_in_main(primitive)[pose],
            };
            if !edge.is_among(self.part.main_choices) || !world.acts(edge.symbol, pose, stride) {
                continue;
            }
            let next = at.then(stride);
            let left = usize::from(edge.left);
            let ahead = match left {
                0 => 0,
                _ if USE_REACH => self.reach[left][next.pose()],
                _ => world.tracked_lights,
            };
            if next.lights() | ahead != world.tracked_lights {
                continue;
            }
            let lit = (lit + self.gains.of(edge.symbol)).min(next.light_count());
            if lit + self.gains.after(edge) >= world.tracked_count {
                self.main[self.part.layout.main - 1 - left] = edge.symbol;
                match left {
                    0 => self.place_toggles(inner, outer, counter)?,
                    _ => self.extend::<USE_REACH>(inner, outer, edge.next.clone(), next, lit, counter)?,
                }
            }
        }
        Ok(())
    }

    #[cold]
    fn place_toggles(&mut self, inner: &Inner, outer: &Outer, counter: &mut Counter) -> Flow {
        let (tried, winners) = self.placement.winners(&self.main, &inner.word, outer.word);
        counter.add(tried)?;
        for [inner, outer] in winners {
            let words = [&self.main[..], &inner, &outer];
            self.winners.extend(variants::programs(self.part.world, self.part.layout.shape, words, self.all));
        }
        if self.all || self.winners.is_empty() { Ok(()) } else { Err(Halt::Enough) }
    }
}

/// The most lights that one call stands on.
fn most_lights(table: &[Stride]) -> usize {
    table.iter().map(|stride| stride.light_count()).max().unwrap_or(0)
}
