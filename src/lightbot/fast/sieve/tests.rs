//! Compares the sieve with one robot that tries every main. Most rules matter to few winners, but to many survivors.

use super::*;
use crate::core::Stop;
use crate::lightbot::fast::FastSearch;
use crate::lightbot::fast::layout::SizeLayout;
use crate::lightbot::fast::procedures::Outer;
use crate::lightbot::fast::tests::{every_winner, random_level};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

struct Plain<'a> {
    part: Part<'a>,
    inner: &'a Inner<'a>,
    outer: Outer<'a>,
    /// By pose, the fewest blocks of main that lead there and can toggle no light.
    fewest_idle_blocks: &'a [usize],
}

impl Plain<'_> {
    /// Whether some continuation from `state` stands on every landmark, and has a loop or a toggle for each light.
    fn can_finish(&self, state: OutlineState, at: Stride, blocks: usize, toggles: usize) -> bool {
        let Part { world, layout, outline, main_choices } = self.part;
        if state.is_empty() {
            return at.landmarks() == world.landmarks() && (layout.loops() || toggles >= world.lights);
        }
        if layout.loops() && at.lights() == 0 && self.fewest_idle_blocks[at.pose()] < blocks {
            return false;
        }
        let passes = if layout.loops() { world.max_passes.min(world.poses()) } else { 1 };
        outline.edges_from(state).iter().filter(|edge| edge.is_among(main_choices)).any(|edge| {
            let (next, executed) = match edge.symbol {
                Symbol::Inner => (at.through(self.inner.table()), layout.toggles),
                Symbol::Outer => (
                    (0..passes).fold(at, |at, _| at.then(self.outer.call(at.pose()))),
                    layout.toggles_per_outer_call(words::inner_calls(self.outer.word)),
                ),
                primitive => (at.through(world.steps_in_main(primitive)), usize::from(primitive == Symbol::Toggle)),
            };
            world.acts(edge.symbol, at.pose(), next)
                && self.can_finish(edge.next.clone(), next, blocks + 1, toggles + executed)
        })
    }
}

fn fewest_idle_blocks(world: &World, layout: &SizeLayout, inner: &Inner) -> Vec<usize> {
    let mut fewest = vec![usize::MAX; world.poses()];
    fewest[START] = 0;
    for blocks in 1..layout.main {
        for table in world.motions.iter().map(|&motion| world.steps_in_main(motion)).chain([inner.table()]) {
            for (from, to) in table.iter().enumerate() {
                if fewest[from] < blocks && to.lights() == 0 {
                    fewest[to.pose()] = fewest[to.pose()].min(blocks);
                }
            }
        }
    }
    fewest
}

/// Checks one part of a layout, and counts the outers that had to survive.
fn check(search: &FastSearch, layout: &SizeLayout, part: u64) -> usize {
    let world = &search.world;
    let stop = Stop::never();
    let [inner_choices, outer_choices, main_choices] = layout.choices(world, search.part_bits, part);
    let outline = search.outlines.get(world, layout);
    let part = Part { world, layout, outline: &outline, main_choices: &main_choices };
    let mut sieve = Sieve::new(part, &search.sieve, &outer_choices);
    let mut inner = Inner::new(world.steps(layout.toggles > 0), inner_choices.len());
    let mut needed = 0;
    let _: Flow = words::for_each(&world.grammar, &inner_choices, 0, |word, _| {
        inner.set(word);
        let mut survivors = Vec::new();
        sieve.for_each_survivor(&inner, &mut Counter::new(u64::MAX, &stop), |outer, _| {
            survivors.push(outer.to_vec());
            Ok(())
        })?;
        assert!(survivors.is_sorted_by(|a, b| a < b), "{layout:?}: {survivors:?}");
        let fewest_idle_blocks = &fewest_idle_blocks(world, layout, &inner);
        words::for_each(&world.grammar, &outer_choices, layout.fewest_inner_calls_in_outer(world), |outer, _| {
            let calls = words::inner_calls(outer);
            let is_mirrored = layout.is_pair() && calls == 0 && word.len() > outer.len();
            let outer = Outer::new(outer, world.steps(layout.outer_may_toggle()), &inner);
            let plain = Plain { part, inner: &inner, outer, fewest_idle_blocks };
            let start = outline.start(calls).filter(|_| !is_mirrored);
            if start.is_some_and(|(start, _)| plain.can_finish(start, Stride::new(START, 0), 0, 0)) {
                let outer = plain.outer.word;
                assert!(survivors.iter().any(|kept| kept == outer), "{layout:?} lost {word:?} and {outer:?}");
                needed += 1;
            }
            Ok(())
        })
    });
    needed
}

#[test]
fn every_outer_with_a_main_that_stands_on_the_landmarks_survives() {
    let mut needed = 0;
    for seed in 0..200 {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let level = random_level(&mut rng);
        let max_passes = *[None, Some(3)].choose(&mut rng).unwrap();
        let mut search = FastSearch::with_part_bits(&level, every_winner(rng.random_range(8..=12), max_passes), 13.0);
        if seed % 2 == 0 {
            search.sieve.method = SieveMethod::Portable;
        }
        for (_, layout) in search.layouts.choose_multiple(&mut rng, 30).filter(|(_, layout)| layout.main <= 7) {
            needed += check(&search, layout, rng.random_range(0..layout.parts(&search.world, search.part_bits)));
        }
    }
    assert!(needed > 10_000, "{needed}");
}
