//! Events. One that repeats is counted, not stored again.

use std::fmt::Display;
use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;
use skeg_model::{Object, Value, map};

use super::Cluster;
use crate::{Key, Kind, Stored};

impl Cluster {
    pub(crate) fn warn(&mut self, about: &Stored, reason: &str, message: impl Display) {
        self.record(about, "", "Warning", reason, &message.to_string());
    }

    /// `field` is a part of the object, as in `spec.containers{web}`.
    pub(crate) fn warn_at(&mut self, about: &Stored, field: &str, reason: &str, message: impl Display) {
        self.record(about, field, "Warning", reason, &message.to_string());
    }

    pub(crate) fn inform(&mut self, about: &Stored, reason: &str, message: impl Display) {
        self.inform_at(about, "", reason, message);
    }

    pub(crate) fn inform_at(&mut self, about: &Stored, field: &str, reason: &str, message: impl Display) {
        if self.settings.is_served {
            self.record(about, field, "Normal", reason, &message.to_string());
        }
    }

    fn record(&mut self, about: &Stored, field: &str, event_type: &str, reason: &str, message: &str) {
        let hash = FxBuildHasher.hash_one((&about.uid, field, reason, message));
        // Events of the same second are shown in the order of their names, and a pod's story starts with this one.
        let name = format!("{}.{:016x}", about.key.name, if reason == "Scheduled" { hash >> 16 } else { hash });
        let namespace = if about.key.namespace.is_empty() { "default" } else { &about.key.namespace };
        let (key, now) = (Key::new(Kind::EVENT, namespace, name), self.now);
        let repeat = |event: &mut Value| {
            event["count"] = (event["count"].as_int().unwrap_or(0) + 1).into();
            event["lastTimestamp"] = now.into();
        };
        if self.modify(&key, repeat).is_some() {
            return;
        }
        let mut event = map! {
            "metadata" => map! {
                "name" => &key.name, "namespace" => namespace, "uid" => self.new_uid(), "creationTimestamp" => now,
            },
            "involvedObject" => map! {
                "apiVersion" => about.api_version(), "kind" => about.kind(),
                "namespace" => &about.key.namespace, "name" => &about.key.name, "uid" => &about.uid,
            },
            "type" => event_type,
            "reason" => reason,
            "message" => message,
            "count" => 1,
            "firstTimestamp" => now,
            "lastTimestamp" => now,
        };
        if !field.is_empty() {
            event.entry("involvedObject")["fieldPath"] = field.into();
        }
        if self.settings.is_served {
            let component = component(about, reason);
            if component == "kubelet" {
                event.entry("source")["host"] = (&about.pod.node).into();
            }
            event.entry("source")["component"] = component.as_str().into();
            event.insert("reportingComponent", component);
        }
        self.put(key, Object::new("v1", "Event", event));
    }
}

/// The part of Kubernetes that would have said it.
fn component(about: &Stored, reason: &str) -> String {
    match (about.key.kind, reason) {
        (Kind::POD, "Scheduled" | "FailedScheduling" | "Preempted") => "default-scheduler",
        (Kind::POD, "NodeNotReady") => "node-controller",
        (Kind::POD, "TaintManagerEviction") => "taint-eviction-controller",
        (Kind::POD, "FailedAttachVolume") => "attachdetach-controller",
        (Kind::POD, "FailedBinding") => "ephemeral_volume",
        (Kind::POD, _) => "kubelet",
        (Kind::CLAIM, _) => "persistentvolume-controller",
        (Kind::REPLICATION_CONTROLLER, _) => "replication-controller",
        _ => return format!("{}-controller", about.kind().to_lowercase()),
    }
    .to_owned()
}
