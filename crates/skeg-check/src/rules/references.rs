//! Names of objects, and of their keys, that the bundle lacks.

use rustc_hash::FxHashSet;
use skeg_diagnostic::closest;
use skeg_model::references::{self, Reference};
use skeg_model::{FieldPath, ObjectId, Value, path};

use super::{Report, Subject};

const DATA_FIELDS: [&str; 3] = ["data", "stringData", "binaryData"];
/// A suggestion is looked for among this many keys.
const SUGGESTED_KEYS: usize = 200;

pub(super) fn check(subject: &Subject<'_>, report: &mut Report) {
    let mut reported = FxHashSet::default();
    for reference in references::of(subject.object).iter().filter(|reference| !reference.is_optional) {
        match subject.index.find(&reference.target) {
            Some(target) => keys(subject, reference, target, report),
            None if is_expected_elsewhere(subject, reference) => {}
            None if reported.insert(reference.target.clone()) => {
                missing(subject, "reference/missing", &reference.field, reference.target.clone(), report);
            }
            None => {}
        }
    }
}

pub(super) fn autoscaler(subject: &Subject<'_>, report: &mut Report) {
    if !subject.object.is("autoscaling", "HorizontalPodAutoscaler") {
        return;
    }
    let target = subject.root.field("spec").field("scaleTargetRef");
    let group = target["apiVersion"].text().split_once('/').map_or("", |(group, _)| group);
    let id = ObjectId::new(group, target["kind"].text(), subject.object.namespace(), target["name"].text());
    if subject.index.find(&id).is_none() {
        missing(subject, "autoscaler/no-target", &target.path.child("name"), id, report);
    }
}

pub(super) fn missing(subject: &Subject<'_>, rule: &'static str, field: &FieldPath, id: ObjectId, report: &mut Report) {
    if !subject.index.is_complete || subject.index.bundle.unknowns.may_include(&id) {
        return;
    }
    let namesake = subject.index.find(&ObjectId { namespace: "".into(), ..id.clone() });
    let draft = report.warn(rule, field, format!("the sources have no {} `{}`", id.kind, id.name));
    match namesake {
        Some(other) => draft
            .related(other, path!["metadata", "namespace"], "one of that name is in this namespace")
            .help("put both in one namespace"),
        None => draft.help("correct the name, or add it; if the cluster already has it, `skeg up` does not warn"),
    };
    draft.lacks = Some(id);
}

/// Whether Kubernetes, the cluster's owner or something in the bundle supplies it.
fn is_expected_elsewhere(subject: &Subject<'_>, reference: &Reference<'_>) -> bool {
    let name = reference.target.name.as_str();
    match reference.target.kind.as_str() {
        "ServiceAccount" => name == "default",
        "ConfigMap" | "Secret" => name == "kube-root-ca.crt" || subject.index.is_promised(name),
        "Role" => name.starts_with("system:") || name == "extension-apiserver-authentication-reader",
        "ClusterRole" => name.starts_with("system:") || matches!(name, "cluster-admin" | "admin" | "edit" | "view"),
        "PersistentVolumeClaim" => is_made_by_stateful_set(subject, &reference.target),
        _ => true,
    }
}

/// A set's claims are named `TEMPLATE-SET-ORDINAL`, and in its own pods they replace the volume named `TEMPLATE`.
fn is_made_by_stateful_set(subject: &Subject<'_>, claim: &ObjectId) -> bool {
    let has_template = |set: &Value, name: &str| {
        set["spec"]["volumeClaimTemplates"].items().iter().any(|template| template["metadata"]["name"] == name)
    };
    let stem = claim.name.rsplit_once('-').filter(|(_, it)| it.parse::<u32>().is_ok()).map_or("", |(stem, _)| stem);
    let is_numbered = stem.match_indices('-').any(|(at, _)| {
        let set = subject.index.find(&ObjectId::new("apps", "StatefulSet", &claim.namespace, &stem[at + 1..]));
        set.is_some_and(|set| has_template(subject.index.object(set), &stem[..at]))
    });
    is_numbered
        || (!stem.is_empty() && subject.index.bundle.unknowns.may_hide_pods())
        || subject.object["spec"]["template"]["spec"]["volumes"].items().iter().any(|volume| {
            volume["persistentVolumeClaim"]["claimName"] == claim.name.as_str()
                && has_template(subject.object, volume["name"].text())
        })
}

fn keys(subject: &Subject<'_>, reference: &Reference<'_>, target: usize, report: &mut Report) {
    if reference.keys.is_empty() || subject.index.is_refused(target) {
        return;
    }
    let data = DATA_FIELDS.map(|field| &subject.index.object(target)[field]);
    // One with no data is a placeholder, which a controller fills.
    if data.iter().all(|map| map.entries().is_empty()) {
        return;
    }
    for key in reference.keys.iter().filter(|key| data.iter().all(|map| map.get(key.text()).is_none())) {
        let known = data.iter().flat_map(|map| map.entries()).map(|(key, _)| key.as_str()).take(SUGGESTED_KEYS);
        let help = closest(key.text(), known).map(|near| format!("did you mean `{near}`?"));
        report
            .warn("reference/missing-key", &key.path, format!("{} has no key `{}`", reference.target, key.text()))
            .related(target, path!["metadata", "name"], "defined here")
            .help(help.unwrap_or_else(|| "add the key, or mark the reference `optional: true`".to_owned()));
    }
}
