//! Ends a report or a plot early.

use crate::core::{Error, Result, Stop};

pub(super) fn check(stop: &Stop) -> Result<()> {
    if stop.requested() {
        return Err(Error::Stopped("stopped before the figures were finished".to_owned().into()));
    }
    Ok(())
}
