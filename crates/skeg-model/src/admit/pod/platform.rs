//! What a pod may ask for on Linux and on Windows.

use super::containers;
use crate::admit::Cause;
use crate::admit::cursor::Cursor;
use crate::admit::formats::{Verdict, dns_label, dns_subdomain, ensure};

/// The fields of security contexts, a pod's or a container's, that Windows has too.
const PORTABLE: [&str; 2] = ["runAsNonRoot", "windowsOptions"];

pub(super) fn validate(spec: Cursor<'_>) {
    let contexts = containers(spec).chain([spec]).filter_map(|owner| owner.optional("securityContext"));
    let mut windows_options = contexts.clone().filter_map(|context| context.optional("windowsOptions")).peekable();
    if windows_options.peek().is_some() {
        host_processes(spec);
    }
    for options in windows_options.clone() {
        options.get("gmsaCredentialSpecName").is(dns_subdomain);
        options.optional("gmsaCredentialSpec").map(|it| it.required().at_most(64 << 10));
        options.get("runAsUserName").is(windows_account);
    }
    match spec.optional("os").map(|os| os.get("name").required().one_of(&["linux", "windows"]).text()) {
        Some("linux") => windows_options.for_each(|options| options.forbidden("on a Linux pod")),
        Some("windows") => {
            let own =
                ["hostUsers", "hostPID", "hostIPC", "shareProcessNamespace", "resources"].map(|key| spec.get(key));
            let of_contexts = contexts.flat_map(Cursor::entries).filter(|(key, _)| !PORTABLE.contains(key));
            of_contexts.map(|(_, field)| field).chain(own).for_each(|field| field.forbidden("on a Windows pod"));
        }
        _ => {}
    }
}

fn host_processes<'a>(spec: Cursor<'a>) {
    let flag = |owner: Cursor<'a>| owner.get("securityContext").get("windowsOptions").get("hostProcess");
    let of_pod = flag(spec);
    let flags = containers(spec).map(flag).map(|own| if own.is_set() { own } else { of_pod });
    if let Some(other) = flags.clone().find(|own| of_pod.is_set() && **own != *of_pod) {
        other.invalid("must agree with the pod's").related(of_pod, "the pod's");
    } else if let Some(first) = flags.clone().find(|flag| flag.is_true()) {
        if !flags.clone().all(|flag| flag.is_true()) {
            first.report(Cause::Invalid, "either all containers of a pod are host processes, or none is");
        }
        if !spec["hostNetwork"].is_true() {
            first.invalid("that needs `hostNetwork: true`");
        }
    }
}

/// `USER` or `DOMAIN\USER`.
fn windows_account(text: &str) -> Verdict {
    ensure(!text.contains(|c: char| c.is_ascii_control()), "must not contain control characters")?;
    let (domain, user) = text.split_once('\\').map_or((None, text), |(domain, user)| (Some(domain), user));
    let is_net_bios = |name: &str| {
        (1..=15).contains(&name.chars().count())
            && !name.starts_with('.')
            && !name.contains(|c| r#"/:*?"<>|"#.contains(c))
    };
    let is_dns = |name: &str| name.len() < 256 && name.to_ascii_lowercase().split('.').all(|it| dns_label(it).is_ok());
    ensure(domain.is_none_or(|it| is_net_bios(it) || is_dns(it)), "must have a NetBIOS or DNS name as its domain")?;
    ensure(user.len() <= 104, "must have a user name of at most 104 characters")?;
    ensure(user.contains(|c| c != '.' && c != ' '), "must have a user name that is more than dots and spaces")?;
    ensure(
        !user.contains(|c| r#""/\:;|=,+*?<>@[]"#.contains(c)),
        r#"must have none of "/\:;|=,+*?<>@[] in its user name"#,
    )
}
