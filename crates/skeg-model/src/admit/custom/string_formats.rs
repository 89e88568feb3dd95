//! The values of `format` that the server enforces on strings.

use std::net::{IpAddr, Ipv4Addr};

use jiff::civil::Date;

/// Any other format allows everything, as it does on the server.
pub(super) fn allows(format: &str, text: &str) -> bool {
    match format.replace('-', "").as_str() {
        "byte" => is_base64(text),
        "date" => is_date(text),
        "datetime" => text.split_once(['T', 't']).is_some_and(|(date, time)| is_date(date) && is_time(time)),
        "duration" => is_duration(text),
        "uri" => is_uri(text),
        "email" => is_email(text),
        "hostname" => is_hostname(text),
        "ipv4" => text.contains('.') && address(text).is_some(),
        "ipv6" => text.contains(':') && text.parse::<IpAddr>().is_ok(),
        "cidr" => is_cidr(text),
        "mac" => is_mac(text),
        "uuid" => is_uuid(text, None),
        "uuid3" => is_uuid(text, Some(b'3')),
        "uuid4" => is_uuid(text, Some(b'4')),
        "uuid5" => is_uuid(text, Some(b'5')),
        "bsonobjectid" => is_hex(text, 24),
        "hexcolor" => [3, 6].iter().any(|&digits| is_hex(text.strip_prefix('#').unwrap_or(text), digits)),
        _ => true,
    }
}

/// An absolute URI or an absolute path.
pub(super) fn is_uri(text: &str) -> bool {
    let is_scheme = |scheme: &str| {
        scheme.starts_with(|c: char| c.is_ascii_alphabetic())
            && scheme.chars().all(|c| c.is_ascii_alphanumeric() || "+-.".contains(c))
    };
    let has_scheme = text.split_once(':').is_some_and(|(scheme, rest)| {
        let authority = rest.strip_prefix("//").and_then(|it| it.split(['/', '?']).next()).unwrap_or_default();
        let port = authority.rsplit(['@', ']']).next().and_then(|host| host.rsplit_once(':')).unwrap_or_default().1;
        is_scheme(scheme) && !authority.contains([' ', '#']) && (port.is_empty() || is_digits(port))
    });
    let path = text.split('?').next().unwrap_or(text);
    let has_whole_escapes = path.split('%').skip(1).all(|after| after.get(..2).is_some_and(|it| is_hex(it, 2)));
    (has_scheme || text.starts_with('/') || text == "*")
        && has_whole_escapes
        && !text.contains(|c: char| c.is_ascii_control())
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_hex(text: &str, digits: usize) -> bool {
    text.len() == digits && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}

fn is_base64(text: &str) -> bool {
    let data = text.trim_end_matches('=');
    !data.is_empty()
        && text.len().is_multiple_of(4)
        && text.len() - data.len() <= 2
        && data.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+/".contains(&byte))
}

fn is_date(text: &str) -> bool {
    text.split('-').map(str::len).eq([4, 2, 2]) && text.parse::<Date>().is_ok()
}

fn is_time(text: &str) -> bool {
    let is_clock = |clock: &str, limits: &[&str]| {
        clock.split(':').count() == limits.len()
            && clock.split(':').zip(limits).all(|(part, limit)| part.len() == 2 && is_digits(part) && part <= *limit)
    };
    let with_offset = || text.split_once(['+', '-']).filter(|(_, zone)| is_clock(zone, &["99", "99"])).map(|it| it.0);
    text.strip_suffix(['Z', 'z']).or_else(with_offset).is_some_and(|local| {
        let (clock, fraction) = local.split_once(['.', ',']).unwrap_or((local, "0"));
        is_clock(clock, &["23", "59", "59"]) && is_digits(fraction)
    })
}

/// The server is content with one number and unit anywhere in the text.
fn is_duration(text: &str) -> bool {
    const SHORT: [&str; 11] = ["ns", "us", "µs", "ms", "s", "m", "h", "hr", "d", "w", "wk"];
    const STEMS: [&str; 8] = ["nano", "micro", "milli", "sec", "min", "hour", "day", "week"];
    let mut units = text.split(|c: char| c.is_ascii_digit()).skip(1).map(|after| {
        after
            .trim_start_matches([' ', '.'])
            .split(|c: char| !c.is_alphabetic())
            .next()
            .unwrap_or_default()
            .to_lowercase()
    });
    matches!(text, "0" | "+0" | "-0")
        || units.any(|unit| SHORT.contains(&unit.as_str()) || STEMS.iter().any(|stem| unit.starts_with(stem)))
}

fn is_email(text: &str) -> bool {
    let bracketed = text.trim().strip_suffix('>').and_then(|it| it.rsplit_once('<'));
    let is_atoms = |part: &str| part.split('.').all(|atom| !atom.is_empty() && !atom.contains([' ', '@', ',', ':']));
    let parts = bracketed.map_or(text.trim(), |(_, address)| address).rsplit_once('@');
    parts.is_some_and(|(local, domain)| (local.starts_with('"') || is_atoms(local)) && is_atoms(domain))
}

fn is_hostname(text: &str) -> bool {
    let is_label = |label: &str| {
        (1..=63).contains(&label.len())
            && !label.starts_with('-')
            && (!label.ends_with('-') || label.len() == text.len())
            && label.chars().all(|c| c.is_alphanumeric() || "-$+<=>^`|~".contains(c))
    };
    // The server takes a name without dots only if no `-` comes after its second character.
    let ending_fits = match text.rsplit_once('.') {
        Some((_, last)) => last.len() > 1 && last.chars().all(char::is_alphabetic),
        None => text.chars().skip(2).all(|c| c != '-'),
    };
    text.len() <= 255 && text.split('.').all(is_label) && ending_fits
}

/// Leading zeros are allowed, for the sake of objects that older servers took.
fn address(text: &str) -> Option<IpAddr> {
    text.parse().ok().or_else(|| {
        let octets: Option<Vec<u8>> = text.split('.').map(|it| it.parse().ok().filter(|_| is_digits(it))).collect();
        Some(Ipv4Addr::from(<[u8; 4]>::try_from(octets?).ok()?).into())
    })
}

fn is_cidr(text: &str) -> bool {
    let Some((ip, bits)) = text.split_once('/').filter(|(_, bits)| is_digits(bits)) else { return false };
    address(ip).zip(bits.parse::<u8>().ok()).is_some_and(|(ip, bits)| bits <= if ip.is_ipv4() { 32 } else { 128 })
}

fn is_mac(text: &str) -> bool {
    [(':', 2), ('-', 2), ('.', 4)].iter().any(|&(separator, digits)| {
        text.split(separator).all(|group| is_hex(group, digits))
            && [12, 16, 40].contains(&(text.split(separator).count() * digits))
    })
}

fn is_uuid(text: &str, version: Option<u8>) -> bool {
    let digits = text.replace('-', "");
    is_hex(&digits, 32)
        && text.match_indices('-').enumerate().all(|(earlier, (at, _))| [8, 12, 16, 20].contains(&(at - earlier)))
        && version.is_none_or(|version| digits.as_bytes()[12] == version)
}
