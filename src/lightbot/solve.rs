//! Finds the fewest blocks by exhausting one program size after another.

use super::engine::LevelSearches;
use super::heuristic::Companion;
use super::interpreter::steps_to_win;
use super::search::{Findings, MAX_PROGRAMS, SizeGoal, Wanted};
use super::space::program_spaces;
use super::{Engine, Level, Program, obstacle};
use crate::core::{Job, Stage, StageRole, Stop, Stopped, Tally};
use itertools::Itertools;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

const REPLAYS_PER_POLL: usize = 1024;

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
    /// Find the winners of up to this many blocks over the optimum that lose if any one block is removed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub within: Option<usize>,
}

impl Options {
    /// Whether the search finds every optimal program.
    pub(crate) fn lists_optima(&self) -> bool {
        self.all || self.within.is_some()
    }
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
    /// Every optimal program, if [`Options::all`] or [`Options::within`] asked and the search of that size finished.
    pub optimal_programs: Option<Vec<Program>>,
    /// The programs that [`Options::within`] asks for, by their blocks, if the search of each size finished.
    pub programs_within: Option<Vec<Program>>,
    /// For a search that was cut short, the shortest winning program that a heuristic found.
    pub best_program: Option<Program>,
    /// Whether a list is missing because it would have over a million programs.
    pub has_too_many_programs: bool,
    /// The fewest and the most steps among the optimal programs that were found.
    pub(super) steps_of_optima: Option<(u64, u64)>,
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
    /// Each with its steps to the win.
    winners: BTreeMap<Program, u64>,
    /// Whether no further winner is of any use.
    satisfied: bool,
}

impl Tally for SizeTally {
    fn absorb(&mut self, later: Self) {
        self.candidates += later.candidates;
        self.winners.extend(later.winners);
        self.satisfied |= later.satisfied || self.winners.len() > MAX_PROGRAMS;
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
    let capacity = level.all_slots().capacity();
    if let Some(obstacle) = obstacle::find(level) {
        return Solution::unsolvable(obstacle.reason, level, options, Vec::new());
    }
    let largest = options.max_blocks.map_or(capacity, |most| most.min(capacity));
    let role = |blocks| match purpose {
        Purpose::Check => StageRole::Independent,
        Purpose::Answer if blocks == largest && options.within.is_none() => StageRole::Independent,
        _ => StageRole::Deciding,
    };
    let solver = Solver {
        level,
        max_passes: options.max_passes.unwrap_or(usize::MAX),
        searches: LevelSearches::new(level, options.engine),
        heuristic: (purpose == Purpose::Answer).then(|| Companion::new(level, options.max_passes, job.stop)),
    };
    let wanted = if options.lists_optima() { Wanted::All } else { Wanted::One };
    let mut census = Vec::new();
    for (blocks, program_space) in (1..=largest).zip(program_spaces(level)) {
        let (SizeTally { candidates, winners, .. }, exhausted) = solver.search(blocks, wanted, role(blocks), job);
        let program_space = program_space.to_string();
        census.push(CensusRow { blocks, program_space, candidates, solutions: winners.len(), exhausted });
        if let Some((witness, &fewest_steps)) = winners.iter().min_by_key(|&(_, steps)| steps) {
            let mut solution = Solution::new(Verdict::Optimal(witness.clone()), blocks, census);
            solution.steps_of_optima = winners.values().max().map(|&most_steps| (fewest_steps, most_steps));
            solution.has_too_many_programs = winners.len() > MAX_PROGRAMS;
            solution.optimal_programs = (wanted == Wanted::All && exhausted).then(|| winners.into_keys().collect());
            if let Some(extra) = options.within {
                solver.add_programs_within(blocks.saturating_add(extra).min(capacity), &mut solution, job);
            }
            return solution;
        }
        if !exhausted {
            // Other processes may have the rest of this size. A check still searches its share of the larger sizes,
            // whose results only the job's keeper records.
            for larger in blocks + 1..=largest {
                if purpose == Purpose::Check && !job.stop.requested() {
                    solver.search(larger, wanted, role(larger), job);
                }
            }
            return match solver.best_program(blocks) {
                // Every smaller size is exhausted, so it does not matter which search found the winner.
                Some(witness) if witness.blocks() == blocks => {
                    census[blocks - 1].solutions = 1;
                    Solution::new(Verdict::Optimal(witness), blocks, census)
                }
                best_program => Solution { best_program, ..Solution::new(Verdict::Bounded, blocks, census) },
            };
        }
    }
    if largest < capacity {
        let best_program = solver.best_program(largest + 1);
        return Solution { best_program, ..Solution::new(Verdict::Bounded, largest + 1, census) };
    }
    let reason = format!("every program that fits the slots ({}) and the limits fails", level.all_slots());
    Solution::unsolvable(reason, level, options, census)
}

impl Solution {
    fn new(verdict: Verdict, lower_bound: usize, census: Vec<CensusRow>) -> Self {
        Self {
            verdict,
            lower_bound,
            optimal_programs: None,
            programs_within: None,
            best_program: None,
            has_too_many_programs: false,
            steps_of_optima: None,
            census,
        }
    }

    fn unsolvable(reason: String, level: &Level, options: &Options, census: Vec<CensusRow>) -> Self {
        Self {
            optimal_programs: options.lists_optima().then(Vec::new),
            programs_within: options.within.map(|_| Vec::new()),
            ..Self::new(Verdict::Unsolvable(reason), level.all_slots().capacity() + 1, census)
        }
    }
}

/// The exact searches of one level, with the heuristic that runs beside them.
struct Solver<'a> {
    level: &'a Level,
    max_passes: usize,
    searches: LevelSearches<'a>,
    heuristic: Option<Companion<'a>>,
}

impl Solver<'_> {
    /// Searches one size, and says whether it was exhausted.
    fn search(&self, blocks: usize, wanted: Wanted, role: StageRole, job: &mut Job) -> (SizeTally, bool) {
        let search = self.searches.of_size(SizeGoal { blocks, max_passes: self.max_passes, wanted });
        let split = format!("{:?} {}", self.searches.engine, search.split());
        let stage = Stage { name: format!("{blocks} blocks"), split, parts: search.parts(), role };
        let heuristic = self.heuristic.as_ref().filter(|_| wanted != Wanted::Irreducible);
        let stop = job.stop;
        let search_part = |part| {
            heuristic.inspect(|heuristic| heuristic.take_turn(blocks));
            let Findings { candidates, programs } = search.search(part, stop)?;
            let satisfied = programs.len() > if wanted == Wanted::One { 0 } else { MAX_PROGRAMS };
            // A long list takes seconds to replay.
            let with_steps = |(program, number): (Program, usize)| {
                let steps = steps_of_winner(self.level, &program, self.max_passes);
                if number.is_multiple_of(REPLAYS_PER_POLL) && stop.requested() {
                    Err(Stopped)
                } else {
                    Ok((program, steps))
                }
            };
            Ok(SizeTally {
                candidates,
                winners: programs.into_iter().zip(1..).map(with_steps).try_collect()?,
                satisfied,
            })
        };
        let (tally, complete) = job.fold(&stage, |_| {}, search_part);
        let exhausted = complete && !tally.satisfied;
        (tally, exhausted)
    }

    /// Searches the sizes from the optimum to `largest`.
    fn add_programs_within(&self, largest: usize, solution: &mut Solution, job: &mut Job) {
        let Some(mut programs) = solution.optimal_programs.clone() else { return };
        for blocks in solution.lower_bound + 1..=largest {
            let role = if blocks == largest { StageRole::Independent } else { StageRole::Deciding };
            let (tally, exhausted) = self.search(blocks, Wanted::Irreducible, role, job);
            programs.extend(tally.winners.into_keys());
            solution.has_too_many_programs = programs.len() > MAX_PROGRAMS;
            if !exhausted || solution.has_too_many_programs {
                return;
            }
        }
        solution.programs_within = Some(programs);
    }

    fn best_program(&self, lower_bound: usize) -> Option<Program> {
        let program = self.heuristic.as_ref()?.finish(lower_bound)?;
        steps_of_winner(self.level, &program, self.max_passes);
        assert!(program.blocks() >= lower_bound, "bug: {program} wins, but the search proved {lower_bound} blocks");
        Some(program)
    }
}

/// The interpreter replays each program that a search returns, so that no engine is trusted.
fn steps_of_winner(level: &Level, program: &Program, max_passes: usize) -> u64 {
    let steps = level.admit(program).ok().and_then(|()| steps_to_win(level, program, max_passes));
    steps.unwrap_or_else(|| panic!("bug: the search returned {program}, but the interpreter says that it does not win"))
}
