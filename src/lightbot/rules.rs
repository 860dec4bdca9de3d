//! The rules in which versions of the game differ. Slots, commands and special tiles belong to a level's own parts.

use super::colour::{Colour, Colours};
use crate::core::{Error, RULES, Result, by_name, counted};
use itertools::Itertools;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use std::str::FromStr;

/// What `X` does to a light.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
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
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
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
    /// The colours that blocks may have.
    #[serde(skip_serializing_if = "is_default")]
    pub colours: Colours,
    /// The largest count of a repeat. With 0, no repeat is offered.
    #[serde(skip_serializing_if = "is_default")]
    pub repeats: u8,
}

pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Rules {
    /// Their keys in packs and specs, and their columns in tables.
    pub(crate) const KEYS: [&str; 5] = ["light", "max_drop", "max_steps", "colours", "repeats"];

    /// How they differ from the classic game, in words.
    pub(crate) fn phrases(self) -> Vec<String> {
        let Self { light, max_drop, max_steps, colours, repeats } = self;
        let light = (light == Light::Set).then(|| "lights that only switch on".into());
        let drops = max_drop.map(|most| format!("drops of at most {most}"));
        let steps = max_steps.map(|most| format!("at most {}", counted(most, "step")));
        let colours =
            (!colours.is_empty()).then(|| format!("{} blocks", colours.iter().map(Colour::name).join(" and ")));
        let repeats = (repeats > 0).then(|| format!("repeats of up to {repeats}"));
        [light, drops, steps, colours, repeats].into_iter().flatten().collect()
    }

    /// Those phrases with a comma before each, to follow other limits in a sentence.
    pub(crate) fn as_suffix(self) -> String {
        self.phrases().iter().map(|phrase| format!(", {phrase}")).collect()
    }

    /// The keys that are not classic, with their cells in a table.
    pub(crate) fn cells(self) -> Vec<(String, String)> {
        let cell = |value: Value| value.as_str().map_or_else(|| value.to_string(), Into::into);
        set_in(self).into_iter().map(|(key, value)| (key, cell(value))).collect()
    }
}

/// The rules that are set, which are those that are serialised.
fn set_in(rules: impl Serialize) -> Map<String, Value> {
    serde_json::to_value(rules).and_then(serde_json::from_value).expect("rules are a plain struct")
}

/// The rules that a flag, a spec or a pack puts in place of those that would hold otherwise.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, clap::Args, JsonSchema)]
pub struct RuleChanges {
    /// Whether X toggles a light, or only switches it on [default: the level's own, or toggle]
    #[arg(long, value_name = "toggle|set", help_heading = RULES)]
    #[serde(skip_serializing_if = "is_default")]
    pub light: Option<Light>,
    /// The furthest that a jump may drop
    #[arg(long, value_name = "N", help_heading = RULES)]
    #[serde(skip_serializing_if = "is_default")]
    pub max_drop: Option<u32>,
    /// Count only wins within this many steps; calls are not steps
    #[arg(long, value_name = "N", help_heading = RULES)]
    #[serde(skip_serializing_if = "is_default")]
    pub max_steps: Option<u64>,
    /// The colours that blocks may have: p for pink and g for green [default: the level's own, or none]
    #[arg(long, value_name = "p|g|pg|none", help_heading = RULES)]
    #[serde(skip_serializing_if = "is_default")]
    pub colours: Option<Colours>,
    /// The largest count of a repeat such as 3(FX), up to 255; 0 offers none [default: the level's own, or 0]
    #[arg(long, value_name = "N", help_heading = RULES)]
    #[serde(skip_serializing_if = "is_default")]
    pub repeats: Option<u8>,
}

impl RuleChanges {
    pub(crate) fn between(own: Rules, changed: Rules) -> Self {
        Self {
            light: Some(changed.light).filter(|&light| light != own.light),
            max_drop: changed.max_drop.filter(|_| changed.max_drop != own.max_drop),
            max_steps: changed.max_steps.filter(|_| changed.max_steps != own.max_steps),
            colours: Some(changed.colours).filter(|&colours| colours != own.colours),
            repeats: Some(changed.repeats).filter(|&repeats| repeats != own.repeats),
        }
    }

    pub(crate) fn count(self) -> usize {
        set_in(self).len()
    }

    pub(crate) fn applied_to(self, rules: Rules) -> Rules {
        Rules {
            light: self.light.unwrap_or(rules.light),
            max_drop: self.max_drop.or(rules.max_drop),
            max_steps: self.max_steps.or(rules.max_steps),
            colours: self.colours.unwrap_or(rules.colours),
            repeats: self.repeats.unwrap_or(rules.repeats),
        }
    }
}
