//! Answers on standard output, and progress, notes and warnings on standard error. Writing never panics.

use super::progress::{ProgressDisplay, Shown};
use crate::core::{Error, Event, Monitor, Result, Stop, failed, lock};
use crate::lab::{Caller, Print, Printer, Request};
use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, IsTerminal, Stdout, Write};
use std::sync::Mutex;

pub(super) fn to_stderr(line: impl Display) {
    // There is nowhere left to report a failure to.
    let _ = writeln!(io::stderr(), "{line}");
}

/// Calls a request, and prints its answer.
pub(super) struct Console {
    monitor: Monitor,
    is_json: bool,
}

impl Console {
    /// A quiet console shows no progress and no notes. Warnings qualify the answer, so it shows those.
    pub fn new(stop: Stop, is_quiet: bool, is_json: bool) -> Self {
        let shown = Mutex::new(None);
        let observer = move |event: Event| match event {
            Event::Warning(warning) => to_stderr(warning),
            _ if is_quiet => {}
            Event::Note(note) => to_stderr(note),
            Event::Started(title, things) => *lock(&shown) = ProgressDisplay::start(Shown::new(title, things)),
            Event::Advanced(progress) => lock(&shown).iter().for_each(|display| lock(&display.state).update(progress)),
            Event::Finished => *lock(&shown) = None,
        };
        Self { monitor: Monitor::new(stop, observer), is_json }
    }

    /// Writes to standard output. A reader that has gone away, as `head` does, is no error.
    pub fn print(&self, write: impl FnOnce(&mut Printer) -> Result<()>) -> Result<()> {
        let mut out = StandardOutput { writer: BufWriter::new(io::stdout()), failure: None };
        let is_terminal = io::stdout().is_terminal();
        let written = write(&mut Printer { writer: &mut out, is_json: self.is_json, is_terminal });
        let _ = out.flush();
        match out.failure {
            _ if matches!(written, Err(Error::Input(_))) => written,
            Some(cause) if cause.kind() == ErrorKind::BrokenPipe => Ok(()),
            Some(cause) => Err(failed!("cannot write to standard output: {cause}")),
            None => written,
        }
    }
}

impl Caller for &Console {
    fn call<R: Request>(self, request: &R) -> Result<()> {
        let mut answer = request.compute(&self.monitor)?;
        let printed = self.print(|out| answer.print(out, &self.monitor));
        // The files that go with an answer are written even if standard output is full.
        if !matches!(printed, Err(Error::Input(_))) {
            request.finish(&answer, &self.monitor)?;
        }
        R::failure(&answer).map_or(printed, Err)
    }
}

/// Remembers its first failure, however the writer of a format wraps it.
struct StandardOutput {
    writer: BufWriter<Stdout>,
    failure: Option<io::Error>,
}

impl StandardOutput {
    fn attempt<T>(&mut self, write: impl FnOnce(&mut BufWriter<Stdout>) -> io::Result<T>) -> io::Result<T> {
        match &self.failure {
            Some(cause) => Err(cause.kind().into()),
            None => write(&mut self.writer).map_err(|cause| self.failure.insert(cause).kind().into()),
        }
    }
}

impl Write for StandardOutput {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.attempt(|writer| writer.write_all(bytes)).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.attempt(Write::flush)
    }
}
