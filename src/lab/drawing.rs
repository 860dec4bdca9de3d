//! The `--draw` flag. The file name is checked with the arguments, before any search starts.

#![cfg_attr(not(feature = "report"), expect(unused_variables))]

use crate::core::{Monitor, Result, require};
use crate::formats::files;
use crate::formats::page::Page;
use crate::lightbot::{Level, Program};
use crate::lights_out::{Board, Distribution, Puzzle};
use std::path::{Path, PathBuf};

/// A drawing of an answer.
#[derive(Debug, Clone, Default, clap::Args)]
#[command(next_help_heading = "Figures", mut_group("Page", |group| group.requires("draw")))]
pub struct DrawOptions {
    /// Draw the result to a .pdf, .svg or .png file
    #[arg(long, value_name = "FILE", value_parser = still_picture)]
    pub draw: Option<PathBuf>,
    #[command(flatten)]
    pub page: Page,
    /// In place of the drawing's own
    #[arg(long, value_name = "TEXT", requires = "draw", conflicts_with = "no_title")]
    pub title: Option<String>,
}

/// What `--draw` is for a Lightbot verb.
pub(super) fn with_animation(draw: clap::Arg) -> clap::Arg {
    draw.value_parser(|name: &str| file_name(name, &["pdf", "svg", "png", "gif"]))
        .help("Draw the level, the program and its path to a .pdf, .svg or .png file, or animate it as a .gif")
}

pub(super) fn still_picture(name: &str) -> Result<PathBuf> {
    file_name(name, &["pdf", "svg", "png"])
}

fn check_can_draw() -> Result<()> {
    require!(cfg!(feature = "report"), "this lightlab was built without the `report` feature, so it cannot draw");
    Ok(())
}

fn file_name(name: &str, extensions: &[&str]) -> Result<PathBuf> {
    check_can_draw()?;
    let path = PathBuf::from(name);
    let known =
        path.extension().is_some_and(|given| extensions.iter().any(|extension| given.eq_ignore_ascii_case(extension)));
    require!(known, "the file name must end in .{}", extensions.join(" or ."));
    Ok(path)
}

/// One board of a drawing: its caption, its lights and its presses.
pub(super) type BoardPanel = (String, Board, Board);

impl DrawOptions {
    #[cfg(feature = "report")]
    fn output<'a>(&'a self, file: &'a Path) -> crate::report::FigureFile<'a> {
        crate::report::FigureFile { file, page: self.page, title: self.title.as_deref() }
    }

    pub(super) fn check_is_not(&self, role: &str, other: &Path) -> Result<()> {
        self.draw.iter().try_for_each(|path| files::check_is_not("--draw", path, role, other))
    }

    pub(super) fn draw_run(&self, level: &Level, program: Option<&Program>, monitor: &Monitor) -> Result<()> {
        let Some(path) = &self.draw else { return Ok(()) };
        #[cfg(feature = "report")]
        {
            let step = monitor.step("drawing", "frames");
            let report = move |done, all| step.count(&format!("frame {} of {all}", done + 1), done, Some(all));
            monitor.warn(self.output(path).draw_run(level, program, report)?);
        }
        check_can_draw()
    }

    pub(super) fn draw_distribution(&self, puzzle: &Puzzle, found: &Distribution, monitor: &Monitor) -> Result<()> {
        let Some(path) = &self.draw else { return Ok(()) };
        #[cfg(feature = "report")]
        monitor.warn(self.output(path).draw_distribution(puzzle, found)?);
        check_can_draw()
    }

    /// The panels are made only if there is a file to draw to.
    pub(super) fn draw_boards(
        &self,
        title: &str,
        puzzle: &Puzzle,
        panels: impl Iterator<Item = BoardPanel>,
        monitor: &Monitor,
    ) -> Result<()> {
        let Some(path) = &self.draw else { return Ok(()) };
        #[cfg(feature = "report")]
        monitor.warn(monitor.busy("drawing", || self.output(path).draw_boards(title, puzzle, panels))?);
        check_can_draw()
    }
}
