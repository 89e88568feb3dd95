//! Reading a cluster at large, for those who are not deploying to it.

use skeg_model::{Object, Str, Value, schema};

use super::{Api, ApiError, Filter, Resource, Scope};
use crate::discovery::Discovery;

#[derive(Clone, Copy, Debug)]
pub enum Selection {
    All,
    /// Pods that have neither succeeded nor failed.
    UnendedPods,
}

#[derive(Clone, Debug)]
pub struct ServedKind {
    pub group: Str,
    pub kind: Str,
    pub plural: Str,
    pub namespaced: bool,
    /// The preferred one first.
    pub versions: Vec<Str>,
}

impl Api {
    /// Shows `visit` each object of a kind, holding one page at a time. An empty `namespace` stands for all. A kind
    /// that is not served has no objects.
    pub async fn each(
        &self,
        kind: &schema::Resource,
        namespace: &str,
        selection: Selection,
        mut visit: impl FnMut(Object),
    ) -> Result<(), ApiError> {
        let filter = match selection {
            Selection::All => Filter::All,
            Selection::UnendedPods => Filter::Unended,
        };
        let scope = Scope { filter, ..scope(kind, namespace) };
        let listed = self.pages(&scope, super::JSON, |item| typed(kind, item).into_iter().for_each(&mut visit)).await;
        super::unless_absent(listed).map(drop)
    }

    pub async fn find(&self, kind: &schema::Resource, namespace: &str, name: &str) -> Result<Option<Object>, ApiError> {
        Ok(self.get(&scope(kind, namespace), name).await?.and_then(|found| typed(kind, &found)))
    }

    /// In the order of their groups and names.
    pub async fn kinds(&self) -> Result<Vec<ServedKind>, ApiError> {
        let discovery = Discovery::fetch(self).await?;
        let kinds = discovery.kinds().filter_map(|(kind, served)| {
            let preferred = served.first()?;
            Some(ServedKind {
                group: preferred.resource.group.clone(),
                kind: kind.clone(),
                plural: preferred.resource.plural.clone(),
                namespaced: preferred.namespaced,
                versions: served.iter().map(|it| it.resource.version.clone()).collect(),
            })
        });
        let mut kinds: Vec<_> = kinds.collect();
        kinds.sort_by(|one, other| (&one.group, &one.kind).cmp(&(&other.group, &other.kind)));
        Ok(kinds)
    }
}

fn scope(kind: &schema::Resource, namespace: &str) -> Scope {
    Scope::all(Resource::new(kind.group, kind.version, kind.plural), namespace)
}

/// The items of a list do not say what they are.
fn typed(kind: &schema::Resource, item: &Value) -> Option<Object> {
    Some(Object::new(&kind.api_version(), kind.kind, item.as_map()?.clone()))
}
