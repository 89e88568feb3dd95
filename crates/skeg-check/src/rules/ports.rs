//! Probes and scrapes that knock at the wrong port. Declaring a port is optional, so an undeclared number is a fault
//! only where another port is declared for the purpose.

use skeg_model::{Located, Value};

use super::{Report, Subject, plain};

const PROBES: [&str; 3] = ["startupProbe", "readinessProbe", "livenessProbe"];
const HANDLERS: [&str; 3] = ["httpGet", "tcpSocket", "grpc"];
const HEALTH_NAMES: &[&str] = &["health", "probe", "liveness", "readiness"];
const METRICS_NAMES: &[&str] = &["metrics", "prom"];
/// A program with only such a port commonly answers probes on another.
const SIDE_NAMES: &[&str] = &["metrics", "prom", "webhook"];

pub(super) fn probes(subject: &Subject<'_>, report: &mut Report) {
    for container in &subject.containers {
        let mut reported = Vec::new();
        for (probe, handler) in probe_handlers(container) {
            let (port, own) = (&container[probe][handler]["port"], container["ports"].items());
            let declares = |container: &Value| container["ports"].items().iter().any(|it| is_port(it, port));
            if declares(container) || reported.contains(&port) {
                continue;
            }
            let meant = own.iter().position(|it| is_named(it, HEALTH_NAMES));
            let meant = meant.or((own.len() == 1 && !is_named(&own[0], SIDE_NAMES)).then_some(0));
            let is_plausible = || {
                meant.is_none()
                    || !container[probe][handler]["host"].text().is_empty()
                    || subject.containers.iter().any(|it| declares(it) || mentions(it, port))
            };
            if port.as_str().is_none() && is_plausible() {
                continue;
            }
            reported.push(port);
            let message = format!("this probe is on the port `{}`, which its container does not declare", plain(port));
            let draft = report.warn("port/probe", &container.field(probe).field(handler).field("port").path, message);
            draft.help("probe a port that the container declares, or declare this one");
            if let Some(meant) = meant {
                draft.related(subject.position, container.path.child("ports").child(meant), "it declares this one");
            }
        }
    }
}

pub(super) fn scraping(subject: &Subject<'_>, report: &mut Report) {
    const ANNOTATION: &str = "prometheus.io/port";
    let (holder, way, keys): (_, _, &[&str]) = match &subject.pod {
        Some(pod) => (pod, "spec.containers.*.ports.*", &["containerPort"]),
        None if subject.object.is("", "Service") => (&subject.root, "spec.ports.*", &["targetPort", "port"]),
        None => return,
    };
    let annotations = &holder["metadata"]["annotations"];
    let Ok(scraped) = annotations[ANNOTATION].text().parse::<i64>() else { return };
    let mut declared = holder.all(way);
    declared.retain(|port| is_named(port, METRICS_NAMES));
    let numbers =
        |port: &Value| keys.iter().filter(|key| !port[**key].is_null()).map(|key| port[*key].as_int()).collect();
    let numbers: Vec<Vec<_>> = declared.iter().map(|port| numbers(port)).collect();
    // A target that goes by name may be any number.
    let may_be_right = numbers.iter().flatten().any(|number| number.is_none_or(|number| number == scraped));
    if let Some(Some(meant)) =
        numbers.iter().flatten().next().filter(|_| !may_be_right && annotations["prometheus.io/scrape"] != "false")
    {
        let field = holder.field("metadata").field("annotations").field(ANNOTATION).path;
        report
            .warn(
                "port/scrape",
                &field,
                format!("Prometheus is sent to port {scraped}, but the metrics port is {meant}"),
            )
            .related(subject.position, declared[0].path.child(keys[0]), "the metrics port")
            .help(format!("write \"{meant}\""));
    }
}

/// Whether anything says that a pod listens on `port`, a name or a number, or leaves it open.
pub(super) fn may_listen(pod: &Located<'_>, port: &Value) -> bool {
    let containers = || pod["spec"]["containers"].items().iter();
    let all = || containers().chain(pod["spec"]["initContainers"].items());
    let is_probed = |it: &Value| probe_handlers(it).any(|(probe, handler)| it[probe][handler]["port"] == *port);
    all().any(|container| container["ports"].items().iter().any(|declared| is_port(declared, port)))
        || (port.as_int().is_some()
            && (containers().any(|it| it["ports"].items().is_empty())
                || all().any(|it| is_probed(it) || mentions(it, port))))
}

fn probe_handlers(container: &Value) -> impl Iterator<Item = (&'static str, &'static str)> {
    let probes = PROBES.into_iter().filter(|probe| !container[*probe].is_null());
    probes.filter_map(|probe| Some((probe, HANDLERS.into_iter().find(|it| !container[probe][*it].is_null())?)))
}

fn is_port(declared: &Value, port: &Value) -> bool {
    declared["name"] == *port || declared["containerPort"] == *port
}

fn is_named(declared: &Value, parts: &[&str]) -> bool {
    parts.iter().any(|part| declared["name"].text().contains(part))
}

/// Whether a container's command or environment has this number in it, or may have.
fn mentions(container: &Value, port: &Value) -> bool {
    let number = port.to_string();
    let settings = container["env"].items().iter().map(|variable| &variable["value"]);
    let mut texts = container["command"].items().iter().chain(container["args"].items()).chain(settings);
    let has_number = |text: &str| text.split(|c: char| !c.is_ascii_digit()).any(|digits| digits == number);
    texts.any(|text| has_number(text.text()) || text.text().contains(skeg_source::STAND_IN))
}
