//! A Kubernetes user, and requests that are made as one.

use std::collections::BTreeMap;
use std::sync::Arc;

use http::{HeaderMap, HeaderName, HeaderValue, Request};
use serde::{Deserialize, Serialize};
use skeg_deploy::Api;
use skeg_model::Value;
use tower::BoxError;

/// All of it is passed on. An authorizer may narrow a user's rights by `extra`, so leaving that out could widen them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Identity {
    pub username: String,
    uid: String,
    groups: Vec<String>,
    extra: BTreeMap<String, Vec<String>>,
}

impl Identity {
    /// From a `UserInfo`, if headers can carry that exactly.
    pub(super) fn new(user: &Value) -> Option<Self> {
        let identity: Self = serde_json::to_value(user).and_then(serde_json::from_value).ok()?;
        identity.headers().map(|_| identity)
    }

    fn headers(&self) -> Option<HeaderMap> {
        // With no user the server would act as itself.
        let mut fields = vec![("user".to_owned(), Some(&self.username).filter(|name| !name.is_empty())?)];
        fields.extend((!self.uid.is_empty()).then(|| ("uid".to_owned(), &self.uid)));
        fields.extend(self.groups.iter().map(|group| ("group".to_owned(), group)));
        for (key, values) in &self.extra {
            // The name of a header has no letter case, so every byte is escaped.
            let key: String = key.bytes().map(percent_encoding::percent_encode_byte).collect();
            fields.extend(values.iter().map(|value| (format!("extra-{key}"), value)));
        }
        let header = |(name, value): (String, &String)| {
            // HTTP trims a value, which would make ` admin` into `admin`.
            let value = HeaderValue::from_bytes(value.as_bytes()).ok().filter(|_| value.trim_ascii() == value)?;
            Some((HeaderName::try_from(format!("impersonate-{name}")).ok()?, value))
        };
        fields.into_iter().map(header).collect()
    }
}

/// With no identity it acts as the server itself. Once `may_send` says no, no request leaves.
pub(crate) fn act_as(
    client: &kube::Client,
    identity: Option<&Identity>,
    may_send: impl Fn() -> bool + Send + Sync + 'static,
) -> Api {
    let (client, may_send) = (client.clone(), Arc::new(may_send));
    let headers = identity.map_or_else(|| Some(HeaderMap::new()), Identity::headers);
    let send = tower::service_fn(move |mut request: Request<_>| {
        let (client, headers, may_send) = (client.clone(), headers.clone(), Arc::clone(&may_send));
        async move {
            request.headers_mut().extend(headers.ok_or("the caller's identity cannot be sent")?);
            if !may_send() {
                return Err(BoxError::from("this replica no longer leads"));
            }
            Ok(client.send(request).await?)
        }
    });
    Api::new(kube::Client::new(send, "default"))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::Identity;

    fn identity(user: serde_json::Value) -> Option<Identity> {
        Identity::new(&serde_json::from_value(user).unwrap())
    }

    #[test]
    fn refuses_a_user_that_would_arrive_as_another() {
        for user in [
            json!({}),
            json!({"username": "", "groups": ["team"]}),
            json!({"username": " admin"}),
            json!({"username": "ada", "groups": ["system:masters\t"]}),
            json!({"username": "ada\r\nImpersonate-Group: system:masters"}),
        ] {
            assert_eq!(identity(user.clone()), None, "{user}");
        }
    }

    #[test]
    fn passes_every_part_on() {
        let user = json!({"username": "zoë", "uid": "7", "groups": ["a", "b"], "extra": {"A/b": ["x", "y"]}});
        let headers = identity(user).unwrap().headers().unwrap();
        let mut lines: Vec<_> = headers
            .iter()
            .map(|(name, value)| format!("{name}: {}", String::from_utf8_lossy(value.as_bytes())))
            .collect();
        lines.sort();
        let wanted = ["extra-%41%2f%62: x", "extra-%41%2f%62: y", "group: a", "group: b", "uid: 7", "user: zoë"];
        assert_eq!(lines, wanted.map(|line| format!("impersonate-{line}")));
    }
}
