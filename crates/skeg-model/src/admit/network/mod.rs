//! Services, and the ways that traffic takes to and from them.

mod addresses;
mod endpoints;
mod ingress;
mod policy;
mod service;

pub(super) use addresses::one_per_family;

use super::Rules;
use super::cursor::Cursor;
use super::formats::port_name;

pub(super) const RULES: &[Rules] = &[
    service::SERVICE,
    ingress::INGRESS,
    ingress::CLASS,
    policy::POLICY,
    endpoints::ENDPOINTS,
    endpoints::SLICE,
    addresses::IP_ADDRESS,
    addresses::SERVICE_CIDR,
];

const GROUP: &str = "networking.k8s.io";
const PROTOCOLS: &[&str] = &["TCP", "UDP", "SCTP"];

/// A port's number, or its name where the field can hold one.
pub(super) fn port(port: Cursor<'_>) -> Cursor<'_> {
    port.within(1..=65535).is(port_name)
}
