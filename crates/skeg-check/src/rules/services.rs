//! Traffic that has nowhere to go.

use skeg_model::{Located, ObjectId, Selector, Value, path};

use super::{Report, Subject, plain, ports, references};
use crate::index::written_part;

pub(super) fn service(subject: &Subject<'_>, report: &mut Report) {
    let Subject { index, object, .. } = *subject;
    let spec = &object["spec"];
    if !object.is("", "Service") || spec["selector"].entries().is_empty() || spec["type"] == "ExternalName" {
        return;
    }
    let selector = written_part(Selector::from_labels(&spec["selector"]));
    let Some(first) = index.selected(object, &selector).next() else {
        if !index.may_select_others(object, &selector) {
            report
                .warn("service/no-pods", &path!["spec", "selector"], format!("no pod in the sources has `{selector}`"))
                .help("a selector matches the labels of a pod template, not those of its workload");
        }
        return;
    };
    for port in subject.root.all("spec.ports.*") {
        let is_implied = port["targetPort"].is_null() || port["targetPort"].as_int() == Some(0);
        let target = port.field(if is_implied { "port" } else { "targetPort" });
        let may_serve = |at| Located::pod(index.object(at)).is_none_or(|pod| ports::may_listen(&pod, &target));
        // A headless Service often has a port only because it once had to.
        let is_nominal = is_implied && spec["clusterIP"] == "None";
        if is_nominal || !index.knows_all_pods || index.selected(object, &selector).any(may_serve) {
            continue;
        }
        let message = format!("no pod that this Service selects declares the port `{}`", plain(&target));
        let draft = report.warn("service/no-port", &target.path, message);
        draft.help("set `targetPort` to the name or number of one of the pod's ports");
        if let Some(declared) = Located::pod(index.object(first)).and_then(|it| it.all("spec.containers.*.ports").pop())
        {
            draft.related(first, declared.path, "the pod's ports");
        }
    }
}

pub(super) fn ingress(subject: &Subject<'_>, report: &mut Report) {
    const RULE: &str = "ingress/no-backend";
    let Subject { index, object, .. } = *subject;
    if !object.is("networking.k8s.io", "Ingress") {
        return;
    }
    let ways = ["spec.defaultBackend.service", "spec.rules.*.http.paths.*.backend.service"];
    // With this port, the AWS controller takes the Service's name for that of an action.
    for backend in ways.iter().flat_map(|way| subject.root.all(way)).filter(|it| it["port"]["name"] != "use-annotation")
    {
        let id = ObjectId::new("", "Service", object.namespace(), backend["name"].text());
        let Some(service) = index.find(&id) else {
            references::missing(subject, RULE, &backend.path.child("name"), id, report);
            continue;
        };
        let (key, offered_as) =
            if backend["port"]["name"].text().is_empty() { ("number", "port") } else { ("name", "name") };
        let (wanted, spec) = (backend.field("port").field(key), &index.object(service)["spec"]);
        let is_offered = spec["ports"].items().iter().any(|port: &Value| port[offered_as] == *wanted);
        if !is_offered && spec["type"] != "ExternalName" && !index.is_refused(service) {
            report
                .warn(RULE, &wanted.path, format!("{id} has no port `{}`", plain(&wanted)))
                .related(service, path!["spec", "ports"], "its ports")
                .help("name the Service's `port`, not its `targetPort`");
        }
    }
}
