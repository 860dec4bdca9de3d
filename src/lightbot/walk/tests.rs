use super::*;
use crate::lightbot::level::LevelText;
use crate::lightbot::map::{Facing, Pose};
use crate::lightbot::{Light, Pack, Rules};
use itertools::Itertools;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::collections::{HashSet, VecDeque};

pub(in crate::lightbot) fn level_of(map: &str, commands: &str) -> Level {
    let start = Pose { row: 0, col: 0, facing: Facing::East };
    let (id, commands, map) = ("test".into(), commands.into(), vec![map.into()]);
    LevelText { id, slots: vec![12, 8, 8], commands, start, map, rules: Rules::default() }.try_into().unwrap()
}

/// A level of 3 x 4 tiles of every kind.
pub(in crate::lightbot) fn random_level(rng: &mut ChaCha8Rng) -> Level {
    let kinds = ["0", "0", "0", "1", "2", "0*", "0*", "0*", "1*", "0^", "0G"];
    let mut tiles: Vec<&str> = (0..12).map(|_| *kinds.choose(rng).unwrap()).collect();
    tiles[rng.random_range(8..12)] = "0*";
    if rng.random_bool(0.3) {
        (tiles[1], tiles[7]) = ("0a", "1a");
    }
    let map = tiles.chunks(4).map(|row| row.join(" ")).join("\n");
    let light = *[Light::Toggle, Light::Set].choose(rng).unwrap();
    let commands = ["FJLRX", "FJLRXB", "FLRX", "FJRX"].choose(rng).unwrap();
    level_of(&map, commands).with_rules(Rules { light, ..Rules::default() })
}

fn breadth_first(table: &Table) -> Option<u64> {
    let mut robots = VecDeque::from([table.robot::<WORDS>()]);
    let mut seen = HashSet::new();
    while let Some(robot) = robots.pop_front() {
        for &step in &table.steps {
            let mut next = robot;
            if table.step(step, &mut next) {
                return Some(next.steps);
            }
            robots.extend(seen.insert((next.state, next.bits)).then_some(next));
        }
    }
    None
}

#[test]
fn agrees_with_a_breadth_first_search_at_any_prices() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for _ in 0..300 {
        let level = random_level(&mut rng);
        let table = Table::new(&level);
        let expected = breadth_first(&table);
        assert_eq!(shortest_walk(&level), expected, "{level:?}");
        let mut bound = Bound::new(&table);
        bound.improve(rng.random_range(2..20));
        assert_eq!(search(&table, &bound, usize::MAX).ok(), Some(expected), "{level:?}");
    }
}

#[test]
fn follows_the_lifts_that_the_robot_carries() {
    let level = level_of("0^ 0^ 0^ 4*\n0^ 0^ 0^ 0^\n3* 0^ 0^ 0", "FJLRX");
    let table = Table::new(&level);
    assert!(!table.is_complete());
    assert_eq!(shortest_walk(&level).unwrap(), breadth_first(&table).unwrap());
}

#[test]
fn knows_every_classic_level() {
    for pack in ["code-hour", "lightbot-2008"].map(|name| Pack::built_in(name).unwrap()) {
        assert!(pack.levels().all(|level| shortest_walk(level).is_some()));
    }
    // Each of its 47 lights takes a move and an `X`, and each change between its six columns takes two turns.
    assert_eq!(shortest_walk(Pack::built_in("lightbot-2008").unwrap().level("11").unwrap()), Some(2 * 47 + 2 * 5));
}

#[test]
fn has_no_answer_without_x_or_with_thousands_of_lights() {
    assert_eq!(shortest_walk(&level_of("0 0*", "FJLR")), None);
    assert_eq!(shortest_walk(&level_of(&("0* ".repeat(64) + "\n").repeat(64), "FJLRX")), None);
}
