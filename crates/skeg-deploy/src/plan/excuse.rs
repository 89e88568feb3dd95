//! A dry run judges an object by the cluster as it is, not as the run will have made it by that object's turn.

use rustc_hash::FxHashSet;
use skeg_model::{ObjectId, Str, references};

use super::Action;
use crate::{ApiError, Resolved, Target};

/// The changes of a run that bear on what the server says about other objects.
pub(super) struct Upcoming {
    has_policies: bool,
    has_services: bool,
    has_rights: bool,
    /// The namespaces whose own labels, quotas or limits change.
    reruled: FxHashSet<Str>,
    groups: FxHashSet<Str>,
}

/// Why a new object cannot be tried at all.
pub(super) fn lacks_place(targets: &Resolved, target: &Target) -> Option<String> {
    let is_new = |id| action(targets, &id) == Some(Action::Create);
    let lacking = [(target.namespace(), "namespace"), (target.definition(), "CRD")]
        .into_iter()
        .find(|(id, _)| is_new(id.clone()));
    lacking.map(|(_, what)| format!("its {what} is yet to be created"))
}

impl Upcoming {
    pub(super) fn of(targets: &Resolved) -> Self {
        let written = || targets.iter().filter(|target| target.action.writes());
        let reruled = written().filter_map(|Target { id, .. }| match (&*id.group, &*id.kind) {
            ("", "Namespace") => Some(id.name.clone()),
            ("", "ResourceQuota" | "LimitRange") => Some(id.namespace.clone()),
            _ => None,
        });
        let updated_services = written().filter(|it| it.object.is("", "Service") && it.action != Action::Create);
        Self {
            has_policies: written().any(|target| target.id.group == "admissionregistration.k8s.io"),
            has_services: updated_services.count() > 0,
            has_rights: written().any(|target| target.id.group == references::RBAC_GROUP),
            reruled: reruled.collect(),
            groups: written().filter_map(|target| target.directives.group.clone()).collect(),
        }
    }

    /// Why a refusal need not stand.
    pub(super) fn excuses(&self, targets: &Resolved, target: &Target, error: &ApiError) -> Option<String> {
        let ApiError::Refused(refusal) = error else { return None };
        let says = |phrase: &str| refusal.message.contains(phrase);
        let changes = |id: &ObjectId| action(targets, id).is_some_and(Action::writes);
        let is_admission = refusal.is_denial() || (refusal.code == 403 && !says(" cannot "));
        let named = references::of(&target.object).into_iter().map(|reference| reference.target);
        let awaits = |id: &ObjectId| {
            changes(id)
                && says(&id.name)
                && refusal.message.to_lowercase().contains(&id.kind.to_lowercase().to_string())
        };
        let follows =
            target.directives.after.iter().any(|it| self.groups.contains(it)) || !target.directives.needs.is_empty();
        let reason = if refusal.is_webhook_failure() {
            "a webhook does not answer yet".to_owned()
        } else if says("does not support dry run") || says("dryRun is not supported") {
            "the server offers no dry run of it".to_owned()
        } else if changes(&target.definition()) && !refusal.is_denial() && !matches!(refusal.code, 403 | 409) {
            "its CRD changes in this run".to_owned()
        } else if let Some(id) = named.filter(|_| is_admission || refusal.code == 404).find(awaits) {
            format!("it needs {id}, which this run applies first")
        } else if says("attempting to grant") && self.has_rights && target.id.kind.ends_with("Binding") {
            "the role that it binds may change in this run".to_owned()
        } else if says("port is already allocated") && self.has_services {
            "another Service may give up its port in this run".to_owned()
        } else if refusal.is_denial() && (self.has_policies || follows) {
            "it is denied now, but this run changes a policy, or something that it depends on".to_owned()
        } else if is_admission && !refusal.is_denial() && self.reruled.contains(&target.id.namespace) {
            "the rules of its namespace change in this run".to_owned()
        } else {
            return None;
        };
        Some(reason)
    }
}

fn action(targets: &Resolved, id: &ObjectId) -> Option<Action> {
    targets.position(id).map(|position| targets[position].action)
}
