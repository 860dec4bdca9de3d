//! Finds published rows by their key, in nine bytes a row.

use crate::core::{Result, invalid};
use crate::formats::csv::Rows;
use crate::formats::published::Published;
use rayon::prelude::*;

pub(super) struct Index<'a, KeyOf> {
    published: &'a Published<'a>,
    reader: Rows<'a>,
    key_of: KeyOf,
    /// The hash of each row's key and the row's offset, sorted.
    rows: Vec<(u32, u32)>,
    is_met: Vec<bool>,
}

impl<'a, KeyOf: Fn(&[&str]) -> Result<String>> Index<'a, KeyOf> {
    pub fn new(published: &'a Published<'a>, key_of: KeyOf) -> Result<Self> {
        let mut reader = published.csv.rows();
        let mut rows = Vec::new();
        while let Some(row) = reader.next() {
            let key = published.cells(row).and_then(|cells| key_of(&cells));
            let key = key.map_err(|error| error.at(format!("line {}", row.line)))?;
            rows.push((crc32fast::hash(key.as_bytes()), row.offset.try_into().expect("the text is within its limit")));
        }
        rows.par_sort_unstable();
        for alike in rows.chunk_by(|a: &(u32, u32), b| a.0 == b.0).filter(|alike| alike.len() > 1) {
            let mut keys = std::collections::HashSet::new();
            for offset in alike.iter().map(|row| row.1 as usize) {
                if !keys.insert(key_of(&published.cells(reader.again(offset))?)?) {
                    return Err(invalid!("line {}: it repeats the key of an earlier line", reader.line_at(offset)));
                }
            }
        }
        Ok(Self { published, reader, key_of, is_met: vec![false; rows.len()], rows })
    }

    /// Visits the cells of the row with this key, if there is one, and says whether it was asked for before.
    pub fn meet(&mut self, key: &str, visit: impl FnOnce(&[&str], bool) -> Result<()>) -> Result<()> {
        let hash = crc32fast::hash(key.as_bytes());
        let first = self.rows.partition_point(|row| row.0 < hash);
        for (place, &(_, offset)) in self.rows.iter().enumerate().skip(first).take_while(|(_, row)| row.0 == hash) {
            let cells = self.published.cells(self.reader.again(offset as usize))?;
            if (self.key_of)(&cells)? == key {
                return visit(&cells, std::mem::replace(&mut self.is_met[place], true));
            }
        }
        Ok(())
    }

    /// How many rows have been met, and how many have not.
    pub fn tally(&self) -> (u64, u64) {
        let met = self.is_met.iter().filter(|&&is_met| is_met).count();
        (met as u64, (self.rows.len() - met) as u64)
    }
}
