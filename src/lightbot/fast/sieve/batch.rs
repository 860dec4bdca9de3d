//! Arranges the outers in batches. The tails are listed once, and serve every head.

use crate::lightbot::fast::symbol::{Grammar, Slot, Symbol, TurnRun};
use crate::lightbot::fast::words;
use std::convert::Infallible;
use std::sync::OnceLock;
use strum::VariantArray;

pub(super) const LANES: usize = 64;
/// A longer tail fills the lanes better, but a slot of the tail costs more than a slot of the head.
const MOST_TAILS: usize = 700;

/// A set of lanes, a bit each.
pub(super) type Lanes = u64;

#[inline(always)]
pub(super) fn lanes_in(mut lanes: Lanes) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (lanes != 0).then_some(lanes.trailing_zeros() as usize)?;
        lanes &= lanes - 1;
        Some(lane)
    })
}

/// The slots of the head and of the tail. A slot that the part has fixed goes to the head.
pub(super) fn cut(outer: &[Slot]) -> (&[Slot], &[Slot]) {
    let mut tails = 1;
    let fits = |symbols: &&Slot| {
        tails *= symbols.len();
        symbols.len() > 1 && tails <= MOST_TAILS
    };
    outer.split_at(outer.len() - outer.iter().rev().take_while(fits).count())
}

pub(super) struct Head<'a> {
    pub word: &'a [Symbol],
    pub run: TurnRun,
    pub inner_calls: usize,
}

/// The tails of one search. Every slot of a tail offers all the motions, so tails differ only in whether they may call
/// inner, and in length.
#[derive(Default)]
pub(super) struct TailCache([[OnceLock<Tails>; MOST_TAILS.ilog2() as usize + 1]; 2]);

impl TailCache {
    pub fn get(&self, grammar: &Grammar, choices: &[Slot]) -> &Tails {
        let may_call = choices.first().is_some_and(|symbols| symbols.contains(&Symbol::Inner));
        self.0[usize::from(may_call)][choices.len()].get_or_init(|| Tails::new(grammar, choices))
    }
}

/// Every tail, numbered in the order of `words`.
pub(super) struct Tails {
    pub length: usize,
    /// The tails, end to end.
    symbols: Vec<Symbol>,
    pub groups: Vec<TailGroup>,
}

/// The tails of one batch.
pub(super) struct TailGroup {
    /// By lane.
    pub numbers: Vec<usize>,
    /// The tails of the lanes, end to end.
    symbols: Vec<Symbol>,
    /// By slot and symbol, the lanes that have it there.
    pub slots: Vec<[Lanes; 6]>,
    /// By the run that the head ends in, the lanes that may follow.
    after_run: [Lanes; TurnRun::VARIANTS.len()],
    /// Element n has the lanes that call inner at least n times. No element is empty.
    calling_inner: Vec<Lanes>,
}

impl Tails {
    fn new(grammar: &Grammar, choices: &[Slot]) -> Self {
        let mut tails = Self { length: choices.len(), symbols: Vec::new(), groups: Vec::new() };
        let mut by_calls = Vec::new();
        // A tail that may follow any run may follow the empty one.
        let Ok(()) = words::for_each::<Infallible>(grammar, choices, 0, |word, _| {
            by_calls.push((words::inner_calls(word), by_calls.len()));
            tails.symbols.extend(word);
            Ok(())
        });
        // A batch is bounded by its lane with the most calls, so tails with equally many go together.
        by_calls.sort_by_key(|&(calls, _)| std::cmp::Reverse(calls));
        tails.groups = by_calls.chunks(LANES).map(|members| tails.group(grammar, members)).collect();
        tails
    }

    pub fn word(&self, number: usize) -> &[Symbol] {
        &self.symbols[number * self.length..][..self.length]
    }

    /// `members` are the calls and the number of each tail, with the most calls first.
    fn group(&self, grammar: &Grammar, members: &[(usize, usize)]) -> TailGroup {
        let mut slots = vec![[0; 6]; self.length];
        let mut calling_inner = vec![0; members[0].0 + 1];
        for (lane, &(calls, number)) in members.iter().enumerate() {
            slots.iter_mut().zip(self.word(number)).for_each(|(slot, &symbol)| slot[symbol as usize] |= 1 << lane);
            calling_inner[..=calls].iter_mut().for_each(|lanes| *lanes |= 1 << lane);
        }
        let after_run =
            std::array::from_fn(|run| calling_inner[0] & !breaking(grammar, TurnRun::VARIANTS[run], &slots));
        let numbers: Vec<_> = members.iter().map(|&(_, number)| number).collect();
        let symbols = numbers.iter().flat_map(|&number| self.word(number)).copied().collect();
        TailGroup { numbers, symbols, slots, after_run, calling_inner }
    }
}

/// The lanes whose opening turns may not follow `run`. Past those turns, every tail is grammatical.
fn breaking(grammar: &Grammar, run: TurnRun, slots: &[[Lanes; 6]]) -> Lanes {
    let [slot, later @ ..] = slots else { return 0 };
    let with = |turn| slot[turn as usize] & grammar.after(run, turn).map_or(!0, |run| breaking(grammar, run, later));
    with(Symbol::Left) | with(Symbol::Right)
}

#[derive(Clone, Copy)]
pub(super) struct OuterBatch<'a> {
    pub head: &'a Head<'a>,
    pub tails: &'a TailGroup,
}

impl<'a> OuterBatch<'a> {
    #[inline]
    pub fn tail(self, lane: usize) -> &'a [Symbol] {
        let length = self.tails.slots.len();
        &self.tails.symbols[lane * length..][..length]
    }

    #[inline]
    pub fn grammatical(self) -> Lanes {
        self.tails.after_run[self.head.run as usize]
    }

    /// The lanes that call inner at least `times` times.
    #[inline]
    pub fn calling_inner(self, times: usize) -> Lanes {
        self.tails.calling_inner.get(times.saturating_sub(self.head.inner_calls)).copied().unwrap_or(0)
    }

    #[inline]
    pub fn most_inner_calls(self) -> usize {
        self.head.inner_calls + self.tails.calling_inner.len() - 1
    }
}
