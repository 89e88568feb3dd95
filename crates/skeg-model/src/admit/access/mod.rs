//! Who is who, and what they may do.

mod certificate;
mod rbac;
mod review;

use super::Rules;
use super::formats::dns_subdomain;
use crate::map;

pub(super) use review::is_review;

pub(super) const RULES: &[Rules] = &[
    SERVICE_ACCOUNT,
    rbac::ROLE,
    rbac::CLUSTER_ROLE,
    rbac::ROLE_BINDING,
    rbac::CLUSTER_ROLE_BINDING,
    certificate::SIGNING_REQUEST,
    review::ACCESS,
    review::LOCAL_ACCESS,
    review::OWN_ACCESS,
    review::OWN_RULES,
    review::TOKEN,
];

const SERVICE_ACCOUNT: Rules = Rules {
    group: "",
    kind: "ServiceAccount",
    name: dns_subdomain,
    prepare: |account| {
        for secret in account.each_mut("secrets") {
            *secret = secret.remove("name").map_or(map! {}, |name| map! { "name" => name }).into();
        }
    },
    validate: |_| {},
};
