//! The embedded font, and how much room a text takes in it.

use skrifa::prelude::{FontRef, GlyphId, LocationRef, MetadataProvider, Size};
use std::sync::LazyLock;

/// The font size in a picture's units. Every length is a multiple of it, so a figure scales with its text.
pub(super) const EM: i32 = 40;
/// From one line of text to the next.
pub(super) const LINE: i32 = 50;

pub(super) static FACE: LazyLock<FontRef> =
    LazyLock::new(|| FontRef::new(dejavu::sans::regular()).expect("the embedded font is valid"));

/// Each character's glyph, and its advance in font sizes.
pub(super) fn glyphs(text: &str) -> impl Iterator<Item = (GlyphId, f32)> {
    let characters = FACE.charmap();
    let metrics = FACE.glyph_metrics(Size::new(1.0), LocationRef::default());
    let ids = text.chars().map(move |c| characters.map(c).unwrap_or(GlyphId::NOTDEF));
    ids.map(move |id| (id, metrics.advance_width(id).unwrap_or(0.0)))
}

pub(super) fn missing(text: &str) -> impl Iterator<Item = char> {
    text.chars().zip(glyphs(text)).filter(|(_, (glyph, _))| *glyph == GlyphId::NOTDEF).map(|(character, _)| character)
}

pub(super) fn width(text: &str) -> i32 {
    (glyphs(text).map(|(_, advance)| advance).sum::<f32>() * EM as f32).ceil() as i32
}

pub(super) fn widest(texts: impl IntoIterator<Item: AsRef<str>>) -> i32 {
    texts.into_iter().map(|text| width(text.as_ref())).max().unwrap_or(0)
}

/// The longest start of a text that fits, with at least one character.
fn start_within(text: &str, room: i32) -> &str {
    let mut used = 0.0;
    let mut places = text.char_indices().zip(glyphs(text));
    let first_outside = places.find(|&((at, _), (_, advance))| {
        used += advance * EM as f32;
        at > 0 && used > room as f32
    });
    first_outside.map_or(text, |((at, _), _)| &text[..at])
}

/// The text, or its start and an ellipsis.
pub(super) fn fitted(text: &str, room: i32) -> String {
    if start_within(text, room) == text { text.into() } else { format!("{}…", start_within(text, room - EM)) }
}

/// The text, or both its ends, as long names often differ only in the last word.
pub(super) fn abridged(text: &str, room: i32) -> String {
    if start_within(text, room) == text {
        return text.into();
    }
    let backwards: String = text.chars().rev().take(100).collect();
    let end: String = start_within(&backwards, (room - EM) * 2 / 5).chars().rev().collect();
    format!("{}…{end}", start_within(text, room - EM - width(&end)))
}

/// The lines of a text. It is cut off after `most`, as a name may be of any length.
pub(super) fn wrapped(text: &str, room: i32, most: usize) -> Vec<String> {
    let mut lines = Vec::new();
    let mut rest = text.trim();
    while !rest.is_empty() {
        let start = start_within(rest, room);
        if lines.len() + 1 == most || start == rest {
            lines.push(fitted(rest, room));
            break;
        }
        let end = if rest[start.len()..].starts_with(' ') { None } else { start.rfind(' ') }.unwrap_or(start.len());
        lines.push(rest[..end].into());
        rest = rest[end..].trim_start();
    }
    lines
}

pub(crate) fn superscript(number: i64) -> String {
    let raised = |digit: char| digit.to_digit(10).and_then(|digit| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(digit as usize));
    number.to_string().chars().map(|digit| raised(digit).unwrap_or('⁻')).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wrapping_keeps_every_letter_within_the_room() {
        let text =
            "Rules: with slots 12,8,8 and «þ» 1|FFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFF1 in any number of passes";
        for room in (2 * EM..40 * EM).step_by(13) {
            let lines = wrapped(text, room, usize::MAX);
            assert!(widest(&lines) <= room, "{lines:?}");
            assert_eq!(lines.concat().replace(' ', ""), text.replace(' ', ""));
            assert!(wrapped(text, room, 1)[0].ends_with('…'));
        }
    }
}
