//! Which kinds a cluster serves.

use rustc_hash::{FxHashMap, FxHashSet};
use skeg_model::{Object, Str, Value};

use crate::api::{Api, ApiError, Resource};

const AGGREGATED: &str = "application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList,\
    application/json;g=apidiscovery.k8s.io;v=v2beta1;as=APIGroupDiscoveryList,application/json";

#[derive(Clone, Default)]
pub(crate) struct Discovery {
    /// By group and kind, the preferred version first.
    kinds: FxHashMap<(Str, Str), Vec<Served>>,
    /// Groups whose own server does not answer.
    unavailable: FxHashSet<Str>,
}

#[derive(Clone)]
pub(crate) struct Served {
    pub resource: Resource,
    pub namespaced: bool,
}

impl Discovery {
    pub(crate) async fn fetch(api: &Api) -> Result<Self, ApiError> {
        let (core, others) = futures::try_join!(api.get_as("/api", AGGREGATED), api.get_as("/apis", AGGREGATED))?;
        let mut discovery = Self::default();
        for list in [core, others] {
            if list["kind"] != "APIGroupDiscoveryList" {
                let message = "it offers no aggregated discovery, which Kubernetes has had since 1.27";
                return Err(ApiError::Malformed(message.to_owned()));
            }
            list["items"].items().iter().for_each(|group| discovery.add_group(group));
        }
        Ok(discovery)
    }

    /// Makes the kind of a CRD known as it will be once the CRD is applied.
    pub(crate) fn define(&mut self, definition: &Object) {
        let spec = &definition["spec"];
        let (group, plural) = (spec["group"].text(), spec["names"]["plural"].text());
        let versions = spec["versions"].items().iter().filter(|version| version["served"].is_true());
        let served = versions.map(|version| Served {
            resource: Resource::new(group, version["name"].text(), plural),
            namespaced: spec["scope"] != "Cluster",
        });
        self.kinds.insert((group.into(), spec["names"]["kind"].text().into()), served.collect());
    }

    pub(crate) fn versions(&self, group: &str, kind: &str) -> &[Served] {
        self.kinds.get(&(group.into(), kind.into())).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn kinds(&self) -> impl Iterator<Item = (&Str, &[Served])> {
        self.kinds.iter().map(|((_, kind), served)| (kind, served.as_slice()))
    }

    /// The `apiVersion`s under which a kind of this name is served, in any group.
    pub(crate) fn homes(&self, kind: &str) -> Vec<String> {
        let served = self.kinds.iter().filter(|((_, known), _)| known == kind).flat_map(|(_, served)| served);
        let mut homes: Vec<_> = served
            .map(|Served { resource, .. }| format!("{}/{}", resource.group, resource.version))
            .map(|home| home.trim_start_matches('/').to_owned())
            .collect();
        homes.sort();
        homes
    }

    pub(crate) fn is_unavailable(&self, group: &str) -> bool {
        self.unavailable.contains(group)
    }

    fn add_group(&mut self, listed: &Value) {
        let group = listed["metadata"]["name"].text();
        for version in listed["versions"].items() {
            if version["freshness"] == "Stale" {
                self.unavailable.insert(group.into());
            }
            for resource in version["resources"].items() {
                let kind = resource["responseKind"]["kind"].text();
                self.kinds.entry((group.into(), kind.into())).or_default().push(Served {
                    resource: Resource::new(group, version["version"].text(), resource["resource"].text()),
                    namespaced: resource["scope"] == "Namespaced",
                });
            }
        }
    }
}
