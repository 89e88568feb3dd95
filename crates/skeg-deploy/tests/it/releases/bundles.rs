//! Versions of one application.

use serde_json::{Value as Json, json};
use skeg_model::{Manifest, Object, Replace, Value, Wait};

/// `id` reads `Kind/name`. An object that needs a namespace is in `shop`, unless it names another.
pub(crate) fn manifest(id: &str, mut rest: Json) -> Manifest {
    let (kind, name) = id.split_once('/').unwrap();
    rest["apiVersion"] = match kind {
        "Deployment" | "StatefulSet" | "DaemonSet" => "apps/v1",
        "Job" | "CronJob" => "batch/v1",
        "Role" | "RoleBinding" => "rbac.authorization.k8s.io/v1",
        "NetworkPolicy" => "networking.k8s.io/v1",
        "Lease" => "coordination.k8s.io/v1",
        "CustomResourceDefinition" => "apiextensions.k8s.io/v1",
        "Widget" => "example.com/v1",
        _ => "v1",
    }
    .into();
    rest["kind"] = kind.into();
    rest["metadata"]["name"] = name.into();
    if !["Node", "Namespace", "CustomResourceDefinition"].contains(&kind) && rest["metadata"]["namespace"].is_null() {
        rest["metadata"]["namespace"] = "shop".into();
    }
    Object::try_from(Value::from(rest)).unwrap().into()
}

pub(crate) fn home() -> Manifest {
    manifest("Namespace/shop", json!({}))
}

pub(crate) fn config(name: &str, value: &str) -> Manifest {
    manifest(&format!("ConfigMap/{name}"), json!({"data": {"VALUE": value}}))
}

/// It reads `ConfigMap/settings` as it starts.
pub(crate) fn deployment(name: &str, image: &str) -> Manifest {
    let container = json!({"name": "main", "image": image, "envFrom": [{"configMapRef": {"name": "settings"}}]});
    let template = json!({"metadata": {"labels": {"app": name}}, "spec": {"containers": [container]}});
    let spec = json!({"selector": {"matchLabels": {"app": name}}, "template": template});
    manifest(&format!("Deployment/{name}"), json!({"spec": spec}))
}

pub(crate) fn migration(image: &str) -> Manifest {
    let pod = json!({"restartPolicy": "Never", "containers": [{"name": "main", "image": image}]});
    let mut job = manifest("Job/migrate", json!({"spec": {"template": {"spec": pod}}}));
    (job.directives.is_migration, job.directives.replace) = (true, Replace::OnChange);
    job
}

/// Its `rules` are an atomic list whose items have a default, and its `ports` a list with keys.
pub(crate) fn widget_definition() -> Manifest {
    let fields = json!({"name": {"type": "string"}, "weight": {"type": "integer", "default": 1}});
    let item = json!({"type": "object", "required": ["name"], "properties": fields});
    let spec = json!({"type": "object", "properties": {
        "size": {"type": "integer", "default": 2},
        "rules": {"type": "array", "items": item},
        "ports": {"type": "array", "items": item, "x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": ["name"]},
        "tags": {"type": "array", "items": {"type": "string"}, "x-kubernetes-list-type": "set"},
    }});
    let schema = json!({"openAPIV3Schema": {"type": "object", "properties": {"spec": spec}}});
    let versions = json!([{"name": "v1", "served": true, "storage": true, "schema": schema}]);
    let names = json!({"kind": "Widget", "plural": "widgets"});
    let spec = json!({"group": "example.com", "scope": "Namespaced", "names": names, "versions": versions});
    manifest("CustomResourceDefinition/widgets.example.com", json!({"spec": spec}))
}

/// Text that compresses to three quarters of its length.
pub(crate) fn noise(name: &str, length: usize, seed: u64) -> Manifest {
    let mut rng = fastrand::Rng::with_seed(seed);
    config(name, &std::iter::repeat_with(|| rng.alphanumeric()).take(length).collect::<String>())
}

fn claim(name: &str) -> Manifest {
    let spec = json!({"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}});
    let mut claim = manifest(&format!("PersistentVolumeClaim/{name}"), json!({"spec": spec}));
    claim.directives.wait = Wait::Skip;
    claim
}

/// It cannot be changed in place.
fn sealed(value: &str) -> Manifest {
    let mut sealed = manifest("ConfigMap/sealed", json!({"immutable": true, "data": {"VALUE": value}}));
    sealed.directives.replace = Replace::IfNeeded;
    sealed
}

fn service(port: u16) -> Manifest {
    manifest("Service/web", json!({"spec": {"selector": {"app": "web"}, "ports": [{"port": port}]}}))
}

pub(crate) fn first() -> Vec<Manifest> {
    let mut precious = config("precious", "1");
    precious.directives.never_delete = true;
    vec![
        home(),
        config("settings", "1"),
        deployment("web", "web:1"),
        deployment("worker", "worker:1"),
        service(80),
        migration("migrate:1"),
        sealed("1"),
        claim("data"),
        precious,
        widget_definition(),
        manifest("Widget/one", json!({"spec": {"rules": [{"name": "a"}]}})),
    ]
}

/// `web` changes only through its configuration.
pub(crate) fn second() -> Vec<Manifest> {
    let (web, token) = (deployment("web", "web:1"), manifest("Secret/token", json!({"data": {"key": "c2Vjb25k"}})));
    vec![home(), config("settings", "2"), web, service(81), migration("migrate:2"), sealed("2"), token]
}

pub(crate) fn third() -> Vec<Manifest> {
    vec![home(), config("settings", "3"), deployment("web", "web:1"), config("third", "3")]
}

/// An upgrade of the first that runs no migration, and whose `worker` crashes.
pub(crate) fn broken() -> Vec<Manifest> {
    let changes =
        [config("settings", "2"), deployment("worker", "crashes"), sealed("2"), config("new", "1"), claim("new")];
    with(first(), changes)
}

pub(crate) fn with(mut bundle: Vec<Manifest>, changes: impl IntoIterator<Item = Manifest>) -> Vec<Manifest> {
    for change in changes {
        bundle.retain(|it| it.object.id() != change.object.id());
        bundle.push(change);
    }
    bundle
}
