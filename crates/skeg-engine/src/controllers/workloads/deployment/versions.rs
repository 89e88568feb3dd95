//! A Deployment's ReplicaSets as its history.

use skeg_model::{Object, Value, map};

use super::scaling::{DESIRED, MAX, noted};
use super::{Rollout, size};
use crate::controllers::workloads::{count, first, number, template};
use crate::{Kind, Refusal, Stored, WriteOptions};

const REVISION: &str = "deployment.kubernetes.io/revision";
const HASH: &str = "pod-template-hash";
/// Annotations that are not handed on to the new set.
const OWN_ANNOTATIONS: [&str; 4] = [REVISION, DESIRED, MAX, "kubectl.kubernetes.io/last-applied-configuration"];

impl Rollout<'_> {
    pub(super) fn create_new_set(&mut self, replicas: i64) -> Result<(), Refusal> {
        let (key, spec) = (&self.deployment.key, &self.deployment["spec"]);
        let name = |hash: &str| format!("{}-{hash}", &key.name[..key.name.floor_char_boundary(242)]);
        let mut hashes = (0..i64::MAX).map(|collisions| template::hash(&spec["template"], collisions));
        let is_free = |hash: &str| self.cluster.store().get(&key.sibling(Kind::REPLICA_SET, name(hash))).is_none();
        let hash = hashes.find(|hash| is_free(hash)).unwrap_or_default();
        let (mut template, mut selector) = (spec["template"].clone(), spec["selector"].clone());
        template["metadata"]["labels"][HASH] = (&hash).into();
        selector["matchLabels"][HASH] = (&hash).into();
        let metadata = map! {
            "name" => name(&hash),
            "namespace" => &key.namespace,
            "labels" => template["metadata"]["labels"].clone(),
            "ownerReferences" => vec![self.deployment.as_controller()],
        };
        let spec = map! { "replicas" => replicas, "selector" => selector, "template" => template };
        let mut set = Object::new("apps/v1", "ReplicaSet", map! { "metadata" => metadata, "spec" => spec });
        self.size_annotations().into_iter().for_each(|(key, size)| set["metadata"]["annotations"][key] = size);
        let created = self.cluster.create(&set, &WriteOptions::default())?;
        if replicas > 0 {
            let message = format_args!("Scaled up replica set {} from 0 to {replicas}", created.key.name);
            self.cluster.inform(&self.deployment, "ScalingReplicaSet", message);
        }
        // A Deployment from another server may lack a default that admission has added here. It must still find its set.
        self.new = self.cluster.modify(&created.key, |it| it["spec"]["template"] = set["spec"]["template"].clone());
        self.refresh_new_set();
        Ok(())
    }

    /// Makes the new set the latest revision, which after a rollback it is not, and keeps it in step.
    pub(super) fn refresh_new_set(&mut self) {
        let Some(new) = &self.new else { return };
        let after_old = self.old.iter().map(|set| revision(set)).max().unwrap_or(0) + 1;
        let latest = Value::from(revision(new).max(after_old).to_string());
        let deployment = &self.deployment;
        self.new = self.cluster.modify(&new.key, |set| {
            for (key, value) in deployment["metadata"]["annotations"].entries() {
                if !OWN_ANNOTATIONS.contains(&key.as_str()) {
                    set["metadata"]["annotations"][key.as_str()] = value.clone();
                }
            }
            set["metadata"]["annotations"][REVISION] = latest.clone();
            match deployment["spec"].get("minReadySeconds") {
                Some(seconds) => set["spec"]["minReadySeconds"] = seconds.clone(),
                None => _ = set["spec"].remove("minReadySeconds"),
            }
        });
        self.cluster.note(&deployment.key, REVISION, latest);
    }

    pub(super) fn forget_old_versions(&mut self) {
        let mut history: Vec<_> = self.old.iter().filter(|set| !set.is_terminating).collect();
        history.sort_by_key(|set| revision(set));
        let surplus = count(&history) - number(&self.deployment["spec"]["revisionHistoryLimit"]);
        for set in first(history, surplus).filter(|set| size(set) == 0 && number(&set["status"]["replicas"]) == 0) {
            self.cluster.discard(&set.key);
        }
    }
}

pub(super) fn revision(set: &Stored) -> i64 {
    noted(set, REVISION).unwrap_or(0)
}

pub(super) fn has_template_of(set: &Stored, deployment: &Stored) -> bool {
    let [ours, theirs] = [set, deployment].map(|owner| {
        let mut template = owner["spec"]["template"].clone();
        template["metadata"]["labels"].remove(HASH);
        template
    });
    ours == theirs
}
