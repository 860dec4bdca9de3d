//! The rules in which versions of the game differ. Slots, lifts and teleports belong to a level's own parts.

use crate::core::{Error, Result, by_name, counted};
use crate::formats::fields::Fields;
use serde::{Deserialize, Serialize};
use std::str::FromStr;

/// What `X` does to a light.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Light {
    /// It goes on if it is off, and off if it is on.
    #[default]
    Toggle,
    /// It goes on, and stays on.
    Set,
}

impl FromStr for Light {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        by_name("rule for lights", name, &[("toggle", Self::Toggle), ("set", Self::Set)])
    }
}

/// The rules that a level is played by. The default is the classic game.
// What is classic is left out of the serialised form, so that stored questions and hashes keep their meaning.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Rules {
    /// What `X` does to a light.
    #[serde(skip_serializing_if = "is_default")]
    pub light: Light,
    /// The furthest that a jump may drop.
    #[serde(skip_serializing_if = "is_default")]
    pub max_drop: Option<u32>,
    /// The run stops after this many steps. Calls are not steps.
    #[serde(skip_serializing_if = "is_default")]
    pub max_steps: Option<u64>,
}

pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Rules {
    /// Their keys in packs and specs, and their columns in tables.
    pub(crate) const KEYS: [&str; 3] = ["light", "max_drop", "max_steps"];

    /// How they differ from the classic game, in words.
    pub(crate) fn phrases(self) -> Vec<String> {
        let light = (self.light == Light::Set).then(|| "lights that only switch on".into());
        let drops = self.max_drop.map(|most| format!("drops of at most {most}"));
        let steps = self.max_steps.map(|most| format!("at most {}", counted(most, "step")));
        [light, drops, steps].into_iter().flatten().collect()
    }

    /// The same, to follow other terms.
    pub(crate) fn as_suffix(self) -> String {
        self.phrases().iter().map(|phrase| format!(", {phrase}")).collect()
    }

    /// The keys that are not classic, with their cells.
    pub(crate) fn cells(self) -> Vec<(&'static str, String)> {
        let light = (self.light == Light::Set).then(|| "set".into());
        let cells = [light, self.max_drop.map(|most| most.to_string()), self.max_steps.map(|most| most.to_string())];
        Self::KEYS.into_iter().zip(cells).filter_map(|(key, cell)| Some((key, cell?))).collect()
    }
}

/// The rules that a flag, a spec or a pack puts in place of those that would hold otherwise.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub(crate) struct RuleChanges {
    #[serde(skip_serializing_if = "is_default")]
    pub light: Option<Light>,
    #[serde(skip_serializing_if = "is_default")]
    pub max_drop: Option<u32>,
    #[serde(skip_serializing_if = "is_default")]
    pub max_steps: Option<u64>,
}

impl RuleChanges {
    /// Takes [`Rules::KEYS`] out of the fields.
    pub fn read(fields: &mut Fields) -> Result<Self> {
        let light = fields.optional_text("light")?.map(|name| name.parse()).transpose();
        Ok(Self {
            light: light.map_err(|error: Error| error.at("`light`"))?,
            max_drop: fields.optional("max_drop")?,
            max_steps: fields.optional("max_steps")?,
        })
    }

    pub fn between(own: Rules, changed: Rules) -> Self {
        Self {
            light: Some(changed.light).filter(|&light| light != own.light),
            max_drop: changed.max_drop.filter(|_| changed.max_drop != own.max_drop),
            max_steps: changed.max_steps.filter(|_| changed.max_steps != own.max_steps),
        }
    }

    pub fn count(self) -> usize {
        [self.light.is_some(), self.max_drop.is_some(), self.max_steps.is_some()].into_iter().map(usize::from).sum()
    }

    pub fn applied_to(self, rules: Rules) -> Rules {
        Rules {
            light: self.light.unwrap_or(rules.light),
            max_drop: self.max_drop.or(rules.max_drop),
            max_steps: self.max_steps.or(rules.max_steps),
        }
    }
}
