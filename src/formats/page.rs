//! The size of a figure on paper.

use crate::core::{Result, invalid, require};

const POINTS_PER_INCH: f64 = 72.0;
const POINTS_PER_MM: f64 = POINTS_PER_INCH / 25.4;
const UNITS: [(&str, f64); 4] =
    [("mm", POINTS_PER_MM), ("cm", 10.0 * POINTS_PER_MM), ("in", POINTS_PER_INCH), ("pt", 1.0)];

/// The size of a figure, with lengths in points.
#[derive(Debug, Clone, Copy, clap::Args, serde::Serialize, serde::Deserialize)]
#[command(next_help_heading = "Figures")]
pub struct Page {
    /// In mm, cm, in or pt. The layout follows the width, and the text keeps its size
    #[arg(long, value_name = "LENGTH", default_value = "85mm", value_parser = parse_length)]
    pub width: f64,
    /// Only a plot can have a height of its own.
    #[arg(skip)]
    pub height: Option<f64>,
    /// The size of the smallest text, in points
    #[arg(long, value_name = "PT", default_value = "8", value_parser = parse_font_size)]
    pub font_size: f64,
    /// Pixels an inch [default: 300 for PNG, 150 for GIF]
    #[arg(long, value_parser = clap::value_parser!(u16).range(30..=2400))]
    pub dpi: Option<u16>,
    /// Leave the title to the caption
    #[arg(long)]
    pub no_title: bool,
}

/// One column of a journal.
impl Default for Page {
    fn default() -> Self {
        Self { width: 85.0 * POINTS_PER_MM, height: None, font_size: 8.0, dpi: None, no_title: false }
    }
}

impl Page {
    /// In font sizes. A narrower figure would be all labels.
    const LEAST_WIDTH: f64 = 14.0;

    pub(crate) fn check(&self) -> Result<()> {
        self.height.into_iter().chain([self.width]).try_for_each(check_length)?;
        require!((4.0..=72.0).contains(&self.font_size), "--font-size takes from 4 to 72 points");
        require!(self.dpi.is_none_or(|dpi| (30..=2400).contains(&dpi)), "--dpi takes from 30 to 2400");
        let least = Self::LEAST_WIDTH * self.font_size;
        let has_room = self.width >= least;
        require!(
            has_room,
            "text of {} pt needs a --width of at least {}mm; widen the figure or lower --font-size",
            self.font_size,
            in_mm(least).ceil()
        );
        Ok(())
    }

    pub(crate) fn pixels_per_point(dpi: u16) -> f64 {
        f64::from(dpi) / POINTS_PER_INCH
    }
}

pub(crate) fn in_mm(points: f64) -> f64 {
    points / POINTS_PER_MM
}

pub(crate) fn parse_length(text: &str) -> Result<f64> {
    let text = text.trim().to_ascii_lowercase();
    let with = |(unit, points): &(&str, f64)| Some(text.strip_suffix(unit)?.trim().parse::<f64>().ok()? * points);
    let points =
        UNITS.iter().find_map(with).ok_or_else(|| invalid!("give a number and a unit, as in 85mm or 3.5in"))?;
    check_length(points).map(|()| points)
}

fn check_length(points: f64) -> Result<()> {
    require!((10.0..=2000.0).contains(&in_mm(points).round()), "a figure measures from 10mm to 2000mm");
    Ok(())
}

fn parse_font_size(text: &str) -> Result<f64> {
    let points = text.trim().trim_end_matches("pt").trim().parse().ok();
    points.filter(|points| (4.0..=72.0).contains(points)).ok_or_else(|| invalid!("give from 4 to 72 points"))
}
