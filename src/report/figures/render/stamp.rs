//! Every figure is stamped with a hash of its own bytes, so that it is replaced only if nobody has edited it.

use crate::formats::files;
use sha2::{Digest, Sha256};
use std::path::Path;

/// What each format writes as a comment. The hash takes the place of the zeros.
pub(super) const BLANK_STAMP: &str = "drawn by lightlab 0000000000000000";
const DIGITS: usize = 16;
/// In a PNG file, the stamp is the end of a chunk that starts with these bytes. The chunk's own checksum follows it.
const PNG_CHUNK: &[u8] = b"tEXtComment\0";
const PNG_CHECKSUM_BYTES: usize = 4;
const MAX_FIGURE_BYTES: u64 = 256 << 20;

/// Where the digits of a file's stamp start, and what they must be.
fn digits_of(file: &[u8]) -> Option<(usize, String)> {
    let words = &BLANK_STAMP.as_bytes()[..BLANK_STAMP.len() - DIGITS];
    let start = file.windows(words.len()).position(|window| window == words)? + words.len();
    let hash = Sha256::new_with_prefix(&file[..start]).chain_update(file.get(start + DIGITS + PNG_CHECKSUM_BYTES..)?);
    Some((start, format!("{:x}", hash.finalize())[..DIGITS].into()))
}

pub(super) fn stamped(mut file: Vec<u8>) -> Vec<u8> {
    let (start, digits) = digits_of(&file).expect("every format writes the blank stamp");
    let end = start + DIGITS;
    file[start..end].copy_from_slice(digits.as_bytes());
    if file.starts_with(b"\x89PNG") {
        let checksum = crc32fast::hash(&file[end - BLANK_STAMP.len() - PNG_CHUNK.len()..end]);
        file[end..][..PNG_CHECKSUM_BYTES].copy_from_slice(&checksum.to_be_bytes());
    }
    file
}

/// Whether a figure is as we drew it. None for a file that has no stamp.
pub(crate) fn is_unedited(path: &Path) -> Option<bool> {
    let file = files::beginning(path, MAX_FIGURE_BYTES)?;
    let (start, digits) = digits_of(&file)?;
    Some(file[start..].starts_with(digits.as_bytes()))
}
