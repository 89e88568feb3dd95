//! A pod's service account, with its token and its pull secrets.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;
use skeg_model::{Str, Value, map, references};

use crate::cluster::NAME_ALPHABET;
use crate::{Key, Kind, Store};

const TOKEN_PATH: &str = "/var/run/secrets/kubernetes.io/serviceaccount";
const VOLUME_PREFIX: &str = "kube-api-access-";

pub(super) fn admit(pod: &mut Value, namespace: &Str, store: &Store) -> Result<(), String> {
    let spec = &mut pod["spec"];
    let name = Str::from(references::service_account(spec));
    let account: &Value = match store.get(&Key::new(Kind::SERVICE_ACCOUNT, namespace.clone(), name.clone())) {
        Some(account) => account,
        // A new namespace is about to get it.
        None if name == "default" => &Value::Null,
        None => {
            return Err(format!(
                "error looking up service account {namespace}/{name}: serviceaccount \"{name}\" not found"
            ));
        }
    };
    spec["serviceAccount"] = (&name).into();
    spec["serviceAccountName"] = name.into();
    if let Some(secrets) = account.get("imagePullSecrets") {
        spec.set_default("imagePullSecrets", secrets.clone());
    }
    let wants_token = |owner: &Value| owner["automountServiceAccountToken"].as_bool();
    if wants_token(spec).or(wants_token(account)).unwrap_or(true) {
        mount_token(spec, store.version());
    }
    Ok(())
}

fn mount_token(spec: &mut Value, seed: u64) {
    let mut names = spec["volumes"].items().iter().map(|volume| volume["name"].text());
    let existing = names.find(|name| name.starts_with(VOLUME_PREFIX)).map(Str::from);
    let name = existing.clone().unwrap_or_else(|| {
        let letter = |byte: &u8| char::from(NAME_ALPHABET[usize::from(*byte) % NAME_ALPHABET.len()]);
        VOLUME_PREFIX.chars().chain(FxBuildHasher.hash_one(seed).to_be_bytes()[..5].iter().map(letter)).collect()
    });
    let mut is_mounted = false;
    for list in ["initContainers", "containers"] {
        for container in spec.each_mut(list) {
            if !container["volumeMounts"].items().iter().any(|mount| mount["mountPath"] == TOKEN_PATH) {
                container
                    .push_item("volumeMounts", map! { "mountPath" => TOKEN_PATH, "name" => &name, "readOnly" => true });
                is_mounted = true;
            }
        }
    }
    if is_mounted && existing.is_none() {
        spec.push_item("volumes", map! { "name" => name, "projected" => token_files() });
    }
}

fn token_files() -> Value {
    let one = |item| Value::from_iter([item]);
    let namespace = map! { "apiVersion" => "v1", "fieldPath" => "metadata.namespace" };
    let sources = Value::from_iter([
        map! { "serviceAccountToken" => map! { "expirationSeconds" => 3607, "path" => "token" } },
        map! { "configMap" => map! { "items" => one(map! { "key" => "ca.crt", "path" => "ca.crt" }), "name" => "kube-root-ca.crt" } },
        map! { "downwardAPI" => map! { "items" => one(map! { "fieldRef" => namespace, "path" => "namespace" }) } },
    ]);
    map! { "defaultMode" => 0o644, "sources" => sources }.into()
}
