use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, PercentEncode, utf8_percent_encode};
use skeg_model::Str;

use crate::marks::RECORD_TYPE;

/// A kind's place in the API.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Resource {
    pub group: Str,
    pub version: Str,
    pub plural: Str,
}

/// What one list or watch covers.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Scope {
    pub resource: Resource,
    /// Empty for a kind that is in no namespace.
    pub namespace: Str,
    pub filter: Filter,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Filter {
    All,
    Name(Str),
    /// By a label selector.
    Labels(Str),
    /// Events of the type `Warning`.
    Warnings,
    /// Pods that have neither succeeded nor failed.
    Unended,
}

impl Resource {
    pub(crate) fn new(group: &str, version: &str, plural: &str) -> Self {
        Self { group: group.into(), version: version.into(), plural: plural.into() }
    }
}

impl Scope {
    pub(crate) fn all(resource: Resource, namespace: &str) -> Self {
        Self { resource, namespace: namespace.into(), filter: Filter::All }
    }

    pub(crate) fn pods(namespace: &str) -> Self {
        Self::all(Resource::new("", "v1", "pods"), namespace)
    }

    pub(crate) fn secrets(namespace: &str) -> Self {
        Self::all(Resource::new("", "v1", "secrets"), namespace)
    }

    pub(crate) fn with(&self, filter: Filter) -> Self {
        Self { filter, ..self.clone() }
    }

    pub(crate) fn path(&self) -> String {
        let Resource { group, version, plural } = &self.resource;
        let root = if group.is_empty() { "/api".to_owned() } else { format!("/apis/{}", escape(group)) };
        let (version, plural) = (escape(version), escape(plural));
        match self.namespace.as_str() {
            "" => format!("{root}/{version}/{plural}"),
            namespace => format!("{root}/{version}/namespaces/{}/{plural}", escape(namespace)),
        }
    }

    pub(crate) fn object_path(&self, name: &str) -> String {
        format!("{}/{}", self.path(), escape(name))
    }

    /// The address of a list or watch, with `query`.
    pub(super) fn url(&self, query: &str) -> String {
        let selector = match &self.filter {
            // The history of releases is large, and no part of any bundle.
            Filter::All if self.resource == Self::secrets("").resource => format!("type!={RECORD_TYPE}"),
            Filter::All => return format!("{}?{query}", self.path()),
            Filter::Labels(labels) => return format!("{}?{query}&labelSelector={}", self.path(), escape(labels)),
            Filter::Name(name) => {
                format!("metadata.name={}", name.replace("\\", "\\\\").replace(",", "\\,").replace("=", "\\="))
            }
            Filter::Unended => "status.phase!=Succeeded,status.phase!=Failed".to_owned(),
            Filter::Warnings => "type=Warning".to_owned(),
        };
        format!("{}?{query}&fieldSelector={}", self.path(), escape(&selector))
    }
}

pub(super) fn escape(text: &str) -> PercentEncode<'_> {
    const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_');
    utf8_percent_encode(text, RESERVED)
}
