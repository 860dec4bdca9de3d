//! Random games that mix colours, breaks and repeats with each other and with all the other rules.
//!
//! Each game starts from a variation of a pattern. The map is laid under the robot as that program runs, and is drawn
//! again if the program could do without a block or a colour, or if a shorter program wins.

use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::brute_force::{optimal_programs_within, program_count};
use crate::game::{FACINGS, Game};
use crate::model::{Simulator, Win};
use crate::planting::{edge, unroll};
use crate::program::{BODIES, Block, Op, Program};
use crate::random_programs::draw;
use crate::terrain::{Odds, Terrain, pick};

/// A kind of game.
pub struct Family {
    /// Only the outline of a pattern is kept: its commands, colours and counts are varied.
    pub patterns: &'static [&'static str],
    /// The choices for the largest count.
    repeats: &'static [u8],
    /// The most programs that the brute force may have to run.
    budget: u64,
    /// How often a pattern is varied before it is given up.
    variations: usize,
}

const SMALL_COUNTS: &[u8] = &[2, 2, 3, 3, 4, 5, 6];

const CHEAP: Family = Family {
    patterns: &[
        "1|XFg:L1",
        "1|XFg:J1",
        "1|XFg:F1",
        "1|XFFg:X1",
        "1X|XFg:1F",
        "1|XFg:1FX",
        "11|XFg:1F",
        "1|Xg:1F1",
        "1X|XFg:1",
        "2(XFg:L)",
        "2(XFg:J)",
        "2(XFg:Fp:X)",
        "2(Xg:Fp:J)",
        "2(XFg:F)X",
        "2(2(XFg:F))",
        "2(X2(F)g:X)",
        "2(XF2(g:F))",
        "2(1)|XFg:1",
        "2(2(F)X)",
        "2(2(FX))",
        "2(2(FXL))",
        "2(2(F)LX)",
        "2(2(FX)L)",
        "2(2(2(F))X)",
        "2(F)2(JX)",
        "2(F)L2(FX)",
        "F2(FXJL)",
        "1|2(F)X1",
        "1|2(FX)L1",
        "11|2(F)X",
        "1F1|2(FX)",
        "1L1|2(FX)",
        "2(1)|2(F)X",
        "2(1X)|FJ",
        "2(1)|FXL",
        "1J1X|2(F)",
        "1L1X|2(F)",
    ],
    repeats: SMALL_COUNTS,
    budget: 80_000,
    variations: 60,
};

const MIDDLING: Family = Family {
    patterns: &[
        "1|XFg:Lg:X1",
        "1|XFg:Fp:X1",
        "F1|XFg:L1",
        "1|XFg:1JX",
        "1X|XFg:1L",
        "2(1)|XFg:1F",
        "1X|XFg:B1",
        "2(XFg:1)|FX",
        "1|X2(g:F)F1",
        "2(XFg:Lp:F)",
        "11|XFg:B1",
        "2(2(XFg:L))",
        "2(2(F)X2(J)L)",
        "2(2(F)L)2(FX)",
        "1J1|2(FX)L",
        "2(1L1)|FXF",
    ],
    repeats: SMALL_COUNTS,
    budget: 700_000,
    variations: 200,
};

pub const COSTLY: Family = Family {
    patterns: &[
        "1|XFg:Lp:F1",
        "1FX|XFg:B1",
        "1X|XFg:B1F",
        "1|XFg:B1FX",
        "1X|XFg:1J",
        "1|XFg:21|FF",
        "1|Xg:2F|F1X",
        "2(1)|XFg:B1",
        "2(1X)|2(Fg:B)",
        "11|2(XFg:B)F",
        "2(1X)|Fg:BF",
        "2(XFg:Lp:R)",
        "2(1L)|2(FX)J1",
    ],
    repeats: SMALL_COUNTS,
    budget: 2_500_000,
    variations: 600,
};

const LARGE_COUNTS: Family = Family {
    patterns: &[
        "2(FX)", "2(FXL)", "2(F)JX", "2(FL)X", "2(2(F)X)", "2(XFg:L)", "2(FL)JX", "2(XF)JX", "1|2(F)X1", "2(1)|FXL",
    ],
    repeats: &[12, 13, 16, 20, 24, 30],
    budget: 150_000,
    variations: 30,
};

const LARGEST_COUNTS: Family =
    Family { patterns: &["2(FX)", "2(F)X", "2(1)|FX", "1X|2(F)"], repeats: &[99], budget: 150_000, variations: 30 };

/// A valid game that the brute force can afford.
pub fn random_game(seed: u64) -> Game {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    // The costly families go by the seed and not by chance, so that any range of seeds takes a steady time.
    let family = match seed {
        _ if seed % 100 == 3 => &LARGEST_COUNTS,
        _ if seed % 20 == 7 => &LARGE_COUNTS,
        _ if seed % 100 == 1 => &COSTLY,
        _ if seed.is_multiple_of(12) => &MIDDLING,
        _ => &CHEAP,
    };
    let mut game = planted_game(family, rng);
    // A tight limit may leave no winner, and then the brute force has to fill every slot.
    if program_count(&game, game.slots.iter().sum()) <= CHEAP.budget {
        match rng.random_range(0..10) {
            0 => game.max_steps = Some(edge(&game, |win| win.steps, rng)),
            1 | 2 if game.slots.len() > 1 => {
                game.max_passes = Some(edge(&game, |win| win.passes as u64, rng) as usize - rng.random_range(0..=1))
            }
            _ => {}
        }
    }
    game
}

/// A game that offers every kind of block and is far past the brute force, with a program that wins it.
pub fn large_game(seed: u64) -> (Game, String) {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    loop {
        let slots: Vec<usize> = (0..rng.random_range(1..=BODIES)).map(|_| rng.random_range(3..=7)).collect();
        let offers = Game { colours: "pg".into(), repeats: pick(&[3, 6, 20], rng), ..Game::new(&[], &slots, "FJLRXB") };
        let rules = with_random_rules(offers, rng);
        // An even choice would give too many breaks and too few X for a run to get anywhere.
        let mut alphabet = rules.alphabet();
        alphabet.retain(|block| block.colour.is_some() || block.op != Op::Break);
        alphabet.extend([Op::Act, Op::Act, Op::Forward].repeat(4).into_iter().map(Block::from));
        let coloured_calls = rules.alphabet().into_iter().filter(|block| block.op.is_call() && block.colour.is_some());
        alphabet.extend(coloured_calls);
        let program = draw(&rules, &alphabet, rng);
        let mut terrain = Terrain::new(&rules, odds(&program, rng), rng);
        // Blocks that the run leaves unused are welcome here.
        let _ = unroll(&program, 80, |command| terrain.follow(command, rng));
        let Some(game) = terrain.into_game(rng) else { continue };
        let mut simulator = Simulator::new(&game);
        let Some(Win { steps, passes }) = simulator.win(&program) else { continue };
        // Chance seldom gives a re-entry, and more seldom one that returns, so some seeds wait for those.
        if steps >= 10 && (passes >= 2 || seed % 2 == 1) && (simulator.unwound || !seed.is_multiple_of(20)) {
            return (game, program.text());
        }
    }
}

/// Draws games from one pattern until the planted program is optimal. Settles for an easier game once the budget is
/// spent, and for another pattern if this one gives no game.
fn planted_game(family: &Family, rng: &mut ChaCha8Rng) -> Game {
    let mut budget = family.budget;
    loop {
        let pattern = Program::parse(pick(family.patterns, rng));
        // The shorter programs that won earlier draws tend to win the next, which then needs no search.
        let mut rivals: Vec<Program> = Vec::new();
        for _ in 0..family.variations {
            let repeats = pick(family.repeats, rng);
            let program = vary(&pattern, repeats, rng);
            let Some(rules) = rules_for(&program, repeats, family.budget, rng) else { continue };
            let Some(game) = (0..6).find_map(|_| plant(&program, &rules, rng)) else { continue };
            let mut simulator = Simulator::new(&game);
            if rivals.iter().any(|rival| simulator.win(rival).is_some() && game.admits(rival)) {
                continue;
            }
            let shorter = optimal_programs_within(&game, program.blocks.len() - 1);
            let Some(better) = shorter.first() else { return game };
            let spent = program_count(&game, Program::parse(better).blocks.len());
            let Some(left) = budget.checked_sub(spent) else { return game };
            budget = left;
            rivals.extend(shorter.iter().take(10).map(|text| Program::parse(text)));
        }
    }
}

/// The pattern with other counts, with its commands and colours renamed, and perhaps in another order.
pub fn vary(pattern: &Program, repeats: u8, rng: &mut ChaCha8Rng) -> Program {
    let mut program = pattern.clone();
    let [swap_moves, swap_turns, swap_colours] = [0.4, 0.5, 0.5].map(|chance| rng.random_bool(chance));
    for block in &mut program.blocks {
        block.op = match block.op {
            Op::Repeat { len, .. } => {
                Op::Repeat { count: rng.random_range(2..=repeats).max(rng.random_range(2..=repeats)), len }
            }
            Op::Forward | Op::Jump | Op::Left | Op::Right if rng.random_bool(0.08) => {
                pick(&[Op::Forward, Op::Jump, Op::Left, Op::Right, Op::Act], rng)
            }
            Op::Forward if swap_moves => Op::Jump,
            Op::Jump if swap_moves => Op::Forward,
            Op::Left if swap_turns => Op::Right,
            Op::Right if swap_turns => Op::Left,
            op => op,
        };
        if swap_colours {
            block.colour = block.colour.map(|colour| if colour == b'g' { b'p' } else { b'g' });
        }
    }
    let is_movable = |block: &Block| block.op.is_step() || block.colour.is_some();
    for body in 0..BODIES {
        if rng.random_bool(0.6) {
            let neighbours = program.body_mut(body).split_mut(|block| !is_movable(block));
            neighbours.for_each(|blocks| blocks.shuffle(rng));
        }
    }
    program
}

/// A game with no map yet that offers what the program uses, and some more if the budget allows.
/// `None` if even the least is too costly.
pub fn rules_for(program: &Program, repeats: u8, budget: u64, rng: &mut ChaCha8Rng) -> Option<Game> {
    let uses = |wanted: &dyn Fn(&Block) -> bool| program.blocks.iter().any(wanted);
    let commands: String = "FJLRXB".chars().filter(|&name| uses(&|block| block.op == Op::from_letter(name))).collect();
    let slots: Vec<usize> = (0..BODIES).map(|body| program.body(body).len()).take_while(|&size| size > 0).collect();
    let mut rules = Game {
        colours: "pg".chars().filter(|&name| uses(&|block| block.colour == Some(name as u8))).collect(),
        repeats: if uses(&|block| block.op.is_repeat()) { repeats } else { 0 },
        ..Game::new(&[], &slots, &commands)
    };
    let is_affordable = |game: &Game| program_count(game, program.blocks.len()) <= budget;
    if !is_affordable(&rules) {
        return None;
    }
    let with = |letters: &str, extra: char, order: &str| -> String {
        order.chars().filter(|&letter| letter == extra || letters.contains(letter)).collect()
    };
    for _ in 0..rng.random_range(0..=3) {
        let mut wider = rules.clone();
        match rng.random_range(0..7) {
            0 => wider.commands = with(&rules.commands, pick(&['F', 'J', 'L', 'R'], rng), "FJLRXB"),
            1 => wider.commands = with(&rules.commands, 'B', "FJLRXB"),
            2 => wider.colours = with(&rules.colours, pick(&['p', 'g'], rng), "pg"),
            3 => wider.repeats = rules.repeats.max(rng.random_range(1..=3)),
            4 => wider.slots.push(rng.random_range(1..=4)),
            _ => wider.slots.iter_mut().for_each(|slots| *slots += pick(&[0, 1, 2, 7], rng)),
        }
        if wider.slots.len() <= BODIES && is_affordable(&wider) {
            rules = wider;
        }
    }
    Some(with_random_rules(rules, rng))
}

pub fn with_random_rules(offers: Game, rng: &mut ChaCha8Rng) -> Game {
    Game {
        facing: pick(&FACINGS, rng),
        set_lights: rng.random_bool(0.25),
        max_drop: rng.random_bool(0.15).then(|| rng.random_range(0..=2)),
        ..offers
    }
}

fn odds(program: &Program, rng: &mut ChaCha8Rng) -> Odds {
    let is_coloured = program.blocks.iter().any(|block| block.colour.is_some());
    Odds {
        lift: pick(&[0.0, 0.0, 0.2], rng),
        teleport: pick(&[0.0, 0.0, 0.2, 0.4], rng),
        paint: pick(if is_coloured { &[0.3, 0.45, 0.6] } else { &[0.0, 0.0, 0.25] }, rng),
    }
}

/// One attempt at a game that the program wins, and for which it needs each of its blocks and colours.
pub fn plant(program: &Program, rules: &Game, rng: &mut ChaCha8Rng) -> Option<Game> {
    let mut terrain = Terrain::new(rules, odds(program, rng), rng);
    unroll(program, rng.random_range(20..=70), |command| terrain.follow(command, rng))?;
    let game = terrain.into_game(rng)?;
    let Win { steps, passes } = Simulator::new(&game).win(program)?;
    let game = Game {
        max_steps: rng.random_bool(0.12).then_some(steps),
        max_passes: (game.slots.len() > 1 && rng.random_bool(0.15)).then_some(passes),
        ..game
    };

    let mut simulator = Simulator::new(&game);
    let needs_colour = |at: usize| {
        let mut plainer = program.clone();
        plainer.blocks[at].colour.take().is_none() || simulator.win(&plainer).is_none()
    };
    ((0..program.blocks.len()).all(needs_colour) && simulator.needs_every_block(program)).then_some(game)
}
