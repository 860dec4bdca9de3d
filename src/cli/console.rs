//! Results on standard output, notes on standard error. Writing never panics.

use crate::control::Position;
use crate::error::{Result, failed};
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

    /// Runs one search with a progress display.
    pub fn watching<State, T>(
        &mut self,
        title: &str,
        search: impl FnOnce(&mut (dyn FnMut(&State, Position) + Send)) -> T,
    ) -> T {
        self.flush();
        let progress = Progress::new(title, "parts", self.quiet);
        search(&mut |_, at| progress.follow(at))
    }

    /// Runs work that cannot tell how far it has got, with a sign of life.
    pub fn busy<T>(&mut self, title: &str, work: impl FnOnce() -> T) -> T {
        self.watching::<(), T>(title, |_| work())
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
