use super::setup::{SizedSetup, Subject, in_json};
use crate::cli::TimeLimit;
use crate::cli::console::Console;
use crate::cli::drawing::BoardDrawing;
use crate::core::{Result, failed};
use crate::formats::columns::aligned;
use crate::lights_out::distribution::Sampling;
use crate::lights_out::{Distribution, Puzzle, distribution};
use serde_json::{Value, json};

/// How many solvable boards need each number of clicks: exact for small sizes, sampled for others
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  lightlab lights clicks 5\n  lightlab lights clicks 9 --samples 100000 --seed 1")]
pub(super) struct Args {
    /// Sample this many boards, even where an exact count is in reach [default where it is not: 10000]
    #[arg(long, value_name = "N")]
    samples: Option<u64>,
    /// The same seed gives the same sample
    #[arg(long, default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    limit: TimeLimit,
    #[command(flatten)]
    drawing: BoardDrawing,
    #[command(flatten)]
    sized: SizedSetup,
}

impl Args {
    pub fn run(self, json: bool, console: &mut Console) -> Result<()> {
        let sampling = Sampling::new(self.samples, self.seed)?;
        let (puzzle, graph6) = match self.sized.subject(Some(&self.drawing), console)? {
            Subject::One(puzzle, graph6) => (puzzle, graph6),
            Subject::Several(graphs) => {
                let search = |puzzle: &Puzzle| {
                    Ok(self.as_json(&puzzle.click_distribution(self.samples, self.seed, &self.limit.start())?))
                };
                return graphs.tabulate(Some((&["method", "seed", "out_of", "distribution"], &search)), json, console);
            }
        };
        let found = console
            .watching(&puzzle.to_string(), &self.limit.start(), |job| distribution::of(&puzzle, sampling, job))?;
        if found.bars.is_empty() {
            return Err(failed!("{puzzle}: no sample was finished within the time limit"));
        }
        if json {
            console.json(in_json(&puzzle, graph6.as_deref(), self.as_json(&found))?);
        } else {
            self.show(&puzzle, &found, console);
        }
        self.drawing.draw_distribution(&puzzle, &found, console)
    }

    fn as_json(&self, found: &Distribution) -> Value {
        let bars = found.bars.iter().map(|bar| json!({ "clicks": bar.clicks, "boards": bar.boards.to_string(), "share": bar.share, "share_low": bar.low, "share_high": bar.high }));
        json!({
            "method": found.method, "seed": (!found.is_exact()).then_some(self.seed), "out_of": found.out_of(),
            "distribution": bars.collect::<Vec<_>>(),
        })
    }

    fn show(&self, puzzle: &Puzzle, found: &Distribution, console: &mut Console) {
        let is_exact = found.is_exact();
        let seed = if is_exact { String::new() } else { format!(", with seed {}", self.seed) };
        console.line(format!("{puzzle}: {}, out of {} solvable boards{seed}", found.method, found.out_of));
        let headings =
            [("clicks", true), ("boards", true), ("share", true), (if is_exact { "" } else { "95% interval" }, false)];
        let rows = found.bars.iter().map(|bar| {
            let [share, low, high] = [bar.share, bar.low, bar.high].map(|share| format!("{:.4}%", 100.0 * share));
            let interval = if is_exact { String::new() } else { format!("{low} to {high}") };
            vec![bar.clicks.to_string(), bar.boards.to_string(), share, interval]
        });
        console.lines(aligned(&headings, rows));
    }
}
