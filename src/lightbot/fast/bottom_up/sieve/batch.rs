//! Arranges the outers in batches. The tails are listed once, and serve every head.

use crate::lightbot::fast::bottom_up::debt::{Calls, Yields};
use crate::lightbot::fast::bottom_up::symbol::{Ending, Grammar, IN_OUTER, INNERS, STEPS, Slot, Symbol};
use crate::lightbot::fast::bottom_up::words;
use std::array::from_fn;
use std::convert::Infallible;
use std::sync::OnceLock;

pub(super) const LANES: usize = 64;
/// A longer tail fills the lanes better, but a slot of the tail costs more than a slot of the head.
pub(super) const LONGEST_TAIL: usize = 4;
const MOST_TAILS: usize = 1300;
/// No run of like turns or toggles is longer.
const LONGEST_ENDING: usize = 6;

/// A *piece* is one or two symbols. This many numbers are enough for them.
pub(super) const PIECES: usize = IN_OUTER * (1 + IN_OUTER);

/// The number of a piece. That of one symbol is the symbol's own.
pub(super) fn piece(symbols: &[Symbol]) -> u8 {
    symbols.iter().fold(0, |number, &symbol| number * IN_OUTER as u8 + symbol as u8 + 1).saturating_sub(1)
}

/// A set of lanes, a bit each.
pub(super) type Lanes = u64;

#[inline(always)]
pub(super) fn lanes_in(mut lanes: Lanes) -> impl Iterator<Item = usize> {
    (0..lanes.count_ones()).map(move |_| {
        let lane = lanes.trailing_zeros() as usize % LANES;
        lanes &= lanes.wrapping_sub(1);
        lane
    })
}

/// The slots of the head and of the tail. A slot that the part has fixed goes to the head.
pub(super) fn cut(outer: &[Slot]) -> (&[Slot], &[Slot]) {
    let mut tails = 1;
    let fits = |symbols: &&Slot| {
        tails *= symbols.len();
        symbols.len() > 1 && tails <= MOST_TAILS
    };
    outer.split_at(outer.len() - outer.iter().rev().take(LONGEST_TAIL).take_while(fits).count())
}

/// The tails of one level. They differ only in how many inners they may call, and in length.
#[derive(Default)]
pub(super) struct TailCache([[OnceLock<Tails>; LONGEST_TAIL + 1]; INNERS.len() + 1]);

impl TailCache {
    pub fn get(&self, grammar: &Grammar, choices: &[Slot]) -> &Tails {
        let inners = choices.first().map_or(0, |symbols| words::calls(symbols));
        self.0[inners][choices.len()].get_or_init(|| Tails::new(grammar, choices))
    }
}

/// Every tail of one length.
pub(super) struct Tails {
    pub length: usize,
    /// The symbols that they are made of.
    pub alphabet: Slot,
    pub batches: Vec<Batch>,
}

/// Up to 64 tails.
pub(super) struct Batch {
    /// By lane and slot. The lanes and the slots that are not in use are padded.
    pub words: [[Symbol; LONGEST_TAIL]; LANES],
    /// The same, as the numbers of pieces of one symbol, and of pieces of two.
    pub pieces: [[[u8; LONGEST_TAIL]; LANES]; 2],
    /// By slot and lane.
    pub symbols: [[u8; LANES]; LONGEST_TAIL],
    /// The most calls to each inner, and to all of them, and the most toggles, that any lane has.
    pub most_calls: Calls,
    most_calls_in_all: usize,
    most_toggles: usize,
    /// By symbol, the lanes that have it at least 0, 1 and 2 times.
    having: [[Lanes; 3]; IN_OUTER],
    /// The lanes that have at least so many calls.
    calling: [Lanes; LONGEST_TAIL + 1],
    /// By the symbol and the length of the head's ending, the lanes that may follow.
    following: [[Lanes; LONGEST_ENDING + 1]; STEPS.len()],
}

impl Tails {
    fn new(grammar: &Grammar, choices: &[Slot]) -> Self {
        let mut tails = Vec::new();
        // A tail that may follow any head may follow the empty one.
        let Ok(()) = words::for_each::<Infallible>(grammar, choices, 0, |word, _| {
            tails.push(word.to_vec());
            Ok(())
        });
        // A batch is bounded by its lane with the most calls and toggles, so tails with equally many go together.
        tails.sort_by_key(|word| std::cmp::Reverse((words::calls(word), count(word, Symbol::Toggle))));
        let batches = tails.chunks(LANES).map(|words| Batch::new(grammar, words)).collect();
        Self { length: choices.len(), alphabet: choices.first().cloned().unwrap_or_default(), batches }
    }
}

fn count(word: &[Symbol], wanted: Symbol) -> usize {
    word.iter().filter(|&&symbol| symbol == wanted).count()
}

impl Batch {
    fn new(grammar: &Grammar, words: &[Vec<Symbol>]) -> Self {
        let those = |holds: &dyn Fn(&[Symbol]) -> bool| {
            words.iter().enumerate().fold(0, |lanes, (lane, word)| lanes | Lanes::from(holds(word)) << lane)
        };
        let most = |symbol: Symbol| words.iter().map(|word| count(word, symbol)).max().unwrap_or(0);
        let may_follow = |ending: Ending, word: &[Symbol]| {
            word.iter().try_fold(ending, |ending, &symbol| grammar.after(ending, symbol)).is_some()
        };
        let symbol = |lane: usize, slot: usize| *words[lane % words.len()].get(slot).unwrap_or(&Symbol::Left);
        let in_outer = |number: usize| *STEPS.iter().chain(&INNERS).nth(number).expect("outer has that symbol");
        Self {
            symbols: from_fn(|slot| from_fn(|lane| symbol(lane, slot) as u8)),
            pieces: [1, 2].map(|width| {
                from_fn(|lane| from_fn(|number| words[lane % words.len()].chunks(width).nth(number).map_or(0, piece)))
            }),
            words: from_fn(|lane| from_fn(|slot| symbol(lane, slot))),
            most_calls: Calls(from_fn(|inner| INNERS.get(inner).map_or(0, |&call| most(call) as u8))),
            most_calls_in_all: words::calls(&words[0]),
            most_toggles: most(Symbol::Toggle),
            having: from_fn(in_outer).map(|symbol| from_fn(|times| those(&|word| count(word, symbol) >= times))),
            calling: from_fn(|times| those(&|word| words::calls(word) >= times)),
            following: STEPS.map(|symbol| {
                from_fn(|length| those(&|word| may_follow(Ending { symbol, length: length as u8 }, word)))
            }),
        }
    }

    #[inline]
    pub fn following(&self, ending: Ending) -> Lanes {
        self.following[ending.symbol as usize][usize::from(ending.length)]
    }

    #[inline]
    pub fn having(&self, symbol: Symbol) -> Lanes {
        self.having[symbol as usize][1]
    }

    #[inline]
    pub fn calling(&self, times: usize) -> Lanes {
        self.calling.get(times).copied().unwrap_or(0)
    }

    /// The lanes that may make these calls to the inners, with the help of some blocks of main.
    #[inline]
    pub fn paying(&self, calls: Calls, blocks: usize) -> Lanes {
        let each = calls.0.iter().zip(&self.having[STEPS.len()..]);
        each.fold(!0, |lanes, (&calls, having)| lanes & having[usize::from(calls).saturating_sub(blocks).min(2)])
    }

    /// The most that a tail of this length can yield.
    #[inline]
    pub fn most(&self, length: usize, yields: &Yields) -> usize {
        let motion = yields.of(Symbol::Forward);
        length * motion
            + self.most_calls_in_all * yields.of_any_call().saturating_sub(motion)
            + self.most_toggles * yields.of(Symbol::Toggle).saturating_sub(motion)
    }
}
