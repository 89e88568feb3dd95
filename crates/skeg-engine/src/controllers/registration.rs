//! What a kubelet says of its node when it joins, for a node of a served cluster that has not said it.

use std::net::Ipv4Addr;
use std::ops::Range;

use skeg_model::schema::KUBERNETES_VERSION;
use skeg_model::{Value, map};

use super::{Controller, conditions};
use crate::placement::HOSTNAME;
use crate::queue::{Next, Queue};
use crate::{Change, Cluster, Key, Kind, Time};

/// 10.112.0.0/12, between the addresses of Services and those of pods.
const ADDRESSES: Range<u32> = 0x0a70_0001..0x0a7f_ffff;
const CONDITIONS: [(&str, bool, &str); 4] = [
    ("MemoryPressure", false, "KubeletHasSufficientMemory"),
    ("DiskPressure", false, "KubeletHasNoDiskPressure"),
    ("PIDPressure", false, "KubeletHasSufficientPID"),
    ("Ready", true, "KubeletReady"),
];

#[derive(Clone, Debug, Default)]
pub(crate) struct Registration {
    /// The highest of [`ADDRESSES`] that a node has had.
    last_address: Option<u32>,
}

impl Controller for Registration {
    fn observe(&mut self, change: &Change, cluster: &Cluster, queue: &mut Queue) {
        let node = change.entry();
        if node.key.kind == Kind::NODE && cluster.is_served() {
            self.last_address = self.last_address.max(address(node));
            queue.extend(change.before().is_none().then(|| node.key.clone()));
        }
    }

    fn reconcile(&mut self, key: &Key, cluster: &mut Cluster) -> Next {
        let address = Ipv4Addr::from(self.last_address.map_or(ADDRESSES.start, |last| last + 1));
        let now = cluster.now();
        cluster.modify(key, |node| register(node, &key.name, address, now));
        Next::OnChange
    }
}

fn register(node: &mut Value, name: &str, address: Ipv4Addr, now: Time) {
    let labels = &mut node["metadata"]["labels"];
    for (key, usual) in [(HOSTNAME, name), ("kubernetes.io/os", "linux"), ("kubernetes.io/arch", "amd64")] {
        labels.set_default(key, usual);
    }
    let system = [
        ("architecture", labels["kubernetes.io/arch"].clone()),
        ("operatingSystem", labels["kubernetes.io/os"].clone()),
        ("kubeletVersion", format!("v{KUBERNETES_VERSION}.0").into()),
        ("osImage", "skeg (simulated)".into()),
        ("containerRuntimeVersion", "simulated://1".into()),
    ];
    let status = &mut node["status"];
    for (key, value) in system {
        if status["nodeInfo"][key].text().is_empty() {
            status["nodeInfo"][key] = value;
        }
    }
    for key in ["bootID", "kernelVersion", "kubeProxyVersion", "machineID", "systemUUID"] {
        status["nodeInfo"].set_default(key, "");
    }
    if let Some(room) = status.get("allocatable").cloned() {
        status.set_default("capacity", room);
    }
    let addresses = [("InternalIP", address.to_string()), ("Hostname", name.to_owned())];
    status.set_default("addresses", Value::from_iter(addresses.map(|(of, it)| map! { "type" => of, "address" => it })));
    for (kind, holds, reason) in CONDITIONS {
        if conditions::find(status, kind).is_none() {
            conditions::set(status, kind, holds, (reason, ""), now)["lastHeartbeatTime"] = now.into();
        }
    }
}

fn address(node: &Value) -> Option<u32> {
    let addresses = node["status"]["addresses"].items().iter().filter_map(|it| it["address"].text().parse().ok());
    addresses.map(Ipv4Addr::to_bits).filter(|it| ADDRESSES.contains(it)).max()
}
