//! What the provisioner of a storage class would do. Every one is taken to be running, and to succeed at once.

use ecow::eco_format;
use skeg_model::{Object, Str, Value, map};

use super::binding::{bind, capacity, reference_to};
use super::{class_of, requested_size, volume_of};
use crate::placement::ZONE;
use crate::{Cluster, Key, Kind, Stored};

pub(crate) const SELECTED_NODE: &str = "volume.kubernetes.io/selected-node";
pub(super) const PROVISIONED_BY: &str = "pv.kubernetes.io/provisioned-by";

pub(crate) fn can_provision_on(claim: &Value, class: &Value, node: &Value) -> bool {
    let allows = |term: &Value| {
        let labels = &node["metadata"]["labels"];
        term["matchLabelExpressions"].items().iter().all(|it| it["values"].items().contains(&labels[it["key"].text()]))
    };
    let allowed = class["allowedTopologies"].items();
    can_provision(claim, class) && (allowed.is_empty() || allowed.iter().any(allows))
}

/// No provisioner takes a claim with a selector.
pub(super) fn can_provision(claim: &Value, class: &Value) -> bool {
    !matches!(class["provisioner"].text(), "" | "kubernetes.io/no-provisioner") && claim["spec"]["selector"].is_null()
}

/// Makes a volume for a claim and binds the two. One that is made for a `node` stays in that node's zone.
pub(crate) fn provision(claim: &Stored, node: Option<&Str>, cluster: &mut Cluster) {
    let Some(class) = class_of(claim, cluster.store()).cloned() else { return };
    let name = eco_format!("pvc-{}", claim.uid);
    let mut spec = Value::from(map! {
        "accessModes" => claim["spec"]["accessModes"].clone(),
        "capacity" => map! { "storage" => requested_size(claim).unwrap_or_default() },
        "claimRef" => reference_to(claim),
        "csi" => map! { "driver" => class["provisioner"].clone(), "volumeHandle" => &name },
        "persistentVolumeReclaimPolicy" => class["reclaimPolicy"].as_str().unwrap_or("Delete"),
        "storageClassName" => class.name(),
        "volumeMode" => claim["spec"]["volumeMode"].as_str().unwrap_or("Filesystem"),
    });
    let terms =
        reach(&class, node.and_then(|node| cluster.store().get(&Key::global(Kind::NODE, node))).map(|it| &**it));
    if !terms.items().is_empty() {
        spec["nodeAffinity"]["required"]["nodeSelectorTerms"] = terms;
    }
    let metadata = map! {
        "annotations" => map! { PROVISIONED_BY => class["provisioner"].clone() },
        "creationTimestamp" => cluster.now(),
        "finalizers" => vec![Value::from(super::VOLUME_PROTECTION)],
        "name" => name,
    };
    cluster.modify(&claim.key, |claim| {
        let annotations = &mut claim["metadata"]["annotations"];
        annotations["volume.kubernetes.io/storage-provisioner"] = class["provisioner"].clone();
        if let Some(node) = node {
            annotations[SELECTED_NODE] = node.into();
        }
    });
    if let Ok(volume) =
        cluster.restore(Object::new("v1", "PersistentVolume", map! { "metadata" => metadata, "spec" => spec }))
    {
        bind(claim, &volume, cluster);
    }
}

/// Enlarges the volume of a bound claim that asks for more, if its class can.
pub(super) fn grow(claim: &Stored, cluster: &mut Cluster) {
    let (store, size) = (cluster.store(), requested_size(claim));
    let is_expandable = class_of(claim, store).is_some_and(|class| class["allowVolumeExpansion"].is_true());
    if let Some(volume) = volume_of(claim, store).filter(|it| is_expandable && capacity(it) < size).cloned() {
        cluster.modify(&volume.key, |volume| volume["spec"]["capacity"]["storage"] = size.into());
        cluster.modify(&claim.key, |claim| claim["status"]["capacity"]["storage"] = size.into());
    }
}

/// The node selector terms of a new volume: the node's zone, or else wherever the class allows.
fn reach(class: &Value, node: Option<&Stored>) -> Value {
    let within = |key: &str, values: Value| Value::from(map! { "key" => key, "operator" => "In", "values" => values });
    let term = |expressions: Value| map! { "matchExpressions" => expressions };
    if let Some(zone) = node.and_then(|node| node["metadata"]["labels"].get(ZONE)) {
        return Value::from_iter([term(vec![within(ZONE, vec![zone.clone()].into())].into())]);
    }
    let allowed = class["allowedTopologies"].items().iter().map(|it| it["matchLabelExpressions"].items());
    allowed.map(|all| term(all.iter().map(|it| within(it["key"].text(), it["values"].clone())).collect())).collect()
}
