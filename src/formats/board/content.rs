//! Separates the lines that hold cells from comments, titles and blank lines.

use super::rows::TextLine;
use super::symbols::{could_be_row, is_prose, is_row_with_a_word};
use super::{BoardHints, Notes, rows};
use crate::core::{Result, is_comment, limit};

/// What lines of words mean.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Words {
    /// They may stand above the board. Any later one is left in, to be refused.
    AreATitle,
    SplitBoards,
}

pub(super) fn lines<'a>(
    text: &'a str,
    hints: BoardHints,
    words: Words,
    notes: &mut Notes,
) -> Result<Vec<TextLine<'a>>> {
    let all = text.lines().zip(1..).map(|(text, number)| TextLine { text, number, opens_block: false });
    let on = hints.on;
    let mut opens_block = true;
    let mut kept = Vec::new();
    // `#` is a light, and not the start of a comment, if some row has it after its first cell or no row has a 1.
    let shows_hash = matches!(on, Some('#' | '%'))
        || all.clone().any(|line| line.text.contains('#') && !is_comment(line.text) && could_be_row(line.text, on));
    let has_ones = |line: TextLine| {
        let is_size =
            || rows::stated_size(&line).is_some() && !(line.whole_number().is_some() && line.could_be_cells(on));
        line.text.contains('1') && !is_comment(line.text) && !is_prose(line.text, on) && !is_size()
    };
    let hash_is_light = shows_hash || !all.clone().any(has_ones);
    for line in all {
        let text = line.text.trim_start();
        // A spreadsheet's error, such as `#N/A`, has no blank after the `#`.
        let is_failed_cell = || text.chars().nth(1).is_some_and(char::is_uppercase) && is_row_with_a_word(text, on);
        if is_comment(text) && !is_failed_cell() && !(hash_is_light && could_be_row(text, on)) {
            let is_like_a_row = could_be_row(text, on) || shows_hash && text.starts_with('#') && !is_prose(text, on);
            if is_like_a_row && line.cells().nth(1).is_some() {
                notes.add(&line, "skipped as a comment; in a row, # needs --on '#' and one other symbol");
            }
        } else if line.is_blank() {
            opens_block = true;
        } else if (words == Words::SplitBoards || kept.is_empty()) && is_prose(text, on) {
            notes.add(&line, "skipped as words, not read as a row");
            opens_block = true;
        } else {
            kept.push(TextLine { opens_block: std::mem::take(&mut opens_block), ..line });
            limit!(kept.len() <= rows::MAX_ROWS, "the text is over the limit of {} lines", rows::MAX_ROWS - 1);
        }
    }
    Ok(kept)
}
