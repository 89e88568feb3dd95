//! What skeg writes on objects besides what their authors did.

use std::fmt;

use serde::Serialize;
use skeg_model::{Str, Value};

pub(crate) const MANAGER: &str = "skeg";
/// The two labels that say which release an object belongs to.
pub(crate) const RELEASE_LABELS: [&str; 2] = ["skeg.dev/release", "skeg.dev/release-namespace"];
/// An annotation: an unnamed run has changed this object of a release, which so cannot go by its record.
pub(crate) const AMENDED: &str = "skeg.dev/amended";
/// An annotation. On a ConfigMap or Secret it counts changes, and on a pod template it lists those counts.
pub(crate) const CONFIG_VERSION: &str = "skeg.dev/config-version";
/// Of the Secrets that hold a release's history.
pub(crate) const RECORD_TYPE: &str = "skeg.dev/revision";

/// A release, and the namespace that holds its history and its lock.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Release {
    pub name: Str,
    pub namespace: Str,
}

impl Release {
    /// The release that `object` says it belongs to.
    pub(crate) fn of(object: &Value) -> Option<Self> {
        let [name, namespace] = RELEASE_LABELS.map(|key| object["metadata"]["labels"][key].as_str().map(Str::from));
        Some(Self { name: name?, namespace: namespace? })
    }

    pub(crate) fn mark(&self, object: &mut Value) {
        for (key, value) in RELEASE_LABELS.into_iter().zip([&self.name, &self.namespace]) {
            object["metadata"]["labels"][key] = value.into();
        }
    }

    pub(crate) fn selector(&self) -> Str {
        format!("{}={},{}={}", RELEASE_LABELS[0], self.name, RELEASE_LABELS[1], self.namespace).into()
    }
}

impl fmt::Display for Release {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the release `{}` in `{}`", self.name, self.namespace)
    }
}

/// Takes skeg's marks off the metadata of an object or a pod template.
pub(crate) fn strip(holder: &mut Value) {
    for (map, keys) in [("labels", RELEASE_LABELS), ("annotations", [AMENDED, CONFIG_VERSION])] {
        remove_entries(holder, map, &keys);
    }
}

/// Removes labels or annotations, and their map if that empties it.
pub(crate) fn remove_entries(holder: &mut Value, map: &str, keys: &[&str]) {
    for key in keys {
        if holder["metadata"][map].get(key).is_some() {
            holder["metadata"][map].remove(key);
            if holder["metadata"][map].entries().is_empty() {
                holder["metadata"].remove(map);
            }
        }
    }
}
