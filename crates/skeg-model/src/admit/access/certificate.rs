//! Requests for certificates. The request's envelope is checked; its signature is not.

use base64::prelude::{BASE64_STANDARD, Engine};

use crate::admit::cursor::{Cursor, unique};
use crate::admit::formats::{Verdict, dns_label, dns_subdomain, ensure, path_segment};
use crate::admit::metadata::clear_status;
use crate::admit::{Cause, Rules};

pub(super) const SIGNING_REQUEST: Rules = Rules {
    group: "certificates.k8s.io",
    kind: "CertificateSigningRequest",
    name: path_segment,
    prepare: |request| {
        clear_status(request);
        // The server fills these in from whoever is asking.
        for key in ["username", "uid", "groups", "extra"] {
            request["spec"].remove(key);
        }
    },
    validate,
};

const USAGES: &[&str] = &[
    "any",
    "cert sign",
    "client auth",
    "code signing",
    "content commitment",
    "crl sign",
    "data encipherment",
    "decipher only",
    "digital signature",
    "email protection",
    "encipher only",
    "ipsec end system",
    "ipsec tunnel",
    "ipsec user",
    "key agreement",
    "key encipherment",
    "microsoft sgc",
    "netscape sgc",
    "ocsp signing",
    "s/mime",
    "server auth",
    "signing",
    "timestamping",
];

fn validate(root: Cursor<'_>) {
    let spec = root.get("spec");
    let request = spec.get("request").required();
    let is_request = |pem| pem::parse(pem).is_ok_and(|block| block.tag() == "CERTIFICATE REQUEST");
    if request.is_set() && !BASE64_STANDARD.decode(request.text()).is_ok_and(is_request) {
        request.report(Cause::Invalid, "`request` must be the base64 of a PEM block of the type CERTIFICATE REQUEST");
    }
    spec.get("signerName").required().at_most(571).is(signer_name);
    spec.get("expirationSeconds").at_least(600);
    unique(spec.get("usages").required().items_among(USAGES).items(), "usage");
}

fn signer_name(text: &str) -> Verdict {
    ensure(text != "kubernetes.io/legacy-unknown", "that signer is no longer accepted")?;
    let (domain, path) = text.split_once('/').unwrap_or_default();
    let is_domain = domain.len() <= 253 && domain.contains('.') && domain.split('.').try_for_each(dns_label).is_ok();
    ensure(
        is_domain && path.split('.').try_for_each(dns_subdomain).is_ok(),
        "must be a domain and a name in lower case, such as `example.com/signer`",
    )
}
