//! What a search owes the driver, and which search serves a level. The searches share this contract and nothing else.

use super::fast::FastSearch;
use super::general::{GeneralSearch, World};
use super::level::Level;
use super::naming::namings;
use super::program::Program;
use super::reference::ReferenceSearch;
use super::slots::CLASSIC_PROCEDURES;
use crate::core::{Error, Result, Stop, Stopped, by_name};
use serde::{Deserialize, Serialize};
use std::str::FromStr;

/// Which search to run. Where it does not know a level's rules, the general search runs in its place.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Engine {
    /// The tuned search. It knows no lifts, teleports or limit on steps, and leaves programs of over two procedures to
    /// the general one.
    #[default]
    Fast,
    /// The short search, written to be audited. It knows only the classic game.
    Reference,
    /// The search that knows every rule.
    General,
}

impl Engine {
    const ALL: [Self; 3] = [Self::Fast, Self::Reference, Self::General];

    pub(crate) fn name(self) -> &'static str {
        ["fast", "reference", "general"][self as usize]
    }

    /// The search that runs on the level when this one is asked for.
    pub(crate) fn on(self, level: &Level) -> Self {
        let knows_it = match self {
            Self::Fast => level.map().is_classic() && level.rules().max_steps.is_none(),
            Self::Reference => level.is_classic(),
            Self::General => true,
        };
        if knows_it { self } else { Self::General }
    }

    /// Whether the general search does some of the work.
    pub(crate) fn needs_general(self, level: &Level) -> bool {
        self.on(level) == Self::General || level.all_slots().of_procedures().len() >= CLASSIC_PROCEDURES
    }
}

impl FromStr for Engine {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        by_name("engine", name, &Self::ALL.map(|engine| (engine.name(), engine)))
    }
}

/// An exhaustive search of the programs of one size, split into parts that run in any order.
///
/// The driver tries sizes from 1 upwards, so an engine may assume that no smaller program wins,
/// and skip any program that it could turn into a smaller winner.
pub(super) trait SizeSearch: Sync {
    /// How many parts there are. It must not depend on the number of threads.
    fn parts(&self) -> u64;

    /// What the numbering of the parts hangs on, beyond their count.
    fn split(&self) -> String {
        String::new()
    }

    /// Searches one part. With `all`, the parts together return every winning program of this
    /// size. Without it, a part may return at its first win.
    fn search(&self, part: u64, all: bool, stop: &Stop) -> std::result::Result<Findings, Stopped>;
}

/// The result of one part.
#[derive(Debug, Default)]
pub(super) struct Findings {
    /// How many partial or whole programs the engine examined.
    pub candidates: u64,
    /// The winners. Repeats are allowed.
    pub programs: Vec<Program>,
}

/// The searches of one level, size by size.
pub(super) struct Searches<'a> {
    level: &'a Level,
    pub engine: Engine,
    max_passes: Option<usize>,
    all: bool,
    /// The tables of the general search, if it runs. They serve every size.
    world: Option<World>,
}

impl<'a> Searches<'a> {
    pub fn new(level: &'a Level, engine: Engine, max_passes: Option<usize>, all: bool) -> Self {
        let world = engine.needs_general(level).then(|| World::new(level));
        Self { level, engine: engine.on(level), max_passes, all, world }
    }

    pub fn of_size(&self, blocks: usize) -> Box<dyn SizeSearch + '_> {
        let Self { level, max_passes, all, .. } = *self;
        let general = |fewest_procedures| {
            self.world.as_ref().map(|world| GeneralSearch::new(world, blocks, max_passes, fewest_procedures, all))
        };
        match self.engine {
            Engine::Reference => Box::new(ReferenceSearch::new(level, blocks, max_passes)),
            Engine::Fast if level.all_slots().are_classic() => Box::new(FastSearch::new(level, blocks, max_passes)),
            Engine::Fast => {
                let fast = FastSearch::new(&with_two_largest_procedures(level), blocks, max_passes);
                Box::new(Shared { level, fast, general: general(CLASSIC_PROCEDURES) })
            }
            Engine::General => Box::new(general(0).expect("its tables are made")),
        }
    }
}

/// A program of two procedures that fits any two of the level's also fits these.
fn with_two_largest_procedures(level: &Level) -> Level {
    let slots = level.all_slots();
    let limits: Vec<usize> = [slots[0]].into_iter().chain(slots.of_procedures()).take(CLASSIC_PROCEDURES).collect();
    level.with_slots(&limits).expect("they are some of the level's own")
}

/// The fast search takes the programs of up to two procedures, and the general one the rest.
struct Shared<'a> {
    level: &'a Level,
    fast: FastSearch,
    general: Option<GeneralSearch<'a>>,
}

impl SizeSearch for Shared<'_> {
    fn parts(&self) -> u64 {
        self.fast.parts().saturating_add(self.general.as_ref().map_or(0, SizeSearch::parts))
    }

    fn split(&self) -> String {
        self.fast.split()
    }

    fn search(&self, part: u64, all: bool, stop: &Stop) -> std::result::Result<Findings, Stopped> {
        if let Some((general, part)) = self.general.as_ref().zip(part.checked_sub(self.fast.parts())) {
            return general.search(part, all, stop);
        }
        let found = self.fast.search(part, all, stop)?;
        let programs = found.programs.iter().flat_map(|program| namings(program, self.level.all_slots())).collect();
        Ok(Findings { programs, ..found })
    }
}
