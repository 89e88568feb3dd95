//! Restarts the pods that would otherwise keep running on old configuration.
//!
//! A ConfigMap or Secret counts its changes in an annotation, and the template of each workload that reads it at start
//! repeats the count. So nothing is derived from a secret value, and a run that dies between the two writes leaves a
//! difference that the next one sees. Until its first change, nothing is counted or touched.

use std::collections::{BTreeMap, BTreeSet};

use skeg_model::{FieldPath, Object, ObjectId, Replace, Restart, Step as PathStep, Value, path, references};

use super::{Draft, Goal, Step};
use crate::Target;
use crate::api::version;
use crate::marks::{self, CONFIG_VERSION};
use crate::write::{Prepared, normal, typed};

/// The counts that a template has, by `Kind/name`.
type Stamp = BTreeMap<String, u64>;

impl Draft {
    pub(super) fn stamp_templates(&mut self, steps: &mut [Step]) {
        let readers: Vec<_> =
            (0..self.targets.len()).filter(|&position| can_restart(&self.targets[position])).collect();
        if self.request.goal == Goal::Rehearse {
            return readers.into_iter().for_each(|reader| self.foresee_stamp(reader));
        }
        // By source: the highest count among those that read it now.
        let mut running: BTreeMap<usize, u64> = BTreeMap::new();
        for &reader in &readers {
            let (target, Some(live)) = (&self.targets[reader], &self.live[reader]) else { continue };
            let (stamp, before) = (read_stamp(live), sources(&typed(&target.object, live), target.directives.restart));
            for id in before.intersection(&sources(&target.object, target.directives.restart)) {
                if let Some(source) = self.targets.position(id) {
                    let highest = running.entry(source).or_default();
                    *highest = stamp.get(&id.to_string()).copied().unwrap_or(0).max(*highest);
                    // An undoing takes counts back, while pods may still bear them. This number is past all of those.
                    if let Some(source) = self.live[source].as_ref().filter(|_| may_have_other_pods(live)) {
                        *highest = version(source).text().parse().unwrap_or(0).max(*highest);
                    }
                }
            }
        }
        let mut counts = BTreeMap::new();
        for source in 0..self.targets.len() {
            if is_source(&self.targets[source].id) {
                let had = self.live[source].as_ref().map_or(0, count_of);
                let is_new = running.contains_key(&source) && self.differs(source);
                let count = if is_new { had.max(running[&source]).saturating_add(1) } else { had };
                annotate(&mut self.targets[source].object, (count > 0).then(|| count.to_string()));
                counts.insert(source, count);
            }
        }
        for reader in readers {
            steps[reader].restarts_for = self.stamp(reader, &counts);
        }
    }

    /// Returns the sources whose counts have changed.
    fn stamp(&mut self, reader: usize, counts: &BTreeMap<usize, u64>) -> Vec<ObjectId> {
        let (target, live) = (&self.targets[reader], self.live[reader].as_ref());
        if target.directives.restart == Restart::Never {
            self.keep_stamp(reader);
            return Vec::new();
        }
        let before = live.map(read_stamp).unwrap_or_default();
        let (mut entries, mut changed) = (Vec::new(), Vec::new());
        for id in sources(&target.object, target.directives.restart) {
            let had = before.get(&id.to_string()).copied().unwrap_or(0);
            let count = self.targets.position(&id).map_or(had, |source| counts[&source]);
            entries.extend((count > 0).then(|| format!("{id}={count}")));
            changed.extend((count != had && live.is_some()).then_some(id));
        }
        let stamp = (!entries.is_empty()).then(|| entries.join(","));
        annotate(&mut self.targets[reader].object["spec"]["template"], stamp);
        changed
    }

    /// Without the values, only a change of keys shows. A manifest from a plan has its new stamp already.
    fn foresee_stamp(&mut self, reader: usize) {
        self.keep_stamp(reader);
        let (target, Some(live)) = (&self.targets[reader], &self.live[reader]) else { return };
        let mut stamp = read_stamp(&target.object);
        let is_changed =
            |id: &ObjectId| self.targets.position(id).is_some_and(|it| self.live[it].is_some() && self.differs(it));
        let changed = sources(&target.object, target.directives.restart).into_iter().find(is_changed);
        if let Some(id) = changed.filter(|_| stamp == read_stamp(live)) {
            *stamp.entry(id.to_string()).or_default() += 1;
            let entries: Vec<_> = stamp.iter().map(|(source, count)| format!("{source}={count}")).collect();
            annotate(&mut self.targets[reader].object["spec"]["template"], Some(entries.join(",")));
        }
    }

    fn keep_stamp(&mut self, reader: usize) {
        let live = self.live[reader].as_ref().and_then(|live| live.at(&stamp_field()).as_str());
        let object = &mut self.targets[reader].object;
        if live.is_some() && object.at(&stamp_field()).is_null() {
            annotate(&mut object["spec"]["template"], live.map(str::to_owned));
        }
    }

    /// Whether applying a ConfigMap or Secret changes what it holds.
    fn differs(&self, source: usize) -> bool {
        let Some(live) = &self.live[source] else { return true };
        let prepared = Prepared::new(&self.targets[source], live);
        let wanted = normal(&prepared.object);
        // A webhook may rewrite the values each time, and they are no newer for that.
        let is_in_force = self.is_in_force(source);
        ["data", "binaryData"].into_iter().any(|map| {
            let is_owned = |key: &str| prepared.owned().at(live, &path![map, key]).is_some();
            let is_set = |(key, value): &(skeg_model::Str, Value)| {
                let is_blind = self.request.goal == Goal::Rehearse;
                live[map].get(key).is_some_and(|it| is_blind || it == value) || (is_in_force && is_owned(key))
            };
            !wanted[map].entries().iter().all(is_set)
                || live[map].entries().iter().any(|(key, _)| wanted[map].get(key).is_none() && is_owned(key))
        })
    }
}

fn can_restart(target: &Target) -> bool {
    let rolls = target.id.group == "apps" && matches!(&*target.id.kind, "Deployment" | "StatefulSet" | "DaemonSet");
    let reruns = target.is_job() && target.directives.replace >= Replace::OnChange;
    (rolls || reruns) && target.object["spec"]["template"].as_map().is_some()
}

/// Whether some of its pods may be of another template than its present one.
fn may_have_other_pods(workload: &Value) -> bool {
    let count = |key: &str| workload["status"][key].as_int().unwrap_or(0);
    let is_unseen = workload["status"]["observedGeneration"]
        .as_int()
        .is_some_and(|seen| workload["metadata"]["generation"].as_int().is_some_and(|generation| seen < generation));
    is_unseen
        || count("replicas") > count("updatedReplicas")
        || count("currentNumberScheduled") > count("updatedNumberScheduled")
}

fn is_source(id: &ObjectId) -> bool {
    id.group.is_empty() && matches!(&*id.kind, "ConfigMap" | "Secret")
}

/// The ConfigMaps and Secrets whose changes are to restart the pods of `workload`.
fn sources(workload: &Object, restart: Restart) -> BTreeSet<ObjectId> {
    let spec = &workload["spec"]["template"]["spec"];
    let is_read_once = |volume: &Value| {
        let containers = ["initContainers", "containers"].into_iter().flat_map(|list| spec[list].items());
        let mut mounts = containers.flat_map(|container| container["volumeMounts"].items());
        mounts.any(|it| {
            it["name"] == volume["name"] && ["subPath", "subPathExpr"].iter().any(|key| !it[*key].text().is_empty())
        })
    };
    let counts = |field: &FieldPath| match &field.steps()[3..] {
        [PathStep::Key(list), PathStep::Index(at), PathStep::Key(source), ..] if list == "volumes" => {
            source != "csi" && (restart == Restart::AllConfig || is_read_once(&spec["volumes"][*at]))
        }
        [PathStep::Key(list), ..] => list != "imagePullSecrets",
        _ => false,
    };
    let named = references::of_pods(workload).into_iter().filter(|_| restart != Restart::Never);
    named.filter(|it| is_source(&it.target) && counts(&it.field)).map(|it| it.target).collect()
}

fn stamp_field() -> FieldPath {
    path!["spec", "template", "metadata", "annotations", CONFIG_VERSION]
}

fn read_stamp(workload: &Value) -> Stamp {
    let entries = workload.at(&stamp_field()).text().split(',').filter_map(|entry| entry.split_once('='));
    entries.filter_map(|(source, count)| Some((source.to_owned(), count.parse().ok()?))).collect()
}

fn count_of(source: &Value) -> u64 {
    source["metadata"]["annotations"][CONFIG_VERSION].text().parse().unwrap_or(0)
}

fn annotate(holder: &mut Value, text: Option<String>) {
    match text {
        Some(text) => holder["metadata"]["annotations"][CONFIG_VERSION] = text.into(),
        None => marks::remove_entries(holder, "annotations", &[CONFIG_VERSION]),
    }
}
