//! The check of one certificate file.

use crate::cli::console::Console;
use crate::core::{Error, Result, Stop, failed, printable};
use crate::formats::certificate::Certificate;
use crate::formats::certificate::verify::{Audit, Depth};
use crate::formats::text::{self, MAX_DOCUMENT_BYTES};
use crate::lightbot::Pack;
use serde::Serialize;
use serde_json::{Value, json};
use std::path::Path;

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Outcome {
    Valid,
    /// All holds that needs no search, and the lower bound is taken on trust.
    Replayed,
    Unfinished,
    /// A directory lacks some level of its pack.
    Incomplete,
    Invalid,
}

impl Outcome {
    pub fn valid(self) -> Option<bool> {
        (self != Self::Unfinished && self != Self::Replayed).then_some(self == Self::Valid)
    }
}

pub(super) struct Checker<'a> {
    pub pack: Option<&'a Pack>,
    pub depth: Depth,
    pub stop: Stop,
}

pub(super) struct Finding {
    pub certificate: Certificate,
    pub audit: Result<Audit>,
    file: String,
    terms: String,
    depth: Depth,
}

impl Checker<'_> {
    /// It is an error only if the file cannot be read as a certificate.
    pub fn check(&self, path: &Path, console: &mut Console) -> Result<Finding> {
        let file = printable(&text::display_name(path));
        let certificate =
            Certificate::parse(&text::read(path, MAX_DOCUMENT_BYTES)?).map_err(|error| error.at(&file))?;
        let terms = certificate.terms();
        let title = format!("{} search of level {}", certificate.checker(self.depth).name(), certificate.level.id());
        let audit = console.watching(&title, &self.stop, |job| certificate.verify(self.pack, self.depth, job));
        Ok(Finding { certificate, audit, file, terms, depth: self.depth })
    }
}

impl Finding {
    pub fn outcome(&self) -> Outcome {
        match &self.audit {
            Ok(audit) if audit.unfinished.is_some() => Outcome::Unfinished,
            Ok(_) if self.depth == Depth::Quick => Outcome::Replayed,
            Ok(_) => Outcome::Valid,
            Err(_) => Outcome::Invalid,
        }
    }

    /// What the certificate says, with the limits that it holds under.
    pub fn claim(&self) -> String {
        let Certificate { pack, level, status, lower_bound, .. } = &self.certificate;
        format!("{} level {}: {status}, lower bound {lower_bound}, with {}", printable(pack), level.id(), self.terms)
    }

    fn reason(&self) -> Option<Error> {
        match &self.audit {
            Ok(audit) => audit.unfinished.as_ref().map(|reason| failed!("{reason}")),
            Err(failure) => Some(failure.clone()),
        }
    }

    pub fn failure(&self) -> Option<Error> {
        self.reason().map(|reason| reason.at(&self.file))
    }

    pub fn to_json(&self) -> Value {
        let Certificate { pack, level, status, blocks, lower_bound, limits, .. } = &self.certificate;
        let mut object = json!({
            "valid": self.outcome().valid(), "outcome": self.outcome(), "deep": self.depth == Depth::Deep, "pack": pack,
            "level": level.id(), "limits": limits, "status": status, "blocks": blocks, "lower_bound": lower_bound,
        });
        if let Ok(audit) = &self.audit {
            (object["checked"], object["not_checked"]) = (json!(audit.checked), json!(audit.not_checked));
        }
        if let Some(reason) = self.reason() {
            object["reason"] = json!(reason.to_string());
        }
        object
    }
}
