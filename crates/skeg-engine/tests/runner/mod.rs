//! Runs the scenarios, which `scenarios/README.md` describes, on anything that behaves like Kubernetes.

mod shorthand;

use std::path::Path;
use std::time::Duration;

use skeg_model::{Object, Value};

/// The lab's one node that runs containers.
pub(crate) const REAL_NODE: &str = "lab-node";
/// How long a container that is meant to end runs there.
pub(crate) const SHORT_RUN: Duration = Duration::from_secs(4);
const PATIENCE: Duration = Duration::from_secs(90);
const STEADY: Duration = Duration::from_secs(3);
const TICK: Duration = Duration::from_millis(250);

pub(crate) struct Scenario {
    pub title: String,
    namespace: String,
    script: Value,
}

/// Objects are named by a stub that has their type, namespace and name.
pub(crate) trait Target {
    /// The scenario's pods go to [`REAL_NODE`], where their images mean what the README says.
    fn use_kubelet(&mut self) -> Result<(), String>;
    fn apply(&mut self, object: &Object, manager: &str, force: bool) -> Result<(), String>;
    fn patch(&mut self, stub: &Object, subresource: &str, patch: &Value) -> Result<(), String>;
    fn delete(&mut self, stub: &Object, propagation: &str) -> Result<(), String>;
    fn evict(&mut self, stub: &Object) -> Result<(), String>;
    fn create(&mut self, object: &Object) -> Result<(), String>;
    fn list(&mut self, stub: &Object) -> Vec<Value>;
    fn wait(&mut self, duration: Duration);
}

/// `run` makes the namespaces differ from those of an earlier run on the same cluster.
pub(crate) fn scenarios(run: u32) -> Vec<Scenario> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/scenarios");
    let mut files: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    files.sort();
    let mut all = Vec::new();
    for file in files.iter().filter(|file| file.extension().is_some_and(|extension| extension == "yaml")) {
        let text = std::fs::read_to_string(file).unwrap();
        for part in skeg_yaml::split(&text) {
            let namespace = format!("s{run}-{}", all.len());
            let text = text[part].replace("$NS", &namespace);
            let script = skeg_yaml::read(&text, 0..text.len()).remove(0).value;
            let script = script.unwrap_or_else(|errors| panic!("{}: {errors:?}\n{text}", file.display()));
            let title = format!("{}: {}", file.file_stem().unwrap().display(), script["name"].text());
            all.extend((!script.is_null()).then_some(Scenario { title, namespace, script }));
        }
    }
    all.retain(|scenario| scenario.title.contains(&std::env::var("SCENARIO").unwrap_or_default()));
    assert!(!all.is_empty(), "no scenario matches");
    all
}

impl Scenario {
    pub(crate) fn run(&self, target: &mut dyn Target) -> Result<(), String> {
        if self.script["kubelet"].is_true() {
            target.use_kubelet().map_err(|message| format!("{}: {message}", self.title))?;
        }
        target.create(&self.stub("Namespace", &self.namespace))?;
        for node in self.script["nodes"].items() {
            target.create(&shorthand::node(node, &self.namespace))?;
        }
        let steps = std::iter::once(shorthand::readiness(&self.script["nodes"], &self.namespace));
        for (number, step) in steps.chain(self.script["steps"].items().iter().cloned()).enumerate() {
            let outcome = match (self.step(&step, target), step["refused"].as_str()) {
                (Err(message), Some(text)) if message.contains(text) => Ok(()),
                (Ok(()), Some(_)) => Err("it was not refused".to_owned()),
                (outcome, _) => outcome,
            };
            outcome.map_err(|message| format!("{}, step {number}: {message}", self.title))?;
        }
        Ok(())
    }

    fn step(&self, step: &Value, target: &mut dyn Target) -> Result<(), String> {
        let is_verb = |key: &str| !["manager", "force", "refused"].contains(&key);
        let (verb, body) = step.entries().iter().find(|(key, _)| is_verb(key)).ok_or("a step needs a verb")?;
        match verb.as_str() {
            "apply" => body.items().iter().try_for_each(|object| {
                let manager = step["manager"].as_str().unwrap_or("scenario");
                target.apply(
                    &shorthand::object(object, &self.namespace, self.script["kubelet"].is_true()),
                    manager,
                    step["force"].is_true(),
                )
            }),
            "patch" => {
                self.pick(body, target).and_then(|it| target.patch(&it, body["subresource"].text(), &body["with"]))
            }
            "delete" => self.pick(body, target).and_then(|it| target.delete(&it, body["propagation"].text())),
            "evict" => self.pick(body, target).and_then(|it| target.evict(&it)),
            "expect" => self.eventually(body, target),
            "stays" => {
                self.eventually(body, target)?;
                (0..STEADY.as_millis() / TICK.as_millis()).try_for_each(|_| {
                    target.wait(TICK);
                    self.check(body, target)
                })
            }
            other => Err(format!("unknown step `{other}`")),
        }
    }

    fn eventually(&self, queries: &Value, target: &mut dyn Target) -> Result<(), String> {
        for _ in 0..PATIENCE.as_millis() / TICK.as_millis() {
            if self.check(queries, target).is_ok() {
                return Ok(());
            }
            target.wait(TICK);
        }
        self.check(queries, target)
    }

    fn check(&self, queries: &Value, target: &mut dyn Target) -> Result<(), String> {
        for query in queries.as_list().ok_or("expected a list of queries")? {
            let (matching, others) = self.find(query, target);
            let count = i64::try_from(matching.len()).unwrap();
            if query["count"].as_int().map_or(count == 0, |wanted| count != wanted) {
                let shown = |it: &Value| format!("\n  {} {}", it["metadata"]["name"], excerpt(it, &query["where"]));
                let seen: String = matching.iter().chain(&others).map(shown).collect();
                return Err(format!("{count} objects match {query}, of:{seen}"));
            }
        }
        Ok(())
    }

    fn find(&self, query: &Value, target: &mut dyn Target) -> (Vec<Value>, Vec<Value>) {
        let stub = self.stub(query["kind"].as_str().unwrap_or("Pod"), "");
        let is_namespaced = !stub.namespace().is_empty();
        let mut objects = target.list(&stub);
        objects.retain(|object| match query["name"].as_str() {
            Some(name) => object["metadata"]["name"] == name,
            None => is_namespaced || object.to_string().contains(&self.namespace),
        });
        objects.into_iter().partition(|object| query["where"].is_null() || matches(object, &query["where"]))
    }

    fn pick(&self, query: &Value, target: &mut dyn Target) -> Result<Object, String> {
        let (matching, _) = self.find(query, target);
        let first = matching.first().ok_or_else(|| format!("nothing matches {query}"))?;
        Ok(self.stub(query["kind"].as_str().unwrap_or("Pod"), first["metadata"]["name"].text()))
    }

    fn stub(&self, kind: &str, name: &str) -> Object {
        shorthand::stub(kind, name, &self.namespace)
    }
}

fn matches(actual: &Value, pattern: &Value) -> bool {
    match pattern {
        Value::Map(map) => map.entries().iter().all(|(key, inner)| matches(&actual[key.as_str()], inner)),
        Value::List(items) => items.iter().all(|inner| actual.items().iter().any(|item| matches(item, inner))),
        Value::String(text) if text.starts_with('~') => actual.as_str().is_some_and(|it| it.contains(&text[1..])),
        _ => actual == pattern,
    }
}

/// The parts of `actual` that `pattern` looks at.
fn excerpt(actual: &Value, pattern: &Value) -> Value {
    match pattern {
        Value::Map(map) => Value::Map(
            map.entries().iter().map(|(key, it)| (key.clone(), excerpt(&actual[key.as_str()], it))).collect(),
        ),
        _ => actual.clone(),
    }
}
