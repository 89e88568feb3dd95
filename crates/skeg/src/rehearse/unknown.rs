//! Tells a rehearsal's report what the sources left unknown.

use skeg_model::{FieldPath, ObjectId};
use skeg_rehearse::{Cause, Outcome, Report, is_workload};
use skeg_source::Bundle;

pub(super) fn account(report: &mut Report, bundle: &Bundle) {
    let unknowns = &bundle.unknowns;
    let own = |position: usize| {
        let field = unknowns.fields(position).first()?.clone();
        Some(Cause { field, message: "its rollout depends on a value that only Terraform knows".to_owned() })
    };
    let indirect = |position: usize| {
        let message = format!(
            "its rollout may depend on a {} that only Terraform knows",
            unknowns.bearing_on(bundle.object(position))?
        );
        Some(Cause { field: FieldPath::default(), message })
    };
    // The cluster may already have the real value, and then nothing changes.
    let is_doubtful = |position: usize| {
        let home = ObjectId::new("", "Namespace", "", bundle.object(position).namespace());
        own(position).is_some() || (!home.name.is_empty() && unknowns.may_include(&home))
    };
    report.refusals.retain(|refusal| !is_doubtful(refusal.manifest));
    report.doubt(|workload| {
        let is_troubled = workload.outcome != Outcome::Completes;
        is_troubled.then(|| own(workload.manifest).or_else(|| indirect(workload.manifest))).flatten()
    });
    let withheld = bundle.manifests.len()..bundle.manifests.len() + bundle.withheld.len();
    for position in withheld.clone().filter(|&position| is_workload(bundle.object(position))) {
        report.add_unrehearsed(position, bundle.object(position).id(), own(position));
    }
    if !withheld.is_empty() {
        let objects = crate::report::count(withheld.len(), "object");
        report.notes.push(format!("left out {objects} with unknown values, and whatever room that takes"));
    }
}
