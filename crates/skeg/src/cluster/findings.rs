//! The deployer's problems as findings at the source line.

use skeg_deploy::{Draft, Error, Fault, Goal, Obstacle, Problem};
use skeg_diagnostic::{Finding, Severity};
use skeg_model::{Manifest, ObjectId, path};
use skeg_source::Bundle;

use super::notice::{Anchor, Complaint};
use super::place::Place;

pub(super) const ASK_FOR_RIGHTS: &str = "ask the cluster's administrator for a role that allows it, or use a context \
    that has one; `kubectl auth can-i --list` shows what you may do";

/// What the positions in problems and events refer to.
pub(super) enum Subjects {
    Sources,
    /// Objects that come from the cluster, and have no line to point at.
    Stored(Vec<ObjectId>),
}

impl Subjects {
    pub(super) fn of(draft: &Draft) -> Self {
        if matches!(draft.request.goal, Goal::Rollback(_)) {
            Self::stored(&draft.request.manifests)
        } else {
            Self::Sources
        }
    }

    pub(super) fn stored(manifests: &[Manifest]) -> Self {
        Self::Stored(manifests.iter().map(|manifest| manifest.object.id()).collect())
    }

    pub(super) fn complaint(&self, problem: &Problem, severity: Severity, bundle: &Bundle) -> Complaint {
        let (id, anchor) = match self {
            Self::Stored(ids) => (ids[problem.manifest].clone(), None),
            Self::Sources => {
                let related = problem.related.iter().map(|&other| (other, related_label(problem).to_owned()));
                let anchor = Anchor::field(problem.manifest, &problem.field, related.collect(), bundle);
                (bundle.object(problem.manifest).id(), Some(anchor))
            }
        };
        let mut finding = placeless(problem, severity);
        finding.object = Some(id.to_string());
        finding.field = (!problem.field.is_empty()).then(|| problem.field.to_string());
        let log = (!problem.log.is_empty()).then(|| bundle.redactor().redact(&problem.log.join("\n")).into_owned());
        Complaint { anchor, log, is_transient: problem.fault == Fault::Unanswered, ..Complaint::of(&finding, bundle) }
    }
}

pub(crate) fn finding(problem: &Problem, severity: Severity, bundle: &Bundle) -> Finding {
    let mut finding = bundle.attach(placeless(problem, severity), problem.manifest, &problem.field);
    for &other in &problem.related {
        finding = finding.related(bundle.locate(other, &path!["metadata", "name"]).span(), related_label(problem));
    }
    finding
}

pub(super) fn obstacle(Obstacle { object, fault, message }: &Obstacle, bundle: &Bundle) -> Complaint {
    let (rule, help) = describe(*fault);
    let mut finding = Finding::error(rule, message);
    (finding.object, finding.help) = (object.as_ref().map(ToString::to_string), help.map(str::to_owned));
    Complaint { is_transient: *fault == Fault::Unanswered, ..Complaint::of(&finding, bundle) }
}

/// What stopped a run as a whole, with what to do next.
pub(super) fn explain(error: &Error, place: &Place) -> Finding {
    let (rule, help) = match error {
        Error::Api(error) => return place.explain(error),
        Error::Storage(error) if error.code() == Some(403) => (
            "release/storage",
            "a named release needs get, list, watch, create, patch and delete on Secrets and Leases in its namespace",
        ),
        Error::Storage(_) => ("release/storage", "see that its namespace exists, and run the command again"),
        Error::Empty => return no_objects(),
        Error::TooLarge { .. } => ("release/too-large", "split it into several releases"),
        Error::NoHistory(_) => ("release/no-revision", "check its name, the context and the namespace"),
        Error::NoRevision(_) | Error::NothingEarlier => {
            ("release/no-revision", "`skeg history` lists those that are kept")
        }
        Error::Damaged { .. } => (
            "release/damaged",
            "restore that Secret, or delete the Secrets of that revision; what only it knew of is then never pruned",
        ),
        Error::NewerFormat(_) => ("release/damaged", "upgrade skeg"),
        Error::Locked(_) => ("release/locked", "wait for that run, or allow longer with --timeout"),
        Error::LockLost => {
            ("release/locked", "see `skeg history` for another run, and run the command again to carry on")
        }
    };
    Finding::error(rule, error.to_string()).help(help)
}

pub(super) fn no_objects() -> Finding {
    let help = "check the paths and the variables; to remove a release, use `skeg down`";
    Finding::error("release/empty", Error::Empty.to_string()).help(help)
}

fn related_label(problem: &Problem) -> &'static str {
    if problem.fault == Fault::Cycle { "also in the cycle" } else { "first defined here" }
}

fn placeless(problem: &Problem, severity: Severity) -> Finding {
    let (rule, mut help) = describe(problem.fault);
    if problem.fault == Fault::TimedOut && problem.message.contains("waiting for finalizers") {
        help = Some("a finalizer waits for its controller: start that, or take it out of `metadata.finalizers`");
    }
    let mut finding = Finding::new(severity, rule, &problem.message);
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
        Fault::UnknownDependency => with("deploy/dependency", "check its kind, its name and its namespace"),
        Fault::Foreign => with("deploy/foreign", "give this object another name, or take that one over with --adopt"),
        Fault::Immutable => {
            with("deploy/immutable", "take the change back, give the object a new name, or pass --replace")
        }
        Fault::Protected => with("deploy/protected", "take the change back, or give the object a new name"),
        Fault::Invalid => ("api/invalid", None),
        Fault::Conflict => with(
            "api/conflict",
            "remove the field here or list it in `skeg.dev/ignore-fields`, or take it over with --force-conflicts",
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
        Fault::ImageName => with("image/invalid", "correct the name"),
        Fault::MissingConfig => with("rollout/missing-config", "supply it, or mark the reference `optional: true`"),
        Fault::Mount => ("rollout/mount", None),
        Fault::Probe => with("rollout/probe", "check the probe's port and path; `skeg logs` shows what the pod says"),
        Fault::CannotCreate => ("rollout/cannot-create", None),
        Fault::CannotStart => ("rollout/cannot-start", None),
        Fault::Crash => ("rollout/crash", None),
        Fault::CrashLoop => with(
            "rollout/crash-loop",
            "nothing else is still starting, so waiting would not help; with --keep-failed its pods stay for `skeg logs`",
        ),
        Fault::Failed => ("rollout/failed", None),
        Fault::TimedOut => {
            with("rollout/timeout", "any warning above has the cause; if it is only slow, allow longer with --timeout")
        }
        Fault::Blind => {
            with("rollout/blind", "to say why a rollout fails, skeg must list and watch pods, ReplicaSets and events")
        }
    }
}
