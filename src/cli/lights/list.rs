use super::setup::SizedSetup;
use crate::cli::console::Console;
use crate::cli::drawing::BoardDrawing;
use crate::core::{Result, failed};
use crate::lights_out::Board;
use crate::lights_out::explore::{Numbering, listings_agree, solvable_by_algebra, solvable_by_spreading};

/// List every solvable board of up to 25 cells, one a line
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  lightlab lights list 3x2\n  lightlab lights list 3x2 --by spreading")]
pub(super) struct Args {
    /// How to find the boards
    #[arg(long, value_enum, default_value_t = Method::Both, ignore_case = true)]
    by: Method,
    #[command(flatten)]
    drawing: BoardDrawing,
    #[command(flatten)]
    sized: SizedSetup,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Method {
    /// Press one cell at a time, out from all-off; boards come in order of their fewest clicks
    Spreading,
    /// Keep the boards that every quiet pattern covers evenly
    Algebra,
    /// List by algebra, and check that spreading finds the same boards
    Both,
}

impl Args {
    pub fn run(self, json: bool, console: &mut Console) -> Result<()> {
        let puzzle = self.sized.subject(Some(&self.drawing), console)?.one()?;
        let by = self.by;
        let numbering = Numbering::of_all_cells(&puzzle)?;
        if by == Method::Both && !console.busy("spreading", || listings_agree(&numbering))? {
            return Err(failed!("bug: spreading and algebra list different boards"));
        }
        let numbers: Vec<u32> = if by == Method::Spreading {
            solvable_by_spreading(&numbering)
        } else {
            solvable_by_algebra(&numbering)?.collect()
        };
        let count = numbers.len();
        let panel =
            |(&number, place): (&u32, u32)| (place.to_string(), numbering.board(number), Board::blank(puzzle.size()));
        let title = format!("{puzzle}: the {count} solvable boards");
        self.drawing.draw(&title, &puzzle, numbers.iter().zip(1..).map(panel), console)?;
        // Each board is written over the text of the last, which has the holes and the ends of the rows.
        let mut text = Vec::from_iter(self.sized.setup.rows(&puzzle, &Board::blank(puzzle.size())).join("/").chars());
        let boards = numbers.iter().map(|&number| {
            let digits = numbering.digits(number).map(|(place, digit)| (place + place / puzzle.size().cols, digit));
            digits.for_each(|(index, digit)| text[index] = char::from(b'0' + digit));
            String::from_iter(&text)
        });
        // Streamed by hand, as there may be 2^25 boards.
        if json {
            console.line(format_args!(r#"{{"count":{count},"boards":["#));
            console.lines(boards.zip(1..).map(|(board, number)| {
                format!("{}{}", serde_json::json!(board), if number < count { "," } else { "]}" })
            }));
        } else {
            console.lines(boards);
            console.note(format!(
                "{count} solvable boards{}",
                if by == Method::Both { "; spreading and algebra agree" } else { "" }
            ));
        }
        Ok(())
    }
}
