//! Errors as the exceptions of `lightlab.errors`.

use crate::core::{Error, ErrorKind, invalid};
use pyo3::prelude::*;

impl From<Error> for PyErr {
    fn from(error: Error) -> Self {
        let class = match (&error, error.kind()) {
            (_, ErrorKind::Busy) => "BusyError",
            (Error::Input(_), ErrorKind::OverLimit) => "LimitError",
            (Error::Input(_), _) => "InputError",
            (_, ErrorKind::File(_)) => "FileError",
            (_, ErrorKind::Unfinished) => "UnfinishedError",
            (_, ErrorKind::CheckFailed) => "CheckError",
            _ => "FailedError",
        };
        let exception = |py: Python| {
            let class = py.import("lightlab.errors")?.getattr(class)?;
            class.call1((error.to_string(), error.place())).map(Self::from_value)
        };
        Python::attach(exception).unwrap_or_else(|failure| failure)
    }
}

/// What the command line says of bad usage, without its advice on `--help`.
pub(super) fn of_usage(error: clap::Error) -> Error {
    let text = error.render().to_string();
    let paragraphs = text.trim_start_matches("error: ").split("\n\n");
    let said = paragraphs.take_while(|one| !one.starts_with("Usage:") && !one.starts_with("For more information"));
    invalid!("{}", Vec::from_iter(said.flat_map(str::lines).map(str::trim)).join(" "))
}
