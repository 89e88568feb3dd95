//! StatefulSets.

use super::{long_running, start};
use crate::admit::cursor::Cursor;
use crate::admit::formats::dns_label;
use crate::admit::volumes::{claim_spec, prepare_claim_spec};
use crate::{Value, map};

const RETENTION: &str = "persistentVolumeClaimRetentionPolicy";

pub(super) fn prepare(set: &mut Value) {
    let spec = start(set, &["availableReplicas", "replicas"]);
    spec.set_default("replicas", 1);
    spec.set_default("revisionHistoryLimit", 10);
    spec.set_default("podManagementPolicy", "OrderedReady");
    spec[RETENTION].set_default("whenDeleted", "Retain");
    spec[RETENTION].set_default("whenScaled", "Retain");
    for claim in spec.each_mut("volumeClaimTemplates") {
        claim["apiVersion"] = "v1".into();
        claim["kind"] = "PersistentVolumeClaim".into();
        claim["status"].set_default("phase", "Pending");
        prepare_claim_spec(&mut claim["spec"]);
    }
    let strategy = &mut spec["updateStrategy"];
    if strategy.get("type").is_none() {
        strategy["type"] = "RollingUpdate".into();
        strategy.set_default("rollingUpdate", map! {});
    }
    if let Some(update) = strategy.get_mut("rollingUpdate") {
        update.set_default("partition", 0);
        // Behind a feature gate that is off.
        update.remove("maxUnavailable");
    }
}

pub(super) fn validate(root: Cursor<'_>) {
    let spec = root.get("spec");
    let claims = spec.get("volumeClaimTemplates");
    long_running(spec, claims.value().items());
    for claim in claims.items() {
        // It names a volume of each pod.
        claim.get("metadata").get("name").required().is(dns_label);
        claim_spec(claim.get("spec"));
    }
    spec.optional("serviceName").filter(|name| !name.is_blank()).map(|name| name.is(dns_label));
    spec.get("podManagementPolicy").one_of(&["OrderedReady", "Parallel"]);
    spec.get("ordinals").get("start").at_least(0);
    spec.get(RETENTION).entries().for_each(|(_, policy)| _ = policy.one_of(&["Retain", "Delete"]));
    let strategy = spec.get("updateStrategy");
    strategy.get("rollingUpdate").get("partition").at_least(0);
    if *strategy.get("type").one_of(&["RollingUpdate", "OnDelete"]) == "OnDelete" {
        strategy.get("rollingUpdate").forbidden("when `type` is `OnDelete`");
    }
}
