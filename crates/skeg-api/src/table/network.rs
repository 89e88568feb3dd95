//! The cells of Services, endpoints and Ingresses.

use skeg_model::Value;

use super::cells::{NONE, Row, UNSET, or, plain, some};

/// A longer list is cut off.
const MOST_SHOWN: usize = 3;

pub(super) fn external(row: Row) -> String {
    let mut addresses = row.all(".spec.externalIPs[*]");
    match row.text(".spec.type") {
        "ExternalName" => row.text(".spec.externalName").into(),
        "LoadBalancer" => {
            addresses.splice(..0, Some(balancers(row)).filter(|it| !it.is_empty()));
            or(addresses.join(","), "<pending>")
        }
        _ => or(addresses.join(","), NONE),
    }
}

pub(super) fn balancers(row: Row) -> String {
    let address = |it: &Value| it["ip"].as_str().unwrap_or(it["hostname"].text()).to_owned();
    let mut addresses: Vec<_> = row.each(".status.loadBalancer.ingress[*]").into_iter().map(address).collect();
    addresses.sort();
    addresses.dedup();
    addresses.join(",")
}

pub(super) fn service_ports(row: Row) -> String {
    let show = |port: &Value| {
        let on_node = port["nodePort"].as_int().map(|number| format!(":{number}")).unwrap_or_default();
        format!("{}{on_node}/{}", port["port"], port["protocol"].text())
    };
    or(row.each(".spec.ports[*]").into_iter().map(show).collect::<Vec<_>>().join(","), NONE)
}

pub(super) fn endpoints(row: Row) -> String {
    let subsets = row.object["subsets"].items();
    let mut shown = Vec::new();
    for subset in subsets {
        let addresses = || subset["addresses"].items().iter().map(|it| it["ip"].text());
        if subset["ports"].items().is_empty() {
            shown.extend(addresses().map(Into::into));
        }
        for port in subset["ports"].items().iter().map(|it| &it["port"]) {
            shown.extend(
                addresses().map(|ip| if ip.contains(':') { format!("[{ip}]:{port}") } else { format!("{ip}:{port}") }),
            );
        }
    }
    some(&shown, MOST_SHOWN, ",", if subsets.is_empty() { NONE } else { "" })
}

pub(super) fn slice_ports(row: Row) -> String {
    let show = |port: &Value| port.get("port").or(port.get("name")).map_or_else(|| "*".into(), plain);
    some(&row.each(".ports[*]").into_iter().map(show).collect::<Vec<_>>(), MOST_SHOWN, ",", UNSET)
}

pub(super) fn slice_addresses(row: Row) -> String {
    some(&row.all(".endpoints[*].addresses[*]"), MOST_SHOWN, ",", UNSET)
}

pub(super) fn hosts(row: Row) -> String {
    some(&row.all(".spec.rules[*].host"), MOST_SHOWN, ",", "*")
}

pub(super) fn ingress_ports(row: Row) -> String {
    if row.at(".spec.tls").items().is_empty() { "80" } else { "80, 443" }.into()
}

pub(super) fn class_parameters(row: Row) -> String {
    let Some(name) = row.at(".spec.parameters.name").as_str() else { return NONE.into() };
    let kind = [row.all(".spec.parameters.kind"), row.all(".spec.parameters.apiGroup")].concat().join(".");
    format!("{kind}/{name}")
}
