//! We replace only what we wrote. Any other file in the way is kept under another name.

use super::{bytes_to, cannot, draft_of, parent, publish_draft, rename, sha256_of_file};
use crate::core::{Result, require};
use std::fmt::{self, Display};
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

/// A file that was moved out of the way. It displays as the note for the user.
#[derive(Debug)]
pub(crate) struct SetAside {
    from: PathBuf,
    to: PathBuf,
}

impl Display for SetAside {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the {} that was there differs, and is kept as {}", self.from.display(), self.to.display())
    }
}

pub(crate) fn set_aside(path: &Path) -> Result<SetAside> {
    let to = path.with_added_extension(format!("replaced-{}", &sha256_of_file(path)?[..8]));
    rename(path, &to)?;
    Ok(SetAside { from: path.into(), to })
}

/// Writes a file by rename, creating its directory if need be.
pub(crate) fn publish(path: &Path, content: &[u8]) -> Result<()> {
    publish_over(path, |_| true, bytes_to(path, content)).map(drop)
}

/// Writes a file by rename. An existing file is set aside first, unless the new one has all its lines or `is_ours`
/// says that we wrote it. `is_ours` is given the temporary path of the new file.
pub(crate) fn publish_over<T>(
    path: &Path,
    is_ours: impl FnOnce(&Path) -> bool,
    write: impl FnOnce(&mut File) -> Result<T>,
) -> Result<(T, Option<SetAside>)> {
    // Renaming over a device, a pipe or a link such as /dev/stdout would replace it.
    if fs::metadata(path).is_ok_and(|existing| !existing.is_file()) || path.is_symlink() && path.starts_with("/dev") {
        return Ok((write(&mut File::options().append(true).open(path).map_err(cannot("write", path))?)?, None));
    }
    let mut draft = draft_of(path)?;
    let written = write(draft.as_file_mut())?;
    let is_free = !path.exists() || is_ours(draft.path()) || is_within(path, draft.path())?;
    let aside = (!is_free).then(|| set_aside(path)).transpose()?;
    publish_draft(draft, path).map(|()| (written, aside))
}

/// Whether each line of the old file is in the new one, in the same order.
pub(crate) fn is_within(old: &Path, new: &Path) -> Result<bool> {
    let compare = || -> io::Result<bool> {
        let (mut old, mut new) = (BufReader::new(File::open(old)?), BufReader::new(File::open(new)?));
        let (mut old_line, mut new_line) = (Vec::new(), Vec::new());
        while old.read_until(b'\n', &mut old_line)? > 0 {
            while new_line != old_line {
                new_line.clear();
                if new.read_until(b'\n', &mut new_line)? == 0 {
                    return Ok(false);
                }
            }
            old_line.clear();
            new_line.clear();
        }
        Ok(true)
    };
    // The lengths come first, as a file that we did not write may be one line too long to hold in memory.
    let length = |path| fs::metadata(path).map(|file| file.len()).map_err(cannot("read", path));
    Ok(length(old)? <= length(new)? && compare().map_err(cannot("read", old))?)
}

/// Refuses an output file that is also another file of the same command, if that has one for this `role`.
pub(crate) fn check_is_not(flag: &str, output: &Path, role: &str, other: Option<&Path>) -> Result<()> {
    let Some(other) = other else { return Ok(()) };
    let resolved = |path: &Path| {
        path.canonicalize().ok().or_else(|| Some(parent(path).canonicalize().ok()?.join(path.file_name()?)))
    };
    let is_same = output == other || resolved(output).is_some_and(|output| Some(output) == resolved(other));
    require!(!is_same, "{flag} {} would replace {role}; choose another name", output.display());
    Ok(())
}
