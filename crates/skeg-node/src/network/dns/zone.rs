//! The records of `cluster.local`, and the names of the cluster's addresses.

use std::collections::BTreeSet;
use std::net::Ipv4Addr;

use hickory_proto::op::{Message, Query, ResponseCode};
use hickory_proto::rr::rdata::{A, CNAME, NS, PTR, SOA, SRV, TXT};
use hickory_proto::rr::{Name, RData, Record, RecordType};
use skeg_engine::Stored;
use skeg_model::Value;

use super::{Local, with_code};
use crate::network::exposure::{address, is_ready, port_number};
use crate::network::model::Model;
use crate::network::{DNS_ADDRESS, is_in_cluster};

const TTL: u32 = 30;
const MOST_ALIASES: usize = 8;
const SERVER: &str = "ns.dns.cluster.local.";

enum Found {
    /// The name is there. It may have no record of the type that was asked for.
    Records(Vec<RData>),
    Alias(Name),
    Nothing,
    Foreign,
}

/// One that is ready.
struct Endpoint<'a> {
    address: Ipv4Addr,
    hostname: Option<&'a str>,
    ports: &'a [Value],
}

/// Fills in `reply`.
pub(super) fn answer(model: &Model, query: &Query, mut reply: Message) -> Local {
    let (mut owner, kind) = (query.name.clone(), query.query_type);
    for _ in 0..MOST_ALIASES {
        let found = find(model, &owner, kind);
        reply.metadata.authoritative |= !matches!(found, Found::Foreign);
        let mut records = match found {
            Found::Foreign if reply.answers.is_empty() => return Local::Forward(reply),
            Found::Foreign => return Local::Follow(reply, Query::query(owner, kind)),
            Found::Alias(target) if kind == RecordType::CNAME => vec![RData::CNAME(CNAME(target))],
            Found::Alias(target) => {
                reply.answers.push(Record::from_rdata(owner, TTL, RData::CNAME(CNAME(target.clone()))));
                owner = target;
                continue;
            }
            Found::Nothing => {
                reply.metadata.response_code = ResponseCode::NXDomain;
                Vec::new()
            }
            Found::Records(records) => records,
        };
        records.retain(|record| record.record_type() == kind || kind == RecordType::ANY);
        // Most clients take the first address, and the ids of their queries are random.
        match usize::from(reply.metadata.id).checked_rem(records.len()) {
            Some(turn) if kind == RecordType::A => records.rotate_left(turn),
            Some(_) => (),
            None => reply.authorities.push(Record::from_rdata(fixed("cluster.local."), TTL, authority())),
        }
        reply.additionals = addresses_of_targets(model, &records);
        reply.answers.extend(records.into_iter().map(|record| Record::from_rdata(owner.clone(), TTL, record)));
        return Local::Reply(reply);
    }
    reply.answers.clear();
    Local::Reply(with_code(reply, ResponseCode::ServFail))
}

fn find(model: &Model, name: &Name, kind: RecordType) -> Found {
    let labels: Vec<_> = name.iter().map(|label| String::from_utf8_lossy(label).to_ascii_lowercase()).collect();
    let labels: Vec<_> = labels.iter().map(String::as_str).collect();
    let inner = match labels[..] {
        [d, c, b, a, "in-addr", "arpa"] => {
            return [a, b, c, d].join(".").parse().map_or(Found::Foreign, |address| reverse(model, address));
        }
        [ref inner @ .., "cluster", "local"] => inner,
        _ => return Found::Foreign,
    };
    match *inner {
        [] => Found::Records(vec![authority(), RData::NS(NS(fixed(SERVER)))]),
        ["svc" | "pod" | "dns"] => Found::Records(Vec::new()),
        ["ns", "dns"] => addresses([DNS_ADDRESS]),
        ["dns-version"] => Found::Records(TXT::try_from("1.1.0".to_owned()).map(RData::TXT).into_iter().collect()),
        [namespace, "svc" | "pod"]
            if model.services_from(namespace).take(1).any(|it| it.key.namespace == namespace) =>
        {
            Found::Records(Vec::new())
        }
        [dashed, _, "pod"] => addresses(dashed.replace('-', ".").parse().ok()),
        [ref prefix @ .., service, namespace, "svc"] => {
            model.service(namespace, service).map_or(Found::Nothing, |service| in_service(model, service, prefix, kind))
        }
        _ => Found::Nothing,
    }
}

/// `prefix` has the labels before the Service's own name.
fn in_service(model: &Model, service: &Stored, prefix: &[&str], kind: RecordType) -> Found {
    let spec = &service["spec"];
    if spec["type"] == "ExternalName" {
        let target = spec["externalName"].text().trim_end_matches('.');
        return match (prefix, target.parse()) {
            ([], Ok(address)) => addresses([address]),
            ([], Err(_)) => Name::from_ascii(format!("{target}.")).map_or(Found::Nothing, Found::Alias),
            _ => Found::Nothing,
        };
    }
    let is_meant = |endpoint: &Endpoint| if let [label] = prefix { endpoint.label() == *label } else { true };
    let endpoints = endpoints(model, service).filter(is_meant);
    let cluster_ip = address(&spec["clusterIP"]).filter(|_| prefix.len() != 1);
    if prefix.len() < 2 && kind != RecordType::SRV {
        return cluster_ip.map_or_else(|| addresses(endpoints.map(|it| it.address)), |address| addresses([address]));
    }
    let number = |port: &Value| {
        let is = |label: &str, field: &str| {
            label.strip_prefix('_').is_some_and(|it| !it.is_empty() && it.eq_ignore_ascii_case(port[field].text()))
        };
        let is_meant =
            if let [name, protocol] = prefix { is(name, "name") && is(protocol, "protocol") } else { prefix.len() < 2 };
        port_number(&port["port"]).filter(|_| is_meant)
    };
    let mut targets = BTreeSet::new();
    let mut add = |label: Option<&str>, ports: &[Value]| {
        targets.extend(ports.iter().filter_map(number).filter_map(|port| Some((name_of(service, label)?, port))));
    };
    if cluster_ip.is_some() {
        add(None, spec["ports"].items());
    } else {
        endpoints.for_each(|endpoint| add(Some(&endpoint.label()), endpoint.ports));
    }
    let weight = u16::try_from(100 / targets.len().clamp(1, 100)).unwrap_or(1);
    some(targets.into_iter().map(|(target, port)| RData::SRV(SRV::new(0, weight, port, target))).collect())
}

/// Those who ask about a whole Service are saved a query for each of its endpoints.
fn addresses_of_targets(model: &Model, records: &[RData]) -> Vec<Record> {
    let targets: BTreeSet<_> =
        records.iter().filter_map(|it| if let RData::SRV(it) = it { Some(&it.target) } else { None }).collect();
    // Each is a search of the Service's endpoints, and more would not fit a datagram.
    let targets = targets.into_iter().take(32);
    let of_target = |target: &Name| match find(model, target, RecordType::A) {
        Found::Records(all) => all.into_iter().map(|it| Record::from_rdata(target.clone(), TTL, it)).collect(),
        _ => Vec::new(),
    };
    targets.flat_map(of_target).collect()
}

fn reverse(model: &Model, wanted: Ipv4Addr) -> Found {
    let mut names = Vec::new();
    for service in model.services_from("") {
        if address(&service["spec"]["clusterIP"]) == Some(wanted) {
            names.push((0, name_of(service, None)));
        }
        for endpoint in endpoints(model, service).filter(|it| it.address == wanted) {
            names.push((if endpoint.hostname.is_some() { 1 } else { 2 }, name_of(service, Some(&endpoint.label()))));
        }
    }
    if names.is_empty() && !is_in_cluster(wanted) {
        return Found::Foreign;
    }
    // A pod that has a name of its own is known by that alone.
    let best = names.iter().map(|it| it.0).min();
    let names: BTreeSet<_> = names.into_iter().filter(|it| Some(it.0) == best).filter_map(|it| it.1).collect();
    some(names.into_iter().map(|name| RData::PTR(PTR(name))).collect())
}

fn endpoints<'a>(model: &'a Model, service: &Stored) -> impl Iterator<Item = Endpoint<'a>> {
    model.slices(&service.key).iter().flat_map(|slice| {
        slice["endpoints"].items().iter().filter(|it| is_ready(it)).filter_map(|endpoint| {
            let (hostname, ports) = (endpoint["hostname"].as_str(), slice["ports"].items());
            Some(Endpoint { address: address(&endpoint["addresses"][0])?, hostname, ports })
        })
    })
}

impl Endpoint<'_> {
    fn label(&self) -> String {
        self.hostname.map_or_else(|| self.address.to_string().replace('.', "-"), str::to_owned)
    }
}

fn addresses(all: impl IntoIterator<Item = Ipv4Addr>) -> Found {
    some(BTreeSet::from_iter(all).into_iter().map(|address| RData::A(A(address))).collect())
}

fn some(records: Vec<RData>) -> Found {
    if records.is_empty() { Found::Nothing } else { Found::Records(records) }
}

fn name_of(service: &Stored, endpoint: Option<&str>) -> Option<Name> {
    let labels = endpoint.into_iter().chain([&service.key.name, &service.key.namespace, "svc", "cluster", "local"]);
    Name::from_labels(labels.map(str::as_bytes)).ok()
}

fn authority() -> RData {
    RData::SOA(SOA::new(fixed(SERVER), fixed("hostmaster.cluster.local."), 1, 7200, 1800, 86_400, TTL))
}

fn fixed(name: &str) -> Name {
    Name::from_ascii(name).expect("it is a valid name")
}
