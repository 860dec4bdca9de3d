//! `bot-optimum`: the fewest blocks for each level, with a certificate.

use super::Kind;
use super::levels::{self, Levels};
use crate::error::Result;
use crate::files::safe_name;
use crate::harness::experiment::Work;
use crate::lightbot::certificate::Certificate;
use crate::lightbot::{Level, Program, play};
use crate::table::{self, or_blank};

pub(super) const KIND: Kind = Kind {
    name: "bot-optimum",
    keys: levels::KEYS,
    default_time_limit: None,
    build: |fields, base| levels::build(fields, base, &table::OPTIMUM, run),
};

fn run(spec: &Levels, level: &Level, work: &mut Work) -> Result<()> {
    let solution = spec.solve(level, work)?;
    let program = solution.verdict.program();
    let outcome = program.map(|program| play(level, program)).transpose()?;
    let start = level.start();
    work.output.rows.push(&[
        &spec.pack.name(),
        &level.id(),
        &level.slots_text(),
        &or_blank(spec.options.max_passes),
        &solution.verdict.status(),
        &or_blank(program.map(Program::blocks)),
        &solution.lower_bound,
        &or_blank(program),
        &or_blank(outcome.as_ref().map(|outcome| outcome.steps)),
        &or_blank(outcome.as_ref().map(|outcome| outcome.passes)),
        &or_blank(outcome.and_then(|outcome| outcome.pose_cycle)),
        &or_blank(solution.optimal_programs.as_ref().map(Vec::len)),
        // The level itself, so that a report can draw it from the table alone.
        &level.commands_text(),
        &start.row,
        &start.col,
        &start.facing.name(),
        &level.map().lines().join("/"),
    ]);
    let certificate = Certificate::new(&spec.pack, level, &spec.options, &solution)?;
    work.output.files.insert(format!("certificates/{}.json", safe_name(level.id())), certificate.to_json());
    Ok(())
}
