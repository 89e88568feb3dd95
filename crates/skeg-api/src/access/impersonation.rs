//! Acting as someone else.

use http::{HeaderMap, StatusCode};
use percent_encoding::percent_decode_str;
use skeg_engine::{Attributes, Cluster, User};
use skeg_model::{Str, Value};

use super::{ANONYMOUS, AUTHENTICATED, tokens};
use crate::reply::Failure;

const UNAUTHENTICATED: &str = "system:unauthenticated";

/// The user that the headers describe, if they have any part of one.
pub(super) fn requested(headers: &HeaderMap) -> Option<User> {
    let mut user = None;
    for (header, value) in headers {
        let Some(part) = header.as_str().strip_prefix("impersonate-") else { continue };
        let value = Str::from(String::from_utf8_lossy(value.as_bytes()));
        match (part, part.strip_prefix("extra-")) {
            ("user", _) if !value.is_empty() => user.get_or_insert_with(User::default).name = value,
            ("uid", _) if !value.is_empty() => user.get_or_insert_with(User::default).uid = value,
            ("group", _) => user.get_or_insert_with(User::default).groups.push(value),
            (_, Some(key)) => {
                let extra = &mut user.get_or_insert_with(User::default).extra;
                let values = extra.entry(&percent_decode_str(key).decode_utf8_lossy());
                *values = values.items().iter().cloned().chain([Value::from(value)]).collect();
            }
            _ => {}
        }
    }
    user
}

/// Each part of the other's identity takes a right of its own.
pub(super) fn assume(cluster: &Cluster, caller: &User, mut other: User) -> Result<User, Failure> {
    if other.name.is_empty() {
        let message = "requested a group, a UID or an extra field without impersonating a user";
        return Err(Failure::new(StatusCode::INTERNAL_SERVER_ERROR, message));
    }
    let core = Attributes { verb: "impersonate", ..Attributes::default() };
    let newer = Attributes { group: "authentication.k8s.io", ..core };
    let account = User::account_named(&other.name);
    let mut needed = vec![match account {
        Some((namespace, name)) => Attributes { resource: "serviceaccounts", namespace, name, ..core },
        None => Attributes { resource: "users", name: &other.name, ..core },
    }];
    needed.extend(other.groups.iter().map(|name| Attributes { resource: "groups", name, ..core }));
    for (subresource, values) in other.extra.entries() {
        let extra = Attributes { resource: "userextras", subresource, ..newer };
        needed.extend(values.items().iter().map(|value| Attributes { name: value.text(), ..extra }));
    }
    needed.extend((!other.uid.is_empty()).then_some(Attributes { resource: "uids", name: &other.uid, ..newer }));
    needed.iter().try_for_each(|right| cluster.authorize(caller, right))?;

    if let Some((namespace, _)) = account.filter(|_| other.groups.is_empty()) {
        other.groups = tokens::groups_of_accounts_in(namespace);
    }
    let implied = if other.name == ANONYMOUS { UNAUTHENTICATED } else { AUTHENTICATED };
    if !other.is_in(implied) && !other.is_in(UNAUTHENTICATED) {
        other.groups.push(implied.into());
    }
    Ok(other)
}
