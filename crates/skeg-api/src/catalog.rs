//! What a cluster serves, as discovery and OpenAPI tell it. It is taken under the engine's lock, and read outside.

use std::cmp::Reverse;

use skeg_engine::{Cluster, Kind, KindInfo, version_rank};
use skeg_model::schema::{GROUPS, Resource};
use skeg_model::{Str, Value, map};

use crate::streams;

const CUSTOM_VERBS: &[&str] = &["delete", "deletecollection", "get", "list", "patch", "create", "update", "watch"];
const VIEW_VERBS: &[&str] = &["get", "patch", "update"];
/// Some of them are served where there is a machine.
const UNSERVED_SUBRESOURCES: [&str; 7] =
    ["approval", "attach", "ephemeralcontainers", "exec", "portforward", "proxy", "resize"];

/// One version of one kind.
pub(crate) struct Served {
    pub group: Str,
    pub version: Str,
    pub kind: Str,
    pub plural: Str,
    pub namespaced: bool,
    pub source: Source,
    has_machine: bool,
}

pub(crate) enum Source {
    BuiltIn(&'static Resource),
    /// Parts of a CRD's spec.
    Custom {
        names: Value,
        version: Value,
    },
}

/// A subresource, with the group, version and kind of what it takes or gives.
pub(crate) struct Part<'a> {
    pub name: &'static str,
    pub kind: [&'a str; 3],
    pub verbs: &'static [&'static str],
}

/// Sorted by group and by version, each in the order of preference, and then by name.
pub(crate) fn of(cluster: &Cluster, has_machine: bool) -> Vec<Served> {
    let versions = |(kind, info): (Kind, &KindInfo)| -> Vec<_> {
        let definition = cluster.definition_of(kind).map(|crd| &crd["spec"]);
        info.versions.iter().map(|version| Served::new(info, version, definition, has_machine)).collect()
    };
    let mut catalog: Vec<_> = cluster.kinds().iter().flat_map(versions).collect();
    catalog.sort_by_cached_key(|it| {
        let place = GROUPS.iter().position(|group| it.group == *group).unwrap_or(GROUPS.len());
        (place, it.group.clone(), Reverse(version_rank(&it.version)), it.version.clone(), it.plural.clone())
    });
    catalog
}

pub(crate) fn groups(catalog: &[Served]) -> impl Iterator<Item = &[Served]> {
    catalog.chunk_by(|a, b| a.group == b.group)
}

pub(crate) fn versions(catalog: &[Served]) -> impl Iterator<Item = &[Served]> {
    catalog.chunk_by(|a, b| a.group == b.group && a.version == b.version)
}

impl Served {
    fn new(info: &KindInfo, version: &Str, definition: Option<&Value>, has_machine: bool) -> Self {
        let source = if let Some(spec) = definition {
            let found = spec["versions"].items().iter().find(|it| it["name"] == version.as_str());
            Source::Custom { names: spec["names"].clone(), version: found.into() }
        } else if let Some(it) = Resource::versions(&info.group, &info.kind).iter().find(|it| version == it.version) {
            Source::BuiltIn(it)
        } else {
            let has = |flag: bool| flag.then(|| map! {});
            let subresources = map! { "status" => has(info.has_status), "scale" => has(info.has_scale) };
            Source::Custom { names: Value::Null, version: map! { "subresources" => subresources }.into() }
        };
        let (group, kind, plural) = (info.group.clone(), info.kind.clone(), info.plural.clone());
        Self { group, version: version.clone(), kind, plural, namespaced: info.namespaced, source, has_machine }
    }

    pub(crate) fn api_version(&self) -> String {
        if self.group.is_empty() { self.version.to_string() } else { format!("{}/{}", self.group, self.version) }
    }

    /// `api/v1` or `apis/apps/v1`.
    pub(crate) fn root(&self) -> String {
        format!("{}/{}", if self.group.is_empty() { "api" } else { "apis" }, self.api_version())
    }

    pub(crate) fn own_kind(&self) -> [&str; 3] {
        [&self.group, &self.version, &self.kind]
    }

    pub(crate) fn singular(&self) -> Str {
        match &self.source {
            Source::Custom { names, .. } if let Some(name) = names["singular"].as_str() => name.into(),
            _ => self.kind.to_ascii_lowercase(),
        }
    }

    /// Its short names, and its categories.
    pub(crate) fn aliases(&self) -> [Vec<&str>; 2] {
        match &self.source {
            Source::BuiltIn(resource) => [resource.short_names.to_vec(), resource.categories.to_vec()],
            Source::Custom { names, .. } => {
                ["shortNames", "categories"].map(|key| names[key].items().iter().map(Value::text).collect())
            }
        }
    }

    pub(crate) fn verbs(&self) -> &'static [&'static str] {
        if let Source::BuiltIn(resource) = self.source { resource.verbs } else { CUSTOM_VERBS }
    }

    pub(crate) fn parts(&self) -> Vec<Part<'_>> {
        match &self.source {
            Source::BuiltIn(resource) => (resource.subresources.iter())
                .filter(|it| {
                    !UNSERVED_SUBRESOURCES.contains(&it.name)
                        || (self.has_machine && streams::is_served(resource.plural, it.name))
                })
                .map(|it| Part { name: it.name, kind: [it.group, it.version, it.kind], verbs: it.verbs })
                .collect(),
            Source::Custom { version, .. } => [("status", self.own_kind()), ("scale", ["autoscaling", "v1", "Scale"])]
                .into_iter()
                .filter(|(name, _)| !version["subresources"][*name].is_null())
                .map(|(name, kind)| Part { name, kind, verbs: VIEW_VERBS })
                .collect(),
        }
    }
}
