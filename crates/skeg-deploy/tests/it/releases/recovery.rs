//! What one run must remember for the next.

use std::time::Duration;

use serde_json::json;
use skeg_deploy::{Conclusion, Outcome, Recovery};
use tokio::time::sleep;

use super::bundles::{broken, config, deployment, first, home, migration, third, with};
use super::client::deploy;
use super::lab::Lab;
use super::wire::{Call, Fate};

/// It cannot write what `path` names.
fn refusing(path: &'static str) -> impl Fn(&Call) -> Fate {
    move |call| if call.writes() && call.url.contains(path) { Fate::Refused(403) } else { Fate::Served }
}

#[tokio::test(start_paused = true)]
async fn nothing_goes_back_past_the_migration_of_an_earlier_run() {
    let (lab, bundle) = (Lab::new(), with(third(), [migration("migrate:2"), deployment("web", "crashes")]));
    lab.up(&third()).await;
    // Enough of them for the first to be trimmed.
    for _ in 0..12 {
        let concluded = lab.troubled("ada", refusing("/deployments"), |_| ()).run(&deploy(&bundle)).await;
        assert!(matches!(concluded, Ok(Conclusion::Failed(_))));
    }
    assert_eq!(lab.client("ada").run(&deploy(&bundle)).await, Ok(Conclusion::Failed(Some(Recovery::Migrated))));
}

#[tokio::test(start_paused = true)]
async fn a_job_that_has_run_is_remembered_through_a_run_that_never_reached_it() {
    let mut job = migration("report:1");
    job.object["spec"]["ttlSecondsAfterFinished"] = 600.into();
    (job.directives.is_migration, job.directives.needs) = (false, vec![config("gate", "").object.id()]);
    let (lab, bundle) = (Lab::new(), |value| [home(), config("gate", value), job.clone()]);
    lab.up(&bundle("1")).await;
    let mut ada = lab.troubled("ada", refusing("/gate"), |_| ());
    ada.options.keeps_failed = true;
    assert_eq!(ada.run(&deploy(&bundle("2"))).await, Ok(Conclusion::Failed(Some(Recovery::KeptAsAsked))));
    sleep(Duration::from_hours(1)).await;
    lab.up(&bundle("2")).await;
    assert!(lab.find("Job/migrate").is_none());
}

#[tokio::test(start_paused = true)]
async fn an_undoing_that_fails_leaves_no_false_record() {
    let lab = Lab::new();
    lab.up(&first()).await;
    let fate = |call: &Call| {
        let is_refused = call.writes() && call.method == http::Method::DELETE && call.url.ends_with("/configmaps/new");
        if is_refused { Fate::Refused(403) } else { Fate::Served }
    };
    let concluded = lab.troubled("ada", fate, |_| ()).run(&deploy(&broken())).await;
    assert_eq!(concluded, Ok(Conclusion::Failed(Some(Recovery::Undone(Outcome::Failed)))));
    let mended = with(broken(), [deployment("worker", "worker:1")]);
    lab.up(&mended).await;
    lab.audit(&deploy(&mended), &[]).await;
}

#[tokio::test(start_paused = true)]
async fn a_failure_upon_a_failure_goes_back_to_the_last_good_revision() {
    let lab = Lab::new();
    lab.up(&third()).await;
    let mut ada = lab.client("ada");
    ada.options.keeps_failed = true;
    ada.run(&deploy(&with(third(), [deployment("web", "crashes:1"), config("new", "1")]))).await.unwrap();
    let concluded = lab.client("bob").run(&deploy(&with(third(), [deployment("web", "crashes:2")]))).await;
    assert_eq!(concluded, Ok(Conclusion::Failed(Some(Recovery::RolledBack(1, Outcome::Succeeded)))));
    assert_eq!(lab.find("Deployment/web").unwrap()["spec"]["template"]["spec"]["containers"][0]["image"], "web:1");
    lab.up(&third()).await;
    lab.audit(&deploy(&third()), &[]).await;
}

#[tokio::test(start_paused = true)]
async fn an_object_that_took_the_name_of_ours_is_not_pruned() {
    let lab = Lab::new();
    lab.up(&[home(), config("bystander", "ours"), config("relabelled", "ours")]).await;
    lab.delete("ConfigMap/bystander");
    lab.create("someone", &config("bystander", "theirs").object);
    lab.edit("ConfigMap/relabelled", json!({"metadata": {"labels": {"skeg.dev/release": "other"}}}));
    let before = lab.everything();
    lab.up(&[home()]).await;
    assert!(lab.find("ConfigMap/relabelled").is_some());
    lab.audit(&deploy(&[home()]), &before).await;
}
