//! HTTP routes into the cluster, and the controllers that serve them.

use super::{GROUP, port};
use crate::admit::cursor::Cursor;
use crate::admit::formats::{Verdict, dns_1035_label, dns_label, dns_subdomain, ensure, parse_ip, path_segment};
use crate::admit::metadata::first_generation;
use crate::admit::{Cause, Rules};
use crate::{Map, map};

pub(super) const INGRESS: Rules = Rules {
    group: GROUP,
    kind: "Ingress",
    name: dns_subdomain,
    prepare: |ingress| {
        first_generation(ingress);
        ingress["status"] = map! { "loadBalancer" => Map::new() }.into();
    },
    validate: ingress,
};

pub(super) const CLASS: Rules = Rules {
    group: GROUP,
    kind: "IngressClass",
    name: dns_subdomain,
    prepare: |class| {
        first_generation(class);
        if let Some(parameters) = class["spec"].get_mut("parameters") {
            parameters.set_default("scope", "Cluster");
        }
    },
    validate: class,
};

fn ingress(root: Cursor<'_>) {
    let spec = root.get("spec");
    if spec["rules"].is_null() && spec["defaultBackend"].is_null() {
        spec.report(Cause::Required, "an Ingress needs `rules` or a `defaultBackend`");
    }
    backend(spec.get("defaultBackend"));
    let class = spec.get("ingressClassName").is(dns_subdomain);
    let annotation = root.get("metadata").get("annotations").get("kubernetes.io/ingress.class");
    if class.is_set() && annotation.is_set() && class.text() != annotation.text() {
        annotation.invalid("must agree with `ingressClassName`").related(class, "set here").help("remove it");
    }
    for tls in spec.get("tls").items() {
        tls.get("hosts").items_are(host);
        tls.get("secretName").is(dns_subdomain);
    }
    for rule in spec.get("rules").items() {
        rule.get("host").is(|name| ensure(parse_ip(name).is_none(), "must be a name, not an address").and(host(name)));
        if let Some(http) = rule.optional("http") {
            http.get("paths").required().items().for_each(route);
        }
    }
}

fn route(route: Cursor<'_>) {
    let path = route.get("path");
    match route.get("pathType").required().one_of(&["Exact", "Prefix", "ImplementationSpecific"]).text() {
        "Exact" | "Prefix" => path.required().is(plain_path),
        _ => path.is(absolute),
    };
    backend(route.get("backend"));
}

fn backend(backend: Cursor<'_>) {
    match backend.exactly_one(&["service", "resource"]) {
        Some(("service", service)) => {
            service.get("name").required().is(dns_1035_label);
            service.get("port").exactly_one(&["number", "name"]).map(|(_, chosen)| port(chosen));
        }
        Some((_, resource)) => typed_reference(resource),
        None => {}
    }
}

fn class(root: Cursor<'_>) {
    let spec = root.get("spec");
    spec.get("controller").required().at_most(250).is(controller_name);
    if let Some(parameters) = spec.optional("parameters") {
        typed_reference(parameters);
        let namespace = parameters.get("namespace");
        match parameters.get("scope").one_of(&["Cluster", "Namespace"]).text() {
            "Namespace" => _ = namespace.required().is(dns_label),
            "Cluster" => namespace.forbidden("unless `scope` is `Namespace`"),
            _ => {}
        }
    }
}

fn typed_reference(reference: Cursor<'_>) {
    reference.get("apiGroup").is(dns_subdomain);
    reference.get("kind").required().is(path_segment);
    reference.get("name").required().is(path_segment);
}

fn host(text: &str) -> Verdict {
    let domain = text.strip_prefix("*.").unwrap_or(text);
    ensure(!domain.contains('*'), "may have `*` only as its whole first part, as in `*.example.com`")?;
    ensure(text.len() <= 253, "must be at most 253 characters long")?;
    dns_subdomain(domain)
}

fn absolute(path: &str) -> Verdict {
    ensure(path.starts_with('/'), "must start with `/`")
}

fn plain_path(path: &str) -> Verdict {
    absolute(path)?;
    ensure(!["//", "%2f", "%2F"].iter().any(|it| path.contains(it)), "must not contain `//` or `%2F`")?;
    ensure(!path.split('/').any(|part| matches!(part, "." | "..")), "must not have `.` or `..` as a part")
}

fn controller_name(text: &str) -> Verdict {
    let (domain, path) = text.split_once('/').unwrap_or_default();
    let is_url_path = path.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"/-._~%!$&'()*+,;=:".contains(&byte));
    ensure(
        dns_subdomain(domain).is_ok() && !path.is_empty() && is_url_path,
        "must be a lower-case domain and a path, such as `example.com/ingress`",
    )
}
