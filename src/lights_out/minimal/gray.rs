//! The plain search for a minimal solution: visit every solution in Gray-code order and count its
//! presses. The tests and the benchmarks compare the fast search with it.
#![allow(unsafe_code)]

use crate::lights_out::Board;
use crate::lights_out::gf2::bits;

/// The fewest presses among `presses` plus any sum of `patterns`.
pub(crate) fn fewest_clicks(presses: &Board, patterns: &[Board]) -> u64 {
    let pack = |board: &Board| {
        let mut words = bits::zeros(board.size().cells() as usize);
        board.ones().for_each(|(row, col)| bits::flip(&mut words, row * board.size().cols + col));
        words
    };
    let start = pack(presses);
    let patterns = patterns.iter().map(pack).collect::<Vec<_>>();
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt") {
        // SAFETY: the processor has the features that the function needs.
        return unsafe { walk_avx2(start, &patterns) };
    }
    walk(start, &patterns)
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,popcnt")]
fn walk_avx2(current: Vec<u64>, patterns: &[Vec<u64>]) -> u64 {
    walk(current, patterns)
}

/// On ARM the compiler turns this loop into NEON instructions, which every such processor has.
#[inline(always)]
fn walk(mut current: Vec<u64>, patterns: &[Vec<u64>]) -> u64 {
    let mut fewest = bits::count(&current);
    for step in 1..1u64 << patterns.len() {
        let mut clicks = 0;
        for (word, pattern) in current.iter_mut().zip(&patterns[step.trailing_zeros() as usize]) {
            *word ^= pattern;
            clicks += u64::from(word.count_ones());
        }
        fewest = fewest.min(clicks);
    }
    fewest
}
