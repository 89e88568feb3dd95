//! From a template to pods.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;
use skeg_model::{Object, Str, Value, map};

use crate::cluster::NAME_ALPHABET;
use crate::{Cluster, Refusal, Stored, WriteOptions};

/// A pod of `owner`, with a name yet to be generated.
pub(super) fn pod(owner: &Stored, template: &Value) -> Object {
    let mut metadata = map! {
        "generateName" => format!("{}-", owner.key.name),
        "namespace" => &owner.key.namespace,
        "ownerReferences" => vec![owner.as_controller()],
    };
    for key in ["annotations", "finalizers", "labels"] {
        if let Some(value) = template["metadata"].get(key) {
            metadata.insert(key, value.clone());
        }
    }
    Object::new("v1", "Pod", map! { "metadata" => metadata, "spec" => template["spec"].clone() })
}

/// Creates `count` pods like `pod`, up to the first refusal, which becomes an event.
pub(super) fn create_pods(owner: &Stored, pod: &Object, count: i64, cluster: &mut Cluster) -> Result<(), Refusal> {
    let created = cluster.admit_new(pod).and_then(|mut admitted| {
        (0..count).try_for_each(|made| {
            if made > 0 && admitted.is_reviewed {
                admitted = cluster.admit_new(pod)?;
            }
            let pod = cluster.insert(&admitted, &WriteOptions::default())?;
            cluster.inform(owner, "SuccessfulCreate", format_args!("Created pod: {}", pod.key.name));
            Ok(())
        })
    });
    if let Some(refusal) = created.as_ref().err().filter(|refusal| refusal.is_final()) {
        cluster.warn(owner, "FailedCreate", format_args!("Error creating: {refusal}"));
    }
    created
}

pub(super) fn delete_pod(owner: &Stored, pod: &Stored, cluster: &mut Cluster) {
    cluster.discard(&pod.key);
    cluster.inform(owner, "SuccessfulDelete", format_args!("Deleted pod: {}", pod.key.name));
}

/// Names a version of a template. `collisions` gives another name if that one is taken.
pub(super) fn hash(template: &Value, collisions: i64) -> Str {
    let hash = FxBuildHasher.hash_one((template, collisions));
    let letter =
        |position: u32| NAME_ALPHABET[usize::from((hash >> (6 * position)).to_le_bytes()[0]) % NAME_ALPHABET.len()];
    (0..10).map(|position| char::from(letter(position))).collect()
}
