//! Every request, as an object that Python can call.

use super::answer::{AnswerOf, Subject, printed};
use super::errors::of_usage;
use super::given::{Given, accepting_given};
use super::watch::watch;
use super::{describe, given};
use crate::cli::CommonOptions;
use crate::core::{Error, lock};
use crate::lab::{Print, Request, Visitor, bot, lights, runs};
use clap::builder::Resettable;
use clap::{ArgAction, ArgMatches, Args, Command, FromArgMatches};
use pyo3::exceptions::PyBaseException;
use pyo3::prelude::*;
use schemars::SchemaGenerator;
use schemars::generate::SchemaSettings;
use serde_json::{Value, json};
use std::ffi::OsString;
use std::sync::Mutex;

/// The JSON of an answer, the answer itself, and the exception for a check that failed within it.
type Called = (String, Subject, Option<Py<PyBaseException>>);

/// One verb of the command line.
#[pyclass(frozen, module = "lightlab._native")]
pub(super) struct Verb {
    command: Mutex<Command>,
    answer: fn(Python, ArgMatches) -> PyResult<Called>,
}

#[pymethods]
impl Verb {
    /// Answers the request that these words of a command line make.
    fn call(&self, py: Python, words: Vec<OsString>, given: Vec<Given>) -> PyResult<Called> {
        let matches = given::parse(&mut lock(&self.command), words, given)?;
        (self.answer)(py, matches)
    }
}

fn answer<R: Request>(py: Python, mut matches: ArgMatches) -> PyResult<Called> {
    let options = CommonOptions::from_arg_matches_mut(&mut matches).map_err(of_usage)?;
    let request = R::from_arg_matches_mut(&mut matches).map_err(of_usage)?;
    let (json, answer) = watch(py, options, move |monitor| {
        let mut answer = request.compute(monitor)?;
        let json = printed(&mut answer, true, monitor)?;
        // After Ctrl-C nobody gets the answer, so its bounds must not replace a certificate or a drawing.
        monitor.stop().check()?;
        request.finish(&answer, monitor).map(|()| (json, answer))
    })?;
    let failure = match R::failure(&answer) {
        Some(error @ Error::Input(_)) => return Err(error.into()),
        failure => failure.map(|error| PyErr::from(error).into_value(py)),
    };
    Ok((json, Subject::new(AnswerOf::<R>(answer), options), failure))
}

struct Catalogue {
    group: &'static str,
    schemas: SchemaGenerator,
    descriptions: Vec<Value>,
    verbs: Vec<Verb>,
}

impl Visitor for Catalogue {
    fn visit<R: Request>(&mut self, name: &'static str) {
        let own = R::augment_args(Command::new(name).no_binary_name(true).disable_help_flag(true));
        let about = own.get_about().map(ToString::to_string);
        // The command line has nowhere else to put a plot, but Python keeps it.
        let own = if name == "plot" { own.mut_arg("out", |out| out.required(false)) } else { own };
        // A list that is empty has no words, but it is not missing.
        let own = own.mut_args(|arg| {
            if matches!(arg.get_action(), ArgAction::Append) {
                arg.required_unless_present(Resettable::Reset)
            } else {
                arg
            }
        });
        let command = CommonOptions::augment_args(own);
        let schema = self.schemas.subschema_for::<<R::Answer as Print>::Json>();
        let options = describe::options(&command);
        let group = self.group;
        self.descriptions
            .push(json!({ "group": group, "name": name, "about": about, "options": options, "answer": schema }));
        self.verbs.push(Verb { command: command.mut_args(accepting_given).into(), answer: answer::<R> });
    }
}

/// Every verb, and a description of them as JSON. That has their options, and a JSON Schema of their answers.
#[pyfunction]
pub(super) fn verbs() -> (Vec<Verb>, String) {
    let schemas = SchemaSettings::default().for_serialize().into_generator();
    let mut catalogue = Catalogue { group: "", schemas, descriptions: Vec::new(), verbs: Vec::new() };
    runs::Verb::visit_all(&mut catalogue);
    catalogue.group = "bot";
    bot::Verb::visit_all(&mut catalogue);
    catalogue.group = "lights";
    lights::Verb::visit_all(&mut catalogue);
    let description = json!({ "verbs": catalogue.descriptions, "definitions": catalogue.schemas.definitions() });
    (catalogue.verbs, description.to_string())
}
