//! Dynamic resource allocation: devices that drivers offer and pods claim. Selectors in CEL are not compiled here.

mod claim;
mod slice;

use super::Rules;
use super::formats::{Verdict, driver_name, ensure, identifier};

pub(super) const RULES: &[Rules] = &[claim::CLAIM, claim::TEMPLATE, claim::CLASS, slice::SLICE];

const GROUP: &str = "resource.k8s.io";

/// The name of a device's attribute or capacity, after a driver's domain and `/` or not.
fn attribute_name(text: &str) -> Verdict {
    let name = match text.split_once('/') {
        // The server lets a name with a second `/` pass.
        Some((_, name)) if name.contains('/') => return Ok(()),
        Some((domain, name)) => driver_name(domain).map(|()| name)?,
        None => text,
    };
    ensure(
        name.len() <= 32 && identifier(name).is_ok(),
        "must end in a name of at most 32 letters, digits and `_` that does not start with a digit",
    )
}
