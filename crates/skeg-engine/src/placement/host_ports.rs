use skeg_model::{Str, Value};

use crate::node::{Role, containers};
use crate::stored::shared;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct HostPort {
    number: i64,
    protocol: Str,
    /// `None` for all of the node's addresses.
    address: Option<Str>,
}

impl HostPort {
    /// Those of the containers that keep running.
    pub(crate) fn of_pod(pod: &Value) -> Vec<Self> {
        let lasting = containers(pod).filter(|(_, role)| *role != Role::Init);
        let ports = lasting.flat_map(|(container, _)| container["ports"].items());
        ports.filter_map(|port| Self::parse(port, pod["spec"]["hostNetwork"].is_true())).collect()
    }

    pub(crate) fn clashes_with(&self, other: &Self) -> bool {
        (self.number, &self.protocol) == (other.number, &other.protocol)
            && (self.address.is_none() || other.address.is_none() || self.address == other.address)
    }

    fn parse(port: &Value, is_on_host_network: bool) -> Option<Self> {
        let number = port[if is_on_host_network { "containerPort" } else { "hostPort" }].as_int()?;
        (number > 0).then(|| Self {
            number,
            protocol: port["protocol"].as_str().unwrap_or("TCP").into(),
            address: Some(shared(&port["hostIP"])).filter(|address| !address.is_empty() && address != "0.0.0.0"),
        })
    }
}
