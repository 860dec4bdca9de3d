use crate::cli::TimeLimit;
use crate::cli::console::Console;
use crate::error::{Error, Result, failed};
use crate::input::text::{self, MAX_DOCUMENT_BYTES, printable};
use crate::lightbot::Pack;
use crate::lightbot::certificate::Certificate;
use crate::sources::Sources;
use serde_json::json;
use std::path::PathBuf;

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
        let pack = self.pack.as_ref().map(|name| Sources::default().pack(name)).transpose()?;
        let terms = certificate.terms().map_err(in_file)?;
        let outcome = console.watching("reference search", &self.limit.start(), |job| {
            certificate.verify(pack.as_deref(), self.deep.then_some(job))
        });
        let Certificate { level, status, lower_bound, limits, .. } = &certificate;
        let (valid, word) = match &outcome {
            Ok(audit) if audit.unfinished.is_some() => (None, "unfinished"),
            Ok(_) => (Some(true), "valid"),
            Err(_) => (Some(false), "invalid"),
        };
        if json {
            let mut object = json!({
                "valid": valid, "outcome": word, "deep": self.deep, "pack": certificate.pack, "level": level.id(),
                "limits": limits,
                "status": status, "blocks": certificate.blocks, "lower_bound": lower_bound,
            });
            if let Ok(audit) = &outcome {
                (object["checked"], object["not_checked"]) = (json!(audit.checked), json!(audit.not_checked));
            }
            if let Some(reason) =
                outcome.as_ref().map_or_else(|failure| Some(failure.to_string()), |audit| audit.unfinished.clone())
            {
                object["reason"] = json!(reason);
            }
            console.json(object);
        } else if let Ok(audit) = &outcome {
            let pack = printable(&certificate.pack);
            console.line(format!("{pack} level {}: {status}, lower bound {lower_bound}, with {terms}", level.id()));
            console.lines(audit.checked.iter().map(|fact| format!("checked: {fact}")));
            console.lines(audit.not_checked.iter().map(|fact| format!("not checked: {fact}")));
        }
        console.caveats(pack.as_deref().and_then(Pack::caveat));
        outcome.and_then(|audit| audit.unfinished.map_or(Ok(()), |reason| Err(failed!("{reason}")))).map_err(in_file)
    }
}
