mod finding;
mod set;

use crate::cli::TimeLimit;
use crate::cli::console::Console;
use crate::core::Result;
use crate::formats::certificate::verify::Depth;
use crate::formats::sources::Sources;
use crate::lightbot::Pack;
use finding::{Checker, Finding};
use std::fmt::Display;
use std::path::PathBuf;

/// Prove certificates again, add them up, and say what was and was not checked
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  lightlab bot verify results/code-hour\n  lightlab bot verify results/code-hour/certificates/2-6.json --deep"
)]
pub(super) struct Args {
    /// Certificates; or directories of them, such as a run of bot-optimum, which must then cover the pack
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Prove the lower bounds with a second search: the reference one, or beyond the classic game the general one
    #[arg(long)]
    deep: bool,
    /// Only replay the witnesses, and take the lower bounds on trust; the outcome is then `replayed`, never `valid`
    #[arg(long, conflicts_with = "deep")]
    quick: bool,
    /// Hold the levels against this pack; built-in levels always are
    #[arg(long, value_name = "NAME|FILE")]
    pack: Option<String>,
    #[command(flatten)]
    limit: TimeLimit,
}

impl Args {
    pub fn run(self, json: bool, console: &mut Console) -> Result<()> {
        let pack = self.pack.as_ref().map(|name| Sources::default().pack(name)).transpose()?;
        let depth = match (self.quick, self.deep) {
            (true, _) => Depth::Quick,
            (_, true) => Depth::Deep,
            _ => Depth::Usual,
        };
        let checker = Checker { pack: pack.as_deref(), depth, stop: self.limit.start() };
        let outcome = match &self.paths[..] {
            [file] if !file.is_dir() => show(&checker.check(file, console)?, json, console),
            paths => set::check(paths, &checker, json, console),
        };
        console.caveats(checker.pack.and_then(Pack::caveat));
        outcome
    }
}

fn show(finding: &Finding, json: bool, console: &mut Console) -> Result<()> {
    if json {
        console.json(finding.to_json());
    } else if let Ok(audit) = &finding.audit {
        console.line(finding.claim());
        show_scope(&audit.checked, &audit.not_checked, console);
    }
    finding.failure().map_or(Ok(()), Err)
}

fn show_scope(checked: &[impl Display], not_checked: &[impl Display], console: &mut Console) {
    console.lines(checked.iter().map(|fact| format!("checked: {fact}")));
    console.lines(not_checked.iter().map(|fact| format!("not checked: {fact}")));
}
