//! The arguments of the commands that talk to a server.

use std::net::IpAddr;
use std::path::PathBuf;

use clap::{Args, Subcommand};
use http::Uri;

use crate::cluster::arguments::dns_label;
use crate::cluster::{Format, TargetArguments};

const STATES: [&str; 8] =
    ["unfinished", "finished", "queued", "running", "succeeded", "failed", "cancelled", "skipped"];
const MOST_KEY_BYTES: usize = 180;

/// For the commands that can also do without a server. They take none from the environment.
#[derive(Debug, Args)]
#[command(next_help_heading = "Server")]
pub(crate) struct RemoteArguments {
    /// Have this `skeg serve` do it. The cluster is then the server's, and a context only lends its token
    #[arg(long, value_name = "URL", value_parser = Address::parse)]
    pub server: Option<Address>,
    /// Read the token from this file [default: `SKEG_TOKEN`, else the context's]
    #[arg(long, value_name = "FILE", requires = "server")]
    token_file: Option<PathBuf>,
    /// Trust the server's certificate only if this authority signed it
    #[arg(long, value_name = "FILE", requires = "server")]
    certificate_authority: Option<PathBuf>,
    /// Send the token in clear, even beyond this machine
    #[arg(long, requires = "server")]
    allow_http: bool,
    #[command(flatten)]
    pub queue: QueueArguments,
}

#[derive(Debug, Args)]
pub(crate) struct QueueArguments {
    /// Print the id once the server has it, and do not wait
    #[arg(long, requires = "server")]
    pub detach: bool,
    /// Of those that wait, the highest starts first
    #[arg(long, value_name = "N", default_value = "0", allow_negative_numbers = true, requires = "server")]
    pub priority: i32,
    /// The same command with the same key runs only once, however often it is given [default: a random one]
    #[arg(long, value_parser = key, requires = "server")]
    pub key: Option<String>,
}

/// For the commands that are nothing without a server.
#[derive(Debug, Args)]
#[command(next_help_heading = "Server")]
pub(crate) struct ServerArguments {
    /// The address of `skeg serve`
    #[arg(long, env = "SKEG_SERVER", value_name = "URL", value_parser = Address::parse, global = true)]
    server: Option<Address>,
    /// Read the token from this file [default: `SKEG_TOKEN`, else the context's]
    #[arg(long, value_name = "FILE", global = true)]
    token_file: Option<PathBuf>,
    /// Trust the server's certificate only if this authority signed it
    #[arg(long, value_name = "FILE", global = true)]
    certificate_authority: Option<PathBuf>,
    /// Send the token in clear, even beyond this machine
    #[arg(long, global = true)]
    allow_http: bool,
    /// Use the token of this kubeconfig context
    #[arg(long, value_name = "NAME", global = true)]
    context: Option<String>,
    /// Look for the context in this file, not in `KUBECONFIG` or ~/.kube/config
    #[arg(long, value_name = "FILE", global = true)]
    kubeconfig: Option<PathBuf>,
    /// Use the token of the pod that skeg runs in
    #[arg(long, conflicts_with_all = ["context", "kubeconfig"], global = true)]
    in_cluster: bool,
}

#[derive(Debug, Args)]
pub(crate) struct TasksArguments {
    #[command(subcommand)]
    pub(super) command: Option<TasksCommand>,
    /// List only those of this namespace
    #[arg(long, short, value_name = "NAME", value_parser = dns_label)]
    pub(super) namespace: Option<String>,
    /// List only those of this release
    #[arg(long, value_name = "NAME", value_parser = dns_label)]
    pub(super) release: Option<String>,
    /// List only those in this state
    #[arg(long, value_parser = STATES)]
    pub(super) state: Option<String>,
    /// List this many, the newest first
    #[arg(long, value_name = "N", default_value = "20", value_parser = clap::value_parser!(u32).range(1..))]
    pub(super) limit: u32,
    /// Go on where an earlier list ended
    #[arg(long, value_name = "MARK")]
    pub(super) after: Option<String>,
    /// `json` prints one object to a line on standard output
    #[arg(long, short = 'o', value_enum, default_value = "text", global = true, help_heading = "Output")]
    pub(super) format: Format,
    #[command(flatten)]
    pub(super) server: ServerArguments,
}

#[derive(Debug, Subcommand)]
pub(super) enum TasksCommand {
    /// Show a task or a batch from its start, and exit as it does
    Follow {
        #[arg(value_parser = id)]
        id: String,
    },
    /// Cancel a task or a batch. What was done stays done
    Cancel {
        #[arg(value_parser = id)]
        id: String,
    },
    /// Print a link that signs in to a solo server's page, once
    Link,
}

#[derive(Debug, Args)]
pub(crate) struct BatchArguments {
    /// A TOML file of releases
    pub(super) file: PathBuf,
    /// Go ahead without asking
    #[arg(long, short)]
    pub(super) yes: bool,
    /// `json` prints one object to a line on standard output
    #[arg(long, short = 'o', value_enum, default_value = "text", help_heading = "Output")]
    pub(super) format: Format,
    #[command(flatten)]
    pub(super) server: ServerArguments,
    #[command(flatten)]
    pub(super) queue: QueueArguments,
}

/// How to reach a server, and where a token for it may be.
pub(super) struct Access {
    pub address: Address,
    pub token_file: Option<PathBuf>,
    pub certificate_authority: Option<PathBuf>,
    pub allow_http: bool,
    pub lender: TargetArguments,
}

#[derive(Clone, Debug)]
pub(crate) struct Address(pub(super) Uri);

impl RemoteArguments {
    pub(super) fn access(&self, address: &Address, target: &TargetArguments) -> Access {
        Access {
            address: address.clone(),
            token_file: self.token_file.clone(),
            certificate_authority: self.certificate_authority.clone(),
            allow_http: self.allow_http,
            lender: target.clone(),
        }
    }
}

impl ServerArguments {
    pub(super) fn access(&self) -> Access {
        let Some(address) = self.server.clone() else {
            crate::cluster::misuse("no server is named: pass --server URL, or set SKEG_SERVER")
        };
        let (context, kubeconfig) = (self.context.clone(), self.kubeconfig.clone());
        Access {
            address,
            token_file: self.token_file.clone(),
            certificate_authority: self.certificate_authority.clone(),
            allow_http: self.allow_http,
            lender: TargetArguments { context, kubeconfig, in_cluster: self.in_cluster, ..TargetArguments::default() },
        }
    }
}

impl Address {
    pub(super) fn parse(text: &str) -> Result<Self, &'static str> {
        let is_web = |url: &Uri| {
            matches!(url.scheme_str(), Some("http" | "https")) && url.host().is_some_and(|it| !it.is_empty())
        };
        let url = text.parse().ok().filter(is_web).ok_or("expected a URL, such as https://skeg.example.com")?;
        if text.contains(['@', '?', '#']) {
            Err("expected a URL with no user, query or fragment")
        } else {
            Ok(Self(url))
        }
    }

    pub(super) fn is_clear(&self) -> bool {
        self.0.scheme_str() == Some("http")
    }

    pub(super) fn is_loopback(&self) -> bool {
        crate::cluster::kubeconfig::is_loopback(&self.0)
    }

    /// Whether both are the same port of this machine.
    pub(super) fn is_same_local_port(&self, other: &Self) -> bool {
        let address = |it: &Self| it.0.host().and_then(|host| host.trim_matches(['[', ']']).parse::<IpAddr>().ok());
        let is_same_host = address(self).zip(address(other)).is_none_or(|(one, other)| one == other);
        self.is_loopback() && other.is_loopback() && is_same_host && self.0.port_u16() == other.0.port_u16()
    }
}

impl std::fmt::Display for Address {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.0.to_string().trim_end_matches('/'))
    }
}

fn key(text: &str) -> Result<String, String> {
    let is_key = (1..=MOST_KEY_BYTES).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_graphic());
    is_key.then(|| text.to_owned()).ok_or(format!("expected up to {MOST_KEY_BYTES} ASCII characters, with no space"))
}

fn id(text: &str) -> Result<String, &'static str> {
    let is_id = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit());
    is_id.then(|| text.to_owned()).ok_or("expected the letters and digits that `skeg tasks` lists")
}
