//! `lights-graphs`: how many of all the unlabelled graphs on n vertices have each nullity. nauty lists them.

use crate::core::{Job, RULES, Result, Stage, StageRole, Stop, counted_as, failed, invalid};
use crate::formats::cells::parse_row;
use crate::formats::graph::Stream;
use crate::formats::{files, range};
use crate::harness::kind::{Kind, Register};
use crate::harness::question::{Context, Question, UnitAnswer};
use crate::harness::row::Row;
use crate::harness::standing::{Standing, Uncertain};
use crate::lights_out::rules::RuleOptions;
use crate::lights_out::{Rules, unlabelled};
use csv::StringRecord;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

inventory::submit!(Register(|| {
    vec![Kind::new::<GraphsRow, _, _>("lights-graphs", ask).without(&["torus", "shape", "pattern"])]
}));

/// There are 165 billion graphs on 12 vertices, which is work for a cluster.
const MAX_VERTICES: usize = 12;
const GRAPHS_PER_PART: u64 = 200_000;
/// Debian's name for the program, and nauty's own.
const GENG_NAMES: [&str; 2] = ["nauty-geng", "geng"];

#[derive(clap::Args)]
struct FamilyOptions {
    #[arg(long, help_heading = RULES)]
    connected: bool,
    #[command(flatten)]
    rules: RuleOptions,
    #[arg(long, value_parser = |text: &str| range::parse(text, 1..=MAX_VERTICES))]
    vertices: RangeInclusive<usize>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct GraphsRow {
    pub vertices: usize,
    pub nullity: u64,
    pub graphs: u64,
    pub out_of: u64,
    /// False where a time limit left some graphs unseen.
    pub complete: bool,
}

impl Row for GraphsRow {
    const TITLE: &'static str = "Unlabelled graphs by their nullity";
    const KEYS: usize = 2;
    const VALUE: &'static str = "graphs";
    const UNCERTAIN: &'static [Uncertain<Self>] = &[
        Uncertain::value("graphs", |row| Standing::counted(row.graphs, row.complete)),
        Uncertain::value("out_of", |row| Standing::counted(row.out_of, row.complete)),
    ];
    const PROOF: &'static str = "complete";
}

#[derive(Serialize)]
struct Family {
    vertices: usize,
    connected: bool,
    rules: Rules,
}

fn ask(FamilyOptions { connected, rules, vertices }: FamilyOptions, _: &mut Context) -> Result<Vec<Family>> {
    let rules = rules.rules()?;
    Ok(vertices.map(|vertices| Family { vertices, connected, rules }).collect())
}

impl Question for Family {
    fn label(&self) -> String {
        counted_as(self.vertices as u64, "vertex", "vertices")
    }

    fn cost(&self, _: bool) -> u64 {
        2000 + self.estimated_count() * if self.rules.states == 2 { 1 } else { 10 }
    }

    fn answer(&self, job: &mut Job) -> Result<UnitAnswer> {
        let geng = find_geng()?;
        let parts = self.estimated_count().div_ceil(GRAPHS_PER_PART);
        let stop = job.stop;
        // Another build of nauty may put a graph in another part.
        let split = format!("{parts} {}", files::sha256_of_file(&geng)?);
        let stage = Stage { name: "listing graphs".into(), split, parts, role: StageRole::Only };
        let (counts, complete) = job.try_fold(&stage, |part| self.count(&geng, &format!("{part}/{parts}"), stop))?;
        let vertices = self.vertices;
        let out_of = counts.values().sum();
        let known = if self.connected { unlabelled::connected(vertices) } else { unlabelled::all(vertices) };
        if complete && u128::from(out_of) != known {
            return Err(failed!(
                "{} listed {out_of} of the {known} graphs, though it ended without an error; check that program, and \
                 if the count stays short, run into another --out",
                geng.display()
            ));
        }
        let row = |nullity| GraphsRow {
            vertices,
            nullity,
            graphs: counts.get(&nullity).copied().unwrap_or(0),
            out_of,
            complete,
        };
        Ok(UnitAnswer::of((0..=vertices as u64).map(row)))
    }

    fn owns(&self, record: &StringRecord) -> Result<bool> {
        Ok(parse_row::<GraphsRow>(record)?.vertices == self.vertices)
    }
}

impl Family {
    /// Few graphs have any symmetry, so there are not many more than the labelled ones over the labellings.
    fn estimated_count(&self) -> u64 {
        let labelled = 1u128 << (self.vertices * (self.vertices - 1) / 2);
        (labelled / (1..=self.vertices as u128).product::<u128>()) as u64
    }

    fn count(&self, geng: &Path, share: &str, stop: &Stop) -> Result<BTreeMap<u64, u64>> {
        let mut command = Command::new(geng);
        command.arg(if self.connected { "-qc" } else { "-q" }).arg(self.vertices.to_string()).arg(share);
        let cannot_run = |cause| failed!("cannot run {}: {cause}", geng.display());
        let mut child = command.stdin(Stdio::null()).stdout(Stdio::piped()).spawn().map_err(cannot_run)?;
        let listing = Stream::new(geng.display().to_string(), child.stdout.take().expect("it is piped"));
        let mut counts = vec![0; MAX_VERTICES + 1];
        let read = listing.by_chunks(|entries| {
            for entry in entries {
                let small = entry.small_rank(self.rules).map(|(_, nullity)| Ok(nullity));
                let nullity = small.unwrap_or_else(|| entry.puzzle(self.rules)?.rank().map(|rank| rank.nullity()))?;
                *counts.get_mut(nullity).ok_or_else(|| entry.at_line(failed!("it has too many vertices")))? += 1;
            }
            Ok(!stop.requested())
        });
        let status = child.wait().map_err(cannot_run)?;
        read?;
        status
            .success()
            .then(|| (0..).zip(counts).collect())
            .ok_or_else(|| failed!("{} ended with {status}", geng.display()))
    }
}

fn find_geng() -> Result<PathBuf> {
    let dirs: Vec<PathBuf> = std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default()).collect();
    let file_names = GENG_NAMES.map(|name| format!("{name}{}", std::env::consts::EXE_SUFFIX));
    let mut paths = file_names.iter().flat_map(|name| dirs.iter().map(move |dir| dir.join(name)));
    paths.find(|path| path.is_file()).ok_or_else(|| {
        invalid!("neither nauty-geng nor geng is on PATH; install nauty, as with `apt install nauty`, and run again")
    })
}
