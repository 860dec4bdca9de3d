//! We replace only what we wrote. Any other file in the way is kept under another name.

use super::{cannot, draft_of, parent, publish_draft, rename, sha256_of_file};
use crate::core::{Result, require};
use std::fmt::{self, Display};
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

/// A file that was moved out of the way. It displays as the note for the user.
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

/// Writes a file by rename. One that is there is set aside, unless the new one has all its lines or it `is_ours`, which
/// is asked with the path of the new one.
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
    };
    // A foreign file may be one endless line.
    let length = |path| fs::metadata(path).map(|file| file.len()).map_err(cannot("read", path));
    Ok(length(old)? <= length(new)? && compare().map_err(cannot("read", old))?)
}

/// Refuses to let the file of an output flag be another file of the same command.
pub(crate) fn check_is_not(flag: &str, output: &Path, role: &str, other: &Path) -> Result<()> {
    let resolved = |path: &Path| {
        path.canonicalize().ok().or_else(|| Some(parent(path).canonicalize().ok()?.join(path.file_name()?)))
    };
    require!(
        output != other && resolved(output).is_none_or(|output| Some(output) != resolved(other)),
        "{flag} {} would replace {role}; choose another name",
        output.display()
    );
    Ok(())
}
