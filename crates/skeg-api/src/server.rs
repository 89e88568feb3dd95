//! A simulation on tokio's clock.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use skeg_engine::node::Effect;
use skeg_engine::{Change, Cluster, Simulation, Time};
use tokio::sync::{Notify, watch};
use tokio::time::{Instant, timeout};

use crate::machine::Machine;
use crate::{Access, Kept};

/// Clones serve the same cluster. Each notes the last version that was seen through it.
pub struct Server<W>(Arc<Shared<W>>, AtomicU64);

#[derive(Clone, Debug, Default)]
pub struct Settings {
    /// A watcher that is behind gets only the latest version of each object. Kubernetes never does this, but a client
    /// that acts on states, not on steps, has much less to read.
    pub skip_intermediate_versions: bool,
    /// With none, every caller may do anything.
    pub access: Option<Arc<Access>>,
    /// With none, nothing is stored, and no reply waits for that.
    pub kept: Option<watch::Receiver<Kept>>,
    /// In place of tokio's clock, which stands still while the machine sleeps.
    pub wall_clock: Option<fn() -> Time>,
    /// With none, every node is simulated.
    pub machine: Option<Arc<dyn Machine>>,
}

/// Is shown each change, in order, whatever the watchers get.
pub trait Witness: Send + 'static {
    fn see(&mut self, change: &Change, cluster: &Cluster);

    /// The controllers have answered all the changes so far, and this is what the real node has to do about them.
    fn settle(&mut self, _: Vec<Effect>) {}
}

impl<F: FnMut(&Change, &Cluster) + Send + 'static> Witness for F {
    fn see(&mut self, change: &Change, cluster: &Cluster) {
        self(change, cluster);
    }
}

struct Shared<W> {
    /// Empty once it has finished.
    state: Mutex<Option<(Simulation, W)>>,
    pulse: watch::Sender<Pulse>,
    /// Apart from the pulse, so that most writes wake no other task.
    next_wake: watch::Sender<Option<Time>>,
    /// Controllers have questions for webhooks.
    asked: Notify,
    /// One moment on both clocks.
    start: (Instant, Time),
    settings: Settings,
}

/// What those who wait are waiting on.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Pulse {
    version: u64,
    next_wake: Option<Time>,
}

impl<W: Witness> Server<W> {
    /// The simulation's clock runs on from where it stands.
    pub fn new(mut simulation: Simulation, settings: Settings, witness: W) -> Self {
        simulation.engine.cluster.set_signer(settings.access.as_deref().map(Access::signer));
        if settings.machine.is_some() {
            simulation.engine.cluster.call_webhooks();
        }
        let start = (Instant::now(), simulation.engine.cluster.now());
        let state = Mutex::new(Some((simulation, witness)));
        let (pulse, next_wake, asked) = Default::default();
        let shared = Shared { state, pulse, next_wake, asked, start, settings };
        let server = Self(Arc::new(shared), AtomicU64::new(0));
        server.with(|_| ());
        server
    }

    /// Lets `act` read or change the simulation as it is now, and then lets the controllers answer. `None` once the
    /// server has finished, as it has after a panic, which may have left the simulation half changed.
    pub fn with<T>(&self, act: impl FnOnce(&mut Simulation) -> T) -> Option<T> {
        let mut state = self.lock();
        let (simulation, witness) = state.as_mut()?;
        let (now, is_running) = (self.now(), self.trouble().is_none());
        let acted = catch_unwind(AssertUnwindSafe(|| {
            if is_running && simulation.engine.cluster.now() < now {
                simulation.run_until(now, &mut |change, cluster| witness.see(change, cluster));
            }
            let outcome = act(simulation);
            if is_running {
                simulation.run_until(now, &mut |change, cluster| witness.see(change, cluster));
            }
            witness.settle(simulation.take_real_effects());
            outcome
        }));
        let outcome = match acted {
            Ok(outcome) => outcome,
            Err(panic) => {
                *state = None;
                resume_unwind(panic)
            }
        };
        if simulation.engine.cluster.has_questions() {
            self.0.asked.notify_one();
        }
        let pulse = Pulse { version: simulation.engine.cluster.store().version(), next_wake: simulation.next_wake() };
        self.1.store(pulse.version, Ordering::Relaxed);
        self.0.pulse.send_if_modified(|last| std::mem::replace(last, pulse) != pulse);
        self.0.next_wake.send_if_modified(|last| std::mem::replace(last, pulse.next_wake) != pulse.next_wake);
        Some(outcome)
    }

    /// Wakes the simulation whenever it has something to do, and calls the webhooks that its controllers wait for. Poll
    /// it beside the clients. It never ends.
    pub async fn drive(&self) -> ! {
        tokio::select! {
            biased;
            never = self.keep_time() => never,
            never = self.hear_controllers() => never,
        }
    }

    async fn keep_time(&self) -> ! {
        let mut next_wake = self.0.next_wake.subscribe();
        loop {
            let Some(wake) = *next_wake.borrow_and_update() else {
                _ = next_wake.changed().await;
                continue;
            };
            if timeout(wake.since(self.now()), next_wake.changed()).await.is_err() {
                self.with(|_| ());
            }
        }
    }

    /// Ends when the simulation has nothing left to do, and no client has changed anything for `quiet`, which should
    /// be longer than any pause that the clients make.
    pub async fn idle(&self, quiet: Duration) {
        let mut pulse = self.pulse();
        loop {
            _ = pulse.wait_for(|pulse| pulse.next_wake.is_none()).await.map(drop);
            if timeout(quiet, pulse.changed()).await.is_err() {
                return;
            }
        }
    }

    /// Takes the simulation and the witness back. Watches end, and later requests are refused.
    pub fn finish(&self) -> Option<(Simulation, W)> {
        self.with(|_| ());
        let state = self.lock().take();
        self.0.pulse.send_replace(Pulse::default());
        self.0.next_wake.send_replace(None);
        state
    }

    /// For those who follow the store, and so need not bring it up to date.
    pub(crate) fn peek<T>(&self, read: impl FnOnce(&Cluster) -> T) -> Option<T> {
        let state = self.lock();
        let cluster = &state.as_ref()?.0.engine.cluster;
        self.1.store(cluster.store().version(), Ordering::Relaxed);
        Some(read(cluster))
    }

    pub(crate) fn asked(&self) -> &Notify {
        &self.0.asked
    }

    pub(crate) fn seen(&self) -> u64 {
        self.1.load(Ordering::Relaxed)
    }

    pub(crate) fn pulse(&self) -> watch::Receiver<Pulse> {
        self.0.pulse.subscribe()
    }

    pub(crate) fn settings(&self) -> &Settings {
        &self.0.settings
    }

    pub(crate) fn now(&self) -> Time {
        self.0.settings.wall_clock.map_or_else(|| self.0.start.1 + self.0.start.0.elapsed(), |clock| clock())
    }

    fn lock(&self) -> MutexGuard<'_, Option<(Simulation, W)>> {
        self.0.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<W> Clone for Server<W> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0), AtomicU64::new(0))
    }
}
