//! The `--draw` flag. The file name is checked with the arguments, before any search starts.

use super::console::Console;
use crate::core::Result;
use crate::formats::files;
use crate::formats::page::Page;
use crate::lightbot::{Level, Program};
use crate::lights_out::{Board, Distribution, Puzzle};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[command(next_help_heading = "Figures", mut_group("Page", |group| group.requires("draw")))]
pub(super) struct BotDrawing {
    /// Draw the level, the program and its path to a .pdf, .svg or .png file, or animate it as a .gif
    #[arg(long, value_name = "FILE", value_parser = |name: &str| file_name(name, &["pdf", "svg", "png", "gif"]))]
    draw: Option<PathBuf>,
    #[command(flatten)]
    paper: Paper,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Figures", mut_group("Page", |group| group.requires("draw")))]
pub(super) struct BoardDrawing {
    /// Draw the result to a .pdf, .svg or .png file
    #[arg(long, value_name = "FILE", value_parser = |name: &str| file_name(name, &["pdf", "svg", "png"]))]
    draw: Option<PathBuf>,
    #[command(flatten)]
    paper: Paper,
}

#[derive(clap::Args)]
struct Paper {
    #[command(flatten)]
    page: Page,
    /// In place of the drawing's own
    #[arg(long, value_name = "TEXT", requires = "draw", conflicts_with = "no_title")]
    title: Option<String>,
}

impl Paper {
    #[cfg(feature = "report")]
    fn output<'a>(&'a self, file: &'a Path) -> crate::report::Output<'a> {
        crate::report::Output { file, page: self.page, title: self.title.as_deref() }
    }
}

pub(super) fn file_name(name: &str, extensions: &[&str]) -> Result<PathBuf> {
    use crate::core::require;
    require!(cfg!(feature = "report"), "this lightlab was built without the `report` feature, so it cannot draw");
    let path = PathBuf::from(name);
    let known =
        path.extension().is_some_and(|given| extensions.iter().any(|extension| given.eq_ignore_ascii_case(extension)));
    require!(known, "the file name must end in .{}", extensions.join(" or ."));
    Ok(path)
}

impl BotDrawing {
    pub fn check_is_not(&self, role: &str, other: &Path) -> Result<()> {
        self.draw.iter().try_for_each(|path| files::check_is_not("--draw", path, role, other))
    }

    #[cfg_attr(not(feature = "report"), expect(unused_variables))]
    pub fn draw(&self, level: &Level, program: Option<&Program>, console: &mut Console) -> Result<()> {
        #[cfg(feature = "report")]
        if let Some(path) = &self.draw {
            console.flush();
            let progress = crate::harness::progress::Progress::new("drawing", "frames", console.quiet);
            let aside = self.paper.output(path).draw_run(level, program, move |done, all| {
                progress.set(&format!("frame {} of {all}", done + 1), done as f64 / all as f64, done as u64, None)
            })?;
            console.caveats(aside);
        }
        Ok(())
    }
}

impl BoardDrawing {
    pub fn is_wanted(&self) -> bool {
        self.draw.is_some()
    }

    #[cfg_attr(not(feature = "report"), expect(unused_variables))]
    pub fn draw_distribution(&self, puzzle: &Puzzle, found: &Distribution, console: &mut Console) -> Result<()> {
        #[cfg(feature = "report")]
        if let Some(path) = &self.draw {
            console.caveats(self.paper.output(path).draw_distribution(puzzle, found)?);
        }
        Ok(())
    }

    pub fn check_is_not(&self, role: &str, other: &Path) -> Result<()> {
        self.draw.iter().try_for_each(|path| files::check_is_not("--draw", path, role, other))
    }

    /// Each panel is a caption, the lights and the presses. They are made only if there is a file to draw to.
    #[cfg_attr(not(feature = "report"), expect(unused_variables))]
    pub fn draw(
        &self,
        title: &str,
        puzzle: &Puzzle,
        panels: impl Iterator<Item = (String, Board, Board)>,
        console: &mut Console,
    ) -> Result<()> {
        #[cfg(feature = "report")]
        if let Some(path) = &self.draw {
            let aside = console.busy("drawing", || self.paper.output(path).draw_boards(title, puzzle, panels))?;
            console.caveats(aside);
        }
        Ok(())
    }
}
