//! Takes manifests to a Kubernetes API and sees them through. Knows neither the terminal nor which cluster answers.
//!
//! The steps are separate: [`resolve`] finds each object's place in the API, [`Order`] says what comes before what,
//! [`survey`] reads what is there, and [`up`] or [`down`] act and report [`Event`]s.
//!
//! Time comes only from tokio's clock, nothing is spawned and nothing polls, so a run against an in-process server
//! under a paused clock is repeatable. Text from the cluster is passed on as it came: redact it before showing it.

mod api;
mod diagnose;
mod discovery;
mod down;
mod event;
mod logs;
mod opinion;
mod order;
mod readiness;
mod refusal;
mod resolve;
mod status;
mod survey;
mod up;

pub use api::{Api, ApiError, Cause, Refusal, Selection, ServedKind};
pub use down::{Removal, down, removals};
pub use event::{Change, Event, Fault, Outcome, Problem};
pub use logs::{LogEvent, LogOptions, logs};
pub use opinion::{Opinion, absent, second_opinion};
pub use order::Order;
pub use readiness::{Readiness, readiness};
pub use resolve::{Resolved, Target, resolve};
pub use status::{Status, status};
pub use survey::{Survey, missing_namespaces, survey};
pub use up::{Options, up};

/// A timeout too long for the clock is as good as a year.
fn deadline(from: tokio::time::Instant, timeout: std::time::Duration) -> tokio::time::Instant {
    from + timeout.min(std::time::Duration::from_hours(365 * 24))
}
