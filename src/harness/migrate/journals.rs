//! Gives old journals today's form: on disk for a command that writes, and in memory for one that only reads.

use super::edition::{as_then_read, is_journal_of, without_lifts};
use super::format_1::{self, fingerprint_in};
use crate::core::Result;
use crate::harness::journal::{Draft, Header, Migrated, Reader, Record};
use crate::harness::manifest::{self, Manifest};
use crate::harness::plan::deal;
use crate::harness::row::TABLE_FILE;
use crate::harness::run_dir::{self, Journal, RunDir};
use crate::harness::spec::{Spec, SpecSource};
use std::collections::HashMap;
use std::path::Path;

/// The header that takes the place of each old one that is of this spec.
fn new_headers<'a>(journals: &'a [Journal], spec: &Spec) -> Vec<(&'a Journal, Header)> {
    let mut old = Vec::from_iter(journals.iter().filter(|journal| fingerprint_in(&journal.header).is_some()));
    let Some(fingerprint) = old.first().and_then(|_| format_1::fingerprint(spec)) else { return Vec::new() };
    old.retain(|journal| fingerprint_in(&journal.header) == Some(&fingerprint));
    let costs = format_1::costs(spec);
    let header = |Journal { header, .. }: &Journal| {
        let migrated = Migrated {
            fingerprints: [fingerprint.clone(), header.fingerprint.clone()].into(),
            owners: deal(&costs, header.shard.of),
            has_other_units: format_1::had_other_units(spec),
        };
        Header::new(spec, header.shard, Some(migrated))
    };
    old.into_iter().map(|journal| (journal, header(journal))).collect()
}

/// Migrates those old journals of a directory that are of this spec, and returns all its journals. Each is replaced
/// by one rename, so a kill loses nothing.
pub(in crate::harness) fn upgrade(dir: &RunDir, spec: &Spec) -> Result<Vec<Journal>> {
    let journals = dir.journals()?;
    let headers = new_headers(&journals, spec);
    if let Some((running, _)) = headers.iter().find(|(journal, _)| format_1::is_running(journal)) {
        return Err(dir.busy(running.header.shard));
    }
    for (journal, header) in &headers {
        let mut draft = Draft::new(spec, header, &journal.path)?;
        if journal.header.format == 1 {
            format_1::convert(journal, spec, &mut draft)?;
        } else {
            copy_records(&journal.path, &mut draft)?;
        }
        draft.publish()?;
    }
    if headers.is_empty() { Ok(journals) } else { dir.journals() }
}

fn copy_records(path: &Path, draft: &mut Draft) -> Result<()> {
    let mut reader = Reader::open(path, 0)?;
    reader.header()?;
    while let Some((Record { at, entry }, rows)) = reader.next()? {
        draft.add(at, entry, rows)?;
    }
    Ok(())
}

/// A run directory for a command that only reads, and may have no right to write.
pub(in crate::harness) struct RunView<'a> {
    pub dir: &'a Path,
    pub journals: Vec<Journal>,
    pub manifest: Option<Manifest>,
    pub has_table: bool,
}

impl<'a> RunView<'a> {
    pub fn open(dir: &'a Path) -> Result<Self> {
        let journals = run_dir::journals_to_read(dir)?;
        let has_table = dir.join(TABLE_FILE).is_file();
        let mut view = Self { dir, journals, manifest: manifest::recorded(dir)?, has_table };
        let is_old = |journal: &&Journal| journal.header.source.is_some() && fingerprint_in(&journal.header).is_some();
        if let Some(old) = view.journals.iter().find(is_old)
            && let Ok(spec) = view.spec()
        {
            let spec = if is_journal_of(&spec, &old.header) { spec } else { without_lifts(&spec).unwrap_or(spec) };
            let headers = new_headers(&view.journals, &spec).into_iter().filter(|(journal, _)| is_old(journal));
            let mut headers: HashMap<_, _> = headers.map(|(journal, header)| (journal.path.clone(), header)).collect();
            for journal in &mut view.journals {
                if let Some(header) = headers.remove(&journal.path) {
                    journal.header = header;
                }
            }
        }
        Ok(view)
    }

    /// Whether the directory's table is known to be that of its journals.
    pub fn is_published(&self) -> bool {
        let Some(Manifest { fingerprint, .. }) = &self.manifest else { return false };
        let is_of_table = |Journal { header, .. }: &Journal| {
            header.fingerprint == *fingerprint
                || header.migrated.iter().any(|old| old.fingerprints.contains(fingerprint))
        };
        self.has_table && self.journals.iter().all(is_of_table)
    }

    /// The spec that the journals were started with.
    pub fn spec(&self) -> Result<Spec> {
        let source = self.journals.iter().find_map(|journal| journal.header.source.clone());
        let source = source.ok_or_else(|| format_1::needs_its_spec(self.dir))?;
        let source = SpecSource { sources: as_then_read(source.sources), ..source };
        Spec::of(source, self.dir).map_err(|error| error.at(self.dir.display()))
    }
}
