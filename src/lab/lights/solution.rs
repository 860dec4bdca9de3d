//! The solution of one board, or the reason why it has none.

use super::notation::{Finding, LIGHTS, OnPuzzle, PRESSES, by_label};
use crate::core::{Job, Result, counted};
use crate::lights_out::{Answer, Board, Puzzle, Rank};
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Serialize;
use std::fmt;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Goal {
    #[default]
    #[value(alias = "all-off")]
    Off,
    #[value(alias = "all-on")]
    On,
}

/// How often to press each vertex, by its label.
type Pressed = IndexMap<String, u8>;

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Solved {
    pub goal: Goal,
    pub solvable: bool,
    pub clicks: Option<u64>,
    pub proved_minimal: bool,
    /// No solution has fewer clicks.
    pub lower_bound: Option<u64>,
    pub nullity: usize,
    /// How many there are, in decimal, or past 2^100000 in powers.
    #[schemars(extend("format" = "count"))]
    pub solutions: String,
    pub presses: Option<Board>,
    /// The weights that show why the board is unsolvable.
    pub quiet_pattern: Option<Board>,
    /// The presses by label. Only the answer for a graph has this key.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pressed: Option<Option<Pressed>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub all_solutions: Option<Vec<ListedSolution>>,
    #[serde(skip)]
    pub board: Board,
    #[serde(skip)]
    rank: Rank,
    /// For an unsolvable board: the sum of what must change, with those weights.
    #[serde(skip)]
    weighted_sum: u64,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct ListedSolution {
    pub clicks: u64,
    pub presses: Board,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pressed: Option<Pressed>,
}

impl Solved {
    pub(super) fn of(puzzle: &Puzzle, board: Board, goal: Goal, lists_all: bool, job: &mut Job) -> Result<Self> {
        puzzle.check_fits(&board)?;
        let rank = puzzle.rank_before(job.stop)?;
        if lists_all {
            puzzle.check_solutions_are_listable()?;
        }
        let shifted = (goal == Goal::On).then(|| puzzle.minus_all_on(&board));
        let to_clear = shifted.as_ref().unwrap_or(&board);
        let (best, weights) = match puzzle.solve_in(to_clear, job)? {
            Answer::Solvable(best) => (Some(best), None),
            Answer::Unsolvable(weights) => (None, Some(weights)),
        };
        let weigh = |weights: &Board| match puzzle.states() {
            2 => weights.overlap(to_clear),
            _ => weights.digits().into_iter().zip(to_clear.digits()).map(|(a, b)| u64::from(a * b)).sum(),
        };
        let pressed = |presses: &Board| by_label(puzzle, presses).collect();
        let listed = |presses: Board| ListedSolution {
            clicks: presses.sum(),
            pressed: puzzle.is_graph().then(|| pressed(&presses)),
            presses,
        };
        let all = best.as_ref().filter(|_| lists_all).map(|best| puzzle.all_solutions_before(&best.presses, job.stop));
        let all = all.transpose()?.unwrap_or_default();
        Ok(Self {
            goal,
            solvable: best.is_some(),
            clicks: best.as_ref().map(|best| best.clicks()),
            proved_minimal: best.as_ref().is_some_and(|best| best.proved_minimal()),
            lower_bound: best.as_ref().map(|best| best.lower_bound),
            nullity: rank.nullity(),
            solutions: if best.is_some() { rank.quiet_patterns() } else { "0".into() },
            pressed: puzzle.is_graph().then(|| best.as_ref().map(|best| pressed(&best.presses))),
            presses: best.map(|best| best.presses),
            weighted_sum: weights.as_ref().map_or(0, weigh),
            quiet_pattern: weights,
            all_solutions: lists_all.then(|| all.into_iter().map(listed).collect()),
            board,
            rank,
        })
    }
}

impl OnPuzzle<Solved> {
    pub(super) fn verdict(&self) -> String {
        let verdict = match self.clicks.zip(self.lower_bound) {
            Some((clicks, _)) if self.proved_minimal => format!("{}, proved minimal", counted(clicks, "click")),
            Some((clicks, bound)) => format!("{clicks} clicks, not proved minimal; the lower bound is {bound}"),
            None => "unsolvable".into(),
        };
        format!("{}: {verdict}{}", self.puzzle(), if self.goal == Goal::On { " (the goal is all on)" } else { "" })
    }

    /// What to mark on the board, with captions.
    pub(super) fn marks(&self) -> Vec<(String, &Board)> {
        if let Some(weights) = &self.quiet_pattern {
            let what = if self.puzzle().is_symmetric() { "a quiet pattern" } else { "a set of cells" };
            return vec![(format!("The board and {what} that shows why"), weights)];
        }
        let caption =
            |one: &ListedSolution, number: usize| format!("Solution {number}, {}", counted(one.clicks, "click"));
        match &self.all_solutions {
            Some(all) => all.iter().zip(1..).map(|(one, number)| (caption(one, number), &one.presses)).collect(),
            None => self.presses.iter().map(|presses| ("The board and presses".into(), presses)).collect(),
        }
    }
}

impl Finding for Solved {
    const COLUMNS: &[&str] = &["solvable", "clicks", "lower_bound", "proved_minimal", "presses"];

    fn write_text(answer: &OnPuzzle<Self>, f: &mut fmt::Formatter) -> fmt::Result {
        let Some(weights) = &answer.quiet_pattern else {
            let count = &answer.rank.count;
            let solutions = if count.bits() < 64.0 { count.to_string() } else { count.powers() };
            writeln!(f, "{}\nsolutions: {solutions}", answer.verdict())?;
            return answer.marks().into_iter().try_for_each(|(caption, presses)| {
                let heading = if answer.all_solutions.is_some() { caption.to_lowercase() } else { "press".into() };
                answer.notation.show(f, &(heading + ":"), presses, PRESSES)
            });
        };
        answer.notation.show(f, &answer.verdict(), &answer.board, LIGHTS)?;
        let sum = answer.weighted_sum;
        let name = if answer.puzzle().is_symmetric() { "quiet pattern" } else { "set" };
        let reason = match u64::from(answer.puzzle().states()) {
            2 => format!(
                "The {name} below covers {sum} of the lights that must change, an odd number.\n\
                 Every press toggles an even number of its cells:"
            ),
            states => format!(
                "With the weights below, the board adds up to {} more than the goal, modulo {states}.\n\
                 Every press adds a multiple of {states} to that sum:",
                sum % states
            ),
        };
        answer.notation.show(f, &reason, weights, PRESSES)
    }
}
