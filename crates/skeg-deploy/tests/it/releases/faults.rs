//! Wherever a run is cut, and whatever its connection does, one more run puts all in order.
//!
//! A run that is killed leaves the cluster as it was at that moment. So the cluster is copied before and after each
//! request lands, and the next run starts from each copy that differs. With `SKEG_TEST_SEEDS=N` there are N seeds, and
//! each copy meets every sequel, not just one.

use std::panic::AssertUnwindSafe;
use std::sync::{Arc, Mutex};

use futures::FutureExt;
use serde_json::json;
use skeg_deploy::{Conclusion, Goal, Outcome, Recovery, Request};
use skeg_model::Manifest;
use tokio::sync::Notify;

use super::bundles::{broken, config, deployment, first, home, manifest, noise, second, third, with};
use super::client::{Client, deploy, request};
use super::lab::{Lab, Snapshot};
use super::wire::{Call, Fate};

const UNDONE: Conclusion = Conclusion::Failed(Some(Recovery::Undone(Outcome::Succeeded)));

/// By the version of the store, with the request that was under way.
type Cuts = Arc<Mutex<Vec<(u64, Call, Snapshot)>>>;

async fn survives(start: &Lab, run: &Request, expected: Conclusion, sequels: &[Request]) {
    let seeds = std::env::var("SKEG_TEST_SEEDS").ok().map(|it| it.parse::<u64>().unwrap());
    let (before, start) = (start.everything(), start.snapshot());
    for seed in 0..seeds.unwrap_or(1) {
        let (lab, cuts, mut rng) = (Lab::resume(start.clone()), Cuts::default(), fastrand::Rng::with_seed(seed));
        let client = unlucky(&lab, "cut", rng.fork(), copier(&lab, &cuts));
        assert_eq!(client.run(run).await.as_ref(), Ok(&expected), "seed {seed}: {:#?}", client.events());

        let cuts = std::mem::take(&mut *cuts.lock().unwrap());
        assert!(cuts.len() > 3);
        for (index, (_, call, snapshot)) in cuts.iter().enumerate() {
            // The end of a run that was not cut meets every sequel.
            let chosen = (seeds.is_none() && index + 1 < cuts.len()).then_some(index % sequels.len());
            for (number, sequel) in sequels.iter().enumerate().filter(|it| chosen.is_none_or(|chosen| chosen == it.0)) {
                let lab = Lab::resume(snapshot.clone());
                let before = [before.clone(), lab.everything()].concat();
                let repair = async {
                    unlucky(&lab, "next", rng.fork(), |_| ()).succeed(sequel).await;
                    lab.audit(sequel, &before).await;
                };
                let repaired = AssertUnwindSafe(Box::pin(repair)).catch_unwind().await;
                assert!(repaired.is_ok(), "seed {seed}, cut {index} at {} {}, sequel {number}", call.method, call.url);
            }
        }
    }
}

fn unlucky(lab: &Lab, name: &str, mut rng: fastrand::Rng, landing: impl Fn(&Call) + Send + Sync + 'static) -> Client {
    lab.troubled(name, move |call| Fate::draw(call, &mut rng), landing)
}

fn copier(lab: &Lab, cuts: &Cuts) -> impl Fn(&Call) + use<> {
    let (lab, cuts) = (lab.clone(), cuts.clone());
    move |call| {
        let (mut cuts, version) = (cuts.lock().unwrap(), lab.with(|it| it.store().version()));
        if cuts.last().is_none_or(|last| last.0 != version) {
            cuts.push((version, call.clone(), lab.snapshot()));
        }
    }
}

/// It has had each of `bundles` in turn, and has objects that are not the release's.
async fn lab_after(bundles: &[Vec<Manifest>]) -> Lab {
    let lab = Lab::new();
    lab.create("someone", &home().object);
    lab.create("someone", &config("bystander", "1").object);
    lab.create("someone", &manifest("Secret/bystander", json!({})).object);
    for bundle in bundles {
        lab.up(bundle).await;
    }
    lab
}

fn deploys<const N: usize>(bundles: [Vec<Manifest>; N]) -> [Request; N] {
    bundles.map(|it| deploy(&it))
}

#[tokio::test(start_paused = true)]
async fn a_first_install() {
    survives(&Lab::new(), &deploy(&first()), Conclusion::Succeeded, &deploys([first(), third()])).await;
}

#[tokio::test(start_paused = true)]
async fn an_upgrade() {
    let sequels = deploys([second(), first(), third()]);
    survives(&lab_after(&[first()]).await, &sequels[0], Conclusion::Succeeded, &sequels).await;
}

#[tokio::test(start_paused = true)]
async fn an_adoption() {
    let (lab, mut old) = (lab_after(&[]).await, config("settings", "0"));
    old.object["data"]["DROPPED"] = "0".into();
    for Manifest { mut object, .. } in [old, deployment("web", "web:0")] {
        object["metadata"]["annotations"]["kubectl.kubernetes.io/last-applied-configuration"] =
            object.to_string().into();
        lab.create("kubectl-client-side-apply", &object);
    }
    tokio::time::sleep(std::time::Duration::from_secs(10)).await;
    let sequels = deploys([third(), second()]);
    survives(&lab, &sequels[0], Conclusion::Succeeded, &sequels).await;
}

#[tokio::test(start_paused = true)]
async fn a_failing_upgrade_and_its_undoing() {
    let mended = with(broken(), [deployment("worker", "worker:1")]);
    survives(&lab_after(&[first()]).await, &deploy(&broken()), UNDONE, &deploys([third(), mended, first()])).await;
}

#[tokio::test(start_paused = true)]
async fn a_rollback() {
    let (lab, run) = (lab_after(&[second(), third()]).await, request(Goal::Rollback(None), &[]));
    survives(&lab, &run, Conclusion::Succeeded, &deploys([second(), third()])).await;
}

#[tokio::test(start_paused = true)]
async fn a_removal() {
    let sequels = [request(Goal::Remove, &[]), deploy(&first()), deploy(&third())];
    survives(&lab_after(&[first()]).await, &sequels[0], Conclusion::Succeeded, &sequels).await;
}

#[tokio::test(start_paused = true)]
async fn unnamed_runs() {
    let unnamed = |value, image| {
        let bundle = [config("settings", value), deployment("web", "web:1"), deployment("worker", image)];
        Request { release: None, ..deploy(&bundle) }
    };
    let (lab, sequels) = (lab_after(&[]).await, ["1", "2", "3"].map(|value| unnamed(value, "worker:1")));
    lab.client("setup").succeed(&sequels[0]).await;
    survives(&lab, &sequels[1], Conclusion::Succeeded, &sequels).await;
    survives(&lab, &unnamed("2", "crashes"), UNDONE, &sequels).await;
}

#[tokio::test(start_paused = true)]
async fn a_revision_of_several_secrets_in_a_full_history() {
    let (large, small) = (vec![noise("large", 180_000, 0)], |value: u8| vec![config("small", &value.to_string())]);
    let lab = lab_after(&[vec![large.clone()], (0..9).map(small).collect()].concat()).await;
    // Stray parts come from trimming a revision, and from a run that is over before it has one.
    survives(&lab, &deploy(&small(9)), Conclusion::Succeeded, &deploys([small(9)])).await;
    survives(&lab, &deploy(&large), Conclusion::Succeeded, &deploys([small(8)])).await;
}

#[tokio::test(start_paused = true)]
async fn the_removal_of_a_history() {
    let (lab, run) = (lab_after(&[vec![noise("large", 180_000, 0)]]).await, request(Goal::Remove, &[]));
    // With the sources at hand, as there may be no history to go by.
    let (cuts, again) = (Cuts::default(), request(Goal::Remove, &[config("large", "")]));
    lab.troubled("cut", |_| Fate::Served, copier(&lab, &cuts)).succeed(&run).await;
    let cuts = std::mem::take(&mut *cuts.lock().unwrap());
    for (_, _, snapshot) in cuts {
        let lab = Lab::resume(snapshot);
        let before = lab.everything();
        lab.client("next").succeed(&again).await;
        lab.audit(&run, &before).await;
    }
}

#[tokio::test(start_paused = true)]
async fn a_run_that_is_asked_to_stop() {
    let (start, sequels) = (lab_after(&[first()]).await, deploys([third(), first()]));
    let (before, start) = (start.everything(), start.snapshot());
    for (run, stride) in [(second(), 2), (broken(), 3)] {
        for last in (1..).step_by(stride) {
            let (lab, stop, mut count) = (Lab::resume(start.clone()), Arc::new(Notify::new()), 0);
            let signal = stop.clone();
            let fate = move |call: &Call| {
                count += usize::from(call.writes() && !call.is_for_lock());
                if count == last {
                    signal.notify_one();
                }
                Fate::Served
            };
            if lab.troubled("cut", fate, |_| ()).run_until(&deploy(&run), stop.notified()).await.unwrap()
                != Conclusion::Interrupted
            {
                assert!(last > 6);
                break;
            }
            assert!(lab.find("Lease/skeg.shop").is_none(), "after write {last}");
            let sequel = &sequels[last / stride % 2];
            lab.client("next").succeed(sequel).await;
            lab.audit(sequel, &before).await;
        }
    }
}
