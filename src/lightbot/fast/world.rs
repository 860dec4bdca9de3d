//! A level as move tables over the poses that the robot can reach.

use super::symbol::{Grammar, Symbol};
use crate::lightbot::map::Place;
use crate::lightbot::{Command, Level, Light};
use rustc_hash::FxHashMap;

const POSE_BITS: u32 = 16;
const POSE_MASK: u64 = (1 << POSE_BITS) - 1;
/// A winner toggles every light, so it is sound to track only the 48 that fit a [`Stride`]. `placement` checks all.
const MOST_TRACKED: usize = 64 - POSE_BITS as usize;
/// A pose is this many times the number of its tile, plus its right turns from the facing at the start.
pub(super) const FACINGS: usize = 4;
pub(super) const START: usize = 0;

/// Where some blocks leave the robot, and the tracked lights they may have toggled, in one word.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Stride(u64);

impl Stride {
    /// `lights` is a set as [`Stride::lights`] returns it.
    #[inline]
    pub fn new(pose: usize, lights: u64) -> Self {
        Self(pose as u64 | lights)
    }

    #[inline]
    pub fn pose(self) -> usize {
        (self.0 & POSE_MASK) as usize
    }

    #[inline]
    pub fn lights(self) -> u64 {
        self.0 & !POSE_MASK
    }

    /// The *landmarks* among the lights, a bit each. They are the first eight lights, and lie far apart.
    #[inline]
    pub fn landmarks(self) -> u8 {
        (self.0 >> POSE_BITS) as u8
    }

    #[inline]
    pub fn light_count(self) -> usize {
        self.lights().count_ones() as usize
    }

    #[inline]
    pub fn then(self, next: Self) -> Self {
        Self(self.lights() | next.0)
    }

    #[inline]
    pub fn through(self, table: &[Self]) -> Self {
        self.then(table[self.pose()])
    }
}

/// One table per primitive symbol, indexed by pose. That of `Toggle` leaves the pose alone.
pub(super) type Steps = [Vec<Stride>; 5];

pub(super) struct World {
    /// The moves and turns worth a block.
    pub motions: Vec<Symbol>,
    pub grammar: Grammar,
    pub both_turns: bool,
    /// Whether a toggle only switches a light on. Every rule holds then too, as it only makes `XX` needless.
    pub lights_stay_on: bool,
    pub slots: [usize; 3],
    pub max_passes: usize,
    /// The light under each pose, among all `lights`.
    pub light_under: Vec<Option<usize>>,
    pub lights: usize,
    pub tracked_lights: u64,
    pub tracked_count: usize,
    toggling: Steps,
    plain: Steps,
}

impl World {
    pub fn new(level: &Level, max_passes: usize) -> Self {
        let offered = [Command::Forward, Command::Jump, Command::Left, Command::Right].map(|block| level.offers(block));
        let (places, successors) = explore(level, offered);
        let lights: FxHashMap<_, _> = far_apart_first(level).into_iter().zip(0..).collect();
        let light_under: Vec<Option<usize>> =
            (0..successors.len()).map(|pose| lights.get(&places[pose / FACINGS]).copied()).collect();
        let bit = |light: usize| if light < MOST_TRACKED { 1 << (POSE_BITS as usize + light) } else { 0 };
        let tracked_lights = (0..lights.len()).fold(0, |set, light| set | bit(light));
        let steps = |mask: u64| -> Steps {
            let stride = |pose: usize| Stride::new(pose, light_under[pose].map_or(0, bit) & mask);
            std::array::from_fn(|symbol| successors.iter().map(|next| stride(next[symbol])).collect())
        };
        // A command that changes no reachable pose can be deleted wherever it stands.
        let acts = |&symbol: &Symbol| successors.iter().enumerate().any(|(pose, next)| next[symbol as usize] != pose);
        Self {
            motions: [Symbol::Forward, Symbol::Jump, Symbol::Left, Symbol::Right].into_iter().filter(acts).collect(),
            grammar: Grammar::new(offered[2] && offered[3]),
            both_turns: offered[2] && offered[3],
            lights_stay_on: level.rules().light == Light::Set,
            slots: level.slots(),
            max_passes,
            toggling: steps(tracked_lights),
            plain: steps(0),
            light_under,
            lights: lights.len(),
            tracked_lights,
            tracked_count: tracked_lights.count_ones() as usize,
        }
    }

    pub fn poses(&self) -> usize {
        self.light_under.len()
    }

    pub fn landmarks(&self) -> u8 {
        Stride(self.tracked_lights).landmarks()
    }

    /// The primitive tables. With `toggling`, each step records the light that it ends on.
    pub fn steps(&self, toggling: bool) -> &Steps {
        if toggling { &self.toggling } else { &self.plain }
    }

    /// The table of a primitive in main, where only a toggle records a light.
    #[inline]
    pub fn steps_in_main(&self, symbol: Symbol) -> &[Stride] {
        &self.steps(symbol == Symbol::Toggle)[symbol as usize]
    }

    /// Whether a block of main, which makes `step` from `pose`, may do anything. Main runs once, so a blocked move
    /// or a toggle off a light could be deleted from it.
    #[inline]
    pub fn acts(&self, symbol: Symbol, pose: usize, step: Stride) -> bool {
        match symbol {
            Symbol::Toggle => self.light_under[pose].is_some(),
            Symbol::Inner | Symbol::Outer => true,
            _ => step.pose() != pose,
        }
    }
}

/// The lights, led by those furthest from the start and from each other. Any order would be sound.
fn far_apart_first(level: &Level) -> Vec<Place> {
    let mut lights: Vec<_> = level.map().lights().into_iter().map(|light| (usize::MAX, light)).collect();
    let mut latest = level.start().place();
    for chosen in 0..MOST_TRACKED.min(lights.len()) {
        for (clearance, (row, col)) in &mut lights[chosen..] {
            *clearance = (row.abs_diff(latest.0) + col.abs_diff(latest.1)).min(*clearance);
        }
        let furthest = (chosen..lights.len()).max_by_key(|&light| lights[light]).expect("a light is left");
        lights.swap(chosen, furthest);
        latest = lights[chosen].1;
    }
    lights.into_iter().map(|(_, light)| light).collect()
}

/// The places of the reachable tiles, and each pose's successor under each primitive.
fn explore(level: &Level, [forward, jump, left, right]: [bool; 4]) -> (Vec<Place>, Vec<[usize; 5]>) {
    const CLOCKWISE_FROM_NORTH: [(isize, isize); FACINGS] = [(-1, 0), (0, 1), (1, 0), (0, -1)];
    let height = |(row, col)| level.map().tile(row, col).map(|tile| tile.height);
    let mut places = vec![level.start().place()];
    let mut tiles = FxHashMap::from_iter([(places[0], 0)]);
    let mut successors = Vec::new();
    while let Some(&place) = places.get(successors.len() / FACINGS) {
        let pose = successors.len();
        let turns = pose % FACINGS;
        let (down, across) = CLOCKWISE_FROM_NORTH[(level.start().facing as usize + turns) % FACINGS];
        let ahead = (place.0.wrapping_add_signed(down), place.1.wrapping_add_signed(across));
        let (here, there) = (height(place), height(ahead));
        let jumpable = here.zip(there).is_some_and(|(here, there)| {
            there == here + 1 || there < here && u32::from(here - there) <= level.rules().max_drop.unwrap_or(u32::MAX)
        });
        let can_face_it = turns == 0 || left || right;
        let [walked, jumped] = [forward && there == here, jump && jumpable].map(|moves| {
            if !(moves && can_face_it) {
                return pose;
            }
            let tile = *tiles.entry(ahead).or_insert_with(|| {
                places.push(ahead);
                places.len() - 1
            });
            tile * FACINGS + turns
        });
        let turned = |offered, by| if offered { pose - turns + (turns + by) % FACINGS } else { pose };
        successors.push([walked, jumped, turned(left, FACINGS - 1), turned(right, 1), pose]);
    }
    (places, successors)
}
