//! The annotations of a pod that the server reads.

use super::{CONTAINER_LISTS, containers, scheduling};
use crate::admit::Cause;
use crate::admit::cursor::Cursor;
use crate::admit::formats::{Verdict, ensure};
use crate::admit::volumes::descending_path;
use crate::{Value, map};

const CONTAINER_APP_ARMOR: &str = "container.apparmor.security.beta.kubernetes.io/";
const CONTAINER_SECCOMP: &str = "container.seccomp.security.alpha.kubernetes.io/";

pub(super) fn validate<'a>(annotations: Cursor<'a>, spec: Cursor<'a>) {
    let container = |name: &str| containers(spec).find(|container| container["name"] == name);
    let profile = |owner: Cursor<'a>, key| owner.get("securityContext").optional(key);
    for (key, value) in annotations.entries() {
        if let Some(name) = key.strip_prefix(CONTAINER_APP_ARMOR) {
            value.is(app_armor_profile);
            match container(name) {
                Some(_) if spec["os"]["name"] == "windows" => {}
                Some(owner) => agree(value, profile(owner, "appArmorProfile").or(profile(spec, "appArmorProfile"))),
                None => _ = value.report(Cause::NotFound, format!("the pod has no container `{name}`")).in_key(),
            }
        } else if let Some(name) = key.strip_prefix(CONTAINER_SECCOMP) {
            agree(value.is(seccomp_profile), container(name).and_then(|owner| profile(owner, "seccompProfile")));
        }
        match key {
            "seccomp.security.alpha.kubernetes.io/pod" => {
                agree(value.is(seccomp_profile), profile(spec, "seccompProfile"));
            }
            "controller.kubernetes.io/pod-deletion-cost" => _ = value.is(deletion_cost),
            "scheduler.alpha.kubernetes.io/tolerations" if !value.is_blank() => _ = value.is(tolerations),
            "kubernetes.io/config.mirror" if spec["nodeName"].is_null() => {
                value.report(Cause::Required, "a mirror pod needs `spec.nodeName`").in_key();
            }
            _ => {}
        }
    }
}

/// Gives each container the `appArmorProfile` that an annotation names, unless it has one or inherits the same.
pub(super) fn copy_app_armor_profiles(spec: &mut Value, annotations: &Value) {
    if annotations.is_null() || spec["os"]["name"] == "windows" {
        return;
    }
    let inherited = spec["securityContext"]["appArmorProfile"].clone();
    for list in CONTAINER_LISTS {
        for container in spec.each_mut(list) {
            let annotation = &annotations[format!("{CONTAINER_APP_ARMOR}{}", container["name"].text()).as_str()];
            let is_usable =
                |it: &Value| it["localhostProfile"].as_str().is_none_or(|it| !it.is_empty() && it.trim() == it);
            if let Some(profile) = as_field(annotation.text()).filter(|it| *it != inherited && is_usable(it)) {
                container["securityContext"].set_default("appArmorProfile", profile);
            }
        }
    }
}

/// The field of a security context that says the same as an annotation.
fn as_field(annotation: &str) -> Option<Value> {
    Some(Value::from(match annotation {
        "unconfined" => map! { "type" => "Unconfined" },
        "runtime/default" | "docker/default" => map! { "type" => "RuntimeDefault" },
        _ => map! { "type" => "Localhost", "localhostProfile" => annotation.strip_prefix("localhost/")? },
    }))
}

fn agree(annotation: Cursor<'_>, field: Option<Cursor<'_>>) {
    if let Some(field) = field.filter(|field| as_field(annotation.text()).as_ref() != Some(field.value())) {
        annotation
            .report(Cause::Forbidden, "this annotation and the security context name different profiles")
            .related(field, "the other profile")
            .help("remove the annotation, which is deprecated");
    }
}

fn seccomp_profile(text: &str) -> Verdict {
    ensure(as_field(text).is_some(), "must be `runtime/default`, `unconfined` or `localhost/PROFILE`")?;
    text.strip_prefix("localhost/").map_or(Ok(()), descending_path)
}

fn app_armor_profile(text: &str) -> Verdict {
    ensure(
        matches!(text, "" | "runtime/default" | "unconfined") || text.starts_with("localhost/"),
        "must be `runtime/default`, `unconfined` or `localhost/PROFILE`",
    )
}

fn deletion_cost(text: &str) -> Verdict {
    let is_plain = text == "0" || !text.starts_with(['+', '0']);
    ensure(is_plain && text.parse::<i32>().is_ok(), "must be an integer of 32 bits, without `+` or leading zeros")
}

fn tolerations(text: &str) -> Verdict {
    let is_valid = |list: Value| {
        matches!(list, Value::List(_) | Value::Null)
            && list.items().iter().all(|item| item.as_map().is_some())
            && Cursor::check(&list, scheduling::tolerations).is_empty()
    };
    ensure(serde_json::from_str(text).is_ok_and(is_valid), "must be a list of valid tolerations in JSON")
}
