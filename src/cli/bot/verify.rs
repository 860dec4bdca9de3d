use crate::cli::TimeLimit;
use crate::cli::console::Console;
use crate::error::{Error, Result, failed};
use crate::harness::packs;
use crate::input::text::{self, MAX_DOCUMENT_BYTES, printable};
use crate::lightbot::Pack;
use crate::lightbot::certificate::{Audit, Certificate};
use crate::lightbot::solve::SearchState;
use serde_json::json;
use std::path::{Path, PathBuf};

/// Check a certificate, and say what was and was not checked
#[derive(clap::Args)]
#[command(after_help = "Example:\n  lightlab bot verify results/code-hour/certificates/2-6.json --deep")]
pub(super) struct Args {
    /// A file written by `bot solve --certificate`, `run` or `reproduce`
    certificate: PathBuf,
    /// Also prove the lower bound again, with the reference search
    #[arg(long)]
    deep: bool,
    /// Hold the level against this pack; built-in levels always are
    #[arg(long, value_name = "NAME|FILE")]
    pack: Option<String>,
    #[command(flatten)]
    limit: TimeLimit,
}

impl Args {
    pub fn run(self, json: bool, console: &mut Console) -> Result<()> {
        let in_file = |error: Error| error.at(text::display_name(&self.certificate));
        let certificate = Certificate::parse(&text::read(&self.certificate, MAX_DOCUMENT_BYTES)?).map_err(in_file)?;
        let pack = self.pack.as_ref().map(|name| packs::load(name, Path::new(""))).transpose()?;
        let terms = certificate.terms().map_err(in_file)?;
        let outcome = self.verify(&certificate, pack.as_ref(), console);
        let Certificate { level, status, lower_bound, .. } = &certificate;
        match (&outcome, json) {
            (Ok(audit), true) => console.json(json!({
                "valid": true, "deep": self.deep, "level": level.id(), "status": status, "blocks": certificate.blocks,
                "lower_bound": lower_bound, "checked": audit.checked, "not_checked": audit.not_checked,
            })),
            (Err(failure), true) => console
                .json(json!({ "valid": false, "deep": self.deep, "level": level.id(), "reason": failure.to_string() })),
            (Ok(audit), false) => {
                console.line(format!(
                    "{} level {}: {status}, lower bound {lower_bound}, with {terms}",
                    printable(&certificate.pack),
                    level.id()
                ));
                console.lines(audit.checked.iter().map(|fact| format!("checked: {fact}")));
                console.lines(audit.not_checked.iter().map(|fact| format!("not checked: {fact}")));
            }
            (Err(_), false) => {}
        }
        outcome.map(drop).map_err(in_file)
    }

    fn verify(&self, certificate: &Certificate, pack: Option<&Pack>, console: &mut Console) -> Result<Audit> {
        let mut audit = certificate.audit(pack)?;
        let bound = format!("the lower bound, that no program of fewer than {} blocks wins", certificate.lower_bound);
        if self.deep {
            let again = console.watching("reference search", |watch| {
                certificate.search_again(SearchState::default(), &self.limit.start(), watch)
            })?;
            if !certificate.is_confirmed_by(&again)? {
                return Err(failed!(
                    "unfinished: in the time given, the reference search proved only a lower bound of {}",
                    again.lower_bound
                ));
            }
            audit.checked.push(format!("{bound}: the reference search proved it again"));
        } else {
            audit.not_checked.push(format!("{bound}: it is taken on trust (--deep proves it again)"));
        }
        audit.not_checked.push(
            "the counts of candidates and of optimal programs, and that the map and slots match the real game".into(),
        );
        Ok(audit)
    }
}
