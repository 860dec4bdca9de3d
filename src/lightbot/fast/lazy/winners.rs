//! Turns a draft that has won into the programs that are wanted.

use super::counts::Counts;
use super::draft::{Draft, Entry};
use super::run::Run;
use super::writer::Writer;
use crate::lightbot::Program;
use crate::lightbot::interpreter::steps_to_win;
use crate::lightbot::naming::namings;
use crate::lightbot::search::{Flow, Halt, MAX_PROGRAMS, Wanted};
use crate::lightbot::table::Robot;

impl<const WORDS: usize> Writer<'_, WORDS> {
    /// Takes note of the draft, whose run has just won.
    #[cold]
    pub(super) fn win(&mut self, robot: &Robot<WORDS>) -> Flow {
        if let Some(wins) = &mut self.wins_of_trial {
            wins.push(self.draft.repeats().map(|(_, counts)| counts).collect());
            return Ok(());
        }
        // Rule 7: every block runs before the win, and every repeat comes to its end. Delete one that does not.
        if self.draft.left > 0 || !self.task.level.is_in_time(robot) || !self.draft.has_run_in_full() {
            return Ok(());
        }
        let level = self.task.level.level;
        let goal = self.task.goal;
        let wins = |program: &Program| steps_to_win(level, program, goal.max_passes).is_some();
        // The run has had the smallest counts that were possible at each time, so it may have too few steps and passes.
        let is_limited = level.rules().max_steps.is_some() || goal.max_passes < usize::MAX;
        let must_be_irreducible = goal.wanted == Wanted::Irreducible;
        let removals = if must_be_irreducible && !is_limited { self.try_removals()? } else { Vec::new() };
        if removals.iter().any(|removal| removal.always_wins) {
            return Ok(());
        }
        for program in self.draft.programs(self.grammar.max_count) {
            self.lap()?;
            let still_wins = |program: &Program| removals.iter().any(|removal| removal.wins(&self.draft, program));
            let Some(program) = program.filter(|program| !still_wins(program)) else { continue };
            let named = namings(&program, level.all_slots());
            let is_wanted = named.first().is_some_and(|program| {
                (!is_limited || wins(program))
                    && !(must_be_irreducible && program.with_one_block_removed().any(|shorter| wins(&shorter)))
            });
            match goal.wanted {
                Wanted::One if is_wanted => {
                    self.winners.extend(named.into_iter().take(1));
                    return Err(Halt::Enough);
                }
                // The first program has the smallest counts, so no other is within the limits.
                Wanted::One if !self.draft.has_layers() => break,
                _ => self.winners.extend(named.into_iter().filter(|_| is_wanted)),
            }
            if self.winners.len() > MAX_PROGRAMS {
                return Err(Halt::Enough);
            }
        }
        Ok(())
    }

    /// Runs the draft without each step and each layer of a repeat, until one of those always wins.
    fn try_removals(&mut self) -> Flow<Vec<Removal>> {
        let mut removals: Vec<Removal> = Vec::new();
        if !self.grammar.is_straight() || self.draft.repeats().next().is_none() {
            return Ok(removals);
        }
        for address in Vec::from_iter(self.draft.addresses()) {
            let entry = self.draft.at(address);
            let narrowings = self.draft.narrowings();
            match entry {
                _ if removals.last().is_some_and(|removal| removal.always_wins) => break,
                Entry::Repeat(layers) => {
                    let most = self.grammar.max_count.saturating_pow(u32::from(layers) - 1);
                    self.draft.narrow(address, Counts::between(1, most));
                }
                Entry::Always(step) if step.is_step() => _ = self.draft.replace(address, Entry::Removed),
                _ => continue,
            }
            self.wins_of_trial = Some(Vec::new());
            self.branch(&Run::new(self.table.robot()), |_, _| {})?;
            let wins = self.wins_of_trial.take().unwrap_or_default();
            let all = combinations(self.draft.repeats().map(|(_, counts)| counts));
            let winning: Option<u128> = wins.iter().map(|counts| combinations(counts.iter().copied())).sum();
            let repeat = self.draft.repeats().position(|(other, _)| other == address);
            removals.push(Removal { repeat, wins, always_wins: all.is_some() && winning == all });
            self.draft.widen_to(narrowings);
            self.draft.replace(address, entry);
        }
        Ok(removals)
    }
}

/// The counts with which a draft still wins if one of its blocks is removed. Three repeats stand for a million
/// programs, so this is far quicker than asking the interpreter about each. It need not know every such win.
struct Removal {
    /// The number of the repeat that loses a layer. None if a step is removed.
    repeat: Option<usize>,
    /// For each win, the counts of all the repeats. No two have a combination in common.
    wins: Vec<Vec<Counts>>,
    always_wins: bool,
}

impl Removal {
    /// Whether one of the draft's programs is known to win without the block.
    fn wins(&self, draft: &Draft, program: &Program) -> bool {
        let mut layers = program.procedures().iter().flatten().filter_map(|block| block.count());
        let of_repeat = |(address, _)| Vec::from_iter(layers.by_ref().take(draft.at(address).blocks()).map(u64::from));
        let repeats = Vec::from_iter(draft.repeats().map(of_repeat));
        let wins_without = |removed: u64| {
            let count = |repeat: usize| {
                let product = repeats[repeat].iter().copied().fold(1, u64::saturating_mul);
                if self.repeat == Some(repeat) { product / removed } else { product }
            };
            self.wins.iter().any(|win| win.iter().enumerate().all(|(repeat, counts)| counts.contains(count(repeat))))
        };
        self.repeat.map_or(&[1][..], |repeat| &repeats[repeat]).iter().copied().any(wins_without)
    }
}

/// In how many ways some repeats can have their counts, unless that overflows.
fn combinations(mut repeats: impl Iterator<Item = Counts>) -> Option<u128> {
    repeats.try_fold(1u128, |ways, counts| ways.checked_mul(counts.how_many().into()))
}
