//! Finds published rows by their key, in nine bytes a row.

use super::published::{Cells, Published};
use crate::error::{Result, invalid};
use rayon::prelude::*;

pub(super) struct Index<'a, KeyOf> {
    published: &'a Published<'a>,
    key_of: KeyOf,
    /// The hash of each row's key and the row's offset, sorted.
    rows: Vec<(u32, u32)>,
    is_met: Vec<bool>,
}

impl<'a, KeyOf: Fn(&Cells) -> Result<String>> Index<'a, KeyOf> {
    pub fn new(published: &'a Published<'a>, key_of: KeyOf) -> Result<Self> {
        let count = published.rows().count();
        let mut index = Self { published, key_of, rows: Vec::with_capacity(count), is_met: vec![false; count] };
        for offset in published.rows() {
            let hash = crc32fast::hash(index.row(offset)?.0.as_bytes());
            index.rows.push((hash, offset.try_into().expect("the text is within the limit for data")));
        }
        index.rows.par_sort_unstable();
        for alike in index.rows.chunk_by(|a, b| a.0 == b.0).filter(|alike| alike.len() > 1) {
            let mut keys = std::collections::HashSet::new();
            for &(_, offset) in alike {
                if !keys.insert(index.row(offset as usize)?.0) {
                    return Err(published.at(offset as usize, invalid!("it repeats the key of an earlier line")));
                }
            }
        }
        Ok(index)
    }

    fn row(&self, offset: usize) -> Result<(String, Cells<'a>)> {
        let cells = self.published.cells(offset)?;
        Ok(((self.key_of)(&cells).map_err(|error| self.published.at(offset, error))?, cells))
    }

    /// The row with this key, and whether it was asked for before.
    pub fn meet(&mut self, key: &str) -> Result<Option<(Cells<'a>, bool)>> {
        let hash = crc32fast::hash(key.as_bytes());
        let first = self.rows.partition_point(|row| row.0 < hash);
        for (place, &(_, offset)) in self.rows.iter().enumerate().skip(first).take_while(|(_, row)| row.0 == hash) {
            let (theirs, cells) = self.row(offset as usize)?;
            if theirs == key {
                return Ok(Some((cells, std::mem::replace(&mut self.is_met[place], true))));
            }
        }
        Ok(None)
    }

    /// How many rows have been met, and how many have not.
    pub fn tally(&self) -> (usize, usize) {
        let met = self.is_met.iter().filter(|&&is_met| is_met).count();
        (met, self.rows.len() - met)
    }
}
