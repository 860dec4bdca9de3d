//! `plot`

use crate::core::{Monitor, Result};
use crate::formats::files;
use crate::formats::page::{Page, parse_length};
use crate::lab::drawing::still_picture;
use crate::lab::request::Request;
use crate::report::plot::PlotOptions;
use crate::report::{FigureFile, plot};
use serde::Serialize;
use std::fmt::{self, Display};
use std::path::PathBuf;

/// Draw any columns of a run or a CSV file
#[derive(Debug, Clone, Default, clap::Args)]
#[command(after_help = "Examples:
  lightlab plot results/rank-rectangles --x cols --y rows --color nullity --mark heat --out nullity.pdf
  lightlab plot results/all-on-rectangles --x cols --y clicks --color rows --where 'rows<=4' --out clicks.svg")]
pub struct PlotRequest {
    #[command(flatten)]
    pub plot: PlotOptions,
    /// The .pdf, .svg or .png file to write
    #[arg(long, value_name = "FILE", value_parser = still_picture)]
    pub out: PathBuf,
    #[command(flatten)]
    pub page: Page,
    /// [default: about two thirds of the width]
    #[arg(long, value_name = "LENGTH", value_parser = parse_length)]
    pub height: Option<f64>,
    /// [default: what a run's main column is]
    #[arg(long, value_name = "TEXT", conflicts_with = "no_title")]
    pub title: Option<String>,
}

#[derive(Debug, Clone, Serialize)]
pub struct PlotAnswer {
    pub file: PathBuf,
    /// What a caption should say, such as the rows that are left out. Each is a warning too.
    pub notes: Vec<String>,
}

impl Request for PlotRequest {
    type Answer = PlotAnswer;

    fn compute(&self, monitor: &Monitor) -> Result<PlotAnswer> {
        files::check_is_not("--out", &self.out, "the table", &self.plot.source)?;
        let page = Page { height: self.height.or(self.page.height), ..self.page };
        page.check()?;
        let (aside, notes) = monitor.busy("plot", || -> Result<_> {
            let (drawing, notes) = plot::draw(&self.plot, monitor.stop())?;
            Ok((FigureFile { file: &self.out, page, title: self.title.as_deref() }.save(drawing)?, notes))
        })?;
        monitor.warn(&notes);
        monitor.warn(aside);
        Ok(PlotAnswer { file: self.out.clone(), notes })
    }
}

/// The file is the answer, so there is no text.
impl Display for PlotAnswer {
    fn fmt(&self, _: &mut fmt::Formatter) -> fmt::Result {
        Ok(())
    }
}
