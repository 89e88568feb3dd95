//! What every namespace has, and emptying one that is deleted.

use skeg_model::{Object, Value, map};

use super::Controller;
use crate::queue::{Next, Queue};
use crate::{Change, Cluster, Key, Kind, WriteOptions};

const FINALIZER: &str = "kubernetes";
const DEFAULT_ACCOUNT: &str = "default";
const ROOT_CA: &str = "kube-root-ca.crt";

#[derive(Clone, Debug, Default)]
pub(crate) struct Namespaces;

impl Controller for Namespaces {
    fn observe(&mut self, change: &Change, cluster: &Cluster, queue: &mut Queue) {
        let key = &change.entry().key;
        if key.kind == Kind::NAMESPACE {
            queue.push(key.clone());
        } else if (matches!(change, Change::Deleted(_)) || key.name == ROOT_CA) && !key.namespace.is_empty() {
            let namespace = Key::global(Kind::NAMESPACE, key.namespace.clone());
            let is_terminating = cluster.store().get(&namespace).is_some_and(|it| it.is_terminating);
            if is_terminating || [DEFAULT_ACCOUNT, ROOT_CA].contains(&key.name.as_str()) {
                queue.push(namespace);
            }
        }
    }

    fn reconcile(&mut self, key: &Key, cluster: &mut Cluster) -> Next {
        match cluster.store().get(key) {
            None => Next::OnChange,
            Some(namespace) if namespace.is_terminating => empty(key, cluster),
            Some(_) => furnish(key, cluster),
        }
    }
}

fn furnish(namespace: &Key, cluster: &mut Cluster) -> Next {
    let (mut next, certificate) = (Next::OnChange, cluster.settings().root_certificate.clone());
    for (kind, name) in [(Kind::SERVICE_ACCOUNT, DEFAULT_ACCOUNT), (Kind::CONFIG_MAP, ROOT_CA)] {
        if cluster.store().get(&Key::new(kind, namespace.name.clone(), name)).is_some() {
            continue;
        }
        let metadata = map! { "name" => name, "namespace" => &namespace.name };
        let mut object = Object::new("v1", &cluster.kinds()[kind].kind, map! { "metadata" => metadata });
        if kind == Kind::CONFIG_MAP {
            object["data"]["ca.crt"] = (&certificate).into();
        }
        if cluster.create(&object, &WriteOptions::default()).is_err() {
            next = Next::Retry(None);
        }
    }
    if cluster.is_served() {
        let key = Key::new(Kind::CONFIG_MAP, namespace.name.clone(), ROOT_CA);
        cluster.modify(&key, |it| it["data"] = map! { "ca.crt" => certificate }.into());
    }
    next
}

/// Pods go first, so that none runs without the policies that confine it.
fn empty(namespace: &Key, cluster: &mut Cluster) -> Next {
    let others = cluster.kinds().iter().filter(|(_, info)| info.namespaced).map(|(kind, _)| kind).collect();
    for kinds in [vec![Kind::POD], others] {
        let contents = |cluster: &Cluster| -> Vec<_> {
            kinds.iter().flat_map(|&kind| cluster.store().in_namespace(kind, &namespace.name)).cloned().collect()
        };
        for entry in contents(cluster).iter().filter(|entry| !entry.is_terminating) {
            cluster.discard(&entry.key);
        }
        if !contents(cluster).is_empty() {
            return Next::OnChange;
        }
    }
    cluster
        .modify(namespace, |namespace: &mut Value| namespace["spec"].remove_item("finalizers", |it| *it == FINALIZER));
    Next::OnChange
}
