//! When each kind is ready.

use serde_json::{Value as Json, json};
use skeg_deploy::{Readiness, readiness};
use skeg_model::{FieldPath, ObjectId, Wait, WaitFor};

fn judge(kind: &str, wait: &Wait, spec: &Json, status: &Json) -> String {
    let (group, kind) = kind.split_once('/').unwrap();
    let live = json!({"metadata": {"generation": 2}, "spec": spec, "status": status});
    match readiness(&ObjectId::new(group, kind, "", "x"), wait, &live.into()) {
        Readiness::Ready => "ready".to_owned(),
        Readiness::Waiting(progress) => progress,
        Readiness::Failed(reason) => format!("failed: {reason}"),
    }
}

fn counts(total: u32, updated: u32, available: u32) -> Json {
    json!({"observedGeneration": 2, "replicas": total, "updatedReplicas": updated, "availableReplicas": available})
}

fn says(kind: &str, status: &str) -> Json {
    json!({"conditions": [{"type": kind, "status": status, "reason": "Why"}]})
}

#[test]
fn judges_each_kind() {
    let (none, two) = (json!({}), json!({"replicas": 2}));
    let partitioned = json!({"replicas": 2, "updateStrategy": {"rollingUpdate": {"partition": 1}}});
    let daemons = |updated| json!({"observedGeneration": 2, "desiredNumberScheduled": 2, "updatedNumberScheduled": updated, "numberAvailable": 2});
    let overdue =
        json!({"observedGeneration": 2, "conditions": [{"type": "Progressing", "reason": "ProgressDeadlineExceeded"}]});
    let definition = "apiextensions.k8s.io/CustomResourceDefinition";
    let cases = [
        ("apps/Deployment", &two, counts(2, 2, 2), "ready"),
        ("apps/Deployment", &two, counts(2, 1, 2), "1 of 2 updated"),
        ("apps/Deployment", &two, counts(3, 2, 2), "2 of 2 updated, 1 old still running"),
        ("apps/Deployment", &none, counts(1, 1, 0), "0 of 1 available"),
        ("apps/Deployment", &json!({"replicas": 0}), json!({"observedGeneration": 1}), "waiting for its controller"),
        (
            "apps/Deployment",
            &json!({"paused": true}),
            counts(1, 0, 1),
            "failed: it is paused, so its rollout cannot finish",
        ),
        ("apps/Deployment", &two, overdue, "failed: ProgressDeadlineExceeded"),
        ("apps/StatefulSet", &two, counts(2, 1, 2), "1 of 2 updated"),
        ("apps/StatefulSet", &partitioned, counts(2, 1, 2), "ready"),
        ("apps/StatefulSet", &json!({"updateStrategy": {"type": "OnDelete"}}), counts(1, 0, 1), "ready"),
        ("apps/DaemonSet", &none, daemons(1), "1 of 2 updated"),
        ("apps/DaemonSet", &none, daemons(2), "ready"),
        ("apps/DaemonSet", &none, json!({}), "waiting for its controller"),
        ("batch/Job", &none, json!({"active": 1}), "1 running, 0 succeeded"),
        ("batch/Job", &none, says("Complete", "True"), "ready"),
        ("batch/Job", &none, says("Failed", "True"), "failed: Why"),
        ("/Pod", &none, says("Ready", "True"), "ready"),
        ("/Pod", &none, json!({"phase": "Failed"}), "failed: the pod failed"),
        ("/PersistentVolumeClaim", &none, json!({"phase": "Pending"}), "ready"),
        (definition, &none, json!({}), "waiting for Established=True"),
        (definition, &none, says("NamesAccepted", "False"), "failed: Why"),
        ("apiregistration.k8s.io/APIService", &none, says("Available", "False"), "waiting for Available=True (Why)"),
        ("example.com/Widget", &none, json!({}), "ready"),
        ("example.com/Widget", &none, says("Ready", "False"), "waiting for Ready=True (Why)"),
        ("example.com/Widget", &none, says("Stalled", "True"), "failed: Why"),
    ];
    for (kind, spec, status, expected) in cases {
        assert_eq!(judge(kind, &Wait::Ready, spec, &status), expected, "{kind} {spec} {status}");
    }
}

#[test]
fn waits_for_all_that_is_declared() {
    let wait = Wait::For(vec![
        WaitFor::Equals { field: FieldPath::parse("status.shards"), value: "3".into() },
        WaitFor::Matches { field: FieldPath::parse("status.phase"), pattern: "^Run".into() },
    ]);
    for (status, expected) in [
        (json!({"shards": 2, "phase": "Running"}), "waiting for status.shards to be `3`"),
        (json!({"shards": 3}), "waiting for status.phase to match `^Run`"),
        (json!({"shards": 3, "phase": "Running"}), "ready"),
    ] {
        assert_eq!(judge("example.com/Widget", &wait, &json!({}), &status), expected);
    }
    assert_eq!(judge("apps/Deployment", &Wait::Skip, &json!({}), &json!({})), "ready");
}
