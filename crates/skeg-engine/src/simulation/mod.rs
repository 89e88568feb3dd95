//! Simulated nodes, in virtual time.

mod behaviour;
mod outages;
mod resume;

use std::collections::BTreeMap;
use std::net::Ipv4Addr;

pub use self::behaviour::{Behaviour, Fault};
use crate::node::{Action, News, Report};
use crate::{Change, Cluster, Engine, Entry, Time};

const FIRST_ADDRESS: Ipv4Addr = Ipv4Addr::new(10, 128, 0, 2);

/// An engine whose nodes are simulated. A clone goes its own way.
#[derive(Clone, Debug)]
pub struct Simulation {
    pub engine: Engine,
    pub behaviour: Behaviour,
    /// What the nodes will report, and when.
    reports: BTreeMap<Time, Vec<Report>>,
    addresses_given: u32,
    undrained: Vec<Entry>,
}

impl Simulation {
    pub fn new(engine: Engine) -> Self {
        Self {
            engine,
            behaviour: Behaviour::default(),
            reports: BTreeMap::new(),
            addresses_given: 0,
            undrained: Vec::new(),
        }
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
            let mut report = |time: Time, news| self.reports.entry(time).or_default().push(effect.reply(news));
            if effect.action == Action::Prepare {
                let address = Ipv4Addr::from_bits(FIRST_ADDRESS.to_bits().wrapping_add(self.addresses_given));
                self.addresses_given = self.addresses_given.wrapping_add(1);
                report(now, News::Prepared { address: ecow::eco_format!("{address}") });
            }
            self.behaviour.respond(&effect, now, &mut |time, run, outcome| report(time, News::Container(run, outcome)));
        }
    }
}
