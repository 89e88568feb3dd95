//! What the API server accepts, and will not work.

mod boolean_keys;
mod budgets;
mod claims;
mod duplicates;
mod images;
mod memory;
mod pod_security;
mod ports;
mod rbac;
mod references;
mod services;
mod wait_loops;

use skeg_diagnostic::{Finding, Severity};
use skeg_model::{FieldPath, Located, Object, ObjectId, Value};

pub(crate) use self::rbac::grants;
use crate::Concern;
use crate::index::Index;
use crate::policy::Policy;

const RULES: &[fn(&Subject<'_>, &mut Report)] = &[
    duplicates::list_keys,
    boolean_keys::check,
    references::check,
    references::autoscaler,
    services::service,
    services::ingress,
    budgets::check,
    claims::check,
    pod_security::check,
    ports::probes,
    ports::scraping,
    wait_loops::check,
    images::check,
    memory::check,
    rbac::check,
];

/// The object under check.
struct Subject<'a> {
    index: &'a Index<'a>,
    position: usize,
    object: &'a Object,
    root: Located<'a>,
    pod: Option<Located<'a>>,
    containers: Vec<Located<'a>>,
}

#[derive(Default)]
struct Report(Vec<Draft>);

/// A finding that has no places in the source yet, since it may be allowed and they take time to find.
struct Draft {
    finding: Finding,
    field: FieldPath,
    in_key: bool,
    /// The part of a long value to point at, if the source has it word for word.
    part: Option<String>,
    related: Vec<(usize, FieldPath, &'static str)>,
    lacks: Option<ObjectId>,
}

pub(crate) fn concerns(index: &Index<'_>, policy: &Policy<'_>, position: usize) -> Vec<Concern> {
    let (bundle, object) = (index.bundle, index.object(position));
    let pod = Located::pod(object);
    let containers = pod.as_ref().map(Located::containers).unwrap_or_default();
    let subject = Subject { index, position, object, root: Located::root(object), pod, containers };
    let mut report = Report::default();
    duplicates::objects(&subject, &mut report);
    if !index.is_refused(position) {
        for rule in RULES {
            rule(&subject, &mut report);
        }
    }
    let unknowns = &bundle.unknowns;
    report.0.retain(|draft| {
        let is_unknown = |at, field| crate::unknown::is_within(field, unknowns, at);
        let is_doubtful = |at| unknowns.is_unsettled(at) && draft.finding.rule != "duplicate/object";
        !is_unknown(position, &draft.field)
            && !object.namespace().contains(skeg_source::STAND_IN)
            && !draft.related.iter().any(|(at, field, _)| is_doubtful(*at) || is_unknown(*at, field))
    });
    let place = |Draft { finding, field, in_key, part, related, lacks }| {
        let mut finding = bundle.attach(policy.apply(position, finding)?, position, &field);
        if in_key {
            finding.span = bundle.locate(position, &field).key.or(finding.span);
        }
        if let (Some(part), value) = (part, bundle.locate(position, &field).value)
            && let Some(start) = bundle.files.get(value.file).slice(value).find(&part)
        {
            finding.span = Some(value.within(start..start + part.len()));
        }
        for (other, field, label) in related {
            finding = finding.related(bundle.locate(other, &field).span(), label);
        }
        Some(Concern { finding, manifest: Some(position), lacks })
    };
    report.0.into_iter().filter_map(place).collect()
}

impl Report {
    fn warn(&mut self, rule: &'static str, field: &FieldPath, message: impl Into<String>) -> &mut Draft {
        let finding = Finding::warning(rule, message);
        self.0.push_mut(Draft {
            finding,
            field: field.clone(),
            in_key: false,
            part: None,
            related: Vec::new(),
            lacks: None,
        })
    }

    fn error(&mut self, rule: &'static str, field: &FieldPath, message: impl Into<String>) -> &mut Draft {
        let draft = self.warn(rule, field, message);
        draft.finding.severity = Severity::Error;
        draft
    }
}

impl Draft {
    fn help(&mut self, text: impl Into<String>) -> &mut Self {
        self.finding.help = Some(text.into());
        self
    }

    fn related(&mut self, object: usize, field: FieldPath, label: &'static str) -> &mut Self {
        self.related.push((object, field, label));
        self
    }
}

/// A count, or a percentage of `total` in hundredths, to be rounded by the caller.
fn hundredths(amount: &Value, total: i64) -> Option<u64> {
    let percent = || amount.text().strip_suffix('%')?.parse::<i64>().ok();
    let scaled = amount.as_int().map(|count| count.saturating_mul(100));
    u64::try_from(scaled.or_else(|| Some(percent()?.saturating_mul(total)))?).ok()
}

/// A value for a message, without the quotes of JSON.
fn plain(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}
