//! The exact searches that always finish, each with a forecast of its time.

use super::bracket::Bracket;
use super::coset::Coset;
use super::dynamic::DynamicProgram;
use super::model::Model;
use super::residues::ResidueSearch;
use super::walsh::Walsh;
use crate::core::{Job, Stage, StageRole, Stop};

pub(super) enum Way {
    /// Branch and bound over all the solutions.
    Enumeration,
    /// Dynamic programming, where the variables are the regions.
    ByChecks(DynamicProgram),
    /// Dynamic programming, where the sums are the regions.
    ByPatterns(DynamicProgram),
}

impl Way {
    /// The cheapest way for a coset that has these models. No program of over `most_cost` microseconds is planned.
    pub fn cheapest(
        coset: &Coset,
        checks: Option<&Model>,
        patterns: Option<&Model>,
        most_cost: f64,
        stop: &Stop,
    ) -> Self {
        let mut cheapest = Self::Enumeration;
        for (model, way) in [(patterns, Self::ByPatterns as fn(_) -> _), (checks, Self::ByChecks)] {
            let most_cost = most_cost.min(cheapest.cost(coset));
            let program = model.and_then(|model| DynamicProgram::new(model.clone(), most_cost, stop).ok()?);
            cheapest = program.map_or(cheapest, way);
        }
        cheapest
    }

    /// About how many microseconds it takes on one thread. It is infinite for a coset that is over the way's limits.
    pub fn cost(&self, coset: &Coset) -> f64 {
        match self {
            Self::Enumeration if coset.states() == 2 => Walsh::cost(coset.generators.len(), coset.regions()),
            Self::Enumeration => ResidueSearch::cost(coset),
            Self::ByChecks(program) | Self::ByPatterns(program) => program.cost(),
        }
    }

    /// The minimum, or what was found before the job stopped. The cost must be finite.
    pub fn minimise(&self, coset: &Coset, job: &mut Job) -> Bracket {
        let (Self::ByChecks(program) | Self::ByPatterns(program)) = self else { return enumerate(coset, job) };
        let name = "dynamic programming".into();
        let stage = Stage { name, split: String::new(), parts: 1, role: StageRole::Deciding };
        let stop = job.stop;
        let search = |_| {
            let mut shifts = program.minimise(stop)?.expect("bug: a coset has no solution");
            if matches!(self, Self::ByPatterns(_)) {
                shifts = program.model.sums().map(|region| program.model.value_of(region, &shifts)).collect();
            }
            Ok(Bracket::of(coset, coset.modulus.vector_of(shifts.into_iter().enumerate())).proved())
        };
        job.fold(&stage, |_| {}, search).0
    }
}

fn enumerate(coset: &Coset, job: &mut Job) -> Bracket {
    let (shifts, complete) = if coset.states() == 2 {
        let dimension = coset.generators.len();
        let columns = Vec::from_iter([0].into_iter().chain(coset.columns(1)).map(|column| column as u64));
        let balances = Vec::from_iter([0].into_iter().chain(balances(&coset.tables)));
        let (choice, complete) = Walsh::new(&columns, dimension).best_choice(&balances, job);
        (coset.shifts_of_bits(choice.into()), complete)
    } else {
        let (choice, complete) = ResidueSearch::new(coset).best_choice(job);
        (coset.shifts_of(choice), complete)
    };
    let found = Bracket::of(coset, shifts);
    if complete { found.proved() } else { found }
}

/// With two states, each table's unpressed cells minus its pressed ones.
pub(super) fn balances(tables: &[u32]) -> impl Iterator<Item = i32> {
    tables.chunks_exact(2).map(|table| table[1] as i32 - table[0] as i32)
}
