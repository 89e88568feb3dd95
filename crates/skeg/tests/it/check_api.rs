//! `skeg check` on what the API server would refuse.

use std::collections::BTreeSet;

use insta::assert_snapshot;
use skeg_model::admit::CustomKind;
use skeg_model::{FieldPath, Object, Value};

use crate::harness::{Run, Sandbox};

const CRDS: &str = include_str!("../fixtures/admission/crds.yaml");
const RESOURCES: &str = include_str!("../fixtures/admission/custom-resources.yaml");

fn check(yaml: &str) -> Run {
    Sandbox::new(&[("app.yaml", yaml)]).run("check app.yaml")
}

fn check_with_crds(yaml: &str) -> Run {
    Sandbox::new(&[("app.yaml", yaml), ("crds.yaml", CRDS)]).run("check app.yaml crds.yaml")
}

fn objects(yaml: &str) -> Vec<Object> {
    let documents = skeg_yaml::split(yaml).into_iter().flat_map(|part| skeg_yaml::read(yaml, part));
    documents.map(|document| Object::try_from(document.value.unwrap()).unwrap()).collect()
}

/// A CRD of the kind `Pot`, whose `spec` has this schema.
fn pots(spec: &str) -> String {
    format!(
        "apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {{name: pots.skeg.test}}
spec:
  group: skeg.test
  scope: Cluster
  names: {{kind: Pot, plural: pots}}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              {}
",
        spec.replace('\n', "\n              ")
    )
}

#[test]
fn admits_custom_resources_as_the_server_stores_them() {
    let kinds: Vec<_> = objects(CRDS).iter().filter_map(CustomKind::new).collect();
    let admitted = objects(RESOURCES).into_iter().map(|object| {
        let admission = kinds.iter().find(|it| it.kind == object.kind()).unwrap().admit(&object).unwrap();
        assert_eq!((admission.violations, admission.unchecked), (vec![], vec![]));
        admission.object
    });
    assert_eq!(admitted.collect::<Vec<_>>(), objects(include_str!("custom-resources-stored.yaml")));
    assert_eq!(check_with_crds(RESOURCES).status, 0);
}

#[test]
fn refuses_a_slip_in_a_custom_resource_at_its_field() {
    let kinds: Vec<_> = objects(CRDS).iter().filter_map(CustomKind::new).collect();
    let valid = objects(RESOURCES);
    for (base, field, json) in [
        (0, "spec.burners", "-1"),
        (0, "spec.cone", "0"),
        (0, "spec.cone", "7"),
        (0, "spec.humidity", "0.35"),
        (0, "spec.humidity", "2.1"),
        (0, "spec.humidity", "1"),
        (0, "spec.load", r#""80""#),
        (0, "spec.load", "true"),
        (0, "spec.vent", "0"),
        (0, "spec.glazes", "[]"),
        (0, "spec.glazes[1]", r#""ash""#),
        (0, "spec.glazes[1]", "null"),
        (0, "spec.shelves[1]", r#"{"level": 2}"#),
        (0, "spec.sensors", "{}"),
        (0, "spec.job.kind", r#""""#),
        (0, "spec.job.metadata.labels.shift", r#""a b""#),
        (0, "metadata.name", r#""longer-than-twenty-letters""#),
        (1, "spec.fan", "3"),
        (1, "spec.contact.built", r#""2019-02-29""#),
        (1, "spec.contact.fired", r#""2024-05-01 06:30""#),
        (1, "spec.contact.range", r#""192.0.2.0/33""#),
        (2, "spec.clay", r#""Red""#),
        (2, "spec.hold", r#""5m""#),
        (2, "spec.energy", r#""2G""#),
        (2, "spec.max-load", "0"),
    ] {
        let (mut object, field) = (valid[base].clone(), FieldPath::parse(field));
        *object.at_mut(&field).unwrap() = serde_json::from_str::<Value>(json).unwrap();
        let admission = kinds.iter().find(|it| it.kind == object.kind()).unwrap().admit(&object).unwrap();
        let fields: BTreeSet<_> = admission.violations.iter().map(|violation| &violation.field).collect();
        assert_eq!(fields, BTreeSet::from([&field]), "{json}");
    }
}

#[test]
fn explains_the_faults_of_custom_resources() {
    assert_snapshot!(check_with_crds(
        "apiVersion: pottery.skeg.test/v1
kind: Kiln
metadata: {name: typos}
spec:
  fuel: wood
  chimney: on
  burnres: 3
  hours: 4
---
apiVersion: pottery.skeg.test/v1
kind: Kiln
metadata: {name: bare}
spec: {}
---
apiVersion: pottery.skeg.test/v1
kind: Firing
metadata: {name: firing-a}
spec:
  low: 1000
  high: 900
  steps: [{name: climb}, {name: climb}]
---
apiVersion: pottery.skeg.test/v1
kind: Firing
metadata: {name: firing-b}
spec: {low: 5}
"
    ));
}

#[test]
fn explains_the_faults_of_a_definition() {
    assert_snapshot!(check(&pots(
        r#"type: object
x-kubernetes-validations:
  - rule: self.hieght > 0
  - rule: self.height >
  - rule: self.height == 'tall'
  - rule: self.handles.all(a, self.handles.exists_one(b, a.side == b.side))
properties:
  height: {type: integer, minimum: 1, default: 0}
  glaze: {type: string, pattern: "^(?!lead)"}
  lid: {description: Has no type}
  handles:
    type: array
    x-kubernetes-list-type: map
    x-kubernetes-list-map-keys: [side]
    items: {type: object, properties: {side: {type: string}}}"#
    )));
}

#[test]
fn a_rule_that_cannot_be_evaluated_is_not_called_violated() {
    let crd = pots(
        "type: array
maxItems: 100
items: {type: integer}
x-kubernetes-list-type: set
x-kubernetes-validations:
  - rule: self == [2, 1]
  - rule: self.all(i, v, v > i)
  - rule: self.all(a, self.all(b, self.all(c, a + b + c > 0)))",
    );
    let pot =
        format!("apiVersion: skeg.test/v1\nkind: Pot\nmetadata: {{name: jar}}\nspec: {}", (1..=100).collect::<Value>());
    let report = Sandbox::new(&[("crd.yaml", &crd), ("pot.yaml", &pot)]).run("check . --format json").json();
    let findings = report["findings"].as_array().unwrap().iter().map(|it| format!("{} {}", it["rule"], it["message"]));
    assert_snapshot!(findings.collect::<Vec<_>>().join("\n"));
}

#[test]
fn a_deep_rule_is_passed_over() {
    for rule in ["(".repeat(5000) + "true" + &")".repeat(5000), "1+".repeat(5000) + "1 > 0"] {
        let run = check(&pots(&format!("type: object\nx-kubernetes-validations: [{{rule: '{rule}'}}]")));
        assert_eq!(run.status, 0, "{run}");
    }
}

#[test]
fn tells_mistaken_kinds_from_unknown_ones() {
    let objects = [
        ("apps/v1", "Deploymnet"),
        ("v1", "Deployment"),
        ("rbac.authorisation.k8s.io/v1", "Role"),
        ("extensions/v1beta1", "Ingress"),
        ("policy/v1beta1", "PodSecurityPolicy"),
        ("pottery.skeg.test/v1alpha1", "Kiln"),
        ("pottery.skeg.test/v1", "Kilm"),
        ("serving.skeg.test/v1", "Service"),
        ("serving.skeg.test/v1", "Service"),
    ];
    let documents = objects.iter().enumerate().map(|(number, (api_version, kind))| {
        format!("apiVersion: {api_version}\nkind: {kind}\nmetadata: {{name: n{number}}}\n")
    });
    assert_snapshot!(check_with_crds(&documents.collect::<Vec<_>>().join("---\n")));
}

#[test]
fn says_what_yaml_made_of_an_unquoted_string() {
    assert_snapshot!(check(
        "apiVersion: v1
kind: ConfigMap
metadata: {name: settings}
data:
  debug: yes
  country: NO
  mode: 0744
  version: 1.10
  port: 8080
"
    ));
}

#[test]
fn refuses_what_schemas_alone_let_through() {
    assert_snapshot!(check(
        r#"apiVersion: v1
kind: Namespace
metadata:
  name: Shop
  annotations:
    shop.test/owner": sales
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: site}
    spec:
      containers:
        - name: web
          image: web:1
          ports: [{name: http-metrics-port, containerPort: 9090}]
"#
    ));
}

#[test]
fn says_where_a_mis_indented_key_belongs() {
    assert_snapshot!(check(
        "apiVersion: batch/v1
kind: Job
metadata: {name: migrate}
spec:
  template:
    spec:
      restartPolicy: Never
    containers:
      - {name: migrate, image: migrate:1}
"
    ));
}

#[cfg(feature = "nickel")]
#[test]
fn advice_fits_the_language() {
    let nickel = r#"{ apiVersion = "v1", kind = "ConfigMap", metadata.name = "ports", data = { a = 80, b = 80 + 1 } }"#;
    assert_snapshot!(Sandbox::new(&[("app.ncl", nickel)]).run("check app.ncl"));
}

#[test]
fn shows_no_value_of_a_secret() {
    let secret = "apiVersion: v1
kind: Secret
metadata: {name: pins}
stringData: {octal: 0755123, plain: 918273}
data: {raw: not-base64-hunter2}
";
    let sandbox = Sandbox::new(&[("app.yaml", secret)]);
    for format in ["text", "json"] {
        let output = sandbox.run(&format!("check app.yaml --format {format}")).to_string();
        assert_eq!(output.matches("expected a string").count(), 2, "{output}");
        assert!(["0755123", "252499", "918273", "hunter2"].iter().all(|value| !output.contains(value)), "{output}");
    }
}

#[test]
fn only_a_stateful_set_may_give_its_pods_any_host_name() {
    for (kind, status) in [("StatefulSet", 0), ("Deployment", 1)] {
        let pod = "{hostname: A_, subdomain: B_, containers: [{name: a, image: 'a:1'}]}";
        let spec = format!(
            "{{selector: {{matchLabels: {{a: b}}}}, template: {{metadata: {{labels: {{a: b}}}}, spec: {pod}}}}}"
        );
        let run = check(&format!("{{apiVersion: apps/v1, kind: {kind}, metadata: {{name: a}}, spec: {spec}}}"));
        assert_eq!(run.status, status, "{run}");
    }
}
