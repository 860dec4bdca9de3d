//! A run of consecutive sizes as one question, for sweeps with too many sizes to store one by one.
//!
//! A changed spec cuts its sizes into other blocks. So a block takes each size that some earlier
//! block covers from that block's rows, and computes only the others.

use super::sizes::Sizes;
use crate::core::{Result, invalid};
use crate::formats::cells::Rows;
use crate::harness::question::{Gaps, Related, UnitAnswer};
use crate::lights_out::Size;
use serde::{Deserialize, Serialize};
use std::ops::{Range, RangeInclusive};

#[derive(Serialize, Deserialize)]
pub(crate) struct SizeBlock {
    pub first: (usize, usize),
    pub count: usize,
    /// The columns of each row, or none for squares.
    pub cols: Option<RangeInclusive<usize>>,
}

impl SizeBlock {
    pub(super) fn new(sizes: &Sizes, indices: Range<usize>) -> Self {
        let Size { rows, cols } = sizes.size(indices.start);
        Self { first: (rows, cols), count: indices.len(), cols: sizes.cols.clone() }
    }

    pub fn size(&self, index: usize) -> Size {
        let (rows, cols) = self.first;
        let Some(all) = &self.cols else { return Size { rows: rows + index, cols: cols + index } };
        let offset = cols - all.start() + index;
        let width = all.end() + 1 - all.start();
        Size { rows: rows + offset / width, cols: all.start() + offset % width }
    }

    pub fn last(&self) -> Size {
        self.size(self.count - 1)
    }

    pub fn index_of(&self, size: Size) -> Option<usize> {
        let down = size.rows.checked_sub(self.first.0)?;
        let index = match &self.cols {
            None if size.rows == size.cols => down,
            Some(all) if all.contains(&size.cols) => {
                (down * (all.end() + 1 - all.start()) + size.cols).checked_sub(self.first.1)?
            }
            _ => return None,
        };
        (index < self.count).then_some(index)
    }

    /// Where the block lies among all sizes, by rows and then by columns.
    pub fn span(&self) -> RangeInclusive<u64> {
        let place = |size: Size| (size.rows as u64) << 32 | size.cols as u64;
        place(self.size(0))..=place(self.last())
    }

    /// The block's rows. `size_of` tells the size from the leading numbers of a row, and a size may have no row.
    pub fn reuse(
        &self,
        related: Related,
        gaps: Gaps,
        size_of: fn(&mut dyn Iterator<Item = usize>) -> Option<Size>,
        compute: impl Fn(Range<usize>) -> Result<Rows>,
    ) -> Result<Option<UnitAnswer>> {
        // For each size that is covered, where its row lies in `text`.
        let (mut known, mut text) = (vec![None::<Range<usize>>; self.count], Vec::new());
        for earlier in related {
            let (question, answer) = earlier?;
            let block = Self::deserialize(&question["block"]).map_err(|cause| invalid!("a stored block: {cause}"))?;
            for index in (0..block.count).filter_map(|index| self.index_of(block.size(index))) {
                known[index].get_or_insert(0..0);
            }
            for line in answer.rows.bytes.split_inclusive(|&byte| byte == b'\n') {
                let number = |cell| str::from_utf8(cell).ok()?.parse().ok();
                let size = size_of(&mut line.split(|&byte| byte == b',').map_while(number));
                if let Some(index) = size.and_then(|size| self.index_of(size)) {
                    known[index] = Some(text.len()..text.len() + line.len());
                    text.extend_from_slice(line);
                }
            }
        }
        let mut answer = UnitAnswer::default();
        let mut start = 0;
        for run in known.chunk_by(|a, b| a.is_some() == b.is_some()) {
            if run[0].is_none() && gaps == Gaps::Fill {
                answer.rows.append(&compute(start..start + run.len())?);
            }
            answer.has_gaps |= run[0].is_none() && gaps == Gaps::Skip;
            for line in run.iter().flatten().filter(|line| !line.is_empty()) {
                answer.rows.bytes.extend_from_slice(&text[line.clone()]);
                answer.rows.count += 1;
                answer.reused_rows += 1;
            }
            start += run.len();
        }
        Ok(Some(answer))
    }
}
