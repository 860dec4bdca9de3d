//! Reads a file of graphs. One of several is never held whole, however long it is.

use crate::error::{Result, invalid, require};
use crate::input::text::{self, MAX_DATA_BYTES};
use crate::lights_out::Graph;
use crate::lights_out::graph::Format;
use crate::lights_out::graph::nauty::{self, Entry};
use std::fs::File;
use std::io::{Cursor, Read};
use std::path::Path;

const CHUNK_BYTES: u64 = 1 << 19;

pub(crate) enum GraphFile {
    One(Graph),
    Several(Stream),
}

/// Lines of graph6 or its like.
pub(crate) struct Stream {
    pub name: String,
    source: Box<dyn Read + Send>,
    /// What has been read but not visited.
    buffer: Vec<u8>,
    has_ended: bool,
}

impl GraphFile {
    /// `path` may be `-` for standard input.
    pub fn open(path: &Path, format: Option<Format>, notes: &mut Vec<String>) -> Result<Self> {
        let name = text::display_name(path);
        let source: Box<dyn Read + Send> = if path == Path::new("-") {
            Box::new(std::io::stdin())
        } else {
            Box::new(File::open(path).map_err(|cause| invalid!("cannot read {name}: {cause}"))?)
        };
        Self::read(Stream::new(name.clone(), source), format, notes).map_err(|error| error.at(name))
    }

    fn read(mut stream: Stream, format: Option<Format>, notes: &mut Vec<String>) -> Result<Self> {
        stream.read_more()?;
        if stream.buffer.starts_with("\u{feff}".as_bytes()) {
            stream.buffer.drain(..3);
        }
        while !holds_several(&stream.buffer[..stream.whole_lines()], format, notes) {
            if stream.has_ended {
                // Other encodings and line ends are decoded whole.
                let text = text::decode(stream.buffer)?;
                if holds_several(text.as_bytes(), format, notes) {
                    return Ok(Self::Several(Stream::new(stream.name, Cursor::new(text))));
                }
                return Graph::read(&text, format, notes).map(Self::One);
            }
            stream.read_more()?;
        }
        Ok(Self::Several(stream))
    }
}

/// Whether a text is of several graphs. Only then does it add to `notes`.
pub(crate) fn holds_several(text: &[u8], format: Option<Format>, notes: &mut Vec<String>) -> bool {
    let mut own_notes = Vec::new();
    let is_so = format.map_or_else(|| nauty::is_likely(text), |format| format == Format::Graph6)
        && !text.contains(&0)
        && nauty::entries(text, 1, &mut own_notes).len() > 1;
    notes.extend(own_notes.into_iter().filter(|_| is_so));
    is_so
}

impl Stream {
    pub fn new(name: String, source: impl Read + Send + 'static) -> Self {
        Self { name, source: Box::new(source), buffer: Vec::new(), has_ended: false }
    }

    /// It at least doubles the buffer, so that a long line is not searched over and over.
    fn read_more(&mut self) -> Result<()> {
        let held = self.buffer.len() as u64;
        require!(held <= MAX_DATA_BYTES, "a graph is over the limit of {} MiB", MAX_DATA_BYTES >> 20);
        let wanted = CHUNK_BYTES.max(held).min(MAX_DATA_BYTES + 1 - held);
        let read = (&mut self.source).take(wanted).read_to_end(&mut self.buffer);
        self.has_ended = (read.map_err(|cause| invalid!("cannot read it: {cause}"))? as u64) < wanted;
        Ok(())
    }

    fn whole_lines(&self) -> usize {
        let after_last_end = || self.buffer.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
        if self.has_ended { self.buffer.len() } else { after_last_end() }
    }

    /// Visits the graphs some thousands at a time, for as long as `visit` says to go on.
    pub fn by_chunks(mut self, mut visit: impl FnMut(&[Entry]) -> Result<bool>) -> Result<()> {
        let mut line = 1;
        loop {
            let lines = &self.buffer[..self.whole_lines()];
            let goes_on = visit(&nauty::entries(lines, line, &mut Vec::new())).map_err(|error| error.at(&self.name))?;
            if !goes_on || self.has_ended {
                return Ok(());
            }
            line += lines.iter().filter(|&&byte| byte == b'\n').count() as u64;
            self.buffer.drain(..lines.len());
            self.read_more().map_err(|error| error.at(format!("{}: line {line}", self.name)))?;
        }
    }
}
