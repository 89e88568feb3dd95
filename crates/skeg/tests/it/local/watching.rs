//! `skeg up --watch`. Each step waits for the event that ends it.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use rustix::process::{Pid, Signal};
use serde_json::Value;

use super::{Local, config_map};
use crate::harness::Run;

/// Reached only by a test that fails.
const PATIENCE: Duration = Duration::from_mins(2);
const PROJECT: &str = "release = 'shop'\nsources = ['deploy']\n";

struct Watching {
    child: Child,
    events: Receiver<Value>,
}

impl Watching {
    fn start(local: &Local, arguments: &str) -> Self {
        Self::logging(local, arguments, Stdio::null())
    }

    fn logging(local: &Local, arguments: &str, log: impl Into<Stdio>) -> Self {
        let mut command = local.0.command(&format!("up --watch --format json {arguments}"));
        let mut child = command.stdout(Stdio::piped()).stderr(log).spawn().unwrap();
        let (lines, (sender, events)) = (BufReader::new(child.stdout.take().unwrap()).lines(), mpsc::channel());
        let parse = |line: String| serde_json::from_str(&line).unwrap();
        std::thread::spawn(move || lines.map_while(Result::ok).map(parse).try_for_each(|event| sender.send(event)));
        Self { child, events }
    }

    /// The changes and outcomes that come before the next event of this kind.
    fn until(&self, last: &str) -> String {
        let mut seen = Vec::new();
        loop {
            let event = self.events.recv_timeout(PATIENCE).unwrap_or_else(|error| panic!("{error}, after {seen:?}"));
            let text = |key: &str| event[key].as_str().unwrap();
            match text("event") {
                kind if kind == last => return seen.join(", "),
                "applied" if text("change") != "unchanged" => {
                    seen.push(format!("{} {}", text("change"), text("object")));
                }
                "deleted" => seen.push(format!("deleted {}", text("object"))),
                "changed" => {
                    seen.extend(event["files"].as_array().unwrap().iter().map(|it| it.as_str().unwrap().into()));
                }
                kind @ ("finished" | "failed" | "stopped") => seen.push(kind.to_owned()),
                _ => {}
            }
        }
    }

    fn round(&self) -> String {
        self.until("watching")
    }

    fn interrupt(mut self) {
        rustix::process::kill_process(Pid::from_child(&self.child), Signal::INT).unwrap();
        assert_eq!(self.child.wait().unwrap().code(), Some(130));
    }
}

impl Drop for Watching {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

/// In one step, which no round can see half of.
fn save(local: &Local, name: &str, text: &str) {
    local.0.write("saving", text);
    fs::rename(local.0.path().join("saving"), local.0.path().join(name)).unwrap();
}

fn settings(name: &str, text: &str) -> String {
    config_map(name, text).to_string()
}

#[test]
fn follows_edits_new_files_faults_and_the_project() {
    let local = Local::started(&[("skeg.toml", PROJECT), ("deploy/a.yaml", &settings("a", "1"))]);
    let watching = Watching::start(&local, "");
    assert_eq!(watching.round(), "created ConfigMap/a, finished");

    for scratch in ["deploy/.a.yaml.swp", "deploy/a.yaml~", "deploy/.#a.yaml", "deploy/notes.md", "other.yaml"] {
        local.0.write(scratch, "no manifest");
    }
    save(&local, "deploy/a.yaml", &settings("a", "2"));
    assert_eq!(watching.round(), "deploy/a.yaml, updated ConfigMap/a, finished");

    local.0.write("more/b.yaml", settings("b", "1"));
    fs::rename(local.0.path().join("more"), local.0.path().join("deploy/more")).unwrap();
    assert_eq!(watching.round(), "deploy/more, created ConfigMap/b, finished");
    save(&local, "deploy/more/b.yaml", "apiVersion: v1\nkind: [");
    assert_eq!(watching.round(), "deploy/more/b.yaml");
    fs::remove_file(local.0.path().join("deploy/more/b.yaml")).unwrap();
    assert_eq!(watching.round(), "deploy/more/b.yaml, deleted ConfigMap/b, finished");

    save(&local, "skeg.toml", &format!("{PROJECT}context = 'prod'"));
    assert_eq!(watching.round(), "skeg.toml");
    save(&local, "skeg.toml", &PROJECT.replace("']", "', 'c.yaml']"));
    assert_eq!(watching.round(), "skeg.toml");
    save(&local, "c.yaml", &settings("c", "1"));
    assert_eq!(watching.round(), "c.yaml, created ConfigMap/c, finished");
    watching.interrupt();
}

#[test]
fn follows_what_terraform_reads() {
    let module = r#"resource "kubernetes_config_map" "a" {
      metadata { name = "a" }
      data = merge({ text = filebase64("../text") }, { for name in fileset("../pages", "*") : name => "" })
    }"#;
    let local = Local::started(&[("deploy/main.tf", module), ("pages/one", "1")]);
    let watching = Watching::start(&local, "deploy");
    assert_eq!(watching.round(), "");
    save(&local, "text", "1");
    assert_eq!(watching.round(), "deploy/../text, created ConfigMap/a, finished");
    save(&local, "pages/two", "2");
    assert_eq!(watching.round(), "deploy/../pages/two, updated ConfigMap/a, finished");
    save(&local, "deploy/more.tf", r#"module "more" { source = "../more" }"#);
    assert_eq!(watching.round(), "deploy/more.tf");
    local.0.write("new/main.tf.json", r#"{"resource": {"kubernetes_config_map": {"b": {"metadata": {"name": "b"}}}}}"#);
    fs::rename(local.0.path().join("new"), local.0.path().join("more")).unwrap();
    let round = watching.round();
    assert!(round.ends_with("main.tf.json, created ConfigMap/b, finished"), "{round}");
}

#[test]
#[cfg(target_os = "linux")]
fn follows_links_and_not_its_own_log() {
    let project = format!("{PROJECT}images.web = {{ executable = 'web', add = ['static:/srv'] }}");
    let files = [("skeg.toml", &*project), ("deploy/a.yaml", &settings("a", "1")), ("static/a", "1"), ("css/a", "1")];
    let local = Local::started(&files);
    for (target, link) in [("../css", "static/css"), ("../static", "css/back")] {
        std::os::unix::fs::symlink(target, local.0.path().join(link)).unwrap();
    }
    let watching = Watching::logging(&local, "", File::create(local.0.path().join("static/log")).unwrap());
    watching.round();
    save(&local, "css/a", "2");
    assert_eq!(watching.round(), "static/css/a, finished");
}

#[test]
#[cfg(feature = "nickel")]
fn follows_what_nickel_imports() {
    let source = r#"{apiVersion = "v1", kind = "ConfigMap", metadata.name = "a", data.text = "v%{import "text.ncl"}"}"#;
    let local = Local::started(&[("a.ncl", source)]);
    let watching = Watching::start(&local, "a.ncl");
    assert_eq!(watching.round(), "");
    save(&local, "text.ncl", r#""1""#);
    assert_eq!(watching.round(), "text.ncl, created ConfigMap/a, finished");
    save(&local, "text.ncl", r#""2""#);
    assert_eq!(watching.round(), "text.ncl, updated ConfigMap/a, finished");
}

#[test]
#[cfg(target_os = "linux")]
fn waits_for_a_source_or_a_program_that_is_half_written() {
    let project = format!("{PROJECT}images.web = {{ executable = 'out/web', add = ['static:/srv'] }}");
    let [a, b] = ["a", "b"].map(|name| settings(name, "1") + "\n---\n");
    let files =
        [("skeg.toml", &*project), ("deploy/all.yaml", &(a.clone() + &b)), ("out/web", "1"), ("static/css/a", "1")];
    let local = Local::started(&files);
    let watching = Watching::start(&local, "");
    watching.round();
    for name in ["deploy/all.yaml", "out/web", "static/css/a"] {
        let mut file = File::create(local.0.path().join(name)).unwrap();
        file.write_all(a.as_bytes()).unwrap();
        assert_eq!(watching.until("awaiting"), "");
        file.write_all(b.as_bytes()).unwrap();
        drop(file);
        assert_eq!(watching.round(), format!("{name}, finished"));
    }
}

#[test]
fn an_edit_or_ctrl_c_ends_a_stuck_rollout() {
    let pods = |pool: &str| {
        let spec = format!("{{nodeSelector: {{{pool}}}, containers: [{{name: web, image: 'web:1'}}]}}");
        let template = format!("{{metadata: {{labels: {{app: web}}}}, spec: {spec}}}");
        let spec = format!("{{selector: {{matchLabels: {{app: web}}}}, template: {template}}}");
        format!("apiVersion: apps/v1\nkind: Deployment\nmetadata: {{name: web}}\nspec: {spec}")
    };
    let local = Local::started(&[("skeg.toml", PROJECT), ("deploy/web.yaml", &pods("pool: none"))]);
    let watching = Watching::start(&local, "--no-rehearsal --timeout 1h");
    assert_eq!(watching.until("waiting"), "created Deployment/web");
    save(&local, "deploy/web.yaml", &pods(""));
    assert_eq!(watching.round(), "stopped, deploy/web.yaml, updated Deployment/web, finished");
    save(&local, "deploy/web.yaml", &pods("pool: none"));
    watching.until("waiting");
    watching.interrupt();
}

#[test]
fn refuses_what_it_could_not_repeat() {
    let local = Local::new(&[("a.yaml", &settings("a", "1"))]);
    let refusal = |arguments| {
        let run = Run::of(&mut local.0.command(&format!("up --watch {arguments}")), "");
        format!("{}: {}\n", run.status, run.stderr.lines().next().unwrap())
    };
    insta::assert_snapshot!(["a.yaml --context prod", "-", "a.yaml --server http://127.0.0.1:1"].map(refusal).concat());
}
