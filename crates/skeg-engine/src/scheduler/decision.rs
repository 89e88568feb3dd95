//! Deciding on one pod, and writing the decision down.

use std::sync::Arc;

use fastrand::Rng;
use skeg_model::{Str, Value};

use super::attempt::{Attempt, Outcome, none_available};
use super::fleet::{Node, Resident};
use super::preemption::{self, Preemption};
use super::rules::{Claims, Supply};
use super::standing::Standings;
use super::{Applicant, Scheduler};
use crate::controllers::{conditions, storage};
use crate::{Cluster, Entry, Key, Store, Stored};

/// How many pods' standings are kept.
const MAX_STANDINGS: usize = 64;

enum Decision {
    Bind { node: Str, supplies: Vec<Supply> },
    Preempt { node: Str, victims: Vec<Entry>, outranked: Vec<Key>, message: String },
    Refuse { message: String, is_crowded_out: bool, keeps_nomination: bool },
}

impl Scheduler {
    pub(super) fn schedule_first(&mut self, cluster: &mut Cluster) {
        let Some((key, applicant)) = self.waiting.first().map(|(key, it)| (key.clone(), Arc::clone(it))) else {
            return;
        };
        let Ok(pod) = cluster.get(&key) else { return self.waiting.remove(&key) };
        self.prepare(&applicant);
        let mut rng = cluster.rng().fork();
        let decision =
            self.decide(&pod, &applicant, cluster.store(), &mut rng).unwrap_or_else(|why| Decision::Refuse {
                message: none_available(&self.fleet, &why),
                is_crowded_out: false,
                keeps_nomination: false,
            });
        match decision {
            Decision::Bind { node, supplies } => bind(&pod, &node, supplies, cluster),
            Decision::Preempt { node, victims, outranked, message } => {
                for victim in victims {
                    preemption::evict(&victim, &pod, cluster);
                }
                for nominee in outranked {
                    cluster.modify(&nominee, clear_nomination);
                }
                cluster.modify(&key, |pod| pod["status"]["nominatedNodeName"] = node.into());
                report(&key, &message, cluster);
            }
            Decision::Refuse { message, is_crowded_out, keeps_nomination } => {
                for key in self.waiting.refuse_first(&message, is_crowded_out) {
                    if !keeps_nomination {
                        cluster.modify(&key, clear_nomination);
                    }
                    report(&key, &message, cluster);
                }
            }
        }
    }

    fn prepare(&mut self, applicant: &Applicant) {
        self.fleet.sort();
        if !self.standings.contains_key(&applicant.wishes) {
            if self.standings.len() == MAX_STANDINGS {
                self.standings.clear();
            }
            self.standings.insert(applicant.wishes.clone(), Standings::new(applicant.wishes.clone(), &self.fleet));
        }
    }

    /// Fails with what keeps the pod off every node.
    fn decide(&mut self, pod: &Entry, applicant: &Applicant, store: &Store, rng: &mut Rng) -> Result<Decision, String> {
        if self.fleet.order.is_empty() {
            return Err(String::new());
        }
        let claims = Claims::of(pod, store, &self.shelf)?;
        let attempt =
            Attempt { pod, applicant, standings: &self.standings[&applicant.wishes], fleet: &self.fleet, store };
        let newcomer = Resident { pod: Arc::clone(pod), footprint: Arc::clone(&applicant.footprint) };
        let mut choose = |nodes: &[&Node], is_sample: bool| {
            self.ties += u64::from(nodes.len() > 1 || is_sample);
            self.tie_break.pick(nodes, &newcomer, rng)
        };
        let (reasons, is_crowded_out, preemption) = match attempt.run(&claims, self.start)? {
            Outcome::Fits { best, passed_over } => {
                self.start = (self.start + self.fleet.order.len() - passed_over) % self.fleet.order.len();
                let node = best[choose(&best, passed_over > 0)];
                return Ok(Decision::Bind {
                    node: node.name.clone(),
                    supplies: claims.supply(node).unwrap_or_default(),
                });
            }
            Outcome::Refused { reasons, is_crowded_out, preemption } => (reasons, is_crowded_out, preemption),
        };
        let refuse = |why: &str, keeps_nomination| {
            let message = format!("{reasons} no new claims to deallocate, preemption: {why}");
            Decision::Refuse { message, is_crowded_out, keeps_nomination }
        };
        Ok(match preemption {
            Preemption::Impossible(why) => refuse(&why, false),
            Preemption::UnderWay => refuse("not eligible due to a terminating pod on the nominated node.", true),
            Preemption::Possible(candidates) => {
                let chosen = &candidates[choose(&candidates.iter().map(|it| it.node).collect::<Vec<_>>(), false)];
                let lesser =
                    chosen.node.nominees.iter().filter(|it| it.footprint.priority < applicant.footprint.priority);
                Decision::Preempt {
                    node: chosen.node.name.clone(),
                    victims: chosen.victims.iter().map(|victim| Arc::clone(&victim.pod)).collect(),
                    outranked: lesser.map(|nominee| nominee.pod.key.clone()).collect(),
                    message: reasons,
                }
            }
        })
    }
}

fn bind(pod: &Stored, node: &Str, supplies: Vec<Supply>, cluster: &mut Cluster) {
    for Supply { claim, volume } in supplies {
        match volume {
            Some(volume) => storage::bind(&claim, &volume, cluster),
            None => storage::provision(&claim, Some(node), cluster),
        }
    }
    let now = cluster.now();
    cluster.modify(&pod.key, |pod| {
        pod["spec"]["nodeName"] = node.into();
        clear_nomination(pod);
        conditions::set(&mut pod["status"], "PodScheduled", true, ("", ""), now);
    });
    cluster.inform(
        pod,
        "Scheduled",
        format_args!("Successfully assigned {}/{} to {node}", pod.key.namespace, pod.key.name),
    );
}

fn report(pod: &Key, message: &str, cluster: &mut Cluster) {
    let now = cluster.now();
    let refuse = |pod: &mut Value| {
        conditions::set(&mut pod["status"], "PodScheduled", false, ("Unschedulable", message), now);
    };
    if let Some(pod) = cluster.modify(pod, refuse) {
        cluster.warn(&pod, "FailedScheduling", message);
    }
}

fn clear_nomination(pod: &mut Value) {
    if !pod["status"]["nominatedNodeName"].is_null() {
        pod["status"].remove("nominatedNodeName");
    }
}
