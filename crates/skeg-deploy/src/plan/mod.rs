//! What a run would do, and what would stop it. Nothing here writes.

mod claims;
mod decide;
mod diff;
mod draft;
mod excuse;
mod removal;
pub(crate) mod replacement;
mod replicas;
mod restart;
mod rights;
mod secrets;
mod verify;

use serde::{Deserialize, Serialize};
use skeg_model::{Manifest, ObjectId, Replace, Str, Wait};

pub use self::diff::{Drift, FieldChange};
pub use self::draft::Draft;
pub(crate) use self::draft::Known;
pub use self::removal::{Leaver, Removal};
use crate::release::{Deed, Ending};
use crate::{Deployer, Fault, Problem};

#[derive(Clone, Debug)]
pub struct Request {
    pub goal: Goal,
    /// A rollback takes its own from the history, as does a removal where there is one.
    pub manifests: Vec<Manifest>,
    /// For objects that name none, and for the release's history.
    pub namespace: Str,
    /// Only a named release has a history and a lock, and prunes.
    pub release: Option<Str>,
    pub consent: Consent,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Deploy,
    /// To this revision, or to the last earlier one that succeeded. What cannot go back is kept.
    Rollback(Option<u32>),
    Remove,
    /// Puts objects back exactly as they were before a run. What cannot go back is kept.
    Undo,
    /// Like `Deploy`, but it only reads: the plan is skeg's own prediction, with no dry run.
    Preview,
    /// Like `Preview`, on a copy of a cluster that lacks the values of its ConfigMaps and Secrets.
    Rehearse,
}

/// What the user has allowed, beyond the defaults.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[expect(clippy::struct_excessive_bools, reason = "they are independent switches")]
pub struct Consent {
    pub force_conflicts: bool,
    /// Take objects from Helm, or from another release.
    pub adopt: bool,
    /// Delete and create what cannot be changed in place.
    pub replace: bool,
    pub delete_data: bool,
    pub restore_crds: bool,
}

pub struct Plan {
    /// Its targets have their actions now, and are as they will be sent.
    pub draft: Draft,
    /// For each target.
    pub steps: Vec<Step>,
    /// The objects that the run leaves behind, or is to remove.
    pub leavers: Vec<Leaver>,
    /// With any of these, or any obstacle, it cannot be carried out.
    pub problems: Vec<Problem>,
    pub obstacles: Vec<Obstacle>,
    pub warnings: Vec<Problem>,
    /// About the run as a whole.
    pub notes: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Action {
    Create,
    Update,
    /// Delete it, and create it again.
    Replace,
    Unchanged,
    /// It differs from its manifest, but is neither written nor waited for. A note says why.
    Leave,
}

/// What there is to say about a target, besides its action.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Step {
    pub changes: Vec<FieldChange>,
    pub adopted_from: Option<Deployer>,
    /// The ConfigMaps and Secrets whose changes restart its pods.
    pub restarts_for: Vec<ObjectId>,
    /// The release had it, and someone has deleted it.
    pub was_deleted: bool,
    /// Why the server could not be asked for its verdict.
    pub unverified: Option<String>,
    pub notes: Vec<String>,
}

/// A problem that is about no target.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Obstacle {
    pub object: Option<ObjectId>,
    pub fault: Fault,
    pub message: String,
}

impl Action {
    pub fn writes(self) -> bool {
        !matches!(self, Self::Unchanged | Self::Leave)
    }
}

impl Goal {
    pub(crate) fn asks_the_server(self) -> bool {
        !matches!(self, Self::Preview | Self::Rehearse)
    }

    pub(crate) fn restores(self) -> bool {
        matches!(self, Self::Rollback(_) | Self::Undo)
    }
}

impl Plan {
    pub fn is_blocked(&self) -> bool {
        !self.problems.is_empty() || !self.obstacles.is_empty()
    }

    /// Whether it writes or deletes any object.
    pub fn has_changes(&self) -> bool {
        self.draft.targets.iter().any(|target| target.action.writes())
            || self.leavers.iter().any(|leaver| leaver.removal == Removal::Delete)
    }

    /// Whether there is not even anything to record.
    pub(crate) fn is_idle(&self) -> bool {
        let Draft { history, known, own_before, request, .. } = &self.draft;
        let is_recorded = history.as_ref().is_none_or(|history| {
            history.revisions.last().is_some_and(|last| {
                last.ending == Ending::Succeeded && (last.deed == Deed::Down) == (request.goal == Goal::Remove)
            }) && !history.has_strays()
                // A removal leaves one revision, and that only to list what it kept.
                && (request.goal != Goal::Remove || (history.revisions.len() == 1 && !self.leavers.is_empty()))
                && *own_before == known.len()
                && known.iter().all(|known| known.as_ref().is_some_and(|known| known.is_in_force))
                && !self.leavers.iter().any(|leaver| leaver.removal.ends_membership())
        });
        is_recorded && !self.has_changes()
    }

    /// The manifests as they will be sent, for a rehearsal that is to do as this plan does.
    pub fn manifests(&self) -> Vec<Manifest> {
        let mut manifests = self.draft.request.manifests.clone();
        for (target, live) in self.draft.targets.iter().zip(&self.draft.live) {
            let mut directives = target.directives.clone();
            if target.action == Action::Replace {
                directives.replace = directives.replace.max(Replace::IfNeeded);
            }
            if live.is_none() && !target.action.writes() {
                directives.wait = Wait::Skip;
            }
            manifests[target.manifest] = Manifest { object: target.object.clone(), directives };
        }
        manifests
    }
}
