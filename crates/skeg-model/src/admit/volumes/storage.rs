//! Disks and file systems, which a pod can name directly or through a persistent volume.

use super::no_parent_steps;
use crate::Value;
use crate::admit::Cause;
use crate::admit::cursor::Cursor;
use crate::admit::formats::{Verdict, dns_label, dns_subdomain, driver_name, ensure};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Owner {
    Pod,
    PersistentVolume,
}

const HOST_PATH_TYPES: &[&str] =
    &["", "Directory", "DirectoryOrCreate", "File", "FileOrCreate", "Socket", "CharDevice", "BlockDevice"];

pub(super) fn prepare(owner: &mut Value) {
    if let Some(source) = owner.get_mut("hostPath") {
        source.set_default("type", "");
    }
}

pub(super) fn validate(kind: &str, source: Cursor<'_>, owner: Owner, volume_name: &str) {
    for key in required_fields(kind) {
        source.get(key).required();
    }
    source.get("partition").within(0..=255);
    source.get("lun").within(0..=255);
    match kind {
        "hostPath" | "local" => {
            source.get("path").is(no_parent_steps);
            source.get("type").one_of(HOST_PATH_TYPES);
        }
        "nfs" => {
            source.get("path").is(|path| ensure(path.is_empty() || path.starts_with('/'), "must start with `/`"));
        }
        "csi" => csi(source, owner),
        "iscsi" => iscsi(source, owner, volume_name),
        "azureDisk" => azure_disk(source),
        "azureFile" => _ = source.optional("secretNamespace").map(Cursor::required),
        "glusterfs" => _ = source.get("endpointsNamespace").is(dns_label),
        "flexVolume" => _ = source.get("options").keys_are(flex_option),
        "cinder" => secret_reference(source.get("secretRef"), owner),
        "storageos" => {
            source.get("volumeName").required().is(dns_label);
            source.get("volumeNamespace").is(dns_label);
            secret_reference(source.get("secretRef"), owner);
        }
        "fc" => {
            if let Some(("targetWWNs", _)) = source.exactly_one(&["targetWWNs", "wwids"]) {
                source.get("lun").required();
            }
        }
        "flocker" => {
            source.exactly_one(&["datasetName", "datasetUUID"]);
            source.get("datasetName").is(|name| ensure(!name.contains('/'), "must not contain `/`"));
        }
        "quobyte" => {
            source.get("registry").required().is(host_and_port_list);
            source.get("tenant").at_most(64);
        }
        _ => {}
    }
}

fn required_fields(kind: &str) -> &'static [&'static str] {
    match kind {
        "awsElasticBlockStore" | "cinder" | "portworxVolume" => &["volumeID"],
        "azureDisk" => &["diskName"],
        "azureFile" => &["secretName", "shareName"],
        "cephfs" => &["monitors"],
        "flexVolume" => &["driver"],
        "gcePersistentDisk" => &["pdName"],
        "glusterfs" => &["endpoints", "path"],
        "hostPath" | "local" => &["path"],
        "iscsi" => &["targetPortal"],
        "nfs" => &["server", "path"],
        "photonPersistentDisk" => &["pdID"],
        "quobyte" => &["volume"],
        "rbd" => &["monitors", "image"],
        "scaleIO" => &["gateway", "system", "volumeName"],
        "vsphereVolume" => &["volumePath"],
        _ => &[],
    }
}

/// A pod's secrets are in its own namespace.
fn secret_reference(reference: Cursor<'_>, owner: Owner) {
    if reference.is_set() {
        reference.get("name").required();
        if owner == Owner::PersistentVolume {
            reference.get("namespace").required();
        }
    }
}

fn csi(source: Cursor<'_>, owner: Owner) {
    source.get("driver").required().is(driver_name);
    if owner == Owner::PersistentVolume {
        source.get("volumeHandle").required();
    }
    for key in
        ["controllerPublishSecretRef", "controllerExpandSecretRef", "nodePublishSecretRef", "nodeExpandSecretRef"]
    {
        let reference = source.get(key);
        secret_reference(reference, owner);
        reference.get("name").is(dns_subdomain);
        reference.get("namespace").is(dns_label);
    }
}

fn iscsi(source: Cursor<'_>, owner: Owner, volume_name: &str) {
    source.get("iqn").required().is(iscsi_name);
    let initiator = source.get("initiatorName").is(iscsi_name);
    if initiator.is_set() && volume_name.len() + source["targetPortal"].text().len() >= 64 {
        let message = "with an `initiatorName`, the volume's name and `targetPortal` may have 63 characters together";
        source.get("targetPortal").report(Cause::TooLong, message);
    }
    let secret = source.get("secretRef");
    if !secret.is_set() && (source["chapAuthDiscovery"].is_true() || source["chapAuthSession"].is_true()) {
        secret.required();
    }
    if secret.is_set() && owner == Owner::PersistentVolume {
        secret.get("name").required();
    }
}

fn azure_disk(source: Cursor<'_>) {
    source.get("cachingMode").one_of(&["None", "ReadOnly", "ReadWrite"]);
    let kind = source.get("kind").one_of(&["Shared", "Dedicated", "Managed"]);
    let (uri, start) =
        (source.get("diskURI").required(), if *kind == "Managed" { "/subscriptions/" } else { "https://" });
    if uri.is_set() && !uri.text().starts_with(start) {
        uri.invalid(format_args!("must start with `{start}` for this `kind` of disk"));
    }
}

fn iscsi_name(name: &str) -> Verdict {
    let is_identifier =
        |length| name.get(4..).is_some_and(|id| id.len() == length && id.bytes().all(|it| it.is_ascii_alphanumeric()));
    let is_valid = match name.get(..3) {
        Some("iqn") => name.match_indices("iqn.").any(|(at, start)| is_dated_name(&name[at + start.len()..])),
        Some("eui") => is_identifier(16),
        Some("naa") => is_identifier(32),
        _ => false,
    };
    ensure(is_valid, "must be like `iqn.2030-01.com.example:disk`, or `eui.` and 16 digits, or `naa.` and 32")
}

/// `YYYY-MM.AUTHORITY:NAME`.
fn is_dated_name(text: &str) -> bool {
    let Some(((date, authority), name)) = text.split_once(':').and_then(|(it, name)| Some((it.split_once('.')?, name)))
    else {
        return false;
    };
    date.bytes().map(|byte| if byte.is_ascii_digit() { b'0' } else { byte }).eq(*b"0000-00")
        && !authority.is_empty()
        && authority.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-.".contains(&byte))
        && !name.is_empty()
        && !name.contains(|c: char| c.is_ascii_whitespace() || ",;*&$|".contains(c))
}

fn flex_option(key: &str) -> Verdict {
    let domain = format!(".{}", key.split('/').next().unwrap_or_default().to_lowercase());
    ensure(
        ![".kubernetes.io", ".k8s.io"].iter().any(|it| domain.ends_with(it)),
        "must not be in a domain of Kubernetes",
    )
}

fn host_and_port_list(text: &str) -> Verdict {
    let is_host = |host: &str| !host.contains([':', '[', ']']) || (host.starts_with('[') && host.ends_with(']'));
    let has_port = |pair: &str| pair.rsplit_once(':').is_some_and(|(host, _)| is_host(host));
    ensure(text.split(',').all(has_port), "must be `HOST:PORT`, or several with commas between them")
}
