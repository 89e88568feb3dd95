//! What one file's evaluation may use.

use std::time::Duration;

/// The environment variable that replaces the default time limit, in seconds.
pub const TIMEOUT_VARIABLE: &str = "SKEG_NICKEL_TIMEOUT";

pub(crate) const TIME: Duration = Duration::from_secs(20);
pub(crate) const MEMORY_BYTES: u64 = 2 << 30;
/// Nickel parses, checks and frees terms by recursion, and generated contracts nest deeply.
pub(crate) const STACK_BYTES: usize = 128 << 20;
/// The size of a result: its text, and [`VALUE_BYTES`] for each value.
pub(crate) const RESULT_BYTES: usize = 256 << 20;
pub(crate) const VALUE_BYTES: usize = 64;
/// Evaluation stops after this many faults in one file.
pub(crate) const FAULTS: usize = 20;
