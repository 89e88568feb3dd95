//! A run through a server is shown as a direct one is.

use regex::Regex;

use super::{Served, UP};
use crate::harness::Run;
use crate::releases::manifests::{config, crashing, never_ready, secret, server, web, widget, widgets, with_spec};

/// Two clusters that are alike. Each command runs directly on one, and through the server of the other.
struct Twins(Served, Served);

impl Twins {
    fn with(&self, parts: &[&str]) -> &Self {
        self.0.write("app.yaml", parts.concat());
        self.1.write("app.yaml", parts.concat());
        self
    }

    #[track_caller]
    fn agree(&self, status: i32, arguments: &str) -> Run {
        let (direct, remote) = (self.0.direct(arguments), self.1.exits(status, arguments));
        assert_eq!(steady(&remote), steady(&direct), "{arguments}\n{remote}\n{direct}");
        remote
    }
}

/// Without what depends on ports, on generated names, and on the moment at which a watch looks.
fn steady(run: &Run) -> String {
    let passing = r#"(?m)^( +(Queued|Waiting|Ready) .*|\{"event":"waiting".*)\n"#;
    let varying = r"127\.0\.0\.1:\d+|\d+\.\d s|web-\w+-\w{5}";
    let whole = format!("{}\n{}-----\n{}", run.status, run.stdout, run.stderr);
    [passing, varying].iter().fold(whole, |text, it| Regex::new(it).unwrap().replace_all(&text, "").into())
}

fn configured(version: &str) -> String {
    let web = server("Deployment", "web", version, "envFrom: [{configMapRef: {name: settings}}]", "");
    config("settings", &format!("version: {version}")) + &web
}

#[test]
fn the_life_of_a_release_reads_the_same() {
    for (twins, format) in
        [(Twins(Served::local(), Served::local()), "text"), (Twins(Served::new(), Served::new()), "json")]
    {
        let agree = |status, arguments: &str| twins.agree(status, &format!("{arguments} -o {format}"));
        twins.with(&[&configured("one")]);
        agree(0, UP).says(&["Queued", "Plan", "Rehearsed", "Created", "Finished 2 of 2"]);
        agree(0, UP).says(&["2 unchanged"]);
        twins.with(&[&configured("two")]);
        agree(3, "plan app.yaml --release shop --exit-code").says(&["two"]);
        agree(0, UP);
        agree(0, "plan app.yaml --release shop --exit-code");
        agree(0, "rollback --release shop --yes").says(&["back to revision 1"]);
        agree(1, "rollback 9 --release shop --yes").says(&["there is no revision 9"]);
        agree(0, "down --release shop --yes").says(&["2 of 2 objects deleted"]);
        agree(0, "down --release shop --yes").says(&["nothing to delete"]);
    }
}

#[test]
fn refusals_point_at_the_same_lines() {
    let twins = Twins(Served::new(), Served::new());
    twins.with(&[&web("one")]).agree(0, UP);
    let relabelled = web("one").replace("app: web", "app: shop");
    twins.with(&[&relabelled]).agree(1, UP).says(&["blocked", "deploy/immutable", "app.yaml:6"]);
    let greedy = server("Deployment", "web", "two", "resources: {requests: {cpu: '64'}}", "");
    twins.with(&[&greedy]).agree(1, UP).says(&["rehearsal/stalls", "app.yaml:12", "would stall"]);
    for format in ["text", "json", "markdown"] {
        twins.agree(1, &format!("plan app.yaml --release shop -o {format}")).says(&["stalls"]);
    }
    let misspelt = with_spec(&web("two"), "replicsa: 2");
    twins.with(&[&misspelt, &web("two")]).agree(1, &format!("{UP} -o json")).says(&["app.yaml:6", "first defined"]);
}

#[test]
fn the_cluster_settles_what_the_check_doubts() {
    let twins = Twins(Served::new(), Served::new());
    let user = server("Deployment", "web", "one", "envFrom: [{configMapRef: {name: settings}}]", "");
    let (sources, plan) = ([user.as_str(), &config("setting", "")], "plan app.yaml --no-rehearsal");
    twins.with(&sources).agree(0, plan).says(&["no ConfigMap `settings`", "app.yaml:12"]);
    twins.with(&[&config("settings", "")]).agree(0, "up app.yaml --yes");
    twins.with(&sources).agree(0, plan).omits("app.yaml:12");

    // The project's copy of the definition is out of date.
    twins.with(&[&widgets("a", "watts: {type: integer}")]).agree(0, "up app.yaml --yes");
    for served in [&twins.0, &twins.1] {
        served.write("old.yaml", widgets("a", "colour: {type: string}"));
        served.write("skeg.toml", "sources = ['app.yaml']\ncrds = ['old.yaml']");
    }
    twins.with(&[&widget("a", "volts: 5")]).agree(1, "up --yes").says(&["api/unknown-field", "volts"]);
    twins.with(&[&widget("a", "watts: 5")]).agree(0, "up --yes").says(&["Created"]);
    twins.1.run("check").says(&["api/unknown-field", "watts"]);
}

#[test]
fn down_goes_by_the_sources_where_there_is_no_history() {
    let twins = Twins(Served::new(), Served::new());
    twins.with(&[&config("settings", "")]).agree(0, "up app.yaml --yes");
    twins.agree(0, "down app.yaml --release unknown --yes").says(&["1 of 1 object deleted"]);
}

#[test]
fn a_failure_is_rolled_back_alike() {
    let twins = Twins(Served::new(), Served::new());
    twins.with(&[&web("one")]).agree(0, UP);
    twins.with(&[&crashing(&web("two"))]).agree(1, UP).says(&["app.yaml:", "Rolling back", "Rolled back"]);
    let task = &twins.1.tasks()[0];
    assert_eq!((&task["state"], &task["attempts"]), (&"failed".into(), &1.into()));
    assert!(task["message"].as_str().unwrap().contains("Rolled back"), "{task}");
    let replay = twins.1.exits(1, &format!("tasks follow {}", task["id"].as_str().unwrap()));
    replay.says(&["Plan", "in Deployment/web", "Rolled back"]).omits("app.yaml");
}

#[test]
fn no_secret_reaches_a_task() {
    const SECRETS: [&str; 3] = ["old-password-1", "new-password-2", "marked-value-3"];
    let [old, new, marked] = SECRETS;
    let served = Served::new();
    let password = |value| secret("db", &format!("stringData: {{password: {value}}}"));
    served.write("app.yaml", password(old) + &config("leak", &format!("copy: {old}")));
    served.exits(0, UP).omits(old);
    // Only the cluster knows the old one now. The plan shows both copies, and the scheduler quotes the selector.
    let pod = format!("nodeSelector: {{{new}: {old}}},");
    served.write(
        "app.yaml",
        password(new) + &config("leak", &format!("copy: {new}")) + &server("Deployment", "web", "", "", &pod),
    );
    served.exits(1, &format!("{UP} --allow-stall --timeout 1s")).says(&["(hidden) -> (hidden)"]);

    let module = format!(
        r#"variable "key" {{
             default   = "{marked}"
             sensitive = true
           }}
           resource "kubernetes_manifest" "it" {{
             manifest = {{ apiVersion = "v1", kind = "ConfigMap", metadata = {{ name = "a-${{var.key}}" }} }}
           }}"#
    );
    served.write("module/main.tf", module);
    served.exits(0, "up module --yes").says(&["Created ConfigMap/"]);

    let streams: String = served.tasks().iter().map(|task| served.events(task)).collect();
    assert!(streams.contains("<!doctype html>") && streams.contains("(hidden)"), "{streams}");
    for secret in SECRETS {
        let lines: Vec<_> = streams.lines().filter(|line| line.contains(secret)).collect();
        assert!(lines.is_empty(), "{secret} is in {lines:#?}");
    }
}

#[test]
fn asks_before_it_changes_anything() {
    let served = Served::new();
    served.write("app.yaml", config("settings", ""));
    served.exits(2, "up app.yaml --release shop").says(&["1 to create", "pass --yes"]);
    assert_eq!(served.direct("status app.yaml").status, 1);
    served.exits(0, UP);
    let unchanged = served.exits(0, "up app.yaml --release shop");
    assert_eq!(unchanged.says(&["Planned", "Queued", "Finished"]).stderr.matches("Planned").count(), 1);
}

#[test]
fn a_task_outlives_its_client_until_it_is_cancelled() {
    let served = Served::new();
    served.write("app.yaml", never_ready(&web("one")));
    let (client, end) = served.until(UP, "Waiting");
    let client = rustix::process::Pid::from_raw(client.try_into().unwrap()).unwrap();
    rustix::process::kill_process(client, rustix::process::Signal::INT).unwrap();
    let (interrupted, task) = (end(), served.tasks().remove(0));
    let id = task["id"].as_str().unwrap();
    assert_eq!(
        (interrupted.says(&[&format!("skeg tasks follow {id}")]).status, &task["state"]),
        (130, &"running".into())
    );

    served.exits(0, &format!("tasks cancel {id}"));
    served.exits(130, &format!("tasks follow {id}")).says(&["Stopped", "was cancelled"]);
}

#[test]
fn a_key_makes_one_task_of_repeated_commands() {
    let served = Served::new();
    served.write("app.yaml", config("settings", "a: b"));
    let detached = format!("{UP} --detach --key build-7 --priority -2");
    let id = served.exits(0, &detached).stdout;
    assert_eq!(served.exits(0, &detached).stdout, id);
    served.exits(0, &format!("tasks follow {id}")).says(&["Created ConfigMap/settings"]);
    served.exits(1, &format!("tasks cancel {id}")).says(&["has succeeded"]);
    served.write("app.yaml", config("settings", "a: c"));
    served.exits(1, &detached).says(&["server/refused", "409"]);
    assert_eq!(served.tasks().iter().map(|task| &task["priority"]).collect::<Vec<_>>(), [-2]);

    served.write("app.yaml", "{apiVersion: v1, kind: Namespace, metadata: {name: far}}");
    served.exits(0, "up app.yaml --release other --yes -n far");
    let first = served.exits(0, "tasks --limit 1");
    let mark = first.says(&["ID", "succeeded", "other"]).omits("shop").stderr.split_whitespace().last().unwrap();
    served.exits(0, &format!("tasks --after {mark}")).says(&[id.trim(), "shop"]).omits("other");
    served.exits(0, "tasks -n default --state succeeded").says(&["shop"]).omits("other");
    served.exits(0, "tasks --state failed").says(&["no such tasks"]);
}

#[test]
fn a_chart_is_rendered_for_the_cluster_of_the_server() {
    let served = Served::new();
    served.write("shop/Chart.yaml", "apiVersion: v2\nname: store\nversion: 1.0.0\n");
    let helm = r#"case "$*" in *--is-upgrade*) how=upgrade;; *) how=install;; esac
echo "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {how: $how, arguments: '$*'}}""#;
    served.install("helm", helm);
    let (remote, direct) = (format!("--server {}", served.url), served.cluster);
    let run = |command: &str, target: &str| served.with_tools(&format!("{command} shop --release shop {target}"));
    run("up --yes", &remote).says(&["exit 0", "Created ConfigMap/a"]);
    run("up --yes", &remote).says(&["exit 0", r#""install" -> "upgrade""#]);
    run("plan --exit-code", direct).says(&["exit 0", "1 unchanged"]);
}
