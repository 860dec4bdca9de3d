//! Seeded random levels.
//!
//! The ground grows from the start, each tile within one height of the neighbour that it grew from. So the robot can
//! get everywhere and back, while tiles that meet later may form cliffs. Other rules can still close a way, so a level
//! that the map alone rules out is drawn again.

use super::colour::Colour;
use super::level::{Level, LevelText};
use super::map::{Facing, Feature, MAX_HEIGHT, MAX_SIDE, Map, Place, Pose, Tile};
use super::obstacle;
use super::rules::Rules;
use super::slots::Slots;
use super::solve::{Options, Purpose, Verdict, solve_for};
use crate::core::{Job, Result, Stop, counted, invalid, limit, require};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::collections::HashSet;
use std::ops::RangeInclusive;

/// The most draws for one level.
const MAX_DRAWS: usize = 2000;
/// The most levels that are searched for one whose optimum is wanted.
const MAX_SEARCHES: usize = 1000;
const TELEPORT_LETTERS: RangeInclusive<char> = 'a'..='z';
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
    pub paints: usize,
    pub max_height: u16,
    pub slots: Slots,
    pub commands: String,
    pub rules: Rules,
    /// Only levels whose proved optimum is in this range are kept.
    pub optimum: Option<RangeInclusive<usize>>,
}

/// A level, with its optimum if the recipe asks for one.
pub(crate) type Generated = (Level, Option<usize>);

impl Recipe {
    /// Different levels, named 1, 2, 3 and so on. The first ones are the same however many are taken, and no clock
    /// decides which they are. `searching` is told the number of the level, and how many have been tried for it.
    pub fn levels(
        &self,
        seed: u64,
        stop: &Stop,
        searching: impl Fn(usize, usize),
    ) -> Result<impl Iterator<Item = Result<Generated>>> {
        self.check()?;
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let mut seen = HashSet::new();
        Ok((1..).map(move |number: usize| {
            let mut draw = || stop.check().and_then(|()| self.draw_new(number, &mut random, &mut seen));
            let Some(wanted) = &self.optimum else { return Ok((draw()?, None)) };
            let mut too_easy = 0;
            for tried in 0..MAX_SEARCHES {
                searching(number, tried);
                let level = draw()?;
                match optimum_up_to(*wanted.end(), &level, stop)? {
                    Some(blocks) if wanted.contains(&blocks) => return Ok((level, Some(blocks))),
                    Some(_) => too_easy += 1,
                    None => {}
                }
            }
            Err(invalid!(
                "level {number}: no optimum is from {} to {} blocks in {MAX_SEARCHES} levels, which is the limit for \
                 each: {too_easy} take fewer, and {} take more or cannot be won; widen --optimum, or change the size, \
                 the lights or the slots",
                wanted.start(),
                wanted.end(),
                MAX_SEARCHES - too_easy
            ))
        }))
    }

    /// A level that has not been seen, and that its map does not rule out.
    fn draw_new(
        &self,
        number: usize,
        random: &mut ChaCha8Rng,
        seen: &mut HashSet<(Vec<String>, Pose)>,
    ) -> Result<Level> {
        let mut cause = String::new();
        for _ in 0..MAX_DRAWS {
            let level = self.draw(number, random)?;
            cause = match obstacle::find(&level) {
                Some(obstacle) => obstacle.reason,
                None if seen.insert((level.map().lines(), level.start())) => return Ok(level),
                None => "it is the same as an earlier level".into(),
            };
        }
        let (others, widen) = match self.optimum {
            Some(_) => (format!(" after a search of {}", counted(seen.len() as u64, "level")), "widen --optimum, "),
            None => Default::default(),
        };
        Err(invalid!(
            "level {number}: none of {MAX_DRAWS} draws will do{others}, and in the last {cause}; {widen}ask for fewer \
             levels, or change the size, the commands or the rules"
        ))
    }

    fn check(&self) -> Result<()> {
        let Self { rows, cols, lights, gaps, lifts, teleports, paints, .. } = *self;
        limit!(rows <= MAX_SIDE && cols <= MAX_SIDE, "the size is over the limit of {MAX_SIDE} x {MAX_SIDE} tiles");
        limit!(self.max_height <= MAX_HEIGHT, "the height is over the limit of {MAX_HEIGHT}");
        let capacity = self.slots.capacity();
        require!(
            self.optimum.as_ref().is_none_or(|wanted| *wanted.start() <= capacity),
            "--optimum is out of reach, as the slots {} hold only {}",
            self.slots,
            counted(capacity as u64, "block")
        );
        require!(lights > 0, "a level needs at least one light");
        require!(
            teleports <= TELEPORT_LETTERS.count(),
            "a level has at most 26 pairs of teleports, one for each letter"
        );
        let wanted = [lights, gaps, lifts, teleports, teleports, paints].into_iter().fold(0, usize::saturating_add);
        require!(
            wanted <= rows * cols,
            "the lights, gaps, lifts, teleports and paints need {wanted} places, and a map of {rows} x {cols} has {}",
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
        let features = features.into_iter().chain(teleports).chain(self.paint(random));
        tiles.into_iter().zip(features).for_each(|(tile, feature)| tile.feature = feature);
        Level::try_from(LevelText {
            id: number.to_string(),
            slots: self.slots.into(),
            commands: self.commands.clone(),
            start,
            map: Map::new(ground)?.lines(),
            rules: self.rules,
        })
    }

    /// The paint tiles take turns among the colours on offer, or among all if none is.
    fn paint(&self, random: &mut ChaCha8Rng) -> impl Iterator<Item = Feature> + use<> {
        let offered = self.rules.colours;
        let mut colours = if offered.is_empty() { Colour::ALL.into() } else { Vec::from_iter(offered.iter()) };
        // A pack without paint draws no number here, so that its seed gives the levels that it always has.
        if self.paints > 0 {
            colours.shuffle(random);
        }
        colours.into_iter().cycle().take(self.paints).map(Feature::Paint)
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

/// The level's proved optimum, if it is no more than `most` blocks.
fn optimum_up_to(most: usize, level: &Level, stop: &Stop) -> Result<Option<usize>> {
    let options = Options { max_blocks: Some(most), ..Options::default() };
    let solution = solve_for(Purpose::Check, level, &options, &mut Job::new(stop, &mut ()));
    stop.check()?;
    Ok(if let Verdict::Optimal(program) = solution.verdict { Some(program.blocks()) } else { None })
}
