//! Kustomizations and charts, with scripts in the place of the tools. The real ones are run on the lab.

use std::os::unix::fs::PermissionsExt;

use insta::assert_snapshot;
use serde_json::json;

use crate::harness::{Run, Sandbox};
use crate::releases::cluster::Cluster;
use crate::releases::manifests::{config, job, web};

const CHART: (&str, &str) = ("shop/Chart.yaml", "apiVersion: v2\nname: store\nversion: 1.0.0\n");
/// Notes its arguments and its input, and prints the file `rendered`.
const ECHO: &str = r#"printf '%s\n' "$@" > arguments.$$; /bin/cat > input.$$
/bin/mv arguments.$$ arguments; /bin/mv input.$$ input; /bin/cat rendered"#;
/// Renders a ConfigMap that is named after the folder.
const NAMING: &str = r#"for last; do :; done; echo "{apiVersion: v1, kind: ConfigMap, metadata: {name: ${last##*/}}}""#;

impl Sandbox {
    pub(crate) fn install(&self, tool: &str, script: &str) -> &Self {
        self.write(&format!(".git/bin/{tool}"), format!("#!/bin/sh\n{script}\n"));
        std::fs::set_permissions(self.path().join(".git/bin").join(tool), PermissionsExt::from_mode(0o755)).unwrap();
        self
    }

    /// skeg, with only the tools that were installed here.
    pub(crate) fn with_tools(&self, arguments: &str) -> Run {
        Run::of(self.command(arguments).env("PATH", self.path().join(".git/bin")), "")
    }

    fn names(&self, arguments: &str) -> Vec<String> {
        let list = self.with_tools(&format!("render -o json {arguments}")).json();
        list["items"].as_array().unwrap().iter().map(|it| it["metadata"]["name"].as_str().unwrap().into()).collect()
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path().join(name)).unwrap()
    }
}

fn hook(document: &str, events: &str, weight: i32) -> String {
    let annotations = format!("annotations: {{helm.sh/hook: '{events}', helm.sh/hook-weight: '{weight}'}}");
    crate::releases::manifests::with_metadata(document, &annotations)
}

#[test]
fn says_which_tool_to_install() {
    let sandbox = Sandbox::new(&[CHART, ("overlay/kustomization.yaml", "resources: []\n"), ("packed.tgz", "")]);
    assert_snapshot!(sandbox.with_tools("render . packed.tgz"));
}

#[test]
fn prefers_kustomize_to_kubectl() {
    let sandbox = Sandbox::new(&[("-odd/Kustomization", ""), ("rendered", "")]);
    let folder = sandbox.path().canonicalize().unwrap().join("-odd");
    for (tool, verb) in [("kubectl", "kustomize"), ("kustomize", "build")] {
        assert_eq!(sandbox.install(tool, ECHO).with_tools("render -- -odd").status, 0);
        assert_eq!(sandbox.read("arguments"), format!("{verb}\n{}\n", folder.display()));
    }
}

#[test]
fn renders_only_the_outermost_and_leaves_the_choice_of_an_overlay() {
    let sandbox = Sandbox::new(&[
        ("app/base/kustomization.yaml", "resources: [web.yaml]"),
        ("app/base/web.yaml", &config("plain", "")),
        ("app/extra/kustomization.yaml", "kind: Component"),
        ("app/overlays/prod/kustomization.yaml", "resources: [../../base]"),
        ("shop/Chart.yaml", "{name: store, dependencies: [{name: part, repository: 'file://../part'}]}"),
        ("shop/charts/inner/Chart.yaml", "name: inner"),
        ("part/Chart.yaml", "name: part"),
        ("library/Chart.yaml", "{name: library, type: library}"),
    ]);
    sandbox.install("kustomize", NAMING).install("helm", NAMING);
    assert_eq!(sandbox.names("."), ["prod", "shop"]);
    assert_eq!(sandbox.names("app/base/kustomization.yaml part/Chart.yaml part"), ["base", "part"]);
    sandbox.write("app/overlays/staging/kustomization.yaml", "resources: [../../base]");
    assert_snapshot!(sandbox.with_tools("render app"));
    assert_eq!(sandbox.names("app/overlays/prod app/overlays/staging"), ["prod", "staging"]);
}

#[test]
fn a_part_is_not_read_as_plain_yaml() {
    let sandbox = Sandbox::new(&[
        CHART,
        ("shop/templates/a.yaml", &config("a", "")),
        ("shop/values.yaml", "kind: a"),
        ("app/kustomization.yaml", "{resources: [b.yaml], patches: [{path: patches/c.yaml}]}"),
        ("app/b.yaml", &config("b", "")),
        ("app/patches/c.yaml", &config("b", "")),
    ]);
    let parts = "shop/templates/a.yaml shop/templates shop/values.yaml app/b.yaml app/patches/c.yaml app/patches";
    assert_snapshot!(sandbox.with_tools(&format!("render {parts}")));
}

#[test]
fn a_resource_of_flux_is_no_kustomization() {
    let resource = "{apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: flux}}";
    assert_eq!(Sandbox::new(&[("kustomization.yaml", resource)]).names("."), ["flux"]);
}

#[test]
fn tells_helm_the_release_the_namespace_and_the_values() {
    let sandbox = Sandbox::new(&[
        CHART,
        ("shop/values.yaml", "{image: {tag: '', pull: a}, replicas: 1, resources: {}, a.b: false}"),
        (
            "skeg.toml",
            "sources = ['shop']\nvalues = ['all']\n[env.prod]\nrelease = 'live'\nnamespace = 'eu'\nvalues = ['prod']",
        ),
        ("all", "{one: all, two: all, image: {pull: b}}"),
        ("prod", "{two: prod, three: prod}"),
        ("a,b", "{three: null}"),
        ("rendered", ""),
    ]);
    sandbox.install("helm", ECHO);
    let variables = "--var image.tag=1.10 --var replicas=3 --var resources.limits.cpu=1 --var a.b=true";
    assert_eq!(sandbox.with_tools(&format!("render --env prod --values a,b {variables}")).status, 0);
    assert_snapshot!(sandbox.read("input"));
    let arguments = sandbox.read("arguments");
    for expected in ["--include-crds", "--namespace=eu", "--api-versions=policy/v1/PodDisruptionBudget", "--\nlive"] {
        assert!(arguments.contains(&format!("\n{expected}\n")), "{arguments}");
    }
    sandbox.with_tools("render");
    assert!(
        sandbox.read("arguments").contains("\n--namespace=default\n")
            && sandbox.read("arguments").contains("--\nstore\n")
    );
    sandbox
        .with_tools("render --var image.tags=1")
        .says(&["no source takes the variable `image.tags`", "`image.tag`?"]);
    sandbox.write("plain.yaml", config("a", ""));
    sandbox.with_tools("render plain.yaml --values all").says(&["exit 1", "`--values` is for Helm charts"]);
    sandbox.with_tools("render plain.yaml --state all").says(&["exit 1", "`--state` is for Terraform"]);
    sandbox.write("all", "password: hunter2: x\n");
    sandbox.with_tools("render").says(&["exit 1", "all:1:"]).omits("hunter2");
}

#[test]
fn places_findings_in_templates_only_as_far_as_is_sure() {
    let template = "apiVersion: v1\nkind: Service\nmetadata:\n  name: {{ .Release.Name }}\nspec:\n  typ: {{ .Values.type }}\n  {{- toYaml .Values.more | nindent 2 }}\n";
    let rendered = "---\n# Source: store/templates/a.yaml\napiVersion: v1\nkind: Service\nmetadata:\n  name: web\nspec:\n  typ: NodePort\n  selectr: {}\n  ports: [{port: 80}]\n  ports: [{port: 81}]\n";
    let sandbox = Sandbox::new(&[CHART, ("shop/templates/a.yaml", template), ("rendered", rendered)]);
    assert_snapshot!(sandbox.install("helm", ECHO).with_tools("check shop"));
    let github = sandbox.with_tools("check shop -o github");
    github.says(&["::error file=shop/templates/a.yaml,title="]).says(&["::error file=shop/templates/a.yaml,line=6,"]);
    let sarif = sandbox.with_tools("check shop -o sarif").json();
    let location = &sarif["runs"][0]["results"][0]["locations"][0]["physicalLocation"];
    assert_eq!(location, &json!({"artifactLocation": {"uri": "shop/templates/a.yaml"}}));
}

#[test]
fn the_tools_errors_have_their_places_and_no_secrets() {
    let sandbox = Sandbox::new(&[
        CHART,
        ("shop/templates/a.yaml", "kind: Secret\nstringData:\n  a: hunter2{{ fail }}\n"),
        ("app/kustomization.yaml", "{resources: [b.yaml], secretGenerator: [{literals: [a=swordfish]}]}"),
        ("app/b.yaml", "a: b\n c: d\n"),
    ]);
    let helm = r"Error: execution error at (store/templates/a.yaml:3:6): need x\n\nUse --debug flag to render";
    sandbox.install("helm", &format!("printf '{helm}' >&2; exit 1"));
    sandbox
        .install("kustomize", "echo 'Error: [a=swordfish] yaml: line 2: no mapping here in File: b.yaml' >&2; exit 1");
    assert_snapshot!(sandbox.with_tools("check ."));
}

#[test]
fn time_and_output_are_bounded() {
    let sandbox = Sandbox::new(&[("kustomization.yaml", "")]);
    sandbox.install("kustomize", "exec /bin/cat /dev/zero").with_tools("check .").says(&["more than 256 MiB"]);
    sandbox.install("kustomize", "exit 7").with_tools("check .").says(&["without a word", "7"]);
    sandbox.install("kustomize", "exec /bin/sleep 60");
    let mut command = sandbox.command("check .");
    command.env("PATH", sandbox.path().join(".git/bin")).env("SKEG_RENDER_TIMEOUT", "0.1");
    Run::of(&mut command, "").says(&["exit 1", "kustomize took more than 0.1 s"]);
}

#[test]
fn leaves_out_tests_and_refuses_other_hooks() {
    let hooks = [("tested", "test"), ("gone", "pre-delete"), ("back", "pre-upgrade, post-rollback")];
    let rendered = hooks
        .map(|(name, events)| hook(&job(name, "a"), events, 0).replace("---", "---\n# Source: store/templates/a.yaml"));
    let sandbox = Sandbox::new(&[CHART, ("rendered", &rendered.concat())]);
    sandbox.install(
        "helm",
        r#"echo 'level=INFO msg="skipping unknown hooks" hookTypes=pre-instal' >&2; /bin/cat rendered"#,
    );
    assert_snapshot!(sandbox.with_tools("render shop"));
}

fn up(cluster: &Cluster, rendered: &[String]) -> Vec<String> {
    cluster.write("rendered", rendered.concat());
    let mut command = cluster.skeg_command("up shop --release shop --yes -o json");
    let run = Run::of(command.env("PATH", cluster.path().join(".git/bin")), "");
    assert_eq!(run.status, 0, "{run}");
    let events = run.stdout.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
    let written = events.filter(|it| it["event"] == "applied" && it["change"] != "unchanged");
    written.map(|it| it["object"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn hooks_run_in_their_order_and_on_their_occasion() {
    let cluster = Cluster::new("hooks", &[CHART]);
    cluster.install("helm", ECHO);
    let chart = |version| {
        [
            hook(&job("announce", "a"), "post-install,post-upgrade", 0),
            hook(&job("migrate", "a"), "post-install,pre-upgrade", -1),
            web(version),
            hook(&job("seed", version), "pre-install", 10),
            hook(&config("first", &format!("version: {version}")), "pre-install", 9),
        ]
    };
    assert_eq!(
        up(&cluster, &chart("one")),
        ["ConfigMap/first", "Job/seed", "Deployment/web", "Job/migrate", "Job/announce"]
    );
    assert!(!cluster.read("arguments").contains("--is-upgrade"));
    assert_eq!(up(&cluster, &chart("two")), ["Job/migrate", "Deployment/web", "Job/announce"]);
    assert!(cluster.read("arguments").contains("--is-upgrade"));
    assert_eq!(up(&cluster, &chart("two")), [""; 0]);
    assert_eq!(cluster.get("ConfigMap/first")["data"]["version"], "one");
}

#[test]
fn what_a_chart_makes_up_is_set_once_and_what_it_keeps_stays() {
    let lookup =
        ("shop/templates/a.yaml", "{{/* lookup \"a\" */}}\n{{- $old := lookup \"v1\" \"Secret\" \"\" \"a\" }}\n");
    let cluster = Cluster::new("unstable", &[CHART, lookup]);
    cluster.install("helm", r#"/bin/sed "s/RANDOM/r$$/" rendered"#);
    let chart = |fixed| {
        config("made", &format!("random: RANDOM, fixed: {fixed}"))
            .replace("---", "---\n# Source: store/templates/a.yaml")
    };
    let kept =
        crate::releases::manifests::with_metadata(&config("kept", ""), "annotations: {helm.sh/resource-policy: keep}");
    up(&cluster, &[chart("a"), kept]);
    let first = cluster.get("ConfigMap/made")["data"]["random"].clone();
    assert_eq!(up(&cluster, &[chart("b")]), ["ConfigMap/made"]);
    assert_eq!(up(&cluster, &[chart("b")]), [""; 0]);
    assert_eq!(cluster.get("ConfigMap/made")["data"], json!({"random": first, "fixed": "b"}));
    assert!(cluster.has("ConfigMap/kept"));
    assert_snapshot!(cluster.with_tools("check shop"));
}
