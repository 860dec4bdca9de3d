//! Levels whose slots an earlier release had wrong: two built-in ones, and those imported from haan's game. Stored
//! results may still have those slots.

use crate::lightbot::pack::DEFAULT_SLOTS;
use crate::lightbot::{Level, Pack, Rules};
use std::sync::LazyLock;

/// The built-in packs that have changed, as the first release had them.
pub(crate) const FIRST_EDITIONS: [(&str, &str); 1] =
    [("code-hour", include_str!("../../../data/format-1/code-hour.toml"))];

#[derive(Debug, PartialEq)]
pub(crate) struct Correction {
    pub pack: &'static str,
    pub was: Level,
    pub now: Level,
}

pub(crate) static CORRECTIONS: LazyLock<Vec<Correction>> = LazyLock::new(|| {
    let mut corrections = Vec::new();
    for (pack, text) in FIRST_EDITIONS {
        let (first, today) = Pack::parse(text, pack).ok().zip(Pack::built_in(pack)).expect("the tests read both");
        let changed = first.levels().zip(today.levels()).filter(|(was, now)| was != now);
        corrections.extend(changed.map(|(was, now)| Correction { pack, was: was.clone(), now: now.clone() }));
    }
    corrections
});

impl Correction {
    /// The correction that replaced this level in the pack of that name.
    pub fn replacing(pack: &str, level: &Level) -> Option<&'static Self> {
        CORRECTIONS.iter().find(|correction| correction.pack == pack && correction.was == *level)
    }
}

/// What the first two releases gave every imported level.
pub(crate) const EARLIER_IMPORT: &str = "the slots 12,8,8 and no repeats, as earlier releases imported haan's levels";

/// Whether this is a level of the pack, imported without the slots and rules of its game.
pub(crate) fn is_earlier_import(pack: &Pack, level: &Level) -> bool {
    let then = pack.level(level.id()).and_then(|now| now.with_rules(Rules::default()).with_slots(&DEFAULT_SLOTS));
    pack.is_of_known_game() && then.as_ref() == Ok(level)
}

/// Names the slots that a stored result has, if any of them have been corrected.
pub(crate) fn in_words<'a>(corrections: impl IntoIterator<Item = &'a Correction>) -> Option<String> {
    let used: Vec<&Correction> = corrections.into_iter().collect();
    let each = |Correction { was, now, .. }: &Correction| {
        format!("{} on {} (now {})", was.all_slots(), was.id(), now.all_slots())
    };
    let slots: Vec<String> = CORRECTIONS.iter().filter(|correction| used.contains(correction)).map(each).collect();
    (!slots.is_empty()).then(|| format!("the first release's slots, which were {}", slots.join(" and ")))
}

/// Names the slots of a result that used its pack's own, whether or not they have been corrected since.
pub(crate) fn own_slots_in_words<'a>(corrections: impl IntoIterator<Item = &'a Correction>) -> String {
    in_words(corrections).unwrap_or_else(|| "each level's own slots".into())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// This is why a lower bound that was proved with the old slots holds with the new.
    #[test]
    fn a_correction_only_takes_slots_away() {
        assert_eq!(CORRECTIONS.len(), 2);
        for Correction { was, now, .. } in CORRECTIONS.iter() {
            assert_eq!(was.with_slots(&now.slots()).as_ref(), Ok(now));
            assert!(now.slots().iter().zip(was.slots()).all(|(&now, was)| now <= was));
        }
    }
}
