//! The arguments of the commands that talk to a cluster.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ValueEnum};
use jiff::SignedDuration;
use skeg_deploy::Consent;
use skeg_source::Settings;

use super::remote::RemoteArguments;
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

#[derive(Clone, Debug, Default, Args)]
#[command(next_help_heading = "Target")]
pub(crate) struct TargetArguments {
    /// The kubeconfig context to use, never the current one [default: the local cluster]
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
    /// A name for what is deployed. Only a named release has a history, and prunes [default: skeg.toml's]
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

/// What a plan may do only when asked.
#[derive(Debug, Args)]
#[command(next_help_heading = "Consent")]
#[expect(clippy::struct_excessive_bools, reason = "they are independent switches")]
pub(crate) struct ConsentArguments {
    /// Take over fields that another manager owns
    #[arg(long)]
    force_conflicts: bool,
    /// Take over objects that belong to Helm, or to another release
    #[arg(long)]
    adopt: bool,
    /// Delete and create again what cannot be changed in place
    #[arg(long)]
    replace: bool,
    /// Prune or replace claims, volumes, namespaces and CRDs too, with all that they hold
    #[arg(long)]
    delete_data: bool,
}

#[derive(Debug, Args)]
pub(crate) struct PlanArguments {
    /// Exit with status 3 if there is anything to change
    #[arg(long)]
    pub exit_code: bool,
    /// Leave the rehearsal out
    #[arg(long)]
    pub no_rehearsal: bool,
    #[command(flatten)]
    pub sources: SourceArguments,
    #[command(flatten)]
    pub target: TargetArguments,
    #[command(flatten)]
    pub consent: ConsentArguments,
    /// `markdown` is for a comment on a pull request
    #[arg(long, short = 'o', value_enum, default_value = "text", help_heading = "Output")]
    pub format: PlanFormat,
    #[command(flatten)]
    pub remote: RemoteArguments,
}

/// For the commands that read no sources.
#[derive(Debug, Args)]
pub(crate) struct ReleaseArguments {
    /// Use the context, namespace and release of `[env.NAME]` in ./skeg.toml
    #[arg(long = "env", value_name = "NAME")]
    pub environment: Option<String>,
    #[command(flatten)]
    pub target: TargetArguments,
    /// `json` prints one object to a line on standard output
    #[arg(long, short = 'o', value_enum, default_value = "text", help_heading = "Output")]
    pub format: Format,
}

#[derive(Debug, Args)]
pub(crate) struct RollbackArguments {
    /// A number from `skeg history` [default: the last that succeeded before the current one]
    pub revision: Option<u32>,
    #[command(flatten)]
    pub change: ChangeArguments,
    /// Do not wait for the objects to become ready
    #[arg(long)]
    pub no_wait: bool,
    #[command(flatten)]
    pub release: ReleaseArguments,
    #[command(flatten)]
    pub consent: ConsentArguments,
    /// Take CRDs back too, which can drop fields from their objects
    #[arg(long)]
    pub restore_crds: bool,
    #[command(flatten)]
    pub remote: RemoteArguments,
}

#[derive(Debug, Args)]
#[expect(clippy::struct_excessive_bools, reason = "they are independent switches")]
pub(crate) struct UpArguments {
    #[command(flatten)]
    pub change: ChangeArguments,
    /// Stay, and apply again whenever a source or a packed program changes
    #[arg(long, short, conflicts_with = "server")]
    pub watch: bool,
    /// If the rollout fails, leave it as it is rather than roll back
    #[arg(long)]
    pub keep_failed: bool,
    /// Wait only for CRDs and migrations, not for the other objects to become ready
    #[arg(long)]
    pub no_wait: bool,
    /// Go ahead even if the rehearsal says that a rollout stalls
    #[arg(long)]
    pub allow_stall: bool,
    /// Do not rehearse first
    #[arg(long)]
    pub no_rehearsal: bool,
    #[command(flatten)]
    pub cluster: ClusterArguments,
    #[command(flatten)]
    pub consent: ConsentArguments,
    #[command(flatten)]
    pub remote: RemoteArguments,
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
    #[command(flatten)]
    pub remote: RemoteArguments,
}

#[derive(Debug, Args)]
pub(crate) struct LogsArguments {
    /// Keep reading, from new pods and restarted containers too
    #[arg(long, short)]
    pub follow: bool,
    /// Start this many lines from the end of each log [default: all]
    #[arg(long, value_name = "LINES")]
    pub tail: Option<u32>,
    /// Only this workload or pod, written `api` or `Deployment/api`. It may be repeated
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    pub only: Vec<String>,
    /// Only the containers of this name
    #[arg(long, short, value_name = "NAME")]
    pub container: Option<String>,
    /// Show the last run that has ended, such as the one that crashed, instead of the current one
    #[arg(long, short, conflicts_with = "follow")]
    pub previous: bool,
    #[command(flatten)]
    pub cluster: ClusterArguments,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum Format {
    Text,
    Json,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum PlanFormat {
    Text,
    Json,
    Markdown,
}

impl TargetArguments {
    pub(super) fn names_cluster(&self) -> bool {
        self.in_cluster || self.context.is_some() || self.kubeconfig.is_some()
    }

    pub(super) fn is_local(&self, settings: &Settings) -> bool {
        !self.names_cluster() && settings.context.is_none()
    }
}

impl From<&ConsentArguments> for Consent {
    fn from(&ConsentArguments { force_conflicts, adopt, replace, delete_data }: &ConsentArguments) -> Self {
        Self { force_conflicts, adopt, replace, delete_data, restore_crds: false }
    }
}

pub(crate) fn duration(text: &str) -> Result<Duration, &'static str> {
    let positive = text.parse::<SignedDuration>().ok().filter(SignedDuration::is_positive);
    positive.map(SignedDuration::unsigned_abs).ok_or("expected a length of time, such as 90s, 10m or 1h30m")
}

pub(crate) fn dns_label(text: &str) -> Result<String, &'static str> {
    skeg_model::admit::is_dns_label(text)
        .then(|| text.to_owned())
        .ok_or("expected up to 63 lower-case letters and digits, with `-` between them")
}
