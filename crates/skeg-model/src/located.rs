use std::ops::Deref;

use crate::value::split_short;
use crate::{FieldPath, Object, Step, Value};

/// A value that knows where in its object it is.
#[derive(Clone, Debug)]
pub struct Located<'a> {
    pub path: FieldPath,
    pub value: &'a Value,
}

/// The steps taken so far, last first. They stay on the stack, so a way that leads nowhere allocates nothing.
struct Trail<'a> {
    key: &'a str,
    index: Option<usize>,
    before: Option<&'a Trail<'a>>,
}

impl<'a> Located<'a> {
    pub fn root(value: &'a Value) -> Self {
        Self { path: FieldPath::default(), value }
    }

    /// What holds the pod's `metadata` and `spec`, in a kind that is or makes pods.
    pub fn pod(object: &'a Object) -> Option<Self> {
        object.pod_template_path().map(|path| Self { value: object.at(&path), path })
    }

    /// The field under `key`, which reads as null if it is absent.
    pub fn field(&self, key: &str) -> Self {
        Self { path: self.path.child(key), value: &self.value[key] }
    }

    /// The values that are set at the end of `way`: keys between dots, with `*` for every item of a list.
    pub fn all(&self, way: &str) -> Vec<Self> {
        let mut found = Vec::new();
        self.descend(self.value, way, None, &mut found);
        found
    }

    /// Every container of a pod, in the order in which they start.
    pub fn containers(&self) -> Vec<Self> {
        let ways = ["spec.initContainers.*", "spec.containers.*", "spec.ephemeralContainers.*"];
        ways.into_iter().flat_map(|way| self.all(way)).collect()
    }

    fn descend(&self, value: &'a Value, way: &str, before: Option<&Trail<'_>>, found: &mut Vec<Self>) {
        if value.is_null() {
            return;
        }
        match split_short(way, b'.').unwrap_or((way, "")) {
            ("", _) => {
                let back: Vec<_> = std::iter::successors(before, |trail| trail.before).collect();
                let steps = back.iter().rev().map(|trail| trail.index.map_or_else(|| trail.key.into(), Step::Index));
                found.push(Self { path: self.path.steps().iter().cloned().chain(steps).collect(), value });
            }
            (key @ "*", rest) => {
                for (index, item) in value.items().iter().enumerate() {
                    self.descend(item, rest, Some(&Trail { key, index: Some(index), before }), found);
                }
            }
            (key, rest) => self.descend(&value[key], rest, Some(&Trail { key, index: None, before }), found),
        }
    }
}

impl Deref for Located<'_> {
    type Target = Value;

    fn deref(&self) -> &Value {
        self.value
    }
}
