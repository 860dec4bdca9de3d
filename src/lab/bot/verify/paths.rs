//! Finds the certificates that some paths stand for.

use crate::core::{Monitor, Result, counted_as, require};
use crate::formats::files;
use crate::formats::text::cannot_read;
use crate::harness::manifest;
use crate::harness::row::CERTIFICATES;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

/// Each file once. A directory stands for its JSON files and those in its `certificates`, as a run has them.
pub(super) fn files_of(paths: &[PathBuf], monitor: &Monitor) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in paths {
        if !path.is_dir() {
            files.push(path.clone());
            continue;
        }
        let before = files.len();
        for dir in [path.clone(), path.join(CERTIFICATES)].iter().filter(|dir| dir.is_dir()) {
            let entries = dir.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
            let mut found: Vec<PathBuf> = entries.map_err(cannot_read(dir.display()))?;
            found.retain(|file| is_meant_as_certificate(file));
            found.sort();
            leave_out_earlier(dir, &mut found, monitor)?;
            files.extend(found);
        }
        require!(
            files.len() > before,
            "{} has no certificate; give a run of bot-optimum, or a directory of their .json files",
            path.display()
        );
    }
    let mut seen = HashSet::new();
    files.retain(|file| seen.insert(file.canonicalize().unwrap_or_else(|_| file.clone())));
    Ok(files)
}

/// The `certificates` of a run are those that its manifest names. Any others there are from before it was extended.
fn leave_out_earlier(dir: &Path, files: &mut Vec<PathBuf>, monitor: &Monitor) -> Result<()> {
    let run = dir.ends_with(CERTIFICATES).then(|| manifest::recorded(files::parent(dir))).transpose()?.flatten();
    let Some(run) = run.filter(|run| run.sha256.keys().any(|name| name.starts_with(CERTIFICATES))) else {
        return Ok(());
    };
    let is_named = |file: &PathBuf| {
        run.sha256.contains_key(&format!("{CERTIFICATES}/{}", file.file_name().unwrap_or_default().display()))
    };
    let earlier = Vec::from_iter(files.extract_if(.., |file| !is_named(file)));
    monitor.warn(earlier.first().map(|first| {
        let certificates = counted_as(earlier.len() as u64, "certificate is", "certificates are");
        format!("{certificates} left out, such as {}, as the run's table does not have its row", first.display())
    }));
    Ok(())
}

/// Any other JSON file counts, so that a damaged certificate is not passed over.
fn is_meant_as_certificate(file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_manifest = || name.starts_with("manifest") && !files::parent(file).ends_with(CERTIFICATES);
    name.ends_with(".json") && !name.starts_with('.') && !is_manifest() && !file.is_dir()
}
