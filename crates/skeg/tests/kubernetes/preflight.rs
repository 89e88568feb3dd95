//! The check before `up`, and where the cluster overrules it.

use crate::lab::{Lab, workload};

const SETTINGS: &str = "---\n{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}}\n";

#[test]
fn an_error_of_the_check_stops_every_write() {
    let misspelt = workload("Deployment", "a", "true", "imagePulPolicy: Never", "");
    let repeated = workload("Deployment", "b", "true", "env: [{name: A}, {name: A}]", "");
    let lab = Lab::new("preflight", &[("a.yaml", &format!("{SETTINGS}{misspelt}{repeated}"))]);
    lab.fails("up a.yaml --yes", &["api/unknown-field", "imagePullPolicy", "duplicate/list-key"]);
    assert_eq!(lab.kubectl("get configmap settings --ignore-not-found"), "");
}

#[test]
fn warns_only_of_references_that_the_cluster_lacks_too() {
    let references = "envFrom: [{configMapRef: {name: present}}, {configMapRef: {name: absent}}]";
    let lab = Lab::new("references", &[("a.yaml", &workload("Deployment", "a", "true", references, ""))]);
    lab.kubectl("create configmap present");
    let unasked = lab.skeg("up a.yaml --allow-stall");
    assert!(unasked.stderr.contains("no ConfigMap `absent`") && !unasked.stderr.contains("`present`"), "{unasked}");
}

/// A request for an extended resource needs a limit, which the namespace's LimitRange supplies.
#[test]
fn a_pod_that_only_the_cluster_accepts_passes() {
    let range = "{apiVersion: v1, kind: LimitRange, metadata: {name: a},
        spec: {limits: [{type: Container, default: {example.com/card: 1}}]}}";
    let pod = "{apiVersion: v1, kind: Pod, metadata: {name: a},
        spec: {containers: [{name: a, image: 'busybox:1.35', resources: {requests: {example.com/card: 1}}}]}}";
    let lab = Lab::new("overruled", &[("range.yaml", range), ("pod.yaml", pod)]);
    lab.kubectl("wait --for=create serviceaccount/default");
    lab.succeeds("up range.yaml --yes");
    assert_eq!(lab.run("check pod.yaml").status, 1);
    let unasked = lab.skeg("up pod.yaml --allow-stall");
    assert!(unasked.stderr.contains("create Pod/a") && !unasked.stderr.contains("api/"), "{unasked}");
}

/// The lab has the version of skeg's built-in schemas, so the schema that is out of date here is a CRD's.
#[test]
fn a_field_and_a_value_that_only_the_cluster_knows_go_ahead() {
    let group = format!("skew-{}.example.com", std::process::id());
    let definition = |fields: &str| {
        format!(
            "{{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {{name: lamps.{group}}},
            spec: {{group: {group}, scope: Namespaced, names: {{kind: Lamp, plural: lamps}}, versions: [{{name: v1,
            served: true, storage: true, schema: {{openAPIV3Schema: {{type: object, properties: {{{fields}}}}}}}}}]}}}}"
        )
    };
    let lamp = |fields: &str| format!("{{apiVersion: {group}/v1, kind: Lamp, metadata: {{name: a}}, {fields}}}");
    let lab = Lab::new(
        "skew",
        &[
            ("skeg.toml", "sources = ['lamp.yaml']\ncrds = ['old.yaml']"),
            ("old.yaml", &definition("colour: {type: string, enum: [red]}")),
            ("new.yaml", &definition("colour: {type: string, enum: [red, blue]}, watts: {type: integer}")),
            ("lamp.yaml", &lamp("colour: blue, watts: 5")),
        ],
    );
    lab.succeeds("up new.yaml --yes");
    let offline = lab.run("check");
    assert!(offline.stderr.contains("api/unknown-field") && offline.stderr.contains("api/invalid"), "{offline}");
    lab.succeeds("up --yes");
    assert_eq!(lab.kubectl(&format!("get lamps.{group} a -o jsonpath={{.watts}}")), "5");

    lab.write("lamp.yaml", lamp("volts: 5"));
    lab.fails("up --yes", &["api/unknown-field", "volts"]);
    lab.kubectl("delete -f new.yaml");
}
