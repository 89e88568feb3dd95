//! The order that a command line comes to, whether this process or a server is to carry it out.

use std::time::Duration;

use skeg_deploy::Consent;
use skeg_orchestrator::{Action, Order, Rehearsal};
use skeg_source::Loaded;

use super::arguments::{DownArguments, PlanArguments, RollbackArguments, UpArguments};

/// With the sources' objects, and the defaults for all else.
pub(super) fn blank(loaded: &Loaded, namespace: String, release: Option<String>) -> Order {
    Order {
        manifests: loaded.bundle.manifests.clone(),
        sensitive: loaded.bundle.sensitive().to_vec(),
        fixed_cluster: loaded.settings.as_ref().is_ok_and(|settings| settings.is_cluster_fixed),
        ..Order::new(Action::Up, namespace, release)
    }
}

pub(super) fn with_timeout(order: Order, timeout: Duration) -> Order {
    let timeout = timeout.min(Duration::from_secs(u32::MAX.into()));
    Order { timeout_seconds: timeout.as_secs_f64(), ..order }
}

pub(super) fn rehearsal(no_rehearsal: bool, allow_stall: bool) -> Rehearsal {
    match (no_rehearsal, allow_stall) {
        (true, _) => Rehearsal::Skip,
        (false, true) => Rehearsal::AllowStall,
        (false, false) => Rehearsal::RefuseStall,
    }
}

impl UpArguments {
    pub(super) fn order(&self, blank: Order) -> Order {
        Order {
            consent: (&self.consent).into(),
            keep_failed: self.keep_failed,
            no_wait: self.no_wait,
            rehearsal: rehearsal(self.no_rehearsal, self.allow_stall),
            ..with_timeout(blank, self.change.timeout)
        }
    }
}

impl PlanArguments {
    pub(super) fn order(&self, blank: Order) -> Order {
        let (consent, rehearsal) = ((&self.consent).into(), rehearsal(self.no_rehearsal, false));
        Order { consent, rehearsal, plan_only: true, review: true, ..blank }
    }
}

impl RollbackArguments {
    pub(super) fn order(&self, blank: Order) -> Order {
        Order {
            action: Action::Rollback,
            revision: self.revision,
            consent: Consent { restore_crds: self.restore_crds, ..(&self.consent).into() },
            no_wait: self.no_wait,
            ..with_timeout(blank, self.change.timeout)
        }
    }
}

impl DownArguments {
    pub(super) fn order(&self, blank: Order) -> Order {
        let consent = Consent { delete_data: self.delete_data, ..Consent::default() };
        Order { action: Action::Down, consent, ..with_timeout(blank, self.change.timeout) }
    }

    /// Whether a release that has no history is known to be gone, with no sources to go by.
    pub(super) fn names_only_a_release(&self) -> bool {
        self.cluster.sources.paths.is_empty() && self.cluster.target.release.is_some()
    }
}
