//! The admission plugins that Kubernetes enables by default. Each refuses in Kubernetes' words.

mod classes;
mod limit_range;
mod quota;
mod service_account;
mod usage;

use skeg_model::pod_security::{self, ENFORCE_LABEL, Level};
use skeg_model::{Object, Str, Value, map};

pub(super) use self::quota::Quotas;
use super::Cluster;
use crate::controllers::storage::{CLAIM_PROTECTION, VOLUME_PROTECTION};
use crate::placement::tolerates;
use crate::{Key, Kind, Store};

/// How long a pod stays on a node that has stopped answering, unless it says otherwise.
const DEFAULT_TOLERATION_SECONDS: i64 = 300;

impl Cluster {
    /// What has to come before the API's own defaults and validation, since they depend on it.
    pub(super) fn prefill(&self, key: &Key, object: &Object) -> Object {
        let mut object = object.clone();
        if key.kind == Kind::POD {
            limit_range::set_defaults(&mut object, &key.namespace, &self.store);
        }
        object
    }

    /// Changes a new, valid object as the plugins do, or says why it is forbidden.
    pub(super) fn run_plugins(&self, key: &Key, object: &mut Object) -> Result<(), String> {
        let (store, namespace) = (&self.store, &key.namespace);
        match key.kind {
            Kind::POD => {
                service_account::admit(object, namespace, store)?;
                classes::set_priority(&mut object["spec"], store)?;
                tolerate_node_faults(&mut object["spec"]);
                classes::set_runtime(&mut object["spec"], store)?;
                limit_range::check_pod(&object["spec"], namespace, store)?;
                enforce_pod_security(object, namespace, store)
            }
            Kind::CLAIM => {
                classes::set_storage_class(object, store);
                protect(object, CLAIM_PROTECTION);
                limit_range::check_claim(&object["spec"], namespace, store)
            }
            Kind::VOLUME => {
                protect(object, VOLUME_PROTECTION);
                Ok(())
            }
            Kind::PRIORITY_CLASS => classes::check_single_default(object, store),
            _ => Ok(()),
        }
    }
}

fn tolerate_node_faults(spec: &mut Value) {
    for key in ["node.kubernetes.io/not-ready", "node.kubernetes.io/unreachable"] {
        let mut taint = Value::from(map! { "effect" => "NoExecute", "key" => key });
        if !tolerates(&spec["tolerations"], &taint) {
            taint["operator"] = "Exists".into();
            taint["tolerationSeconds"] = DEFAULT_TOLERATION_SECONDS.into();
            spec.push_item("tolerations", taint);
        }
    }
}

fn enforce_pod_security(pod: &Value, namespace: &Str, store: &Store) -> Result<(), String> {
    let labels = store.get(&Key::global(Kind::NAMESPACE, namespace.clone())).map_or(&Value::Null, |it| it.labels());
    let level = Level::enforced_by(labels);
    let describe = |breach: pod_security::Breach| {
        let fields: Vec<_> = breach.fields.iter().map(ToString::to_string).collect();
        format!("{} ({})", breach.phrase, fields.join(", "))
    };
    let breaches: Vec<_> = pod_security::breaches(pod, level).into_iter().map(describe).collect();
    refuse_if_any(&breaches, || {
        let version = labels[format!("{ENFORCE_LABEL}-version").as_str()].as_str().unwrap_or("latest");
        format!("violates PodSecurity \"{level}:{version}\": {}", breaches.join(", "))
    })
}

fn protect(object: &mut Value, finalizer: &str) {
    if !object["metadata"]["finalizers"].items().iter().any(|it| *it == finalizer) {
        object["metadata"].push_item("finalizers", finalizer);
    }
}

fn refuse_if_any<T>(faults: &[T], message: impl FnOnce() -> String) -> Result<(), String> {
    if faults.is_empty() { Ok(()) } else { Err(message()) }
}
