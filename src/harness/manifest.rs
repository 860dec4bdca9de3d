//! Provenance: what made a table, where and when. It stays out of the table, so that tables repeat.

use super::shard::Shard;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::Path;
use std::time::SystemTime;

pub(super) const FILE: &str = "manifest.json";
pub(super) const FORMAT: u32 = 1;

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Manifest {
    pub format: u32,
    pub name: String,
    pub kind: String,
    pub spec: String,
    pub fingerprint: String,
    pub finished: String,
    /// The time spent in finished units, summed over the shards.
    pub compute_seconds: f64,
    pub rows: u64,
    /// The SHA-256 of the table and of each file beside it.
    pub sha256: BTreeMap<String, String>,
    pub sittings: Vec<Sitting>,
}

/// One process's part in a run.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Sitting {
    shard: Shard,
    started: String,
    version: String,
    commit: String,
    threads: usize,
    hardware: String,
}

impl Sitting {
    pub fn now(shard: Shard) -> Self {
        Self {
            shard,
            started: timestamp(),
            version: env!("CARGO_PKG_VERSION").into(),
            commit: env!("LIGHTLAB_COMMIT").into(),
            threads: rayon::current_num_threads(),
            hardware: hardware(),
        }
    }
}

pub(super) fn timestamp() -> String {
    humantime::format_rfc3339_seconds(SystemTime::now()).to_string()
}

pub(crate) fn hardware() -> String {
    let field = |file: &str, name: &str| {
        let text = std::fs::read_to_string(file).ok()?;
        Some(text.lines().find(|line| line.starts_with(name))?.split_once(':')?.1.trim().to_owned())
    };
    let cores = std::thread::available_parallelism().ok().map(|cores| format!("{cores} cores"));
    let platform = format!("{} {}", std::env::consts::OS, std::env::consts::ARCH);
    let facts = [field("/proc/cpuinfo", "model name"), cores, field("/proc/meminfo", "MemTotal"), Some(platform)];
    facts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

/// The manifest of a run directory, if it has one. Git ignores manifests, so many have none.
pub(crate) fn recorded(dir: &Path) -> Option<Manifest> {
    serde_json::from_slice(&std::fs::read(dir.join(FILE)).ok()?).ok()
}
