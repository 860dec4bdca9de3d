//! Progress on standard error: a bar on a terminal that can redraw one, and an occasional plain line elsewhere.

use crate::core::{Progress, lock};
use crate::harness::seconds_left;
use indicatif::{HumanCount, HumanDuration, ProgressBar, ProgressDrawTarget, ProgressStyle};
use std::io::{Write, stderr};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

const BAR_STEPS: u64 = 1000;
const REDRAW_EVERY: Duration = Duration::from_millis(200);
const FIRST_LINE_AFTER: Duration = Duration::from_secs(2);
/// The wait between plain lines doubles up to this, so that a night's log stays short.
const LONGEST_WAIT: Duration = Duration::from_secs(120);

/// Shows progress until it is dropped.
pub(crate) struct ProgressDisplay {
    pub state: Arc<Mutex<Shown>>,
    ticker: Option<(Sender<()>, JoinHandle<()>)>,
}

/// How far a step has got.
#[derive(Clone)]
pub(crate) struct Shown {
    pub title: String,
    /// What `count` counts.
    things: &'static str,
    detail: String,
    /// The share of the estimated cost that is done.
    pub fraction: f64,
    count: u64,
    /// When, and at which fraction, the measuring of speed began.
    since: (Instant, f64),
    /// What the time limits leave.
    most_seconds_left: Option<f64>,
}

impl Shown {
    pub fn new(title: &str, things: &'static str) -> Arc<Mutex<Self>> {
        Arc::new(Mutex::new(Self {
            title: title.into(),
            things,
            detail: "working".into(),
            fraction: 0.0,
            count: 0,
            since: (Instant::now(), 0.0),
            most_seconds_left: None,
        }))
    }

    pub fn update(&mut self, Progress { detail, fraction, count, most_seconds_left, is_baseline }: Progress) {
        self.fraction = fraction;
        if is_baseline {
            self.since = (Instant::now(), fraction);
        } else {
            detail.clone_into(&mut self.detail);
            self.count = count;
            self.most_seconds_left = most_seconds_left;
        }
    }

    pub fn message(&self) -> String {
        let seconds = self.since.0.elapsed().as_secs_f64();
        let gained = self.fraction - self.since.1;
        let rate = self.count as f64 / seconds;
        let rate = if rate >= 10.0 { HumanCount(rate as u64).to_string() } else { format!("{rate:.2}") };
        let left = seconds_left(seconds, gained, 1.0 - self.fraction, self.most_seconds_left);
        let left = left.and_then(|left| Duration::try_from_secs_f64(left).ok());
        let facts = [
            Some(self.detail.clone()).filter(|detail| !detail.is_empty()),
            (self.count > 0).then(|| format!("{rate} {}/s", self.things)),
            left.map(|left| format!("about {} left", HumanDuration(left))),
        ];
        facts.into_iter().flatten().collect::<Vec<_>>().join("; ")
    }
}

impl ProgressDisplay {
    /// None if there is no thread to be had for it.
    pub fn start(state: Arc<Mutex<Shown>>) -> Option<Self> {
        let (alive, dropped) = mpsc::channel();
        let shown = Arc::clone(&state);
        let tick = move || {
            let waited = |wait| dropped.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
            if !ProgressDrawTarget::stderr().is_hidden() {
                draw_bar(&shown, waited)
            } else {
                print_lines(&shown, waited)
            }
        };
        Some(Self { state, ticker: Some((alive, thread::Builder::new().spawn(tick).ok()?)) })
    }
}

impl Drop for ProgressDisplay {
    fn drop(&mut self) {
        if let Some((alive, thread)) = self.ticker.take() {
            drop(alive);
            let _ = thread.join();
        }
    }
}

fn draw_bar(state: &Mutex<Shown>, waited: impl Fn(Duration) -> bool) {
    let style = ProgressStyle::with_template("{prefix} {bar:24.cyan} {percent:>3}% {elapsed_precise} {wide_msg}");
    let bar = ProgressBar::with_draw_target(Some(BAR_STEPS), ProgressDrawTarget::stderr());
    let bar = bar.with_style(style.expect("the template is valid")).with_prefix(lock(state).title.clone());
    while waited(REDRAW_EVERY) {
        let (fraction, message) = {
            let state = lock(state);
            (state.fraction, state.message())
        };
        bar.set_position((fraction * BAR_STEPS as f64) as u64);
        bar.set_message(message);
    }
    bar.finish_and_clear();
}

fn print_lines(state: &Mutex<Shown>, waited: impl Fn(Duration) -> bool) {
    let started = Instant::now();
    let mut wait = FIRST_LINE_AFTER;
    while waited(wait) {
        let line = {
            let state = lock(state);
            let percent = if state.fraction > 0.0 {
                format!(", {:.0}% done", (100.0 * state.fraction).floor())
            } else {
                String::new()
            };
            format!("{}: {} s{percent}; {}", state.title, started.elapsed().as_secs(), state.message())
        };
        // A closed standard error must not end the run.
        let _ = writeln!(stderr(), "{line}");
        wait = (2 * wait).min(LONGEST_WAIT);
    }
}
