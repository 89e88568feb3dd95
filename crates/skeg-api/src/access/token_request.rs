//! The `token` subresource of a service account.

use http::StatusCode;
use skeg_engine::{Cluster, Key, Kind, Reason, Refusal, Signer, Stored, Time, User};
use skeg_model::{Map, Value, map};

use super::{ISSUER, keys};
use crate::call::Call;
use crate::form::Answer;
use crate::reply::Failure;

const DEFAULT_SECONDS: i64 = 3600;

pub(crate) fn answer(cluster: &Cluster, call: &Call, key: &Key, body: &Value) -> Result<Answer, Failure> {
    let access = call.access()?;
    let spec = read_spec(body)?;
    for (field, in_url) in [("name", &key.name), ("namespace", &key.namespace)] {
        let written = body["metadata"][field].text();
        if !written.is_empty() && in_url != written {
            let why = format!("{written:?}: must match the service account {field} if specified");
            return Err(invalid(&key.name, &format!("metadata.{field}"), &why));
        }
    }
    let (account, now) = (cluster.get(key)?, cluster.now());
    let expiry = now.plus_seconds(lifetime(&spec)?);
    let token = sign(&*access.key, cluster, &account, &spec, expiry)?;
    let token = token.ok_or_else(|| Refusal::new(Reason::InternalError, "failed to generate token: no randomness"))?;
    let mut metadata = reference(&account);
    metadata.insert("namespace", &key.namespace);
    metadata.insert("creationTimestamp", now);
    let request = map! {
        "apiVersion" => "authentication.k8s.io/v1",
        "kind" => "TokenRequest",
        "metadata" => metadata,
        "spec" => spec,
        "status" => map! { "token" => token, "expirationTimestamp" => expiry },
    };
    Ok(Answer::Other(StatusCode::CREATED, request.into()))
}

/// What a node mounts for the `serviceAccountToken` of a projected volume. None if the account is gone.
pub fn pod_token(cluster: &Cluster, pod: &Stored, audience: &str, seconds: i64) -> Option<String> {
    let account =
        cluster.store().get(&pod.key.sibling(Kind::SERVICE_ACCOUNT, pod["spec"]["serviceAccountName"].text()))?;
    let spec = map! {
        "audiences" => Value::from_iter([if audience.is_empty() { ISSUER } else { audience }]),
        "boundObjectRef" => map! { "apiVersion" => "v1", "kind" => "Pod", "name" => pod.name(), "uid" => &pod.uid },
    };
    sign(cluster.signer()?, cluster, account, &spec.into(), cluster.now().plus_seconds(seconds)).ok()?
}

fn sign(
    signer: &dyn Signer,
    cluster: &Cluster,
    account: &Stored,
    spec: &Value,
    expiry: Time,
) -> Result<Option<String>, Failure> {
    let (key, now) = (&account.key, cluster.now());
    let mut private = binding(cluster, account, &spec["boundObjectRef"])?;
    private.insert("namespace", &key.namespace);
    private.insert("serviceaccount", reference(account));
    Ok(keys::token_id().and_then(|id| {
        signer.sign(&Value::Map(map! {
            "iss" => ISSUER,
            "sub" => User::name_of_account(&key.namespace, &key.name),
            "aud" => &spec["audiences"],
            "iat" => now.timestamp().as_second(),
            "nbf" => now.timestamp().as_second(),
            "exp" => expiry.timestamp().as_second(),
            "jti" => id,
            "kubernetes.io" => private,
        }))
    }))
}

/// With its defaults. A field of the wrong type must not make for a token that is wider than the one meant.
fn read_spec(body: &Value) -> Result<Value, Failure> {
    let spec = &body["spec"];
    let (audiences, seconds, bound) = (&spec["audiences"], &spec["expirationSeconds"], &spec["boundObjectRef"]);
    let is_text = |value: &Value| value.as_str().is_some() || value.is_null();
    let faults = [
        ("the body", body, body.as_map().is_some()),
        ("spec", spec, spec.as_map().is_some()),
        ("spec.audiences", audiences, audiences.as_list().is_some_and(|list| list.iter().all(is_text))),
        ("spec.expirationSeconds", seconds, seconds.as_int().is_some()),
        ("spec.boundObjectRef", bound, bound.as_map().is_some() && bound.entries().iter().all(|(_, it)| is_text(it))),
    ];
    if let Some((field, ..)) = faults.iter().find(|(_, value, is_right)| !is_right && !value.is_null()) {
        let message =
            format!("TokenRequest in version \"v1\" cannot be handled as a TokenRequest: {field} has the wrong type");
        return Err(Failure::bad_request(message));
    }
    Ok(Value::Map(map! {
        "audiences" => if audiences.items().is_empty() { Value::from_iter([ISSUER]) } else { audiences.clone() },
        "expirationSeconds" => seconds.as_int().unwrap_or(DEFAULT_SECONDS),
        "boundObjectRef" => bound,
    }))
}

fn lifetime(spec: &Value) -> Result<i64, Failure> {
    let seconds = spec["expirationSeconds"].as_int().unwrap_or_default();
    let limit = match seconds {
        ..600 => "less than 10 minutes",
        600..=0x1_0000_0000 => return Ok(seconds),
        _ => "larger than 2^32 seconds",
    };
    Err(invalid("", "spec.expirationSeconds", &format!("{seconds}: may not specify a duration {limit}")))
}

/// The claims that tie a token to the object that `bound` names.
fn binding(cluster: &Cluster, account: &Stored, bound: &Value) -> Result<Map, Failure> {
    if bound.is_null() {
        return Ok(Map::new());
    }
    let [api_version, kind, name, uid] = ["apiVersion", "kind", "name", "uid"].map(|field| bound[field].text());
    let (group, version) = api_version.split_once('/').unwrap_or(("", api_version));
    let object = cluster.get(&match (group, kind) {
        ("", "Pod") => account.key.sibling(Kind::POD, name),
        ("", "Secret") => account.key.sibling(Kind::SECRET, name),
        ("", "Node") => Key::global(Kind::NODE, name),
        _ => {
            let message = format!("cannot bind token to object of type {group}/{version}, Kind={kind}");
            return Err(Failure::bad_request(message));
        }
    })?;
    if kind == "Pod" && object["spec"]["serviceAccountName"] != account.name() {
        return Err(Failure::bad_request(format!(
            "cannot bind token for serviceaccount {:?} to pod running with different serviceaccount name.",
            account.name()
        )));
    }
    if !uid.is_empty() && object.uid != uid {
        let message = format!(
            "Operation cannot be fulfilled on {kind} {name:?}: the UID in the bound object reference ({uid}) does not \
             match the UID in record. The object might have been deleted and then recreated"
        );
        return Err(Refusal::new(Reason::Conflict, message).into());
    }
    let mut claims = Map::new();
    claims.insert(&kind.to_lowercase(), reference(&object));
    if !object.pod.node.is_empty() {
        let node = cluster.store().get(&Key::global(Kind::NODE, object.pod.node.clone()));
        claims.insert("node", node.map_or_else(|| map! { "name" => &object.pod.node }, |node| reference(node)));
    }
    Ok(claims)
}

fn reference(object: &Stored) -> Map {
    map! { "name" => object.name(), "uid" => &object.uid }
}

fn invalid(name: &str, field: &str, why: &str) -> Failure {
    let why = format!("Invalid value: {why}");
    let message = format!("TokenRequest.authentication.k8s.io {name:?} is invalid: {field}: {why}");
    Failure::new(StatusCode::UNPROCESSABLE_ENTITY, message).cause("FieldValueInvalid", &why, field)
}
