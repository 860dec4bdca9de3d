//! Turns a file into text with `\n` line ends.

use crate::core::{Error, ErrorKind, Result, invalid, normalise};
use encoding_rs_io::DecodeReaderBytesBuilder;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// The largest pack, spec, ledger or certificate.
pub(crate) const MAX_DOCUMENT_BYTES: u64 = 4 << 20;
/// The largest file of boards or of published values.
pub(crate) const MAX_DATA_BYTES: u64 = 128 << 20;

/// The file at `path`, or standard input for `-`, as UTF-8.
pub(super) fn open(path: &Path) -> Result<Box<dyn Read + Send>> {
    if path == Path::new("-") {
        return Ok(Box::new(decoded(io::stdin())));
    }
    Ok(Box::new(decoded(File::open(path).map_err(cannot_read(path.display()))?)))
}

/// Turns a failure to read a user's file into an input error that names the file.
pub(crate) fn cannot_read(name: impl Display) -> impl Fn(io::Error) -> Error {
    move |cause| invalid!("cannot read {name}: {cause}").of_kind(ErrorKind::File(cause.kind()))
}

/// A byte order mark says that the source is UTF-16. Any other source is passed on as it is.
pub(crate) fn decoded(source: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source)
}

/// The text of bytes that have been [`decoded`].
pub(crate) fn from_utf8(bytes: Vec<u8>) -> Result<String> {
    let text = String::from_utf8(bytes).map_err(|error| {
        let line = line_at(error.as_bytes(), error.utf8_error().valid_up_to());
        invalid!("line {line} is not UTF-8; save the file as UTF-8")
    })?;
    if let Some(line) = text.find('\0').map(|offset| line_at(&text, offset)) {
        return Err(invalid!(
            "line {line} has a NUL byte, as UTF-16 without a byte order mark does; save the file as UTF-8"
        ));
    }
    Ok(if text.contains(['\r', '\u{feff}']) { normalise(&text) } else { text })
}

/// The number of the line that holds a byte, counted from 1.
pub(crate) fn line_at(text: impl AsRef<[u8]>, offset: usize) -> usize {
    1 + text.as_ref().iter().take(offset).filter(|&&byte| byte == b'\n').count()
}

/// How messages name a file.
pub(crate) fn display_name(path: &Path) -> String {
    if path == Path::new("-") { "standard input".into() } else { path.display().to_string() }
}
