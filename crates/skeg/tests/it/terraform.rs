//! Terraform modules.

use insta::assert_snapshot;
use serde_json::json;

use crate::harness::{Run, Sandbox};

/// A ConfigMap whose `data` is the expression.
fn config(name: &str, data: &str) -> String {
    format!(
        "resource \"kubernetes_manifest\" \"{name}\" {{\n  manifest = {{ apiVersion = \"v1\", kind = \"ConfigMap\", \
         metadata = {{ name = \"{name}\" }}, data = {data} }}\n}}\n"
    )
}

fn render(module: &str) -> Run {
    Sandbox::new(&[("main.tf", module)]).run("render .")
}

#[test]
fn the_example_is_sound_and_can_be_switched_off() {
    let sandbox = Sandbox::new(&[]);
    let run = |arguments: &str| {
        Run::of(sandbox.command(arguments).arg(concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/operator")), "")
    };
    assert_eq!(run("render --format json").json()["items"].as_array().unwrap().len(), 9);
    assert_eq!(run("check --format json").json()["findings"], json!([]));
    assert_eq!(run("render --format json --var enabled=false").json()["items"], json!([]));
}

#[test]
fn each_source_of_a_variable_overrides_those_before_it() {
    let names = ["a", "b", "c", "d", "e", "f", "g"];
    let from =
        |first: usize, line: &dyn Fn(&str) -> String| names[first..].iter().map(|it| line(it)).collect::<Vec<_>>();
    let file = |first, value: &str| from(first, &|name| format!("{name} = \"{value}\"\n")).concat();
    let declarations = from(0, &|name| format!("variable \"{name}\" {{ default = \"default\" }}\n")).concat();
    let data = format!("{{ {} }}", from(0, &|name| format!("{name} = var.{name}")).join(", "));
    let sandbox = Sandbox::new(&[
        ("main.tf", &(declarations + &config("it", &data))),
        ("terraform.tfvars", &file(2, "tfvars")),
        ("a.auto.tfvars.json", r#"{"d": "json", "e": "json", "f": "json", "g": "json"}"#),
        ("b.auto.tfvars", &file(4, "auto")),
        ("named.tfvars", &file(5, "named")),
    ]);
    let mut command = sandbox.command("render . --format json --var-file named.tfvars --var g=flag");
    command.envs(names[1..].iter().map(|name| (format!("TF_VAR_{name}"), "environment")));
    assert_eq!(
        Run::of(&mut command, "").json()["items"][0]["data"],
        json!({"a": "default", "b": "environment", "c": "tfvars", "d": "json", "e": "auto", "f": "named", "g": "flag"})
    );
}

#[test]
fn reports_the_faults_of_variables() {
    let module = r#"
variable "ports" { type = list(number) }
variable "size" {
  type = number
  validation {
    condition     = var.size < 10
    error_message = "the size must be below 10"
  }
}
variable "typo" { defualt = 1 }
"#
    .to_owned()
        + &config("it", "[var.typo]");
    assert_snapshot!(Sandbox::new(&[("main.tf", &module)]).run(r#"render . --var size=12 --var ports=[80,"http"]"#));
}

#[test]
fn reports_every_fault_of_a_module_together() {
    assert_snapshot!(render(
        r#"locals {
  name  = "web"
  first = local.last
  last  = local.first
}
resource "kubectl_manifest" "reference" { yaml_body = local.nmae }
resource "kubectl_manifest" "cycle" { yaml_body = local.first }
resource "kubectl_manifest" "function" { yaml_body = yamlencod({}) }
resource "kubectl_manifest" "file" { yaml_body = file("absent.yaml") }
resource "kubectl_manifest" "list" { for_each = ["a"] }
resource "kubectl_manifest" "index" {
  count     = 3
  yaml_body = [][count.index]
}
resource "kubectl_manifest" "arguments" {
  yaml_bdy = ""
  timeouts { create = "soon" }
}
resource "kubectl_manifest" "arguments" {}
resource "kubectl_manifest" "two" {
  yaml_body = <<-YAML
    {apiVersion: v1, kind: Namespace, metadata: {name: a}}
    ---
    {apiVersion: v1, kind: Namespace, metadata: {name: b}}
  YAML
}
"#
    ));
}

#[test]
fn reports_the_syntax_of_each_file() {
    let sandbox = Sandbox::new(&[
        ("a.tf", "locals {\n  a = 'text'\n}\n"),
        ("b.tf", "locals {\n  b = <<EOT\n}\n"),
        ("c.tf", "locals {\n  c = [1, 2\n}\n"),
        ("d.tf", "locals {\n  d = \"%{ if true }\"\n}\n"),
        ("main.tf", &config("it", "local.a")),
    ]);
    assert_snapshot!(sandbox.run("render ."));
}

#[test]
fn refuses_what_it_would_otherwise_skip() {
    let module = r#"resource "kubectl_manifests" "slip" {}
resource "kubernetes_gateway" "typed" {}
resource "kubectl_manifest" "kept" {
  yaml_body = "{apiVersion: v1, kind: Namespace, metadata: {name: a}}"
  provisioner "local-exec" { command = "true" }
}
resource "kubectl_manifest" "triggered" {
  yaml_body = "{apiVersion: v1, kind: Namespace, metadata: {name: b}}"
  lifecycle { replace_triggered_by = [helm_release.chart] }
}
resource "helm_release" "chart" {}
"#;
    assert_snapshot!(render(module));
}

#[test]
fn names_a_value_that_only_terraform_knows() {
    let cloud = "resource \"cloud_role\" \"app\" { name = var.undeclared }\nlocals { role = cloud_role.app.id }\n";
    assert_eq!(render(&(cloud.to_owned() + &config("it", "{}"))).status, 0);
    assert_snapshot!(render(&(cloud.to_owned() + &config("it", "{ role = upper(local.role) }"))));
}

#[test]
fn takes_the_resources_of_one_provider_alias() {
    let aliased = |name: &str| config(name, "{}").replacen("{\n", &format!("{{\n  provider = kubernetes.{name}\n"), 1);
    let sandbox = Sandbox::new(&[("main.tf", &(aliased("east") + &aliased("west")))]);
    assert_snapshot!(format!("{}{}", sandbox.run("render ."), sandbox.run("render . --provider-alias north")));
    let items = &sandbox.run("render . --format json --provider-alias west").json()["items"];
    assert_eq!((items.as_array().unwrap().len(), &items[0]["metadata"]["name"]), (1, &json!("west")));
}

#[test]
fn never_shows_a_sensitive_value_in_a_report() {
    let variable = "variable \"token\" {\n  sensitive = true\n  default = \"hunter2: {hunter2\"\n}\n";
    for data in [
        "tonumber(var.token)",
        "{}[upper(var.token)]",
        "file(var.token)",
        "regex(\"^$\", upper(var.token))",
        "{ for _ in [1, 2] : upper(var.token) => 1 }",
        "yamldecode(upper(var.token))",
        "templatestring(\"$${${upper(substr(var.token, 0, 7))}}\", {})",
        "provider::kubernetes::manifest_decode(\"a: ${var.token}\")",
        "upper(var.token)",
    ] {
        let run = Sandbox::new(&[("main.tf", &(variable.to_owned() + &config("it", data)))]).run("check .");
        assert_eq!(run.status, 1, "{data}");
        assert!(!run.to_string().to_lowercase().contains("hunter2"), "{data}\n{run}");
    }
}

#[test]
fn never_shows_a_sensitive_value_that_is_part_of_a_name() {
    let variable = "variable \"token\" {\n  sensitive = true\n  default = \"hunter2\"\n}\n";
    let module = variable.to_owned() + &config("it", "{ \"a ${var.token}\" = \"b\" }");
    let module = module.replace("name = \"it\"", "name = \"it-${var.token}\"");
    let sandbox = Sandbox::new(&[("main.tf", &module)]);
    for format in ["text", "json", "sarif", "github"] {
        let run = sandbox.run(&format!("check . --format {format}")).to_string();
        assert!(run.contains("ConfigMap/it-(hidden)") && !run.contains("hunter2"), "{run}");
    }
}

#[test]
fn windows_files_give_the_same_objects() {
    let module = config("it", "{ text = <<-EOT\n    a\n      ${1 ~}\n    b\n  EOT\n}");
    let windows = format!("\u{feff}{}", module.replace('\n', "\r\n"));
    let expected = render(&module);
    assert_eq!(expected.status, 0);
    for bytes in [windows.clone().into_bytes(), windows.encode_utf16().flat_map(u16::to_le_bytes).collect()] {
        let sandbox = Sandbox::new(&[]);
        sandbox.write("main.tf", bytes);
        assert_eq!(sandbox.run("render .").stdout, expected.stdout);
    }
}

#[test]
fn a_manifest_gets_the_types_of_its_kind() {
    let module = r#"resource "kubernetes_manifest" "pod" {
      manifest = {
        apiVersion = "v1", kind = "Pod", metadata = { name = "a", labels = { tier = 2, public = true } }
        spec = { hostPID = "false", containers = [{ args = [1.5], ports = [{ containerPort = "80" }] }] }
      }
    }"#;
    let pod = &Sandbox::new(&[("main.tf", module)]).run("render . --format json").json()["items"][0];
    assert_eq!(pod["metadata"]["labels"].to_string(), r#"{"public":"true","tier":"2"}"#);
    assert_eq!(
        pod["spec"].to_string(),
        r#"{"containers":[{"args":["1.5"],"ports":[{"containerPort":80}]}],"hostPID":false}"#
    );
}
