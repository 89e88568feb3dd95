//! `skeg local start`. In the background, it is this same command that runs, with its messages going to the log.

use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use clap::Args;
use skeg_diagnostic::Finding;
use skeg_local::{Daemon, Error, Home, Nodes, Running, Started};
use skeg_rehearse::Snapshot;
use skeg_source::Bundle;

use super::describe;
use super::node::{self, NodeArguments};
use crate::cluster::output::{GOOD, line};
use crate::failure::Failure;
use crate::report::{self, printable};

#[derive(Debug, Default, Args)]
pub(crate) struct StartArguments {
    /// Make a cluster whose nodes and pods are simulated, with what this cluster file has [default: one large node]
    #[arg(long, value_name = "CLUSTER_FILE")]
    #[expect(clippy::option_option, reason = "it is how clap spells an option whose value is optional")]
    simulate: Option<Option<PathBuf>>,
    /// Stay in the terminal, until Ctrl-C
    #[arg(long)]
    foreground: bool,
    /// This is the process in the background. It writes a line to standard output once the cluster is served.
    #[arg(long, hide = true)]
    detached: bool,
    #[command(flatten)]
    node: NodeArguments,
}

pub(super) fn run(home: &Home, arguments: &StartArguments) -> Result<(), Failure> {
    if !arguments.detached {
        settle_node(home, arguments)?;
    }
    if arguments.foreground || arguments.detached {
        serve(home, arguments)
    } else if let Some(running) = home.running()? {
        announce(home, arguments, "Running", &running, false);
        Ok(())
    } else {
        spawn(home, arguments)
    }
}

/// For `skeg up`.
pub(crate) fn start_if_need_be() -> Result<(), Failure> {
    let home = Home::locate()?;
    if home.running()?.is_some() { Ok(()) } else { spawn(&home, &StartArguments::default()) }
}

/// Stores the node's options. A daemon that has others, or is of another build, makes way for a new one.
fn settle_node(home: &Home, arguments: &StartArguments) -> Result<(), Failure> {
    let nodes = home.nodes()?.unwrap_or(arguments.nodes());
    let fault = match nodes {
        Nodes::Simulated if arguments.node != NodeArguments::default() => {
            "the local cluster has simulated nodes, which take no such option"
        }
        Nodes::Real if arguments.simulate.is_some() => {
            "the local cluster runs real containers, so it cannot be simulated"
        }
        Nodes::Real if (arguments.node.store(home)? || !home.has_this_program()) && home.running()?.is_some() => {
            return Ok(home.kill_daemon()?);
        }
        _ => return Ok(()),
    };
    report::print_plain(
        &Finding::error("usage", fault).help("run `skeg local reset` first, or set SKEG_HOME for a second cluster"),
    );
    Err(Failure::Usage)
}

fn serve(home: &Home, arguments: &StartArguments) -> Result<(), Failure> {
    let file = arguments.file().filter(|_| !home.has_cluster()).map(read).transpose()?;
    if arguments.detached {
        skeg_local::detach()?;
    }
    match Daemon::start(home, arguments.nodes(), file, log)? {
        Started::Here { daemon, is_new } => {
            announce(home, arguments, "Started", &daemon.running, is_new);
            if arguments.detached {
                // The cluster stays up even if the one who asked for it has gone.
                _ = writeln!(io::stdout());
            }
            Ok(daemon.wait()?)
        }
        Started::Elsewhere => {
            let running = home.running()?.ok_or_else(|| ended("another process served it, and has just ended"))?;
            announce(home, arguments, "Running", &running, false);
            Ok(())
        }
    }
}

/// Waits until the new process serves or has ended, and passes on what it said.
fn spawn(home: &Home, arguments: &StartArguments) -> Result<(), Failure> {
    let mut log = home.open_log()?;
    let start = log.seek(SeekFrom::End(0))?;
    let mut command = Command::new(std::env::current_exe()?);
    command.args(["local", "start", "--detached"]).env("SKEG_HOME", home.root());
    if let Some(file) = &arguments.simulate {
        command.arg("--simulate").args(file);
    }
    command.envs([crate::SMALL_PAGES]);
    let mut child = command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(log.try_clone()?).spawn()?;
    let is_serving = child.stdout.take().is_some_and(|out| BufReader::new(out).lines().next().is_some());
    let failure = if is_serving { None } else { Some(child.wait()?).filter(|status| !status.success()) };
    let mut said = Vec::new();
    log.seek(SeekFrom::Start(start))?;
    log.read_to_end(&mut said)?;
    report::print(&String::from_utf8_lossy(&said));
    match failure {
        None => Ok(()),
        Some(status) if status.code() == Some(1) && !said.is_empty() => Err(Failure::Reported),
        Some(status) => Err(ended(&format!("its process ended ({status})"))),
    }
}

fn read(path: &Path) -> Result<Snapshot, Failure> {
    let bundle = Bundle::default();
    Snapshot::from_file(path, &bundle.files).map_err(|findings| {
        report::print_all(&findings, &bundle);
        Failure::Reported
    })
}

fn announce(home: &Home, arguments: &StartArguments, word: &str, running: &Running, is_new: bool) {
    let hint = format!("KUBECONFIG={}", printable(&home.kubeconfig().to_string_lossy()));
    report::print(&(line(GOOD, word, &describe(running)) + &line(GOOD, "Use", &hint)));
    if running.nodes == Nodes::Real && word == "Started" {
        node::lacks(home).iter().for_each(report::print_plain);
    }
    if let Some(file) = arguments.file().filter(|_| !is_new) {
        let finding = Finding::warning("usage", format!("{} is not used, since the cluster exists", file.display()));
        report::print_plain(&finding.help("run `skeg local reset` to make a new one"));
    }
}

fn log(message: &str) {
    report::print(&format!("{:.0} {}\n", jiff::Timestamp::now(), printable(message)));
}

fn ended(how: &str) -> Failure {
    Error::System { step: "start the cluster", cause: how.to_owned() }.into()
}

impl StartArguments {
    /// Of a cluster that is made now.
    fn nodes(&self) -> Nodes {
        if self.simulate.is_some() { Nodes::Simulated } else { Nodes::Real }
    }

    fn file(&self) -> Option<&Path> {
        self.simulate.as_ref()?.as_deref()
    }
}
