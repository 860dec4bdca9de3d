use super::setup::{SizedSetup, Subject, in_json};
use super::{PRESSES, rows};
use crate::cli::console::Console;
use crate::cli::drawing::BoardDrawing;
use crate::core::{Result, counted_as};
use crate::lights_out::{Board, Generator, Puzzle, Rank};
use serde_json::{Value, json};

/// Print a basis of the quiet patterns: the sets of presses that change nothing
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  lightlab lights quiet 5\n  lightlab lights quiet 5 --states 3 --draw quiet.svg")]
pub(super) struct Args {
    #[command(flatten)]
    drawing: BoardDrawing,
    #[command(flatten)]
    sized: SizedSetup,
}

impl Args {
    pub fn run(self, json: bool, console: &mut Console) -> Result<()> {
        let (puzzle, graph6) = match self.sized.subject(Some(&self.drawing), console)? {
            Subject::One(puzzle, graph6) => (puzzle, graph6),
            Subject::Several(graphs) => {
                let search = |puzzle: &Puzzle| Ok(as_json(&puzzle.rank()?, &puzzle.quiet_patterns()?));
                return graphs.tabulate(Some((&["patterns", "multiples"], &search)), json, console);
            }
        };
        let (patterns, rank) = console.busy("patterns", || Ok((puzzle.quiet_patterns()?, puzzle.rank()?)))?;
        let nullity = rank.nullity();
        let count = rank.count.powers();
        let is_basis = patterns.iter().all(|pattern| pattern.multiples == puzzle.states());
        let title =
            format!("{puzzle}: nullity {nullity}, {} {count} quiet patterns", if is_basis { "so" } else { "and" });
        let caption = |(index, pattern): (usize, &Generator)| {
            let times = if is_basis { String::new() } else { format!(", 0 to {} times", pattern.multiples - 1) };
            format!("Pattern {}, {}{times}", index + 1, counted_as(pattern.presses.sum(), "press", "presses"))
        };
        let captioned = || patterns.iter().enumerate().map(|one| (caption(one), &one.1.presses));
        if json {
            console.json(in_json(&puzzle, graph6.as_deref(), as_json(&rank, &patterns))?);
        } else {
            let sums = if puzzle.states() == 2 { "every sum of these" } else { "every sum of multiples of these" };
            console.line(format!("{title}: {}", if nullity == 0 { "only the empty one" } else { sums }));
            captioned()
                .for_each(|(caption, presses)| self.sized.setup.show(caption, &puzzle, presses, PRESSES, console));
        }
        let panels = captioned().map(|(caption, presses)| (caption, Board::blank(puzzle.size()), presses.clone()));
        self.drawing.draw(&title, &puzzle, panels, console)
    }
}

fn as_json(rank: &Rank, patterns: &[Generator]) -> Value {
    json!({
        "nullity": rank.nullity(),
        "patterns": Vec::from_iter(patterns.iter().map(|pattern| rows(&pattern.presses))),
        "multiples": Vec::from_iter(patterns.iter().map(|pattern| pattern.multiples)),
        "quiet_patterns": rank.quiet_patterns(),
    })
}
