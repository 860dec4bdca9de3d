//! Finds a level pack by name or by path.

use crate::error::{Result, require};
use crate::input::text::{self, MAX_DOCUMENT_BYTES, printable, quote, suggestion};
use crate::lightbot::Pack;
use crate::lightbot::pack::BUILT_IN_PACKS;
use std::path::Path;

pub(crate) const DEFAULT_PACK: &str = "code-hour";

/// The built-in pack of that name, or else the file at that path from `base`.
pub(crate) fn load(name: &str, base: &Path) -> Result<Pack> {
    if let Some(pack) = Pack::built_in(name) {
        return Ok(pack);
    }
    let path = base.join(name);
    require!(
        name.contains(['.', '/', '\\']) || name == "-" || path.exists(),
        "{} is neither a built-in pack nor a file; {}",
        quote(name),
        suggestion(name, BUILT_IN_PACKS.map(|pack| pack.0))
    );
    let stem = printable(&path.file_stem().unwrap_or_default().to_string_lossy());
    Pack::parse(&text::read(&path, MAX_DOCUMENT_BYTES)?, &stem).map_err(|error| error.at(text::display_name(&path)))
}
