//! A node attaches no more volumes of a CSI driver than its `CSINode` allows.

use rustc_hash::FxHashMap;

use super::{Attempt, Claims, Node, Objection, Prepared, Resident, Rule};
use crate::controllers::storage::{class_of, volume_of};
use crate::scheduler::census;
use crate::{Key, Kind, Store};

struct AttachLimits<'a> {
    store: &'a Store,
    /// Each claim with its driver.
    wanted: Vec<(&'a Key, &'a str)>,
    /// The change in each claim's number of users.
    supposed: FxHashMap<Key, i64>,
}

pub(super) fn prepare<'a>(attempt: &Attempt<'a>, claims: &Claims<'a>) -> Prepared<'a> {
    let store = attempt.store;
    let wanted: Vec<_> = claims.all.iter().filter_map(|it| Some((&it.key, driver_of(&it.key, store)?))).collect();
    (!wanted.is_empty()).then(|| Box::new(AttachLimits { store, wanted, supposed: FxHashMap::default() }) as _)
}

impl AttachLimits<'_> {
    fn exceeds(&self, node: &Node, driver: &str, limit: usize) -> bool {
        let present = || node.residents.iter().flat_map(|resident| &resident.footprint.claims);
        if present().count() + self.supposed.len() + self.wanted.len() <= limit {
            return false;
        }
        let mut users = self.supposed.clone();
        present().for_each(|claim| census::add(&mut users, claim, 1));
        let new = self.wanted.iter().filter(|(claim, its)| *its == driver && !users.contains_key(claim)).count();
        new > 0 && new + users.keys().filter(|claim| driver_of(claim, self.store) == Some(driver)).count() > limit
    }
}

impl<'a> Rule<'a> for AttachLimits<'a> {
    fn object(&self, node: &Node, objections: &mut Vec<Objection<'a>>) {
        let Some(drivers) = self.store.get(&Key::global(Kind::CSI_NODE, node.name.clone())) else { return };
        let is_full = drivers["spec"]["drivers"].items().iter().any(|driver| {
            let limit = driver["allocatable"]["count"].as_int().and_then(|count| count.try_into().ok());
            limit.is_some_and(|limit| self.exceeds(node, driver["name"].text(), limit))
        });
        objections.extend(is_full.then_some(Objection::curable("node(s) exceed max volume count")));
    }

    fn suppose(&mut self, _: &Node, other: &Resident, change: i64) {
        other.footprint.claims.iter().for_each(|claim| census::add(&mut self.supposed, claim, change));
    }
}

fn driver_of<'a>(claim: &Key, store: &'a Store) -> Option<&'a str> {
    let claim = store.get(claim)?;
    match volume_of(claim, store) {
        Some(volume) => volume["spec"]["csi"]["driver"].as_str(),
        None => class_of(claim, store)?["provisioner"].as_str(),
    }
}
