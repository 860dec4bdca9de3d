use super::PackChoice;
use crate::cli::console::Console;
use crate::error::Result;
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
        let (levels, refusals) = pack.choose((!self.ids.is_empty()).then_some(&self.ids))?;
        if json {
            console
                .json(json!({ "pack": pack.name(), "levels": levels, "refused": refusals, "caveat": pack.caveat() }));
            return Ok(());
        }
        console.line(format!(
            "{}: numbers are heights, * is a light, . is a gap, and the arrow is the start",
            pack.name()
        ));
        for level in levels {
            let lights = level.map().lights().len();
            console.line(format!(
                "\nlevel {}: slots {}, commands {}, lights {lights}",
                level.id(),
                level.slots_text(),
                level.commands_text()
            ));
            console.lines(drawn(level));
        }
        console.lines(refusals.iter().map(|refusal| format!("\nrefused: {refusal}")));
        Ok(())
    }
}

fn drawn(level: &Level) -> Vec<String> {
    let (lines, start) = (level.map().lines(), level.start());
    let width = lines.iter().flat_map(|line| line.split(' ')).map(str::len).max().unwrap_or(1);
    let draw = |(row, line): (usize, &String)| {
        let arrow = |col| if (row, col) == start.place() { ['^', '>', 'v', '<'][start.facing as usize] } else { ' ' };
        let cells: String =
            line.split(' ').enumerate().map(|(col, tile)| format!(" {}{tile:width$}", arrow(col))).collect();
        cells.trim_end().to_owned()
    };
    lines.iter().enumerate().map(draw).collect()
}
