//! The exact minimum of a model of small width, by dynamic programming over an elimination order.
//!
//! The nodes are eliminated one at a time. Each leaves a *message* for the nodes that are still linked to it, which are
//! its *scope*. The message has the least cost of all that has been eliminated behind it, for each value of the
//! variables in the scope and each *partial sum* that the eliminated variables contribute to the sums in it. So a check
//! with a million terms, as at the centre of a star, is no harder than one with two.
//!
//! Take the presses a and b, which cost 1 each, and the checks A: a + b = 1 and B: b = 0, with two states:
//!
//! ```text
//! node   scope   message
//!  a       A     A has 0 so far at cost 0, or 1 at cost 1
//!  A       b     b = 0 needs 1 so far, at cost 1;  b = 1 needs 0, at cost 0
//!  b       B     B has 0 so far at cost 1 + 0, or 1 at cost 0 + 1
//!  B             B needs 0, so the least cost is 1
//! ```
//!
//! Going backwards then finds the entries behind that minimum: b = 0 and a = 1. The *width* is the size of the largest
//! scope, and the work is exponential in it alone. A tree has width 2.

mod order;
mod turn;

use super::model::{FORBIDDEN, Model};
use crate::core::{Poller, Stop, Stopped};
use order::Order;
use turn::Workspace;

const STEPS_PER_MICROSECOND: f64 = 500.0;
/// A dynamic program that is cut short proves nothing, so it ignores a stop for about a tenth of a second.
const STEPS_BEFORE_POLLING: u64 = 1 << 26;
const STEPS_BETWEEN_POLLS: u64 = 1 << 20;

/// A model with an order in which its messages are small enough.
pub(super) struct DynamicProgram {
    pub model: Model,
    order: Order,
}

impl DynamicProgram {
    /// None if no order is found that fits the memory and takes at most this many microseconds.
    pub fn new(model: Model, most_cost: f64, stop: &Stop) -> Result<Option<Self>, Stopped> {
        let order = Order::new(&model, (most_cost * STEPS_PER_MICROSECOND) as u64, &mut poller(stop))?;
        Ok(order.map(|order| Self { model, order }))
    }

    /// About how many microseconds it takes.
    pub fn cost(&self) -> f64 {
        self.order.steps as f64 / STEPS_PER_MICROSECOND
    }

    /// Values of least cost for the variables, or else some sums that no values can all meet, numbered from 0.
    pub fn minimise(&self, stop: &Stop) -> Result<Result<Vec<u8>, Vec<usize>>, Stopped> {
        let Self { model, order } = self;
        let mut poller = poller(stop);
        let mut workspace = Workspace::new(model, order);
        let mut messages = vec![FORBIDDEN; order.entries()];
        for turn in 0..model.nodes() {
            let (earlier, own) = messages.split_at_mut(order.message(turn).start);
            workspace.send(turn, earlier, own, &mut poller)?;
            if own[..order.message(turn).len()].iter().all(|&cost| cost == FORBIDDEN) {
                return Ok(Err(self.sums_behind(turn)));
            }
        }
        let mut values = vec![0; model.variables];
        let mut partial_sums = vec![0; model.nodes()];
        for turn in (0..model.nodes()).rev() {
            workspace.trace(turn, &messages, &mut values, &mut partial_sums, &mut poller)?;
        }
        Ok(Ok(values))
    }

    /// The sums whose costs are in the message of a turn, in rising order.
    fn sums_behind(&self, turn: usize) -> Vec<usize> {
        let mut turns = vec![turn as u32];
        let mut sums = Vec::new();
        while let Some(turn) = turns.pop() {
            turns.extend(&self.order.children[turn as usize]);
            sums.extend((self.order.nodes[turn as usize] as usize).checked_sub(self.model.variables));
        }
        sums.sort_unstable();
        sums
    }
}

fn poller(stop: &Stop) -> Poller<'_> {
    Poller::every(STEPS_BETWEEN_POLLS, stop).first_after(STEPS_BEFORE_POLLING)
}
