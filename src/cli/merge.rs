use super::console::Console;
use crate::core::{Result, counted, counted_as, failed};
use crate::formats::pack::correction;
use crate::harness::edition;
use crate::harness::merge::merge;
use crate::harness::publish::{EARLIER_CERTIFICATES, Published};
use crate::harness::spec::Spec;
use std::path::{Path, PathBuf};

/// Join the finished shards of a spec into DIR/table.csv
#[derive(clap::Args)]
#[command(after_help = "Example:\n  lightlab merge experiments/rank-rectangles.toml --out runs/rank")]
pub(super) struct Args {
    #[command(flatten)]
    target: Target,
}

/// A spec and its run directory.
#[derive(clap::Args)]
pub(super) struct Target {
    /// A TOML spec; `lightlab init` writes some to start from
    pub spec: PathBuf,
    /// The run directory [default: runs/ and the spec's name]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

impl Target {
    pub fn open(&self, console: &mut Console) -> Result<(Spec, PathBuf)> {
        let default = || Path::new("runs").join(self.spec.file_stem().unwrap_or_default());
        let spec = console.busy("reading the spec", || Spec::read(&self.spec))?;
        console.caveats(&spec.caveats);
        Ok((spec, self.out.clone().unwrap_or_else(default)))
    }
}

impl Args {
    pub fn run(self, console: &mut Console) -> Result<()> {
        let (spec, dir) = self.target.open(console)?;
        let spec = as_begun(spec, &dir, console)?;
        finish(&spec, &dir, console).and_then(|published| announce(published, console))
    }
}

/// The spec with the built-in levels, the claims and the prices that the run in `dir` began with.
pub(super) fn as_begun(spec: Spec, dir: &Path, console: &mut Console) -> Result<Spec> {
    let Some(earlier) = edition::of_checkpoint(&spec, dir)? else { return Ok(spec) };
    if earlier.study.sources != spec.study.sources {
        console.caveat(
            "this run keeps the built-in levels and claims that it began with; `run --extend` takes this release's",
        );
    }
    console.caveats(earlier.left_out.iter().map(|reason| format!("left out: {reason}")));
    let corrections = edition::corrections(&earlier.study.sources);
    console.caveats(correction::in_words(corrections).map(|slots| format!("it has {slots}")));
    Ok(earlier)
}

pub(super) fn finish(spec: &Spec, dir: &Path, console: &mut Console) -> Result<Published> {
    console.busy("writing the table", || merge(spec, dir))
}

pub(super) fn announce(published: Published, console: &mut Console) -> Result<()> {
    let Published { rows, bounded_rows, sampled_rows, empty_units, .. } = published;
    let unproved = [
        (bounded_rows, ["of them is only a bound", "of them are only bounds"]),
        (sampled_rows, ["of them comes from a sample", "of them come from a sample"]),
        (empty_units, ["unit ran out of time before it had a row", "units ran out of time before they had a row"]),
    ];
    let unproved =
        unproved.iter().filter(|(count, _)| *count > 0).map(|&(count, [one, several])| counted_as(count, one, several));
    let written = format!("wrote {} to {}", counted(rows, "row"), published.table.display());
    console.line(Vec::from_iter([written].into_iter().chain(unproved)).join("; "));
    #[cfg(feature = "report")]
    if published.is_changed {
        super::report::follow_table(crate::formats::files::parent(&published.table), console);
    }
    review(published, console)
}

/// Tells of anything unusual about a new table, and fails if a check within it did.
pub(super) fn review(published: Published, console: &mut Console) -> Result<()> {
    console.caveats(&published.set_aside);
    if published.moved_certificates > 0 {
        let certificates = counted_as(published.moved_certificates, "certificate is", "certificates are");
        console.caveat(format!("{certificates} not of this table, and now in {EARLIER_CERTIFICATES}/ beside it"));
    }
    if let [first, ..] = &published.missing_files[..] {
        console.caveat(format!(
            "the table that rows were kept from lacked {}, such as {first}; only a run into a new directory \
             makes them again",
            counted(published.missing_files.len() as u64, "file")
        ));
    }
    if published.failures.is_empty() { Ok(()) } else { Err(failed!("{}", published.failures.join("\n"))) }
}
