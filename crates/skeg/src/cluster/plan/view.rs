//! A plan as it is shown, in any format. No secret gets past here.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use skeg_deploy::{Action, Deed, Drift, FieldChange, Goal, Leaver, Plan, Removal, Step, Target};
use skeg_model::{MASK, ObjectId, Redactor, Str, Value};
use skeg_rehearse::Workload;

use crate::cluster::Session;
use crate::rehearse::gist;

/// In the order in which they are counted.
pub(super) const ACTIONS: [&str; 9] =
    ["blocked", "create", "adopt", "update", "replace", "prune", "delete", "keep", "unchanged"];

#[derive(Clone, Serialize, Deserialize)]
pub(in crate::cluster) struct View {
    pub(super) heading: String,
    release: Option<Str>,
    namespace: String,
    #[serde(rename = "changes")]
    has_changes: bool,
    #[serde(rename = "blocked")]
    pub is_blocked: bool,
    pub(super) summary: BTreeMap<String, usize>,
    /// All but the unchanged.
    pub(super) objects: Vec<Entry>,
    pub(super) notes: Vec<String>,
    pub(super) rehearsal: Vec<Verdict>,
    pub findings: Vec<serde_json::Value>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Entry {
    pub action: String,
    #[serde(flatten)]
    pub subject: Subject,
    /// Something was changed or deleted in the cluster, and this takes it back.
    #[serde(rename = "drift")]
    pub has_drifted: bool,
    #[serde(rename = "verified")]
    pub is_verified: bool,
    pub changes: Vec<FieldChange>,
    pub notes: Vec<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(in crate::cluster) struct Verdict {
    #[serde(flatten)]
    pub subject: Subject,
    pub outcome: String,
    pub detail: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub(in crate::cluster) struct Subject {
    #[serde(flatten)]
    pub id: ObjectId,
    pub shown: String,
}

impl View {
    pub(in crate::cluster) fn empty(session: &Session<'_>) -> Self {
        let connection = &session.connection;
        let release = session.release.as_ref().map(|release| release.name.clone());
        let name = release.as_ref().map(|name| format!("the release {name} ")).unwrap_or_default();
        Self {
            heading: crate::report::printable(&format!(
                "{name}on {}, namespace {}",
                connection.place, connection.namespace
            ))
            .into(),
            release,
            namespace: connection.namespace.clone(),
            has_changes: false,
            is_blocked: false,
            summary: BTreeMap::new(),
            objects: Vec::new(),
            notes: Vec::new(),
            rehearsal: Vec::new(),
            findings: Vec::new(),
        }
    }

    pub(in crate::cluster) fn new(session: &Session<'_>, plan: &Plan) -> Self {
        let (draft, mut view) = (&plan.draft, Self { has_changes: plan.has_changes(), ..Self::empty(session) });
        let blocked: BTreeSet<_> = plan.problems.iter().map(|problem| problem.manifest).collect();
        let staying = draft.order.waves().concat().into_iter().map(|at| {
            let target = &draft.targets[at];
            let images = crate::cluster::images::changed(&target.object, draft.live[at].as_ref());
            let (renewed, kept) = if draft.request.goal == Goal::Deploy { (images, vec![]) } else { (vec![], images) };
            let mut entry = Entry::new(session, target, &plan.steps[at], &renewed, blocked.contains(&target.manifest));
            let note = |name| session.clean(&format!("the image {name} does not go back: new pods run the newest"));
            entry.notes.extend(kept.into_iter().map(note));
            entry
        });
        let leaving = plan.leavers.iter().filter_map(|leaver| Entry::leaving(session, leaver, draft.request.goal));
        for entry in staying.chain(leaving) {
            *view.summary.entry(entry.action.clone()).or_default() += 1;
            if entry.action != "unchanged" {
                view.objects.push(entry);
            }
        }
        if let Deed::Rollback(revision) = draft.deed {
            view.heading = format!("back to revision {revision} of {}", view.heading);
        }
        let holder =
            draft.holder.iter().map(|holder| format!("{holder} is changing the release, so this may be out of date"));
        view.notes = plan.notes.iter().cloned().chain(holder).map(|note| session.clean(&note)).collect();
        view
    }

    pub(in crate::cluster) fn add_rehearsal(&mut self, verdicts: &[Verdict], notes: &[String]) {
        self.rehearsal.extend_from_slice(verdicts);
        self.notes.extend_from_slice(notes);
    }

    /// The same for two plans that do the same. It is of what is shown, so it gives no secret away.
    pub(in crate::cluster) fn digest(&self, plan: &Plan) -> String {
        let revision = if let Deed::Rollback(revision) = plan.draft.deed { Some(revision) } else { None };
        let digest = Sha256::digest(serde_json::json!([revision, self.objects]).to_string());
        data_encoding::HEXLOWER.encode(&digest)
    }

    /// Without what only the text needs.
    pub(in crate::cluster) fn json(&self) -> serde_json::Value {
        let remove = |key: &str, map: &mut serde_json::Value| {
            map.as_object_mut().into_iter().for_each(|map| map.retain(|name, _| name != key));
        };
        let mut json = serde_json::json!(self);
        remove("heading", &mut json);
        for list in ["objects", "rehearsal"] {
            json[list].as_array_mut().into_iter().flatten().for_each(|item| remove("shown", item));
        }
        json
    }
}

impl Verdict {
    pub(in crate::cluster) fn new(session: &Session<'_>, workload: &Workload) -> Self {
        let detail: Vec<_> = [gist(workload)].into_iter().chain(workload.reason()).collect();
        let (subject, outcome) = (Subject::new(session, &workload.id), workload.outcome.as_str().to_owned());
        Self { subject, outcome, detail: session.clean(&detail.join(": ")) }
    }
}

impl Entry {
    fn new(session: &Session<'_>, target: &Target, step: &Step, images: &[&str], is_blocked: bool) -> Self {
        let action = match target.action {
            _ if is_blocked => "blocked",
            Action::Create => "create",
            Action::Update if step.adopted_from.is_some() => "adopt",
            Action::Update => "update",
            Action::Replace => "replace",
            Action::Unchanged => "unchanged",
            Action::Leave => "keep",
        };
        let mut notes: Vec<_> =
            step.adopted_from.iter().map(|deployer| format!("taken over from {deployer}")).collect();
        notes.extend(step.was_deleted.then(|| "drift: it was deleted from the cluster".to_owned()));
        let images = images.iter().map(|name| format!("the image {name}"));
        let sources: Vec<_> = step.restarts_for.iter().map(ToString::to_string).chain(images).collect();
        if !sources.is_empty() {
            notes.push(format!("its pods restart, for the change to {}", sources.join(" and ")));
        }
        notes.extend_from_slice(&step.notes);
        if action == "update" && step.changes.is_empty() && notes.is_empty() {
            notes.push("no value changes, only skeg's marks or who owns a field".to_owned());
        }
        notes.extend(step.unverified.iter().map(|reason| format!("checked offline only: {reason}")));
        let redactor = session.bundle.redactor();
        let hide = |change: &FieldChange| FieldChange {
            field: redactor.redact(&change.field).into(),
            before: redact(&change.before, redactor),
            after: redact(&change.after, redactor),
            drift: change
                .drift
                .as_ref()
                .map(|drift| Drift { by: drift.by.as_ref().map(|by| session.bundle.redact_name(by)) }),
        };
        Self {
            action: action.to_owned(),
            subject: Subject::new(session, &target.id),
            has_drifted: step.was_deleted || step.changes.iter().any(|change| change.drift.is_some()),
            is_verified: step.unverified.is_none(),
            changes: step.changes.iter().map(hide).collect(),
            notes: notes.iter().map(|note| session.clean(note)).collect(),
        }
    }

    fn leaving(session: &Session<'_>, Leaver { id, removal }: &Leaver, goal: Goal) -> Option<Self> {
        let action = match removal {
            Removal::Absent => return None,
            Removal::Delete if goal == Goal::Remove => "delete",
            Removal::Delete => "prune",
            _ => "keep",
        };
        let (subject, notes) =
            (Subject::new(session, id), removal.reason_to_keep().iter().map(|it| session.clean(it)).collect());
        Some(Self {
            action: action.to_owned(),
            subject,
            has_drifted: false,
            is_verified: true,
            changes: Vec::new(),
            notes,
        })
    }
}

impl Subject {
    pub(in crate::cluster) fn new(session: &Session<'_>, id: &ObjectId) -> Self {
        let [namespace, name] = [&id.namespace, &id.name].map(|text| session.bundle.redact_name(text).into());
        Self { id: ObjectId { namespace, name, ..id.clone() }, shown: session.name(id) }
    }
}

fn redact(value: &Value, redactor: &Redactor) -> Value {
    match value {
        Value::String(text) => redactor.redact(text).as_ref().into(),
        Value::List(items) => items.iter().map(|item| redact(item, redactor)).collect(),
        Value::Map(map) => {
            let entry = |(key, inner): &(Str, Value)| (redactor.redact(key).as_ref().into(), redact(inner, redactor));
            Value::Map(map.entries().iter().map(entry).collect())
        }
        Value::Int(_) | Value::Float(_) if !redactor.find(&value.to_string()).is_empty() => MASK.into(),
        _ => value.clone(),
    }
}
