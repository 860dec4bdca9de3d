//! A level in isometric view, with its program as blocks in their slots: still or animated.

use super::camera::Camera;
use super::picture::Picture;
use super::render;
use super::style::{BLUE, GREEN, GREY, INK, ORANGE, PALE, SKY, VERMILION, YELLOW, shortened};
use crate::error::Result;
use crate::lightbot::interpreter::{Event, trace};
use crate::lightbot::map::{Facing, Pose};
use crate::lightbot::program::PROCEDURE_NAMES;
use crate::lightbot::{Block, Ending, Level, Program};
use plotters::prelude::{Color, RGBColor, WHITE};
use plotters::style::text_anchor::HPos;
use std::collections::HashSet;

const WIDTH: i32 = 640;
/// The box that the map is fitted into: left, top, width and height.
const VIEW: (f64, f64, f64, f64) = (20.0, 50.0, 600.0, 300.0);
const SLOT: i32 = 34;
const SLOTS_PER_LINE: usize = 16;
/// A longer run shows only every so-manieth step.
const MAX_FRAMES: u64 = 600;
const LEFT_FACE: RGBColor = RGBColor(196, 196, 196);
const RIGHT_FACE: RGBColor = RGBColor(166, 166, 166);

#[derive(Clone)]
struct Scene<'a> {
    level: &'a Level,
    program: &'a Program,
    camera: Camera,
    pose: Pose,
    lit: HashSet<(usize, usize)>,
    /// The procedure and slot of the block that has just run.
    running: Option<(usize, usize)>,
    remark: String,
}

impl<'a> Scene<'a> {
    fn at_start(level: &'a Level, program: &'a Program) -> Self {
        let remark = if program.blocks() > 0 { format!("{} blocks", program.blocks()) } else { "no program".into() };
        Self {
            level,
            program,
            camera: Camera::new(level, VIEW),
            pose: level.start(),
            lit: HashSet::new(),
            running: None,
            remark,
        }
    }

    fn picture(&self) -> Picture {
        let lines: usize = self.level.slots().iter().map(|slots| slots.div_ceil(SLOTS_PER_LINE)).sum();
        let slots_top = (VIEW.1 + VIEW.3) as i32 + 44;
        let mut picture = Picture::new(WIDTH, slots_top + lines as i32 * (SLOT + 6) + 34);
        picture.label(
            &format!("Level {}: {}", shortened(self.level.id(), 24), self.remark),
            (WIDTH / 2, 22),
            20.0,
            HPos::Center,
            INK,
        );
        self.draw_map(&mut picture);
        for (x, text, colour) in [(150, "Light off", SKY), (270, "Light on", YELLOW), (390, "Robot", VERMILION)] {
            picture.rectangle((x, slots_top - 31), (14, 14), colour.filled());
            picture.label(text, (x + 20, slots_top - 24), 15.0, HPos::Left, INK);
        }
        self.draw_slots(&mut picture, slots_top);
        let key = "F forward, J jump, L left, R right, X light, P1 and P2 call";
        picture.label(key, (WIDTH / 2, picture.size.1 as i32 - 16), 14.0, HPos::Center, GREY);
        picture
    }

    fn draw_map(&self, picture: &mut Picture) {
        let (camera, map) = (self.camera, self.level.map());
        let mut tiles: Vec<_> = map.tiles().collect();
        tiles.sort_by_key(|&(place, _)| camera.nearness(place));
        for (place, tile) in tiles {
            let up = camera.elevation(tile.height);
            let [back, right, front, left] = camera.corners(place, up);
            let [_, right_foot, front_foot, left_foot] = camera.corners(place, 0.0);
            let top = match (tile.light, self.lit.contains(&place)) {
                (false, _) => PALE,
                (true, false) => SKY,
                (true, true) => YELLOW,
            };
            let faces = [
                ([left, front, front_foot, left_foot], LEFT_FACE),
                ([right, front, front_foot, right_foot], RIGHT_FACE),
                ([back, right, front, left], top),
            ];
            for (corners, colour) in faces {
                picture.polygon(corners.into(), colour);
                picture.line([&corners[..], &corners[..1]].concat(), GREY, 1);
            }
            // A line for each unit of height, so that it can be counted.
            camera.seams(tile.height).for_each(|seam| picture.line(camera.corners(place, seam)[1..].into(), GREY, 1));
        }
        // The robot goes last, so that no tower hides it.
        let up = map.tile(self.pose.row, self.pose.col).map_or(0.0, |tile| camera.elevation(tile.height));
        let (south, east) = heading(self.pose.facing);
        let on_tile = |(ahead, aside): (f64, f64)| {
            camera.project(
                self.pose.row as f64 + ahead * south + aside * east,
                self.pose.col as f64 + ahead * east - aside * south,
                up,
            )
        };
        picture.polygon(
            [(0.44, 0.0), (0.02, 0.34), (0.02, 0.14), (-0.38, 0.14), (-0.38, -0.14), (0.02, -0.14), (0.02, -0.34)]
                .map(on_tile)
                .into(),
            VERMILION,
        );

        let towards_north =
            |length: f64| (50 + (length * camera.north().0) as i32, 60 + (length * camera.north().1) as i32);
        picture.line(vec![towards_north(-16.0), towards_north(8.0)], GREY, 2);
        picture.label("N", towards_north(18.0), 16.0, HPos::Center, GREY);
    }

    fn draw_slots(&self, picture: &mut Picture, mut top: i32) {
        for (procedure, slots) in self.level.slots().into_iter().enumerate().filter(|(_, slots)| *slots > 0) {
            picture.label(PROCEDURE_NAMES[procedure], (56, top + SLOT / 2), 16.0, HPos::Right, INK);
            for slot in 0..slots {
                let corner = (
                    66 + (slot % SLOTS_PER_LINE) as i32 * (SLOT + 1),
                    top + (slot / SLOTS_PER_LINE) as i32 * (SLOT + 6),
                );
                let block = self.program.procedures()[procedure].get(slot);
                let (colour, ink) = match block {
                    None => (PALE, INK),
                    Some(_) if self.running == Some((procedure, slot)) => (INK, WHITE),
                    Some(Block::Forward | Block::Jump) => (BLUE, WHITE),
                    Some(Block::Left | Block::Right) => (GREEN, WHITE),
                    Some(Block::Light) => (YELLOW, INK),
                    Some(Block::Call1 | Block::Call2) => (ORANGE, INK),
                };
                picture.rectangle(corner, (SLOT - 2, SLOT - 2), colour.filled());
                if let Some(block) = block {
                    let text = block
                        .callee()
                        .map_or_else(|| block.letter().to_string(), |callee| PROCEDURE_NAMES[callee].into());
                    picture.label(&text, (corner.0 + SLOT / 2 - 1, corner.1 + SLOT / 2 - 1), 19.0, HPos::Center, ink);
                }
            }
            top += slots.div_ceil(SLOTS_PER_LINE) as i32 * (SLOT + 6);
        }
    }
}

/// One step ahead, in rows and columns.
pub(super) fn heading(facing: Facing) -> (f64, f64) {
    [(-1.0, 0.0), (0.0, 1.0), (1.0, 0.0), (0.0, -1.0)][facing as usize]
}

pub(crate) fn still(level: &Level, program: Option<&Program>) -> Picture {
    Scene::at_start(level, program.unwrap_or(&Program::default())).picture()
}

/// The bytes of a GIF of the whole run. `reach` is told how many frames are done, and of how many.
pub(crate) fn animation(level: &Level, program: &Program, reach: impl Fn(usize, usize)) -> Result<Vec<u8>> {
    let outcome = trace(level, program, |_| {})?;
    let every = outcome.steps.div_ceil(MAX_FRAMES).max(1);
    let mut scene = Scene::at_start(level, program);
    // Scenes are small and pictures are not, so the pictures are made one at a time.
    let mut frames = vec![(scene.clone(), 100)];
    let mut step = 0;
    trace(level, program, |event: Event| {
        if event.block.callee().is_some() {
            return;
        }
        step += 1;
        (scene.pose, scene.running) = (event.pose, Some((event.procedure, event.slot)));
        if event.switched.is_some() && !scene.lit.remove(&event.pose.place()) {
            scene.lit.insert(event.pose.place());
        }
        if step % every == 0 {
            scene.remark =
                if event.pass > 0 { format!("step {step}, pass {}", event.pass) } else { format!("step {step}") };
            frames.push((scene.clone(), if outcome.steps > 60 { 12 } else { 30 }));
        }
    })?;
    scene.remark = match outcome.ending {
        Ending::Won => format!("won with {} blocks", program.blocks()),
        Ending::Ended => "the program ends".into(),
        Ending::LoopsForever => "it loops for ever".into(),
    };
    frames.push((scene, 250));
    let count = frames.len();
    render::gif(frames.into_iter().enumerate().map(|(done, (scene, delay))| {
        reach(done, count);
        (scene.picture(), delay)
    }))
}
