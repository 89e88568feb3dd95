//! The client of `skeg serve`: it renders and checks here, and has the server do the rest.

mod arguments;
mod batch;
mod change;
mod credential;
mod events;
mod fault;
mod follower;
mod render;
mod server;
mod sign_in;
mod tasks;

pub(crate) use self::arguments::{BatchArguments, RemoteArguments, TasksArguments};
pub(crate) use self::batch::batch;
pub(super) use self::change::{down, plan, rollback, up};
pub(super) use self::sign_in::{is_orchestrator, link_through};
pub(crate) use self::tasks::tasks;
use super::conduct::unless;
use super::interruption;
use super::output::say;
use crate::failure::Failure;
use crate::report::printable;

/// Ctrl-C ends `following`, and not the task or batch.
async fn until_interrupted<T>(
    server: &server::Server,
    following: impl Future<Output = Result<T, Failure>>,
) -> Result<T, Failure> {
    let (stop, mut has_ended) = (std::pin::pin!(interruption()), false);
    let outcome = unless(stop, async {
        let outcome = following.await;
        has_ended = true;
        outcome
    });
    let outcome = outcome.await;
    if !has_ended {
        say(&printable(&server.parting_words()));
    }
    outcome
}
