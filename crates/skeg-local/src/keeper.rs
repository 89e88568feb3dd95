//! Keeps the engine and the store in step, on a thread of its own.
//!
//! The engine changes first, and its server shows nobody a change until the keeper has made it durable. What the engine
//! does during one commit goes into the next. If a commit fails or the engine panics, that engine is thrown away. One
//! made from the store answers reads until the store can be written, and then another carries on.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};
use std::time::Duration;

use futures::channel::mpsc::{UnboundedReceiver, UnboundedSender, unbounded};
use futures::{Stream, StreamExt, stream};
use http::StatusCode;
use skeg_api::{Kept, Server, Settings, Trouble, Witness};
use skeg_engine::node::Effect;
use skeg_engine::{Change, Cluster, Simulation, Stored};
use skeg_model::Value;
use tokio::sync::watch;
use tokio::task::JoinSet;

use crate::identity::Identity;
use crate::real::Real;
use crate::serving::Traffic;
use crate::store::Records;
use crate::{Error, Store, engines};

const RETRY_PAUSE: Duration = Duration::from_secs(1);

pub(crate) type Api = Server<Recorder>;

pub(crate) struct Keeper {
    store: Arc<Mutex<Store>>,
    identity: Arc<Identity>,
    traffic: Traffic,
    real: Option<Real>,
    log: fn(&str),
}

/// One engine, from when it is made to when it is thrown away.
struct Term {
    api: Api,
    /// Closed if the engine panics.
    acts: mpsc::Receiver<Vec<Change>>,
    kept: watch::Sender<Kept>,
    for_node: Option<UnboundedReceiver<NodeAct>>,
}

type NodeAct = (Vec<Change>, Vec<Effect>);

/// Hands the keeper each act of the engine, with all that the controllers did about it.
pub(crate) struct Recorder {
    /// The version that the engine was made from.
    stored: u64,
    changes: Vec<Change>,
    acts: mpsc::Sender<Vec<Change>>,
    store: Arc<Mutex<Store>>,
    kept: watch::Sender<Kept>,
    traffic: Traffic,
    node: Option<UnboundedSender<NodeAct>>,
}

impl Keeper {
    /// The receiver holds the server that requests should go to. It closes if the keeper cannot go on.
    pub(crate) fn spawn(
        store: Store,
        identity: Arc<Identity>,
        traffic: Traffic,
        real: Option<Real>,
        log: fn(&str),
    ) -> Result<watch::Receiver<Api>, Error> {
        let keeper = Self { store: Arc::new(store.into()), identity, traffic, real, log };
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

    fn run(self, mut term: Term, current: &watch::Sender<Api>) -> Result<std::convert::Infallible, Error> {
        loop {
            let trouble = self.keep(&mut term);
            (self.log)(&format!("refusing writes: {}", trouble.message));
            let reader = self.begin(Some(trouble.clone()))?.api;
            current.send_replace(reader.clone());
            term.kept.send_modify(|kept| kept.trouble = Some(trouble));
            term.api.finish();
            term = loop {
                std::thread::sleep(RETRY_PAUSE);
                let checkpointed = lock(&self.store).checkpoint();
                if let Ok(term) = checkpointed.and_then(|()| self.begin(None)) {
                    break term;
                }
            };
            current.send_replace(term.api.clone());
            reader.finish();
            (self.log)("taking writes again");
        }
    }

    /// Commits what the engine does, for as long as both work.
    fn keep(&self, term: &mut Term) -> Trouble {
        let (api, mut tasks) = (term.api.clone(), JoinSet::new());
        tasks.spawn(async move { api.drive().await });
        if let Some((real, acts)) = self.real.clone().zip(term.for_node.take()) {
            tasks.spawn(real.serve(term.api.clone(), once_kept(acts, term.kept.subscribe())));
        }
        loop {
            let Ok(first) = term.acts.recv() else {
                let message = "skeg met a fault of its own, and is going back to the last write that it acknowledged";
                break Trouble { code: StatusCode::INTERNAL_SERVER_ERROR, message: message.to_owned() };
            };
            let changes: Vec<_> = first.into_iter().chain(term.acts.try_iter().flatten()).collect();
            let (version, records) = summarize(&changes);
            if let Err(error) = lock(&self.store).commit(version, records) {
                let message = format!("the cluster's state cannot be written: {error}");
                break Trouble { code: StatusCode::INSUFFICIENT_STORAGE, message };
            }
            term.kept.send_modify(|kept| kept.version = version);
        }
    }

    fn begin(&self, trouble: Option<Trouble>) -> Result<Term, Error> {
        let begin = || {
            let mut simulation =
                engines::resume(&lock(&self.store), &self.identity, self.real.as_ref().map(Real::describe))?;
            if trouble.is_none() {
                simulation.engine.cluster.bootstrap();
                self.real.iter().try_for_each(|real| real.register(&mut simulation.engine.cluster))?;
            }
            let (node, for_node) = self.real.as_ref().filter(|_| trouble.is_none()).map(|_| unbounded()).unzip();
            let stored = lock(&self.store).version();
            let (kept, kept_receiver) = watch::channel(Kept { version: stored, trouble });
            let (sender, acts) = mpsc::channel();
            let settings = Settings {
                access: Some(Arc::new(self.identity.access()?)),
                kept: Some(kept_receiver),
                wall_clock: Some(engines::wall_clock),
                machine: self.real.as_ref().map(Real::machine),
                ..Settings::default()
            };
            let (store, traffic) = (Arc::clone(&self.store), self.traffic.clone());
            let recorder =
                Recorder { stored, changes: Vec::new(), acts: sender, store, kept: kept.clone(), traffic, node };
            Ok(Term { api: Server::new(simulation, settings, recorder), acts, kept, for_node })
        };
        catch_unwind(AssertUnwindSafe(begin))
            .unwrap_or_else(|_| Err(Error::system("take up the stored objects")("skeg met a fault of its own")))
    }
}

impl Witness for Recorder {
    fn see(&mut self, change: &Change, _: &Cluster) {
        self.changes.push(change.clone());
    }

    fn settle(&mut self, effects: Vec<Effect>) {
        let mut changes = std::mem::take(&mut self.changes);
        if let Some(node) = self.node.as_ref().filter(|_| !changes.is_empty() || !effects.is_empty()) {
            _ = node.unbounded_send((changes.clone(), effects));
        }
        changes.retain(|change| change.entry().version > self.stored);
        if !changes.is_empty() && !self.commit_here(&changes) {
            // Nobody listens once the engine has been thrown away.
            _ = self.acts.send(changes);
        }
    }
}

impl Recorder {
    /// Waking the keeper and being woken by it takes longer than a sync. So an act that holds up no other request, and
    /// has no earlier one to wait for, is committed on its own thread.
    fn commit_here(&self, changes: &[Change]) -> bool {
        let is_next = |kept: &Kept| kept.trouble.is_none() && kept.version + 1 == changes[0].entry().version;
        if !self.traffic.is_light() || !is_next(&self.kept.borrow()) {
            return false;
        }
        let (version, records) = summarize(changes);
        let is_durable = lock(&self.store).commit_quickly(version, records);
        if is_durable {
            self.kept.send_modify(|kept| kept.version = version);
        }
        is_durable
    }
}

/// The node, like a client, is shown nothing that a crash could take back.
fn once_kept(acts: UnboundedReceiver<NodeAct>, kept: watch::Receiver<Kept>) -> impl Stream<Item = NodeAct> {
    stream::unfold((acts, kept), async |(mut acts, mut kept)| {
        let act = acts.next().await?;
        let version = act.0.last().map_or(0, |change| change.entry().version);
        kept.wait_for(|kept| kept.version >= version).await.ok()?;
        Some((act, (acts, kept)))
    })
}

pub(crate) fn records(simulation: &Simulation) -> Records {
    let cluster = &simulation.engine.cluster;
    let objects = cluster.kinds().iter().flat_map(|(kind, _)| cluster.store().all(kind));
    objects.map(|object| (name(object), value(object))).collect()
}

/// The version that `changes` reach, and the last state of each object in them.
fn summarize(changes: &[Change]) -> (u64, Records) {
    let record = |change: &Change| (name(change.entry()), change.after().map_or(Value::Null, |it| value(it)));
    (changes.last().map_or(0, |last| last.entry().version), changes.iter().map(record).collect())
}

fn lock(store: &Mutex<Store>) -> MutexGuard<'_, Store> {
    store.lock().unwrap_or_else(PoisonError::into_inner)
}

fn name(object: &Stored) -> String {
    [object.group(), object.kind(), &object.key.namespace, &object.key.name].join("/")
}

fn value(object: &Stored) -> Value {
    object.object.clone().into_value()
}
