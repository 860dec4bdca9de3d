//! The games with their optimal programs. Each set is worked out once, for all the tests.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use rayon::prelude::*;

use crate::game::Game;
use crate::program::Program;
use crate::{brute_force, control_games, plain_games, special};

/// A game with its optimal programs, as the brute force finds them.
pub struct Judged {
    pub game: Game,
    pub optimal: BTreeSet<String>,
}

/// Random games with no colours, breaks or repeats.
pub static PLAIN: LazyLock<Vec<Judged>> = LazyLock::new(|| judged(1500, plain_games::random_game));
/// Random games with colours, breaks or repeats.
pub static CONTROL: LazyLock<Vec<Judged>> = LazyLock::new(|| judged(2000, control_games::random_game));
pub static SPECIAL: LazyLock<Vec<Judged>> =
    LazyLock::new(|| special::special_games().into_par_iter().map(|(_, game)| Judged::new(game)).collect());

/// A number of random cases, times `LIGHTLAB_TEST_SCALE`.
pub fn scaled(count: u64) -> u64 {
    count * std::env::var("LIGHTLAB_TEST_SCALE").map_or(1, |text| text.parse().expect("a whole number"))
}

fn judged(count: u64, game_of: fn(u64) -> Game) -> Vec<Judged> {
    (0..scaled(count)).into_par_iter().map(|seed| Judged::new(game_of(seed))).collect()
}

/// Call this outside parallel code: a worker that waited for the games could hold up their making.
pub fn all_games() -> Vec<&'static Judged> {
    PLAIN.iter().chain(CONTROL.iter()).chain(SPECIAL.iter()).collect()
}

pub fn procedures_in(program: &str) -> usize {
    program.split('|').skip(1).filter(|body| !body.is_empty()).count()
}

impl Judged {
    pub fn new(game: Game) -> Self {
        Self { optimal: brute_force::optimal_programs(&game), game }
    }

    pub fn blocks(&self) -> Option<usize> {
        self.optimal.first().map(|text| Program::parse(text).blocks.len())
    }

    /// The fewest procedures in an optimal program.
    pub fn procedures(&self) -> Option<usize> {
        self.optimal.iter().map(|program| procedures_in(program)).min()
    }
}

/// Up to `count` solvable games with `extra` more slots in their largest body, on which the brute force can afford
/// that many blocks past the optimum.
pub fn roomy<'a>(games: impl Iterator<Item = &'a Judged>, extra: usize, count: u64) -> Vec<Judged> {
    let widen = |judged: &Judged| {
        let mut game = judged.game.clone();
        *game.slots.iter_mut().max()? += extra;
        (brute_force::program_count(&game, judged.blocks()? + extra) <= 400_000).then_some(game)
    };
    games.filter_map(widen).take(scaled(count) as usize).map(Judged::new).collect()
}
