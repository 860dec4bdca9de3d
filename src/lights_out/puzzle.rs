//! A puzzle: the cells, what each press changes, and the number of states.

use super::lists::Lists;
use super::{Board, Graph, Rank, Rules, Shape, Size};
use crate::core::{Result, counted, counted_as, limit, require};
use std::fmt::{self, Display};
use std::sync::{Arc, OnceLock};

/// The most cells of any puzzle but the classic game, as the elimination keeps up to 32 bytes for each.
const MAX_CELLS: u64 = 16_000_000;

/// A grid or a graph with its rules, but without any lights.
///
/// ```
/// use lightlab::Stop;
/// use lightlab::lights_out::{Puzzle, Rules};
///
/// let puzzle = Puzzle::grid("5x5".parse()?, Rules::default().with_states(3)?);
/// assert_eq!(puzzle.rank()?.quiet_patterns(), "27");
///
/// let board = puzzle.read_board("00000/00200/02220/00200/00000")?;
/// let answer = puzzle.solve(&board, &Stop::never())?;
/// assert_eq!(answer.solution().unwrap().clicks(), 1);
/// # Ok::<(), lightlab::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Puzzle {
    size: Size,
    rules: Rules,
    holes: Option<Board>,
    wiring: Option<Arc<Wiring>>,
    labels: Option<Arc<[String]>>,
    /// Cached, as several questions start from the rank and its elimination may be slow.
    pub(super) known_rank: OnceLock<Rank>,
}

/// The toggle matrix of a graph, by rows and by columns.
#[derive(Debug)]
struct Wiring {
    changes: Lists,
    /// Made when it is first needed, which for the rank of a small graph is never.
    changed_by: OnceLock<Lists>,
}

impl Wiring {
    fn changed_by(&self) -> &Lists {
        self.changed_by.get_or_init(|| self.changes.transposed())
    }
}

impl Puzzle {
    /// A full grid.
    pub fn grid(size: Size, rules: Rules) -> Self {
        Self { size, rules, holes: None, wiring: None, labels: None, known_rank: OnceLock::new() }
    }

    /// A grid that lacks the cells that are on in `holes`. A press reaches across a hole as it does across a cell.
    pub fn grid_with_holes(holes: Board, rules: Rules) -> Self {
        let size = holes.size();
        Self { holes: Some(holes).filter(|holes| holes.count() > 0), ..Self::grid(size, rules) }
    }

    /// A graph, whose boards are one row in vertex order. The rules must have no shape and no pattern of their own.
    pub fn graph(graph: &Graph, rules: Rules) -> Result<Self> {
        Self::check_graph_rules(rules)?;
        Ok(Self { labels: graph.labels.clone(), ..Self::wired(graph.changes(rules.no_self), rules) })
    }

    /// The puzzle in which each press changes the cells on its list, each as often as it is listed.
    pub(super) fn wired(changes: Lists, rules: Rules) -> Self {
        let size = Size { rows: 1, cols: changes.count() };
        Self { wiring: Some(Arc::new(Wiring { changes, changed_by: OnceLock::new() })), ..Self::grid(size, rules) }
    }

    pub(crate) fn plain(size: Size) -> Self {
        Self::grid(size, Rules::default())
    }

    pub(crate) fn check_graph_rules(rules: Rules) -> Result<()> {
        require!(
            Rules { no_self: false, states: 2, ..rules }.is_classic(),
            "a graph says itself what each press changes, so it takes no shape and no pattern"
        );
        Ok(())
    }

    /// The size of its boards.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The number of cells, without the holes.
    pub fn cells(&self) -> u64 {
        self.size.cells() - self.holes.as_ref().map_or(0, Board::count)
    }

    pub(crate) fn rules(&self) -> Rules {
        self.rules
    }

    pub(crate) fn states(&self) -> u8 {
        self.rules.states
    }

    pub(crate) fn holes(&self) -> Option<&Board> {
        self.holes.as_ref()
    }

    /// The labels of the vertices, if the graph has any.
    pub(crate) fn labels(&self) -> Option<&[String]> {
        self.labels.as_deref()
    }

    /// A vertex without a label of its own has its number, counted from 1.
    pub(crate) fn label(&self, vertex: usize) -> String {
        self.labels().map_or_else(|| (vertex + 1).to_string(), |labels| labels[vertex].clone())
    }

    pub(crate) fn is_graph(&self) -> bool {
        self.wiring.is_some()
    }

    /// Whether the size and the rules describe the whole puzzle. Every field is named, so that a new one cannot
    /// reach a fast path that ignores it.
    pub(crate) fn is_full_grid(&self) -> bool {
        let Self { size: _, rules: _, holes, wiring, labels: _, known_rank: _ } = self;
        holes.is_none() && wiring.is_none()
    }

    /// Whether this is the classic game, which has faster paths.
    pub(crate) fn is_plain(&self) -> bool {
        self.is_full_grid() && self.rules.is_classic()
    }

    /// Whether every cell changes those that change it.
    pub(crate) fn is_symmetric(&self) -> bool {
        self.wiring.as_ref().is_none_or(|wiring| wiring.changes == *wiring.changed_by())
    }

    /// The puzzle in which the cells and the presses have swapped roles.
    pub(super) fn transposed(&self) -> Self {
        let swap =
            |old: &Arc<Wiring>| Wiring { changes: old.changed_by().clone(), changed_by: old.changes.clone().into() };
        Self { wiring: self.wiring.as_ref().map(swap).map(Arc::new), ..self.clone() }
    }

    pub(crate) fn check_board_limits(&self) -> Result<()> {
        limit!(
            self.is_plain() || self.size.cells() <= MAX_CELLS,
            "the {self} is over the limit of {MAX_CELLS} cells; only the classic rules go further"
        );
        self.size.check_board_limits()
    }

    /// Refuses a board that is not one of this puzzle's.
    pub(crate) fn check_fits(&self, board: &Board) -> Result<()> {
        self.check_board_limits()?;
        require!(board.size() == self.size, "a {} board does not fit the {self}", board.size());
        require!(board.highest_digit() < self.states(), "the {self} has no state {}", board.highest_digit());
        require!(self.holes().is_none_or(|holes| holes.overlap(board) == 0), "the board is not 0 at every hole");
        Ok(())
    }

    /// Whether a place, numbered in row order, is a cell and not a hole.
    pub(crate) fn has_cell(&self, place: usize) -> bool {
        self.holes().is_none_or(|holes| !holes.get(place / self.size.cols, place % self.size.cols))
    }

    pub(crate) fn each_cell(&self) -> impl Iterator<Item = usize> + '_ {
        (0..self.size.cells() as usize).filter(|&place| self.has_cell(place))
    }

    /// Visits the cells that a press changes, each as often as it does.
    #[inline]
    pub(crate) fn for_each_changed(&self, press: usize, mut visit: impl FnMut(usize)) {
        if let Some(wiring) = &self.wiring {
            return wiring.changes[press].iter().for_each(|&cell| visit(cell as usize));
        }
        let Size { rows, cols } = self.size;
        let wraps = self.rules.shape.wraps();
        let moved = |from: usize, step: isize, length: usize, wraps: bool| match from.checked_add_signed(step) {
            Some(to) if to < length => Some(to),
            _ => wraps.then(|| (from as isize + step).rem_euclid(length as isize) as usize),
        };
        if !self.rules.no_self {
            visit(press);
        }
        let (row, col) = (press / cols, press % cols);
        for &(down, right) in self.rules.pattern.steps() {
            if let Some((row, col)) = moved(row, down, rows, wraps[0]).zip(moved(col, right, cols, wraps[1]))
                && self.holes().is_none_or(|holes| !holes.get(row, col))
            {
                visit(row * cols + col);
            }
        }
    }

    /// Visits the presses that change a cell, each as often as it does.
    #[inline]
    pub(super) fn for_each_changer(&self, cell: usize, mut visit: impl FnMut(usize)) {
        match &self.wiring {
            Some(wiring) => wiring.changed_by()[cell].iter().for_each(|&press| visit(press as usize)),
            None => self.for_each_changed(cell, visit),
        }
    }

    /// What a press adds to each place: its row of the toggle matrix.
    pub(crate) fn matrix_row(&self, press: usize) -> Vec<u8> {
        let mut row = vec![0; self.size.cells() as usize];
        self.for_each_changed(press, |cell| row[cell] = (row[cell] + 1) % self.states());
        row
    }

    /// The board with a digit at each cell, in row order, and 0 at the holes.
    pub(crate) fn board_of(&self, mut digit: impl FnMut(usize) -> u8) -> Board {
        let places = 0..self.size.cells() as usize;
        Board::of_digits(self.size, places.map(|place| if self.has_cell(place) { digit(place) } else { 0 }).collect())
    }

    /// The board on which every cell is in state 1.
    pub fn all_on(&self) -> Result<Board> {
        self.check_board_limits()?;
        if self.is_full_grid() { Board::all_on(self.size) } else { Ok(self.board_of(|_| 1)) }
    }

    /// The board after each cell has been pressed as often as `presses` says.
    pub fn after(&self, board: &Board, presses: &Board) -> Result<Board> {
        self.check_fits(board).and(self.check_fits(presses))?;
        if self.is_plain() {
            return Ok(board.after(presses));
        }
        let mut digits = board.digits();
        for (press, times) in presses.digits().into_iter().enumerate().filter(|&(_, times)| times > 0) {
            self.for_each_changed(press, |cell| digits[cell] = (digits[cell] + times) % self.states());
        }
        Ok(Board::of_digits(self.size, digits))
    }

    /// The board that these presses produce from the all-off board.
    pub(crate) fn lit_by(&self, presses: &Board) -> Result<Board> {
        self.after(&Board::blank(self.size), presses)
    }

    /// The board minus the all-on board. The presses that clear the result turn every cell of `board` to 1.
    pub(crate) fn minus_all_on(&self, board: &Board) -> Board {
        if self.is_full_grid() && self.states() == 2 {
            return board.inverted();
        }
        let digits = board.digits();
        self.board_of(|cell| (digits[cell] + self.states() - 1) % self.states())
    }
}

/// The name of a grid of any size, with all of its rules.
pub(crate) fn grid_name(size: impl Display, rules: Rules) -> String {
    let shape = if rules.shape == Shape::Grid { String::new() } else { format!(" {}", rules.shape) };
    with_phrases(format!("{size}{shape}"), rules)
}

fn with_phrases(name: String, rules: Rules) -> String {
    let phrases = rules.phrases();
    if phrases.is_empty() { name } else { format!("{name} {}", phrases.join(", ")) }
}

impl Display for Puzzle {
    /// The size and whatever differs from the classic game, as in `5x5 torus with 3 states`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = if self.is_graph() {
            with_phrases(format!("graph of {}", counted_as(self.cells(), "vertex", "vertices")), self.rules)
        } else {
            grid_name(self.size, self.rules)
        };
        let comma = if self.rules.phrases().is_empty() { "" } else { "," };
        match self.holes() {
            Some(holes) => write!(f, "{name}{comma} with {}", counted(holes.count(), "hole")),
            None => f.write_str(&name),
        }
    }
}
