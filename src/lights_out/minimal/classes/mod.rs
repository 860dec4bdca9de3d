//! The search by classes, for two states. It takes about 2^(nullity / 2) steps where enumeration takes 2^nullity.
//!
//! Take any partition of the cells into *classes*. What a class sees of a solution is its *view*, and the *rank* of the
//! class is the log2 of its number of views. A solution's score is the sum of its views' scores, so a good solution has
//! very good views in its best classes. If the ranks are low, those views can be listed, and a few of them together fix
//! the solution. On a large square, each of four classes has half the nullity for its rank, and any two will do.
//!
//! - `partition` finds classes of low rank, and `class` measures them. The search is right for any classes.
//! - `list` lists the best views of a class.
//! - `batches` finds every solution that reaches a goal, by adding one listed view after another. `join` has the linear
//!   algebra of that step, `ceilings` rules out most results, and `scorer` scores the rest. `joiner` holds all those,
//!   and `chunk` prepares a list.
//! - `rounds` lowers the goal until a solution reaches it.
//! - `symmetry` saves the work that an automorphism of the board would only repeat.

mod batches;
mod ceilings;
mod chunk;
mod class;
mod digits;
mod join;
mod joiner;
mod list;
pub(super) mod partition;
mod rounds;
mod scorer;
mod symmetry;

pub(super) use class::ClassCells;
pub(super) use rounds::ClassSearch;
#[cfg(test)]
pub(super) use rounds::Tuning;
pub(super) use symmetry::Symmetry;
