use super::{LIGHTS, rows, show};
use crate::cli::console::Console;
use crate::cli::parse_seconds;
use crate::control::Stop;
use crate::error::Result;
use crate::lights_out::worst::DEFAULT_TIME_LIMIT;
use crate::lights_out::{Size, WorstCase, nullity, worst_case};
use serde_json::json;
use std::time::Duration;

/// The most clicks that any solvable board needs, with a board that needs them
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  lightlab lights worst 9\n  lightlab lights worst 19 --time-limit 5")]
pub(super) struct Args {
    /// 5x7, or 5 for 5x5
    size: Size,
    /// Give up after this long, and report the bracket proved so far [default: 60]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    time_limit: Option<Duration>,
}

impl Args {
    pub fn run(self, json: bool, console: &mut Console) -> Result<()> {
        let (size, limit) = (self.size, self.time_limit.unwrap_or(DEFAULT_TIME_LIMIT));
        let title = format!("worst case of {size}, for up to {} s", limit.as_secs_f64());
        let WorstCase { lower, upper, witness } = console.busy(&title, || worst_case(size, &Stop::after(limit)))?;
        if json {
            console.json(json!({
                "rows": size.rows, "cols": size.cols, "nullity": nullity(size), "lower": lower, "upper": upper,
                "exact": lower == upper, "witness": witness.as_ref().map(rows),
            }));
            return Ok(());
        }
        let value = if lower == upper {
            format!("exactly {lower} clicks")
        } else {
            format!("from {lower} to {upper} clicks; both bounds are proved")
        };
        console.line(format!("{size}: the worst case is {value}"));
        match witness {
            Some(board) => show(format!("this board needs {lower}:"), &board, LIGHTS, console),
            None => console.line("the lower bound is by counting, so there is no board to show"),
        }
        Ok(())
    }
}
