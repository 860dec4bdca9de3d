//! Writing files so that a reader sees the old content or the new, never a part.

mod replace;
mod windows;

pub(crate) use replace::{SetAside, check_is_not, is_within, publish, publish_over, set_aside};
pub(crate) use windows::patiently;

use crate::core::{Error, Result, failed};
use sha2::{Digest, Sha256};
use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Read, Write};
use std::path::Path;
use tempfile::NamedTempFile;

/// Turns an I/O error into one that names the file.
pub(crate) fn cannot<'a>(action: &'static str, path: &'a Path) -> impl Fn(io::Error) -> Error + 'a {
    move |cause| failed!("cannot {action} {}: {cause}", path.display()).of_kind(crate::ErrorKind::File(cause.kind()))
}

pub(crate) fn create_dir(path: &Path) -> Result<()> {
    fs::create_dir_all(path).map_err(cannot("create the directory", path))
}

/// The directory that holds `path`.
pub(crate) fn parent(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A writer for [`publish_over`], for content that is already in memory.
pub(crate) fn bytes_to(path: &Path, content: &[u8]) -> impl FnOnce(&mut File) -> Result<()> {
    move |file| file.write_all(content).map_err(cannot("write", path))
}

/// Writes by rename, without waiting for the disk.
pub(crate) fn publish_unsynced(path: &Path, content: &[u8]) -> Result<()> {
    let mut draft = draft_of(path)?;
    draft.write_all(content).and_then(|()| persist(draft, path)).map_err(cannot("write", path))
}

/// A temporary file in the directory of `path`. It is removed unless [`publish_draft`] renames it.
pub(crate) fn draft_of(path: &Path) -> Result<NamedTempFile> {
    if !parent(path).is_dir() {
        create_dir(parent(path))?;
    }
    // `create_new` gives the usual permissions, where `tempfile` would make the file private.
    let draft = tempfile::Builder::new().prefix(".partial-").make_in(parent(path), |path| File::create_new(path));
    draft.map_err(cannot("write", path))
}

pub(crate) fn publish_draft(draft: NamedTempFile, path: &Path) -> Result<()> {
    draft.as_file().sync_data().and_then(|()| persist(draft, path)).map_err(cannot("write", path))?;
    sync_directory_of(path)
}

/// On Windows, the rename of `tempfile` takes no long path and replaces no open file. The standard library's does both.
fn persist(mut draft: NamedTempFile, path: &Path) -> io::Result<()> {
    patiently(|| fs::rename(draft.path(), path))?;
    draft.disable_cleanup(true);
    Ok(())
}

/// Renames a file so that it has its new name after a power cut too.
pub(crate) fn rename(from: &Path, to: &Path) -> Result<()> {
    let cannot_move = |cause: io::Error| {
        failed!("cannot move {} to {}: {cause}", from.display(), to.display())
            .of_kind(crate::ErrorKind::File(cause.kind()))
    };
    patiently(|| fs::rename(from, to)).map_err(cannot_move)?;
    sync_directory_of(to)?;
    if parent(from) == parent(to) { Ok(()) } else { sync_directory_of(from) }
}

/// A new name is on the disk only once its directory is.
pub(crate) fn sync_directory_of(path: &Path) -> Result<()> {
    // Windows does not open a directory as a file, and some file systems do not sync one. That is not an error.
    let impossible = [ErrorKind::PermissionDenied, ErrorKind::InvalidInput, ErrorKind::Unsupported];
    match File::open(parent(path)).and_then(|directory| directory.sync_all()) {
        Err(cause) if !impossible.contains(&cause.kind()) => Err(cannot("sync the directory of", path)(cause)),
        _ => Ok(()),
    }
}

/// Fills a temporary file, which lasts until it is dropped.
pub(crate) fn scratch<T>(write: impl FnOnce(&mut dyn Write, &Path) -> Result<T>) -> Result<(NamedTempFile, T)> {
    let file = NamedTempFile::new().map_err(cannot("write in", &std::env::temp_dir()))?;
    let mut out = BufWriter::new(file.as_file());
    let written = write(&mut out, file.path())?;
    out.flush().map_err(cannot("write", file.path()))?;
    drop(out);
    Ok((file, written))
}

/// The first `most` bytes of a file, from which the caller can tell whether we wrote it.
pub(crate) fn beginning(path: &Path, most: u64) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path).and_then(|file| file.take(most).read_to_end(&mut bytes)).ok().map(|_| bytes)
}

pub(crate) fn first_line(path: &Path) -> Option<String> {
    Some(String::from_utf8_lossy(&beginning(path, 4096)?).lines().next().unwrap_or_default().into())
}

/// Whether a text that marks our own files is near the start of this one.
pub(crate) fn has_mark(path: &Path, mark: &str) -> bool {
    beginning(path, 4096).is_some_and(|bytes| bytes.windows(mark.len()).any(|window| window == mark.as_bytes()))
}

pub(crate) fn sha256(content: &[u8]) -> String {
    format!("{:x}", Sha256::digest(content))
}

pub(crate) fn sha256_of_file(path: &Path) -> Result<String> {
    let mut hasher = Sha256::new();
    File::open(path).and_then(|mut file| io::copy(&mut file, &mut hasher)).map_err(cannot("read", path))?;
    Ok(format!("{:x}", hasher.finalize()))
}

/// A file name for any text. Where characters must go, a hash keeps different texts apart, also on
/// file systems that ignore case.
pub(crate) fn safe_name(text: &str) -> String {
    let is_plain = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-' || c == '_';
    let kept: String = text.to_lowercase().chars().map(|c| if is_plain(c) { c } else { '_' }).take(60).collect();
    let kept = kept.trim_start_matches('-');
    let is_device = cfg!(windows) && windows::is_device(kept);
    if kept == text && !is_device { kept.into() } else { format!("{kept}_{}", &sha256(text.as_bytes())[..8]) }
}

/// A path with `/` between its parts, so that what we store does not depend on the platform.
pub(crate) fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

/// A path as one word of a command for this platform's shell.
pub(crate) fn shell_word(word: impl AsRef<Path>) -> String {
    if cfg!(windows) { windows::shell_word(&word.as_ref().to_string_lossy()) } else { posix_word(word) }
}

/// A path as one word of a command for a POSIX shell. A table has this form on every platform.
pub(crate) fn posix_word(word: impl AsRef<Path>) -> String {
    let word = word.as_ref().to_string_lossy();
    shlex::try_quote(&word).map_or_else(|_| word.to_string(), Into::into)
}

/// Fails now, not after a long search, if `path` could not be published.
pub(crate) fn check_writable(path: &Path) -> Result<()> {
    create_dir(parent(path))?;
    match fs::metadata(path) {
        Ok(existing) if existing.is_dir() => Err(failed!("cannot write {}: it is a directory", path.display())),
        Ok(existing) if !existing.is_file() => Ok(()),
        _ => tempfile::tempfile_in(parent(path)).map(drop).map_err(cannot("write", path)),
    }
}
