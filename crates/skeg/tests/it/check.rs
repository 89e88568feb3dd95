//! `skeg check` and `skeg explain`.

use std::fs;
use std::path::Path;

use insta::assert_snapshot;
use skeg_check::catalogue::{self, SECTIONS};

use crate::harness::Sandbox;

const FLOATING: &str =
    "apiVersion: v1\nkind: Pod\nmetadata: {name: web}\nspec:\n  containers: [{name: web, image: web}]\n";

fn rules(sandbox: &Sandbox, arguments: &str) -> Vec<String> {
    let output = sandbox.run(&format!("check --format json {arguments}")).json();
    let describe =
        |it: &serde_json::Value| format!("{} {}", it["severity"].as_str().unwrap(), it["rule"].as_str().unwrap());
    output["findings"].as_array().unwrap().iter().map(describe).collect()
}

fn in_repository(path: &str) -> std::path::PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

/// A case breaks the rule that it is named for. Each line `# quiet: OLD => NEW && ...` at its end makes a near miss.
#[test]
fn each_rule_finds_its_fault_and_passes_its_near_misses() {
    let section = catalogue::find("duplicate/object").unwrap().0;
    for rule in section.rules {
        let name = rule.name.replace('/', ".");
        let case = fs::read_to_string(in_repository(&format!("crates/skeg/tests/it/rules/{name}.yaml"))).unwrap();
        let (source, near_misses) = case.split_once("# quiet: ").unwrap();
        let sandbox = Sandbox::new(&[("app.yaml", source)]);
        let found = rules(&sandbox, "app.yaml");
        assert!(!found.is_empty() && found.iter().all(|it| it.ends_with(rule.name)), "{name}: {found:?}");
        assert_snapshot!(name.as_str(), sandbox.run("check app.yaml"));
        for edits in near_misses.split("# quiet: ") {
            let edited = edits.trim_end().split(" && ").fold(source.to_owned(), |text, edit| {
                let (old, new) = edit.split_once(" =>").unwrap();
                text.replace(old, &new.strip_prefix(' ').unwrap_or(new).replace("\\n", "\n"))
            });
            sandbox.write("app.yaml", edited);
            assert_eq!(rules(&sandbox, "app.yaml"), [""; 0], "{name} with {edits}");
        }
    }
}

#[test]
fn an_unset_namespace_is_the_targets() {
    let named = "---\n{apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: shop}}\n";
    let sandbox = Sandbox::new(&[("a.yaml", &format!("{named}{}", named.replace(", namespace: shop", "")))]);
    assert_eq!(rules(&sandbox, "a.yaml"), [""; 0]);
    assert_eq!(rules(&sandbox, "a.yaml -n shop"), ["error duplicate/object"]);
}

#[test]
fn says_nothing_that_only_follows_from_another_error() {
    let service = "{apiVersion: v1, kind: Service, metadata: {name: a}, spec: {selector: {a: b}, ports: [{port: 1}]}}";
    let sandbox =
        Sandbox::new(&[("service.yaml", service), ("pod.yaml", &FLOATING.replace("web}\n", "web, label: {a: b}}\n"))]);
    assert_eq!(rules(&sandbox, "."), ["error api/unknown-field"]);
    sandbox.write("pod.yaml", FLOATING.replace("}]", ""));
    assert_eq!(rules(&sandbox, "."), ["error yaml/syntax"]);
}

#[test]
fn each_project_allows_and_denies_for_its_own_objects() {
    let excused =
        FLOATING.replace("{name: web}", "{name: c, annotations: {skeg.dev/allow: 'port/probe, image/floating-tag'}}");
    let sandbox = Sandbox::new(&[
        ("a/skeg.toml", "[check]\nallow = ['image/floating-tag']\n[env.prod.check]\nallow = []"),
        ("a/pod.yaml", &FLOATING.replace("{name: web}", "{name: a}")),
        ("b/skeg.toml", "check.deny = ['image/floating-tag']"),
        ("b/pod.yaml", FLOATING),
        ("b/excused.yaml", &excused),
    ]);
    assert_eq!(rules(&sandbox, "a"), [""; 0]);
    assert_eq!(rules(&sandbox, "a --env prod"), ["warning image/floating-tag"]);
    assert_eq!(rules(&sandbox, "a b"), ["error image/floating-tag"]);
    assert_eq!(sandbox.run("check b").status, 1);
}

#[test]
fn refuses_rule_names_that_would_do_nothing() {
    let settings = "[check]\nallow = ['claim/shard', 'yaml/syntax', 'port/probe']\ndeny = ['port/probe']";
    let pod = FLOATING.replace("{name: web}", "{name: web, annotations: {skeg.dev/allow: floating-tag}}");
    assert_snapshot!(Sandbox::new(&[("skeg.toml", settings), ("pod.yaml", &pod)]).run("check"));
}

#[test]
fn every_format_escapes_and_hides_secrets() {
    let secret = "---\n{apiVersion: v1, kind: Secret, metadata: {name: a}, stringData: {token: hunter2hunter2}}\n";
    let pod = FLOATING.replace("image: web", r#"image: "100%[a]\n::b/hunter2hunter2""#);
    let sandbox = Sandbox::new(&[("deploy/a, b.yaml", &format!("{pod}{secret}{secret}"))]);
    for format in ["text", "json", "sarif", "github"] {
        let run = sandbox.run(&format!("check deploy --format {format}"));
        assert!(!run.to_string().contains("hunter2"), "{run}");
        if matches!(format, "json" | "sarif") {
            assert!(run.json().is_object());
        }
        assert_snapshot!(format!("format_{format}"), run.to_string().replace(env!("CARGO_PKG_VERSION"), "VERSION"));
    }
}

#[test]
fn counts_columns_in_characters_on_a_long_line() {
    let start = format!(
        r#"{{"apiVersion":"v1","kind":"ConfigMap","metadata":{{"name":"a"}},"data":{{"a":"{}","b":"#,
        "é".repeat(3000)
    );
    let output = Sandbox::new(&[("a.json", &format!("\n{start}1}}}}"))]).run("check a.json -o json").json();
    assert_eq!(output["findings"][0]["line"], 2);
    assert_eq!(output["findings"][0]["column"], start.chars().count() + 1);
}

#[test]
fn a_path_for_crds_must_have_some() {
    let sandbox = Sandbox::new(&[("pod.yaml", FLOATING)]);
    assert_snapshot!(sandbox.run("check pod.yaml --crds pod.yaml"), @r"
    exit 1
    ----- stderr
    error[source/no-crds]: pod.yaml has no CustomResourceDefinition
    ");
}

#[test]
fn render_refuses_mistyped_metadata_and_nothing_else() {
    let source = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: a\n  labels: {canary: yes, tier: 1}\n";
    let sandbox = Sandbox::new(&[("a.yaml", source)]);
    let rendered = sandbox.run("render a.yaml");
    assert!(rendered.status == 1 && rendered.stderr.contains("api/wrong-type"), "{rendered}");
    assert_eq!(rendered.to_string(), sandbox.run("check a.yaml").to_string());
    sandbox.write("a.yaml", "{apiVersion: v1, kind: ConfigMap, metadata: {name: A_, label: 1}, data: {a: 1}}");
    assert_eq!(sandbox.run("render a.yaml").status, 0);
}

#[test]
#[cfg(feature = "nickel")]
fn the_examples_are_clean() {
    for example in
        fs::read_dir(in_repository("examples")).unwrap().map(|it| it.unwrap().path()).filter(|it| it.is_dir())
    {
        let sandbox = Sandbox::new(&[]);
        let run = crate::harness::Run::of(sandbox.command("check -o json").arg(example), "");
        assert_eq!(run.stdout, "{\"findings\":[]}\n");
    }
}

#[test]
fn explains_a_rule_or_suggests_one() {
    let sandbox = Sandbox::new(&[]);
    assert_snapshot!(format!("{}{}", sandbox.run("explain claim/surge"), sandbox.run("explain claim/serge")));
    assert!(sandbox.run("explain").stdout.contains("  rollout/crash-loop "));
}

#[test]
fn the_page_of_rules_is_current() {
    let page = fs::read_to_string(in_repository("docs/rules.md")).unwrap();
    let generated = Sandbox::new(&[]).run("explain --markdown").stdout;
    assert!(page == generated, "run `cargo run --bin skeg -- explain --markdown > docs/rules.md`");
}

#[test]
fn the_catalogue_has_every_rule_that_the_code_names() {
    let areas: Vec<_> = SECTIONS.iter().flat_map(|it| it.rules).filter_map(|it| it.name.split('/').next()).collect();
    let is_rule = |text: &&str| {
        text.split_once('/').is_some_and(|(area, fault)| {
            areas.contains(&area) && !fault.is_empty() && fault.chars().all(|c| c.is_ascii_lowercase() || c == '-')
        })
    };
    let mut named = 0;
    for folder in fs::read_dir(in_repository("crates")).unwrap() {
        let files = walkdir::WalkDir::new(folder.unwrap().path().join("src")).into_iter().map(Result::unwrap);
        for file in files.filter(|file| file.path().extension().is_some_and(|it| it == "rs")) {
            for name in fs::read_to_string(file.path()).unwrap().split('"').filter(is_rule) {
                assert!(
                    catalogue::find(name).is_ok(),
                    "add `{name}` of {} to skeg-check's catalogue",
                    file.path().display()
                );
                named += 1;
            }
        }
    }
    assert!(named > areas.len(), "the search found only the catalogue itself");
}
