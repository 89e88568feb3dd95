//! The Secrets of one namespace, for a program that keeps its own records in them.

use std::time::Duration;

use skeg_model::{Object, Value, map};

use super::stream::Updates;
use super::{Api, ApiError, Filter, Scope, Write};

#[derive(Clone)]
pub struct Secrets {
    api: Api,
    scope: Scope,
}

impl Secrets {
    pub fn new(api: Api, namespace: &str) -> Self {
        Self { api, scope: Scope::secrets(namespace) }
    }

    /// Narrows what is listed and watched.
    pub fn labelled(self, selector: &str) -> Self {
        Self { scope: self.scope.with(Filter::Labels(selector.into())), ..self }
    }

    pub async fn get(&self, name: &str) -> Result<Option<Value>, ApiError> {
        self.api.get(&self.scope, name).await
    }

    /// Returns the one that has its name, if that is taken.
    pub async fn get_or_create(&self, secret: &Object) -> Result<Value, ApiError> {
        match self.api.create(&self.scope, secret, Write::REAL).await {
            Err(error) if error.code() == Some(409) => self.get(secret.name()).await?.ok_or(error),
            answer => Ok(answer?.value),
        }
    }

    pub async fn merge(&self, name: &str, patch: &Value) -> Result<Value, ApiError> {
        Ok(self.api.merge(&self.scope, name, patch, Write::REAL).await?.value)
    }

    pub async fn delete(&self, name: &str) -> Result<(), ApiError> {
        let secret = map! { "metadata" => map! { "name" => name } }.into();
        self.api.delete_with(&self.scope, &secret, map! {}.into()).await.map(drop)
    }

    pub async fn list_metadata(&self) -> Result<Vec<Value>, ApiError> {
        self.api.list_metadata(&self.scope).await
    }

    /// It connects again after each `span`, and ends only after an error.
    pub fn watch_metadata(&self, span: Duration) -> Updates {
        self.api.watch_metadata(self.scope.clone(), span)
    }
}
