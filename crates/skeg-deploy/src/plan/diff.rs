//! The fields that an update changes, without the server's noise and without secrets.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use skeg_model::apply::Owned;
use skeg_model::{FieldPath, MASK, Manifest, Step, TEMPLATE_GENERATION, Value, secret_fields};

use super::Known;
use crate::marks::{self, MANAGER};
use crate::release::Standing;
use crate::write::normal;

/// The fields that may tell the items of a list apart, the likeliest first.
const ITEM_KEYS: [&str; 7] = ["mountPath", "name", "containerPort", "port", "key", "ip", "type"];
const LAST_APPLIED: &str = "kubectl.kubernetes.io/last-applied-configuration";
const REVISION: &str = "deployment.kubernetes.io/revision";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FieldChange {
    /// Such as `spec.containers[name=web].image`.
    pub field: String,
    /// Null where the field is absent. Secrets in either are masked.
    pub before: Value,
    pub after: Value,
    /// None if it is the manifest that has changed.
    pub drift: Option<Drift>,
}

/// A change that was made in the cluster, and that the run takes back.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Drift {
    /// The manager that made it. One that removes a field leaves no trace.
    pub by: Option<String>,
}

/// A field in one version of an object.
#[derive(Clone)]
struct Side<'a> {
    value: &'a Value,
    field: FieldPath,
}

struct Comparison<'a> {
    live: &'a Value,
    secrets: Vec<FieldPath>,
    /// The manifest that was applied last, as the server stored it.
    applied: Option<skeg_model::Object>,
    changes: Vec<FieldChange>,
}

pub(super) fn changes(manifest: &Manifest, known: Option<&Known>, live: &Value, after: &Value) -> Vec<FieldChange> {
    let versions = known.iter().map(|known| &known.manifest).chain([manifest]);
    let was_applied = |known: &&Known| matches!(known.entry.standing, Standing::Applied | Standing::Ready);
    let mut comparison = Comparison {
        live,
        secrets: versions.flat_map(secret_fields).collect(),
        applied: known.filter(was_applied).map(|known| normal(&known.manifest.object)),
        changes: Vec::new(),
    };
    let [before, after] = [live, after].map(|object| {
        let mut shown = essence(object);
        marks::strip(&mut shown);
        marks::remove_entries(&mut shown, "annotations", &[LAST_APPLIED, REVISION, TEMPLATE_GENERATION]);
        shown.get_mut("spec").and_then(|spec| spec.get_mut("template")).into_iter().for_each(marks::strip);
        shown
    });
    let root = |value| Side { value, field: FieldPath::default() };
    comparison.compare("", &root(&before), &root(&after));
    comparison.changes
}

/// An object without what changes on its own, or differs between a list and a get.
pub(super) fn essence(object: &Value) -> Value {
    let mut essence = object.clone();
    // To a custom resource with no subresource for it, the status is a field like any other.
    let is_observed = Owned::by(MANAGER, object).0["f:status"].is_null();
    for key in ["apiVersion", "kind"].into_iter().chain(is_observed.then_some("status")) {
        essence.remove(key);
    }
    for key in ["managedFields", "resourceVersion", "generation"] {
        essence["metadata"].remove(key);
    }
    essence
}

impl Comparison<'_> {
    fn compare(&mut self, label: &str, before: &Side<'_>, after: &Side<'_>) {
        let (old, new) = (before.value, after.value);
        if old == new {
            return;
        }
        let divides = |value: &Value| value.is_null() || value.as_map().is_some();
        if divides(old) && divides(new) && old.entries().len() + new.entries().len() > 0 {
            let added = new.entries().iter().filter(|(key, _)| old.get(key).is_none());
            let mut keys: Vec<_> = old.entries().iter().chain(added).map(|(key, _)| key).collect();
            keys.sort_unstable();
            for key in keys {
                let step = FieldPath::from_iter([Step::from(key)]).to_string();
                let dot = if label.is_empty() || step.starts_with('[') { "" } else { "." };
                self.compare(&format!("{label}{dot}{step}"), &before.child(key), &after.child(key));
            }
        } else if let Some(key) = ITEM_KEYS.into_iter().find(|key| identifies(key, old) && identifies(key, new)) {
            self.compare_items(label, key, before, after);
        } else if old.items().len() == new.items().len() && old[0].as_map().is_some() {
            for at in 0..old.items().len() {
                self.compare(&format!("{label}[{at}]"), &before.child(at), &after.child(at));
            }
        } else {
            self.report(label, before, after);
        }
    }

    fn compare_items(&mut self, label: &str, key: &str, before: &Side<'_>, after: &Side<'_>) {
        let [old, new] =
            [before, after].map(|side| side.value.items().iter().map(|item| &item[key]).collect::<Vec<_>>());
        let [in_old, in_new] =
            [&old, &new].map(|names| names.iter().copied().zip(0..).collect::<FxHashMap<_, usize>>());
        for &name in old.iter().chain(new.iter().filter(|name| !in_old.contains_key(*name))) {
            let item = |side: &Side<'_>, at: Option<&usize>| at.copied().unwrap_or(side.value.items().len());
            let (was, is) = (before.child(item(before, in_old.get(name))), after.child(item(after, in_new.get(name))));
            let label = format!("{label}[{key}={}]", name.as_str().map_or_else(|| name.to_string(), str::to_owned));
            if was.value.is_null() || is.value.is_null() {
                self.report(&label, &was, &is);
            } else {
                self.compare(&label, &was, &is);
            }
        }
        let shared = |names: &[&Value], other: &FxHashMap<&Value, usize>| {
            names.iter().filter(|name| other.contains_key(*name)).map(|&name| name.clone()).collect::<Value>()
        };
        let (was, is) = (shared(&old, &in_new), shared(&new, &in_old));
        if was != is {
            self.changes.push(FieldChange { field: format!("{label} (order)"), before: was, after: is, drift: None });
        }
    }

    fn report(&mut self, label: &str, before: &Side<'_>, after: &Side<'_>) {
        let mut shown = [before.value.clone(), after.value.clone()];
        // A secret's place in a list may have moved, so what either side has there is hidden on both.
        for (secret, side) in self.secrets.iter().flat_map(|secret| [(secret, before), (secret, after)]) {
            if side.field.starts_with(secret) {
                shown.iter_mut().for_each(mask);
            } else if secret.starts_with(&side.field) {
                let inner = secret.steps()[side.field.steps().len()..].iter().cloned().collect();
                shown.iter_mut().filter_map(|value| value.at_mut(&inner)).for_each(mask);
            }
        }
        let [was, is] = shown;
        self.changes.push(FieldChange {
            field: label.to_owned(),
            before: was,
            after: is,
            drift: self.drift(before, after),
        });
    }

    fn drift(&self, before: &Side<'_>, after: &Side<'_>) -> Option<Drift> {
        let managers: Vec<_> = Owned::managers(self.live, &before.field).filter(|_| !before.value.is_null()).collect();
        let by = managers.first().filter(|_| !managers.contains(&MANAGER)).map(|&manager| manager.to_owned());
        let was_wanted =
            self.applied.as_ref().is_some_and(|it| !after.value.is_null() && it.at(&after.field) == after.value);
        (by.is_some() || was_wanted).then_some(Drift { by })
    }
}

impl Side<'_> {
    fn child(&self, step: impl Into<Step>) -> Self {
        let step = step.into();
        let value = match &step {
            Step::Key(key) => &self.value[key.as_str()],
            Step::Index(index) => &self.value[*index],
        };
        Self { value, field: self.field.child(step) }
    }
}

/// Whether each item of `list`, which may be absent, has a value of its own under `key`.
fn identifies(key: &str, list: &Value) -> bool {
    let names: rustc_hash::FxHashSet<_> = list.items().iter().filter_map(|item| item.get(key)).collect();
    list.is_null() || (!names.is_empty() && names.len() == list.items().len())
}

fn mask(value: &mut Value) {
    if !value.is_null() {
        *value = MASK.into();
    }
}
