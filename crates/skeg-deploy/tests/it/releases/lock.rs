//! One run at a time.

use std::future::pending;
use std::time::Duration;

use serde_json::json;
use skeg_deploy::{Conclusion, Ending, Error, Event};
use skeg_model::Manifest;
use tokio::time::{Instant, sleep, timeout};

use super::bundles::{config, home, manifest, third};
use super::client::{Client, deploy};
use super::lab::Lab;
use super::wire::{Call, Fate};

const LEASE: &str = "Lease/skeg.shop";
const SECOND: Duration = Duration::from_secs(1);

/// Objects that are written one after another.
fn chain(value: &str) -> Vec<Manifest> {
    let mut links: Vec<_> = (0..40).map(|it| config(&format!("link-{it}"), value)).collect();
    for at in 1..links.len() {
        links[at].directives.needs = vec![links[at - 1].object.id()];
    }
    links
}

fn lab() -> Lab {
    let lab = Lab::new();
    lab.create("someone", &home().object);
    lab
}

/// Each write of an object takes it a second.
fn slow(lab: &Lab, name: &str, mut lock: impl FnMut(&Call) -> Fate + Send + 'static) -> Client {
    let fate = move |call: &Call| match call {
        _ if call.is_for_lock() => lock(call),
        _ if call.writes() => Fate::Late(SECOND),
        _ => Fate::Served,
    };
    lab.troubled(name, fate, |_| ())
}

/// When it sent its first and its last write of anything but the lock.
fn span(client: &Client) -> (Instant, Instant) {
    let times: Vec<_> = client.writes().iter().filter(|it| !it.is_for_lock()).map(|it| it.at).collect();
    (times[0], times[times.len() - 1])
}

#[tokio::test(start_paused = true)]
async fn a_second_run_waits_and_names_the_holder_whatever_its_clock_says() {
    for hours_ahead in [0, 1, -1] {
        let (lab, requests) = (lab(), [deploy(&chain("1")), deploy(&third())]);
        let (ada, mut bob) = (slow(&lab, "ada", |_| Fate::Served), lab.client("bob"));
        bob.options.author.clock.0 += jiff::SignedDuration::from_hours(hours_ahead);
        tokio::join!(ada.succeed(&requests[0]), async {
            sleep(SECOND).await;
            bob.succeed(&requests[1]).await;
        });
        assert_eq!(bob.events()[0], Event::Locked { holder: "ada (run ada)".to_owned() });
        assert!(span(&ada).1 < span(&bob).0);
        lab.audit(&requests[1], &[]).await;
    }
}

#[tokio::test(start_paused = true)]
async fn waiting_ends_at_the_timeout() {
    let (lab, request) = (lab(), deploy(&chain("1")));
    let (ada, mut bob) = (slow(&lab, "ada", |_| Fate::Served), lab.client("bob"));
    bob.options.rollout.timeout = 25 * SECOND;
    let ((), waited) = tokio::join!(ada.succeed(&request), async {
        sleep(SECOND).await;
        bob.run(&request).await
    });
    assert_eq!(waited, Err(Error::Locked("ada (run ada)".to_owned())));
    assert!(bob.writes().is_empty());
}

#[tokio::test(start_paused = true)]
async fn the_lock_of_a_dead_run_is_free_within_thirty_seconds() {
    for (pause, most) in [(0, 30), (3600, 10)] {
        let lab = lab();
        timeout(10 * SECOND, slow(&lab, "ada", |_| Fate::Served).run(&deploy(&chain("1")))).await.unwrap_err();
        sleep(pause * SECOND).await;
        let (bob, started) = (lab.client("bob"), Instant::now());
        assert!(lab.find(LEASE).is_some());
        bob.succeed(&deploy(&third())).await;
        assert!(span(&bob).0 - started < most * SECOND);
        let endings: Vec<_> = lab.history().await.unwrap().revisions.iter().map(|it| it.ending).collect();
        assert_eq!(endings, [Ending::Unfinished, Ending::Succeeded]);
    }
}

#[tokio::test(start_paused = true)]
async fn a_run_whose_lease_is_deleted_or_taken_stops_at_the_next_renewal() {
    let thefts: [fn(&Lab); 3] = [
        |lab| lab.delete(LEASE),
        |lab| lab.edit(LEASE, json!({"spec": {"holderIdentity": "bob"}})),
        |lab| {
            lab.delete(LEASE);
            lab.create("skeg", &manifest(LEASE, json!({"spec": {"holderIdentity": "bob"}})).object);
        },
    ];
    for (number, theft) in thefts.into_iter().enumerate() {
        let (lab, request) = (lab(), deploy(&chain("1")));
        let ada = slow(&lab, "ada", |_| Fate::Served);
        let (concluded, (stolen, version)) = tokio::join!(ada.run(&request), async {
            sleep(10 * SECOND).await;
            theft(&lab);
            (Instant::now(), lab.find(LEASE).map(|it| it.version))
        });
        assert_eq!(concluded, Err(Error::LockLost));
        assert!(ada.writes().iter().all(|it| it.at < stolen + 3 * SECOND));
        assert_eq!(lab.find(LEASE).is_some(), number > 0, "the Lease of another stays");
        assert!(number < 2 || lab.find(LEASE).map(|it| it.version) == version, "and is not renewed");
    }
}

#[tokio::test(start_paused = true)]
async fn a_run_that_cannot_renew_stops_before_another_takes_over() {
    for fate in [Fate::Lost, Fate::ReplyLost, Fate::Refused(429), Fate::Refused(403), Fate::Late(100 * SECOND)] {
        let (lab, requests, outage) = (lab(), [deploy(&chain("1")), deploy(&third())], Instant::now() + 5 * SECOND);
        let ada = slow(&lab, "ada", move |call| if call.at > outage { fate } else { Fate::Served });
        let bob = lab.client("bob");
        let (concluded, ()) = tokio::join!(ada.run(&requests[0]), async {
            sleep(SECOND).await;
            bob.succeed(&requests[1]).await;
        });
        assert_eq!(concluded, Err(Error::LockLost), "{fate:?}");
        assert!(span(&ada).1 + 4 * SECOND < span(&bob).0, "{fate:?}");
        lab.audit(&requests[1], &[]).await;
    }
}

#[tokio::test(start_paused = true)]
async fn one_renewal_that_hangs_does_not_cost_the_lock() {
    let (lab, mut renewals) = (lab(), 0);
    let fate = move |call: &Call| {
        renewals += u32::from(call.method == http::Method::PATCH);
        if renewals == 2 { Fate::Late(100 * SECOND) } else { Fate::Served }
    };
    slow(&lab, "ada", fate).succeed(&deploy(&chain("1"))).await;
}

#[tokio::test(start_paused = true)]
async fn throttled_writes_do_not_starve_the_renewal() {
    let (lab, relief) = (lab(), Instant::now() + 60 * SECOND);
    let is_throttled = move |call: &Call| call.writes() && call.url.contains("/configmaps") && call.at < relief;
    let ada = lab.troubled("ada", move |it| if is_throttled(it) { Fate::Refused(429) } else { Fate::Served }, |_| ());
    ada.succeed(&deploy(&(0..70).map(|it| config(&format!("c{it}"), "1")).collect::<Vec<_>>())).await;
    assert!(Instant::now() > relief);
}

#[tokio::test(start_paused = true)]
async fn runs_that_start_together_take_turns() {
    for seed in 0..6 {
        let lab = lab();
        let runs = [("ada", 0), ("bob", 10), ("cy", 20)].map(|(name, offset)| {
            let mut rng = fastrand::Rng::with_seed(seed + offset);
            let client = lab.troubled(
                name,
                move |call| if seed == 0 { Fate::Served } else { Fate::draw(call, &mut rng) },
                |_| (),
            );
            (client, deploy(&[config("shared", name), config(name, "1")]))
        });
        futures::future::join_all(runs.iter().map(|(client, request)| client.succeed(request))).await;
        let mut turns: Vec<_> = runs.iter().map(|(client, request)| (span(client), request)).collect();
        turns.sort_by_key(|turn| turn.0);
        assert!(turns.windows(2).all(|pair| pair[0].0.1 < pair[1].0.0), "seed {seed}");
        assert_eq!(lab.history().await.unwrap().revisions.len(), 3);
        lab.audit(turns[2].1, &[]).await;
    }
}

#[tokio::test(start_paused = true)]
async fn a_reviewed_plan_over_a_changed_cluster_is_stale() {
    let changes: [fn(&Lab); 4] = [
        |lab| lab.edit("ConfigMap/changed", json!({"data": {"VALUE": "by hand"}})),
        |lab| lab.delete("ConfigMap/same"),
        |lab| lab.delete("ConfigMap/pruned"),
        |lab| _ = lab.create("someone", &config("new", "theirs").object),
    ];
    for change in changes {
        let lab = lab();
        lab.up(&[config("same", "1"), config("changed", "1"), config("pruned", "1")]).await;
        let mut ada = lab.client("ada");
        ada.options.was_reviewed = true;
        let plan = ada.plan(&deploy(&[config("same", "1"), config("changed", "2"), config("new", "1")])).await.unwrap();
        change(&lab);
        assert_eq!(ada.carry_out(&plan, pending()).await, Ok(Conclusion::Stale));
        assert!(ada.writes().is_empty());
    }
}

#[tokio::test(start_paused = true)]
async fn any_plan_is_stale_once_another_run_has_come_between() {
    let lab = lab();
    let ada = lab.client("ada");
    let plan = ada.plan(&deploy(&[config("one", "1")])).await.unwrap();
    lab.up(&[config("two", "1")]).await;
    assert_eq!(ada.carry_out(&plan, pending()).await, Ok(Conclusion::Stale));
    assert!(ada.writes().iter().all(Call::is_for_lock) && lab.find(LEASE).is_none());
}
