//! The map as tables, and what a block does to the robot. It shares no move with the interpreter.

use super::distance::Distances;
use crate::lightbot::map::{Feature, Place};
use crate::lightbot::slots::Slots;
use crate::lightbot::{Block, Level, Light};
use num_integer::Integer;
use rustc_hash::FxHashMap;

/// A pose is four times its tile's number, plus its facing.
pub(super) type PoseNumber = u16;
/// In place of a pose, where a move depends on the height of a lift.
const BY_HEIGHTS: PoseNumber = PoseNumber::MAX;

pub(crate) struct GeneralWorld {
    pub(super) slots: Slots,
    /// What a slot can hold: the commands that are worth a block, the calls, and `None`, which ends the procedure.
    pub(super) choices: Vec<Option<Block>>,
    /// The longest useful run of `X`: this many more of them change nothing on any tile.
    pub(super) period_of_x: usize,
    pub(super) max_steps: u64,
    pub(super) lights: usize,
    pub(super) has_lifts: bool,
    /// The bits that a robot needs.
    pub(super) bits: usize,
    distances: Option<Distances>,
    start: PoseNumber,
    toggles: bool,
    max_drop: i64,
    tiles: Vec<TileData>,
    /// By pose: the pose one tile ahead, or the same where there is none.
    ahead: Vec<PoseNumber>,
    /// By pose: that after `F`, `J`, `L` and `R`.
    next: Vec<[PoseNumber; 4]>,
}

struct TileData {
    /// By *phase*. A lift goes through its phases, and any other tile stays in the first.
    heights: [u16; 4],
    device: Device,
}

/// What `X` operates on a tile.
#[derive(Clone, Copy)]
enum Device {
    Nothing,
    /// The light at this bit.
    Light(u16),
    /// The lift whose phase is in this bit and the next, with the phase that follows each.
    Lift(u16, [u8; 4]),
    /// The teleport to this tile.
    Teleport(u16),
}

#[derive(Clone, Copy)]
pub(super) struct Robot<const WORDS: usize> {
    pub pose: PoseNumber,
    /// How many lights are off.
    pub dark: u16,
    /// A bit for each light that is off, and then two for each lift.
    pub bits: [u64; WORDS],
    pub steps: u64,
    /// Which of the first 64 lights an `X` has touched since this was cleared.
    pub touched: u64,
}

impl<const WORDS: usize> Robot<WORDS> {
    /// Whether the game would continue in the same way from both, apart from the count of steps.
    pub fn has_state_of(&self, other: &Self) -> bool {
        self.pose == other.pose && self.bits == other.bits
    }

    fn phase(&self, bit: u16) -> usize {
        (self.bits[usize::from(bit) / 64 % WORDS] >> (bit % 64) & 3) as usize
    }

    fn flip(&mut self, bit: u16, mask: u64) {
        self.bits[usize::from(bit) / 64 % WORDS] ^= mask << (bit % 64);
    }
}

impl GeneralWorld {
    pub fn new(level: &Level) -> Self {
        let (map, rules) = (level.map(), level.rules());
        let numbers: FxHashMap<Place, u16> = map.tiles().map(|(place, _)| place).zip(0..).collect();
        let lights = map.lights().len();
        let mut light_bits = 0..;
        let mut lift_bit = lights.next_multiple_of(2) as u16;
        let mut tiles = Vec::new();
        let mut ahead = Vec::new();
        for (place @ (row, col), tile) in map.tiles() {
            let mut heights = [tile.height; 4];
            let device = match tile.feature {
                Feature::Plain => Device::Nothing,
                Feature::Light => Device::Light(light_bits.next().unwrap_or(0)),
                Feature::Teleport(_) => Device::Teleport(numbers[&map.pair_of(place)]),
                Feature::Lift => {
                    heights = [0, 2, 4, 6].map(|rise| if rise == 0 { tile.height } else { (tile.height + rise) % 6 });
                    lift_bit += 2;
                    // A lift that starts above 5 never comes back there.
                    Device::Lift(lift_bit - 2, if tile.height < 6 { [1, 2, 0, 0] } else { [1, 2, 3, 1] })
                }
            };
            tiles.push(TileData { heights, device });
            let clockwise = [(row.wrapping_sub(1), col), (row, col + 1), (row + 1, col), (row, col.wrapping_sub(1))];
            ahead.extend(
                clockwise.iter().zip(0..).map(|(to, facing)| 4 * numbers.get(to).unwrap_or(&numbers[&place]) + facing),
            );
        }
        let period = |tile: &TileData| match tile.device {
            Device::Light(_) if rules.light == Light::Toggle => 2,
            Device::Nothing | Device::Light(_) => 1,
            Device::Teleport(_) => 2,
            Device::Lift(..) => 3,
        };
        let mut world = Self {
            slots: level.all_slots(),
            choices: Vec::new(),
            period_of_x: tiles.iter().map(period).fold(1, |all: usize, one| all.lcm(&one)),
            max_steps: rules.max_steps.unwrap_or(u64::MAX),
            lights,
            has_lifts: tiles.iter().any(TileData::is_lift),
            bits: lift_bit.into(),
            distances: None,
            start: 4 * numbers[&level.start().place()] + level.start().facing as PoseNumber,
            toggles: rules.light == Light::Toggle,
            max_drop: rules.max_drop.unwrap_or(u32::MAX).into(),
            tiles,
            ahead,
            next: Vec::new(),
        };
        world.next = world.poses().map(|pose| world.tabulate(pose)).collect();
        // Rule 1: no move that is blocked everywhere, at every height of the lifts. Deleting it changes nothing.
        let can_act =
            |&block: &Block| block == Block::Light || world.poses().any(|pose| world.may_lead(pose, block) != pose);
        let commands: Vec<_> = level.commands.iter().copied().filter(can_act).collect();
        let calls = &Block::CALLS[..world.slots.of_procedures().len()];
        world.choices = commands.iter().chain(calls).copied().map(Some).chain([None]).collect();
        world.distances = rules.max_steps.map(|_| world.distances(&commands));
        world
    }

    fn distances(&self, commands: &[Block]) -> Distances {
        let mut leading_to = vec![Vec::new(); self.poses().len()];
        let mut on_lights = Vec::new();
        for pose in self.poses() {
            for next in commands.iter().map(|&command| self.may_lead(pose, command)).filter(|&next| next != pose) {
                leading_to[usize::from(next)].push(pose.into());
            }
            if let Device::Light(light) = self.tile(pose).device {
                on_lights.push((pose.into(), light.into()));
            }
        }
        Distances::new(self.lights, &leading_to, on_lights)
    }

    pub(super) fn poses(&self) -> std::ops::Range<PoseNumber> {
        0..self.ahead.len() as PoseNumber
    }

    fn tile(&self, pose: PoseNumber) -> &TileData {
        &self.tiles[usize::from(pose / 4)]
    }

    fn tabulate(&self, pose: PoseNumber) -> [PoseNumber; 4] {
        let is_by_heights = self.tile(pose).is_lift() || self.tile(self.ahead[usize::from(pose)]).is_lift();
        let moved = |block| if is_by_heights { BY_HEIGHTS } else { self.may_lead(pose, block) };
        [moved(Block::Forward), moved(Block::Jump), self.may_lead(pose, Block::Left), self.may_lead(pose, Block::Right)]
    }

    fn can_move(&self, block: Block, from: u16, to: u16) -> bool {
        let drop = i64::from(from) - i64::from(to);
        if block == Block::Forward { drop == 0 } else { drop == -1 || (1..=self.max_drop).contains(&drop) }
    }

    /// Where a command leads if each lift may have any of its heights.
    fn may_lead(&self, pose: PoseNumber, block: Block) -> PoseNumber {
        let ahead = self.ahead[usize::from(pose)];
        let facing = pose % 4;
        let from = |&from: &u16| self.tile(ahead).heights.iter().any(|&to| self.can_move(block, from, to));
        match (block, self.tile(pose).device) {
            (Block::Forward | Block::Jump, _) if self.tile(pose).heights.iter().any(from) => ahead,
            (Block::Left, _) => pose - facing + (facing + 3) % 4,
            (Block::Right, _) => pose - facing + (facing + 1) % 4,
            (Block::Light, Device::Teleport(tile)) => 4 * tile + facing,
            _ => pose,
        }
    }

    pub(super) fn robot<const WORDS: usize>(&self) -> Robot<WORDS> {
        let mut robot = Robot { pose: self.start, dark: self.lights as u16, bits: [0; WORDS], steps: 0, touched: 0 };
        (0..robot.dark).for_each(|light| robot.flip(light, 1));
        robot
    }

    /// Executes a command, and says whether all the lights are then on.
    #[inline(always)]
    pub(super) fn step<const WORDS: usize>(&self, command: Block, robot: &mut Robot<WORDS>) -> bool {
        robot.steps += 1;
        if command == Block::Light {
            return self.operate(robot);
        }
        robot.pose = match self.next[usize::from(robot.pose)][command as usize % 4] {
            BY_HEIGHTS => self.move_by_heights(command, robot),
            pose => pose,
        };
        false
    }

    #[inline(always)]
    fn operate<const WORDS: usize>(&self, robot: &mut Robot<WORDS>) -> bool {
        match self.tile(robot.pose).device {
            Device::Nothing => {}
            Device::Light(bit) => {
                let was_dark = robot.phase(bit) & 1 == 1;
                if was_dark || self.toggles {
                    robot.flip(bit, 1);
                    robot.dark = if was_dark { robot.dark - 1 } else { robot.dark + 1 };
                }
                robot.touched |= 1u64.checked_shl(bit.into()).unwrap_or(0);
            }
            Device::Lift(bit, next) => {
                let phase = robot.phase(bit);
                robot.flip(bit, phase as u64 ^ u64::from(next[phase]));
            }
            Device::Teleport(tile) => robot.pose = 4 * tile + robot.pose % 4,
        }
        robot.dark == 0
    }

    fn move_by_heights<const WORDS: usize>(&self, command: Block, robot: &Robot<WORDS>) -> PoseNumber {
        let height = |pose| match self.tile(pose) {
            TileData { heights, device: Device::Lift(bit, _) } => heights[robot.phase(*bit)],
            tile => tile.heights[0],
        };
        let ahead = self.ahead[usize::from(robot.pose)];
        if self.can_move(command, height(robot.pose), height(ahead)) { ahead } else { robot.pose }
    }

    /// Whether the limit on steps still allows a win.
    #[inline]
    pub(super) fn is_in_time<const WORDS: usize>(&self, robot: &Robot<WORDS>) -> bool {
        let to_win = |distances: &Distances| distances.to_win(robot.pose.into(), robot.bits[0], robot.dark);
        self.distances.as_ref().is_none_or(|distances| robot.steps + to_win(distances) <= self.max_steps)
    }
}

impl TileData {
    fn is_lift(&self) -> bool {
        matches!(self.device, Device::Lift(..))
    }
}
