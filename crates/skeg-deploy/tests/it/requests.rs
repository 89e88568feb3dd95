//! Retries, limits and refusals.

use std::time::Duration;

use futures::StreamExt;
use serde_json::json;
use skeg_deploy::{Event, Fault, Outcome, Secrets, Update};
use skeg_model::path;

use crate::objects::{in_group, manifest, plain, widget_definition};
use crate::server::{Answer, Server, stored};

const WEBHOOK_DOWN: &str = "Internal error occurred: failed calling webhook \"guard\": connection refused";

#[tokio::test(start_paused = true)]
async fn honours_retry_after() {
    let server = Server::new(|request| {
        let is_early = request.verb == "PATCH" && request.at < Duration::from_secs(10);
        is_early.then(|| Answer::refuse(429, "slow down").with_header("Retry-After", "7"))
    });
    assert_eq!(server.up(&[plain("ConfigMap/a")]).await.outcome, Ok(Outcome::Succeeded));
    assert_eq!(server.requests("PATCH").iter().map(|request| request.at.as_secs()).collect::<Vec<_>>(), [0, 7, 14]);
}

#[tokio::test(start_paused = true)]
async fn retries_what_is_transient_and_nothing_else() {
    let cases = [
        (503, "unavailable", 30, None),
        (500, "etcdserver: leader changed", 30, None),
        (500, WEBHOOK_DOWN, 400, None),
        (403, "error looking up service account shop/default: serviceaccount \"default\" not found", 5, None),
        (503, "unavailable", 400, Some(Fault::Unanswered)),
        (500, WEBHOOK_DOWN, 700, Some(Fault::TimedOut)),
        (500, "admission webhook \"guard\" denied the request: no", 1, Some(Fault::Denied)),
        (
            500,
            "failed to create typed patch object (shop/a; /v1, Kind=ConfigMap): .dta: not declared",
            1,
            Some(Fault::Invalid),
        ),
        (403, "configmaps \"a\" is forbidden: User \"dev\" cannot patch resource", 1, Some(Fault::Forbidden)),
    ];
    for (code, message, seconds, fault) in cases {
        let server = Server::new(move |request| {
            (request.verb == "PATCH" && request.at.as_secs() < seconds).then(|| Answer::refuse(code, message))
        });
        let report = server.up(&[plain("ConfigMap/a")]).await;
        assert_eq!(report.faults(), Vec::from_iter(fault), "{message}");
        assert_eq!(report.outcome == Ok(Outcome::Succeeded), fault.is_none(), "{message}");
    }
}

#[tokio::test(start_paused = true)]
async fn gives_a_changed_crd_a_moment_to_take_effect() {
    let refusals = [(500, "failed to create typed patch object (shop/w): .size: not declared"), (422, "invalid")];
    for ((code, message), (seconds, faults)) in refusals.into_iter().flat_map(|it| [(it, (2, 0)), (it, (60, 1))]) {
        let server = Server::new(move |request| {
            let status = json!({"conditions": [{"type": "Established", "status": "True"}]});
            let definition = stored(json!({"metadata": {"name": "widgets.example.com"}, "status": status}), 1);
            if request.path.ends_with("/widgets.example.com") {
                return Some(Answer::ok(&definition));
            }
            (request.verb == "PATCH" && request.at.as_secs() < seconds).then(|| Answer::refuse(code, message))
        });
        let report = server.up(&[widget_definition(), plain("Widget/w")]).await;
        assert_eq!(report.faults(), vec![Fault::Invalid; faults], "{message}");
    }
}

#[tokio::test(start_paused = true)]
async fn applies_many_at_once_but_not_all() {
    let server = Server::new(|request| {
        (request.verb == "PATCH").then(|| Answer::ok(&stored(request.body.clone(), 1)).at(request.at.as_secs() + 1))
    });
    let manifests: Vec<_> = (0..100).map(|number| plain(&format!("ConfigMap/c{number}"))).collect();
    assert_eq!(server.up(&manifests).await.outcome, Ok(Outcome::Succeeded));
    let writes = server.requests("PATCH");
    assert_eq!(writes.iter().filter(|write| write.at.as_secs() == 0).count(), 32);
    assert!(writes.iter().all(|write| write.query == "fieldManager=skeg&fieldValidation=Strict&force=false"));
    assert_eq!(server.requests("GET").len(), 3, "two for discovery and one list");
}

#[tokio::test(start_paused = true)]
async fn skips_what_needs_a_refused_object_and_passes_on_warnings() {
    let server = Server::new(|request| match request.body["metadata"]["name"].as_str()? {
        "bad" => Some(Answer::refuse(422, "invalid")),
        _ => Some(Answer::ok(&request.body).with_header("Warning", r#"299 - "data: \"old\" is deprecated""#)),
    });
    let manifests = [
        in_group(plain("ConfigMap/bad"), "bad", &[]),
        in_group(plain("ConfigMap/next"), "next", &["bad"]),
        manifest("ConfigMap/other", json!({"data": {}})),
    ];
    let report = server.up(&manifests).await;
    assert_eq!(report.events.last(), Some(&Event::Skipped { manifest: 1 }));
    let warning = report.problems().into_iter().find(|problem| problem.manifest == 2).unwrap();
    assert_eq!((&warning.field, warning.message.as_str()), (&path!["data"], "data: \"old\" is deprecated"));
}

#[tokio::test(start_paused = true)]
async fn goes_on_with_a_list_that_outlasts_its_version() {
    let page =
        |version, next| Answer::ok(&json!({"metadata": {"resourceVersion": version, "continue": next}, "items": [{}]}));
    let server = Server::new(move |request| {
        Some(match request.query.split('&').find_map(|it| it.strip_prefix("continue="))? {
            "" => page("5", "stale"),
            "stale" => Answer::expired("fresh"),
            _ => page("9", ""),
        })
    });
    let secrets = Secrets::new(server.api.clone(), "shop");
    assert_eq!(secrets.list_metadata().await.unwrap().len(), 2);
    let first = secrets.watch_metadata(Duration::from_mins(1)).next().await.unwrap().unwrap();
    assert!(matches!(first, Update::Listed(items, version) if items.len() == 2 && version == "5"));
}

#[tokio::test(start_paused = true)]
async fn does_not_take_a_denied_deletion_for_done() {
    for code in [403, 404, 409] {
        let server = Server::new(move |_| Some(Answer::refuse(code, "admission webhook \"guard\" denied the request")));
        assert_eq!(Secrets::new(server.api, "shop").delete("kept").await.unwrap_err().code(), Some(code));
    }
}
