//! Asks the cluster who someone is, and what they may do.

use skeg_model::{Map, Object, Value, map};

use super::{Api, ApiError, Resource, Scope, Write};

const AUTHENTICATION: &str = "authentication.k8s.io";

impl Api {
    /// The `UserInfo` of whoever has this token, if the cluster accepts it.
    pub async fn bearer_of(&self, token: &str) -> Result<Option<Value>, ApiError> {
        let status = self.review(AUTHENTICATION, "TokenReview", map! { "spec" => map! { "token" => token } }).await?;
        Ok((status["authenticated"].as_bool() == Some(true)).then(|| status["user"].clone()))
    }

    /// Whether the caller may do this to Secrets, and so to releases. An empty namespace stands for all.
    pub async fn allows_on_secrets(&self, verb: &str, namespace: &str) -> Result<bool, ApiError> {
        Ok(self.access(verb, &Scope::secrets(namespace), "").await?["allowed"].as_bool() == Some(true))
    }

    pub(crate) async fn user(&self) -> Result<Option<String>, ApiError> {
        let status = if_told(self.review(AUTHENTICATION, "SelfSubjectReview", Map::new()).await)?;
        Ok(status["userInfo"]["username"].as_str().map(str::to_owned))
    }

    /// A cluster that will not say has not said no.
    pub(crate) async fn forbids(&self, verb: &str, scope: &Scope, name: &str) -> Result<bool, ApiError> {
        Ok(if_told(self.access(verb, scope, name).await)?["allowed"].as_bool() == Some(false))
    }

    async fn access(&self, verb: &str, scope: &Scope, name: &str) -> Result<Value, ApiError> {
        let Scope { resource: Resource { group, plural, .. }, namespace, .. } = scope;
        let asked =
            map! { "verb" => verb, "group" => group, "resource" => plural, "namespace" => namespace, "name" => name };
        let fields = map! { "spec" => map! { "resourceAttributes" => asked } };
        self.review("authorization.k8s.io", "SelfSubjectAccessReview", fields).await
    }

    async fn review(&self, group: &str, kind: &str, fields: Map) -> Result<Value, ApiError> {
        let scope = Scope::all(Resource::new(group, "v1", &format!("{}s", kind.to_lowercase())), "");
        let reply = self.create(&scope, &Object::new(&format!("{group}/v1"), kind, fields), Write::REAL).await?;
        Ok(reply.value["status"].clone())
    }
}

fn if_told(status: Result<Value, ApiError>) -> Result<Value, ApiError> {
    status.or_else(|error| if error.is_fatal() { Err(error) } else { Ok(Value::Null) })
}
