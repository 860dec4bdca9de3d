//! The answer of a verb that takes one puzzle or a file of graphs.

use super::graphs::{GraphAnswers, listed};
use super::notation::{Finding, Notation, OnPuzzle};
use super::setup::Subject;
use crate::core::{Monitor, Result, invalid};
use crate::lab::request::{Print, Printer};
use schemars::JsonSchema;
use serde_json::json;

/// `Other` is for a form of answer that only one verb has.
#[non_exhaustive]
pub enum Answers<T, Other = NoOther> {
    One(Box<OnPuzzle<T>>),
    /// For a file with several graphs.
    Graphs(GraphAnswers<T>),
    Other(Other),
}

/// The verb has no other form of answer.
#[derive(JsonSchema)]
pub enum NoOther {}

impl Print for NoOther {
    type Json = Self;

    fn print(&mut self, _: &mut Printer, _: &Monitor) -> Result<()> {
        match *self {}
    }
}

impl<T: Finding, Other> Answers<T, Other> {
    /// Answers for one puzzle now, or for each graph of a file as it is read. Those run side by side, so their monitor
    /// only stops them.
    pub(super) fn of(
        subject: Subject,
        monitor: &Monitor,
        find: impl Fn(&Notation, &Monitor) -> Result<T> + Send + Sync + 'static,
    ) -> Result<Self> {
        Ok(match subject {
            Subject::One(notation) => {
                let found = find(&notation, monitor)?;
                Self::One(OnPuzzle::new(notation, found).into())
            }
            Subject::Several(stream, rules) => Self::Graphs(GraphAnswers::new(stream, rules, Box::new(find))),
        })
    }

    /// The answer for one puzzle. It is an error if the answer has another form.
    pub fn one(&self) -> Result<&OnPuzzle<T>> {
        if let Self::One(answer) = self { Ok(answer) } else { Err(invalid!("this is not the answer for one puzzle")) }
    }
}

/// The forms that the JSON of [`Answers`] may take.
#[derive(JsonSchema)]
#[schemars(untagged)]
pub enum AnswersJson<T, Graphs, Other> {
    One(Box<OnPuzzle<T>>),
    Graphs(Graphs),
    Other(Other),
}

impl<T: Finding, Other: Print> Print for Answers<T, Other> {
    type Json = AnswersJson<T, <GraphAnswers<T> as Print>::Json, Other::Json>;

    fn is_spent(&self) -> bool {
        match self {
            Self::One(_) => false,
            Self::Graphs(answers) => answers.is_spent(),
            Self::Other(answer) => answer.is_spent(),
        }
    }

    fn print(&mut self, out: &mut Printer, monitor: &Monitor) -> Result<()> {
        match self {
            // A format that may have several graphs gives a list, also where the file has one.
            Self::One(answer) if out.is_json && answer.notation.graph6.is_some() => {
                out.json(&json!({ "graphs": [listed(1, answer)?] }))
            }
            Self::One(answer) => answer.print(out, monitor),
            Self::Graphs(answers) => answers.print(out, monitor),
            Self::Other(answer) => answer.print(out, monitor),
        }
    }
}
