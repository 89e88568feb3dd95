//! Small manifests.

use serde_json::{Value as Json, json};
use skeg_model::{Manifest, Object, Value};

/// The kinds that the scripted server knows: `apiVersion`, kind, and whether it is namespaced.
pub(crate) const KINDS: &[(&str, &str, bool)] = &[
    ("v1", "Namespace", false),
    ("v1", "ConfigMap", true),
    ("v1", "Service", true),
    ("v1", "ServiceAccount", true),
    ("v1", "PersistentVolumeClaim", true),
    ("apps/v1", "Deployment", true),
    ("rbac.authorization.k8s.io/v1", "Role", true),
    ("rbac.authorization.k8s.io/v1", "RoleBinding", true),
    ("apiextensions.k8s.io/v1", "CustomResourceDefinition", false),
    ("admissionregistration.k8s.io/v1", "ValidatingWebhookConfiguration", false),
];

/// `id` reads `Kind/name`. A kind that is not in [`KINDS`] is in `example.com/v1`.
pub(crate) fn manifest(id: &str, mut rest: Json) -> Manifest {
    let (kind, name) = id.split_once('/').unwrap();
    rest["apiVersion"] = KINDS.iter().find(|known| known.1 == kind).map_or("example.com/v1", |known| known.0).into();
    rest["kind"] = kind.into();
    rest["metadata"]["name"] = name.into();
    Object::try_from(Value::from(rest)).unwrap().into()
}

pub(crate) fn plain(id: &str) -> Manifest {
    manifest(id, json!({}))
}

pub(crate) fn deployment(name: &str, pod: &Json) -> Manifest {
    let template = json!({"metadata": {"labels": {"app": name}}, "spec": pod});
    manifest(&format!("Deployment/{name}"), json!({"spec": {"template": template}}))
}

pub(crate) fn widget_definition() -> Manifest {
    let names = json!({"kind": "Widget", "plural": "widgets"});
    let spec = json!({"group": "example.com", "names": names, "versions": [{"name": "v1", "served": true}]});
    manifest("CustomResourceDefinition/widgets.example.com", json!({"spec": spec}))
}

pub(crate) fn in_group(mut manifest: Manifest, group: &str, after: &[&str]) -> Manifest {
    manifest.directives.group = Some(group.into());
    manifest.directives.after = after.iter().map(|&group| group.into()).collect();
    manifest
}
