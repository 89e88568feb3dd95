//! What a dump leaves out, but must be there for what it does have.

use rustc_hash::FxHashSet;
use skeg_engine::{Cluster, Entry, Key, Kind, WriteOptions};
use skeg_model::{Located, Manifest, Map, Object, ObjectId, Value, map, references};

use super::MANAGER;
use crate::is_workload;
use crate::tracker::pods_of;

/// Kinds whose absence from a dump can mislead.
pub(super) const EXPECTED_KINDS: [Kind; 9] = [
    Kind::POD,
    Kind::VOLUME,
    Kind::CLAIM,
    Kind::CONFIG_MAP,
    Kind::PRIORITY_CLASS,
    Kind::RUNTIME_CLASS,
    Kind::SECRET,
    Kind::SERVICE_ACCOUNT,
    Kind::STORAGE_CLASS,
];

/// Fills in around the live version of a workload that is about to be deployed.
pub(super) fn complete(object: &Object, deployed: &FxHashSet<ObjectId>, cluster: &mut Cluster) {
    let live = cluster.key_of(object).and_then(|key| cluster.get(&key));
    let Some(live) = live.ok().filter(|_| is_workload(object)) else { return };
    add_history(&live, cluster);
    if pods_of(&live, cluster).iter().any(|pod| pod.is_ready()) {
        add_referenced(&live, deployed, cluster);
    }
    if live["metadata"]["managedFields"].is_null() && !matches!(live.key.kind, Kind::JOB | Kind::POD) {
        claim_template(&live, cluster);
    }
}

/// Without its ReplicaSet or revision, a controller would take its own pods for strangers.
fn add_history(live: &Entry, cluster: &mut Cluster) {
    let (kind, label) = match live.key.kind {
        Kind::DEPLOYMENT => (Kind::REPLICA_SET, "pod-template-hash"),
        Kind::STATEFUL_SET | Kind::DAEMON_SET => (Kind::CONTROLLER_REVISION, "controller-revision-hash"),
        _ => return,
    };
    if cluster.store().controlled_by(live, kind).next().is_some() {
        return;
    }
    let name_of = |pod: &Entry| match pod.labels()[label].text() {
        name if live.key.kind == Kind::STATEFUL_SET => name.to_owned(),
        hash => format!("{}-{hash}", live.name()),
    };
    let owner_of = |pod: &Entry| pod.owner_references().first().cloned().unwrap_or_default();
    let is_own =
        |pod: &&Entry| pod.controller.as_ref() == Some(&live.uid) || owner_of(pod)["name"] == name_of(pod).as_str();
    let pods = cluster.store().in_namespace(Kind::POD, &live.key.namespace).filter(is_own);
    let Some(newest) = pods.max_by_key(|pod| pod.created).cloned() else { return };
    let mut template = live["spec"]["template"].clone();
    let mut labels = template["metadata"]["labels"].clone();
    labels[label] = newest.labels()[label].clone();
    let mut metadata = map! {
        "name" => name_of(&newest),
        "namespace" => &live.key.namespace,
        "labels" => labels.clone(),
        "ownerReferences" => vec![live.as_controller()],
    };
    let object = if kind == Kind::REPLICA_SET {
        metadata.insert("uid", owner_of(&newest)["uid"].clone());
        template["metadata"]["labels"] = labels.clone();
        let selector = map! { "matchLabels" => labels };
        let spec =
            map! { "replicas" => live["spec"]["replicas"].clone(), "selector" => selector, "template" => template };
        Object::new("apps/v1", "ReplicaSet", map! { "metadata" => metadata, "spec" => spec })
    } else {
        let data = map! { "spec" => map! { "template" => template } };
        Object::new("apps/v1", "ControllerRevision", map! { "metadata" => metadata, "data" => data, "revision" => 1 })
    };
    _ = cluster.restore(object);
}

/// What a ready pod needs exists. A claim is left out, since how it binds cannot be told. So is what is being
/// deployed, whose manifest a guess could contradict.
fn add_referenced(live: &Entry, deployed: &FxHashSet<ObjectId>, cluster: &mut Cluster) {
    let mut added: Vec<Key> = Vec::new();
    for reference in
        references::of_pods(live).into_iter().filter(|it| !it.is_optional && !deployed.contains(&it.target))
    {
        let id = &reference.target;
        let kind = cluster.kinds().find(&id.group, &id.kind);
        let Some(kind @ (Kind::CONFIG_MAP | Kind::SECRET | Kind::SERVICE_ACCOUNT)) = kind else { continue };
        let key = live.key.sibling(kind, id.name.clone());
        if cluster.store().get(&key).is_none() {
            _ = cluster.restore(placeholder(&id.kind, &key));
            added.push(key.clone());
        }
        if added.contains(&key) {
            cluster.modify(&key, |object| {
                reference.keys.iter().for_each(|it| object["data"][it.value.text()] = "".into());
            });
        }
    }
}

pub(crate) fn placeholder(kind: &str, key: &Key) -> Object {
    Object::new("v1", kind, map! { "metadata" => map! { "name" => &key.name, "namespace" => &key.namespace } })
}

/// With no record of who set what, the deploy is taken to replace the template and the strategy, not add to them.
fn claim_template(live: &Entry, cluster: &mut Cluster) {
    let replaced = ["template", "strategy", "updateStrategy", "minReadySeconds"];
    let spec: Map =
        live["spec"].entries().iter().filter(|(key, _)| replaced.contains(&key.as_str())).cloned().collect();
    let mut owned = placeholder(live.kind(), &live.key);
    owned["apiVersion"] = live.api_version().into();
    owned["spec"] = Value::Map(spec);
    let options = WriteOptions { manager: MANAGER.into(), force: true, ..WriteOptions::default() };
    // The first apply gives everything to a stand-in for whoever came before. That stand-in's share is dropped.
    if cluster.apply(&live.key, &owned, &options).is_ok() {
        cluster
            .modify(&live.key, |object| object["metadata"].remove_item("managedFields", |it| it["manager"] != MANAGER));
    }
}

/// Stands in for nodes that may not be read, so that a rollout gets as far as its other faults.
pub(super) fn roomy_node(manifests: &[Manifest]) -> Object {
    let pods = manifests.iter().filter_map(|manifest| Located::pod(&manifest.object));
    let labels: Map = pods.flat_map(|pod| pod.value["spec"]["nodeSelector"].entries().to_vec()).collect();
    let room = map! { "cpu" => "1M", "memory" => "1Pi", "ephemeral-storage" => "1Pi", "pods" => "1M" };
    let status = map! { "allocatable" => room.clone(), "capacity" => room };
    Object::new(
        "v1",
        "Node",
        map! { "metadata" => map! { "name" => "unread", "labels" => labels }, "status" => status },
    )
}
