//! Each way for a rollout to fail is named, at its field.

use std::collections::BTreeSet;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use serde_json::Value;

use crate::lab::{Lab, workload};

const IDLE: &str = "sleep 600";

#[test]
fn says_why_each_workload_is_stuck_and_stops_on_ctrl_c() {
    let key = "env: [{name: A, valueFrom: {configMapKeyRef: {name: settings, key: absent}}}]";
    let mount = "volumeMounts: [{name: keys, mountPath: /keys}]";
    let source = [
        "{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {present: x}}\n".to_owned(),
        "---\n{apiVersion: v1, kind: ResourceQuota, metadata: {name: q}, spec: {hard: {requests.example.com/gpu: 1}}}\n".to_owned(),
        workload("Deployment", "big", IDLE, "resources: {requests: {cpu: 900}}", ""),
        workload("Deployment", "image", IDLE, "imagePullPolicy: Never", "").replace("busybox:1.35", "absent:1"),
        workload("StatefulSet", "key", IDLE, key, ""),
        workload("DaemonSet", "probe", IDLE, "readinessProbe: {tcpSocket: {port: 81}, periodSeconds: 1}", ""),
        workload("Deployment", "mount", IDLE, mount, "volumes: [{name: keys, secret: {secretName: absent}}],"),
        workload("Deployment", "quota", IDLE, "resources: {limits: {example.com/gpu: 2}}", ""),
    ];
    let mut expected = BTreeSet::from([
        "Deployment/big rollout/unschedulable containers[0].resources.requests.cpu",
        "Deployment/image rollout/image-pull containers[0].image",
        "StatefulSet/key rollout/missing-config containers[0].env[0].valueFrom.configMapKeyRef.key",
        "DaemonSet/probe rollout/probe containers[0].readinessProbe",
        "Deployment/mount rollout/mount volumes[0]",
        "Deployment/quota rollout/cannot-create containers[0].resources.limits[example.com/gpu]",
    ]);
    let lab = Lab::new("stuck", &[("app.yaml", &source.concat())]);
    let mut up = lab
        .skeg_command("up app.yaml --yes --allow-stall --timeout 60s --format json")
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    for line in BufReader::new(up.stdout.take().unwrap()).lines() {
        let event: Value = serde_json::from_str(&line.unwrap()).unwrap();
        let [object, rule, field] = ["object", "rule", "field"].map(|key| event[key].as_str().unwrap_or_default());
        expected.remove(format!("{object} {rule} {}", field.trim_start_matches("spec.template.spec.")).as_str());
        if expected.is_empty() {
            Command::new("sh").args(["-c", &format!("kill -INT {}", up.id())]).status().unwrap();
            break;
        }
    }
    let output = up.wait_with_output().unwrap();
    assert_eq!(
        (expected, output.status.code()),
        (BTreeSet::new(), Some(130)),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    // One workload that is there already, so that a slow server cannot use the time up before the wait begins.
    lab.write("big.yaml", &source[2]);
    lab.fails("up big.yaml --yes --timeout 10s", &["error[rollout/timeout]", "Insufficient cpu"]);
    lab.succeeds("down app.yaml --yes");
}

#[test]
fn a_failed_job_shows_its_log_without_secrets_or_escapes() {
    let secret = "{apiVersion: v1, kind: Secret, metadata: {name: db}, stringData: {PASSWORD: correct-horse}}\n";
    let script = r#"printf "\033[2Jpassword is %s\n" $PASSWORD; exit 1"#;
    let job = workload("Job", "migrate", script, "envFrom: [{secretRef: {name: db}}]", "restartPolicy: Never,");
    let lab = Lab::new("job", &[("app.yaml", &format!("{secret}{job}"))]);
    let rendered = lab.run("render app.yaml --format json").json();
    assert_eq!(rendered["items"][0]["stringData"]["PASSWORD"], "correct-horse");
    let runs = [
        lab.fails("up app.yaml --yes --format json", &["BackoffLimitExceeded"]),
        lab.fails("status app.yaml --format json", &[]),
        lab.succeeds("logs app.yaml"),
        lab.succeeds("logs app.yaml --format json"),
    ];
    for run in runs.map(|run| run.to_string()) {
        assert!(
            run.contains("password is (hidden)") && !run.contains("correct-horse") && !run.contains('\x1b'),
            "{run}"
        );
    }
}

#[test]
fn follows_logs_into_new_pods() {
    let speaker = |word| workload("Deployment", "speaker", &format!("echo {word}; {IDLE}"), "", "");
    let lab = Lab::new("follow", &[("app.yaml", &speaker("one"))]);
    lab.succeeds("up app.yaml --yes");
    let mut logs = lab.skeg_command("logs app.yaml --follow").stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(logs.stdout.take().unwrap()).lines().map(Result::unwrap);
    let first = lines.next().unwrap();
    lab.write("app.yaml", speaker("two"));
    lab.succeeds("up app.yaml --yes");
    let second = lines.next().unwrap();
    logs.kill().unwrap();
    logs.wait().unwrap();
    assert!(first.ends_with("/main] one") && second.ends_with("/main] two"), "{first}\n{second}");
}
