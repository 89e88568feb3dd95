//! ConfigMaps and Secrets. No message here quotes a value.

use base64::prelude::{BASE64_STANDARD, Engine};

use super::cursor::Cursor;
use super::formats::{config_key, dns_subdomain};
use super::{Cause, Rules};
use crate::{Map, Value};

pub(super) const RULES: &[Rules] = &[
    Rules { group: "", kind: "ConfigMap", name: dns_subdomain, prepare: |_| {}, validate: config_map },
    Rules {
        group: "",
        kind: "Secret",
        name: dns_subdomain,
        prepare: |secret| secret.set_default("type", "Opaque"),
        validate: secret,
    },
];

const MAX_DATA_BYTES: usize = 1 << 20;

/// Moves a Secret's `stringData` into its `data`. Admission does it last, so that violations point at what was written.
pub fn fold_string_data(secret: &mut Value) {
    if let Some(plain) = secret.remove("stringData") {
        let encoded = plain.entries().iter().map(|(key, it)| (key.clone(), BASE64_STANDARD.encode(it.text()).into()));
        secret["data"] = secret["data"].entries().iter().cloned().chain(encoded).collect::<Map>().into();
    }
}

fn config_map(root: Cursor<'_>) {
    let (plain, encoded) = (root.get("data"), root.get("binaryData"));
    for (key, binary) in encoded.entries() {
        if let Some(text) = plain.optional(key) {
            let message = "a key cannot be in both `data` and `binaryData`";
            binary.report(Cause::Duplicate, message).related(text, "also here").in_key();
        }
    }
    contents(plain, encoded);
}

fn secret(root: Cursor<'_>) {
    let (plain, encoded) = (root.get("stringData"), root.get("data"));
    contents(plain, encoded);
    let entry = |key| plain.optional(key).or_else(|| encoded.value().get(key).map(|_| encoded.get(key)));
    let secret_type = root.get("type");
    let lacks = |what: &str| {
        let message = format!("a Secret of the type `{}` needs {what}", secret_type.text());
        plain.if_set().unwrap_or(encoded).report(Cause::Required, message).related(secret_type, "its type");
    };
    let needs = |key| entry(key).ok_or_else(|| lacks(&format!("the key `{key}`"))).ok();
    let needs_json = |key| {
        let Some(place) = needs(key) else { return };
        let bytes = if plain[key].is_null() { BASE64_STANDARD.decode(place.text()) } else { Ok(place.text().into()) };
        if !serde_json::from_slice(&bytes.unwrap_or_default())
            .is_ok_and(|it: serde_json::Value| it.is_object() || it.is_null())
        {
            place.report(Cause::Invalid, format!("`{key}` must hold a JSON object, as `docker login` writes it"));
        }
    };
    match secret_type.text() {
        "kubernetes.io/dockercfg" => needs_json(".dockercfg"),
        "kubernetes.io/dockerconfigjson" => needs_json(".dockerconfigjson"),
        "kubernetes.io/tls" => _ = (needs("tls.crt"), needs("tls.key")),
        "kubernetes.io/ssh-auth" => _ = needs("ssh-privatekey").map(Cursor::required),
        "kubernetes.io/basic-auth" if entry("username").or(entry("password")).is_none() => {
            lacks("the key `username` or `password`");
        }
        "kubernetes.io/service-account-token" => {
            root.get("metadata").get("annotations").get("kubernetes.io/service-account.name").required();
        }
        _ => {}
    }
}

fn contents<'a>(plain: Cursor<'a>, encoded: Cursor<'a>) {
    let texts = plain.keys_are(config_key).value().entries().iter();
    let binaries =
        encoded.keys_are(config_key).value().entries().iter().filter(|(key, _)| plain[key.as_str()].is_null());
    let bytes = texts.map(|(_, it)| it.text().len()).sum::<usize>()
        + binaries.map(|(_, it)| it.text().trim_end_matches('=').len() * 3 / 4).sum::<usize>();
    if bytes > MAX_DATA_BYTES {
        let message = format!("the values have {bytes} bytes together, and may have 1 MiB");
        let help = "split them among several objects, or put them in an image or a volume";
        plain.if_set().unwrap_or(encoded).report(Cause::TooLong, message).help(help).in_key();
    }
}
