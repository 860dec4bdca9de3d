//! Checks of claims about Lightbot levels.

use super::subject::{OUT_OF_TIME, Searches, Subject};
use super::traits::{Traits, Wanted};
use super::value::{Finding, Measurement, Scale, Value};
use crate::core::{Result, require};
use crate::lightbot::{Level, Program, Verdict};
use serde::{Deserialize, Serialize};

const NONE_WINS: &str = "none wins";
const NO_WIN: &str = "no win";
const NONE_FITS: &str = "none";
const LOOPING: &[&str] = &["all loop", "some do not loop", NONE_WINS];
const WINNING: &[&str] = &["one wins", NONE_WINS];
const OPTIMAL: &[&str] = &["optimal", "not optimal"];
const PATHS: &[&str] = &["same path", "no such path"];

#[derive(Debug, Serialize, Deserialize)]
#[serde(tag = "check", rename_all = "kebab-case", deny_unknown_fields)]
pub(super) enum Check {
    /// The fewest blocks, summed over the levels.
    FewestBlocks {
        levels: String,
    },
    /// Whether every optimal program of the levels loops.
    AlwaysLoops {
        levels: String,
    },
    /// Whether any program wins with other slots.
    WinsWithSlots {
        level: String,
    },
    /// With how many blocks a program wins.
    Wins {
        level: String,
        program: Program,
    },
    /// In how many passes a program wins.
    Passes {
        level: String,
        program: Program,
    },
    IsOptimal {
        level: String,
        program: Program,
    },
    /// Whether another optimal program, with both procedures, wins on the same tiles as this one.
    SharesPath {
        level: String,
        program: Program,
    },
    /// Whether some optimal program, among those within `max_passes`, has the features wanted.
    SomeOptimal {
        level: String,
        max_passes: Option<usize>,
        with: Wanted,
    },
}

impl Check {
    pub fn subject(&self) -> Subject<'_> {
        match self {
            Self::FewestBlocks { levels } | Self::AlwaysLoops { levels } => Subject::StartingWith(levels),
            Self::WinsWithSlots { level }
            | Self::Wins { level, .. }
            | Self::Passes { level, .. }
            | Self::IsOptimal { level, .. }
            | Self::SharesPath { level, .. }
            | Self::SomeOptimal { level, .. } => Subject::One(level),
        }
    }

    pub fn max_passes(&self) -> Option<usize> {
        if let Self::SomeOptimal { max_passes, .. } = self { *max_passes } else { None }
    }

    /// It refuses a check that cannot be made on the level.
    pub fn scale(&self, level: &Level, has_slots: bool) -> Result<Scale> {
        Ok(match self {
            Self::FewestBlocks { .. } => Scale::Count { form: "N", or: &[NONE_WINS] },
            Self::AlwaysLoops { .. } => Scale::Words(LOOPING),
            Self::WinsWithSlots { .. } => {
                require!(has_slots, "`wins-with-slots` needs `slots`");
                Scale::Words(WINNING)
            }
            Self::Wins { program, .. } => {
                level.admit(program).map(|()| Scale::Count { form: "wins with N blocks", or: &[NO_WIN] })?
            }
            Self::Passes { program, .. } => {
                level.admit(program).map(|()| Scale::Count { form: "N passes", or: &[NO_WIN] })?
            }
            Self::IsOptimal { .. } => Scale::Words(OPTIMAL),
            Self::SharesPath { program, .. } => level.admit(program).map(|()| Scale::Words(PATHS))?,
            Self::SomeOptimal { with, .. } => {
                with.opening().map(|_| Scale::Count { form: "one of N blocks", or: &[NONE_FITS] })?
            }
        })
    }

    /// None if a search ran out of time.
    pub fn measure(&self, levels: &[Level], searches: &Searches) -> Result<Option<Measurement>> {
        let level = &levels[0];
        let optimal = || searches.programs(level, self.max_passes());
        let if_it_wins = |program: &Program, count: fn(&Program, &Traits) -> usize| {
            let traits = Traits::of(level, program)?;
            let value = if traits.outcome.solved() {
                Value::Count(count(program, &traits).into())
            } else {
                Value::Words(NO_WIN)
            };
            Ok(Some(Measurement::known(value, describe(program, &traits))))
        };
        match self {
            Self::FewestBlocks { .. } => Ok(Some(fewest_blocks(levels, searches))),
            Self::AlwaysLoops { .. } => always_loops(levels, searches),
            Self::WinsWithSlots { .. } => Ok(match &searches.of(level, None).verdict {
                Verdict::Optimal(program) => Some(Measurement::either(true, WINNING, format!("{program} wins."))),
                Verdict::Unsolvable(reason) => Some(Measurement::either(false, WINNING, format!("{reason}."))),
                Verdict::Bounded => None,
            }),
            Self::Wins { program, .. } => if_it_wins(program, |program, _| program.blocks()),
            Self::Passes { program, .. } => if_it_wins(program, |_, traits| traits.outcome.passes),
            Self::IsOptimal { program, .. } => Ok(optimal()?.map(|optimal| {
                let found = optimal.iter().any(|(other, _)| other == program);
                let one = if found { "one" } else { "not one" };
                Measurement::either(
                    found,
                    OPTIMAL,
                    format!("{program} is {one} of the {} optimal programs.", optimal.len()),
                )
            })),
            Self::SharesPath { program, .. } => {
                let own = Traits::of(level, program)?;
                Ok(optimal()?.map(|optimal| shares_path(program, &own, &optimal)))
            }
            Self::SomeOptimal { with, .. } => Ok(optimal()?.map(|optimal| some_optimal(with, &optimal))),
        }
    }
}

fn describe(program: &Program, traits: &Traits) -> String {
    match (traits.outcome.solved(), traits.outcome.pose_cycle) {
        (false, _) => format!("{program} does not win."),
        (true, None) => format!("{program} wins without a loop."),
        (true, Some(cycle)) => {
            format!("{program} wins in pass {}, with a pose cycle of {cycle}.", traits.outcome.passes)
        }
    }
}

/// The programs that some evidence shows to win in a loop, as [`describe`] words it.
#[cfg(feature = "report")]
pub(crate) fn witnesses_in(evidence: &str) -> impl Iterator<Item = Program> {
    evidence.match_indices(" wins in pass ").filter_map(|(end, _)| evidence[..end].rsplit(' ').next()?.parse().ok())
}

/// Why there is no optimum, if some level is proved to have none.
fn first_unsolvable(levels: &[Level], searches: &Searches) -> Option<Measurement> {
    levels.iter().find_map(|level| match &searches.of(level, None).verdict {
        Verdict::Unsolvable(reason) => {
            Some(Measurement::known(Value::Words(NONE_WINS), format!("no program wins {}, as {reason}.", level.id())))
        }
        _ => None,
    })
}

fn fewest_blocks(levels: &[Level], searches: &Searches) -> Measurement {
    let solutions: Vec<_> = levels.iter().map(|level| searches.of(level, None)).collect();
    let total: u64 = solutions.iter().map(|solution| solution.lower_bound as u64).sum();
    match solutions.iter().map(|solution| solution.verdict.program()).collect::<Option<Vec<_>>>().as_deref() {
        Some([only]) => {
            Measurement::count(total, format!("{only} wins, and an exhaustive search finds nothing smaller."))
        }
        Some(programs) => {
            let terms: Vec<String> = programs.iter().map(|program| program.blocks().to_string()).collect();
            Measurement::count(total, format!("exhaustive searches give {}.", terms.join(" + ")))
        }
        None => first_unsolvable(levels, searches)
            .unwrap_or_else(|| Measurement { finding: Finding::Between(total, None), evidence: OUT_OF_TIME.into() }),
    }
}

fn always_loops(levels: &[Level], searches: &Searches) -> Result<Option<Measurement>> {
    let each: Option<Vec<_>> = levels.iter().map(|level| searches.programs(level, None)).collect::<Result<_>>()?;
    Ok(first_unsolvable(levels, searches).or(each.map(|each| {
        let programs = || each.iter().flatten();
        let all = programs().count();
        let looping = programs().filter(|(_, traits)| traits.loops()).count();
        Measurement::either(looping == all, LOOPING, format!("{looping} of the {all} optimal programs loop."))
    })))
}

fn shares_path(program: &Program, own: &Traits, optimal: &[(Program, Traits)]) -> Measurement {
    let is_twin = |(other, traits): &&(Program, Traits)| {
        let procedures = other.procedures()[1..].iter().filter(|blocks| !blocks.is_empty()).count();
        other != program && procedures == 2 && traits.path == own.path
    };
    let twin = optimal.iter().find(is_twin).filter(|_| own.outcome.solved());
    let theirs = twin.map_or("No other optimal program with two procedures".into(), |(other, _)| other.to_string());
    Measurement::either(twin.is_some(), PATHS, format!("{} {theirs} wins on the same tiles.", describe(program, own)))
}

fn some_optimal(wanted: &Wanted, optimal: &[(Program, Traits)]) -> Measurement {
    let fitting: Vec<_> = optimal.iter().filter(|(_, traits)| wanted.matches(traits)).collect();
    let count = format!("{} of the {} optimal programs fit.", fitting.len(), optimal.len());
    match fitting.first() {
        Some((program, traits)) => {
            Measurement::count(program.blocks(), format!("{count} {}", describe(program, traits)))
        }
        None => Measurement::known(Value::Words(NONE_FITS), count),
    }
}
