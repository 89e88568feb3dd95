//! A seeded cluster of any size, with all the detail that `kubectl get -o json` prints for one.

use std::io::{self, Write};

use fastrand::Rng;
use serde_json::{Value, json};

/// With this many pods on each, the limits that Kubernetes documents.
const NODES: usize = 5000;
const PODS_PER_NODE: usize = 30;
const ZONES: [&str; 3] = ["zone-a", "zone-b", "zone-c"];
/// The first Deployment, `app-0` in `team-0`, is the one to roll. It has one replica for this many nodes.
const NODES_PER_ROLLED_REPLICA: usize = 5;
const DEPLOYMENTS_PER_NAMESPACE: usize = 25;
const CREATED: &str = "2030-01-01T00:00:00Z";

#[derive(Clone, Copy)]
enum Format {
    Json,
    Yaml,
}

pub(crate) fn print(options: &str) -> crate::Result<()> {
    let (mut nodes, mut format) = (NODES, Format::Json);
    for option in options.split_whitespace() {
        match option {
            "json" => format = Format::Json,
            "yaml" => format = Format::Yaml,
            _ => nodes = option.parse::<std::num::NonZeroUsize>()?.get(),
        }
    }
    Ok(write(nodes, format, io::stdout().lock())?)
}

/// Writes one List, in kubectl's layout.
fn write(nodes: usize, format: Format, out: impl Write) -> io::Result<()> {
    let mut list = List { out: io::BufWriter::new(out), format, length: 0 };
    let mut random = Rng::with_seed(1);
    (0..nodes).try_for_each(|index| list.push(node(index, &mut random)))?;
    let (mut placed, mut index) = (0, 0);
    while placed < nodes * PODS_PER_NODE {
        let replicas = if index == 0 { nodes.div_ceil(NODES_PER_ROLLED_REPLICA) } else { random.usize(1..60) };
        let replicas = replicas.min(nodes * PODS_PER_NODE - placed);
        let namespace = format!("team-{}", index / DEPLOYMENTS_PER_NAMESPACE);
        if index % DEPLOYMENTS_PER_NAMESPACE == 0 {
            let metadata = metadata(&namespace, "", &json!({"kubernetes.io/metadata.name": namespace}), &mut random);
            list.push(
                json!({"apiVersion": "v1", "kind": "Namespace", "metadata": metadata, "status": {"phase": "Active"}}),
            )?;
        }
        let [deployment, set] = workload(&format!("app-{index}"), &namespace, replicas, &mut random);
        (placed..placed + replicas).try_for_each(|position| list.push(pod(&set, position % nodes, &mut random)))?;
        list.push(deployment)?;
        list.push(set)?;
        (placed, index) = (placed + replicas, index + 1);
    }
    list.finish()
}

struct List<W> {
    out: W,
    format: Format,
    length: usize,
}

impl<W: Write> List<W> {
    fn push(&mut self, item: Value) -> io::Result<()> {
        self.length += 1;
        match self.format {
            Format::Json => {
                let before = if self.length == 1 { "{\n    \"apiVersion\": \"v1\",\n    \"items\": [" } else { "," };
                self.out.write_all(before.as_bytes())?;
                // kubectl indents twice as far.
                format!("{item:#}").lines().try_for_each(|line| {
                    let indent = 8 + line.len() - line.trim_start().len();
                    write!(self.out, "\n{:indent$}{line}", "")
                })
            }
            Format::Yaml => {
                let mut text = String::from(if self.length == 1 { "apiVersion: v1\nitems:\n" } else { "" });
                skeg_yaml::write(&vec![skeg_model::Value::from(item)].into(), &mut text);
                self.out.write_all(text.as_bytes())
            }
        }
    }

    fn finish(mut self) -> io::Result<()> {
        self.out.write_all(match self.format {
            Format::Json => b"\n    ],\n    \"kind\": \"List\"\n}\n",
            Format::Yaml => b"kind: List\n",
        })?;
        self.out.flush()
    }
}

fn node(index: usize, random: &mut Rng) -> Value {
    let name = format!("node-{index}");
    let labels = json!({
        "kubernetes.io/hostname": name, "kubernetes.io/os": "linux", "kubernetes.io/arch": "amd64",
        "topology.kubernetes.io/zone": ZONES[index % ZONES.len()],
    });
    let room = json!({"cpu": "32", "memory": "128Gi", "ephemeral-storage": "500Gi", "pods": "110"});
    let conditions =
        [("MemoryPressure", "False"), ("DiskPressure", "False"), ("PIDPressure", "False"), ("Ready", "True")];
    let conditions = conditions.map(|(kind, status)| {
        json!({"type": kind, "status": status, "lastHeartbeatTime": CREATED, "lastTransitionTime": CREATED})
    });
    let images: Vec<_> = (0..20)
        .map(|_| json!({"names": [format!("example.com/app-{}:1", random.usize(..500))], "sizeBytes": 80_000_000}))
        .collect();
    json!({
        "apiVersion": "v1", "kind": "Node", "metadata": metadata(&name, "", &labels, random), "spec": {},
        "status": {"allocatable": room, "capacity": room, "conditions": conditions, "images": images},
    })
}

/// A Deployment and its ReplicaSet.
fn workload(name: &str, namespace: &str, replicas: usize, random: &mut Rng) -> [Value; 2] {
    let labels = json!({"app": name});
    let probe = json!({
        "httpGet": {"path": "/healthz", "port": 8080, "scheme": "HTTP"},
        "failureThreshold": 3, "periodSeconds": 10, "successThreshold": 1, "timeoutSeconds": 1,
    });
    let environment: Vec<_> =
        (0..random.usize(2..10)).map(|at| json!({"name": format!("SETTING_{at}"), "value": hex(12, random)})).collect();
    let mut spec = json!({
        "containers": [{
            "name": "main", "image": format!("example.com/{name}:1"), "imagePullPolicy": "IfNotPresent",
            "args": ["--listen=:8080"], "env": environment, "ports": [{"containerPort": 8080, "protocol": "TCP"}],
            "readinessProbe": probe, "livenessProbe": probe,
            "resources": {"requests": {"cpu": format!("{}m", 100 * random.usize(1..10)), "memory": "512Mi"}},
            "terminationMessagePath": "/dev/termination-log", "terminationMessagePolicy": "File",
        }],
        "dnsPolicy": "ClusterFirst", "restartPolicy": "Always", "schedulerName": "default-scheduler",
        "securityContext": {}, "terminationGracePeriodSeconds": 30,
    });
    let apart = json!({"labelSelector": {"matchLabels": labels}, "topologyKey": "kubernetes.io/hostname"});
    if random.usize(..5) == 0 {
        let terms = json!([{"weight": 100, "podAffinityTerm": apart}]);
        spec["affinity"] = json!({"podAntiAffinity": {"preferredDuringSchedulingIgnoredDuringExecution": terms}});
    }
    let mut object = |kind: &str, name: &str, labels: &Value| {
        let mut metadata = metadata(name, namespace, labels, random);
        metadata["generation"] = json!(1);
        metadata["annotations"] = json!({"deployment.kubernetes.io/revision": "1"});
        let template = json!({"metadata": {"labels": labels}, "spec": spec});
        json!({
            "apiVersion": "apps/v1", "kind": kind, "metadata": metadata,
            "spec": {"replicas": replicas, "selector": {"matchLabels": labels}, "template": template},
            "status": {"observedGeneration": 1, "replicas": replicas, "readyReplicas": replicas, "availableReplicas": replicas},
        })
    };
    let mut deployment = object("Deployment", name, &labels);
    let mut set =
        object("ReplicaSet", &format!("{name}-5d4f8c7b96"), &json!({"app": name, "pod-template-hash": "5d4f8c7b96"}));
    set["metadata"]["ownerReferences"] = owned_by(&deployment);
    set["status"]["fullyLabeledReplicas"] = json!(replicas);
    deployment["status"]["updatedReplicas"] = json!(replicas);
    let spec = &mut deployment["spec"];
    spec["strategy"] = json!({"type": "RollingUpdate", "rollingUpdate": {"maxSurge": "25%", "maxUnavailable": "25%"}});
    (spec["progressDeadlineSeconds"], spec["revisionHistoryLimit"]) = (json!(600), json!(10));
    [deployment, set]
}

fn pod(set: &Value, node: usize, random: &mut Rng) -> Value {
    let text = |key: &str| set["metadata"][key].as_str().unwrap_or_default();
    let template = &set["spec"]["template"];
    let name = format!("{}-{}", text("name"), hex(10, random));
    let mut metadata = metadata(&name, text("namespace"), &template["metadata"]["labels"], random);
    metadata["ownerReferences"] = owned_by(set);

    let token = format!("kube-api-access-{}", hex(5, random));
    let mount = json!({"name": token, "mountPath": "/var/run/secrets/kubernetes.io/serviceaccount", "readOnly": true});
    let mut spec = template["spec"].clone();
    spec["containers"][0]["volumeMounts"] = json!([mount]);
    spec["volumes"] = json!([{"name": token, "projected": {"defaultMode": 420, "sources": [
        {"serviceAccountToken": {"expirationSeconds": 3607, "path": "token"}},
        {"configMap": {"name": "kube-root-ca.crt", "items": [{"key": "ca.crt", "path": "ca.crt"}]}},
        {"downwardAPI": {"items": [{"path": "namespace", "fieldRef": {"apiVersion": "v1", "fieldPath": "metadata.namespace"}}]}},
    ]}}]);
    spec["tolerations"] = json!(["not-ready", "unreachable"].map(|taint| {
        json!({"key": format!("node.kubernetes.io/{taint}"), "operator": "Exists", "effect": "NoExecute", "tolerationSeconds": 300})
    }));
    (spec["nodeName"], spec["priority"], spec["serviceAccountName"]) =
        (json!(format!("node-{node}")), json!(0), json!("default"));

    let started = format!("2029-12-{:02}T{:02}:{:02}:00Z", random.u8(1..29), random.u8(..24), random.u8(..60));
    metadata["creationTimestamp"] = json!(started);
    let conditions = ["PodReadyToStartContainers", "Initialized", "Ready", "ContainersReady", "PodScheduled"]
        .map(|kind| json!({"type": kind, "status": "True", "lastProbeTime": null, "lastTransitionTime": started}));
    let address = format!("10.{}.{}.{}", random.u8(..), random.u8(..), random.u8(..));
    let status = json!({
        "phase": "Running", "qosClass": "Burstable", "startTime": started, "conditions": conditions,
        "podIP": address, "podIPs": [{"ip": address}],
        "containerStatuses": [{
            "name": "main", "image": spec["containers"][0]["image"], "imageID": format!("sha256:{}", hex(64, random)),
            "containerID": format!("containerd://{}", hex(64, random)), "ready": true, "started": true, "restartCount": 0,
            "state": {"running": {"startedAt": started}}, "lastState": {}, "volumeMounts": [mount],
        }],
    });
    json!({"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "spec": spec, "status": status})
}

fn metadata(name: &str, namespace: &str, labels: &Value, random: &mut Rng) -> Value {
    let uid = [8, 4, 4, 4, 12].map(|length| hex(length, random)).join("-");
    let version = random.u32(..).to_string();
    let mut metadata =
        json!({"name": name, "uid": uid, "resourceVersion": version, "creationTimestamp": CREATED, "labels": labels});
    if !namespace.is_empty() {
        metadata["namespace"] = json!(namespace);
    }
    metadata
}

fn owned_by(owner: &Value) -> Value {
    let (name, uid) = (&owner["metadata"]["name"], &owner["metadata"]["uid"]);
    json!([{"apiVersion": "apps/v1", "kind": owner["kind"], "name": name, "uid": uid, "controller": true, "blockOwnerDeletion": true}])
}

fn hex(length: usize, random: &mut Rng) -> String {
    (0..length).map(|_| random.digit(16)).collect()
}
