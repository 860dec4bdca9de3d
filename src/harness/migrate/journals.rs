//! Rewrites old journals in today's format, and plans their run anew.

use super::edition::without_lifts;
use super::format_1::{self, fingerprint_in};
use crate::core::Result;
use crate::formats::files::{self, cannot};
use crate::harness::journal::{Draft, Entry, Header, Migrated, Reader, Record};
use crate::harness::manifest::Manifest;
use crate::harness::question::Gaps;
use crate::harness::row::TABLE_FILE;
use crate::harness::run_dir::{Journal, RunDir, checkpoint_dir};
use crate::harness::shard::Shard;
use crate::harness::spec::Spec;
use crate::harness::store::Store;
use crate::harness::{manifest, run_dir};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use tempfile::TempDir;

/// Migrates those old journals of a directory that are of this spec, and returns all its journals.
///
/// Each file appears by rename, and the shards' own journals are replaced last. So after a kill it can start again.
pub(in crate::harness) fn upgrade(dir: &RunDir, spec: &Spec) -> Result<Vec<Journal>> {
    let journals = dir.journals()?;
    let mut old = Vec::from_iter(journals.iter().filter(|journal| fingerprint_in(&journal.header).is_some()));
    let fingerprint = (!old.is_empty()).then(|| format_1::fingerprint(spec)).flatten();
    old.retain(|journal| fingerprint_in(&journal.header) == fingerprint.as_deref());
    let (Some(first), Some(fingerprint)) = (old.first(), fingerprint) else { return Ok(journals) };
    let mut unfinished_shards = BTreeSet::from_iter(1..=first.header.shard.of);
    for journal in &old {
        if has_finished(dir, journal)? {
            unfinished_shards.remove(&journal.header.shard.number);
        }
    }
    let fingerprints = old.iter().map(|journal| journal.header.fingerprint.clone()).chain([fingerprint]).collect();
    let migrated = run_dir::migration_of(&journals).cloned().unwrap_or(Migrated { fingerprints, unfinished_shards });
    let rewrite = |journal: &Journal, path: &Path| {
        let header = Header::new(spec, journal.header.shard, Some(migrated.clone()));
        let mut draft = Draft::new(spec, &header, path)?;
        read(journal, spec, |record, rows| draft.add(record.at, record.entry, rows))?;
        draft.publish()
    };
    // The new plan may give an answered unit to another shard, and every shard reads the kept journals.
    old.iter().zip(dir.kept_names()?).try_for_each(|(journal, kept)| rewrite(journal, &kept))?;
    answer_from_other_blocks(dir, spec)?;
    old.iter().try_for_each(|journal| rewrite(journal, &journal.path))?;
    dir.journals()
}

/// It is an error if the shard is still running.
fn has_finished(dir: &RunDir, journal: &Journal) -> Result<bool> {
    let (is_running, has_finished) = if journal.header.format == 1 {
        format_1::summary(journal).map(|found| (found.is_running, found.units_done >= found.units))?
    } else {
        let mut ended_well = false;
        read_records(&journal.path, |record, _| {
            ended_well = matches!(record.entry, Entry::Ended(true));
            Ok(())
        })?;
        (journal.is_running, ended_well)
    };
    if is_running { Err(dir.busy(journal.header.shard)) } else { Ok(has_finished) }
}

fn read(journal: &Journal, spec: &Spec, visit: impl FnMut(Record, &[u8]) -> Result<()>) -> Result<()> {
    if journal.header.format == 1 {
        format_1::read(&journal.path, spec, visit)
    } else {
        read_records(&journal.path, visit)
    }
}

fn read_records(path: &Path, mut visit: impl FnMut(Record, &[u8]) -> Result<()>) -> Result<()> {
    let mut reader = Reader::open(path, 0)?;
    reader.header()?;
    while let Some((record, rows)) = reader.next()? {
        visit(record, rows)?;
    }
    Ok(())
}

/// Stores each of today's units whose rows are all among those of the old ones.
fn answer_from_other_blocks(dir: &RunDir, spec: &Spec) -> Result<()> {
    let store = Store::open(spec, dir.path, &[])?;
    let path = dir.kept_name()?;
    let mut draft = Draft::new(spec, &Header::new(spec, Shard::WHOLE, None), &path)?;
    for unit in spec.units.iter().filter(|unit| store.stored(unit).is_none()) {
        if let Some(answer) = store.relatives(unit).answer(unit, Gaps::Skip)?.filter(|answer| !answer.has_gaps) {
            draft.add_answer(0.0, unit, &answer, 0.0)?;
        }
    }
    draft.publish()
}

/// A run directory for a command that only reads, and may have no right to write.
pub(in crate::harness) struct RunView {
    /// The directory whose checkpoint has these journals: the run's own, or a migrated copy.
    pub journal_dir: PathBuf,
    pub journals: Vec<Journal>,
    pub manifest: Option<Manifest>,
    pub has_table: bool,
    _copy: Option<TempDir>,
}

impl RunView {
    pub fn open(dir: &Path) -> Result<Self> {
        let view = Self {
            journal_dir: dir.into(),
            journals: run_dir::journals_to_read(dir)?,
            manifest: manifest::recorded(dir)?,
            has_table: dir.join(TABLE_FILE).is_file(),
            _copy: None,
        };
        let old = view.journals.iter().find(|journal| fingerprint_in(&journal.header).is_some());
        let source = old.and_then(|_| view.journals.iter().find_map(|journal| journal.header.source.clone()));
        match source.filter(|_| !view.is_published()) {
            Some(source) => view.migrated(Spec::of(source, dir)?),
            None => Ok(view),
        }
    }

    fn migrated(self, spec: Spec) -> Result<Self> {
        let is_own = self.journals.iter().any(|journal| super::edition::is_journal_of(&spec, &journal.header));
        let spec = if is_own { spec } else { without_lifts(&spec).unwrap_or(spec) };
        let copy = tempfile::tempdir().map_err(cannot("write in", &std::env::temp_dir()))?;
        let dir = RunDir::lock(copy.path())?;
        let own = self.journals.iter().map(|journal| (journal.path.clone(), journal.path.file_name()));
        let own = own.map(|(path, name)| (path, checkpoint_dir(copy.path()).join(name.unwrap_or_default())));
        for (from, to) in own.chain(run_dir::kept_journals(&self.journal_dir)?.into_iter().zip(dir.kept_names()?)) {
            std::fs::copy(&from, to).map_err(files::cannot("copy", &from))?;
        }
        let mut journals = upgrade(&dir, &spec)?;
        journals.iter_mut().zip(&self.journals).for_each(|(copied, own)| copied.is_running = own.is_running);
        Ok(Self { journal_dir: copy.path().into(), journals, _copy: Some(copy), ..self })
    }

    /// Whether the directory's table is known to be that of its journals.
    pub fn is_published(&self) -> bool {
        let is_recorded =
            |fingerprint: &String| self.manifest.as_ref().is_some_and(|own| own.fingerprint == *fingerprint);
        let is_of_table = |Journal { header, .. }: &Journal| {
            header
                .migrated
                .iter()
                .flat_map(|migrated| &migrated.fingerprints)
                .chain([&header.fingerprint])
                .any(is_recorded)
        };
        self.has_table && self.journals.iter().all(is_of_table)
    }

    /// The spec that the journals were started with. `dir` is the run's own directory.
    pub fn spec(&self, dir: &Path) -> Result<Spec> {
        let source = self.journals.iter().find_map(|journal| journal.header.source.clone());
        Spec::of(source.ok_or_else(|| format_1::needs_its_spec(dir))?, dir).map_err(|error| error.at(dir.display()))
    }
}
