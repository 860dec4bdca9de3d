//! A release may correct a built-in pack or ledger, or price units anew. A run that began under the earlier edition is
//! still a run of its spec.

use super::manifest::Manifest;
use super::question::Prices;
use super::run_dir::Journal;
use super::spec::{Spec, Study};
use super::{format_1, run_dir};
use crate::core::Result;
use crate::formats::pack::correction::{Correction, FIRST_EDITIONS};
use crate::formats::sources::built_in_key;
use crate::lightbot::Pack;
use std::collections::BTreeMap;
use std::path::Path;

const FIRST_LEDGER: (&str, &str) = ("claims", include_str!("../../data/format-1/claims.toml"));

/// Format 1 did not record its texts. These are the ones that have changed since.
pub(super) fn texts_of_format_1() -> BTreeMap<String, String> {
    FIRST_EDITIONS.into_iter().chain([FIRST_LEDGER]).map(|(name, text)| (built_in_key(name), text.into())).collect()
}

/// The corrections that the built-in packs among a run's texts do not yet have.
pub(crate) fn corrections(texts: &BTreeMap<String, String>) -> Vec<&'static Correction> {
    let of = |(name, _)| {
        let pack = Pack::parse(texts.get(&built_in_key(name))?, name).ok()?;
        Some(pack.levels().filter_map(|level| Correction::replacing(name, level)).collect::<Vec<_>>())
    };
    FIRST_EDITIONS.into_iter().filter_map(of).flatten().collect()
}

/// The spec under the built-in texts and the prices of the directory's run, if only those tell the two apart.
pub(super) fn earlier(spec: &Spec, journals: &[Journal], recorded: Option<&Manifest>) -> Option<Spec> {
    let (format, fingerprint, edition) = match journals.first() {
        Some(Journal { header, .. }) => {
            (header.format, &header.fingerprint, header.study.as_ref().map(|study| (&study.sources, study.prices)))
        }
        None => recorded.map(|old| (old.format, &old.fingerprint, Some((&old.sources, old.prices))))?,
    };
    let edition = edition.filter(|_| format > 1).map(|(texts, prices)| (texts.clone(), prices));
    let (mut texts, prices) = edition.unwrap_or_else(|| (texts_of_format_1(), Prices::First));
    texts.retain(|key, text| {
        key.starts_with(&built_in_key("")) && spec.study.sources.get(key).is_some_and(|today| today != text)
    });
    if prices == spec.study.prices && (texts.is_empty() || format_1::is_of(spec, format, fingerprint)) {
        return None;
    }
    let sources = spec.study.sources.clone().into_iter().chain(texts).collect();
    let earlier = Spec::of(Study { sources, prices, ..spec.study.clone() }, &spec.base).ok()?;
    format_1::is_of(&earlier, format, fingerprint).then_some(earlier)
}

/// The spec that the checkpoint in `dir` goes on with, if that is not today's.
pub(crate) fn of_checkpoint(spec: &Spec, dir: &Path) -> Result<Option<Spec>> {
    Ok(earlier(spec, &run_dir::look_at(dir)?, None))
}
