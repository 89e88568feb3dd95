//! The objects that describe the node: its Node, its storage class, and the endpoints of the API.

use skeg_engine::{Cluster, Key, Kind, Refusal, WriteOptions};
use skeg_model::{Map, Object, Quantity, Value, map};

use crate::network::NODE_ADDRESS;
use crate::node::API_PORT;
use crate::{NAME, Node};

const MANAGER: &str = "skeg-node";
const MOST_PODS: u32 = 500;

impl Node {
    /// At each start, since the machine and the settings may have changed.
    pub fn register(&self, cluster: &mut Cluster) -> Result<(), Refusal> {
        let key = Key::global(Kind::NODE, NAME);
        let storage = cluster.store().get(&key).is_none().then(storage_class);
        let options = WriteOptions { manager: MANAGER.into(), force: true, ..WriteOptions::default() };
        for object in [self.object()].into_iter().chain(api_endpoints()).chain(storage) {
            cluster.apply(&cluster.key_of(&object)?, &object, &options)?;
        }
        let (capacity, system) = (self.capacity(), rustix::system::uname());
        let addresses = [("InternalIP", NODE_ADDRESS.to_string()), ("Hostname", NAME.to_owned())];
        cluster.modify(&key, |node| {
            let status = &mut node["status"];
            (status["allocatable"], status["capacity"]) = (capacity.clone().into(), capacity.into());
            status["addresses"] = Value::from_iter(addresses.map(|(of, it)| map! { "type" => of, "address" => it }));
            status["nodeInfo"]["osImage"] = "skeg".into();
            status["nodeInfo"]["kernelVersion"] = (&*system.release().to_string_lossy()).into();
            status["nodeInfo"]["containerRuntimeVersion"] = concat!("skeg://", env!("CARGO_PKG_VERSION")).into();
        });
        Ok(())
    }

    fn object(&self) -> Object {
        let architecture = std::env::consts::ARCH.replace("x86_64", "amd64").replace("aarch64", "arm64");
        let mut labels = map! { "kubernetes.io/arch" => architecture, "kubernetes.io/hostname" => NAME, "kubernetes.io/os" => "linux" };
        self.settings.labels.iter().for_each(|(key, value)| labels.insert(key, value.as_str()));
        Object::new("v1", "Node", map! { "metadata" => map! { "name" => NAME, "labels" => labels } })
    }

    fn capacity(&self) -> Map {
        let memory = rustix::system::sysinfo();
        let disk = rustix::fs::statvfs(&self.host.layout.0).map_or(0, |disk| disk.f_blocks * disk.f_frsize);
        let mut capacity = map! {
            "cpu" => std::thread::available_parallelism().map_or(1, usize::from).to_string(),
            "ephemeral-storage" => format!("{}Ki", disk >> 10),
            "memory" => format!("{}Ki", (memory.totalram * std::ffi::c_ulong::from(memory.mem_unit)) >> 10),
            "pods" => MOST_PODS.to_string(),
        };
        self.devices.kinds().for_each(|(kind, names)| capacity.insert(kind, names.count().to_string()));
        self.settings
            .capacity
            .iter()
            .for_each(|(name, amount)| capacity.insert(name, amount.parse::<Quantity>().unwrap_or_default()));
        capacity
    }
}

fn storage_class() -> Object {
    let annotations = map! { "storageclass.kubernetes.io/is-default-class" => "true" };
    let metadata = map! { "name" => "standard", "annotations" => annotations };
    let fields = map! { "metadata" => metadata, "provisioner" => "skeg.dev/folder", "allowVolumeExpansion" => true };
    Object::new("storage.k8s.io/v1", "StorageClass", fields)
}

fn api_endpoints() -> [Object; 2] {
    let one = |item: Map| Value::from_iter([item]);
    let (address, ports) =
        (NODE_ADDRESS.to_string(), one(map! { "name" => "https", "port" => u32::from(API_PORT), "protocol" => "TCP" }));
    let metadata = |label: &str, value: &str| map! { "name" => "kubernetes", "namespace" => "default", "labels" => map! { label => value } };
    let subsets = one(map! { "addresses" => one(map! { "ip" => address.as_str() }), "ports" => &ports });
    let endpoints = one(map! { "addresses" => Value::from_iter([address]), "conditions" => map! { "ready" => true } });
    let slice = map! {
        "metadata" => metadata("kubernetes.io/service-name", "kubernetes"),
        "addressType" => "IPv4",
        "endpoints" => endpoints,
        "ports" => ports,
    };
    let older =
        map! { "metadata" => metadata("endpointslice.kubernetes.io/skip-mirror", "true"), "subsets" => subsets };
    [Object::new("discovery.k8s.io/v1", "EndpointSlice", slice), Object::new("v1", "Endpoints", older)]
}
