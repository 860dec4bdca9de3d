//! Features of other versions of the game that we leave out, and the words that indicate each.

use crate::core::{Result, invalid, quote};

const PAINT: [&str; 6] = ["paint", "painted", "spray", "color", "colour", "colored"];
const CONDITIONALS: [&str; 8] = ["if", "else", "when", "unless", "while", "until", "conditional", "?"];
const REPEATS: [&str; 4] = ["repeat", "times", "loop", "for"];
const FEATURES: [(&str, &[&str]); 3] =
    [("paint", &PAINT), ("conditionals", &CONDITIONALS), ("counted repeats", &REPEATS)];

/// Names the feature, if a text that we cannot read asks for one.
pub(crate) fn refuse(text: &str) -> Result<()> {
    let mut words = text.split(|c: char| !c.is_alphabetic()).chain(text.matches('?'));
    let feature_of = |word: &str| {
        let word = word.to_lowercase();
        let has = |signs: &[&str]| signs.iter().any(|&sign| word == sign || word.strip_suffix('s') == Some(sign));
        FEATURES.iter().find(|(_, signs)| has(signs)).map(|(feature, _)| feature)
    };
    match words.find_map(|word| Some((word, feature_of(word)?))) {
        Some((word, feature)) => Err(invalid!("{} asks for {feature}, which lightlab does not model", quote(word))),
        None => Ok(()),
    }
}
