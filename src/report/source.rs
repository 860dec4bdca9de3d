//! Reads a run's table into polars, with an explicit schema. polars would accept a torn or ragged
//! file, so the file's shape is checked first.

use crate::error::{Error, Result, invalid, require};
use crate::files::{self, safe_name};
use crate::harness::manifest;
use crate::harness::run_dir::checkpoint_dir;
use crate::table::{self, TABLE_FILE, Type, unguard};
use polars::prelude::*;
use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

/// The run directories in `dir`: itself if it is one, and otherwise those just inside it.
pub(crate) fn find_runs(dir: &Path) -> Result<Vec<PathBuf>> {
    let is_run = |dir: &Path| dir.join(TABLE_FILE).exists() || checkpoint_dir(dir).is_dir();
    if is_run(dir) {
        return Ok(vec![dir.into()]);
    }
    let entries = std::fs::read_dir(dir).map_err(|cause| invalid!("cannot read {}: {cause}", dir.display()))?;
    let runs: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).filter(|path| is_run(path)).collect();
    require!(
        !runs.is_empty(),
        "no {TABLE_FILE} is in {} or just inside it; `run` or `reproduce` writes one",
        dir.display()
    );
    Ok(runs)
}

pub(super) struct Run {
    /// The directory's name. It is empty where the report is of this run alone.
    pub name: String,
    pub path: PathBuf,
    pub schema: &'static table::Schema,
    pub rows: Frame,
    /// Whether the table differs from the one that the manifest records.
    pub edited: bool,
}

impl Run {
    pub fn read(dir: &Path, alone: bool) -> Result<Self> {
        let path = dir.join(TABLE_FILE);
        require!(
            path.exists(),
            "{} is missing: the run is unfinished or not merged; `lightlab status` shows how far it has got",
            path.display()
        );
        let in_file = |error: Error| error.at(path.display());
        let (schema, count) = check_shape(&path).map_err(in_file)?;
        let recorded = manifest::recorded(dir);
        let written = recorded.as_ref().map_or(count, |manifest| manifest.rows);
        require!(
            count >= written,
            "{} is torn: it has {count} of the {written} rows that its run wrote; run the spec again",
            path.display()
        );
        let hash = recorded.and_then(|mut manifest| manifest.sha256.remove(TABLE_FILE));
        let edited =
            hash.map(|hash| files::sha256_of_file(&path).map(|actual| actual != hash)).transpose()?.unwrap_or(false);

        let data_type = |kind| match kind {
            Type::Integer => DataType::Int64,
            Type::Real => DataType::Float64,
            Type::Flag => DataType::Boolean,
            Type::Text => DataType::String,
        };
        let types: Schema =
            schema.columns.iter().map(|&(name, kind)| Field::new(name.into(), data_type(kind))).collect();
        let options = CsvReadOptions::default().with_schema(Some(Arc::new(types))).with_rechunk(true);
        let frame = options
            .try_into_reader_with_file_path(Some(path.clone()))
            .and_then(SerReader::finish)
            .map_err(|error| in_file(unusable(error)))?;
        let name = if alone { String::new() } else { dir.file_name().unwrap_or_default().to_string_lossy().into() };
        Ok(Self { name, path, schema, rows: Frame(frame), edited })
    }

    /// The stem of a file that belongs to this run.
    pub fn file_name(&self, stem: &str) -> String {
        if self.name.is_empty() { stem.into() } else { format!("{}-{stem}", safe_name(&self.name)) }
    }

    pub fn write_parquet(&self) -> Result<()> {
        let (mut frame, mut bytes) = (self.rows.0.clone(), Vec::new());
        // Only CSV needs its text guarded.
        for &(name, _) in self.schema.columns.iter().filter(|column| column.1 == Type::Text) {
            let texts = frame.column(name).and_then(Column::str).map_err(unusable)?;
            let plain: StringChunked = texts.iter().map(|text| text.map(unguard)).collect();
            frame.with_column(plain.with_name(name.into()).into_column()).map_err(unusable)?;
        }
        ParquetWriter::new(&mut bytes).finish(&mut frame).map_err(unusable)?;
        files::publish(&self.path.with_extension("parquet"), &bytes)
    }
}

fn unusable(error: PolarsError) -> Error {
    invalid!("{}", error.to_string().lines().next().unwrap_or_default())
}

/// The table's schema and its number of rows.
fn check_shape(path: &Path) -> Result<(&'static table::Schema, u64)> {
    let unreadable = |cause: &dyn std::fmt::Display| invalid!("cannot read it: {cause}");
    let mut reader = csv::ReaderBuilder::new().flexible(true).from_path(path).map_err(|cause| unreadable(&cause))?;
    let header = reader
        .byte_headers()
        .map_err(|cause| unreadable(&cause))?
        .iter()
        .map(String::from_utf8_lossy)
        .collect::<Vec<_>>()
        .join(",");
    let schema = table::Schema::of(&header)
        .ok_or_else(|| invalid!("it is foreign: its header is not that of any lightlab table"))?;
    let mut last = [0];
    File::open(path)
        .and_then(|mut file| file.seek(SeekFrom::End(-1)).and_then(|_| file.read_exact(&mut last)))
        .map_err(|cause| unreadable(&cause))?;
    require!(last == *b"\n", "it is torn: its last line is cut short; run the spec again");
    let (mut record, mut count) = (csv::ByteRecord::new(), 0);
    while reader.read_byte_record(&mut record).map_err(|cause| unreadable(&cause))? {
        count += 1;
        let line = record.position().map_or(count, csv::Position::line);
        require!(
            record.len() == schema.columns.len(),
            "line {line} has {} cells, where the header has {}",
            record.len(),
            schema.columns.len()
        );
        for (cell, &(name, kind)) in record.iter().zip(schema.columns) {
            let is_count = cell.len() < 19 && cell.iter().all(u8::is_ascii_digit);
            require!(kind != Type::Integer || is_count, "line {line}: `{name}` is not a whole number");
        }
    }
    Ok((schema, count))
}

/// Rows in polars, read out as plain vectors.
pub(super) struct Frame(DataFrame);

impl Frame {
    pub fn height(&self) -> usize {
        self.0.height()
    }

    fn column(&self, name: &str, kind: &DataType) -> Result<Column> {
        self.0.column(name).and_then(|column| column.cast(kind)).map_err(unusable)
    }

    pub fn optional_integers(&self, name: &str) -> Result<Vec<Option<i64>>> {
        Ok(self.column(name, &DataType::Int64)?.i64().map_err(unusable)?.iter().collect())
    }

    pub fn integers(&self, name: &str) -> Result<Vec<i64>> {
        let column = self.column(name, &DataType::Int64)?;
        column
            .i64()
            .map_err(unusable)?
            .iter()
            .collect::<Option<_>>()
            .ok_or_else(|| invalid!("the column `{name}` has an empty cell"))
    }

    pub fn reals(&self, name: &str) -> Result<Vec<f64>> {
        let column = self.column(name, &DataType::Float64)?;
        let finite = column.f64().map_err(unusable)?.iter().map(|value| value.filter(|value| value.is_finite()));
        finite.collect::<Option<_>>().ok_or_else(|| invalid!("the column `{name}` has a cell that is not a number"))
    }

    /// Any column as text, empty where it has no value.
    pub fn texts(&self, name: &str) -> Result<Vec<String>> {
        let column = self.column(name, &DataType::String)?;
        Ok(column.str().map_err(unusable)?.iter().map(|text| unguard(text.unwrap_or_default()).to_owned()).collect())
    }

    pub fn sum(&self, name: &str) -> Result<i64> {
        Ok(self.column(name, &DataType::Int64)?.i64().map_err(unusable)?.sum().unwrap_or(0))
    }

    pub fn filter(&self, keep: impl IntoIterator<Item = bool>) -> Result<Self> {
        self.0.filter(&keep.into_iter().collect()).map(Self).map_err(unusable)
    }

    pub fn head(&self, rows: usize) -> Self {
        Self(self.0.head(Some(rows)))
    }

    /// The rows of square boards.
    pub fn squares(&self) -> Result<Self> {
        let square = self.0.column("rows").and_then(|rows| rows.equal(self.0.column("cols")?));
        square.and_then(|square| self.0.filter(&square)).map(Self).map_err(unusable)
    }

    /// Adds a column `id` of `pack/level`, by which claims and other runs name a level.
    pub fn with_level_ids(&self) -> Result<Self> {
        let ids: Vec<String> = self
            .texts("pack")?
            .iter()
            .zip(self.texts("level")?)
            .map(|(pack, level)| table::guard(&format!("{pack}/{level}")).into_owned())
            .collect();
        let mut frame = self.0.clone();
        frame.with_column(Column::new("id".into(), ids)).map_err(unusable)?;
        Ok(Self(frame))
    }

    /// For each of our rows, some columns of the row of `other` with the same `id`.
    pub fn look_up(&self, other: &Self, columns: &[&str]) -> Result<Self> {
        let join = || {
            let arguments = JoinArgs { maintain_order: MaintainOrderJoin::Left, ..JoinArgs::new(JoinType::Left) };
            self.0.select(["id"])?.join(&other.0.select([&["id"], columns].concat())?, ["id"], ["id"], arguments, None)
        };
        let joined = join().map_err(unusable)?;
        require!(joined.height() == self.height(), "two rows of one table have the same id");
        Ok(Self(joined))
    }

    /// The sums of some columns for each value of `key`, in order of first appearance.
    pub fn sums_by(&self, key: &str, columns: &[&str]) -> Result<Self> {
        let mut frame = self.0.clone();
        for name in columns {
            frame.with_column(self.column(name, &DataType::Float64)?).map_err(unusable)?;
        }
        #[expect(deprecated, reason = "the lazy API that replaces it would double the dependencies")]
        frame
            .group_by_stable([key])
            .and_then(|groups| groups.select(columns.iter().copied()).sum())
            .map(Self)
            .map_err(unusable)
    }
}
