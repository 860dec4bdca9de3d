//! The work of one turn: it adds up the messages to a node in a table over the node and its scope, and takes the node
//! out.
//!
//! The index of a table or a message has a digit for each of its nodes. The variables make the low part, which is its
//! *column*, and the partial sums make the high part, its *row*. Messages must agree on a variable, but their partial
//! sums add up.

use super::order::{OVERHEAD, Order};
use crate::core::{Poller, Stopped};
use crate::lights_out::minimal::model::{FORBIDDEN, Model};
use std::ops::Range;

pub(super) struct Workspace<'a> {
    model: &'a Model,
    order: &'a Order,
    /// The variables among the node and its scope, each with the values that the table has for it.
    variables: Vec<(u32, Range<usize>)>,
    sums: Vec<u32>,
    columns: usize,
    table: Vec<u32>,
    /// When tracing: for each message and each entry, the row of the table before it and the row of the message.
    origins: Vec<[u32; 2]>,
    /// These only save allocations.
    next_table: Vec<u32>,
    indices: [Vec<u32>; 4],
}

impl<'a> Workspace<'a> {
    pub fn new(model: &'a Model, order: &'a Order) -> Self {
        let (variables, sums, table, origins, next_table, indices) = Default::default();
        Self { model, order, variables, sums, columns: 0, table, origins, next_table, indices }
    }

    /// Writes the message of a turn.
    pub fn send(&mut self, turn: usize, earlier: &[u32], own: &mut [u32], poller: &mut Poller) -> Result<(), Stopped> {
        self.fill::<false>(turn, earlier, &[], poller)?;
        let columns = self.columns_of(turn);
        self.take_out(turn, |_, column, row, cost| {
            let least = &mut own[row * columns + column];
            *least = cost.min(*least);
        });
        Ok(())
    }

    /// Given the values in its scope and the row of its message, finds the value of a turn's node and the rows of the
    /// messages that it took in.
    pub fn trace(
        &mut self,
        turn: usize,
        messages: &[u32],
        values: &mut [u8],
        rows: &mut [u32],
        poller: &mut Poller,
    ) -> Result<(), Stopped> {
        self.fill::<true>(turn, messages, values, poller)?;
        let mut best = (FORBIDDEN, 0);
        self.take_out(turn, |entry, _, row, cost| {
            if row == rows[turn] as usize {
                best = best.min((cost, entry));
            }
        });
        // The scope's variables have one value each, so the column is the node's own value.
        let (mut row, column) = (best.1 / self.columns, best.1 % self.columns);
        if let Some(value) = values.get_mut(self.order.nodes[turn] as usize) {
            *value = column as u8;
        }
        for (origins, &child) in self.origins.chunks(self.table.len()).zip(&self.order.children[turn]).rev() {
            let [before, of_message] = origins[row * self.columns + column];
            rows[child as usize] = of_message;
            row = before as usize;
        }
        Ok(())
    }

    /// The number of columns in the message of a turn.
    fn columns_of(&self, turn: usize) -> usize {
        let variables = self.order.scopes[turn].iter().filter(|&&node| (node as usize) < self.model.variables);
        self.model.states.pow(variables.count() as u32)
    }

    /// Adds up the messages to a turn. When tracing, the scope's variables keep their `values`.
    fn fill<const TRACING: bool>(
        &mut self,
        turn: usize,
        messages: &[u32],
        values: &[u8],
        poller: &mut Poller,
    ) -> Result<(), Stopped> {
        let states = self.model.states;
        let own = self.order.nodes[turn];
        let scope = &self.order.scopes[turn];
        let (lower, higher) = scope.split_at(scope.partition_point(|&node| node < own));
        self.variables.clear();
        self.sums.clear();
        for &node in lower.iter().chain([&own]).chain(higher) {
            if node as usize >= self.model.variables {
                self.sums.push(node);
            } else if TRACING && node != own {
                let value = usize::from(values[node as usize]);
                self.variables.push((node, value..value + 1));
            } else {
                self.variables.push((node, 0..states));
            }
        }
        self.columns = self.variables.iter().map(|variable| variable.1.len()).product();
        self.table.clear();
        self.table.resize(self.columns, 0);
        self.table.resize(self.columns * states.pow(self.sums.len() as u32), FORBIDDEN);
        self.origins.clear();
        for &child in &self.order.children[turn] {
            self.take_in::<TRACING>(child as usize, &messages[self.order.message(child as usize)], poller)?;
        }
        poller.count(OVERHEAD + self.table.len() as u64)
    }

    fn take_in<const TRACING: bool>(
        &mut self,
        child: usize,
        message: &[u32],
        poller: &mut Poller,
    ) -> Result<(), Stopped> {
        let states = self.model.states;
        let scope = &self.order.scopes[child];
        let message_columns = self.columns_of(child);
        let [sources, targets, ..] = &mut self.indices;
        start(sources, 0);
        for (node, values) in &self.variables {
            let place = place_value(scope, *node, states);
            add_digit(sources, values.clone().map(|value| value * place));
        }
        self.next_table.clear();
        self.next_table.resize(self.table.len(), FORBIDDEN);
        let first_origin = self.origins.len();
        if TRACING {
            self.origins.resize(first_origin + self.table.len(), [0; 2]);
        }
        for (row, costs) in self.table.chunks_exact(self.columns).enumerate() {
            if costs.iter().all(|&cost| cost == FORBIDDEN) {
                continue;
            }
            // For each row of the message, the row of the table that their partial sums make together.
            start(targets, row);
            for &sum in scope.iter().filter(|&&node| node as usize >= self.model.variables) {
                let place = place_value(&self.sums, sum, states);
                let digit = row / place % states;
                let changes =
                    (digit..states).chain(0..digit).map(|total| total.wrapping_sub(digit).wrapping_mul(place));
                add_digit(targets, changes);
            }
            for (message_row, (added, &target)) in message.chunks_exact(message_columns).zip(&*targets).enumerate() {
                let first = target as usize * self.columns;
                let entries = self.next_table[first..].iter_mut().zip(costs).zip(&*sources);
                for (column, ((least, cost), &source)) in entries.enumerate() {
                    let cost = cost.saturating_add(added[source as usize]);
                    if TRACING && cost < *least {
                        self.origins[first_origin + first + column] = [row as u32, message_row as u32];
                    }
                    *least = cost.min(*least);
                }
            }
            poller.count((targets.len() * self.columns) as u64)?;
        }
        std::mem::swap(&mut self.table, &mut self.next_table);
        Ok(())
    }

    /// Applies the node's own terms and costs. Visits each entry of the table with the column and the row that it has
    /// in the node's message, and its cost.
    fn take_out(&mut self, turn: usize, mut visit: impl FnMut(usize, usize, usize, u32)) {
        let states = self.model.states;
        let own = self.order.nodes[turn];
        let scope = &self.order.scopes[turn];
        let scope_sums = &scope[scope.partition_point(|&node| (node as usize) < self.model.variables)..];
        // The terms with nodes that went earlier are in the messages already.
        let mut factors = [0; 32];
        for (other, factor) in self.model.links(own as usize) {
            if let Ok(index) = scope.binary_search(&(other as u32)) {
                factors[index] = factor;
            }
        }
        let factor_of = |node: u32| scope.binary_search(&node).map_or(1, |index| factors[index]);

        // The node's value is what the column adds to it plus what the row does, and only a sum has the latter.
        let [new_columns, from_column, new_rows, from_row] = &mut self.indices;
        [&mut *new_columns, from_column, from_row].into_iter().for_each(|indices| start(indices, 0));
        for (node, values) in &self.variables {
            let place = place_value(scope, *node, states);
            add_digit(new_columns, values.clone().map(|value| value * place));
            add_digit(from_column, values.clone().map(|value| value * factor_of(*node)));
        }
        from_column.iter_mut().for_each(|value| *value %= states as u32);
        for &sum in &self.sums {
            add_digit(from_row, (0..states).map(|digit| digit * usize::from(sum == own)));
        }
        // A variable adds to the partial sums, so each of its values moves the rows in another way.
        let is_variable = (own as usize) < self.model.variables;
        let costs = self.model.costs(own as usize);
        for value in 0..if is_variable { states } else { 1 } {
            start(new_rows, 0);
            for &sum in &self.sums {
                let (place, added) = (place_value(scope_sums, sum, states), value * factor_of(sum) % states);
                add_digit(new_rows, (added..states).chain(0..added).map(|total| total * place));
            }
            for (column, (&new_column, &part)) in new_columns.iter().zip(&*from_column).enumerate() {
                if is_variable && part as usize != value {
                    continue;
                }
                for (row, (&new_row, &rest)) in new_rows.iter().zip(&*from_row).enumerate() {
                    let (entry, total) = (row * self.columns + column, (part + rest) as usize);
                    let cost = costs[if total < states { total } else { total - states }];
                    visit(entry, new_column as usize, new_row as usize, cost.saturating_add(self.table[entry]));
                }
            }
        }
    }
}

/// What a unit of a node's digit adds to an index over these nodes. It is 0 if the node is not among them.
fn place_value(nodes: &[u32], node: u32, states: usize) -> usize {
    nodes.binary_search(&node).map_or(0, |index| states.pow(index as u32))
}

fn start(indices: &mut Vec<u32>, first: usize) {
    indices.clear();
    indices.push(first as u32);
}

/// Extends a list that has an entry for each value of some digits by a higher digit, whose values add these amounts.
fn add_digit(indices: &mut Vec<u32>, mut amounts: impl Iterator<Item = usize>) {
    let length = indices.len();
    let first = amounts.next().unwrap_or(0) as u32;
    for amount in amounts {
        indices.extend_from_within(..length);
        indices.iter_mut().rev().take(length).for_each(|index| *index = index.wrapping_add(amount as u32));
    }
    indices[..length].iter_mut().for_each(|index| *index = index.wrapping_add(first));
}
