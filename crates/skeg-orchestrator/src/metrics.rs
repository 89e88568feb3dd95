//! What Prometheus scrapes. It is open to all, so no label has a name that a user chose.

use http::StatusCode;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;

use crate::store::Backlog;
use crate::{State, Status};

type ByState<M> = Family<[(&'static str, &'static str); 1], M>;

pub(crate) struct Metrics {
    registry: Registry,
    pub submitted: Counter,
    pub retried: Counter,
    pub is_leader: Gauge,
    unfinished: ByState<Gauge>,
    finished: ByState<Counter>,
    waits: Histogram,
    runs: Histogram,
    responses: Family<[(&'static str, u16); 1], Counter>,
}

impl Metrics {
    pub(crate) fn new() -> Self {
        let seconds = || Histogram::new(exponential_buckets(0.01, 4.0, 10));
        let mut it = Self {
            registry: Registry::with_prefix("skeg"),
            submitted: Counter::default(),
            retried: Counter::default(),
            is_leader: Gauge::default(),
            unfinished: Family::default(),
            finished: Family::default(),
            waits: seconds(),
            runs: seconds(),
            responses: Family::default(),
        };
        it.registry.register("tasks", "Tasks that are unfinished, on all replicas", it.unfinished.clone());
        it.registry.register("tasks_submitted", "Tasks that this replica accepted", it.submitted.clone());
        it.registry.register("tasks_retried", "Attempts that ended in a setback", it.retried.clone());
        it.registry.register("tasks_finished", "Tasks that this replica ran to their end", it.finished.clone());
        it.registry.register("task_wait_seconds", "From submission to the first start", it.waits.clone());
        it.registry.register("task_run_seconds", "From the first start to the end", it.runs.clone());
        it.registry.register("leader", "Whether this replica runs the tasks", it.is_leader.clone());
        it.registry.register("http_responses", "Answers of the API", it.responses.clone());
        it
    }

    pub(crate) fn count_finished(&self, status: &Status) {
        self.finished.get_or_create(&[("state", status.state.as_str())]).inc();
        if let (Some(started), Some(finished)) = (status.started, status.finished) {
            self.waits.observe(started.duration_since(status.created).as_secs_f64());
            self.runs.observe(finished.duration_since(started).as_secs_f64());
        }
    }

    pub(crate) fn count_response(&self, status: StatusCode) {
        self.responses.get_or_create(&[("code", status.as_u16())]).inc();
    }

    pub(crate) fn text(&self, backlog: &Backlog) -> String {
        for state in [State::Queued, State::Running] {
            let count = i64::try_from(backlog.count(state)).unwrap_or(i64::MAX);
            self.unfinished.get_or_create(&[("state", state.as_str())]).set(count);
        }
        let mut text = String::new();
        prometheus_client::encoding::text::encode(&mut text, &self.registry).expect("a string takes any text");
        text
    }
}
