//! Keeps the engine and the store in step, on a thread of its own.
//!
//! The engine changes first, and its server shows nobody a change until the keeper has made it durable. What the engine
//! does during one commit goes into the next. If a commit fails or the engine panics, that engine is thrown away. One
//! made from the store answers reads until the store can be written, and then another carries on.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use http::StatusCode;
use skeg_api::{Kept, Server, Settings, Trouble, Witness};
use skeg_engine::{Change, Cluster, Simulation, Stored};
use skeg_model::Value;
use tokio::sync::watch;

use crate::identity::Identity;
use crate::store::Records;
use crate::{Error, Store, simulated};

const RETRY_PAUSE: Duration = Duration::from_secs(1);

pub(crate) type Api = Server<Recorder>;

pub(crate) struct Keeper {
    store: Store,
    identity: Arc<Identity>,
    log: fn(&str),
}

/// One engine, from when it is made to when it is thrown away.
struct Term {
    api: Api,
    /// Closed if the engine panics.
    acts: mpsc::Receiver<Vec<Change>>,
    kept: watch::Sender<Kept>,
}

/// Hands the keeper each act of the engine, with all that the controllers did about it.
pub(crate) struct Recorder {
    /// The version that the engine was made from.
    stored: u64,
    changes: Vec<Change>,
    acts: mpsc::Sender<Vec<Change>>,
}

impl Keeper {
    /// The receiver holds the server that requests should go to. It closes if the keeper cannot go on.
    pub(crate) fn spawn(store: Store, identity: Arc<Identity>, log: fn(&str)) -> Result<watch::Receiver<Api>, Error> {
        let keeper = Self { store, identity, log };
        let first = keeper.begin(None)?;
        let (current, receiver) = watch::channel(first.api.clone());
        let runtime = tokio::runtime::Handle::current();
        let thread = std::thread::Builder::new().name("skeg-store".to_owned()).spawn(move || {
            let _inside = runtime.enter();
            let Err(error) = keeper.run(first, &current);
            log(&error.to_string());
        });
        thread.map(|_| receiver).map_err(Error::system("start a thread"))
    }

    fn run(mut self, mut term: Term, current: &watch::Sender<Api>) -> Result<std::convert::Infallible, Error> {
        loop {
            let trouble = self.keep(&term);
            (self.log)(&format!("refusing writes: {}", trouble.message));
            let reader = self.begin(Some(trouble.clone()))?.api;
            current.send_replace(reader.clone());
            term.kept.send_modify(|kept| kept.trouble = Some(trouble));
            term.api.finish();
            term = loop {
                std::thread::sleep(RETRY_PAUSE);
                if let Ok(term) = self.store.checkpoint().and_then(|()| self.begin(None)) {
                    break term;
                }
            };
            current.send_replace(term.api.clone());
            reader.finish();
            (self.log)("taking writes again");
        }
    }

    /// Commits what the engine does, for as long as both work.
    fn keep(&mut self, term: &Term) -> Trouble {
        let api = term.api.clone();
        let clock = tokio::spawn(async move { api.drive().await });
        let trouble = loop {
            let Ok(first) = term.acts.recv() else {
                let message = "skeg met a fault of its own, and is going back to the last write that it acknowledged";
                break Trouble { code: StatusCode::INTERNAL_SERVER_ERROR, message: message.to_owned() };
            };
            let (mut version, mut records) = (0, Records::default());
            for change in first.into_iter().chain(term.acts.try_iter().flatten()) {
                version = change.entry().version;
                records.insert(name(change.entry()), change.after().map_or(Value::Null, |it| value(it)));
            }
            if let Err(error) = self.store.commit(version, records) {
                let message = format!("the cluster's state cannot be written: {error}");
                break Trouble { code: StatusCode::INSUFFICIENT_STORAGE, message };
            }
            term.kept.send_modify(|kept| kept.version = version);
        };
        clock.abort();
        trouble
    }

    fn begin(&self, trouble: Option<Trouble>) -> Result<Term, Error> {
        let begin = || {
            let mut simulation = simulated::resume(&self.store, &self.identity)?;
            if trouble.is_none() {
                simulation.engine.cluster.bootstrap();
            }
            let stored = self.store.version();
            let (kept, kept_receiver) = watch::channel(Kept { version: stored, trouble });
            let (sender, acts) = mpsc::channel();
            let settings = Settings {
                access: Some(Arc::new(self.identity.access()?)),
                kept: Some(kept_receiver),
                wall_clock: Some(simulated::wall_clock),
                ..Settings::default()
            };
            let recorder = Recorder { stored, changes: Vec::new(), acts: sender };
            Ok(Term { api: Server::new(simulation, settings, recorder), acts, kept })
        };
        catch_unwind(AssertUnwindSafe(begin))
            .unwrap_or_else(|_| Err(Error::system("take up the stored objects")("skeg met a fault of its own")))
    }
}

impl Witness for Recorder {
    fn see(&mut self, change: &Change, _: &Cluster) {
        if change.entry().version > self.stored {
            self.changes.push(change.clone());
        }
    }

    fn settle(&mut self) {
        if !self.changes.is_empty() {
            // Nobody listens once the engine has been thrown away.
            _ = self.acts.send(std::mem::take(&mut self.changes));
        }
    }
}

pub(crate) fn records(simulation: &Simulation) -> Records {
    let cluster = &simulation.engine.cluster;
    let objects = cluster.kinds().iter().flat_map(|(kind, _)| cluster.store().all(kind));
    objects.map(|object| (name(object), value(object))).collect()
}

fn name(object: &Stored) -> String {
    [object.group(), object.kind(), &object.key.namespace, &object.key.name].join("/")
}

fn value(object: &Stored) -> Value {
    object.object.clone().into_value()
}
