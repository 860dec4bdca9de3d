//! A journal: an append-only file of answers, each under its question.
//!
//! Each record is a line `LENGTH CRC32`, then that many bytes: a line of JSON and the answer's CSV
//! rows. Reading stops at the first record that does not check, so a torn one only costs its work.

use super::key::{Key, Topic};
use super::manifest::Process;
use super::question::UnitAnswer;
use super::saved::{FORMAT, Saved};
use super::shard::Shard;
use super::spec::{Spec, SpecSource, Unit};
use crate::core::{Result, invalid};
use crate::formats::cells::Rows;
use crate::formats::fields::check_format;
use crate::formats::files::cannot;
use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Map, Value};
use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

/// The first record: whose journal this is.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Header {
    pub format: u32,
    /// The spec's name.
    pub spec: String,
    pub fingerprint: String,
    pub shard: Shard,
    /// None until an old journal is migrated.
    #[serde(rename = "study")]
    pub source: Option<SpecSource>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub migrated: Option<Migrated>,
    /// The keys that only earlier releases wrote, for [`migrate`](super::migrate) to read.
    #[serde(flatten)]
    pub retired_keys: Map<String, Value>,
}

/// What a run has to remember of the time before it was migrated.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Migrated {
    /// Those that it had, by which the manifest of its table may still know it.
    pub fingerprints: BTreeSet<String>,
    /// The shard of each unit, as its release had planned it.
    pub owners: Vec<Option<u16>>,
    /// Whether its release cut it into other units. A finished shard may then lack rows of its new ones.
    pub has_other_units: bool,
}

impl Header {
    pub fn new(spec: &Spec, shard: Shard, migrated: Option<Migrated>) -> Self {
        Self {
            format: FORMAT,
            spec: spec.source.name.clone(),
            fingerprint: spec.fingerprint.clone(),
            shard,
            source: Some(spec.source.clone()),
            migrated,
            retired_keys: Map::new(),
        }
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct Record {
    /// The seconds since the process that wrote it began its work.
    pub at: f64,
    pub entry: Entry,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Entry {
    Started(Process),
    Answered(Answered),
    Saved(Saved),
    /// Whether the process did all that its shard had to.
    Ended(bool),
}

#[derive(Serialize, Deserialize)]
pub(super) struct Answered {
    pub key: Key,
    /// This and the files stay unparsed until the answer is wanted.
    pub question: Box<RawValue>,
    pub topic: Option<Topic>,
    /// Whether more time might give other rows, and the limit in seconds that these had.
    pub is_open: bool,
    pub time_limit: Option<f64>,
    pub seconds: f64,
    pub rows: u64,
    pub files: Box<RawValue>,
    pub failures: Vec<String>,
}

impl Answered {
    pub fn new(spec: &Spec, unit: &Unit, answer: &UnitAnswer, seconds: f64) -> Result<Self> {
        Ok(Self {
            key: unit.key,
            question: unit.question.to_json(),
            topic: unit.topic(),
            is_open: spec.is_open(unit, &answer.rows)?,
            time_limit: spec.time_limit.map(|limit| limit.as_secs_f64()),
            seconds,
            rows: answer.rows.count,
            files: to_raw_value(&answer.files).expect("files are text"),
            failures: answer.failures.clone(),
        })
    }

    pub fn with_rows(self, rows: Vec<u8>) -> Option<(Box<RawValue>, UnitAnswer)> {
        let rows = Rows { bytes: rows, count: self.rows };
        let files = serde_json::from_str(self.files.get()).ok()?;
        Some((self.question, UnitAnswer { rows, files, failures: self.failures, ..UnitAnswer::default() }))
    }
}

/// All of a record that stands before its rows.
pub(super) fn frame(record: &impl Serialize, rows: &[u8]) -> String {
    let json = serde_json::to_string(record).expect("records are plain data") + "\n";
    let mut checksum = crc32fast::Hasher::new();
    checksum.update(json.as_bytes());
    checksum.update(rows);
    format!("{} {:08x}\n{json}", json.len() + rows.len(), checksum.finalize())
}

pub(super) fn append(file: &mut impl Write, record: &impl Serialize, rows: &[u8]) -> io::Result<()> {
    file.write_all(frame(record, rows).as_bytes())?;
    file.write_all(rows)
}

/// A journal that is written in one go, and appears by rename.
pub(super) struct Draft<'a> {
    spec: &'a Spec,
    path: &'a Path,
    file: BufWriter<tempfile::NamedTempFile>,
}

impl<'a> Draft<'a> {
    pub fn new(spec: &'a Spec, header: &Header, path: &'a Path) -> Result<Self> {
        let mut file = BufWriter::new(crate::formats::files::draft_of(path)?);
        append(&mut file, header, &[]).map_err(cannot("write", path))?;
        Ok(Self { spec, path, file })
    }

    pub fn add(&mut self, at: f64, entry: Entry, rows: &[u8]) -> Result<()> {
        append(&mut self.file, &Record { at, entry }, rows).map_err(cannot("write", self.path))
    }

    pub fn add_answer(&mut self, at: f64, unit: &Unit, answer: &UnitAnswer, seconds: f64) -> Result<()> {
        self.add(at, Entry::Answered(Answered::new(self.spec, unit, answer, seconds)?), &answer.rows.bytes)
    }

    pub fn publish(self) -> Result<()> {
        let draft = self.file.into_inner().map_err(|refusal| cannot("write", self.path)(refusal.into_error()))?;
        crate::formats::files::publish_draft(draft, self.path)
    }
}

/// Reads records one at a time.
pub(super) struct Reader {
    path: PathBuf,
    file: BufReader<File>,
    /// Where the last whole record ends.
    pub offset: u64,
    payload: Vec<u8>,
}

impl Reader {
    pub fn open(path: &Path, offset: u64) -> Result<Self> {
        let mut file = File::open(path).map_err(cannot("read", path))?;
        file.seek(SeekFrom::Start(offset)).map_err(cannot("read", path))?;
        Ok(Self { path: path.into(), file: BufReader::new(file), offset, payload: Vec::new() })
    }

    /// The rows of the record that was read last.
    pub fn into_rows(mut self) -> Vec<u8> {
        let json = self.payload.iter().position(|&byte| byte == b'\n').map_or(0, |end| end + 1);
        self.payload.drain(..json);
        self.payload
    }

    /// The header, or `None` if the journal was cut short before it had one.
    pub fn header(&mut self) -> Result<Option<Header>> {
        let path = self.path.clone();
        let Some((json, _)) = self.next::<Value>()? else { return Ok(None) };
        let format = json["format"].as_u64().and_then(|format| format.try_into().ok()).unwrap_or(0);
        check_format(format, FORMAT).map_err(|error| error.at(path.display()))?;
        serde_json::from_value(json).map_err(|cause| invalid!("{} is not a lightlab journal: {cause}", path.display()))
    }

    /// The next record and its rows, or `None` at the end of the whole ones.
    pub fn next<T: serde::de::DeserializeOwned>(&mut self) -> Result<Option<(T, &[u8])>> {
        let mut line = Vec::new();
        (&mut self.file).take(40).read_until(b'\n', &mut line).map_err(cannot("read", &self.path))?;
        let frame = || {
            let (length, checksum) = std::str::from_utf8(&line).ok()?.strip_suffix('\n')?.split_once(' ')?;
            Some((length.parse::<u64>().ok()?, u32::from_str_radix(checksum, 16).ok()?))
        };
        let Some((length, checksum)) = frame() else { return Ok(None) };
        self.payload.clear();
        self.payload.reserve_exact(length.min(1 << 24) as usize);
        (&mut self.file).take(length).read_to_end(&mut self.payload).map_err(cannot("read", &self.path))?;
        let json_end = self.payload.iter().position(|&byte| byte == b'\n');
        let Some(json_end) =
            json_end.filter(|_| self.payload.len() as u64 == length && crc32fast::hash(&self.payload) == checksum)
        else {
            return Ok(None);
        };
        let entry = serde_json::from_slice(&self.payload[..json_end]);
        let entry =
            entry.map_err(|cause| invalid!("{} has a record that is not ours: {cause}", self.path.display()))?;
        self.offset += line.len() as u64 + length;
        Ok(Some((entry, &self.payload[json_end + 1..])))
    }
}
