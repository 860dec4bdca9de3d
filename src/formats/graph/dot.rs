//! Graphviz's DOT. Only its nodes and edges count: attributes say how a graph is drawn, and subgraphs only group nodes.

use super::builder::{GraphBuilder, MAX_NESTING, Vertex, WEIGHTS_NOTE};
use super::lines::Cursor;
use crate::core::{Error, Result, invalid, quote, require};
use crate::lights_out::Graph;
use std::borrow::Cow;
use std::collections::HashSet;

const KEYWORDS: [&str; 6] = ["strict", "graph", "digraph", "subgraph", "node", "edge"];
const SYMBOLS: [&str; 11] = ["--", "->", "{", "}", "[", "]", ";", ",", "=", ":", "+"];

#[derive(Default, PartialEq)]
enum Token<'a> {
    Id(Cow<'a, str>),
    /// A keyword or a symbol.
    Mark(&'a str),
    #[default]
    End,
}

#[derive(Default)]
struct DotParser<'a> {
    /// Just past `token`.
    cursor: Cursor<'a>,
    token: Token<'a>,
    graph: GraphBuilder,
    is_directed: bool,
    subgraph_names: HashSet<String>,
    has_dir: bool,
}

pub(super) fn has_signature(text: &str) -> bool {
    DotParser::new(text).and_then(|mut parser| parser.heading()).is_ok()
}

pub(super) fn read(text: &str, notes: &mut Vec<String>) -> Result<Graph> {
    let mut parser = DotParser::new(text)?;
    parser.heading()?;
    parser.statements(0)?;
    let line = parser.cursor.line;
    require!(parser.token == Token::End, "line {line}: more follows the graph, and a file may have only one");
    notes.extend(parser.graph.has_weights.then(|| WEIGHTS_NOTE.into()));
    notes.extend(parser.has_dir.then(|| "the attribute `dir` only says how an edge is drawn, and is left out".into()));
    // The note on a gap in the numbers is dropped: DOT lists nodes without edges too, so no vertex can be lost.
    parser.graph.in_rising_order(false, &mut Vec::new())
}

/// The grammar.
impl<'a> DotParser<'a> {
    fn new(text: &'a str) -> Result<Self> {
        let mut parser = Self { cursor: Cursor::new(text, 1), ..Self::default() };
        parser.advance().map(|_| parser)
    }

    /// Reads up to the first brace, which it leaves.
    fn heading(&mut self) -> Result<()> {
        self.accept("strict")?;
        self.is_directed = self.accept("digraph")?;
        if !self.is_directed {
            self.expect("graph")?;
        }
        self.optional_id()?;
        if self.token == Token::Mark("{") { Ok(()) } else { Err(self.unexpected("`{`")) }
    }

    /// Reads statements in braces, and returns the vertices that they name.
    fn statements(&mut self, depth: usize) -> Result<Vec<Vertex>> {
        require!(depth < MAX_NESTING, "line {}: the subgraphs are nested over {MAX_NESTING} deep", self.cursor.line);
        self.expect("{")?;
        let mut members = Vec::new();
        while !self.accept("}")? {
            if self.accept("graph")? || self.accept("node")? || self.accept("edge")? {
                self.attributes()?;
            } else if !self.accept(";")? {
                let named = self.statement(depth)?;
                // Only a subgraph can be the end of an edge, so the vertices of the whole graph need no list.
                members.extend(named.into_iter().filter(|_| depth > 0));
            }
        }
        members.sort_unstable();
        members.dedup();
        Ok(members)
    }

    /// Reads an attribute of the graph, some nodes, or a chain of edges.
    fn statement(&mut self, depth: usize) -> Result<Vec<Vertex>> {
        let first = self.optional_id()?;
        if first.is_some() && self.accept("=")? {
            return self.id().map(|_| Vec::new());
        }
        let (mut tails, mut is_reopened) = self.end_of_edge(first, depth)?;
        let mut named = tails.clone();
        let (link, other_link) = if self.is_directed { ("->", "--") } else { ("--", "->") };
        while self.accept(link)? {
            let first = self.optional_id()?;
            let (heads, is_head_reopened) = self.end_of_edge(first, depth)?;
            require!(
                !is_reopened && !is_head_reopened,
                "line {}: an edge ends at a subgraph that was opened before; name its nodes instead",
                self.cursor.line
            );
            for &tail in &tails {
                heads.iter().try_for_each(|&head| self.graph.join(tail, head, self.is_directed))?;
            }
            named.extend(&heads);
            (tails, is_reopened) = (heads, is_head_reopened);
        }
        let line = self.cursor.line;
        require!(self.token != Token::Mark(other_link), "line {line}: this graph joins its nodes with `{link}`");
        self.attributes().map(|()| named)
    }

    /// Reads the nodes that start with `first`, or else a subgraph. It also says whether that has been opened before.
    fn end_of_edge(&mut self, first: Option<Cow<'a, str>>, depth: usize) -> Result<(Vec<Vertex>, bool)> {
        let Some(mut id) = first else {
            let is_named = self.accept("subgraph")?;
            let name = if is_named { self.optional_id()? } else { None };
            if self.token != Token::Mark("{") {
                return Err(self.unexpected(if is_named { "`{`" } else { "a node" }));
            }
            let is_reopened = name.is_some_and(|name| !self.subgraph_names.insert(name.into()));
            return Ok((self.statements(depth + 1)?, is_reopened));
        };
        let mut vertices = Vec::new();
        loop {
            vertices.push(self.graph.vertex(&id, self.cursor.line)?);
            // A port says where on the node an edge is drawn.
            while self.accept(":")? {
                self.id()?;
            }
            if !self.accept(",")? {
                return Ok((vertices, false));
            }
            id = self.id()?;
        }
    }

    fn attributes(&mut self) -> Result<()> {
        while self.accept("[")? {
            while !self.accept("]")? {
                let name = self.id()?;
                self.graph.has_weights |= name == "weight";
                self.has_dir |= name == "dir";
                self.expect("=").and_then(|()| self.id())?;
                let _ = self.accept(",")? || self.accept(";")?;
            }
        }
        Ok(())
    }

    fn optional_id(&mut self) -> Result<Option<Cow<'a, str>>> {
        matches!(self.token, Token::Id(_)).then(|| self.id()).transpose()
    }

    /// A plus joins two strings.
    fn id(&mut self) -> Result<Cow<'a, str>> {
        let mut whole = Cow::Borrowed("");
        loop {
            let Token::Id(part) = &mut self.token else { return Err(self.unexpected("a name")) };
            whole += std::mem::take(part);
            self.advance()?;
            if !self.accept("+")? {
                return Ok(whole);
            }
        }
    }

    fn accept(&mut self, mark: &'static str) -> Result<bool> {
        if self.token == Token::Mark(mark) { self.advance().map(|()| true) } else { Ok(false) }
    }

    fn expect(&mut self, mark: &'static str) -> Result<()> {
        if self.accept(mark)? { Ok(()) } else { Err(self.unexpected(&quote(mark))) }
    }

    fn unexpected(&self, wanted: &str) -> Error {
        let found = match &self.token {
            Token::Id(id) => quote(id),
            Token::Mark(mark) => quote(mark),
            Token::End => "the end of the file".into(),
        };
        invalid!("line {}: DOT has {wanted} here, not {found}", self.cursor.line)
    }
}

/// The tokens.
impl<'a> DotParser<'a> {
    fn skip_blanks_and_comments(&mut self) -> Result<()> {
        loop {
            self.cursor.skip_to(self.cursor.rest().trim_ascii_start());
            let rest = self.cursor.rest();
            if rest.starts_with("//") || rest.starts_with('#') {
                self.cursor.skip_to_line_end();
            } else if let Some(comment) = rest.strip_prefix("/*") {
                self.cursor.skip_to(comment.split_once("*/").ok_or_else(|| self.cursor.never_closes("a comment"))?.1);
            } else {
                return Ok(());
            }
        }
    }

    fn advance(&mut self) -> Result<()> {
        self.skip_blanks_and_comments()?;
        let rest = self.cursor.rest();
        self.token = match rest.chars().next() {
            None => Token::End,
            Some('"') => self.string()?,
            Some('<') => self.html()?,
            _ if let Some(symbol) = SYMBOLS.iter().find(|&symbol| rest.starts_with(symbol)) => {
                Token::Mark(self.cursor.take(symbol.len()))
            }
            _ => self.word()?,
        };
        Ok(())
    }

    /// A backslash escapes only a quote and a line end. Any other stays as it is.
    fn string(&mut self) -> Result<Token<'a>> {
        let mut is_escaped = false;
        let closes = |c| {
            let is_plain = !is_escaped;
            is_escaped = is_plain && c == '\\';
            is_plain && c == '"'
        };
        let length = self.cursor.rest()[1..].find(closes).ok_or_else(|| self.cursor.never_closes("a quote"))?;
        let inside = &self.cursor.take(length + 2)[1..=length];
        let unescaped = || inside.replace("\\\"", "\"").replace("\\\n", "");
        Ok(Token::Id(if inside.contains('\\') { unescaped().into() } else { inside.into() }))
    }

    fn html(&mut self) -> Result<Token<'a>> {
        let mut depth = 0;
        let closes = |c| {
            depth += i64::from(c == '<') - i64::from(c == '>');
            depth == 0
        };
        let length = self.cursor.rest().find(closes).ok_or_else(|| self.cursor.never_closes("an HTML label"))?;
        Ok(Token::Id(self.cursor.take(length + 1)[1..length].into()))
    }

    /// A keyword, a name of letters and digits, or a number.
    fn word(&mut self) -> Result<Token<'a>> {
        let is_in_word = |c: char| c.is_ascii_alphanumeric() || !c.is_ascii() || c == '_' || c == '.';
        let rest = self.cursor.rest();
        let length = rest.len() - rest.strip_prefix('-').unwrap_or(rest).trim_start_matches(is_in_word).len();
        let word = self.cursor.take(length.max(1));
        let is_number = word.parse::<f64>().is_ok() && !word.contains(char::is_alphabetic);
        let is_name = length > 0 && !word.starts_with(|c: char| c.is_ascii_digit()) && !word.contains(['.', '-']);
        // Graphviz would read `1a` or `a.b` as two nodes, or not at all.
        let line = self.cursor.line;
        require!(is_number || is_name, "line {line}: {} is neither a name nor a number; put it in quotes", quote(word));
        let keyword = KEYWORDS.into_iter().find(|known| word.eq_ignore_ascii_case(known));
        Ok(keyword.map_or(Token::Id(word.into()), Token::Mark))
    }
}
