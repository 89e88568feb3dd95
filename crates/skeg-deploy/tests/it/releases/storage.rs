//! The history, as Secrets.

use std::time::Duration;

use serde_json::json;
use skeg_deploy::{Conclusion, Deed, Ending, Error, Goal, Removal};
use skeg_model::{Directives, Manifest, Object, ObjectId, Replace, Restart, Wait, WaitFor, path};

use super::bundles::{config, home, noise};
use super::client::{deploy, request};
use super::lab::Lab;
use super::wire::{Call, Fate};

const FIRST: &str = "Secret/skeg.shop.v1";

/// `SKEG_TEST_MEGABYTES` makes it larger.
#[tokio::test(start_paused = true)]
async fn a_bundle_that_hardly_compresses_spans_secrets_and_comes_back_whole() {
    let count = std::env::var("SKEG_TEST_MEGABYTES").map_or(2, |it| it.parse().unwrap());
    let large: Vec<_> = (0..count).map(|it| noise(&format!("n{it}"), 1_000_000, it)).chain([home()]).collect();
    let lab = Lab::new();
    lab.up(&large).await;
    assert!(lab.find("Secret/skeg.shop.v1.setup.2").is_some());
    lab.up(&[home()]).await;
    assert!(lab.find("ConfigMap/n0").is_none());
    lab.client("ada").succeed(&request(Goal::Rollback(None), &[])).await;
    for Manifest { object, .. } in large {
        assert!(lab.find(&object.id().to_string()).unwrap()["data"] == object["data"]);
    }
}

#[tokio::test(start_paused = true)]
async fn trimming_keeps_ten_revisions_and_the_last_good_one() {
    let (lab, bundle) = (Lab::new(), |value: u8| [home(), config("one", &value.to_string())]);
    let numbers = async || lab.history().await.unwrap().revisions.iter().map(|it| it.number).collect::<Vec<_>>();
    for value in 1..=12 {
        lab.up(&bundle(value)).await;
    }
    assert_eq!(numbers().await, (3..=12).collect::<Vec<_>>());

    let fate = |call: &Call| if call.writes() && call.url.contains("/one") { Fate::Refused(403) } else { Fate::Served };
    for value in 13..=24 {
        let concluded = lab.troubled("ada", fate, |_| ()).run(&deploy(&bundle(value))).await;
        assert!(matches!(concluded, Ok(Conclusion::Failed(_))));
    }
    assert_eq!(numbers().await, [12].into_iter().chain(15..=24).collect::<Vec<_>>());
    lab.client("ada").succeed(&request(Goal::Rollback(None), &[])).await;
    assert_eq!(lab.history().await.unwrap().current().unwrap().deed, Deed::Rollback(12));
}

/// The history of `recorded()`, after a revision that also had the ConfigMap `pruned` and the namespace `kept`. The
/// second is cut in two Secrets. Never write this file again: clusters hold such Secrets.
fn lab_of_format_1() -> Lab {
    let lab = Lab::new();
    lab.create("someone", &home().object);
    for line in include_str!("format-1.jsonl").lines() {
        lab.create("skeg", &serde_json::from_str::<Object>(line).unwrap());
    }
    lab
}

fn recorded() -> Vec<Manifest> {
    let field = path!["metadata", "annotations", "example.com/a.b"];
    let conditions = vec![
        WaitFor::Condition { kind: "Ready".into(), status: "True".into() },
        WaitFor::Equals { field: path!["status", "items", 0], value: "a".into() },
        WaitFor::Matches { field: field.clone(), pattern: "^a".into() },
    ];
    let all = Directives {
        group: Some("late".into()),
        after: ["early".into()].into(),
        needs: vec![ObjectId::new("", "ConfigMap", "shop", "c1")],
        is_migration: false,
        wait: Wait::For(conditions),
        timeout: Some(Duration::from_millis(1500)),
        sensitive_fields: vec![path!["data", "VALUE"]],
        ignored_fields: vec![field],
        force_conflicts: true,
        replace: Replace::OnAnyChange,
        restart: Restart::AllConfig,
        never_delete: false,
    };
    let plain = Directives::default;
    let directives = [
        all,
        Directives { is_migration: true, wait: Wait::Skip, replace: Replace::OnChange, ..plain() },
        Directives { group: Some("early".into()), replace: Replace::IfNeeded, restart: Restart::Never, ..plain() },
        Directives { never_delete: true, ..plain() },
    ];
    let manifest = |(at, directives)| Manifest { directives, ..config(&format!("c{at}"), "é\n") };
    directives.into_iter().enumerate().map(manifest).collect()
}

#[tokio::test(start_paused = true)]
async fn format_1_opens() {
    let lab = lab_of_format_1();
    let (client, history) = (lab.client("ada"), lab.history().await.unwrap());
    let last = history.current().unwrap();
    assert_eq!((last.number, last.deed, last.ending, last.objects), (2, Deed::Up, Ending::Succeeded, 4));
    assert_eq!((last.author.as_str(), last.commit.as_deref()), ("ada", Some("0123abc")));
    assert_eq!(history.manifests(&client.api).await.unwrap(), recorded());

    let plan = client.plan(&deploy(&recorded())).await.unwrap();
    let leavers: Vec<_> = plan.leavers.iter().map(|it| (it.id.name.as_str(), &it.removal)).collect();
    assert_eq!(leavers, [("kept", &Removal::Absent)]);
    assert!(plan.steps.iter().all(|step| step.was_deleted), "the ledger has their UIDs");
    assert_eq!(client.plan(&request(Goal::Rollback(None), &[])).await.unwrap().steps.len(), 6);
}

#[tokio::test(start_paused = true)]
async fn a_history_that_cannot_be_read_stops_the_run() {
    let (last, part) = ("Secret/skeg.shop.v2", "Secret/skeg.shop.v2.ada.1");
    let summary = |text: &str| Some(json!({"metadata": {"annotations": {"skeg.dev/revision": text}}}));
    let cases = [
        (FIRST, summary(r#"{"format": 2}"#), "newer skeg, in format 2"),
        (FIRST, summary(r#"{"format": 1}"#), "`skeg.shop.v1`, which holds a revision, is damaged"),
        (last, summary("{"), "`skeg.shop.v2`, which holds a revision, is damaged"),
        (last, Some(json!({"data": {"ledger": null}})), "`skeg.shop.v2`, which holds a revision, is damaged"),
        (last, Some(json!({"data": {"manifests": "AAAA"}})), "`skeg.shop.v2`, which holds a revision, is damaged"),
        (part, Some(json!({"data": {"manifests": ""}})), "`skeg.shop.v2`, which holds a revision, is damaged"),
        (part, None, "`skeg.shop.v2.ada.1`, which holds a revision, is damaged: it is missing"),
    ];
    for (secret, patch, expected) in cases {
        let lab = lab_of_format_1();
        patch.map_or_else(|| lab.delete(secret), |patch| lab.edit(secret, patch));
        let client = lab.client("bob");
        let error: Error = client.run(&deploy(&[config("one", "1")])).await.unwrap_err();
        assert!(error.to_string().contains(expected), "{error}");
        assert!(client.writes().is_empty());
    }
}
