use super::LevelChoice;
use crate::cli::TimeLimit;
use crate::cli::console::Console;
use crate::cli::drawing::BotDrawing;
use crate::core::{Result, counted, counted_as};
use crate::formats::certificate::Certificate;
use crate::formats::columns::aligned;
use crate::formats::files;
use crate::formats::text::MAX_DOCUMENT_BYTES;
use crate::lightbot::interpreter::replay;
use crate::lightbot::solve::{Purpose, solve_for};
use crate::lightbot::{Engine, Options, Program, Solution, Verdict};
use serde_json::json;
use std::path::{Path, PathBuf};

/// Find the fewest blocks that win a level
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  lightlab bot solve 2-6 --all\n  lightlab bot solve 2-6 --max-passes 21 --certificate 2-6.json\n  lightlab bot solve 2-6 --slots 12,8,8,8 --light set --max-drop 1 --max-steps 100"
)]
pub(super) struct Args {
    #[command(flatten)]
    level: LevelChoice,
    /// Which search to run; the general one stands in where another does not know the rules
    #[arg(long, value_name = "fast|reference|general", default_value = "fast")]
    engine: Engine,
    /// Stop, with a lower bound, after exhausting this size
    #[arg(long, value_name = "N")]
    max_blocks: Option<usize>,
    /// Count only wins within this many passes of the loop
    #[arg(long, value_name = "N")]
    max_passes: Option<usize>,
    /// Allow no recursion
    #[arg(long)]
    no_loops: bool,
    #[command(flatten)]
    limit: TimeLimit,
    /// List and count every optimal program; the one shown first is then one with the fewest steps
    #[arg(long)]
    all: bool,
    /// Show the work done on each program size
    #[arg(long)]
    census: bool,
    /// Write a certificate for `bot verify`
    #[arg(long, value_name = "FILE")]
    certificate: Option<PathBuf>,
    #[command(flatten)]
    drawing: BotDrawing,
}

impl Args {
    pub fn run(self, json: bool, console: &mut Console) -> Result<()> {
        let (pack, level) = self.level.load(console)?;
        self.drawing.check_is_not("the pack", self.level.pack.path())?;
        if let Some(path) = &self.certificate {
            files::check_is_not("--certificate", path, "the pack", self.level.pack.path())?;
            self.drawing.check_is_not("the certificate", path)?;
            files::check_writable(path)?;
        }
        let max_passes = if self.no_loops { Some(0) } else { self.max_passes };
        let options = Options { engine: self.engine, max_blocks: self.max_blocks, max_passes, all: self.all };
        if self.engine == Engine::Reference && self.engine.on(&level) == Engine::General {
            console.caveat("the reference search knows only the classic game, so the general search runs");
        }
        let title = format!("level {}", level.id());
        let solution =
            console.watching(&title, &self.limit.start(), |job| solve_for(Purpose::Answer, &level, &options, job));
        let program = solution.verdict.program();
        let outcome = program.map(|program| replay(&level, program)).transpose()?;
        let passes = outcome.as_ref().map(|outcome| outcome.passes);
        let certificate = Certificate::new(&pack, &level, &options, &solution)?;
        if json {
            let mut object = json!({
                "level": level.id(), "status": solution.verdict.status(), "blocks": program.map(Program::blocks), "program": program,
                "lower_bound": solution.lower_bound, "passes": passes, "census": solution.census,
                "steps": outcome.as_ref().map(|outcome| outcome.steps), "pack": pack.name(), "limits": certificate.limits,
                "engine": self.engine.on(&level), "caveat": pack.caveat(),
            });
            if let Verdict::Unsolvable(reason) = &solution.verdict {
                object["reason"] = json!(reason);
            }
            if self.all {
                object["optimal_programs"] = json!(solution.optimal_programs.as_ref().map(Vec::len));
                object["programs"] = json!(solution.optimal_programs);
            }
            console.json(object);
        } else {
            console.line(match &solution.verdict {
                Verdict::Optimal(program) => {
                    let passes = counted_as(passes.unwrap_or(0) as u64, "pass", "passes");
                    format!("{title}: optimal, {}: {program} ({passes})", counted(program.blocks() as u64, "block"))
                }
                Verdict::Unsolvable(reason) => format!("{title}: unsolvable: {reason}"),
                Verdict::Bounded => format!(
                    "{title}: bounded: a limit stopped the search; any win needs at least {}",
                    counted(solution.lower_bound as u64, "block")
                ),
            });
            console.line(format!("with {}", certificate.terms()));
            self.show_details(&solution, console);
        }
        if let Some(path) = &self.certificate {
            let is_ours =
                |_: &Path| files::beginning(path, MAX_DOCUMENT_BYTES).is_some_and(|there| Certificate::is_one(&there));
            console.caveats(
                files::publish_over(path, is_ours, files::bytes_to(path, certificate.to_json().as_bytes()))?.1,
            );
        }
        self.drawing.draw(&level, program, console)
    }

    fn show_details(&self, solution: &Solution, console: &mut Console) {
        match &solution.optimal_programs {
            Some(programs) => {
                console.line(format!("optimal programs: {}", programs.len()));
                console.lines(programs.iter().map(|program| format!("  {program}")));
            }
            None if self.all => console.line("the optimal programs are not counted, as the search was cut short"),
            None => {}
        }
        if self.census {
            let headings =
                [("blocks", true), ("program space", true), ("candidates", true), ("solutions", true), ("", false)];
            let rows = solution.census.iter().map(|row| {
                let partial = if row.exhausted { "" } else { "(not exhausted)" };
                let cells: [&dyn ToString; 5] =
                    [&row.blocks, &row.program_space, &row.candidates, &row.solutions, &partial];
                cells.map(ToString::to_string).into()
            });
            console.lines(aligned(&headings, rows));
        }
    }
}
