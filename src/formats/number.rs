//! Numbers as people and spreadsheets write them, read exactly: `1,022`, `4.000`, `4e+00`, `1/2^4` or `25%`.

use crate::core::is_digits;
use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use std::borrow::Cow;

/// These limits bound the time that reading one number can take.
const MAX_LENGTH: usize = 20_000;
const MAX_POWER_BITS: u64 = 1 << 20;

/// A fraction whose denominator is positive. It is not reduced.
#[derive(Debug, Clone)]
pub(crate) struct Number(BigInt, BigInt);

impl PartialEq for Number {
    fn eq(&self, other: &Self) -> bool {
        &self.0 * &other.1 == &other.0 * &self.1
    }
}

impl PartialOrd for Number {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        (&self.0 * &other.1).partial_cmp(&(&other.0 * &self.1))
    }
}

/// A number in floating point, and its logarithm, which survives where the number overflows or vanishes.
#[derive(Clone, Copy)]
pub(crate) struct Approximate {
    pub value: f64,
    pub log10: f64,
}

impl Approximate {
    pub fn parse(text: &str) -> Option<Self> {
        // A sweep has millions of decimals and of powers such as `1/2^4`, so these two forms avoid big integers.
        if let Some(value) = text.parse::<f64>().ok().filter(|value| value.is_normal() || text == "0") {
            return Some(Self { value, log10: value.log10() });
        }
        if let Some((base, exponent)) = text.strip_prefix("1/").and_then(|power| power.split_once('^'))
            && let (Ok(base @ 1..), Ok(exponent)) = (base.parse::<u8>(), exponent.parse::<u32>())
        {
            let base = f64::from(base);
            let exponent = -f64::from(exponent);
            return Some(Self { value: base.powf(exponent), log10: exponent * base.log10() });
        }
        Number::parse(text).map(Self::of)
    }

    fn of(Number(upper, lower): Number) -> Self {
        let [(upper, above), (lower, below)] = [upper, lower].map(|whole| {
            let shift = whole.bits().saturating_sub(64);
            (num_traits::ToPrimitive::to_f64(&(whole >> shift)).unwrap_or(f64::NAN), shift as f64)
        });
        let ratio = upper / lower;
        let shift = above - below;
        Self { value: ratio * shift.exp2(), log10: ratio.log10() + shift * std::f64::consts::LOG10_2 }
    }
}

impl Number {
    pub fn parse(text: &str) -> Option<Self> {
        let text = Some(text.trim()).filter(|text| text.len() <= MAX_LENGTH)?;
        let (text, hundredths) = text.strip_suffix('%').map_or((text, 1), |text| (text, 100));
        let (text, sign) =
            text.strip_prefix(['-', '−']).map_or((text.strip_prefix('+').unwrap_or(text), 1), |text| (text, -1));
        let (upper, lower) = text.split_once('/').unwrap_or((text, "1"));
        let (upper, lower) = (Self::power(upper)?, Self::power(lower)?);
        (lower.0 != BigInt::ZERO).then(|| Self(upper.0 * lower.1 * sign, upper.1 * lower.0 * hundredths))
    }

    /// The k for which this is 1/2^k.
    pub fn halvings(&self) -> Option<u64> {
        Self(self.1.clone(), self.0.clone()).whole().filter(|whole| whole.count_ones() == 1)?.trailing_zeros()
    }

    /// The number, if it is whole and not negative.
    pub fn whole(&self) -> Option<BigUint> {
        let (quotient, rest) = (self.1 != BigInt::ZERO).then(|| self.0.div_rem(&self.1))?;
        quotient.to_biguint().filter(|_| rest == BigInt::ZERO)
    }

    fn power(text: &str) -> Option<Self> {
        match (text.split_once('^'), text.split_once(['e', 'E'])) {
            (Some((base, exponent)), _) => Self(1.into(), 1.into()).times(base.trim().parse().ok()?, exponent),
            (None, Some((digits, exponent))) => Self::decimal(digits)?.times(10, exponent),
            (None, None) => Self::decimal(text),
        }
    }

    fn times(self, base: u32, exponent: &str) -> Option<Self> {
        let exponent: i32 = exponent.trim().parse().ok()?;
        let bits = u64::from(base.checked_ilog2()? + 1) * u64::from(exponent.unsigned_abs());
        let power = (bits <= MAX_POWER_BITS).then(|| BigInt::from(base).pow(exponent.unsigned_abs()))?;
        Some(if exponent < 0 { Self(self.0, self.1 * power) } else { Self(self.0 * power, self.1) })
    }

    /// A comma splits thousands where it can, and is otherwise the decimal mark.
    fn decimal(text: &str) -> Option<Self> {
        let text = text.trim();
        let mark = if text.contains('.') || is_grouped(text) { '.' } else { ',' };
        let (whole, fraction) = text.split_once(mark).unwrap_or((text, ""));
        let digits = if is_grouped(whole) { whole.replace(GROUP_MARKS, "") } else { whole.into() } + fraction;
        let digits = Some(digits).filter(|digits| digits.bytes().all(|byte| byte.is_ascii_digit()))?;
        Some(Self(digits.parse().ok()?, BigInt::from(10).pow(fraction.len() as u32)))
    }
}

const GROUP_MARKS: [char; 6] = [',', '_', '\'', ' ', '\u{a0}', '\u{202f}'];

/// What starts the fraction of a number in some file. The other of the two marks may split thousands.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum DecimalMark {
    Point,
    Comma,
}

impl DecimalMark {
    /// Rewrites a number with a decimal point and no commas. None if its points and commas do not fit this mark.
    pub fn plain(self, text: &str) -> Option<Cow<'_, str>> {
        let (decimal, thousands) = if self == Self::Point { ('.', ',') } else { (',', '.') };
        if !text.chars().any(|c| c == ',' || c == thousands) {
            return Some(text.into());
        }
        let (whole, fraction) = text.split_at(text.find(decimal).unwrap_or(text.len()));
        let has_groups = || is_grouped(&whole.trim_start_matches(['-', '+']).replace('.', ","));
        let is_valid = (!whole.contains(thousands) || has_groups()) && fraction.matches([',', '.']).count() <= 1;
        is_valid.then(|| (whole.replace(thousands, "") + &fraction.replace(',', ".")).into())
    }

    pub fn number(self, text: &str) -> Option<Number> {
        Number::parse(&self.plain(text)?)
    }

    pub fn reads(self, text: &str) -> bool {
        self.number(text).is_some()
    }
}

/// Whether digits stand in groups of three, as in `467,104`.
pub(crate) fn is_grouped(text: &str) -> bool {
    text.split_once(GROUP_MARKS).is_some_and(|(first, rest)| {
        let is_full_group = |group: &str| group.len() == 3 && is_digits(group);
        first.len() <= 3 && is_digits(first) && !first.starts_with('0') && rest.split(GROUP_MARKS).all(is_full_group)
    })
}

/// A whole number of up to 64 bits, however it is written.
pub(crate) fn count(text: &str) -> Option<u64> {
    text.parse().ok().or_else(|| Number::parse(text)?.whole()?.try_into().ok())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quick_approximations_agree_with_the_exact_numbers() {
        for text in ["0.5", "-3", "1e-300", "1/2^0", "1/2^4", "1/3^600", "1/2^4000", "1/7^20000"] {
            let quick = Approximate::parse(text).unwrap();
            let exact = Approximate::of(Number::parse(text).unwrap());
            assert!((quick.value - exact.value).abs() <= 1e-12 * exact.value.abs(), "{text}");
            assert!(quick.value < 0.0 || (quick.log10 - exact.log10).abs() < 1e-9, "{text}");
        }
    }

    #[test]
    fn forms_of_one_number_are_equal_and_others_are_not() {
        let classes: [&[&str]; 6] = [
            &["4", "04", "+4", "4.", "4.000", "4,0", "4e+00", "0.4E1", "2^2", " 8 / 2 "],
            &["1022", "1,022", "1 022", "1_022", "1,022.0", "1.022e3"],
            &["1/4", "1/2^2", "2^-2", ".25", "0,250", "25%"],
            &["-4", "−4.0"],
            &["9007199254740993"],
            &["9007199254740992", "2^53"],
        ];
        let all = || classes.iter().enumerate().flat_map(|(class, texts)| texts.iter().map(move |text| (class, text)));
        for ((class, text), (other_class, other)) in all().flat_map(|one| all().map(move |other| (one, other))) {
            let is_equal = Number::parse(text).unwrap() == Number::parse(other).unwrap();
            assert_eq!(is_equal, class == other_class, "{text}, {other}");
        }
        for text in ["", ".", "e", "1/0", "1,2,3", "1 2", "--4", "4 4/", "nan", "1e999999999", "0^-1", "1._0"] {
            assert_eq!(Number::parse(text), None, "{text}");
        }
    }
}
