//! One version of one object, with the facts that controllers ask for most, parsed once.

use std::ops::Deref;
use std::sync::Arc;

use skeg_model::{Object, Str, Value, map};

use crate::{Kind, Time};

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Key {
    pub kind: Kind,
    /// Empty for a kind that is in no namespace.
    pub namespace: Str,
    pub name: Str,
}

pub type Entry = Arc<Stored>;

/// Dereferences to its object.
#[derive(Debug)]
pub struct Stored {
    pub key: Key,
    pub object: Object,
    pub uid: Str,
    pub version: u64,
    pub created: Time,
    /// It has a deletion timestamp.
    pub is_terminating: bool,
    /// The UID of the owner that controls it.
    pub controller: Option<Str>,
    /// The default for any other kind.
    pub pod: PodFacts,
}

#[derive(Clone, Debug, Default)]
pub struct PodFacts {
    /// Empty until it is scheduled.
    pub node: Str,
    pub phase: Phase,
    pub ready_since: Option<Time>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Phase {
    #[default]
    Pending,
    Unknown,
    Running,
    Succeeded,
    Failed,
}

impl Key {
    pub fn new(kind: Kind, namespace: impl Into<Str>, name: impl Into<Str>) -> Self {
        Self { kind, namespace: namespace.into(), name: name.into() }
    }

    /// Of a kind that is in no namespace.
    pub fn global(kind: Kind, name: impl Into<Str>) -> Self {
        Self::new(kind, "", name)
    }

    /// Another object in the same namespace.
    pub fn sibling(&self, kind: Kind, name: impl Into<Str>) -> Self {
        Self::new(kind, self.namespace.clone(), name)
    }
}

impl Stored {
    pub(crate) fn new(key: Key, object: Object, version: u64) -> Self {
        let metadata = &object["metadata"];
        let pod = if key.kind == Kind::POD { PodFacts::parse(&object) } else { PodFacts::default() };
        Self {
            uid: shared(&metadata["uid"]),
            created: Time::of(&metadata["creationTimestamp"]).unwrap_or_default(),
            is_terminating: !metadata["deletionTimestamp"].is_null(),
            controller: controller_reference(&object).map(|reference| shared(&reference["uid"])),
            key,
            object,
            version,
            pod,
        }
    }

    pub fn owner_references(&self) -> &[Value] {
        self["metadata"]["ownerReferences"].items()
    }

    /// The key of its controller, if that is of this kind; `name` is the kind's name.
    pub fn controller_key(&self, kind: Kind, name: &str) -> Option<Key> {
        let reference = controller_reference(self).filter(|reference| reference["kind"] == name)?;
        Some(self.key.sibling(kind, shared(&reference["name"])))
    }

    /// What the objects that it controls carry in `ownerReferences`.
    pub fn as_controller(&self) -> Value {
        Value::Map(map! {
            "apiVersion" => self.api_version(),
            "blockOwnerDeletion" => true,
            "controller" => true,
            "kind" => self.kind(),
            "name" => &self.key.name,
            "uid" => &self.uid,
        })
    }

    pub fn generation(&self) -> i64 {
        self["metadata"]["generation"].as_int().unwrap_or(0)
    }

    /// A pod that has neither ended nor been told to.
    pub fn is_active(&self) -> bool {
        !self.is_terminating && !self.pod.phase.has_ended()
    }

    pub fn is_ready(&self) -> bool {
        self.pod.ready_since.is_some()
    }

    pub(crate) fn is_available(&self, min_ready_seconds: i64, now: Time) -> bool {
        self.available_from(min_ready_seconds).is_some_and(|time| time <= now || min_ready_seconds == 0)
    }

    /// When a pod that stays ready counts as available.
    pub(crate) fn available_from(&self, min_ready_seconds: i64) -> Option<Time> {
        self.pod.ready_since.map(|since| since.plus_seconds(min_ready_seconds))
    }
}

impl Deref for Stored {
    type Target = Object;

    fn deref(&self) -> &Object {
        &self.object
    }
}

impl PodFacts {
    fn parse(pod: &Value) -> Self {
        let status = &pod["status"];
        let ready = status["conditions"].items().iter().find(|it| it["type"] == "Ready" && it["status"] == "True");
        Self {
            node: shared(&pod["spec"]["nodeName"]),
            phase: match status["phase"].text() {
                "Running" => Phase::Running,
                "Succeeded" => Phase::Succeeded,
                "Failed" => Phase::Failed,
                "Unknown" => Phase::Unknown,
                _ => Phase::Pending,
            },
            ready_since: ready.map(|condition| Time::of(&condition["lastTransitionTime"]).unwrap_or_default()),
        }
    }
}

impl Phase {
    pub fn name(self) -> &'static str {
        match self {
            Self::Pending => "Pending",
            Self::Unknown => "Unknown",
            Self::Running => "Running",
            Self::Succeeded => "Succeeded",
            Self::Failed => "Failed",
        }
    }

    pub fn has_ended(self) -> bool {
        matches!(self, Self::Succeeded | Self::Failed)
    }
}

fn controller_reference(object: &Value) -> Option<&Value> {
    object["metadata"]["ownerReferences"].items().iter().find(|reference| reference["controller"].is_true())
}

/// A value's text, without a copy.
pub(crate) fn shared(value: &Value) -> Str {
    if let Value::String(text) = value { text.clone() } else { Str::new() }
}
