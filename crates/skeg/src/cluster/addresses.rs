//! Where the local cluster has published what a run deployed.

use skeg_deploy::{Goal, Plan, Target};
use skeg_diagnostic::Finding;
use skeg_local::Published;

use super::notice::Notice;
use super::output::{GOOD, line, say};
use super::present::port_name;
use super::{Session, remote};
use crate::failure::Failure;

impl Session<'_> {
    /// The cluster answers once its network is as its objects say, so each address works when it is shown.
    pub(super) async fn show_addresses(&self, plan: &Plan) -> Result<(), Failure> {
        if !self.connection.place.runs_local_containers() || plan.draft.request.goal == Goal::Remove {
            return Ok(());
        }
        let published: Vec<Published> = self.check(self.connection.api.document("/skeg/published").await)?;
        for port in published.iter().filter(|port| plan.draft.targets.iter().any(|target| is_of(port, target))) {
            if let Some(fault) = &port.fault {
                let finding = Finding::warning("local/port", format!("{} is not published: {fault}", port_name(port)));
                self.tell(&finding.help("free the port or choose another, and run `skeg up` again"))?;
            } else {
                self.notify(&Notice::Published { port: port.clone() })?;
            }
        }
        for target in plan.draft.targets.iter().filter(|target| remote::is_orchestrator(&target.object)) {
            let ports: Vec<_> = published.iter().filter(|port| is_of(port, target) && port.fault.is_none()).collect();
            match remote::link_through(&self.connection.api, &ports).await {
                // It is a credential, so it is no notice.
                Ok(link) => say(&line(GOOD, "Sign in", &link)),
                Err(_) if ports.is_empty() => {}
                Err(cause) => {
                    let finding = Finding::warning(cause.rule, format!("there is no sign-in link for {}", target.id));
                    self.tell(&finding.note(&cause.message).help("`skeg tasks link --server URL` prints one"))?;
                }
            }
        }
        Ok(())
    }
}

/// A workload's pods have names that go on from its own.
fn is_of(port: &Published, Target { id, object, .. }: &Target) -> bool {
    let is_its_pod =
        port.kind == "Pod" && object.pod_template_path().is_some() && port.name.starts_with(&format!("{}-", id.name));
    id.namespace == port.namespace && (is_its_pod || (id.kind == port.kind && id.name == port.name))
}
