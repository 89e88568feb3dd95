//! Which address and which devices each pod has. A daemon that takes over reads that from the pods' folders.

use std::collections::BTreeMap;
use std::io;
use std::net::Ipv4Addr;
use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use skeg_engine::node::{Role, Run, containers};
use skeg_engine::{Stored, resources};
use skeg_model::{Quantity, Str, Value};

use crate::devices::Devices;
use crate::layout::{self, Layout};
use crate::network::NODE_ADDRESS;

const FILE: &str = "lease.json";
const ADDRESSES: RangeInclusive<u32> = NODE_ADDRESS.to_bits() + 1..=NODE_ADDRESS.to_bits() + 0xfffd;

pub(crate) struct Ledger {
    layout: Layout,
    /// By the pod's UID.
    leases: FxHashMap<String, Lease>,
    /// Addresses go round, so that a client of a pod that has gone does not reach its successor.
    last: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Lease {
    pub address: Ipv4Addr,
    /// Names by kind. There are fewer than the pod asks for if the node claims more than it has.
    pub devices: BTreeMap<Str, Vec<Str>>,
}

impl Ledger {
    pub(crate) fn read(layout: &Layout) -> Self {
        let read = |uid: String| layout::load(&layout.pod(&uid).memory.join(FILE)).ok().map(|lease| (uid, lease));
        let leases: FxHashMap<_, Lease> = layout.pod_uids().into_iter().filter_map(read).collect();
        let last = leases.values().map(|lease| lease.address.to_bits()).max().unwrap_or(0);
        Self { layout: layout.clone(), leases, last }
    }

    /// The one that the pod has, or a new one, with the address that it had before if that is free.
    pub(crate) fn grant(&mut self, pod: &Stored, known: &Devices) -> io::Result<Lease> {
        if let Some(lease) = self.leases.get(pod.uid.as_str()) {
            return Ok(lease.clone());
        }
        let wanted = resources::requests(&pod["spec"]);
        let is_taken = |kind: &Str, name: &Str| {
            self.leases.values().any(|it| it.devices.get(kind).is_some_and(|all| all.contains(name)))
        };
        let devices = known.kinds().map(|(kind, names)| {
            (kind.clone(), names.filter(|name| !is_taken(kind, name)).take(count(wanted.get(kind))).cloned().collect())
        });
        let lease = Lease { devices: devices.collect(), address: self.choose_address(pod)? };
        layout::save(&self.layout.pod(&pod.uid).memory.join(FILE), &lease)?;
        self.leases.insert(pod.uid.to_string(), lease.clone());
        Ok(lease)
    }

    pub(crate) fn address(&self, uid: &str) -> Option<Ipv4Addr> {
        self.leases.get(uid).map(|lease| lease.address)
    }

    /// The scheduler gives them to the next pod at once, while this one is still being cleared away.
    pub(crate) fn free_devices(&mut self, uid: &str) {
        self.leases.get_mut(uid).into_iter().for_each(|lease| lease.devices.clear());
    }

    pub(crate) fn end(&mut self, uid: &str) {
        self.leases.remove(uid);
    }

    fn choose_address(&mut self, pod: &Stored) -> io::Result<Ipv4Addr> {
        if pod["spec"]["hostNetwork"].is_true() {
            return Ok(NODE_ADDRESS);
        }
        let former =
            pod["status"]["podIP"].text().parse().map(Ipv4Addr::to_bits).ok().filter(|it| ADDRESSES.contains(it));
        let later = (self.last + 1).max(*ADDRESSES.start())..=*ADDRESSES.end();
        let is_free = |address: &u32| self.leases.values().all(|lease| lease.address.to_bits() != *address);
        let chosen =
            former.into_iter().chain(later).chain(ADDRESSES).find(is_free).ok_or(io::ErrorKind::AddrNotAvailable)?;
        self.last = chosen;
        Ok(chosen.into())
    }
}

impl Lease {
    /// Containers that run side by side get different ones, and an init container those that no sidecar before it has.
    pub(crate) fn devices_of<'a>(&'a self, pod: &'a Value, run: Run) -> impl Iterator<Item = (&'a Str, &'a Str)> {
        self.devices.iter().flat_map(move |(kind, names)| {
            let wanted = |container: &Value| {
                count(Quantity::of(&container["resources"]["limits"][kind.as_str()]).unwrap_or_default())
            };
            let earlier = containers(pod).take(run.container).filter(|(_, role)| *role != Role::Init);
            let skipped = earlier.map(|(container, _)| wanted(container)).sum();
            names.iter().skip(skipped).take(wanted(run.spec(pod).0)).map(move |name| (kind, name))
        })
    }
}

fn count(amount: Quantity) -> usize {
    amount.units().try_into().unwrap_or(0)
}
