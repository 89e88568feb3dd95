//! Planted secret values, and every output that they must stay out of.

use std::fmt::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::json;
use sha2::Digest;

use super::cluster::Cluster;
use super::manifests::*;

/// Every secret starts like this, and is long enough for its base64 to start alike too.
const PLANTED: &str = "planted-x";
const NAMES: [&str; 11] = [
    "data-1",
    "data-2",
    "string-1",
    "string-2",
    "variable-1",
    "variable-2",
    "earlier",
    "live",
    "live-key",
    "live-variable",
    "echoed!",
];
const TERRAFORM: &str = r#"
variable "token" { sensitive = true }

resource "kubernetes_manifest" "settings" {
  manifest = {
    apiVersion = "v1", kind = "ConfigMap", metadata = { name = "settings" }
    data       = { token = var.token, file = "first line\ntoken=${var.token}\n" }
  }
}

resource "kubectl_manifest" "web" {
  yaml_body = <<-YAML
WEB
  YAML
}
"#;
/// A label cannot hold the value, and the server says so by quoting it.
const ECHOED: &str = r#"
variable "token" { sensitive = true }

resource "kubernetes_manifest" "labelled" {
  manifest = { apiVersion = "v1", kind = "ConfigMap", metadata = { name = "labelled", labels = { a = var.token } } }
}
"#;

fn planted(name: &str) -> String {
    format!("{PLANTED}-{name}")
}

fn encoded(name: &str) -> String {
    BASE64_STANDARD.encode(planted(name))
}

/// Writes the sources of a version, and returns the arguments that name them.
fn version(cluster: &Cluster, number: u8, more: &str) -> String {
    let [data, string, variable] = ["data", "string", "variable"].map(|name| format!("{name}-{number}"));
    let db = secret("db", &format!("data: {{A: {}}}, stringData: {{B: {}}}", encoded(&data), planted(&string)));
    cluster.with(&[&db, more]);
    let reads = "env: [{name: TOKEN, value: '${var.token}'}], envFrom: [{secretRef: {name: db}}]";
    let reader = server("Deployment", "web", "$A $B $TOKEN", reads, "");
    cluster.write("main.tf", TERRAFORM.replace("WEB", reader.trim_start_matches("---\n")));
    format!("app.yaml main.tf --var token={}", planted(&variable))
}

#[track_caller]
fn assert_clean(what: &str, text: &str) {
    for form in [PLANTED, &BASE64_STANDARD.encode(PLANTED)] {
        assert!(!text.contains(form), "`{what}` shows a secret:\n{text}");
    }
}

#[track_caller]
fn hides(cluster: &Cluster, status: i32, command: &str, formats: &[&str]) {
    for command in formats.iter().map(|format| format!("{command} --format {format}")) {
        let run = if command.starts_with("check") { cluster.run(&command) } else { cluster.skeg(&command) };
        assert_eq!(run.status, status, "{command}: {run}");
        assert_clean(&command, &run.to_string());
    }
}

const BOTH: &[&str] = &["text", "json"];
const PLANS: &[&str] = &["text", "json", "markdown"];
const CHECKS: &[&str] = &["text", "json", "sarif", "github"];

#[test]
fn no_output_but_render_shows_a_secret_and_no_object_holds_its_hash() {
    let cluster = Cluster::new("planted", &[]);
    let first = version(&cluster, 1, &secret("earlier", &format!("stringData: {{key: {}}}", planted("earlier"))));
    cluster.run(&format!("render {first}")).says(&[&planted("string-1"), &planted("variable-1")]);
    hides(&cluster, 0, &format!("check {first}"), CHECKS);
    hides(&cluster, 0, &format!("plan {first} --release shop"), PLANS);
    hides(&cluster, 0, &format!("up {first} --release shop --yes"), &["text"]);

    let second = version(&cluster, 2, "");
    // The pods say what they were given, and the sources have other values by now.
    hides(&cluster, 0, &format!("logs {second}"), BOTH);

    cluster.patch("kubectl-edit", "Secret/db", &json!({"data": {"A": encoded("live"), "C": encoded("live-key")}}));
    cluster.patch("kubectl-edit", "ConfigMap/settings", &json!({"data": {"token": planted("live-variable")}}));
    cluster.succeeds(&format!("plan {second} --release shop")).says(&["(hidden)", "prune Secret/earlier"]);
    for release in ["", "--release shop"] {
        hides(&cluster, 0, &format!("plan {second} {release}"), PLANS);
        hides(&cluster, 0, &format!("status {second} {release}"), BOTH);
    }
    hides(&cluster, 0, &format!("logs {second} --release shop"), BOTH);
    hides(&cluster, 0, &format!("rehearse {second} --report report.html"), BOTH);
    assert_clean("the report", &std::fs::read_to_string(cluster.path().join("report.html")).unwrap());
    assert_clean("snapshot", &cluster.succeeds("snapshot").to_string());
    hides(&cluster, 0, &format!("up {second} --release shop --yes"), &["json"]);
    assert_no_hashes(&cluster);

    for command in ["status", "logs", "history"] {
        hides(&cluster, 0, &format!("{command} --release shop"), BOTH);
    }
    hides(&cluster, 0, "rollback --release shop --yes", &["json"]);
    let talkative = failing_job("smoke")
        .replace("failing", "$A $B $C")
        .replace("name: main,", "name: main, envFrom: [{secretRef: {name: db}}],");
    hides(&cluster, 1, &format!("up {} --release shop --yes", version(&cluster, 2, &talkative)), &["json"]);
    hides(&cluster, 0, "down --release shop --yes", &["json"]);
}

#[test]
fn a_secret_in_the_error_text_of_the_server_is_hidden() {
    let cluster = Cluster::new("echoed", &[("main.tf", ECHOED)]);
    let sources = format!("main.tf --var token={}", planted("echoed!"));
    hides(&cluster, 1, &format!("check {sources}"), CHECKS);
    hides(&cluster, 1, &format!("plan {sources}"), PLANS);
    // Otherwise the check speaks first.
    cluster.write("skeg.toml", "check.allow = ['api/invalid']");
    cluster.fails(&format!("plan {sources}"), &["\"(hidden)\""]);
    hides(&cluster, 1, &format!("plan {sources}"), PLANS);
    hides(&cluster, 1, &format!("up {sources} --yes"), BOTH);
}

#[test]
fn a_secret_in_the_plan_of_a_delete_or_a_replacement_is_hidden() {
    let cluster = Cluster::new("deleted-secret", &[]);
    let frozen = |name| secret("db", &format!("immutable: true, stringData: {{key: {}}}", planted(name)));
    let applied = json!({"stringData": {"key": planted("live")}}).to_string();
    let copy = format!("annotations: {{kubectl.kubernetes.io/last-applied-configuration: '{applied}'}}");
    cluster.create_all("kubectl-client-side-apply", &with_metadata(&frozen("live"), &copy));
    cluster.with(&[&frozen("string-1")]);
    hides(&cluster, 1, "plan app.yaml --release shop", PLANS);
    hides(&cluster, 0, "plan app.yaml --release shop --replace", PLANS);
    hides(&cluster, 0, "up app.yaml --release shop --replace --yes", &["json"]);
    hides(&cluster, 2, "down --release shop", BOTH);
    hides(&cluster, 0, "down app.yaml --yes", &["json"]);
}

fn assert_no_hashes(cluster: &Cluster) {
    let mut contents = cluster.contents();
    contents.retain(|name, _| !name.starts_with("Secret/"));
    let text = json!(contents).to_string();
    assert!(text.contains("skeg.dev/config-version"), "the change of the Secret has left its mark");
    for form in NAMES.into_iter().flat_map(|name| [planted(name), encoded(name)]) {
        for hash in [&md5::Md5::digest(&form)[..], &sha1::Sha1::digest(&form), &sha2::Sha256::digest(&form)] {
            let hex = hash[..4].iter().fold(String::new(), |mut hex, byte| {
                _ = write!(hex, "{byte:02x}");
                hex
            });
            assert!(!text.contains(&hex) && !text.contains(&BASE64_STANDARD.encode(&hash[..6])), "{form} in {text}");
        }
    }
}
