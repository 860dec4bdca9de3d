//! `lights solve`

use super::answers::Answers;
use super::batch::Batch;
use super::notation::{Notation, OnPuzzle};
use super::setup::{BoardInput, BoardOptions, Setup, Subject, read_board, read_boards};
use super::solution::{Goal, Solved};
use crate::core::{Job, Monitor, Result, invalid, require};
use crate::formats::board::Parsed;
use crate::formats::options::TimeLimit;
use crate::lab::drawing::{DrawOptions, Illustration};
use crate::lab::request::Request;

/// Solve a board in the fewest clicks, or show why it has no solution
#[derive(Debug, Clone, Default, clap::Args)]
#[command(after_help = "Examples:
  echo 101/110/011 | lightlab lights solve -
  lightlab lights solve --all-on 39
  lightlab lights solve boards.txt --batch
  lightlab lights solve --all-on 5 --all --draw all.svg
  lightlab lights solve board.txt --states 3 --hole '#'
  lightlab lights solve --all-on --graph petersen.g6")]
#[group(skip)]
#[command(group = clap::ArgGroup::new("given").required(true).args(["board", "all_on"]))]
pub struct SolveRequest {
    /// A file with the board, or - for standard input
    #[arg(value_name = "FILE")]
    pub board: Option<BoardInput>,
    /// Solve the board of this size with every light on; a graph needs no size
    #[arg(long, value_name = "SIZE", conflicts_with_all = ["batch", "size", "on"])]
    pub all_on: Option<Option<BoardInput>>,
    /// The state to reach; on is 1 in every cell
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    pub goal: Goal,
    /// List every solution, from the fewest clicks up
    #[arg(long, conflicts_with = "batch")]
    pub all: bool,
    /// Read many boards, split by lines, blank lines, size lines or a count, and print a CSV row for each
    #[arg(long, conflicts_with = "draw")]
    pub batch: bool,
    #[command(flatten)]
    pub reading: BoardOptions,
    #[command(flatten)]
    pub limit: TimeLimit,
    #[command(flatten)]
    pub setup: Setup,
    #[command(flatten)]
    pub drawing: DrawOptions,
}

impl Request for SolveRequest {
    type Answer = Answers<Solved, Batch>;

    fn compute(&self, monitor: &Monitor) -> Result<Self::Answer> {
        require!(
            !self.batch || self.board.is_some() && self.drawing.draw.is_none(),
            "a batch needs a file, and has no drawing"
        );
        let (subject, board) = match (&self.board, &self.all_on) {
            (None, Some(size)) => (self.setup.subject(size.as_ref(), &self.drawing, monitor)?, None),
            (Some(input), None) => {
                self.setup.check_board_file(input, &self.drawing)?;
                match self.setup.read_graphs(&self.drawing, monitor)? {
                    graph if self.batch => return self.read_batch(input, graph, monitor).map(Answers::Other),
                    Some(graphs @ Subject::Several(..)) => {
                        (graphs, Some(read_board(input, self.setup.hints(self.reading, None)?, monitor)?.board))
                    }
                    graph => {
                        let graph = graph.map(Subject::one).transpose()?;
                        let (notation, board) = self.setup.board(input, self.reading, graph, monitor)?;
                        (Subject::One(notation), Some(board))
                    }
                }
            }
            _ => return Err(invalid!("give either a file with the board, or --all-on")),
        };
        if let Subject::Several(stream, _) = &subject {
            require!(!self.all, "{} has several graphs, and --all takes one", stream.name);
        }
        let Self { goal, all, limit, .. } = *self;
        Answers::of(subject, monitor, move |Notation { puzzle, .. }, monitor| {
            let board = board.clone().map_or_else(|| puzzle.all_on(), Ok)?;
            let stop = monitor.stop_after(limit.time_limit);
            monitor.search(&puzzle.to_string(), &stop, |job| Solved::of(puzzle, board, goal, all, job))
        })
    }

    fn illustration(answer: &Self::Answer) -> Option<Illustration<'_>> {
        let solved = answer.one().ok()?;
        let panels = solved.marks().into_iter().map(|(caption, marks)| (caption, solved.board.clone(), marks.clone()));
        Some(Illustration::of_boards(solved.verdict(), solved.puzzle(), panels))
    }

    fn finish(&self, answer: &Self::Answer, monitor: &Monitor) -> Result<()> {
        self.drawing.draw(|| Self::illustration(answer), monitor)
    }
}

impl SolveRequest {
    fn read_batch(&self, input: &BoardInput, graph: Option<Subject>, monitor: &Monitor) -> Result<Batch> {
        let graph = graph.map(Subject::one).transpose()?;
        let boards = read_boards(input, self.setup.hints(self.reading, graph.as_ref())?, monitor)?;
        let rules = self.setup.rules.rules()?;
        let names_puzzles = !rules.is_classic() || self.setup.holes.hole.is_some() || graph.is_some();
        let Self { goal, all, limit, setup, .. } = self.clone();
        let stop = monitor.stop().clone();
        let solve = move |parsed: Parsed| {
            let notation = graph.clone().unwrap_or_else(|| setup.notation(parsed.puzzle(rules)));
            let stop = stop.or_after(limit.time_limit);
            let solved = Solved::of(&notation.puzzle, parsed.board, goal, all, &mut Job::new(&stop, &mut ()))?;
            Ok(OnPuzzle::new(notation, solved))
        };
        Ok(Batch { boards: Some(boards), solve: Box::new(solve), names_puzzles })
    }
}
