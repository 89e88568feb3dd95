//! Terraform's parser and evaluator, and the resources that they make.

use std::path::Path;

use skeg_diagnostic::{Files, Finding};
use skeg_fuzz::{Texts, pick, run};
use skeg_terraform::Value;

use crate::seeds;

const PIECES: [&str; 40] = [
    "", " ", "\n", "\r\n", "\"", "\\", "\\u", "${", "%{", "$${", "~}", "}", "{", "[", "]", "(", ")", ",", ".", "...",
    "[*]", "?", ":", "=>", "-", "!", "==", "#", "/*", "<<-A\n", "\nA\n", "null", "é", "e\u{301}", "%", "%[9]", "$1",
    "/", "0", "a",
];

const MODULE: &str = r#"variable "apps" {
  type    = map(object({ ports = list(number), note = optional(string, "none") }))
  default = { web = { ports = [80, 443] } }
  validation {
    condition     = length(var.apps) > 0
    error_message = "Name one."
  }
}
locals {
  names = [for name, app in var.apps : "${name}-${app.note}" if app.note != ""]
}
resource "kubernetes_service_v1" "each" {
  for_each = var.apps
  metadata { name = each.key }
  spec {
    dynamic "port" {
      for_each = each.value.ports
      content {
        port = port.value
      }
    }
  }
}
resource "kubernetes_manifest" "counted" {
  count      = 2
  depends_on = [kubernetes_service_v1.each]
  manifest = yamldecode(<<-YAML
    apiVersion: v1
    kind: ConfigMap
    metadata: &named
      name: "${local.names[0]}-${count.index}"
    data: *named
    %{ if count.index == 1 }immutable: true%{ endif }
  YAML
  )
}
"#;

fn assert_placed(fault: &Finding, files: &Files, text: &str) {
    let fits = fault.span.is_some_and(|span| files.get(span.file).text.get(span.range()).is_some());
    assert!(fits, "{text}\n{fault:?}");
}

/// As the one value of a file of variables, which needs no module around it.
fn evaluate(expression: &str) -> Result<Value, Finding> {
    let files = Files::default();
    let outcome = skeg_terraform::read_variables(&files.add("a.tfvars", format!("it = {expression}\n")), &files);
    outcome.map(|mut entries| entries.swap_remove(0).value).inspect_err(|it| assert_placed(it, &files, expression))
}

#[test]
fn an_expression_has_one_value_wherever_it_stands_or_a_fault_with_a_place() {
    let cases = seeds::files("crates/skeg-terraform/tests/it", "txt").concat();
    let expressions = cases.split("\n=> ").filter_map(|part| Some(part.split_once('\n')?.1));
    // No case is to wander through the machine's files, and there are no blocks to refer to.
    let is_closed = |text: &&str| ["file", "path", "var.", "local."].iter().all(|word| !text.contains(word));
    let texts = Texts::new(expressions.filter(is_closed), &PIECES);
    run("Terraform expressions", 2000, |rng| {
        let expression = texts.draw(rng);
        let direct = evaluate(&format!("jsonencode(\n{expression}\n)"));
        let wrapped = evaluate(&format!("try(jsonencode([for _ in [0] : {{ a = (\n{expression}\n) }}][0].a), \"?\")"));
        match (&direct, &wrapped) {
            (Ok(direct), Ok(wrapped)) => assert_eq!(direct.text(), wrapped.text(), "{expression}"),
            (Err(fault), Ok(wrapped)) => assert_eq!(wrapped.text(), "?", "{expression}\n{fault:?}"),
            (_, Err(_)) => {}
        }
        if let Some(json) = direct.as_ref().ok().and_then(Value::as_str) {
            let again = evaluate(&format!("jsonencode(jsondecode(jsonencode(\n{expression}\n)))"));
            assert!(again.as_ref().map_or_else(|it| it.rule == "source/limit", |it| it.text() == json), "{expression}");
        }
        direct.is_ok()
    });
}

#[test]
fn a_module_gives_objects_with_places_or_a_fault_with_one() {
    let folder = tempfile::tempdir().unwrap();
    let load = |path: &Path, text: &str| {
        std::fs::write(path, text).unwrap();
        skeg_source::load(&skeg_source::Inputs { paths: vec![path.to_owned()], ..Default::default() })
    };
    let (path, files) = (folder.path().join("main.tf"), seeds::files("crates/skeg/tests/typed", "tf"));
    let blocks = files.iter().flat_map(|text| text.split("\nresource ")).map(|rest| format!("resource {rest}\n"));
    let blocks = blocks.map(|block| block.replace("var.name", "\"a\"").replace("local.namespace", "\"a\""));
    let blocks = blocks.filter(|block| !load(&path, block).findings.iter().any(Finding::is_error));
    let texts = [Texts::new(blocks, &PIECES), Texts::new([MODULE], &PIECES)];
    run("Terraform modules", 300, |rng| {
        let text = pick(rng, &texts).draw(rng);
        let skeg_source::Loaded { bundle, findings, .. } = load(&path, &text);
        findings.iter().filter(|it| it.is_error()).for_each(|fault| assert_placed(fault, &bundle.files, &text));
        for (index, manifest) in bundle.manifests.iter().enumerate() {
            for field in skeg_fuzz::places(&manifest.object) {
                assert_placed(&bundle.attach(Finding::error("", ""), index, &field), &bundle.files, &text);
            }
        }
        let objects =
            |bundle: &skeg_source::Bundle| bundle.manifests.iter().map(|it| it.object.clone()).collect::<Vec<_>>();
        assert_eq!(objects(&load(&path, &format!("# é\n\n{text}")).bundle), objects(&bundle), "{text}");
        !findings.iter().any(Finding::is_error)
    });
}
