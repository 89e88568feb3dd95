//! The addresses behind a Service, in the older form and in slices.

use super::addresses::{canonical_ip, routable_ip};
use super::service::port_label;
use super::{PROTOCOLS, port};
use crate::Value;
use crate::admit::cursor::{Cursor, unique, unique_by};
use crate::admit::formats::{Verdict, dns_label, dns_subdomain, ensure, label_value, parse_ip, qualified_name};
use crate::admit::metadata::first_generation;
use crate::admit::{Cause, Rules};

pub(super) const ENDPOINTS: Rules = Rules {
    group: "",
    kind: "Endpoints",
    name: dns_subdomain,
    prepare: |endpoints| {
        for port in endpoints.each_mut("subsets").iter_mut().flat_map(|subset| subset.each_mut("ports")) {
            port.set_default("protocol", "TCP");
        }
    },
    validate: |root| root.get("subsets").items().for_each(subset),
};

pub(super) const SLICE: Rules = Rules {
    group: "discovery.k8s.io",
    kind: "EndpointSlice",
    name: dns_subdomain,
    prepare: prepare_slice,
    validate: slice,
};

fn subset(subset: Cursor<'_>) {
    let (ready, not_ready) = (subset.get("addresses"), subset.get("notReadyAddresses"));
    if ready.is_blank() && not_ready.is_blank() {
        subset.report(Cause::Required, "a subset needs `addresses` or `notReadyAddresses`");
    }
    for address in ready.items().chain(not_ready.items()) {
        address.get("ip").required().is(routable_ip);
        host(address);
    }
    let ports = subset.get("ports");
    for entry in ports.items() {
        port_label(entry, ports);
        port(entry.get("port"));
        protocols(entry);
    }
}

fn prepare_slice(slice: &mut Value) {
    first_generation(slice);
    for port in slice.each_mut("ports") {
        port.set_default("name", "");
        port.set_default("protocol", "TCP");
    }
    for endpoint in slice.each_mut("endpoints") {
        endpoint.remove("deprecatedTopology");
    }
}

fn slice(root: Cursor<'_>) {
    let address_format = match root.get("addressType").required().one_of(&["IPv4", "IPv6", "FQDN"]).text() {
        "IPv4" => |text: &str| routable_ip(text).and(ensure(is_ipv4(text), "must be IPv4, as `addressType` says")),
        "IPv6" => |text: &str| {
            routable_ip(text).and(canonical_ip(text)).and(ensure(!is_ipv4(text), "must be IPv6, as `addressType` says"))
        },
        "FQDN" => full_domain_name,
        _ => |_: &str| Ok(()),
    };
    for endpoint in root.get("endpoints").at_most(1000).items() {
        endpoint.get("addresses").required().at_most(100).items_are(address_format);
        host(endpoint);
        let names = |key| endpoint.get("hints").get(key).at_most(8).items().map(|hint| hint.get("name"));
        unique(names("forZones").map(|name| name.is(label_value)), "zone");
        unique(names("forNodes").map(|name| name.is(dns_subdomain)), "node");
    }
    let ports = root.get("ports").at_most(20_000);
    for entry in ports.items() {
        entry.get("name").is(|name| if name.is_empty() { Ok(()) } else { dns_label(name) });
        protocols(entry);
    }
    let names = ports.items().map(|entry| entry.get("name"));
    unique_by(names.map(|name| (name.text(), name)), |_| "each port needs a `name` of its own".to_owned());
}

fn host(endpoint: Cursor<'_>) {
    endpoint.get("hostname").is(dns_label);
    endpoint.get("nodeName").is(dns_subdomain);
}

fn protocols(port: Cursor<'_>) {
    port.get("protocol").one_of(PROTOCOLS);
    port.get("appProtocol").is(qualified_name);
}

fn is_ipv4(text: &str) -> bool {
    parse_ip(text).is_some_and(|address| address.is_ipv4())
}

fn full_domain_name(text: &str) -> Verdict {
    let name = text.strip_suffix('.').unwrap_or(text);
    dns_subdomain(name)?;
    ensure(name.contains('.'), "must be a full domain name, with a dot in it")?;
    name.split('.').try_for_each(dns_label)
}
