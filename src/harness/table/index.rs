//! Finds published rows by their key, in nine bytes a row.

use crate::core::{Result, invalid};
use crate::formats::csv::CsvReader;
use crate::formats::published::PublishedTable;
use rayon::prelude::*;
use smallvec::SmallVec;

/// The key cells of a row in one standard form. Keys are short, so building one seldom allocates.
pub(super) type KeyBytes = SmallVec<[u8; 32]>;

pub(super) struct KeyIndex<'a, KeyOf> {
    published: &'a PublishedTable<'a>,
    reader: CsvReader<'a>,
    key_of: KeyOf,
    /// The hash of each row's key and the row's offset, sorted.
    rows: Vec<(u32, u32)>,
    is_matched: Vec<bool>,
}

impl<'a, KeyOf: Fn(&[&str]) -> Result<KeyBytes>> KeyIndex<'a, KeyOf> {
    /// `check` is run once on each row, before its key is built.
    pub fn new(
        published: &'a PublishedTable<'a>,
        check: impl Fn(&[&str]) -> Result<()>,
        key_of: KeyOf,
    ) -> Result<Self> {
        let mut reader = published.csv.rows();
        let mut rows = Vec::new();
        while let Some(row) = reader.next() {
            let key = published.cells(row).and_then(|cells| check(&cells).and_then(|()| key_of(&cells)));
            let key = key.map_err(|error| error.at(format!("line {}", row.line)))?;
            rows.push((crc32fast::hash(&key), row.offset.try_into().expect("the text is within its limit")));
        }
        rows.par_sort_unstable();
        for alike in rows.chunk_by(|a: &(u32, u32), b| a.0 == b.0).filter(|alike| alike.len() > 1) {
            let mut keys = std::collections::HashSet::new();
            for offset in alike.iter().map(|row| row.1 as usize) {
                if !keys.insert(key_of(&published.cells(reader.row_at(offset))?)?) {
                    return Err(invalid!("line {}: it repeats the key of an earlier line", reader.line_at(offset)));
                }
            }
        }
        Ok(Self { published, reader, key_of, is_matched: vec![false; rows.len()], rows })
    }

    /// Visits the cells of the row with this key, if there is one. The visitor also learns whether it matched before.
    pub fn look_up(&mut self, key: &KeyBytes, visit: impl FnOnce(&[&str], bool) -> Result<()>) -> Result<()> {
        let hash = crc32fast::hash(key);
        let first = self.rows.partition_point(|row| row.0 < hash);
        for (place, &(_, offset)) in self.rows.iter().enumerate().skip(first).take_while(|(_, row)| row.0 == hash) {
            let cells = self.published.cells(self.reader.row_at(offset as usize))?;
            if (self.key_of)(&cells)? == *key {
                return visit(&cells, std::mem::replace(&mut self.is_matched[place], true));
            }
        }
        Ok(())
    }

    /// How many rows have been matched, and how many have not.
    pub fn tally(&self) -> (u64, u64) {
        let matched = self.is_matched.iter().filter(|&&is_matched| is_matched).count();
        (matched as u64, (self.rows.len() - matched) as u64)
    }
}
