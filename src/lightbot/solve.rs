//! Finds the fewest blocks by exhausting one program size after another.

use super::engine::LevelSearches;
use super::interpreter::replay;
use super::search::{Findings, SizeGoal};
use super::{Engine, Level, Program, obstacle};
use crate::core::{Job, Stage, StageRole, Stop, Tally};
use num_bigint::BigUint;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// What to search for.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Options {
    /// The search to run.
    pub engine: Engine,
    /// Stop, with a bound, after exhausting this size.
    pub max_blocks: Option<usize>,
    /// Count only wins within this many passes. `Some(0)` forbids loops.
    pub max_passes: Option<usize>,
    /// Find every optimal program, not only the first.
    pub all: bool,
}

/// What a search has proved.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Verdict {
    /// This program wins, and an exhaustive search found no smaller one.
    Optimal(Program),
    /// No program wins, for the reason given.
    Unsolvable(String),
    /// A limit stopped the search. Only the lower bound is proved.
    Bounded,
}

/// A [`Verdict`] without its program or reason.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, strum::Display, strum::IntoStaticStr, JsonSchema,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Status {
    /// A program wins, and no smaller one does.
    Optimal,
    /// No program wins.
    Unsolvable,
    /// Only a lower bound is proved.
    Bounded,
}

impl From<&Verdict> for Status {
    fn from(verdict: &Verdict) -> Self {
        match verdict {
            Verdict::Optimal(_) => Self::Optimal,
            Verdict::Unsolvable(_) => Self::Unsolvable,
            Verdict::Bounded => Self::Bounded,
        }
    }
}

impl Verdict {
    /// The verdict's name in tables and JSON: `optimal`, `unsolvable` or `bounded`.
    pub fn status(&self) -> &'static str {
        Status::from(self).into()
    }

    /// The optimal program, if one was found.
    pub fn program(&self) -> Option<&Program> {
        match self {
            Self::Optimal(program) => Some(program),
            _ => None,
        }
    }
}

/// The result of [`solve`].
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Solution {
    /// What was proved.
    pub verdict: Verdict,
    /// No program with fewer blocks wins.
    pub lower_bound: usize,
    /// Every optimal program, if [`Options::all`] asked and the search of that size finished.
    pub optimal_programs: Option<Vec<Program>>,
    pub(crate) census: Vec<CensusRow>,
}

/// The work done on one program size.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CensusRow {
    /// The size.
    pub blocks: usize,
    /// How many programs of this size fit the slots. It is in decimal, as it outgrows every integer type.
    #[schemars(extend("format" = "count"))]
    pub program_space: String,
    /// How many partial or whole programs the search examined.
    pub candidates: u64,
    /// How many winners it found.
    pub solutions: usize,
    /// False where the search of this size was cut short, by a first win or by the clock.
    pub exhausted: bool,
}

/// What some parts of one size found.
#[derive(Default, Serialize, Deserialize)]
struct SizeTally {
    candidates: u64,
    winners: BTreeSet<Program>,
    /// Whether there is a winner, and one is enough.
    satisfied: bool,
}

impl Tally for SizeTally {
    fn absorb(&mut self, later: Self) {
        self.candidates += later.candidates;
        self.winners.extend(later.winners);
        self.satisfied |= later.satisfied;
    }

    fn is_decisive(&self) -> bool {
        self.satisfied
    }
}

/// What a search is for. It tells which sizes a process may leave for others to finish.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Purpose {
    /// Each size but the last decides whether the next is needed.
    Answer,
    /// More work depends on the result, so the last size decides too.
    Premise,
    /// No win is expected, so every size is needed.
    Check,
}

/// Finds the fewest blocks that win a level.
///
/// ```
/// use lightlab::Stop;
/// use lightlab::lightbot::{Light, Options, Pack, Rules, Verdict, play, solve};
///
/// let pack = Pack::built_in("code-hour").unwrap();
/// let mut options = Options::default();
/// options.all = true;
/// let solution = solve(pack.level("2-1")?, &options, &Stop::never());
/// assert_eq!(solution.verdict.program().unwrap().blocks(), 7);
/// assert_eq!(solution.optimal_programs.unwrap().len(), 10);
///
/// // With these slots and rules, the optimum uses P3.
/// let mut rules = Rules::default();
/// rules.light = Light::Set;
/// let level = pack.level("1-2")?.with_slots(&[1, 2, 2, 5])?.with_rules(rules);
/// let Verdict::Optimal(program) = solve(&level, &Options::default(), &Stop::never()).verdict else { panic!() };
/// assert_eq!(program.blocks(), 6);
/// assert!(!program.procedures()[3].is_empty());
/// assert!(play(&level, &program)?.solved());
/// # Ok::<(), lightlab::Error>(())
/// ```
pub fn solve(level: &Level, options: &Options, stop: &Stop) -> Solution {
    solve_for(Purpose::Answer, level, options, &mut Job::new(stop, &mut ()))
}

pub(crate) fn solve_for(purpose: Purpose, level: &Level, options: &Options, job: &mut Job) -> Solution {
    let without_program = |verdict, lower_bound, census| {
        let proved_none = options.all && matches!(verdict, Verdict::Unsolvable(_));
        Solution { verdict, lower_bound, optimal_programs: proved_none.then(Vec::new), census }
    };
    let capacity = level.all_slots().capacity();
    if let Some(obstacle) = obstacle::find(level) {
        return without_program(Verdict::Unsolvable(obstacle.reason), capacity + 1, Vec::new());
    }
    let largest = options.max_blocks.map_or(capacity, |most| most.min(capacity));
    let role = |blocks| match purpose {
        Purpose::Check => StageRole::Independent,
        Purpose::Answer if blocks == largest => StageRole::Independent,
        _ => StageRole::Deciding,
    };
    let searches = LevelSearches::new(level, options.engine);
    let goal = |blocks| SizeGoal { blocks, max_passes: options.max_passes.unwrap_or(usize::MAX), all: options.all };
    let mut census = Vec::new();
    for blocks in 1..=largest {
        let (SizeTally { candidates, winners, .. }, exhausted) =
            search_size(&searches, goal(blocks), role(blocks), job);
        let program_space = program_space(level, blocks).to_string();
        census.push(CensusRow { blocks, program_space, candidates, solutions: winners.len(), exhausted });
        if let Some(witness) = best_witness(level, options, &winners) {
            let optimal_programs = (options.all && exhausted).then(|| winners.into_iter().collect());
            return Solution { verdict: Verdict::Optimal(witness), lower_bound: blocks, optimal_programs, census };
        }
        if !exhausted {
            // Other processes may have the rest of this size. A check still searches its share of the larger sizes,
            // whose results only the job's keeper records.
            for larger in blocks + 1..=largest {
                if purpose == Purpose::Check && !job.stop.requested() {
                    search_size(&searches, goal(larger), role(larger), job);
                }
            }
            return without_program(Verdict::Bounded, blocks, census);
        }
    }
    if largest < capacity {
        return without_program(Verdict::Bounded, largest + 1, census);
    }
    let reason = format!("every program that fits the slots ({}) and the limits fails", level.all_slots());
    without_program(Verdict::Unsolvable(reason), capacity + 1, census)
}

/// Searches one size, and says whether it was exhausted.
fn search_size(searches: &LevelSearches, goal: SizeGoal, role: StageRole, job: &mut Job) -> (SizeTally, bool) {
    let search = searches.of_size(goal);
    let split = format!("{:?} {}", searches.engine, search.split());
    let stage = Stage { name: format!("{} blocks", goal.blocks), split, parts: search.parts(), role };
    let stop = job.stop;
    let search_part = |part| {
        let Findings { candidates, programs } = search.search(part, stop)?;
        let satisfied = !goal.all && !programs.is_empty();
        Ok(SizeTally { candidates, winners: programs.into_iter().collect(), satisfied })
    };
    let (tally, complete) = job.fold(&stage, |_| {}, search_part);
    let exhausted = complete && !tally.satisfied;
    (tally, exhausted)
}

/// The winner with the fewest steps. The interpreter replays each, so that no engine is trusted.
fn best_witness(level: &Level, options: &Options, winners: &BTreeSet<Program>) -> Option<Program> {
    let steps = |program: &&Program| match replay(level, program) {
        Ok(outcome) if outcome.solved() && options.max_passes.is_none_or(|most| outcome.passes <= most) => {
            outcome.steps
        }
        other => panic!("bug: the search returned {program}, but the interpreter says {other:?}"),
    };
    winners.iter().min_by_key(steps).cloned()
}

/// How many programs have exactly `blocks` blocks: the ways to share them among the procedures,
/// times the fillings of each.
pub(crate) fn program_space(level: &Level, blocks: usize) -> BigUint {
    // Element n counts the ways to share n blocks among the procedures so far.
    let mut shapes = vec![0u64; blocks + 1];
    shapes[0] = 1;
    for &slots in level.slot_limits() {
        shapes = (0..=blocks).map(|used| shapes[used.saturating_sub(slots)..=used].iter().sum()).collect();
    }
    BigUint::from(level.alphabet().len()).pow(blocks as u32) * shapes[blocks]
}
