//! The kind and the object that an address names.

use skeg_engine::{Key, Kind, Kinds, Refusal};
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
}

impl Route {
    pub(crate) fn new(address: &Address, is_collection: bool, kinds: &Kinds) -> Result<Self, Refusal> {
        let Address { group, version, plural, subresource, .. } = address;
        let (kind, info) = (kinds.iter())
            .find(|(_, info)| info.plural == *plural && info.group == *group && info.versions.contains(version))
            .ok_or_else(Refusal::unserved)?;
        let namespace = if kind == Kind::NAMESPACE { "" } else { &address.namespace };
        let name = if is_collection { "" } else { &address.name };
        let is_in_scope = if info.namespaced { name.is_empty() || !namespace.is_empty() } else { namespace.is_empty() };
        if !is_in_scope || (address.has_more && subresource != "proxy") {
            return Err(Refusal::unserved());
        }
        let api_version = address.api_version();
        let conversion = Conversion::of(&api_version, &info.kind);
        let key = Key::new(conversion.map_or(kind, Conversion::stored_kind), namespace, name);
        Ok(Self { key, api_version, kind: info.kind.clone(), subresource: subresource.clone(), conversion })
    }

    /// A stored object, in the version that was asked for. A custom object is the same in every version.
    pub(crate) fn view(&self, object: &Object) -> Value {
        let mut view = self.conversion.map_or_else(|| object.clone().into_value(), |it| it.show(object));
        if view["apiVersion"] != self.api_version.as_str() {
            view["apiVersion"] = (&self.api_version).into();
        }
        view
    }
}
