use super::*;
use crate::lightbot::interpreter::steps_to_win;
use crate::lightbot::walk::tests::{level_of, random_level};
use crate::lightbot::{Options, Pack, Rules, shortest_walk, solve};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

fn built_in(pack: &str, id: &str) -> Level {
    Pack::built_in(pack).unwrap().level(id).unwrap().clone()
}

fn best_after(effort: u64, level: &Level, max_passes: usize, enough: usize) -> Option<Program> {
    let mut annealer = Annealer::new(level, max_passes, SEED);
    annealer.work_up_to(effort, enough);
    annealer.best
}

fn under_random_rules(rng: &mut ChaCha8Rng) -> (Level, usize) {
    let level = random_level(rng);
    let rules = Rules {
        max_steps: rng.random_bool(0.3).then(|| rng.random_range(5..40)),
        colours: ["", "g"].choose(rng).unwrap().parse().unwrap(),
        repeats: *[0, 0, 1, 3, 255].choose(rng).unwrap(),
        ..level.rules()
    };
    let slots: [&[usize]; 5] = [&[1, 8], &[4, 0, 5], &[3, 3, 3, 3, 3], &[12, 8, 8], &[99]];
    let max_passes = *[0, 1, 3, usize::MAX, usize::MAX].choose(rng).unwrap();
    (level.with_rules(rules).with_slots(slots.choose(rng).unwrap()).unwrap(), max_passes)
}

#[test]
fn its_programs_fit_and_win_under_every_rule() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut winners = 0;
    for _ in 0..200 {
        let (level, max_passes) = under_random_rules(&mut rng);
        let Some(program) = best_after(300_000, &level, max_passes, 0) else { continue };
        assert_eq!(program.to_string().parse::<Program>().unwrap(), program);
        level.admit(&program).unwrap();
        assert!(steps_to_win(&level, &program, max_passes).is_some(), "{program} on {level:?}");
        winners += 1;
    }
    assert!(winners >= 50, "{winners}");
}

/// A judge that overlooked winners would only make the programs longer, which no other test would show.
#[test]
fn the_judge_sees_the_wins_that_the_interpreter_sees() {
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    let weights = judge::Weights { step_to_win: 1, dark: 0, untouched: 0, patience: 5_000 };
    for _ in 0..100 {
        let (level, max_passes) = under_random_rules(&mut rng);
        let Some(winner) = best_after(100_000, &level, usize::MAX, 0) else { continue };
        let mut judge = judge::Judge::new(&level, max_passes);
        let editor = edit::Editor::new(&level, &judge.table);
        for _ in 0..100 {
            let mut sketch = sketch::of_program(&winner);
            let Some(()) = editor.edit(&mut sketch, &mut rng) else { continue };
            let program = Program::new(sketch.clone());
            let wins = judge.shortfall(&sketch, weights).0 == 0;
            // The interpreter counts a pass even if the win comes before the loop first closes.
            let max_passes = max_passes.max(1);
            let steps = steps_to_win(&level, &program, max_passes);
            assert!(wins == steps.is_some() || steps > Some(1_000), "{program}, {max_passes} passes, {level:?}");
        }
    }
}

#[test]
fn comes_within_three_blocks_on_the_hardest_levels_of_2008() {
    for (id, optimum) in [("10", 17), ("11", 16), ("12", 16)] {
        let best = best_after(200_000_000, &built_in("lightbot-2008", id), usize::MAX, optimum + 3);
        assert!(best.unwrap().blocks() <= optimum + 3, "level {id}");
    }
}

#[test]
fn uses_repeats_and_colours() {
    for (pack, id, published) in [("haan", "12", 11), ("logicbot", "18", 6)] {
        let best = best_after(50_000_000, &built_in(pack, id), usize::MAX, published);
        assert!(best.unwrap().blocks() <= published, "{pack} {id}");
    }
}

#[test]
fn begins_with_a_walk_where_the_slots_hold_one() {
    let level = built_in("lightbot-2008", "10").with_slots(&[12, 0, 12, 12]).unwrap();
    assert_eq!(steps_to_win(&level, &best_after(0, &level, 0, 0).unwrap(), 0), shortest_walk(&level));
}

#[test]
fn ends_on_the_largest_maps_and_without_commands() {
    for (tiles, commands) in [("0* 0* ", "FJLRX"), ("0* 0^ ", "FJLRX"), ("0* 0* ", "")] {
        let level = level_of(&(tiles.repeat(32) + "\n").repeat(64), commands);
        assert_eq!(best_after(200_000, &level, usize::MAX, 0), None);
    }
}

#[test]
fn takes_no_turn_without_a_deadline_and_then_repeats_its_result() {
    let level = built_in("code-hour", "2-4");
    let mut companion = Companion::new(&level, None, &Stop::never());
    companion.began -= Duration::from_secs(1);
    companion.take_turn(1);
    assert!(companion.turns.lock().unwrap().annealer.is_none());
    let options = Options { max_blocks: Some(2), ..Options::default() };
    assert_eq!(solve(&level, &options, &Stop::never()).best_program.unwrap(), companion.finish(3).unwrap());
}

#[test]
fn a_turn_ends_when_the_best_program_meets_the_lower_bound() {
    let level = level_of("0 0* 0* 0*", "FX");
    let mut companion = Companion::new(&level, None, &Stop::after(Duration::from_secs(3600)));
    companion.began -= Duration::from_secs(1);
    companion.take_turn(4);
    assert!(companion.turns.lock().unwrap().annealer.as_ref().unwrap().effort < FIXED_EFFORT);
    assert_eq!(companion.finish(4).unwrap().blocks(), 4);
}
