//! What a pod asks of its node.

use std::collections::BTreeMap;

use skeg_model::{Quantity, Str, Value};

/// Amounts by the name of the resource. One that is absent counts as zero.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Resources(BTreeMap<Str, Quantity>);

/// What the scheduler sets aside for a pod.
pub fn requests(pod_spec: &Value) -> Resources {
    requests_with(pod_spec, &Resources::default())
}

/// As [`requests`], if every container asked for `fallback` of each resource that it does not name.
pub(crate) fn requests_with(pod_spec: &Value, fallback: &Resources) -> Resources {
    let mut total = peak(pod_spec, "requests", fallback);
    total += &Resources::parse(&pod_spec["overhead"]);
    total
}

/// Overhead is added only to a limit that there is.
pub fn limits(pod_spec: &Value) -> Resources {
    let mut total = peak(pod_spec, "limits", &Resources::default());
    let overhead = Resources::parse(&pod_spec["overhead"]);
    for (name, limit) in total.0.iter_mut().filter(|(_, limit)| **limit != Quantity::ZERO) {
        *limit = *limit + overhead.get(name);
    }
    total
}

impl Resources {
    /// From a map of quantities, such as `status.allocatable`.
    pub fn parse(list: &Value) -> Self {
        list.entries().iter().filter_map(|(name, amount)| Some((name.clone(), Quantity::of(amount)?))).collect()
    }

    pub fn get(&self, name: &str) -> Quantity {
        self.0.get(name).copied().unwrap_or_default()
    }

    pub fn contains(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    pub fn insert(&mut self, name: impl Into<Str>, amount: Quantity) {
        self.0.insert(name.into(), amount);
    }

    /// In the order of the names.
    pub fn iter(&self) -> impl Iterator<Item = (&Str, Quantity)> {
        self.0.iter().map(|(name, amount)| (name, *amount))
    }

    /// Keeps the greater amount of each resource.
    pub(crate) fn raise_to(&mut self, other: &Self) {
        self.combine(other, |own, other| if other > own { other } else { own });
    }

    fn combine(&mut self, other: &Self, operation: impl Fn(Quantity, Quantity) -> Quantity) {
        for (name, amount) in other.iter() {
            let own = self.0.entry(name.clone()).or_default();
            *own = operation(*own, amount);
        }
    }
}

impl std::ops::AddAssign<&Self> for Resources {
    fn add_assign(&mut self, other: &Self) {
        self.combine(other, |own, other| own + other);
    }
}

impl std::ops::SubAssign<&Self> for Resources {
    fn sub_assign(&mut self, other: &Self) {
        self.combine(other, |own, other| own - other);
    }
}

impl FromIterator<(Str, Quantity)> for Resources {
    fn from_iter<I: IntoIterator<Item = (Str, Quantity)>>(amounts: I) -> Self {
        Self(amounts.into_iter().collect())
    }
}

impl From<&Resources> for Value {
    fn from(resources: &Resources) -> Self {
        Self::Map(resources.iter().map(|(name, amount)| (name.clone(), amount.into())).collect())
    }
}

/// The most that is needed at once: by each init container with the sidecars before it, or by all that keep running.
/// What the pod declares for itself as a whole takes the place of that.
fn peak(pod_spec: &Value, side: &str, fallback: &Resources) -> Resources {
    let of = |container: &Value| {
        let mut amounts = fallback.clone();
        amounts.0.extend(Resources::parse(&container["resources"][side]).0);
        amounts
    };
    let (mut running, mut most) = (Resources::default(), Resources::default());
    for container in pod_spec["initContainers"].items() {
        let mut amounts = of(container);
        amounts += &running;
        most.raise_to(&amounts);
        if container["restartPolicy"] == "Always" {
            running = amounts;
        }
    }
    for container in pod_spec["containers"].items() {
        running += &of(container);
    }
    running.raise_to(&most);
    running.0.extend(Resources::parse(&pod_spec["resources"][side]).0);
    running
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn counts_the_peak_of_a_pods_life() {
        let cpu = |amount| json!({"resources": {"requests": {"cpu": amount}, "limits": {"cpu": amount}}});
        let sidecar = json!({"restartPolicy": "Always", "resources": {"requests": {"cpu": "1"}}});
        let overhead = json!({"cpu": "100m"});
        for (spec, request, limit) in [
            (json!({"containers": [cpu("1"), cpu("2")], "initContainers": [cpu("2")]}), "3", "3"),
            (json!({"containers": [cpu("1")], "initContainers": [sidecar, cpu("4")]}), "5", "4"),
            (json!({"containers": [cpu("1")], "initContainers": [cpu("4"), sidecar]}), "4", "4"),
            (json!({"containers": [cpu("1")], "initContainers": [sidecar], "overhead": overhead}), "2100m", "1100m"),
            (json!({"containers": [cpu("1")], "resources": {"requests": {"cpu": "3"}}}), "3", "1"),
            (json!({"containers": [{}], "overhead": overhead}), "100m", "0"),
        ] {
            let spec = Value::from(spec);
            assert_eq!(requests(&spec).get("cpu").to_string(), request, "{spec}");
            assert_eq!(limits(&spec).get("cpu").to_string(), limit, "{spec}");
        }
    }
}
