//! Random games of procedures, lifts, teleports and limits, with no colours, breaks or repeats.
//!
//! Most random maps are trivial or unsolvable. So most games here start from a random program, lay the map under the
//! robot as that program runs, and are drawn again if a shorter program wins.

use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::brute_force::{optimal_programs_within, program_count};
use crate::game::{FACINGS, Game};
use crate::model::{Win, win};
use crate::planting::{edge, unroll};
use crate::program::{BODIES, Op, Program};
use crate::terrain::{Odds, Terrain, pick};

/// A valid game that the brute force can afford.
pub fn random_game(seed: u64) -> Game {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let plan = Plan::new(seed, rng);
    let mut game = if plan.twist == Twist::Scatter { scattered_game(&plan, rng) } else { planted_game(&plan, rng) };
    tighten(&mut game, plan.twist, rng);
    game
}

/// The rule that a random game is built to depend on.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Twist {
    /// None but the slots.
    Slots,
    /// The planted program wins only because X does not toggle.
    SetLights,
    /// The planted program wins only because a drop is too deep to take.
    Cliff,
    Lift,
    Teleport,
    /// The planted program has this many X in a row, on a map with lifts.
    ActRun(usize),
    /// The planted program just meets a limit that shorter programs miss.
    PlantedSteps,
    PlantedPasses,
    /// A limit is added afterwards, at or just below what an optimal program uses.
    TightSteps,
    TightPasses,
    TightDrop,
    /// Nothing is planted.
    Scatter,
}

impl Twist {
    /// Whether the game may have no winner, so that the brute force has to fill every slot.
    fn may_be_unsolvable(self) -> bool {
        matches!(self, Twist::TightSteps | Twist::TightPasses | Twist::TightDrop | Twist::Scatter)
    }
}

/// What kind of game a seed gives.
struct Plan {
    /// Both turns are offered, and there are no lifts, teleports or step limit.
    classic: bool,
    /// How many procedures the planted program uses.
    procedures: usize,
    twist: Twist,
    /// The most programs that the brute force may have to run.
    budget: u64,
}

impl Plan {
    fn new(seed: u64, rng: &mut ChaCha8Rng) -> Plan {
        use Twist::*;
        // The costly kinds go by the seed and not by chance, so that any range of seeds takes a steady time.
        let classic = seed.is_multiple_of(3);
        let (procedures, budget) = match seed {
            _ if seed % 300 == 149 => (4, 25_000_000),
            _ if seed % 50 == 1 => (3, 3_600_000),
            _ if classic && seed % 10 == 5 => (3, 1_500_000),
            _ if !classic && seed.is_multiple_of(5) => (3, 600_000),
            _ if classic => (pick(&[0, 1, 1, 1, 2, 2, 2, 2], rng), 300_000),
            _ => (pick(&[0, 1, 1, 1, 2, 2, 2, 2], rng), 100_000),
        };
        let twists: &[Twist] = match (classic, procedures) {
            (true, 0) => &[Slots, TightDrop, Scatter],
            (true, 1 | 2) => &[
                Slots,
                Slots,
                SetLights,
                SetLights,
                SetLights,
                Cliff,
                Cliff,
                TightDrop,
                PlantedPasses,
                TightPasses,
                Scatter,
            ],
            (true, _) => &[Slots, Slots, SetLights, Cliff, PlantedPasses],
            (false, 0) => &[Lift, Teleport, ActRun(2), TightSteps, Scatter],
            (false, 1 | 2) => &[
                Lift,
                Lift,
                Teleport,
                Teleport,
                ActRun(2),
                ActRun(3),
                ActRun(3),
                ActRun(4),
                ActRun(4),
                ActRun(5),
                SetLights,
                Cliff,
                PlantedSteps,
                PlantedSteps,
                PlantedPasses,
                TightSteps,
                TightSteps,
                TightSteps,
                TightSteps,
                TightPasses,
                TightDrop,
                Scatter,
            ],
            (false, 3) => &[Slots, Lift, Lift, Teleport, Teleport, SetLights, PlantedSteps, PlantedPasses, TightSteps],
            (false, _) => &[Lift, Teleport, PlantedSteps, PlantedPasses],
        };
        let twist = pick(twists, rng);
        // Four X leave too little of the budget for a useful second procedure, so the draws would never end.
        let procedures = if matches!(twist, ActRun(4..)) { 1 } else { procedures };
        Plan { classic, procedures, twist, budget }
    }

    /// A game with no map yet, and the sizes of the bodies to plant in it.
    fn rules(&self, rng: &mut ChaCha8Rng) -> (Game, Vec<usize>) {
        let offers: &[&str] = if self.classic {
            &["FLRX", "JLRX", "FJLRX", "FJLRX"]
        } else {
            &["FX", "JX", "FJX", "FLX", "FRX", "JLX", "JRX", "FJLX", "FJRX", "FLRX", "JLRX", "FJLRX"]
        };
        let about_drops = matches!(self.twist, Twist::Cliff | Twist::TightDrop);
        let longest_run = if let Twist::ActRun(length) = self.twist { length } else { 0 };
        loop {
            let commands = pick(offers, rng);
            let mut sizes = vec![0; BODIES];
            let mut order = [1, 2, 3, 4];
            if rng.random_bool(0.3) {
                order.shuffle(rng);
            }
            let (main, longest) = [(4..=8, 0), (1..=4, 7), (1..=3, 5), (1..=2, 3), (1..=1, 2)][self.procedures].clone();
            sizes[0] = rng.random_range(main);
            for &body in &order[..self.procedures] {
                // A procedure of one block is never worth its call.
                sizes[body] = rng.random_range(2..=longest);
            }

            let mut slots = sizes.clone();
            if rng.random_bool(if self.twist.may_be_unsolvable() { 0.8 } else { 0.5 }) {
                for slots in slots.iter_mut().filter(|slots| **slots > 0) {
                    *slots += pick(&[0, 0, 1, 1, 2], rng);
                }
            }
            for &spare in &order[self.procedures..] {
                if rng.random_bool(if self.classic { 0.3 } else { 0.12 }) {
                    slots[spare] = rng.random_range(1..=3);
                }
            }
            while slots.last() == Some(&0) {
                slots.pop();
            }

            let game = Game {
                facing: pick(&FACINGS, rng),
                set_lights: self.twist == Twist::SetLights || rng.random_bool(0.25),
                max_drop: (self.twist == Twist::Cliff || rng.random_bool(0.15)).then(|| rng.random_range(0..=2)),
                ..Game::new(&[], &slots, commands)
            };
            let planted: usize = sizes.iter().sum();
            let searched = if self.twist.may_be_unsolvable() { game.slots.iter().sum() } else { planted };
            let affordable = (game.alphabet().len() as u64).saturating_pow(searched as u32) <= self.budget;
            if affordable
                && planted >= 5
                && sizes.iter().any(|&size| size >= longest_run)
                && (commands.contains('J') || !about_drops)
                && program_count(&game, searched) <= self.budget
            {
                return (game, sizes);
            }
        }
    }

    fn odds(&self, rng: &mut ChaCha8Rng) -> Odds {
        let (lift, teleport) = match self.twist {
            _ if self.classic => (0.0, 0.0),
            Twist::Lift | Twist::ActRun(_) => (0.45, pick(&[0.0, 0.0, 0.3], rng)),
            Twist::Teleport => (pick(&[0.0, 0.0, 0.3], rng), 0.4),
            _ => (pick(&[0.0, 0.3], rng), pick(&[0.0, 0.25], rng)),
        };
        Odds { lift, teleport, paint: 0.0 }
    }
}

/// Draws games until the planted program is hard to beat.
/// Settles for an easier one once the budget is spent.
fn planted_game(plan: &Plan, rng: &mut ChaCha8Rng) -> Game {
    let mut budget = plan.budget;
    loop {
        let (rules, sizes) = plan.rules(rng);
        let Some(game) = (0..20).find_map(|_| plant(plan, &rules, &sizes, rng)) else { continue };

        let mut rival = game.clone();
        if plan.procedures >= 3 {
            // To rule out every shorter program would cost as much as the search. Rule out fewer procedures instead.
            let smallest =
                (1..rival.slots.len()).filter(|&body| rival.slots[body] > 0).min_by_key(|&body| rival.slots[body]);
            rival.slots[smallest.expect("procedures are offered")] = 0;
        }
        let shorter = sizes.iter().sum::<usize>() - 1;
        let Some(better) = optimal_programs_within(&rival, shorter).pop_first() else { return game };
        let spent = program_count(&rival, better.replace('|', "").len()) + 500;
        let Some(left) = budget.checked_sub(spent) else { return game };
        budget = left;
    }
}

/// One attempt at a game that a random program wins, and in which the plan's twist matters to that program.
fn plant(plan: &Plan, rules: &Game, sizes: &[usize], rng: &mut ChaCha8Rng) -> Option<Game> {
    let run = if let Twist::ActRun(length) = plan.twist { length } else { 1 };
    let program = connected_program(run, rules, sizes, rng)?;
    let mut commands = Vec::new();
    let record = |command| {
        commands.push(command);
        None
    };
    unroll(&program, rng.random_range(10..=48), record)?;
    let mut terrain = Terrain::new(rules, plan.odds(rng), rng);
    for command in commands {
        terrain.follow(command, rng);
    }
    let mut game = terrain.into_game(rng)?;
    let text = program.text();
    let Win { steps, passes } = win(&game, &text)?;

    let loses = |changed: Game| win(&changed, &text).is_none();
    let without = |marks: fn(char) -> bool| Game {
        map: game.map.iter().map(|row| row.replace(marks, "")).collect(),
        ..game.clone()
    };
    let twist_matters = match plan.twist {
        Twist::SetLights => loses(Game { set_lights: false, ..game.clone() }),
        Twist::Cliff => loses(Game { max_drop: None, ..game.clone() }),
        Twist::TightDrop => loses(Game { max_drop: Some(0), ..game.clone() }),
        Twist::Lift | Twist::ActRun(2) => loses(without(|mark| mark == '^')),
        Twist::Teleport => loses(without(|mark| mark.is_ascii_lowercase())),
        Twist::ActRun(_) => win(&game, &text.replacen("XXX", "X", 1)).is_none(),
        Twist::PlantedPasses | Twist::TightPasses => passes > 0,
        _ => true,
    };

    // A short loop can often retry until a lift is right, so a long run of X seldom pays unless a limit forbids that.
    let limits_retries = matches!(plan.twist, Twist::ActRun(3..)) && rng.random_bool(0.5);
    if plan.twist == Twist::PlantedSteps || (!plan.classic && rng.random_bool(0.05)) {
        game.max_steps = Some(steps);
    }
    if plan.twist == Twist::PlantedPasses || limits_retries {
        game.max_passes = Some(passes.max(1));
    }
    twist_matters.then_some(game)
}

/// A random program that calls each of its procedures, and has `run` X in a row. `None` if those do not fit.
pub fn connected_program(run: usize, rules: &Game, sizes: &[usize], rng: &mut ChaCha8Rng) -> Option<Program> {
    let mut commands = rules.steps();
    // Moves count twice, as a robot that mostly turns gets nowhere.
    commands.extend(commands.clone().into_iter().filter(|op| matches!(op, Op::Forward | Op::Jump)));
    let mut program = Program::blank(sizes);
    program.blocks.fill_with(|| pick(&commands, rng).into());

    let mut used: Vec<usize> = (0..BODIES).filter(|&body| sizes[body] > 0).collect();
    used[1..].shuffle(rng);
    let mut free: Vec<(usize, usize)> =
        used.iter().flat_map(|&body| (0..sizes[body]).map(move |at| (body, at))).collect();
    free.shuffle(rng);
    let mut put = |op: Op, suits: &dyn Fn(usize, usize) -> bool| {
        let (body, at) = free.remove(free.iter().position(|&(body, at)| suits(body, at))?);
        program.body_mut(body)[at] = op.into();
        Some((body, at))
    };

    let (run_body, run_start) = put(Op::Act, &|body, at| at + run <= sizes[body] && (body > 0 || used.len() == 1))?;
    for offset in 1..run {
        put(Op::Act, &|body, at| (body, at) == (run_body, run_start + offset))?;
    }
    if used.len() > 1 && rng.random_bool(0.65) {
        let head = pick(&used[1..], rng);
        put(Op::Call(head as u8), &|body, at| body > 0 && at + 1 == sizes[body])?;
    }
    for (rank, &callee) in used.iter().enumerate().skip(1) {
        let earlier = |body, _| used[..rank].contains(&body);
        put(Op::Call(callee as u8), &earlier)?;
        for _ in 0..pick(&[0, 0, 1, 1, 2], rng) {
            put(Op::Call(callee as u8), &earlier);
        }
    }
    Some(program)
}

/// A map with no regard to any program.
fn scattered_game(plan: &Plan, rng: &mut ChaCha8Rng) -> Game {
    let (rules, _) = plan.rules(rng);
    loop {
        let mut terrain = Terrain::new(&rules, plan.odds(rng), rng);
        terrain.scatter_lights(rng);
        if let Some(game) = terrain.into_game(rng) {
            return game;
        }
    }
}

/// Adds a limit on the edge of what the game's optimal programs need.
fn tighten(game: &mut Game, twist: Twist, rng: &mut ChaCha8Rng) {
    match twist {
        Twist::TightSteps => game.max_steps = Some(edge(game, |win| win.steps, rng)),
        Twist::TightPasses => game.max_passes = Some(edge(game, |win| win.passes as u64, rng) as usize),
        Twist::TightDrop => game.max_drop = Some(rng.random_range(0..=2)),
        _ => {}
    }
}
