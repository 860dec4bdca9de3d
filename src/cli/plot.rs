use super::console::Console;
use super::drawing::file_name;
use crate::core::{Result, Stop};
use crate::formats::files;
use crate::formats::page::{Page, parse_length};
use crate::report::{Output, plot};
use std::path::PathBuf;

/// Draw any columns of a run or a CSV file
#[derive(clap::Args)]
#[command(after_help = "Examples:
  lightlab plot results/rank-rectangles --x cols --y rows --color nullity --mark heat --out nullity.pdf
  lightlab plot results/all-on-rectangles --x cols --y clicks --color rows --where 'rows<=4' --no-title --out clicks.svg")]
pub(super) struct Args {
    #[command(flatten)]
    request: plot::PlotOptions,
    /// The .pdf, .svg or .png file to write
    #[arg(long, value_name = "FILE", value_parser = |name: &str| file_name(name, &["pdf", "svg", "png"]))]
    out: PathBuf,
    #[command(flatten)]
    page: Page,
    /// [default: about two thirds of the width]
    #[arg(long, value_name = "LENGTH", value_parser = parse_length)]
    height: Option<f64>,
    /// [default: what a run's main column is]
    #[arg(long, value_name = "TEXT", conflicts_with = "no_title")]
    title: Option<String>,
}

impl Args {
    pub fn run(self, console: &mut Console) -> Result<()> {
        files::check_is_not("--out", &self.out, "the table", &self.request.source)?;
        self.page.check()?;
        let page = Page { height: self.height, ..self.page };
        let output = Output { file: &self.out, page, title: self.title.as_deref() };
        let (aside, notes) = console.busy("plot", || {
            let (drawing, notes) = plot::draw(&self.request, &Stop::never())?;
            Ok::<_, crate::core::Error>((output.save(drawing)?, notes))
        })?;
        console.caveats(notes);
        console.caveats(aside);
        Ok(())
    }
}
