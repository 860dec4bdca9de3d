//! Results on standard output, notes on standard error. Writing never panics.

use crate::core::{Job, Result, Stop, failed};
use crate::harness::progress::Progress;
use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, Stdout, Write};

pub(super) struct Console {
    out: BufWriter<Stdout>,
    /// After the first failure nothing more is written.
    failure: Option<io::Error>,
    pub quiet: bool,
}

pub(super) fn to_stderr(line: impl Display) {
    // There is nowhere left to report a failure to.
    let _ = writeln!(io::stderr(), "{line}");
}

impl Console {
    pub fn new(quiet: bool) -> Self {
        Self { out: BufWriter::new(io::stdout()), failure: None, quiet }
    }

    fn write(&mut self, write: impl FnOnce(&mut BufWriter<Stdout>) -> io::Result<()>) {
        if self.is_open() {
            self.failure = write(&mut self.out).err();
        }
    }

    /// Whether anyone still reads the output.
    pub fn is_open(&self) -> bool {
        self.failure.is_none()
    }

    pub fn bytes(&mut self, bytes: &[u8]) {
        self.write(|out| out.write_all(bytes));
    }

    pub fn line(&mut self, line: impl Display) {
        self.write(|out| writeln!(out, "{line}"));
    }

    pub fn lines(&mut self, lines: impl IntoIterator<Item: Display>) {
        self.write(|out| lines.into_iter().try_for_each(|line| writeln!(out, "{line}")));
    }

    pub fn json(&mut self, object: serde_json::Value) {
        self.line(object);
    }

    pub fn flush(&mut self) {
        self.write(Write::flush);
    }

    pub fn note(&mut self, line: impl Display) {
        if !self.quiet {
            self.flush();
            to_stderr(line);
        }
    }

    /// What qualifies a result is said even under `--quiet`.
    pub fn caveat(&mut self, line: impl Display) {
        self.flush();
        to_stderr(line);
    }

    pub fn caveats(&mut self, lines: impl IntoIterator<Item: Display>) {
        lines.into_iter().for_each(|line| self.caveat(line));
    }

    /// Runs one search with a progress display.
    pub fn watching<T>(&mut self, title: &str, stop: &Stop, search: impl FnOnce(&mut Job) -> T) -> T {
        self.flush();
        search(&mut Job::new(stop, &mut Progress::new(title, "parts", self.quiet)))
    }

    /// Runs work that cannot tell how far it has got, with a sign of life.
    pub fn busy<T>(&mut self, title: &str, work: impl FnOnce() -> T) -> T {
        self.watching(title, &Stop::never(), |_| work())
    }

    /// A reader that has gone away, as `head` does, is no error.
    pub fn finish(mut self) -> Result<()> {
        self.flush();
        match self.failure.filter(|cause| cause.kind() != ErrorKind::BrokenPipe) {
            Some(cause) => Err(failed!("cannot write to standard output: {cause}")),
            None => Ok(()),
        }
    }
}

/// A failure is kept for [`Console::finish`].
impl Write for Console {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.bytes(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Console::flush(self);
        Ok(())
    }
}
