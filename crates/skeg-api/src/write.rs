//! Create, update and patch.

use http::StatusCode;
use http::header::USER_AGENT;
use skeg_engine::{Cluster, Entry, Reason, Refusal, Subresource, WriteOptions};
use skeg_model::admit::{Cause, Violation};
use skeg_model::schema::BODIES;
use skeg_model::{Object, Step, Value, patch, path};

use crate::body::{self, APPLY_PATCH, JSON_PATCH, STRATEGIC_PATCH};
use crate::call::{Address, Call};
use crate::form::Answer;
use crate::reply::Failure;
use crate::route::Route;

/// The built-in kinds that a `PUT` creates if they are not there.
const CREATED_BY_UPDATE: [&str; 9] = [
    "ClusterRole",
    "ClusterRoleBinding",
    "Endpoints",
    "Event",
    "Lease",
    "LimitRange",
    "Role",
    "RoleBinding",
    "Service",
];
/// The built-in kinds that, like custom ones, take no `PUT` without a `resourceVersion`.
const UPDATED_BY_VERSION: [&str; 3] = ["CustomResourceDefinition", "Lease", "PodDisruptionBudget"];
const MAX_MANAGER_BYTES: usize = 128;

/// A write to an object, its status or its scale.
pub(crate) struct Write<'a> {
    cluster: &'a mut Cluster,
    call: &'a Call,
    route: &'a Route,
    options: WriteOptions,
    warnings: &'a mut Vec<String>,
}

impl<'a> Write<'a> {
    pub(crate) fn new(
        cluster: &'a mut Cluster,
        call: &'a Call,
        route: &'a Route,
        subresource: Subresource,
        warnings: &'a mut Vec<String>,
    ) -> Result<Self, Failure> {
        let agent = call.header(USER_AGENT).split('/').next().unwrap_or_default();
        let manager =
            [call.query.text("fieldManager"), agent].into_iter().find(|it| !it.is_empty()).unwrap_or("unknown");
        let manager = manager[..manager.floor_char_boundary(MAX_MANAGER_BYTES)].into();
        let options = WriteOptions {
            manager,
            force: call.query.flag("force"),
            subresource,
            dry_run: call.query.is_dry_run()?,
            author: call.author(),
        };
        Ok(Self { cluster, call, route, options, warnings })
    }

    pub(crate) fn create(mut self, body: Value) -> Result<Answer, Failure> {
        if !body["metadata"]["resourceVersion"].text().is_empty() {
            return Err(Failure::new(
                StatusCode::INTERNAL_SERVER_ERROR,
                "resourceVersion should not be set on objects to be created",
            ));
        }
        let created = self.validated(self.object(body, &Value::Null)?, Cluster::create)?;
        self.show(StatusCode::CREATED, created)
    }

    pub(crate) fn update(self, mut body: Value) -> Result<Answer, Failure> {
        let key = &self.route.key;
        let may_create = !key.kind.is_custom()
            && CREATED_BY_UPDATE.contains(&&*self.route.kind)
            && self.route.subresource.is_empty();
        if may_create && self.cluster.store().get(key).is_none() {
            self.call.authorize_creation(self.cluster)?;
            body.get_mut("metadata").and_then(|metadata| metadata.remove("resourceVersion"));
            return self.create(body);
        }
        let old = self.cluster.get(key)?;
        let needs_version = (key.kind.is_custom() || UPDATED_BY_VERSION.contains(&&*self.route.kind))
            && self.options.subresource != Subresource::Scale;
        if needs_version && body["metadata"]["resourceVersion"].text().is_empty() {
            let field = path!["metadata", "resourceVersion"];
            let violation = Violation::new(field, Cause::Invalid, "Invalid value: 0: must be specified for an update");
            return Err(Refusal::invalid(&self.cluster.kinds()[key.kind], &key.name, vec![violation]).into());
        }
        self.replace(&old, body)
    }

    pub(crate) fn patch(self, patch: Value) -> Result<Answer, Failure> {
        if body::media_type(self.call) == APPLY_PATCH {
            return self.apply(patch);
        }
        if self.options.force {
            return Err(self.call.query.invalid("force", "Forbidden: may not be specified for non-apply patch"));
        }
        let old = self.cluster.get(&self.route.key)?;
        let mut view = match self.options.subresource {
            Subresource::Scale => self.cluster.scale(&old)?.into_value(),
            Subresource::None | Subresource::Status => self.route.view(&old),
        };
        let schema = match self.options.subresource {
            Subresource::Scale => BODIES.iter().copied().find(|body| body.name == "Scale"),
            _ => self.call.resource.as_ref().and_then(Address::built_in).map(|resource| resource.root),
        };
        match (body::media_type(self.call), schema) {
            (JSON_PATCH, _) => view = patch::json(&view, &patch)?,
            (STRATEGIC_PATCH, Some(schema)) => view = patch::strategic(&view, &patch, schema)?,
            _ if patch.as_map().is_some() => patch::merge(&mut view, &patch),
            _ => return Err(Failure::bad_request(format!("a merge patch must be a map, not {}", patch.type_name()))),
        }
        self.replace(&old, view)
    }

    /// An apply takes no unknown field, whatever the client asks.
    fn apply(mut self, body: Value) -> Result<Answer, Failure> {
        let key = &self.route.key;
        let code = if self.cluster.store().get(key).is_some() { StatusCode::OK } else { StatusCode::CREATED };
        if code == StatusCode::CREATED && self.route.subresource.is_empty() {
            self.call.authorize_creation(self.cluster)?;
        }
        self.options.manager = self.call.query.text("fieldManager").into();
        if self.options.manager.is_empty() {
            return Err(self.call.query.invalid("fieldManager", "Required value: is required for apply patch"));
        }
        let object = self.object(body, &Value::Null)?;
        let applied = self.cluster.apply(key, &object, &self.options).map_err(|refusal| {
            let describe = |it: &Violation| match it.cause {
                Cause::UnknownField => format!(".{}: field not declared in schema", it.field),
                _ => format!(".{}: {}", it.field, it.message),
            };
            let faults: Vec<_> =
                refusal.violations.iter().filter(|it| it.cause.is_structural()).map(describe).collect();
            let what = format!("{}/{}; {}, Kind={}", key.namespace, key.name, self.route.api_version, self.route.kind);
            match &faults[..] {
                [] => refusal,
                [fault] => Refusal::new(
                    Reason::InternalError,
                    format!("failed to create typed patch object ({what}): {fault}"),
                ),
                _ => Refusal::new(
                    Reason::InternalError,
                    format!("failed to create typed patch object ({what}): errors:\n  {}", faults.join("\n  ")),
                ),
            }
        })?;
        self.show(code, applied)
    }

    fn replace(mut self, old: &Entry, view: Value) -> Result<Answer, Failure> {
        let (key, object) = (&self.route.key, self.object(view, old)?);
        let updated = self.validated(object, |cluster, object, options| cluster.update(key, object, options));
        let updated = if self.call.verb == "patch" { updated.map_err(Failure::blame_patch) } else { updated }?;
        self.show(StatusCode::OK, updated)
    }

    /// Writes `object`. Unless the client is strict, its unknown fields are dropped.
    fn validated(
        &mut self,
        mut object: Object,
        write: impl Fn(&mut Cluster, &Object, &WriteOptions) -> Result<Entry, Refusal>,
    ) -> Result<Entry, Failure> {
        let strictness = self.call.query.choice("fieldValidation", &["Warn", "Ignore", "Strict"])?;
        let refusal = match write(self.cluster, &object, &self.options) {
            Err(refusal) if refusal.violations.iter().any(|it| it.cause == Cause::UnknownField) => refusal,
            outcome => return Ok(outcome?),
        };
        let mut unknown = Vec::new();
        for Violation { mut field, .. } in refusal.violations.into_iter().filter(|it| it.cause == Cause::UnknownField) {
            unknown.push(format!("unknown field {:?}", field.to_string()));
            if let (Some(Step::Key(key)), Some(holder)) = (field.pop(), object.at_mut(&field)) {
                holder.remove(&key);
            }
        }
        if strictness == "Strict" {
            let (kind, version, unknown) = (&self.route.kind, object.version(), unknown.join(", "));
            let message = format!(
                "{kind} in version {version:?} cannot be handled as a {kind}: strict decoding error: {unknown}"
            );
            return Err(Failure::bad_request(message));
        }
        self.warnings.extend(unknown.into_iter().filter(|_| strictness == "Warn"));
        Ok(write(self.cluster, &object, &self.options)?)
    }

    /// The body as the engine stores it. It may leave out what the URL says, but not say otherwise.
    fn object(&self, mut body: Value, old: &Value) -> Result<Object, Failure> {
        let Route { key, api_version, kind, conversion, .. } = self.route;
        let is_scale = self.options.subresource == Subresource::Scale;
        agree(&mut body, "apiVersion", if is_scale { "autoscaling/v1" } else { api_version })?;
        agree(&mut body, "kind", if is_scale { "Scale" } else { kind })?;
        if self.cluster.kinds()[key.kind].namespaced {
            agree(&mut body["metadata"], "namespace", &key.namespace)?;
        }
        if !key.name.is_empty() {
            agree(&mut body["metadata"], "name", &key.name)?;
        }
        if let Some(conversion) = conversion {
            if old.is_null() && self.call.verb == "create" {
                conversion.check_new(&body, self.cluster)?;
            }
            body = conversion.store(body, old);
        }
        body.try_into().map_err(Failure::bad_request)
    }

    fn show(self, code: StatusCode, object: Entry) -> Result<Answer, Failure> {
        self.warnings.extend(
            crate::warnings::inert(self.route, &object, self.call.has_machine).filter(|_| self.cluster.is_served()),
        );
        Ok(match self.options.subresource {
            Subresource::Scale => Answer::Other(code, self.cluster.scale(&object)?.into_value()),
            Subresource::None | Subresource::Status => Answer::Object(code, object),
        })
    }
}

pub(crate) fn agree(map: &mut Value, field: &str, in_url: &str) -> Result<(), Failure> {
    if map.as_map().is_none() && !map.is_null() {
        return Err(Failure::bad_request(format!("expected a map with `{field}`, found {}", map.type_name())));
    }
    let written = std::mem::replace(&mut map[field], in_url.into());
    if written.is_null() || written == "" || written == in_url {
        return Ok(());
    }
    Err(Failure::bad_request(format!(
        "the {field} of the object ({written}) does not match the one on the URL ({in_url})"
    )))
}
