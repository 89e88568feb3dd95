//! Where the local cluster has published what a run deployed.

use skeg_deploy::{Goal, Plan, Target};
use skeg_diagnostic::Finding;
use skeg_local::Published;

use super::Session;
use super::output::{GOOD, line, say};
use crate::failure::Failure;
use crate::report::printable;

impl Session {
    /// The cluster answers once its network is as its objects say, so each address works when it is shown.
    pub(super) async fn show_addresses(&self, plan: &Plan) -> Result<(), Failure> {
        if !self.connection.place.runs_local_containers() || plan.draft.request.goal == Goal::Remove {
            return Ok(());
        }
        let published: Vec<Published> = self.check(self.connection.api.document("/skeg/published").await)?;
        for port in published.iter().filter(|port| plan.draft.targets.iter().any(|target| is_of(port, target))) {
            let what = printable(&format!("port {} of {}/{}", port.port, port.kind, port.name)).into_owned();
            if let Some(fault) = &port.fault {
                let finding = Finding::warning("local/port", format!("{what} is not published: {fault}"));
                self.tell(&finding.help("free the port or choose another, and run `skeg up` again"))?;
            } else {
                say(&line(GOOD, "Serving", &format!("{} ({what})", port.url)));
                let mut record = serde_json::json!(port);
                record["event"] = "published".into();
                self.print_json(|| record)?;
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
