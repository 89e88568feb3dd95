//! The `AdmissionReview` that is sent, and the one that comes back.

use base64::prelude::{BASE64_STANDARD, Engine};
use http::StatusCode;
use skeg_engine::webhooks::{Operation, Question, Stage, Target};
use skeg_engine::{Kind, User};
use skeg_model::{Map, Value, map};

use crate::access::reviews::user_info;
use crate::call::Call;
use crate::reply::Failure;

const KIND: &str = "AdmissionReview";
const CURRENT: &str = "admission.k8s.io/v1";

/// Who makes a write, and how.
pub(super) struct Asker {
    user: Map,
    /// Null for a connection.
    options: Value,
    is_dry_run: bool,
}

pub(super) struct Verdict {
    /// A `Status`, which may be empty, unless the request is allowed.
    pub denial: Option<Value>,
    pub patch: Value,
    pub warnings: Vec<String>,
}

impl Asker {
    pub(super) fn of_request(call: &Call, body: &Value, question: &Question) -> Self {
        let operation = question.operation;
        let is_deletion = operation == Operation::Delete;
        let mut options = if is_deletion && body.as_map().is_some() { body.clone() } else { Value::Null };
        let fields = if is_deletion { &["propagationPolicy"][..] } else { &["fieldManager", "fieldValidation"] };
        for field in fields.iter().filter(|field| !call.query.text(field).is_empty()) {
            options.set_default(field, call.query.text(field));
        }
        if let Some(seconds) = call.query.number::<i64>("gracePeriodSeconds").ok().flatten().filter(|_| is_deletion) {
            options.set_default("gracePeriodSeconds", seconds);
        }
        if call.query.is_dry_run().unwrap_or(false) {
            options["dryRun"] = Value::from_iter(["All"]);
        }
        let is_dry_eviction =
            question.object["kind"] == "Eviction" && !body["deleteOptions"]["dryRun"].items().is_empty();
        let is_dry_run = operation != Operation::Connect && (is_dry_eviction || !options["dryRun"].items().is_empty());
        let user = call.author().map_or_else(|| user_info(&User::default()), |author| user_info(&author.user));
        Self { user, options: typed_options(operation, options), is_dry_run }
    }

    pub(super) fn of_controller(question: &Question) -> Self {
        let user = user_info(&question.controller().unwrap_or_default());
        Self { user, options: typed_options(question.operation, Value::Null), is_dry_run: false }
    }
}

/// The objects are in the version of `target`.
pub(super) fn request(question: &Question, asker: &Asker, target: &Target, [object, old]: [Value; 2]) -> Value {
    let shown = if object.is_null() { &old } else { &object };
    let (group, version) = shown["apiVersion"].text().rsplit_once('/').unwrap_or(("", shown["apiVersion"].text()));
    let kind = |group: &str, version: &str| map! { "group" => group, "version" => version, "kind" => &shown["kind"] };
    let resource = |it: &Target| map! { "group" => &it.group, "version" => &it.version, "resource" => &it.plural };
    let (key, requested) = (&question.key, &question.target);
    let is_own_kind = target.group == group && target.version == version;
    let name = shown["metadata"]["name"].as_str().unwrap_or(&key.name);
    let mut request = map! {
        "kind" => kind(group, version),
        "requestKind" => if is_own_kind { kind(&requested.group, &requested.version) } else { kind(group, version) },
        "resource" => resource(target),
        "requestResource" => resource(requested),
        "subResource" => &target.subresource,
        "requestSubResource" => &requested.subresource,
        "name" => name,
        "namespace" => if key.kind == Kind::NAMESPACE { name } else { &key.namespace },
        "operation" => question.operation.name(),
        "userInfo" => asker.user.clone(),
        "options" => &asker.options,
        "dryRun" => asker.is_dry_run,
        "object" => &object,
        "oldObject" => &old,
    };
    request.retain(|_, value| *value != "");
    request.into()
}

/// In the first version that the webhook and the server both know.
pub(super) fn envelope(webhook: &Value, mut request: Value) -> Result<Value, String> {
    let mut versions = webhook["admissionReviewVersions"].items().iter().map(Value::text);
    let version = versions.find(|it| ["v1", "v1beta1"].contains(it)).ok_or("it accepts no known AdmissionReview")?;
    let random = ring::rand::generate(&ring::rand::SystemRandom::new()).map_err(|_| "there is no randomness")?;
    request["uid"] = uuid::Builder::from_random_bytes(random.expose()).into_uuid().to_string().into();
    Ok(map! { "apiVersion" => format!("admission.k8s.io/{version}"), "kind" => KIND, "request" => request }.into())
}

impl Verdict {
    pub(super) fn read(sent: &Value, reply: &Value, stage: Stage) -> Result<Self, String> {
        let response = &reply["response"];
        if response.as_map().is_none() {
            return Err("webhook response was absent".to_owned());
        }
        let (encoded, patch_type) = (response["patch"].text(), response["patchType"].text());
        // The older version asks for none of this.
        if sent["apiVersion"] == CURRENT {
            let (uid, echoed) = (sent["request"]["uid"].text(), response["uid"].text());
            let (version, kind) = (reply["apiVersion"].text(), reply["kind"].text());
            if uid != echoed {
                return Err(format!("expected response.uid={uid:?}, got {echoed:?}"));
            }
            if (version, kind) != (CURRENT, KIND) {
                return Err(format!("expected webhook response of {CURRENT}, Kind={KIND}, got {version}, Kind={kind}"));
            }
            let fault = match (stage, encoded, patch_type) {
                (_, "", "") => None,
                (Stage::Validating, "", _) => Some("validating webhook may not return response.patchType"),
                (Stage::Validating, ..) => Some("validating webhook may not return response.patch"),
                (_, _, "") => Some("webhook returned response.patch but not response.patchType"),
                (_, "", _) => Some("webhook returned response.patchType but not response.patch"),
                (_, _, "JSONPatch") => None,
                _ => Some("response.patchType is not JSONPatch"),
            };
            fault.map_or(Ok(()), Err)?;
        }
        let patch = match encoded {
            _ if encoded.is_empty() || stage == Stage::Validating => Some(Value::Null),
            _ => BASE64_STANDARD.decode(encoded).ok().and_then(|patch| serde_json::from_slice(&patch).ok()),
        };
        let patch = patch.filter(|patch: &Value| patch.is_null() || patch.as_list().is_some());
        Ok(Self {
            denial: (!response["allowed"].is_true()).then(|| response["status"].clone()),
            patch: patch.ok_or("response.patch is not a JSON patch in base64")?,
            warnings: response["warnings"].items().iter().filter_map(Value::as_str).map(str::to_owned).collect(),
        })
    }
}

pub(super) fn denial(webhook: &str, status: &Value) -> Failure {
    let why = [&status["message"], &status["reason"]].into_iter().map(Value::text).find(|text| !text.is_empty());
    let why = why.map_or_else(|| " without explanation".to_owned(), |why| format!(": {why}"));
    let code = status["code"].as_int().and_then(|code| StatusCode::from_u16(code.try_into().ok()?).ok());
    let code = code.filter(|code| code.as_u16() >= 400).unwrap_or(StatusCode::BAD_REQUEST);
    Failure::new(code, format!("admission webhook {webhook:?} denied the request{why}")).in_words_of(status)
}

fn typed_options(operation: Operation, mut options: Value) -> Value {
    options["kind"] = match operation {
        Operation::Create => "CreateOptions",
        Operation::Update => "UpdateOptions",
        Operation::Delete => "DeleteOptions",
        Operation::Connect => return Value::Null,
    }
    .into();
    options["apiVersion"] = "meta.k8s.io/v1".into();
    options
}
