//! A Lightbot check together with the pack and the slots that it is about.

use super::lightbot::{Check, OUT_OF_TIME};
use super::optima::CachedSolver;
use super::value::{Measurement, ValueKind};
use crate::core::{Result, invalid, unless_stopped};
use crate::formats::certificate::passes_in_words;
use crate::formats::files::sha256;
use crate::formats::pack::correction::CORRECTIONS;
use crate::formats::pack::{DEFAULT_PACK, games};
use crate::formats::sources::Sources;
use crate::lightbot::notation::second_reading;
use crate::lightbot::{Level, Pack};
use serde::Serialize;
use serde_json::json;
use std::path::Path;
use std::sync::Arc;

#[derive(Serialize)]
pub(super) struct OnPack {
    #[serde(flatten)]
    check: Check,
    /// Slots that replace each level's own.
    #[serde(skip_serializing_if = "Option::is_none")]
    slots: Option<Vec<usize>>,
    #[serde(skip)]
    pack: Arc<Pack>,
    /// A warning about how its program is written.
    #[serde(skip)]
    warning: Option<String>,
    /// This makes a changed level a new question. It is left out for levels of the default pack that are unchanged
    /// since the first release, so that their stored answers stay valid.
    #[serde(skip_serializing_if = "Option::is_none")]
    levels_sha256: Option<String>,
}

impl OnPack {
    /// It is about the claim's pack, unless it names its own. The path of a pack is relative to `dir`.
    pub fn read(mut table: toml::Table, claim_pack: &str, dir: &Path, sources: &mut Sources) -> Result<Self> {
        let unreadable = |error: toml::de::Error| invalid!("`lightbot`: {}", error.message());
        let name: Option<String> = table.remove("pack").map(toml::Value::try_into).transpose().map_err(unreadable)?;
        let slots = table.remove("slots").map(toml::Value::try_into).transpose().map_err(unreadable)?;
        let warning = table.get("program").and_then(|program| second_reading(program.as_str()?));
        let check = table.try_into().map_err(unreadable)?;
        let name = name.as_deref().unwrap_or(claim_pack);
        let mut on_pack = Self { check, slots, pack: sources.pack_from(dir, name)?, warning, levels_sha256: None };
        let is_corrected = |level: &Level| CORRECTIONS.iter().any(|correction| correction.now == *level);
        let has_changed = || on_pack.slots.is_none() && on_pack.levels().is_ok_and(|all| all.iter().any(is_corrected));
        if !name.eq_ignore_ascii_case(DEFAULT_PACK) || has_changed() {
            let levels = json!([on_pack.pack.name(), on_pack.levels()?]);
            on_pack.levels_sha256 = Some(sha256(levels.to_string().as_bytes()));
        }
        Ok(on_pack)
    }

    fn levels(&self) -> Result<Vec<Level>> {
        let with_slots = |own: &Level| own.with_slots(self.slots.as_deref().unwrap_or(own.slot_limits()));
        self.check.level_ids(&self.pack)?.into_iter().map(|id| self.pack.level(id).and_then(with_slots)).collect()
    }

    pub fn value_kind(&self) -> Result<ValueKind> {
        self.check.value_kind(&self.levels()?[0], self.slots.is_some())
    }

    /// Makes the check. Its evidence starts by naming the levels and the rules.
    pub fn measure(&self, solver: &CachedSolver) -> Result<Measurement> {
        let levels = self.levels()?;
        let finished = unless_stopped(self.check.measure(self.pack.name(), &levels, solver))?;
        let Measurement { finding, evidence } = finished.unwrap_or_else(|| Measurement::unknown(OUT_OF_TIME));
        let pack = self.pack.name();
        let rules = match levels.iter().all(|level| level.rules() == levels[0].rules()) {
            true => levels[0].rules().as_suffix(),
            false => ", their own rules".into(),
        };
        let subject = match (&levels[..], &self.slots) {
            ([only], _) => format!("{pack} {}, with {}", only.id(), only.terms()),
            (_, Some(_)) => format!("{} levels of {pack}, with slots {}{rules}", levels.len(), levels[0].all_slots()),
            (_, None) => format!("{} levels of {pack}, with their own slots{rules}", levels.len()),
        };
        let caveat = self.pack.caveat().or(games::differences(pack).map(Into::into));
        let caveat = caveat.map(|caveat| format!(" {caveat}")).unwrap_or_default()
            + &self.warning.as_ref().map(|warning| format!(" ({warning})")).unwrap_or_default();
        let evidence = format!("On {subject} and {}: {evidence}{caveat}", passes_in_words(self.check.max_passes()));
        Ok(Measurement { finding, evidence })
    }
}
