//! A StatefulSet waits for a pod that is not ready before it updates anything, that pod included. So after a bad
//! revision, no later one rolls out until someone deletes the pod.

use futures::FutureExt;
use skeg_model::Value;

use super::{Message, Run, Stage};
use crate::api::{Api, Cascade, Scope, is_terminating, name, uid};
use crate::diagnose::controller;
use crate::readiness::holds;
use crate::{ApiError, Event, Fault, refusal};

impl Run<'_> {
    /// Acts once, as soon as the controller has named the revision that is wanted.
    pub(super) fn unstick(&mut self, node: usize) {
        let state = &mut self.nodes[node];
        let is_rolling = self.targets[node].object.is("apps", "StatefulSet")
            && state.live["spec"]["updateStrategy"]["type"] != "OnDelete"
            && state.live["status"]["observedGeneration"] == state.live["metadata"]["generation"];
        if is_rolling && !std::mem::replace(&mut state.is_unstuck, true) {
            let deleted = delete_abandoned(self.api, state.live.clone());
            self.tasks.push(deleted.map(move |pods| Message::Unstuck(node, pods)).boxed());
        }
    }

    pub(super) fn on_unstuck(&mut self, node: usize, pods: Result<Vec<String>, ApiError>) -> Result<(), ApiError> {
        let target = &self.targets[node];
        let events: Vec<_> = match pods {
            Ok(pods) => pods.into_iter().map(|pod| Event::Unstuck { manifest: target.manifest, pod }).collect(),
            Err(error) if is_forbidden_deletion(&error) && self.nodes[node].stage == Stage::Waiting => {
                let message =
                    format!("a pod of an abandoned revision holds up the rollout until it is deleted: {error}");
                self.fail(node, vec![target.problem(Fault::Forbidden, message)]);
                return Ok(());
            }
            Err(error) => refusal::explain(target, error)?.into_iter().map(Event::Warning).collect(),
        };
        events.into_iter().for_each(&mut self.emit);
        Ok(())
    }
}

fn is_forbidden_deletion(error: &ApiError) -> bool {
    error.code() == Some(403) && error.to_string().contains("cannot delete")
}

/// Only pods of a revision that never rolled out whole: one of the current revision may be a database that recovers.
async fn delete_abandoned(api: &Api, set: Value) -> Result<Vec<String>, ApiError> {
    let is_stuck = |pod: &Value| {
        let revision = &pod["metadata"]["labels"]["controller-revision-hash"];
        controller(pod)["uid"] == uid(&set)
            && ["currentRevision", "updateRevision"].iter().all(|key| set["status"][*key] != *revision)
            && !holds(pod, "Ready")
            && !is_terminating(pod)
    };
    let [total, updated, current] =
        ["replicas", "updatedReplicas", "currentReplicas"].map(|key| set["status"][key].as_int());
    let is_one_revision = set["status"]["currentRevision"] == set["status"]["updateRevision"];
    let accounted = updated.unwrap_or(0) + current.filter(|_| !is_one_revision).unwrap_or(0);
    if total.unwrap_or(0) <= accounted {
        return Ok(Vec::new());
    }
    let pods = Scope::pods(set["metadata"]["namespace"].text());
    let mut deleted = Vec::new();
    for pod in api.list(&pods, is_stuck).await?.0 {
        api.delete(&pods, &pod, Cascade::Background).await?;
        deleted.push(name(&pod).to_owned());
    }
    Ok(deleted)
}
