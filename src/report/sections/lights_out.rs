//! The sections on Lights Out tables.

use super::rules::lights_rules;
use super::{excerpt, grid};
use crate::error::{Result, require};
use crate::harness::kinds::{all_on::AllOnRow, clicks::ClicksRow};
use crate::lights_out::distribution::Method;
use crate::lights_out::system::chase_down;
use crate::lights_out::{Board, Puzzle, Shape, Size};
use crate::report::document::Section;
use crate::report::document::Style::{Label, Number};
use crate::report::figures::heat_map::{self, Shade};
use crate::report::figures::{Figure, boards, charts};
use crate::report::frame::Frame;
use crate::report::runs::Run;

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

/// For a table with rectangles, which a series of its squares leaves out.
fn draw_every_size(run: &Run, caption: &str, section: &mut Section) -> Result<()> {
    if run.rows.squares()?.height() < run.rows.height() { grid::draw(run, "sizes", caption, section) } else { Ok(()) }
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
    let rules = lights_rules(run)?;
    let (board, squares_are) = match rules.shape {
        Shape::Grid => ("board", "Squares"),
        Shape::Cylinder => ("cylinder", "Square cylinders"),
        Shape::Torus => ("torus", "Square tori"),
    };
    section.findings.push(format!(
        "Of {}{}, {regular} ({:.1}%) are always solvable. The largest nullity is {}, on {}x{}.",
        extent(rows)?,
        if rules.shape == Shape::Grid { String::new() } else { format!(" on a {board}") },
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
        let maps = [
            (Shade::Nullity, "nullity", "The nullity of each size."),
            (Shade::Fraction(rules.states), "fraction", "The share of boards that are solvable."),
        ];
        // The nullity gives the share only where the number of states is prime.
        let is_prime = (2..rules.states).all(|factor| rules.states % factor != 0);
        for (shade, stem, caption) in maps.into_iter().take(1 + usize::from(is_prime)) {
            section.figures.push(Figure::new(
                run.file_name(stem),
                caption,
                heat_map::picture(&heights, &widths, &nullities, shade, board)?,
            ));
        }
    } else if let consecutive @ 2.. = heights.iter().zip(heights[0]..).take_while(|(side, next)| *side == next).count()
    {
        // A share of the squares up to n needs every one of them.
        let flags: Vec<bool> = nullities[..consecutive].iter().map(|&nullity| nullity == 0).collect();
        let picture = charts::running_share(squares_are, &heights[..consecutive], &flags)?;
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
    let primitive = rows.filter(rows.flags("primitive")?)?;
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
    let solvable = run.rows.filter(run.rows.texts("clicks")?.iter().map(|clicks| !clicks.is_empty()))?;
    let unsolvable = match run.rows.height() - solvable.height() {
        0 => String::new(),
        count => format!(" On {count} the all-on board has no solution."),
    };
    section.findings.push(format!(
        "Of {}, the minimum is proved for {}.{unsolvable}",
        extent(&run.rows)?,
        run.rows.flags("proved_minimal")?.iter().filter(|&&proved| proved).count()
    ));
    if solvable.height() == 0 {
        return Ok(());
    }
    let (rows, places, axis) = series(&solvable)?;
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
    draw_every_size(run, "The all-on minimum of each size.", section)?;

    let (heights, widths) = (rows.integers("rows")?, rows.integers("cols")?);
    let small =
        rows.filter(heights.iter().zip(&widths).map(|(&height, &width)| height.max(width) <= MAX_EXAMPLE_SIDE))?;
    // The table does not say where the holes are.
    if let Some(row) = small.typed::<AllOnRow>()?.pop().filter(|_| run.setting("board").is_none()) {
        let puzzle = Puzzle::grid(Size::new(row.rows, row.cols)?, lights_rules(run)?);
        let board = puzzle.all_on()?;
        let (presses, caption) = if puzzle.is_plain() {
            let top: Board = row.top_row.parse()?;
            require!(top.size() == Size { rows: 1, ..board.size() }, "the top row of {puzzle} has the wrong width");
            (chase_down(&board, top.row(0)).0, "A solution, chased down from the top row in the table.")
        } else {
            (puzzle.read_board(&row.top_row)?, "A solution from the table.")
        };
        let panel = (format!("{} presses clear it", presses.sum()), board, presses);
        let picture = boards::picture(&format!("The all-on {} board", puzzle.size()), &puzzle, &[panel]);
        section.figures.push(Figure::new(run.file_name("example"), caption, picture));
    }
    Ok(())
}

pub(super) fn worst(run: &Run, section: &mut Section) -> Result<()> {
    let (rows, places, axis) = series(&run.rows)?;
    let exact = run.rows.flags("exact")?.iter().filter(|&&exact| exact).count();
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
    draw_every_size(run, "The worst case of each size.", section)
}

pub(super) fn clicks(run: &Run, section: &mut Section) -> Result<()> {
    for rows in run.rows.split_by(&["rows", "cols"])?.iter().take(MAX_DISTRIBUTIONS) {
        let ClicksRow { rows: height, cols: width, method, out_of, .. } = rows.head(1).typed()?.remove(0);
        let (clicks, shares) = (rows.integers("clicks")?, rows.reals("share")?);
        let (size, is_exact) = (format!("{height}x{width}"), method == Method::Exact);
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
            rows,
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
