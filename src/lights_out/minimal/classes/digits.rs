//! Encodes many numbers as one short text that JSON need not escape.
//!
//! Each is in base 32, low digit first. Its last digit uses another range of characters, so no separator is needed.

const INNER: u8 = b'0';
const LAST: u8 = b'_';

pub(super) fn push(text: &mut String, mut number: u64) {
    while number >= 32 {
        text.push(char::from(INNER + (number % 32) as u8));
        number /= 32;
    }
    text.push(char::from(LAST + number as u8));
}

pub(super) fn numbers(text: &str) -> impl Iterator<Item = u64> {
    let value = |&digit: &u8| u64::from(digit.wrapping_sub(if digit >= LAST { LAST } else { INNER }));
    let words = text.as_bytes().split_inclusive(|&digit| digit >= LAST);
    words.map(move |word| word.iter().rev().fold(0, |number, digit| (number << 5) | value(digit)))
}

#[cfg(test)]
mod tests {
    #[test]
    fn numbers_come_back_and_need_no_escape() {
        let numbers = Vec::from_iter((0..2000).chain([1 << 40, u64::MAX]));
        let mut text = String::new();
        numbers.iter().for_each(|&number| super::push(&mut text, number));
        assert_eq!(Vec::from_iter(super::numbers(&text)), numbers);
        assert_eq!(serde_json::to_string(&text).unwrap().len(), text.len() + 2);
    }
}
