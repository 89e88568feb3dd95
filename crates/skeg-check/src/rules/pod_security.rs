//! Pods that their namespace refuses. Their workload is accepted, and then makes none.

use skeg_model::pod_security::{ENFORCE_LABEL, Level, breaches};
use skeg_model::{ObjectId, path};

use super::{Report, Subject};

pub(super) fn check(subject: &Subject<'_>, report: &mut Report) {
    let Subject { index, object, .. } = *subject;
    let Some(pod) = &subject.pod else { return };
    let name = index.namespace_of(object);
    let Some(namespace) = index.find(&ObjectId::new("", "Namespace", "", name)).filter(|_| !name.is_empty()) else {
        return;
    };
    let level = Level::enforced_by(index.object(namespace).labels());
    let breaches = breaches(pod, level);
    let Some(first) = breaches.first() else { return };
    let phrases: Vec<_> = breaches.iter().map(|breach| breach.phrase).collect();
    let remedies: Vec<_> = breaches.iter().map(|breach| breach.remedy).collect();
    let message = format!("the namespace `{name}` would refuse this pod as not `{level}`: {}", phrases.join(", "));
    report
        .warn("pod/security", &pod.path.join(&first.fields[0]), message)
        .related(namespace, path!["metadata", "labels", ENFORCE_LABEL], "the level is set here")
        .help(remedies.join(";\n"));
}
