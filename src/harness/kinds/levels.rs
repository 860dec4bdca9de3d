//! The question that every Lightbot kind asks: one level, and the limits to search it under.

use crate::core::{Job, Result, require};
use crate::formats::certificate::Certificate;
use crate::formats::fields::{Fields, bare};
use crate::formats::pack::{BUILT_IN_PACKS, DEFAULT_PACK};
use crate::harness::question::{Answer, Context, Gaps, Pace, Question, Related, Setting};
use crate::harness::row::{Row, Type};
use crate::lightbot::rules::{RuleChanges, is_default};
use crate::lightbot::slots::Slots;
use crate::lightbot::solve::{Purpose, solve_for};
use crate::lightbot::{Level, Options, Pack, Rules, Solution};
use serde::{Serialize, Serializer};
use serde_json::{Value, json};
use std::collections::HashSet;
use std::marker::PhantomData;
use std::ops::RangeInclusive;
use std::sync::Arc;

/// The first five say what is played, and the last two how a level is searched.
pub(super) const SETTINGS: &[Setting] = &[
    Setting { shows: |pack, _| pack.is_some_and(is_built_in), ..Setting::new("pack", Type::Text) },
    Setting { shows: |slots, _| slots.is_some_and(ends_in_a_procedure), ..Setting::new("slots", Type::Text) },
    Setting::rule("light", Type::Text),
    Setting::rule("max_drop", Type::Integer),
    Setting::rule("max_steps", Type::Integer),
    Setting::new("no_loops", Type::Flag),
    Setting { shows: |_, has_key| !has_key("no_loops"), ..Setting::new("max_passes", Type::Integer) },
    Setting::new("max_blocks", Type::Integer),
    Setting::new("engine", Type::Text),
    Setting::new("all", Type::Flag),
];

/// A row has its pack's name, which two files may share.
fn is_built_in(pack: &toml::Value) -> bool {
    BUILT_IN_PACKS.iter().any(|(name, _)| pack.as_str() == Some(name))
}

/// A row leaves out the zeros at the end.
fn ends_in_a_procedure(slots: &toml::Value) -> bool {
    slots.as_array().and_then(|limits| limits.last()?.as_integer()) != Some(0)
}

/// What tells one Lightbot kind from another.
pub(crate) trait LevelRow: Row {
    const KIND: &'static str;
    const SETTINGS: &'static [Setting] = SETTINGS;

    fn answer(task: &Task, job: &mut Job) -> Result<Answer>;

    fn is_about(&self, task: &Task) -> bool;

    /// Whether the clock cut the search short, judged by its last row.
    fn is_open(&self, options: &Options) -> bool;

    /// The fewest blocks, if the last row shows that the search ended there.
    fn optimum(&self) -> Option<usize>;

    fn certificate_name(_: &Level) -> Option<String> {
        None
    }
}

#[derive(Serialize)]
pub(crate) struct Task {
    #[serde(serialize_with = "by_name")]
    pub pack: Arc<Pack>,
    /// With the spec's slots and rules, if it gives any.
    pub level: Level,
    /// The pack's slots and rules, which a certificate names too.
    own_slots: Slots,
    #[serde(skip_serializing_if = "is_default")]
    own_rules: Rules,
    pub options: Options,
}

fn by_name<S: Serializer>(pack: &Arc<Pack>, serializer: S) -> std::result::Result<S::Ok, S::Error> {
    pack.name().serialize(serializer)
}

impl Task {
    pub fn new(pack: &Arc<Pack>, own: &Level, slots: Option<Slots>, changes: RuleChanges, options: &Options) -> Self {
        let level = own.changed(slots, changes);
        let own_slots = own.all_slots();
        let own_rules = own.rules();
        Self { pack: Arc::clone(pack), level, own_slots, own_rules, options: options.clone() }
    }

    /// The true cost hangs on the answer, so this goes by the size of the map and of the slots.
    pub fn cost(&self) -> u64 {
        let blocks = self.level.all_slots().capacity().min(self.options.max_blocks.unwrap_or(usize::MAX));
        (self.level.map().tiles().count() as u64) << (blocks.min(28) / 2)
    }

    pub fn solve(&self, purpose: Purpose, job: &mut Job) -> Solution {
        solve_for(purpose, &self.level, &self.options, job)
    }

    pub fn certificate(&self, solution: &Solution) -> Result<Certificate> {
        Certificate::new(&self.pack, &self.level, &self.options, solution)
    }

    pub fn is(&self, pack: &str, level: &str) -> bool {
        (self.pack.name(), self.level.id()) == (pack, level)
    }
}

pub(super) fn read_pack(fields: &mut Fields, context: &mut Context) -> Result<Arc<Pack>> {
    context.sources.pack(fields.optional_text("pack")?.as_deref().unwrap_or(DEFAULT_PACK))
}

/// A run that began without the levels that have lifts goes on without them.
fn takes_lifts(level: &Level, context: &mut Context) -> bool {
    context.has_taken_lifts = context.takes_lifts;
    let reason = || format!("level {}: the run began without levels that have lifts; --extend adds them", level.id());
    context.left_out.extend((!context.takes_lifts).then(reason));
    context.takes_lifts
}

/// Whether a search that stopped at this lower bound had sizes left to try.
pub(super) fn stopped_early(lower_bound: usize, options: &Options) -> bool {
    options.max_blocks.is_none_or(|most| lower_bound <= most)
}

#[derive(Serialize)]
#[serde(transparent)]
pub(crate) struct OnLevel<R> {
    task: Task,
    #[serde(skip)]
    row: PhantomData<fn() -> R>,
}

impl<R: LevelRow> Question for OnLevel<R> {
    type Row = R;
    const KIND: &'static str = R::KIND;
    const SETTINGS: &'static [Setting] = R::SETTINGS;
    const CHOOSERS: &'static [&'static str] = &["levels"];
    const PACE: Pace = Pace::Divisible;

    fn read(fields: &mut Fields, context: &mut Context) -> Result<Vec<Self>> {
        let pack = read_pack(fields, context)?;
        let ids: Option<Vec<String>> =
            fields.optional::<Vec<toml::Value>>("levels")?.map(|ids| ids.iter().map(bare).collect());
        let mut levels = pack.choose(ids.as_deref())?;
        levels.retain(|level| ids.is_some() || !level.map().has_lifts() || takes_lifts(level, context));
        require!(
            levels.iter().map(|level| level.id()).collect::<HashSet<_>>().len() == levels.len(),
            "`levels` lists a level twice"
        );
        let slots = fields.optional("slots")?;
        let changes = RuleChanges::read(fields)?;
        let max_passes = fields.optional("max_passes")?;
        let options = Options {
            engine: fields.optional_text("engine")?.map(|name| name.parse()).transpose()?.unwrap_or_default(),
            max_blocks: fields.optional("max_blocks")?,
            max_passes: if fields.optional("no_loops")?.unwrap_or(false) { Some(0) } else { max_passes },
            all: fields.optional("all")?.unwrap_or(false),
        };
        let ask = |own| Self { task: Task::new(&pack, own, slots, changes, &options), row: PhantomData };
        Ok(levels.into_iter().map(ask).collect())
    }

    fn label(&self) -> String {
        format!("level {}", self.task.level.id())
    }

    fn cost(&self, _: bool) -> u64 {
        self.task.cost()
    }

    fn answer(&self, job: &mut Job) -> Result<Answer> {
        R::answer(&self.task, job)
    }

    fn owns(&self, row: &R) -> bool {
        row.is_about(&self.task)
    }

    fn is_open(&self, rows: &[R]) -> bool {
        rows.last().is_some_and(|row| row.is_open(&self.task.options))
    }

    fn rules(&self) -> Vec<(&'static str, String)> {
        self.task.level.rules().cells()
    }

    fn files(&self) -> Vec<String> {
        R::certificate_name(&self.task.level).into_iter().collect()
    }

    /// The question without `max_blocks`.
    fn topic(&self) -> Option<(Value, RangeInclusive<u64>)> {
        let Task { pack, level, own_slots, own_rules, options } = &self.task;
        let topic = json!([pack.name(), level, own_slots, Options { max_blocks: None, ..options.clone() }]);
        Some((if is_default(own_rules) { topic } else { json!([topic, own_rules]) }, 0..=0))
    }

    /// An optimum holds under every `max_blocks` that lets the search reach it.
    fn reuse(&self, related: Related, _: Gaps) -> Result<Option<Answer>> {
        let max_blocks = self.task.options.max_blocks;
        for earlier in related {
            let (question, mut answer) = earlier?;
            let then = question["options"]["max_blocks"].as_u64().map(|most| most as usize);
            let optimum = answer.rows.parse::<R>()?.last().and_then(R::optimum);
            if optimum.is_some_and(|blocks| then.iter().chain(&max_blocks).all(|&most| blocks <= most)) {
                for text in answer.files.values_mut() {
                    let mut certificate = Certificate::parse(text)?;
                    certificate.limits.max_blocks = max_blocks;
                    *text = certificate.to_json();
                }
                return Ok(Some(Answer { reused_rows: answer.rows.count, ..answer }));
            }
        }
        Ok(None)
    }
}
