//! The arguments of the commands that talk to a cluster.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ValueEnum};
use jiff::SignedDuration;

use crate::cli::SourceArguments;

#[derive(Debug, Args)]
pub(crate) struct ClusterArguments {
    #[command(flatten)]
    pub sources: SourceArguments,
    #[command(flatten)]
    pub target: TargetArguments,
    /// `json` prints one object to a line on standard output
    #[arg(long, short = 'o', value_enum, default_value = "text", help_heading = "Output")]
    pub format: Format,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Target")]
pub(crate) struct TargetArguments {
    /// The kubeconfig context to use. The current context is never assumed
    #[arg(long, value_name = "NAME")]
    pub context: Option<String>,
    /// Look for the context in this file, not in `KUBECONFIG` or ~/.kube/config
    #[arg(long, value_name = "FILE")]
    pub kubeconfig: Option<PathBuf>,
    /// Use the credentials of the pod that skeg runs in
    #[arg(long, conflicts_with_all = ["context", "kubeconfig"])]
    pub in_cluster: bool,
    /// For objects that name no namespace [default: skeg.toml's, else the context's]
    #[arg(long, short, value_name = "NAME", value_parser = dns_label)]
    pub namespace: Option<String>,
    /// A name for what is deployed [default: skeg.toml's]
    #[arg(long, value_name = "NAME", value_parser = dns_label)]
    pub release: Option<String>,
}

#[derive(Debug, Args)]
pub(crate) struct ChangeArguments {
    /// Go ahead without asking
    #[arg(long, short)]
    pub yes: bool,
    /// How long to wait, such as 90s or 1h30m
    #[arg(long, value_name = "DURATION", default_value = "10m", value_parser = duration)]
    pub timeout: Duration,
}

#[derive(Debug, Args)]
pub(crate) struct UpArguments {
    #[command(flatten)]
    pub change: ChangeArguments,
    /// Take over fields that another manager owns
    #[arg(long)]
    pub force_conflicts: bool,
    /// Go ahead even if the rehearsal says that a rollout stalls
    #[arg(long)]
    pub allow_stall: bool,
    /// Do not rehearse first
    #[arg(long)]
    pub no_rehearsal: bool,
    #[command(flatten)]
    pub cluster: ClusterArguments,
}

#[derive(Debug, Args)]
pub(crate) struct DownArguments {
    #[command(flatten)]
    pub change: ChangeArguments,
    /// Also delete claims, volumes, namespaces and CRDs, with all that they hold
    #[arg(long)]
    pub delete_data: bool,
    #[command(flatten)]
    pub cluster: ClusterArguments,
}

#[derive(Debug, Args)]
pub(crate) struct LogsArguments {
    /// Keep reading, from new pods and restarted containers too
    #[arg(long, short)]
    pub follow: bool,
    /// Start this many lines from the end of each log [default: all]
    #[arg(long, value_name = "LINES")]
    pub tail: Option<u32>,
    #[command(flatten)]
    pub cluster: ClusterArguments,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum Format {
    Text,
    Json,
}

fn duration(text: &str) -> Result<Duration, &'static str> {
    let positive = text.parse::<SignedDuration>().ok().filter(SignedDuration::is_positive);
    positive.map(SignedDuration::unsigned_abs).ok_or("expected a length of time, such as 90s, 10m or 1h30m")
}

fn dns_label(text: &str) -> Result<String, &'static str> {
    let is_label = !text.is_empty() && text.chars().all(|c| matches!(c, 'a'..='z' | '0'..='9' | '-'));
    is_label.then(|| text.to_owned()).ok_or("expected lower-case letters, digits and `-`")
}
