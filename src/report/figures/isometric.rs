//! A level in isometric view, with its program as blocks in their slots: still or animated.

use super::camera::Camera;
use super::drawing::Drawing;
use super::font::EM;
use super::picture::{KeyEntry, Lettering, Picture, key_entry, swatch};
use super::style::{GREEN, GREY, HAIRLINE, INK, LIGHT_OFF, LIGHT_ON, ORANGE, PLAIN_TILE, THIN, WHITE, paint};
use super::{font, render, slots};
use crate::core::{Result, counted};
use crate::formats::page::Page;
use crate::lightbot::interpreter::{Change, trace};
use crate::lightbot::map::{Facing, Feature, Map, Place, Pose, Tile};
use crate::lightbot::rules::is_default;
use crate::lightbot::{Colour, Ending, Level, Program};
use itertools::Itertools;
use plotters::prelude::RGBColor;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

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
    colour: Option<Colour>,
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
            colour: None,
            lit: HashSet::new(),
            lifted: HashMap::new(),
            running: None,
            progress: None,
        }
    }

    fn drawing(self) -> Drawing {
        let level = Arc::clone(&self.level);
        let blocks = self.program.blocks() as u64;
        let hides_slots = slots::shown(&level, &self.program) != *level.all_slots();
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
        key.extend(paint_key(map));
        picture.append_key(key, EM);
        picture.height += EM / 4;
        picture.append(slots::picture(&self.level, &self.program, self.running, width));
        picture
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
        let (fill, edge) = self.colour.map_or((INK, WHITE), |colour| (paint(colour), INK));
        picture.outlined(ROBOT.map(on_tile).into(), fill, edge);

        let (right, down) = camera.flat(-1.0, 0.0);
        let towards_north = |length: f64| (EM * 3 / 2 + (length * right) as i32, EM + (length * down) as i32);
        picture.line(vec![towards_north(-36.0), towards_north(0.0)], GREY, THIN);
        picture.arrowhead(towards_north(-36.0), towards_north(6.0), EM / 3, GREY);
        picture.text("N", towards_north(26.0), Lettering::CENTRED);
        picture
    }
}

pub(super) fn tile_colour(tile: Tile, is_lit: bool) -> RGBColor {
    match tile.feature {
        Feature::Plain => PLAIN_TILE,
        Feature::Light if is_lit => LIGHT_ON,
        Feature::Light => LIGHT_OFF,
        Feature::Lift => GREEN,
        Feature::Teleport(_) => ORANGE,
        Feature::Paint(colour) => paint(colour),
    }
}

/// The symbol that identifies a lift, a teleport or paint without its colour.
pub(super) fn sign(tile: Tile) -> Option<String> {
    match tile.feature {
        Feature::Plain | Feature::Light => None,
        Feature::Lift => Some("↕".into()),
        Feature::Teleport(letter) => Some(letter.into()),
        Feature::Paint(colour) => Some(colour.letter().to_ascii_uppercase().into()),
    }
}

/// The entries of a key for the paint that a map has.
pub(super) fn paint_key(map: &Map) -> impl Iterator<Item = KeyEntry> {
    let name = |colour: Colour| format!("Paint, {} ({})", colour.name(), colour.letter().to_ascii_uppercase());
    map.paints().map(move |colour| swatch(name(colour), paint(colour)))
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
        match event.change {
            Some(Change::Switched(true)) => _ = scene.lit.insert(event.pose.place()),
            Some(Change::Switched(false)) => _ = scene.lit.remove(&event.pose.place()),
            Some(Change::Lifted(height)) => _ = scene.lifted.insert(event.pose.place(), height),
            Some(Change::Painted(colour)) => scene.colour = colour,
            None => {}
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
