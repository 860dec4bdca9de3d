use super::{LettersChoice, LevelChoice, limits};
use crate::cli::console::Console;
use crate::cli::drawing::BotDrawing;
use crate::core::{Result, counted, counted_as};
use crate::harness::progress::Progress;
use crate::lightbot::Ending;
use crate::lightbot::interpreter::{Event, trace};
use crate::lightbot::notation::second_reading;
use crate::lightbot::program::{PROCEDURE_NAMES, Program};
use crate::lightbot::rules::is_default;
use serde_json::json;

/// The most blocks that `--trace --json` lists, as it holds them all in memory.
const MAX_JSON_TRACE: usize = 100_000;

/// Run a program on a level
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  lightlab bot play 2-6 '1|22LJ1|RJXF'\n  lightlab bot play 1-1 'forward, forward, light' --trace"
)]
pub(super) struct Args {
    #[command(flatten)]
    level: LevelChoice,
    /// main|p1|p2|p3|p4, in the letters F J L R X 1 2 3 4 or the words forward, jump, left, right, light, P1 to P4
    #[arg(required = true)]
    program: Vec<String>,
    #[command(flatten)]
    letters: LettersChoice,
    /// Show the walk, block by block
    #[arg(long)]
    trace: bool,
    #[command(flatten)]
    drawing: BotDrawing,
}

impl Args {
    pub fn run(self, json: bool, console: &mut Console) -> Result<()> {
        let (pack, level) = self.level.load(console)?;
        self.drawing.check_is_not("the pack", self.level.pack.path())?;
        let text = self.program.join(" ");
        let program =
            Program::read(&text, &self.letters.letters).map_err(|error| error.at(format!("level {}", level.id())))?;
        console.caveats(second_reading(&text));
        let mut walk = Vec::new();
        let progress = Progress::new("playing", "steps", console.quiet || self.trace && !json);
        let outcome = trace(&level, &program, |event| match (self.trace, json) {
            (true, false) => console.line(describe(event)),
            (true, true) if walk.len() <= MAX_JSON_TRACE => walk.push(describe(event)),
            _ => {}
        })?;
        drop(progress);
        let lights = level.map().lights().len();
        let (ending, words) = match outcome.ending {
            Ending::Won => ("won", "solved".into()),
            Ending::Ended if outcome.out_of_steps => {
                ("out-of-steps", format!("not solved: the steps run out with {} of {lights} lights on", outcome.lit))
            }
            Ending::Ended => {
                ("ended", format!("not solved: the program ends with {} of {lights} lights on", outcome.lit))
            }
            Ending::LoopsForever => (
                "loops-forever",
                format!(
                    "not solved: it loops for ever, as pass {} starts in the same state as an earlier one",
                    outcome.passes
                ),
            ),
        };
        if json {
            let mut object = json!({
                "level": level.id(), "program": program, "solved": outcome.solved(), "ending": ending, "blocks": program.blocks(),
                "steps": outcome.steps, "passes": outcome.passes, "pose_cycle": outcome.pose_cycle, "lit": outcome.lit, "lights": lights,
                "pack": pack.name(), "limits": limits(&level), "caveat": pack.caveat(),
            });
            if self.trace {
                object["trace_complete"] = json!(walk.len() <= MAX_JSON_TRACE);
                object["trace"] = json!(walk);
            }
            console.json(object);
        } else {
            let cycle = outcome.pose_cycle.map(|cycle| format!(", pose cycle {cycle}")).unwrap_or_default();
            console.line(format!("level {}: {words}", level.id()));
            console.line(format!(
                "{program}: {}, {}, {}{cycle}",
                counted(program.blocks() as u64, "block"),
                counted(outcome.steps, "step"),
                counted_as(outcome.passes as u64, "pass", "passes")
            ));
            console.lines((!is_default(&level.rules())).then(|| format!("with {}", level.terms())));
        }
        self.drawing.draw(&level, Some(&program), console)
    }
}

fn describe(event: Event) -> String {
    let remark = match (event.switched, event.lifted) {
        (Some(true), _) => ", light on".into(),
        (Some(false), _) => ", light off".into(),
        (_, Some(height)) => format!(", lift to height {height}"),
        _ if event.is_teleport() => ", teleported".into(),
        _ if event.is_blocked_move() => ", blocked".into(),
        _ => String::new(),
    };
    format!(
        "pass {:>2}  {:>4} slot {:>2}  {}  {}{remark}",
        event.pass,
        PROCEDURE_NAMES[event.procedure],
        event.slot + 1,
        event.block.letter(),
        event.pose
    )
}
