//! What Windows asks of files and their names.

use std::io;
use std::time::{Duration, Instant};

const ERROR_ACCESS_DENIED: i32 = 5;
const ERROR_SHARING_VIOLATION: i32 = 32;
/// How long another program may keep a file from us.
const PATIENCE: Duration = Duration::from_secs(5);
const TRY_EVERY: Duration = Duration::from_millis(10);

/// Repeats an action for a while if Windows refuses it. Windows does not move or remove a file that a virus scanner or
/// most other readers have open, and it does not open one whose removal is pending.
pub(crate) fn patiently<T>(mut action: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    let may_pass = |cause: &io::Error| {
        cfg!(windows) && matches!(cause.raw_os_error(), Some(ERROR_ACCESS_DENIED | ERROR_SHARING_VIOLATION))
    };
    let started = Instant::now();
    loop {
        match action() {
            Err(cause) if may_pass(&cause) && started.elapsed() < PATIENCE => std::thread::sleep(TRY_EVERY),
            outcome => return outcome,
        }
    }
}

/// Whether a lowercase name stands for a device, in any directory and with any extension.
pub(super) fn is_device(name: &str) -> bool {
    let port = name.strip_prefix("com").or_else(|| name.strip_prefix("lpt"));
    matches!(name, "con" | "prn" | "aux" | "nul") || port.is_some_and(|port| matches!(port.as_bytes(), [b'0'..=b'9']))
}

/// A path as one word for cmd and PowerShell, where a backslash is an ordinary character.
pub(super) fn shell_word(path: &str) -> String {
    if !path.is_empty() && path.chars().all(|c| c.is_alphanumeric() || r"\/:._-".contains(c)) {
        return path.into();
    }
    // Only before the closing quote would backslashes act as escapes, so those are doubled.
    let last_backslashes = &path[path.trim_end_matches('\\').len()..];
    format!("\"{path}{last_backslashes}\"")
}
