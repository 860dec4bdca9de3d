//! `init`

use crate::core::{Monitor, Result};
use crate::formats::files;
use crate::formats::pack::BUILT_IN_PACKS;
use crate::formats::sheet::PLAYERS_PROGRAMS;
use crate::harness::built_in::{OTHERS, REPRODUCE};
use crate::harness::claims::BUILT_IN_LEDGER;
use crate::lab::request::Request;
use schemars::JsonSchema;
use serde::Serialize;
use std::fmt::{self, Display};
use std::path::PathBuf;

/// Write out the built-in specs, packs and claims as starting points; existing files are kept
#[derive(Debug, Clone, Default, clap::Args)]
#[command(after_help = "Example:\n  lightlab init my-study")]
pub struct InitRequest {
    /// Where experiments/ and data/ go [default: .]
    pub dir: Option<PathBuf>,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct InitAnswer {
    /// Each file, and whether it was there already.
    pub files: Vec<(PathBuf, bool)>,
}

impl Request for InitRequest {
    type Answer = InitAnswer;

    fn compute(&self, _: &Monitor) -> Result<InitAnswer> {
        let specs = REPRODUCE.iter().chain(OTHERS).map(|(name, text)| (format!("experiments/{name}.toml"), *text));
        let data = BUILT_IN_PACKS.into_iter().chain([("claims", BUILT_IN_LEDGER)]);
        let data = data.map(|(name, text)| (format!("data/{name}.toml"), text));
        let others =
            [("README.md", include_str!("../../../data/README.md")), ("screenshot-programs.csv", PLAYERS_PROGRAMS)]
                .map(|(name, text)| (format!("data/{name}"), text));
        let mut files = Vec::new();
        for (name, text) in specs.chain(data).chain(others) {
            let path = self.dir.as_deref().unwrap_or(".".as_ref()).join(name);
            let is_kept = path.symlink_metadata().is_ok();
            if !is_kept {
                files::publish(&path, text.as_bytes())?;
            }
            files.push((path, is_kept));
        }
        Ok(InitAnswer { files })
    }
}

impl Display for InitAnswer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let verb = |is_kept| if is_kept { "kept " } else { "wrote" };
        self.files.iter().try_for_each(|(path, is_kept)| writeln!(f, "{} {}", verb(*is_kept), path.display()))
    }
}
