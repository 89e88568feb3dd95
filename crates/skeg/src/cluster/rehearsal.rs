//! Rehearsing against a live cluster, and the gate that this makes for `up`.

use skeg_deploy::{ApiError, Resolved};
use skeg_diagnostic::{Finding, Severity};
use skeg_model::admit::admit;
use skeg_model::schema::Resource;
use skeg_model::{Manifest, Object, Value};
use skeg_rehearse::{Extent, Options, Outcome, Report, Snapshot, Workload, is_workload};
use skeg_source::Loaded;

use super::output::{BUSY, NOTABLE, line, say};
use super::{Format, Session, TargetArguments};
use crate::failure::Failure;
use crate::rehearse::{Rehearsal, Venue};
use crate::report;

/// Checks the sources, and reads what their workloads need of the cluster if they have no errors. A mishap strikes
/// others too, so for one it reads the whole cluster.
pub(crate) async fn read_venue(
    loaded: &'static Loaded,
    target: &TargetArguments,
    has_mishap: bool,
) -> Result<Venue, Failure> {
    let session = Session::connect(loaded, target, Format::Text).await?;
    let (targets, faults) = session.resolve(&session.bundle.manifests).await?;
    session.preflight(&targets, faults, Severity::Error).await?;
    let workloads: Vec<_> = targets.iter().map(|it| &it.object).filter(|it| is_workload(it)).collect();
    let snapshot = session.check(if has_mishap {
        Snapshot::read(&session.connection.api, Extent::Whole).await
    } else {
        session.snapshot(&targets, &workloads).await
    })?;
    Ok(Venue { snapshot, name: session.connection.place.to_string(), namespace: session.connection.namespace })
}

impl Session {
    /// Ends the command if a rollout that it would start stalls. Whatever else goes wrong is for the cluster to judge.
    pub(super) async fn gate(
        &self,
        manifests: &[Manifest],
        targets: &Resolved,
        live: &[Option<Value>],
        allows_stall: bool,
    ) -> Result<(), Failure> {
        let changed = targets.iter().zip(live).filter(|(target, live)| {
            is_workload(&target.object) && live.as_ref().is_none_or(|live| may_differ(&target.object, live))
        });
        let (positions, changed): (Vec<_>, Vec<_>) = changed.map(|(it, _)| (it.manifest, &it.object)).unzip();
        if changed.is_empty() {
            return Ok(());
        }
        let options = Options {
            namespace: self.connection.namespace.clone(),
            never_ready: Vec::new(),
            mishaps: Vec::new(),
            is_fixed: self.loaded.settings.as_ref().is_ok_and(|settings| settings.is_cluster_fixed),
        };
        let rehearse = async { skeg_rehearse::rehearse(self.snapshot(targets, &changed).await?, manifests, &options) };
        let mut report = match rehearse.await {
            Ok(report) => report,
            Err(error) => {
                let finding = Finding::warning("rehearsal/failed", "cannot rehearse, so going ahead without a verdict");
                return self.tell(&finding.note(error.to_string()));
            }
        };
        report.workloads.retain(|workload| positions.contains(&workload.manifest));
        self.judge(&report, &options, allows_stall)
    }

    fn judge(&self, report: &Report, options: &Options, allows_stall: bool) -> Result<(), Failure> {
        let rehearsal = Rehearsal { report, bundle: self.bundle, options, cluster: &self.connection.place.to_string() };
        let is_judged =
            |workload: &&Workload| workload.is_changed && !workload.is_blocked && !rehearsal.is_refused(workload);
        let mut stalls = Vec::new();
        for workload in report.workloads.iter().filter(is_judged) {
            let Some(mut finding) = rehearsal.finding(workload) else { continue };
            if workload.outcome == Outcome::Stalls && !allows_stall {
                stalls.push(self.name(&workload.id));
                self.tell(&finding)?;
            } else {
                say(&rehearsal.brief(workload));
                finding.severity = Severity::Warning;
                self.print_json(|| self.finding_json(&finding, &[]))?;
            }
        }
        if let Some(pods) = rehearsal.preempted() {
            say(&line(NOTABLE, "Preempts", &pods));
        }
        if stalls.is_empty() {
            if report.workloads.iter().all(|workload| workload.outcome == Outcome::Completes) {
                say(&line(BUSY, "Rehearsed", &rehearsal.tally()));
            }
            return Ok(());
        }
        let refusal =
            Finding::error("rehearsal", format!("{} would stall, so nothing was changed", stalls.join(" and ")));
        report::print_plain(&refusal.help("`skeg rehearse` shows the timeline; --allow-stall goes ahead anyway"));
        Err(Failure::Reported)
    }

    fn tell(&self, finding: &Finding) -> Result<(), Failure> {
        report::print(&report::render(finding, Some(self.bundle)));
        Ok(self.print_json(|| self.finding_json(finding, &[]))?)
    }

    async fn snapshot(&self, targets: &Resolved, workloads: &[&Object]) -> Result<Snapshot, ApiError> {
        let objects: Vec<_> = targets.iter().map(|target| target.object.clone()).collect();
        Snapshot::read(&self.connection.api, Extent::For { objects: &objects, workloads }).await
    }
}

/// Whether applying a workload could change its spec. A needless yes costs only a rehearsal.
fn may_differ(workload: &Object, live: &Value) -> bool {
    let Some(resource) = Resource::of(workload) else { return true };
    let (mut wanted, live) = (admit(workload, resource).object["spec"].clone(), &live["spec"]);
    // The server adds to these as it creates them, and lets nothing be taken away.
    if matches!(workload.kind(), "Job" | "Pod") {
        return !agree_on(&workload["spec"], &wanted, live);
    }
    if workload["spec"]["replicas"].is_null() && !live["replicas"].is_null() {
        wanted["replicas"] = live["replicas"].clone();
    }
    wanted != *live
}

/// Whether `wanted` and `live` agree on each field that `written` sets.
fn agree_on(written: &Value, wanted: &Value, live: &Value) -> bool {
    match written {
        Value::Map(_) => {
            written.entries().iter().all(|(key, it)| agree_on(it, &wanted[key.as_str()], &live[key.as_str()]))
        }
        Value::List(_) => written.items().iter().enumerate().all(|(at, it)| agree_on(it, &wanted[at], &live[at])),
        _ => wanted == live,
    }
}
