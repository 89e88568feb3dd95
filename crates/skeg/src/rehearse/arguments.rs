//! The arguments of `skeg rehearse`.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use skeg_rehearse::Mishap;

use crate::cli::SourceArguments;
use crate::cluster::TargetArguments;

#[derive(Debug, Args)]
pub(crate) struct RehearseArguments {
    #[command(flatten)]
    pub sources: SourceArguments,
    /// Rehearse against this file: a `skeg snapshot`, a kubectl dump, or a few objects typed by hand
    #[arg(long, value_name = "FILE", help_heading = "Target", conflicts_with_all = ["context", "kubeconfig", "in_cluster"])]
    pub cluster: Option<PathBuf>,
    #[command(flatten)]
    pub target: TargetArguments,
    #[command(flatten)]
    pub what_if: WhatIfArguments,
    /// Fail on `may-stall` and `unknown` too
    #[arg(long)]
    pub strict: bool,
    /// `json` prints one object, with an entry for each workload; `github` adds annotations to the text
    #[arg(long, short = 'o', value_enum, default_value = "text", help_heading = "Output")]
    pub format: Format,
    /// Also write a page with the verdicts, the timelines and the nodes' fill
    #[arg(long, value_name = "FILE.html", help_heading = "Output")]
    pub report: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub(crate) enum Format {
    Text,
    Json,
    Github,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "What if (each can be repeated)")]
pub(crate) struct WhatIfArguments {
    /// Containers whose image matches never turn ready
    #[arg(long, value_name = "GLOB")]
    pub never_ready: Vec<String>,
    /// This node stops answering as the deploy begins
    #[arg(long, value_name = "NODE")]
    lose_node: Vec<String>,
    /// This node is drained as the deploy begins
    #[arg(long, value_name = "NODE")]
    drain_node: Vec<String>,
    /// Every node of this zone stops answering as the deploy begins
    #[arg(long, value_name = "ZONE")]
    lose_zone: Vec<String>,
}

impl WhatIfArguments {
    pub(super) fn mishaps(&self) -> Vec<Mishap> {
        (self.lose_node.iter().cloned().map(Mishap::LoseNode))
            .chain(self.drain_node.iter().cloned().map(Mishap::DrainNode))
            .chain(self.lose_zone.iter().cloned().map(Mishap::LoseZone))
            .collect()
    }
}
