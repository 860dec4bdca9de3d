//! Compares the searches and the interpreter with a model of the wider rules that was written independently of them.
//!
//! The model is `game`, `program`, `board` and `model`, and only `library` and this file call the library.
//!
//! `LIGHTLAB_TEST_SCALE=10` tries 10 times as many random games.

mod board;
mod brute_force;
mod control_games;
mod features;
mod game;
mod judged;
mod library;
mod mixed_games;
mod model;
mod plain_games;
mod planting;
mod program;
mod random_programs;
mod special;
mod terrain;
mod walk;

use game::Game;
use judged::{CONTROL, Judged, PLAIN, SPECIAL, all_games, procedures_in, roomy, scaled};
use library::{
    ENGINES, assert_cut_short, assert_found, assert_found_by, assert_found_within, assert_played, level_of, solved,
    texts,
};
use lightlab::lightbot::{Engine, shortest_walk};
use random_programs::random_program;
use rayon::prelude::*;
use std::collections::BTreeSet;

#[test]
fn the_searches_agree_with_the_brute_force_on_random_games() {
    PLAIN.par_iter().for_each(assert_found);
}

#[test]
fn the_searches_agree_with_the_brute_force_on_colours_breaks_and_repeats() {
    CONTROL.par_iter().for_each(assert_found);
}

#[test]
fn the_searches_agree_with_the_brute_force_on_games_that_chance_seldom_gives() {
    for ((name, _), judged) in special::special_games().iter().zip(SPECIAL.iter()) {
        println!("{name}");
        assert_found(judged);
    }
}

/// The rules on calls that are owed need spare slots, which the random games seldom have.
#[test]
fn the_searches_agree_with_the_brute_force_where_slots_are_plenty() {
    let with_more_slots = |judged: &Judged| {
        let slots = judged.game.slots.iter().map(|&slots| if slots == 0 { 0 } else { slots + 7 }).collect();
        let game = Game { slots, ..judged.game.clone() };
        (brute_force::program_count(&game, judged.blocks()?) <= 600_000).then(|| Judged::new(game))
    };
    let games: Vec<Judged> = PLAIN.par_iter().filter_map(with_more_slots).collect();
    games.par_iter().for_each(assert_found);
    assert!(games.iter().any(|judged| judged.procedures() == Some(1)));
}

/// With plenty of slots, an optimum of several procedures is past the brute force. But the optimal programs that fit
/// tight slots must be those of the search with tight slots, where hardly a call is owed.
#[test]
fn owed_calls_lose_no_program_of_three_or_four_procedures() {
    let most_procedures = |(tiles, gap): (usize, usize)| {
        let map = (0..tiles).map(|tile| if tile % gap == gap - 1 { "0* " } else { "0 " }).collect::<String>();
        let game = |slots| Game { max_passes: Some(0), ..Game::new(&[&map], &[slots; 5], "FX") };
        let search = |slots| {
            let found = solved(&game(slots), Engine::Fast, |options| options.all = true);
            (found.lower_bound, texts(&found.optimal_programs.unwrap()))
        };
        let (blocks, optimal): (usize, BTreeSet<String>) = search(20);
        for slots in [2, 3, 4] {
            let fitting = optimal.iter().filter(|program| program.split('|').all(|body| body.len() <= slots));
            let (tight_blocks, tight) = search(slots);
            assert!(tight_blocks >= blocks || tight.is_empty());
            assert!(fitting.eq(tight.iter().filter(|_| tight_blocks == blocks)), "{tiles} tiles, {slots} slots");
        }
        let judged = Judged { game: game(20), optimal };
        assert_found(&judged);
        judged.optimal.iter().map(|program| procedures_in(program)).max()
    };
    let corridors = [(10, 1), (16, 1), (19, 1), (27, 1), (18, 2), (24, 3), (32, 1)];
    let reached: BTreeSet<_> = corridors.into_par_iter().filter_map(most_procedures).collect();
    assert!(reached.contains(&3) && reached.contains(&4), "{reached:?}");
}

#[test]
#[ignore = "it takes about a minute"]
fn the_engines_agree_on_games_too_big_for_the_brute_force() {
    let judge = |seed| {
        let game = mixed_games::random_game(seed);
        let found = solved(&game, Engine::Reference, |options| options.all = true);
        let judged = Judged { optimal: texts(&found.optimal_programs.unwrap()), game };
        assert!(!judged.optimal.is_empty(), "the planted program was missed: {:#?}", judged.game);
        assert_found_by(Engine::Fast, &judged);
        judged
    };
    let games: Vec<Judged> = (0..scaled(10_000)).into_par_iter().map(judge).collect();
    fn is_plain(Judged { game, .. }: &Judged) -> bool {
        game.colours.is_empty() && game.repeats == 0
    }
    fn is_large(judged: &Judged) -> bool {
        judged.blocks() >= Some(8)
    }
    fn is_large_and_plain(judged: &Judged) -> bool {
        is_large(judged) && is_plain(judged)
    }
    fn has_mark(judged: &Judged, mark: char) -> bool {
        judged.game.map.iter().any(|row| row.contains(mark))
    }
    type Holds = fn(&Judged) -> bool;
    let kinds: [(&str, u64, Holds); 10] = [
        ("8 blocks or more", 1500, is_large),
        ("10 blocks", 50, |one| one.blocks() == Some(10)),
        ("8 or more, with colours or repeats", 100, |one| is_large(one) && !is_plain(one)),
        ("8 or more, plain, with lifts", 500, |one| is_large_and_plain(one) && has_mark(one, '^')),
        ("8 or more, plain, with teleports", 400, |one| is_large_and_plain(one) && has_mark(one, 'a')),
        ("8 or more, plain, with a limit on steps", 600, |one| is_large_and_plain(one) && one.game.max_steps.is_some()),
        ("8 or more, with a limit on passes", 800, |one| is_large(one) && one.game.max_passes.is_some()),
        ("8 or more, with loose slots", 350, |one| is_large(one) && one.game.slots.iter().sum::<usize>() >= 20),
        ("three procedures or more", 350, |one| one.procedures() >= Some(3)),
        ("four procedures", 30, |one| one.procedures() == Some(4)),
    ];
    for (kind, least, holds) in kinds {
        let count = games.iter().filter(|judged| holds(judged)).count() as u64;
        println!("{count} games have {kind}");
        assert!(count >= scaled(least), "only {count} games have {kind}");
    }
}

/// The robot carries this many lifts beside the table, and its lights and lifts need more than one word.
#[test]
fn the_searches_agree_where_the_table_is_not_complete() {
    let row = "0* 0^ 2* 2^ 4* 4^ ".repeat(10) + "0*";
    let game = Game { repeats: 31, ..Game::new(&[&row], &[4, 4], "FX") };
    let search = |engine| texts(&solved(&game, engine, |options| options.all = true).optimal_programs.unwrap());
    let optimal = search(Engine::Reference);
    assert!(optimal.contains("1|XF1") && optimal.contains("2(31(XF))"), "{optimal:?}");
    assert_eq!(optimal, search(Engine::Fast));
}

#[test]
fn the_programs_near_the_optimum_agree_with_the_brute_force() {
    let offering = |wanted: fn(&Game) -> bool| CONTROL.iter().filter(move |judged| wanted(&judged.game));
    for within in [1, 2] {
        let kinds = [
            ("plain", roomy(PLAIN.iter(), within, 80)),
            ("colours", roomy(offering(|game| !game.colours.is_empty()), within, 40)),
            ("breaks", roomy(offering(|game| game.commands.contains('B')), within, 20)),
            ("repeats", roomy(offering(|game| game.repeats > 0), within, 40)),
        ];
        let has_longer_programs = |judged: &&Judged| {
            let blocks = judged.blocks().expect("a winner");
            let mut expected = judged.optimal.clone();
            for extra in 1..=within {
                expected.extend(brute_force::irredundant_programs(&judged.game, blocks + extra));
                assert_found_within(&judged.game, extra, &expected);
            }
            expected.len() > judged.optimal.len()
        };
        for (kind, games) in kinds {
            let with_longer = games.par_iter().filter(has_longer_programs).count();
            println!("{kind}, within {within}: {with_longer} of {} games have longer programs", games.len());
            assert!(with_longer > 0);
        }
    }
}

#[test]
fn a_search_that_is_cut_short_offers_only_programs_that_win() {
    let offers = |(index, judged): (usize, &&Judged)| {
        let blocks = judged.blocks().unwrap_or(1);
        let limits = BTreeSet::from([blocks - 1, blocks / 2]).into_iter().filter(|&limit| limit > 0);
        limits.filter(|&limit| assert_cut_short(judged, ENGINES[index % 2], limit)).count()
    };
    assert!(all_games().par_iter().step_by(3).enumerate().map(offers).sum::<usize>() > 0);
}

#[test]
fn the_shortest_walk_agrees_with_a_plain_search() {
    let is_walkable = |judged: &&Judged| {
        let expected = walk::shortest_walk(&judged.game, 5000).ok()?;
        assert_eq!(shortest_walk(&level_of(&judged.game)), expected, "{:#?}", judged.game);
        Some(expected.is_some())
    };
    let games = all_games();
    let verdicts: Vec<bool> = games.par_iter().filter_map(is_walkable).collect();
    assert!(verdicts.len() > games.len() / 2 && verdicts.contains(&true) && verdicts.contains(&false));
}

#[test]
fn the_interpreter_agrees_with_the_model_on_wins_steps_and_passes() {
    let wins = |judged: &&Judged| {
        let game = Game { max_passes: None, ..judged.game.clone() };
        let level = level_of(&game);
        let drawn = (0..8).map(|seed| random_program(&game, seed));
        let programs = drawn.filter(|text| !text.is_empty()).chain(judged.optimal.iter().take(8).cloned());
        programs.map(|text| assert_played(&game, &level, &text).is_some()).collect::<Vec<_>>()
    };
    let verdicts: BTreeSet<bool> = all_games().par_iter().flat_map(wins).collect();
    assert_eq!(verdicts.len(), 2);
}

#[test]
fn the_interpreter_agrees_with_the_model_on_long_programs() {
    let passes = |seed| {
        let (game, winner) = control_games::large_game(seed);
        let level = level_of(&game);
        let other = random_program(&game, seed);
        if !other.is_empty() {
            assert_played(&game, &level, &other);
        }
        assert_played(&game, &level, &winner).expect("the planted program wins").passes
    };
    let counts: BTreeSet<usize> = (0..scaled(1000)).into_par_iter().map(passes).collect();
    assert!([0, 2, 3, 10].iter().all(|count| counts.contains(count)), "{counts:?}");
}

#[test]
fn every_use_of_colours_breaks_and_repeats_is_needed_by_some_game() {
    for (name, shows) in features::FEATURES {
        let needs = |Judged { game, optimal }: &&Judged| {
            !optimal.is_empty() && optimal.iter().all(|text| shows(game, &program::Program::parse(text)))
        };
        let games = CONTROL.iter().chain(SPECIAL.iter()).filter(needs).count();
        println!("{games} games need {name}");
        assert!(games > 0, "no game needs {name}");
    }
    assert!(CONTROL.iter().any(|judged| judged.optimal.is_empty()));
}

#[test]
fn every_rule_decides_some_random_game() {
    for procedures in 0..=4 {
        assert!(PLAIN.iter().any(|judged| judged.procedures() == Some(procedures)), "{procedures} procedures");
    }
    assert!(PLAIN.iter().any(|judged| judged.optimal.is_empty()));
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
        assert!(PLAIN.iter().any(is_decided), "removal {index} never matters");
    }
}
