//! Provenance: what made a table, where and when. It stays out of the table, so that tables repeat.

use super::shard::Shard;
use crate::core::Result;
use crate::formats::fields::check_format;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::Path;
use std::time::SystemTime;

pub(crate) const FILE: &str = "manifest.json";
pub(super) const FORMAT: u32 = 2;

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
    #[serde(rename = "sittings")]
    pub processes: Vec<Process>,
    /// The packs and ledgers that the spec names.
    #[serde(default)]
    pub sources: BTreeMap<String, String>,
    /// The keys that only earlier releases wrote, for [`migrate`](super::migrate) to read.
    #[serde(flatten)]
    pub retired_keys: serde_json::Map<String, serde_json::Value>,
}

/// One process's part in a run.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Process {
    shard: Shard,
    started: String,
    version: String,
    commit: String,
    threads: usize,
    hardware: String,
}

impl Process {
    pub fn now(shard: Shard) -> Self {
        Self {
            shard,
            started: humantime::format_rfc3339_millis(SystemTime::now()).to_string(),
            version: env!("CARGO_PKG_VERSION").into(),
            commit: env!("LIGHTLAB_COMMIT").into(),
            threads: rayon::current_num_threads(),
            hardware: hardware(),
        }
    }

    /// The seconds since it started, by this machine's clock.
    pub(super) fn age(&self) -> Option<f64> {
        Some(humantime::parse_rfc3339(&self.started).ok()?.elapsed().ok()?.as_secs_f64())
    }
}

pub(super) fn timestamp() -> String {
    humantime::format_rfc3339_seconds(SystemTime::now()).to_string()
}

fn hardware() -> String {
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
pub(crate) fn recorded(dir: &Path) -> Result<Option<Manifest>> {
    let path = dir.join(FILE);
    let json: serde_json::Value = serde_json::from_slice(&std::fs::read(&path).unwrap_or_default()).unwrap_or_default();
    if let (Some(format), true) = (json["format"].as_u64(), json["fingerprint"].is_string()) {
        check_format(format.try_into().unwrap_or(u32::MAX), FORMAT).map_err(|error| error.at(path.display()))?;
    }
    Ok(serde_json::from_value(json).ok())
}
