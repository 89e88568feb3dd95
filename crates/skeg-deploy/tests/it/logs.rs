//! Following logs.

use std::ops::ControlFlow;
use std::time::Duration;

use serde_json::json;
use skeg_deploy::{ApiError, LogEvent, LogOptions, LogReader};

use crate::objects::deployment;
use crate::server::{Answer, Server};

#[derive(Default)]
struct Transcript(Vec<String>);

impl LogReader for Transcript {
    async fn prepare(&mut self) -> Result<(), ApiError> {
        self.0.push("prepared".into());
        Ok(())
    }

    fn take(&mut self, event: LogEvent) -> ControlFlow<()> {
        let LogEvent::Line { pod, container, message, .. } = event else { panic!("{event:?}") };
        self.0.push(format!("{pod}/{container} {message}"));
        ControlFlow::Continue(())
    }

    fn find_none(&mut self) {
        self.0.push("none".into());
    }
}

#[tokio::test(start_paused = true)]
async fn a_log_that_breaks_off_is_resumed_with_no_line_lost_or_repeated() {
    assert_eq!(follow(2).await, ["prepared", "web-1-a/web a", "web-1-a/web ", "web-1-a/web b c"]);
    assert_eq!(follow(0).await, ["prepared", "web-1-a/web b c"]);
}

/// Two lines are there at first, and the third is written while no connection is open.
async fn follow(tail: u32) -> Vec<String> {
    let pod = |state: &str| {
        let owner = json!({"apiVersion": "apps/v1", "kind": "ReplicaSet", "name": "web-1", "controller": true});
        let labels = json!({"pod-template-hash": "1"});
        json!({
            "metadata": {"name": "web-1-a", "namespace": "shop", "labels": labels, "ownerReferences": [owner]},
            "status": {"containerStatuses": [{"name": "web", "containerID": "one", "state": {state: {}}}]},
        })
    };
    let server = Server::new(move |request| match request.path.rsplit('/').next()? {
        "pods" if request.verb == "GET" => Some(Answer::list(&[pod("running")])),
        "web-1-a" => Some(Answer::ok(&pod(if request.at.as_secs() < 2 { "running" } else { "terminated" }))),
        "log" if request.query.contains("tailLines=0") => Some(Answer::text("")),
        "log" if request.at.as_secs() > 0 && request.query.contains("sinceTime=2030") => {
            Some(Answer::text("2030-01-01T00:00:00.1Z a\n2030-01-01T00:00:00.2Z \n2030-01-01T00:00:00.3Z b c"))
        }
        "log" => Some(Answer::text("2030-01-01T00:00:00.1Z a\n2030-01-01T00:00:00.2Z ")),
        _ => None,
    });
    let manifests = [deployment("web", &json!({}))];
    let (targets, _) = skeg_deploy::resolve(&server.api, &manifests, "shop").await.unwrap();
    let (options, mut lines) =
        (LogOptions { follow: true, tail: Some(tail), ..LogOptions::default() }, Transcript::default());
    let follow = skeg_deploy::logs(&server.api, &targets, options, &mut lines);
    tokio::time::timeout(Duration::from_mins(1), follow).await.unwrap_err();
    let is_followed = |query: &str| query.contains("follow=true");
    assert_eq!(server.requests("GET").iter().filter(|request| is_followed(&request.query)).count(), 2);
    lines.0
}

#[tokio::test(start_paused = true)]
async fn logs_are_chosen_by_workload_pod_container_and_run() {
    let pod = |workload: &str, last_state: serde_json::Value| {
        let owner =
            json!({"apiVersion": "apps/v1", "kind": "ReplicaSet", "name": format!("{workload}-1"), "controller": true});
        let labels = json!({"pod-template-hash": "1"});
        let status = |name, last| json!({"name": name, "containerID": format!("{workload}/{name}"), "state": {"running": {}}, "lastState": last});
        json!({
            "metadata": {"name": format!("{workload}-1-a"), "namespace": "shop", "labels": labels, "ownerReferences": [owner]},
            "status": {"containerStatuses": [status("main", last_state), status("proxy", json!({}))]},
        })
    };
    let server = Server::new(move |request| match request.path.rsplit('/').next()? {
        "pods" => Some(Answer::list(&[pod("api", json!({"terminated": {}})), pod("web", json!({}))])),
        "log" => Some(Answer::text(if request.query.contains("previous=true") { "before" } else { "now" })),
        _ => None,
    });
    let manifests = ["api", "web"].map(|name| deployment(name, &json!({})));
    let (targets, _) = skeg_deploy::resolve(&server.api, &manifests, "shop").await.unwrap();
    for (only, container, ended, expected) in [
        ("web", None, false, "web-1-a/main now, web-1-a/proxy now"),
        ("deployment/api web-1-a", Some("proxy"), false, "api-1-a/proxy now, web-1-a/proxy now"),
        ("StatefulSet/api", None, false, "none"),
        ("", None, true, "api-1-a/main before"),
    ] {
        let (only, mut lines) = (only.split_whitespace().map(str::to_owned).collect::<Vec<_>>(), Transcript::default());
        let options = LogOptions { only: &only, container, ended, ..LogOptions::default() };
        skeg_deploy::logs(&server.api, &targets, options, &mut lines).await.unwrap();
        assert_eq!(lines.0.join(", "), expected);
    }
}
