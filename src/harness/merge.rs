//! Turns finished journals into the table, which appears by one rename.

use super::journal::{self, Entry, Header, Reader};
use super::manifest::{self, Manifest};
use super::run_dir::{RunDir, checkpoint_dir, is_running};
use super::runner::resumable;
use super::shard::Shard;
use super::spec::Spec;
use crate::error::{Result, failed, invalid, require};
use crate::files::{self, cannot, sha256};
use crate::table::TABLE_FILE;
use sha2::{Digest, Sha256};
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Component, Path, PathBuf};

pub(crate) struct Published {
    pub table: PathBuf,
    pub rows: u64,
    /// Where a different table that stood in the way was moved to.
    pub set_aside: Option<PathBuf>,
    /// The checks that failed within the table.
    pub failures: Vec<String>,
}

pub(crate) fn merge(spec: &Spec, path: &Path) -> Result<Published> {
    let nothing_run = || failed!("{} holds no shard of this run; run the shards there first", path.display());
    if !checkpoint_dir(path).is_dir() {
        return Err(nothing_run());
    }
    let dir = RunDir::lock(path)?;
    let journals = dir.journals()?;
    check_shards(spec, &journals, journals.first().ok_or_else(nothing_run)?.0.shard.of)?;
    let mut manifest = Manifest {
        format: manifest::FORMAT,
        name: spec.name.clone(),
        kind: spec.kind.into(),
        spec: spec.text.clone(),
        fingerprint: spec.fingerprint.clone(),
        finished: manifest::timestamp(),
        compute_seconds: 0.0,
        rows: 0,
        sha256: BTreeMap::new(),
        sittings: Vec::new(),
    };
    let mut records = Vec::new();
    for (header, journal) in &journals {
        let contents = journal::contents(journal)?;
        if contents.units.len() < header.units {
            let remedy = if is_running(journal) {
                "wait for it".into()
            } else {
                format!("resume it with --shard {}", header.shard)
            };
            return Err(failed!(
                "shard {} has finished {} of its {} units; {remedy}",
                header.shard,
                contents.units.len(),
                header.units
            ));
        }
        records.extend(contents.units.iter().map(|&(unit, offset)| (unit, journal.as_path(), offset)));
        manifest.rows += contents.rows;
        manifest.compute_seconds += contents.seconds;
        manifest.sittings.extend(contents.sittings);
    }
    records.sort_unstable();
    require!(
        records.iter().map(|record| record.0).eq(0..spec.units.len()),
        "the shards do not hold each unit exactly once; run them again in a new directory"
    );
    publish(spec, path, &records, manifest).map_err(resumable)
}

fn check_shards(spec: &Spec, journals: &[(Header, PathBuf)], of: usize) -> Result<()> {
    let mut seen = BTreeMap::new();
    for (header, path) in journals {
        let file = path.display();
        require!(
            header.fingerprint == spec.fingerprint,
            "{file} is foreign: it is from another spec or other levels; move it away, or merge with its spec"
        );
        require!(
            header.shard.of == of,
            "{file} is foreign: it is shard {}, among shards of {of}; move one set away",
            header.shard
        );
        if let Some(twin) = seen.insert(header.shard.number, path) {
            return Err(invalid!(
                "{file} is a duplicate of {}: both are shard {}; move one away",
                twin.display(),
                header.shard
            ));
        }
    }
    let missing: Vec<String> = (1..=of)
        .filter(|number| !seen.contains_key(number))
        .map(|number| Shard { number, of }.to_string())
        .take(20)
        .collect();
    match missing.first() {
        Some(first) => {
            Err(failed!("missing shards: {}; run each, as with --shard {first}, then merge again", missing.join(", ")))
        }
        None => Ok(()),
    }
}

fn publish(spec: &Spec, dir: &Path, records: &[(usize, &Path, u64)], mut manifest: Manifest) -> Result<Published> {
    let (partial, table) = (checkpoint_dir(dir).join("table.partial"), dir.join(TABLE_FILE));
    let mut file = BufWriter::new(File::create(&partial).map_err(cannot("write", &partial))?);
    let mut hasher = Sha256::new();
    let mut write = |bytes: &[u8]| {
        hasher.update(bytes);
        file.write_all(bytes).map_err(cannot("write", &partial))
    };
    write((spec.experiment.schema().header() + "\n").as_bytes())?;
    let mut failures = Vec::new();
    for &(_, journal, offset) in records {
        let mut reader = Reader::open(journal, offset)?;
        let Some((Entry::Finished(finished), rows)) = reader.next()? else {
            return Err(failed!("{} changed while it was being merged", journal.display()));
        };
        write(rows)?;
        failures.extend(finished.failures);
        for (name, content) in finished.files {
            let stays_inside = Path::new(&name).components().all(|part| matches!(part, Component::Normal(_)));
            require!(stays_inside, "{} names a file outside the run directory", journal.display());
            files::publish(&dir.join(&name), content.as_bytes())?;
            manifest.sha256.insert(name, sha256(content.as_bytes()));
        }
    }
    file.flush().and_then(|()| file.get_ref().sync_data()).map_err(cannot("write", &partial))?;

    let hash = format!("{:x}", hasher.finalize());
    let old_hash = table.exists().then(|| files::sha256_of_file(&table)).transpose()?;
    let set_aside =
        old_hash.filter(|old| *old != hash).map(|old| dir.join(format!("{TABLE_FILE}.replaced-{}", &old[..8])));
    if let Some(aside) = &set_aside {
        fs::rename(&table, aside).map_err(cannot("move", &table))?;
    }
    manifest.sha256.insert(TABLE_FILE.into(), hash);
    let json = serde_json::to_string_pretty(&manifest).expect("a manifest is plain data") + "\n";
    files::publish(&dir.join(manifest::FILE), json.as_bytes())?;
    fs::rename(&partial, &table).map_err(cannot("write", &table))?;
    Ok(Published { table, rows: manifest.rows, set_aside, failures })
}
