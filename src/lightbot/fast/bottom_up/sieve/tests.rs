//! Compares the sieve with one robot that tries every main. Most rules matter to few winners, but to many survivors.

use super::*;
use crate::core::Stop;
use crate::lightbot::fast::bottom_up::parts::Family;
use crate::lightbot::fast::bottom_up::procedures::Outer;
use crate::lightbot::fast::bottom_up::world::{START, Stride};
use crate::lightbot::fast::bottom_up::{BottomUpSearch, Tables};
use crate::lightbot::fast::tests::{every_winner, random_level};
use crate::lightbot::table::Table;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::collections::BTreeSet;

struct OneRobot<'a> {
    world: &'a World<'a>,
    shape: Shape<'a>,
    inners: &'a Inners<'a>,
    outer: Outer<'a>,
    passes: usize,
    /// By state, the fewest blocks of main that lead there and can toggle no light.
    fewest_idle_blocks: &'a [usize],
}

impl OneRobot<'_> {
    /// Whether some main that starts so may toggle every landmark, makes the calls that are owed, and has a loop or a
    /// toggle for each light.
    fn can_finish(&self, main: &mut Vec<Symbol>, ending: Ending, at: Stride) -> bool {
        let Self { world, shape, inners, ref outer, .. } = *self;
        let Some(symbols) = shape.main.get(main.len()) else {
            let owed = inners.debt.calls.with_outer(shape.layout.outer_calls_in_main());
            let toggles = inners.toggles.with(Symbol::Outer, inners.most_toggles(inners.toggles.of_word(outer.word)));
            return at.landmarks() == world.landmarks()
                && owed.after_word(outer.word).after_word(main).total() == 0
                && if shape.layout.loops {
                    toggles.of(Symbol::Outer) > 0
                } else {
                    toggles.of_word(main) >= world.lights
                };
        };
        let is_detour = at.lights() == 0 && self.fewest_idle_blocks[at.state()] < main.len();
        if is_detour && world.max_steps().is_none() && !main.contains(&Symbol::Outer) {
            return false;
        }
        symbols.iter().any(|&symbol| {
            let next = match inners.tables(false).get(symbol as usize) {
                Some(table) => at.through(table),
                None => (0..self.passes).fold(at, |at, _| at.then(outer.call(at.state()))),
            };
            main.push(symbol);
            let ending = world.grammar.after(ending, symbol).filter(|_| world.acts(symbol, at.state(), next));
            let can_finish = ending.is_some_and(|ending| self.can_finish(main, ending, next));
            main.pop();
            can_finish
        })
    }
}

fn fewest_idle_blocks(world: &World, inners: &Inners, most: usize) -> Vec<usize> {
    let mut fewest = vec![usize::MAX; world.states()];
    fewest[START] = 0;
    for (blocks, table) in itertools::iproduct!(1..most, inners.tables(false)) {
        for (from, to) in table.iter().enumerate() {
            if fewest[from] < blocks && to.lights() == 0 {
                fewest[to.state()] = fewest[to.state()].min(blocks);
            }
        }
    }
    fewest
}

/// Checks one layout in one part of its family, and counts the outers that had to survive.
fn check(search: &BottomUpSearch, family: &Family, layout: &Layout, part: u64) -> usize {
    let world = &search.tables.world;
    let max_passes = search.goal.max_passes;
    let choices = family.choices(world, layout, part);
    let [inner_choices @ .., outer, main] = &choices[..] else { unreachable!() };
    let shape = Shape { layout, outer, main };
    let mut sieve = Sieve::new(world, &search.tables.sieve, layout, max_passes);
    let mut needed = 0;
    let stop = Stop::never();
    let mut check_outers = |inners: &Inners, counter: &mut Counter| {
        let mut survivors = BTreeSet::new();
        sieve.for_each_survivor(inners, &[shape], counter, |_, outer, _| {
            survivors.insert(outer.to_vec());
            Ok(())
        })?;
        let fewest_idle_blocks = &fewest_idle_blocks(world, inners, layout.main);
        words::for_each(&world.grammar, outer, 0, |word, _| {
            let is_out_of_order =
                layout.outer_must_call_last_inner() && !word.contains(&INNERS[layout.inners.len() - 1]);
            let in_time =
                world.max_steps().map_or(world.states(), |most| (most as usize).div_ceil(inners.steps.of_word(word)));
            let passes = if layout.loops { max_passes.min(in_time) } else { 1 };
            let outer = Outer::new(word, layout, inners);
            let robot = OneRobot { world, shape, inners, outer, passes, fewest_idle_blocks };
            if !is_out_of_order && robot.can_finish(&mut Vec::new(), Ending::NONE, Stride::new(START, 0)) {
                assert!(
                    survivors.contains(word),
                    "{layout:?} lost {word:?} after {:?}",
                    Vec::from_iter(inners.words())
                );
                needed += 1;
            }
            Ok(())
        })
    };
    let mut counter = Counter::new(1 << 20, &stop);
    assert!(Inners::new(world, layout).for_each(inner_choices, 100, &mut counter, &mut check_outers).is_ok());
    needed
}

#[test]
fn every_outer_with_a_main_that_may_toggle_the_landmarks_survives() {
    // By the number of inners.
    let mut needed = [0; 4];
    for seed in 0..200 {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let level = random_level(&mut rng);
        let mut tables = Tables::new(&level, &Table::new(&level));
        tables.sieve.instructions = tables.sieve.instructions.filter(|_| seed % 2 == 0);
        let goal = every_winner(rng.random_range(8..=13), *[None, Some(3)].choose(&mut rng).unwrap());
        let search = BottomUpSearch::with_part_bits(&tables, goal, 12.0);
        for (_, family) in search.families.choose_multiple(&mut rng, 30) {
            let layout = family.layouts.choose(&mut rng).unwrap();
            if layout.main <= 6 && layout.outer > 0 {
                needed[layout.inners.len()] += check(&search, family, layout, rng.random_range(0..family.parts));
            }
        }
    }
    assert!(needed.iter().zip([1000, 1000, 100, 10]).all(|(&outers, fewest)| outers > fewest), "{needed:?}");
}
