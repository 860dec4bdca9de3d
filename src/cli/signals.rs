//! SIGINT and SIGTERM during a sweep.

use super::console::to_stderr;
use crate::core::{Result, Stop, failed};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;
use std::{process, thread};

/// Time enough for a search to save its place. One large GCD, or writing a table, does not look for a stop.
pub(crate) const GRACE: Duration = Duration::from_millis(1500);
const LOOK_EVERY: Duration = Duration::from_millis(50);

/// A first signal asks the run to stop. The process ends at a second, or with `last_words` if it takes too long.
/// That is as safe as SIGKILL.
pub(super) fn stop_on_signals(last_words: &'static str) -> Result<Stop> {
    let stop = Stop::never();
    let signalled = Arc::new(AtomicBool::new(false));
    let register = |signal| {
        flag::register_conditional_shutdown(signal, 1, Arc::clone(&signalled))?;
        [&signalled, stop.flag()]
            .into_iter()
            .try_for_each(|raised| flag::register(signal, Arc::clone(raised)).map(drop))
    };
    let registered = [SIGINT, SIGTERM].into_iter().try_for_each(register);
    let watch = move || {
        while !signalled.load(Relaxed) {
            thread::sleep(LOOK_EVERY);
        }
        thread::sleep(GRACE);
        to_stderr(format!("error: interrupted; {last_words}"));
        process::exit(1)
    };
    registered
        .and_then(|()| thread::Builder::new().spawn(watch))
        .map_err(|cause| failed!("cannot handle signals: {cause}"))?;
    Ok(stop)
}
