//! Numbers grouped by a key, in order of first appearance.

use super::{Frame, unusable};
use crate::core::Result;
use polars_core::prelude::*;

/// How the values of several rows become one.
#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub(crate) enum Combine {
    Mean,
    Sum,
    Min,
    Max,
}

pub(crate) struct Groups {
    keys: DataFrame,
    rows: GroupPositions,
}

impl Groups {
    pub fn of(keys: Vec<f64>) -> Result<Self> {
        Self::by(&Frame(Column::new("key".into(), keys).into_frame()), &["key"])
    }

    pub fn by(frame: &Frame, columns: &[&str]) -> Result<Self> {
        let groups = frame.0.group_by_stable(columns.iter().copied()).map_err(unusable)?;
        Ok(Self { keys: DataFrame::new_infer_height(groups.keys()).map_err(unusable)?, rows: groups.into_groups() })
    }

    /// One row for each group.
    pub fn keys(&self) -> Frame {
        Frame(self.keys.clone())
    }

    /// The keys of [`Groups::of`].
    pub fn numbers(&self) -> Result<Vec<f64>> {
        self.keys().reals("key")
    }

    pub fn len(&self) -> usize {
        self.keys.height()
    }

    /// The places of each group's rows.
    pub fn rows(&self) -> impl Iterator<Item = Vec<usize>> {
        self.rows.iter().map(|group| match group {
            GroupsIndicator::Idx((_, rows)) => rows.iter().map(|&row| row as usize).collect(),
            GroupsIndicator::Slice([first, count]) => (first as usize..(first + count) as usize).collect(),
        })
    }

    /// There is a value for each row.
    pub fn combine(&self, values: Vec<f64>, how: Combine) -> Result<Vec<f64>> {
        let frame = Column::new("value".into(), values).into_frame();
        let grouped = GroupBy::new(&frame, Vec::new(), self.rows.clone(), Some(vec!["value".into()]));
        #[expect(deprecated, reason = "the lazy API that replaces these would double the dependencies")]
        let combined = match how {
            Combine::Mean => grouped.mean(),
            Combine::Sum => grouped.sum(),
            Combine::Min => grouped.min(),
            Combine::Max => grouped.max(),
        };
        let combined = combined.map_err(unusable)?;
        Ok(combined.columns()[0].f64().map_err(unusable)?.iter().map(|value| value.unwrap_or(f64::NAN)).collect())
    }
}
