//! Reads a run's table, finished or not, for exports, comparisons and reports.

pub(crate) mod b_file;
pub(crate) mod compare;
pub(crate) mod filter;
mod index;
pub(crate) mod selection;
mod squares;

use super::assemble::{Coverage, Snapshot, Unfinished};
use super::kind::{AS_GIVEN, Kind, key_of};
use super::manifest::Manifest;
use super::row::{Column, TABLE_FILE, Type};
use super::run_dir::checkpoint_dir;
use super::spec::Outline;
use super::standing::{ColumnRole, Standing};
use super::{in_words, manifest, migrate};
use crate::core::{Error, Result, Stop, counted, invalid, quote, require, suggestion};
use crate::formats::files;
use crate::formats::pack::correction::{self, Correction};
use crate::lightbot::{Pack, Rules};
use csv::StringRecord;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fmt::Display;
use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

pub(crate) struct Table {
    /// Where the table is, or will be.
    pub place: PathBuf,
    pub kind: &'static Kind,
    pub columns: Vec<Column>,
    roles: Vec<Option<ColumnRole>>,
    /// What its spec sets outside the grid. A table without a manifest does not say.
    pub settings: Option<Vec<(String, String)>>,
    outline: Option<Outline>,
    snapshot: Option<Snapshot>,
    /// A copy to read in its place: of a pipe, or of the rows with those that follow from them.
    written_out: Option<NamedTempFile>,
    lacks_inherited_squares: bool,
    recorded: Option<Manifest>,
    /// Ends any pass over its rows.
    stop: Stop,
}

impl Table {
    /// `path` is a run directory or a table. With `partial`, an unfinished run gives the rows that it has.
    pub fn open(path: &Path, partial: bool) -> Result<Self> {
        let place = if path.is_dir() { path.join(TABLE_FILE) } else { path.into() };
        let dir = place.ends_with(TABLE_FILE).then(|| files::parent(&place));
        let asks_for_the_run = path.is_dir() || partial || !place.exists();
        let unfinished = dir.filter(|_| asks_for_the_run).map(Unfinished::find).transpose()?.flatten();
        let recorded = dir.map(manifest::recorded).transpose()?.flatten();
        let snapshot = match unfinished {
            Some(run) if partial => Some(run.snapshot()?),
            Some(_) if !place.exists() || recorded.is_some() => {
                let what = if place.exists() { "is of the spec before an --extend" } else { "is missing" };
                return Err(invalid!(
                    "{} {what}: the run is unfinished or not merged; --partial reads the rows so far, and `lightlab \
                     status` shows how far it has got",
                    place.display()
                ));
            }
            _ => None,
        };
        let recorded = recorded.filter(|_| snapshot.is_none());
        let spec = snapshot
            .as_ref()
            .map(|snapshot| &snapshot.source.spec)
            .or(recorded.as_ref().map(|recorded| &recorded.spec));
        let outline = spec.and_then(|spec| Outline::parse(spec).ok());
        let settings = outline.as_ref().map(Outline::settings);
        let file = snapshot.as_ref().map_or(&*place, |snapshot| snapshot.file.path());
        let found = Kind::of_table(file).map_err(|cause| invalid!("cannot read {}: {cause}", place.display()))?;
        let (kind, columns) = found.ok_or_else(|| {
            invalid!("{} is not a lightlab table: it is foreign, as no kind has its header", place.display())
        })?;
        Ok(Self { settings, outline, snapshot, recorded, ..Self::bare(place, kind, columns) })
    }

    /// A table of which nothing is known but its rows.
    fn bare(place: PathBuf, kind: &'static Kind, columns: Vec<Column>) -> Self {
        Self {
            place,
            kind,
            roles: columns.iter().map(|column| (kind.role)(&column.name)).collect(),
            columns,
            settings: None,
            outline: None,
            snapshot: None,
            written_out: None,
            lacks_inherited_squares: false,
            recorded: None,
            stop: Stop::never(),
        }
    }

    pub fn stopped_by(self, stop: &Stop) -> Self {
        Self { stop: stop.clone(), ..self }
    }

    /// The table in a text that has been read from `place`, if it is one of ours.
    #[cfg(feature = "report")]
    pub fn of_text(text: &str, place: &Path) -> Result<Option<Self>> {
        let Ok(Some((kind, columns))) = Kind::of_header(text.as_bytes()) else { return Ok(None) };
        let (file, ()) =
            files::scratch(|out, path| writeln!(out, "{}", text.trim_end()).map_err(files::cannot("write", path)))?;
        let place = crate::formats::text::display_name(place).into();
        Ok(Some(Self { written_out: Some(file), ..Self::bare(place, kind, columns) }))
    }

    /// Whether a file has the header of one of our tables. A pipe is not looked into, as that would use it up.
    #[cfg(feature = "report")]
    pub fn is_at(path: &Path) -> bool {
        path.is_file() && Kind::of_table(path).is_ok_and(|found| found.is_some())
    }

    /// The CSV file to read.
    pub fn file(&self) -> &Path {
        let scratch = self.written_out.as_ref().or(self.snapshot.as_ref().map(|snapshot| &snapshot.file));
        scratch.map_or(&self.place, NamedTempFile::path)
    }

    /// Whether writing to `path` would replace the table, its manifest or its checkpoint.
    pub fn belongs_to_run(&self, path: &Path) -> bool {
        let resolved = |path: &Path| Some(files::parent(path).canonicalize().ok()?.join(path.file_name()?));
        let dir = files::parent(&self.place);
        let ours = [self.place.clone(), dir.join(manifest::FILE), checkpoint_dir(dir)];
        resolved(path).is_some_and(|path| ours.iter().filter_map(|own| resolved(own)).any(|own| path.starts_with(own)))
    }

    /// None if the table is whole.
    pub fn coverage(&self) -> Option<Coverage> {
        self.snapshot.as_ref().map(|snapshot| snapshot.coverage).filter(|coverage| coverage.units_done < coverage.units)
    }

    /// What the rows are, with the settings that they hold under.
    pub fn title(&self) -> String {
        match &Vec::from_iter(self.settings.iter().flatten().cloned().chain(self.nullities()))[..] {
            [] => self.kind.title.into(),
            settings => format!("{}, with {}", self.kind.title, in_words(settings)),
        }
    }

    /// The limits on the nullity by which its spec chooses the puzzles.
    pub fn nullities(&self) -> Vec<(String, String)> {
        self.outline.as_ref().map(Outline::nullities).unwrap_or_default()
    }

    /// What a partial result must say.
    pub fn partial_notice(&self) -> Option<String> {
        let Coverage { units, units_done, .. } = self.coverage()?;
        Some(format!("This is a partial result: {units_done} of the run's {units} units are finished."))
    }

    /// The texts of the run's packs and ledgers. A table without a manifest does not know them.
    fn sources(&self) -> Option<&BTreeMap<String, String>> {
        let of_snapshot = self.snapshot.as_ref().map(|snapshot| &snapshot.source.sources);
        of_snapshot.or(self.recorded.as_ref().map(|recorded| &recorded.sources))
    }

    /// What results on the run's packs or graphs must say.
    pub fn source_caveats(&self) -> BTreeSet<String> {
        let texts = self.sources().into_iter().flatten();
        let of_packs = texts.filter_map(|(_, text)| Pack::parse(text, "pack").ok()?.caveat_for(self.kind.is_grading()));
        let is_misread = self.kind.is_on_graphs && self.recorded.as_ref().is_some_and(is_read_otherwise_today);
        let misread = "Warning: the release that made this run read its graph file in another way, so the rows may be of \
                       another graph. `lightlab run` with --extend computes them again.";
        of_packs.chain(is_misread.then(|| misread.into())).collect()
    }

    /// The corrections to the run's pack that came after it. Slots that its spec gives are untouched by them.
    pub fn corrections(&self) -> Vec<&'static Correction> {
        let has_slots = self.settings.iter().flatten().any(|(key, _)| key == "slots");
        match (&self.snapshot, &self.recorded) {
            _ if has_slots || self.kind.name.starts_with("lights-") => Vec::new(),
            (Some(snapshot), _) => migrate::corrections(&snapshot.source.sources),
            (None, recorded) => recorded.as_ref().map(migrate::corrections_of).unwrap_or_default(),
        }
    }

    /// All that has to be said beside its rows.
    pub fn caveats(&self) -> Vec<String> {
        let unlisted = "Only the listed squares are known: what the others inherit follows only from a sweep that starts at 1, \
             and is written out only for one that ends by 10,000,000.";
        let unlisted = self.lacks_inherited_squares.then(|| unlisted.into());
        let earlier = correction::in_words(self.corrections()).map(|slots| format!("This run has {slots}."));
        self.partial_notice().into_iter().chain(self.source_caveats()).chain(earlier).chain(unlisted).collect()
    }

    pub fn holds_numbers(&self, column: usize) -> bool {
        let Column { name, holds } = &self.columns[column];
        matches!(holds, Type::Integer | Type::Real) || self.kind.text_numbers.contains(&name.as_str())
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.columns.iter().map(|column| column.name.as_str())
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        self.names().position(|ours| ours == name)
    }

    /// A column that the user names.
    pub fn column(&self, name: &str) -> Result<usize> {
        let alike = |own: &str| own.replace('-', "_").to_lowercase() == name.trim().replace('-', "_").to_lowercase();
        let found = self.position(name.trim()).or_else(|| self.names().position(alike));
        found.ok_or_else(|| invalid!("our table has no column {}; {}", quote(name), suggestion(name, self.names())))
    }

    pub fn value_column(&self) -> usize {
        self.position(self.kind.value).expect("a kind's main column is one of its own")
    }

    fn unreadable(&self, cause: impl Display) -> Error {
        invalid!("cannot read {}: {cause}", self.place.display())
    }

    pub fn at_line(&self, record: &StringRecord, error: Error) -> Error {
        error.at(format!("{}: line {}", self.place.display(), record.position().map_or(0, csv::Position::line)))
    }

    pub fn for_each(&self, mut visit: impl FnMut(&StringRecord) -> Result<()>) -> Result<()> {
        self.for_each_while(|record| visit(record).map(|()| true))
    }

    /// Visits the rows for as long as the visitor returns true.
    fn for_each_while(&self, mut visit: impl FnMut(&StringRecord) -> Result<bool>) -> Result<()> {
        let reader = csv::ReaderBuilder::new().flexible(true).buffer_capacity(1 << 16).from_path(self.file());
        let mut reader = reader.map_err(|cause| self.unreadable(cause))?;
        let mut record = StringRecord::new();
        let flags = Vec::from_iter((0..self.columns.len()).filter(|&column| self.columns[column].holds == Type::Flag));
        while reader.read_record(&mut record).map_err(|cause| self.unreadable(cause))? {
            if record.position().is_some_and(|position| position.record() % 4096 == 1) {
                self.stop.check()?;
            }
            if record.len() != self.columns.len() {
                let cells = counted(record.len() as u64, "cell");
                return Err(
                    self.at_line(&record, invalid!("it has {cells}, where the header has {}", self.columns.len()))
                );
            }
            // A spreadsheet saves a flag as TRUE.
            if flags.iter().any(|&flag| record[flag].starts_with(['T', 'F'])) {
                let lowered = |(column, cell): (usize, &str)| {
                    if flags.contains(&column) { cell.to_lowercase() } else { cell.into() }
                };
                let position = record.position().cloned();
                record = record.iter().enumerate().map(lowered).collect();
                record.set_position(position);
            }
            if !visit(&record)? {
                break;
            }
        }
        Ok(())
    }

    /// None for a column that is exact in every row.
    pub fn role(&self, column: usize) -> Option<ColumnRole> {
        self.roles[column]
    }

    /// What is proved of the quantity that a cell is about.
    pub fn standing(&self, record: &StringRecord, column: usize) -> Result<Standing> {
        let standing = self.role(column).map(|_| (self.kind.standing)(record, &self.columns[column].name));
        standing.unwrap_or(Ok(Standing::Proved)).map_err(|error| self.at_line(record, error))
    }

    /// Whether a column has a fixed set of words, as `status` has, and this is one of them.
    fn is_word_of(&self, column: usize, word: &str) -> bool {
        let mut is_so = false;
        let scanned = self.for_each_while(|record| {
            let reads_with = |word: &str| {
                let changed = record.iter().enumerate().map(|(own, cell)| if own == column { word } else { cell });
                (self.kind.standing)(&changed.collect(), self.kind.value).is_ok()
            };
            is_so = reads_with(word) && !reads_with("no such word");
            Ok(false)
        });
        scanned.is_ok() && is_so
    }

    /// Refuses a torn or ragged table. It returns a warning if the table is not the one that its run wrote.
    pub fn check(&self) -> Result<Option<String>> {
        let written = self.recorded.as_ref().and_then(|recorded| recorded.sha256.get(TABLE_FILE));
        // Only a table that others may have touched is read line by line.
        if self.snapshot.is_some()
            || written.is_some_and(|hash| files::sha256_of_file(self.file()).is_ok_and(|actual| actual == *hash))
        {
            return Ok(None);
        }
        let place = self.place.display();
        let mut last = [0];
        let mut count = 0;
        File::open(self.file())
            .and_then(|mut file| file.seek(SeekFrom::End(-1)).and_then(|_| file.read_exact(&mut last)))
            .map_err(|cause| self.unreadable(cause))?;
        require!(last == *b"\n", "{place} is torn: its last line is cut short; run the spec again");
        self.for_each(|record| {
            count += 1;
            let is_count = |cell: &str| {
                cell.bytes().all(|byte| byte.is_ascii_digit()) && (cell.len() < 19 || cell.parse::<i64>().is_ok())
            };
            match record
                .iter()
                .zip(&self.columns)
                .find(|(cell, column)| column.holds == Type::Integer && !is_count(cell))
            {
                Some((_, column)) => Err(self.at_line(record, invalid!("`{}` is not a whole number", column.name))),
                None => Ok(()),
            }
        })?;
        let Some(Manifest { rows, .. }) = &self.recorded else { return Ok(None) };
        require!(
            count >= *rows,
            "{place} is torn: it has {count} of the {rows} rows that its run wrote; run the spec again"
        );
        Ok(written.map(|_| format!("Warning: {place} differs from the table that its run wrote.")))
    }

    /// The columns, beyond a row's own keys, in which a grid tells rows apart.
    ///
    /// A level's slots differ from the next level's without any grid. So a setting that every table of
    /// the kind has counts only where it differs between rows that are alike in their keys and added columns,
    /// and a rule that a pack may give only where it differs between rows that are alike in their keys.
    pub fn swept(
        &self,
        for_each: impl FnOnce(&mut dyn FnMut(&StringRecord) -> Result<()>) -> Result<()>,
    ) -> Result<Vec<usize>> {
        let column_of = |key: &str| self.position(&format!("{AS_GIVEN}{key}")).or(self.position(key));
        let settings = self.kind.settings.iter().filter_map(|setting| column_of(&setting.key));
        let candidates: Vec<usize> = settings.filter(|&column| column >= self.kind.keys).collect();
        let (own_columns, mut differs) = (self.kind.columns.len(), vec![false; self.columns.len()]);
        let mut first_cells: HashMap<(usize, Vec<String>), String> = HashMap::new();
        if !candidates.is_empty() {
            for_each(&mut |record| {
                for &column in &candidates {
                    let is_own = column < own_columns;
                    let is_rule = Rules::KEYS.contains(&key_of(&self.columns[column].name));
                    let keys = record.iter().take(self.kind.keys).filter(|_| is_own || is_rule);
                    let added = record.iter().skip(own_columns).filter(|_| is_own);
                    let alike = keys.chain(added).map(Into::into).collect();
                    let first = first_cells.entry((column, alike)).or_insert_with(|| record[column].into());
                    differs[column] |= *first != record[column];
                }
                Ok(())
            })?;
        }
        Ok(candidates.into_iter().filter(|&column| differs[column]).collect())
    }

    pub fn is_setting(&self, column: usize) -> bool {
        self.kind.settings.iter().any(|setting| setting.key == key_of(&self.columns[column].name))
    }

    /// The columns that identify a row.
    pub fn keys(&self) -> Result<Vec<usize>> {
        Ok((0..self.kind.keys).chain(self.swept(|visit| self.for_each(visit))?).collect())
    }

    /// Whether a key can be the n of a sequence. The vertices of a graph only go with its number.
    fn can_be_index(&self, key: usize) -> bool {
        !(self.kind.is_on_graphs && self.columns[key].name == "vertices")
    }
}

/// Whether the texts in a manifest no longer give the questions that they gave. Reading a graph takes its rank, so a
/// long text is not tried.
fn is_read_otherwise_today(manifest: &Manifest) -> bool {
    const MOST_BYTES: usize = 256 << 10;
    manifest.sources.values().map(String::len).sum::<usize>() <= MOST_BYTES
        && migrate::spec_of(manifest, Path::new("")).is_none()
}
