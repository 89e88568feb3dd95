//! The deployer's problems as findings at the source line.

use skeg_deploy::{Fault, Problem};
use skeg_diagnostic::{Finding, Severity};
use skeg_model::path;
use skeg_source::Bundle;

pub(super) const ASK_FOR_RIGHTS: &str = "ask the cluster's administrator for a role that allows it, or use a context \
    that has one; `kubectl auth can-i --list` shows what you may do";

pub(crate) fn finding(problem: &Problem, severity: Severity, bundle: &Bundle) -> Finding {
    let (rule, help) = describe(problem.fault);
    let mut finding = bundle.attach(Finding::new(severity, rule, &problem.message), problem.manifest, &problem.field);
    let label = if problem.fault == Fault::Cycle { "also in the cycle" } else { "first defined here" };
    for &other in &problem.related {
        finding = finding.related(bundle.locate(other, &path!["metadata", "name"]).span(), label);
    }
    if !problem.log.is_empty() {
        finding = finding.note(format!("its last lines:\n{}", problem.log.join("\n")));
    }
    finding.help = help.map(str::to_owned);
    finding
}

/// The rule's name, and what to do where the message does not make that plain.
fn describe(fault: Fault) -> (&'static str, Option<&'static str>) {
    let with = |rule, help| (rule, Some(help));
    match fault {
        Fault::UnknownKind => with(
            "api/unknown-kind",
            "check the spelling; if it is a custom resource, add its CRD to the sources or install it first",
        ),
        Fault::UnknownVersion => with("api/unknown-version", "use a version that is served, and check its fields"),
        Fault::GroupUnavailable => with("api/unavailable", "`kubectl get apiservices` shows which server is down"),
        Fault::BadName => with("api/name", "every object needs a fixed name, by which later runs find it"),
        Fault::Duplicate => with("duplicate/object", "remove one, or give it another name or namespace"),
        Fault::MissingNamespace => with("api/missing-namespace", "add a Namespace to the sources, or create it first"),
        Fault::Cycle => with("deploy/cycle", "remove one of the dependencies"),
        Fault::BadPattern => ("deploy/wait-pattern", None),
        Fault::Invalid => ("api/invalid", None),
        Fault::Conflict => with(
            "api/conflict",
            "leave the field to its manager by removing it here, or take it over with --force-conflicts",
        ),
        Fault::Forbidden => with("api/forbidden", ASK_FOR_RIGHTS),
        Fault::Denied => ("api/denied", None),
        Fault::Unanswered => {
            with("api/unavailable", "the fault is the cluster's; run the command again when it has recovered")
        }
        Fault::ServerWarning => ("api/warning", None),
        Fault::Unschedulable => with("rollout/unschedulable", "ask for less, allow more nodes, or add one that fits"),
        Fault::ImagePull => {
            with("rollout/image-pull", "check the name and tag, and `imagePullSecrets` if it is private")
        }
        Fault::MissingConfig => with("rollout/missing-config", "supply it, or mark the reference `optional: true`"),
        Fault::Mount => ("rollout/mount", None),
        Fault::Probe => with("rollout/probe", "check the probe's port and path; `skeg logs` shows what the pod says"),
        Fault::CannotCreate => ("rollout/cannot-create", None),
        Fault::CannotStart => ("rollout/cannot-start", None),
        Fault::Crash => ("rollout/crash", None),
        Fault::CrashLoop => with(
            "rollout/crash-loop",
            "nothing else is still starting, so waiting would not help; `skeg logs` shows the whole log",
        ),
        Fault::Failed => ("rollout/failed", None),
        Fault::TimedOut => with(
            "rollout/timeout",
            "the cluster carries on by itself: see `skeg status`, or allow longer with --timeout",
        ),
        Fault::Blind => {
            with("rollout/blind", "to say why a rollout fails, skeg must list and watch pods, ReplicaSets and events")
        }
    }
}
