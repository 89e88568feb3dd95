//! Waiting, and giving up.

use std::time::Duration;

use serde_json::{Value as Json, json};
use skeg_deploy::{Fault, Outcome};
use skeg_model::{Manifest, path};

use crate::objects::deployment;
use crate::server::{Answer, Server, stored};

fn workload(name: &str) -> Manifest {
    deployment(name, &json!({"restartPolicy": "Always", "containers": [{"name": "main"}]}))
}

fn live(name: &str, version: u64, available: u32) -> Json {
    let mut object = stored(json!(workload(name).object), version);
    object["status"] =
        json!({"observedGeneration": 1, "replicas": 1, "updatedReplicas": 1, "availableReplicas": available});
    object
}

fn owned(name: &str, owner: &str, mut rest: Json) -> Json {
    rest["metadata"] = json!({"name": name, "ownerReferences": [{"uid": owner, "controller": true}]});
    stored(rest, 2)
}

/// `web`, whose pod under the ReplicaSet `owner` crashes as the kubelet would have it, and `db`, ready at a second.
fn crashing(owner: &'static str, database_ready_at: u64) -> Server {
    Server::new(move |request| match (request.verb.as_str(), request.path.rsplit('/').next()?) {
        ("GET", "replicasets") => Some(Answer::list(&[
            owned("old", "web", json!({"spec": {"template": {}}})),
            owned("new", "web", json!({"spec": workload("web").object["spec"]})),
        ])),
        ("WATCH", "pods") if request.at.as_secs() == 0 => {
            let crash = |(restarts, second)| {
                let status =
                    json!({"name": "main", "restartCount": restarts, "state": {"terminated": {"exitCode": 3}}});
                (second, owned("web-1", owner, json!({"status": {"containerStatuses": [status]}})))
            };
            Some(Answer::watch(&[1, 2, 14, 36, 78].into_iter().enumerate().map(crash).collect::<Vec<_>>()))
        }
        ("WATCH", "deployments") if request.query.ends_with("db") => {
            Some(Answer::watch(&[(database_ready_at, live("db", 2, 1))]))
        }
        ("GET", "log") => Some(Answer::text("starting\nno database")),
        _ => None,
    })
}

#[tokio::test(start_paused = true)]
async fn reports_a_crash_with_its_log_and_gives_up_on_the_third() {
    let report = crashing("new", 0).up(&[workload("web")]).await;
    assert_eq!((report.faults(), report.took.as_secs()), (vec![Fault::Crash, Fault::CrashLoop], 14));
    assert_eq!(report.problems()[0].log, ["starting", "no database"]);
    assert_eq!(report.problems()[0].field, path!["spec", "template", "spec", "containers", 0]);
}

#[tokio::test(start_paused = true)]
async fn bears_with_crashes_until_one_follows_the_start_of_everything_else() {
    let report = crashing("new", 40).up(&[workload("web"), workload("db")]).await;
    assert_eq!((report.faults(), report.took.as_secs()), (vec![Fault::Crash, Fault::CrashLoop], 78));
}

#[tokio::test(start_paused = true)]
async fn ignores_pods_of_an_earlier_revision_and_keeps_to_the_timeout() {
    let report = crashing("old", 0).up(&[workload("web")]).await;
    assert_eq!((report.faults(), report.took.as_secs()), (vec![Fault::TimedOut], 600));
}

#[tokio::test(start_paused = true)]
async fn a_moment_of_readiness_is_not_success() {
    let flicker = [(1, live("web", 2, 1)), (2, live("web", 3, 0))];
    let server = Server::new(move |request| request.is("WATCH", "deployments").then(|| Answer::watch(&flicker)));
    let mut web = workload("web");
    web.directives.timeout = Some(Duration::from_secs(20));
    let report = server.up(&[web]).await;
    assert_eq!((report.faults(), report.took.as_secs()), (vec![Fault::TimedOut], 20));
}

#[tokio::test(start_paused = true)]
async fn resumes_a_watch_that_ends_and_lists_again_when_it_expires() {
    let server = Server::new(|request| match (request.verb.as_str(), request.at.as_secs()) {
        _ if !request.path.ends_with("deployments") => None,
        ("WATCH", 0) => Some(Answer::watch(&[(1, live("web", 5, 0))]).then_close()),
        ("WATCH", 1) => Some(Answer::watch(&[(2, json!({"kind": "Status", "code": 410}))])),
        ("GET", 2) => Some(Answer::list(&[live("web", 9, 1)])),
        _ => None,
    });
    assert_eq!(server.up(&[workload("web")]).await.outcome, Ok(Outcome::Succeeded));
    let resumed = server.requests("WATCH").into_iter().find(|watch| watch.at.as_secs() == 1).unwrap();
    assert!(resumed.query.contains("resourceVersion=5&"), "{resumed:?}");
}

#[tokio::test(start_paused = true)]
async fn succeeds_without_the_right_to_see_pods() {
    let server = Server::new(|request| match request.path.rsplit('/').next()? {
        "pods" => Some(Answer::refuse(403, "cannot list pods")),
        "deployments" if request.verb == "WATCH" => Some(Answer::watch(&[(1, live("web", 2, 1))])),
        _ => None,
    });
    let report = server.up(&[workload("web")]).await;
    assert_eq!((report.faults(), report.outcome), (vec![Fault::Blind], Ok(Outcome::Succeeded)));
}
