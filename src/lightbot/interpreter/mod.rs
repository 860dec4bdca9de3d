//! The plain interpreter: the rules of the game, as they are stated. It judges every witness.

mod game;
mod run;

pub(crate) use game::Change;
pub(super) use game::{is_open_to, turned};
pub(crate) use run::{ExecutedBlock, MAX_COUNT};

use super::level::Level;
use super::map::Pose;
use super::program::Program;
use crate::core::{Result, limit};
use run::{End, Manner, Run, RunLimits};

/// Lifts can count, so a run may neither end nor repeat in any time that we could wait for.
const MAX_EXECUTED_BLOCKS: u64 = 100_000_000;
/// Each call that has not returned takes about 100 bytes.
const MAX_DEPTH: usize = 1_000_000;

/// How a run ends.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    /// All lights came on.
    Won,
    /// Main ran out of blocks, or the run out of steps.
    Ended,
    /// A pass began with the same pose, colour, lights and lifts as one that is still under way, so no win can follow.
    LoopsForever,
}

/// What happened when a program ran.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// How the run ended.
    pub ending: Ending,
    /// The `F`, `J`, `L`, `R` and `X` that were executed. This count and the next stop at 2^63 - 1.
    pub steps: u64,
    /// The first entry into a loop, and each call that starts a running procedure again.
    pub passes: usize,
    /// The lights that were on at the end.
    pub lit: usize,
    /// The number of passes after which the robot's position and facing repeat, if it loops. Its colour and any
    /// lifts must repeat too, the lifts within the first 4,096 passes.
    pub pose_cycle: Option<usize>,
    /// Whether the limit on steps ended the run.
    pub out_of_steps: bool,
    /// The number of the first `F` or `J` that did not move the robot. Steps count from 1.
    pub first_blocked_step: Option<u64>,
}

impl Outcome {
    /// Whether the program wins.
    pub fn solved(&self) -> bool {
        self.ending == Ending::Won
    }
}

/// Runs a program on a level, after checking that it fits the level's slots and commands.
///
/// Beyond the classic game and without a limit on steps, it is an error if 100,000,000 executed blocks give no verdict.
///
/// ```
/// use lightlab::lightbot::{Pack, play};
///
/// let pack = Pack::built_in("code-hour").unwrap();
/// let outcome = play(pack.level("3-5")?, &"1|2X22L1|FXJ".parse()?)?;
/// assert!(outcome.solved());
/// assert_eq!(outcome.passes, 4);
/// # Ok::<(), lightlab::Error>(())
/// ```
pub fn play(level: &Level, program: &Program) -> Result<Outcome> {
    Ok(judge(level, program, limits_of(level))?.0)
}

/// Like [`play`] for a program that a search has run to its win, however long that takes.
pub(crate) fn replay(level: &Level, program: &Program) -> Result<Outcome> {
    Ok(judge(level, program, RunLimits::NONE)?.0)
}

/// Like [`play`], and shows `observe` each block as it runs.
pub(crate) fn trace(level: &Level, program: &Program, observe: impl FnMut(ExecutedBlock)) -> Result<Outcome> {
    let (outcome, run) = judge(level, program, limits_of(level))?;
    limit!(
        run.counts.blocks <= MAX_EXECUTED_BLOCKS,
        "level {}: the run is too long to list or draw, as it has over {MAX_EXECUTED_BLOCKS} blocks",
        level.id()
    );
    Run::new(level, program, run.head, Manner::Follow).finish(RunLimits::NONE, observe)?;
    Ok(outcome)
}

fn limits_of(level: &Level) -> RunLimits {
    let is_bounded = level.is_classic() || level.rules().max_steps.is_some();
    RunLimits { blocks: if is_bounded { u64::MAX } else { MAX_EXECUTED_BLOCKS }, depth: MAX_DEPTH }
}

fn judge<'a>(level: &'a Level, program: &'a Program, limits: RunLimits) -> Result<(Outcome, Run<'a>)> {
    level.admit(program).map_err(|error| error.at(format!("level {}", level.id())))?;
    let mut run = Run::new(level, program, program.loop_head(), Manner::Judge);
    let end = run.finish(limits, |_| {})?;
    let outcome = Outcome {
        ending: match end {
            End::Won => Ending::Won,
            End::MainEnded | End::OutOfSteps => Ending::Ended,
            End::Cycle(_) => Ending::LoopsForever,
        },
        steps: run.counts.steps,
        passes: run.passes(),
        lit: run.game.lights_on(),
        pose_cycle: run.head.and_then(|_| pass_openings_and_cycle(level, program).1),
        out_of_steps: end == End::OutOfSteps,
        first_blocked_step: run.first_blocked_step,
    };
    Ok((outcome, run))
}

/// The steps of a program that fits the level, if it wins within the passes. It is quicker than [`replay`].
pub(super) fn steps_to_win(level: &Level, program: &Program, max_passes: usize) -> Option<u64> {
    let mut run = Run::new(level, program, program.loop_head(), Manner::Judge);
    (run.finish(RunLimits::NONE, |_| {}) == Ok(End::Won) && run.passes() <= max_passes).then_some(run.counts.steps)
}

/// The poses in which the passes open, through the first one that repeats, and the pose cycle.
pub(crate) fn pass_openings_and_cycle(level: &Level, program: &Program) -> (Vec<Pose>, Option<usize>) {
    let mut poses = Vec::new();
    let mut last_pass = 0;
    let observe = |event: ExecutedBlock| {
        poses.extend((std::mem::replace(&mut last_pass, event.pass) < event.pass).then_some(event.pose));
    };
    let limits =
        RunLimits { blocks: if level.is_classic() { u64::MAX } else { MAX_EXECUTED_BLOCKS }, depth: MAX_DEPTH };
    let end = Run::new(level, program, program.loop_head(), Manner::IgnoreLights).finish(limits, observe);
    (poses, if let Ok(End::Cycle(passes)) = end { Some(passes) } else { None })
}

#[test]
fn a_run_without_a_verdict_is_given_up_at_either_limit() {
    let pack = super::Pack::built_in("logicbot").unwrap();
    let (level, program) = (pack.level("19").unwrap(), "1|Fp:Lg:RX1".parse().unwrap());
    let error =
        |blocks, depth| judge(level, &program, RunLimits { blocks, depth }).err().map(|error| error.to_string());
    assert!(error(20, 100).unwrap().contains("neither ended nor repeated in 20 blocks"));
    assert!(error(1000, 5).unwrap().contains("over 5 calls"));
    assert_eq!(error(1000, 100), None);
}
