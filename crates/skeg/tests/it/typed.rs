//! Typed Terraform resources. The lab compares the same module with what the real provider makes of it.

use insta::assert_snapshot;
use serde_json::json;

use crate::harness::{Run, Sandbox};

fn run(arguments: &str, module: &str) -> Run {
    Sandbox::new(&[("main.tf", module)]).run(arguments)
}

#[test]
fn each_resource_renders() {
    let mut command = Sandbox::new(&[]).command("render --var name=shop .");
    assert_snapshot!(Run::of(command.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/typed")), ""));
}

#[test]
fn a_faulty_argument_is_named_at_its_line() {
    let module = r#"resource "kubernetes_deployment_v1" "web" {
  metadata = { name = "web" }
  spec {
    replica = 2
    paused  = "soon"
    selector {}
    selector {}
    template {
      spec {
        containers {}
        volume {
          secret { default_mode = 0644 }
        }
      }
    }
  }
}
resource "kubernetes_job" "generated" {
  metadata { generate_name = "migrate-" }
}
resource "kubernetes_validating_admission_policy_v1" "objects" {
  metadata = { name = "a" }
  spec     = { validation = [], variables = ["a"] }
}
"#;
    assert_snapshot!(run("render .", module));
}

#[test]
fn a_resource_that_is_not_read_says_why() {
    let module = r#"resource "kubernetes_cron_job" "old" {}
resource "kubernetes_deploymnet" "slip" {}
resource "kubernetes_labels" "patch" {}
data "kubernetes_secret_v1" "live" {}
resource "kubernetes_horizontal_pod_autoscaler" "old" {
  metadata { name = "web" }
  spec {
    metric { type = "Resource" }
  }
}
"#;
    assert_snapshot!(run("render .", module));
}

#[test]
fn a_finding_points_at_the_argument_that_set_the_field() {
    let module = r#"resource "kubernetes_service_v1" "web" {
  metadata { name = "web" }
  spec {
    session_affinity = "Sticky"
    dynamic "port" {
      for_each = { http = 80, admin = 70000 }
      content {
        name        = port.key
        port        = port.value
        target_port = 8080
      }
    }
    port {
      name        = "metrics"
      port        = 90
      target_port = "Not_A_Name"
    }
  }
}
"#;
    assert_snapshot!(run("check .", module));
}

#[test]
fn a_secrets_data_stays_hidden_in_a_block_that_reads_it() {
    let module = r#"resource "kubernetes_secret_v1" "database" {
  metadata { name = "database" }
  data = { password = "correct horse" }
}
resource "kubernetes_config_map_v1" "reader" {
  metadata {
    name   = "reader"
    labels = { leak = upper(kubernetes_secret_v1.database.data["password"]) }
  }
}
"#;
    assert_eq!(run("render . --format json", module).json()["items"][1]["metadata"]["labels"]["leak"], "CORRECT HORSE");
    let checked = run("check .", module);
    assert_eq!(checked.status, 1, "{checked}");
    assert!(!checked.to_string().to_lowercase().contains("horse"), "{checked}");
}

#[test]
fn a_faulty_secret_is_not_shown() {
    for argument in ["string_data = { a = \"horse\" }", "data = { a = [\"horse\"] }", "data = \"horse\""] {
        let module =
            format!("resource \"kubernetes_secret\" \"a\" {{\n  metadata {{ name = \"a\" }}\n  {argument}\n}}\n");
        let checked = run("check .", &module).to_string();
        assert!(checked.contains("main.tf:3") && !checked.contains("horse"), "{checked}");
    }
}

#[test]
fn what_only_the_server_knows_is_unknown() {
    let module = |attribute: &str| {
        format!(
            "resource \"kubernetes_service\" \"web\" {{\n  metadata {{ name = \"web\" }}\n  spec {{}}\n}}\n\
             resource \"kubernetes_config_map\" \"reader\" {{\n  metadata {{ name = \"reader\" }}\n  \
             data = {{ it = kubernetes_service.web.{attribute} }}\n}}\n"
        )
    };
    for attribute in ["metadata[0].uid", "spec[0].cluster_ip", "status[0].load_balancer[0].ingress[0].ip"] {
        let rendered = run("render .", &module(attribute));
        assert!(
            rendered.status == 1 && rendered.stderr.contains(&format!("`kubernetes_service.web.{attribute}`")),
            "{rendered}"
        );
    }
    assert_eq!(run("render . --format json", &module("id")).json()["items"][1]["data"], json!({"it": "default/web"}));
}
