//! What a chart is told about where it goes.

use std::collections::BTreeSet;
use std::fmt;
use std::sync::Arc;

use skeg_diagnostic::Finding;
use skeg_model::Manifest;
use skeg_model::schema::{KUBERNETES_VERSION, RESOURCES};

use super::hooks::Occasion;
use crate::Settings;

/// What is not set here comes from the chart's project.
#[derive(Clone, Debug, Default)]
pub struct Destination {
    pub release: Option<String>,
    pub namespace: Option<String>,
    /// Without one, a chart is rendered for a first install on the Kubernetes whose schemas skeg has.
    pub cluster: Option<Cluster>,
}

#[derive(Clone)]
pub struct Cluster {
    /// As `/version` has it: `v1.34.3`.
    pub version: String,
    /// The `apiVersion` and `kind` of all that it serves.
    pub kinds: Vec<(String, String)>,
    /// `None` for a command that deploys nothing.
    pub has_any: Option<HasAny>,
}

/// Says whether any of these objects exists.
pub type HasAny = Arc<dyn Fn(Vec<Manifest>) -> Result<bool, Finding> + Send + Sync>;

impl Destination {
    pub(crate) fn or(&self, settings: Option<&Settings>) -> Self {
        Self {
            release: self.release.clone().or_else(|| settings?.release.clone()),
            namespace: self.namespace.clone().or_else(|| settings?.namespace.clone()),
            cluster: self.cluster.clone(),
        }
    }

    pub(super) fn version(&self) -> String {
        self.cluster.as_ref().map_or_else(|| format!("v{KUBERNETES_VERSION}.0"), |cluster| cluster.version.clone())
    }

    /// Charts ask for both `apps/v1` and `apps/v1/Deployment`.
    pub(super) fn api_versions(&self) -> BTreeSet<String> {
        let built_in = || RESOURCES.iter().map(|it| (it.api_version(), it.kind.to_owned())).collect();
        let kinds = self.cluster.as_ref().map_or_else(built_in, |cluster| cluster.kinds.clone());
        kinds.into_iter().flat_map(|(version, kind)| [format!("{version}/{kind}"), version]).collect()
    }

    pub(super) fn occasion(&self, objects: impl FnOnce() -> Vec<Manifest>) -> Result<Occasion, Finding> {
        Ok(match self.cluster.as_ref().map(|cluster| &cluster.has_any) {
            Some(None) => Occasion::Inspection,
            Some(Some(has_any)) if has_any(objects())? => Occasion::Upgrade,
            _ => Occasion::Install,
        })
    }
}

impl fmt::Debug for Cluster {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cluster").field("version", &self.version).finish_non_exhaustive()
    }
}
