//! The state of a game, and what each step does to it.

use crate::lightbot::map::{Facing, Feature, Place, Pose, Tile};
use crate::lightbot::{Colour, Command, Level, Light, Rules};
use std::collections::BTreeMap;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct Game {
    pub pose: Pose,
    pub colour: Option<Colour>,
    /// For each row of the map, a bit for each column whose light is on.
    lit: Vec<u64>,
    /// The height of each lift.
    lifts: BTreeMap<Place, u16>,
}

/// What an `X` has changed, other than the robot's place.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Change {
    /// The light is now on, or now off.
    Switched(bool),
    /// The lift now has this height.
    Lifted(u16),
    /// The robot now has this colour, or none.
    Painted(Option<Colour>),
}

impl Game {
    pub fn new(level: &Level) -> Self {
        let lifts = level.map().tiles().filter(|(_, tile)| tile.feature == Feature::Lift);
        let lifts = lifts.map(|(place, tile)| (place, tile.height)).collect();
        Self { pose: level.start(), colour: None, lit: vec![0; level.map().rows()], lifts }
    }

    pub fn lights_on(&self) -> usize {
        self.lit.iter().map(|row| row.count_ones() as usize).sum()
    }

    pub fn has_lifts(&self) -> bool {
        !self.lifts.is_empty()
    }

    /// About how much memory a copy takes.
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&self.lit[..]) + self.lifts.len() * 2 * size_of::<(Place, u16)>()
    }

    /// Executes `F`, `J`, `L` or `R`.
    pub fn go(&mut self, level: &Level, command: Command) {
        let ahead = self.pose.ahead();
        let heights = self.height(level, self.pose).zip(self.height(level, ahead));
        let moves = heights.is_some_and(|(here, there)| is_open_to(command, level.rules(), here, there));
        self.pose = if moves { ahead } else { turned(self.pose, command) };
    }

    /// Executes `X` on the tile under the robot.
    pub fn operate(&mut self, level: &Level, feature: Feature) -> Option<Change> {
        let place @ (row, col) = self.pose.place();
        match feature {
            Feature::Plain => None,
            Feature::Light => {
                let was_on = self.lit[row] >> col & 1 == 1;
                (!was_on || level.rules().light == Light::Toggle).then(|| {
                    self.lit[row] ^= 1 << col;
                    Change::Switched(!was_on)
                })
            }
            Feature::Lift => self.lifts.get_mut(&place).map(|height| {
                *height = Tile::lifted(*height);
                Change::Lifted(*height)
            }),
            Feature::Teleport(_) => {
                self.pose = self.pose.at(level.map().pair_of(place));
                None
            }
            Feature::Paint(colour) => {
                self.colour = Some(colour).filter(|_| self.colour != Some(colour));
                Some(Change::Painted(self.colour))
            }
        }
    }

    fn height(&self, level: &Level, pose: Pose) -> Option<u16> {
        self.lifts.get(&pose.place()).copied().or(level.map().tile(pose.row, pose.col).map(|tile| tile.height))
    }
}

/// Whether the command takes the robot from one height onto the tile ahead.
pub(in crate::lightbot) fn is_open_to(command: Command, rules: Rules, from: u16, to: u16) -> bool {
    match command {
        Command::Forward => to == from,
        Command::Jump => to == from + 1 || to < from && rules.max_drop.is_none_or(|most| u32::from(from - to) <= most),
        _ => false,
    }
}

/// The pose after a command that does not move the robot.
pub(in crate::lightbot) fn turned(pose: Pose, command: Command) -> Pose {
    let quarters_clockwise = match command {
        Command::Left => 3,
        Command::Right => 1,
        _ => 0,
    };
    Pose { facing: Facing::CLOCKWISE[(pose.facing as usize + quarters_clockwise) % 4], ..pose }
}
