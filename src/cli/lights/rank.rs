use crate::cli::console::Console;
use crate::error::{Result, failed};
use crate::lights_out::rank::dense;
use crate::lights_out::{Size, nullity, torus_nullity};
use serde_json::json;

/// Rank, nullity and solvable fraction of a size
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  lightlab lights rank 5x7\n  lightlab lights rank 30 --torus --check")]
pub(super) struct Args {
    /// 5x7, or 5 for 5x5
    size: Size,
    /// Join opposite edges
    #[arg(long)]
    torus: bool,
    /// Confirm the answer by Gaussian elimination on the full matrix
    #[arg(long)]
    check: bool,
}

impl Args {
    pub fn run(self, json: bool, console: &mut Console) -> Result<()> {
        let Self { size, torus, check } = self;
        let eliminated = check.then(|| console.busy("elimination", || dense::nullity(size, torus))).transpose()?;
        let nullity = console.busy("rank", || if torus { torus_nullity(size) } else { nullity(size) });
        if let Some(other) = eliminated.filter(|&other| other != nullity) {
            return Err(failed!("bug: the GCD gives nullity {nullity}, and elimination gives {other}"));
        }
        let (rank, fraction) = (size.cells() - nullity as u64, format!("1/2^{nullity}"));
        if json {
            console.json(json!({ "rows": size.rows, "cols": size.cols, "torus": torus, "rank": rank, "nullity": nullity, "solvable_fraction": fraction, "checked": check }));
        } else {
            console.line(format!(
                "{size}{}: rank {rank}, nullity {nullity}, solvable fraction {fraction}",
                if torus { " torus" } else { "" }
            ));
            console.lines(check.then_some("Gaussian elimination on the full matrix agrees"));
        }
        Ok(())
    }
}
