//! What a request reads: a file, or what such a file would hold.

use super::text;
use crate::core::{Result, invalid, limit};
use clap::builder::{MapValueParser, PathBufValueParser, TypedValueParser, ValueParserFactory};
use std::convert::Infallible;
use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A file, its text, or the `T` that would be read from it. A flag always names a file.
///
/// ```
/// use lightlab::lab::{Request, lights::SolveRequest, options::Input};
///
/// let request = SolveRequest { board: Some(Input::text("mine", "101/110/011")), ..Default::default() };
/// assert_eq!(request.answer(&Default::default())?.one()?.clicks, Some(8));
/// # Ok::<(), lightlab::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Input<T = Infallible> {
    /// The path of the file, or else what messages call the content.
    name: PathBuf,
    content: Content<T>,
}

#[derive(Debug, Clone)]
enum Content<T> {
    File,
    Text(Arc<[u8]>),
    Value(Arc<T>),
}

impl<T> Input<T> {
    /// The bytes of a file, under a name for messages.
    pub fn text(name: &str, text: impl AsRef<[u8]>) -> Self {
        Self { name: name.into(), content: Content::Text(text.as_ref().into()) }
    }

    /// A value that needs no reading, under a name for messages.
    pub fn value(name: &str, value: impl Into<Arc<T>>) -> Self {
        Self { name: name.into(), content: Content::Value(value.into()) }
    }

    pub(crate) fn name(&self) -> &Path {
        &self.name
    }

    pub(crate) fn display_name(&self) -> String {
        text::display_name(&self.name)
    }

    pub(crate) fn file(&self) -> Option<&Path> {
        matches!(self.content, Content::File).then_some(&self.name)
    }

    pub(crate) fn as_value(&self) -> Option<&T> {
        if let Content::Value(value) = &self.content { Some(value) } else { None }
    }

    /// The path or the text, for an option that takes a word such as `5x7` in place of a file.
    pub(crate) fn as_word(&self) -> Option<&str> {
        match &self.content {
            Content::File => self.name.to_str(),
            Content::Text(text) => str::from_utf8(text).ok(),
            Content::Value(_) => None,
        }
    }

    /// The text as UTF-8.
    pub(crate) fn open(&self) -> Result<Box<dyn Read + Send>> {
        match &self.content {
            Content::File => text::open(&self.name),
            Content::Text(bytes) => Ok(Box::new(text::decoded(Cursor::new(Arc::clone(bytes))))),
            Content::Value(_) => Err(invalid!("{} has no text", self.display_name())),
        }
    }

    /// The whole text, if it has at most `limit` bytes.
    pub(crate) fn read(&self, limit: u64) -> Result<String> {
        let name = self.display_name();
        let mut bytes = Vec::new();
        self.open()?.take(limit + 1).read_to_end(&mut bytes).map_err(text::cannot_read(&name))?;
        limit!(bytes.len() as u64 <= limit, "{name} is over the limit of {} MiB", limit >> 20);
        text::from_utf8(bytes).map_err(|error| error.at(name))
    }
}

/// The file at a path, or standard input for `-`.
impl<T, P: Into<PathBuf>> From<P> for Input<T> {
    fn from(path: P) -> Self {
        Self { name: path.into(), content: Content::File }
    }
}

impl<T> Default for Input<T> {
    fn default() -> Self {
        PathBuf::new().into()
    }
}

impl<T: Clone + Send + Sync + 'static> ValueParserFactory for Input<T> {
    type Parser = MapValueParser<PathBufValueParser, fn(PathBuf) -> Self>;

    fn value_parser() -> Self::Parser {
        PathBufValueParser::new().map(Self::from)
    }
}

/// Reads the file at `path`, or standard input for `-`, refusing more than `limit` bytes.
pub(crate) fn read_file(path: &Path, limit: u64) -> Result<String> {
    Input::<Infallible>::from(path).read(limit)
}
