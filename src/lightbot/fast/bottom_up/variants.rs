//! Restores the programs that the search treats as one: `RR` for `LL`, a toggle anywhere in its run of turns, any name
//! for each procedure, and any place for each spill.

use super::layout::Layout;
use super::spills;
use super::symbol::Symbol;
use super::world::World;
use crate::lightbot::interpreter::steps_to_win;
use crate::lightbot::search::{Counter, Flow, Halt, MAX_PROGRAMS, SizeGoal, Wanted};
use crate::lightbot::{Command, Program};
use indexmap::IndexSet;
use itertools::Itertools;

type Word = Vec<Command>;

/// Adds the wanted programs that mean the same as the words of main, the inners and outer, with their toggles.
pub(super) fn add_to(
    winners: &mut IndexSet<Program>,
    (world, goal, layout): (&World, SizeGoal, &Layout),
    words: &[Vec<Symbol>],
    counter: &mut Counter,
) -> Flow {
    let outer_call = Command::CALLS[layout.inners.len()];
    let command = |&symbol: &Symbol| match symbol.callee() {
        Some(callee) => Command::CALLS[callee].min(outer_call),
        None => Command::STEPS[symbol as usize],
    };
    let mut procedures = Vec::from_iter(words.iter().map(|word| Vec::from_iter(word.iter().map(command))));
    procedures.last_mut().expect("there is a main").extend(layout.loops.then_some(outer_call));

    // Only here are the steps of the toggles counted.
    let is_in_time = |program: &Program| {
        world.max_steps().is_none() || steps_to_win(world.level, program, goal.max_passes).is_some()
    };
    // Any one of the programs tells whether there are some. The others have the same lengths, and no fewer steps.
    let mut first = Vec::new();
    let flow = spills::for_each(world, &mut procedures.clone(), layout.spills, counter, &mut |named| {
        first = named;
        Err(Halt::Enough)
    });
    if first.is_empty() {
        return flow;
    }
    first.retain(is_in_time);
    if first.is_empty() || goal.wanted == Wanted::One {
        winners.extend(first);
        return Ok(());
    }
    let has_both_turns = world.motions.iter().filter(|motion| motion.is_turn()).count() == 2;
    let in_run = |command: &Command| matches!(command, Command::Left | Command::Right | Command::Light);
    let runs = Vec::from_iter(procedures.iter().flat_map(|word| word.chunk_by(|a, b| in_run(a) && in_run(b))));
    // There may be far more combinations than can be listed, so each is made only when its turn comes.
    for runs in runs.into_iter().map(|run| spellings(run, has_both_turns)).multi_cartesian_product() {
        let mut commands = runs.into_iter().flatten();
        let mut spelling = Vec::from_iter(procedures.iter().map(|word| commands.by_ref().take(word.len()).collect()));
        spills::for_each(world, &mut spelling, layout.spills, counter, &mut |named| {
            winners.extend(named.into_iter().filter(is_in_time));
            if winners.len() > MAX_PROGRAMS { Err(Halt::Enough) } else { Ok(()) }
        })?;
    }
    Ok(())
}

/// The ways to write a run of turns and toggles, or any other single block.
fn spellings(run: &[Command], has_both_turns: bool) -> Vec<Word> {
    let (toggles, others): (Word, Word) = run.iter().partition(|&&command| command == Command::Light);
    let mut forms = interleavings(&toggles, &others);
    if has_both_turns && others == [Command::Left; 2] {
        forms.extend(interleavings(&toggles, &[Command::Right; 2]));
    }
    forms
}

fn interleavings(a: &[Command], b: &[Command]) -> Vec<Word> {
    if a.is_empty() || b.is_empty() {
        return vec![[a, b].concat()];
    }
    let led_by = |first: &[Command], other| {
        interleavings(&first[1..], other).into_iter().map(|rest| [&first[..1], &rest].concat()).collect::<Vec<_>>()
    };
    [led_by(a, b), led_by(b, a)].concat()
}
