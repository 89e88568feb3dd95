//! What the provider waits for, and what it replaces. Its default timeouts are left out, so that `--timeout` holds.

use skeg_model::{Directives, FieldPath, Replace, Wait, WaitFor, path};
use skeg_terraform::{Arguments, Value};

use super::resources::Typed;
use crate::terraform::directives;

pub(super) fn direct(typed: &Typed, attributes: &Value, arguments: &mut Arguments, directives: &mut Directives) {
    directives.timeout = directives::timeout(arguments);
    let mut flag = |name: &str| {
        let value = attributes.get(name);
        value.is_some_and(|it| arguments.need(it) && it.is_true())
    };
    let address = || matches(path!["status", "loadBalancer", "ingress", 0], "");
    let (is_awaited, wait) = match typed.kind {
        "DaemonSet" | "Deployment" | "StatefulSet" => (flag("wait_for_rollout"), Wait::Ready),
        "ReplicationController" => (true, Wait::Ready),
        "Job" => (flag("wait_for_completion"), Wait::Ready),
        "Pod" => (true, phase(attributes.get("target_state").map_or(&[], Value::items))),
        "PersistentVolumeClaim" => (flag("wait_until_bound"), phase(&["Bound".into()])),
        "Service" if is_load_balancer(attributes) => (flag("wait_for_load_balancer"), address()),
        "Ingress" => (flag("wait_for_load_balancer"), address()),
        "Secret" if is_token(attributes) => {
            (flag("wait_for_service_account_token"), matches(path!["data", "token"], ""))
        }
        "APIService" => (false, Wait::Skip),
        _ => return,
    };
    directives.wait = if is_awaited { wait } else { Wait::Skip };
    // Nearly any change to these takes a new object, and the old one holds no data.
    if matches!(typed.kind, "Job" | "Pod") {
        directives.replace = Replace::IfNeeded;
    }
}

pub(super) fn is_token(secret: &Value) -> bool {
    secret.get("type").is_some_and(|it| it.text() == "kubernetes.io/service-account-token")
}

fn is_load_balancer(service: &Value) -> bool {
    let ty = service.get("spec").and_then(|spec| spec.items().first()?.get("type"));
    ty.is_some_and(|it| it.text() == "LoadBalancer")
}

/// With none given, that of a pod that has started: it may have ended since.
fn phase(phases: &[Value]) -> Wait {
    let names: Vec<_> = phases.iter().map(|phase| regex::escape(phase.text())).collect();
    let field = path!["status", "phase"];
    match phases {
        [] => matches(field, "^(Running|Succeeded)$"),
        [phase] => Wait::For(vec![WaitFor::Equals { field, value: phase.text().into() }]),
        _ => matches(field, &format!("^({})$", names.join("|"))),
    }
}

fn matches(field: FieldPath, pattern: &str) -> Wait {
    Wait::For(vec![WaitFor::Matches { field, pattern: pattern.into() }])
}
