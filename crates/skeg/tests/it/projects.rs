//! Folders, `skeg.toml` and variables.

use insta::assert_snapshot;

use crate::harness::Sandbox;

fn config(name: &str) -> String {
    format!("apiVersion: v1\nkind: ConfigMap\nmetadata: {{name: {name}}}\n")
}

fn names(sandbox: &Sandbox, arguments: &str) -> Vec<String> {
    let list = sandbox.run(&format!("render --format json {arguments}")).json();
    list["items"].as_array().unwrap().iter().map(|item| item["metadata"]["name"].as_str().unwrap().into()).collect()
}

#[test]
fn passes_over_what_is_no_manifest_and_says_so() {
    let sandbox = Sandbox::new(&[
        ("app/b.yml", &config("b")),
        ("app/a/deep.yaml", &config("a")),
        ("app/values.yaml", "kind: Deployment\nreplicas: 2\n"),
        ("app/workflow.yaml", "on: push\njobs: {a: 1, a: 2}\n"),
        ("app/empty.yaml", "# nothing yet\n"),
        ("app/README.md", "text"),
        ("app/.cache/old.yaml", &config("old")),
    ]);
    assert_snapshot!(sandbox.run("render app"));
    assert_eq!(sandbox.run("render app/values.yaml").status, 1, "a file that is named must hold objects");
}

#[test]
fn a_slip_does_not_make_a_manifest_pass_for_something_else() {
    for text in ["apiversion: v1\nkind: Pod\nmetadata: {}\n", "apiVersion: v1\n kind: Pod\n", "[{kind: a, spec: b}]"] {
        assert_eq!(Sandbox::new(&[("a.yaml", text)]).run("render .").status, 1, "{text}");
    }
}

#[test]
fn reads_each_file_once() {
    let sandbox = Sandbox::new(&[("app/a.yaml", &config("a"))]);
    #[cfg(unix)]
    std::os::unix::fs::symlink(".", sandbox.path().join("app/loop")).unwrap();
    assert_eq!(names(&sandbox, "app app/a.yaml ./app/../app"), ["a"]);
}

#[test]
fn a_project_lists_its_sources() {
    let sandbox = Sandbox::new(&[
        ("skeg.toml", "sources = ['base']\n[env.prod]\nsources = ['base', 'prod.yaml']\n"),
        ("base/a.yaml", &config("a")),
        ("base/inner/skeg.toml", "sources = ['b.yaml']\n[env.prod]\n"),
        ("base/inner/b.yaml", &config("b")),
        ("base/inner/unlisted.yaml", &config("unlisted")),
        ("prod.yaml", &config("prod")),
    ]);
    for arguments in ["", ".", "skeg.toml"] {
        assert_eq!(names(&sandbox, arguments), ["a", "b"]);
    }
    assert_eq!(names(&sandbox, "--env prod"), ["prod", "a", "b"]);
    assert_eq!(names(&sandbox, "prod.yaml"), ["prod"]);
}

#[test]
fn explains_the_faults_of_a_project() {
    let runs = [
        ("relase = 'web'\n", ""),
        ("sources = 'deploy'\n", ""),
        ("sources = ['absent']\n", ""),
        ("[env.production]\n", "--env productoin"),
        ("[vars]\nreplicas = 2\n", "--var mode=solo"),
    ];
    let run = |(text, arguments)| Sandbox::new(&[("skeg.toml", text)]).run(&format!("render {arguments}")).to_string();
    assert_snapshot!(runs.map(run).concat());
}

#[test]
fn needs_a_path_or_a_project() {
    let sandbox = Sandbox::new(&[("a.yaml", &config("a"))]);
    assert_snapshot!(
        ["render", "render a.yaml --env prod", "render --var a"].map(|it| sandbox.run(it).to_string()).concat()
    );
}

#[test]
fn a_project_saved_on_windows_gives_the_same_values() {
    let module = r#"variable "text" {}
    resource "kubernetes_config_map" "a" {
      metadata { name = "a" }
      data = { text = var.text }
    }"#;
    let sandbox = Sandbox::new(&[("main.tf", module)]);
    for quotes in ["'''", r#"""""#] {
        let project = format!("\u{feff}[vars]\r\ntext = {quotes}\r\none\r\ntwo{quotes}\r\n");
        for bytes in [project.clone().into_bytes(), project.encode_utf16().flat_map(u16::to_le_bytes).collect()] {
            sandbox.write("skeg.toml", bytes);
            let run = sandbox.run("render --format json");
            assert!(run.stdout.contains(r#""one\ntwo""#), "{run}");
        }
    }
}
