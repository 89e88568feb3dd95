//! What is sent for an object, given what is there. The plan and the rollout both go by this.

use skeg_model::admit::{Admission, Cause, Violation, admit, admit_update};
use skeg_model::apply::{Owned, Shape, Writer};
use skeg_model::schema::{Resource, Type};
use skeg_model::{FieldPath, Object, Step, Value, path};

use crate::api::{Api, Reply, Write};
use crate::marks::{MANAGER, RELEASE_LABELS};
use crate::{ApiError, Target, managers};

/// The update of an object that exists.
pub(crate) struct Prepared {
    /// What to apply.
    pub object: Object,
    /// The live object, with the owners that its fields must have first.
    pub live: Object,
    pub needs_handover: bool,
    /// It repeats live values, so it is right only for that version of the object.
    pub is_perishable: bool,
}

impl Prepared {
    pub(crate) fn new(target: &Target, live: &Value) -> Self {
        let live = typed(&target.object, live);
        let mut object = target.object.clone();
        for field in &target.directives.ignored_fields {
            set(&mut object, field, None);
        }
        let share = |manager: &str| managers::share(manager, target.is_adopted);
        let handed = writer(&object).take_over(&live, &object, share, obsolete_strategy(&object, &live));
        let (needs_handover, live) = (handed.is_some(), handed.unwrap_or(live));

        // Leaving out a field that is ours would remove it, so it is sent as it is.
        let (mut object, mut is_perishable) = (target.object.clone(), needs_handover);
        for field in &target.directives.ignored_fields {
            let owned = Owned::by(MANAGER, &live).at(&live, field);
            is_perishable |= owned.is_some();
            set(&mut object, field, owned.map(|owned| owned.select(live.at(field))));
        }
        for field in RELEASE_LABELS.map(|key| path!["metadata", "labels", key]) {
            if object.at(&field) != target.object.at(&field) {
                set(&mut object, &field, Some(target.object.at(&field).clone()));
            }
        }
        Self { object, live, needs_handover, is_perishable }
    }

    pub(crate) fn owned(&self) -> Owned<'_> {
        Owned::by(MANAGER, &self.live)
    }

    /// What the server will make of it, as far as skeg knows its kind, and why it will refuse to.
    pub(crate) fn predict(&self) -> (Object, Vec<Violation>) {
        let merged = writer(&self.object).apply(Some(&self.live), &self.object, true);
        let merged = merged.unwrap_or_else(|_| self.object.clone());
        let Some(resource) = Resource::of(&merged) else { return (merged, Vec::new()) };
        let admission = admit_update(&self.live, &merged, resource.has_status, |object| admit(object, resource));
        if has_unknown_fields(&admission) { (merged, Vec::new()) } else { (admission.object, admission.violations) }
    }
}

/// `live` as an object of the kind of `model`. The items of a list do not say what they are.
pub(crate) fn typed(model: &Object, live: &Value) -> Object {
    Object::new(model.api_version(), model.kind(), live.as_map().cloned().unwrap_or_default())
}

/// `object` as the server would store it, if skeg knows all of its fields.
pub(crate) fn normal(object: &Object) -> Object {
    let admission = Resource::of(object).map(|resource| admit(object, resource));
    admission.filter(|it| !has_unknown_fields(it)).map_or_else(|| object.clone(), |it| it.object)
}

/// Applies `object`, and takes the fields that it conflicts over if all their managers yield.
pub(crate) async fn apply(api: &Api, target: &Target, object: &Object, dry_run: bool) -> Result<Reply, ApiError> {
    let write = Write { force: target.directives.force_conflicts, dry_run };
    match api.apply(&target.scope, object, write).await {
        Err(ApiError::Refused(mut refusal)) if refusal.rivals().next().is_some() => {
            refusal.causes.retain(|it| it.rival().is_some_and(|rival| !managers::yields(rival, target.is_adopted)));
            if !refusal.causes.is_empty() {
                return Err(ApiError::Refused(refusal));
            }
            api.apply(&target.scope, object, Write { force: true, dry_run }).await
        }
        answer => answer,
    }
}

/// Whether the server would accept `target` as a new object. It checks the name last, so "already exists" means that
/// all else is in order.
pub(crate) async fn check_creatable(api: &Api, target: &Target) -> Result<(), ApiError> {
    match api.create(&target.scope, &target.object, Write::DRY).await {
        // What it takes, its predecessor will have given up.
        Err(ApiError::Refused(it))
            if ["already allocated", "exceeded quota"].iter().any(|t| it.message.contains(t)) =>
        {
            Ok(())
        }
        Err(error) if error.code() != Some(409) => Err(error),
        _ => Ok(()),
    }
}

fn writer(object: &Object) -> Writer<'static> {
    let resource = Resource::of(object);
    Writer {
        manager: MANAGER,
        subresource: "",
        time: &Value::Null,
        shape: resource.map_or(Shape::Resource(&Value::Null), |it| Shape::BuiltIn(Type::Struct(it.root))),
        has_status: resource.is_none_or(|it| it.has_status),
    }
}

/// The server defaults a `rollingUpdate` block, which nobody then owns, and refuses it beside any other strategy.
fn obsolete_strategy(object: &Object, live: &Value) -> Option<&'static [&'static str]> {
    let keys: &[&str] = match (object.group(), object.kind()) {
        ("apps", "Deployment") => &["spec", "strategy", "rollingUpdate"],
        ("apps", "StatefulSet" | "DaemonSet") => &["spec", "updateStrategy", "rollingUpdate"],
        _ => return None,
    };
    let (wanted, current) = (&object["spec"][keys[1]], &live["spec"][keys[1]]);
    let is_other = !matches!(wanted["type"].text(), "" | "RollingUpdate");
    (is_other && wanted["rollingUpdate"].is_null() && !current["rollingUpdate"].is_null()).then_some(keys)
}

fn has_unknown_fields(admission: &Admission) -> bool {
    admission.violations.iter().any(|violation| violation.cause == Cause::UnknownField)
}

/// With no value, or null, it removes the field.
fn set(object: &mut Value, field: &FieldPath, value: Option<Value>) {
    let mut parent = field.clone();
    match (parent.pop(), value.filter(|value| !value.is_null())) {
        (Some(Step::Key(key)), None) => drop(object.at_mut(&parent).and_then(|map| map.remove(&key))),
        (Some(Step::Key(key)), Some(value)) => {
            if object.at(&parent).is_null() {
                set(object, &parent, Some(skeg_model::Map::new().into()));
            }
            object.at_mut(&parent).into_iter().for_each(|map| map[key.as_str()] = value.clone());
        }
        (Some(Step::Index(_)), Some(value)) => object.at_mut(field).into_iter().for_each(|it| *it = value.clone()),
        _ => {}
    }
}
