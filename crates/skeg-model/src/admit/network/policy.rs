//! Which traffic may reach and leave pods.

use super::addresses::contains;
use super::{GROUP, PROTOCOLS, port};
use crate::Value;
use crate::admit::cursor::Cursor;
use crate::admit::formats::{cidr, dns_subdomain, parse_cidr};
use crate::admit::metadata::{first_generation, label_selector};
use crate::admit::{Cause, Rules};

pub(super) const POLICY: Rules = Rules { group: GROUP, kind: "NetworkPolicy", name: dns_subdomain, prepare, validate };

fn prepare(policy: &mut Value) {
    first_generation(policy);
    let spec = &mut policy["spec"];
    let types = if spec["egress"].is_null() { &["Ingress"][..] } else { &["Ingress", "Egress"] };
    spec.set_default("policyTypes", types.iter().copied().collect::<Value>());
    for direction in ["ingress", "egress"] {
        for port in spec.each_mut(direction).iter_mut().flat_map(|rule| rule.each_mut("ports")) {
            port.set_default("protocol", "TCP");
        }
    }
}

fn validate(root: Cursor<'_>) {
    let spec = root.get("spec");
    label_selector(spec.get("podSelector"));
    spec.get("policyTypes").at_most(2).items_among(&["Ingress", "Egress"]);
    for (direction, peers) in [("ingress", "from"), ("egress", "to")] {
        for rule in spec.get(direction).items() {
            rule.get("ports").items().for_each(port_range);
            rule.get(peers).items().for_each(peer);
        }
    }
}

fn port_range(range: Cursor<'_>) {
    range.get("protocol").one_of(PROTOCOLS);
    match port(range.get("port")).as_int() {
        Some(first) => _ = range.get("endPort").within(first.min(65535)..=65535),
        None => range.get("endPort").forbidden("unless `port` is a number"),
    }
}

fn peer(peer: Cursor<'_>) {
    if peer.is_blank() {
        peer.report(Cause::Required, "a peer needs a `podSelector`, a `namespaceSelector` or an `ipBlock`");
    }
    for key in ["podSelector", "namespaceSelector"] {
        label_selector(peer.get(key));
        peer.at_most_one(&[key, "ipBlock"]);
    }
    let Some(block) = peer.optional("ipBlock") else { return };
    let whole = block.get("cidr").required().is(cidr);
    for except in block.get("except").items_are(cidr).items() {
        if let (Some(outer), Some((start, length))) = (parse_cidr(whole.text()), parse_cidr(except.text()))
            && !(contains(outer, start) && length > outer.1)
        {
            except.invalid("must be a smaller range inside `cidr`").related(whole, "the whole range");
        }
    }
}
