//! What a fresh cluster has.

use skeg_model::{Object, map};

use super::{Cluster, WriteOptions};

const NAMESPACES: [&str; 4] = ["default", "kube-node-lease", "kube-public", "kube-system"];
const PRIORITIES: [(&str, i64); 2] =
    [("system-cluster-critical", 2_000_000_000), ("system-node-critical", 2_000_001_000)];

impl Cluster {
    /// Creates the namespaces, priority classes and Service that Kubernetes starts with, unless they are there.
    pub fn bootstrap(&mut self) {
        let named = |name| map! { "name" => name };
        let namespaces = NAMESPACES.map(|name| Object::new("v1", "Namespace", map! { "metadata" => named(name) }));
        let priorities = PRIORITIES.map(|(name, value)| {
            Object::new("scheduling.k8s.io/v1", "PriorityClass", map! { "metadata" => named(name), "value" => value })
        });
        let service = self.is_served().then(api_service);
        for object in namespaces.iter().chain(&priorities).chain(&service) {
            // The only refusal is that it exists.
            _ = self.create(object, &WriteOptions::default());
        }
        if self.settings.is_served {
            self.add_default_roles();
        }
    }
}

fn api_service() -> Object {
    let labels = map! { "component" => "apiserver", "provider" => "kubernetes" };
    let metadata = map! { "name" => "kubernetes", "namespace" => "default", "labels" => labels };
    let ports = vec![map! { "name" => "https", "port" => 443 }.into()];
    let spec = map! { "clusterIP" => "10.96.0.1", "ports" => ports };
    Object::new("v1", "Service", map! { "metadata" => metadata, "spec" => spec })
}
