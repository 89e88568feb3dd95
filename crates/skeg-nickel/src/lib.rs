//! Evaluates Nickel to values that know where they were written. Knows nothing of Kubernetes.
//!
//! Nickel has no limits of its own, so it runs in a child process: this program again, with [`CHILD_ARGUMENT`]. A
//! program that uses an [`Evaluator`] must answer that argument by calling [`serve`].

mod child;
mod evaluator;
mod library;
mod limits;
mod process;
mod wire;

pub use child::serve;
pub use evaluator::{Evaluation, Evaluator, Fault};
pub use library::Library;
pub use limits::TIMEOUT_VARIABLE;
pub use process::CHILD_ARGUMENT;
pub use wire::{Given, Variable};
