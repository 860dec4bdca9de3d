//! Checks a certificate, and says what was and was not checked.

use super::stated_rule::StatedRule;
use super::{Certificate, level_hash};
use crate::core::{Error, ErrorKind, Job, Result, counted, counted_as};
use crate::formats::pack::correction::{self, Correction, EARLIER_IMPORT};
use crate::lightbot::rules::RuleChanges;
use crate::lightbot::solve::{Purpose, Status, solve_for};
use crate::lightbot::space::program_spaces;
use crate::lightbot::{Engine, Level, Options, Pack, Program, Solution, obstacle, play};

/// How a verification treats the lower bound.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum CheckDepth {
    /// It is taken on trust, so the certificate is only replayed.
    Quick,
    /// The fast search proves it again.
    Usual,
    /// The reference search proves it again.
    Deep,
}

impl CheckDepth {
    /// The search that proves the lower bound again.
    pub fn checker(self) -> Engine {
        if self == Self::Deep { Engine::Reference } else { Engine::Fast }
    }

    /// What a deep check would add, unless this is one.
    pub fn left_to_deep_check(self) -> Option<&'static str> {
        (self != Self::Deep).then_some("that a second search agrees, which --deep checks")
    }
}

/// What a verification has and has not established.
#[derive(Debug, Default)]
pub(crate) struct Audit {
    pub checked: Vec<String>,
    pub not_checked: Vec<String>,
    /// Why the search has no verdict, if it ran out of time.
    pub unfinished: Option<String>,
}

/// The error of a verification that fails.
pub(super) fn check_failed(reason: impl Into<String>) -> Error {
    Error::Failed(reason.into().into()).of_kind(ErrorKind::CheckFailed)
}

/// Fails the verification unless the condition holds.
macro_rules! check {
    ($condition:expr, $($message:tt)*) => {
        if !$condition {
            return Err(check_failed(format!($($message)*)));
        }
    };
}

impl Certificate {
    /// Checks the certificate. Unless the check is quick, a search proves its lower bound again.
    pub(crate) fn verify(&self, pack: Option<&Pack>, depth: CheckDepth, job: &mut Job) -> Result<Audit> {
        let mut audit = self.audit(pack)?;
        let blocks = counted(self.lower_bound as u64, "block");
        let bound = format!("the lower bound, that no program of fewer than {blocks} wins with {}", self.terms());
        if obstacle::find(&self.searched_level()).is_some() {
            audit.checked.push(format!("{bound}: it follows from the map, so no search ran"));
        } else if depth == CheckDepth::Quick {
            audit.not_checked.push(format!("{bound}: it is taken on trust (without --quick it is proved again)"));
        } else {
            let again = self.search_again(depth, job);
            let checker = depth.checker().name();
            if !self.is_confirmed_by(&again)? {
                let reached = format!("in the time given, the {checker} search proved only {}", again.lower_bound);
                audit.not_checked.push(format!("{bound}: {reached}"));
                audit.unfinished = Some(format!(
                    "unfinished, which is not invalid: {reached} of the lower bound {}",
                    self.lower_bound
                ));
            } else if again.census.is_empty() {
                audit.checked.push(format!("{bound}: there is no such program, so no search ran"));
            } else {
                audit.checked.push(format!("{bound}: the {checker} search proved it again"));
                audit.not_checked.extend(depth.left_to_deep_check().map(Into::into));
            }
        }
        audit.not_checked.push(
            "the counts of candidates and of optimal programs, and that the map and slots match the real game".into(),
        );
        Ok(audit)
    }

    /// Checks all that needs no search. The level is compared with that of `pack`, if one is given.
    pub(crate) fn audit(&self, pack: Option<&Pack>) -> Result<Audit> {
        let mut audit = Audit::default();
        let level = self.searched_level();
        check!(self.rules == StatedRule::all_of(&level), "the rules are not the ones that this lightlab plays by");
        check!(level_hash(&self.level) == self.level_sha256, "the level does not match its hash");
        audit.checked.push("the level matches its hash".into());
        let built_in = Pack::built_in(&self.pack).filter(|_| self.built_in);
        check!(built_in.is_some() || !self.built_in, "no built-in pack has the name that the certificate gives");
        match pack.or(built_in.as_ref()) {
            Some(pack) => {
                let name = format!("level {} of the pack {}", self.level.id(), pack.name());
                let corrected = self.correction_in(pack);
                let is_unchanged = pack.level(self.level.id()) == Ok(&self.level);
                let as_imported = correction::is_earlier_import(pack, &self.level).then(|| EARLIER_IMPORT.into());
                let earlier = correction::in_words(corrected).or(as_imported).map(|slots| format!(", with {slots}"));
                check!(is_unchanged || earlier.is_some(), "the level is not {name}");
                audit.checked.push(format!("it is {name}{}", earlier.unwrap_or_default()));
            }
            None => audit.not_checked.push("that the level is the one in its pack (give --pack to compare)".into()),
        }
        let own = self.level.rules();
        let rules = level.rules();
        check!(RuleChanges::between(own, rules).applied_to(own) == rules, "the limits leave out a rule of the level");
        let capacity = level.all_slots().capacity();
        match (self.status, &self.witness, self.blocks) {
            (Status::Optimal, Some(witness), Some(blocks)) => audit.checked.push(self.replay(&level, witness, blocks)?),
            (Status::Bounded, None, None) => {
                check!((1..=capacity).contains(&self.lower_bound), "the lower bound is outside the slots")
            }
            (Status::Unsolvable, None, None) => {
                check!(self.lower_bound == capacity + 1, "the lower bound does not cover all the slots")
            }
            _ => return Err(check_failed("the status, the witness and the blocks do not fit together")),
        }
        match obstacle::find(&level) {
            Some(obstacle) => audit.checked.push(format!("the map rules out a win: {}", obstacle.reason)),
            None => audit.checked.push(self.check_census(&level)?),
        }
        Ok(audit)
    }

    /// The correction by which the pack's level differs from this one.
    pub(super) fn correction_in(&self, pack: &Pack) -> Option<&'static Correction> {
        Correction::replacing(&self.pack, &self.level).filter(|found| pack.level(self.level.id()) == Ok(&found.now))
    }

    fn replay(&self, level: &Level, witness: &str, blocks: usize) -> Result<String> {
        let not_a_program = |cause| check_failed(format!("the witness is not a program for this level: {cause}"));
        let program: Program = witness.parse().map_err(not_a_program)?;
        let outcome = play(level, &program).map_err(not_a_program)?;
        check!(outcome.solved(), "the witness {program} does not win");
        check!(program.blocks() == blocks, "the witness has {} blocks, not {blocks}", program.blocks());
        let bound = self.lower_bound;
        check!(bound == blocks, "the lower bound is {bound}, so {blocks} blocks are not shown to be optimal");
        let passes = outcome.passes;
        let is_within_limit = self.limits.max_passes.is_none_or(|most| passes <= most);
        check!(is_within_limit, "the witness takes {passes} passes, over the limit");
        let blocks = counted(blocks as u64, "block");
        let passes = counted_as(passes as u64, "pass", "passes");
        Ok(format!("the witness {program} wins in the plain interpreter, with {blocks} and {passes}"))
    }

    fn check_census(&self, level: &Level) -> Result<String> {
        let last = self.lower_bound - usize::from(self.witness.is_none());
        let is_complete = (last..=self.lower_bound).contains(&self.census.len());
        check!(is_complete, "the census does not list the sizes up to the lower bound");
        for ((row, blocks), space) in self.census.iter().zip(1..).zip(program_spaces(level)) {
            check!(row.blocks == blocks, "the census skips size {blocks}");
            check!(row.program_space == space.to_string(), "the census has the wrong program space for size {blocks}");
            let excluded = row.exhausted && row.solutions == 0;
            check!(excluded == (blocks < self.lower_bound), "the census of size {blocks} contradicts the lower bound");
        }
        Ok("the census is consistent with the lower bound, and its program spaces are right".into())
    }

    /// Searches every size below the lower bound again.
    pub(crate) fn search_again(&self, depth: CheckDepth, job: &mut Job) -> Solution {
        let max_blocks = Some(self.lower_bound.saturating_sub(1));
        let options =
            Options { engine: depth.checker(), max_blocks, max_passes: self.limits.max_passes, ..Options::default() };
        solve_for(Purpose::Check, &self.searched_level(), &options, job)
    }

    /// Whether [`Self::search_again`] got as far as the lower bound. It is an error if it found a smaller winner.
    pub(crate) fn is_confirmed_by(&self, again: &Solution) -> Result<bool> {
        if let Some(winner) = again.verdict.program() {
            let blocks = winner.blocks();
            return Err(check_failed(format!("the lower bound is false: {winner} wins with {blocks} blocks")));
        }
        Ok(again.lower_bound >= self.lower_bound)
    }
}
