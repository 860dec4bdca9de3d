use super::setup::{Setup, Subject, by_label, extend, in_json, with_question};
use super::{LIGHTS, PRESSES, Reading, rows};
use crate::cli::TimeLimit;
use crate::cli::console::Console;
use crate::cli::drawing::BoardDrawing;
use crate::core::{Job, Result, counted, require};
use crate::formats::board;
use crate::formats::cells::{Rows, or_blank};
use crate::harness::progress::Progress;
use crate::lights_out::{Answer, Board, Puzzle, Rank};
use serde_json::{Value, json};
use std::path::{Path, PathBuf};

const GRAPH_COLUMNS: [&str; 5] = ["solvable", "clicks", "lower_bound", "proved_minimal", "presses"];

/// Solve a board in the fewest clicks, or show why it has no solution
#[derive(clap::Args)]
#[command(after_help = "Examples:
  echo 101/110/011 | lightlab lights solve -
  lightlab lights solve --all-on 39
  lightlab lights solve boards.txt --batch
  lightlab lights solve --all-on 5 --all --draw all.svg
  lightlab lights solve board.txt --states 3 --hole '#'
  lightlab lights solve --all-on --graph petersen.g6")]
#[group(skip)]
#[command(group = clap::ArgGroup::new("board").required(true).args(["file", "all_on"]))]
pub(super) struct Args {
    /// A file with the board, or - for standard input
    file: Option<PathBuf>,
    /// Solve the board of this size with every light on; a graph needs no size
    #[arg(long, value_name = "SIZE", conflicts_with_all = ["batch", "size", "on"])]
    all_on: Option<Option<String>>,
    /// The state to reach; on is 1 in every cell
    #[arg(long, value_enum, default_value_t = Goal::Off, ignore_case = true)]
    goal: Goal,
    /// List every solution, from the fewest clicks up
    #[arg(long, conflicts_with = "batch")]
    all: bool,
    /// Read many boards, split by lines, blank lines, size lines or a count, and print a CSV row for each
    #[arg(long, conflicts_with = "draw")]
    batch: bool,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    limit: TimeLimit,
    #[command(flatten)]
    drawing: BoardDrawing,
    #[command(flatten)]
    setup: Setup,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum, serde::Serialize)]
#[serde(rename_all = "lowercase")]
enum Goal {
    #[value(alias = "all-off")]
    Off,
    #[value(alias = "all-on")]
    On,
}

/// All that is told of one board.
struct Solved {
    /// The board that is cleared, which is another where the goal is all on.
    to_clear: Board,
    rank: Rank,
    answer: Answer,
    /// Every solution, if they were asked for.
    all: Option<Vec<Board>>,
}

impl Args {
    pub fn run(self, json: bool, console: &mut Console) -> Result<()> {
        let path = self.file.as_deref();
        path.iter().try_for_each(|path| self.setup.check_one_is_piped(path))?;
        path.iter().try_for_each(|path| self.drawing.check_is_not("the board", path))?;
        let subject = match &self.all_on {
            Some(size) => Some(self.setup.subject(size.as_deref(), Some(&self.drawing), console)?),
            None => self.setup.graphs(Some(&self.drawing), console)?,
        };
        let graph6 = if let Some(Subject::One(_, graph6)) = &subject { graph6.clone() } else { None };
        let (puzzle, board) = match (subject, path) {
            (Some(Subject::Several(graphs)), _) if !self.batch => {
                require!(!self.all, "{} has several graphs, and --all takes one", graphs.name());
                let hints = self.setup.hints(&self.reading, None)?;
                let board = path.map(|path| super::read(path, hints, board::one, console)).transpose()?;
                let search = |puzzle: &Puzzle| {
                    let board = board.clone().map_or_else(|| puzzle.all_on(), Ok)?;
                    Ok(self.as_json(puzzle, &self.solved(puzzle, &board, &mut Job::new(&self.limit.start(), &mut ()))?))
                };
                return graphs.tabulate(Some((&GRAPH_COLUMNS, &search)), json, console);
            }
            (Some(subject), None) => subject.one().and_then(|puzzle| Ok((puzzle.clone(), puzzle.all_on()?)))?,
            (graph, path) => {
                let graph = graph.map(Subject::one).transpose()?;
                let path = path.unwrap_or(Path::new("-"));
                if self.batch {
                    return self.run_batch(path, graph, json, console);
                }
                self.setup.board(path, &self.reading, graph, console)?
            }
        };
        let solved =
            console.watching(&puzzle.to_string(), &self.limit.start(), |job| self.solved(&puzzle, &board, job))?;
        if json {
            console.json(in_json(&puzzle, graph6.as_deref(), self.as_json(&puzzle, &solved))?);
        } else {
            self.show(&puzzle, &board, &solved, console);
        }
        let marks = solved.marks(&puzzle).into_iter().map(|(caption, marked)| (caption, board.clone(), marked.clone()));
        self.drawing.draw(&self.verdict(&puzzle, &solved.answer), &puzzle, marks, console)
    }

    fn solved(&self, puzzle: &Puzzle, board: &Board, job: &mut Job) -> Result<Solved> {
        puzzle.check_fits(board)?;
        let rank = puzzle.rank_before(job.stop)?;
        if self.all {
            puzzle.check_solutions_are_listable()?;
        }
        let to_clear = if self.goal == Goal::On { puzzle.less_all_on(board) } else { board.clone() };
        let answer = puzzle.solve_in(&to_clear, job)?;
        let list =
            || answer.solution().map_or(Ok(Vec::new()), |best| puzzle.all_solutions_before(&best.presses, job.stop));
        Ok(Solved { all: self.all.then(list).transpose()?, rank, to_clear, answer })
    }

    fn verdict(&self, puzzle: &Puzzle, answer: &Answer) -> String {
        let verdict = match answer.solution() {
            Some(best) if best.proved_minimal() => {
                format!("{}, proved minimal", counted(best.clicks(), "click"))
            }
            Some(best) => {
                format!("{} clicks, not proved minimal; the lower bound is {}", best.clicks(), best.lower_bound)
            }
            None => "unsolvable".into(),
        };
        format!("{puzzle}: {verdict}{}", if self.goal == Goal::On { " (the goal is all on)" } else { "" })
    }

    fn show(&self, puzzle: &Puzzle, board: &Board, solved: &Solved, console: &mut Console) {
        let verdict = self.verdict(puzzle, &solved.answer);
        let count = &solved.rank.count;
        let states = puzzle.states();
        let Answer::Unsolvable(weights) = &solved.answer else {
            console.line(verdict);
            console
                .line(format!("solutions: {}", if count.bits() < 64.0 { count.to_string() } else { count.powers() }));
            for (caption, presses) in solved.marks(puzzle) {
                let heading = if self.all { format!("{}:", caption.to_lowercase()) } else { "press:".into() };
                self.setup.show(heading, puzzle, presses, PRESSES, console);
            }
            return;
        };
        self.setup.show(verdict, puzzle, board, LIGHTS, console);
        let heading = if states == 2 {
            let name = if puzzle.is_symmetric() { "quiet pattern" } else { "set" };
            let covered = weights.overlap(&solved.to_clear);
            console.line(format!("The {name} below covers {covered} of the lights that must change, an odd number."));
            "Every press toggles an even number of its cells:".into()
        } else {
            let terms = weights.digits().into_iter().zip(solved.to_clear.digits()).map(|(a, b)| u64::from(a * b));
            let gap = terms.sum::<u64>() % u64::from(states);
            console.line(format!(
                "With the weights below, the board adds up to {gap} more than the goal, modulo {states}."
            ));
            format!("Every press adds a multiple of {states} to that sum:")
        };
        self.setup.show(heading, puzzle, weights, PRESSES, console);
    }

    fn run_batch(&self, path: &Path, graph: Option<Puzzle>, json: bool, console: &mut Console) -> Result<()> {
        let boards = super::read(path, self.setup.hints(&self.reading, graph.as_ref())?, board::many, console)?;
        let rules = self.setup.rules()?;
        let names_puzzles = !rules.is_classic() || self.setup.has_holes() || graph.is_some();
        if json {
            console.bytes(b"{\"boards\":[");
        } else {
            let last = if names_puzzles { ",puzzle" } else { "" };
            console.line(format!(
                "board,line,rows,cols,solvable,clicks,lower_bound,proved_minimal,solutions,presses{last}"
            ));
        }
        let progress = Progress::new("batch", "boards", console.quiet);
        for (index, (line, parsed)) in boards.iter().enumerate() {
            let puzzle = graph.clone().unwrap_or_else(|| parsed.puzzle(rules));
            let number = index + 1;
            progress.set(&format!("board {number}"), index as f64 / boards.len() as f64, index as u64, None);
            let solved = self.solved(&puzzle, &parsed.board, &mut Job::new(&self.limit.start(), &mut ()));
            let solved = solved.map_err(|error| error.at(format!("board {number}")))?;
            if json {
                let object = with_question(&puzzle, self.as_json(&puzzle, &solved));
                console.bytes(format!("{}{object}", if index > 0 { "," } else { "" }).as_bytes());
            } else {
                console.bytes(&solved.as_row(number, *line, &puzzle, names_puzzles).bytes);
            }
            if !console.is_open() {
                break;
            }
        }
        console.lines(json.then_some("]}"));
        Ok(())
    }

    fn as_json(&self, puzzle: &Puzzle, solved: &Solved) -> Value {
        let solution = solved.answer.solution();
        let mut answer = json!({
            "goal": self.goal,
            "solvable": solution.is_some(),
            "clicks": solution.map(|found| found.clicks()),
            "proved_minimal": solution.is_some_and(|found| found.proved_minimal()),
            "lower_bound": solution.map(|found| found.lower_bound),
            "nullity": solved.rank.nullity(),
            "solutions": solved.solutions(),
            "presses": solution.map(|found| rows(&found.presses)),
            "quiet_pattern": if let Answer::Unsolvable(quiet) = &solved.answer { Some(rows(quiet)) } else { None },
        });
        let pressed = |presses: Option<&Board>| match puzzle.is_graph() {
            true => json!({ "pressed": presses.map(|presses| Value::from_iter(by_label(puzzle, presses))) }),
            false => Value::Null,
        };
        extend(&mut answer, pressed(solution.map(|found| &found.presses)));
        if let Some(all) = &solved.all {
            let listed = all.iter().map(|presses| {
                let mut one = json!({ "clicks": presses.sum(), "presses": rows(presses) });
                extend(&mut one, pressed(Some(presses)));
                one
            });
            extend(&mut answer, json!({ "all_solutions": Vec::from_iter(listed) }));
        }
        answer
    }
}

impl Solved {
    fn solutions(&self) -> String {
        if self.answer.solution().is_some() { self.rank.quiet_patterns() } else { "0".into() }
    }

    /// What to mark on the board, with captions.
    fn marks(&self, puzzle: &Puzzle) -> Vec<(String, &Board)> {
        let caption =
            |number: usize, presses: &Board| format!("Solution {number}, {}", counted(presses.sum(), "click"));
        match (&self.answer, &self.all) {
            (Answer::Solvable(_), Some(all)) => {
                all.iter().zip(1..).map(|(one, number)| (caption(number, one), one)).collect()
            }
            (Answer::Solvable(best), None) => vec![("The board and presses".into(), &best.presses)],
            (Answer::Unsolvable(weights), _) => {
                let what = if puzzle.is_symmetric() { "a quiet pattern" } else { "a set of cells" };
                vec![(format!("The board and {what} that shows why"), weights)]
            }
        }
    }

    fn as_row(&self, number: usize, line: usize, puzzle: &Puzzle, names_puzzle: bool) -> Rows {
        let solution = self.answer.solution();
        let size = puzzle.size();
        let mut row = Rows::default();
        let cells: [&dyn std::fmt::Display; 11] = [
            &number,
            &line,
            &size.rows,
            &size.cols,
            &solution.is_some(),
            &or_blank(solution.map(|found| found.clicks())),
            &or_blank(solution.map(|found| found.lower_bound)),
            &or_blank(solution.map(|found| found.proved_minimal())),
            &self.solutions(),
            &or_blank(solution.map(|found| &found.presses)),
            puzzle,
        ];
        row.push(&cells[..cells.len() - usize::from(!names_puzzle)]);
        row
    }
}
