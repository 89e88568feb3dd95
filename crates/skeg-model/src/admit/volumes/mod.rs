//! The volumes of pods, persistent volumes, and claims on them.

mod claim;
mod files;
mod persistent;
mod storage;

pub(super) use self::claim::{claim_spec, prepare_claim_spec};
pub(super) use self::persistent::inline_volume_spec;

use super::cursor::{Cursor, unique};
use super::formats::{Verdict, dns_label, dns_subdomain, ensure};
use super::{Cause, Rules, metadata};
use crate::{Quantity, Value, map};

pub(super) const RULES: &[Rules] = &[
    Rules {
        group: "",
        kind: "PersistentVolumeClaim",
        name: dns_subdomain,
        prepare: claim::prepare,
        validate: |root| claim_spec(root.get("spec")),
    },
    Rules {
        group: "",
        kind: "PersistentVolume",
        name: dns_subdomain,
        prepare: persistent::prepare,
        validate: persistent::validate,
    },
];

pub(super) fn prepare_pod_volume(volume: &mut Value) {
    if volume.entries().iter().all(|(key, _)| key == "name") {
        volume["emptyDir"] = map! {}.into();
    }
    files::prepare(volume);
    storage::prepare(volume);
    if let Some(template) = volume.get_mut("ephemeral").and_then(|it| it.get_mut("volumeClaimTemplate")) {
        prepare_claim_spec(&mut template["spec"]);
    }
}

/// A volume with the name of one of a StatefulSet's `claims` is replaced by it, so nothing else about it counts.
pub(super) fn pod_volumes(volumes: Cursor<'_>, claims: &[Value]) {
    let volumes = volumes.items().filter(|it| !claims.iter().any(|claim| claim["metadata"]["name"] == it["name"]));
    unique(volumes.clone().map(|volume| volume.get("name").required().is(dns_label)), "volume name");
    for volume in volumes {
        let Some((kind, source)) = only_source(volume, |key| key == "name") else { continue };
        match kind {
            "configMap" | "secret" | "downwardAPI" | "projected" => files::validate(kind, source),
            "persistentVolumeClaim" => _ = source.get("claimName").required(),
            "ephemeral" => ephemeral(source.get("volumeClaimTemplate").required()),
            "emptyDir" => {
                if Quantity::of(&source["sizeLimit"]).is_some_and(|size| size < Quantity::ZERO) {
                    source.get("sizeLimit").invalid("must not be negative");
                }
            }
            "gitRepo" => {
                source.get("repository").required();
                source.get("directory").is(descending_path);
            }
            _ => storage::validate(kind, source, storage::Owner::Pod, volume["name"].text()),
        }
    }
}

/// The claim of an ephemeral volume is named after its pod and itself.
pub(super) fn ephemeral_claim_names(volumes: Cursor<'_>, pod: &str) {
    for volume in volumes.items().filter(|volume| !pod.is_empty() && !volume["ephemeral"].is_null()) {
        let claim = format!("{pod}-{}", volume["name"].text());
        if claim.len() > 253 {
            volume.get("name").invalid("with the pod's name it must make a claim name of at most 253 characters");
        }
        for name in volumes.items().map(|other| other.get("persistentVolumeClaim").get("claimName")) {
            if name.text() == claim {
                name.invalid("that claim belongs to an ephemeral volume").related(volume, "this one");
            }
        }
    }
}

/// A relative path that stays inside its folder.
pub(super) fn descending_path(path: &str) -> Verdict {
    ensure(!path.starts_with('/'), "must be a relative path")?;
    no_parent_steps(path)
}

pub(super) fn no_parent_steps(path: &str) -> Verdict {
    ensure(path.split('/').all(|step| step != ".."), "must not contain `..`")
}

/// The one field of `owner` that is not a setting.
fn only_source(owner: Cursor<'_>, is_setting: impl Fn(&str) -> bool) -> Option<(&str, Cursor<'_>)> {
    let keys = owner.value().entries().iter().map(|(key, _)| key.as_str());
    let kinds: Vec<_> = keys.filter(|key| !is_setting(key)).collect();
    if kinds.is_empty() {
        let report = owner.report(Cause::Required, "this volume has no source that the cluster supports");
        report.help("give it one, such as `csi`, `nfs` or `hostPath`");
    }
    owner.at_most_one(&kinds)
}

fn ephemeral(template: Cursor<'_>) {
    for (key, field) in template.get("metadata").entries() {
        match key {
            "labels" => metadata::labels(field),
            "annotations" => metadata::annotations(field),
            _ => field.forbidden("here: a claim template takes only `labels` and `annotations`"),
        }
    }
    template.optional("spec").map(claim_spec);
}
