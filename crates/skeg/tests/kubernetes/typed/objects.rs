//! One module, with every typed resource in it, gives the same live objects from either tool.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::process::Command;

use serde_json::Value;
use similar::TextDiff;

use super::{initialise, tofu};
use crate::harness::Run;
use crate::lab::{Lab, kubeconfig};

/// What the server allots to each object anew, or changes as time passes.
#[rustfmt::skip]
const ALLOTTED: [&str; 13] = [
    "uid", "resourceVersion", "creationTimestamp", "managedFields", "finalizers", "status", "clusterIP", "clusterIPs",
    "controller-uid", "batch.kubernetes.io/controller-uid", "deployment.kubernetes.io/revision", "generation",
    "autoscaling.alpha.kubernetes.io/conditions",
];

/// The objects of the module with its variable set to `name`, for as long as this lives.
struct Copy<'a> {
    lab: &'a Lab,
    name: String,
}

#[test]
fn are_those_of_the_provider_and_taking_them_over_restarts_nothing() {
    let lab = Lab::new("typed", &[]);
    for file in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/typed")).unwrap().map(Result::unwrap) {
        lab.write(&format!("module/{}", file.file_name().display()), fs::read(file.path()).unwrap());
    }
    initialise(&lab);
    let (theirs, ours) = (Copy::new(&lab, "tofu"), Copy::new(&lab, "skeg"));

    let applied = tofu(&lab, &["apply", "-auto-approve", "-var", &format!("name={}", theirs.name)]);
    let expected = theirs.live();
    applied.says(&[&format!("Resources: {} added", expected.len())]);
    lab.succeeds(&format!("up {} --yes --allow-stall", ours.arguments()));
    assert_same(&theirs.comparable(&expected), &ours.comparable(&ours.live()));

    lab.succeeds(&format!("up {} --yes --allow-stall --adopt", theirs.arguments()));
    let adopted = theirs.live();
    assert_same(&theirs.comparable(&expected), &theirs.comparable(&adopted));
    for (before, after) in expected.iter().zip(&adopted) {
        let pointers = ["/metadata/uid", "/metadata/generation", "/spec/template", "/spec/jobTemplate"];
        let is_workload = pointers[2..].iter().any(|template| before.pointer(template).is_some());
        for pointer in &pointers[..if is_workload { pointers.len() } else { 1 }] {
            assert_eq!(before.pointer(pointer), after.pointer(pointer), "{pointer} of {}", id(before));
        }
    }
    lab.succeeds(&format!("plan {} --exit-code", theirs.arguments()));
}

impl<'a> Copy<'a> {
    fn new(lab: &'a Lab, maker: &str) -> Self {
        let copy = Self { lab, name: format!("{}-{maker}", lab.namespace) };
        let rendered = lab.run(&format!("render module --format json --var name={}", copy.name));
        assert_eq!(rendered.status, 0, "{rendered}");
        lab.write(&copy.name, rendered.stdout);
        copy
    }

    fn arguments(&self) -> String {
        format!("module --release {0} --var name={0}", self.name)
    }

    fn live(&self) -> Vec<Value> {
        self.kubectl(&["get", "-o", "json"]).json()["items"].as_array().unwrap().clone()
    }

    /// By kind and name, without what tells the copies apart.
    fn comparable(&self, objects: &[Value]) -> BTreeMap<String, String> {
        let entry = |object: &Value| {
            let mut object = serde_json::from_str(&object.to_string().replace(&self.name, "NAME")).unwrap();
            // The server lends its pods' generated labels to a Job that has none, and one of skeg's has its release's.
            if let Some(Value::Object(labels)) = Value::pointer_mut(&mut object, "/metadata/labels") {
                labels.retain(|key, _| !key.ends_with("job-name"));
            }
            strip(&mut object);
            (id(&object), format!("{object:#}\n"))
        };
        objects.iter().map(entry).collect()
    }

    fn kubectl(&self, arguments: &[&str]) -> Run {
        let mut command = Command::new("kubectl");
        command.env("KUBECONFIG", kubeconfig()).args(["--context", "lab", "-f", &self.name]).args(arguments);
        Run::of(command.current_dir(self.lab.path()), "")
    }
}

impl Drop for Copy<'_> {
    fn drop(&mut self) {
        self.kubectl(&["delete", "--ignore-not-found", "--wait=false"]);
    }
}

fn id(object: &Value) -> String {
    format!("{} {}", object["kind"], object["metadata"]["name"])
}

fn strip(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(strip),
        Value::Object(map) => {
            // A pod failure policy has a `status` of its own, which is no object, and a headless Service an address.
            let is_written = |key: &str, value: &Value| value == "None" || (key == "status" && value.is_string());
            map.retain(|key, it| !key.starts_with("skeg.dev/") && (!ALLOTTED.contains(&&**key) || is_written(key, it)));
            map.values_mut().for_each(strip);
            let is_empty = |value: &Value| value.as_object().is_some_and(serde_json::Map::is_empty);
            map.retain(|key, it| !(matches!(&**key, "labels" | "annotations") && is_empty(it)));
        }
        // The volume that admission gives a pod has a random name.
        Value::String(text) if text.starts_with("kube-api-access-") => text.clear(),
        _ => {}
    }
}

#[track_caller]
fn assert_same(theirs: &BTreeMap<String, String>, ours: &BTreeMap<String, String>) {
    assert_eq!(theirs.keys().collect::<BTreeSet<_>>(), ours.keys().collect());
    let difference = |(id, object): (&String, &String)| {
        TextDiff::from_lines(object, &ours[id])
            .unified_diff()
            .header(&format!("{id} by OpenTofu"), "by skeg")
            .to_string()
    };
    let differences: String = theirs.iter().map(difference).collect();
    assert!(differences.is_empty(), "\n{differences}");
}
