//! What an object takes from its priority class, runtime class or storage class.

use skeg_model::{Object, Value};

use crate::controllers::storage;
use crate::resources::Resources;
use crate::{Entry, Key, Kind, Store};

pub(super) fn set_priority(spec: &mut Value, store: &Store) -> Result<(), String> {
    let class = match spec["priorityClassName"].text() {
        "" => default_priorities(store).min_by_key(|class| class["value"].as_int()),
        name => Some(
            store
                .get(&Key::global(Kind::PRIORITY_CLASS, name))
                .ok_or_else(|| format!("no PriorityClass with name {name} was found"))?,
        ),
    };
    let priority = class.and_then(|class| class["value"].as_int()).unwrap_or(0);
    let policy = class.and_then(|class| class["preemptionPolicy"].as_str()).unwrap_or("PreemptLowerPriority");
    for (field, what, computed) in [
        ("priority", "integer value of priority", Value::from(priority)),
        ("preemptionPolicy", "string value of PreemptionPolicy", policy.into()),
    ] {
        if let Some(given) = spec.get(field).filter(|given| **given != computed) {
            let [given, computed] =
                [given, &computed].map(|it| it.as_str().map_or_else(|| it.to_string(), str::to_owned));
            return Err(format!(
                "the {what} ({given}) must not be provided in pod spec; \
                 priority admission controller computed {computed} from the given PriorityClass name"
            ));
        }
        spec[field] = computed;
    }
    if let Some(class) = class {
        spec["priorityClassName"] = (&class.key.name).into();
    }
    Ok(())
}

pub(super) fn check_single_default(class: &Object, store: &Store) -> Result<(), String> {
    match default_priorities(store).find(|other| class["globalDefault"].is_true() && other.name() != class.name()) {
        Some(other) => {
            Err(format!("PriorityClass {} is already marked as default. Only one default can exist", other.name()))
        }
        None => Ok(()),
    }
}

pub(super) fn set_runtime(spec: &mut Value, store: &Store) -> Result<(), String> {
    let class: &Value = match spec["runtimeClassName"].text() {
        "" => &Value::Null,
        name => store
            .get(&Key::global(Kind::RUNTIME_CLASS, name))
            .ok_or_else(|| format!("pod rejected: RuntimeClass \"{name}\" not found"))?,
    };
    match (class["overhead"].get("podFixed"), spec.get("overhead")) {
        (None, Some(_)) => {
            return Err("pod rejected: Pod Overhead set without corresponding RuntimeClass defined Overhead".into());
        }
        (Some(fixed), Some(given)) if Resources::parse(fixed) != Resources::parse(given) => {
            return Err("pod rejected: Pod's Overhead doesn't match RuntimeClass's defined Overhead".into());
        }
        (Some(fixed), _) => spec["overhead"] = fixed.clone(),
        (None, None) => {}
    }
    for (key, wanted) in class["scheduling"]["nodeSelector"].entries() {
        if let Some(own) = spec.get("nodeSelector").and_then(|labels| labels.get(key)).filter(|own| *own != wanted) {
            let (wanted, own) = (wanted.text(), own.text());
            return Err(format!(
                "conflict: runtimeClass.scheduling.nodeSelector[{key}] = {wanted}; pod.spec.nodeSelector[{key}] = {own}"
            ));
        }
        spec["nodeSelector"][key.as_str()] = wanted.clone();
    }
    for toleration in class["scheduling"]["tolerations"].items() {
        if !spec["tolerations"].items().contains(toleration) {
            spec.push_item("tolerations", toleration.clone());
        }
    }
    Ok(())
}

/// An empty name asks for no class, which is not the same as none given.
pub(super) fn set_storage_class(claim: &mut Object, store: &Store) {
    if claim.annotation("volume.beta.kubernetes.io/storage-class").is_none()
        && let Some(class) = storage::default_class(store)
    {
        claim["spec"].set_default("storageClassName", &class.key.name);
    }
}

fn default_priorities(store: &Store) -> impl Iterator<Item = &Entry> {
    store.all(Kind::PRIORITY_CLASS).filter(|class| class["globalDefault"].is_true())
}
