//! Reads and writes that have one answer.

use http::Method;
use skeg_model::{Object, Str, Value, map};

use super::{Api, ApiError, Call, JSON, Refusal, Reply, Scope, escape, name, uid, unless_absent, version};
use crate::marks::MANAGER;

const PAGE_SIZE: usize = 500;
pub(super) const METADATA_LIST: &str =
    "application/json;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1,application/json";

#[derive(Clone, Copy, Default)]
pub(crate) struct Write {
    pub force: bool,
    pub dry_run: bool,
}

/// What becomes of the objects that a deleted one owns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cascade {
    Background,
    /// The owner stays until they have gone.
    Foreground,
    Orphan,
}

impl Api {
    pub(crate) async fn get_as(&self, path: &str, accept: &'static str) -> Result<Value, ApiError> {
        Ok(self.request(Call { accept, ..Call::get(path.to_owned()) }).await?.value)
    }

    /// At a path that is no resource.
    pub async fn document<T: serde::de::DeserializeOwned>(&self, path: &str) -> Result<T, ApiError> {
        let document = self.request(Call::get(path.to_owned())).await?.value;
        serde_json::to_value(document)
            .and_then(serde_json::from_value)
            .map_err(|it| ApiError::Malformed(it.to_string()))
    }

    pub(crate) async fn get(&self, scope: &Scope, name: &str) -> Result<Option<Value>, ApiError> {
        unless_absent(self.get_as(&scope.object_path(name), JSON).await)
    }

    /// The objects in `scope` that `keep` accepts, and the version to watch from.
    pub(crate) async fn list(
        &self,
        scope: &Scope,
        keep: impl Fn(&Value) -> bool,
    ) -> Result<(Vec<Value>, Str), ApiError> {
        let mut items = Vec::new();
        let version = self.pages(scope, JSON, |item| items.extend(keep(item).then(|| item.clone()))).await?;
        Ok((items, version))
    }

    /// The objects in `scope`, with only their metadata.
    pub(crate) async fn list_metadata(&self, scope: &Scope) -> Result<Vec<Value>, ApiError> {
        let mut items = Vec::new();
        self.pages(scope, METADATA_LIST, |item| items.push(map! { "metadata" => &item["metadata"] }.into())).await?;
        Ok(items)
    }

    /// Shows `visit` each object in `scope`, and returns the version to watch from. That is the first page's, so that a
    /// watch misses nothing even if the list has outlasted its version.
    pub(super) async fn pages(
        &self,
        scope: &Scope,
        accept: &'static str,
        mut visit: impl FnMut(&Value),
    ) -> Result<Str, ApiError> {
        let (mut token, mut first_version) = (Str::new(), None);
        loop {
            let url = scope.url(&format!("limit={PAGE_SIZE}&continue={}", escape(&token)));
            let page = match self.get_as(&url, accept).await {
                Err(ApiError::Refused(Refusal { code: 410, resume: Some(next), .. })) if token.as_str() != &*next => {
                    token = Str::from(&*next);
                    continue;
                }
                answer => answer?,
            };
            let first_version = first_version.get_or_insert_with(|| Str::from(version(&page).text()));
            page["items"].items().iter().for_each(&mut visit);
            token = page["metadata"]["continue"].text().into();
            if token.is_empty() {
                return Ok(first_version.clone());
            }
        }
    }

    pub(crate) async fn apply(&self, scope: &Scope, object: &Object, write: Write) -> Result<Reply, ApiError> {
        let url = format!("{}?{}&force={}", scope.object_path(object.name()), write.query(), write.force);
        self.request(Call::send(Method::PATCH, url, "application/apply-patch+yaml", object)).await
    }

    pub(crate) async fn merge(
        &self,
        scope: &Scope,
        name: &str,
        patch: &Value,
        write: Write,
    ) -> Result<Reply, ApiError> {
        let url = format!("{}?{}", scope.object_path(name), write.query());
        self.request(Call::send(Method::PATCH, url, "application/merge-patch+json", patch)).await
    }

    pub(crate) async fn create(&self, scope: &Scope, object: &Object, write: Write) -> Result<Reply, ApiError> {
        self.request(Call::send(Method::POST, format!("{}?{}", scope.path(), write.query()), JSON, object)).await
    }

    /// Deletes `live`, and no later object of its name. Says whether it is gone already.
    pub(crate) async fn delete(&self, scope: &Scope, live: &Value, cascade: Cascade) -> Result<bool, ApiError> {
        let options =
            map! { "propagationPolicy" => format!("{cascade:?}"), "preconditions" => map! { "uid" => uid(live) } };
        Ok(self.delete_with(scope, live, options.into()).await?.is_none_or(|reply| reply["kind"] == "Status"))
    }

    /// Does nothing if `live` has changed since it was read.
    pub(crate) async fn delete_unchanged(&self, scope: &Scope, live: &Value) -> Result<(), ApiError> {
        let preconditions = map! { "uid" => uid(live), "resourceVersion" => version(live) };
        self.delete_with(scope, live, map! { "preconditions" => preconditions }.into()).await.map(drop)
    }

    pub(crate) async fn dry_delete(&self, scope: &Scope, live: &Value) -> Result<(), ApiError> {
        self.delete_with(scope, live, map! { "dryRun" => vec![Value::from("All")] }.into()).await.map(drop)
    }

    /// None if the object that was meant is not there.
    pub(super) async fn delete_with(
        &self,
        scope: &Scope,
        live: &Value,
        options: Value,
    ) -> Result<Option<Value>, ApiError> {
        let call = Call::send(Method::DELETE, scope.object_path(name(live)), JSON, &options);
        match self.request(call).await {
            // A webhook may refuse with the codes that otherwise mean that the object has gone.
            Err(ApiError::Refused(it)) if it.is_denial() => Err(ApiError::Refused(it)),
            // A namespace that is still being emptied gives the same code.
            Err(ApiError::Refused(it)) if it.code == 409 && it.message.contains("ensuring all content") => {
                Ok(Some(live.clone()))
            }
            Err(error) if error.code() == Some(409) => Ok(None),
            answer => Ok(unless_absent(answer)?.map(|reply| reply.value)),
        }
    }
}

impl Write {
    pub(crate) const REAL: Self = Self { force: false, dry_run: false };
    pub(crate) const DRY: Self = Self { force: false, dry_run: true };

    fn query(self) -> String {
        format!("fieldManager={MANAGER}&fieldValidation=Strict{}", if self.dry_run { "&dryRun=All" } else { "" })
    }
}
