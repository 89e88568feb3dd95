//! What a URL names.

use std::str::FromStr;

use percent_encoding::percent_decode_str;
use rustc_hash::FxHashMap;
use skeg_engine::{Key, Kinds, Refusal};
use skeg_model::{Object, Str, Value};

use crate::reply::Failure;

pub(crate) struct Route {
    /// With no name for a collection, and with no namespace for one that spans them.
    pub key: Key,
    pub api_version: Str,
    pub subresource: Str,
}

pub(crate) struct Query(FxHashMap<String, String>);

impl Route {
    pub(crate) fn parse(path: &str, kinds: &Kinds) -> Result<Self, Refusal> {
        let decoded: Vec<_> =
            path.trim_matches('/').split('/').map(|it| percent_decode_str(it).decode_utf8_lossy()).collect();
        let segments: Vec<&str> = decoded.iter().map(AsRef::as_ref).collect();
        let (group, version, rest) = match &segments[..] {
            ["api", version, rest @ ..] => ("", *version, rest),
            ["apis", group, version, rest @ ..] => (*group, *version, rest),
            _ => return Err(Refusal::unserved()),
        };
        let (namespace, rest) = match rest {
            ["namespaces", namespace, inner @ ..] if !matches!(inner, [] | ["status" | "finalize"]) => {
                (*namespace, inner)
            }
            _ => ("", rest),
        };
        let [plural, name, subresource, excess] = std::array::from_fn(|at| rest.get(at).copied().unwrap_or_default());
        let found = kinds.iter().find(|(_, info)| info.plural == plural && info.group == group);
        let served = found.filter(|(_, info)| {
            let is_in_scope =
                if info.namespaced { name.is_empty() || !namespace.is_empty() } else { namespace.is_empty() };
            is_in_scope && excess.is_empty() && info.versions.iter().any(|served| served == version)
        });
        Ok(Self {
            key: Key::new(served.ok_or_else(Refusal::unserved)?.0, namespace, name),
            api_version: if group.is_empty() { version.into() } else { format!("{group}/{version}").into() },
            subresource: subresource.into(),
        })
    }

    /// A custom object is the same in every version. A built-in one is not converted, and says which version it is in.
    pub(crate) fn view(&self, object: &Object) -> Value {
        let mut view = object.clone().into_value();
        if self.key.kind.is_custom() && object.api_version() != self.api_version {
            view["apiVersion"] = (&self.api_version).into();
        }
        view
    }
}

impl Query {
    pub(crate) fn parse(text: &str) -> Self {
        Self(form_urlencoded::parse(text.as_bytes()).into_owned().collect())
    }

    pub(crate) fn text(&self, name: &str) -> &str {
        self.0.get(name).map_or("", String::as_str)
    }

    pub(crate) fn flag(&self, name: &str) -> bool {
        !matches!(self.text(name), "" | "0" | "false")
    }

    pub(crate) fn number<T: FromStr>(&self, name: &str) -> Result<Option<T>, Failure> {
        let parse =
            |text: &str| text.parse().map_err(|_| Failure::bad_request(format!("{name}: {text:?} is not a number")));
        Some(self.text(name)).filter(|text| !text.is_empty()).map(parse).transpose()
    }
}
