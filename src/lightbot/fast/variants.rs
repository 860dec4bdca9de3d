//! Restores the programs that the search treats as one: `RR` for `LL`, a toggle anywhere in its
//! run of turns, either name for each procedure, and any split of an overlong loop.

use super::layout::CallShape;
use super::symbol::Symbol;
use super::world::World;
use crate::lightbot::{Command, Program};
use itertools::iproduct;

type Word = Vec<Symbol>;

/// The programs that fit the slots and mean the same as main, inner and outer. Outer comes without the
/// call that closes a loop. Without `all`, the runs of turns keep their canonical form.
pub(super) fn programs(world: &World, shape: CallShape, words: [&[Symbol]; 3], all: bool) -> Vec<Program> {
    let [mains, inners, outers] =
        words.map(|word| if all { equivalent_words(word, world.both_turns) } else { vec![word.to_vec()] });
    let mut programs = Vec::new();
    for (main, inner, outer) in iproduct!(&mains, &inners, &outers) {
        let bodies = match shape {
            CallShape::Finite => vec![[main.clone(), inner.clone(), outer.clone()]],
            CallShape::Loop => vec![[main.clone(), inner.clone(), calling(outer, Symbol::Outer)]],
            CallShape::SplitLoop => splits(&main[..main.len() - 1], outer),
        };
        programs.extend(bodies.iter().flat_map(namings).filter(|program| fits(world, program)));
    }
    programs
}

fn calling(word: &[Symbol], callee: Symbol) -> Word {
    [word, &[callee]].concat()
}

/// Every way to carry the opening on in inner, or to share the loop's body with it.
fn splits(opening: &[Symbol], body: &[Symbol]) -> Vec<[Word; 3]> {
    let (inner, outer) = (Symbol::Inner, Symbol::Outer);
    let chains = (0..=opening.len())
        .map(|cut| [calling(&opening[..cut], inner), calling(&opening[cut..], outer), calling(body, outer)]);
    let mutual = (0..=body.len())
        .map(|cut| [calling(opening, outer), calling(&body[cut..], outer), calling(&body[..cut], inner)]);
    chains.chain(mutual).collect()
}

/// Inner as P1 and outer as P2, and the other way round.
fn namings([main, inner, outer]: &[Word; 3]) -> [Program; 2] {
    let named = |words: [&Word; 3], inner_call, outer_call| {
        let by_symbol =
            [Command::Forward, Command::Jump, Command::Left, Command::Right, Command::Light, inner_call, outer_call];
        Program::new(words.map(|word| word.iter().map(|&symbol| by_symbol[symbol as usize]).collect::<Vec<_>>()))
    };
    [
        named([main, inner, outer], Command::Call1, Command::Call2),
        named([main, outer, inner], Command::Call2, Command::Call1),
    ]
}

fn fits(world: &World, program: &Program) -> bool {
    program.procedures().iter().zip(world.slots).all(|(blocks, slots)| blocks.len() <= slots)
}

fn equivalent_words(word: &[Symbol], both_turns: bool) -> Vec<Word> {
    let in_run = |symbol: &Symbol| symbol.is_turn() || *symbol == Symbol::Toggle;
    word.chunk_by(|a, b| in_run(a) && in_run(b)).fold(vec![Word::new()], |prefixes, piece| {
        let (toggles, others): (Word, Word) = piece.iter().partition(|&&symbol| symbol == Symbol::Toggle);
        let mut forms = interleavings(&toggles, &others);
        if both_turns && others == [Symbol::Left; 2] {
            forms.extend(interleavings(&toggles, &[Symbol::Right; 2]));
        }
        iproduct!(&prefixes, &forms).map(|(prefix, form)| [&prefix[..], form].concat()).collect()
    })
}

fn interleavings(a: &[Symbol], b: &[Symbol]) -> Vec<Word> {
    if a.is_empty() || b.is_empty() {
        return vec![[a, b].concat()];
    }
    let led_by = |first: &[Symbol], other| {
        interleavings(&first[1..], other).into_iter().map(|rest| [&first[..1], &rest].concat()).collect::<Vec<_>>()
    };
    [led_by(a, b), led_by(b, a)].concat()
}
