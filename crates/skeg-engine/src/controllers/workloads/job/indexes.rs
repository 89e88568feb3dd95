//! The indexes of an Indexed Job.

use std::collections::BTreeMap;
use std::fmt;

use skeg_model::{Object, map};

use crate::Stored;

/// Both a label and an annotation.
const INDEX: &str = "batch.kubernetes.io/job-completion-index";

/// Runs that do not touch, from the lowest of each to its highest.
pub(super) struct Indexes(BTreeMap<i64, i64>);

pub(super) fn of(pod: &Stored) -> Option<i64> {
    pod.annotation(INDEX)?.parse::<u32>().ok().map(i64::from)
}

pub(super) fn assign(mut pod: Object, job: &Stored, index: i64) -> Object {
    let name = format!("{}-{index}", job.key.name);
    pod["metadata"]["generateName"] = format!("{name}-").into();
    pod["spec"]["hostname"] = name.into();
    for map in ["labels", "annotations"] {
        pod["metadata"][map][INDEX] = index.to_string().into();
    }
    let source = map! { "fieldRef" => map! { "fieldPath" => format!("metadata.labels['{INDEX}']") } };
    for list in ["initContainers", "containers"] {
        for container in pod["spec"].each_mut(list) {
            if !container["env"].items().iter().any(|variable| variable["name"] == "JOB_COMPLETION_INDEX") {
                container.push_item("env", map! { "name" => "JOB_COMPLETION_INDEX", "valueFrom" => source.clone() });
            }
        }
    }
    pod
}

impl Indexes {
    /// Reads `0-2,5`.
    pub(super) fn parse(text: &str) -> Self {
        let mut indexes = Self(BTreeMap::new());
        for part in text.split(',') {
            let (low, high) = part.split_once('-').unwrap_or((part, part));
            if let (Ok(low), Ok(high)) = (low.parse::<u32>(), high.parse::<u32>())
                && low <= high
            {
                indexes.add(low.into(), high.into());
            }
        }
        indexes
    }

    /// Says whether it is new.
    pub(super) fn insert(&mut self, index: i64) -> bool {
        let is_new = self.0.range(..=index).next_back().is_none_or(|(_, &high)| high < index);
        self.add(index, index);
        is_new
    }

    pub(super) fn missing_below(&self, end: i64) -> impl Iterator<Item = i64> {
        let starts = std::iter::once(0).chain(self.0.values().map(|high| high + 1));
        starts.zip(self.0.keys().copied().chain([end])).flat_map(move |(start, stop)| start..stop.min(end))
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn add(&mut self, mut low: i64, mut high: i64) {
        while let Some((&first, &last)) = self.0.range(..=high + 1).next_back().filter(|(_, last)| **last + 1 >= low) {
            self.0.remove(&first);
            (low, high) = (low.min(first), high.max(last));
        }
        self.0.insert(low, high);
    }
}

impl fmt::Display for Indexes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let runs = self.0.iter().map(|(low, high)| match high - low {
            0 => low.to_string(),
            1 => format!("{low},{high}"),
            _ => format!("{low}-{high}"),
        });
        f.write_str(&runs.collect::<Vec<_>>().join(","))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::Indexes;

    #[test]
    fn behaves_as_a_set_through_its_text() {
        assert_eq!(Indexes::parse("7,0-2,3,9-8,x,5,6,11,12").to_string(), "0-3,5-7,11,12");
        let mut random = fastrand::Rng::with_seed(0);
        for _ in 0..100 {
            let (mut indexes, mut set) = (Indexes::parse(""), BTreeSet::new());
            for index in std::iter::repeat_with(|| random.i64(0..24)).take(30) {
                assert_eq!(indexes.insert(index), set.insert(index));
                indexes = Indexes::parse(&indexes.to_string());
                assert!(indexes.missing_below(20).eq((0..20).filter(|index| !set.contains(index))));
            }
        }
    }
}
