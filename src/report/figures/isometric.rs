//! A level in isometric view, with its program as blocks in their slots: still or animated.

use super::camera::Camera;
use super::drawing::Drawing;
use super::font::EM;
use super::picture::{Lettering, Picture, corners, key_entry, swatch};
use super::style::{BLUE, GREEN, GREY, HAIRLINE, INK, LIGHT_OFF, LIGHT_ON, ORANGE, PALE, PLAIN_TILE, THIN, WHITE};
use super::{font, render};
use crate::core::{Result, counted};
use crate::formats::page::Page;
use crate::lightbot::interpreter::{Change, trace};
use crate::lightbot::map::{Facing, Feature, Place, Pose, Tile};
use crate::lightbot::program::PROCEDURE_NAMES;
use crate::lightbot::rules::is_default;
use crate::lightbot::{Block, Command, Ending, Level, Program};
use itertools::Itertools;
use plotters::prelude::RGBColor;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

const SLOT: i32 = EM * 8 / 5;
/// The room for the name of a procedure.
const NAME: i32 = 3 * EM;
/// Of a procedure with more slots, only those up to its last block are shown.
const MAX_SLOTS_SHOWN: usize = 64;
const FEWEST_SLOTS_SHOWN: usize = 16;
/// A run with more steps shows only every k-th step, so that it has about this many frames.
const MAX_FRAMES: u64 = 600;
const LEFT_FACE: RGBColor = RGBColor(160, 160, 160);
const RIGHT_FACE: RGBColor = RGBColor(128, 128, 128);
const EDGE: RGBColor = RGBColor(70, 70, 70);
/// An arrow, in tiles ahead and aside.
const ROBOT: [(f64, f64); 7] =
    [(0.44, 0.0), (0.02, 0.34), (0.02, 0.14), (-0.38, 0.14), (-0.38, -0.14), (0.02, -0.14), (0.02, -0.34)];

#[derive(Clone)]
struct Scene {
    level: Arc<Level>,
    program: Arc<Program>,
    pose: Pose,
    lit: HashSet<Place>,
    /// The heights of the lifts that have moved.
    lifted: HashMap<Place, u16>,
    /// The procedure and slot of the block that has just run.
    running: Option<(usize, usize)>,
    /// How far an animation has got.
    progress: Option<String>,
}

impl Scene {
    fn at_start(level: &Level, program: &Program) -> Self {
        Self {
            level: Arc::new(level.clone()),
            program: Arc::new(program.clone()),
            pose: level.start(),
            lit: HashSet::new(),
            lifted: HashMap::new(),
            running: None,
            progress: None,
        }
    }

    fn drawing(self) -> Drawing {
        let level = Arc::clone(&self.level);
        let blocks = self.program.blocks() as u64;
        let hides_slots = !self.slots_shown().eq(*level.all_slots());
        let size = if blocks > 0 { counted(blocks, "block") } else { "no program".into() };
        let mut drawing =
            Drawing::new(format!("Level {}: {size}", level.id()), move |width, _| Ok(self.lay_out(width)));
        if hides_slots {
            drawing.remark(format!("The slots are {}.", level.all_slots()));
        }
        name_rules(&mut drawing, &level);
        drawing
    }

    fn lay_out(&self, width: i32) -> Picture {
        let mut picture = Picture::new(width, 0);
        let map = self.level.map();
        if let Some(progress) = &self.progress {
            picture.append_text(&font::fitted(progress, width), Lettering::CENTRED);
        }
        picture.append(self.view(width));
        let arrow = ROBOT.map(|(ahead, aside)| ((ahead * 44.0) as i32, (aside * 44.0) as i32));
        let robot = key_entry("Robot", |symbol| symbol.outlined(arrow.into(), INK, WHITE));
        let mut key = vec![swatch("Light off", LIGHT_OFF), robot];
        key.extend(self.progress.is_some().then(|| swatch("Light on", LIGHT_ON)));
        key.extend(map.has_lifts().then(|| swatch("Lift (↕)", GREEN)));
        key.extend(map.has_teleports().then(|| swatch("Teleport (a letter)", ORANGE)));
        picture.append_key(key, EM);
        picture.height += EM / 4;
        picture.append(self.slots(width));
        let calls = if self.level.all_slots().are_classic() { "P1 and P2" } else { "P1 to P4" };
        let letters = format!("F\u{a0}forward, J\u{a0}jump, L\u{a0}left, R\u{a0}right, X\u{a0}light, {calls} call");
        picture.append_text(&letters, Lettering::CENTRED);
        picture
    }

    fn slots_shown(&self) -> impl Iterator<Item = usize> {
        let filled = |blocks: &[Block]| blocks.len().max(1).next_multiple_of(FEWEST_SLOTS_SHOWN);
        let slots = (*self.level.all_slots()).into_iter().zip(self.program.procedures());
        slots.map(move |(slots, blocks)| if slots > MAX_SLOTS_SHOWN { slots.min(filled(blocks)) } else { slots })
    }

    fn height(&self, place: Place, tile: Tile) -> u16 {
        self.lifted.get(&place).copied().unwrap_or(tile.height)
    }

    fn view(&self, width: i32) -> Picture {
        let (camera, height) = Camera::new(&self.level, width);
        let map = self.level.map();
        let mut picture = Picture::new(width, height.max(3 * EM));
        for (place, tile) in map.tiles().sorted_by_key(|&(place, _)| camera.nearness(place)) {
            let height = self.height(place, tile);
            let up = camera.elevation(height);
            let [back, right, front, left] = camera.corners(place, up);
            let [_, right_foot, front_foot, left_foot] = camera.corners(place, 0.0);
            picture.outlined(vec![left, front, front_foot, left_foot], LEFT_FACE, EDGE);
            picture.outlined(vec![right, front, front_foot, right_foot], RIGHT_FACE, EDGE);
            picture.outlined(vec![back, right, front, left], tile_colour(tile, self.lit.contains(&place)), EDGE);
            // A line for each unit of height, so that it can be counted.
            for below in camera.elevations_below(height) {
                picture.line(camera.corners(place, below)[1..].into(), EDGE, HAIRLINE);
            }
            let centre = camera.project(place.0 as f64, place.1 as f64, up);
            match sign(tile) {
                Some(sign) if front.1 - back.1 >= EM => picture.text(&sign, centre, Lettering::CENTRED),
                Some(_) => picture.disc(centre, (front.1 - back.1) / 5, INK),
                None => {}
            }
        }
        // The robot goes last, so that no tower hides it.
        let Pose { row, col, facing } = self.pose;
        let up = map.tile(row, col).map_or(0.0, |tile| camera.elevation(self.height((row, col), tile)));
        let (south, east) = heading(facing);
        let on_tile = |(ahead, aside): (f64, f64)| {
            camera.project(row as f64 + ahead * south + aside * east, col as f64 + ahead * east - aside * south, up)
        };
        picture.outlined(ROBOT.map(on_tile).into(), INK, WHITE);

        let (right, down) = camera.flat(-1.0, 0.0);
        let towards_north = |length: f64| (EM * 3 / 2 + (length * right) as i32, EM + (length * down) as i32);
        picture.line(vec![towards_north(-36.0), towards_north(0.0)], GREY, THIN);
        picture.arrowhead(towards_north(-36.0), towards_north(6.0), EM / 3, GREY);
        picture.text("N", towards_north(26.0), Lettering::CENTRED);
        picture
    }

    fn slots(&self, width: i32) -> Picture {
        let per_line = self.slots_shown().max().unwrap_or(0).min(((width - NAME) / SLOT) as usize).max(1);
        let mut picture = Picture::new(NAME + SLOT * per_line as i32, 0);
        for (procedure, slots) in self.slots_shown().enumerate().filter(|(_, slots)| *slots > 0) {
            let top = picture.height;
            picture.text(PROCEDURE_NAMES[procedure], (NAME - EM / 3, top + SLOT / 2), Lettering::RIGHT);
            for slot in 0..slots {
                let (x, y) = (NAME + (slot % per_line) as i32 * SLOT, top + (slot / per_line) as i32 * SLOT);
                let block = self.program.procedures()[procedure].get(slot);
                let colour = match block.map(|block| block.command()) {
                    None => PALE,
                    Some(_) if self.running == Some((procedure, slot)) => INK,
                    Some(Some(Command::Forward | Command::Jump)) => BLUE,
                    Some(Some(Command::Left | Command::Right)) => WHITE,
                    Some(Some(Command::Light)) => LIGHT_ON,
                    Some(_) => ORANGE,
                };
                let square = corners((x + 3, y + 3), (x + SLOT - 3, y + SLOT - 3));
                picture.outlined(square, colour, if block.is_some() { INK } else { PALE });
                if let Some(block) = block {
                    let text = block.callee().map_or(block.to_string(), |callee| PROCEDURE_NAMES[callee].to_owned());
                    picture.text(&text, (x + SLOT / 2, y + SLOT / 2), Lettering::on(colour));
                }
            }
            picture.height += slots.div_ceil(per_line) as i32 * SLOT + EM / 8;
        }
        picture
    }
}

pub(super) fn tile_colour(tile: Tile, is_lit: bool) -> RGBColor {
    match tile.feature {
        Feature::Plain => PLAIN_TILE,
        Feature::Light if is_lit => LIGHT_ON,
        Feature::Light => LIGHT_OFF,
        Feature::Lift => GREEN,
        Feature::Teleport(_) | Feature::Paint(_) => ORANGE,
    }
}

/// The symbol that identifies a lift or a teleport without its colour.
pub(super) fn sign(tile: Tile) -> Option<String> {
    match tile.feature {
        Feature::Plain | Feature::Light => None,
        Feature::Lift => Some("↕".into()),
        Feature::Teleport(letter) => Some(letter.into()),
        Feature::Paint(colour) => Some(colour.letter().to_ascii_uppercase().into()),
    }
}

/// Names any rules that differ from the classic game, because a picture may be copied without its caption.
pub(super) fn name_rules(drawing: &mut Drawing, level: &Level) {
    if !is_default(&level.rules()) {
        drawing.remark(format!("With {}.", level.rules().phrases().join(", ")));
    }
}

/// One step ahead, in rows and columns.
pub(super) fn heading(facing: Facing) -> (f64, f64) {
    [(-1.0, 0.0), (0.0, 1.0), (1.0, 0.0), (0.0, -1.0)][facing as usize]
}

pub(crate) fn still(level: &Level, program: Option<&Program>) -> Drawing {
    Scene::at_start(level, program.unwrap_or(&Program::default())).drawing()
}

/// The bytes of a GIF of the whole run. `reach` is told how many frames are done, and of how many.
pub(crate) fn animation(
    level: &Level,
    program: &Program,
    page: &Page,
    title: Option<&str>,
    reach: impl Fn(usize, usize),
) -> Result<Vec<u8>> {
    let outcome = trace(level, program, |_| {})?;
    let every = outcome.steps.div_ceil(MAX_FRAMES).max(1);
    let mut scene = Scene { progress: Some("At the start".into()), ..Scene::at_start(level, program) };
    // Scenes are small and pictures are not, so the pictures are made one at a time.
    let mut frames = vec![(scene.clone(), 100)];
    let mut step = 0;
    trace(level, program, |event| {
        if !event.is_step() {
            return;
        }
        step += 1;
        scene.pose = event.pose;
        scene.running = Some((event.procedure, event.slot));
        if event.switched().is_some() && !scene.lit.remove(&event.pose.place()) {
            scene.lit.insert(event.pose.place());
        }
        if let Some(Change::Lifted(height)) = event.change {
            scene.lifted.insert(event.pose.place(), height);
        }
        if step % every == 0 {
            let pass = if event.pass > 0 { format!(", pass {}", event.pass) } else { String::new() };
            scene.progress = Some(format!("Step {step}{pass}"));
            frames.push((scene.clone(), if outcome.steps > 60 { 12 } else { 30 }));
        }
    })?;
    let ending = match outcome.ending {
        Ending::Won => "Won",
        Ending::Ended if outcome.out_of_steps => "The steps run out",
        Ending::Ended => "The program ends",
        Ending::LoopsForever => "It loops for ever",
    };
    scene.progress = Some(ending.into());
    frames.push((scene, 250));
    let count = frames.len();
    render::gif(frames.into_iter().enumerate().map(|(done, (scene, delay))| {
        reach(done, count);
        let mut drawing = scene.drawing();
        drawing.title = title.map_or(drawing.title, Into::into);
        Ok((drawing.print(page)?, delay))
    }))
}
