use crate::cli::TimeLimit;
use crate::cli::console::Console;
use crate::error::{Result, failed};
use crate::lights_out::Size;
use crate::lights_out::distribution::{self, Method, Sampling};
use serde_json::json;

/// How many solvable boards need each number of clicks: exact for small sizes, sampled for others
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  lightlab lights clicks 5\n  lightlab lights clicks 9 --samples 100000 --seed 1")]
pub(super) struct Args {
    /// 5x7, or 5 for 5x5
    size: Size,
    /// Sample this many boards, even where an exact count is in reach [default where it is not: 10000]
    #[arg(long, value_name = "N")]
    samples: Option<u64>,
    /// The same seed gives the same sample
    #[arg(long, default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    limit: TimeLimit,
}

impl Args {
    pub fn run(self, json: bool, console: &mut Console) -> Result<()> {
        let sampling = Sampling::new(self.samples, self.seed)?;
        let found = console
            .watching(&self.size.to_string(), &self.limit.start(), |job| distribution::of(self.size, sampling, job))?;
        if found.bars.is_empty() {
            return Err(failed!("{}: no sample was finished within the time limit", self.size));
        }
        let is_exact = found.method == Method::Exact;
        if json {
            let bars = found.bars.iter().map(|bar| json!({ "clicks": bar.clicks, "boards": bar.boards.to_string(), "share": bar.share, "share_low": bar.low, "share_high": bar.high }));
            console.json(json!({
                "rows": self.size.rows, "cols": self.size.cols, "method": found.method, "seed": (!is_exact).then_some(self.seed),
                "out_of": found.out_of.to_string(), "distribution": bars.collect::<Vec<_>>(),
            }));
            return Ok(());
        }
        let seed = if is_exact { String::new() } else { format!(", with seed {}", self.seed) };
        console.line(format!("{}: {}, out of {} solvable boards{seed}", self.size, found.method, found.out_of));
        console.line(format!(
            "clicks {:>12} {:>10}{}",
            "boards",
            "share",
            if is_exact { "" } else { "  95% interval" }
        ));
        for bar in &found.bars {
            let interval =
                if is_exact { String::new() } else { format!("  {:.4}% to {:.4}%", 100.0 * bar.low, 100.0 * bar.high) };
            console.line(format!("{:>6} {:>12} {:>9.4}%{interval}", bar.clicks, bar.boards, 100.0 * bar.share));
        }
        Ok(())
    }
}
