//! StatefulSets: pods with fixed names and claims, replaced one at a time from the highest.

use std::collections::BTreeMap;
use std::ops::Range;

use skeg_model::{Object, Value, map};

use super::revisions::{History, REVISION_LABEL, revision_of, template_of};
use super::tally::Tally;
use super::{count, number, ownership, set_counts, template};
use crate::controllers::Controller;
use crate::queue::{Next, Queue};
use crate::{Change, Cluster, Entry, Key, Kind, Refusal, Stored, WriteOptions};

#[derive(Clone, Debug, Default)]
pub(crate) struct StatefulSets;

/// One look at a StatefulSet.
struct Pass<'a> {
    cluster: &'a mut Cluster,
    set: &'a Stored,
    pods: BTreeMap<i64, Entry>,
    wanted: Range<i64>,
    /// Ordinals below this keep the `current` revision.
    partition: i64,
    current: &'a Stored,
    update: &'a Stored,
    /// Each pod waits for the one before it.
    is_ordered: bool,
}

impl Controller for StatefulSets {
    fn observe(&mut self, change: &Change, cluster: &Cluster, queue: &mut Queue) {
        ownership::observe(change, Kind::STATEFUL_SET, &[Kind::POD], cluster, queue);
    }

    fn reconcile(&mut self, key: &Key, cluster: &mut Cluster) -> Next {
        let Some(set) = cluster.store().get(key).filter(|set| !set.is_terminating).cloned() else {
            return Next::OnChange;
        };
        let Ok(history) = History::update(&set, "controller.kubernetes.io/hash", cluster) else {
            return Next::Retry(None);
        };
        let current = history.older.iter().find(|it| set["status"]["currentRevision"] == it.name());
        let ordinal = |pod: &Stored| pod.key.name.strip_prefix(set.name())?.strip_prefix('-')?.parse::<u32>().ok();
        let pods = ownership::claim_if(&set, Kind::POD, cluster, |pod| ordinal(pod).is_some());
        let (spec, start) = (&set["spec"], number(&set["spec"]["ordinals"]["start"]));
        let mut pass = Pass {
            cluster,
            set: &set,
            pods: pods.into_iter().filter_map(|pod| Some((ordinal(&pod)?.into(), pod))).collect(),
            wanted: start..start + number(&spec["replicas"]),
            partition: start + number(&spec["updateStrategy"]["rollingUpdate"]["partition"]),
            current: current.unwrap_or(&history.latest),
            update: &history.latest,
            is_ordered: spec["podManagementPolicy"] != "Parallel",
        };
        let next = pass.step().map_or(Next::Retry(None), |()| Next::OnChange);
        let is_in_use = |revision: &Stored| {
            revision.uid == pass.current.uid || pass.pods.values().any(|pod| revision_of(pod) == revision.name())
        };
        history.trim(&set, is_in_use, pass.cluster);
        next.or_at(pass.write_status().changes_at)
    }
}

impl Pass<'_> {
    fn step(&mut self) -> Result<(), Refusal> {
        for ordinal in self.wanted.clone() {
            match self.pods.get(&ordinal) {
                Some(pod) if self.is_available(pod) => continue,
                Some(pod) if pod.pod.phase.has_ended() && !pod.is_terminating => self.cluster.discard(&pod.key),
                Some(_) => {}
                None => self.create(ordinal)?,
            }
            if self.is_ordered {
                return Ok(());
            }
        }
        let surplus: Vec<_> = self.pods.iter().rev().filter(|(it, _)| !self.wanted.contains(it)).collect();
        let lowest_unavailable = surplus.iter().rfind(|(_, pod)| !self.is_available(pod)).map(|(ordinal, _)| **ordinal);
        for (&ordinal, pod) in surplus {
            let may_go = !self.is_ordered || self.is_available(pod) || Some(ordinal) == lowest_unavailable;
            if may_go && !pod.is_terminating {
                hand_claims_to(pod, ordinal, self.set, self.cluster);
                template::delete_pod(self.set, pod, self.cluster);
            }
            if self.is_ordered {
                return Ok(());
            }
        }
        if self.set["spec"]["updateStrategy"]["type"] != "OnDelete" {
            self.replace_highest();
        }
        Ok(())
    }

    /// Deletes the highest pod of an old revision, once all above it are available.
    fn replace_highest(&mut self) {
        for ordinal in (self.partition..self.wanted.end).rev() {
            let Some(pod) = self.pods.get(&ordinal) else { return };
            if revision_of(pod) != self.update.name() && !pod.is_terminating {
                return template::delete_pod(self.set, pod, self.cluster);
            }
            if !self.is_available(pod) {
                return;
            }
        }
    }

    fn create(&mut self, ordinal: i64) -> Result<(), Refusal> {
        let (set, revision) = (self.set, if ordinal < self.partition { self.current } else { self.update });
        let name = format!("{}-{ordinal}", set.key.name);
        let mut pod = template::pod(set, &template_of(revision));
        pod["metadata"]["name"] = name.as_str().into();
        let labels = &mut pod["metadata"]["labels"];
        labels[REVISION_LABEL] = revision.name().into();
        labels["statefulset.kubernetes.io/pod-name"] = name.as_str().into();
        labels["apps.kubernetes.io/pod-index"] = ordinal.to_string().into();
        pod["spec"]["hostname"] = name.as_str().into();
        pod["spec"]["subdomain"] = set["spec"]["serviceName"].clone();
        let created = (claims(set, ordinal).try_for_each(|(claim, key)| self.add_claim(&mut pod, claim, &key)))
            .and_then(|()| self.cluster.create(&pod, &WriteOptions::default()));
        match &created {
            Ok(pod) => {
                self.pods.insert(ordinal, pod.clone());
                let message = format_args!("create Pod {name} in StatefulSet {} successful", set.key.name);
                self.cluster.inform(set, "SuccessfulCreate", message);
            }
            Err(refusal) if !refusal.is_final() => {}
            Err(refusal) => {
                let message = format_args!("create Pod {name} in StatefulSet {} failed error: {refusal}", set.key.name);
                self.cluster.warn(set, "FailedCreate", message);
            }
        }
        created.map(drop)
    }

    fn add_claim(&mut self, pod: &mut Value, template: &Value, key: &Key) -> Result<(), Refusal> {
        let volume = &template["metadata"]["name"];
        pod["spec"].remove_item("volumes", |written| written["name"] == *volume);
        let source = map! { "claimName" => &key.name };
        pod["spec"].push_item("volumes", map! { "name" => volume.clone(), "persistentVolumeClaim" => source });
        if self.cluster.store().get(key).is_some() {
            return Ok(());
        }
        let mut metadata = template["metadata"].clone();
        metadata["name"] = (&key.name).into();
        metadata["namespace"] = (&key.namespace).into();
        for (label, value) in self.set["spec"]["selector"]["matchLabels"].entries() {
            metadata["labels"][label.as_str()] = value.clone();
        }
        if self.set["spec"]["persistentVolumeClaimRetentionPolicy"]["whenDeleted"] == "Delete" {
            metadata["ownerReferences"] = vec![self.set.as_controller()].into();
        }
        let claim = Object::new(
            "v1",
            "PersistentVolumeClaim",
            map! { "metadata" => metadata, "spec" => template["spec"].clone() },
        );
        self.cluster.create(&claim, &WriteOptions::default()).map(drop)
    }

    fn is_available(&self, pod: &Stored) -> bool {
        !pod.is_terminating && pod.is_available(number(&self.set["spec"]["minReadySeconds"]), self.cluster.now())
    }

    fn write_status(&mut self) -> Tally {
        let spec = &self.set["spec"];
        let pods: Vec<_> = self.cluster.store().controlled_by(self.set, Kind::POD).collect();
        let tally = Tally::of(pods.iter().copied(), number(&spec["minReadySeconds"]), self.cluster.now());
        let at = |revision: &Stored| {
            count(pods.iter().filter(|it| !it.is_terminating && revision_of(it) == revision.name()))
        };
        let updated = at(self.update);
        let is_done = [tally.total, tally.ready, updated] == [number(&spec["replicas"]); 3];
        let current = if is_done && spec["updateStrategy"]["type"] != "OnDelete" { self.update } else { self.current };
        let mut status = self.set["status"].clone();
        let counts = [
            ("observedGeneration", self.set.generation()),
            ("readyReplicas", tally.ready),
            ("currentReplicas", at(current)),
            ("updatedReplicas", updated),
        ];
        set_counts(&mut status, counts);
        status["replicas"] = tally.total.into();
        status["availableReplicas"] = tally.available.into();
        status["currentRevision"] = current.name().into();
        status["updateRevision"] = self.update.name().into();
        status.set_default("collisionCount", 0);
        self.cluster.set_status(&self.set.key, status);
        tally
    }
}

/// Each claim template, with the key of its claim for one pod.
fn claims(set: &Stored, ordinal: i64) -> impl Iterator<Item = (&Value, Key)> {
    set["spec"]["volumeClaimTemplates"].items().iter().map(move |template| {
        let name = format!("{}-{}-{ordinal}", template["metadata"]["name"].text(), set.key.name);
        (template, set.key.sibling(Kind::CLAIM, name))
    })
}

/// Where scaling down deletes claims, it does so by making them the departing pod's.
fn hand_claims_to(pod: &Stored, ordinal: i64, set: &Stored, cluster: &mut Cluster) {
    if set["spec"]["persistentVolumeClaimRetentionPolicy"]["whenScaled"] == "Delete" {
        for (_, key) in claims(set, ordinal) {
            cluster.modify(&key, |claim| claim["metadata"]["ownerReferences"] = vec![pod.as_controller()].into());
        }
    }
}
