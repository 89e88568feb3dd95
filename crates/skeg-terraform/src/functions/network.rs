//! IP networks.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use bigdecimal::ToPrimitive;
use ipnet::IpNet;

use super::Parameter::{Numeric, Text};
use super::{Call, Function, function};
use crate::fault::{Result, invalid};
use crate::value::Value;

pub(super) const FUNCTIONS: &[Function] = &[
    function("cidrcontains", &[Text, Text], contains),
    function("cidrhost", &[Text, Numeric], host),
    function("cidrnetmask", &[Text], |call| match network(&call[0])? {
        IpNet::V4(network) => Ok(network.netmask().to_string().into()),
        IpNet::V6(_) => Err(call[0].is_not("an IPv4 network")),
    }),
    function("cidrsubnet", &[Text, Numeric, Numeric], subnet),
    function("cidrsubnets", &[Text], subnets).rest(Numeric),
];

fn network(text: &Value) -> Result<IpNet> {
    // Terraform reads an octet with leading zeros as decimal.
    let octets =
        text.text().split('.').map(|octet| octet.parse::<u8>().map_or_else(|_| octet.to_owned(), |it| it.to_string()));
    let network: IpNet =
        octets.collect::<Vec<_>>().join(".").parse().map_err(|_| text.is_not("a network such as 10.0.0.0/16"))?;
    Ok(network.trunc())
}

fn number(address: IpAddr) -> u128 {
    match address {
        IpAddr::V4(address) => address.to_bits().into(),
        IpAddr::V6(address) => address.to_bits(),
    }
}

/// The address that is `offset` into the network.
fn address(network: IpNet, offset: u128) -> Option<IpAddr> {
    let bits = number(network.network()).checked_add(offset).filter(|_| offset <= number(network.hostmask()))?;
    Some(match network {
        IpNet::V4(_) => Ipv4Addr::from_bits(bits.try_into().ok()?).into(),
        IpNet::V6(_) => Ipv6Addr::from_bits(bits).into(),
    })
}

/// The first subnet whose prefix is longer by the argument at `position`.
fn narrowed(network: IpNet, call: &Call<'_>, position: usize) -> Result<IpNet> {
    let length = u8::try_from(call.count(position)?).ok().and_then(|bits| bits.checked_add(network.prefix_len()));
    let narrow = length.and_then(|length| IpNet::new(network.addr(), length).ok());
    narrow
        .ok_or_else(|| invalid("the address has too few bits left to extend the prefix so far").at(call[position].span))
}

fn contains(call: &Call<'_>) -> Result<Value> {
    let outer = network(&call[0])?;
    let inner = call.text(1).parse::<IpAddr>().map(IpNet::from).or_else(|_| network(&call[1]))?;
    if outer.max_prefix_len() != inner.max_prefix_len() {
        return Err(invalid("IPv4 and IPv6 cannot be compared"));
    }
    Ok(outer.contains(&inner).into())
}

fn host(call: &Call<'_>) -> Result<Value> {
    let network = network(&call[0])?;
    let index = call.number(1)?.as_integer().ok_or_else(|| call[1].is_not("a whole number"))?;
    let offset = if call.number(1)?.is_negative() { index + number(network.hostmask()) + 1 } else { index };
    let found = offset.to_u128().and_then(|offset| address(network, offset));
    Ok(found.ok_or_else(|| invalid(format!("the network has no host {}", call[1].describe())))?.to_string().into())
}

fn subnet(call: &Call<'_>) -> Result<Value> {
    let network = network(&call[0])?;
    let first = narrowed(network, call, 1)?;
    let offset = call
        .number(2)?
        .as_integer()
        .and_then(|index| (index << (first.max_prefix_len() - first.prefix_len())).to_u128());
    let start = offset.and_then(|offset| address(network, offset));
    let start =
        start.ok_or_else(|| invalid(format!("the network has no subnet {} of that size", call[2].describe())))?;
    Ok(format!("{start}/{}", first.prefix_len()).into())
}

fn subnets(call: &Call<'_>) -> Result<Value> {
    let network = network(&call[0])?;
    let mut free = Some(0u128);
    let mut found = Vec::new();
    for position in 1..call.len() {
        if call.count(position)? == 0 {
            return Err(call[position].is_not("at least one more bit"));
        }
        let first = narrowed(network, call, position)?;
        let size = number(first.hostmask()) + 1;
        let offset = free.and_then(|free| free.checked_next_multiple_of(size));
        let start = offset.and_then(|offset| address(network, offset));
        let start =
            start.ok_or_else(|| invalid("the network has no room left for this subnet").at(call[position].span))?;
        found.push(format!("{start}/{}", first.prefix_len()));
        free = offset.and_then(|offset| offset.checked_add(size));
    }
    Ok(Value::strings(found))
}
