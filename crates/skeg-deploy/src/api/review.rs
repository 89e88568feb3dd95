//! Asks the cluster who the caller is, and what they may do. A cluster that will not say has not said no.

use skeg_model::{Map, Object, Value, map};

use super::{Api, ApiError, Resource, Scope, Write};

impl Api {
    pub(crate) async fn user(&self) -> Result<Option<String>, ApiError> {
        let status = self.review("authentication.k8s.io", "SelfSubjectReview", Map::new()).await?;
        Ok(status["userInfo"]["username"].as_str().map(str::to_owned))
    }

    pub(crate) async fn forbids(&self, verb: &str, scope: &Scope, name: &str) -> Result<bool, ApiError> {
        let Scope { resource: Resource { group, plural, .. }, namespace, .. } = scope;
        let asked =
            map! { "verb" => verb, "group" => group, "resource" => plural, "namespace" => namespace, "name" => name };
        let fields = map! { "spec" => map! { "resourceAttributes" => asked } };
        let status = self.review("authorization.k8s.io", "SelfSubjectAccessReview", fields).await?;
        Ok(status["allowed"].as_bool() == Some(false))
    }

    async fn review(&self, group: &str, kind: &str, fields: Map) -> Result<Value, ApiError> {
        let scope = Scope::all(Resource::new(group, "v1", &format!("{}s", kind.to_lowercase())), "");
        match self.create(&scope, &Object::new(&format!("{group}/v1"), kind, fields), Write::REAL).await {
            Ok(reply) => Ok(reply.value["status"].clone()),
            Err(error) if error.is_fatal() => Err(error),
            Err(_) => Ok(Value::Null),
        }
    }
}
