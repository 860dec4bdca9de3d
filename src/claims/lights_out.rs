//! Checks of statements about Lights Out.

use super::{Measurement, Value};
use crate::control::Stop;
use crate::error::{Result, invalid, require};
use crate::lights_out::chase::{self, Lookup};
use crate::lights_out::explore::{check_listable, listings_agree};
use crate::lights_out::gf2::bits;
use crate::lights_out::system::{Row, chase_down};
use crate::lights_out::{Board, Size, distribution, nullity, solve, worst, worst_case};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::time::Duration;

/// The widest board whose bottom rows a check lists.
const MAX_TABLE_WIDTH: usize = 16;

/// Rows are written with `.` for off or unpressed. Cells and columns count from 1.
#[derive(Debug, Serialize, Deserialize)]
#[serde(tag = "check", rename_all = "kebab-case", deny_unknown_fields)]
pub(super) enum Check {
    /// Whether presses commute and undo themselves.
    PressesCommute {
        size: String,
    },
    /// The board after pressing some cells.
    Press {
        board: String,
        cells: Vec<[usize; 2]>,
    },
    SolvableFraction {
        size: String,
    },
    /// Whether the all-on board has one solution or several.
    AllOnSolutions {
        size: String,
    },
    /// How many boards with one light are solvable.
    SingleLights {
        size: String,
    },
    /// Whether spreading from all-off and algebra list the same boards.
    Listings {
        size: String,
    },
    /// Whether a lookup from bottom rows to top rows is complete and works.
    ChaseTable {
        size: String,
        table: BTreeMap<String, String>,
    },
    /// Whether a top row for each leading column clears every solvable board.
    ChaseRule {
        size: String,
        rule: Vec<String>,
    },
    /// Whether these top rows change nothing once chased.
    QuietTops {
        size: String,
        tops: Vec<String>,
    },
    /// How chasing twice and chasing once compare with the minimum.
    ChaseWaste {
        size: String,
    },
    BoardsAtClicks {
        size: String,
        clicks: usize,
    },
    /// The worst case. With `search` off, only the bound from averaging is used.
    WorstCase {
        size: String,
        search: bool,
    },
}

impl Check {
    pub fn measure(&self, stop: &Stop) -> Result<Measurement> {
        match self {
            Self::PressesCommute { size } => presses_commute(size.parse()?),
            Self::Press { board, cells } => {
                let mut board: Board = board.parse()?;
                let evidence = format!("The presses were applied to {board}.");
                for &[row, col] in cells {
                    require!(
                        (1..=board.size().rows).contains(&row) && (1..=board.size().cols).contains(&col),
                        "the cell {row},{col} is outside the board"
                    );
                    board.press(row - 1, col - 1);
                }
                Ok(Measurement::known(board, evidence))
            }
            Self::SolvableFraction { size } => {
                let nullity = nullity(size.parse()?);
                Ok(Measurement::known(
                    format!("1/2^{nullity}"),
                    format!("The nullity is {nullity}, so each solvable board has 2^{nullity} solutions."),
                ))
            }
            Self::AllOnSolutions { size } => {
                let board = Board::all_on(size.parse()?)?;
                let (solvable, nullity) = (is_solvable(&board), nullity(board.size()));
                Ok(Measurement::either(
                    solvable && nullity > 0,
                    ["several solutions", "at most one solution"],
                    format!("All-on has 2^{nullity} solutions."),
                ))
            }
            Self::SingleLights { size } => {
                let size: Size = size.parse()?;
                check_listable(size)?;
                let solvable = size.places().filter(|&place| is_solvable(&only(size, place))).count();
                Ok(Measurement::known(
                    format!("{solvable} solvable"),
                    format!("All {} boards with one light were tried.", size.cells()),
                ))
            }
            Self::Listings { size } => Ok(Measurement::either(
                listings_agree(size.parse()?)?,
                ["same boards", "different boards"],
                "Both lists were built in full.",
            )),
            Self::ChaseTable { size, table } => {
                let size: Size = size.parse()?;
                let given = table
                    .iter()
                    .map(|(bottom, top)| Ok((row(bottom, size)?, row(top, size)?)))
                    .collect::<Result<BTreeMap<_, _>>>()?;
                clears_every_bottom(size, Some(given.len()), |bottom| given.get(bottom).cloned())
            }
            Self::ChaseRule { size, rule } => {
                let size: Size = size.parse()?;
                let rule = rule.iter().map(|top| row(top, size)).collect::<Result<Vec<_>>>()?;
                clears_every_bottom(size, None, |bottom| {
                    let mut top = bits::zeros(size.cols);
                    bits::ones(bottom).filter_map(|col| rule.get(col)).for_each(|clicks| bits::add(&mut top, clicks));
                    Some(top)
                })
            }
            Self::QuietTops { size, tops } => {
                let dark = Board::all_off(size.parse()?)?;
                let bottoms = tops
                    .iter()
                    .map(|top| Ok(chase_down(&dark, &row(top, dark.size())?).1))
                    .collect::<Result<Vec<_>>>()?;
                let quiet = bottoms.iter().filter(|bottom| bits::count(bottom) == 0).count();
                Ok(Measurement::either(
                    quiet == tops.len(),
                    ["all quiet", "not all quiet"],
                    format!("{quiet} of the {} top rows leave a board unchanged.", tops.len()),
                ))
            }
            Self::ChaseWaste { size } => chase_waste(size.parse()?),
            Self::BoardsAtClicks { size, clicks } => {
                let counts = distribution::exact(size.parse()?)?
                    .ok_or_else(|| invalid!("{size} is too large for an exact count"))?;
                let evidence = format!(
                    "The exact counts sum to {}, the number of solvable boards.",
                    counts.iter().sum::<num_bigint::BigUint>()
                );
                Ok(Measurement::known(counts.get(*clicks).cloned().unwrap_or_default(), evidence))
            }
            Self::WorstCase { size, search: false } => {
                let upper = worst::averaging_bound(size.parse()?)?;
                let evidence = format!(
                    "Each cell in a quiet pattern is pressed in half of a board's solutions, so some solution has at most {upper} clicks."
                );
                Ok(Measurement { value: Value::Between(0, Some(upper)), evidence })
            }
            Self::WorstCase { size, search: true } => {
                let worst = worst_case(size.parse()?, &stop.or_after(Some(worst::DEFAULT_TIME_LIMIT)))?;
                let value = if worst.lower == worst.upper {
                    Value::Known(worst.lower.to_string())
                } else {
                    Value::Between(worst.lower, Some(worst.upper))
                };
                Ok(Measurement { value, evidence: "The bounds are those of `lights worst`.".into() })
            }
        }
    }
}

fn is_solvable(board: &Board) -> bool {
    solve(board, &Stop::after(Duration::ZERO)).solution().is_some()
}

fn only(size: Size, (row, col): (usize, usize)) -> Board {
    let mut board = Board::blank(size);
    board.toggle(row, col);
    board
}

fn row(text: &str, size: Size) -> Result<Row> {
    let board: Board = text.parse()?;
    require!(board.size() == Size { rows: 1, cols: size.cols }, "`{text}` is not a row of {} cells", size.cols);
    Ok(board.row(0).to_vec())
}

fn presses_commute(size: Size) -> Result<Measurement> {
    check_listable(size)?;
    let pressed = |places: [(usize, usize); 2]| {
        let mut board = Board::blank(size);
        places.into_iter().for_each(|(row, col)| board.press(row, col));
        board
    };
    let holds = size
        .places()
        .all(|a| pressed([a, a]).count() == 0 && size.places().all(|b| pressed([a, b]) == pressed([b, a])));
    Ok(Measurement::either(
        holds,
        ["commute and cancel", "order matters"],
        format!("Every pair of presses on {size} was tried both ways."),
    ))
}

/// Tries the advice on every lit bottom row that a solvable board can leave.
fn clears_every_bottom(
    size: Size,
    entries: Option<usize>,
    advice: impl Fn(&Row) -> Option<Row>,
) -> Result<Measurement> {
    require!(size.cols <= MAX_TABLE_WIDTH, "chase checks are limited to {MAX_TABLE_WIDTH} columns");
    let table = Lookup::new(size)?.table();
    // Two top rows that clear the same bottom row differ by a quiet pattern.
    let works = |bottom: &Row| advice(bottom).is_some_and(|top| chase_down(&Board::blank(size), &top).1 == *bottom);
    let cleared = table.iter().filter(|(bottom, _)| works(bottom)).count();
    let evidence = format!("It clears {cleared} of the {} lit bottom rows that solvable boards leave.", table.len());
    let complete = cleared == table.len() && entries.is_none_or(|entries| entries == cleared);
    Ok(Measurement::either(complete, ["clears every solvable board", "is wrong for some row"], evidence))
}

fn chase_waste(size: Size) -> Result<Measurement> {
    let waste = chase::waste(size)?;
    let often = |count: u64| if count == 0 { "never" } else { "sometimes" };
    let share = |count: u64| format!("{count} ({:.2}%)", 100.0 * count as f64 / waste.boards as f64);
    Ok(Measurement::known(
        format!(
            "twice {} wasteful, once {} worse, once {} wasteful",
            often(waste.twice_wasteful),
            often(waste.once_worse),
            often(waste.once_wasteful)
        ),
        format!(
            "Of {} solvable boards, chasing twice misses the minimum on {}, and chasing once on {}.",
            waste.boards,
            share(waste.twice_wasteful),
            share(waste.once_wasteful)
        ),
    ))
}
