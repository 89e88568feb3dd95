//! One user of the deployer, who drives it as the command does.

use std::future::pending;
use std::pin::pin;
use std::sync::{Arc, Mutex};

use futures::FutureExt;
use skeg_deploy::{
    Api, Author, Conclusion, Consent, Draft, Error, Event, Goal, History, Options, Plan, Release, Request, RunOptions,
};
use skeg_model::Manifest;
use tokio::time::Instant;

use super::lab::Lab;
use super::wire::{Call, Fate};

pub(crate) struct Client {
    pub api: Api,
    pub options: RunOptions,
    lab: Lab,
    calls: Arc<Mutex<Vec<Call>>>,
    events: Mutex<Vec<Event>>,
}

pub(crate) fn request(goal: Goal, manifests: &[Manifest]) -> Request {
    let (namespace, release) = ("shop".into(), Some("shop".into()));
    Request { goal, manifests: manifests.to_vec(), namespace, release, consent: Consent::default() }
}

pub(crate) fn deploy(manifests: &[Manifest]) -> Request {
    request(Goal::Deploy, manifests)
}

impl Lab {
    /// `name` is the token of its runs too.
    pub(crate) fn client(&self, name: &str) -> Client {
        self.troubled(name, |_| Fate::Served, |_| ())
    }

    /// `landing` is called just before the server sees each request, and just after.
    pub(crate) fn troubled(
        &self,
        name: &str,
        mut fate: impl FnMut(&Call) -> Fate + Send + 'static,
        landing: impl Fn(&Call) + Send + Sync + 'static,
    ) -> Client {
        let calls = Arc::<Mutex<Vec<Call>>>::default();
        let (lab, log, landing) = (self.clone(), calls.clone(), Arc::new(landing));
        let service = tower::service_fn(move |request: http::Request<kube::client::Body>| {
            let request = request.map(|body| body.collect_bytes().now_or_never().unwrap().unwrap());
            let (lab, landing, call) = (lab.clone(), landing.clone(), Call::new(&request));
            let fate = fate(&call);
            log.lock().unwrap().push(call.clone());
            async move { fate.befall(&lab, request, || landing(&call)).await }
        });
        let now = skeg_model::Value::from(self.with(|it| it.now())).text().parse().unwrap();
        let author = Author { name: name.to_owned(), commit: None, token: name.into(), clock: (now, Instant::now()) };
        let options = RunOptions { rollout: Options::default(), author, keeps_failed: false, was_reviewed: false };
        let api = Api::new(kube::Client::new(service, "unused"));
        Client { api, options, lab: self.clone(), calls, events: Mutex::default() }
    }

    pub(crate) async fn up(&self, manifests: &[Manifest]) {
        self.client("setup").succeed(&deploy(manifests)).await;
    }

    pub(crate) async fn history(&self) -> Result<History, Error> {
        History::read(&self.client("reader").api, &release()).await
    }
}

impl Client {
    pub(crate) async fn succeed(&self, request: &Request) {
        assert_eq!(self.run(request).await, Ok(Conclusion::Succeeded), "{:#?}", self.events());
    }

    pub(crate) async fn run(&self, request: &Request) -> Result<Conclusion, Error> {
        self.run_until(request, pending()).await
    }

    pub(crate) async fn run_until(
        &self,
        request: &Request,
        stop: impl Future<Output = ()>,
    ) -> Result<Conclusion, Error> {
        let mut stop = pin!(stop);
        for _ in 0..5 {
            let concluded = self.carry_out(&self.plan(request).await?, stop.as_mut()).await?;
            if concluded != Conclusion::Stale {
                return Ok(concluded);
            }
        }
        Ok(Conclusion::Stale)
    }

    pub(crate) async fn plan(&self, request: &Request) -> Result<Plan, Error> {
        let RunOptions { author, rollout, .. } = &self.options;
        let planning = async {
            loop {
                let draft = Draft::read(&self.api, request.clone()).await?;
                if draft.holder.is_none() {
                    return draft.plan(&self.api).await;
                }
                skeg_deploy::await_turn(&self.api, &release(), author, rollout.timeout, &mut self.emit()).await?;
            }
        };
        self.drive(Box::pin(planning)).await
    }

    pub(crate) async fn carry_out(&self, plan: &Plan, stop: impl Future<Output = ()>) -> Result<Conclusion, Error> {
        assert!(!plan.is_blocked(), "{:#?} {:#?}", plan.problems, plan.obstacles);
        self.drive(Box::pin(plan.carry_out(&self.api, &self.options, stop, &mut self.emit()))).await
    }

    pub(crate) fn calls(&self) -> Vec<Call> {
        self.calls.lock().unwrap().clone()
    }

    pub(crate) fn writes(&self) -> Vec<Call> {
        self.calls().into_iter().filter(Call::writes).collect()
    }

    pub(crate) fn events(&self) -> Vec<Event> {
        self.events.lock().unwrap().clone()
    }

    fn emit(&self) -> impl FnMut(Event) + Send {
        let events = &self.events;
        move |event| events.lock().unwrap().push(event)
    }

    async fn drive<T>(&self, work: impl Future<Output = T>) -> T {
        tokio::select! {
            biased;
            done = work => done,
            never = self.lab.server.drive() => never,
        }
    }
}

fn release() -> Release {
    Release { name: "shop".into(), namespace: "shop".into() }
}
