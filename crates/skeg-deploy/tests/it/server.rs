//! An API server that follows a script. Where the script says nothing, it is empty and accepts every write.

use std::convert::Infallible;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use bytes::Bytes;
use futures::{StreamExt, stream};
use http_body::Frame;
use http_body_util::StreamBody;
use serde_json::{Value as Json, json};
use skeg_deploy::{Api, ApiError, Event, Fault, Options, Order, Outcome, Problem};
use skeg_model::Manifest;
use tokio::time::{Instant, sleep_until};

use crate::objects::KINDS;

pub(crate) struct Server {
    pub api: Api,
    requests: Arc<Mutex<Vec<Request>>>,
    started: Instant,
}

#[derive(Clone, Debug)]
pub(crate) struct Request {
    /// `GET`, `PATCH` and so on, or `WATCH`.
    pub verb: String,
    pub path: String,
    pub query: String,
    pub body: Json,
    /// Since the server started.
    pub at: Duration,
}

pub(crate) struct Answer {
    code: u16,
    header: Option<(&'static str, &'static str)>,
    /// Each with the second at which to send it.
    lines: Vec<(u64, String)>,
    stays_open: bool,
}

pub(crate) struct Report {
    pub outcome: Result<Outcome, ApiError>,
    pub events: Vec<Event>,
    pub took: Duration,
}

impl Server {
    pub(crate) fn new(script: impl FnMut(&Request) -> Option<Answer> + Send + 'static) -> Self {
        let (script, requests, started) =
            (Arc::new(Mutex::new(script)), Arc::<Mutex<Vec<_>>>::default(), Instant::now());
        let log = requests.clone();
        let service = tower::service_fn(move |request: http::Request<kube::client::Body>| {
            let (script, log) = (script.clone(), log.clone());
            async move {
                let (head, body) = request.into_parts();
                let query = head.uri.query().unwrap_or_default().to_owned();
                let verb = if query.contains("watch=true") { "WATCH" } else { head.method.as_str() }.to_owned();
                let body = serde_json::from_slice(&body.collect_bytes().await.unwrap()).unwrap_or_default();
                let request = Request { verb, path: head.uri.path().to_owned(), query, body, at: started.elapsed() };
                let answer = script.lock().unwrap()(&request).unwrap_or_else(|| request.usual_answer());
                log.lock().unwrap().push(request);
                let lines = stream::iter(answer.lines).then(move |(second, line)| async move {
                    sleep_until(started + Duration::from_secs(second)).await;
                    Ok::<_, Infallible>(Frame::data(Bytes::from(line + "\n")))
                });
                let body = lines.chain(stream::pending().take(answer.stays_open.into()));
                let response = http::Response::builder().status(answer.code);
                answer
                    .header
                    .into_iter()
                    .fold(response, |to, (name, value)| to.header(name, value))
                    .body(StreamBody::new(body))
            }
        });
        Self { api: Api::new(kube::Client::new(service, "unused")), requests, started }
    }

    pub(crate) async fn up(&self, manifests: &[Manifest]) -> Report {
        let (targets, problems) = skeg_deploy::resolve(&self.api, manifests, "shop").await.unwrap();
        assert_eq!(problems, []);
        let live = skeg_deploy::survey(&self.api, &targets, None).await.unwrap().live;
        let (order, options, mut events) = (Order::new(&targets).0, Options::default(), Vec::new());
        let outcome =
            skeg_deploy::up(&self.api, &targets, &order, &live, &options, &mut |event| events.push(event)).await;
        Report { outcome: outcome.map(|rollout| rollout.outcome), events, took: self.started.elapsed() }
    }

    pub(crate) fn requests(&self, verb: &str) -> Vec<Request> {
        self.requests.lock().unwrap().iter().filter(|request| request.verb == verb).cloned().collect()
    }
}

impl Report {
    /// Warnings and failures, in order.
    pub(crate) fn problems(&self) -> Vec<&Problem> {
        let problems = self.events.iter().filter_map(|event| match event {
            Event::Warning(problem) | Event::Failed(problem) => Some(problem),
            _ => None,
        });
        problems.collect()
    }

    pub(crate) fn faults(&self) -> Vec<Fault> {
        self.problems().iter().map(|problem| problem.fault).collect()
    }
}

impl Request {
    pub(crate) fn is(&self, verb: &str, ending: &str) -> bool {
        self.verb == verb && self.path.ends_with(ending)
    }

    fn usual_answer(&self) -> Answer {
        match self.verb.as_str() {
            "GET" if self.path.starts_with("/api") && self.path.len() <= "/apis".len() => {
                Answer::ok(&discovery(self.path == "/api"))
            }
            "GET" if self.query.contains("limit=") => Answer::list(&[]),
            "WATCH" => Answer::watch(&[]),
            "PATCH" => Answer::ok(&stored(self.body.clone(), 1)),
            _ => Answer::refuse(404, "not found"),
        }
    }
}

impl Answer {
    pub(crate) fn text(text: &str) -> Self {
        Self { code: 200, header: None, lines: vec![(0, text.to_owned())], stays_open: false }
    }

    pub(crate) fn ok(body: &Json) -> Self {
        Self::text(&body.to_string())
    }

    pub(crate) fn list(items: &[Json]) -> Self {
        Self::ok(&json!({"metadata": {"resourceVersion": "0"}, "items": items}))
    }

    pub(crate) fn refuse(code: u16, message: &str) -> Self {
        Self { code, ..Self::ok(&json!({"kind": "Status", "message": message})) }
    }

    pub(crate) fn expired(resume: &str) -> Self {
        Self {
            code: 410,
            ..Self::ok(&json!({"kind": "Status", "message": "too old", "metadata": {"continue": resume}}))
        }
    }

    /// Each object changes at its second. A `Status` is sent as an error.
    pub(crate) fn watch(changes: &[(u64, Json)]) -> Self {
        let event = |object: &Json| json!({"type": if object["kind"] == "Status" { "ERROR" } else { "MODIFIED" }, "object": object});
        let lines = changes.iter().map(|(second, object)| (*second, event(object).to_string())).collect();
        Self { code: 200, header: None, lines, stays_open: true }
    }

    pub(crate) fn with_header(self, name: &'static str, value: &'static str) -> Self {
        Self { header: Some((name, value)), ..self }
    }

    pub(crate) fn then_close(self) -> Self {
        Self { stays_open: false, ..self }
    }

    pub(crate) fn at(mut self, second: u64) -> Self {
        self.lines[0].0 = second;
        self
    }
}

/// `object` as the server would hold it. Its UID is its name.
pub(crate) fn stored(mut object: Json, version: u64) -> Json {
    let metadata = &mut object["metadata"];
    metadata["uid"] = metadata["name"].clone();
    metadata["generation"] = 1.into();
    metadata["resourceVersion"] = version.to_string().into();
    object
}

fn discovery(core: bool) -> Json {
    let group = |&(api_version, kind, namespaced): &(&str, &str, bool)| {
        let (group, version) = api_version.split_once('/').unwrap_or(("", api_version));
        let scope = if namespaced { "Namespaced" } else { "Cluster" };
        let resource = json!({"resource": kind.to_lowercase() + "s", "responseKind": {"kind": kind}, "scope": scope});
        json!({"metadata": {"name": group}, "versions": [{"version": version, "resources": [resource]}]})
    };
    let broken = json!({"metadata": {"name": "metrics.k8s.io"}, "versions": [{"version": "v1", "freshness": "Stale"}]});
    let groups: Vec<_> = KINDS.iter().filter(|known| (known.0 == "v1") == core).map(group).chain([broken]).collect();
    json!({"kind": "APIGroupDiscoveryList", "items": groups})
}
