//! Takes manifests to a Kubernetes API and sees them through. Knows neither the terminal nor which cluster answers.
//!
//! A run has three steps. [`Draft::read`] finds each object's place in the API and reads what is there.
//! [`Draft::plan`] decides what to do, and finds what would stop it. [`Plan::carry_out`] acts, and reports [`Event`]s.
//!
//! Time comes only from tokio's clock, nothing is spawned and nothing polls, so a run against an in-process server
//! under a paused clock is repeatable. Text from the cluster is passed on as it came: redact it before showing it.

mod api;
mod diagnose;
mod discovery;
mod down;
mod error;
mod event;
mod lock;
mod logs;
mod managers;
mod marks;
mod opinion;
mod order;
pub mod packing;
mod plan;
mod readiness;
mod refusal;
mod release;
mod resolve;
mod run;
mod status;
mod survey;
mod up;
mod write;

pub use api::{Api, ApiError, Cause, Refusal, Secrets, Selection, ServedKind, Update, Updates};
pub use error::Error;
pub use event::{Change, Event, Fault, Outcome, Phase, Problem};
pub use lock::{Lock, Tenure, await_turn};
pub use logs::{LogEvent, LogOptions, LogReader, logs};
pub use managers::Deployer;
pub use marks::Release;
pub use opinion::{Opinion, absent, second_opinion};
pub use order::Order;
pub use plan::{Action, Consent, Draft, Drift, FieldChange, Goal, Leaver, Obstacle, Plan, Removal, Request, Step};
pub use readiness::{Readiness, readiness};
pub use release::{Author, Deed, Ending, History, Irreversible, Revision};
pub use resolve::{Resolved, Target, resolve};
pub use run::{Conclusion, Recovery, RunOptions};
pub use status::{Status, recent_crashes, status};
pub use survey::{Survey, survey};
pub use up::{Options, Rollout, up};

/// Where a run sends its events.
pub type Emit<'a> = &'a mut (dyn FnMut(Event) + Send);

/// A timeout too long for the clock is as good as a year.
fn deadline(from: tokio::time::Instant, timeout: std::time::Duration) -> tokio::time::Instant {
    from + timeout.min(std::time::Duration::from_hours(365 * 24))
}
