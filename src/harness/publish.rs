//! Writes the finished table, the files beside it and the manifest. The table appears by one rename.

use super::assemble;
use super::manifest::{self, Manifest, Process};
use super::question::Answer;
use super::run_dir::{checkpoint_dir, claims_dir};
use super::spec::{Spec, Unit};
use super::store::Store;
use crate::error::{Result, require};
use crate::files::{self, cannot, sha256};
use crate::table::TABLE_FILE;
use rayon::prelude::*;
use sha2::{Digest, Sha256};
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, Write};
use std::path::{Component, Path, PathBuf};

/// How many files wait in memory, to be written side by side.
const FILES_AT_ONCE: usize = 256;

#[derive(Default)]
pub(crate) struct Published {
    pub table: PathBuf,
    pub rows: u64,
    /// Where a different table that stood in the way was moved to.
    pub set_aside: Option<PathBuf>,
    /// The checks that failed within the table.
    pub failures: Vec<String>,
    /// The files that rows taken from an earlier table came without.
    pub missing_files: Vec<String>,
}

pub(super) fn publish(spec: &Spec, dir: &Path, store: &Store) -> Result<Published> {
    let (partial, table) = (checkpoint_dir(dir).join("table.partial"), dir.join(TABLE_FILE));
    let mut file = BufWriter::new(File::create(&partial).map_err(cannot("write", &partial))?);
    let (mut hasher, mut published) = (Sha256::new(), Published::default());
    let (mut waiting, mut hashes) = (BTreeMap::new(), BTreeMap::new());
    let write = |bytes: &[u8]| {
        hasher.update(bytes);
        file.write_all(bytes).map_err(cannot("write", &partial))
    };
    let take = |unit: &Unit, answer: Answer| {
        let point = &spec.points[unit.point];
        let missing = unit.question.files().into_iter().filter(|name| !answer.files.contains_key(name));
        published.missing_files.extend(missing.map(|name| point.file_name(&name)));
        published.failures.extend(answer.failures);
        waiting.extend(answer.files.into_iter().map(|(name, text)| (point.file_name(&name), text)));
        if waiting.len() >= FILES_AT_ONCE {
            hashes.extend(publish_files(dir, std::mem::take(&mut waiting))?);
        }
        Ok(())
    };
    let rows = assemble::write(spec, store, write, take)?.rows;
    hashes.extend(publish_files(dir, waiting)?);
    file.flush().and_then(|()| file.get_ref().sync_data()).map_err(cannot("write", &partial))?;

    if table.exists() && !is_within(&table, &partial).map_err(cannot("read", &table))? {
        let aside = dir.join(format!("{TABLE_FILE}.replaced-{}", &files::sha256_of_file(&table)?[..8]));
        fs::rename(&table, &aside).map_err(cannot("move", &table))?;
        published.set_aside = Some(aside);
    }
    hashes.insert(TABLE_FILE.into(), format!("{:x}", hasher.finalize()));
    let json = serde_json::to_string_pretty(&describe(spec, store, rows, hashes)).expect("a manifest is plain data");
    // The manifest goes last: until it names this spec, the run counts as unfinished.
    fs::rename(&partial, &table).map_err(cannot("write", &table))?;
    files::publish(&dir.join(manifest::FILE), (json + "\n").as_bytes())?;
    // Only killed shards leave anything there.
    let _ = fs::remove_dir_all(claims_dir(dir));
    Ok(Published { table, rows, ..published })
}

/// Writes files by their relative paths, and returns their hashes.
fn publish_files(dir: &Path, texts: BTreeMap<String, String>) -> Result<BTreeMap<String, String>> {
    let publish =
        |(name, text): (String, String)| publish_file(dir, &name, &text).map(|()| (name, sha256(text.as_bytes())));
    texts.into_par_iter().map(publish).collect()
}

/// It need not wait for the disk: the journal has a copy, from which `merge` mends a file that differs.
pub(super) fn publish_file(dir: &Path, name: &str, text: &str) -> Result<()> {
    let stays_inside = Path::new(name).components().all(|part| matches!(part, Component::Normal(_)));
    require!(stays_inside, "a journal in {} names a file outside the run directory", dir.display());
    let path = dir.join(name);
    if fs::read(&path).is_ok_and(|there| there == text.as_bytes()) {
        Ok(())
    } else {
        files::publish_unsynced(&path, text.as_bytes())
    }
}

/// Whether each line of the old table is in the new one, in the same order.
fn is_within(old: &Path, new: &Path) -> io::Result<bool> {
    let (mut old, mut new) = (BufReader::new(File::open(old)?), BufReader::new(File::open(new)?));
    let (mut wanted, mut line) = (Vec::new(), Vec::new());
    while old.read_until(b'\n', &mut wanted)? > 0 {
        while line != wanted {
            line.clear();
            if new.read_until(b'\n', &mut line)? == 0 {
                return Ok(false);
            }
        }
        wanted.clear();
        line.clear();
    }
    Ok(true)
}

fn describe(spec: &Spec, store: &Store, rows: u64, sha256: BTreeMap<String, String>) -> Manifest {
    let mut sittings: Vec<Process> = Vec::new();
    for log in &store.logs {
        // A table that was imported may name the processes of a kept journal again.
        let is_new = |process: &&Process| log.shard.is_some() || !sittings.contains(process);
        let new: Vec<Process> = log.processes.iter().map(|(process, _)| process).filter(is_new).cloned().collect();
        sittings.extend(new);
    }
    Manifest {
        format: manifest::FORMAT,
        name: spec.study.name.clone(),
        kind: spec.kind.name.into(),
        spec: spec.study.spec.clone(),
        fingerprint: spec.fingerprint.clone(),
        finished: manifest::timestamp(),
        compute_seconds: spec.units.iter().filter_map(|unit| store.seconds(unit)).sum(),
        rows,
        sha256,
        sittings,
        sources: spec.study.sources.clone(),
    }
}
