//! Makes the table of a level. A new kind of tile is a change to this file, and to no search.

use super::lifts::{Ground, Lifts};
use super::{NO_LIGHT, ON_LIFTS, Robot, Row, State, Table};
use crate::lightbot::map::{Feature, Place, Tile};
use crate::lightbot::{Colour, Command, Level, Light, Rules};
use indexmap::IndexSet;
use num_integer::Integer;
use rustc_hash::{FxBuildHasher, FxHashMap};

/// The heights of the lifts become part of the state if that gives at most this many states.
const MAX_STATES: usize = 1 << 15;
const FACINGS: usize = 4;

impl Table {
    pub(in crate::lightbot) fn new(level: &Level) -> Self {
        let every_state = Self::of_every_tile(level);
        let mut table = every_state.with_reachable_states().unwrap_or(every_state);
        // A step that changes nothing in any state can be deleted wherever it stands.
        let acts = |&step: &Command| step == Command::Light || table.states().any(|at| table.may_lead(at, step) != at);
        table.steps = table.steps.iter().copied().filter(acts).collect();
        // So can a block of a colour that the robot never has.
        let is_worn = |&colour: &Colour| table.states().any(|state| table.colour(state) == Some(colour));
        table.colours = table.colours.iter().copied().filter(is_worn).collect();
        table
    }

    /// The table with a state for each tile, facing and colour, in which the robot carries the lifts.
    fn of_every_tile(level: &Level) -> Self {
        // Every field is named, so that a new one does not compile until it is decided what it does to the table.
        let Level { id: _, map, start, slots: _, commands, rules } = level;
        let Rules { light, max_drop, max_steps: _, colours: offered_colours, repeats: _ } = *rules;
        // No block can tell a colour that is not on offer from none.
        let paints = map.paints().filter(|&paint| offered_colours.contains(paint));
        let colours = Vec::from_iter([None].into_iter().chain(paints.map(Some)));
        let tiles: FxHashMap<Place, usize> = map.tiles().map(|(place, _)| place).zip(0..).collect();
        let state_of = |place: Place, facing: usize, colour: Option<Colour>| {
            let colour = colours.iter().position(|&known| known == colour)?;
            Some(((tiles.get(&place)? * colours.len() + colour) * FACINGS + facing % FACINGS) as State)
        };
        let lights = map.lights();
        let mut lifts = Lifts {
            ground: Vec::new(),
            max_drop: max_drop.unwrap_or(u32::MAX),
            end_of_bits: lights.len().next_multiple_of(2),
        };
        let mut rows = Vec::new();
        for (place @ (row, col), tile) in map.tiles() {
            let lift = (tile.feature == Feature::Lift).then_some(lifts.end_of_bits as u16);
            lifts.end_of_bits += 2 * usize::from(lift.is_some());
            let clockwise = [(row.wrapping_sub(1), col), (row, col + 1), (row + 1, col), (row, col.wrapping_sub(1))];
            for (colour, facing) in itertools::iproduct!(colours.iter().copied(), 0..FACINGS) {
                let here = rows.len() as State;
                let after_x = match tile.feature {
                    Feature::Plain | Feature::Light => Some(here),
                    Feature::Lift => Some(ON_LIFTS),
                    Feature::Teleport(_) => state_of(map.pair_of(place), facing, colour),
                    Feature::Paint(paint) => state_of(
                        place,
                        facing,
                        Some(paint).filter(|_| colour != Some(paint) && colours.contains(&Some(paint))),
                    ),
                };
                let turned = |quarters| state_of(place, facing + quarters, colour);
                let next = [Some(ON_LIFTS), Some(ON_LIFTS), turned(3), turned(1), after_x];
                let light = lights.binary_search(&place).map_or(NO_LIGHT, |light| light as u16);
                rows.push(Row { next: next.map(|state| state.expect("the tile has that state")), light, colour });
                let ahead = state_of(clockwise[facing], facing, colour).unwrap_or(here);
                lifts.ground.push(Ground { heights: heights_by_phase(tile), place: lift, ahead });
            }
        }
        for ((row, here), state) in rows.iter_mut().zip(&lifts.ground).zip(0..) {
            if here.place.or(lifts.ground[usize::from(here.ahead)].place).is_none() {
                row.next[..2]
                    .copy_from_slice(&[Command::Forward, Command::Jump].map(|step| lifts.may_lead(state, step)));
            }
        }
        let period = |(_, tile): (Place, Tile)| match tile.feature {
            Feature::Light if light == Light::Toggle => 2,
            Feature::Plain | Feature::Light => 1,
            Feature::Teleport(_) | Feature::Paint(_) => 2,
            Feature::Lift => 3,
        };
        Self {
            rows,
            start: state_of(start.place(), start.facing as usize, None).expect("the start is on a tile"),
            lifts: map.has_lifts().then_some(lifts),
            toggles: light == Light::Toggle,
            lights: lights.len(),
            steps: commands.iter().copied().filter(|command| command.is_step()).collect(),
            colours: offered_colours.iter().collect(),
            period_of_x: map.tiles().map(period).fold(1, |all: usize, one| all.lcm(&one)),
        }
    }

    /// The complete table of the states that the robot can reach, numbered from the start on, unless they are too many.
    fn with_reachable_states(&self) -> Option<Self> {
        const WORDS: usize = 4;
        if self.words() > WORDS {
            return None;
        }
        let start: Robot<WORDS> = self.robot();
        let mut states = IndexSet::<_, FxBuildHasher>::from_iter([(start.state, start.bits)]);
        let mut rows = Vec::new();
        while let Some(&(state, bits)) = states.get_index(rows.len()) {
            let row = self.rows[usize::from(state)];
            let mut next = [rows.len() as State; 5];
            for &step in &self.steps {
                let mut robot = Robot { state, bits, ..start };
                // The lights stay as they are, so that the bits differ only in the lifts.
                robot.state = match (row.next[step as usize], &self.lifts) {
                    (ON_LIFTS, Some(lifts)) => lifts.step(step, &mut robot),
                    (next, _) => next,
                };
                next[step as usize] = states.insert_full((robot.state, robot.bits)).0 as State;
            }
            rows.push(Row { next, ..row });
            if states.len() > MAX_STATES {
                return None;
            }
        }
        Some(Self { rows, start: 0, lifts: None, steps: self.steps.clone(), colours: self.colours.clone(), ..*self })
    }
}

/// A lift that starts above 5 never comes back there, so it has four heights.
fn heights_by_phase(tile: Tile) -> [u16; 4] {
    let raised = |phase: usize| (tile.height + 2 * phase as u16) % 6;
    std::array::from_fn(|phase| if phase > 0 && tile.feature == Feature::Lift { raised(phase) } else { tile.height })
}
