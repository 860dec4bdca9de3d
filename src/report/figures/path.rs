//! The robot's path from above: a small map of the start, and then one for each pass.
//!
//! A program without a loop gets one for each round of the outermost repeats of main.

use super::drawing::Drawing;
use super::font::{self, EM, LINE};
use super::isometric::{heading, name_rules, paint_key, sign, tile_colour};
use super::picture::{Coord, KeyEntry, Lettering, Picture, Primitive, key_entry, swatch};
use super::style::{INK, LIGHT_OFF, LIGHT_ON, THICK, THIN, WHITE};
use crate::core::{Result, counted, counted_as};
use crate::lightbot::interpreter::{ExecutedBlock, trace};
use crate::lightbot::map::{Place, Pose};
use crate::lightbot::{Block, Level, Outcome, Program};
use itertools::Itertools;
use std::collections::{BTreeMap, BTreeSet, HashSet};

/// If there are more laps than this, several share a panel.
const MAX_PANELS: usize = 35;
const MAX_TILES_IN_ALL: usize = 10_000;
/// The smallest tile that has room for a digit.
const LEAST_TILE: i32 = EM;
const LARGEST_TILE: i32 = 5 * EM / 2;
/// Past this height, the tiles shrink so that the figure fits a page.
const TALLEST: i32 = 45 * EM;
const GAP: i32 = EM / 2;

/// What happens in some *laps*, which are passes or rounds.
#[derive(Default)]
struct Panel {
    first_lap: usize,
    last_lap: usize,
    /// Unbroken walks. A move that the panel already has is left out, which limits their length.
    walks: Vec<Vec<Place>>,
    moves: HashSet<(Place, Place)>,
    leaps: BTreeSet<(Place, Place)>,
    /// For each light, whether it was switched on and whether it was switched off.
    switched: BTreeMap<Place, [bool; 2]>,
    /// The lights that are on at the end of these laps.
    lit: HashSet<Place>,
    end: Option<Pose>,
}

impl Panel {
    fn record(&mut self, event: &ExecutedBlock, lap: usize) {
        let (from, to) = (event.from.place(), event.pose.place());
        self.last_lap = lap;
        self.end = Some(event.pose);
        if let Some(is_on) = event.switched() {
            self.switched.entry(to).or_default()[usize::from(!is_on)] = true;
            _ = if is_on { self.lit.insert(to) } else { self.lit.remove(&to) };
        }
        if event.is_teleport() {
            self.leaps.insert((from, to));
        } else if from != to && self.moves.insert((from, to)) {
            match self.walks.last_mut().filter(|walk| walk.last() == Some(&from)) {
                Some(walk) => walk.push(to),
                None => self.walks.push(vec![from, to]),
            }
        }
    }

    fn label(&self, lap: Option<&str>) -> String {
        match (lap, self.first_lap, self.last_lap) {
            (None, ..) => "Whole run".into(),
            (_, 0, _) => "Opening".into(),
            (Some(lap), first, last) if first == last => format!("{lap} {first}"),
            (_, first, last) => format!("{first} to {last}"),
        }
    }
}

/// Like [`trace`], and also shows `observe` how many rounds have begun.
fn trace_rounds(level: &Level, program: &Program, mut observe: impl FnMut(ExecutedBlock, usize)) -> Result<Outcome> {
    // The slots of main at which the body of an outermost repeat starts.
    let mut bodies = HashSet::new();
    let mut next_outermost = 0;
    let main = &program.procedures()[0];
    for (slot, block) in main.iter().enumerate() {
        if let (Block::Repeat { length, .. }, true) = (*block, slot >= next_outermost) {
            // A coloured block may be skipped, so it cannot mark the start of each round.
            bodies.extend((!matches!(main.get(slot + 1), Some(Block::If(..)))).then_some(slot + 1));
            next_outermost = slot + 1 + length as usize;
        }
    }
    let mut rounds = 0;
    trace(level, program, |event| {
        rounds += usize::from(event.procedure == 0 && bodies.contains(&event.slot));
        observe(event, rounds);
    })
}

pub(crate) fn drawing(level: &Level, program: &Program) -> Result<Drawing> {
    let mut rounds = 0;
    let outcome = trace_rounds(level, program, |_, round| rounds = round)?;
    let has_loop = outcome.passes > 0;
    let laps = if has_loop { outcome.passes } else { rounds };
    let most = (MAX_TILES_IN_ALL / level.map().tiles().count()).clamp(1, MAX_PANELS);
    let laps_each = laps.div_ceil(most).max(1);
    let mut panels: Vec<Panel> = Vec::new();
    trace_rounds(level, program, |event, round| {
        let lap = if has_loop { event.pass } else { round };
        // A call or a repeat before the first lap gets no panel, as it may only enter that lap.
        if lap == 0 && !event.is_step() {
            return;
        }
        if panels.last().is_none_or(|last| last.first_lap.div_ceil(laps_each) != lap.div_ceil(laps_each)) {
            let lit = panels.last().map(|last| last.lit.clone()).unwrap_or_default();
            panels.push(Panel { first_lap: lap, lit, ..Panel::default() });
        }
        panels.last_mut().into_iter().for_each(|panel| panel.record(&event, lap));
    })?;
    let (lap, plural) = if has_loop { ("Pass", "passes") } else { ("Round", "rounds") };
    let blocks = counted(program.blocks() as u64, "block");
    let all_laps = if laps == 0 { "no loop".into() } else { counted_as(laps as u64, &lap.to_lowercase(), plural) };
    let title = format!("Level {}: {blocks}, {all_laps}{}", level.id(), if outcome.solved() { "" } else { ", no win" });
    let figure =
        PathFigure { level: level.clone(), program: program.to_string(), lap: (laps > 0).then_some(lap), panels };
    let mut drawing = Drawing::new(title, move |width, _| Ok(figure.lay_out(width)));
    if laps > 0 && !has_loop {
        drawing.remark("A round is one run of the body of an outermost repeat, with any blocks after that repeat.");
    }
    if laps_each > 1 {
        drawing.remark(format!("Each panel has {laps_each} {plural}."));
    }
    if level.map().has_lifts() || level.map().has_teleports() {
        drawing.remark("↕ is a lift. A letter is a teleport, and a dotted line a leap.");
    }
    name_rules(&mut drawing, level);
    Ok(drawing)
}

struct PathFigure {
    level: Level,
    program: String,
    /// The word for a lap, if the run has any.
    lap: Option<&'static str>,
    panels: Vec<Panel>,
}

impl PathFigure {
    fn lay_out(&self, width: i32) -> Picture {
        let map = self.level.map();
        let count = 1 + self.panels.len() as i32;
        let (rows, cols) = (map.rows() as i32, map.cols() as i32);
        let labels: Vec<String> = self.panels.iter().map(|panel| panel.label(self.lap)).collect();
        let widest_label = font::widest(&labels);
        let with_room_for = |each: i32| ((width + GAP) / (each.max(widest_label) + GAP)).max(1);
        let height = |per_row: i32| (count + per_row - 1) / per_row * (width / per_row * rows / cols + LINE);
        let most = with_room_for(0);
        let fitting =
            (with_room_for(cols * LEAST_TILE)..most).find(|&per_row| height(per_row) <= TALLEST).unwrap_or(most);
        // The fewest panels in a row that need no further row.
        let lines = (count + fitting - 1) / fitting;
        let per_row = (count + lines - 1) / lines;
        let tile = (((width + GAP) / per_row - GAP) / cols).min(LARGEST_TILE).min(width / rows).max(1);
        let step = ((cols * tile).max(widest_label) + GAP, rows * tile + LINE + GAP / 2);

        let mut grid = Picture::new(per_row * step.0 - GAP, 0);
        let shows_heights =
            tile >= LEAST_TILE && map.tiles().all(|(_, one)| font::width(&one.height.to_string()) < tile);
        let first = (None, if shows_heights { "Heights" } else { "Map" }.to_owned());
        let others = self.panels.iter().map(Some).zip(labels);
        for ((panel, label), index) in [first].into_iter().chain(others).zip(0..) {
            let mut framed = Picture::new(step.0 - GAP, LINE);
            framed.text(&label, (framed.width / 2, LINE / 2), Lettering::CENTRED);
            framed.append(self.small_map(panel, tile, shows_heights));
            grid.place(framed, (index % per_row * step.0, index / per_row * step.1));
        }
        let mut picture = Picture::new(width, 0);
        picture.append_text(&self.program, Lettering::CENTRED);
        picture.append(grid);
        picture.append_key(self.key(), EM);
        picture
    }

    fn small_map(&self, panel: Option<&Panel>, tile: i32, shows_heights: bool) -> Picture {
        let (map, start) = (self.level.map(), self.level.start());
        let mut picture = Picture::new(tile * map.cols() as i32, tile * map.rows() as i32);
        let centre = |(row, col): Place| (tile * col as i32 + tile / 2, tile * row as i32 + tile / 2);
        let inset = (tile / 40 + 1).min(tile / 8);
        let side = tile - 2 * inset;
        for (place, one) in map.tiles() {
            let (x, y) = centre(place);
            let is_lit = panel.is_some_and(|panel| panel.lit.contains(&place));
            let corner = (x - tile / 2 + inset, y - tile / 2 + inset);
            picture.rectangle(corner, (corner.0 + side, corner.1 + side), tile_colour(one, is_lit));
            let text = match panel {
                None => shows_heights.then(|| one.height.to_string()),
                // The robot would cover the sign of its tile.
                Some(panel) => sign(one).filter(|_| tile >= LEAST_TILE && panel.end.map(Pose::place) != Some(place)),
            };
            text.iter().for_each(|text| picture.text(text, (x, y), Lettering::CENTRED));
        }
        let Some(panel) = panel else {
            draw_start(&mut picture, centre(start.place()), start, tile);
            return picture;
        };
        let lane = if panel.moves.iter().any(|&(from, to)| panel.moves.contains(&(to, from))) { tile / 8 } else { 0 };
        let width = THICK.min(tile as u32 / 6).max(1);
        for walk in &panel.walks {
            let points: Vec<Coord> = walk.iter().copied().map(centre).collect();
            picture.line(kept_right(&points, lane), INK, width);
            // A single walk that never crosses itself needs no arrows, as it ends at the robot.
            if panel.walks.len() > 1 || !walk.iter().all_unique() {
                for ends in points.windows(2).map(|ends| kept_right(ends, lane)) {
                    let tip = ((ends[0].0 * 3 + ends[1].0 * 5) / 8, (ends[0].1 * 3 + ends[1].1 * 5) / 8);
                    picture.arrowhead(ends[0], tip, (tile / 4).min(EM / 2), INK);
                }
            }
        }
        for &(from, to) in &panel.leaps {
            picture.marks.push((Primitive::Line(INK, width, &[1, 10]), vec![centre(from), centre(to)]));
        }
        panel.end.iter().for_each(|&end| draw_robot(&mut picture, centre(end.place()), end, tile));
        for (&place, &switched) in &panel.switched {
            // Beside the robot, where it ends on the light.
            let aside = if panel.end.is_some_and(|end| end.place() == place) { tile * 3 / 10 } else { 0 };
            draw_switch(&mut picture, (centre(place).0 + aside, centre(place).1 - aside), switched, tile);
        }
        picture
    }

    fn key(&self) -> Vec<KeyEntry> {
        let start = self.level.start();
        let mut key = vec![
            swatch("Light off", LIGHT_OFF),
            swatch("Light on", LIGHT_ON),
            key_entry("Start", |symbol| draw_start(symbol, (-4, 0), start, EM * 3 / 4)),
            key_entry("Robot at the end", |symbol| draw_robot(symbol, (0, 0), start, LEAST_TILE)),
        ];
        key.extend(paint_key(self.level.map()));
        for (name, switched) in
            [("Switched on", [true, false]), ("Switched off", [false, true]), ("Switched more than once", [true, true])]
        {
            if self.panels.iter().any(|panel| panel.switched.values().contains(&switched)) {
                key.push(key_entry(name, |symbol| draw_switch(symbol, (0, 0), switched, LEAST_TILE)));
            }
        }
        key
    }
}

/// A walk along rows and columns, moved to its right by `lane`, so that a way there and back shows as two.
fn kept_right(points: &[Coord], lane: i32) -> Vec<Coord> {
    let right_of = |pair: &[Coord]| (-(pair[1].1 - pair[0].1).signum() * lane, (pair[1].0 - pair[0].0).signum() * lane);
    let sides: Vec<Coord> = points.windows(2).map(right_of).collect();
    let corners = |(index, &(x, y)): (usize, &Coord)| {
        let before = sides[index.saturating_sub(1)];
        let after = sides[index.min(sides.len() - 1)];
        let is_corner = (before.0 == 0) != (after.0 == 0);
        let both = (before.0 + after.0, before.1 + after.1);
        if is_corner { [both, both] } else { [before, after] }.map(|(right, down)| (x + right, y + down))
    };
    points.iter().enumerate().flat_map(corners).dedup().collect()
}

/// Turns corners to the robot's direction. They are given as distances ahead and aside, in multiples of `size`.
fn facing(corners: &[(f64, f64)], (x, y): Coord, pose: Pose, size: i32) -> Vec<Coord> {
    let (down, right) = heading(pose.facing);
    let scaled = |share: f64| (share * f64::from(size)).round() as i32;
    let corner = |&(ahead, aside): &(f64, f64)| {
        (x + scaled(ahead * right - aside * down), y + scaled(ahead * down + aside * right))
    };
    corners.iter().map(corner).collect()
}

fn draw_robot(picture: &mut Picture, centre: Coord, pose: Pose, tile: i32) {
    let dart = [(0.42, 0.0), (-0.3, 0.27), (-0.14, 0.0), (-0.3, -0.27)];
    picture.polygon(facing(&dart, centre, pose, tile.min(2 * EM)), INK);
}

/// A frame that points ahead, and leaves room for the height.
fn draw_start(picture: &mut Picture, centre: Coord, pose: Pose, tile: i32) {
    let frame = [(0.72, 0.0), (0.4, 0.5), (-0.5, 0.5), (-0.5, -0.5), (0.4, -0.5), (0.72, 0.0)];
    picture.line(facing(&frame, centre, pose, tile), INK, THICK - 1);
}

/// A circle for on, and a cross for off.
fn draw_switch(picture: &mut Picture, (x, y): Coord, [on, off]: [bool; 2], tile: i32) {
    let radius = (tile / 4).min(EM * 2 / 5);
    picture.disc((x, y), radius, if on { INK } else { WHITE });
    picture.disc((x, y), radius * 7 / 10, WHITE);
    let arm = radius * 3 / 5;
    for slope in [arm, -arm].into_iter().filter(|_| off) {
        picture.line(vec![(x - arm, y - slope), (x + arm, y + slope)], INK, THIN.min(radius as u32));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lane_has_no_slanted_piece() {
        let there_and_back = [(0, 0), (10, 0), (10, 10), (10, 0), (20, 0)];
        assert_eq!(kept_right(&there_and_back, 1), [(0, 1), (9, 1), (9, 10), (11, 10), (11, 1), (20, 1)]);
    }
}
