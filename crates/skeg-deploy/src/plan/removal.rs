//! What becomes of the objects that a run leaves behind.

use futures::future::join_all;
use rustc_hash::{FxHashMap, FxHashSet};
use skeg_model::{ObjectId, Value, references};

use super::{Draft, Goal, Obstacle};
use crate::api::{Api, uid};
use crate::resolve::is_definition;
use crate::{ApiError, Deployer, Problem, Target, refusal};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Leaver {
    pub id: ObjectId,
    pub removal: Removal,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Removal {
    Delete,
    Absent,
    /// A claim, a volume, a namespace, a CRD, or a StatefulSet that takes its claims with it.
    KeepData,
    /// It, or something that would go with it, is marked never to be deleted.
    KeepMarked,
    /// Objects that stay, or the release's history, would go with it.
    InUse,
    /// The pods of this workload, which stays, cannot start without it.
    Needed(ObjectId),
    /// The object that has its name now belongs to this other.
    Foreign(Deployer),
    /// The server of its API group does not answer.
    Unavailable,
    /// The user has not seen the plan.
    Unasked,
}

impl Removal {
    pub fn reason_to_keep(&self) -> Option<String> {
        let reason = match self {
            Self::Delete | Self::Absent => return None,
            Self::KeepData => "it holds data, so only --delete-data deletes it",
            Self::KeepMarked => "it is, or holds, an object that is marked never to be deleted",
            Self::InUse => "objects that stay, or the history of the release, would go with it",
            Self::Needed(workload) => return Some(format!("{workload} still needs it")),
            Self::Foreign(owner @ (Deployer::Release(_) | Deployer::Helm(_))) => {
                return Some(format!("it belongs to {owner}"));
            }
            Self::Foreign(_) => "it is not the object that the release made",
            Self::Unavailable => "the server of its API does not answer",
            Self::Unasked => "a rollback that was not asked for prunes nothing",
        };
        Some(reason.to_owned())
    }

    /// Whether the release forgets it, with no deletion.
    pub(crate) fn ends_membership(&self) -> bool {
        matches!(self, Self::Absent | Self::KeepMarked | Self::Foreign(_))
    }
}

impl Draft {
    pub(super) fn leavers(&self) -> Vec<Leaver> {
        let departure = &self.departure;
        let unserved = |id: ObjectId| Leaver {
            removal: if departure.discovery.is_unavailable(&id.group) { Removal::Unavailable } else { Removal::Absent },
            id,
        };
        let mut leavers: Vec<_> = departure.manifests.iter().map(|manifest| unserved(manifest.object.id())).collect();
        let present =
            || departure.targets.iter().zip(&departure.live).filter_map(|(it, live)| Some((it, live.as_ref()?)));
        let holders = |target: &Target| [target.namespace(), target.definition()];

        let marked = present().filter(|(target, live)| is_marked(target, live)).flat_map(|(target, _)| holders(target));
        let marked: FxHashSet<_> = marked.collect();
        let foreign =
            present().filter(|(target, live)| self.other_owner(target, live).is_some()).map(|(target, _)| target);
        let mut in_use: FxHashSet<_> = self.targets.iter().chain(foreign).flat_map(holders).collect();
        let home = self.release().filter(|_| self.request.goal != Goal::Remove);
        in_use.extend(home.map(|release| ObjectId::new("", "Namespace", "", &release.namespace)));
        let mut needed = FxHashMap::default();
        for target in self.targets.iter().filter(|_| !leavers.is_empty()) {
            for reference in references::of_pods(&target.object).into_iter().filter(|it| !it.is_optional) {
                needed.entry(reference.target).or_insert(&target.id);
            }
        }

        for (target, live) in present() {
            leavers[target.manifest].removal = if let Some(owner) = self.other_owner(target, live) {
                Removal::Foreign(owner)
            } else if is_marked(target, live) || marked.contains(&target.id) {
                Removal::KeepMarked
            } else if holds_data(target, live) && !self.request.consent.delete_data {
                Removal::KeepData
            } else if in_use.contains(&target.id) {
                Removal::InUse
            } else if let Some(&workload) = needed.get(&target.id) {
                Removal::Needed(workload.clone())
            } else {
                Removal::Delete
            };
        }
        leavers
    }

    /// What could not be read, and what the server would refuse to delete.
    pub(super) async fn try_removals(&self, api: &Api, leavers: &[Leaver]) -> Result<Vec<Obstacle>, ApiError> {
        let departure = &self.departure;
        // A refusal by a webhook or a policy can pass once other objects have gone, so only rights are tried.
        let mut scopes = FxHashSet::default();
        let doomed =
            departure.targets.iter().zip(&departure.live).filter(|(target, _)| {
                leavers[target.manifest].removal == Removal::Delete && scopes.insert(&target.scope)
            });
        let tries = doomed.filter_map(|(target, live)| {
            let live = live.as_ref()?;
            Some(async move { (target, api.dry_delete(&target.scope, live).await) })
        });
        let mut problems = departure.problems.clone();
        for (target, answer) in join_all(tries.collect::<Vec<_>>()).await {
            if let Err(error) = answer {
                problems.extend(
                    refusal::explain(target, error)?.into_iter().filter(|it| it.fault == crate::Fault::Forbidden),
                );
            }
        }
        let obstacle = |Problem { manifest, fault, message, .. }| Obstacle {
            object: Some(leavers[manifest].id.clone()),
            fault,
            message,
        };
        Ok(problems.into_iter().map(obstacle).collect())
    }

    /// None if `live` is ours to delete.
    fn other_owner(&self, target: &Target, live: &Value) -> Option<Deployer> {
        let recorded = self.departure.entries[target.manifest].uid.as_deref();
        let is_same = recorded.is_none_or(|recorded| recorded == uid(live));
        let is_ours = |it: &crate::Release| {
            Some(&it.name) == self.request.release.as_ref() && it.namespace == self.request.namespace
        };
        match Deployer::of(live) {
            _ if self.request.goal == Goal::Undo => (!is_same).then_some(Deployer::Other),
            Deployer::Release(release) if is_ours(&release) => (!is_same).then_some(Deployer::Other),
            owner @ (Deployer::Release(_) | Deployer::Helm(_)) => Some(owner),
            owner => self.history.is_some().then_some(owner),
        }
    }
}

pub(super) fn holds_data(target: &Target, live: &Value) -> bool {
    is_definition(&target.object)
        || ["PersistentVolumeClaim", "PersistentVolume", "Namespace"].iter().any(|kind| target.object.is("", kind))
        || (target.object.is("apps", "StatefulSet")
            && live["spec"]["persistentVolumeClaimRetentionPolicy"]["whenDeleted"] == "Delete"
            && !live["spec"]["volumeClaimTemplates"].items().is_empty())
}

fn is_marked(target: &Target, live: &Value) -> bool {
    target.directives.never_delete || live["metadata"]["annotations"]["skeg.dev/keep"] == "true"
}
