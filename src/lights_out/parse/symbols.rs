//! Works out which symbol of a board means a light that is on.

use super::rows::{Line, is_punctuation};
use crate::error::{Result, invalid, require};
use crate::input::text::quote;

const ON: [char; 5] = ['1', '*', 'x', '#', '+'];
const OFF: [char; 4] = ['0', '.', '-', '_'];
/// A lit bulb to some and a zero to others.
const RING: char = 'o';

fn is_symbol(c: char, on: Option<char>) -> bool {
    let c = c.to_ascii_lowercase();
    ON.contains(&c) || OFF.contains(&c) || c == RING || Some(c) == on.map(|on| on.to_ascii_lowercase())
}

pub(super) fn could_be_row(text: &str, on: Option<char>) -> bool {
    !text.trim_start().starts_with("//") && text.chars().all(|c| is_punctuation(c) || is_symbol(c, on))
}

/// Whether a line is a row with a stray word in it, as in `NaN,0,1`. That is an error, not a title.
pub(super) fn is_spoilt_row(text: &str, on: Option<char>) -> bool {
    let is_delimited = text.trim().contains([',', ';', '\t']);
    let fields = text
        .split(|c: char| matches!(c, ',' | ';' | '\t') || !is_delimited && c == ' ')
        .filter(|field| !field.trim().is_empty());
    let (all, cells) = (fields.clone().count(), fields.filter(|field| could_be_row(field, on)).count());
    cells + 1 == all && cells >= if is_delimited && !text.contains('\t') { 1 } else { 2 }
}

/// Whether a line is a title: it has a word with two different letters that are not symbols.
/// A mistyped row has not, and nor has a row in two letters of the user's choice.
pub(super) fn is_prose(text: &str, on: Option<char>) -> bool {
    !is_spoilt_row(text, on)
        && text.split(|c: char| !c.is_alphabetic()).any(|word| {
            let mut strange = word.chars().filter(|&c| !is_symbol(c, on)).map(|c| c.to_ascii_lowercase());
            word.chars().nth(2).is_some() && strange.next().is_some_and(|first| strange.any(|other| other != first))
        })
}

/// The symbol, in lower case, that means on. `None` where every light is off.
pub(super) fn lit_symbol(rows: &[Line], decimals: bool, on: Option<char>) -> Result<Option<char>> {
    let mut seen: Vec<char> = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        for (col, symbol) in row.values(decimals).enumerate() {
            if seen.contains(&symbol) {
                continue;
            }
            let found =
                format!("row {} (line {}), cell {}: {}", index + 1, row.number, col + 1, quote(&symbol.to_string()));
            // Beside a lit symbol that is no digit, a digit is more likely a size or a count.
            let may_be_off = on.is_some_and(|on| on.is_ascii_digit() || !symbol.is_ascii_digit());
            require!(
                may_be_off || is_symbol(symbol, None),
                "{found} is not a light; use 1 and 0, * and ., or x and -, or name the lit symbol with --on"
            );
            require!(
                seen.len() < 2,
                "{found} is a third symbol, after `{}` and `{}`; use one for on and one for off",
                seen[0],
                seen[1]
            );
            seen.push(symbol);
        }
    }
    if let Some(on) = on.map(|on| on.to_ascii_lowercase()) {
        require!(
            seen.len() < 2 || seen.contains(&on),
            "--on names `{on}`, but the board uses `{}` and `{}`",
            seen[0],
            seen[1]
        );
        return Ok(Some(on));
    }
    let (off, lit): (Vec<char>, Vec<char>) = seen.iter().partition(|symbol| OFF.contains(symbol));
    match (&off[..], &lit[..]) {
        ([] | ['0'], [RING]) | ([_, _], _) | (_, [_, _]) => {
            let listed: Vec<String> = seen.iter().map(|symbol| format!("`{}`", symbol.to_ascii_uppercase())).collect();
            Err(invalid!(
                "the symbols are ambiguous: does {} mean on? Say which with --on, as in --on '{}'",
                listed.join(" or "),
                seen[0].to_ascii_uppercase()
            ))
        }
        _ => Ok(lit.first().copied()),
    }
}
