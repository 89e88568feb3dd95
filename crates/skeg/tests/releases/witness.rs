//! Reads the cluster, and writes to it as another tool would, with none of skeg's code. Objects go by `Kind/name`.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::{Duration, Instant};

use futures::executor::block_on;
use kube::config::{KubeConfigOptions, Kubeconfig};
use serde_json::{Value, json};
use tokio::runtime::Handle;

use super::cluster::Cluster;

const PATIENCE: Duration = Duration::from_mins(1);
/// Where each kind is served. `NS` stands for the test's namespace.
const KINDS: [(&str, &str); 14] = [
    ("ConfigMap", "/api/v1/namespaces/NS/configmaps"),
    ("CustomResourceDefinition", "/apis/apiextensions.k8s.io/v1/customresourcedefinitions"),
    ("Deployment", "/apis/apps/v1/namespaces/NS/deployments"),
    ("HorizontalPodAutoscaler", "/apis/autoscaling/v2/namespaces/NS/horizontalpodautoscalers"),
    ("Job", "/apis/batch/v1/namespaces/NS/jobs"),
    ("Lease", "/apis/coordination.k8s.io/v1/namespaces/NS/leases"),
    ("Namespace", "/api/v1/namespaces"),
    ("PersistentVolumeClaim", "/api/v1/namespaces/NS/persistentvolumeclaims"),
    ("Pod", "/api/v1/namespaces/NS/pods"),
    ("ReplicaSet", "/apis/apps/v1/namespaces/NS/replicasets"),
    ("Secret", "/api/v1/namespaces/NS/secrets"),
    ("Service", "/api/v1/namespaces/NS/services"),
    ("StatefulSet", "/apis/apps/v1/namespaces/NS/statefulsets"),
    ("Widget", "/apis/NS.example.com/v1/namespaces/NS/widgets"),
];

pub(super) struct Witness {
    client: kube::Client,
    runtime: Handle,
}

impl Witness {
    /// Its requests run on a thread of their own, so that a test may be asynchronous or not.
    pub(super) fn new(kubeconfig: &Path) -> Self {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        let (handle, kubeconfig) = (runtime.handle().clone(), Kubeconfig::read_from(kubeconfig).unwrap());
        std::thread::spawn(move || runtime.block_on(std::future::pending::<()>()));
        let client = handle.spawn(async {
            let options = KubeConfigOptions { context: Some("lab".into()), ..KubeConfigOptions::default() };
            kube::Config::from_custom_kubeconfig(kubeconfig, &options).await.unwrap().try_into().unwrap()
        });
        Self { client: block_on(client).unwrap(), runtime: handle }
    }
}

impl Cluster {
    /// Null if it is absent.
    pub(crate) fn get(&self, object: &str) -> Value {
        self.request("GET", object, "", &Value::Null)
    }

    pub(crate) fn has(&self, object: &str) -> bool {
        is_staying(&self.get(object))
    }

    #[track_caller]
    pub(crate) fn uid(&self, object: &str) -> String {
        self.get(object)["metadata"]["uid"].as_str().expect(object).to_owned()
    }

    /// The UIDs of the pods of a workload, but for those that are ending.
    pub(crate) fn pods(&self, workload: &str) -> Vec<Value> {
        let is_own = |pod: &Value| pod["metadata"]["labels"]["app"] == workload && is_staying(pod);
        self.list("Pod").into_iter().filter(is_own).map(|pod| pod["metadata"]["uid"].clone()).collect()
    }

    /// What was asked of each object in the namespace, but for those that are ending.
    pub(crate) fn contents(&self) -> BTreeMap<String, Value> {
        let mut contents = BTreeMap::new();
        for (kind, _) in KINDS.iter().filter(|(_, path)| path.contains("/NS/")) {
            for it in self.list(kind).iter().filter(|it| is_staying(it) && it["metadata"]["name"] != "kube-root-ca.crt")
            {
                let [name, uid, labels, notes] =
                    ["name", "uid", "labels", "annotations"].map(|key| &it["metadata"][key]);
                contents.insert(format!("{kind}/{name}"), json!([uid, labels, notes, it["spec"], it["data"]]));
            }
        }
        contents
    }

    pub(crate) fn create(&self, manager: &str, object: &Value) {
        assert!(!self.request("POST", object["kind"].as_str().unwrap(), manager, object).is_null());
    }

    /// Creates the objects of a YAML source.
    pub(crate) fn create_all(&self, manager: &str, source: &str) {
        self.write("other.yaml", source);
        for object in self.run("render other.yaml --format json").json()["items"].as_array().unwrap() {
            self.create(manager, object);
        }
    }

    pub(crate) fn patch(&self, manager: &str, object: &str, patch: &Value) {
        assert!(!self.request("PATCH", object, manager, patch).is_null(), "{object} is absent");
    }

    pub(crate) fn delete(&self, object: &str) {
        self.request("DELETE", object, "", &Value::Null);
    }

    #[track_caller]
    pub(crate) fn await_that(&self, holds: impl Fn(&Self) -> bool) {
        let started = Instant::now();
        while !holds(self) {
            assert!(started.elapsed() < PATIENCE, "it did not come about");
            std::thread::sleep(Duration::from_millis(100));
        }
    }

    fn list(&self, kind: &str) -> Vec<Value> {
        self.get(kind)["items"].as_array().cloned().unwrap_or_default()
    }

    fn request(&self, method: &str, object: &str, manager: &str, body: &Value) -> Value {
        let (kind, rest) = object.split_at(object.find('/').unwrap_or(object.len()));
        let path = KINDS.iter().find(|(known, _)| *known == kind).expect(kind).1.replace("NS", &self.namespace);
        let request = http::Request::builder()
            .method(method)
            .uri(format!("{path}{rest}?fieldManager={manager}"))
            .header("content-type", if method == "PATCH" { "application/merge-patch+json" } else { "application/json" })
            .body(if body.is_null() { Vec::new() } else { body.to_string().into_bytes() })
            .unwrap();
        let client = self.witness.client.clone();
        match block_on(self.witness.runtime.spawn(async move { client.request(request).await })).unwrap() {
            Err(kube::Error::Api(status)) if status.code == 404 => Value::Null,
            answer => answer.unwrap(),
        }
    }
}

fn is_staying(object: &Value) -> bool {
    !object.is_null() && object["metadata"]["deletionTimestamp"].is_null()
}
