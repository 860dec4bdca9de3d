//! A shard's journal: an append-only file of finished units.
//!
//! Each record is a line `LENGTH CRC32`, then that many bytes: a line of JSON and the unit's CSV
//! rows. Reading stops at the first record that does not check, so a torn one only costs its work.

use super::manifest::Sitting;
use super::shard::Shard;
use crate::error::{Result, invalid};
use crate::files::cannot;
use crate::input::fields::check_format;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

/// It also covers how each kind splits its work, and the `.state` files.
pub(super) const FORMAT: u32 = 1;

/// The first record: whose journal this is.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Header {
    pub format: u32,
    pub spec: String,
    pub fingerprint: String,
    pub shard: Shard,
    /// The units of this shard, and their estimated cost.
    pub units: usize,
    pub cost: f64,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Finished {
    pub unit: usize,
    pub rows: u64,
    pub cost: f64,
    pub seconds: f64,
    pub files: BTreeMap<String, String>,
    pub failures: Vec<String>,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Entry {
    Started(Sitting),
    Finished(Finished),
}

pub(super) fn append(file: &mut File, entry: &impl Serialize, rows: &[u8]) -> io::Result<()> {
    let json = serde_json::to_string(entry)? + "\n";
    let mut checksum = crc32fast::Hasher::new();
    checksum.update(json.as_bytes());
    checksum.update(rows);
    file.write_all(format!("{} {:08x}\n{json}", json.len() + rows.len(), checksum.finalize()).as_bytes())?;
    file.write_all(rows)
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

    /// The header, or `None` if the journal was cut short before it had one.
    pub fn header(&mut self) -> Result<Option<Header>> {
        let path = self.path.clone();
        let Some((json, _)) = self.next::<serde_json::Value>()? else { return Ok(None) };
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

/// What a journal holds, without the rows.
#[derive(Debug, Default)]
pub(super) struct Contents {
    /// Each finished unit and where its record starts.
    pub units: Vec<(usize, u64)>,
    pub rows: u64,
    pub cost: f64,
    pub seconds: f64,
    pub sittings: Vec<Sitting>,
    /// The bytes that are whole records.
    pub length: u64,
}

pub(super) fn contents(path: &Path) -> Result<Contents> {
    let mut reader = Reader::open(path, 0)?;
    let mut contents = Contents::default();
    if reader.header()?.is_none() {
        return Ok(contents);
    }
    loop {
        contents.length = reader.offset;
        match reader.next()? {
            None => return Ok(contents),
            Some((Entry::Started(sitting), _)) => contents.sittings.push(sitting),
            Some((Entry::Finished(finished), _)) => {
                contents.units.push((finished.unit, contents.length));
                contents.rows += finished.rows;
                contents.cost += finished.cost;
                contents.seconds += finished.seconds;
            }
        }
    }
}
