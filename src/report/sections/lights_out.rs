//! The sections on Lights Out tables.

use super::{count, excerpt};
use crate::error::{Result, require};
use crate::lights_out::system::chase_down;
use crate::lights_out::{Board, Size};
use crate::report::document::Section;
use crate::report::document::Style::{Label, Number};
use crate::report::figures::heat_map::{self, Shade};
use crate::report::figures::{Figure, boards, charts};
use crate::report::source::{Frame, Run};

/// The most sizes whose click distribution is drawn.
const MAX_DISTRIBUTIONS: usize = 25;
/// The largest square drawn as an example.
const MAX_EXAMPLE_SIDE: i64 = 9;

/// The squares of a table if it has several, as those make a series in n, and otherwise every row.
fn series(rows: &Frame) -> Result<(Frame, Vec<i64>, &'static str)> {
    let squares = rows.squares()?;
    if squares.height() > 1 || squares.height() == rows.height() {
        let sides = squares.integers("rows")?;
        return Ok((squares, sides, "Side n of the n x n board"));
    }
    let cells = rows
        .integers("rows")?
        .iter()
        .zip(rows.integers("cols")?)
        .map(|(rows, cols)| rows.saturating_mul(cols))
        .collect();
    Ok((rows.head(rows.height()), cells, "Cells of the board"))
}

fn extent(rows: &Frame) -> Result<String> {
    let (heights, widths, last) = (rows.integers("rows")?, rows.integers("cols")?, rows.height() - 1);
    Ok(format!("{} sizes from {}x{} to {}x{}", rows.height(), heights[0], widths[0], heights[last], widths[last]))
}

pub(super) fn rank(run: &Run, section: &mut Section) -> Result<()> {
    let (rows, squares) = (&run.rows, run.rows.squares()?);
    let (heights, widths, nullities) = (rows.integers("rows")?, rows.integers("cols")?, rows.integers("nullity")?);
    let regular = nullities.iter().filter(|&&nullity| nullity == 0).count();
    let largest = (0..nullities.len()).rev().max_by_key(|&row| nullities[row]).unwrap_or(0);
    section.findings.push(format!(
        "Of {}, {regular} ({:.1}%) are always solvable. The largest nullity is {}, on {}x{}.",
        extent(rows)?,
        100.0 * regular as f64 / rows.height() as f64,
        nullities[largest],
        heights[largest],
        widths[largest]
    ));
    let listed = series(rows)?.0;
    let singular = listed.filter(listed.integers("nullity")?.iter().map(|&nullity| nullity > 0))?;
    let columns = [
        ("rows", "Rows", Number),
        ("cols", "Columns", Number),
        ("rank", "Rank", Number),
        ("nullity", "Nullity", Number),
        ("solvable_fraction", "Solvable fraction", Number),
    ];
    let what = if listed.height() == rows.height() { "Sizes" } else { "Squares" };
    section.tables.push(excerpt(run, "singular", &format!("{what} with unsolvable boards."), &singular, &columns)?);
    if squares.height() < rows.height() {
        for (shade, stem, caption) in [
            (Shade::Nullity, "nullity", "The nullity of each size."),
            (Shade::Fraction, "fraction", "The share of boards that are solvable."),
        ] {
            section.figures.push(Figure::new(
                run.file_name(stem),
                caption,
                heat_map::picture(&heights, &widths, &nullities, shade)?,
            ));
        }
    } else if squares.height() > 1 {
        let picture =
            charts::running_share(&heights, &nullities.iter().map(|&nullity| nullity == 0).collect::<Vec<_>>())?;
        section.figures.push(Figure::new(
            run.file_name("always-solvable"),
            format!("The share of squares from {} to n on which every board is solvable.", heights[0]),
            picture,
        ));
    }
    Ok(())
}

pub(super) fn singular(run: &Run, section: &mut Section) -> Result<()> {
    let rows = &run.rows;
    let primitive = rows.filter(rows.texts("primitive")?.iter().map(|flag| flag == "true"))?;
    section.findings.push(format!(
        "{} squares have quiet patterns that no smaller square explains. For {} of them, none is inherited.",
        rows.height(),
        primitive.height()
    ));
    section.tables.push(excerpt(
        run,
        "primitive",
        "The primitive singular squares.",
        &primitive,
        &[("side", "Side", Number), ("nullity", "Nullity", Number)],
    )?);
    Ok(())
}

pub(super) fn all_on(run: &Run, section: &mut Section) -> Result<()> {
    let (rows, places, axis) = series(&run.rows)?;
    section.findings.push(format!(
        "Of {}, the minimum is proved for {}.",
        extent(&run.rows)?,
        count(&run.rows, "proved_minimal", "true")?
    ));
    let columns = [
        ("rows", "Rows", Number),
        ("cols", "Columns", Number),
        ("nullity", "Nullity", Number),
        ("clicks", "Clicks", Number),
        ("proved_minimal", "Proved minimal", Label),
    ];
    section.tables.push(excerpt(
        run,
        "clicks",
        "The fewest clicks found that clear the all-on board.",
        &rows,
        &columns,
    )?);
    let (clicks, nullities) = (rows.integers("clicks")?, rows.integers("nullity")?);
    let picture = charts::brackets(
        "Fewest clicks that clear the all-on board",
        axis,
        &places,
        [&rows.integers("lower_bound")?, &clicks],
        &nullities,
    )?;
    section.figures.push(Figure::new(run.file_name("clicks"), "The all-on minimum against the size.", picture));

    let (heights, widths) = (rows.integers("rows")?, rows.integers("cols")?);
    if let Some(row) = (0..rows.height()).rfind(|&row| heights[row].max(widths[row]) <= MAX_EXAMPLE_SIDE) {
        let board = Board::all_on(Size::new(heights[row] as usize, widths[row] as usize)?)?;
        let top: Board = rows.texts("top_row")?[row].parse()?;
        require!(top.size() == Size { rows: 1, ..board.size() }, "the top row of {} has the wrong width", board.size());
        let (title, presses) = (format!("The all-on {} board", board.size()), chase_down(&board, top.row(0)).0);
        let picture = boards::picture(&title, &[(format!("{} presses clear it", presses.count()), board, presses)]);
        section.figures.push(Figure::new(
            run.file_name("example"),
            "A solution, chased down from the top row in the table.",
            picture,
        ));
    }
    Ok(())
}

pub(super) fn worst(run: &Run, section: &mut Section) -> Result<()> {
    let (rows, places, axis) = series(&run.rows)?;
    let exact = count(&run.rows, "exact", "true")?;
    let rest = if exact < run.rows.height() { " The others have a proved bracket." } else { "" };
    section.findings.push(format!("Of {}, the worst case is exact for {exact}.{rest}", extent(&run.rows)?));
    let columns = [
        ("rows", "Rows", Number),
        ("cols", "Columns", Number),
        ("nullity", "Nullity", Number),
        ("lower", "At least", Number),
        ("upper", "At most", Number),
    ];
    section.tables.push(excerpt(run, "bounds", "The most clicks that any solvable board needs.", &rows, &columns)?);
    let picture = charts::brackets(
        "Most clicks that a solvable board needs",
        axis,
        &places,
        [&rows.integers("lower")?, &rows.integers("upper")?],
        &rows.integers("nullity")?,
    )?;
    section.figures.push(Figure::new(run.file_name("bounds"), "The worst case against the size.", picture));
    Ok(())
}

pub(super) fn clicks(run: &Run, section: &mut Section) -> Result<()> {
    let sizes: Vec<(i64, i64)> = run.rows.integers("rows")?.into_iter().zip(run.rows.integers("cols")?).collect();
    let mut distinct = sizes.clone();
    distinct.dedup();
    for &(height, width) in distinct.iter().take(MAX_DISTRIBUTIONS) {
        let (rows, size) =
            (run.rows.filter(sizes.iter().map(|&size| size == (height, width)))?, format!("{height}x{width}"));
        let (clicks, shares, out_of) =
            (rows.integers("clicks")?, rows.reals("share")?, rows.texts("out_of")?.remove(0));
        let is_exact = count(&rows, "method", "exact")? > 0;
        let basis = if is_exact {
            format!("all {out_of} solvable boards")
        } else {
            format!("a sample of {out_of} solvable boards")
        };
        let mean: f64 = clicks.iter().zip(&shares).map(|(&clicks, share)| clicks as f64 * share).sum();
        section.findings.push(format!(
            "{size}: over {basis}, the fewest clicks average {mean:.2} and reach {}.",
            clicks[clicks.len() - 1]
        ));
        let columns = [("clicks", "Clicks", Number), ("boards", "Boards", Number), ("share", "Share", Number)];
        section.tables.push(excerpt(
            run,
            &format!("boards-{size}"),
            &format!("{size} boards by their fewest clicks, over {basis}."),
            &rows,
            &columns,
        )?);
        let intervals = [rows.reals("share_low")?, rows.reals("share_high")?];
        let picture = charts::distribution(
            &format!("Solvable {size} boards by their fewest clicks"),
            &clicks,
            &shares,
            (!is_exact).then_some(&intervals),
        )?;
        section.figures.push(Figure::new(run.file_name(&format!("boards-{size}")), format!("Over {basis}."), picture));
    }
    Ok(())
}
