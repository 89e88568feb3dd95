//! A pod's claims exist, and each has a volume that the node can reach, or can get one there.

use skeg_model::Value;

use super::{Node, Objection, Prepared, Rule};
use crate::controllers::storage::{
    SELECTED_NODE, Shelf, can_provision_on, claim_names, class_of, is_bound, requested_size, volume_of, waits_for_pod,
};
use crate::placement::NodeAffinity;
use crate::{Entry, Kind, Store, Stored};

#[derive(Default)]
pub(in crate::scheduler) struct Claims<'a> {
    pub(super) all: Vec<&'a Entry>,
    /// Of the claims that are bound.
    pub(super) volumes: Vec<&'a Entry>,
    reach: Vec<NodeAffinity>,
    unbound: Vec<Unbound<'a>>,
}

/// A claim that waits for its first pod.
struct Unbound<'a> {
    claim: &'a Entry,
    class: &'a Value,
    /// The volumes that would do, the best first.
    candidates: Vec<(&'a Entry, NodeAffinity)>,
}

/// How a claim gets its volume.
pub(in crate::scheduler) struct Supply {
    pub claim: Entry,
    /// `None` for one that is to be provisioned.
    pub volume: Option<Entry>,
}

pub(super) fn prepare<'a>(claims: &'a Claims<'a>) -> Prepared<'a> {
    (!claims.all.is_empty()).then(|| Box::new(claims) as _)
}

impl<'a> Claims<'a> {
    /// Fails with what keeps the pod off every node.
    pub(in crate::scheduler) fn of(pod: &Stored, store: &'a Store, shelf: &'a Shelf) -> Result<Self, String> {
        let mut claims = Self::default();
        for (name, is_ephemeral) in claim_names(pod) {
            claims.all.push(usable_claim(pod, &name, is_ephemeral, store)?);
        }
        for &claim in &claims.all {
            if is_bound(claim) {
                claims.volumes.extend(volume_of(claim, store));
                continue;
            }
            let class = class_of(claim, store).filter(|class| waits_for_pod(class));
            let class = class.filter(|_| claim["spec"]["volumeName"].text().is_empty());
            let class = class.ok_or("pod has unbound immediate PersistentVolumeClaims")?;
            let candidates = shelf.matching(claim).into_iter().map(|volume| (volume, reach(volume))).collect();
            claims.unbound.push(Unbound { claim, class, candidates });
        }
        claims.reach = claims.volumes.iter().map(|volume| reach(volume)).collect();
        // The smallest claim chooses first.
        claims.unbound.sort_by_key(|it| requested_size(it.claim));
        Ok(claims)
    }

    /// What the unbound claims would get on this node, if each can be served.
    pub(in crate::scheduler) fn supply(&self, node: &Node) -> Option<Vec<Supply>> {
        let mut supplies = Vec::<Supply>::new();
        for Unbound { claim, class, candidates } in &self.unbound {
            let is_free = |volume: &Entry| supplies.iter().flat_map(|it| &it.volume).all(|it| it.key != volume.key);
            let volume = match claim["metadata"]["annotations"][SELECTED_NODE].as_str() {
                Some(selected) if selected != node.name => return None,
                Some(_) => None,
                None => candidates.iter().find(|(volume, reach)| reach.matches(&node.object) && is_free(volume)),
            };
            if volume.is_none() && !can_provision_on(claim, class, &node.object) {
                return None;
            }
            supplies.push(Supply { claim: Entry::clone(claim), volume: volume.map(|(it, _)| Entry::clone(it)) });
        }
        Some(supplies)
    }
}

impl<'a> Rule<'a> for &'a Claims<'a> {
    fn object(&self, node: &Node, objections: &mut Vec<Objection<'a>>) {
        if !self.reach.iter().all(|reach| reach.matches(&node.object)) {
            objections.push(Objection::lasting("node(s) didn't match PersistentVolume's node affinity"));
        }
        if self.supply(node).is_none() {
            objections.push(Objection::lasting("node(s) didn't find available persistent volumes to bind"));
        }
    }
}

fn usable_claim<'a>(pod: &Stored, name: &str, is_ephemeral: bool, store: &'a Store) -> Result<&'a Entry, String> {
    let subject = format!("persistentvolumeclaim \"{name}\"");
    let namespace = &pod.key.namespace;
    match store.get(&pod.key.sibling(Kind::CLAIM, name)) {
        None if is_ephemeral => Err(format!("waiting for ephemeral volume controller to create the {subject}")),
        None => Err(format!("{subject} not found")),
        Some(claim) if claim["status"]["phase"] == "Lost" => {
            Err(format!("{subject} bound to non-existent persistentvolume \"{}\"", claim["spec"]["volumeName"].text()))
        }
        Some(claim) if claim.is_terminating => Err(format!("{subject} is being deleted")),
        Some(claim) if is_ephemeral && claim.controller.as_ref() != Some(&pod.uid) => Err(format!(
            "PVC {namespace}/{name} was not created for pod {namespace}/{} (pod is not owner)",
            pod.key.name
        )),
        Some(claim) => Ok(claim),
    }
}

fn reach(volume: &Value) -> NodeAffinity {
    NodeAffinity::parse(&volume["spec"]["nodeAffinity"]["required"])
}
