//! Compares the searches and the interpreter with a model of the wider rules that was written independently of them.
//!
//! `LIGHTLAB_TEST_SCALE=10` tries 10 times as many random games.

mod brute_force;
mod cases;
mod model;
mod special;
mod terrain;

use lightlab::Stop;
use lightlab::lightbot::{Engine, Level, Options, Pack, Program, Solution, Verdict, play, solve};
use model::{Game, Win};
use rayon::prelude::*;
use std::collections::BTreeSet;
use std::sync::LazyLock;

/// A game with its optimal programs, as the brute force finds them.
struct Judged {
    game: Game,
    optimal: BTreeSet<String>,
}

static RANDOM: LazyLock<Vec<Judged>> = LazyLock::new(|| {
    let scale = std::env::var("LIGHTLAB_TEST_SCALE").map_or(1, |text| text.parse().expect("a whole number"));
    (0..1500 * scale).into_par_iter().map(|seed| Judged::new(cases::random_game(seed))).collect()
});

/// The level of a game, read from a pack as a user would write it.
fn level_of(game: &Game) -> Level {
    let Game { map, start: (row, col), facing, slots, commands, .. } = game;
    let mut text = format!(
        "[[level]]\nid = 'a'\nslots = {slots:?}\ncommands = '{commands}'\n\
         start = {{ row = {row}, col = {col}, facing = '{facing}' }}\nmap = '''\n{}\n'''\n",
        map.join("\n")
    );
    text.extend(game.set_lights.then_some("light = 'set'\n"));
    text.extend(game.max_drop.map(|most| format!("max_drop = {most}\n")));
    text.extend(game.max_steps.map(|most| format!("max_steps = {most}\n")));
    Pack::parse(&text, "test").unwrap_or_else(|error| panic!("{error}\n{text}")).level("a").unwrap().clone()
}

fn solved(game: &Game, engine: Engine, all: bool) -> Solution {
    let mut options = Options::default();
    options.engine = engine;
    options.all = all;
    options.max_passes = game.max_passes;
    solve(&level_of(game), &options, &Stop::never())
}

fn procedures_in(program: &str) -> usize {
    program.split('|').skip(1).filter(|body| !body.is_empty()).count()
}

impl Judged {
    fn new(game: Game) -> Self {
        Self { optimal: brute_force::optimal_programs(&game), game }
    }

    fn blocks(&self) -> Option<usize> {
        self.optimal.first().map(|program| program.replace('|', "").len())
    }

    /// The fewest procedures in an optimal program.
    fn procedures(&self) -> Option<usize> {
        self.optimal.iter().map(|program| procedures_in(program)).min()
    }

    /// Checks each engine's verdict and its set of optimal programs, with and without `all`.
    fn assert_found(&self) {
        for (engine, all) in [Engine::Fast, Engine::General].into_iter().flat_map(|one| [(one, true), (one, false)]) {
            let context = format!("{engine:?}, all = {all}, {:#?}", self.game);
            let solution = solved(&self.game, engine, all);
            match &solution.verdict {
                Verdict::Optimal(program) => {
                    assert!(self.optimal.contains(&program.to_string()), "{program} is not optimal: {context}")
                }
                Verdict::Unsolvable(_) => assert_eq!(self.optimal.first(), None, "a win was missed: {context}"),
                Verdict::Bounded => panic!("the search had no limit: {context}"),
            }
            if all {
                let found: BTreeSet<_> = solution.optimal_programs.unwrap().iter().map(Program::to_string).collect();
                assert_eq!(found, self.optimal, "{context}");
            }
        }
    }
}

#[test]
fn the_searches_agree_with_the_brute_force_on_random_games() {
    RANDOM.par_iter().for_each(Judged::assert_found);
}

#[test]
fn the_searches_agree_with_the_brute_force_on_games_that_chance_seldom_gives() {
    special::special_games().into_par_iter().for_each(|(name, game)| {
        println!("{name}");
        Judged::new(game).assert_found();
    });
}

/// The rules on calls that are owed need spare slots, which the random games seldom have.
#[test]
fn the_searches_agree_with_the_brute_force_where_slots_are_plenty() {
    let with_more_slots = |judged: &Judged| {
        let slots = judged.game.slots.iter().map(|&slots| if slots == 0 { 0 } else { slots + 7 }).collect();
        let game = Game { slots, ..judged.game.clone() };
        (brute_force::program_count(&game, judged.blocks()?) <= 600_000).then(|| Judged::new(game))
    };
    let games: Vec<Judged> = RANDOM.par_iter().filter_map(with_more_slots).collect();
    games.par_iter().for_each(Judged::assert_found);
    assert!(games.iter().any(|judged| judged.procedures() == Some(1)));
}

/// With plenty of slots, an optimum of several procedures is past the brute force. But the optimal programs that fit
/// tight slots must be those of the search with tight slots, where hardly a call is owed.
#[test]
fn owed_calls_lose_no_program_of_three_or_four_procedures() {
    let most_procedures = |(tiles, gap): (usize, usize)| {
        let map = (0..tiles).map(|tile| if tile % gap == gap - 1 { "0* " } else { "0 " }).collect::<String>();
        let game = |slots| Game { max_passes: Some(0), ..special::game(&[&map], &[slots; 5], "FX") };
        let search = |slots| {
            let found = solved(&game(slots), Engine::General, true);
            (found.lower_bound, found.optimal_programs.unwrap().iter().map(Program::to_string).collect())
        };
        let (blocks, optimal): (usize, BTreeSet<String>) = search(20);
        for slots in [2, 3, 4] {
            let fitting = optimal.iter().filter(|program| program.split('|').all(|body| body.len() <= slots));
            let (tight_blocks, tight) = search(slots);
            assert!(tight_blocks >= blocks || tight.is_empty());
            assert!(fitting.eq(tight.iter().filter(|_| tight_blocks == blocks)), "{tiles} tiles, {slots} slots");
        }
        let judged = Judged { game: game(20), optimal };
        judged.assert_found();
        judged.optimal.iter().map(|program| procedures_in(program)).max()
    };
    let corridors = [(10, 1), (16, 1), (19, 1), (27, 1), (18, 2), (24, 3), (32, 1)];
    let reached: BTreeSet<_> = corridors.into_par_iter().filter_map(most_procedures).collect();
    assert!(reached.contains(&3) && reached.contains(&4), "{reached:?}");
}

#[test]
fn the_interpreter_agrees_with_the_model_on_wins_steps_and_passes() {
    let wins = |judged: &Judged| {
        let game = Game { max_passes: None, ..judged.game.clone() };
        let level = level_of(&game);
        let drawn = (0..8).map(|seed| cases::random_program(&game, seed));
        let play_both = |text: &String| {
            let outcome = play(&level, &text.parse().unwrap()).unwrap();
            let win = outcome.solved().then_some(Win { steps: outcome.steps, passes: outcome.passes });
            assert_eq!(win, model::win(&game, text), "{text} on {game:#?}");
            win.is_some()
        };
        let programs = drawn.filter(|text| !text.is_empty()).chain(judged.optimal.iter().take(8).cloned());
        programs.map(|text| play_both(&text)).collect::<Vec<_>>()
    };
    let verdicts: BTreeSet<bool> = RANDOM.par_iter().flat_map(wins).collect();
    assert_eq!(verdicts.len(), 2);
}

#[test]
fn every_rule_decides_some_random_game() {
    for procedures in 0..=4 {
        assert!(RANDOM.iter().any(|judged| judged.procedures() == Some(procedures)), "{procedures} procedures");
    }
    assert!(RANDOM.iter().any(|judged| judged.optimal.is_empty()));
    fn unmark(game: &mut Game, is_mark: fn(char) -> bool) {
        game.map.iter_mut().for_each(|row| row.retain(|letter| !is_mark(letter)));
    }
    let removals: [fn(&mut Game); 6] = [
        |game| game.set_lights = false,
        |game| game.max_drop = None,
        |game| game.max_steps = None,
        |game| game.max_passes = None,
        |game| unmark(game, |letter| letter == '^'),
        |game| unmark(game, |letter| letter.is_ascii_lowercase()),
    ];
    for (index, remove) in removals.into_iter().enumerate() {
        let is_decided = |judged: &Judged| {
            let mut game = judged.game.clone();
            remove(&mut game);
            let is_cheap = judged.blocks().is_some_and(|blocks| blocks <= 6);
            is_cheap && brute_force::optimal_programs_within(&game, 6) != judged.optimal
        };
        assert!(RANDOM.iter().any(is_decided), "removal {index} never matters");
    }
}
