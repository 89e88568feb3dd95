//! The endpoints of each Service, whole and in slices.

mod index;
mod slices;
mod targets;

use rustc_hash::FxHashMap;
use skeg_model::{Object, Str, Value, map};

use self::index::Index;
use self::targets::Target;
use super::Controller;
use crate::queue::{Next, Queue};
use crate::{Change, Cluster, Entry, Key, Kind, Refusal, Stored, WriteOptions};

const SERVICE_NAME: &str = "kubernetes.io/service-name";
const SKIP_MIRROR: &str = "endpointslice.kubernetes.io/skip-mirror";
/// An Endpoints object is cut off here. Slices have them all.
const MOST_ADDRESSES: usize = 1000;

/// By namespace.
#[derive(Clone, Debug, Default)]
pub(crate) struct Endpoints(FxHashMap<Str, Index>);

impl Controller for Endpoints {
    fn observe(&mut self, change: &Change, cluster: &Cluster, queue: &mut Queue) {
        if !cluster.is_served() {
            return;
        }
        let key = &change.entry().key;
        let service = |name: &str| key.sibling(Kind::SERVICE, name);
        let if_there = |name: &str| Some(service(name)).filter(|service| cluster.store().get(service).is_some());
        match key.kind {
            Kind::POD => {
                for (pod, is_there) in sides(change).filter(|(pod, _)| is_reachable(pod)) {
                    self.with_index(key, |index| {
                        index.set_pod(pod, is_there);
                        queue.extend(index.services_of(pod).map(|name| service(name)));
                    });
                }
            }
            Kind::SERVICE => {
                self.with_index(key, |index| sides(change).for_each(|(it, is_there)| index.set_service(it, is_there)));
                queue.push(key.clone());
            }
            Kind::ENDPOINTS => queue.extend(if_there(&key.name)),
            Kind::ENDPOINT_SLICE => {
                queue.extend(change.before().and_then(|it| if_there(it.labels()[SERVICE_NAME].text())));
            }
            _ => {}
        }
    }

    fn reconcile(&mut self, key: &Key, cluster: &mut Cluster) -> Next {
        let Some(service) = cluster.store().get(key).cloned() else {
            cluster.discard(&key.sibling(Kind::ENDPOINTS, key.name.clone()));
            return Next::OnChange;
        };
        if service.is_terminating {
            return Next::OnChange;
        }
        self.publish(&service, cluster).map_or(Next::Retry(None), |()| Next::OnChange)
    }
}

impl Endpoints {
    fn with_index(&mut self, key: &Key, change: impl FnOnce(&mut Index)) {
        let index = self.0.entry(key.namespace.clone()).or_default();
        change(index);
        if index.is_empty() {
            self.0.remove(&key.namespace);
        }
    }

    /// A Service that stops selecting keeps its Endpoints, which are from then on mirrored.
    fn publish(&self, service: &Stored, cluster: &mut Cluster) -> Result<(), Refusal> {
        let is_external = service["spec"]["type"] == "ExternalName";
        let selects = !is_external && !service["spec"]["selector"].entries().is_empty();
        let mut labels = service.labels().clone();
        if service["spec"]["clusterIP"] == "None" {
            labels["service.kubernetes.io/headless"] = "".into();
        }
        let key = service.key.sibling(Kind::ENDPOINTS, service.key.name.clone());
        if let Some(endpoints) = cluster.store().get(&key).filter(|it| !it.is_terminating).cloned() {
            let is_mirrored = !selects && !is_external && endpoints.labels()[SKIP_MIRROR] != "true";
            let groups = if is_mirrored { targets::mirror(&endpoints) } else { Vec::new() };
            slices::write(&endpoints, endpoints.labels(), "endpointslicemirroring", groups, cluster)?;
        }
        let Some(index) = self.0.get(&key.namespace).filter(|_| selects) else {
            return slices::write(service, &labels, "endpointslice", Vec::new(), cluster);
        };
        let pods = index.pods_of(service, cluster.store());
        let targets: Vec<_> = pods.iter().map(|pod| Target::new(pod, service)).collect();
        slices::write(service, &labels, "endpointslice", targets::groups(&targets, cluster.store()), cluster)?;
        write_endpoints(&key, labels, &targets, cluster)
    }
}

fn write_endpoints(key: &Key, mut labels: Value, targets: &[Target], cluster: &mut Cluster) -> Result<(), Refusal> {
    const OVER_CAPACITY: &str = "endpoints.kubernetes.io/over-capacity";
    labels["endpoints.kubernetes.io/managed-by"] = "endpoint-controller".into();
    let mut listed: Vec<_> = targets.iter().filter(|target| target.is_listed()).collect();
    let is_cut = listed.len() > MOST_ADDRESSES;
    listed.sort_by_key(|target| !target.is_ready());
    listed.truncate(MOST_ADDRESSES);
    let fill = |endpoints: &mut Value| {
        endpoints.remove("subsets");
        targets::subsets(&listed).for_each(|subset| endpoints.push_item("subsets", subset));
        let metadata = &mut endpoints["metadata"];
        metadata["labels"] = labels.clone();
        if is_cut {
            metadata["annotations"][OVER_CAPACITY] = "truncated".into();
        } else if let Some(annotations) = metadata.get_mut("annotations") {
            annotations.remove(OVER_CAPACITY);
        }
    };
    if cluster.modify(key, fill).is_none() {
        let metadata = map! { "name" => &key.name, "namespace" => &key.namespace };
        let mut endpoints = Object::new("v1", "Endpoints", map! { "metadata" => metadata });
        fill(&mut endpoints);
        cluster.create(&endpoints, &WriteOptions::default())?;
    }
    Ok(())
}

/// The state that has gone, and then the one that is there.
fn sides(change: &Change) -> impl Iterator<Item = (&Entry, bool)> {
    change.before().map(|it| (it, false)).into_iter().chain(change.after().map(|it| (it, true)))
}

fn is_reachable(pod: &Stored) -> bool {
    !pod.pod.phase.has_ended() && !pod["status"]["podIP"].is_null()
}
