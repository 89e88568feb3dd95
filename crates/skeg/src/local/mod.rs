//! `skeg local`: the cluster that is built in.

#[cfg(target_os = "linux")]
pub(crate) mod image;
#[cfg_attr(not(target_os = "linux"), path = "no_node.rs")]
mod node;
mod start;

use std::io::{self, IsTerminal, Write};

use clap::Subcommand;
use skeg_diagnostic::Finding;
use skeg_local::{Error, Home, Nodes, Running};

use self::start::StartArguments;
pub(crate) use self::start::start_if_need_be;
use crate::cluster::Format;
use crate::cluster::output::{GOOD, line};
use crate::failure::Failure;
use crate::report::{self, printable};

#[derive(Debug, Subcommand)]
pub(crate) enum LocalCommand {
    /// Serve the cluster on loopback, and make it first if there is none
    Start(StartArguments),
    /// End the cluster's processes and containers. Its objects and volumes are kept
    Stop,
    /// Say whether the cluster runs, and what this machine lacks. The exit status is 1 if it does not
    Status {
        #[arg(long, short = 'o', value_enum, default_value = "text")]
        format: Format,
    },
    /// Stop the cluster, and delete its objects, volumes, credentials and node options. Images are kept
    Reset {
        /// Do not ask
        #[arg(long, short = 'y')]
        yes: bool,
    },
    /// Print the path of a kubeconfig for the cluster
    Kubeconfig,
    /// Import, pack, list and remove the images that its containers run
    #[cfg(target_os = "linux")]
    #[command(subcommand)]
    Image(image::ImageCommand),
}

pub(crate) fn run(command: &LocalCommand) -> Result<(), Failure> {
    let home = Home::locate()?;
    match command {
        LocalCommand::Start(arguments) => start::run(&home, arguments),
        LocalCommand::Stop => {
            let was_running = home.stop()?;
            report::print(&if was_running {
                line(GOOD, "Stopped", "the local cluster")
            } else {
                "The local cluster is not running.\n".to_owned()
            });
            Ok(())
        }
        #[cfg(target_os = "linux")]
        LocalCommand::Image(command) => image::run(&home, command),
        LocalCommand::Status { format } => status(&home, *format),
        LocalCommand::Reset { yes } => reset(&home, *yes),
        LocalCommand::Kubeconfig if !home.kubeconfig().exists() => Err(Error::NoCluster(home.root().into()).into()),
        LocalCommand::Kubeconfig => Ok(writeln!(io::stdout(), "{}", home.kubeconfig().display())?),
    }
}

pub(crate) fn finding(error: &Error) -> Finding {
    let rule = match error {
        Error::Damaged { .. } | Error::Format { .. } => "local/state",
        _ => "local/failed",
    };
    let mut finding = Finding::error(rule, error.to_string());
    finding.help = error.help();
    finding
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        report::print_plain(&finding(&error));
        Self::Reported
    }
}

fn status(home: &Home, format: Format) -> Result<(), Failure> {
    let running = home.running()?;
    let (state, text) = match &running {
        Some(running) => ("running", format!("Running: {}", describe(running))),
        None if home.has_cluster() => ("stopped", "Stopped: `skeg local start` serves it again".to_owned()),
        None => ("absent", "There is no local cluster: `skeg local start` makes one".to_owned()),
    };
    let lacks = if matches!(home.nodes(), Ok(Some(Nodes::Simulated))) { Vec::new() } else { node::lacks(home) };
    match format {
        Format::Text => {
            writeln!(io::stdout(), "{text}")?;
            lacks.iter().for_each(report::print_plain);
        }
        Format::Json => {
            let record = serde_json::json!({
                "state": state,
                "home": home.root().to_string_lossy(),
                "kubeconfig": home.has_cluster().then(|| home.kubeconfig().display().to_string()),
                "server": running.as_ref().map(|it| format!("https://{}", it.address)),
                "nodes": running.as_ref().map(|it| it.nodes),
                "pid": running.as_ref().map(|it| it.pid),
                "lacks": lacks.iter().map(|it| serde_json::json!({ "message": it.message, "help": it.help })).collect::<Vec<_>>(),
            });
            writeln!(io::stdout(), "{record}")?;
        }
    }
    running.map(drop).ok_or(Failure::Reported)
}

fn reset(home: &Home, yes: bool) -> Result<(), Failure> {
    let (had_cluster, root) = (home.has_cluster(), home.root().to_string_lossy());
    let root = printable(&root);
    if had_cluster && !yes {
        if !io::stdin().is_terminal() || !io::stderr().is_terminal() {
            let finding = Finding::error("usage", "there is no terminal to ask on, so nothing was deleted");
            report::print_plain(&finding.help("pass --yes to go ahead"));
            return Err(Failure::Usage);
        }
        report::print(&format!("Delete the local cluster in {root}, with all its objects and volumes? [y/N] "));
        let answer = io::stdin().lines().next().and_then(Result::ok).unwrap_or_default();
        if !matches!(answer.trim().to_lowercase().as_str(), "y" | "yes") {
            report::print("Nothing was deleted.\n");
            return Err(Failure::Reported);
        }
    }
    home.reset()?;
    report::print(&if had_cluster {
        line(GOOD, "Deleted", &format!("the local cluster in {root}"))
    } else {
        format!("There is no local cluster in {root}.\n")
    });
    Ok(())
}

fn describe(running: &Running) -> String {
    format!("the local cluster at https://{}, with {}", running.address, running.nodes)
}
