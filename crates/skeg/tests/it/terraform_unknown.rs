//! Values that only Terraform knows: how they are supplied, and what each command does without them.

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::harness::Sandbox;
use crate::terraform_modules::{config, data};

const CLOUD: &str =
    "resource \"cloud_role\" \"app\" {}\nmodule \"m\" {\n  source   = \"./m\"\n  for_each = toset([\"a.b\"])\n}\n";
const INNER: &str =
    "data \"cloud_zone\" \"it\" { count = 1 }\noutput \"zone\" { value = data.cloud_zone.it[0].names[0] }\n";
const USE: &str = "{ role = cloud_role.app.arn, zone = module.m[\"a.b\"].zone, key = cloud_role.app.keys.first }";

fn project(data: &str) -> Sandbox {
    Sandbox::new(&[("main.tf", &(CLOUD.to_owned() + &config("\"it\"", data, ""))), ("m/main.tf", INNER)])
}

/// The same values as a state, as `show` prints that, and as it prints a plan.
fn states() -> [Value; 3] {
    let (role, zone) = (json!({"arn": "arn", "keys": {"first": "hunter2"}}), json!({"names": ["zone"]}));
    let path = json!([{"type": "get_attr", "value": "keys"}, {"type": "index", "value": {"value": "first", "type": "string"}}]);
    let marks = json!({"keys": {"first": true}});
    let child = json!({"resources": [{"address": "module.m[\"a.b\"].data.cloud_zone.it[0]", "values": zone}]});
    [
        json!({"version": 4, "resources": [
            {"mode": "managed", "type": "cloud_role", "name": "app", "instances": [{"attributes": role, "sensitive_attributes": [path]}]},
            {"module": "module.m[\"a.b\"]", "mode": "data", "type": "cloud_zone", "name": "it", "instances": [{"index_key": 0, "attributes": zone}]},
        ]}),
        json!({"format_version": "1.0", "values": {"root_module": {
            "resources": [{"address": "cloud_role.app", "values": role, "sensitive_values": marks}],
            "child_modules": [child],
        }}}),
        json!({"format_version": "1.2",
            "prior_state": {"values": {"root_module": {
                "resources": [{"address": "cloud_role.app", "values": {"arn": "old", "id": "old"}}],
                "child_modules": [child],
            }}},
            "resource_changes": [{"address": "cloud_role.app", "change": {"after": role, "after_unknown": {"id": true}, "after_sensitive": marks}}],
        }),
    ]
}

#[test]
fn each_form_of_state_gives_values_and_keeps_secrets() {
    for state in states() {
        let sandbox = project(USE);
        sandbox.write("state", state.to_string());
        assert_eq!(data(&sandbox, ". --state state"), json!({"it": {"role": "arn", "zone": "zone", "key": "hunter2"}}));
        sandbox.write("skeg.toml", "state = \"state\"\n");
        assert_eq!(
            data(&sandbox, "--var cloud_role.app.arn=given")["it"],
            json!({"role": "given", "zone": "zone", "key": "hunter2"})
        );
        assert_eq!(std::fs::read_to_string(sandbox.path().join("state")).unwrap(), state.to_string());

        let sandbox = project("[tonumber(cloud_role.app.keys.first)]");
        sandbox.write("state", state.to_string());
        let run = sandbox.run("check . --state state").to_string();
        assert!(run.contains("a sensitive value") && !run.contains("hunter2"), "{run}");
    }
}

#[test]
fn what_a_plan_leaves_open_stays_unknown() {
    let sandbox = project("{ id = cloud_role.app.id }");
    sandbox.write("plan", states()[2].to_string());
    assert!(sandbox.run("render . --state plan").to_string().contains("only Terraform knows `cloud_role.app.id`"));
}

#[test]
fn refuses_a_file_that_is_no_state_without_showing_it() {
    let sandbox = project("{}");
    for text in
        ["hunter2", "{\"version\": 3, \"a\": \"hunter2\"}", "{\"encrypted_data\": \"hunter2\"}", "[\"hunter2\"]"]
    {
        sandbox.write("state", text);
        let run = sandbox.run("render . --state state").to_string();
        assert!(run.contains("terraform/state") && !run.contains("hunter2"), "{run}");
    }
}

#[test]
fn values_can_be_given_by_address() {
    let given = r#". --var cloud_role.app.arn=007 --var cloud_role.app.keys={first="k"} --var module.m["a.b"]"#;
    for rest in [".zone=z", ".data.cloud_zone.it[0].names[0]=z"] {
        assert_eq!(
            data(&project(USE), &format!("{given}{rest}")),
            json!({"it": {"role": "007", "zone": "z", "key": "k"}})
        );
    }
    assert!(project("{}").run("render . --var cloud_role.ap.arn=a").to_string().contains("no source takes"));
    let computed = project("{ a = jsondecode(cloud_role.app.policy).a }");
    assert_eq!(computed.run("render . --var cloud_role.app.policy.a=b").status, 1);
}

#[test]
fn render_names_each_value_and_check_goes_on() {
    let sandbox = project(&USE.replace(" }", ", size = var.size }"));
    sandbox.write("variables.tf", "variable \"size\" {}\n");
    assert_snapshot!(sandbox.run("render ."));
    let run = sandbox.run("check .");
    assert!(run.status == 0 && run.to_string().contains("was not judged"), "{run}");
}

const APP: &str = r#"apiVersion: v1
kind: ConfigMap
metadata: {name: "settings", namespace: "default"}
data: {"port": "8080"}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: "web"}
---
apiVersion: v1
kind: Service
metadata: {name: "web"}
spec: {selector: {app: "web"}, ports: [{port: (80), targetPort: "http"}]}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: "web"}
spec:
  replicas: (2)
  selector: {matchLabels: {app: "web"}}
  template:
    metadata: {labels: {"app": "web"}}
    spec:
      serviceAccountName: "web"
      volumes: [{name: "scratch", emptyDir: {}}]
      containers:
        - name: "web"
          image: "web:1"
          ports: [{name: "http", containerPort: (8080)}]
          volumeMounts: [{name: "scratch", mountPath: "/scratch"}]
          resources: {requests: {cpu: "100m"}, limits: {cpu: "1"}}
          env: [{name: "PORT", valueFrom: {configMapKeyRef: {name: "settings", key: "port"}}}]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: "web"}
spec: {minAvailable: (1), selector: {matchLabels: {app: "web"}}}
"#;
const NODE: &str =
    "apiVersion: v1\nkind: Node\nmetadata: {name: a}\nstatus: {allocatable: {cpu: 4, memory: 8Gi, pods: 110}}\n";

/// A module with a resource for each document. Parentheses only mark the numbers.
fn module_of(documents: &str, settings: impl Fn(usize) -> &'static str) -> Sandbox {
    let resource = |(index, document): (usize, &str)| {
        let document = document.replace(['(', ')'], "");
        format!(
            "resource \"kubectl_manifest\" \"r{index}\" {{\n{}\nyaml_body = <<Y\n{document}Y\n}}\n",
            settings(index)
        )
    };
    let module: String = documents.split("---\n").enumerate().map(resource).collect();
    Sandbox::new(&[("main.tf", &(module + "resource \"cloud\" \"it\" {}\n")), ("cluster.yaml", NODE)])
}

fn rules(sandbox: &Sandbox) -> Vec<Value> {
    let findings = sandbox.run("check . --format json").json()["findings"].as_array().unwrap().clone();
    let rules = findings.iter().map(|finding| finding["rule"].clone());
    rules.filter(|rule| rule != "terraform/left-to-terraform").collect()
}

fn outcome(sandbox: &Sandbox) -> Value {
    let run = sandbox.run("rehearse . --cluster cluster.yaml --format json");
    assert_eq!(run.status, 0, "{run}");
    run.json()["workloads"][0]["outcome"].clone()
}

#[test]
fn no_unknown_part_causes_a_false_finding() {
    let whole = module_of(APP, |_| "");
    assert_eq!((rules(&whole), outcome(&whole)), (vec![], json!("completes")));
    let marks: Vec<_> = APP.match_indices(['"', '(', ')']).map(|(at, _)| at).collect();
    let replaced = marks.chunks(2).map(|it| format!("{}${{cloud.it.value}}{}", &APP[..it[0]], &APP[it[1] + 1..]));
    for documents in replaced {
        let sandbox = module_of(&documents, |_| "");
        assert_eq!(rules(&sandbox), ["terraform/unknown"], "{documents}");
        assert!(["completes", "unknown"].contains(&outcome(&sandbox).as_str().unwrap()), "{documents}");
    }
    for uncounted in 0..5 {
        let sandbox = module_of(APP, |index| if index == uncounted { "count = cloud.it.count" } else { "" });
        assert_eq!(rules(&sandbox), ["terraform/unknown"], "{uncounted}");
        assert_ne!(outcome(&sandbox), "stalls");
    }
}

#[test]
fn only_what_uses_an_unknown_value_goes_unjudged() {
    let changed = |changes: &[(&str, &str)]| {
        module_of(&changes.iter().fold(APP.to_owned(), |text, (old, new)| text.replacen(old, new, 1)), |_| "")
    };
    let (value, replicas) = (("\"8080\"", "${cloud.it.port}"), ("(2)", "${cloud.it.size}"));
    assert_eq!(outcome(&changed(&[value])), "completes");
    assert_eq!(outcome(&changed(&[replicas])), "unknown");
    let quota = "apiVersion: v1\nkind: ResourceQuota\nmetadata: {name: a}\nspec: {hard: {pods: ${cloud.it.pods}}}\n";
    assert_eq!(outcome(&module_of(&format!("{APP}---\n{quota}"), |_| "")), "unknown");
    let home = "apiVersion: v1\nkind: Namespace\nmetadata: {name: a, labels: {a: ${cloud.it.label}}}\n";
    let moved =
        APP.replace("\"default\"", "a").replace("metadata: {name: \"web\"", "metadata: {namespace: a, name: web");
    let homeless = module_of(&format!("{moved}---\n{home}"), |_| "");
    homeless
        .write("cluster.yaml", format!("{NODE}---\napiVersion: v1\nkind: Namespace\nmetadata: {{name: default}}\n"));
    assert_ne!(outcome(&homeless), "stalls");
    let too_large = APP.replace("100m", "40").replace("cpu: \"1\"", "cpu: \"40\"");
    let beside_a_gap = module_of(&too_large, |index| if index == 4 { "count = cloud.it.count" } else { "" });
    beside_a_gap.write("skeg.toml", "fixed-cluster = true\n");
    assert_eq!(
        beside_a_gap.run("rehearse --cluster cluster.yaml --format json").json()["workloads"][0]["outcome"],
        "stalls"
    );
    assert_eq!(outcome(&changed(&[("\"settings\"", "${cloud.it.name}")])), "unknown");
    assert_eq!(
        rules(&changed(&[value, ("key: \"port\"", "key: prot")])),
        ["terraform/unknown", "reference/missing-key"]
    );
    assert_eq!(rules(&changed(&[replicas, ("image:", "imgae:")])), ["terraform/unknown", "api/unknown-field"]);
    assert_eq!(rules(&changed(&[replicas, ("(80)", "0")])), ["terraform/unknown", "api/invalid"]);
}

#[test]
fn nothing_is_deployed_or_pruned_while_a_value_is_unknown() {
    let sandbox = module_of(APP, |index| if index == 0 { "count = cloud.it.count" } else { "" });
    for command in ["render", "plan --context none", "up --context none"] {
        let run = sandbox.run(&format!("{command} ."));
        assert!(run.status == 1 && run.to_string().contains("error[terraform/unknown]"), "{run}");
    }
}

#[test]
fn a_typed_resource_is_judged_around_an_unknown_block_and_gets_the_rest_from_the_state() {
    let module = r#"resource "cloud" "it" {}
resource "kubernetes_service_v1" "web" {
  metadata { name = "web" }
  spec {
    dynamic "port" {
      for_each = cloud.it.ports
      content { port = port.value }
    }
  }
}
resource "kubernetes_config_map_v1" "it" {
  metadata { name = "it" }
  data = { address = kubernetes_service_v1.web.spec[0].cluster_ip }
}
"#;
    let sandbox = Sandbox::new(&[("main.tf", module)]);
    assert_eq!(rules(&sandbox), ["terraform/unknown", "terraform/unknown"]);
    let service = json!({"address": "kubernetes_service_v1.web", "values": {"spec": [{"cluster_ip": "10.0.0.7"}]}});
    sandbox.write(
        "state",
        json!({"format_version": "1.0", "values": {"root_module": {"resources": [service]}}}).to_string(),
    );
    assert_eq!(data(&sandbox, ". --state state --var cloud.it.ports=[80]")["it"], json!({"address": "10.0.0.7"}));
}

#[test]
fn what_a_foreign_block_is_given_is_known_and_what_it_computes_is_not() {
    let module = |value: &str| {
        let blocks = r#"
            locals { team = "shop" }
            resource "cloud_bucket" "logs" {
              name     = "${local.team}-logs"
              region   = null
              key      = cloud_key.main.id
              password = "hunter2-hunter2"
              policy   = file("absent.json")
            }
            resource "cloud_key" "main" {}
            resource "cloud_disk" "data" {
              for_each = toset(["a", "b"])
              name     = "disk-${each.key}"
            }"#;
        let map = format!(
            "resource \"kubernetes_config_map\" \"it\" {{\nmetadata {{ name = \"it\" }}\ndata = {{ it = {value} }}\n}}"
        );
        Sandbox::new(&[("main.tf", &format!("{blocks}\n{map}\n"))])
    };
    let rendered = |value, options| {
        module(value).run(&format!("render . -o json {options}")).json()["items"][0]["data"]["it"].take()
    };
    assert_eq!(rendered("cloud_bucket.logs.name", ""), "shop-logs");
    assert_eq!(rendered("cloud_bucket.logs.name", "--var cloud_bucket.logs.name=other"), "other");
    assert_eq!(rendered("cloud_disk.data[\"b\"].name", ""), "disk-b");
    for attribute in ["arn", "region", "key", "policy"] {
        let run = module(&format!("cloud_bucket.logs.{attribute}")).run("render .");
        assert!(run.status == 1 && run.stderr.contains(&format!("--var cloud_bucket.logs.{attribute}=")), "{run}");
    }
    let run = module("tonumber(cloud_bucket.logs.password)").run("check .");
    assert!(run.status == 1 && !run.to_string().contains("hunter2"), "{run}");
}
