//! Ports, host names and DNS.

use super::containers;
use crate::admit::Cause;
use crate::admit::cursor::{Cursor, unique, unique_by};
use crate::admit::formats::{Verdict, dns_label, dns_subdomain, ensure, ip_address, is_word, port_name};

const MAX_SEARCH_LINE_BYTES: usize = 2048;

pub(super) fn validate(spec: Cursor<'_>) {
    for ports in containers(spec).filter_map(|container| container.optional("ports")) {
        unique(ports.items().map(|port| port.get("name").is(port_name)), "port name");
        for port in ports.items() {
            port.get("containerPort").within(1..=65535);
            port.get("hostPort").within(0..=65535);
            port.get("protocol").one_of(&["TCP", "UDP", "SCTP"]);
        }
    }
    host_ports(spec);
    spec.get("hostname").is(dns_label);
    spec.get("subdomain").is(dns_label);
    for alias in spec.get("hostAliases").items() {
        alias.get("ip").required().is(ip_address);
        alias.get("hostnames").items_are(dns_subdomain);
    }
    dns(spec);
}

fn host_ports(spec: Cursor<'_>) {
    let ports = spec.get("containers").items().flat_map(|container| container.get("ports").items());
    distinct_on_host(ports.clone());
    // Init containers run one at a time.
    spec.get("initContainers").items().for_each(|container| distinct_on_host(container.get("ports").items()));
    if spec["hostNetwork"].is_true() {
        for (host, inner) in ports.filter_map(|port| Some((port.optional("hostPort")?, port.get("containerPort")))) {
            if *host != *inner {
                host.invalid("must equal `containerPort` on the host's network").related(inner, "the container's port");
            }
        }
    }
}

fn distinct_on_host<'a>(ports: impl Iterator<Item = Cursor<'a>>) {
    let bound = ports.filter_map(|port| {
        let (number, port) = (port.optional("hostPort")?, port.value());
        Some(((number.value(), port["protocol"].text(), port["hostIP"].text()), number))
    });
    unique_by(bound, |(number, ..)| format!("the host port {number} is used twice"));
}

fn dns(spec: Cursor<'_>) {
    let policy = spec.get("dnsPolicy").one_of(&["ClusterFirst", "ClusterFirstWithHostNet", "Default", "None"]);
    let config = spec.get("dnsConfig");
    let servers = config.get("nameservers").at_most(3);
    if *policy == "None" && servers.is_blank() {
        policy.report(Cause::Required, "`dnsPolicy: None` needs at least one server in `dnsConfig.nameservers`");
    }
    servers.items_are(ip_address);
    let searches = config.get("searches").at_most(32);
    let bytes_with_spaces: usize = searches.items().map(|domain| domain.is(search_domain).text().len() + 1).sum();
    if bytes_with_spaces > MAX_SEARCH_LINE_BYTES + 1 {
        searches.invalid(format_args!("must fit in {MAX_SEARCH_LINE_BYTES} characters, with spaces between them"));
    }
    config.get("options").items().for_each(|option| _ = option.get("name").required());
}

fn search_domain(text: &str) -> Verdict {
    let domain = text.strip_suffix('.').unwrap_or(text);
    let is_plain = |byte: u8| byte.is_ascii_lowercase() || byte.is_ascii_digit();
    let is_label = |label: &str| is_word(label.strip_prefix('_').unwrap_or(label), is_plain, b"-_");
    ensure(text == "." || (domain.len() <= 253 && domain.split('.').all(is_label)), "must be a lower-case domain name")
}
