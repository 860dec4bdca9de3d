//! Seeded random levels.
//!
//! The ground grows from the start, each tile within one height of the neighbour that it grew from. So the robot can
//! get everywhere and back, while tiles that meet later may form cliffs. Other rules can still close a way, so a level
//! that the map alone rules out is drawn again.

use super::level::{Level, LevelText};
use super::map::{Facing, Feature, MAX_HEIGHT, MAX_SIDE, Map, Place, Pose, Tile};
use super::obstacle;
use super::rules::Rules;
use super::slots::Slots;
use crate::core::{Result, invalid, limit, require};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::collections::HashSet;

/// The most draws for one level.
const MAX_DRAWS: usize = 2000;
const TELEPORT_LETTERS: std::ops::RangeInclusive<char> = 'a'..='z';
/// The changes of height from one tile to the next. Half of the ground is level.
const RISES: [i16; 4] = [-1, 0, 0, 1];

/// What the levels of a pack have in common.
pub(crate) struct Recipe {
    pub rows: usize,
    pub cols: usize,
    pub lights: usize,
    pub gaps: usize,
    pub lifts: usize,
    /// The number of pairs.
    pub teleports: usize,
    pub max_height: u16,
    pub slots: Slots,
    pub commands: String,
    pub rules: Rules,
}

impl Recipe {
    /// Different levels, named 1, 2, 3 and so on. The first ones are the same however many are taken.
    pub fn levels(&self, seed: u64) -> Result<impl Iterator<Item = Result<Level>>> {
        self.check()?;
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let mut seen = HashSet::new();
        Ok((1..).map(move |number: usize| {
            let mut cause = String::new();
            for _ in 0..MAX_DRAWS {
                let level = self.draw(number, &mut random)?;
                cause = match obstacle::find(&level) {
                    Some(obstacle) => obstacle.reason,
                    None if seen.insert((level.map().lines(), level.start())) => return Ok(level),
                    None => "it is the same as an earlier level".into(),
                };
            }
            Err(invalid!(
                "level {number}: none of {MAX_DRAWS} draws will do, and in the last {cause}; ask for fewer levels, or \
                 change the size, the commands or the rules"
            ))
        }))
    }

    fn check(&self) -> Result<()> {
        let Self { rows, cols, lights, gaps, lifts, teleports, .. } = *self;
        limit!(rows <= MAX_SIDE && cols <= MAX_SIDE, "the size is over the limit of {MAX_SIDE} x {MAX_SIDE} tiles");
        limit!(self.max_height <= MAX_HEIGHT, "the height is over the limit of {MAX_HEIGHT}");
        require!(lights > 0, "a level needs at least one light");
        require!(
            teleports <= TELEPORT_LETTERS.count(),
            "a level has at most 26 pairs of teleports, one for each letter"
        );
        let wanted = [lights, gaps, lifts, teleports, teleports].into_iter().fold(0, usize::saturating_add);
        require!(
            wanted <= rows * cols,
            "the lights, gaps, lifts and teleports need {wanted} places, and a map of {rows} x {cols} has {}",
            rows * cols
        );
        Ok(())
    }

    fn draw(&self, number: usize, random: &mut ChaCha8Rng) -> Result<Level> {
        let (row, col) = (random.random_range(0..self.rows), random.random_range(0..self.cols));
        let start = Pose { row, col, facing: Facing::CLOCKWISE[random.random_range(0..4)] };
        let mut ground = self.ground(start.place(), random);
        let mut tiles: Vec<&mut Tile> = ground.iter_mut().flatten().flatten().collect();
        tiles.shuffle(random);
        let teleports = TELEPORT_LETTERS.take(self.teleports).flat_map(|letter| [Feature::Teleport(letter); 2]);
        let features = [vec![Feature::Light; self.lights], vec![Feature::Lift; self.lifts]].concat();
        tiles.into_iter().zip(features.into_iter().chain(teleports)).for_each(|(tile, feature)| tile.feature = feature);
        Level::try_from(LevelText {
            id: number.to_string(),
            slots: self.slots.into(),
            commands: self.commands.clone(),
            start,
            map: Map::new(ground)?.lines(),
            rules: self.rules,
        })
    }

    /// Grows the ground until it has enough tiles. The places that it has not reached stay gaps.
    fn ground(&self, start: Place, random: &mut ChaCha8Rng) -> Vec<Vec<Option<Tile>>> {
        let mut ground = vec![vec![None; self.cols]; self.rows];
        let mut tiles_left = self.rows * self.cols - self.gaps;
        // Each place next to the ground, with the height of that neighbour.
        let mut edge = vec![(start, random.random_range(0..=self.max_height))];
        while tiles_left > 0 {
            let ((row, col), neighbour) = edge.swap_remove(random.random_range(0..edge.len()));
            let Some(place @ None) = ground.get_mut(row).and_then(|tiles| tiles.get_mut(col)) else { continue };
            let rise = RISES.choose(random).copied().unwrap_or(0);
            let height = neighbour.saturating_add_signed(rise).min(self.max_height);
            *place = Some(Tile { height, feature: Feature::Plain });
            tiles_left -= 1;
            edge.extend(Facing::CLOCKWISE.map(|facing| (Pose { row, col, facing }.ahead().place(), height)));
        }
        ground
    }
}
