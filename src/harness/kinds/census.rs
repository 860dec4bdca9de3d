//! `bot-census`: for each level and size, the program space, the candidates examined and the solutions.

use super::Kind;
use super::levels::{self, Levels};
use crate::error::Result;
use crate::harness::experiment::Work;
use crate::lightbot::Level;
use crate::table;

pub(super) const KIND: Kind = Kind {
    name: "bot-census",
    keys: levels::KEYS,
    default_time_limit: None,
    build: |fields, base| levels::build(fields, base, &table::CENSUS, run),
};

fn run(spec: &Levels, level: &Level, work: &mut Work) -> Result<()> {
    for row in spec.solve(level, work)?.census {
        work.output.rows.push(&[
            &spec.pack.name(),
            &level.id(),
            &row.blocks,
            &row.program_space,
            &row.candidates,
            &row.solutions,
            &row.exhausted,
        ]);
    }
    Ok(())
}
