//! What is said about a rehearsal, in whichever form it is shown.

use skeg_diagnostic::{Finding, Severity, abridge, count};
use skeg_model::ObjectId;
use skeg_rehearse::{Course, Mishap, Options, Outcome, Report, Workload, roughly};
use skeg_source::Bundle;

use crate::cluster::{self, output};

/// Preempted pods are named up to this many.
const MOST_NAMED: usize = 10;

/// A report, and what it is about. Its texts may hold anything until they have passed [`Self::clean`].
pub(crate) struct Rehearsal<'a> {
    pub report: &'a Report,
    pub bundle: &'a Bundle,
    pub options: &'a Options,
    pub cluster: &'a str,
}

impl Rehearsal<'_> {
    pub(super) fn clean(&self, text: &str) -> String {
        output::clean(text, self.bundle)
    }

    pub(super) fn name(&self, id: &ObjectId) -> String {
        output::name(id, &self.options.namespace, self.bundle)
    }

    /// Why a workload does not simply complete, at the source line of the main cause.
    pub(crate) fn finding(&self, workload: &Workload) -> Option<Finding> {
        let (severity, rule) = match workload.outcome {
            Outcome::Completes => return None,
            Outcome::Unknown => (Severity::Warning, "rehearsal/unknown"),
            Outcome::MayStall => (Severity::Warning, "rehearsal/may-stall"),
            Outcome::Stalls => (Severity::Error, "rehearsal/stalls"),
        };
        let (main, others) = workload.causes.split_first()?;
        let mut finding =
            self.bundle.attach(Finding::new(severity, rule, &main.message), workload.manifest, &main.field);
        finding.notes.extend(others.iter().map(|cause| format!("also: {}", cause.message)));
        finding.notes.extend(workload.depends_on.iter().map(|what| format!("whether it finishes depends on {what}")));
        finding.help = workload.remedy.as_ref().map(|remedy| remedy.text.clone());
        Some(finding)
    }

    pub(super) fn refusals(&self) -> Vec<Finding> {
        self.report.refusals.iter().map(|problem| cluster::finding(problem, Severity::Error, self.bundle)).collect()
    }

    /// It has no rollout to show, only one of [`Self::refusals`].
    pub(crate) fn is_refused(&self, workload: &Workload) -> bool {
        self.report.refusals.iter().any(|problem| problem.manifest == workload.manifest)
    }

    /// "on cluster.yaml, namespace ci, if node a is lost".
    pub(super) fn premise(&self) -> String {
        let globs = self.options.never_ready.join("` or `");
        let images = (!globs.is_empty()).then(|| format!("images like `{globs}` never turn ready")).into_iter();
        let mishaps = self.options.mishaps.iter().map(|mishap| match mishap {
            Mishap::LoseNode(node) => format!("node {node} is lost"),
            Mishap::DrainNode(node) => format!("node {node} is drained"),
            Mishap::LoseZone(zone) => format!("zone {zone} is lost"),
        });
        let what_ifs = images.chain(mishaps).collect::<Vec<_>>().join(" and ");
        let condition = if what_ifs.is_empty() { "" } else { ", if " };
        format!("on {}, namespace {}{condition}{what_ifs}", self.cluster, self.options.namespace)
    }

    /// "3 workloads: 2 complete, 1 stalls".
    pub(crate) fn tally(&self) -> String {
        let verbs = [
            (Outcome::Stalls, "stalls", "stall"),
            (Outcome::MayStall, "may stall", "may stall"),
            (Outcome::Unknown, "is unknown", "are unknown"),
            (Outcome::Completes, "completes", "complete"),
        ];
        let workloads = &self.report.workloads;
        let mut parts: Vec<_> = (verbs.into_iter())
            .map(|(outcome, one, many)| (workloads.iter().filter(|it| it.outcome == outcome).count(), one, many))
            .filter(|&(number, ..)| number > 0)
            .map(|(number, one, many)| format!("{number} {}", if number == 1 { one } else { many }))
            .collect();
        let mut refused: Vec<_> = self.report.refusals.iter().map(|problem| problem.manifest).collect();
        refused.sort_unstable();
        refused.dedup();
        if !refused.is_empty() {
            parts.push(format!("{} refused", count(refused.len(), "object")));
        }
        let colon = if parts.is_empty() { "" } else { ": " };
        format!("{}{colon}{}", count(workloads.len(), "workload"), parts.join(", "))
    }

    /// "2 pods of others: a, b in ci".
    pub(crate) fn preempted(&self) -> Option<String> {
        let pods = &self.report.preempted;
        let names = abridge(pods.iter().map(|id| self.name(id)), MOST_NAMED);
        (!pods.is_empty()).then(|| format!("{} of others: {names}", count(pods.len(), "pod")))
    }
}

/// Whether anything happens to its pods, or should and does not.
pub(super) fn is_eventful(workload: &Workload) -> bool {
    let course = &workload.course;
    let moves = !course.duration.is_zero() || course.available != course.available_before;
    !course.pods.is_empty() && (moves || workload.outcome != Outcome::Completes)
}

/// What follows the outcome and the name.
pub(crate) fn gist(workload: &Workload) -> String {
    let course = &workload.course;
    let end = format!("{} updated and {} available", count(course.updated, "pod"), course.available);
    match workload.outcome {
        Outcome::Completes if is_eventful(workload) => format!("in about {}", roughly(course.duration)),
        Outcome::Completes if workload.is_changed => "with no change to its pods".to_owned(),
        Outcome::Completes => "as it is unchanged".to_owned(),
        Outcome::Stalls => format!("with {end}"),
        Outcome::MayStall => format!("with, at worst, {end}"),
        Outcome::Unknown if !workload.is_rehearsed => "(not simulated)".to_owned(),
        Outcome::Unknown => format!("(as simulated: {end})"),
    }
}

/// The figures of a rollout, each with its label.
pub(super) fn figures(course: &Course) -> Vec<(&'static str, String)> {
    let Course { available_before: before, min_available: fewest, available: after, .. } = *course;
    let mut figures = vec![("available", format!("{before} before, {fewest} at the fewest, {after} after"))];
    if before > 0 && after == 0 {
        figures.push(("none available", "from then on".to_owned()));
    } else if !course.outage.is_zero() {
        figures.push(("none available", format!("for about {}", roughly(course.outage))));
    }
    figures.push(("most alive", count(course.max_alive, "pod")));
    let extra: Vec<_> = course.peak_extra.iter().map(|(name, amount)| format!("{name} {amount}")).collect();
    figures.extend((!extra.is_empty()).then(|| ("peak extra", extra.join(", "))));
    figures
}
