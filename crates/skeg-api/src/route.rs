//! The kind and the object that an address names.

use std::sync::Arc;

use skeg_engine::{Cluster, Definition, Key, Kind, Refusal};
use skeg_model::{Object, Str, Value};

use crate::call::Address;
use crate::convert::Conversion;

#[derive(Clone)]
pub(crate) struct Route {
    /// With no name for a collection, and with no namespace for one that spans them.
    pub key: Key,
    pub api_version: Str,
    pub kind: Str,
    pub subresource: Str,
    /// Where the kind is stored in another form than this version has.
    pub conversion: Option<Conversion>,
    version: Str,
    definition: Option<Arc<Definition>>,
}

impl Route {
    pub(crate) fn new(address: &Address, is_collection: bool, cluster: &Cluster) -> Result<Self, Refusal> {
        let Address { group, version, plural, subresource, .. } = address;
        let (kind, info) = (cluster.kinds().iter())
            .find(|(_, info)| info.plural == *plural && info.group == *group && info.versions.contains(version))
            .ok_or_else(Refusal::unserved)?;
        // A namespace is in no other, or a right within one would reach them all.
        let is_itself = kind == Kind::NAMESPACE && !is_collection && address.name == address.namespace;
        let namespace = if is_itself { "" } else { &address.namespace };
        let name = if is_collection { "" } else { &address.name };
        let is_in_scope = if info.namespaced { name.is_empty() || !namespace.is_empty() } else { namespace.is_empty() };
        if !is_in_scope || (address.has_more && subresource != "proxy") {
            return Err(Refusal::unserved());
        }
        let api_version = address.api_version();
        let conversion = Conversion::of(&api_version, &info.kind);
        let key = Key::new(conversion.map_or(kind, Conversion::stored_kind), namespace, name);
        let definition = cluster.definition(kind);
        let is_declared = |it: &Arc<Definition>| !it.version(version)["subresources"][subresource.as_str()].is_null();
        if !subresource.is_empty() && !definition.as_ref().is_none_or(is_declared) {
            return Err(Refusal::unserved());
        }
        let (kind, version, subresource) = (info.kind.clone(), version.clone(), subresource.clone());
        Ok(Self { key, api_version, kind, subresource, conversion, version, definition })
    }

    /// What the CRD says of the version that was asked for. Null if there is no CRD.
    pub(crate) fn custom_version(&self) -> &Value {
        self.definition.as_ref().map_or(&Value::Null, |definition| definition.version(&self.version))
    }

    /// None unless a CRD names it.
    pub(crate) fn list_kind(&self) -> Option<&str> {
        self.definition.as_ref()?.list_kind()
    }

    /// A stored object, in the version that was asked for.
    pub(crate) fn view(&self, object: &Object) -> Value {
        let mut object = object.clone();
        if let Some(definition) = &self.definition {
            definition.convert(&mut object, &self.version);
        }
        let mut view = match self.conversion {
            Some(conversion) => conversion.show(&object),
            None => object.into_value(),
        };
        if view["apiVersion"] != self.api_version.as_str() {
            view["apiVersion"] = (&self.api_version).into();
        }
        view
    }
}
