//! Figures. A [`Drawing`] lays itself out for a page as a picture, which becomes PDF, SVG, PNG or GIF.

mod axis;
pub(super) mod boards;
mod camera;
mod chart;
mod drawing;
mod font;
mod graph_layout;
mod heat_map;
pub(super) mod isometric;
mod look;
pub(super) mod path;
mod picture;
mod plane;
mod render;
pub(super) mod stock;
mod style;
#[cfg(test)]
mod tests;

pub(super) use axis::{Axis, Scale, extremes, least_step, rising};
pub(super) use chart::{Chart, Datum, Form, Series};
pub(crate) use drawing::Drawing;
pub(super) use heat_map::{Blocks, HeatMap, Ramp, Tile};
pub(super) use look::Look;
pub(super) use render::is_unedited;

use super::shelf::Shelf;
use crate::core::{Result, by_name, invalid, limit};
use crate::formats::files::{self, SetAside};
use crate::formats::page::Page;
use crate::lightbot::{Level, Program};
use crate::lights_out::distribution::Bar;
use crate::lights_out::{Board, Distribution, Puzzle};
use render::{Format, Print};
use std::collections::BTreeSet;
use std::path::Path;

/// A drawing in a report.
pub(super) struct Figure {
    /// The stem of its files.
    pub name: String,
    pub caption: String,
    pub drawing: Drawing,
    /// A run to play in a GIF of the same name.
    pub animation: Option<(Level, Program)>,
}

impl Figure {
    pub fn new(name: String, caption: impl Into<String>, drawing: Drawing) -> Self {
        Self { name, caption: caption.into(), drawing, animation: None }
    }

    /// It returns the figure as an element of a web page, and the characters in it that the font lacks.
    pub fn save(&self, shelf: &Shelf, page: &Page) -> Result<(maud::Markup, Vec<char>)> {
        let put = |extension, bytes: &[u8]| shelf.put(&format!("figures/{}.{extension}", self.name), bytes);
        let print = self.drawing.print(page)?;
        Format::ALL.into_iter().try_for_each(|(extension, format)| put(extension, &print.file(format)?))?;
        put("tex", super::latex::figure(&self.name, &self.caption, page.width).as_bytes())?;
        if let Some((level, program)) = &self.animation {
            put("gif", &isometric::animation(level, program, &Page { dpi: None, ..*page }, None, |_, _| {})?)?;
        }
        Ok((print.svg(None)?, print.missing_characters()))
    }
}

/// The start of a message about characters that the font lacks, if there are any.
pub(super) fn lack_of(characters: impl IntoIterator<Item = char>) -> Option<String> {
    let distinct = BTreeSet::from_iter(characters);
    let named = Vec::from_iter(distinct.iter().take(20).map(|&one| format!("{one} (U+{:04X})", u32::from(one))));
    let more = if distinct.len() > named.len() { " and more" } else { "" };
    (!named.is_empty()).then(|| format!("the font DejaVu Sans lacks the characters {}{more}", named.join(", ")))
}

/// A file that the user asks for.
pub(crate) struct Output<'a> {
    pub file: &'a Path,
    pub page: Page,
    /// In place of the drawing's own.
    pub title: Option<&'a str>,
}

impl Output<'_> {
    fn extension(&self) -> Result<&str> {
        self.file.extension().and_then(|end| end.to_str()).ok_or_else(|| invalid!("the file name has no extension"))
    }

    pub fn save(&self, drawing: Drawing) -> Result<Option<SetAside>> {
        let format = by_name("format", self.extension()?, &Format::ALL)?;
        self.publish(&self.print(drawing)?.file(format)?)
    }

    /// It refuses a text that would show as empty boxes.
    fn print(&self, mut drawing: Drawing) -> Result<Print> {
        drawing.title = self.title.map_or(drawing.title, Into::into);
        let print = drawing.print(&self.page)?;
        match lack_of(print.missing_characters())
            .filter(|_| !self.file.extension().is_some_and(|own| own.eq_ignore_ascii_case("svg")))
        {
            Some(lack) => {
                Err(invalid!("{lack}; draw to an .svg file, which keeps them as text, or give another title or label"))
            }
            None => Ok(print),
        }
    }

    fn publish(&self, bytes: &[u8]) -> Result<Option<SetAside>> {
        let is_ours = |_: &Path| is_unedited(self.file) == Some(true);
        Ok(files::publish_over(self.file, is_ours, files::bytes_to(self.file, bytes))?.1)
    }

    /// Draws a level with a program and its path, or animates the run if the file is a GIF.
    pub fn draw_run(
        &self,
        level: &Level,
        program: Option<&Program>,
        reach: impl Fn(usize, usize),
    ) -> Result<Option<SetAside>> {
        if self.extension()?.eq_ignore_ascii_case("gif") {
            self.print(isometric::still(level, program))?;
            let program = program.cloned().unwrap_or_default();
            return self.publish(&isometric::animation(level, &program, &self.page, self.title, reach)?);
        }
        let still = isometric::still(level, program);
        let Some(program) = program else { return self.save(still) };
        let mut parts = [still, path::drawing(level, program)?];
        let [_, title] = parts.each_mut().map(|part| std::mem::take(&mut part.title));
        self.save(Drawing::pair(title, parts))
    }

    /// Draws boards, each given by a caption, its lights and its presses.
    pub fn draw_boards(
        &self,
        title: &str,
        puzzle: &Puzzle,
        panels: impl Iterator<Item = boards::Panel>,
    ) -> Result<Option<SetAside>> {
        let most = boards::most_panels(puzzle);
        let panels: Vec<(String, Board, Board)> = panels.take(most + 1).collect();
        limit!(panels.len() <= most, "a figure is limited to {most} boards of this size");
        self.save(boards::drawing(title, puzzle, panels))
    }

    pub fn draw_distribution(&self, puzzle: &Puzzle, found: &Distribution) -> Result<Option<SetAside>> {
        let column = |value: fn(&Bar) -> f64| Vec::from_iter(found.bars.iter().map(value));
        let intervals = (!found.is_exact()).then(|| [column(|bar| bar.low), column(|bar| bar.high)]);
        let chart = stock::distribution(&column(|bar| bar.clicks as f64), &column(|bar| bar.share), intervals.as_ref());
        let mut drawing = chart.titled("Solvable boards by their fewest clicks");
        drawing.remark(puzzle.to_string());
        self.save(drawing)
    }
}
