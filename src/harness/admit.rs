//! Decides whether a spec may run in a directory, and on `--extend` makes room for it.

use super::kind::Kind;
use super::manifest::Manifest;
use super::row::{Column, TABLE_FILE, Type};
use super::run_dir::{Journal, RunDir};
use super::spec::{Outline, Spec, Study};
use super::store::Store;
use super::{edition, format_1, import, manifest};
use crate::core::{Result, printable, require};

/// What a run does with the work that its directory holds.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Start {
    /// Goes on with it, if it is of the same spec.
    Resume,
    /// Keeps its answers, whatever spec asked for them.
    Extend,
    /// Forgets it, if it is of the same spec.
    Afresh,
}

/// It returns notes for the user.
pub(super) fn admit(dir: &RunDir, spec: &Spec, shards: usize, start: Start) -> Result<Vec<String>> {
    let recorded = manifest::recorded(dir.path)?;
    let mut journals = dir.journals()?;
    let earlier = edition::earlier(spec, &journals, recorded.as_ref());
    format_1::upgrade(&mut journals, earlier.as_ref().unwrap_or(spec))?;
    let place = dir.path.display();
    if let Ok(found) = Kind::of_table(&dir.path.join(TABLE_FILE)) {
        require!(
            found.is_some_and(|(kind, _)| kind.name == spec.kind.name),
            "{place} holds the table of another spec: its {TABLE_FILE} is not of {}; choose another --out, or move it",
            spec.kind.name
        );
    }
    // Where no work is carried over, a run of an earlier edition is as good as one of this spec.
    let is_fresh = start == Start::Afresh || start == Start::Resume && journals.is_empty();
    let expected = earlier.as_ref().filter(|_| is_fresh).unwrap_or(spec);
    match (check_is_for(dir, expected, shards, &journals, recorded.as_ref()), start) {
        (Ok(()), Start::Extend) if !journals.is_empty() && earlier.is_none() => Ok(Vec::new()),
        (_, Start::Extend) => extend(dir, spec, journals, recorded.as_ref()),
        (verdict, Start::Resume) => verdict.map(|()| Vec::new()),
        (verdict, Start::Afresh) => verdict.and_then(|()| dir.forget()).map(|()| Vec::new()),
    }
}

/// Refuses a directory that holds the work of another spec, or of another split into shards.
fn check_is_for(
    dir: &RunDir,
    spec: &Spec,
    shards: usize,
    journals: &[Journal],
    recorded: Option<&Manifest>,
) -> Result<()> {
    let place = dir.path.display();
    let remedy = "`run --extend` keeps its answers, or choose another --out";
    for Journal { header, .. } in journals {
        let is_its_own = format_1::is_of(spec, header.format, &header.fingerprint);
        let has_its_texts = |study: &Study| (&study.spec, &study.sources) == (&spec.study.spec, &spec.study.sources);
        require!(
            is_its_own || !header.study.as_ref().is_some_and(has_its_texts),
            "the release that made {place} read a file of this spec in another way; `run --extend` computes what differs"
        );
        require!(
            is_its_own,
            "{place} holds a run of `{}` with another spec or other levels; restore those to resume it; {remedy}",
            printable(&header.spec)
        );
        let of = header.shard.of;
        let how = if of == 1 { "without --shard".into() } else { format!("with --shard I/{of}") };
        require!(of == shards, "{place} holds a run that was started {how}; resume it the same way; {remedy}");
    }
    // While an extension is under way, the table is still that of the spec before.
    let same_spec = recorded.is_none_or(|recorded| format_1::is_of(spec, recorded.format, &recorded.fingerprint));
    let has_columns =
        |(_, columns): (_, Vec<Column>)| columns.iter().filter(|one| one.holds != Type::Any).eq(&spec.columns);
    let same_columns =
        Kind::of_table(&dir.path.join(TABLE_FILE)).ok().is_none_or(|found| found.is_some_and(has_columns));
    require!(!journals.is_empty() || same_spec && same_columns, "{place} holds the table of another spec; {remedy}");
    Ok(())
}

fn extend(dir: &RunDir, spec: &Spec, mut journals: Vec<Journal>, recorded: Option<&Manifest>) -> Result<Vec<String>> {
    // Files that only the earlier spec names are looked for beside this one.
    let earlier = recorded.and_then(|recorded| recorded.spec(&spec.base));
    earlier.iter().try_for_each(|earlier| format_1::upgrade(&mut journals, earlier))?;
    let place = dir.path.display();
    for Journal { header, is_running, .. } in &journals {
        let Some(study) = &header.study else {
            return Err(if *is_running { dir.busy(header.shard) } else { format_1::needs_its_spec(dir.path) });
        };
        let kind = Outline::parse(&study.spec).map_err(|error| error.at(&place))?.kind.name;
        require!(
            kind == spec.kind.name,
            "{place} holds a run of {kind}, not of {}; choose another --out",
            spec.kind.name
        );
    }
    dir.retire()?;
    let table = dir.path.join(TABLE_FILE);
    let obstacle = match (recorded, earlier) {
        _ if !table.exists() => None,
        (None, _) => Some("it has no manifest to say what it answers"),
        (Some(_), None) => Some("a file that it was made from has changed, or is now read in another way"),
        (Some(recorded), Some(earlier)) => {
            let store = Store::open(&earlier, dir.path, [])?;
            import::table(dir.path, &earlier, recorded, &store, || dir.kept_name())?
        }
    };
    let note = |obstacle| format!("{} is not taken as answers, as {obstacle}", table.display());
    Ok(obstacle.map(note).into_iter().collect())
}
