//! The files of a report. It keeps their hashes, so that the next replaces only what this one wrote.

use super::{Wanted, figures, html};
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

#[derive(Serialize, Deserialize)]
struct Record {
    format: u32,
    sha256: BTreeMap<String, String>,
    /// What the report was asked for, so that it can be made again.
    wanted: Option<Wanted>,
}

impl Record {
    fn read(dir: &Path) -> Option<Self> {
        serde_json::from_slice::<Self>(&std::fs::read(dir.join(RECORD)).ok()?)
            .ok()
            .filter(|record| record.format == FORMAT)
    }
}

/// What the report in a directory was asked for. None if it has no page of ours.
pub(crate) fn last_wanted(dir: &Path) -> Option<Wanted> {
    let usual = Wanted { parquet: dir.join("table.parquet").exists(), partial: false, page: Page::COLUMN };
    files::bears(&dir.join(PAGE), html::TITLE)
        .then(|| Record::read(dir).and_then(|record| record.wanted).unwrap_or(usual))
}

pub(super) struct Shelf<'a> {
    dir: &'a Path,
    /// None for a report of ours that has no record, as after a clone. The files that it names are then taken as its
    /// own, but for figures that show an edit.
    before: Option<BTreeMap<String, String>>,
    written: Mutex<BTreeMap<String, String>>,
    set_aside: Mutex<Vec<SetAside>>,
}

impl<'a> Shelf<'a> {
    pub fn open(dir: &'a Path) -> Self {
        let before = Record::read(dir).map(|record| record.sha256);
        let before = before.or_else(|| (!files::bears(&dir.join(PAGE), html::TITLE)).then(BTreeMap::new));
        Self { dir, written: Mutex::new(before.clone().unwrap_or_default()), before, set_aside: Mutex::default() }
    }

    /// `name` is a path within the report's directory.
    pub fn put(&self, name: &str, content: &[u8]) -> Result<()> {
        let path = self.dir.join(name);
        self.put_with(&path, files::bytes_to(&path, content))
    }

    pub fn put_with(&self, path: &Path, write: impl FnOnce(&mut File) -> Result<()>) -> Result<()> {
        let name = path.strip_prefix(self.dir).unwrap_or(path).to_string_lossy();
        let is_ours = |new: &Path| match &self.before {
            Some(before) => files::sha256_of_file(path).is_ok_and(|hash| before.get(&*name) == Some(&hash)),
            None if name == CLAIMS => files::first_line(path) == files::first_line(new),
            None => name == PAGE || figures::is_unedited(path) != Some(false),
        };
        let ((), aside) = files::publish_over(path, is_ours, write)?;
        lock(&self.set_aside).extend(aside);
        let hash = files::sha256_of_file(path)?;
        lock(&self.written).insert(name.into(), hash);
        Ok(())
    }

    /// It returns the files that were in the way.
    pub fn close(self, wanted: Wanted) -> Result<Vec<SetAside>> {
        let record = Record { format: FORMAT, sha256: std::mem::take(&mut lock(&self.written)), wanted: Some(wanted) };
        files::publish(&self.dir.join(RECORD), &serde_json::to_vec_pretty(&record).expect("a record is plain data"))?;
        Ok(std::mem::take(&mut lock(&self.set_aside)))
    }
}
