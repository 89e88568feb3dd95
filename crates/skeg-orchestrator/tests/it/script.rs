//! A runner that really deploys, and that a test can steer by words in an order's `commit`.
//!
//! `hold` waits under the release's lock until [`Script::let_go`]. `fail` and `panic` do so before deploying. `flaky`
//! deploys, and reports a setback the first time. `noisy` logs more than a Secret holds. `bad` adds a Job that fails.

use std::collections::HashSet;
use std::sync::{Arc, Mutex};

use futures::FutureExt;
use futures::future::LocalBoxFuture;
use serde_json::json;
use skeg_deploy::{Conclusion, Draft, Goal, Options, Request, RunOptions};
use skeg_model::{Wait, WaitFor};
use skeg_orchestrator::{Action, Entry, EntryKind, Job, Outcome, Runner};

use crate::rig::until;

#[derive(Clone, Default)]
pub(crate) struct Script(Arc<Mutex<Seen>>, tokio::sync::watch::Sender<bool>);

#[derive(Default)]
pub(crate) struct Seen {
    /// Each attempt, as `release: commit`.
    pub started: Vec<String>,
    pub running: HashSet<String>,
    pub most_running: usize,
    /// Releases that had two attempts at once.
    pub collisions: Vec<String>,
}

struct Presence(Script, String);

impl Script {
    pub(crate) fn seen(&self) -> std::sync::MutexGuard<'_, Seen> {
        self.0.lock().unwrap()
    }

    pub(crate) async fn has_started(&self, attempts: usize) {
        until("attempts to start", async || (self.seen().started.len() >= attempts).then_some(())).await;
    }

    pub(crate) fn let_go(&self) {
        self.1.send_replace(true);
    }

    /// Also says whether this is the first attempt with these words.
    fn enter(&self, release: &str, words: &str) -> (Presence, bool) {
        let (mut seen, line) = (self.seen(), format!("{release}: {words}"));
        let is_first = !seen.started.contains(&line);
        seen.started.push(line);
        if !seen.running.insert(release.to_owned()) {
            seen.collisions.push(release.to_owned());
        }
        seen.most_running = seen.most_running.max(seen.running.len());
        (Presence(self.clone(), release.to_owned()), is_first)
    }

    async fn play(&self, Job { mut order, api, author, stop, log }: Job) -> Result<Outcome, skeg_deploy::Error> {
        let words = order.commit.clone().unwrap_or_else(|| order.action.as_str().to_owned());
        let (_presence, is_first) = self.enter(order.release.as_deref().unwrap_or_default(), &words);
        let say = |text: String| log(Entry { kind: EntryKind::Progress, text, detail: json!(null), html: None });
        say(format!("began {words}\n"));
        assert!(!words.contains("panic"), "as the script says");
        if words.contains("noisy") {
            say(std::iter::repeat_with(fastrand::alphanumeric).take(2 << 20).collect());
        }
        if words.contains("fail") {
            return Ok(Outcome::Failed("as the script says".into()));
        }
        if order.agreed.is_some() && !is_first {
            return Ok(Outcome::Failed("the plan has changed".into()));
        }
        if order.release.is_none() {
            log(Entry { kind: EntryKind::Plan, text: String::new(), detail: json!(null), html: None });
        }
        let mut gate = self.1.subscribe();
        let holds = words.contains("hold") && !*gate.borrow();
        let goal = match order.action {
            Action::Up => Goal::Deploy,
            Action::Rollback => Goal::Rollback(order.revision),
            Action::Down => Goal::Remove,
        };
        if holds {
            order.manifests[0].directives.wait =
                Wait::For(vec![WaitFor::Condition { kind: "Never".into(), status: "True".into() }]);
        }
        let (namespace, release) = (order.namespace.as_str().into(), order.release.as_deref().map(Into::into));
        let mut request = Request { goal, manifests: order.manifests, namespace, release, consent: order.consent };
        let options = RunOptions { rollout: Options::default(), author, keeps_failed: false, was_reviewed: false };
        if words.contains("bad") {
            let job = json!({"apiVersion": "batch/v1", "kind": "Job", "metadata": {"name": "bad"}, "spec": {
                "activeDeadlineSeconds": 1, "template": {"spec": {"restartPolicy": "Never", "containers": [{"name": "a", "image": "a"}]}},
            }});
            request.manifests.push(serde_json::from_value(json!({"object": job})).unwrap());
        }
        let (stop, mut holds) = (stop.shared(), holds);
        loop {
            let plan = Draft::read(&api, request.clone()).await?.plan(&api).await?;
            if plan.is_blocked() || !plan.draft.problems.is_empty() {
                return Ok(Outcome::Failed(format!("{:?}", [plan.draft.problems, plan.problems].concat())));
            }
            let let_go = async { drop(gate.wait_for(|is_open| holds && *is_open).await) };
            let either = futures::future::select(stop.clone(), Box::pin(let_go)).map(drop);
            match plan.carry_out(&api, &options, either, &mut drop).await? {
                Conclusion::Interrupted if stop.clone().now_or_never().is_some() => return Ok(Outcome::Interrupted),
                Conclusion::Interrupted => (request.manifests[0].directives.wait, holds) = (Wait::Ready, false),
                Conclusion::Stale => {}
                Conclusion::Failed(_) if words.contains("flaky") => return Ok(Outcome::Setback("no answer".into())),
                Conclusion::Failed(_) => return Ok(Outcome::Failed("the rollout failed".into())),
                Conclusion::Succeeded if is_first && words.contains("flaky") => {
                    return Ok(Outcome::Setback("no answer".into()));
                }
                Conclusion::Succeeded => {
                    say(format!("ended {words}\n"));
                    return Ok(Outcome::Succeeded("done".into()));
                }
            }
        }
    }
}

impl Runner for Script {
    fn run(&self, job: Job) -> LocalBoxFuture<'_, Outcome> {
        self.play(job).map(|played| played.unwrap_or_else(|error| Outcome::Failed(error.to_string()))).boxed_local()
    }
}

impl Drop for Presence {
    fn drop(&mut self) {
        self.0.seen().running.remove(&self.1);
    }
}
