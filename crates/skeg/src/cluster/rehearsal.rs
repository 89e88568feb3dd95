//! Rehearsing against a live cluster, and the gate that this makes for `up`.

use std::collections::BTreeSet;

use skeg_deploy::{Action, ApiError, Draft, Fault, Goal, Plan, Request, Resolved, Step, Target};
use skeg_diagnostic::{Finding, Severity};
use skeg_model::schema::Resource;
use skeg_model::{Manifest, Object, references};
use skeg_rehearse::{Extent, Options, Outcome, Report, Snapshot, Workload, is_workload};
use skeg_source::Bundle;

use super::charts::Purpose;
use super::conduct::request;
use super::images::Intent;
use super::notice::{Anchor, Complaint, Notice};
use super::plan::Verdict;
use super::{Format, Session, TargetArguments, fit};
use crate::cli::SourceArguments;
use crate::failure::Failure;
use crate::rehearse::{Rehearsal, Venue, excuse, page};

/// Checks the sources, and reads what their workloads need of the cluster if they have no errors. A mishap strikes
/// others too, so for one it reads the whole cluster.
pub(crate) async fn read_venue(
    sources: &SourceArguments,
    target: &TargetArguments,
    has_mishap: bool,
) -> Result<Venue, Failure> {
    let session = Session::open(sources, target, Format::Text, Purpose::Deploy).await?;
    let api = &session.connection.api;
    // Planning is what finds the pods that restart, and the replicas that are left alone.
    let order = session.checked(session.with_images(session.order(), Intent::Foresee)?)?;
    let request = Request { goal: Goal::Preview, release: None, ..request(&order) };
    let mut draft = session.check(Draft::read(api, request).await)?;
    let mut faults = std::mem::take(&mut draft.problems);
    faults.retain(|problem| !matches!(problem.fault, Fault::Forbidden | Fault::MissingNamespace));
    faults.retain(|problem| excuse(problem, session.bundle).is_none());
    session.preflight(&order, &draft.targets, faults, Severity::Error).await?;
    let plan = session.check(draft.plan(api).await)?;
    let manifests = plan.manifests();
    let workloads: Vec<_> = manifests.iter().map(|it| &it.object).filter(|it| is_workload(it)).collect();
    let snapshot = session.check(if has_mishap {
        Snapshot::read(api, Extent::Whole).await
    } else {
        session.snapshot(&manifests, &workloads).await
    })?;
    let name = session.connection.place.to_string();
    Ok(Venue { loaded: session.loaded, snapshot, name, namespace: session.connection.namespace, manifests })
}

/// A rehearsal of the workloads that a plan changes.
struct Verdicts {
    report: Report,
    options: Options,
    cluster: String,
    /// The local cluster's real node, if that is the target.
    real_node: Option<Object>,
}

impl Verdicts {
    fn rehearsal<'a>(&'a self, session: &Session<'a>) -> Rehearsal<'a> {
        Rehearsal { report: &self.report, bundle: session.bundle, options: &self.options, cluster: &self.cluster }
    }

    /// The workloads whose outcome is their own. Whatever else goes wrong is for the cluster to judge.
    fn judged<'a>(&'a self, session: &Session<'a>) -> impl Iterator<Item = &'a Workload> + use<'a> {
        let rehearsal = self.rehearsal(session);
        self.report.workloads.iter().filter(move |it| it.is_changed && !it.is_blocked && !rehearsal.is_refused(it))
    }
}

impl Session<'_> {
    /// None if no workload changes, or if the rehearsal fails, which is said.
    async fn rehearse(&self, plan: &Plan) -> Result<Option<Verdicts>, Failure> {
        let targets = &plan.draft.targets;
        let changed = targets
            .iter()
            .zip(&plan.steps)
            .filter(|(target, step)| is_workload(&target.object) && changes_spec(target, step));
        let (positions, changed): (BTreeSet<_>, Vec<_>) = changed.map(|(it, _)| (it.manifest, &it.object)).unzip();
        if changed.is_empty() {
            return Ok(None);
        }
        let (is_real, mut real_node) = (self.connection.place.runs_local_containers(), None);
        let options = Options {
            namespace: self.connection.namespace.clone(),
            never_ready: Vec::new(),
            mishaps: Vec::new(),
            is_fixed: is_real || self.loaded.settings.as_ref().is_ok_and(|settings| settings.is_cluster_fixed),
        };
        let (parts, all) = (parts_in_play(targets, &changed), plan.manifests());
        let manifests: Vec<_> = parts.iter().map(|&position| all[position].clone()).collect();
        let rehearse = async {
            let snapshot = self.snapshot(&manifests, &changed).await?;
            real_node = snapshot.objects.iter().find(|it| is_real && it.is("", "Node")).cloned();
            skeg_rehearse::rehearse(snapshot, &manifests, &options)
        };
        match rehearse.await {
            Ok(mut report) => {
                report.renumber(&parts);
                report.workloads.retain(|workload| positions.contains(&workload.manifest));
                Ok(Some(Verdicts { report, options, cluster: self.connection.place.to_string(), real_node }))
            }
            Err(error) => {
                let finding = Finding::warning("rehearsal/failed", "cannot rehearse, so going ahead without a verdict");
                self.tell(&finding.note(error.to_string())).map(|()| None)
            }
        }
    }

    /// Ends the command if a rollout that it would start stalls.
    pub(super) async fn gate(&self, plan: &Plan, allows_stall: bool) -> Result<(), Failure> {
        let Some(verdicts) = self.rehearse(plan).await? else { return Ok(()) };
        let (rehearsal, mut stalls, mut parts) = (verdicts.rehearsal(self), Vec::new(), Vec::new());
        for workload in verdicts.judged(self) {
            let Some(mut finding) = rehearsal.finding(workload) else { continue };
            let object = plan.draft.targets.iter().find(|it| it.manifest == workload.manifest).map(|it| &it.object);
            let advice = object
                .zip(verdicts.real_node.as_ref())
                .and_then(|(object, node)| fit::advice(object, node, &workload.reason()?));
            finding.help = advice.or(finding.help.take());
            let is_grave = workload.outcome == Outcome::Stalls;
            if is_grave && !allows_stall {
                stalls.push(self.name(&workload.id));
                parts.push(Notice::Finding { finding: self.blame(workload, &finding) });
            } else {
                finding.severity = Severity::Warning;
                let (word, text) = rehearsal.brief(workload);
                parts.push(Notice::Brief {
                    word: word.into(),
                    text,
                    is_grave,
                    finding: self.blame(workload, &finding),
                });
            }
        }
        parts.extend(rehearsal.preempted().map(|text| Notice::Line {
            word: "Preempts".into(),
            text,
            is_notable: true,
        }));
        if !stalls.is_empty() {
            let message = format!("{} would stall, so nothing was changed", stalls.join(" and "));
            let help = "`skeg rehearse` shows the timeline; --allow-stall goes ahead anyway";
            // Its names are redacted already, as names are.
            let finding = Complaint::of(&Finding::error("rehearsal", message).help(help), &Bundle::default());
            parts.push(Notice::Refusal { finding });
        } else if verdicts.report.workloads.iter().all(|workload| workload.outcome == Outcome::Completes) {
            parts.push(Notice::Line { word: "Rehearsed".into(), text: rehearsal.tally(), is_notable: false });
        }
        self.illustrate(&Notice::Rehearsal { parts }, || Some(page::render(&rehearsal)))?;
        if stalls.is_empty() { Ok(()) } else { Err(Failure::Reported) }
    }

    /// The same for a review, which gives every verdict.
    pub(super) async fn list_verdicts(&self, plan: &Plan, allows_stall: bool) -> Result<(), Failure> {
        let Some(verdicts) = self.rehearse(plan).await? else { return Ok(()) };
        let rehearsal = verdicts.rehearsal(self);
        let mut parts = vec![Notice::Verdicts {
            verdicts: verdicts.judged(self).map(|workload| Verdict::new(self, workload)).collect(),
            notes: rehearsal.preempted().iter().map(|pods| format!("it preempts {pods}")).collect(),
        }];
        let findings = verdicts.judged(self).filter_map(|it| Some(self.blame(it, &rehearsal.finding(it)?)));
        parts.extend(findings.map(|finding| Notice::Finding { finding }));
        self.illustrate(&Notice::Rehearsal { parts }, || Some(page::render(&rehearsal)))?;
        let stalls = verdicts.judged(self).any(|workload| workload.outcome == Outcome::Stalls);
        if stalls && !allows_stall { Err(Failure::Reported) } else { Ok(()) }
    }

    fn blame(&self, workload: &Workload, finding: &Finding) -> Complaint {
        let anchor = workload.causes.first().map(|it| Anchor::field(workload.manifest, &it.field, vec![], self.bundle));
        Complaint { anchor, ..Complaint::of(finding, self.bundle) }
    }

    async fn snapshot(&self, manifests: &[Manifest], workloads: &[&Object]) -> Result<Snapshot, ApiError> {
        let objects: Vec<_> = manifests.iter().map(|manifest| manifest.object.clone()).collect();
        Snapshot::read(&self.connection.api, Extent::For { objects: &objects, workloads }).await
    }
}

/// The positions of the manifests that a rehearsal of `workloads` must deploy. What is unchanged is in the snapshot, if it
/// matters, but for what those name, and for the Jobs and custom resources that may supply what they lack.
fn parts_in_play(targets: &Resolved, workloads: &[&Object]) -> Vec<usize> {
    let named = workloads.iter().flat_map(|workload| references::of_pods(workload));
    let named: BTreeSet<_> = named.map(|reference| reference.target).collect();
    let is_in_play = |it: &&Target| {
        it.action.writes() || named.contains(&it.id) || it.id.kind == "Job" || Resource::of(&it.object).is_none()
    };
    targets.iter().filter(is_in_play).map(|target| target.manifest).collect()
}

fn changes_spec(target: &Target, step: &Step) -> bool {
    match target.action {
        Action::Create | Action::Replace => true,
        Action::Update => !step.restarts_for.is_empty() || step.changes.iter().any(|it| it.field.starts_with("spec")),
        Action::Unchanged | Action::Leave => false,
    }
}
