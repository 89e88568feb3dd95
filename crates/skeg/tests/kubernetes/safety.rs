//! What is refused, what is kept, and in which order the rest goes.

use crate::lab::{Lab, workload};

const SETTINGS: &str = "---\n{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {mode: ours}}\n";

#[test]
fn writes_nothing_while_there_are_faults_or_no_consent() {
    let faults = "---\n{apiVersion: example.com/v1, kind: Absent, metadata: {name: a}}
---\n{apiVersion: batch/v1beta1, kind: CronJob, metadata: {name: b}}
---\n{apiVersion: v1, kind: ConfigMap, metadata: {name: c, namespace: absent}}\n";
    let lab = Lab::new("faults", &[("good.yaml", SETTINGS), ("bad.yaml", faults)]);
    lab.fails(
        "up good.yaml bad.yaml --yes",
        &["api/unknown-kind", "but as batch/v1", "api/missing-namespace", "bad.yaml:6:"],
    );
    let unasked = lab.skeg("up good.yaml");
    assert!(unasked.status == 2 && unasked.stderr.contains("create ConfigMap/settings"), "{unasked}");
    assert_eq!(lab.kubectl("get configmap settings --ignore-not-found"), "");
}

#[test]
fn points_at_each_field_that_the_server_refuses() {
    let source =
        "apiVersion: v1\nkind: Service\nmetadata: {name: a}\nspec:\n  ports:\n    - port: 70000\n      protocol: FTP\n";
    let misspelt = workload("Deployment", "b", "true", "imagePolicy: Never", "");
    let lab = Lab::new("refused", &[("a.yaml", source), ("b.yaml", &misspelt)]);
    // Otherwise the check would speak first.
    lab.write("skeg.toml", "check.allow = ['api/invalid', 'api/unknown-field']");
    lab.fails("up a.yaml b.yaml --yes", &["a.yaml:6:", "a.yaml:7:", "b.yaml:12:", "field not declared in schema"]);
}

#[test]
fn a_custom_resource_comes_after_its_definition_and_goes_before_its_operator() {
    let lab = Lab::new("operator", &[]);
    let group = format!("{}.example.com", lab.namespace);
    let mount = "volumes: [{name: data, persistentVolumeClaim: {claimName: data}}],";
    let source = format!(
        "{{apiVersion: {group}/v1, kind: Widget, metadata: {{name: w, finalizers: [example.com/tidy]}}}}
---
{{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {{name: data}},
  spec: {{accessModes: [ReadWriteOnce], resources: {{requests: {{storage: 1Mi}}}}}}}}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {{name: widgets.{group}}}
spec:
  group: {group}
  scope: Namespaced
  names: {{kind: Widget, plural: widgets}}
  versions: [{{name: v1, served: true, storage: true, schema: {{openAPIV3Schema: {{type: object}}}}}}]
{}",
        workload("Deployment", "operator", "sleep 600", "", mount)
    );
    lab.write("app.yaml", source);
    lab.succeeds("up app.yaml --yes");

    lab.fails("down app.yaml --yes --timeout 3s", &["finalizers: example.com/tidy", "Skipped Deployment/operator"]);
    assert_eq!(lab.kubectl("get deployment operator -o jsonpath={.metadata.deletionTimestamp}"), "");
    lab.kubectl(&format!(r#"patch widgets.{group} w --type=merge -p {{"metadata":{{"finalizers":null}}}}"#));
    assert!(lab.succeeds("down app.yaml --yes").stderr.contains("Keeping PersistentVolumeClaim/data"));

    let remaining =
        || lab.kubectl(&format!("get --ignore-not-found -o name deployment/operator pvc/data crd/widgets.{group}"));
    assert_eq!(remaining().lines().count(), 2);
    lab.succeeds("down app.yaml --yes --delete-data");
    assert_eq!(remaining(), "");
    lab.succeeds("down app.yaml --yes");
}
