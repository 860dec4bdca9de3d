//! The rules that a run's rows hold under, in words.

use super::levels::{has_own_slots, level_of};
use crate::error::Result;
use crate::harness::kinds::{census::SizeRow, deep::DeepRow, optimum::OptimumRow};
use crate::lightbot::Pack;
use crate::report::runs::Run;

pub(super) const OWN_SLOTS: &str = "with each level's own slots";

#[derive(Default)]
pub(super) struct Rules {
    /// What follows the kind's name in a title.
    pub in_title: &'static str,
    /// Whether the rows are known to answer another question than their pack's own.
    pub is_what_if: bool,
    phrases: Vec<String>,
}

impl Rules {
    pub fn of(run: &Run) -> Result<Self> {
        let is_swept = |key: &str| run.swept.iter().any(|swept| swept == key);
        let mut rules = Self::default();
        if run.is::<OptimumRow>() || run.is::<SizeRow>() || run.is::<DeepRow>() {
            rules = Self::of_levels(run, is_swept)?;
        } else if is_on_torus(run) {
            rules = Self { in_title: ", on a torus", phrases: vec!["on a torus".into()], ..rules };
        } else if run.table.kind.name.starts_with("lights-") && !is_swept("torus") {
            rules.phrases.push("on the plain grid".into());
        }
        let limits = ["max_blocks", "seed"].into_iter().filter(|_| !run.is::<OptimumRow>());
        rules.phrases.extend(limits.filter_map(|key| Some(format!("with {key} = {}", run.setting(key)?))));
        Ok(rules)
    }

    fn of_levels(run: &Run, is_swept: impl Fn(&str) -> bool) -> Result<Self> {
        let no_loops = run.setting("no_loops").is_some_and(|flag| flag == "true");
        let max_passes = if no_loops { Some(0) } else { run.setting("max_passes").and_then(|most| most.parse().ok()) };
        let sweeps_passes = is_swept("max_passes") || is_swept("no_loops");
        let (slots, changes_slots) = match run.setting("slots") {
            _ if is_swept("slots") => (None, true),
            _ if run.is::<OptimumRow>() => slots_of(run)?,
            Some(slots) => (Some(format!("with slots {slots}")), true),
            None => (None, false),
        };
        let is_what_if = changes_slots || sweeps_passes || max_passes.is_some();
        // Only a table of optima shows every rule. The usual census reads the same with or without its manifest.
        let is_known = run.is::<OptimumRow>() || run.table.settings.is_some() && (is_what_if || run.is::<DeepRow>());
        let slots = slots.or((is_known && !changes_slots).then(|| OWN_SLOTS.into()));
        let passes = ((is_known || max_passes.is_some()) && !sweeps_passes).then(|| within(max_passes));
        let in_title = if is_what_if { ", a what-if" } else { "" };
        Ok(Self { in_title, is_what_if, phrases: slots.into_iter().chain(passes).collect() })
    }

    pub fn words(&self) -> String {
        self.phrases.join(", ")
    }

    pub fn sentence(&self) -> String {
        if self.phrases.is_empty() { String::new() } else { format!("Rules: {}.", self.words()) }
    }
}

pub(super) fn is_on_torus(run: &Run) -> bool {
    run.setting("torus").is_some_and(|flag| flag == "true")
}

pub(super) fn within(max_passes: Option<usize>) -> String {
    match max_passes {
        None => "with any number of passes".into(),
        Some(0) => "without loops".into(),
        Some(1) => "within 1 pass".into(),
        Some(most) => format!("within {most} passes"),
    }
}

/// The slots of a table of optima in words, and whether they are known to differ from the pack's.
fn slots_of(run: &Run) -> Result<(Option<String>, bool)> {
    let rows: Vec<OptimumRow> = run.typed()?;
    let Some(first) = rows.first() else { return Ok((None, false)) };
    let pack = Pack::built_in(&first.pack);
    let own = |row: &OptimumRow| {
        Ok(pack.as_ref().map(|pack| level_of(row).map(|level| has_own_slots(pack, &level))).transpose()?.flatten())
    };
    let own: Vec<Option<bool>> = rows.iter().map(own).collect::<Result<_>>()?;
    if own.iter().all(|&own| own == Some(true)) {
        return Ok((Some(OWN_SLOTS.into()), false));
    }
    let spec_sets_them = run.table.settings.iter().flatten().chain(&run.point).any(|(key, _)| key == "slots");
    let are_alike = rows.iter().all(|row| row.slots == first.slots);
    let words = if are_alike { format!("with slots {}", first.slots) } else { "with the slots in the table".into() };
    Ok((Some(words), own.contains(&Some(false)) || spec_sets_them))
}
