//! Taking nodes away.

use super::Simulation;
use crate::controllers::conditions;
use crate::{DeleteOptions, Key, Kind, Reason, Refusal};

impl Simulation {
    /// The node stops answering, and the control plane has just noticed, which takes Kubernetes about 50 seconds. Its
    /// pods turn unready, are deleted when their tolerations run out, and stay terminating.
    pub fn lose_node(&mut self, name: &str) -> Result<(), Refusal> {
        let cluster = &mut self.engine.cluster;
        let (node, now) = (cluster.get(&Key::global(Kind::NODE, name))?, cluster.now());
        cluster.modify(&node.key, |node| {
            let why = ("NodeStatusUnknown", "Kubelet stopped posting node status.");
            conditions::set(&mut node["status"], "Ready", false, why, now)["status"] = "Unknown".into();
        });
        Ok(())
    }

    /// As `kubectl drain --ignore-daemonsets --force`: cordons the node, and evicts its pods as their budgets allow.
    pub fn drain_node(&mut self, name: &str) -> Result<(), Refusal> {
        let cluster = &mut self.engine.cluster;
        let node = cluster.get(&Key::global(Kind::NODE, name))?;
        cluster.modify(&node.key, |node| node["spec"]["unschedulable"] = true.into());
        let pods = cluster.store().pods_on(name).filter(|pod| {
            pod.controller_key(Kind::DAEMON_SET, "DaemonSet").is_none()
                && pod.annotation("kubernetes.io/config.mirror").is_none()
        });
        self.undrained.extend(pods.cloned());
        self.evict_undrained();
        Ok(())
    }

    /// The pods that a drain has yet to be allowed to evict.
    pub fn undrained(&self) -> impl Iterator<Item = &Key> {
        self.undrained.iter().map(|pod| &pod.key)
    }

    /// Whether any went. A refusal is tried again whenever something has happened, so a stuck drain has no timer.
    pub(super) fn evict_undrained(&mut self) -> bool {
        let before = self.undrained.len();
        self.undrained.retain(|pod| {
            let options = DeleteOptions { uid: Some(pod.uid.clone()), ..DeleteOptions::default() };
            let outcome = self.engine.cluster.evict(&pod.key, &options);
            outcome.is_err_and(|refusal| !matches!(refusal.reason, Reason::NotFound | Reason::Conflict))
        });
        self.undrained.len() < before
    }
}
