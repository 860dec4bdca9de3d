use super::PackChoice;
use crate::cli::console::Console;
use crate::core::Result;
use crate::lightbot::Level;
use serde_json::json;

/// List the levels of a pack, and draw each
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  lightlab bot levels 2-6\n  lightlab bot levels --pack lightbot-2008")]
pub(super) struct Args {
    /// Show only these levels
    #[arg(value_name = "LEVEL")]
    ids: Vec<String>,
    #[command(flatten)]
    pack: PackChoice,
}

impl Args {
    pub fn run(self, json: bool, console: &mut Console) -> Result<()> {
        let pack = self.pack.load(console)?;
        let levels = pack.choose((!self.ids.is_empty()).then_some(&self.ids))?;
        if json {
            console.json(json!({ "pack": pack.name(), "levels": levels, "refused": [], "caveat": pack.caveat() }));
            return Ok(());
        }
        let lifts = if levels.iter().any(|level| level.map().has_lifts()) { " ^ after one is a lift," } else { "" };
        let teleports =
            if levels.iter().any(|level| level.map().has_teleports()) { " a letter is a teleport," } else { "" };
        console.line(format!(
            "{}: numbers are heights,{lifts}{teleports} * is a light, . is a gap, and the arrow is the start",
            pack.name()
        ));
        for level in levels {
            let lights = level.map().lights().len();
            console.line(format!(
                "\nlevel {}: {}, commands {}, lights {lights}",
                level.id(),
                level.terms(),
                level.commands_text()
            ));
            console.lines(drawn(level));
        }
        Ok(())
    }
}

fn drawn(level: &Level) -> Vec<String> {
    let lines = level.map().lines();
    let start = level.start();
    let width = lines.iter().flat_map(|line| line.split(' ')).map(str::len).max().unwrap_or(1);
    let draw = |(row, line): (usize, &String)| {
        let arrow = |col| if (row, col) == start.place() { start.facing.arrow() } else { ' ' };
        let cells: String =
            line.split(' ').enumerate().map(|(col, tile)| format!(" {}{tile:width$}", arrow(col))).collect();
        cells.trim_end().to_owned()
    };
    lines.iter().enumerate().map(draw).collect()
}
