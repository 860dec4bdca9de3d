use super::{BITS, LIGHTS, PRESSES, Reading, rows};
use crate::cli::TimeLimit;
use crate::cli::console::Console;
use crate::cli::drawing::BoardDrawing;
use crate::core::{Result, counted};
use crate::lights_out::chase::{Chase, Lookup};
use crate::lights_out::gf2::bits;
use crate::lights_out::{Board, Puzzle, Size};
use serde_json::json;
use std::path::{Path, PathBuf};

/// A table of up to 2^8 rows is listed. A longer one becomes a rule per column.
const MAX_LISTED_RANK: usize = 8;

/// Chase the lights as people do, or derive the lookup table for a size
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  lightlab lights chase --table 5\n  lightlab lights chase board.txt")]
#[group(skip)]
#[command(group = clap::ArgGroup::new("board").required(true).args(["file", "table"]))]
pub(super) struct Args {
    /// A file with the board, or - for standard input
    file: Option<PathBuf>,
    /// Derive the table from bottom rows to top-row clicks
    #[arg(long, value_name = "SIZE", conflicts_with_all = ["size", "on"])]
    table: Option<Size>,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    limit: TimeLimit,
    #[command(flatten)]
    drawing: BoardDrawing,
}

impl Args {
    pub fn run(self, json: bool, console: &mut Console) -> Result<()> {
        if let Some(size) = self.table {
            let lookup = console.busy("table", || Lookup::new(size))?;
            show_table(size, &lookup, json, console);
            return self.draw_table(size, &lookup, console);
        }
        let path = self.file.as_deref().unwrap_or(Path::new("-"));
        self.drawing.check_is_not("the board", path)?;
        let board = self.reading.board(path, console)?;
        let size = board.size();
        let stop = self.limit.start();
        let Chase { first_presses, bottom, second_presses } =
            console.busy("chasing", || Lookup::new(size))?.chase(&board);
        let answer = console.watching("minimum", &stop, |job| Puzzle::plain(size).solve_in(&board, job))?;
        let best = answer.solution();
        let clicks = second_presses.as_ref().map(|second| first_presses.count() + second.count());
        if json {
            console.json(json!({
                "rows": size.rows, "cols": size.cols, "lower_bound": best.map(|best| best.lower_bound),
                "solvable": best.is_some(), "clicks": clicks, "minimum": best.map(|best| best.clicks()),
                "proved_minimal": best.is_some_and(|best| best.proved_minimal()), "first_presses": rows(&first_presses),
                "bottom_row": bits::spell(&bottom, size.cols, BITS), "second_presses": second_presses.as_ref().map(rows),
                "top_row": second_presses.as_ref().and_then(|second| second.lines(BITS).next()),
            }));
        }
        let mut stages = vec![("first chase", first_presses)];
        if let Some(mut second) = second_presses.filter(|second| second.count() > 0) {
            let mut top = Board::blank(size);
            top.row_mut(0).copy_from_slice(second.row(0));
            second ^= &top;
            stages.extend([("top row from the table", top), ("second chase", second)]);
        }
        let verdict = match clicks.zip(best) {
            Some((clicks, best)) if best.proved_minimal() => {
                format!("chasing takes {}; the minimum is {}", counted(clicks, "click"), best.clicks())
            }
            Some((clicks, best)) => {
                format!("chasing takes {clicks} clicks; the minimum is from {} to {}", best.lower_bound, best.clicks())
            }
            None => "unsolvable: no top row clears this bottom row; `lights solve` shows why".into(),
        };
        let mut lights = board;
        let mut panels = Vec::new();
        for (name, presses) in stages {
            let after = lights.after(&presses);
            panels.push((
                format!("{name}, {}", counted(presses.count(), "click")),
                std::mem::replace(&mut lights, after),
                presses,
            ));
        }
        panels.push(("what is left".into(), lights, Board::blank(size)));
        if !json {
            show_stages(&panels, console);
            console.line(&verdict);
        }
        let title = format!("{size}: {}", verdict.split("; `").next().unwrap_or_default());
        self.drawing.draw(&title, &Puzzle::plain(size), panels.into_iter(), console)
    }

    /// Each row of the table or of the rule, as its bottom row with the presses of its top row.
    fn draw_table(&self, size: Size, lookup: &Lookup, console: &mut Console) -> Result<()> {
        let with_row = |index: usize, row: &[u64]| {
            let mut board = Board::blank(size);
            board.row_mut(index).copy_from_slice(row);
            board
        };
        let (title, rows) = match lookup.rank() {
            _ if !self.drawing.is_wanted() => return Ok(()),
            ..=MAX_LISTED_RANK => ("find the bottom row, click the top row, and chase again", lookup.table()),
            _ => {
                let lit = |col| {
                    let mut row = bits::zeros(size.cols);
                    bits::flip(&mut row, col);
                    row
                };
                (
                    "for each of these lights, click its top row",
                    lookup.rule().map(|(col, top)| (lit(col), top)).collect(),
                )
            }
        };
        let panels =
            rows.iter().map(|(bottom, top)| (String::new(), with_row(size.rows - 1, bottom), with_row(0, top)));
        self.drawing.draw(&format!("{size}: {title}"), &Puzzle::plain(size), panels, console)
    }
}

/// Each panel has the lights before its presses.
fn show_stages(panels: &[(String, Board, Board)], console: &mut Console) {
    let board = &panels[0].1;
    console.line(format!("the {} board:", board.size()));
    console.lines(board.lines(LIGHTS).map(|line| format!("  {line}")));
    for ((name, _, presses), (_, after, _)) in panels.iter().zip(&panels[1..]) {
        console.line(format!("{name} (presses, then lights):"));
        console.lines(
            presses.lines(PRESSES).zip(after.lines(LIGHTS)).map(|(presses, lights)| format!("  {presses}   {lights}")),
        );
    }
}

fn show_table(size: Size, lookup: &Lookup, json: bool, console: &mut Console) {
    let spell = |row: &[u64], symbols| bits::spell(row, size.cols, symbols);
    let table = (lookup.rank() <= MAX_LISTED_RANK).then(|| lookup.table());
    if json {
        let table = table.map(|table| {
            table
                .iter()
                .map(|(bottom, top)| json!({ "bottom": spell(bottom, BITS), "top": spell(top, BITS) }))
                .collect::<Vec<_>>()
        });
        let rule: Vec<_> =
            lookup.rule().map(|(col, top)| json!({ "column": col + 1, "top": spell(&top, BITS) })).collect();
        return console.json(json!({ "rows": size.rows, "cols": size.cols, "table": table, "rule": rule }));
    }
    match table {
        Some(table) if table.is_empty() => console.line(format!("{size}: one chase clears every solvable board")),
        Some(table) => {
            console.line(format!("{size}: find the bottom row, click the top row beside it, and chase again; any other lit row is unsolvable"));
            console.lines(
                table.iter().map(|(bottom, top)| format!("  {}   {}", spell(bottom, LIGHTS), spell(top, PRESSES))),
            );
        }
        None => {
            console.line(format!(
                "{size}: the table has 2^{} rows, so here is a rule per column, counted from 1.",
                lookup.rank()
            ));
            console.line("For each of these that is lit in the bottom row, click its top row. Then chase again.");
            console
                .lines(lookup.rule().map(|(col, top)| format!("  column {:>4}   {}", col + 1, spell(&top, PRESSES))));
        }
    }
}
