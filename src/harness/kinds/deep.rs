//! `bot-deep`: certify each level, then check the certificate as `bot verify --deep` does.

use super::Kind;
use super::levels::{self, Levels};
use crate::error::Result;
use crate::harness::experiment::Work;
use crate::lightbot::certificate::Certificate;
use crate::lightbot::{Level, solve};
use crate::table;

pub(super) const KIND: Kind = Kind {
    name: "bot-deep",
    keys: &["pack", "levels", "slots", "max_blocks", "max_passes", "no_loops"],
    default_time_limit: None,
    build: |fields, base| levels::build(fields, base, &table::DEEP, run),
};

fn run(spec: &Levels, level: &Level, work: &mut Work) -> Result<()> {
    // The fast search is a small fraction of the work, so a resumed unit simply repeats it.
    let certificate = Certificate::new(&spec.pack, level, &spec.options, &solve(level, &spec.options, &work.stop))?;
    let again = work.resume(|state, stop, watch| certificate.search_again(state, stop, watch))??;
    let outcome = match certificate.audit(Some(&spec.pack)).and_then(|_| certificate.is_confirmed_by(&again)) {
        Ok(true) if certificate.status != "bounded" || !work.stop.requested() => "confirmed",
        Ok(_) => "unfinished",
        Err(failure) => {
            work.output.failures.push(format!("level {}: {failure}", level.id()));
            "failed"
        }
    };
    let candidates: u64 = again.census.iter().map(|row| row.candidates).sum();
    work.output.rows.push(&[
        &spec.pack.name(),
        &level.id(),
        &certificate.lower_bound,
        &again.lower_bound,
        &candidates,
        &outcome,
    ]);
    Ok(())
}
