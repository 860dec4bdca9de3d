//! Times one piece of work from inside, for scripts/bench.py. It is not a stable command.

use crate::core::{Result, Stop, invalid};
use crate::formats::files;
use crate::lights_out::minimal::gray;
use crate::lights_out::rank::table::RankTable;
use crate::lights_out::rank::{dense, square_nullities};
use crate::lights_out::system::TopRowSystem;
use crate::lights_out::{Answer, Board, Puzzle, Rules, Size, random_solvable, solve};
use serde_json::json;
use std::time::Instant;

#[derive(clap::Args)]
pub(super) struct BenchRequest {
    work: Work,
    size: Size,
    /// For the minimal solutions: a random board in place of all-on
    #[arg(long)]
    seed: Option<u64>,
    /// For the rectangles: report only one row and column in this many
    #[arg(long, default_value_t = 1)]
    stride: usize,
    /// For the nullity and the elimination: a prime number of states
    #[arg(long, default_value_t = 2)]
    states: u64,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Work {
    Squares,
    Nullity,
    Rectangles,
    Elimination,
    Walsh,
    Gray,
}

impl BenchRequest {
    /// The seconds, and the SHA-256 of the answers written one a line.
    pub fn measure(&self) -> Result<serde_json::Value> {
        let Size { rows, cols } = self.size;
        let board = || self.seed.map_or_else(|| Board::all_on(self.size), |seed| random_solvable(self.size, seed));
        let unsolvable = || invalid!("the board has no solution");
        let puzzle = Puzzle::grid(self.size, Rules::default().with_states(self.states)?);
        let started = Instant::now();
        let answers: Vec<Vec<usize>> = match self.work {
            Work::Squares => vec![square_nullities(1..=rows)],
            Work::Nullity => vec![vec![puzzle.rank()?.nullity()]],
            Work::Rectangles => {
                let table = RankTable::new(1..=cols);
                (1..=rows).map(|row| table.row(row, 1..=cols)).collect()
            }
            Work::Elimination => vec![vec![dense::quiet_patterns(&puzzle)?.0[0].1]],
            Work::Walsh => match solve(&board()?, &Stop::never()) {
                Answer::Solvable(solution) => vec![vec![solution.clicks() as usize]],
                Answer::Unsolvable(_) => return Err(unsolvable()),
            },
            Work::Gray => {
                let board = board()?;
                let system = TopRowSystem::new(self.size);
                let presses = system.solve(&board).map_err(|_| unsolvable())?;
                vec![vec![gray::fewest_clicks(&presses, &system.quiet_patterns().collect::<Vec<_>>()) as usize]]
            }
        };
        let seconds = started.elapsed().as_secs_f64();
        let stride = self.stride.max(1);
        let lines: String = answers
            .into_iter()
            .step_by(stride)
            .flat_map(|row| row.into_iter().step_by(stride))
            .map(|answer| format!("{answer}\n"))
            .collect();
        Ok(json!({ "seconds": seconds, "answers_sha256": files::sha256(lines.as_bytes()) }))
    }
}
