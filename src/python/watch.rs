//! Waits for work without the interpreter's lock. It shows the progress, passes on remarks, and obeys Ctrl-C.

use super::worker::{Worker, receive};
use crate::cli::progress::{ProgressDisplay, Shown};
use crate::cli::{CommonOptions, GRACE};
use crate::core::{Event, Monitor, Result, Stop, lock};
use pyo3::prelude::*;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

const LOOK_EVERY: Duration = Duration::from_millis(100);
/// Work that is over by then shows no progress.
const SHOW_AFTER: Duration = Duration::from_millis(400);

/// What the work has told its monitor, and Python has not heard yet.
#[derive(Default)]
struct Told {
    step: Option<Arc<Mutex<Shown>>>,
    notes: Vec<String>,
    warnings: Vec<String>,
}

impl Told {
    fn record(&mut self, event: Event) {
        match event {
            Event::Started(title, things) => self.step = Some(Shown::new(title, things)),
            Event::Advanced(progress) => self.step.iter().for_each(|step| lock(step).update(progress)),
            Event::Finished => self.step = None,
            Event::Note(note) => self.notes.push(note.into()),
            Event::Warning(warning) => self.warnings.push(warning.into()),
        }
    }
}

/// Where progress is shown.
enum Display<'py> {
    /// A `lightlab._monitor.NotebookBar`.
    Notebook(Bound<'py, PyAny>),
    /// Standard error, as on the command line.
    Terminal(Option<ProgressDisplay>),
}

impl<'py> Display<'py> {
    fn new(py: Python<'py>) -> PyResult<Self> {
        let bar = py.import("lightlab._monitor")?.call_method0("notebook_bar")?;
        Ok(if bar.is_none() { Self::Terminal(None) } else { Self::Notebook(bar) })
    }

    fn show(&mut self, step: Option<Arc<Mutex<Shown>>>) -> PyResult<()> {
        match (self, step) {
            (Self::Notebook(bar), Some(step)) => {
                let state = lock(&step).clone();
                bar.call_method1("show", (&state.title, state.fraction, state.message()))?;
            }
            (Self::Notebook(_), None) => {}
            (Self::Terminal(Some(display)), Some(step)) if Arc::ptr_eq(&display.state, &step) => {}
            (Self::Terminal(display), step) => {
                *display = None;
                *display = step.and_then(ProgressDisplay::start);
            }
        }
        Ok(())
    }
}

impl Drop for Display<'_> {
    fn drop(&mut self) {
        if let Self::Notebook(bar) = self {
            // A bar that cannot be taken away is no reason to lose the answer.
            let _ = bar.call_method0("clear");
        }
    }
}

/// Does the work on other threads. If Python raises an exception meanwhile, such as `KeyboardInterrupt`, the work is
/// stopped and the exception goes on.
pub(super) fn watch<T: Send + 'static>(
    py: Python,
    options: CommonOptions,
    work: impl FnOnce(&Monitor) -> Result<T> + Send + 'static,
) -> PyResult<T> {
    let stop = Stop::never();
    let told = Arc::<Mutex<Told>>::default();
    let heard = Arc::clone(&told);
    let monitor = Monitor::new(stop.clone(), move |event| lock(&heard).record(event));
    let worker = Worker::hire(options.threads)?;
    let mut outcome = worker.start(move || work(&monitor));
    match wait(py, &mut outcome, &told, options.quiet) {
        Ok(done) => {
            worker.release();
            let Told { notes, warnings, .. } = std::mem::take(&mut *lock(&told));
            if !notes.is_empty() || !warnings.is_empty() {
                py.import("lightlab._monitor")?.call_method1("pass_on", (notes, warnings))?;
            }
            Ok(done?)
        }
        Err(exception) => {
            // A search saves its place within the grace. Work that does not look for a stop is left to end by itself.
            stop.raise();
            py.detach(move || drop(outcome.recv_timeout(GRACE)));
            Err(exception)
        }
    }
}

fn wait<T: Send>(py: Python, outcome: &mut Receiver<T>, told: &Mutex<Told>, is_quiet: bool) -> PyResult<T> {
    let started = Instant::now();
    let mut display = None;
    loop {
        let outcome = &mut *outcome;
        match py.detach(move || receive(outcome, LOOK_EVERY)) {
            Ok(done) => return Ok(done),
            Err(RecvTimeoutError::Disconnected) => unreachable!("a task always sends its outcome"),
            Err(RecvTimeoutError::Timeout) => py.check_signals()?,
        }
        if !is_quiet && started.elapsed() >= SHOW_AFTER {
            let step = lock(told).step.clone();
            match &mut display {
                Some(display) => display,
                absent => absent.insert(Display::new(py)?),
            }
            .show(step)?;
        }
    }
}
