//! Finds every choice whose score reaches a goal, by adding its views from the best class down.
//!
//! The *need* is the goal minus the cutoffs of all the lists, so a choice reaches the goal if its excesses add up to
//! the need. Order them e1 >= e2 >= ..., with the lower class first in a tie. With four classes, e1 is then at least a
//! quarter of the need, e2 at least a third of what e1 leaves, and so on. If those shares are above 0, the views are
//! listed. If not, the lists are too short for this goal, and the search says so.
//!
//! Say each of four cutoffs is 10, the best view scores 16 and the goal is 50, so that the need is 10. A first view
//! with excess 6 is paired with those from 2 to 6, one with 3 only with 3, and one with 2 with none. Two views fix the
//! choice. For the pair (6, 3), two table lookups may then say that the other views have at most 0 and 0. That makes 9,
//! and the pair is dropped without being scored.
//!
//! Partial choices go through each step in *batches*, so that a list is prepared once for many of them.

use super::ceilings::{Bitmaps, Ceilings};
use super::chunk::{Chunk, PreparedView};
use super::join::Join;
use super::joiner::{Joiner, hash, least_excess};
use crate::core::{Poller, Stop};
use crate::lights_out::gf2::bits::SetBits;
use crate::lights_out::minimal::best::Best;
use smallvec::SmallVec;
use std::cmp::Reverse;
use std::ops::Range;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

const BATCH: usize = 1 << 15;
/// A list is prepared in chunks of this length, which stay in the cache.
const CHUNK: usize = 1 << 14;
/// The log2 of the most slots in a table by syndromes.
const SYNDROME_BITS: usize = 12;
/// Preparing a view or a partial choice costs about as much as this many pairs.
const PAIRS_PER_PREPARATION: u64 = 16;
const PAIRS_BETWEEN_POLLS: u64 = 1 << 20;

/// Why a search did not finish.
pub(super) enum Halt {
    Stopped,
    ShortLists,
}

/// A choice whose views are settled in some classes.
#[derive(Clone, Copy)]
struct Partial {
    choice: u128,
    /// What the excesses of the other classes must add up to.
    need: i32,
    /// The excess of the class that was added last.
    excess: i32,
}

/// The search of one part. It also takes the choices below the goal that it meets, if they reach `floor`.
pub(super) struct BatchSearch<'a> {
    joiner: &'a Joiner<'a>,
    goal: i32,
    /// It rises to the best score that any thread has found. Which pairs are tried does not depend on it.
    floor: &'a AtomicI32,
    poller: Poller<'a>,
    scratch: Vec<u64>,
    pub best: Option<Best<u128>>,
    /// The work so far, in pairs.
    pub pairs: u64,
}

impl<'a> BatchSearch<'a> {
    pub fn new(joiner: &'a Joiner, goal: i32, floor: &'a AtomicI32, stop: &'a Stop) -> Self {
        let poller = Poller::every(PAIRS_BETWEEN_POLLS, stop);
        Self { joiner, goal, floor, poller, scratch: Vec::new(), best: None, pairs: 0 }
    }

    /// Searches the choices whose first view is at one of these indices in the list of a class.
    pub fn start(&mut self, class: usize, indices: &[usize]) -> Result<(), Halt> {
        let list = &self.joiner.lists[class];
        let join = self.joiner.join(0, class);
        let need = self.joiner.need(self.goal);
        let partial = |&index: &usize| {
            let excess = list.excess(index);
            Partial { choice: join.lift(list.entries[index].view), need: need - excess, excess }
        };
        let partials = Vec::from_iter(indices.iter().map(partial));
        partials.chunks(BATCH).try_for_each(|batch| self.extend(1 << class, class, batch))
    }

    fn count(&mut self, pairs: u64) -> Result<(), Halt> {
        self.pairs += pairs;
        self.poller.count(pairs).map_err(|_| Halt::Stopped)
    }

    /// Adds each possible next class to a batch, whose `settled` classes end with `last`.
    fn extend(&mut self, settled: usize, last: usize, batch: &[Partial]) -> Result<(), Halt> {
        let joiner = self.joiner;
        let rest = Vec::from_iter((0..joiner.classes.len()).filter(|class| settled >> class & 1 == 0));
        // A class can give no more than its best view with the right syndrome, and no more than the last class gave.
        let by_syndrome = |&class: &usize| {
            let join = joiner.join(settled, class);
            let bits = join.shared.min(SYNDROME_BITS);
            let length = (8 << bits).min(64 * batch.len());
            Ceilings::new(&joiner.lists[class], length, bits, |view| join.keys_of_view(view).syndrome)
        };
        let ceilings = Vec::from_iter(rest.iter().map(by_syndrome));
        let mut waiting = vec![Vec::new(); rest.len()];
        for partial in batch {
            let cap = |(&class, ceilings): (&usize, &Ceilings)| {
                let best = ceilings.of(joiner.join(settled, class).keys_of_choice(partial.choice).syndrome);
                (class, best.min(partial.excess - i32::from(class < last)))
            };
            let caps: SmallVec<[_; 8]> = rest.iter().zip(&ceilings).map(cap).collect();
            if caps.iter().map(|cap| cap.1).sum::<i32>() < partial.need {
                continue;
            }
            for (&(class, most), waiting) in caps.iter().zip(&mut waiting) {
                let least = least_excess(class, &caps, partial.need);
                if least <= most.min(0) && !joiner.lists[class].is_whole {
                    return Err(Halt::ShortLists);
                }
                waiting.extend((least <= most).then_some((*partial, least..most + 1)));
            }
        }
        self.count(PAIRS_PER_PREPARATION * (batch.len() * rest.len()) as u64)?;
        rest.into_iter().zip(waiting).try_for_each(|(class, waiting)| self.add(settled, class, &waiting))
    }

    /// Pairs each partial choice with the views of a class whose excess is in its range.
    fn add(&mut self, settled: usize, class: usize, waiting: &[(Partial, Range<i32>)]) -> Result<(), Halt> {
        let joiner = self.joiner;
        let (join, list) = (joiner.join(settled, class), &joiner.lists[class]);
        let all = waiting.iter().map(|(_, range)| range.clone()).reduce(|a, b| a.start.min(b.start)..a.end.max(b.end));
        let indices = all.map_or(0..0, |all| list.count_from(all.end)..list.count_from(all.start));
        let mut next_batch = Vec::new();
        for first in indices.clone().step_by(CHUNK) {
            let chunk = Chunk::new(join, list, first..indices.end.min(first + CHUNK));
            self.count(PAIRS_PER_PREPARATION * chunk.candidates.len() as u64)?;
            for (partial, range) in waiting.iter().filter(|(_, range)| chunk.meets(range)) {
                let keys = join.keys_of_choice(partial.choice);
                let candidates = chunk.candidates(keys.syndrome, range);
                let view = joiner.classes[class].view(partial.choice);
                let joined = |candidate: &PreparedView| {
                    let difference = view ^ list.entries[candidate.index as usize].view;
                    // A chunk is sorted by only the low bits of the syndrome.
                    (join.shared == chunk.bits || join.keys_of_view(difference).syndrome == 0).then(|| Partial {
                        choice: partial.choice ^ join.lift(difference),
                        need: partial.need - candidate.excess,
                        excess: candidate.excess,
                    })
                };
                let Some(open) = &join.open else {
                    next_batch.extend(candidates.iter().filter_map(joined));
                    if next_batch.len() >= BATCH {
                        self.extend(settled | 1 << class, class, &std::mem::take(&mut next_batch))?;
                    }
                    continue;
                };
                for (open_choice, open_keys) in open {
                    let probes = [0, 1].map(|probe| keys.probes[probe] ^ open_keys.probes[probe]);
                    self.sift(join, partial.need, probes, candidates, |search, candidate| {
                        if let Some(whole) = joined(candidate) {
                            search.finish(join, class, Partial { choice: whole.choice ^ open_choice, ..whole });
                        }
                    });
                }
                self.count(PAIRS_PER_PREPARATION + (candidates.len() * open.len()) as u64)?;
            }
        }
        if next_batch.is_empty() { Ok(()) } else { self.extend(settled | 1 << class, class, &next_batch) }
    }

    /// How far the floor is above the goal, which may be less than 0.
    fn rise(&self) -> i32 {
        self.floor.load(Relaxed) - self.goal
    }

    /// The inner loop. It visits the candidates that lookups in two of the other classes do not rule out.
    fn sift(
        &mut self,
        join: &Join,
        need: i32,
        probes: [u32; 2],
        candidates: &[PreparedView],
        mut visit: impl FnMut(&mut Self, &PreparedView),
    ) {
        static NOTHING: LazyLock<(Bitmaps, Ceilings)> = LazyLock::new(|| (Bitmaps::nothing(), Ceilings::nothing()));
        let joiner = self.joiner;
        let [first, second] = [0, 1].map(|probe| match join.others.get(probe) {
            Some(&class) => (&joiner.bitmaps[class], &joiner.ceilings[class][0]),
            None => (&NOTHING.0, &NOTHING.1),
        });
        // The other classes come after the candidate's, so none has a larger excess.
        let unseen = 1 + join.others.len().saturating_sub(2) as i32;
        let need = need + self.rise();
        let keys = |candidate: &PreparedView| [candidate.probes[0] ^ probes[0], candidate.probes[1] ^ probes[1]];
        for block in candidates.chunks(u64::BITS as usize) {
            // One of the two classes must give half of what is missing. This loop has no branch and no store, so that
            // the processor can wait for many lookups at once.
            let half = (need - unseen * block[0].excess + 1).div_euclid(2);
            let passed = match first.0.test_for(half).zip(second.0.test_for(half)) {
                Some((a, b)) => {
                    block.iter().rev().map(keys).fold(0, |passed, keys| passed << 1 | a(keys[0]) | b(keys[1]))
                }
                None => u64::MAX >> (u64::BITS as usize - block.len()),
            };
            let may_reach = |index: usize| {
                let (excess, [a, b]) = (block[index].excess, keys(&block[index]));
                unseen * excess + first.1.of(a.into()).min(excess) + second.1.of(b.into()).min(excess) >= need
            };
            let passed = SetBits(passed).fold(0, |passed, index| passed | u64::from(may_reach(index)) << index);
            SetBits(passed).for_each(|index| visit(self, &block[index]));
        }
    }

    /// Scores a whole choice whose last listed view is of the class `last`, unless more lookups rule it out.
    fn finish(&mut self, join: &Join, last: usize, whole: Partial) {
        let Joiner { classes, lists, scorers, ceilings, .. } = self.joiner;
        let cap = |class: usize| whole.excess - i32::from(class < last);
        let mut spare = join.others.iter().map(|&class| cap(class)).sum::<i32>() - whole.need - self.rise();
        for &class in join.others.iter().rev() {
            let view = classes[class].view(whole.choice);
            spare -= (cap(class) - ceilings[class][0].of(view).min(ceilings[class][1].of(hash(view)))).max(0);
            if spare < 0 {
                return;
            }
        }
        let mut score = self.goal - whole.need;
        for &class in &join.others {
            let excess =
                scorers[class].score(classes[class].view(whole.choice), &mut self.scratch) - lists[class].cutoff;
            // With a better view in another class, the choice belongs to another order of the classes.
            if excess > cap(class) {
                return;
            }
            score += excess;
        }
        // Ties are never pruned, so the winner is the same however the parts are shared out.
        if self.floor.fetch_max(score, Relaxed) <= score {
            self.best = self.best.max(Some(Best { score, choice: Reverse(whole.choice) }));
        }
    }
}
