//! The threads that do the work of a call, so that the caller's is free to look out for Ctrl-C.
//!
//! Each call has a pool of its own while it lasts. So a short call never waits behind a long one from another Python
//! thread, or behind work that was given up because it would not stop.

use crate::core::{Result, failed, lock, thread_pool};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Mutex;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, TryRecvError, channel};
use std::time::{Duration, Instant};
use std::{process, thread};

/// Waking a thread takes longer than a small call does, so each side stays awake this long before it sleeps.
const STAY_AWAKE: Duration = Duration::from_micros(200);
const MAX_IDLE_WORKERS: usize = 4;

/// It is locked only with the interpreter's lock held, so never at the moment of a fork.
static IDLE: Mutex<Vec<Worker>> = Mutex::new(Vec::new());

type Task = Box<dyn FnOnce() + Send>;

/// A pool with one of its threads waiting for tasks. Its threads end once it is dropped and its task is over.
pub(super) struct Worker {
    tasks: Sender<Task>,
    threads: Option<u16>,
    process: u32,
    _pool: rayon::ThreadPool,
}

impl Worker {
    /// An idle worker with so many threads, or else a new one. None means one thread for each core.
    pub fn hire(threads: Option<u16>) -> Result<Self> {
        let process = process::id();
        let mut idle = lock(&IDLE);
        // A forked process has none of its parent's threads, and the locks that they held would never open.
        idle.extract_if(.., |worker| worker.process != process).for_each(std::mem::forget);
        if let Some(place) = idle.iter().rposition(|worker| worker.threads == threads) {
            return Ok(idle.remove(place));
        }
        let pool = thread_pool(threads.map_or(0, Into::into))?;
        let (tasks, inbox) = channel::<Task>();
        pool.spawn(move || {
            while let Ok(task) = receive(&inbox, Duration::MAX) {
                task();
            }
        });
        Ok(Self { tasks, threads, process, _pool: pool })
    }

    /// Starts the work. A panic in it becomes an error.
    pub fn start<T: Send + 'static>(&self, work: impl FnOnce() -> Result<T> + Send + 'static) -> Receiver<Result<T>> {
        let (outbox, outcome) = std::sync::mpsc::sync_channel(1);
        let task = move || {
            let done = catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
                let cause = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
                Err(failed!("bug: {}", cause.unwrap_or("a thread panicked")))
            });
            // The caller may have stopped waiting.
            let _ = outbox.send(done);
        };
        self.tasks.send(Box::new(task)).expect("a worker takes tasks until it is dropped");
        outcome
    }

    /// Keeps it for a later call, once its work is over.
    pub fn release(self) {
        let mut idle = lock(&IDLE);
        idle.push(self);
        if idle.len() > MAX_IDLE_WORKERS {
            idle.remove(0);
        }
    }
}

pub(super) fn receive<T>(from: &Receiver<T>, patience: Duration) -> std::result::Result<T, RecvTimeoutError> {
    let started = Instant::now();
    loop {
        match from.try_recv() {
            Ok(message) => return Ok(message),
            Err(TryRecvError::Empty) if started.elapsed() < STAY_AWAKE => thread::yield_now(),
            Err(_) => return from.recv_timeout(patience),
        }
    }
}
