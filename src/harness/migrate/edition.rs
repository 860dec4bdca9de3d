//! A spec may have meant other questions to an earlier release. That had other built-in levels and claims, left out the
//! levels with lifts, or imported haan's levels without the rules of that game. A run keeps the *edition* of its spec
//! that it began with, until it is extended.

use super::format_1;
use crate::core::{Monitor, Result};
use crate::formats::pack::correction::{CORRECTIONS, Correction, EARLIER_IMPORT, FIRST_EDITIONS};
use crate::formats::pack::{DEFAULT_PACK, HAAN, correction};
use crate::formats::sources::built_in_key;
use crate::harness::journal::Header;
use crate::harness::manifest::Manifest;
use crate::harness::run_dir::{self, Journal};
use crate::harness::spec::{ParsedSpec, Spec, SpecSource, Unit};
use crate::lightbot::{Level, Pack};
use serde::Deserialize;
use serde_json::json;
use std::collections::{BTreeMap, HashSet};
use std::path::Path;

const FIRST_LEDGER: (&str, &str) = ("claims", include_str!("../../../data/format-1/claims.toml"));

type Texts = BTreeMap<String, String>;

/// Format 1 did not record its built-in texts. These are the ones that have changed since.
fn texts_of_format_1() -> Texts {
    FIRST_EDITIONS.into_iter().chain([FIRST_LEDGER]).map(|(name, text)| (built_in_key(name), text.into())).collect()
}

/// The texts with which a stored run's files are read as its release read them. A run that gave a file the rules of
/// the built-in `haan` has that text. Any other gets an empty one, so that none of its files takes those rules now.
pub(in crate::harness) fn as_then_read(mut texts: Texts) -> Texts {
    texts.entry(built_in_key(HAAN)).or_default();
    texts
}

/// The corrections that the built-in packs among a run's texts do not yet have.
pub(crate) fn corrections(texts: &Texts) -> Vec<&'static Correction> {
    let of = |(name, _)| {
        let pack = Pack::parse(texts.get(&built_in_key(name))?, name).ok()?;
        Some(pack.levels().filter_map(|level| Correction::replacing(name, level)).collect::<Vec<_>>())
    };
    FIRST_EDITIONS.into_iter().filter_map(of).flatten().collect()
}

/// The corrections that came after a finished run.
pub(crate) fn corrections_of(manifest: &Manifest) -> Vec<&'static Correction> {
    if manifest.format > 1 {
        return corrections(&manifest.sources);
    }
    let pack = ParsedSpec::parse(&manifest.spec).ok().and_then(|parsed| parsed.text_of("pack"));
    let pack = pack.as_deref().unwrap_or(DEFAULT_PACK);
    CORRECTIONS.iter().filter(|correction| correction.pack.eq_ignore_ascii_case(pack)).collect()
}

/// The spec with a key `levels` that leaves out those with lifts. None if it has none.
pub(super) fn without_lifts(spec: &Spec) -> Option<Spec> {
    let level_of = |unit: &Unit| Level::deserialize(&json!(unit.question.to_json())["level"]).ok();
    let levels: Vec<Level> = spec.units.iter().map(level_of).collect::<Option<_>>()?;
    let ids = Vec::from_iter(levels.iter().filter(|level| !level.map().has_lifts()).map(Level::id));
    let text =
        (ids.len() < levels.len()).then(|| format!("{}\nlevels = {}\n", spec.source.spec, toml::Value::from(ids)))?;
    Spec::of(SpecSource { spec: text, ..spec.source.clone() }, &spec.base).ok()
}

/// The spec of a finished table. None if a file that it needs has changed, or is now read in another way.
pub(in crate::harness) fn spec_of(manifest: &Manifest, base: &Path) -> Option<Spec> {
    let sources = if manifest.format == 1 { texts_of_format_1() } else { manifest.sources.clone() };
    let source =
        SpecSource { name: manifest.name.clone(), spec: manifest.spec.clone(), sources: as_then_read(sources) };
    let spec = Spec::of(source, base).ok()?;
    // Such a table was cut into other blocks, which changed its fingerprint. It reads no file that could have changed.
    let had_other_blocks = manifest.retired_keys.get("prices").is_some_and(|prices| prices == "first")
        && ["lights-rank", "lights-singular"].contains(&&*manifest.kind)
        && manifest.sources.is_empty();
    let fits = |spec: &Spec| match manifest.format {
        1 => format_1::fingerprint(spec).is_some_and(|old| old == manifest.fingerprint),
        _ => spec.fingerprint == manifest.fingerprint,
    };
    if had_other_blocks || fits(&spec) { Some(spec) } else { without_lifts(&spec).filter(fits) }
}

/// Whether a finished table answers the questions of a spec.
pub(in crate::harness) fn is_table_of(spec: &Spec, manifest: &Manifest) -> bool {
    spec.fingerprint == manifest.fingerprint
        || spec_of(manifest, &spec.base).is_some_and(|own| own.fingerprint == spec.fingerprint)
}

/// The edition of the spec that a directory's run began with, if only the edition tells the two apart.
pub(in crate::harness) fn earlier_edition(
    spec: &Spec,
    journals: &[Journal],
    recorded: Option<&Manifest>,
) -> Option<Spec> {
    let Some(Journal { header, .. }) = journals.first() else {
        let recorded = recorded.filter(|recorded| recorded.fingerprint != spec.fingerprint)?;
        let own = spec_of(recorded, &spec.base)?;
        let lacks_lifts = own.source.spec.starts_with(&spec.source.spec) || own.source.spec != recorded.spec;
        return edition_with(spec, own.source.sources, lacks_lifts, |one| one.fingerprint == own.fingerprint);
    };
    let texts = header.source.as_ref().map_or_else(texts_of_format_1, |own| own.sources.clone());
    let lacks_lifts = header.migrated.is_some() || format_1::fingerprint_in(header).is_some();
    edition_with(spec, as_then_read(texts), lacks_lifts, |one| is_journal_of(one, header))
}

pub(super) fn is_journal_of(spec: &Spec, header: &Header) -> bool {
    match format_1::fingerprint_in(header) {
        Some(old) => format_1::fingerprint(spec).is_some_and(|own| own == old),
        None => spec.fingerprint == header.fingerprint,
    }
}

/// Tries the spec with the built-in ones of `texts`, and then without lifts, unless it `fits` as it is.
fn edition_with(spec: &Spec, mut texts: Texts, may_lack_lifts: bool, fits: impl Fn(&Spec) -> bool) -> Option<Spec> {
    let today = &spec.source.sources;
    texts.retain(|key, text| key.starts_with(&built_in_key("")) && today.get(key).is_some_and(|own| own != text));
    if texts.is_empty() && !may_lack_lifts || fits(spec) {
        return None;
    }
    let sources = today.clone().into_iter().chain(texts).collect();
    let earlier = Spec::of(SpecSource { sources, ..spec.source.clone() }, &spec.base).ok()?;
    if fits(&earlier) { Some(earlier) } else { without_lifts(&earlier).filter(|one| may_lack_lifts && fits(one)) }
}

/// The edition of the spec that the checkpoint in `dir` goes on with. If that is not today's, the user is told.
pub(crate) fn as_begun(spec: Spec, dir: &Path, monitor: &Monitor) -> Result<Spec> {
    let Some(earlier) = earlier_edition(&spec, &run_dir::journals_to_read(dir)?, None) else { return Ok(spec) };
    // Only the way in which a file is imported changes what has to be said of it.
    if earlier.caveats != spec.caveats {
        monitor.warn([format!("this run keeps {EARLIER_IMPORT}; `run --extend` takes the rules of that game")]);
    } else if earlier.source.sources != spec.source.sources {
        monitor.warn([
            "this run keeps the built-in levels and claims that it began with; `run --extend` takes this release's",
        ]);
    }
    if earlier.source.spec != spec.source.spec {
        let kept = HashSet::<String>::from_iter(earlier.units.iter().map(|unit| unit.question.label()));
        let left_out = spec.units.iter().map(|unit| unit.question.label()).filter(|label| !kept.contains(label));
        let reason = "the run began without levels that have lifts; --extend adds them";
        monitor.warn(left_out.map(|level| format!("left out: {level}: {reason}")));
    }
    monitor.warn(correction::in_words(corrections(&earlier.source.sources)).map(|slots| format!("it has {slots}")));
    Ok(earlier)
}
