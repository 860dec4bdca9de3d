//! Records the commit that the binary was built from, and a hash of its search engines.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::process::Command;

const ENGINES: [&str; 4] = ["src/core/fold.rs", "src/core/job.rs", "src/lightbot", "src/lights_out"];
/// The files and folders among those that no saved search runs. A new one counts as an engine until it is listed here.
const NO_SEARCH: [&str; 9] =
    ["chase.rs", "generate.rs", "grade.rs", "heuristic", "notation.rs", "pack.rs", "summary.rs", "tests", "tests.rs"];

fn git(arguments: &[&str]) -> Option<String> {
    // Without this check, an unpacked crate would report whatever repository it lies in.
    let output = Path::new(".git").exists().then(|| Command::new("git").args(arguments).output())?.ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
}

fn checkout_commit() -> Option<String> {
    let commit = git(&["rev-parse", "HEAD"])?;
    println!("cargo::rerun-if-changed={}", git(&["rev-parse", "--git-path", "logs/HEAD"])?);
    let edited = !git(&["status", "--porcelain", "--", "src", "data", "Cargo.toml"])?.is_empty();
    Some(if edited { format!("{commit}-dirty") } else { commit })
}

/// `cargo package` leaves the commit in this file.
fn packaged_commit() -> Option<String> {
    let info = std::fs::read_to_string(".cargo_vcs_info.json").ok()?;
    Some(info.split('"').skip_while(|&word| word != "sha1").nth(2)?.to_owned())
}

/// Hashes the code of the engines, without its comments.
fn hash_engine(path: &Path, hasher: &mut DefaultHasher) {
    if NO_SEARCH.iter().any(|name| path.ends_with(name)) {
        return;
    }
    if let Ok(entries) = std::fs::read_dir(path) {
        let mut paths: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
        paths.sort();
        paths.iter().for_each(|path| hash_engine(path, hasher));
    } else if path.extension().is_some_and(|end| end == "rs") {
        let source = std::fs::read_to_string(path).expect("the sources are readable");
        let code = source.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with("//"));
        code.for_each(|line| line.hash(hasher));
    }
}

fn main() {
    // Any change to an engine may move a program from one part to another, so saved pieces carry this hash.
    let mut engines = DefaultHasher::new();
    ENGINES.iter().for_each(|path| hash_engine(path.as_ref(), &mut engines));
    println!("cargo::rustc-env=LIGHTLAB_ENGINES={:016x}", engines.finish());

    println!("cargo::rerun-if-changed=src");
    println!("cargo::rerun-if-changed=data");
    let commit = checkout_commit().or_else(packaged_commit).unwrap_or_else(|| "unknown".into());
    println!("cargo::rustc-env=LIGHTLAB_COMMIT={commit}");
}
