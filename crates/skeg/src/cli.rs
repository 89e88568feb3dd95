//! The command line. Scripts depend on these names.

use std::path::PathBuf;

use clap::error::{ContextKind, ContextValue};
use clap::{Args, CommandFactory, Parser, Subcommand, ValueEnum};

use crate::cluster::{
    BatchArguments, ClusterArguments, DownArguments, LogsArguments, PlanArguments, ReleaseArguments, RollbackArguments,
    SnapshotArguments, TasksArguments, UpArguments,
};
use crate::local::LocalCommand;
use crate::manual::{CompletionsArguments, ManualArguments};
use crate::rehearse::RehearseArguments;
use crate::serve::ServeArguments;

/// Takes Kubernetes manifests in YAML, Nickel and Terraform from file to running.
#[derive(Debug, Parser)]
#[command(name = "skeg", version, max_term_width = 110)]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Debug, Subcommand)]
pub(crate) enum Command {
    /// Print the objects as plain YAML or JSON, secrets included
    Render(RenderArguments),
    /// Find what the API server would refuse, and what would not work, with no cluster
    Check(CheckArguments),
    /// Describe a rule that a finding names, or list them all
    Explain(ExplainArguments),
    /// Write the Nickel contracts of Kubernetes' kinds, which skeg has built in, for editors and `nickel`
    Contracts(ContractsArguments),
    /// Say whether each rollout would finish, from a simulated copy of the cluster. Changes nothing
    Rehearse(RehearseArguments),
    /// Show what `up` would change, what would stop it, and the rehearsal's verdict. Changes nothing
    Plan(PlanArguments),
    /// Check, plan, rehearse, apply in order and wait. Roll back if that fails
    Up(UpArguments),
    /// Show whether each object is ready, and why not
    Status(ClusterArguments),
    /// Print the logs of the objects' workloads and pods
    Logs(LogsArguments),
    /// List the revisions of a release
    History(ReleaseArguments),
    /// Take a release back to an earlier revision
    Rollback(RollbackArguments),
    /// Delete the objects in reverse order, keeping those that hold data
    Down(DownArguments),
    /// Have a server deploy the releases of a file, each after those that it needs
    Batch(BatchArguments),
    /// List, follow and cancel a server's tasks
    Tasks(TasksArguments),
    /// Write the state of a cluster, without its secrets, as a file for `rehearse --cluster`
    Snapshot(SnapshotArguments),
    /// Run the orchestrator: one queue for a team's deploys, with an API and a web page
    Serve(ServeArguments),
    /// Start and stop the cluster that is built in, which other commands use when no context is named
    #[command(subcommand)]
    Local(LocalCommand),
    /// Print the script that makes a shell complete skeg's commands and options
    Completions(CompletionsArguments),
    /// Print the manual page of all commands, as for `skeg manual | man -l -`
    Manual(ManualArguments),
}

#[derive(Debug, Args)]
pub(crate) struct RenderArguments {
    #[command(flatten)]
    pub sources: SourceArguments,
    #[command(flatten)]
    pub destination: DestinationArguments,
    /// `json` prints one v1 List
    #[arg(long, short = 'o', value_enum, default_value = "yaml", help_heading = "Output")]
    pub format: RenderFormat,
}

#[derive(Debug, Args)]
pub(crate) struct CheckArguments {
    #[command(flatten)]
    pub sources: SourceArguments,
    #[arg(long, short = 'o', value_enum, default_value = "text", help_heading = "Output")]
    pub format: CheckFormat,
    /// Check custom resources against the CRDs in this file or folder too
    #[arg(long, value_name = "PATH", help_heading = "Sources")]
    pub crds: Vec<PathBuf>,
    #[command(flatten)]
    pub destination: DestinationArguments,
}

/// What a command with no cluster is told of the target.
#[derive(Debug, Args)]
pub(crate) struct DestinationArguments {
    /// The namespace that the sources are meant for [default: skeg.toml's]
    #[arg(long, short = 'n', help_heading = "Sources")]
    pub namespace: Option<String>,
    /// The name of the release, for Helm charts [default: skeg.toml's, else the chart's]
    #[arg(long, value_name = "NAME", help_heading = "Sources")]
    pub release: Option<String>,
}

#[derive(Debug, Args)]
pub(crate) struct ContractsArguments {
    /// Where to put the folder `skeg-k8s`
    #[arg(default_value = ".")]
    pub folder: PathBuf,
}

#[derive(Debug, Args)]
pub(crate) struct ExplainArguments {
    /// For example `claim/shared`
    pub rule: Option<String>,
    /// Describe all rules on one page
    #[arg(long, conflicts_with = "rule")]
    pub markdown: bool,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub(crate) enum CheckFormat {
    Text,
    Json,
    Sarif,
    Github,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub(crate) enum RenderFormat {
    Yaml,
    Json,
}

#[derive(Debug, Default, Args)]
#[command(next_help_heading = "Sources")]
pub(crate) struct SourceArguments {
    /// Files, folders, or `-` for standard input [default: the sources in ./skeg.toml]
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Set a Terraform variable, or a Nickel field or a chart's value by its path
    #[arg(long = "var", value_name = "NAME=VALUE", value_parser = assignment)]
    pub variables: Vec<(String, String)>,
    /// Read variables from a .tfvars, YAML or JSON file
    #[arg(long = "var-file", value_name = "FILE")]
    pub variable_files: Vec<PathBuf>,
    /// Give Helm charts the values in this file. Of several, the last wins
    #[arg(long, value_name = "FILE")]
    pub values: Vec<PathBuf>,
    /// Use the context, namespace and variables of `[env.NAME]` in skeg.toml
    #[arg(long = "env", value_name = "NAME")]
    pub environment: Option<String>,
    /// Read the Terraform resources of this provider alias, where a module has several
    #[arg(long, value_name = "ALIAS")]
    pub provider_alias: Option<String>,
    /// Take what only Terraform knows from its state, or from `terraform show -json`
    #[arg(long, value_name = "FILE")]
    pub state: Option<PathBuf>,
    /// Leave these Terraform modules or resources to Terraform
    #[arg(long, value_name = "ADDRESS", value_delimiter = ',')]
    pub leave: Vec<String>,
    /// The command's own choice.
    #[arg(skip)]
    pub on_unknown: skeg_source::OnUnknown,
}

impl Cli {
    /// Exits on wrong usage. Where the value at fault may be a variable's, it names that variable.
    pub(crate) fn read() -> Self {
        Self::try_parse().unwrap_or_else(|mut error| {
            let mut command = Self::command();
            command.build();
            let faulty = error.get(ContextKind::InvalidArg).map(ToString::to_string);
            let arguments = command.get_subcommands().flat_map(clap::Command::get_arguments);
            let mut variables = arguments.filter(|it| Some(it.to_string()) == faulty).filter_map(clap::Arg::get_env);
            if let Some(name) = variables.find(|name| std::env::var_os(name).is_some()) {
                let tip = format!("the variable {} sets it", name.display());
                error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
            }
            error.exit()
        })
    }
}

fn assignment(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').filter(|(name, _)| !name.is_empty()).ok_or("expected NAME=VALUE")?;
    Ok((name.to_owned(), value.to_owned()))
}
