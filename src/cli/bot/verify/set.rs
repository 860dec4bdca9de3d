//! The check of several certificates, and their totals.

use super::finding::{Checker, Finding, Outcome};
use super::show_scope;
use crate::cli::bot::listed;
use crate::cli::console::Console;
use crate::core::{Error, Result, counted, counted_as, failed, invalid, printable, require};
use crate::formats::certificate::Certificate;
use crate::formats::certificate::total::{Total, totals};
use crate::formats::certificate::verify::Depth;
use crate::formats::files;
use crate::harness::manifest;
use crate::harness::publish::CERTIFICATES;
use serde_json::{Value, json};
use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

pub(super) fn check(paths: &[PathBuf], checker: &Checker, json: bool, console: &mut Console) -> Result<()> {
    let files = files_of(paths, console)?;
    let mut findings = Vec::new();
    for file in &files {
        let finding = checker.check(file, console);
        if !json {
            let failure = finding.as_ref().map_or_else(|error| Some(error.clone()), Finding::failure);
            console.lines(finding.iter().filter(|finding| finding.audit.is_ok()).map(Finding::claim));
            console.caveats(failure);
        }
        findings.push(finding);
    }
    let sound: Vec<&Certificate> =
        findings.iter().flatten().filter(|finding| finding.audit.is_ok()).map(|finding| &finding.certificate).collect();
    let totals = totals(&sound, checker.pack);
    let (outcome, failure) = judge(&findings, &totals, paths.iter().any(|path| path.is_dir()));
    // A total beside a false certificate would be quoted without it.
    let totals = totals.ok().filter(|_| outcome != Outcome::Invalid).unwrap_or_default();
    let are_proved = findings.iter().flatten().all(|finding| finding.outcome() == Outcome::Valid);
    let (checked, not_checked) = if outcome == Outcome::Invalid {
        Default::default()
    } else {
        scope(&totals, &sound, are_proved.then_some(checker.depth))
    };
    if json {
        console.json(json!({
            "valid": outcome.valid(), "outcome": outcome, "deep": checker.depth == Depth::Deep,
            "total": if let [only] = &totals[..] { only.total } else { None }, "totals": totals,
            "checked": checked, "not_checked": not_checked, "reason": failure.as_ref().map(Error::to_string),
            "certificates": files.iter().zip(&findings).map(entry).collect::<Value>(),
        }));
    } else {
        show_scope(&checked, &not_checked, console);
        console.lines(totals.iter().map(|total| in_words(total, are_proved)));
    }
    failure.map_or(Ok(()), Err)
}

/// Each file once. A directory stands for its JSON files and those in its `certificates`, as a run has them.
fn files_of(paths: &[PathBuf], console: &mut Console) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in paths {
        if !path.is_dir() {
            files.push(path.clone());
            continue;
        }
        let before = files.len();
        for dir in [path.clone(), path.join(CERTIFICATES)].iter().filter(|dir| dir.is_dir()) {
            let entries = dir.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
            let mut found: Vec<PathBuf> =
                entries.map_err(|cause| invalid!("cannot read {}: {cause}", dir.display()))?;
            found.retain(|file| is_meant_as_certificate(file));
            found.sort();
            leave_out_earlier(dir, &mut found, console)?;
            files.extend(found);
        }
        require!(
            files.len() > before,
            "{} has no certificate; give a run of bot-optimum, or a directory of their .json files",
            path.display()
        );
    }
    let mut seen = HashSet::new();
    files.retain(|file| seen.insert(file.canonicalize().unwrap_or_else(|_| file.clone())));
    Ok(files)
}

/// The `certificates` of a run are those that its manifest names. Any others there are from before it was extended.
fn leave_out_earlier(dir: &Path, files: &mut Vec<PathBuf>, console: &mut Console) -> Result<()> {
    let run = dir.ends_with(CERTIFICATES).then(|| manifest::recorded(files::parent(dir))).transpose()?.flatten();
    let Some(run) = run.filter(|run| run.sha256.keys().any(|name| name.starts_with(CERTIFICATES))) else {
        return Ok(());
    };
    let is_named = |file: &PathBuf| {
        run.sha256.contains_key(&format!("{CERTIFICATES}/{}", file.file_name().unwrap_or_default().display()))
    };
    let earlier = Vec::from_iter(files.extract_if(.., |file| !is_named(file)));
    console.caveats(earlier.first().map(|first| {
        let certificates = counted_as(earlier.len() as u64, "certificate is", "certificates are");
        format!("{certificates} left out, such as {}, as the run's table does not have its row", first.display())
    }));
    Ok(())
}

/// Any other JSON file counts, so that a damaged certificate is not passed over.
fn is_meant_as_certificate(file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_manifest = || name.starts_with("manifest") && !files::parent(file).ends_with(CERTIFICATES);
    name.ends_with(".json") && !name.starts_with('.') && !is_manifest() && !file.is_dir()
}

/// The worst outcome, and the error that it ends in.
fn judge(findings: &[Result<Finding>], totals: &Result<Vec<Total>>, must_cover: bool) -> (Outcome, Option<Error>) {
    let all = findings.len();
    let unreadable = findings.iter().filter(|finding| finding.is_err()).count();
    let count = |outcome| findings.iter().flatten().filter(|finding| finding.outcome() == outcome).count();
    let (outcome, failure) = match (totals, count(Outcome::Invalid), count(Outcome::Unfinished)) {
        _ if unreadable > 0 => {
            (Outcome::Invalid, invalid!("{unreadable} of the {all} files cannot be read as certificates"))
        }
        (_, invalid @ 1.., _) => (Outcome::Invalid, failed!("{invalid} of the {all} certificates are invalid")),
        (Err(conflict), ..) => (Outcome::Invalid, conflict.clone()),
        (Ok(totals), _, unfinished) => match totals.iter().find_map(gap_in).filter(|_| must_cover) {
            Some(gap) => (Outcome::Incomplete, gap),
            None if count(Outcome::Replayed) > 0 => return (Outcome::Replayed, None),
            None if unfinished == 0 => return (Outcome::Valid, None),
            None => (Outcome::Unfinished, failed!("the check of {unfinished} of the {all} certificates is unfinished")),
        },
    };
    (outcome, Some(failure))
}

/// Why the certificates of a total are not known to cover their pack, if they should be.
fn gap_in(total: &Total) -> Option<Error> {
    let Total { pack, terms, missing, unlike_built_in, .. } = total;
    match missing {
        Some(missing) if !missing.is_empty() => Some(failed!(
            "{} is not covered with {terms}: it lacks {}. To check only some levels, name their files",
            printable(pack),
            listed(missing)
        )),
        None if !unlike_built_in.is_empty() => Some(failed!(
            "{pack} is not covered: the built-in pack differs on {}. If these are of a pack file, give it with --pack",
            listed(unlike_built_in)
        )),
        _ => None,
    }
}

/// What was checked, and what was not. `proved_at` is the depth at which every lower bound was proved, if it was.
fn scope(
    totals: &[Total],
    certificates: &[&Certificate],
    proved_at: Option<Depth>,
) -> (Vec<String>, Vec<&'static str>) {
    let mut checked = vec!["each level's hash, witness and census".into()];
    let mut not_checked = Vec::new();
    if totals.iter().all(|total| total.missing.is_some()) {
        checked.push("each level is the one in its pack".into());
    } else {
        not_checked.push("that the levels are those of their pack, and all of them (give --pack to compare)");
    }
    if let Some(depth) = proved_at {
        let searches = Vec::from_iter(BTreeSet::from_iter(certificates.iter().map(|one| one.checker(depth).name())));
        checked.push(format!("every lower bound, by the {} search or from the map", searches.join(" or the ")));
        not_checked.extend(BTreeSet::from_iter(certificates.iter().filter_map(|one| one.lacks_second_opinion(depth))));
    } else {
        not_checked.push("the lower bounds, which are proved again without --quick and with enough time");
    }
    not_checked
        .push("the counts of candidates and of optimal programs, and that the maps and slots match the real game");
    (checked, not_checked)
}

fn entry((file, finding): (&PathBuf, &Result<Finding>)) -> Value {
    let mut object = match finding {
        Ok(finding) => finding.to_json(),
        Err(error) => json!({ "valid": false, "outcome": Outcome::Invalid, "reason": error.to_string() }),
    };
    object["file"] = json!(file.to_string_lossy());
    object
}

fn in_words(total: &Total, is_proved: bool) -> String {
    let Total { pack, terms, levels, missing, bounded, unsolvable, unlike_built_in, lower_bound, .. } = total;
    let covered = match missing {
        Some(missing) => format!("{levels} of {}", counted((levels + missing.len()) as u64, "level")),
        None => format!("{levels} of its levels"),
    };
    let sum = if total.total.is_some() { "total" } else { "sum" };
    let at_least = if bounded.is_empty() { "" } else { "at least " };
    let mut line = format!(
        "{}, {covered}, with {terms}: {sum} {at_least}{}",
        printable(pack),
        counted(*lower_bound as u64, "block")
    );
    if !is_proved {
        line += ", as the certificates state";
    }
    let remarks = [
        ("only bounded", bounded),
        ("unsolvable, and left out", unsolvable),
        ("not as in the built-in pack of this name", unlike_built_in),
    ];
    for (what, ids) in remarks {
        if !ids.is_empty() {
            line += &format!("; {what}: {}", listed(ids));
        }
    }
    line
}
