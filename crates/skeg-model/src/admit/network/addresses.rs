//! Addresses and their ranges, and the kinds that record those of Services.

use std::net::IpAddr;

use super::GROUP;
use crate::admit::Rules;
use crate::admit::cursor::Cursor;
use crate::admit::formats::{Verdict, cidr, dns_subdomain, ensure, ip_address, parse_cidr, parse_ip, path_segment};
use crate::admit::metadata::clear_status;

pub(super) const IP_ADDRESS: Rules = Rules {
    group: GROUP,
    kind: "IPAddress",
    name: canonical_ip,
    prepare: |_| {},
    validate: |root| {
        if let Some(parent) = root.get("spec").get("parentRef").required().if_set() {
            parent.get("group").is(dns_subdomain);
            parent.get("resource").required().is(path_segment);
            parent.get("name").required().is(path_segment);
            parent.get("namespace").is(path_segment);
        }
    },
};

pub(super) const SERVICE_CIDR: Rules = Rules {
    group: GROUP,
    kind: "ServiceCIDR",
    name: dns_subdomain,
    prepare: clear_status,
    validate: |root| one_per_family(root.get("spec").get("cidrs").required().items_are(canonical_cidr)),
};

/// A list of addresses or ranges has at most one of IPv4 and one of IPv6.
pub(in crate::admit) fn one_per_family(list: Cursor<'_>) {
    let family = |item: Cursor<'_>| parse_ip(item.text().split('/').next()?).map(|ip| ip.is_ipv4());
    let families: Vec<_> = list.at_most(2).items().filter_map(family).collect();
    if matches!(families[..], [first, second] if first == second) {
        list.invalid("may have two items only if one is IPv4 and the other IPv6");
    }
}

/// An address at which another machine can be reached.
pub(super) fn routable_ip(text: &str) -> Verdict {
    let Some(address) = parse_ip(text) else { return ip_address(text) };
    let is_link_local = match address {
        IpAddr::V4(v4) => v4.is_link_local() || v4.octets().starts_with(&[224, 0, 0]),
        IpAddr::V6(v6) => v6.is_unicast_link_local() || v6.segments()[0] & 0xff0f == 0xff02,
    };
    ensure(!address.is_unspecified(), "must be the address of one machine")?;
    ensure(!address.is_loopback(), "must not be a loopback address")?;
    ensure(!is_link_local, "must not be a link-local address")
}

pub(super) fn canonical_ip(text: &str) -> Verdict {
    ip_address(text)?;
    ensure(
        parse_ip(text).is_some_and(|address| address.to_string() == text),
        "must be in its shortest form, in lower case and without leading zeros",
    )
}

/// Whether `address` is in the range that starts with the first `length` bits of `network`.
pub(super) fn contains((network, length): (IpAddr, u8), address: IpAddr) -> bool {
    network.is_ipv4() == address.is_ipv4() && (bits(network) ^ bits(address)).leading_zeros() >= length.into()
}

fn canonical_cidr(text: &str) -> Verdict {
    let Some((address, length)) = parse_cidr(text) else { return cidr(text) };
    ensure(bits(address).unbounded_shl(length.into()) == 0, "must have only zeros in the bits after its prefix")?;
    ensure(format!("{address}/{length}") == text, "must be in its shortest form, in lower case")
}

/// Aligned to the left, so that a prefix is the same bits in both families.
fn bits(address: IpAddr) -> u128 {
    match address {
        IpAddr::V4(v4) => u128::from(v4.to_bits()) << 96,
        IpAddr::V6(v6) => v6.to_bits(),
    }
}
