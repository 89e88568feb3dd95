//! Gives a pod a claim of its own for each of its ephemeral volumes.

use skeg_model::{Object, Value, map};

use super::{claim_names, ephemeral_name};
use crate::controllers::Controller;
use crate::queue::{Next, Queue};
use crate::{Change, Cluster, Key, Kind, Stored, WriteOptions};

#[derive(Clone, Debug, Default)]
pub(crate) struct EphemeralClaims;

impl Controller for EphemeralClaims {
    fn observe(&mut self, change: &Change, _: &Cluster, queue: &mut Queue) {
        match (change.entry().key.kind, change) {
            (Kind::POD, Change::Added(pod)) if claim_names(pod).any(|(_, is_ephemeral)| is_ephemeral) => {
                queue.push(pod.key.clone());
            }
            (Kind::CLAIM, Change::Deleted(claim)) => queue.extend(claim.controller_key(Kind::POD, "Pod")),
            _ => {}
        }
    }

    fn reconcile(&mut self, key: &Key, cluster: &mut Cluster) -> Next {
        let Some(pod) = cluster.store().get(key).filter(|pod| !pod.is_terminating).cloned() else {
            return Next::OnChange;
        };
        let mut next = Next::OnChange;
        for volume in pod["spec"]["volumes"].items().iter().filter(|volume| !volume["ephemeral"].is_null()) {
            let claim = claim_for(&pod, volume);
            if cluster.store().get(&key.sibling(Kind::CLAIM, claim.name())).is_none()
                && let Err(refusal) = cluster.create(&claim, &WriteOptions::default())
                && refusal.is_final()
            {
                let (volume, claim) = (volume["name"].text(), claim.name());
                let message = format_args!("ephemeral volume {volume}: create PVC {claim}: {refusal}");
                cluster.warn(&pod, "FailedBinding", message);
                next = Next::Retry(None);
            }
        }
        next
    }
}

fn claim_for(pod: &Stored, volume: &Value) -> Object {
    let template = &volume["ephemeral"]["volumeClaimTemplate"];
    let mut metadata = template["metadata"].clone();
    metadata["name"] = ephemeral_name(pod, volume).into();
    metadata["namespace"] = (&pod.key.namespace).into();
    metadata["ownerReferences"] = vec![pod.as_controller()].into();
    Object::new("v1", "PersistentVolumeClaim", map! { "metadata" => metadata, "spec" => template["spec"].clone() })
}
