//! Runs seeded cases, and makes their inputs by changing good ones.

mod text;
mod value;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

pub use fastrand::Rng;

pub use crate::text::{Texts, damage};
pub use crate::value::{Values, places};

const MOST_FAILURES: usize = 5;

/// Runs `case` with the first `quick` seeds; or for `SKEG_FUZZ_SECONDS` with new ones; or with `SKEG_FUZZ_SEED` alone.
/// A case says whether its input was accepted, and a run in which all or none are has tested too little.
#[expect(clippy::print_stderr, reason = "a long run says how much it did")]
pub fn run(name: &str, quick: u64, mut case: impl FnMut(&mut Rng) -> bool) {
    let number = |name| std::env::var(name).ok().map(|text| text.parse::<u64>().expect("a whole number"));
    if let Some(seed) = number("SKEG_FUZZ_SEED") {
        case(&mut Rng::with_seed(seed));
        return;
    }
    let end = number("SKEG_FUZZ_SECONDS").map(|seconds| Instant::now() + Duration::from_secs(seconds));
    let seeds = if end.is_some() { fastrand::u64(..1 << 50)..u64::MAX } else { 0..quick };
    let (mut accepted, mut refused, mut failed) = (0, 0, Vec::new());
    for seed in seeds {
        match catch_unwind(AssertUnwindSafe(|| case(&mut Rng::with_seed(seed)))) {
            Ok(true) => accepted += 1,
            Ok(false) => refused += 1,
            Err(_) => failed.push(seed),
        }
        if failed.len() == MOST_FAILURES || end.is_some_and(|end| Instant::now() > end) {
            break;
        }
    }
    eprintln!("{name}: {accepted} inputs accepted, {refused} refused");
    assert!(failed.is_empty(), "{name} fails with SKEG_FUZZ_SEED set to any of {failed:?}");
    assert!(accepted > 0 && refused > 0, "the inputs of {name} should be of both kinds");
}

/// One of `items`, which has some.
pub fn pick<'a, T>(rng: &mut Rng, items: &'a [T]) -> &'a T {
    &items[rng.usize(..items.len())]
}
