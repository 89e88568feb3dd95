use skeg_model::{Str, Value};

use super::{CLEANUP_FINALIZER, Cluster};
use crate::{Entry, Key, Kind, Refusal, Stored, Time};

pub(crate) const FOREGROUND_FINALIZER: &str = "foregroundDeletion";
pub(crate) const ORPHAN_FINALIZER: &str = "orphan";
const IMMORTAL_NAMESPACES: [&str; 3] = ["default", "kube-system", "kube-public"];

#[derive(Clone, Debug, Default)]
pub struct DeleteOptions {
    /// With none, the object's finalizers decide, and then its kind.
    pub propagation: Option<Propagation>,
    pub grace_seconds: Option<i64>,
    /// Preconditions.
    pub uid: Option<Str>,
    pub resource_version: Option<Str>,
    pub dry_run: bool,
}

/// What becomes of the objects that a deleted one owns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Propagation {
    Background,
    Foreground,
    Orphan,
}

impl Cluster {
    /// The object if it stays for now, for its finalizers or its grace period.
    pub fn delete(&mut self, key: &Key, options: &DeleteOptions) -> Result<Option<Entry>, Refusal> {
        let old = self.get(key)?;
        self.check_deletion(&old, options)?;
        let mut object = old.object.clone();
        let metadata = &mut object["metadata"];
        set_propagation(metadata, options.propagation.or_else(|| default_propagation(&old)));
        let grace = grace_seconds(&old, options.grace_seconds);
        // A second request can only shorten the wait.
        let earlier = metadata["deletionGracePeriodSeconds"].as_int();
        if earlier.is_none_or(|earlier| grace < earlier) {
            let started = Time::of(&metadata["deletionTimestamp"]).map(|end| end.plus_seconds(-earlier.unwrap_or(0)));
            metadata["deletionTimestamp"] = started.unwrap_or(self.now).plus_seconds(grace).into();
            metadata["deletionGracePeriodSeconds"] = grace.into();
        }
        if !old.is_terminating && old.generation() > 0 {
            metadata["generation"] = (old.generation() + 1).into();
        }
        if key.kind == Kind::CRD && !old.is_terminating {
            metadata.push_item("finalizers", CLEANUP_FINALIZER);
        }
        if key.kind == Kind::NAMESPACE {
            object["status"]["phase"] = "Terminating".into();
        }
        let is_gone = is_released(key.kind, &object);
        if options.dry_run || (object == old.object && !is_gone) {
            return Ok((!is_gone).then(|| Stored::new(key.clone(), object, old.version).into()));
        }
        if is_gone {
            self.remove(&old, old.object.clone());
            return Ok(None);
        }
        Ok(Some(self.put(key.clone(), object)))
    }

    /// Deletes for a controller, to which an object that has gone already is no fault.
    pub(crate) fn discard(&mut self, key: &Key) {
        _ = self.delete(key, &DeleteOptions { propagation: Some(Propagation::Background), ..DeleteOptions::default() });
    }

    fn check_deletion(&self, old: &Stored, options: &DeleteOptions) -> Result<(), Refusal> {
        let (info, name) = (&self.kinds[old.key.kind], &old.key.name);
        let preconditions =
            [("UID", &options.uid, "uid"), ("ResourceVersion", &options.resource_version, "resourceVersion")];
        for (label, wanted, field) in preconditions {
            let actual = old["metadata"][field].text();
            if let Some(wanted) = wanted.as_ref().filter(|wanted| *wanted != actual) {
                let why =
                    format!("Precondition failed: {label} in precondition: {wanted}, {label} in object meta: {actual}");
                return Err(Refusal::conflict(info, name, why));
            }
        }
        if old.key.kind == Kind::NAMESPACE && IMMORTAL_NAMESPACES.contains(&name.as_str()) {
            return Err(Refusal::forbidden(info, name, "this namespace may not be deleted"));
        }
        Ok(())
    }
}

/// Whether nothing holds back an object that is being deleted.
pub(super) fn is_released(kind: Kind, object: &Value) -> bool {
    object["metadata"]["finalizers"].items().is_empty()
        && object["metadata"]["deletionGracePeriodSeconds"].as_int().unwrap_or(0) == 0
        && (kind != Kind::NAMESPACE || object["spec"]["finalizers"].items().is_empty())
}

/// Only a pod that is on a node, and has not ended, has anything to wind down.
fn grace_seconds(old: &Stored, asked: Option<i64>) -> i64 {
    if old.pod.node.is_empty() || old.pod.phase.has_ended() {
        return 0;
    }
    let seconds = asked.or(old["spec"]["terminationGracePeriodSeconds"].as_int()).unwrap_or(0);
    if seconds < 0 { 1 } else { seconds }
}

/// These two kinds are older than garbage collection, and keep their first behaviour.
fn default_propagation(old: &Stored) -> Option<Propagation> {
    let orphans = matches!(old.key.kind, Kind::JOB | Kind::REPLICATION_CONTROLLER) && !old.is_terminating;
    orphans.then_some(Propagation::Orphan)
}

fn set_propagation(metadata: &mut Value, propagation: Option<Propagation>) {
    let wanted = match propagation {
        None => return,
        Some(Propagation::Background) => None,
        Some(Propagation::Foreground) => Some(FOREGROUND_FINALIZER),
        Some(Propagation::Orphan) => Some(ORPHAN_FINALIZER),
    };
    metadata.remove_item("finalizers", |it| [FOREGROUND_FINALIZER, ORPHAN_FINALIZER].contains(&it.text()));
    if let Some(finalizer) = wanted {
        metadata.push_item("finalizers", finalizer);
    }
}
