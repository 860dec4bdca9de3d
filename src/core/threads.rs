//! Worker threads, and what they share.

use super::error::{Result, failed};
use std::sync::{Mutex, MutexGuard};

/// The worst-case search recurses deeply.
const STACK_BYTES: usize = 8 << 20;

/// A pool that any search can run in. With 0 threads, it has one for each core.
pub fn thread_pool(threads: usize) -> Result<rayon::ThreadPool> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES).build();
    pool.map_err(|cause| failed!("cannot start the worker threads: {cause}; ask for fewer with --threads"))
}

pub(crate) fn lock<T: ?Sized>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().expect("no thread panics")
}
