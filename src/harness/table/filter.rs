//! `--where`: tests of a column, a sign and a value. A row is kept only if what is proved of it passes them all.

use super::Table;
use crate::core::{Error, Result, counted, counted_as, invalid, printable, quote, require};
use crate::formats::cells::unguard;
use crate::formats::csv::means_missing;
use crate::formats::number::{DecimalMark, Number, is_grouped};
use crate::harness::DEFAULT;
use crate::harness::row::Type;
use crate::harness::standing::{ColumnRole, Standing};
use csv::StringRecord;
use itertools::Itertools;
use std::cmp::Ordering::{self, Equal, Greater, Less};
use std::collections::BTreeSet;

/// Each sign as it is typed and as a caption prints it, with the orderings that pass. Longer signs come first.
const SIGNS: [(&str, &str, &[Ordering]); 7] = [
    ("<=", "≤", &[Less, Equal]),
    (">=", "≥", &[Greater, Equal]),
    ("!=", "≠", &[Less, Greater]),
    ("==", "=", &[Equal]),
    ("=", "=", &[Equal]),
    ("<", "<", &[Less]),
    (">", ">", &[Greater]),
];
/// The most values of a column that a message lists.
const MOST_LISTED: usize = 30;

/// Visits the cells of a column, for as long as the visitor returns true.
pub(crate) type Scan<'a> = Box<dyn Fn(&mut dyn FnMut(&str) -> bool) -> Result<()> + 'a>;

/// What a test has to know of its column.
pub(crate) struct Tested<'a> {
    pub column: usize,
    pub holds: Type,
    pub mark: DecimalMark,
    /// Whether an empty cell stands for a setting that is left at its default.
    pub is_setting: bool,
    /// Whether a word could be in the column, though no row has it.
    pub could_hold: Box<dyn Fn(&str) -> bool + 'a>,
    pub scan: Scan<'a>,
}

pub(crate) struct Test {
    pub column: usize,
    passing: &'static [Ordering],
    /// `=` and `!=` may have several. A lone empty one asks whether the cell is empty.
    values: Vec<Operand>,
    holds: Type,
    mark: DecimalMark,
    /// The test as a caption states it.
    words: String,
    /// What the user has to be told about how it was read.
    note: Option<String>,
}

/// A value that cells are compared with.
struct Operand {
    text: String,
    number: Option<Number>,
    /// The number in floating point, where that is exact enough to compare.
    float: Option<f64>,
}

/// None where floating point would not compare exactly, as with a long count of boards or a tiny fraction.
fn exact_float(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number: &f64| text.len() <= 15 && (number.is_normal() || text == "0"))
}

impl Operand {
    fn new(text: &str, mark: DecimalMark) -> Self {
        // On the command line, a point is a decimal point whatever the file has.
        let plain = if text.contains('.') { DecimalMark::Point } else { mark }.plain(text);
        let number = plain.as_deref().and_then(Number::parse);
        let float = plain.as_deref().and_then(exact_float);
        Self { text: text.into(), number, float }
    }

    /// How the number in a cell compares with this value.
    fn ordering_of(&self, cell: &str) -> Option<Ordering> {
        match self.float.zip(exact_float(cell)) {
            Some((value, cell)) => cell.partial_cmp(&value),
            None => Number::parse(cell)?.partial_cmp(self.number.as_ref()?),
        }
    }
}

impl Test {
    /// `find` describes the column of a name.
    pub fn parse_all<'a>(texts: &[String], find: impl Fn(&str) -> Result<Tested<'a>>) -> Result<Vec<Self>> {
        let parse = |text| Self::parse(text, &find).map_err(|error| error.at(format!("--where {}", quote(text))));
        texts.iter().map(String::as_str).map(parse).collect()
    }

    /// The name of the column that a test is about.
    pub fn name_in(text: &str) -> &str {
        &text[..text.find(['<', '>', '=', '!']).unwrap_or(text.len())]
    }

    fn parse<'a>(text: &str, find: impl Fn(&str) -> Result<Tested<'a>>) -> Result<Self> {
        let name = Self::name_in(text);
        let rest = &text[name.len()..];
        let signed =
            SIGNS.iter().find_map(|&(sign, printed, passing)| Some((printed, passing, rest.strip_prefix(sign)?)));
        let (printed, passing, value) = signed.ok_or_else(|| {
            invalid!("it is not a comparison; write a column, one of = != < <= > >= and a value, as in nullity>=4")
        })?;
        let tested = find(name)?;
        let value = value.trim();
        let Tested { column, holds, mark, .. } = tested;
        let mut test = Self { column, passing, values: Vec::new(), holds, mark, words: String::new(), note: None };
        let items = if test.is_of_order() { vec![value] } else { tested.items(value)? };
        for &item in &items {
            let text = match item {
                DEFAULT if tested.is_setting => String::new(),
                _ if holds == Type::Flag => item.to_ascii_lowercase(),
                _ => item.into(),
            };
            test.add_value(Operand::new(&text, mark), &tested)?;
        }
        let mut shown = items.iter().map(|&item| if item.is_empty() { "blank" } else { item });
        test.words = format!("{} {printed} {}", name.trim(), shown.join(if printed == "=" { " or " } else { " and " }));
        test.note = (items.len() > 1 && is_grouped(value) && value.contains(','))
            .then(|| format!("{} is taken as a list; write one number without commas.", quote(value)));
        Ok(test)
    }

    /// Whether it is `<`, `<=`, `>` or `>=`.
    fn is_of_order(&self) -> bool {
        self.passing.contains(&Less) != self.passing.contains(&Greater)
    }

    /// Refuses a value that the column cannot have, as a typing mistake would otherwise just give an empty result.
    fn add_value(&mut self, value: Operand, tested: &Tested) -> Result<()> {
        let Operand { text, number, .. } = &value;
        match self.holds {
            _ if self.is_of_order() => require!(number.is_some(), "{} is not a number", quote(text)),
            _ if text.is_empty() => {}
            Type::Integer | Type::Real => require!(number.is_some(), "{} is not a number", quote(text)),
            Type::Flag => require!(text == "true" || text == "false", "{} is neither true nor false", quote(text)),
            Type::Any if number.is_some() => {}
            Type::Any | Type::Text if (tested.could_hold)(text) => {}
            Type::Any | Type::Text => {
                require!(tested.has(text)?, "no row has {}; {}", quote(text), tested.values_in_words()?)
            }
        }
        self.values.push(value);
        Ok(())
    }

    /// Whether a cell passes as it stands.
    pub fn passes(&self, cell: &str) -> Result<bool> {
        let cell = unguard(cell).trim();
        let by_number = |value: &Operand| value.ordering_of(&self.mark.plain(cell)?);
        if self.is_of_order() {
            let ordering = by_number(&self.values[0]);
            let is_testable = ordering.is_some() || is_missing(cell);
            require!(is_testable, "--where: {} is not a number, so only = and != can test it", quote(cell));
            return Ok(ordering.is_some_and(|ordering| self.passing.contains(&ordering)));
        }
        // Text is never compared as a number, since 01 and 1 may be different levels.
        let is_equal =
            |value: &Operand| value.text == cell || self.holds != Type::Text && by_number(value) == Some(Equal);
        Ok(self.values.iter().any(is_equal) == self.passing.contains(&Equal))
    }

    /// Whether the quantity of a cell passes. None if what is proved of it leaves that open.
    fn is_passed_by(&self, cell: &str, standing: Standing) -> Result<Option<bool>> {
        let asks_if_empty = self.values.iter().all(|value| value.text.is_empty());
        let (low, high) = match standing {
            Standing::Between(low, high) if !asks_if_empty => (low.to_string(), high.map(|high| high.to_string())),
            Standing::Unknown | Standing::Failed if !asks_if_empty => return Ok(None),
            _ => return self.passes(cell).map(Some),
        };
        let at_low = self.passes(&low)?;
        let is_decided = if self.is_of_order() {
            at_low == high.as_deref().map_or(Ok(self.passing.contains(&Greater)), |high| self.passes(high))?
        } else {
            let is_within = |value: &Operand| {
                value.ordering_of(&low).is_some_and(Ordering::is_le)
                    && high.as_ref().is_none_or(|high| value.ordering_of(high).is_some_and(Ordering::is_ge))
            };
            high.as_ref() == Some(&low) || !self.values.iter().any(is_within)
        };
        Ok(is_decided.then_some(at_low))
    }
}

impl Tested<'_> {
    /// The values of a list. Commas split it, unless the whole is one value of the column.
    fn items<'t>(&self, list: &'t str) -> Result<Vec<&'t str>> {
        let separator = if list.contains(", ") { ", " } else { "," };
        let items = Vec::from_iter(list.split(separator).map(str::trim));
        // `1,022` is one number, as nobody would write the item 22 as 022.
        let is_one_number = match self.mark {
            DecimalMark::Point => is_grouped(list) && items.iter().any(|item| item.starts_with('0')),
            DecimalMark::Comma => separator == "," && items.len() == 2 && self.mark.reads(list),
        };
        let is_one_text = || Ok::<_, Error>(matches!(self.holds, Type::Text | Type::Any) && self.has(list)?);
        Ok(if items.len() == 1 || is_one_number || is_one_text()? { vec![list] } else { items })
    }

    fn has(&self, text: &str) -> Result<bool> {
        let mut is_there = false;
        (self.scan)(&mut |cell| {
            is_there |= unguard(cell).trim() == text;
            !is_there
        })?;
        Ok(is_there)
    }

    fn values_in_words(&self) -> Result<String> {
        let mut values = BTreeSet::new();
        (self.scan)(&mut |cell| {
            values.extend((!cell.is_empty()).then(|| printable(unguard(cell).trim())));
            values.len() <= MOST_LISTED
        })?;
        let more = if values.len() > MOST_LISTED { " and more" } else { "" };
        let listed = values.iter().join(", ");
        Ok(if listed.is_empty() { "the column is empty".into() } else { format!("the column has {listed}{more}") })
    }
}

impl Table {
    pub fn tests(&self, texts: &[String]) -> Result<Vec<Test>> {
        Test::parse_all(texts, |name| {
            let column = self.column(name)?;
            let own = self.columns[column].holds;
            // A run that is still going may yet have any value.
            let could_hold = move |word: &str| self.coverage().is_some() || self.is_word_of(column, word);
            Ok(Tested {
                column,
                holds: if own == Type::Text && self.holds_numbers(column) { Type::Any } else { own },
                mark: DecimalMark::Point,
                is_setting: self.is_setting(column),
                could_hold: Box::new(could_hold),
                scan: Box::new(move |visit| self.for_each_while(|record| Ok(visit(&record[column])))),
            })
        })
    }

    /// Whether a column has a fixed set of words, as `status` has, and this is one of them.
    fn is_word_of(&self, column: usize, word: &str) -> bool {
        let mut is_so = false;
        let scanned = self.for_each_while(|record| {
            let reads_with = |word: &str| {
                let changed = record.iter().enumerate().map(|(own, cell)| if own == column { word } else { cell });
                (self.kind.standing)(&changed.collect(), self.kind.value).is_ok()
            };
            is_so = reads_with(word) && !reads_with("no such word");
            Ok(false)
        });
        scanned.is_ok() && is_so
    }

    /// Visits the rows that are proved to pass the tests, and returns notes on the undecided and sampled ones.
    ///
    /// A column whose name says that it is a bound is tested as it stands, and so is a number from a sample.
    pub fn for_each_passing(
        &self,
        tests: &[Test],
        mut visit: impl FnMut(&StringRecord) -> Result<()>,
    ) -> Result<Vec<String>> {
        let (mut undecided, mut sampled) = (0, 0);
        self.for_each(|record| {
            let (mut is_decided, mut is_sampled) = (true, false);
            for test in tests {
                let is_value = self.role(test.column) == Some(ColumnRole::Value);
                let standing = if is_value { self.standing(record, test.column)? } else { Standing::Proved };
                is_sampled |= standing == Standing::Sampled;
                match test.is_passed_by(&record[test.column], standing).map_err(|error| self.at_line(record, error))? {
                    Some(false) => return Ok(()),
                    outcome => is_decided &= outcome.is_some(),
                }
            }
            undecided += u64::from(!is_decided);
            sampled += u64::from(is_decided && is_sampled);
            if is_decided { visit(record) } else { Ok(()) }
        })?;
        let undecided = (undecided > 0).then(|| {
            let rows = counted_as(undecided, "row is", "rows are");
            format!("{rows} undecided and left out, as what is proved neither passes nor fails the filter.")
        });
        let sampled = (sampled > 0).then(|| format!("For {}, the filter tests a sample.", counted(sampled, "row")));
        Ok(notes_on(tests).chain(undecided).chain(sampled).collect())
    }
}

pub(crate) fn notes_on(tests: &[Test]) -> impl Iterator<Item = String> {
    tests.iter().filter_map(|test| test.note.clone())
}

/// The sentence that a caption needs, if there are any tests.
pub(crate) fn in_words(tests: &[Test]) -> Option<String> {
    (!tests.is_empty()).then(|| format!("Only where {}.", tests.iter().map(|test| &test.words).join(" and ")))
}

/// Whether a cell is empty, or says so as R, pandas or a spreadsheet would.
pub(crate) fn is_missing(cell: &str) -> bool {
    means_missing(cell.trim(), &["", "#N/A", "null"])
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A bracket decides a test exactly where every number in it gives the same outcome.
    #[test]
    fn a_bracket_decides_a_test_as_trying_each_of_its_numbers_does() {
        let tested = |_: &str| {
            let could_hold = Box::new(|_: &str| false);
            let scan = Box::new(|_: &mut dyn FnMut(&str) -> bool| Ok(()));
            let mark = DecimalMark::Point;
            Ok(Tested { column: 0, holds: Type::Integer, mark, is_setting: false, could_hold, scan })
        };
        let texts = ["x<4", "x<=4", "x>4", "x>=4", "x=4", "x!=4", "x=2,5", "x!=2,5", "x<3.5"].map(String::from);
        for test in Test::parse_all(&texts, tested).unwrap() {
            for (low, high) in (0..8).flat_map(|low| (low..8).map(Some).chain([None]).map(move |high| (low, high))) {
                let each = (low..=high.unwrap_or(20)).map(|number| test.passes(&number.to_string()).unwrap());
                let outcomes = BTreeSet::from_iter(each);
                let expected = outcomes.first().copied().filter(|_| outcomes.len() == 1);
                let found = test.is_passed_by("", Standing::Between(low, high));
                assert_eq!(found, Ok(expected), "{} from {low} to {high:?}", test.words);
            }
        }
    }
}
