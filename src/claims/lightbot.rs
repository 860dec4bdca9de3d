//! Checks of claims about the Code Hour levels.

use super::traits::{Traits, Wanted};
use super::{Measurement, Value};
use crate::control::{Stop, lock};
use crate::error::{Result, require};
use crate::lightbot::pack::DEFAULT_PACK;
use crate::lightbot::{Level, Options, Pack, Program, Solution, Verdict, solve};
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use std::sync::{Arc, Mutex};

#[derive(Debug, Serialize, Deserialize)]
#[serde(tag = "check", rename_all = "kebab-case", deny_unknown_fields)]
pub(super) enum Check {
    /// The fewest blocks, summed over the levels whose id starts with `levels`.
    FewestBlocks {
        levels: String,
    },
    /// Whether every optimal program of those levels loops.
    AlwaysLoops {
        levels: String,
    },
    /// Whether any program wins with other slots.
    WinsWithSlots {
        level: String,
        slots: Vec<usize>,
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
    /// Whether an optimal program with both procedures walks the same tiles as this one.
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

/// Each level's search, kept so that the claims can share it.
pub(super) struct Optima {
    pack: Pack,
    found: Mutex<HashMap<SearchKey, Arc<Solution>>>,
}

/// A level's id, its slots and the limit on passes.
type SearchKey = (String, [usize; 3], Option<usize>);

impl Default for Optima {
    fn default() -> Self {
        Self { pack: Pack::built_in(DEFAULT_PACK).expect("the default pack is built in"), found: Mutex::default() }
    }
}

impl Optima {
    fn of(&self, level: &Level, max_passes: Option<usize>, stop: &Stop) -> Arc<Solution> {
        let key = (level.id().to_owned(), level.slots(), max_passes);
        let known = lock(&self.found).get(&key).cloned();
        let solution = known
            .unwrap_or_else(|| Arc::new(solve(level, &Options { max_passes, all: true, ..Options::default() }, stop)));
        if solution.optimal_programs.is_some() {
            lock(&self.found).insert(key, Arc::clone(&solution));
        }
        solution
    }

    fn starting_with(&self, prefix: &str) -> Result<Vec<&Level>> {
        let levels: Vec<&Level> = self.pack.levels().filter(|level| level.id().starts_with(prefix)).collect();
        require!(!levels.is_empty(), "no level's id starts with `{prefix}`");
        Ok(levels)
    }

    /// Every optimal program with its traits, unless the search was stopped.
    fn programs(
        &self,
        level: &Level,
        max_passes: Option<usize>,
        stop: &Stop,
    ) -> Result<Option<Vec<(Program, Traits)>>> {
        let with_traits = |program: &Program| Ok((program.clone(), Traits::of(level, program)?));
        self.of(level, max_passes, stop)
            .optimal_programs
            .as_ref()
            .map(|programs| programs.iter().map(with_traits).collect())
            .transpose()
    }
}

impl Check {
    pub fn measure(&self, optima: &Optima, stop: &Stop) -> Result<Measurement> {
        let unfinished =
            || Measurement { value: Value::Unknown, evidence: "The search reached its time limit.".into() };
        Ok(self.measure_in_time(optima, stop)?.unwrap_or_else(unfinished))
    }

    fn measure_in_time(&self, optima: &Optima, stop: &Stop) -> Result<Option<Measurement>> {
        let pack = &optima.pack;
        Ok(match self {
            Self::FewestBlocks { levels } => Some(fewest_blocks(optima, &optima.starting_with(levels)?, stop)),
            Self::AlwaysLoops { levels } => {
                let each = optima.starting_with(levels)?.into_iter().map(|level| optima.programs(level, None, stop));
                each.collect::<Result<Option<Vec<_>>>>()?.map(|levels| {
                    let (all, looping) = (
                        levels.iter().flatten().count(),
                        levels.iter().flatten().filter(|(_, traits)| traits.loops()).count(),
                    );
                    let evidence = format!("{looping} of the {all} optimal programs of {} levels loop.", levels.len());
                    Measurement::either(looping == all, ["all loop", "some do not loop"], evidence)
                })
            }
            Self::WinsWithSlots { level, slots } => {
                let level = pack.level(level)?.with_slots(slots)?;
                let slots = level.slots_text();
                match &optima.of(&level, None, stop).verdict {
                    Verdict::Optimal(program) => {
                        Some(Measurement::known("one wins", format!("{program} wins with slots {slots}.")))
                    }
                    Verdict::Unsolvable(_) => {
                        Some(Measurement::known("none wins", format!("Every program with slots {slots} fails.")))
                    }
                    Verdict::Bounded => None,
                }
            }
            Self::Passes { level, program } => {
                let traits = Traits::of(pack.level(level)?, program)?;
                let value =
                    if traits.outcome.solved() { format!("{} passes", traits.outcome.passes) } else { "no win".into() };
                Some(Measurement::known(value, describe(program, &traits)))
            }
            Self::IsOptimal { level, program } => optima.programs(pack.level(level)?, None, stop)?.map(|optimal| {
                let found = optimal.iter().any(|(other, _)| other == program);
                let evidence = format!(
                    "It is {} of the {} optimal programs.",
                    if found { "one" } else { "not one" },
                    optimal.len()
                );
                Measurement::either(found, ["optimal", "not optimal"], evidence)
            }),
            Self::SharesPath { level, program } => {
                let own = Traits::of(pack.level(level)?, program)?;
                optima.programs(pack.level(level)?, None, stop)?.map(|optimal| {
                    let uses_both = |other: &Program| other.procedures().iter().all(|blocks| !blocks.is_empty());
                    let twin = optimal.iter().find(|(other, traits)| uses_both(other) && traits.path == own.path);
                    let theirs = twin.map_or("No optimal program with two procedures walks".into(), |(other, _)| {
                        format!("{other} walks")
                    });
                    Measurement::either(
                        twin.is_some(),
                        ["same path", "no such path"],
                        format!("{} {theirs} the same tiles.", describe(program, &own)),
                    )
                })
            }
            Self::SomeOptimal { level, max_passes, with } => {
                optima.programs(pack.level(level)?, *max_passes, stop)?.map(|optimal| {
                    let within = max_passes.map(|most| format!(" within {most} passes")).unwrap_or_default();
                    let matching: Vec<_> = optimal.iter().filter(|(_, traits)| with.matches(traits)).collect();
                    let count = format!(
                        "On {level}, {} of the {} optimal programs{within} fit.",
                        matching.len(),
                        optimal.len()
                    );
                    match matching.first() {
                        Some((program, traits)) => Measurement::known(
                            format!("one of {} blocks", program.blocks()),
                            format!("{count} {}", describe(program, traits)),
                        ),
                        None => Measurement::known("none", count),
                    }
                })
            }
        })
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

fn fewest_blocks(optima: &Optima, levels: &[&Level], stop: &Stop) -> Measurement {
    let solutions: Vec<Arc<Solution>> = levels.iter().map(|level| optima.of(level, None, stop)).collect();
    let total = solutions.iter().map(|solution| solution.lower_bound as u64).sum();
    let Some(programs) = solutions.iter().map(|solution| solution.verdict.program()).collect::<Option<Vec<_>>>() else {
        return Measurement {
            value: Value::Between(total, None),
            evidence: "The search reached its time limit.".into(),
        };
    };
    let evidence = match programs[..] {
        [only] => format!("{only} wins, and an exhaustive search finds nothing smaller."),
        _ => format!(
            "Exhaustive searches give {}.",
            programs.iter().map(|program| program.blocks().to_string()).collect::<Vec<_>>().join(" + ")
        ),
    };
    Measurement::known(total, evidence)
}
