//! Hands the model's games and programs to the library, and checks its answers.

use std::collections::BTreeSet;

use lightlab::Stop;
use lightlab::lightbot::{Engine, Level, Options, Pack, Program, Solution, Verdict, play, solve};

use crate::game::Game;
use crate::judged::Judged;
use crate::model::{self, Win};

/// The level of a game, read from a pack as a user would write it.
pub fn level_of(game: &Game) -> Level {
    let Game { map, start: (row, col), facing, slots, commands, .. } = game;
    let mut text = format!(
        "[[level]]\nid = 'a'\nslots = {slots:?}\ncommands = '{commands}'\n\
         start = {{ row = {row}, col = {col}, facing = '{facing}' }}\nmap = '''\n{}\n'''\n",
        map.join("\n")
    );
    text.extend(game.set_lights.then_some("light = 'set'\n"));
    text.extend((!game.colours.is_empty()).then(|| format!("colours = '{}'\n", game.colours)));
    text.extend((game.repeats > 0).then(|| format!("repeats = {}\n", game.repeats)));
    text.extend(game.max_drop.map(|most| format!("max_drop = {most}\n")));
    text.extend(game.max_steps.map(|most| format!("max_steps = {most}\n")));
    Pack::parse(&text, "test").unwrap_or_else(|error| panic!("{error}\n{text}")).level("a").unwrap().clone()
}

pub const ENGINES: [Engine; 2] = [Engine::Fast, Engine::Reference];

pub fn solved(game: &Game, engine: Engine, adjust: impl FnOnce(&mut Options)) -> Solution {
    let mut options = Options::default();
    options.engine = engine;
    options.max_passes = game.max_passes;
    adjust(&mut options);
    solve(&level_of(game), &options, &Stop::never())
}

pub fn texts(programs: &[Program]) -> BTreeSet<String> {
    let texts: BTreeSet<String> = programs.iter().map(Program::to_string).collect();
    assert_eq!(texts.len(), programs.len(), "a program is listed twice among {texts:?}");
    texts
}

/// Shows only the differences, as the sets can be long.
fn assert_same(found: &BTreeSet<String>, expected: &BTreeSet<String>, context: &str) {
    let missing: Vec<_> = expected.difference(found).take(20).collect();
    let extra: Vec<_> = found.difference(expected).take(20).collect();
    assert!(found == expected, "missing {missing:?}, extra {extra:?}: {context}");
}

/// Checks the interpreter on one program, and returns what the model makes of it.
pub fn assert_played(game: &Game, level: &Level, text: &str) -> Option<Win> {
    let program: Program = text.parse().unwrap();
    assert_eq!(program.to_string(), text);
    let outcome = play(level, &program).unwrap();
    let win = outcome.solved().then_some(Win { steps: outcome.steps, passes: outcome.passes });
    assert_eq!(win, model::win(game, text), "{text} on {game:#?}");
    win
}

/// Checks each engine's verdict and its set of optimal programs, with and without `all`.
pub fn assert_found(judged: &Judged) {
    ENGINES.into_iter().for_each(|engine| assert_found_by(engine, judged));
}

pub fn assert_found_by(engine: Engine, Judged { game, optimal }: &Judged) {
    for all in [true, false] {
        let context = format!("{engine:?}, all = {all}, {game:#?}");
        let solution = solved(game, engine, |options| options.all = all);
        match &solution.verdict {
            Verdict::Optimal(program) => {
                assert!(optimal.contains(&program.to_string()), "{program} is not optimal: {context}")
            }
            Verdict::Unsolvable(_) => assert_eq!(optimal.first(), None, "a win was missed: {context}"),
            Verdict::Bounded => panic!("the search had no limit: {context}"),
        }
        if all {
            assert_same(&texts(&solution.optimal_programs.unwrap()), optimal, &context);
        }
    }
}

/// Checks each engine's programs of up to `within` blocks past the optimum.
pub fn assert_found_within(game: &Game, within: usize, expected: &BTreeSet<String>) {
    for engine in ENGINES {
        let solution = solved(game, engine, |options| options.within = Some(within));
        let context = format!("{engine:?}, within {within}, {game:#?}");
        assert_same(&texts(&solution.programs_within.unwrap()), expected, &context);
    }
}

/// Checks a search that stops at `max_blocks`, short of the optimum. Returns whether it offered a program.
pub fn assert_cut_short(judged: &Judged, engine: Engine, max_blocks: usize) -> bool {
    let context = format!("{engine:?}, at most {max_blocks} blocks, {:#?}", judged.game);
    let solution = solved(&judged.game, engine, |options| options.max_blocks = Some(max_blocks));
    assert!(Some(solution.lower_bound) <= judged.blocks(), "the bound is too high: {context}");
    match &solution.verdict {
        Verdict::Optimal(program) => assert!(judged.optimal.contains(&program.to_string()), "{program}: {context}"),
        Verdict::Unsolvable(_) => panic!("a win was ruled out: {context}"),
        Verdict::Bounded => {}
    }
    let Some(best) = &solution.best_program else { return false };
    assert!(model::win(&judged.game, &best.to_string()).is_some(), "{best} loses: {context}");
    true
}
