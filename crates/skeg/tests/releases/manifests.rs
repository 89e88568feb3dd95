//! YAML documents that behave alike on real and on simulated nodes.

const IMAGE: &str = "busybox:1.35";
/// Other names of the same image. A simulated container goes by its image, and a real one by its script.
pub(crate) const CRASHING_IMAGE: &str = "docker.io/library/busybox:1.35";
pub(crate) const UNREADY_IMAGE: &str = "library/busybox:1.35";
const SERVE: &str = "exec httpd -f -p 80";

/// A workload of one busybox container that runs `script`. `container` and `pod` are further entries of flow maps,
/// each on a line of its own.
pub(crate) fn workload(kind: &str, name: &str, script: &str, container: &str, pod: &str) -> String {
    let (group, selector) = match kind {
        "Job" => ("batch", "backoffLimit: 0".to_owned()),
        _ => ("apps", format!("selector: {{matchLabels: {{app: {name}}}}}")),
    };
    format!(
        "---
apiVersion: {group}/v1
kind: {kind}
metadata: {{name: {name}}}
spec:
  {selector}
  template:
    metadata: {{labels: {{app: {name}}}}}
    spec: {{terminationGracePeriodSeconds: 1,
      {pod}
      containers: [{{name: main, image: '{IMAGE}', command: [sh, -c, '{script}'],
        {container}
      }}]}}
"
    )
}

/// A workload that logs its version, and is ready once it listens.
pub(crate) fn server(kind: &str, name: &str, version: &str, container: &str, pod: &str) -> String {
    let container = format!("readinessProbe: {{tcpSocket: {{port: 80}}, periodSeconds: 1}}, {container}");
    workload(kind, name, &format!("echo {version}; {SERVE}"), &container, pod)
}

pub(crate) fn web(version: &str) -> String {
    server("Deployment", "web", version, "", "")
}

pub(crate) fn job(name: &str, version: &str) -> String {
    workload("Job", name, &format!("echo {version}"), "", "restartPolicy: Never,")
}

/// A Job that fails, and so fails a run sooner than a crash loop does.
pub(crate) fn failing_job(name: &str) -> String {
    crashing(&job(name, &format!("failing; {SERVE}")))
}

pub(crate) fn crashing(server: &str) -> String {
    server.replace(SERVE, "exit 3").replace(IMAGE, CRASHING_IMAGE)
}

pub(crate) fn never_ready(server: &str) -> String {
    server.replace(SERVE, "sleep 600").replace(IMAGE, UNREADY_IMAGE)
}

pub(crate) fn config(name: &str, data: &str) -> String {
    format!("---\n{{apiVersion: v1, kind: ConfigMap, metadata: {{name: {name}}}, data: {{{data}}}}}\n")
}

pub(crate) fn secret(name: &str, fields: &str) -> String {
    format!("---\n{{apiVersion: v1, kind: Secret, metadata: {{name: {name}}}, {fields}}}\n")
}

pub(crate) fn claim(size: &str, spec: &str) -> String {
    format!(
        "---\n{{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {{name: data}},
  spec: {{accessModes: [ReadWriteOnce], resources: {{requests: {{storage: {size}}}}}, {spec}}}}}\n"
    )
}

pub(crate) fn storage_class(name: &str, fields: &str) -> String {
    format!("---\n{{apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {{name: {name}}}, {fields}}}\n")
}

/// The CRD of `Widget`, in a group that only the test of `namespace` uses.
pub(crate) fn widgets(namespace: &str, properties: &str) -> String {
    format!(
        "---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {{name: widgets.{namespace}.example.com}}
spec:
  group: {namespace}.example.com
  scope: Namespaced
  names: {{kind: Widget, plural: widgets}}
  versions:
    - {{name: v1, served: true, storage: true, schema: {{openAPIV3Schema: {{type: object, properties: {{{properties}}}}}}}}}
"
    )
}

pub(crate) fn widget(namespace: &str, fields: &str) -> String {
    format!("---\n{{apiVersion: {namespace}.example.com/v1, kind: Widget, metadata: {{name: w}}, {fields}}}\n")
}

/// A workload with one more entry in its spec.
pub(crate) fn with_spec(workload: &str, entry: &str) -> String {
    workload.replacen("spec:\n", &format!("spec:\n  {entry}\n"), 1)
}

pub(crate) fn with_metadata(document: &str, entries: &str) -> String {
    document.replacen("metadata: {", &format!("metadata: {{{entries}, "), 1)
}

/// With the annotation `skeg.dev/NAME`.
pub(crate) fn marked(document: &str, name: &str, value: &str) -> String {
    with_metadata(document, &format!("annotations: {{skeg.dev/{name}: '{value}'}}"))
}
