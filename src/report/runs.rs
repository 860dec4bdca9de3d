//! Finds the runs of a report, and reads each with the question that it asks.

use super::frame::{FilteredRows, Frame};
use crate::core::{Result, invalid, require};
use crate::formats::files::safe_name;
use crate::harness::assemble::Unfinished;
use crate::harness::kind::key_of;
use crate::harness::row::{Row, TABLE_FILE};
use crate::harness::run_dir::checkpoint_dir;
use crate::harness::table::Table;
use crate::harness::table::filter::Test;
use crate::harness::tag;
use crate::lightbot::Rules;
use itertools::Itertools;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(crate) struct FoundRuns {
    pub runs: Vec<PathBuf>,
    /// Unfinished runs two levels down, which need not hold up the others.
    pub left_out: Vec<PathBuf>,
}

fn is_run(dir: &Path) -> bool {
    dir.join(TABLE_FILE).exists() || checkpoint_dir(dir).is_dir()
}

fn is_finished(dir: &Path) -> bool {
    Table::open(dir, false).is_ok()
}

fn entries(dir: &Path) -> std::io::Result<impl Iterator<Item = PathBuf> + use<>> {
    Ok(std::fs::read_dir(dir)?.flatten().map(|entry| entry.path()))
}

pub(crate) fn finished_runs_in(dir: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    entries(dir).into_iter().flatten().filter(|dir| is_run(dir) && is_finished(dir))
}

/// The run directories in `dir`: itself if it is one, and otherwise those one or two levels down.
pub(crate) fn find_runs(dir: &Path, partial: bool) -> Result<FoundRuns> {
    if is_run(dir) {
        return Ok(FoundRuns { runs: vec![dir.into()], left_out: Vec::new() });
    }
    let inside = entries(dir).map_err(|cause| invalid!("cannot read {}: {cause}", dir.display()))?;
    let (mut runs, others): (Vec<_>, Vec<_>) = inside.partition(|path| is_run(path));
    let mut left_out = Vec::new();
    for deeper in others.iter().flat_map(|other| entries(other).into_iter().flatten()).filter(|path| is_run(path)) {
        match (is_finished(&deeper), matches!(Unfinished::find(&deeper), Ok(Some(_)))) {
            (false, false) => {}
            (false, true) if !partial => left_out.push(deeper),
            _ => runs.push(deeper),
        }
    }
    require!(
        !runs.is_empty(),
        "no finished {TABLE_FILE} is in or under {}; `run` or `reproduce` writes one",
        dir.display()
    );
    Ok(FoundRuns { runs, left_out })
}

/// A run's rows, or those of one point of its grid.
#[derive(Clone)]
pub(super) struct RunRows {
    /// The directory's path within the report's. It is empty where the report is of this run alone.
    pub name: String,
    pub table: Arc<Table>,
    pub rows: Frame,
    /// The columns that tell the points of a grid apart. A single point has none.
    pub swept: Vec<String>,
    /// For a single point of a grid, each swept key with its value.
    pub point: Vec<(String, String)>,
    pub warning: Option<String>,
}

impl RunRows {
    pub fn read(dir: &Path, root: &Path, partial: bool) -> Result<Self> {
        let name = dir.strip_prefix(root).unwrap_or(dir).iter().map(|part| part.to_string_lossy()).join("/");
        Ok(Self { name, ..Self::of(Table::open(dir, partial)?, &[])?.0 })
    }

    /// The rows that pass the tests. They are also returned with their line numbers and the filter's notes.
    pub fn of(table: Table, tests: &[Test]) -> Result<(Self, FilteredRows)> {
        let warning = table.check()?;
        let filtered = table.rows(tests)?;
        let rows = filtered.rows.clone();
        let swept = table.swept(|visit| rows.for_each(visit))?;
        let mut swept: Vec<String> = swept.into_iter().map(|column| table.columns[column].name.clone()).collect();
        // The pack is one of a row's own keys. It counts as swept, so that no total adds up levels of two packs.
        if table.position("pack").is_some()
            && !swept.iter().any(|name| key_of(name) == "pack")
            && rows.split_by(&["pack"])?.len() > 1
        {
            swept.insert(0, "pack".into());
        }
        Ok((Self { name: String::new(), table: Arc::new(table), rows, swept, point: Vec::new(), warning }, filtered))
    }

    pub fn is<R: Row>(&self) -> bool {
        self.table.kind.title == R::TITLE
    }

    pub fn typed<R: Row>(&self) -> Result<Vec<R>> {
        self.rows.typed().map_err(|error| error.at(self.table.place.display()))
    }

    pub fn sweeps(&self, key: &str) -> bool {
        self.swept.iter().any(|name| key_of(name) == key)
    }

    /// The rules in which the levels differ, as their pack gives each its own.
    pub fn rules_by_level(&self) -> Vec<&'static str> {
        Rules::KEYS.into_iter().filter(|key| self.is_rule_by_level(key)).collect()
    }

    fn is_rule_by_level(&self, key: &str) -> bool {
        Rules::KEYS.contains(&key)
            && !self.sweeps(key)
            && self.rows.texts(key).is_ok_and(|cells| !cells.iter().all_equal())
    }

    /// The swept keys as a list in words, such as "a, b and c".
    pub fn swept_keys(&self) -> String {
        let keys: Vec<&str> = self.swept.iter().map(|name| key_of(name)).collect();
        match &keys[..] {
            [first @ .., last] if !first.is_empty() => format!("{} and {last}", first.join(", ")),
            _ => keys.concat(),
        }
    }

    /// A setting as the spec or this point gives it, which a row's own column may not show.
    pub fn given(&self, key: &str) -> Option<&str> {
        let mut settings = self.table.settings.iter().flatten().chain(&self.point);
        settings.find(|(name, cell)| name == key && !cell.is_empty()).map(|(_, cell)| cell.as_str())
    }

    pub fn points(&self) -> Result<Vec<Self>> {
        if self.swept.is_empty() {
            return Ok(vec![self.clone()]);
        }
        let at_point = |rows: Frame| {
            let cell = |name: &String| Ok((key_of(name).into(), rows.head(1).texts(name)?.remove(0)));
            let point = self.swept.iter().map(cell).collect::<Result<_>>()?;
            Ok(Self { rows, swept: Vec::new(), point, ..self.clone() })
        };
        self.rows.split_by(&self.swept)?.into_iter().map(at_point).collect()
    }

    /// The value of a setting that all the rows share, from the table or else from the spec. None where it is
    /// left out, swept, each level's own or not recorded.
    pub fn setting(&self, key: &str) -> Option<String> {
        match self.rows.head(1).texts(key) {
            _ if self.sweeps(key) || self.is_rule_by_level(key) => None,
            Ok(cells) => cells.into_iter().find(|cell| !cell.is_empty()),
            Err(_) => self.given(key).map(Into::into),
        }
    }

    /// The stem of a file that belongs to this run and point.
    pub fn file_name(&self, stem: &str) -> String {
        let run = self.name.split('/').map(safe_name).join(".");
        format!("{run}{}{stem}{}", if run.is_empty() { "" } else { "-" }, tag(&self.point))
    }
}
