//! The `lights` verbs.

mod chase;
mod clicks;
mod graphs;
mod list;
mod matrix;
mod press;
mod quiet;
mod random;
mod rank;
mod setup;
mod solve;
mod tuple;
mod worst;

use super::console::Console;
use crate::core::{Result, require};
use crate::formats::board::{Hints, Notes};
use crate::formats::text::MAX_DATA_BYTES;
use crate::formats::{board, text};
use crate::lights_out::{Board, Size};
use std::path::Path;

const BITS: [char; 2] = ['0', '1'];
const LIGHTS: [char; 2] = ['.', '*'];
const PRESSES: [char; 2] = ['.', '+'];

/// Lights Out: rank, solve, chase and explore boards
#[derive(clap::Args)]
#[command(after_help = "Example:\n  lightlab lights solve --all-on 5")]
pub(super) struct Args {
    #[command(subcommand)]
    verb: Verb,
    /// Print one JSON object
    #[arg(long, global = true)]
    json: bool,
}

#[derive(clap::Subcommand)]
enum Verb {
    Rank(rank::Args),
    Solve(solve::Args),
    Chase(chase::Args),
    Worst(worst::Args),
    Clicks(clicks::Args),
    Press(press::Args),
    Matrix(matrix::Args),
    Tuple(tuple::Args),
    Quiet(quiet::Args),
    List(list::Args),
    Random(random::Args),
}

impl Args {
    pub fn run(self, console: &mut Console) -> Result<()> {
        match self.verb {
            Verb::Rank(args) => args.run(self.json, console),
            Verb::Solve(args) => args.run(self.json, console),
            Verb::Chase(args) => args.run(self.json, console),
            Verb::Worst(args) => args.run(self.json, console),
            Verb::Clicks(args) => args.run(self.json, console),
            Verb::Press(args) => args.run(self.json, console),
            Verb::Matrix(args) => args.run(self.json, console),
            Verb::Tuple(args) => args.run(self.json, console),
            Verb::Quiet(args) => args.run(self.json, console),
            Verb::List(args) => args.run(self.json, console),
            Verb::Random(args) => args.run(self.json, console),
        }
    }
}

/// How to read a board's text.
#[derive(clap::Args)]
struct Reading {
    /// The board's size; it folds a flat string into rows
    #[arg(long, value_name = "SIZE")]
    size: Option<Size>,
    /// The symbol of a light that is on, where the symbols are ambiguous
    #[arg(long, value_name = "CHAR", allow_hyphen_values = true)]
    on: Option<char>,
}

impl Reading {
    /// A board of the classic game.
    fn board(&self, path: &Path, console: &mut Console) -> Result<Board> {
        read(path, Hints { size: self.size, on: self.on, ..Hints::default() }, board::one, console)
    }
}

fn read<T>(
    path: &Path,
    hints: Hints,
    parse: fn(&str, Hints, &mut Notes) -> Result<T>,
    console: &mut Console,
) -> Result<T> {
    let name = path.to_string_lossy();
    let looks_like_a_board = !path.exists() && name.len() > 1 && name.chars().all(|c| "01/|".contains(c));
    require!(
        !looks_like_a_board,
        "there is no file {name}; to give the board itself, pipe it in: echo '{name}' | lightlab lights solve -"
    );
    let (text, name, mut notes) = (text::read(path, MAX_DATA_BYTES)?, text::display_name(path), Notes::default());
    let read = console.busy("reading", || parse(&text, hints, &mut notes));
    console.caveats(notes.sentences().map(|note| format!("note: {name}: {note}")));
    read.map_err(|error| error.at(name))
}

/// A board in JSON: a string of digits for each row.
fn rows(board: &Board) -> Vec<String> {
    board.lines(BITS).collect()
}
