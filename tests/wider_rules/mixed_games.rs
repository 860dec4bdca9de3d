//! Random games that mix all the rules, at sizes that only the searches can afford.
//!
//! Each is laid under a program that needs all its blocks, so its optimum is seldom far below that program's size.

use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::brute_force::optimal_programs_within;
use crate::control_games::{COSTLY, plant, rules_for, vary, with_random_rules};
use crate::game::Game;
use crate::model::{Simulator, Win};
use crate::plain_games::connected_program;
use crate::planting::unroll;
use crate::program::{BODIES, Program};
use crate::terrain::{Odds, Terrain, pick};

/// Longer patterns than the brute force can afford.
const LONG_PATTERNS: &[&str] = &[
    "1|2g:L1|XF",
    "1|2Xg:J1|FX",
    "1|22g:L1|XF",
    "1|XFg:21|LF",
    "1|X2|Fg:31|JX",
    "1|2g:31|XF|FX",
    "1|2F1|Xg:BFX",
    "1X|X2|Fg:1F",
    "1|XFg:LFp:JX1",
    "1|2(2)L1|FX",
    "1|2(2)J|3F|FX",
    "2(1L)|2J2|FX",
    "2(2(FX)L2(J)X)",
    "1|2(FX)J2(F)L1",
    "1J1|2(2(F)X)L",
];

/// A third of the games have colours, breaks or repeats.
pub fn random_game(seed: u64) -> Game {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    // The costly games go by the seed and not by chance, so that any range of seeds takes a steady time.
    let scale = if seed % 10 == 1 { 8 } else { 1 };
    if seed.is_multiple_of(3) { control_game(scale * 10_000_000, rng) } else { plain_game(scale * 5_000_000, rng) }
}

/// Many planted games fall to a loop such as `1|FX1`.
fn is_hard(game: &Game) -> bool {
    optimal_programs_within(game, 4).is_empty()
}

/// `budget` is the most programs that there may be up to the size of the planted one.
fn control_game(budget: u64, rng: &mut ChaCha8Rng) -> Game {
    loop {
        let pattern = Program::parse(pick(pick(&[COSTLY.patterns, LONG_PATTERNS, LONG_PATTERNS], rng), rng));
        for _ in 0..20 {
            let repeats = rng.random_range(2..=5);
            let program = vary(&pattern, repeats, rng);
            let Some(rules) = rules_for(&program, repeats, budget, rng) else { continue };
            if let Some(game) = (0..6).find_map(|_| plant(&program, &rules, rng)).filter(is_hard) {
                return game;
            }
        }
    }
}

/// `budget` is the most rows of blocks that there may be of the planted size. All calls count as two kinds of block.
fn plain_game(budget: u64, rng: &mut ChaCha8Rng) -> Game {
    loop {
        let procedures = pick(&[0, 1, 1, 2, 2, 2, 3, 3, 3, 3, 4, 4], rng);
        let is_loose = rng.random_bool(0.5);
        let mut sizes = vec![0; BODIES];
        sizes[0] = 1;
        sizes[1..=procedures].fill(2);
        for _ in 1 + 2 * procedures..rng.random_range(8..=10) {
            sizes[rng.random_range(0..=procedures)] += 1;
        }
        let spare = |&size: &usize| match size {
            _ if is_loose => size + pick(&[0, 3, 8, 8], rng),
            0 => pick(&[0, 0, 0, 0, 2], rng),
            _ => size + pick(&[0, 0, 0, 1], rng),
        };
        let mut slots: Vec<usize> = sizes.iter().map(spare).collect();
        let commands = pick(&["FX", "JX", "FJX", "FLX", "JRX", "FJLX", "FLRX", "JLRX", "FJLRX"], rng);
        let kinds = commands.len() + slots[1..].iter().filter(|&&slots| slots > 0).count().min(2);
        if (kinds as u64).pow(sizes.iter().sum::<usize>() as u32) > budget {
            continue;
        }
        let rules = with_random_rules(Game::new(&[], &slots, commands), rng);
        if let Some(game) = (0..30).find_map(|_| plant_plain(&rules, &sizes, rng)).filter(is_hard) {
            // The planted program still fits under other names.
            slots[1..].shuffle(rng);
            return Game { slots, ..game };
        }
    }
}

/// One attempt at a game that a random program wins, perhaps only just within a limit on steps or passes.
fn plant_plain(rules: &Game, sizes: &[usize], rng: &mut ChaCha8Rng) -> Option<Game> {
    let program = connected_program(1, rules, sizes, rng)?;
    let odds = Odds { lift: pick(&[0.0, 0.3], rng), teleport: pick(&[0.0, 0.3], rng), paint: 0.0 };
    let mut terrain = Terrain::new(rules, odds, rng);
    unroll(&program, rng.random_range(20..=70), |command| terrain.follow(command, rng))?;
    let game = terrain.into_game(rng)?;
    let Win { steps, passes } = Simulator::new(&game).win(&program)?;
    let game = Game {
        max_steps: rng.random_bool(0.3).then(|| steps + pick(&[0, 0, 1, 5], rng)),
        max_passes: rng.random_bool(0.25).then_some(passes),
        ..game
    };
    Simulator::new(&game).needs_every_block(&program).then_some(game)
}
