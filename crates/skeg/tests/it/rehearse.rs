//! `skeg rehearse` against cluster files: the verdicts, their causes and their remedies.

use insta::assert_snapshot;
use serde_json::{Value, json};
use skeg_model::Object;
use skeg_model::admit::admit;
use skeg_model::schema::Resource;

use crate::harness::{Run, Sandbox};

pub(crate) const GPU: &str = "resources: {limits: {nvidia.com/gpu: 1}}";
pub(crate) const SURGE: &str = "strategy: {rollingUpdate: {maxSurge: 1, maxUnavailable: 0}}";
const ONE_TO_A_NODE: &str = "affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: \
    [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: web}}}]}}";
const NEEDS_SECRET: &str = "envFrom: [{secretRef: {name: token}}]";

/// The workload `web`. Each part is further lines for its `spec`, its pod and its container.
#[derive(Clone, Copy)]
pub(crate) struct Web<'a> {
    pub kind: &'a str,
    pub spec: &'a [&'a str],
    pub pod: &'a [&'a str],
    pub container: &'a [&'a str],
}

pub(crate) const WEB: Web<'_> = Web { kind: "Deployment", spec: &[], pod: &[], container: &[] };

impl Web<'_> {
    pub(crate) fn version(self, tag: u8) -> String {
        let lines =
            |lines: &[&str], indent| lines.iter().map(|line| " ".repeat(indent) + line + "\n").collect::<String>();
        let (spec, pod, container) = (lines(self.spec, 2), lines(self.pod, 6), lines(self.container, 10));
        format!(
            "---
apiVersion: apps/v1
kind: {}
metadata: {{name: web}}
spec:
{spec}  selector: {{matchLabels: {{app: web}}}}
  template:
    metadata: {{labels: {{app: web}}}}
    spec:
{pod}      containers:
        - name: web
          image: web:{tag}
{container}",
            self.kind
        )
    }

    /// Version 1 runs in `cluster`, and version 2 is to be deployed.
    pub(crate) fn upgrade(self, cluster: &str) -> Sandbox {
        deploy(&self.version(2), &(cluster.to_owned() + &self.version(1)))
    }
}

pub(crate) fn deploy(sources: &str, cluster: &str) -> Sandbox {
    Sandbox::new(&[("web.yaml", sources), ("cluster.yaml", cluster)])
}

/// `node-1` and so on, in the zones `zone-1` and `zone-0` by turns, each with four processors and a GPU.
pub(crate) fn nodes(count: usize) -> String {
    let node = |number: usize| {
        let labels = format!("kubernetes.io/hostname: node-{number}, topology.kubernetes.io/zone: zone-{}", number % 2);
        let status = "{allocatable: {cpu: 4, memory: 8Gi, pods: 110, nvidia.com/gpu: 1}}";
        object(&format!(
            "v1, kind: Node, metadata: {{name: node-{number}, labels: {{{labels}}}}}, spec: {{}}, status: {status}"
        ))
    };
    (1..=count).map(node).collect()
}

/// A document from what follows `apiVersion: ` in a flow map.
pub(crate) fn object(rest: &str) -> String {
    format!("---\n{{apiVersion: {rest}}}\n")
}

pub(crate) fn rehearse(sandbox: &Sandbox, flags: &str) -> Run {
    sandbox.run(&format!("rehearse web.yaml --cluster cluster.yaml {flags}"))
}

/// The first workload's entry, which must have this outcome, and `phrase` in its reason or in what it depends on.
#[track_caller]
fn expect(sandbox: &Sandbox, flags: &str, outcome: &str, phrase: &str) -> Value {
    let run = rehearse(sandbox, &format!("--format json {flags}"));
    let entry = run.json()["workloads"][0].take();
    let why = ["reason", "depends_on"].map(|key| entry[key].as_str().unwrap_or_default()).concat();
    assert!(entry["outcome"] == outcome && why.contains(phrase), "expected {outcome} with `{phrase}`: {run}");
    assert_eq!(run.status, i32::from(outcome == "stalls"), "{run}");
    entry
}

#[test]
fn required_anti_affinity_leaves_the_surge_pod_no_node() {
    let web = Web { spec: &["replicas: 3"], pod: &[ONE_TO_A_NODE], ..WEB };
    assert_snapshot!(rehearse(&web.upgrade(&nodes(3)), ""));
    expect(&web.upgrade(&nodes(4)), "", "completes", "");
}

#[test]
fn a_quota_fits_the_steady_state_and_not_the_surge() {
    let quota = object("v1, kind: ResourceQuota, metadata: {name: team}, spec: {hard: {requests.cpu: 2}}");
    let web = Web { spec: &["replicas: 2"], container: &["resources: {requests: {cpu: 1}}"], ..WEB };
    assert_snapshot!(rehearse(&web.upgrade(&(nodes(1) + &quota)), ""));
}

#[test]
fn a_claim_is_attached_to_the_node_of_the_old_pod() {
    let storage =
        object("storage.k8s.io/v1, kind: StorageClass, metadata: {name: block}, provisioner: block.skeg.test")
            + &object(
                "v1, kind: PersistentVolumeClaim, metadata: {name: data}, \
             spec: {storageClassName: block, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}",
            );
    let pod = &["volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]"];
    let web = Web { pod, container: &["volumeMounts: [{name: data, mountPath: /data}]"], ..WEB };
    assert_snapshot!(rehearse(&web.upgrade(&(nodes(2) + &storage)), ""));
    expect(&web.upgrade(&(nodes(1) + &storage)), "", "completes", "");
    let no_room_beside_it = Web { container: &[web.container[0], GPU], ..web };
    expect(&no_room_beside_it.upgrade(&(nodes(2) + &storage)), "", "stalls", "Multi-Attach");
}

#[test]
fn the_old_pod_of_a_daemon_set_holds_the_ports() {
    let spec = &["updateStrategy: {rollingUpdate: {maxSurge: 1, maxUnavailable: 0}}"];
    let web =
        Web { kind: "DaemonSet", spec, pod: &["hostNetwork: true"], container: &["ports: [{containerPort: 80}]"] };
    assert_snapshot!(rehearse(&web.upgrade(&nodes(2)), ""));
}

#[test]
fn the_old_pod_holds_the_only_gpu() {
    let web = Web { spec: &[SURGE], container: &[GPU], ..WEB };
    assert_snapshot!(rehearse(&web.upgrade(&nodes(1)), ""));
    assert_snapshot!(rehearse(&web.upgrade(&nodes(1)), "--format json"));
    assert_eq!(expect(&web.upgrade(&nodes(2)), "", "completes", "")["max_alive"], 2);
}

#[test]
fn a_remedy_completes_at_the_cost_that_it_names() {
    let stuck = Web { spec: &[SURGE], container: &[GPU], ..WEB };
    let remedy = expect(&stuck.upgrade(&nodes(1)), "", "stalls", "Insufficient nvidia.com/gpu")["remedy"].take();
    let mended = Web { spec: &["strategy: {rollingUpdate: {maxSurge: 1, maxUnavailable: 1}}"], ..stuck };
    let entry = expect(&deploy(&mended.version(2), &(nodes(1) + &stuck.version(1))), "", "completes", "");
    let outage = entry["outage_seconds"].as_f64().unwrap().ceil();
    assert_eq!(remedy, format!("`maxUnavailable: 1` completes, with no pod available for about {outage} s"));
}

#[test]
fn a_first_deploy_has_remedies_of_its_own() {
    let quota = object("v1, kind: ResourceQuota, metadata: {name: team}, spec: {hard: {pods: 1}}");
    let occupant = Web { container: &[GPU], ..WEB }.version(1).replace("web", "occupant");
    for (web, others, reason, remedy) in [
        (Web { spec: &["replicas: 2"], ..WEB }, quota.as_str(), "exceeded quota", "`pods: 2` in ResourceQuota/team"),
        (Web { spec: &["replicas: 3"], pod: &[ONE_TO_A_NODE], ..WEB }, "", "anti-affinity", "`replicas: 1`"),
        (Web { container: &[GPU], ..WEB }, &occupant, "Insufficient", "one more node like node-1"),
        (Web { container: &[NEEDS_SECRET], ..WEB }, "", "token", "creating Secret/token"),
    ] {
        let entry = expect(&deploy(&web.version(1), &(nodes(1) + others)), "", "stalls", reason);
        assert_eq!(entry["remedy"], format!("{remedy} completes"));
    }
    let huge = Web { container: &["resources: {requests: {cpu: 5}}"], ..WEB };
    assert_eq!(expect(&deploy(&huge.version(1), &nodes(1)), "", "stalls", "Insufficient cpu")["remedy"], Value::Null);
}

#[test]
fn what_if_an_image_never_turns_ready() {
    let sandbox = Web { spec: &["replicas: 4"], ..WEB }.upgrade(&nodes(2));
    assert_snapshot!(rehearse(&sandbox, "--never-ready other:* --never-ready *:2"));
    expect(&sandbox, "--never-ready other:*", "completes", "");
}

#[test]
fn what_if_nodes_are_lost_or_drained() {
    let web = Web { spec: &["replicas: 2", SURGE], container: &[GPU], ..WEB };
    let sandbox = web.upgrade(&nodes(4));
    for flag in ["--lose-node", "--drain-node"] {
        expect(&sandbox, &format!("{flag} node-1"), "completes", "");
        expect(&sandbox, &format!("{flag} node-1 {flag} node-2 {flag} node-3"), "stalls", "Insufficient");
    }
    expect(&sandbox, "--lose-zone zone-0 --lose-node node-1", "stalls", "Insufficient");
    let spread = Web { spec: &["replicas: 2"], ..WEB };
    let unchanged = deploy(&spread.version(1), &(nodes(2) + &spread.version(1)));
    assert_snapshot!(rehearse(&unchanged, "--lose-zone zone-0"));
    assert_snapshot!(rehearse(&unchanged, "--drain-node node-1"));
}

#[test]
fn may_stall_where_a_job_or_an_operator_could_supply_a_secret() {
    let web = Web { container: &[NEEDS_SECRET], ..WEB }.version(1);
    let job = object(
        "batch/v1, kind: Job, metadata: {name: issue}, \
         spec: {template: {spec: {restartPolicy: Never, containers: [{name: issue, image: 'issue:1'}]}}}",
    );
    expect(&deploy(&(web.clone() + &job), &nodes(1)), "", "may-stall", "Job/issue");
    let certificate = object("issuer.skeg.test/v1, kind: Certificate, metadata: {name: token}");
    expect(&deploy(&(web + &certificate), &nodes(1)), "", "may-stall", "issuer.skeg.test");
}

/// The Job `once`, with further fields of its `spec` and of its pod, each followed by a comma.
fn job(spec: &str, pod: &str) -> String {
    let pod = format!("{pod} restartPolicy: Never, containers: [{{name: once, image: 'once:1'}}]");
    object(&format!("batch/v1, kind: Job, metadata: {{name: once}}, spec: {{{spec} template: {{spec: {{{pod}}}}}}}"))
}

#[test]
fn a_job_that_expires_once_it_is_done_completes() {
    for seconds in [0, 3600] {
        let job = job(&format!("ttlSecondsAfterFinished: {seconds},"), "");
        let entry = expect(&deploy(&job, &nodes(1)), "", "completes", "");
        assert!(entry["duration_seconds"].as_f64().unwrap() < 60.0, "{entry}");
    }
}

#[test]
fn a_job_never_stalls_by_how_long_skeg_takes_its_work_to_be() {
    let deadline = "activeDeadlineSeconds: 5,";
    for job in [job(deadline, ""), job("", deadline), job("activeDeadlineSeconds: 60, completions: 20,", "")] {
        expect(&deploy(&job, &nodes(1)), "", "may-stall", "activeDeadlineSeconds");
    }
    expect(&deploy(&job(deadline, "nodeSelector: {pool: absent},"), &nodes(1)), "", "stalls", "");
    expect(&deploy(&job("managedBy: skeg.test/queue,", ""), &nodes(1)), "", "unknown", "skeg.test/queue");
}

#[test]
fn an_unchanged_job_or_pod_completes_though_the_snapshot_omits_its_text() {
    let workload = |kind: &str, text: &str| {
        let container = json!({"name": "a", "image": "a:1", "args": [text], "env": [{"name": "A", "value": text}]});
        let pod = json!({"restartPolicy": "Never", "containers": [container]});
        let (version, spec) =
            if kind == "Pod" { ("v1", pod) } else { ("batch/v1", json!({"template": {"spec": pod}})) };
        json!({"apiVersion": version, "kind": kind, "metadata": {"name": "once", "namespace": "default"}, "spec": spec})
    };
    for kind in ["Job", "Pod"] {
        // As a server holds it: with defaults, and with what it adds at creation.
        let omitted: Object = serde_json::from_value(workload(kind, "(omitted 1)")).unwrap();
        let mut live = json!(admit(&omitted, Resource::of(&omitted).unwrap()).object);
        live["metadata"]["uid"] = json!("once");
        if kind == "Job" {
            let labels = json!({
                "batch.kubernetes.io/controller-uid": "once", "batch.kubernetes.io/job-name": "once",
                "controller-uid": "once", "job-name": "once",
            });
            live["spec"]["selector"] = json!({"matchLabels": {"batch.kubernetes.io/controller-uid": "once"}});
            live["spec"]["template"]["metadata"] = json!({"labels": labels});
            live["status"] = json!({"succeeded": 1, "conditions": [{"type": "Complete", "status": "True"}]});
        } else {
            live["spec"]["serviceAccountName"] = json!("default");
            live["spec"]["serviceAccount"] = json!("default");
        }
        let node = json!({"apiVersion": "v1", "kind": "Node", "metadata": {"name": "a"}, "status": {"allocatable": {"pods": "9"}}});
        let snapshot = json!({"apiVersion": "skeg/v1", "kind": "Snapshot", "whole": true, "items": [node, live]});
        let entry = expect(&deploy(&workload(kind, "text").to_string(), &snapshot.to_string()), "", "completes", "");
        assert_eq!(entry["changed"], false, "{entry}");
    }
}

#[test]
fn may_stall_where_an_autoscaler_could_add_a_node_unless_the_cluster_is_fixed() {
    let cloud = nodes(1).replace("spec: {}", "spec: {providerID: 'cloud://one'}");
    let sandbox = Web { spec: &[SURGE], container: &[GPU], ..WEB }.upgrade(&cloud);
    expect(&sandbox, "", "may-stall", "autoscaler");
    sandbox.write("skeg.toml", "sources = ['web.yaml']\nfixed-cluster = true\n[env.elastic]\nfixed-cluster = false\n");
    let outcome = |flags: &str| {
        sandbox.run(&format!("rehearse --cluster cluster.yaml --format json {flags}")).json()["workloads"][0]["outcome"]
            .take()
    };
    assert_eq!([outcome(""), outcome("--env elastic")], ["stalls", "may-stall"]);
}

#[test]
fn may_stall_where_it_matters_how_the_cluster_file_settles() {
    let neighbour = Web { container: &[GPU], ..WEB };
    let pinned = Web { pod: &["nodeSelector: {kubernetes.io/hostname: node-1}"], ..neighbour };
    let cluster = nodes(2) + &neighbour.version(1).replace("web", "neighbour");
    expect(&deploy(&pinned.version(1), &cluster), "", "may-stall", "where pods land");
}

#[test]
fn may_stall_at_a_gate_or_past_the_progress_deadline() {
    let gated = Web { pod: &["schedulingGates: [{name: skeg.test/queue}]"], ..WEB };
    expect(&gated.upgrade(&nodes(1)), "", "may-stall", "gate");
    let probe = &["readinessProbe: {tcpSocket: {port: 80}, initialDelaySeconds: 90}"];
    let slow = Web { spec: &["progressDeadlineSeconds: 60"], container: probe, ..WEB };
    expect(&slow.upgrade(&nodes(1)), "", "may-stall", "progress deadline");
}

#[test]
fn is_unknown_where_skeg_may_not_read_what_decides() {
    let node =
        r#"{"apiVersion": "v1", "kind": "Node", "metadata": {"name": "a"}, "status": {"allocatable": {"pods": "9"}}}"#;
    let snapshot = |unread: &str| {
        format!(
            r#"{{"apiVersion": "skeg/v1", "kind": "Snapshot", "whole": true, "unread": ["{unread}"], "items": [{node}]}}"#
        )
    };
    expect(&deploy(&WEB.version(1), &snapshot("ResourceQuota")), "", "unknown", "may not read every ResourceQuota");
    expect(&deploy(&WEB.version(1), &snapshot("Secret")), "", "completes", "");
    let needy = Web { container: &[NEEDS_SECRET], ..WEB };
    expect(&deploy(&needy.version(1), &snapshot("Secret")), "", "unknown", "Secret/token");
}

#[test]
fn is_unknown_for_a_pod_field_of_a_newer_kubernetes_once_the_check_allows_it() {
    let sandbox = deploy(&Web { pod: &["gangName: a"], ..WEB }.version(1), &nodes(1));
    sandbox.write("skeg.toml", "check.allow = ['api/unknown-field']");
    expect(&sandbox, "", "unknown", "gangName` is newer");
}

#[test]
fn is_unknown_where_skeg_does_not_model_what_decides() {
    let other_scheduler = Web { pod: &["schedulerName: batch"], ..WEB };
    assert_snapshot!(rehearse(&deploy(&other_scheduler.version(1), &nodes(1)), ""));
    let devices = Web { pod: &["resourceClaims: [{name: gpu, resourceClaimTemplateName: gpu}]"], ..WEB };
    expect(&deploy(&devices.version(1), &nodes(1)), "", "unknown", "dynamic resource claims");

    let webhook = |app: &str| {
        object(&format!(
            "admissionregistration.k8s.io/v1, kind: MutatingWebhookConfiguration, metadata: {{name: mesh}}, \
             webhooks: [{{name: inject.skeg.test, admissionReviewVersions: [v1], sideEffects: None, \
             clientConfig: {{service: {{namespace: mesh, name: inject}}}}, objectSelector: {{matchLabels: {{app: {app}}}}}, \
             rules: [{{operations: [CREATE], apiGroups: [''], apiVersions: [v1], resources: [pods]}}]}}]"
        ))
    };
    expect(&WEB.upgrade(&(nodes(1) + &webhook("web"))), "", "unknown", "inject.skeg.test");
    expect(&WEB.upgrade(&(nodes(1) + &webhook("other"))), "", "completes", "");
}

#[test]
fn names_the_pods_that_would_be_preempted() {
    let class = object("scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: urgent}, value: 1000");
    let batch = Web { kind: "StatefulSet", container: &[GPU], ..WEB }.version(1).replace("web", "batch");
    let web = Web { pod: &["priorityClassName: urgent"], container: &[GPU], ..WEB };
    let sandbox = deploy(&web.version(1), &(nodes(1) + &class + &batch));
    assert_snapshot!(rehearse(&sandbox, ""));
    assert_eq!(rehearse(&sandbox, "--format json").json()["preempted"][0]["name"], "batch-0");
}

const READS_KEY: &str = "env: [{name: A, valueFrom: {secretKeyRef: {name: db, key: password}}}]";

fn database(key: &str) -> String {
    object(&format!("v1, kind: Secret, metadata: {{name: db}}, stringData: {{{key}: word}}"))
}

#[test]
fn a_renamed_key_restarts_its_reader_which_stalls() {
    let web = Web { container: &[READS_KEY], ..WEB }.version(1);
    let cluster = nodes(1) + &web + &database("password");
    expect(&deploy(&(web.clone() + &database("pass")), &cluster), "", "stalls", "couldn't find key password");
    assert_eq!(expect(&deploy(&(web + &database("password")), &cluster), "", "completes", "")["changed"], false);
}

#[test]
fn only_a_job_that_is_yet_to_run_may_supply_what_is_missing() {
    let pod = "{restartPolicy: Never, containers: [{name: seed, image: 'seed:1'}]}";
    let job = object(&format!("batch/v1, kind: Job, metadata: {{name: seed}}, spec: {{template: {{spec: {pod}}}}}"));
    let sources = Web { container: &[NEEDS_SECRET], ..WEB }.version(1) + &job;
    let doubtful = deploy(&sources, &nodes(1));
    expect(&doubtful, "", "may-stall", "Job/seed");
    let strict = rehearse(&doubtful, "--strict --format github");
    assert!(strict.status == 1 && strict.stdout.contains("\n::warning file=web.yaml,line="), "{strict}");
    expect(&deploy(&sources, &(nodes(1) + &job)), "", "stalls", "token");
}

#[test]
fn a_quota_is_raised_by_no_more_than_it_takes() {
    let quota = object("v1, kind: ResourceQuota, metadata: {name: team}, spec: {hard: {pods: 2}}");
    let [before, after] = ["replicas: 2", "replicas: 4"].map(|it| Web { spec: &[it], ..WEB }.version(1));
    let entry = expect(&deploy(&after, &(nodes(1) + &quota + &before)), "", "stalls", "exceeded quota");
    assert!(entry["remedy"].as_str().unwrap().starts_with("`pods: 4`"), "{entry}");
}
