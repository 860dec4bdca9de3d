//! The sections on Lightbot tables.

use super::rules::Rules;
use super::{MAX_CHARTED_LEVELS, cut_notice, excerpt, ranking, rules_in_words};
use crate::core::{Result, counted};
use crate::harness::kinds::deep::{DeepRow, Outcome};
use crate::harness::kinds::optimum::OptimumRow;
use crate::harness::standing::Standing;
use crate::lightbot::Pack;
use crate::lightbot::solve::Status;
use crate::report::document::Style::{Code, Label, Number};
use crate::report::document::{Column, Section, Style, Table};
use crate::report::figures::{Axis, Chart, Datum, Figure, Form, Scale, Series};
use crate::report::frame::{Combine, Groups};
use crate::report::runs::Run;

const BEYOND_THE_CLASSIC_GAME: &str = "The reference search checks only levels of the classic game, and the general search \
    any other. With lifts, teleports, a limit on steps or over two procedures, the general search also found the bound, so \
    the check is not independent.";

pub(super) const OPTIMUM_COLUMNS: [(&str, &str, Style); 6] = [
    ("level", "Level", Label),
    ("slots", "Slots", Label),
    ("status", "Status", Label),
    ("lower_bound", "Lower bound", Number),
    ("blocks", "Blocks", Number),
    ("program", "Program", Code),
];

pub(super) fn optimum(run: &Run, section: &mut Section) -> Result<()> {
    let rows: Vec<OptimumRow> = run.rows.typed()?;
    let pack = &rows[0].pack;
    let count = |status| rows.iter().filter(|row| row.status == status).count();
    let total = match rows.iter().filter_map(|row| row.blocks).reduce(usize::saturating_add) {
        Some(total) if count(Status::Optimal) == 1 => format!(", which takes {}", counted(total as u64, "block")),
        Some(total) => format!(", which take {total} blocks in all"),
        None => String::new(),
    };
    let rules = Rules::of(run)?.words();
    let optimal = count(Status::Optimal);
    section.findings.push(format!(
        "{pack}, {rules}: the optimum is proved on {optimal} of {}{total}.",
        counted(rows.len() as u64, "level")
    ));
    let others = [
        (count(Status::Unsolvable), "it is proved that no program wins"),
        (count(Status::Bounded), "a limit stopped the search, so there is only a lower bound"),
    ];
    section
        .findings
        .extend(others.iter().filter(|other| other.0 > 0).map(|(count, what)| format!("On {count} {what}.")));
    if ranking::is_large(run) {
        ranking::add_to(section, run, &rows)?;
    }
    let columns =
        [&OPTIMUM_COLUMNS[..], &[("passes", "Passes", Number), ("pose_cycle", "Pose cycle", Number)]].concat();
    section.tables.push(excerpt(
        run,
        "optima",
        &format!("The fewest blocks for the levels of {pack}."),
        &run.rows,
        &columns,
    )?);
    Ok(())
}

pub(super) fn census(run: &Run, section: &mut Section) -> Result<()> {
    let by_level = Groups::by(&run.rows, &["level"])?;
    let sums = |name| by_level.combine(run.rows.reals(name)?, Combine::Sum);
    let levels = by_level.keys().texts("level")?;
    let space = sums("program_space")?;
    let candidates = sums("candidates")?;
    let [all_space, all_candidates] = [&space, &candidates].map(|values| values.iter().sum::<f64>());
    section.findings.push(format!(
        "The sizes searched hold {all_space:.2e} programs, and the search examined {all_candidates:.2e} candidates."
    ));
    section.findings.extend(rules_in_words(run)?);

    let numbers = |heading, values: &[f64], spell: fn(&f64) -> String| {
        Column::new(heading, Number, values.iter().map(spell).collect())
    };
    // A search that ends at its first win leaves the rest of that size uncounted.
    let exhausted = run.rows.flags("exhausted")?;
    let counts = by_level.rows().zip(sums("solutions")?).map(|(rows, sum)| {
        Standing::counted(sum as u64, rows.iter().all(|&row| exhausted[row])).marked(&sum.to_string())
    });
    let columns = vec![
        Column::new("Level", Label, levels.clone()),
        numbers("Program space", &space, |value| format!("{value:.2e}")),
        numbers("Candidates", &candidates, f64::to_string),
        Column::new("Solutions", Number, counts.collect()),
    ];
    let bounds = if exhausted.contains(&false) {
        " A count with ≥ is a lower bound, as its last size was not exhausted."
    } else {
        ""
    };
    let caption = format!("The census of each level, summed over the sizes searched.{bounds}");
    section.tables.push(Table::new(run.file_name("totals"), caption, columns));

    let shown = levels.len().min(MAX_CHARTED_LEVELS);
    let points = |values: &[f64]| {
        Vec::from_iter((0..shown).map(|level| Datum::point(level as f64, values[level].max(1.0).log10())))
    };
    let series = vec![
        Series::new("Program space", Form::Points, 1, points(&space)),
        Series::new("Candidates examined", Form::Points, 0, points(&candidates)),
    ];
    let chart = Chart::new(Axis::names("Level", levels[..shown].into()), Axis::new("Programs", Scale::Log), series);
    let caption = format!(
        "All programs of the sizes searched, and the partial or whole programs that the search looked at.{}",
        cut_notice(shown, levels.len(), "levels")
    );
    section.figures.push(Figure::new(
        run.file_name("space"),
        caption,
        chart.titled("Program space against candidates"),
    ));
    Ok(())
}

pub(super) fn deep(run: &Run, section: &mut Section) -> Result<()> {
    let rows: Vec<DeepRow> = run.rows.typed()?;
    let count = |outcome| rows.iter().filter(|row| row.outcome == outcome).count();
    // The table does not say which search checked a level, and only a built-in pack's are known to be classic.
    let is_classic = Pack::built_in(&rows[0].pack).is_some() && Rules::of(run)?.is_classic;
    let checker = if is_classic { "reference search" } else { "check" };
    section.caveats.extend((!is_classic).then(|| BEYOND_THE_CLASSIC_GAME.into()));
    let by_the_map = rows.iter().filter(|row| row.needed_no_search()).count();
    section.findings.push(format!(
        "{}: the {checker} confirms {} of {}, and contradicts {}.",
        rows[0].pack,
        count(Outcome::Confirmed) - by_the_map,
        counted(rows.len() as u64, "lower bound"),
        count(Outcome::Failed)
    ));
    section
        .findings
        .extend((by_the_map > 0).then(|| format!("On {by_the_map} the map rules out a win, so no search ran.")));
    section.findings.push(match run.table.settings {
        Some(_) => Rules::of(run)?.sentence(),
        None => "The table has no manifest, so its slots and limits are not recorded.".into(),
    });
    let columns = [
        ("level", "Level", Label),
        ("lower_bound", if is_classic { "Fast search" } else { "Search" }, Number),
        ("reference_lower_bound", if is_classic { "Reference search" } else { "Check" }, Number),
        ("reference_candidates", "Its candidates", Number),
        ("outcome", "Outcome", Label),
    ];
    section.tables.push(excerpt(
        run,
        "bounds",
        if is_classic {
            "Lower bounds on the blocks, by two independent searches."
        } else {
            "Lower bounds on the blocks, each searched twice."
        },
        &run.rows,
        &columns,
    )?);
    Ok(())
}
