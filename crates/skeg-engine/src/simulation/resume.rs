//! Simulated containers that were running when an earlier run ended carry on.

use std::net::Ipv4Addr;

use skeg_model::Object;

use super::{FIRST_ADDRESS, Simulation};
use crate::node::{News, Report, Run, containers};
use crate::{Kind, Phase, pods};

impl Simulation {
    /// Fills an empty cluster with the objects of an earlier run, which had reached `version`. They keep their resource
    /// versions, and no container restarts.
    pub fn resume(&mut self, objects: Vec<Object>, version: u64) {
        self.engine.cluster.resume(objects, version);
        let now = self.engine.cluster.now();
        for pod in self.engine.cluster.store().all(Kind::POD) {
            let address = pod["status"]["podIP"].text().parse().map(Ipv4Addr::to_bits);
            let given = address.ok().and_then(|address| address.checked_sub(FIRST_ADDRESS.to_bits() - 1));
            self.addresses_given = self.addresses_given.max(given.unwrap_or(0));
            for (container, (spec, _)) in containers(pod).enumerate().filter(|_| pod.pod.phase == Phase::Running) {
                let status = pods::container_status(pod, spec);
                let restarts = status["restartCount"].as_int().and_then(|count| count.try_into().ok()).unwrap_or(0);
                let run = Run { container, restarts };
                self.behaviour.carry_on(pod, run, status, now, &mut |time, outcome| {
                    let report =
                        Report { pod: pod.key.clone(), uid: pod.uid.clone(), news: News::Container(run, outcome) };
                    self.reports.entry(time).or_default().push(report);
                });
            }
        }
    }
}
