//! A Helm chart renders differently for each cluster, so it is read only once that is connected.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use skeg_deploy::{Api, ApiError, ServedKind};
use skeg_diagnostic::Finding;
use skeg_model::Manifest;
use skeg_source::{Cluster, Destination, HasAny, Inputs, Loaded};
use tokio::runtime::Handle;

use super::Session;
use crate::cli::SourceArguments;
use crate::failure::Failure;
use crate::sources;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    /// Or to foresee a deploy.
    Deploy,
    Inspect,
}

/// What a chart needs to know of a cluster.
#[derive(Serialize, Deserialize)]
pub(super) struct Survey {
    version: String,
    kinds: Vec<(String, String)>,
    /// Of the objects that were asked about.
    pub has_any: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Version {
    git_version: String,
}

impl Session<'static> {
    /// Reads the sources, if [`sources::load_or_defer`] left that until now.
    pub(super) async fn with_charts(self, arguments: &SourceArguments, purpose: Purpose) -> Result<Self, Failure> {
        if !self.loaded.needs_cluster {
            return Ok(self);
        }
        let loaded = read(self.chart_inputs(arguments, purpose).await?).await?;
        Ok(Self { loaded, bundle: &loaded.bundle, ..self })
    }
}

impl Session<'_> {
    pub(super) async fn chart_inputs(&self, arguments: &SourceArguments, purpose: Purpose) -> Result<Inputs, Failure> {
        let (api, namespace) = (&self.connection.api, &self.connection.namespace);
        let survey = self.check(survey(api, &[], namespace).await)?;
        let has_any = (purpose == Purpose::Deploy).then(|| has_any(api.clone(), namespace.clone()));
        let release = self.release.as_ref().map(|release| release.name.to_string());
        Ok(inputs(arguments, (release, namespace.clone()), survey, has_any))
    }
}

pub(super) async fn survey(api: &Api, manifests: &[Manifest], namespace: &str) -> Result<Survey, ApiError> {
    let (version, kinds, has_any) =
        futures::try_join!(api.document::<Version>("/version"), api.kinds(), any_exists(api, manifests, namespace))?;
    Ok(Survey { version: version.git_version, kinds: kinds.iter().flat_map(each_version).collect(), has_any })
}

pub(super) fn inputs(
    arguments: &SourceArguments,
    (release, namespace): (Option<String>, String),
    Survey { version, kinds, .. }: Survey,
    has_any: Option<HasAny>,
) -> Inputs {
    let cluster = Some(Cluster { version, kinds, has_any });
    let destination = Destination { release, namespace: Some(namespace), cluster };
    Inputs { destination, ..sources::inputs(arguments) }
}

pub(super) async fn read(inputs: Inputs) -> Result<&'static Loaded, Failure> {
    let reading = tokio::task::spawn_blocking(move || sources::read_inputs(&inputs));
    sources::accept(reading.await.map_err(std::io::Error::other)?)
}

/// Faults of single objects are the plan's to report.
async fn any_exists(api: &Api, manifests: &[Manifest], namespace: &str) -> Result<bool, ApiError> {
    if manifests.is_empty() {
        return Ok(false);
    }
    let (targets, _) = skeg_deploy::resolve(api, manifests, namespace).await?;
    Ok(skeg_deploy::survey(api, &targets, None).await?.live.iter().any(Option::is_some))
}

fn each_version(served: &ServedKind) -> impl Iterator<Item = (String, String)> {
    let api_version = |version| format!("{}/{version}", served.group).trim_start_matches('/').to_owned();
    served.versions.iter().map(move |version| (api_version(version), served.kind.to_string()))
}

/// For the thread that reads the sources, while this one drives the connection.
fn has_any(api: Api, namespace: String) -> HasAny {
    let runtime = Handle::current();
    Arc::new(move |manifests: Vec<Manifest>| {
        runtime.block_on(any_exists(&api, &manifests, &namespace)).map_err(|error| {
            Finding::error("cluster/unexpected", "cannot tell whether the chart is installed").note(error.to_string())
        })
    })
}
