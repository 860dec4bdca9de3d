use crate::cli::console::Console;
use crate::error::{Result, failed};
use crate::lights_out::Size;
use crate::lights_out::explore::{listings_agree, solvable_by_algebra, spread, unpack};

/// List every solvable board of a small size, one a line
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  lightlab lights list 3x2\n  lightlab lights list 3x2 --by spreading")]
pub(super) struct Args {
    /// Up to 25 cells
    size: Size,
    /// How to find the boards
    #[arg(long, value_enum, default_value_t = Method::Both, ignore_case = true)]
    by: Method,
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
        let Self { size, by } = self;
        if by == Method::Both && !console.busy("spreading", || listings_agree(size))? {
            return Err(failed!("bug: spreading and algebra list different boards"));
        }
        let boards: Vec<u32> =
            if by == Method::Spreading { spread(size)?.concat() } else { solvable_by_algebra(size)?.collect() };
        let count = boards.len();
        let boards = boards.into_iter().map(|packed| unpack(size, packed));
        // Streamed by hand, as there may be 2^25 boards.
        if json {
            console.line(format_args!(r#"{{"count":{count},"boards":["#));
            console.lines(
                boards
                    .zip(1..)
                    .map(|(board, number)| format!("\"{board}\"{}", if number < count { "," } else { "]}" })),
            );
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
