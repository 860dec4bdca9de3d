use super::console::Console;
use crate::core::Result;
use crate::formats::files;
use crate::formats::pack::BUILT_IN_PACKS;
use crate::formats::sheet::PLAYERS_PROGRAMS;
use crate::harness::built_in::{OTHERS, REPRODUCE};
use crate::harness::claims::BUILT_IN_LEDGER;
use std::path::PathBuf;

/// Write out the built-in specs, packs and claims as starting points; existing files are kept
#[derive(clap::Args)]
#[command(after_help = "Example:\n  lightlab init my-study")]
pub(super) struct Args {
    /// Where experiments/ and data/ go
    #[arg(default_value = ".")]
    dir: PathBuf,
}

impl Args {
    pub fn run(self, console: &mut Console) -> Result<()> {
        let specs = REPRODUCE.iter().chain(OTHERS).map(|(name, text)| (format!("experiments/{name}.toml"), *text));
        let data = BUILT_IN_PACKS
            .into_iter()
            .chain([("claims", BUILT_IN_LEDGER)])
            .map(|(name, text)| (format!("data/{name}.toml"), text));
        let others =
            [("README.md", include_str!("../../data/README.md")), ("screenshot-programs.csv", PLAYERS_PROGRAMS)]
                .map(|(name, text)| (format!("data/{name}"), text));
        for (name, text) in specs.chain(data).chain(others) {
            let path = self.dir.join(name);
            if path.symlink_metadata().is_ok() {
                console.line(format!("kept  {}", path.display()));
            } else {
                files::publish(&path, text.as_bytes())?;
                console.line(format!("wrote {}", path.display()));
            }
        }
        Ok(())
    }
}
