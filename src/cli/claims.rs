use super::TimeLimit;
use super::console::Console;
use crate::core::{Result, printable};
use crate::formats::sources::Sources;
use crate::harness::claims::{Ledger, RECHECK};
use std::path::PathBuf;

/// Decide published claims by computation; a refuted claim is a finding, not an error
#[derive(clap::Args)]
#[command(after_help = "Example:\n  lightlab claims code-hour/2-6 lights-9")]
pub(super) struct Args {
    /// The claims to decide [default: all]
    #[arg(value_name = "ID")]
    ids: Vec<String>,
    /// A ledger of your own, in place of the built-in one
    #[arg(long, value_name = "FILE")]
    ledger: Option<PathBuf>,
    #[command(flatten)]
    limit: TimeLimit,
}

impl Args {
    pub fn run(self, console: &mut Console) -> Result<()> {
        let ledger = Ledger::load(self.ledger.as_deref(), &mut Sources::default())?;
        let chosen: Vec<_> = self.ids.iter().map(|id| ledger.find(id)).collect::<Result<_>>()?;
        let chosen = if chosen.is_empty() { ledger.claims.iter().collect() } else { chosen };
        chosen.iter().try_for_each(|claim| ledger.admit(claim))?;
        for claim in chosen {
            let ruling = console.busy(&printable(&claim.id), || ledger.decide(claim, &self.limit.start()))?;
            let lines = [
                format!("{}: {}", claim.id, ruling.verdict),
                format!("  claim     {}", claim.claim),
                format!("  claimed   {}", claim.claimed),
                format!("  measured  {}", ruling.measured),
                format!("  evidence  {}", ruling.evidence.split(RECHECK).next().unwrap_or_default()),
            ];
            console.lines(lines.map(|line| printable(&line)));
        }
        Ok(())
    }
}
