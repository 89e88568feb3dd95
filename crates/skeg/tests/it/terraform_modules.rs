//! Whole Terraform projects: modules, the other kinds of file, and `lifecycle`.

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::harness::Sandbox;

/// A ConfigMap whose name and `data` are the expressions.
pub(crate) fn config(name: &str, data: &str, more: &str) -> String {
    let label: String = name.chars().filter(char::is_ascii_alphabetic).collect();
    format!(
        "resource \"kubernetes_manifest\" \"{label}\" {{\n  manifest = {{\n    apiVersion = \"v1\"\n    kind = \
         \"ConfigMap\"\n    metadata = {{ name = {name} }}\n    data = {data}\n  }}\n{more}\n}}\n"
    )
}

/// The `data` of each rendered object, by its name.
pub(crate) fn data(sandbox: &Sandbox, arguments: &str) -> Value {
    let run = sandbox.run(&format!("render --format json {arguments}"));
    assert_eq!(run.status, 0, "{run}");
    let entry = |item: &Value| (item["metadata"]["name"].as_str().unwrap().to_owned(), item["data"].clone());
    Value::Object(run.json()["items"].as_array().unwrap().iter().map(entry).collect())
}

#[test]
fn values_pass_through_nested_and_repeated_modules() {
    let root = r#"
module "team" {
  source   = "../../modules/team"
  for_each = { a = 2, b = 0 }
  name     = each.key
  size     = each.value
}
"#;
    let team = r#"
variable "name" {}
variable "size" { type = number }
module "member" {
  source = "./member"
  count  = var.size
  name   = "${var.name}-${count.index}"
}
output "members" { value = module.member[*].name }
output "size" { value = var.size }
"#;
    let member = "variable \"name\" {}\noutput \"name\" { value = upper(var.name) }\n".to_owned()
        + &config("var.name", "{ path = path.module, text = file(\"${path.module}/text\") }", "");
    let all =
        "{ a = join(\",\", module.team[\"a\"].members), b = module.team.b.size, all = jsonencode(module.team.b) }";
    let sandbox = Sandbox::new(&[
        ("envs/prod/main.tf", &(root.to_owned() + &config("\"all\"", all, ""))),
        ("modules/team/main.tf", team),
        ("modules/team/member/main.tf", &member),
        ("modules/team/member/text", "hello"),
    ]);
    let own = json!({"path": "../../modules/team/member", "text": "hello"});
    let expected =
        json!({"a-0": own, "a-1": own, "all": {"a": "A-0,A-1", "b": "0", "all": r#"{"members":[],"size":0}"#}});
    assert_eq!(data(&sandbox, "envs/prod"), expected);
    assert_eq!(data(&sandbox, "."), expected, "a module that is called is no root");
}

#[test]
fn only_what_is_needed_is_evaluated_so_modules_may_feed_each_other() {
    let root = "module \"a\" {\nsource = \"./m\"\nin = module.b.own\n}\nmodule \"b\" {\nsource = \"./m\"\nin = module.a.own\n}\n";
    let module = r#"
variable "in" {}
resource "cloud_thing" "broken" { count = [][0] }
output "broken" { value = cloud_thing.broken }
output "own" { value = "own" }
output "echo" { value = var.in }
"#;
    let root =
        root.to_owned() + &config("\"it\"", "{ a = module.a.echo, b = module.b.echo }", "depends_on = [module.a]");
    let sandbox = Sandbox::new(&[("main.tf", &root), ("m/main.tf", module)]);
    assert_eq!(data(&sandbox, "."), json!({"it": {"a": "own", "b": "own"}}));
}

#[test]
fn reports_the_faults_of_modules() {
    let root = r#"module "stray" {
  source = "./m"
  sise   = 1
}
module "lacking" { source = "./m" }
module "large" {
  source = "./m"
  size   = 12
}
module "odd" {
  source = "./m"
  size   = 3
}
module "nowhere" { source = "./nowhere" }
module "ring" { source = "./ring" }
"#;
    let module = r#"variable "size" {
  validation {
    condition     = var.size < 10
    error_message = "the size must be below 10"
  }
}
output "half" {
  value = var.size / 2
  precondition {
    condition     = var.size % 2 == 0
    error_message = "the size must be even"
  }
}
"#;
    let used = "[module.stray.half, module.lacking.half, module.large.half, module.odd.half, module.odd.hafl]";
    let sandbox = Sandbox::new(&[
        ("main.tf", &(root.to_owned() + &config("\"it\"", used, ""))),
        ("m/main.tf", module),
        ("ring/main.tf", "module \"again\" { source = \"../ring\" }\n"),
    ]);
    assert_snapshot!(sandbox.run("render ."));
}

#[test]
fn modules_that_multiply_meet_a_limit() {
    let sandbox = Sandbox::new(&[]);
    for level in 0..20 {
        let call = |name| format!("module \"{name}\" {{ source = \"../{}\" }}\n", level + 1);
        sandbox.write(&format!("{level}/main.tf"), call("a") + &call("b"));
    }
    assert!(sandbox.run("render 0").to_string().contains("more than 5000 calls of modules"));
}

#[test]
fn a_module_that_is_not_installed_is_never_dropped_in_silence() {
    let root = "module \"app\" {\n  source  = \"example/app/kubernetes\"\n  version = \"~> 1.2\"\n}\n".to_owned()
        + &config("\"it\"", "{ name = module.app.name }", "");
    let sandbox = Sandbox::new(&[("main.tf", &root)]);
    assert_snapshot!(format!("{}{}", sandbox.run("render ."), sandbox.run("check .")));
    assert_eq!(data(&sandbox, ". --leave module.app --var module.app.name=given"), json!({"it": {"name": "given"}}));
    assert_eq!(sandbox.run("render . --leave module.app,module.other --var module.app.name=a").status, 1);

    let install = |version: &str| {
        let source = "registry.example/example/app/kubernetes";
        let record = json!({"Key": "app", "Source": source, "Version": version, "Dir": ".terraform/modules/app"});
        sandbox.write(".terraform/modules/modules.json", json!({"Modules": [record]}).to_string());
    };
    let module = config("\"inner\"", "{}", "") + "output \"name\" { value = \"installed\" }";
    sandbox.write(".terraform/modules/app/main.tf", module);
    install("1.4.0");
    assert_eq!(data(&sandbox, "."), json!({"it": {"name": "installed"}, "inner": {}}));
    assert_eq!(data(&sandbox, ". --leave module.app"), json!({"it": {"name": "installed"}}));
    install("2.0.0");
    assert!(sandbox.run("render .").to_string().contains("is not installed"));
}

#[test]
fn a_provider_alias_is_passed_down() {
    let call = |name: &str, providers: &str| {
        format!("module \"{name}\" {{\nsource = \"./outer\"\nname = \"{name}\"\n{providers}\n}}\n")
    };
    let sandbox = Sandbox::new(&[
        ("main.tf", &(call("east", "providers = { kubernetes = kubernetes.east }") + &call("plain", ""))),
        (
            "outer/main.tf",
            "variable \"name\" {}\nmodule \"it\" {\nsource = \"../inner\"\nname = var.name\nproviders = { kubernetes.own = kubernetes }\n}",
        ),
        (
            "inner/main.tf",
            &("variable \"name\" {}\n".to_owned() + &config("var.name", "{}", "provider = kubernetes.own")),
        ),
    ]);
    assert!(sandbox.run("render .").to_string().contains("different providers"));
    assert_eq!(data(&sandbox, ". --provider-alias east"), json!({"east": {}}));
    assert_eq!(data(&sandbox, ". --provider-alias default"), json!({"plain": {}}));
}

#[test]
fn json_tofu_and_override_files_make_one_module() {
    let json = r#"{
  "//": "a comment",
  "variable": {"ports": {"type": "list(number)", "default": ["80"]}, "text": {"default": "${as.written}"}},
  "locals": [{"json": "${var.ports[0] + 1}"}, {"last": "json"}],
  "resource": {"kubectl_manifest": {"it": {
    "//": "a comment",
    "count": 0,
    "depends_on": ["kubernetes_manifest.it"],
    "yaml_body": "{apiVersion: v1, kind: ConfigMap, metadata: {name: json}, data: {text: '${var.text}'}}",
    "timeouts": {"create": "1m"},
    "wait_for": [{"dynamic": {"condition": {"for_each": ["Ready"], "content": {"type": "${condition.value}", "status": "True"}}}}],
    "lifecycle": {"ignore_changes": ["yaml_body"]}
  }}, "kubernetes_config_map_v1": {"typed": {"metadata": [{"//": "", "name": "typed"}], "data": {"a": "${local.json}"}}}}
}"#;
    let sandbox = Sandbox::new(&[
        ("a.tf.json", json),
        ("b.tf", "locals { which = \"tf\" }"),
        ("b.tofu", "locals { which = \"tofu\" }"),
        ("main.tf", &config("\"it\"", "{ json = local.json, which = local.which, last = local.last }", "")),
        ("a_override.tf", "locals { last = \"first\" }\nresource \"kubectl_manifest\" \"it\" { count = 1 }"),
        ("override.tf.json", r#"{"locals": {"last": "last"}}"#),
    ]);
    let expected = json!({"it": {"json": "81", "which": "tofu", "last": "last"}, "json": {"text": "${as.written}"}, "typed": {"a": "81"}});
    assert_eq!(data(&sandbox, "."), expected);
}

#[test]
fn an_override_replaces_all_blocks_of_a_kind_and_merges_a_lifecycle() {
    let base = r#"resource "kubernetes_service_v1" "it" {
  metadata { name = "it" }
  spec {
    port { port = 1 }
    port { port = 2 }
  }
  lifecycle {
    precondition {
      condition     = var.holds
      error_message = "it is kept"
    }
  }
}
variable "holds" { type = bool }
"#;
    let over = "resource \"kubernetes_service_v1\" \"it\" {\nspec {\nport { port = 3 }\n}\nlifecycle { prevent_destroy = true }\n}";
    let sandbox = Sandbox::new(&[("main.tf", base), ("override.tf", over)]);
    let service = &sandbox.run("render . --format json --var holds=true").json()["items"][0];
    let ports: Vec<_> = service["spec"]["ports"].as_array().unwrap().iter().map(|it| &it["port"]).collect();
    assert_eq!((&service["metadata"]["name"], ports), (&json!("it"), vec![&json!(3)]));
    assert!(sandbox.run("render . --var holds=false").to_string().contains("]: it is kept"));
}

#[test]
fn a_faulty_block_gives_no_further_findings() {
    let module = "resource \"kubernetes_pod_v1\" \"it\" {\nmetadata { name = \"it\" }\ncontainer {}\n}\n";
    let findings = &Sandbox::new(&[("main.tf", module)]).run("check . --format json").json()["findings"];
    assert_eq!((findings.as_array().unwrap().len(), &findings[0]["rule"]), (1, &json!("terraform/argument")));
}

#[test]
fn reports_the_faults_of_json_and_override_files() {
    let json = "{\"resource\": {\"kubectl_manifest\": {\"a\": {\n  \"yaml_body\": \"a: ${local.absent}\"\n}}}}\n";
    let overrides = "locals { new = 1 }\nresource \"kubectl_manifest\" \"a\" { depends_on = [a.b] }\n";
    let merged = Sandbox::new(&[("main.tf.json", json), ("override.tf", overrides)]).run("render .");
    let broken =
        Sandbox::new(&[("a.tf.json", "{\n  \"locals\": {,}\n}"), ("b.tf.json", "{\"locals\": 1}")]).run("render .");
    assert_snapshot!(format!("{merged}{broken}"));
}

#[test]
fn conditions_hold_or_are_left_to_terraform() {
    let run = |kind: &str, condition: &str| {
        let lifecycle =
            format!("lifecycle {{\n{kind} {{\ncondition = {condition}\nerror_message = \"it fails\"\n}}\n}}");
        let module = config("\"it\"", "{ a = \"b\" }", &lifecycle) + "resource \"cloud\" \"it\" {}";
        let run = Sandbox::new(&[("main.tf", &module)]).run("render .");
        (run.status, run.to_string().contains("]: it fails"))
    };
    assert_eq!(run("postcondition", "self.manifest.data.a == \"b\""), (0, false));
    assert_eq!(run("postcondition", "self.manifest.data.a == \"c\""), (1, true));
    assert_eq!(run("postcondition", "self.object.status.ready"), (0, false));
    assert_eq!(run("precondition", "cloud.it.ready"), (0, false));
    assert_eq!(run("precondition", "1 > 2"), (1, true));
}

#[test]
fn a_sensitive_value_stays_hidden_across_modules() {
    for (variable, output, argument) in [
        ("sensitive = true", "", "\"hunter2\""),
        ("", "sensitive = true", "\"hunter2\""),
        ("", "", "sensitive(upper(var.token))"),
    ] {
        let module = format!("variable \"in\" {{ {variable} }}\noutput \"out\" {{\nvalue = var.in\n{output}\n}}\n");
        let root = format!("variable \"token\" {{}}\nmodule \"m\" {{\nsource = \"./m\"\nin = {argument}\n}}\n")
            + &config("\"it\"", "tonumber(title(module.m.out))", "");
        let run = Sandbox::new(&[("main.tf", &root), ("m/main.tf", &module)]).run("check . --var token=hunter2");
        assert!(run.status == 1 && !run.to_string().to_lowercase().contains("hunter2"), "{run}");
    }
}
