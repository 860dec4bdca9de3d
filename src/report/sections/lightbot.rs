//! The sections on Lightbot tables.

use super::common::{MAX_CHARTED_LEVELS, cut_notice, excerpt};
use super::published;
use super::ranking::{self, OPTIMUM_COLUMNS};
use super::rules::{StatedRules, rules_in_words};
use crate::core::{Result, counted};
use crate::harness::kinds::deep::{DeepOutcome, DeepRow};
use crate::harness::kinds::optimum::OptimumRow;
use crate::harness::standing::Standing;
use crate::lightbot::solve::Status;
use crate::report::document::Style::{Label, Number};
use crate::report::document::{ReportColumn, ReportSection, ReportTable};
use crate::report::figures::{Axis, AxisScale, Chart, Datum, Form, Series};
use crate::report::frame::{Aggregation, Groups};
use crate::report::runs::RunRows;

pub(super) fn optimum(run: &RunRows, section: &mut ReportSection) -> Result<()> {
    let rows: Vec<OptimumRow> = run.rows.typed()?;
    let pack = &rows[0].pack;
    let count = |status| rows.iter().filter(|row| row.status == status).count();
    let optimal = count(Status::Optimal);
    let total = match rows.iter().filter_map(|row| row.blocks).reduce(usize::saturating_add) {
        Some(total) if optimal == 1 => format!(", which takes {}", counted(total as u64, "block")),
        Some(total) => format!(", which take {total} blocks in all"),
        None => String::new(),
    };
    let rules = StatedRules::of(run)?.phrases.join(", ");
    let levels = counted(rows.len() as u64, "level");
    section.findings.push(format!("{pack}, {rules}: the optimum is proved on {optimal} of {levels}{total}."));
    let others = [
        (count(Status::Unsolvable), "it is proved that no program wins"),
        (count(Status::Bounded), "a limit stopped the search, so there are only bounds"),
    ];
    for (count, what) in others.iter().filter(|(count, _)| *count > 0) {
        section.findings.push(format!("On {count} {what}."));
    }
    let unproved = rows.iter().filter(|row| row.has_unproved_program()).count();
    if unproved > 0 {
        section.findings.push(format!("On {unproved} of those a program wins that is not proved optimal."));
    }
    published::add_to(section, run, &rows)?;
    if ranking::is_large(run) {
        ranking::add_to(section, run, &rows)?;
    }
    let columns = [&OPTIMUM_COLUMNS[..], &["passes", "pose_cycle"]].concat();
    let caption = format!("The fewest blocks for the levels of {pack}.");
    let table = excerpt(run, "optima", &caption, &run.rows, &columns)?;
    section.tables.push(ranking::with_best_programs(table, &rows));
    Ok(())
}

pub(super) fn census(run: &RunRows, section: &mut ReportSection) -> Result<()> {
    let by_level = Groups::by(&run.rows, &["level"])?;
    let sums = |name| by_level.combine(run.rows.reals(name)?, Aggregation::Sum);
    let levels = by_level.keys.texts("level")?;
    let space = sums("program_space")?;
    let candidates = sums("candidates")?;
    let [all_space, all_candidates] = [&space, &candidates].map(|values| values.iter().sum::<f64>());
    section.findings.push(format!(
        "The sizes searched hold {all_space:.2e} programs, and the search examined {all_candidates:.2e} candidates."
    ));
    section.findings.extend(rules_in_words(run)?);

    // A search that ends at its first win leaves the rest of that size uncounted.
    let exhausted = run.rows.flags("exhausted")?;
    let counts = by_level.rows().zip(sums("solutions")?).map(|(rows, sum)| {
        Standing::counted(sum as u64, rows.iter().all(|&row| exhausted[row])).marked(&sum.to_string())
    });
    let columns = vec![
        ReportColumn::new("Level", Label, levels.clone()),
        ReportColumn::new("Program space", Number, space.iter().map(|value| format!("{value:.2e}"))),
        ReportColumn::new("Candidates", Number, candidates.iter().map(f64::to_string)),
        ReportColumn::new("Solutions", Number, counts),
    ];
    let mut caption = "The census of each level, summed over the sizes searched.".to_owned();
    if exhausted.contains(&false) {
        caption += " A count with ≥ is a lower bound, as its last size was not exhausted.";
    }
    section.tables.push(ReportTable::new(run.file_name("totals"), caption, columns));

    let shown = levels.len().min(MAX_CHARTED_LEVELS);
    let points = |name, look, values: &[f64]| {
        let point = |level: usize| Datum::point(level as f64, values[level].max(1.0).log10());
        Series::new(name, Form::Points, look, (0..shown).map(point))
    };
    let series = vec![points("Program space", 1, &space), points("Candidates examined", 0, &candidates)];
    let chart = Chart::new(Axis::names("Level", levels[..shown].into()), Axis::new("Programs", AxisScale::Log), series);
    let caption = format!(
        "All programs of the sizes searched, and the partial or whole programs that the search looked at.{}",
        cut_notice(shown, levels.len(), "levels")
    );
    section.add_figure(run.file_name("space"), caption, chart.titled("Program space against candidates"));
    Ok(())
}

pub(super) fn deep(run: &RunRows, section: &mut ReportSection) -> Result<()> {
    let rows: Vec<DeepRow> = run.rows.typed()?;
    let count = |outcome| rows.iter().filter(|row| row.outcome == outcome).count();
    let by_the_map = rows.iter().filter(|row| row.needed_no_search()).count();
    section.findings.push(format!(
        "{}: the deep check confirms {} of {}, and contradicts {}.",
        rows[0].pack,
        count(DeepOutcome::Confirmed) - by_the_map,
        counted(rows.len() as u64, "lower bound"),
        count(DeepOutcome::Failed)
    ));
    if by_the_map > 0 {
        section.findings.push(format!("On {by_the_map} the map rules out a win, so no search ran."));
    }
    section.findings.extend(match run.table.settings {
        Some(_) => rules_in_words(run)?,
        None => Some("The table has no manifest, so its slots and limits are not recorded.".into()),
    });
    let columns = ["level", "lower_bound", "reference_lower_bound", "reference_candidates", "outcome"];
    let table = excerpt(run, "bounds", "Lower bounds on the blocks, each searched twice.", &run.rows, &columns)?;
    section.tables.push(table.with_headings(&["Level", "Search", "Deep check", "Its candidates", "Outcome"]));
    Ok(())
}
