//! A *sheet*: a CSV file with a level and a program in each row, among any other columns.

use super::cells::unguard;
use super::csv::Csv;
use crate::core::{Error, Result, counted, invalid, quote, require};
use crate::lightbot::grade::level_named;
use crate::lightbot::{Level, Pack};

pub(crate) const LEVEL_COLUMN: &str = "level";
pub(crate) const PROGRAM_COLUMN: &str = "program";
/// What players ran on Code Hour, as a model read it from screenshots.
pub(crate) const PLAYERS_PROGRAMS: &str = include_str!("../../data/screenshot-programs.csv");

pub(crate) struct ProgramSheet {
    pub header: Vec<String>,
    /// The columns other than those of the level and the program, each with a heading of its own.
    pub other_columns: Vec<(usize, String)>,
    pub entries: Vec<SheetRow>,
    /// The titles and comments that were skipped.
    pub notes: Vec<String>,
}

pub(crate) struct SheetRow {
    /// Where it starts in the file.
    pub line: u64,
    /// One for each heading. If the row has too many, the last also holds the rest.
    pub cells: Vec<String>,
    /// The columns of the level and the program.
    columns: [usize; 2],
    fault: Option<Error>,
}

impl SheetRow {
    pub fn level(&self) -> &str {
        unguard(&self.cells[self.columns[0]])
    }

    pub fn program(&self) -> &str {
        unguard(&self.cells[self.columns[1]])
    }

    /// Its level and its program, or why it cannot be graded.
    pub fn on<'a>(&self, pack: &'a Pack) -> Result<(&'a Level, &str)> {
        self.fault.clone().map_or_else(|| Ok((level_named(pack, self.level())?, self.program())), Err)
    }
}

impl ProgramSheet {
    /// Only a missing header is an error. A bad row becomes an entry that says what is wrong with it.
    pub fn parse(text: &str, level_column: &str, program_column: &str) -> Result<Self> {
        let wanted = [level_column, program_column];
        require!(wanted[0] != wanted[1], "the level and the program cannot both be in the column {}", quote(wanted[0]));
        let csv = Csv::with_columns(text, &wanted).map_err(|(missing, cause)| {
            let remedies =
                ["--level-column, or in a spec `level_column`", "--program-column, or in a spec `program_column`"];
            invalid!("{}. Name the column with {}", cause.trim_end_matches('?'), remedies[missing])
        })?;
        let columns = wanted.map(|name| csv.position(name).expect("that is how the header was found"));
        let width = csv.header.len();
        let mut rows = csv.rows();
        let mut entries = Vec::new();
        while let Some(row) = rows.next() {
            let mut cells = Vec::from_iter(row.cells.iter().map(String::from));
            // A row may leave out the empty cells at its end, but one with too many may have them anywhere.
            let is_ragged = cells.len() > width || columns.iter().any(|&column| column >= cells.len());
            let count = counted(cells.len() as u64, "cell");
            let fault = is_ragged.then(|| invalid!("the row has {count}, where the header has {width}"));
            if cells.len() > width {
                let rest = cells.split_off(width - 1).join(&char::from(csv.delimiter).to_string());
                cells.push(rest);
            }
            cells.resize(width, String::new());
            entries.push(SheetRow { line: row.line as u64, cells, columns, fault });
        }
        let comments = rows.commented_rows.iter().map(|line| format!("line {line} is skipped as a comment"));
        let notes = csv.notes().chain(comments).collect();
        let is_used =
            |column: usize| !csv.header[column].is_empty() || entries.iter().any(|one| !one.cells[column].is_empty());
        let others = csv.distinct_headings().into_iter().enumerate();
        let other_columns = others.filter(|&(column, _)| !columns.contains(&column) && is_used(column)).collect();
        Ok(Self { header: csv.header, other_columns, entries, notes })
    }
}
