//! `bot solve`

use super::level::LevelOptions;
use crate::core::{Monitor, Result, counted, counted_as};
use crate::formats::bot_options::SearchOptions;
use crate::formats::certificate::{Certificate, Limits};
use crate::formats::columns::aligned;
use crate::formats::files;
use crate::formats::options::TimeLimit;
use crate::formats::text::MAX_DOCUMENT_BYTES;
use crate::lab::drawing::{DrawOptions, Illustration, with_animation};
use crate::lab::request::Request;
use crate::lightbot::interpreter::replay;
use crate::lightbot::solve::{CensusRow, Purpose, Status, solve_for};
use crate::lightbot::{Engine, Level, Program, Solution, Verdict};
use schemars::JsonSchema;
use serde::Serialize;
use std::fmt::{self, Display};
use std::path::{Path, PathBuf};

/// Find the fewest blocks that win a level
#[derive(Debug, Clone, Default, clap::Args)]
#[command(after_help = "Examples:
  lightlab bot solve 2-6 --all
  lightlab bot solve 2-6 --max-passes 21 --certificate 2-6.json
  lightlab bot solve 2-6 --slots 12,8,8,8 --light set --max-drop 1 --max-steps 100")]
#[command(mut_arg("draw", with_animation))]
pub struct SolveRequest {
    #[command(flatten)]
    pub level: LevelOptions,
    #[command(flatten)]
    pub search: SearchOptions,
    #[command(flatten)]
    pub limit: TimeLimit,
    /// Show the work done on each program size
    #[arg(long)]
    pub census: bool,
    /// Write a certificate for `bot verify`
    #[arg(long, value_name = "FILE")]
    pub certificate: Option<PathBuf>,
    #[command(flatten)]
    pub drawing: DrawOptions,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct SolveAnswer {
    pub level: String,
    pub status: Status,
    /// The optimum, if it is proved.
    pub blocks: Option<usize>,
    pub program: Option<Program>,
    /// No program with fewer blocks wins.
    pub lower_bound: usize,
    pub passes: Option<usize>,
    pub census: Vec<CensusRow>,
    pub steps: Option<u64>,
    pub pack: String,
    pub limits: Limits,
    pub engine: Engine,
    pub caveat: Option<String>,
    /// Why the level is unsolvable.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    #[serde(flatten)]
    pub all: Option<OptimalPrograms>,
    #[serde(skip)]
    pub certificate: Certificate,
    #[serde(skip)]
    searched: Level,
    #[serde(skip)]
    shows_census: bool,
}

/// Both are None if the search was cut short.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct OptimalPrograms {
    pub optimal_programs: Option<usize>,
    pub programs: Option<Vec<Program>>,
}

impl Request for SolveRequest {
    type Answer = SolveAnswer;

    fn compute(&self, monitor: &Monitor) -> Result<SolveAnswer> {
        let (pack, level) = self.level.load(monitor)?;
        self.drawing.check_is_not("the pack", self.level.game.pack.file())?;
        if let Some(path) = &self.certificate {
            files::check_is_not("--certificate", path, "the pack", self.level.game.pack.file())?;
            self.drawing.check_is_not("the certificate", Some(path))?;
            files::check_writable(path)?;
        }
        let options = self.search.options();
        let engine = options.engine.on(&level);
        if options.engine == Engine::Reference && engine == Engine::General {
            monitor.warn(["the reference search knows only the classic game, so the general search runs"]);
        }
        let title = format!("level {}", level.id());
        let stop = monitor.stop_after(self.limit.time_limit);
        let solution = monitor.search(&title, &stop, |job| solve_for(Purpose::Answer, &level, &options, job));
        let certificate = Certificate::new(&pack, &level, &options, &solution)?;
        let Solution { verdict, lower_bound, optimal_programs: programs, census, .. } = solution;
        let outcome = verdict.program().map(|program| replay(&level, program)).transpose()?;
        Ok(SolveAnswer {
            level: level.id().into(),
            status: certificate.status,
            blocks: certificate.blocks,
            program: verdict.program().cloned(),
            lower_bound,
            passes: outcome.as_ref().map(|outcome| outcome.passes),
            census,
            steps: outcome.map(|outcome| outcome.steps),
            pack: pack.name().into(),
            limits: certificate.limits,
            engine,
            caveat: pack.caveat(),
            reason: if let Verdict::Unsolvable(reason) = verdict { Some(reason) } else { None },
            all: options.all.then(|| OptimalPrograms { optimal_programs: programs.as_ref().map(Vec::len), programs }),
            certificate,
            searched: level,
            shows_census: self.census,
        })
    }

    fn illustration(answer: &SolveAnswer) -> Option<Illustration<'_>> {
        Some(Illustration::of_level(&answer.searched, answer.program.as_ref()))
    }

    fn finish(&self, answer: &SolveAnswer, monitor: &Monitor) -> Result<()> {
        if let Some(path) = &self.certificate {
            let is_ours =
                |_: &Path| files::beginning(path, MAX_DOCUMENT_BYTES).is_some_and(|there| Certificate::is_one(&there));
            let json = answer.certificate.to_json();
            monitor.warn(files::publish_over(path, is_ours, files::bytes_to(path, json.as_bytes()))?.1);
        }
        self.drawing.draw(|| Self::illustration(answer), monitor)
    }
}

impl Display for SolveAnswer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let blocks = counted(self.lower_bound as u64, "block");
        let passes = counted_as(self.passes.unwrap_or(0) as u64, "pass", "passes");
        let verdict = match (&self.program, &self.reason) {
            (Some(program), _) => format!("optimal, {blocks}: {program} ({passes})"),
            (_, Some(reason)) => format!("unsolvable: {reason}"),
            _ => format!("bounded: a limit stopped the search; any win needs at least {blocks}"),
        };
        writeln!(f, "level {}: {verdict}\nwith {}", self.level, self.certificate.terms())?;
        match self.all.as_ref().map(|all| &all.programs) {
            Some(Some(programs)) => {
                writeln!(f, "optimal programs: {}", programs.len())?;
                programs.iter().try_for_each(|program| writeln!(f, "  {program}"))?;
            }
            Some(None) => writeln!(f, "the optimal programs are not counted, as the search was cut short")?,
            None => {}
        }
        if self.shows_census {
            let headings =
                [("blocks", true), ("program space", true), ("candidates", true), ("solutions", true), ("", false)];
            let rows = self.census.iter().map(|row| {
                let partial = if row.exhausted { "" } else { "(not exhausted)" };
                let cells: [&dyn ToString; 5] =
                    [&row.blocks, &row.program_space, &row.candidates, &row.solutions, &partial];
                cells.map(ToString::to_string).into()
            });
            writeln!(f, "{}", aligned(&headings, rows).join("\n"))?;
        }
        Ok(())
    }
}
