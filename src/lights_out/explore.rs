//! Lists and draws solvable boards. A small board is a number, with bit i for cell i in row order.

use super::board::Board;
use super::gf2::bits;
use super::rank::dense::matrix_row;
use super::size::Size;
use super::system::TopRowSystem;
use crate::error::{Result, require};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

/// The 5 x 5 board has 2^23 solvable states.
const MAX_LISTED_CELLS: u64 = 25;

pub(crate) fn check_listable(size: Size) -> Result<()> {
    require!(
        size.cells() <= MAX_LISTED_CELLS,
        "{size} has too many boards to list; the limit is {MAX_LISTED_CELLS} cells"
    );
    Ok(())
}

pub(crate) fn pack(board: &Board) -> u32 {
    board.ones().fold(0, |packed, (row, col)| packed | 1 << (row * board.size().cols + col))
}

pub(crate) fn unpack(size: Size, packed: u32) -> Board {
    let mut board = Board::blank(size);
    bits::ones(&[packed.into()]).for_each(|cell| board.toggle(cell / size.cols, cell % size.cols));
    board
}

/// Spreads out from all-off, one press at a time. Layer k holds the boards that need k clicks.
pub(crate) fn spread(size: Size) -> Result<Vec<Vec<u32>>> {
    check_listable(size)?;
    let presses: Vec<u32> = size.places().map(|place| matrix_row(size, place, false)[0] as u32).collect();
    let mut seen = bits::zeros(1 << size.cells());
    bits::flip(&mut seen, 0);
    let next_layer = |layer: &Vec<u32>| {
        let neighbours = layer.iter().flat_map(|board| presses.iter().map(move |press| board ^ press));
        let is_new = |&board: &u32| {
            !bits::get(&seen, board as usize) && {
                bits::flip(&mut seen, board as usize);
                true
            }
        };
        Some(neighbours.filter(is_new).collect::<Vec<u32>>()).filter(|layer| !layer.is_empty())
    };
    Ok(std::iter::successors(Some(vec![0]), next_layer).collect())
}

/// The boards that every quiet pattern covers an even number of lights of, in ascending order.
pub(crate) fn solvable_by_algebra(size: Size) -> Result<impl Iterator<Item = u32>> {
    check_listable(size)?;
    let quiet: Vec<u32> = TopRowSystem::new(size).quiet_patterns().map(|pattern| pack(&pattern)).collect();
    Ok((0..1u32 << size.cells())
        .filter(move |&board| !quiet.iter().any(|&pattern| bits::odd_overlap(board.into(), pattern.into()))))
}

/// Whether spreading and algebra list the same boards.
pub(crate) fn listings_agree(size: Size) -> Result<bool> {
    let mut reached = spread(size)?.concat();
    reached.sort_unstable();
    Ok(solvable_by_algebra(size)?.eq(reached))
}

/// A solvable board, drawn uniformly. The same seed gives the same board.
pub fn random_solvable(size: Size, seed: u64) -> Result<Board> {
    Ok(Board::all_off(size)?.after(&Board::random(size, &mut ChaCha8Rng::seed_from_u64(seed))))
}
