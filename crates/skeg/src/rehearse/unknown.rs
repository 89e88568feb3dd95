//! Tells a rehearsal's report what the sources left unknown.

use std::collections::BTreeMap;

use skeg_deploy::{Fault, Problem};
use skeg_diagnostic::count;
use skeg_model::{FieldPath, ObjectId, references};
use skeg_rehearse::{Cause, Outcome, Report, Workload, is_workload};
use skeg_source::Bundle;

pub(super) fn account(report: &mut Report, bundle: &Bundle) {
    let mut excused = BTreeMap::new();
    report
        .refusals
        .retain(|refusal| excuse(refusal, bundle).map(|cause| excused.insert(refusal.manifest, cause)).is_none());
    report.doubt(|workload| excused.get(&workload.manifest).cloned().or_else(|| doubt(workload, bundle)));
    let withheld = bundle.manifests.len()..bundle.manifests.len() + bundle.withheld.len();
    for position in withheld.clone().filter(|&position| is_workload(bundle.object(position))) {
        report.add_unrehearsed(position, bundle.object(position).id(), own_field(position, bundle));
    }
    if !withheld.is_empty() {
        let objects = count(withheld.len(), "object");
        report.notes.push(format!("left out {objects} with unknown values, and any room that they take"));
    }
}

/// Why a problem may be gone once all is known.
pub(crate) fn excuse(problem: &Problem, bundle: &Bundle) -> Option<Cause> {
    let object = bundle.object(problem.manifest);
    let may_come =
        |kind: &str, name: &str| bundle.unknowns.may_include(&ObjectId::new("", kind, "", name)).then(|| other(kind));
    match problem.fault {
        Fault::MissingNamespace => may_come("Namespace", object.namespace()),
        _ if problem.message.contains(&format!("namespaces \"{}\" not found", object.namespace())) => {
            may_come("Namespace", object.namespace())
        }
        Fault::UnknownKind | Fault::UnknownVersion => {
            bundle.unknowns.may_define_kinds().then(|| other("CustomResourceDefinition"))
        }
        Fault::Duplicate | Fault::BadName | Fault::Cycle => None,
        _ => own_field(problem.manifest, bundle),
    }
}

fn doubt(workload: &Workload, bundle: &Bundle) -> Option<Cause> {
    let ambient = || bundle.unknowns.ambient_kind().filter(|_| workload.is_changed).map(other);
    if workload.outcome == Outcome::Completes {
        return ambient();
    }
    let is_blamed = |id: &ObjectId| workload.causes.iter().any(|cause| cause.message.contains(id.name.as_str()));
    let mut named = references::of(bundle.object(workload.manifest)).into_iter().map(|reference| reference.target);
    let lacking = named.find(|id| bundle.unknowns.may_include(id) && is_blamed(id)).map(|id| other(&id.kind));
    // The cluster may already have the real value, and then there is no rollout.
    own_field(workload.manifest, bundle).or(lacking).or_else(ambient)
}

fn own_field(position: usize, bundle: &Bundle) -> Option<Cause> {
    let field = bundle.unknowns.fields(position).first()?.clone();
    Some(Cause { field, message: "its rollout depends on a value that is not known yet".to_owned() })
}

fn other(kind: &str) -> Cause {
    Cause { field: FieldPath::default(), message: format!("its rollout may depend on a {kind} that is not known yet") }
}
