//! Records the commit that the binary was built from, and a hash of its search engines.

use std::hash::{DefaultHasher, Hasher};
use std::path::Path;
use std::process::Command;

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

fn hash_sources(path: &Path, hasher: &mut DefaultHasher) {
    match std::fs::read_dir(path) {
        Ok(entries) => {
            let mut paths: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
            paths.sort();
            paths.iter().for_each(|path| hash_sources(path, hasher));
        }
        Err(_) => hasher.write(&std::fs::read(path).expect("the sources are readable")),
    }
}

fn main() {
    // Any change to an engine may move a program from one part to another, so saved pieces carry this hash.
    let mut engines = DefaultHasher::new();
    ["src/core", "src/lightbot", "src/lights_out"].iter().for_each(|dir| hash_sources(dir.as_ref(), &mut engines));
    println!("cargo::rustc-env=LIGHTLAB_ENGINES={:016x}", engines.finish());

    println!("cargo::rerun-if-changed=src");
    println!("cargo::rerun-if-changed=data");
    let commit = checkout_commit().or_else(packaged_commit).unwrap_or_else(|| "unknown".into());
    println!("cargo::rustc-env=LIGHTLAB_COMMIT={commit}");
}
