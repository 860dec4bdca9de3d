//! Certificates: a level, the limits in force, a witness, and the census behind the lower bound.

use super::interpreter::play;
use super::level::Level;
use super::obstacle;
use super::pack::Pack;
use super::program::Program;
use super::solve::{CensusRow, Engine, Options, SearchState, Solution, Verdict, program_space, solve_from};
use crate::control::{Stop, Watch};
use crate::error::{Result, failed, invalid};
use crate::files::sha256;
use crate::input::fields::check_format;
use serde::{Deserialize, Serialize};

const FORMAT: u32 = 1;
const RULES: [&str; 5] = [
    "F moves one tile ahead onto the same height; J moves one tile ahead, up by one or down by any amount",
    "a blocked move does nothing",
    "X toggles the light underfoot; all lights start off",
    "procedures may call each other and themselves, with no limit on depth or steps",
    "the level is won the moment all lights are on; every command and call is one block",
];

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Certificate {
    format: u32,
    pub pack: String,
    /// Whether the level is claimed to be that of the built-in pack of this name.
    built_in: bool,
    /// As the pack has it, before any change of slots.
    pub level: Level,
    level_sha256: String,
    rules: Vec<String>,
    pub limits: Limits,
    engine: Engine,
    pub status: String,
    pub blocks: Option<usize>,
    pub lower_bound: usize,
    pub witness: Option<String>,
    census: Vec<CensusRow>,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Limits {
    slots: [usize; 3],
    max_passes: Option<usize>,
    max_blocks: Option<usize>,
}

/// What a verification has and has not established.
#[derive(Debug, Default)]
pub(crate) struct Audit {
    pub checked: Vec<String>,
    pub not_checked: Vec<String>,
}

/// Fails the verification unless the condition holds.
macro_rules! check {
    ($condition:expr, $($message:tt)*) => {
        if !$condition {
            return Err(failed!($($message)*));
        }
    };
}

fn level_hash(level: &Level) -> String {
    sha256(&serde_json::to_vec(level).expect("a level is plain data"))
}

impl Certificate {
    /// `searched` is the pack's level with the slots that were in force.
    pub fn new(pack: &Pack, searched: &Level, options: &Options, solution: &Solution) -> Result<Self> {
        let level = pack.level(searched.id())?.clone();
        let program = solution.verdict.program();
        Ok(Self {
            format: FORMAT,
            pack: pack.name().into(),
            built_in: Pack::built_in(pack.name()).is_some_and(|ours| ours.level(level.id()) == Ok(&level)),
            level_sha256: level_hash(&level),
            level,
            rules: RULES.map(String::from).into(),
            limits: Limits { slots: searched.slots(), max_passes: options.max_passes, max_blocks: options.max_blocks },
            engine: options.engine,
            status: solution.verdict.status().into(),
            blocks: program.map(Program::blocks),
            lower_bound: solution.lower_bound,
            witness: program.map(Program::to_string),
            census: solution.census.clone(),
        })
    }

    pub fn parse(text: &str) -> Result<Self> {
        #[derive(Deserialize)]
        struct Versioned {
            format: u32,
        }
        let unreadable = |cause| invalid!("not a certificate: {cause}");
        check_format(serde_json::from_str::<Versioned>(text).map_err(unreadable)?.format, FORMAT)?;
        serde_json::from_str(text).map_err(unreadable)
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("a certificate is plain data") + "\n"
    }

    /// The limits in force, in words.
    pub fn terms(&self) -> Result<String> {
        let level = self.searched_level()?;
        let changed = if level == self.level {
            String::new()
        } else {
            format!(" (the level's own are {})", self.level.slots_text())
        };
        let passes = match self.limits.max_passes {
            None => "any number of passes".into(),
            Some(0) => "no loops".into(),
            Some(most) => format!("at most {most} passes"),
        };
        Ok(format!("slots {}{changed}, {passes}", level.slots_text()))
    }

    fn searched_level(&self) -> Result<Level> {
        self.level.with_slots(&self.limits.slots).map_err(|error| error.at("limits"))
    }

    /// Checks all that needs no search. `pack` is one to hold the level against.
    pub fn audit(&self, pack: Option<&Pack>) -> Result<Audit> {
        let mut audit = Audit::default();
        check!(self.rules == RULES, "the rules are not the ones that this lightlab plays by");
        check!(level_hash(&self.level) == self.level_sha256, "the level does not match its hash");
        audit.checked.push("the level matches its hash".into());
        let built_in = Pack::built_in(&self.pack).filter(|_| self.built_in);
        check!(built_in.is_some() || !self.built_in, "no built-in pack has the name that the certificate gives");
        match pack.or(built_in.as_ref()) {
            Some(pack) => {
                let name = format!("level {} of the pack {}", self.level.id(), pack.name());
                check!(pack.level(self.level.id()) == Ok(&self.level), "the level is not {name}");
                audit.checked.push(format!("it is {name}"));
            }
            None => audit.not_checked.push("that the level is the one in its pack (give --pack to compare)".into()),
        }
        let level = self.searched_level()?;
        let capacity: usize = level.slots().iter().sum();
        match (self.status.as_str(), &self.witness, self.blocks) {
            ("optimal", Some(witness), Some(blocks)) => audit.checked.push(self.replay(&level, witness, blocks)?),
            ("bounded", None, None) => {
                check!((1..=capacity).contains(&self.lower_bound), "the lower bound is outside the slots")
            }
            ("unsolvable", None, None) => {
                check!(self.lower_bound == capacity + 1, "the lower bound does not cover all the slots")
            }
            _ => return Err(failed!("the status, the witness and the blocks do not fit together")),
        }
        match obstacle::find(&level) {
            Some(reason) => audit.checked.push(format!("the map rules out a win: {reason}")),
            None => audit.checked.push(self.check_census(&level)?),
        }
        Ok(audit)
    }

    fn replay(&self, level: &Level, witness: &str, blocks: usize) -> Result<String> {
        let not_a_program = |cause| failed!("the witness is not a program for this level: {cause}");
        let program: Program = witness.parse().map_err(not_a_program)?;
        let outcome = play(level, &program).map_err(not_a_program)?;
        check!(outcome.solved(), "the witness {program} does not win");
        check!(program.blocks() == blocks, "the witness has {} blocks, not {blocks}", program.blocks());
        check!(
            self.lower_bound == blocks,
            "the lower bound is {}, so {blocks} blocks are not shown to be optimal",
            self.lower_bound
        );
        check!(
            self.limits.max_passes.is_none_or(|most| outcome.passes <= most),
            "the witness takes {} passes, over the limit",
            outcome.passes
        );
        Ok(format!(
            "the witness {program} wins in the plain interpreter, with {blocks} blocks and {} passes",
            outcome.passes
        ))
    }

    fn check_census(&self, level: &Level) -> Result<String> {
        let last = self.lower_bound - usize::from(self.witness.is_none());
        check!(
            (last..=self.lower_bound).contains(&self.census.len()),
            "the census does not list the sizes up to the lower bound"
        );
        for (row, blocks) in self.census.iter().zip(1..) {
            check!(row.blocks == blocks, "the census skips size {blocks}");
            check!(
                row.program_space == program_space(level, blocks).to_string(),
                "the census has the wrong program space for size {blocks}"
            );
            let excluded = row.exhausted && row.solutions == 0;
            check!(excluded == (blocks < self.lower_bound), "the census of size {blocks} contradicts the lower bound");
        }
        Ok("the census is consistent with the lower bound, and its program spaces are right".into())
    }

    /// Searches every size below the lower bound again, with the reference engine.
    pub fn search_again(&self, state: SearchState, stop: &Stop, watch: Watch<SearchState>) -> Result<Solution> {
        let max_blocks = Some(self.lower_bound.saturating_sub(1));
        let options = Options { engine: Engine::Reference, max_blocks, max_passes: self.limits.max_passes, all: false };
        Ok(solve_from(&self.searched_level()?, &options, state, stop, watch))
    }

    /// Whether [`Self::search_again`] got as far as the lower bound. It is an error if it found a smaller winner.
    pub fn is_confirmed_by(&self, again: &Solution) -> Result<bool> {
        match &again.verdict {
            Verdict::Optimal(program) => {
                Err(failed!("the lower bound is false: {program} wins with {} blocks", program.blocks()))
            }
            _ => Ok(again.lower_bound >= self.lower_bound),
        }
    }
}
