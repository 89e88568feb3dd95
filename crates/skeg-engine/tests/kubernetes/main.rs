//! The engine's scenarios on real Kubernetes. `lab/test` starts a cluster and runs this.

#![expect(clippy::unwrap_used, reason = "a panic is how a test fails")]

mod busybox;
mod ownership;
#[path = "../runner/mod.rs"]
mod runner;

use std::sync::Mutex;
use std::time::Duration;

use http::{Method, Request};
use kube::config::{KubeConfigOptions, Kubeconfig};
use skeg_model::schema::Resource;
use skeg_model::{Object, Value, map};

use crate::runner::{REAL_NODE, Scenario, Target, scenarios};

/// Scenarios mostly wait, so many can run at once.
const THREADS: usize = 10;
const JSON: &str = "application/json";

#[test]
fn kubernetes_passes_every_scenario() {
    Real::connect().remove_daemon_sets();
    // A real control plane has races of its own: its scheduler can miss the deletion that frees a pod for minutes.
    // A scenario that is wrong fails twice.
    let first = failures(scenarios(2 * std::process::id()));
    let mut again = scenarios(2 * std::process::id() + 1);
    again.retain(|scenario| first.iter().any(|(title, _)| *title == scenario.title));
    let messages: Vec<_> = failures(again).into_iter().map(|(_, message)| message).collect();
    assert!(messages.is_empty(), "{}", messages.join("\n\n"));
}

/// The title of each scenario that fails, and why it does.
fn failures(scenarios: Vec<Scenario>) -> Vec<(String, String)> {
    let waiting = Mutex::new(scenarios);
    let next = || waiting.lock().unwrap().pop();
    let work = || {
        let mut cluster = Real::connect();
        let run = |scenario: Scenario| {
            let outcome = scenario.run(&mut cluster);
            cluster.clean_up();
            Some((scenario.title, outcome.err()?))
        };
        std::iter::from_fn(next).filter_map(run).collect::<Vec<_>>()
    };
    std::thread::scope(|scope| [(); THREADS].map(|()| scope.spawn(work)).map(|it| it.join().unwrap())).concat()
}

struct Real {
    runtime: tokio::runtime::Runtime,
    client: kube::Client,
    /// What the scenario made outside its namespace, and the namespace.
    leftovers: Vec<Object>,
    uses_kubelet: bool,
}

impl Real {
    fn connect() -> Self {
        let path =
            std::env::var_os("SKEG_TEST_KUBECONFIG").expect("this suite needs a real cluster: run it with lab/test");
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        let client = runtime.block_on(async {
            let options = KubeConfigOptions { context: Some("lab".to_owned()), ..KubeConfigOptions::default() };
            let kubeconfig = Kubeconfig::read_from(path).unwrap();
            let mut config = kube::Config::from_custom_kubeconfig(kubeconfig, &options).await.unwrap();
            // A refused eviction is a 429, which the client would otherwise try again for minutes.
            config.default_retry = false;
            config.try_into().unwrap()
        });
        Self { runtime, client, leftovers: Vec::new(), uses_kubelet: false }
    }

    fn send(&self, method: Method, path: &str, media: &str, body: &Value) -> Result<Value, String> {
        let bytes = if body.is_null() { Vec::new() } else { body.to_string().into_bytes() };
        let request = Request::builder().method(method).uri(path).header("content-type", media).body(bytes).unwrap();
        self.runtime.block_on(self.client.request(request)).map_err(|error| match error {
            kube::Error::Api(status) => status.message,
            other => other.to_string(),
        })
    }

    /// One that another suite has left would put a pod on each node of each scenario.
    fn remove_daemon_sets(&mut self) {
        for item in self.send(Method::GET, "/apis/apps/v1/daemonsets", JSON, &Value::Null).unwrap()["items"].items() {
            _ = self.delete(&Object::new("apps/v1", "DaemonSet", map! { "metadata" => &item["metadata"] }), "");
        }
    }

    fn remember(&mut self, object: &Object) {
        self.leftovers.extend(object.namespace().is_empty().then(|| object.clone()));
    }

    fn clean_up(&mut self) {
        self.uses_kubelet = false;
        for object in std::mem::take(&mut self.leftovers) {
            // The scenario may have deleted it.
            _ = self.delete(&object, "");
        }
    }
}

impl Target for Real {
    fn use_kubelet(&mut self) -> Result<(), String> {
        self.uses_kubelet = true;
        let node = self.send(Method::GET, &format!("/api/v1/nodes/{REAL_NODE}"), JSON, &Value::Null);
        node.map(drop).map_err(|message| format!("it needs a lab with a kubelet: {message}"))
    }

    fn apply(&mut self, object: &Object, manager: &str, force: bool) -> Result<(), String> {
        self.remember(object);
        let path = format!("{}?fieldManager={manager}&force={force}&fieldValidation=Strict", path(object));
        let object = if self.uses_kubelet { &busybox::stand_in(object) } else { object };
        self.send(Method::PATCH, &path, "application/apply-patch+yaml", object).map(drop)
    }

    fn patch(&mut self, stub: &Object, subresource: &str, patch: &Value) -> Result<(), String> {
        let url = format!("{}?fieldManager=patch", format!("{}/{subresource}", path(stub)).trim_end_matches('/'));
        self.send(Method::PATCH, &url, "application/merge-patch+json", patch).map(drop)
    }

    fn delete(&mut self, stub: &Object, propagation: &str) -> Result<(), String> {
        let options = map! { "propagationPolicy" => if propagation.is_empty() { "Background" } else { propagation } };
        self.send(Method::DELETE, &path(stub), JSON, &options.into()).map(drop)
    }

    fn evict(&mut self, stub: &Object) -> Result<(), String> {
        let eviction =
            map! { "apiVersion" => "policy/v1", "kind" => "Eviction", "metadata" => stub["metadata"].clone() };
        self.send(Method::POST, &format!("{}/eviction", path(stub)), JSON, &eviction.into()).map(drop)
    }

    fn create(&mut self, object: &Object) -> Result<(), String> {
        self.remember(object);
        self.send(Method::POST, &collection(object), JSON, object).map(drop)
    }

    fn list(&mut self, stub: &Object) -> Vec<Value> {
        self.send(Method::GET, &collection(stub), JSON, &Value::Null).unwrap()["items"].items().to_vec()
    }

    fn wait(&mut self, duration: Duration) {
        std::thread::sleep(duration);
    }
}

fn path(object: &Object) -> String {
    format!("{}/{}", collection(object), object.name())
}

/// A scenario's custom kinds have plain plurals.
fn collection(object: &Object) -> String {
    let plural = Resource::of(object).map_or(format!("{}s", object.kind().to_lowercase()), |it| it.plural.to_owned());
    let root = if object.group().is_empty() { "api" } else { "apis" };
    let scope =
        if object.namespace().is_empty() { String::new() } else { format!("/namespaces/{}", object.namespace()) };
    format!("/{root}/{}{scope}/{plural}", object.api_version())
}
