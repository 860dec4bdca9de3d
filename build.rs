//! Records the commit that the binary was built from, for run manifests.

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

fn main() {
    println!("cargo::rerun-if-changed=src");
    println!("cargo::rerun-if-changed=data");
    let commit = checkout_commit().or_else(packaged_commit).unwrap_or_else(|| "unknown".into());
    println!("cargo::rustc-env=LIGHTLAB_COMMIT={commit}");
}
