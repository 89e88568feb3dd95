//! Services, and the ways that traffic takes to and from them.

use super::Rules;
use super::formats::{cidr, dns_subdomain, ip_address};

pub(super) const RULES: &[Rules] = &[
    Rules { group: "networking.k8s.io", kind: "IPAddress", name: ip_address, prepare: |_| {}, validate: |_| {} },
    Rules {
        group: "networking.k8s.io",
        kind: "ServiceCIDR",
        name: dns_subdomain,
        prepare: |_| {},
        validate: |root| root.get("spec").get("cidrs").required().items().for_each(|range| _ = range.is(cidr)),
    },
];
