//! The two carry-less multiplication routines, with PCLMULQDQ or PMULL where the processor has it.
#![allow(unsafe_code)]

/// A 2 x 2 matrix of one-word polynomials, by rows.
pub(super) type WordMatrix = [[u64; 2]; 2];

/// Multiplies a column of two polynomials, interleaved word by word, by `matrix`, and divides by
/// x^`shift`. The last word of `column` must be zero, and `shift` below 128.
pub(super) fn transform(matrix: &WordMatrix, column: &mut [[u64; 2]], shift: usize) {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("pclmulqdq") {
        // SAFETY: the processor has the one feature that the routine needs.
        return unsafe { x86::transform(matrix, column, shift) };
    }
    #[cfg(target_arch = "aarch64")]
    if std::arch::is_aarch64_feature_detected!("aes") {
        // SAFETY: the processor has the one feature that the routine needs.
        return unsafe { arm::transform(matrix, column, shift) };
    }
    portable::transform(matrix, column, shift);
}

/// Adds the product of `a` and `b` to `sum`, which has as many words as the two together.
pub(super) fn add_product(sum: &mut [u64], a: &[u64], b: &[u64]) {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("pclmulqdq") {
        // SAFETY: the processor has the one feature that the routine needs.
        return unsafe { x86::add_product(sum, a, b) };
    }
    #[cfg(target_arch = "aarch64")]
    if std::arch::is_aarch64_feature_detected!("aes") {
        // SAFETY: the processor has the one feature that the routine needs.
        return unsafe { arm::add_product(sum, a, b) };
    }
    portable::add_product(sum, a, b);
}

mod portable {
    use super::WordMatrix;

    /// Integer products of every fifth bit leave space for their carries, which are then masked off.
    fn product(a: u64, b: u64) -> u128 {
        const EVERY_FIFTH: u128 = 0x2108_4210_8421_0842_1084_2108_4210_8421;
        let part = |word: u64, phase: usize| u128::from(word) & EVERY_FIFTH << phase;
        let phase_sum = |phase: usize| (0..5).fold(0, |sum, i| sum ^ (part(a, i) * part(b, (phase + 5 - i) % 5)));
        (0..5).fold(0, |sum, phase| sum | phase_sum(phase) & EVERY_FIFTH << phase)
    }

    pub fn transform(matrix: &WordMatrix, column: &mut [[u64; 2]], shift: usize) {
        let mut carries = [0; 2];
        for words in column.iter_mut() {
            let sums = matrix.map(|row| product(row[0], words[0]) ^ product(row[1], words[1]));
            *words = [0, 1].map(|side| sums[side] as u64 ^ carries[side]);
            carries = sums.map(|sum| (sum >> 64) as u64);
        }
        for index in 0..column.len() {
            let [low, high] = [0, 1].map(|next| column.get(index + shift / 64 + next).copied().unwrap_or_default());
            column[index] =
                [0, 1].map(|side| ((u128::from(high[side]) << 64 | u128::from(low[side])) >> (shift % 64)) as u64);
        }
    }

    pub fn add_product(sum: &mut [u64], a: &[u64], b: &[u64]) {
        for (i, &a) in a.iter().enumerate() {
            for (j, &b) in b.iter().enumerate() {
                let product = product(a, b);
                sum[i + j] ^= product as u64;
                sum[i + j + 1] ^= (product >> 64) as u64;
            }
        }
    }
}

/// The loops that the kernels share. They must be inlined, to be compiled with each kernel's instructions.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
mod loops {
    use std::iter::{Rev, Zip};
    use std::slice::Iter;

    /// The pairs of words whose products start at one word of the sum.
    type Terms<'a> = Zip<Iter<'a, u64>, Rev<Iter<'a, u64>>>;

    /// Passes the words of `column` through `next_word`, and then zeros, until every word has been replaced.
    #[inline(always)]
    pub fn rewrite(column: &mut [[u64; 2]], shift: usize, mut next_word: impl FnMut([u64; 2]) -> [u64; 2]) {
        // The results lag behind the words read, by the words shifted out.
        let length = column.len();
        let lag = (1 + shift / 64).min(column.len());
        column[..lag].iter().for_each(|&words| _ = next_word(words));
        for index in lag..length {
            column[index - lag] = next_word(column[index]);
        }
        column[length - lag..].fill_with(|| next_word([0; 2]));
    }

    /// `sum_of_products` gives the low word and then the high one.
    #[inline(always)]
    pub fn add_by_words(sum: &mut [u64], a: &[u64], b: &[u64], sum_of_products: impl Fn(Terms) -> [u64; 2]) {
        if a.is_empty() || b.is_empty() {
            return;
        }
        let mut carry = 0;
        for (index, word) in sum[..a.len() + b.len() - 1].iter_mut().enumerate() {
            let first = (index + 1).saturating_sub(b.len());
            let last = index.min(a.len() - 1);
            let terms = a[first..=last].iter().zip(b[index - last..=index - first].iter().rev());
            let [low, high] = sum_of_products(terms);
            *word ^= low ^ carry;
            carry = high;
        }
        sum[a.len() + b.len() - 1] ^= carry;
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use super::WordMatrix;
    use super::loops::{add_by_words, rewrite};
    use std::arch::x86_64::*;

    #[inline]
    #[target_feature(enable = "sse2")]
    fn load([low, high]: [u64; 2]) -> __m128i {
        _mm_set_epi64x(high as i64, low as i64)
    }

    #[inline]
    #[target_feature(enable = "sse2")]
    fn store(vector: __m128i) -> [u64; 2] {
        // SAFETY: both types are 16 bytes, and every bit pattern is valid for each.
        unsafe { std::mem::transmute(vector) }
    }

    /// The product of the two halves.
    #[inline]
    #[target_feature(enable = "pclmulqdq")]
    fn halves(vector: __m128i) -> __m128i {
        _mm_clmulepi64_si128::<0x01>(vector, vector)
    }

    /// Takes three products a word, not four: uf + vg = (f + v)(g + u) + fg + uv (Winograd).
    #[target_feature(enable = "pclmulqdq")]
    pub fn transform(matrix: &WordMatrix, column: &mut [[u64; 2]], shift: usize) {
        let (top, bottom) = (load([matrix[0][1], matrix[0][0]]), load([matrix[1][1], matrix[1][0]]));
        let (top_product, bottom_product) = (halves(top), halves(bottom));
        let down = load([shift as u64 % 64, 0]);
        let up = load([64 - shift as u64 % 64, 0]);
        let (mut carry, mut previous) = (_mm_setzero_si128(), _mm_setzero_si128());
        let next_word = |words: [u64; 2]| {
            let words = load(words);
            let shared = halves(words);
            let first = _mm_xor_si128(halves(_mm_xor_si128(words, top)), _mm_xor_si128(shared, top_product));
            let second = _mm_xor_si128(halves(_mm_xor_si128(words, bottom)), _mm_xor_si128(shared, bottom_product));
            let current = _mm_xor_si128(_mm_unpacklo_epi64(first, second), carry);
            let shifted = _mm_or_si128(_mm_srl_epi64(previous, down), _mm_sll_epi64(current, up));
            (carry, previous) = (_mm_unpackhi_epi64(first, second), current);
            store(shifted)
        };
        rewrite(column, shift, next_word);
    }

    #[target_feature(enable = "pclmulqdq")]
    pub fn add_product(sum: &mut [u64], a: &[u64], b: &[u64]) {
        add_by_words(sum, a, b, |terms| {
            let mut total = _mm_setzero_si128();
            for (&a, &b) in terms {
                total = _mm_xor_si128(total, _mm_clmulepi64_si128::<0>(load([a, 0]), load([b, 0])));
            }
            store(total)
        });
    }
}

/// Rust counts PMULL as a part of the feature `aes`.
#[cfg(target_arch = "aarch64")]
mod arm {
    use super::WordMatrix;
    use super::loops::{add_by_words, rewrite};
    use std::arch::aarch64::*;
    use std::mem::transmute;

    #[inline]
    fn load(words: [u64; 2]) -> uint64x2_t {
        // SAFETY: both types are 16 bytes, and every bit pattern is valid for each.
        unsafe { transmute(words) }
    }

    #[inline]
    fn store(vector: uint64x2_t) -> [u64; 2] {
        // SAFETY: both types are 16 bytes, and every bit pattern is valid for each.
        unsafe { transmute(vector) }
    }

    /// The product of the low halves plus that of the high halves.
    #[inline]
    #[target_feature(enable = "aes")]
    fn dot(a: uint64x2_t, b: uint64x2_t) -> uint64x2_t {
        let low = vmull_p64(vgetq_lane_u64::<0>(a), vgetq_lane_u64::<0>(b));
        let high = vmull_high_p64(vreinterpretq_p64_u64(a), vreinterpretq_p64_u64(b));
        veorq_u64(vreinterpretq_u64_p128(low), vreinterpretq_u64_p128(high))
    }

    /// Takes all four products a word. PMULL cannot multiply a low half by a high one, as Winograd's three need.
    #[target_feature(enable = "aes")]
    pub fn transform(matrix: &WordMatrix, column: &mut [[u64; 2]], shift: usize) {
        let [top, bottom] = matrix.map(load);
        // A negative count shifts to the right, and a count of 64 gives zero.
        let down = vdupq_n_s64(-(shift as i64 % 64));
        let up = vdupq_n_s64(64 - shift as i64 % 64);
        let mut carry = vdupq_n_u64(0);
        let mut previous = vdupq_n_u64(0);
        rewrite(column, shift, |words| {
            let [first, second] = [dot(top, load(words)), dot(bottom, load(words))];
            let current = veorq_u64(vzip1q_u64(first, second), carry);
            let shifted = vorrq_u64(vshlq_u64(previous, down), vshlq_u64(current, up));
            carry = vzip2q_u64(first, second);
            previous = current;
            store(shifted)
        });
    }

    #[target_feature(enable = "aes")]
    pub fn add_product(sum: &mut [u64], a: &[u64], b: &[u64]) {
        add_by_words(sum, a, b, |terms| {
            let mut total = vdupq_n_u64(0);
            for (&a, &b) in terms {
                total = veorq_u64(total, vreinterpretq_u64_p128(vmull_p64(a, b)));
            }
            store(total)
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand::{Rng, SeedableRng};

    #[test]
    fn the_chosen_kernels_agree_with_the_portable_ones() {
        let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        for shift in 0..128 {
            let matrix: WordMatrix = if shift % 9 == 0 { [[u64::MAX; 2]; 2] } else { random.random() };
            let mut column: Vec<[u64; 2]> =
                (0..shift % 7).map(|_| random.random()).chain([[u64::MAX; 2], [0; 2]]).collect();
            let mut expected = column.clone();
            transform(&matrix, &mut column, shift);
            portable::transform(&matrix, &mut expected, shift);
            assert_eq!(column, expected, "shift {shift}");

            let (a, b) = (matrix.as_flattened(), column.as_flattened());
            let mut sums = [vec![7; a.len() + b.len()], vec![7; a.len() + b.len()]];
            add_product(&mut sums[0], a, b);
            portable::add_product(&mut sums[1], a, b);
            assert_eq!(sums[0], sums[1]);
        }
    }
}
