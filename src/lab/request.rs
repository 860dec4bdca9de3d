//! What every verb has in common.

use super::drawing::Illustration;
use crate::core::{Error, ErrorKind, Monitor, Result, failed};
use schemars::JsonSchema;
use serde::Serialize;
use std::fmt::Display;
use std::io::{self, Write};

/// A verb with its options. [`Self::answer`] does all the work. The command line takes the two steps apart, and prints
/// between them.
pub trait Request: clap::Args + Send + 'static {
    type Answer: Print + Send;

    /// Finds the answer.
    fn compute(&self, monitor: &Monitor) -> Result<Self::Answer>;

    /// The picture of an answer, which `--draw` writes.
    fn illustration(_: &Self::Answer) -> Option<Illustration<'_>> {
        None
    }

    /// Writes the files that are asked for beside the answer, such as a drawing, and makes any closing remarks.
    fn finish(&self, _: &Self::Answer, _: &Monitor) -> Result<()> {
        Ok(())
    }

    /// The check that failed within an answer, such as that of an invalid certificate.
    fn failure(_: &Self::Answer) -> Option<Error> {
        None
    }

    /// Finds the answer, and writes the files that go with it. A search that is stopped answers with the bounds that
    /// it has proved. Other work then ends in an error.
    fn answer(&self, monitor: &Monitor) -> Result<Self::Answer> {
        monitor.stop().check()?;
        let answer = self.compute(monitor)?;
        self.finish(&answer, monitor).map(|()| answer)
    }
}

/// An answer that can be written as the command line shows it. One that may outgrow the memory, such as that for a
/// stream of graphs, is computed as it is written.
pub trait Print {
    /// The shape of its JSON.
    type Json: JsonSchema;

    /// Whether it has been printed, and cannot be printed again.
    fn is_spent(&self) -> bool {
        false
    }

    fn print(&mut self, out: &mut Printer, monitor: &Monitor) -> Result<()>;
}

/// Most answers are data: their text is their `Display`, and their JSON is their fields.
impl<T: Serialize + JsonSchema + Display> Print for T {
    type Json = Self;

    fn print(&mut self, out: &mut Printer, _: &Monitor) -> Result<()> {
        if out.is_json { out.json(self) } else { out.text(self) }
    }
}

/// Where an answer is written, and in which form.
pub struct Printer<'a> {
    pub writer: &'a mut (dyn Write + Send),
    pub is_json: bool,
    /// A terminal is not sent a binary file.
    pub is_terminal: bool,
}

impl Printer<'_> {
    pub(super) fn text(&mut self, text: impl Display) -> Result<()> {
        write!(self.writer, "{text}").map_err(cannot_print)
    }

    pub(crate) fn json(&mut self, value: &impl Serialize) -> Result<()> {
        serde_json::to_writer(&mut self.writer, value).map_err(|cause| cannot_print(cause.into()))?;
        self.text('\n')
    }

    pub(crate) fn bytes(&mut self, bytes: &[u8]) -> Result<()> {
        self.writer.write_all(bytes).map_err(cannot_print)
    }

    pub(super) fn flush(&mut self) -> Result<()> {
        self.writer.flush().map_err(cannot_print)
    }
}

fn cannot_print(cause: io::Error) -> Error {
    failed!("cannot write the answer: {cause}").of_kind(ErrorKind::File(cause.kind()))
}

/// Something that can be done with a request of any type. The command line is one.
pub trait Caller {
    fn call<R: Request>(self, request: &R) -> Result<()>;
}

/// Something that is done for the type of each request. The Python package is made this way.
pub trait Visitor {
    fn visit<R: Request>(&mut self, verb: &'static str);
}

/// Lists a group of verbs, each in the file of its name. That makes each a subcommand, and exports the public types of its file.
macro_rules! verbs {
    ($($(#[$condition:meta])? $verb:ident($file:ident::$request:ident),)*) => {
        $($(#[$condition])? pub use $file::*;)*

        /// A request of any of these verbs.
        #[derive(Debug, Clone, clap::Subcommand)]
        #[allow(clippy::large_enum_variant, reason = "there is one for each call")]
        pub enum Verb {
            $($(#[$condition])? $verb($request),)*
        }

        impl Verb {
            /// Hands the type of each verb's request to `visitor`.
            pub fn visit_all(visitor: &mut impl $crate::lab::Visitor) {
                $($(#[$condition])? visitor.visit::<$request>(stringify!($file));)*
            }

            /// Hands the request to `caller`.
            pub fn apply(&self, caller: impl $crate::lab::Caller) -> $crate::Result<()> {
                match self {
                    $($(#[$condition])? Self::$verb(request) => caller.call(request),)*
                }
            }
        }
    };
}

pub(super) use verbs;
