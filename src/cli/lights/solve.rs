use super::{LIGHTS, PRESSES, Reading, rows, show};
use crate::cli::TimeLimit;
use crate::cli::console::Console;
use crate::cli::drawing::BoardDrawing;
use crate::error::Result;
use crate::lights_out::minimal::solve_in;
use crate::lights_out::{Answer, Board, Size, nullity, parse};
use crate::table::{Rows, or_blank};
use num_bigint::BigUint;
use serde_json::{Value, json};
use std::path::{Path, PathBuf};

/// Solve a board in the fewest clicks, or show why it has no solution
#[derive(clap::Args)]
#[command(after_help = "Examples:
  echo 101/110/011 | lightlab lights solve -
  lightlab lights solve --all-on 39
  lightlab lights solve boards.txt --batch")]
#[group(skip)]
#[command(group = clap::ArgGroup::new("board").required(true).args(["file", "all_on"]))]
pub(super) struct Args {
    /// A file with the board, or - for standard input
    file: Option<PathBuf>,
    /// Solve the board of this size with every light on
    #[arg(long, value_name = "SIZE", conflicts_with_all = ["batch", "size", "on"])]
    all_on: Option<Size>,
    /// The state to reach
    #[arg(long, value_enum, default_value_t = Goal::Off, ignore_case = true)]
    goal: Goal,
    /// Read many boards, split by lines, blank lines, size lines or a count, and print a CSV row for each
    #[arg(long, conflicts_with = "draw")]
    batch: bool,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    limit: TimeLimit,
    #[command(flatten)]
    drawing: BoardDrawing,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum, serde::Serialize)]
#[serde(rename_all = "lowercase")]
enum Goal {
    #[value(alias = "all-off")]
    Off,
    #[value(alias = "all-on")]
    On,
}

impl Args {
    pub fn run(self, json: bool, console: &mut Console) -> Result<()> {
        let path = self.file.as_deref().unwrap_or(Path::new("-"));
        if self.batch {
            return self.run_batch(path, json, console);
        }
        self.drawing.check_is_not("the board", path)?;
        let board = self.all_on.map_or_else(|| self.reading.board(path, console), Board::all_on)?;
        let size = board.size();
        let answer =
            console.watching(&size.to_string(), &self.limit.start(), |job| solve_in(&self.to_toggle(&board), job));
        let (verdict, marked) = match &answer {
            Answer::Solvable(solution) if solution.proved_minimal() => {
                (format!("{} clicks, proved minimal", solution.clicks()), &solution.presses)
            }
            Answer::Solvable(solution) => (
                format!(
                    "{} clicks, not proved minimal; the lower bound is {}",
                    solution.clicks(),
                    solution.lower_bound
                ),
                &solution.presses,
            ),
            Answer::Unsolvable(quiet) => ("unsolvable".into(), quiet),
        };
        let verdict = if self.goal == Goal::On { format!("{verdict} (the goal is all on)") } else { verdict };
        match &answer {
            _ if json => console.json(as_json(size, self.goal, &answer)),
            Answer::Solvable(_) => {
                console.line(format!("{size}: {verdict}"));
                let count = match nullity(size) {
                    nullity @ ..64 => solutions(nullity, &answer).to_string(),
                    nullity => format!("2^{nullity}"),
                };
                console.line(format!("solutions: {count}"));
                show("press:", marked, PRESSES, console);
            }
            Answer::Unsolvable(quiet) => {
                show(format!("{size}: {verdict}"), &board, LIGHTS, console);
                let covered = quiet.overlap(&self.to_toggle(&board));
                console.line(format!(
                    "The quiet pattern below covers {covered} of the lights that must change, an odd number."
                ));
                show("Every press toggles an even number of its cells:", quiet, PRESSES, console);
            }
        }
        let caption = if matches!(answer, Answer::Solvable(_)) { "presses" } else { "a quiet pattern that shows why" };
        self.drawing.draw(
            &format!("{size}: {verdict}"),
            std::iter::once_with(|| (format!("The board and {caption}"), board.clone(), marked.clone())),
            console,
        )
    }

    fn to_toggle(&self, board: &Board) -> Board {
        if self.goal == Goal::On { board.inverted() } else { board.clone() }
    }

    fn run_batch(&self, path: &Path, json: bool, console: &mut Console) -> Result<()> {
        let boards = self.reading.with(path, parse::many, console)?;
        console.bytes(if json {
            b"{\"boards\":["
        } else {
            b"board,line,rows,cols,solvable,clicks,lower_bound,proved_minimal,solutions,presses\n"
        });
        let progress = crate::harness::progress::Progress::new("batch", "boards", console.quiet);
        for (index, (line, board)) in boards.iter().enumerate() {
            let (size, number) = (board.size(), index + 1);
            progress.set(&format!("board {number}"), index as f64 / boards.len() as f64, index as u64, None);
            let answer = crate::lights_out::solve(&self.to_toggle(board), &self.limit.start());
            if json {
                console.bytes(
                    format!("{}{}", if index > 0 { "," } else { "" }, as_json(size, self.goal, &answer)).as_bytes(),
                );
            } else {
                console.bytes(&as_row(number, *line, size, &answer).bytes);
            }
            if !console.is_open() {
                break;
            }
        }
        console.lines(json.then_some("]}"));
        Ok(())
    }
}

fn solutions(nullity: usize, answer: &Answer) -> BigUint {
    BigUint::from(u8::from(answer.solution().is_some())) << nullity
}

fn as_row(number: usize, line: usize, size: Size, answer: &Answer) -> Rows {
    let (solution, mut row) = (answer.solution(), Rows::default());
    row.push(&[
        &number,
        &line,
        &size.rows,
        &size.cols,
        &solution.is_some(),
        &or_blank(solution.map(|found| found.clicks())),
        &or_blank(solution.map(|found| found.lower_bound)),
        &or_blank(solution.map(|found| found.proved_minimal())),
        &solutions(nullity(size), answer),
        &or_blank(solution.map(|found| &found.presses)),
    ]);
    row
}

fn as_json(size: Size, goal: Goal, answer: &Answer) -> Value {
    let (solution, nullity) = (answer.solution(), nullity(size));
    json!({
        "rows": size.rows,
        "cols": size.cols,
        "goal": goal,
        "solvable": solution.is_some(),
        "clicks": solution.map(|found| found.clicks()),
        "proved_minimal": solution.is_some_and(|found| found.proved_minimal()),
        "lower_bound": solution.map(|found| found.lower_bound),
        "nullity": nullity,
        "solutions": solutions(nullity, answer).to_string(),
        "presses": solution.map(|found| rows(&found.presses)),
        "quiet_pattern": if let Answer::Unsolvable(quiet) = answer { Some(rows(quiet)) } else { None },
    })
}
