//! The cluster as the user knows it, and what to say when it does not answer.

use skeg_deploy::ApiError;
use skeg_diagnostic::Finding;
use skeg_local::Nodes;

pub(super) struct Place {
    pub target: Target,
    pub server: String,
}

pub(super) enum Target {
    Context {
        name: String,
        namespace: String,
    },
    Local(Nodes),
    ThisPod,
    /// A server's, under the name that it has for it.
    Served,
}

impl Place {
    pub(super) fn of_server(name: String) -> Self {
        Self { target: Target::Served, server: name }
    }

    pub(super) fn is_local(&self) -> bool {
        matches!(self.target, Target::Local(_))
    }

    pub(super) fn runs_local_containers(&self) -> bool {
        matches!(self.target, Target::Local(Nodes::Real))
    }

    /// A fault of the connection, with what to do next.
    pub(super) fn explain(&self, error: &ApiError) -> Finding {
        let (rule, message, help) = match error {
            ApiError::Certificate(_) => (
                "cluster/certificate",
                format!("cannot make a secure connection to {self}"),
                "if the cluster was rebuilt or its certificates renewed, fetch its kubeconfig again",
            ),
            ApiError::Credential(_) => (
                "cluster/credential",
                format!("cannot get a credential for {self}"),
                "see that the plugin or token file under `users` in the kubeconfig is there, and log in again",
            ),
            _ if error.code() == Some(401) => (
                "cluster/unauthorized",
                format!("{self} does not accept the credential"),
                "it has probably expired: log in again, or fetch a new kubeconfig",
            ),
            _ if error.code() == Some(403) => {
                ("cluster/forbidden", format!("{self} forbids a request"), super::findings::ASK_FOR_RIGHTS)
            }
            ApiError::Unreachable(_) => (
                "cluster/unreachable",
                format!("cannot reach {self}"),
                "check that the cluster is running, and that any VPN, tunnel or proxy that it needs is up",
            ),
            ApiError::Refused(_) | ApiError::Malformed(_) => (
                "cluster/unexpected",
                format!("{self} does not answer as a working Kubernetes does"),
                "check the `server` in the kubeconfig, and the health of the cluster",
            ),
        };
        Finding::error(rule, message).note(error.to_string()).help(help)
    }
}

impl std::fmt::Display for Place {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match &self.target {
            Target::Local(nodes) => write!(f, "the local cluster ({}, {nodes})", self.server),
            Target::Context { name, .. } => write!(f, "context `{name}` ({})", self.server),
            Target::Served => f.write_str(&self.server),
            Target::ThisPod => write!(f, "this pod's cluster ({})", self.server),
        }
    }
}
