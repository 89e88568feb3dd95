//! Who else writes to objects, and whose fields skeg may take.

use skeg_model::Value;
use skeg_model::apply::Share;

use crate::marks::{MANAGER, Release};

const CLIENT_SIDE_APPLY: &str = "kubectl-client-side-apply";
/// Tools that a person drives, by the start of their names. Lens calls itself `node-fetch`.
const HAND_TOOLS: [&str; 7] = ["kubectl", "k9s", "node-fetch", "Mozilla", "dashboard", "curl", "before-first-apply"];

/// What deployed an object before this run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Deployer {
    Kubectl,
    Terraform,
    /// With the name of its release.
    Helm(String),
    Release(Release),
    /// An unnamed run of skeg, or nothing that is known.
    Other,
}

impl Deployer {
    pub(crate) fn of(live: &Value) -> Self {
        let managers = || live["metadata"]["managedFields"].items().iter().map(|it| it["manager"].text());
        let helm = live["metadata"]["annotations"]["meta.helm.sh/release-name"].as_str();
        if let Some(release) = Release::of(live) {
            Self::Release(release)
        } else if managers().any(|manager| manager == MANAGER) {
            Self::Other
        } else if let Some(release) = helm {
            Self::Helm(release.to_owned())
        } else if managers().any(is_terraform) {
            Self::Terraform
        } else if managers().any(|manager| manager.starts_with("kubectl")) {
            Self::Kubectl
        } else {
            Self::Other
        }
    }
}

impl std::fmt::Display for Deployer {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Kubectl => f.write_str("kubectl"),
            Self::Terraform => f.write_str("Terraform"),
            Self::Helm(release) => write!(f, "the Helm release `{release}`"),
            Self::Release(release) => release.fmt(f),
            Self::Other => f.write_str("no release"),
        }
    }
}

/// A tool that applies whole manifests would itself remove what they leave out, so skeg takes all of its fields. Of one
/// that may have set only a part, or set defaults of its own, it takes just those that the manifest has.
pub(crate) fn share(manager: &str, is_adopted: bool) -> Share {
    match manager {
        CLIENT_SIDE_APPLY => Share::All,
        _ if !is_adopted => Share::Nothing,
        "kubectl" | "kubectl-last-applied" | "helm" => Share::All,
        _ if is_terraform(manager) || is_hand_tool(manager) => Share::Applied,
        _ => Share::Nothing,
    }
}

/// Whether skeg overwrites this manager's fields unasked. An edit by hand is drift, but a controller would only
/// change them back.
pub(crate) fn yields(manager: &str, is_adopted: bool) -> bool {
    manager == MANAGER || is_hand_tool(manager) || share(manager, is_adopted) != Share::Nothing
}

fn is_hand_tool(manager: &str) -> bool {
    HAND_TOOLS.iter().any(|tool| manager.starts_with(tool))
}

fn is_terraform(manager: &str) -> bool {
    matches!(manager, "Terraform" | "HashiCorp") || manager.starts_with("terraform-provider-")
}
