//! What the user at the terminal can say to a run.

use std::io::{self, IsTerminal};

use skeg_diagnostic::Finding;

use super::output::say;
use crate::failure::Failure;
use crate::report;

pub(super) async fn ask() -> Result<(), Failure> {
    if !io::stdin().is_terminal() || !io::stderr().is_terminal() {
        let finding = Finding::error("usage", "there is no terminal to ask on, so nothing was changed");
        report::print_plain(&finding.help("pass --yes to go ahead"));
        return Err(Failure::Usage);
    }
    say("Go ahead? [y/N] ");
    let answer = tokio::task::spawn_blocking(|| io::stdin().lines().next()).await;
    if matches!(answer, Ok(Some(Ok(answer))) if matches!(answer.trim().to_lowercase().as_str(), "y" | "yes")) {
        return Ok(());
    }
    say("Nothing was changed.\n");
    Err(Failure::Reported)
}

/// Ends at Ctrl-C, or when a CI system cancels the job.
pub(crate) async fn interruption() {
    #[cfg(unix)]
    let terminated = async {
        use tokio::signal::unix::{SignalKind, signal};
        signal(SignalKind::terminate()).ok()?.recv().await
    };
    #[cfg(not(unix))]
    let terminated = async { None };
    tokio::select! {
        Ok(()) = tokio::signal::ctrl_c() => {}
        Some(()) = terminated => {}
        else => std::future::pending().await,
    }
}
