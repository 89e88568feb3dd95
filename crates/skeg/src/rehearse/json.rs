//! `--format json`.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::{self, BufWriter, Write};

use serde::Serialize;
use skeg_rehearse::Workload;

use super::Rehearsal;
use crate::check::record::{Record, records};

#[derive(Serialize)]
struct Document<'a> {
    workloads: Vec<Entry<'a>>,
    /// One for each workload that does not simply complete.
    findings: Vec<Record<'a>>,
    refusals: Vec<Record<'a>>,
    preempted: Vec<Pod<'a>>,
    notes: Vec<Cow<'a, str>>,
    trials: usize,
}

#[derive(Serialize)]
struct Entry<'a> {
    kind: &'a str,
    namespace: String,
    name: String,
    outcome: &'static str,
    updated: usize,
    available: usize,
    min_available: usize,
    reason: Option<String>,
    remedy: Option<String>,
    depends_on: Option<String>,
    changed: bool,
    available_before: usize,
    max_alive: usize,
    outage_seconds: f64,
    duration_seconds: f64,
    peak_extra: BTreeMap<&'a str, String>,
}

#[derive(Serialize)]
struct Pod<'a> {
    namespace: &'a str,
    name: &'a str,
}

pub(super) fn write(rehearsal: &Rehearsal<'_>, out: impl Write) -> io::Result<()> {
    let Rehearsal { report, bundle, .. } = *rehearsal;
    let findings: Vec<_> = report.workloads.iter().filter_map(|workload| rehearsal.finding(workload)).collect();
    let refusals = rehearsal.refusals();
    let document = Document {
        workloads: report.workloads.iter().map(|workload| entry(workload, rehearsal)).collect(),
        findings: records(&findings, bundle).collect(),
        refusals: records(&refusals, bundle).collect(),
        preempted: report.preempted.iter().map(|id| Pod { namespace: &id.namespace, name: &id.name }).collect(),
        notes: report.notes.iter().map(|note| bundle.redactor().redact(note)).collect(),
        trials: report.trials,
    };
    let mut out = BufWriter::new(out);
    serde_json::to_writer_pretty(&mut out, &document)?;
    writeln!(out)?;
    out.flush()
}

fn entry<'a>(workload: &'a Workload, rehearsal: &Rehearsal<'_>) -> Entry<'a> {
    let Workload { id, course, .. } = workload;
    Entry {
        kind: &id.kind,
        namespace: rehearsal.bundle.redact_name(&id.namespace),
        name: rehearsal.bundle.redact_name(&id.name),
        outcome: workload.outcome.as_str(),
        updated: course.updated,
        available: course.available,
        min_available: course.min_available,
        reason: workload.reason().map(|reason| rehearsal.clean(&reason)),
        remedy: workload.remedy.as_ref().map(|remedy| rehearsal.clean(&remedy.text)),
        depends_on: workload.depends_on.as_ref().map(|what| rehearsal.clean(what)),
        changed: workload.is_changed,
        available_before: course.available_before,
        max_alive: course.max_alive,
        outage_seconds: course.outage.as_secs_f64(),
        duration_seconds: course.duration.as_secs_f64(),
        peak_extra: course.peak_extra.iter().map(|(name, amount)| (name.as_str(), amount.to_string())).collect(),
    }
}
