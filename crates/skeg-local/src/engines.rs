//! The engine on the real clock: new, or taken up from its stored objects.

use std::time::Duration;

use skeg_engine::{Behaviour, Engine, RealNode, Settings, Simulation, Time};
use skeg_model::{Object, map};
use skeg_rehearse::Snapshot;

use crate::identity::Identity;
use crate::{Error, Nodes, Store};

const NODE_NAME: &str = "skeg";

pub(crate) fn wall_clock() -> Time {
    Time::from_millis(jiff::Timestamp::now().as_millisecond())
}

/// A new cluster. A simulated one has what a cluster file has, or else one node and a storage class.
pub(crate) fn create(file: Option<Snapshot>, identity: &Identity) -> Result<Simulation, Error> {
    if identity.nodes == Nodes::Real {
        return empty(identity, None);
    }
    let snapshot = file.unwrap_or_else(|| Snapshot { objects: vec![node(), storage()], ..Snapshot::default() });
    Ok(skeg_rehearse::furnish(empty(identity, None)?, snapshot)?)
}

pub(crate) fn resume(store: &Store, identity: &Identity, real_node: Option<RealNode>) -> Result<Simulation, Error> {
    let objects = store.objects().values().map(|object| Object::try_from(object.clone()));
    let objects = objects.collect::<Result<_, _>>().map_err(Error::system("read a stored object"))?;
    let mut simulation = empty(identity, real_node)?;
    simulation.resume(objects, store.version());
    Ok(simulation)
}

fn empty(identity: &Identity, real_node: Option<RealNode>) -> Result<Simulation, Error> {
    let seed = getrandom::u64().map_err(Error::system("get random numbers"))?;
    let root_certificate = identity.authority.as_str().into();
    let settings = Settings { seed, is_served: true, root_certificate, real_node, ..Settings::default() };
    let mut simulation = Simulation::new(Engine::new(wall_clock(), settings));
    simulation.behaviour = Behaviour {
        start: Duration::ZERO,
        stop: Some(Duration::ZERO),
        init: Duration::ZERO,
        job: Some(Duration::from_secs(1)),
        ..Behaviour::default()
    };
    Ok(simulation)
}

/// The engine adds what a kubelet would say of it.
fn node() -> Object {
    let room = map! { "cpu" => "1000", "memory" => "4Ti", "ephemeral-storage" => "100Ti", "pods" => "10000" };
    let status = map! { "allocatable" => room };
    Object::new("v1", "Node", map! { "metadata" => map! { "name" => NODE_NAME }, "status" => status })
}

fn storage() -> Object {
    let annotations = map! { "storageclass.kubernetes.io/is-default-class" => "true" };
    let metadata = map! { "name" => "standard", "annotations" => annotations };
    let fields = map! { "metadata" => metadata, "provisioner" => "skeg.dev/simulated" };
    Object::new("storage.k8s.io/v1", "StorageClass", fields)
}
