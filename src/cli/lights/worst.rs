use super::LIGHTS;
use super::setup::{SizedSetup, Subject, in_json};
use crate::cli::console::Console;
use crate::cli::drawing::BoardDrawing;
use crate::cli::parse_seconds;
use crate::core::{Result, Stop, counted};
use crate::lights_out::worst::DEFAULT_TIME_LIMIT;
use crate::lights_out::{Board, Puzzle, WorstCase};
use serde_json::{Value, json};
use std::time::Duration;

/// The most clicks that any solvable board needs, with a board that needs them
#[derive(clap::Args)]
#[command(after_help = "Examples:
  lightlab lights worst 9
  lightlab lights worst 19 --time-limit 5
  lightlab lights worst 5 --shape torus --draw worst.svg")]
pub(super) struct Args {
    /// Give up after this long, and report the bracket proved so far [default: 60]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    time_limit: Option<Duration>,
    #[command(flatten)]
    drawing: BoardDrawing,
    #[command(flatten)]
    sized: SizedSetup,
}

impl Args {
    pub fn run(self, json: bool, console: &mut Console) -> Result<()> {
        let limit = self.time_limit.unwrap_or(DEFAULT_TIME_LIMIT);
        let find = |puzzle: &Puzzle| {
            // The answer has the nullity too, so its elimination counts towards the limit.
            let stop = Stop::after(limit);
            puzzle.check_holdable().and_then(|()| puzzle.rank_before(&stop)).and_then(|_| puzzle.worst_case(&stop))
        };
        let (puzzle, graph6) = match self.sized.subject(Some(&self.drawing), console)? {
            Subject::One(puzzle, graph6) => (puzzle, graph6),
            Subject::Several(graphs) => {
                let search = |puzzle: &Puzzle| self.as_json(puzzle, &find(puzzle)?);
                return graphs.tabulate(Some((&["lower", "upper", "exact", "witness"], &search)), json, console);
            }
        };
        let title = format!("worst case of {puzzle}, for up to {} s", limit.as_secs_f64());
        let worst = console.busy(&title, || find(&puzzle))?;
        let WorstCase { lower, upper, witness } = &worst;
        let value = if lower == upper {
            format!("exactly {}", counted(*lower, "click"))
        } else {
            format!("from {lower} to {upper} clicks; both bounds are proved")
        };
        let verdict = format!("{puzzle}: the worst case is {value}");
        if json {
            console.json(in_json(&puzzle, graph6.as_deref(), self.as_json(&puzzle, &worst)?)?);
        } else {
            console.line(&verdict);
            match witness {
                Some(board) => {
                    self.sized.setup.show(format!("this board needs {lower}:"), &puzzle, board, LIGHTS, console)
                }
                None => console.line("the lower bound is by counting, so there is no board to show"),
            }
        }
        let panel = |board: &Board| (format!("A board that needs {lower}"), board.clone(), Board::blank(puzzle.size()));
        self.drawing.draw(&verdict, &puzzle, witness.iter().map(panel), console)
    }

    fn as_json(&self, puzzle: &Puzzle, WorstCase { lower, upper, witness }: &WorstCase) -> Result<Value> {
        Ok(json!({
            "nullity": puzzle.rank()?.nullity(), "lower": lower, "upper": upper, "exact": lower == upper,
            "witness": witness.as_ref().map(|board| self.sized.setup.rows(puzzle, board)),
        }))
    }
}
