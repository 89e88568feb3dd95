//! The two ways to extend the API: a CRD and an APIService.

use skeg_model::Value;

use super::{Controller, conditions};
use crate::cluster::CLEANUP_FINALIZER;
use crate::queue::{Next, Queue};
use crate::{Change, Cluster, Key, Kind, Stored};

#[derive(Clone, Debug, Default)]
pub(crate) struct Extensions;

impl Controller for Extensions {
    fn observe(&mut self, change: &Change, cluster: &Cluster, queue: &mut Queue) {
        let key = &change.entry().key;
        match (key.kind, change) {
            (Kind::CRD | Kind::API_SERVICE, _) => queue.push(key.clone()),
            (Kind::SERVICE, Change::Added(_)) => {
                let waiting = cluster.store().all(Kind::API_SERVICE).filter(|it| backend(it).as_ref() == Some(key));
                queue.extend(waiting.map(|it| it.key.clone()));
            }
            (kind, Change::Deleted(_)) if kind.is_custom() => {
                queue.extend(cluster.definition_of(kind).filter(|crd| crd.is_terminating).map(|crd| crd.key.clone()));
            }
            _ => {}
        }
    }

    fn reconcile(&mut self, key: &Key, cluster: &mut Cluster) -> Next {
        match cluster.store().get(key).cloned() {
            Some(service) if key.kind == Kind::API_SERVICE => make_available(&service, cluster),
            Some(crd) if crd.is_terminating => clean_up(&crd, cluster),
            Some(crd) => establish(&crd, cluster),
            None => {}
        }
        Next::OnChange
    }
}

fn establish(crd: &Stored, cluster: &mut Cluster) {
    let is_accepted = cluster.defined_by(crd).is_some();
    let (names, established) = if is_accepted {
        (("NoConflicts", "no conflicts found"), ("InitialNamesAccepted", "the initial names have been accepted"))
    } else {
        (("KindConflict", "the kind is already in use"), ("NotAccepted", "not all names are accepted"))
    };
    let mut status = crd["status"].clone();
    conditions::set(&mut status, "NamesAccepted", is_accepted, names, cluster.now());
    conditions::set(&mut status, "Established", is_accepted, established, cluster.now());
    if is_accepted {
        status["acceptedNames"] = crd["spec"]["names"].clone();
    }
    for version in crd["spec"]["versions"].items().iter().filter(|version| version["storage"].is_true()) {
        if !status["storedVersions"].items().contains(&version["name"]) {
            status.push_item("storedVersions", version["name"].clone());
        }
    }
    cluster.set_status(&crd.key, status);
}

fn clean_up(crd: &Stored, cluster: &mut Cluster) {
    if let Some(kind) = cluster.defined_by(crd) {
        let left: Vec<_> = cluster.store().all(kind).filter(|it| !it.is_terminating).cloned().collect();
        for object in left {
            cluster.discard(&object.key);
        }
        if cluster.store().all(kind).next().is_some() {
            let (mut status, why) =
                (crd["status"].clone(), ("InstanceDeletionInProgress", "CustomResource deletion is in progress"));
            conditions::set(&mut status, "Terminating", true, why, cluster.now());
            cluster.set_status(&crd.key, status);
            return;
        }
    }
    cluster.modify(&crd.key, |crd| crd["metadata"].remove_item("finalizers", |it| *it == CLEANUP_FINALIZER));
}

/// No request is passed on to the server behind an APIService, so it counts as available once its Service exists.
fn make_available(service: &Stored, cluster: &mut Cluster) {
    if conditions::holds(&service["status"], "Available") {
        return;
    }
    let (is_available, why) = match backend(service) {
        None => (true, ("Local", "Local APIServices are always available")),
        Some(key) if cluster.store().get(&key).is_some() => (true, ("Passed", "all checks passed")),
        Some(_) => (false, ("ServiceNotFound", "its service is not present")),
    };
    let now = cluster.now();
    cluster.modify(&service.key, |it| _ = conditions::set(&mut it["status"], "Available", is_available, why, now));
}

fn backend(service: &Value) -> Option<Key> {
    let backend = service["spec"].get("service")?;
    Some(Key::new(Kind::SERVICE, backend["namespace"].text(), backend["name"].as_str()?))
}
