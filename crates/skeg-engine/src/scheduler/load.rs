//! Resources as whole numbers, for sums that are made for every pod on every node.

use skeg_model::{Quantity, Str, Value};

use crate::resources::{Resources, requests, requests_with};

/// What a container that asks for nothing is taken to use when nodes are scored.
const USUAL_MILLICPU: i64 = 100;
const USUAL_MEMORY: i64 = 200 << 20;

/// What pods take of a node, or what it has.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Load {
    pub millicpu: i64,
    pub memory: i64,
    pub pods: i64,
    pub others: Vec<(Str, i64)>,
    /// CPU and memory with the usual amounts for containers that name none, so that those spread out too.
    pub estimated: [i64; 2],
}

impl Load {
    pub(super) fn of_pod(spec: &Value) -> Self {
        let usual = [("cpu", Quantity::from_millis(USUAL_MILLICPU)), ("memory", Quantity::from_units(USUAL_MEMORY))];
        let estimated = requests_with(spec, &usual.into_iter().map(|(name, amount)| (name.into(), amount)).collect());
        let estimated = [estimated.get("cpu").millis(), estimated.get("memory").units()];
        Self { pods: 1, estimated, ..Self::from(&requests(spec)) }
    }

    pub(super) fn other(&self, name: &str) -> i64 {
        self.others.iter().find(|(known, _)| known == name).map_or(0, |(_, amount)| *amount)
    }

    /// Adds `load` so many times, or with a negative number takes it away.
    pub(super) fn add(&mut self, load: &Self, times: i64) {
        let add = |sum: &mut i64, amount: i64| *sum = sum.saturating_add(amount.saturating_mul(times));
        add(&mut self.millicpu, load.millicpu);
        add(&mut self.memory, load.memory);
        add(&mut self.pods, load.pods);
        self.estimated.iter_mut().zip(load.estimated).for_each(|(sum, amount)| add(sum, amount));
        for (name, amount) in &load.others {
            let at = self.others.iter().position(|(known, _)| known == name).unwrap_or_else(|| {
                self.others.push((name.clone(), 0));
                self.others.len() - 1
            });
            add(&mut self.others[at].1, *amount);
        }
    }
}

impl From<&Resources> for Load {
    fn from(resources: &Resources) -> Self {
        let others = resources.iter().filter(|(name, _)| !["cpu", "memory", "pods"].contains(&name.as_str()));
        Self {
            millicpu: resources.get("cpu").millis(),
            memory: resources.get("memory").units(),
            pods: resources.get("pods").units(),
            others: others.map(|(name, amount)| (name.clone(), amount.units())).collect(),
            estimated: [0; 2],
        }
    }
}

impl From<&Load> for Resources {
    fn from(load: &Load) -> Self {
        let whole = [("memory".into(), load.memory), ("pods".into(), load.pods)].into_iter().chain(load.others.clone());
        let mut resources: Self = whole.map(|(name, amount)| (name, Quantity::from_units(amount))).collect();
        resources.insert("cpu", Quantity::from_millis(load.millicpu));
        resources
    }
}
