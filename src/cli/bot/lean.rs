use super::{PackChoice, SlotsChoice, listed};
use crate::cli::TimeLimit;
use crate::cli::console::Console;
use crate::core::{Result, counted, quote, require};
use crate::formats::lean::Project;
use crate::formats::text::MAX_DATA_BYTES;
use crate::formats::{files, lean};
use crate::lightbot::solve::{Purpose, solve_for};
use crate::lightbot::{Level, Options, Program, Verdict};
use serde_json::{Value, json};
use std::collections::HashSet;
use std::path::{Path, PathBuf};

/// Write a Lean project that proves the fewest blocks of these levels
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  lightlab bot lean 2-6 --out proof-2-6\n  lightlab bot lean --pack lightbot-2008 --max-blocks 12 --out proof-2008\n\nThen `lake build` in that directory checks the proof. Only that step needs Lean."
)]
pub(super) struct Args {
    /// Only these levels [default: all]
    #[arg(value_name = "LEVEL")]
    ids: Vec<String>,
    #[command(flatten)]
    pack: PackChoice,
    #[command(flatten)]
    slots: SlotsChoice,
    /// State only a lower bound for a level that needs more blocks than this
    #[arg(long, value_name = "N")]
    max_blocks: Option<usize>,
    #[command(flatten)]
    limit: TimeLimit,
    /// The directory of the project
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

impl Args {
    pub fn run(self, json: bool, console: &mut Console) -> Result<()> {
        let pack = self.pack.load(console)?;
        let chosen = pack.choose((!self.ids.is_empty()).then_some(&self.ids))?;
        let mut seen = HashSet::new();
        for level in &chosen {
            require!(seen.insert(level.id()), "level {} is named twice", quote(level.id()));
        }
        let slots = self.slots.read()?;
        let changed = chosen.into_iter().map(|level| level.changed(slots, Default::default()));
        let (levels, others): (Vec<Level>, Vec<Level>) = changed.partition(Level::is_classic);
        let left_out: Vec<String> = others.iter().map(refusal).collect();
        require!(self.ids.is_empty() || left_out.is_empty(), "{}", left_out[0]);
        require!(!levels.is_empty(), "the pack has no level that the classic rules can play: {}", left_out[0]);
        console.caveats(left_out.iter().map(|refusal| format!("left out: {refusal}")));
        for name in lean::file_names() {
            files::check_is_not("--out", &self.out.join(name), "the pack", self.pack.path())?;
            files::check_writable(&self.out.join(name))?;
        }
        let options = Options { max_blocks: self.max_blocks, ..Options::default() };
        let stop = self.limit.start();
        let mut project = Project::new(&pack);
        for level in levels {
            let title = format!("level {}", level.id());
            let solution = console.watching(&title, &stop, |job| solve_for(Purpose::Answer, &level, &options, job));
            project.add(level, solution.into());
        }
        for (name, text) in project.files()? {
            let path = self.out.join(name);
            let is_ours = |_: &Path| files::beginning(&path, MAX_DATA_BYTES).is_some_and(|old| lean::is_unedited(&old));
            console.caveats(files::publish_over(&path, is_ours, files::bytes_to(&path, text.as_bytes()))?.1);
        }
        if json {
            let levels: Value = project.claims.iter().map(to_json).collect();
            console.json(json!({
                "pack": pack.name(), "out": self.out.to_string_lossy(), "levels": levels, "total": project.total(),
                "refused": left_out, "caveat": pack.caveat(),
            }));
        } else {
            self.show(&project, console);
        }
        let slow: Vec<String> =
            project.claims.iter().filter(|claim| claim.is_slow()).map(|claim| claim.level.id().into()).collect();
        if !slow.is_empty() {
            console.note(format!(
                "Lean may need hours or far longer for level {}: its search takes up to five times as long with each \
                 block. With --max-blocks, it proves a bound instead.",
                listed(&slow)
            ));
        }
        Ok(())
    }

    fn show(&self, project: &Project, console: &mut Console) {
        for lean::Claim { level, solution, .. } in &project.claims {
            let claim = match &solution.verdict {
                Verdict::Optimal(program) => format!("{}: {program}", counted(program.blocks() as u64, "block")),
                Verdict::Unsolvable(_) => "unsolvable".into(),
                Verdict::Bounded => format!("only a bound: at least {}", counted(solution.lower_bound as u64, "block")),
            };
            console.line(format!("level {}, with slots {}: {claim}", level.id(), level.all_slots()));
        }
        console.lines(project.total().map(|total| format!("total: {total} blocks, with any number of passes")));
        let dir = files::shell_word(&self.out);
        console.line(format!("Lean has not checked this yet. To do so, run `lake build` in {dir}"));
    }
}

fn refusal(level: &Level) -> String {
    let (map, slots) = (level.map(), level.all_slots());
    let parts = [(map.has_lifts(), "lifts"), (map.has_teleports(), "teleports"), (!slots.are_classic(), "P3 or P4")];
    let parts = parts.into_iter().filter(|part| part.0).map(|part| part.1.into());
    let beyond: Vec<String> = parts.chain(level.rules().phrases()).collect();
    format!("level {} has {}, and the Lean proof knows only the classic game", level.id(), beyond.join(" and "))
}

fn to_json(claim: &lean::Claim) -> Value {
    let level = &claim.level;
    let verdict = &claim.solution.verdict;
    json!({
        "level": level.id(), "limits": { "slots": level.slots() }, "status": verdict.status(),
        "blocks": verdict.program().map(Program::blocks), "lower_bound": claim.solution.lower_bound,
        "program": verdict.program(), "theorem": claim.theorem(),
    })
}
