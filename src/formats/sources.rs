//! Finds packs, ledgers, graphs and boards by name or by path, and remembers the text of each.
//!
//! A run stores these texts, so that its questions can be read again after the files have changed.

use super::files::with_slashes;
use super::input::{Input, read_file};
use super::pack::{BUILT_IN_PACKS, HAAN};
use super::text::{self, MAX_DOCUMENT_BYTES};
use crate::core::{Result, printable, quote, require, suggestion};
use crate::lightbot::Pack;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

#[derive(Default)]
pub(crate) struct Sources {
    /// Where paths start from.
    base: PathBuf,
    /// By the name that was asked for. A text that is here is not read again.
    pub texts: BTreeMap<String, String>,
    packs: HashMap<String, Arc<Pack>>,
    /// What the readers of the other files had to say.
    notes: BTreeSet<String>,
}

impl Sources {
    pub fn new(base: &Path, texts: BTreeMap<String, String>) -> Self {
        Self { base: base.into(), texts, ..Self::default() }
    }

    pub fn path(&self, name: &Path) -> PathBuf {
        self.base.join(name)
    }

    pub fn built_in(&mut self, name: &str, text: &str) -> String {
        self.texts.entry(built_in_key(name)).or_insert_with(|| text.into()).clone()
    }

    pub fn file(&mut self, name: &Path) -> Result<String> {
        let key = name.to_string_lossy();
        if !self.texts.contains_key(&*key) {
            self.texts.insert(key.to_string(), read_file(&self.path(name), MAX_DOCUMENT_BYTES)?);
        }
        Ok(self.texts[&*key].clone())
    }

    /// The pack that an option gives.
    pub fn given_pack(&mut self, input: &Input) -> Result<Arc<Pack>> {
        let name = input.name().to_string_lossy();
        match input.file() {
            Some(_) => self.pack(&name),
            None => Pack::parse(&input.read(MAX_DOCUMENT_BYTES)?, &name).map(Arc::new).map_err(|error| error.at(name)),
        }
    }

    /// The built-in pack of that name, or else the file at that path.
    pub fn pack(&mut self, name: &str) -> Result<Arc<Pack>> {
        if !self.packs.contains_key(name) {
            let pack = self.read_pack(name)?;
            self.packs.insert(name.into(), pack);
        }
        Ok(Arc::clone(&self.packs[name]))
    }

    /// The pack that a file in the directory `dir` names.
    pub fn pack_from(&mut self, dir: &Path, name: &str) -> Result<Arc<Pack>> {
        if built_in_pack(name).is_some() { self.pack(name) } else { self.pack(&with_slashes(&dir.join(name))) }
    }

    pub fn note(&mut self, name: &Path, notes: impl IntoIterator<Item = String>) {
        self.notes.extend(notes.into_iter().map(|note| format!("{}: {note}", text::display_name(name))));
    }

    /// What results on the files that were read must say.
    pub fn caveats(&self, is_grading: bool) -> BTreeSet<String> {
        self.packs.values().filter_map(|pack| pack.caveat_for(is_grading)).chain(self.notes.clone()).collect()
    }

    fn read_pack(&mut self, name: &str) -> Result<Arc<Pack>> {
        if let Some((name, text)) = built_in_pack(name) {
            // A stored run may have the text of an earlier release.
            let stored = self.texts.entry(built_in_key(name)).or_insert_with(|| text.into());
            return if stored == text { parsed_built_in(name) } else { Pack::parse(stored, name).map(Arc::new) };
        }
        let path = self.path(name.as_ref());
        require!(
            name.contains(['.', '/', '\\']) || name == "-" || self.texts.contains_key(name) || path.exists(),
            "{} is neither a built-in pack nor a file; {}",
            quote(name),
            suggestion(name, BUILT_IN_PACKS.map(|pack| pack.0))
        );
        let stem = printable(&path.file_stem().unwrap_or_default().to_string_lossy());
        let text = self.file(name.as_ref())?;
        self.parse_file(&text, &stem).map(Arc::new).map_err(|error| error.at(text::display_name(&path)))
    }

    /// A file that takes its rules from the built-in `haan` depends on that text too, so it is remembered. Where the
    /// remembered text is empty, no file takes those rules.
    fn parse_file(&mut self, text: &str, name: &str) -> Result<Pack> {
        let pack = Pack::parse(text, name)?;
        let (game, today) = built_in_pack(HAAN).expect("it is the name of a built-in pack");
        if pack.is_of_known_game() && self.built_in(game, today).is_empty() {
            return Pack::parse_knowing(text, name, || None);
        }
        Ok(pack)
    }
}

fn built_in_pack(name: &str) -> Option<(&'static str, &'static str)> {
    BUILT_IN_PACKS.into_iter().find(|(known, _)| known.eq_ignore_ascii_case(name))
}

/// Each is parsed only once, as that takes many times as long as playing a program does.
fn parsed_built_in(name: &str) -> Result<Arc<Pack>> {
    static PARSED: [OnceLock<Result<Arc<Pack>>>; BUILT_IN_PACKS.len()] = [const { OnceLock::new() }; _];
    let place = BUILT_IN_PACKS.iter().position(|pack| pack.0 == name).expect("it is the name of a built-in pack");
    PARSED[place].get_or_init(|| Pack::parse(BUILT_IN_PACKS[place].1, name).map(Arc::new)).clone()
}

/// The name under which a built-in text is remembered.
pub(crate) fn built_in_key(name: &str) -> String {
    format!("built-in {name}")
}
