//! Simulated nodes, in virtual time.

mod behaviour;
mod outages;

use std::collections::BTreeMap;
use std::net::Ipv4Addr;

use skeg_model::Object;

pub use self::behaviour::{Behaviour, Fault};
use crate::node::{Action, Effect, News, Report};
use crate::stored::shared;
use crate::{Change, Cluster, Engine, Entry, Kind, Time};

const FIRST_ADDRESS: Ipv4Addr = Ipv4Addr::new(10, 128, 0, 2);

/// An engine whose nodes are simulated, except for the real one that its settings may name. A clone goes its own way.
#[derive(Clone, Debug)]
pub struct Simulation {
    pub engine: Engine,
    pub behaviour: Behaviour,
    /// What the nodes will report, and when.
    reports: BTreeMap<Time, Vec<Report>>,
    addresses_given: u32,
    undrained: Vec<Entry>,
    real_effects: Vec<Effect>,
}

impl Simulation {
    pub fn new(engine: Engine) -> Self {
        Self {
            engine,
            behaviour: Behaviour::default(),
            reports: BTreeMap::new(),
            addresses_given: 0,
            undrained: Vec::new(),
            real_effects: Vec::new(),
        }
    }

    /// As [`Engine::resume`].
    pub fn resume(&mut self, objects: Vec<Object>, version: u64) {
        self.engine.resume(objects, version);
        let cluster = &self.engine.cluster;
        let simulated = cluster.store().all(Kind::POD).filter(|pod| !cluster.is_real(pod));
        let addresses = simulated.filter_map(|pod| pod["status"]["podIP"].text().parse().ok());
        let given = addresses.filter_map(|it: Ipv4Addr| it.to_bits().checked_sub(FIRST_ADDRESS.to_bits() - 1));
        self.addresses_given = given.max().unwrap_or(0);
    }

    /// What the real node has to do.
    pub fn take_real_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.real_effects)
    }

    /// Runs from wake-up to wake-up, and leaves the clock at `end`.
    pub fn run_until(&mut self, end: Time, witness: &mut dyn FnMut(&Change, &Cluster)) {
        self.run_at(self.engine.cluster.now(), witness);
        while let Some(time) = self.next_wake().filter(|time| *time < end) {
            self.run_at(time, witness);
        }
        self.run_at(end, witness);
    }

    /// With none, nothing can change until something is written. A container that would restart for ever is left in
    /// its back-off after [`Behaviour::restarts`], so it does not keep the simulation awake.
    pub fn next_wake(&self) -> Option<Time> {
        self.engine.next_wake().into_iter().chain(self.reports.keys().next().copied()).min()
    }

    fn run_at(&mut self, time: Time, witness: &mut dyn FnMut(&Change, &Cluster)) {
        self.engine.cluster.advance(time);
        let now = self.engine.cluster.now();
        loop {
            while let Some(due) = self.reports.first_entry().filter(|due| *due.key() <= now) {
                due.remove().into_iter().for_each(|report| self.engine.report(report));
            }
            self.engine.run(now, witness);
            self.carry_out_effects(now);
            if !self.evict_undrained() && self.next_wake().is_none_or(|time| time > now) {
                return;
            }
        }
    }

    fn carry_out_effects(&mut self, now: Time) {
        for effect in self.engine.take_effects() {
            if self.engine.cluster.is_real(&effect.pod) {
                self.real_effects.push(effect);
                continue;
            }
            let mut report = |time: Time, news| self.reports.entry(time).or_default().push(effect.reply(news));
            if effect.action == Action::Prepare {
                let address = Ipv4Addr::from_bits(FIRST_ADDRESS.to_bits().wrapping_add(self.addresses_given));
                self.addresses_given = self.addresses_given.wrapping_add(1);
                report(now, News::Prepared { address: ecow::eco_format!("{address}") });
            } else if effect.action == Action::Resume {
                let address = shared(&effect.pod["status"]["podIP"]);
                report(now, if address.is_empty() { News::Lost } else { News::Prepared { address } });
            }
            self.behaviour.respond(&effect, now, &mut |time, run, outcome| report(time, News::Container(run, outcome)));
        }
    }
}
