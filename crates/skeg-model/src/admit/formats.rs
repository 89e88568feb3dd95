//! Formats of strings that many kinds share. An error completes "... is X, but ".

use std::net::IpAddr;

pub(super) type Verdict = Result<(), &'static str>;
pub(super) type Format = fn(&str) -> Verdict;

pub(super) fn ensure(holds: bool, otherwise: &'static str) -> Verdict {
    if holds { Ok(()) } else { Err(otherwise) }
}

/// RFC 1123.
pub(super) fn dns_label(text: &str) -> Verdict {
    ensure(text.len() <= 63, "must be at most 63 characters long")?;
    ensure(is_label(text), "must be lower-case letters, digits and `-`, with a letter or digit at each end")
}

/// RFC 1035.
pub fn is_dns_label(text: &str) -> bool {
    dns_label(text).is_ok()
}

pub(super) fn dns_1035_label(text: &str) -> Verdict {
    dns_label(text)?;
    ensure(text.starts_with(|c: char| c.is_ascii_lowercase()), "must start with a letter")
}

pub(super) fn dns_subdomain(text: &str) -> Verdict {
    ensure(text.len() <= 253, "must be at most 253 characters long")?;
    ensure(
        text.split('.').all(is_label),
        "must be lower-case letters, digits, `-` and `.`, with a letter or digit at each end of each part",
    )
}

/// A subdomain in which capitals count as lower case.
pub(super) fn driver_name(text: &str) -> Verdict {
    ensure(text.len() <= 63, "must be at most 63 characters long")?;
    dns_subdomain(&text.to_lowercase())
}

/// The key of a label: a name, with a domain and `/` before it or not.
pub(super) fn qualified_name(text: &str) -> Verdict {
    let (prefix, name) = text.split_once('/').map_or((None, text), |(prefix, name)| (Some(prefix), name));
    ensure(prefix.is_none_or(|it| dns_subdomain(it).is_ok()), "must have a lower-case domain name before its `/`")?;
    ensure(!name.is_empty(), "must have a name")?;
    label_value(name)
}

pub(super) fn label_value(text: &str) -> Verdict {
    ensure(text.len() <= 63, "must be at most 63 characters long")?;
    ensure(
        text.is_empty() || is_word(text, |byte| byte.is_ascii_alphanumeric(), b"-_."),
        "must be letters, digits, `-`, `_` and `.`, with a letter or digit at each end",
    )
}

pub fn is_valid_label(key: &str, value: &str) -> bool {
    qualified_name(key).and(label_value(value)).is_ok()
}

/// The least that any name must be, since it is part of a URL.
pub(super) fn path_segment(text: &str) -> Verdict {
    ensure(!matches!(text, "." | ".."), "must not be `.` or `..`")?;
    ensure(!text.contains(['/', '%']), "must not contain `/` or `%`")
}

/// A key of a ConfigMap or Secret, which may become a file's name.
pub(super) fn config_key(text: &str) -> Verdict {
    ensure(text.len() <= 253, "must be at most 253 characters long")?;
    ensure(
        !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte)),
        "must be letters, digits, `-`, `_` and `.`",
    )?;
    ensure(text != "." && !text.starts_with(".."), "must not be `.` or start with `..`")
}

/// As in C.
pub(super) fn identifier(text: &str) -> Verdict {
    ensure(
        is_word(text, |byte| byte.is_ascii_alphanumeric() || byte == b'_', b"")
            && !text.starts_with(|c: char| c.is_ascii_digit()),
        "must be letters, digits and `_`, and not start with a digit",
    )
}

/// An IANA service name.
pub(super) fn port_name(text: &str) -> Verdict {
    ensure(text.len() <= 15, "must be at most 15 characters long")?;
    dns_label(text)?;
    ensure(text.bytes().any(|byte| byte.is_ascii_lowercase()), "must have a letter; a port number takes no quotes")?;
    ensure(!text.contains("--"), "must not contain `--`")
}

pub(super) fn ip_address(text: &str) -> Verdict {
    ensure(parse_ip(text).is_some(), "must be an IP address, such as `10.9.8.7` or `2001:db8::1`")
}

pub(super) fn cidr(text: &str) -> Verdict {
    ensure(parse_cidr(text).is_some(), "must be a range of addresses, such as `10.9.8.0/24` or `2001:db8::/64`")
}

/// As the older fields are read: numbers may have leading zeros, and `::ffff:1.2.3.4` is IPv4.
pub(super) fn parse_ip(text: &str) -> Option<IpAddr> {
    let mut plain = String::with_capacity(text.len());
    for part in text.split_inclusive(['.', ':']) {
        let digits = part.trim_end_matches(['.', ':']);
        let zeros = digits.len() - digits.trim_start_matches('0').len();
        plain.push_str(&part[zeros - usize::from(zeros > 0 && zeros == digits.len())..]);
    }
    plain.parse().ok().as_ref().map(IpAddr::to_canonical)
}

/// The address as written, and the length of the prefix.
pub(super) fn parse_cidr(text: &str) -> Option<(IpAddr, u8)> {
    let (written, length) = text.split_once('/').filter(|(_, length)| !length.starts_with('+'))?;
    let bits = if written.contains(':') { 128 } else { 32 };
    parse_ip(written).zip(length.parse().ok().filter(|&length| length <= bits))
}

fn is_label(text: &str) -> bool {
    is_word(text, |byte| byte.is_ascii_lowercase() || byte.is_ascii_digit(), b"-")
}

/// Not empty, and made of bytes that are `plain`, with those of `inner` allowed except at the ends.
pub(super) fn is_word(text: &str, plain: impl Fn(u8) -> bool, inner: &[u8]) -> bool {
    [text.bytes().next(), text.bytes().next_back()].into_iter().all(|end| end.is_some_and(&plain))
        && text.bytes().all(|byte| plain(byte) || inner.contains(&byte))
}
