//! How a caller stops a request and watches its progress.

use super::job::{Job, Keeper, Piece, Position};
use super::stop::Stop;
use super::threads::lock;
use std::fmt::Display;
use std::sync::{Arc, Mutex};
use std::time::Duration;

/// Stops a request, and hears what it has to say while it works. The default never stops, and shows nothing.
#[derive(Clone, Default)]
pub struct Monitor {
    stop: Stop,
    observer: Option<Arc<Observer>>,
    unheard_warnings: Arc<Mutex<Vec<String>>>,
}

type Observer = dyn Fn(Event) + Send + Sync;

/// What a request tells its [`Monitor`], from any of its threads.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub enum Event<'a> {
    /// A step of the work has begun. It has a title, and a name for the things that it counts.
    Started(&'a str, &'static str),
    /// That step has got further.
    Advanced(Progress<'a>),
    /// That step is over.
    Finished,
    /// A remark that a user can do without.
    Note(&'a str),
    /// A remark that qualifies the answer, and should be shown with it.
    Warning(&'a str),
}

/// How far a step has got.
#[derive(Debug, Clone, Copy, Default)]
#[non_exhaustive]
pub struct Progress<'a> {
    /// Where the work is, such as `14 blocks, part 7 of 96`.
    pub detail: &'a str,
    /// The share of the estimated work that is done, or 0 if that is not known.
    pub fraction: f64,
    /// How many things are done.
    pub count: u64,
    /// What the time limits leave.
    pub most_seconds_left: Option<f64>,
    /// Whether speed should be measured from here on, as a run has resumed or a search has begun a new stage.
    pub is_baseline: bool,
}

impl Monitor {
    /// A monitor that hands every event to `observer`.
    pub fn new(stop: Stop, observer: impl Fn(Event) + Send + Sync + 'static) -> Self {
        Self { stop, observer: Some(Arc::new(observer)), ..Self::default() }
    }

    /// The warnings so far, if there is no observer to hear them.
    pub fn warnings(&self) -> Vec<String> {
        lock(&self.unheard_warnings).clone()
    }

    /// What stops the request.
    pub fn stop(&self) -> &Stop {
        &self.stop
    }

    /// Starts the clock of a time limit.
    pub(crate) fn stop_after(&self, limit: Option<Duration>) -> Stop {
        self.stop.or_after(limit)
    }

    fn tell(&self, event: Event) {
        match (&self.observer, event) {
            (Some(observer), _) => observer(event),
            (None, Event::Warning(warning)) => lock(&self.unheard_warnings).push(warning.into()),
            (None, _) => {}
        }
    }

    pub(crate) fn note(&self, note: impl Display) {
        self.tell(Event::Note(&note.to_string()));
    }

    pub(crate) fn warn(&self, warnings: impl IntoIterator<Item: Display>) {
        warnings.into_iter().for_each(|warning| self.tell(Event::Warning(&warning.to_string())));
    }

    /// Begins a step, which lasts until it is dropped.
    pub(crate) fn step(&self, title: &str, things: &'static str) -> Step<'_> {
        self.tell(Event::Started(title, things));
        Step { monitor: self, stage: String::new() }
    }

    /// Runs work that cannot tell how far it has got.
    pub(crate) fn busy<T>(&self, title: &str, work: impl FnOnce() -> T) -> T {
        let _step = self.step(title, "");
        work()
    }

    /// Runs a search that reports each of its parts.
    pub(crate) fn search<T>(&self, title: &str, stop: &Stop, search: impl FnOnce(&mut Job) -> T) -> T {
        search(&mut Job::new(stop, &mut self.step(title, "parts")))
    }
}

/// A monitor that only stops.
impl From<Stop> for Monitor {
    fn from(stop: Stop) -> Self {
        Self { stop, ..Self::default() }
    }
}

pub(crate) struct Step<'a> {
    monitor: &'a Monitor,
    /// The stage of a search that was reported last.
    stage: String,
}

impl Step<'_> {
    pub fn report(&self, progress: Progress) {
        self.monitor.tell(Event::Advanced(progress));
    }

    /// Reports that `count` things are done, out of `total` if that is known.
    pub fn count(&self, detail: &str, count: usize, total: Option<usize>) {
        let fraction = total.map_or(0.0, |total| count as f64 / total as f64);
        self.report(Progress { detail, fraction, count: count as u64, ..Progress::default() });
    }
}

impl Keeper for Step<'_> {
    fn advance(&mut self, at: Position, _: &dyn Fn() -> Piece) {
        if self.stage != at.stage.name {
            self.stage.clone_from(&at.stage.name);
            self.report(Progress { is_baseline: true, ..Progress::default() });
        }
        let detail = &at.to_string();
        self.report(Progress { detail, fraction: at.fraction(), count: at.done, ..Progress::default() });
    }
}

impl Drop for Step<'_> {
    fn drop(&mut self) {
        self.monitor.tell(Event::Finished);
    }
}
