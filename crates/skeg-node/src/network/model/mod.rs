//! The objects that the network depends on, and what has changed about them. It does no I/O.

#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::mem;

use rustc_hash::{FxHashMap, FxHashSet};
use skeg_engine::{Change, Entry, Key, Kind, Stored, Time};

use super::exposure::{Exposure, Frontend, Port, Route, host_ports};

#[derive(Debug, Default)]
pub(super) struct Model {
    /// Services, and pods that have host ports.
    owners: BTreeMap<Key, Entry>,
    /// By the key of their Service.
    slices: FxHashMap<Key, Vec<Entry>>,
    unsettled: FxHashSet<Key>,
    /// The first claim on a frontend is the one in force.
    claims: FxHashMap<Frontend, Vec<Claim>>,
    claimed: FxHashMap<Key, Vec<Frontend>>,
}

#[derive(Debug)]
struct Claim {
    is_allocated: bool,
    created: Time,
    owner: Key,
    route: Route,
}

/// The present state of whatever may have changed.
#[derive(Debug, Default)]
pub(super) struct Changes {
    pub routes: Vec<(Frontend, Option<Route>)>,
    /// The oldest owner first.
    pub ports: Vec<(Key, Vec<Port>)>,
}

impl Model {
    pub(super) fn heeds(change: &Change) -> bool {
        change.sides().any(|side| matters(side))
    }

    pub(super) fn reset(&mut self, objects: Vec<Entry>) {
        self.unsettled.extend(mem::take(&mut self.owners).into_keys());
        self.slices.clear();
        for object in objects {
            self.observe(&Change::Added(object));
        }
    }

    pub(super) fn observe(&mut self, change: &Change) {
        if let Some(old) = change.before().filter(|it| matters(it)) {
            self.remove(old);
        }
        if let Some(new) = change.after().filter(|it| matters(it)) {
            // It may be there already, from a reset that was ahead of the changes.
            self.remove(new);
            match service_of(new) {
                Some(service) => self.slices.entry(service).or_default().push(new.clone()),
                None => _ = self.owners.insert(new.key.clone(), new.clone()),
            }
        }
    }

    pub(super) fn settle(&mut self) -> Changes {
        let created = |key: &Key| self.owners.get(key).map(|owner| owner.created);
        let mut owners: Vec<_> = mem::take(&mut self.unsettled).into_iter().map(|key| (created(&key), key)).collect();
        owners.sort_unstable();
        let (mut touched, mut ports) = (FxHashSet::default(), Vec::new());
        for (created, key) in owners {
            let exposure = match self.owners.get(&key) {
                Some(pod) if key.kind == Kind::POD => Exposure::of_pod(pod),
                Some(service) => Exposure::of_service(service, self.slices(&key)),
                None => Exposure::default(),
            };
            touched.extend(self.withdraw(&key));
            for (frontend, is_allocated, route) in exposure.routes {
                self.claim(
                    frontend,
                    Claim { is_allocated, created: created.unwrap_or_default(), owner: key.clone(), route },
                );
                touched.insert(frontend);
            }
            ports.push((key, exposure.ports));
        }
        Changes { routes: touched.into_iter().map(|it| (it, self.route(it).cloned())).collect(), ports }
    }

    /// As of the last `settle`.
    pub(super) fn route(&self, frontend: Frontend) -> Option<&Route> {
        self.claims.get(&frontend)?.first().map(|claim| &claim.route)
    }

    pub(super) fn service(&self, namespace: &str, name: &str) -> Option<&Entry> {
        self.owners.get(&Key::new(Kind::SERVICE, namespace, name))
    }

    /// In order, from the first in that namespace or after it.
    pub(super) fn services_from(&self, namespace: &str) -> impl Iterator<Item = &Entry> {
        let rest = self.owners.range(Key::new(Kind::SERVICE, namespace, "")..).map(|(_, owner)| owner);
        rest.take_while(|owner| owner.key.kind == Kind::SERVICE)
    }

    pub(super) fn slices(&self, service: &Key) -> &[Entry] {
        self.slices.get(service).map_or(&[], Vec::as_slice)
    }

    fn remove(&mut self, object: &Stored) {
        let Some(service) = service_of(object) else {
            self.owners.remove(&object.key);
            self.unsettled.insert(object.key.clone());
            return;
        };
        let mut slices = self.slices.remove(&service).unwrap_or_default();
        slices.retain(|slice| slice.key != object.key);
        if !slices.is_empty() {
            self.slices.insert(service.clone(), slices);
        }
        self.unsettled.insert(service);
    }

    fn claim(&mut self, frontend: Frontend, claim: Claim) {
        self.claimed.entry(claim.owner.clone()).or_default().push(frontend);
        let claims = self.claims.entry(frontend).or_insert_with(|| Vec::with_capacity(1));
        let at = claims.partition_point(|other| other.rank() <= claim.rank());
        claims.insert(at, claim);
    }

    fn withdraw(&mut self, owner: &Key) -> Vec<Frontend> {
        let frontends = self.claimed.remove(owner).unwrap_or_default();
        for frontend in &frontends {
            let mut claims = self.claims.remove(frontend).unwrap_or_default();
            claims.retain(|claim| claim.owner != *owner);
            if !claims.is_empty() {
                self.claims.insert(*frontend, claims);
            }
        }
        frontends
    }
}

impl Claim {
    fn rank(&self) -> impl Ord {
        (!self.is_allocated, self.created, &self.owner)
    }
}

fn matters(object: &Stored) -> bool {
    match object.key.kind {
        Kind::SERVICE => true,
        Kind::ENDPOINT_SLICE => object["addressType"] == "IPv4" && service_of(object).is_some(),
        Kind::POD => host_ports(object).next().is_some(),
        _ => false,
    }
}

fn service_of(slice: &Stored) -> Option<Key> {
    let name = slice.labels()["kubernetes.io/service-name"].as_str()?;
    (slice.key.kind == Kind::ENDPOINT_SLICE).then(|| slice.key.sibling(Kind::SERVICE, name))
}
