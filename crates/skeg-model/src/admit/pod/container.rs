//! A container's image, environment, probes and hooks.

use super::{containers, downward};
use crate::admit::Cause;
use crate::admit::cursor::{Cursor, unique};
use crate::admit::formats::{Verdict, config_key, dns_label, dns_subdomain, ensure, port_name};

const PROBES: [&str; 3] = ["livenessProbe", "readinessProbe", "startupProbe"];

pub(super) fn validate_all(spec: Cursor<'_>) {
    unique(containers(spec).map(|container| container.get("name").required().is(dns_label)), "container name");
    spec.get("containers").required();
    for container in spec.get("initContainers").items() {
        if container["restartPolicy"] != "Always" {
            for key in PROBES.into_iter().chain(["lifecycle"]) {
                container.get(key).forbidden("on an init container, unless it has `restartPolicy: Always`");
            }
        }
    }
    for container in containers(spec) {
        container.get("image").required();
        container.get("imagePullPolicy").one_of(&["Always", "IfNotPresent", "Never"]);
        container.get("terminationMessagePolicy").one_of(&["File", "FallbackToLogsOnError"]);
        container.get("env").items().for_each(variable);
        container.get("envFrom").items().for_each(variables_from);
        for key in PROBES {
            probe(container, key);
        }
        if let Some(lifecycle) = container.optional("lifecycle") {
            lifecycle.entries().for_each(|(_, handler)| hook(handler, spec));
        }
    }
}

fn variable(variable: Cursor<'_>) {
    variable.get("name").required().is(variable_name);
    let Some(source) = variable.optional("valueFrom") else { return };
    variable.at_most_one(&["value", "valueFrom"]);
    match source.exactly_one(&["configMapKeyRef", "secretKeyRef", "fieldRef", "resourceFieldRef"]) {
        Some(("fieldRef", field)) => downward::field(field, downward::VARIABLE_FIELDS),
        Some(("resourceFieldRef", field)) => downward::resource_field(field),
        Some((_, reference)) => {
            reference.get("name").required().is(dns_subdomain);
            reference.get("key").required().is(config_key);
        }
        None => {}
    }
}

fn variables_from(source: Cursor<'_>) {
    source.get("prefix").is(variable_name);
    if let Some((_, reference)) = source.exactly_one(&["configMapRef", "secretRef"]) {
        reference.get("name").required().is(name_prefix);
    }
}

fn probe(container: Cursor<'_>, kind: &'static str) {
    let Some(probe) = container.optional(kind) else { return };
    action(probe, &["exec", "httpGet", "tcpSocket", "grpc"]);
    for key in ["initialDelaySeconds", "timeoutSeconds", "periodSeconds", "failureThreshold"] {
        probe.get(key).at_least(0);
    }
    let (successes, grace_period) = (probe.get("successThreshold"), probe.get("terminationGracePeriodSeconds"));
    if kind == "readinessProbe" {
        successes.at_least(0);
        grace_period.forbidden("on a readiness probe, which never stops a container");
    } else {
        grace_period.at_least(1);
        if successes.as_int() != Some(1) {
            successes.invalid(format_args!("must be 1 in a `{kind}`"));
        }
    }
}

fn hook<'a>(handler: Cursor<'a>, spec: Cursor<'a>) {
    action(handler, &["exec", "httpGet", "tcpSocket", "sleep"]);
    let (sleep, grace_period) = (handler.get("sleep").get("seconds"), spec.get("terminationGracePeriodSeconds"));
    if let Some(allowed) = grace_period.as_int().filter(|&allowed| sleep.at_least(0).as_int() > Some(allowed)) {
        sleep
            .report(Cause::Invalid, format!("this hook sleeps longer than the pod's grace period of {allowed} seconds"))
            .help("sleep less, or raise `terminationGracePeriodSeconds`");
    }
}

fn action(handler: Cursor<'_>, kinds: &[&'static str]) {
    let Some((kind, action)) = handler.exactly_one(kinds) else { return };
    if kind == "exec" {
        action.get("command").required();
    }
    action.get("port").within(1..=65535).is(port_name);
    action.get("scheme").one_of(&["HTTP", "HTTPS"]);
    for header in action.get("httpHeaders").items() {
        header.get("name").required().is(header_name);
    }
}

/// The start of a name, which may end in a dash. The server holds the names in `envFrom` only to this.
fn name_prefix(text: &str) -> Verdict {
    match text.strip_suffix('-').and_then(|start| start.get(..start.len().checked_sub(1)?)) {
        Some(start) => dns_subdomain(&format!("{start}a")),
        None => dns_subdomain(text),
    }
}

fn variable_name(name: &str) -> Verdict {
    ensure(name.bytes().all(|byte| matches!(byte, b' '..=b'~') && byte != b'='), "must be printable ASCII without `=`")
}

fn header_name(name: &str) -> Verdict {
    ensure(name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-'), "must be letters, digits and `-`")
}
