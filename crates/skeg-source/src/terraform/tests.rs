//! What a module leaves in the bundle that `render` does not show: places, order and directives.

use std::time::Duration;

use skeg_model::{Directives, FieldPath, Wait, WaitFor, path};

use crate::{Bundle, Inputs, load};

const BODY: &str = r#"yaml_body = "{apiVersion: v1, kind: Pod, metadata: {name: a, labels: {a.b/c: d}}}""#;
const TEMPLATE: &str = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\ndata:\n%{ for key in [\"x\", \"z\"] ~}\n  ${key}: ${value}\n%{ endfor ~}\n  last: MARK\n";
const DOCUMENTS: &str = "apiVersion: v1\nkind: Pod\nmetadata: {name: p, namespace: ns}\n---\n# nothing\n---\napiVersion: networking.k8s.io/v1\nkind: Ingress\nmetadata: {name: i}\ndata: {last: MARK}\n";

const CHILD: &str = r#"
variable "in" { default = "" }
resource "kubectl_manifest" "first" { yaml_body = "{apiVersion: v1, kind: Pod, metadata: {name: first}}" }
resource "kubectl_manifest" "second" { yaml_body = "{apiVersion: v1, kind: Pod, metadata: {name: second${var.in}}}" }
output "first" { value = kubectl_manifest.first.name }
"#;

pub(super) fn bundle(module: &str) -> Bundle {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("child")).unwrap();
    std::fs::write(folder.path().join("child/main.tf"), CHILD).unwrap();
    for (name, text) in [("main.tf", module), ("map.tftpl", TEMPLATE), ("two.yaml", DOCUMENTS)] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let loaded = load(&Inputs { paths: vec![folder.path().into()], ..Inputs::default() });
    assert!(!loaded.findings.iter().any(skeg_diagnostic::Finding::is_error), "{module}\n{:?}", loaded.findings);
    loaded.bundle
}

/// The resource `a` with one argument, beside `others`.
fn resource(kind: &str, argument: &str, others: &str) -> Bundle {
    bundle(&format!("resource \"{kind}_manifest\" \"a\" {{\n{argument}\n}}\n{others}"))
}

#[test]
fn a_field_points_at_where_it_was_written() {
    let head = "yaml_body = <<-Y\n  apiVersion: v1\n  kind: ConfigMap\n  data:\n    ";
    let others = r#"
        data "kubectl_path_documents" "it" { pattern = "./t*.yaml" }
        data "kubectl_file_documents" "it" { content = file("two.yaml") }"#;
    for (kind, argument, written) in [
        ("kubectl", &*format!("{head}first: ${{1}}\n    last: MARK\n  Y"), "MARK"),
        ("kubectl", &format!("{head}last: v${{upper(\"é\")}}\n  Y"), "v${upper(\"é\")}"),
        ("kubectl", &format!("{head}${{indent(2, yamlencode({{ a = 1, last = \"MARK\" }}))}}\n  Y"), "\"MARK\""),
        ("kubectl", r#"yaml_body = replace(templatefile("map.tftpl", { value = 1 }), "x", "long")"#, "MARK"),
        ("kubectl", r#"yaml_body = split("---", file("two.yaml"))[2]"#, "MARK"),
        ("kubectl", "yaml_body = data.kubectl_path_documents.it.documents[1]", "MARK"),
        (
            "kubectl",
            r#"yaml_body = data.kubectl_file_documents.it.manifests["/apis/networking.k8s.io/v1/ingresses/i"]"#,
            "MARK",
        ),
        ("kubectl", r#"yaml_body = jsonencode({ apiVersion = "v1", kind = "A", data = { last = 1 + 1 } })"#, "1 + 1"),
        (
            "kubernetes",
            r#"manifest = merge({ apiVersion = "v1", kind = "A" }, { data = { last = "MARK" } })"#,
            "\"MARK\"",
        ),
        ("kubernetes", r#"manifest = yamldecode(templatefile("map.tftpl", { value = 1 }))"#, "MARK"),
        ("kubernetes", r#"manifest = provider::kubernetes::manifest_decode_multi(file("two.yaml"))[1]"#, "MARK"),
    ] {
        let bundle = resource(kind, argument, others);
        let span = bundle.locate(0, &path!["data", "last"]).value;
        assert_eq!(bundle.files.get(span.file).slice(span), written, "{argument}");
    }
}

#[test]
fn only_the_fields_that_hold_a_sensitive_value_are_sensitive() {
    let variable = "variable \"token\" {\nsensitive = true\ndefault = \"swordfish\"\n}";
    let object = r#"{ apiVersion = "v1", kind = "A", data = { x = upper(var.token), y = 1, z = var.token } }"#;
    let (parts, whole) = ("data.x data.z", "data");
    for (kind, argument, expected) in [
        ("kubectl", r#"yaml_body = trimspace(templatefile("map.tftpl", { value = var.token }))"#, parts),
        ("kubectl", &format!("yaml_body = yamlencode({object})"), parts),
        ("kubectl", &format!("yaml_body = jsonencode({object})"), parts),
        ("kubectl", &format!("yaml_body = base64decode(base64encode(yamlencode({object})))"), whole),
        ("kubernetes", &format!("manifest = {object}"), parts),
        ("kubernetes", &format!("manifest = yamldecode(yamlencode({object}))"), whole),
    ] {
        let bundle = resource(kind, argument, variable);
        let fields: Vec<_> = bundle.manifests[0].directives.sensitive_fields.iter().map(FieldPath::to_string).collect();
        assert_eq!(fields.join(" "), expected, "{argument}");
        assert_eq!(bundle.redactor().redact("swordfish"), skeg_model::MASK);
    }
}

#[test]
fn order_passes_through_blocks_without_objects() {
    let bundle = bundle(&format!(
        r#"resource "kubectl_manifest" "first" {{ {BODY} }}
        resource "kubectl_manifest" "none" {{
          count = 0
          depends_on = [kubectl_manifest.first]
        }}
        resource "time_sleep" "pause" {{ depends_on = [kubectl_manifest.none] }}
        locals {{ pause = time_sleep.pause.id }}
        resource "kubectl_manifest" "last" {{
          count = length([local.pause, 2])
          {BODY}
        }}"#
    ));
    let [first, a, b] = [0, 1, 2].map(|index| &bundle.manifests[index].directives);
    assert_eq!(*a.after, [first.group.clone().unwrap()]);
    assert!(a == b && a.group != first.group && first.after.is_empty());
}

#[test]
fn arguments_become_directives() {
    let directives = |bundle: &Bundle| Directives { group: None, ..bundle.manifests[0].directives.clone() };
    let ready = WaitFor::Condition { kind: "Ready".into(), status: "True".into() };
    let address = WaitFor::Matches { field: path!["status", "ips", 0], pattern: "^10".into() };
    let shared = Directives { force_conflicts: true, timeout: Some(Duration::from_secs(90)), ..Directives::default() };
    let kubectl = r#"
        override_namespace = "moved"
        sensitive_fields = ["metadata.labels.a.b/c"]
        ignore_fields = ["spec.containers.0.image"]
        force_new = true
        force_conflicts = true
        apply_only = true
        timeouts { update = "1m30s" }
        wait_for {
          field {
            key = "status.ips.[0]"
            value = "^10"
            value_type = "regex"
          }
          dynamic "condition" {
            for_each = { Ready = "True" }
            content {
              type = condition.key
              status = condition.value
            }
          }
        }"#;
    let bundle = resource("kubectl", &format!("{BODY}{kubectl}"), "");
    assert_eq!(bundle.manifests[0].object.namespace(), "moved");
    let expected = Directives {
        wait: Wait::For(vec![address.clone(), ready]),
        sensitive_fields: vec![path!["metadata", "labels", "a.b/c"]],
        ignored_fields: vec![path!["spec", "containers", 0, "image"]],
        replace: skeg_model::Replace::OnChange,
        never_delete: true,
        ..shared.clone()
    };
    assert_eq!(directives(&bundle), expected);
    assert_eq!(directives(&resource("kubectl", &format!("{BODY}\nwait_for_rollout = false"), "")).wait, Wait::Skip);

    let kubernetes = r#"manifest = { apiVersion = "v1", kind = "A" }
        field_manager { force_conflicts = true }
        timeouts { create = "90s" }
        wait { fields = { "status.ips[0]" = "^10" } }"#;
    assert_eq!(
        directives(&resource("kubernetes", kubernetes, "")),
        Directives { wait: Wait::For(vec![address]), ..shared }
    );
}

#[test]
fn order_crosses_modules_and_does_not_grow_with_their_instances() {
    let bundle = bundle(
        r#"module "a" {
          source = "./child"
          count = 50
        }
        module "b" {
          source = "./child"
          count = 50
          in = module.a[count.index].first
        }
        module "c" {
          source = "./child"
          depends_on = [module.b]
        }"#,
    );
    let short = |group: &skeg_model::Str| {
        group.split(' ').next().unwrap().replace("module.", "").replace("kubectl_manifest.", "")
    };
    let line = |it: &Directives| {
        format!("{}: {}", short(it.group.as_ref().unwrap()), it.after.iter().map(short).collect::<Vec<_>>().join(" "))
    };
    let lines: std::collections::BTreeSet<_> = bundle.manifests.iter().map(|it| line(&it.directives)).collect();
    let expected = [
        "a.first: ",
        "a.second: ",
        "b.first: ",
        "b.second: a.first",
        "c.first: b.first b.second",
        "c.second: b.first b.second",
    ];
    assert_eq!((bundle.manifests.len(), Vec::from_iter(lines)), (202, expected.map(String::from).to_vec()));
}

#[test]
fn lifecycle_becomes_directives() {
    let object = r#"manifest = { apiVersion = "v1", kind = "A", metadata = { name = "a", labels = {} }, spec = {} }"#;
    let whole = vec![path!["spec"], path!["metadata", "labels"]];
    for (kind, body, ignored, expected) in [
        (
            "kubernetes",
            object,
            r#"[manifest.spec.a[0]["b.c"], "manifest.spec.d", wait]"#,
            vec![path!["spec", "a", 0, "b.c"], path!["spec", "d"]],
        ),
        ("kubernetes", object, "[manifest]", whole.clone()),
        ("kubernetes", object, "all", whole),
        ("kubectl", BODY, "[yaml_body]", vec![path!["metadata", "labels"]]),
    ] {
        let lifecycle = format!(
            "lifecycle {{\nignore_changes = {ignored}\nprevent_destroy = true\ncreate_before_destroy = true\n}}"
        );
        let bundle = resource(kind, &format!("{body}\n{lifecycle}"), "");
        let directives = &bundle.manifests[0].directives;
        assert_eq!((&directives.ignored_fields, directives.never_delete), (&expected, true), "{ignored}");
    }
}

#[test]
fn ignored_arguments_of_a_typed_resource_become_fields() {
    let bundle = bundle(
        r#"resource "kubernetes_deployment_v1" "a" {
          metadata { name = "a" }
          lifecycle {
            ignore_changes = [
              metadata[0].annotations["a.b/c"], metadata.0.name, spec[0].replicas, wait_for_rollout,
              spec[0].template[0].spec[0].container[1].image, spec[0].template[0].spec[0].init_container,
            ]
          }
        }"#,
    );
    let pod = path!["spec", "template", "spec"];
    let expected = [
        path!["metadata", "annotations", "a.b/c"],
        path!["spec", "replicas"],
        pod.join(&path!["containers", 1, "image"]),
        pod.child("initContainers"),
    ];
    assert_eq!(bundle.manifests[0].directives.ignored_fields, expected);
}
