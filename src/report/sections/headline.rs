//! The fewest blocks beside the published counts, and how other limits change the total.

use super::count;
use crate::error::Result;
use crate::report::document::{Column, Prominence, Section, Style, Table};
use crate::report::figures::{Figure, charts};
use crate::report::source::{Frame, Run};
use crate::table::{self, or_blank};

const CODE_HOUR_CAVEATS: [&str; 3] = [
    "The paper shows its levels only as pictures and lists no slot limits. Our maps are model-transcribed from two fan remakes that agree on every tile; the slots come from one of them.",
    "We do not know whether the paper's search limited the passes.",
    "No program here has been run in the real game.",
];

/// There is a headline where a run without a limit on passes has a published count for every level.
pub(super) fn section(runs: &[Run]) -> Result<Option<Section>> {
    let Some(claims) = runs.iter().find(|run| *run.schema == table::CLAIMS) else { return Ok(None) };
    let optima = runs.iter().filter(|run| *run.schema == table::OPTIMUM && run.rows.height() > 0);
    let mut optima: Vec<Frame> = optima.map(|run| run.rows.with_level_ids()).collect::<Result<_>>()?;
    optima.sort_by_key(|rows| std::cmp::Reverse(rows.height()));
    for (index, rows) in optima.iter().enumerate() {
        let published: Option<Vec<i64>> =
            rows.look_up(&claims.rows, &["claimed"])?.optional_integers("claimed")?.into_iter().collect();
        let is_plain =
            count(rows, "max_passes", "")? == rows.height() && count(rows, "status", "optimal")? == rows.height();
        if let Some(published) = published.filter(|_| is_plain) {
            let others = optima.iter().enumerate().filter(|other| other.0 != index).map(|other| other.1);
            return compare(rows, &published, others).map(Some);
        }
    }
    Ok(None)
}

fn compare<'a>(rows: &Frame, published: &[i64], others: impl Iterator<Item = &'a Frame>) -> Result<Section> {
    let (pack, levels, blocks) = (rows.texts("pack")?.remove(0), rows.texts("level")?, rows.integers("blocks")?);
    let (programs, passes) = (rows.texts("program")?, rows.texts("passes")?);
    let (total, published_total) =
        (rows.sum("blocks")?, published.iter().fold(0i64, |sum, &count| sum.saturating_add(count)));
    let differing: Vec<usize> = (0..levels.len()).filter(|&row| blocks[row] != published[row]).collect();
    let mut section = Section {
        title: format!("Lightbot {pack} against the paper"),
        prominence: Prominence::Headline,
        ..Section::default()
    };
    section.findings.push(format!(
        "The fewest blocks are {total}, proved by exhaustive search. The paper says {published_total}, and agrees on {} of the {} levels.",
        levels.len() - differing.len(),
        levels.len()
    ));
    let difference = |&row: &usize| {
        format!(
            "Level {} takes {} blocks, not {}: {} wins in pass {}.",
            levels[row], blocks[row], published[row], programs[row], passes[row]
        )
    };
    section.findings.extend(differing.iter().map(difference));

    let numbers = |heading: &str, values: &[i64], total: i64| {
        Column::new(heading, Style::Number, values.iter().chain([&total]).map(i64::to_string).collect())
    };
    let texts = |heading: &str, style, values: Vec<String>, last: &str| {
        Column::new(heading, style, values.into_iter().chain([last.into()]).collect())
    };
    let mut columns = vec![
        texts("Level", Style::Label, levels.clone(), "Total"),
        numbers("Paper", published, published_total),
        numbers("Proved", &blocks, total),
    ];
    let mut series = vec![("Paper".to_owned(), published.to_vec()), ("Proved optimum".to_owned(), blocks.clone())];
    for other in others {
        let joined = rows.look_up(other, &["blocks", "slots", "max_passes", "program"])?;
        let (theirs, limits) = (joined.optional_integers("blocks")?, joined.optional_integers("max_passes")?);
        let (slots, their_slots, their_programs) =
            (rows.texts("slots")?, joined.texts("slots")?, joined.texts("program")?);
        if let (Some(all), Some(most), true) =
            (theirs.iter().copied().collect::<Option<Vec<i64>>>(), limits[0], slots == their_slots)
        {
            let limited_total = joined.sum("blocks")?;
            let remark = if all == published { ", and every level agrees with the paper" } else { "" };
            section.findings.push(format!("Among programs that win within {most} passes (--max-passes {most}), the total is {limited_total}{remark}."));
            columns.push(numbers(&format!("Within {most} passes"), &all, limited_total));
            series.push((format!("Optimum within {most} passes"), all));
        }
        for row in (0..levels.len()).filter(|&row| limits[row].is_none() && slots[row] != their_slots[row]) {
            let Some(changed) = theirs[row] else { continue };
            section.caveats.push(format!(
                "The total depends on the slots. With {} in place of {}, level {} would take {changed} blocks ({}), for a total of {}.",
                their_slots[row],
                slots[row],
                levels[row],
                their_programs[row],
                total - blocks[row] + changed
            ));
        }
    }
    section.caveats.extend(CODE_HOUR_CAVEATS.iter().filter(|_| pack == "code-hour").map(|&caveat| caveat.into()));
    let verdict = |same: bool| if same { "confirmed" } else { "refuted" };
    columns.extend([
        texts(
            "Claim",
            Style::Verdict,
            (0..levels.len()).map(|row| verdict(!differing.contains(&row)).into()).collect(),
            verdict(total == published_total),
        ),
        texts("Program", Style::Code, programs, ""),
        texts("Passes", Style::Number, passes, ""),
        texts(
            "Optima",
            Style::Number,
            rows.optional_integers("optimal_programs")?.into_iter().map(or_blank).collect(),
            "",
        ),
    ]);
    section.tables.push(Table {
        name: "headline".into(),
        caption: format!(
            "The fewest blocks for each level of {pack}, with one optimal program and the number of them."
        ),
        columns,
    });
    let picture = charts::grouped_bars("Fewest blocks per level, against the paper", &levels, &series)?;
    section.figures.push(Figure::new(
        "blocks-against-the-paper".into(),
        "The fewest blocks per level. Where the bars differ, their values are shown.",
        picture,
    ));
    Ok(section)
}
