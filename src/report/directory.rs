//! The directory of a report. The hashes of its files are recorded, so that the next report replaces only those.

use super::{figures, html};
use crate::core::{Result, lock};
use crate::formats::files::{self, SetAside};
use crate::formats::page::Page;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fs::File;
use std::path::Path;
use std::sync::Mutex;

pub(super) const PAGE: &str = "index.html";
pub(super) const CLAIMS: &str = "claims.csv";
const RECORD: &str = ".lightlab-report.json";
const FORMAT: u32 = 1;

/// The options of a report.
#[derive(Clone, Copy, Serialize, Deserialize, Default)]
pub(crate) struct ReportOptions {
    /// Whether each table is also written as Parquet, beside its CSV.
    pub parquet: bool,
    /// Whether unfinished runs count, with the rows that they have so far.
    pub partial: bool,
    pub page: Page,
}

#[derive(Serialize, Deserialize)]
struct ReportRecord {
    format: u32,
    sha256: BTreeMap<String, String>,
    /// What the report was asked for, so that it can be made again.
    wanted: Option<ReportOptions>,
}

impl ReportRecord {
    fn read(dir: &Path) -> Option<Self> {
        let record: Self = serde_json::from_slice(&std::fs::read(dir.join(RECORD)).ok()?).ok()?;
        (record.format == FORMAT).then_some(record)
    }
}

/// What the report in a directory was asked for. None if it has no page of ours.
pub(crate) fn last_wanted(dir: &Path) -> Option<ReportOptions> {
    let usual = ReportOptions { parquet: dir.join("table.parquet").exists(), partial: false, page: Page::default() };
    files::has_mark(&dir.join(PAGE), html::TITLE)
        .then(|| ReportRecord::read(dir).and_then(|record| record.wanted).unwrap_or(usual))
}

pub(super) struct ReportDirectory<'a> {
    dir: &'a Path,
    /// The recorded hashes. None if our page is there without a record, as in a fresh clone. Every file that the report
    /// writes may then be replaced, except a figure that has been edited.
    before: Option<BTreeMap<String, String>>,
    written: Mutex<BTreeMap<String, String>>,
    set_aside: Mutex<Vec<SetAside>>,
}

impl<'a> ReportDirectory<'a> {
    pub fn open(dir: &'a Path) -> Self {
        let before = ReportRecord::read(dir).map(|record| record.sha256);
        let before = before.or_else(|| (!files::has_mark(&dir.join(PAGE), html::TITLE)).then(BTreeMap::new));
        Self { dir, written: Mutex::new(before.clone().unwrap_or_default()), before, set_aside: Mutex::default() }
    }

    /// `name` is a path within the report's directory.
    pub fn put(&self, name: &str, content: &[u8]) -> Result<()> {
        let path = self.dir.join(name);
        self.put_with(&path, files::bytes_to(&path, content))
    }

    pub fn put_with(&self, path: &Path, write: impl FnOnce(&mut File) -> Result<()>) -> Result<()> {
        let name = files::with_slashes(path.strip_prefix(self.dir).unwrap_or(path));
        let is_ours = |new: &Path| match &self.before {
            Some(before) => files::sha256_of_file(path).is_ok_and(|hash| before.get(&name) == Some(&hash)),
            None if name == CLAIMS => files::first_line(path) == files::first_line(new),
            None => name == PAGE || figures::is_unedited(path) != Some(false),
        };
        let ((), aside) = files::publish_over(path, is_ours, write)?;
        lock(&self.set_aside).extend(aside);
        let hash = files::sha256_of_file(path)?;
        lock(&self.written).insert(name, hash);
        Ok(())
    }

    /// Records the hashes, and returns the files that were set aside.
    pub fn finish(self, wanted: ReportOptions) -> Result<Vec<SetAside>> {
        self.record(Some(wanted))?;
        Ok(std::mem::take(&mut lock(&self.set_aside)))
    }

    /// Records the hashes after a stop, with the options of the earlier report, whose page is still there. If that
    /// report had no record, none is written: the files that were not reached would look like the user's.
    pub fn record_unfinished(&self) -> Result<()> {
        if self.before.is_some() { self.record(last_wanted(self.dir)) } else { Ok(()) }
    }

    fn record(&self, wanted: Option<ReportOptions>) -> Result<()> {
        let record = ReportRecord { format: FORMAT, sha256: lock(&self.written).clone(), wanted };
        files::publish(&self.dir.join(RECORD), &serde_json::to_vec_pretty(&record).expect("a record is plain data"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_files_of_a_stopped_report_are_not_set_aside() {
        for has_page in [false, true] {
            let dir = tempfile::tempdir().unwrap();
            if has_page {
                std::fs::write(dir.path().join(PAGE), html::TITLE).unwrap();
            }
            let stopped = ReportDirectory::open(dir.path());
            stopped.put("table.md", b"old").unwrap();
            stopped.record_unfinished().unwrap();
            let next = ReportDirectory::open(dir.path());
            next.put("table.md", b"new").unwrap();
            next.put(PAGE, b"new").unwrap();
            assert!(lock(&next.set_aside).is_empty());
        }
    }
}
