use super::{PRESSES, rows, show};
use crate::cli::console::Console;
use crate::cli::drawing::BoardDrawing;
use crate::error::{Result, require};
use crate::lights_out::system::Upright;
use crate::lights_out::{Board, Size, nullity};
use serde_json::json;

/// The most cells in all the patterns together.
const MAX_CELLS: u64 = 10_000_000;

/// Print a basis of the quiet patterns: the sets of presses that change nothing
#[derive(clap::Args)]
#[command(after_help = "Example:\n  lightlab lights quiet 5")]
pub(super) struct Args {
    /// 5x7, or 5 for 5x5
    size: Size,
    #[command(flatten)]
    drawing: BoardDrawing,
}

impl Args {
    pub fn run(self, json: bool, console: &mut Console) -> Result<()> {
        let size = self.size;
        size.check_holdable()?;
        let nullity = nullity(size);
        require!(
            nullity as u64 * size.cells() <= MAX_CELLS,
            "the {nullity} quiet patterns of {size} are over the limit of {MAX_CELLS} cells in all"
        );
        let upright = Upright::new(size);
        let patterns: Vec<Board> = upright.system.quiet_patterns().map(|pattern| upright.turn(pattern)).collect();
        let title = format!("{size}: nullity {nullity}, so 2^{nullity} quiet patterns");
        let caption = |index: usize| format!("Pattern {}, {} presses", index + 1, patterns[index].count());
        if json {
            console.json(json!({ "rows": size.rows, "cols": size.cols, "nullity": nullity, "patterns": patterns.iter().map(rows).collect::<Vec<_>>() }));
        } else {
            console
                .line(format!("{title}: {}", if nullity == 0 { "only the empty one" } else { "every sum of these" }));
            patterns.iter().enumerate().for_each(|(index, pattern)| show(caption(index), pattern, PRESSES, console));
        }
        self.drawing.draw(
            &title,
            patterns.iter().enumerate().map(|(index, pattern)| (caption(index), Board::blank(size), pattern.clone())),
            console,
        )
    }
}
