//! Arguments in, rendering out. The logic lives in the libraries.

mod check;
mod cli;
mod cluster;
mod contracts;
#[cfg(unix)]
mod environment;
mod explain;
mod failure;
mod local;
mod manual;
mod rehearse;
mod render;
mod report;
mod save;
mod serve;
mod sources;

use std::process::ExitCode;

use skeg_source::OnUnknown;

use crate::cli::{Cli, Command};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;
/// Huge pages suit a short command. They would double what an idle server has allocated.
const SMALL_PAGES: (&str, &str) = ("MIMALLOC_ALLOW_THP", "0");

fn main() -> ExitCode {
    #[cfg(feature = "nickel")]
    if std::env::args_os().skip(1).eq([skeg_nickel::CHILD_ARGUMENT]) {
        use skeg_source::contracts::{FOLDER, paths, text};
        return skeg_nickel::serve(skeg_nickel::Library { folder: FOLDER, paths, text });
    }
    #[cfg(target_os = "linux")]
    if std::env::args_os().skip(1).eq([skeg_node::SHIM_ARGUMENT]) {
        return skeg_node::serve_as_shim();
    }
    let command = Cli::read().command;
    #[cfg(unix)]
    environment::settle(matches!(command, Command::Serve(_)));
    let outcome = match command {
        Command::Check(mut arguments) => {
            arguments.sources.on_unknown = OnUnknown::StandIn;
            check::run(&arguments)
        }
        Command::Contracts(arguments) => contracts::run(&arguments),
        Command::Explain(arguments) => explain::run(&arguments),
        Command::Render(arguments) => render::run(&arguments),
        Command::Rehearse(mut arguments) => {
            arguments.sources.on_unknown = OnUnknown::Withhold;
            rehearse::run(&arguments)
        }
        Command::Up(arguments) => cluster::run(cluster::up(&arguments)),
        Command::Plan(arguments) => cluster::run(cluster::plan(&arguments)),
        Command::History(arguments) => cluster::run(cluster::history(&arguments)),
        Command::Rollback(arguments) => cluster::run(cluster::rollback(&arguments)),
        Command::Status(arguments) => cluster::run(cluster::status(&arguments)),
        Command::Logs(arguments) => cluster::run(cluster::logs(&arguments)),
        Command::Down(arguments) => cluster::run(cluster::down(&arguments)),
        Command::Batch(arguments) => cluster::run(cluster::batch(&arguments)),
        Command::Tasks(arguments) => cluster::run(cluster::tasks(&arguments)),
        Command::Snapshot(arguments) => cluster::run(cluster::snapshot(&arguments)),
        Command::Serve(arguments) => serve::run(&arguments),
        Command::Local(command) => local::run(&command),
        Command::Completions(arguments) => manual::completions(&arguments),
        Command::Manual(arguments) => manual::run(&arguments),
    };
    outcome.map_or_else(failure::Failure::report, |()| ExitCode::SUCCESS)
}
