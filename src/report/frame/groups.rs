//! Numbers grouped by a key, in order of first appearance.

use super::{Frame, unusable};
use crate::core::Result;
use polars_core::prelude::*;

/// How the values of several rows become one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
#[allow(missing_docs)]
pub enum Aggregation {
    Mean,
    Sum,
    Min,
    Max,
}

pub(crate) struct Groups {
    /// One row for each group.
    pub keys: Frame,
    rows: GroupPositions,
}

impl Groups {
    pub fn of(keys: Vec<f64>) -> Result<Self> {
        Self::by(&Frame(Column::new("key".into(), keys).into_frame()), &["key"])
    }

    pub fn by(frame: &Frame, columns: &[impl AsRef<str>]) -> Result<Self> {
        let groups = frame.0.group_by_stable(columns.iter().map(AsRef::<str>::as_ref)).map_err(unusable)?;
        let keys = Frame(DataFrame::new_infer_height(groups.keys()).map_err(unusable)?);
        Ok(Self { keys, rows: groups.into_groups() })
    }

    /// The keys of [`Groups::of`].
    pub fn numbers(&self) -> Result<Vec<f64>> {
        self.keys.reals("key")
    }

    pub fn len(&self) -> usize {
        self.keys.height()
    }

    /// The indices of each group's rows.
    pub fn rows(&self) -> impl Iterator<Item = Vec<usize>> {
        self.rows.iter().map(|group| match group {
            GroupsIndicator::Idx((_, rows)) => rows.iter().map(|&row| row as usize).collect(),
            GroupsIndicator::Slice([first, count]) => (first as usize..(first + count) as usize).collect(),
        })
    }

    /// Combines `values`, one for each row, into one for each group.
    pub fn combine(&self, values: Vec<f64>, how: Aggregation) -> Result<Vec<f64>> {
        let frame = Column::new("value".into(), values).into_frame();
        let grouped = GroupBy::new(&frame, Vec::new(), self.rows.clone(), Some(vec!["value".into()]));
        #[expect(deprecated, reason = "the lazy API that replaces these would double the dependencies")]
        let combined = match how {
            Aggregation::Mean => grouped.mean(),
            Aggregation::Sum => grouped.sum(),
            Aggregation::Min => grouped.min(),
            Aggregation::Max => grouped.max(),
        };
        let combined = combined.map_err(unusable)?;
        Ok(combined.columns()[0].f64().map_err(unusable)?.iter().map(|value| value.unwrap_or(f64::NAN)).collect())
    }
}

impl Frame {
    /// The rows for each combination of values in some columns, in order of first appearance.
    pub fn split_by(&self, columns: &[impl AsRef<str>]) -> Result<Vec<Self>> {
        Groups::by(self, columns)?.rows().map(|rows| self.take(&rows)).collect()
    }
}
