//! Security contexts and the host's namespaces.

use super::{MAX_INT32, containers};
use crate::admit::cursor::{Cursor, unique};
use crate::admit::formats::{Verdict, ensure, is_word};
use crate::admit::volumes::descending_path;

/// The kernel parameters of the IPC namespace, beside those under `fs.mqueue`.
const IPC_SYSCTLS: [&str; 10] =
    ["sem", "shm", "shmall", "shmmax", "shmmni", "shm_rmid_forced", "msg", "msgmax", "msgmnb", "msgmni"];

pub(super) fn validate(spec: Cursor<'_>) {
    let context = spec.get("securityContext");
    identity_and_profiles(context);
    for group in context.get("supplementalGroups").items().chain(context.optional("fsGroup")) {
        group.within(0..=MAX_INT32);
    }
    context.get("fsGroupChangePolicy").one_of(&["Always", "OnRootMismatch"]);
    context.get("supplementalGroupsPolicy").one_of(&["Merge", "Strict"]);
    // `MountOption` is behind a feature gate that is off.
    context.get("seLinuxChangePolicy").one_of(&["Recursive"]);
    sysctls(context.get("sysctls"), spec);
    if spec["shareProcessNamespace"].is_true() {
        spec.get("hostPID").forbidden("with `shareProcessNamespace: true`");
    }
    let has_own_users = spec["hostUsers"].as_bool() == Some(false);
    if has_own_users {
        let devices = containers(spec).map(|container| container.get("volumeDevices"));
        for field in devices.chain(["hostNetwork", "hostPID", "hostIPC"].map(|key| spec.get(key))) {
            field.forbidden("with `hostUsers: false`");
        }
    }
    for context in containers(spec).filter_map(|container| container.optional("securityContext")) {
        identity_and_profiles(context);
        privileges(context, has_own_users);
    }
}

fn identity_and_profiles(context: Cursor<'_>) {
    context.get("runAsUser").within(0..=MAX_INT32);
    context.get("runAsGroup").within(0..=MAX_INT32);
    if let Some(name) = context.optional("seccompProfile").and_then(local_profile) {
        // Unlike an absent name, an empty one passes.
        if name.is_set() {
            name.is(descending_path)
        } else {
            name.required()
        };
    }
    if let Some(name) = context.optional("appArmorProfile").and_then(local_profile) {
        name.required().at_most(4095).is(|it| ensure(it.trim() == it, "must not start or end with white space"));
    }
}

/// The place of the profile's name, if it is one on the node.
fn local_profile(profile: Cursor<'_>) -> Option<Cursor<'_>> {
    let kind = profile.get("type").required().one_of(&["RuntimeDefault", "Localhost", "Unconfined"]);
    let name = profile.get("localhostProfile");
    if matches!(kind.text(), "RuntimeDefault" | "Unconfined") {
        name.forbidden("unless `type` is `Localhost`");
    }
    (*kind == "Localhost").then_some(name)
}

fn privileges(context: Cursor<'_>, has_own_users: bool) {
    let proc_mount = context.get("procMount").one_of(&["Default", "Unmasked"]);
    if *proc_mount == "Unmasked" && !has_own_users {
        proc_mount.invalid("that needs `hostUsers: false` on the pod");
    }
    let escalation = context.get("allowPrivilegeEscalation");
    if escalation.as_bool() == Some(false) {
        let admin = context.get("capabilities").get("add").items().filter(|it| **it == "CAP_SYS_ADMIN");
        for grant in admin.chain(context.optional("privileged").filter(|flag| flag.is_true())) {
            grant.invalid("that contradicts `allowPrivilegeEscalation: false`").related(escalation, "set here");
        }
    }
}

fn sysctls(sysctls: Cursor<'_>, spec: Cursor<'_>) {
    let names = sysctls.items().map(|sysctl| sysctl.get("name"));
    unique(names.clone().map(|name| name.required().at_most(253).is(sysctl_name)), "sysctl");
    for name in names {
        let namespace = match name.text().split(['.', '/']).collect::<Vec<_>>()[..] {
            ["net", _, ..] => "hostNetwork",
            ["fs", "mqueue", _, ..] => "hostIPC",
            ["kernel", parameter] if IPC_SYSCTLS.contains(&parameter) => "hostIPC",
            _ => continue,
        };
        if spec[namespace].is_true() {
            name.invalid("that would change the host")
                .related(spec.get(namespace), "the pod shares this with the host");
        }
    }
}

fn sysctl_name(name: &str) -> Verdict {
    let is_part = |part| is_word(part, |byte| byte.is_ascii_lowercase() || byte.is_ascii_digit(), b"-_");
    ensure(name.split(['.', '/']).all(is_part), "must be lower-case words joined by `.` or `/`")
}
