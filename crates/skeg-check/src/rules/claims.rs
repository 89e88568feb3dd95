//! Pods that overlap on a claim which only one node can mount.

use skeg_model::{ObjectId, Value, path};

use super::{Report, Subject, hundredths};

pub(super) fn check(subject: &Subject<'_>, report: &mut Report) {
    let Subject { index, object, position, .. } = *subject;
    let Some(pod) = &subject.pod else { return };
    let is_exclusive = |name: &Value| {
        let claim = index.find(&ObjectId::new("", "PersistentVolumeClaim", object.namespace(), name.text()));
        let modes = claim.map_or(&[][..], |claim| index.object(claim)["spec"]["accessModes"].items());
        let is_single = |mode: &Value| {
            *mode == "ReadWriteOncePod" || (*mode == "ReadWriteOnce" && !stays_on_one_node(&pod["spec"]))
        };
        !modes.is_empty() && modes.iter().all(is_single)
    };
    let mut claims = pod.all("spec.volumes.*.persistentVolumeClaim.claimName");
    claims.retain(|name| is_exclusive(name));
    let Some(first) = claims.first() else { return };
    let Some((replicas, scaler, _)) = index.replicas(position) else { return };
    let name = first.text();
    let draft = if replicas > 1 {
        let field = if scaler == position { &path!["spec", "replicas"] } else { &first.path };
        let message = format!("{replicas} replicas share the claim `{name}`, which only one node can mount");
        let help = "run one replica, give each its own claim in a StatefulSet, or use `ReadWriteMany`";
        report.warn("claim/shared", field, message).help(help)
    } else if replicas == 1 && object.kind() == "Deployment" && starts_before_stopping(&object["spec"]["strategy"]) {
        let field = if object["spec"]["strategy"].is_null() { &first.path } else { &path!["spec", "strategy"] };
        let message = format!("a rollout can stall: the new pod needs the claim `{name}` while the old one holds it");
        report.warn("claim/surge", field, message).help("set `strategy.type` to `Recreate`")
    } else {
        return;
    };
    for claim in claims {
        if claim.path != draft.field {
            draft.related(position, claim.path, "mounts on one node at a time");
        }
    }
}

fn stays_on_one_node(spec: &Value) -> bool {
    const HOST: &str = "kubernetes.io/hostname";
    let company = spec["affinity"]["podAffinity"]["requiredDuringSchedulingIgnoredDuringExecution"].items();
    !spec["nodeName"].text().is_empty()
        || !spec["nodeSelector"][HOST].is_null()
        || company.iter().any(|term| term["topologyKey"] == HOST)
}

/// For one replica. Both limits default to a quarter; the surge rounds up and the other down.
fn starts_before_stopping(strategy: &Value) -> bool {
    let limit = |key: &str| hundredths(&strategy["rollingUpdate"][key], 1).unwrap_or(25);
    strategy["type"] != "Recreate" && limit("maxSurge") > 0 && limit("maxUnavailable") < 100
}
