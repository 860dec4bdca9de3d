use super::setup::{SizedSetup, Subject, extend, in_json};
use crate::cli::console::Console;
use crate::core::{Result, failed, limit};
use crate::lights_out::puzzle::grid_name;
use crate::lights_out::rank::dense;
use crate::lights_out::size::MAX_SIDE;
use crate::lights_out::{LongSize, Puzzle, Rank, Shape};
use num_bigint::BigUint;
use serde_json::{Value, json};

/// Rank, nullity and solvable fraction of a size or a graph
#[derive(clap::Args)]
#[command(after_help = "Examples:
  lightlab lights rank 5x7
  lightlab lights rank 30 --shape torus --check
  lightlab lights rank 5 --states 6
  lightlab lights rank 199x1000000000000000000000000000000000000000
  nauty-geng 8 | lightlab lights rank --graph -")]
pub(super) struct Args {
    /// Confirm the answer by Gaussian elimination on the full matrix
    #[arg(long)]
    check: bool,
    #[command(flatten)]
    sized: SizedSetup,
}

impl Args {
    pub fn run(self, json: bool, console: &mut Console) -> Result<()> {
        if let Some(size) = self.sized.size.as_ref().filter(|_| !self.sized.setup.has_holes())
            && !std::path::Path::new(size).is_file()
            && let size = size.parse::<LongSize>()?
            && size.as_size().is_none()
        {
            return self.run_long(&size, json, console);
        }
        let (puzzle, graph6) = match self.sized.subject(None, console)? {
            Subject::One(puzzle, graph6) => (puzzle, graph6),
            Subject::Several(graphs) => {
                let check = |puzzle: &Puzzle| checked_rank(puzzle).map(|_| json!({ "checked": true }));
                return graphs.tabulate(self.check.then_some((&[], &check)), json, console);
            }
        };
        let rank = console.busy("rank", || if self.check { checked_rank(&puzzle) } else { puzzle.rank() })?;
        if json && graph6.is_some() {
            let answer = if self.check { json!({ "checked": true }) } else { Value::Null };
            console.json(in_json(&puzzle, graph6.as_deref(), answer)?);
        } else if json {
            let mut answer = json!({ "torus": puzzle.rules().shape == Shape::Torus });
            extend(&mut answer, as_json(&rank));
            extend(&mut answer, json!({ "checked": self.check }));
            console.json(in_json(&puzzle, None, answer)?);
        } else {
            console.line(format!("{puzzle}: {}", in_words(&rank, rank.rank(), puzzle.states())));
            console.lines(self.check.then_some("Gaussian elimination on the full matrix agrees"));
        }
        Ok(())
    }

    fn run_long(&self, size: &LongSize, json: bool, console: &mut Console) -> Result<()> {
        let rules = self.sized.setup.rules()?;
        limit!(
            rules.has_formula() && !self.check,
            "a side over the limit of {MAX_SIDE} needs two states and the plus pattern with its own cell, and has no --check"
        );
        let nullity = console.busy("rank", || size.nullity(rules.shape));
        // Only the rank itself outgrows a `Rank`.
        let counts = Rank::of_two_states(nullity as u64, nullity);
        let rank = &size.sides[0] * &size.sides[1] - nullity;
        if !json {
            console.line(format!("{}: {}", grid_name(size, rules), in_words(&counts, rank, rules.states)));
            return Ok(());
        }
        let number = |count: &BigUint| u64::try_from(count).map_or_else(|_| count.to_string().into(), Value::from);
        let [rows, cols] = size.sides.each_ref().map(number);
        let mut object = json!({ "rows": rows, "cols": cols, "torus": rules.shape == Shape::Torus });
        for more in [as_json(&counts), json!({ "rank": number(&rank), "checked": false }), json!(rules)] {
            extend(&mut object, more);
        }
        console.json(object);
        Ok(())
    }
}

fn checked_rank(puzzle: &Puzzle) -> Result<Rank> {
    let eliminated = dense::quiet_patterns(puzzle)?;
    let rank = puzzle.rank()?;
    if eliminated != rank.count {
        let [ours, theirs] = [rank.count, eliminated].map(|count| count.powers());
        return Err(failed!("bug: {puzzle} has {ours} quiet patterns, but elimination gives {theirs}"));
    }
    Ok(rank)
}

pub(super) fn as_json(rank: &Rank) -> Value {
    json!({
        "rank": rank.rank(), "nullity": rank.nullity(), "solvable_fraction": rank.solvable_fraction(),
        "quiet_patterns": rank.quiet_patterns(),
    })
}

fn in_words(counts: &Rank, rank: impl std::fmt::Display, states: u8) -> String {
    let patterns = if states == 2 { String::new() } else { format!(", quiet patterns {}", counts.quiet_patterns()) };
    format!("rank {rank}, nullity {}{patterns}, solvable fraction {}", counts.nullity(), counts.solvable_fraction())
}
