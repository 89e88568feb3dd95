//! Objects for tests, those on real namespaces included.

use std::fmt::Write;

use skeg_engine::{Change, Engine, Entry, Settings, Time};
use skeg_model::Object;

/// Stores objects as they are given, with no defaults and no controllers.
pub(crate) struct Objects(Engine);

impl Objects {
    pub(crate) fn new() -> Self {
        Self(Engine::new(Time::default(), Settings::default()))
    }

    pub(crate) fn put(&mut self, yaml: &str) -> Change {
        let value = skeg_yaml::read(yaml, 0..yaml.len()).remove(0).value.unwrap();
        let object = Object::try_from(value).unwrap();
        let old = self.0.cluster.get(&self.0.cluster.key_of(&object).unwrap());
        let new = self.0.cluster.restore(object).unwrap();
        if let Ok(old) = old { Change::Modified { old, new } } else { Change::Added(new) }
    }

    pub(crate) fn entry(&mut self, yaml: &str) -> Entry {
        self.put(yaml).entry().clone()
    }
}

pub(crate) fn service(name: &str, spec: &str) -> String {
    format!("{{apiVersion: v1, kind: Service, metadata: {{name: {name}, namespace: shop}}, spec: {{{spec}}}}}")
}

/// `name` is the Service's, and may go on after a dot. Each endpoint is an address, and may go on after a comma.
pub(crate) fn slice(name: &str, ports: &str, endpoints: &[impl AsRef<str>]) -> String {
    let mut list = String::new();
    for endpoint in endpoints {
        let (address, rest) = endpoint.as_ref().split_once(',').unwrap_or((endpoint.as_ref(), ""));
        write!(list, "{{addresses: [{address}], {rest}}}, ").unwrap();
    }
    let labels = format!("{{kubernetes.io/service-name: {}}}", name.split('.').next().unwrap());
    format!(
        "{{apiVersion: discovery.k8s.io/v1, kind: EndpointSlice, addressType: IPv4, \
          metadata: {{name: {name}, namespace: shop, labels: {labels}}}, ports: [{ports}], endpoints: [{list}]}}"
    )
}

pub(crate) fn pod(name: &str, spec: &str, status: &str) -> String {
    let metadata = format!("{{name: {name}, namespace: shop}}");
    format!("{{apiVersion: v1, kind: Pod, metadata: {metadata}, spec: {{{spec}}}, status: {{{status}}}}}")
}
