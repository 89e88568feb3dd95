//! Between Terraform's values and those of objects.

use skeg_diagnostic::{Children, Field, Finding, Outline, Span};
use skeg_model::schema::{Resource, Type};
use skeg_model::{FieldPath, MAX_DEPTH, Object, Value};
use skeg_terraform::{Data, Entry, Number, Value as Terraform};

/// What to do with an attribute that is null.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Nulls {
    Keep,
    Omit,
}

pub(super) fn to_terraform(value: &Value) -> Terraform {
    match value {
        Value::Null => Terraform::null(),
        Value::Bool(flag) => (*flag).into(),
        Value::Int(number) => Number::from(*number).into(),
        Value::Float(number) => Number::from_f64(*number).map_or_else(Terraform::null, Terraform::from),
        Value::String(text) => text.into(),
        Value::List(items) => Terraform::tuple(items.iter().map(to_terraform)),
        Value::Map(map) => {
            Terraform::object(map.entries().iter().map(|(name, it)| Entry::new(name.clone(), to_terraform(it))))
        }
    }
}

pub(super) fn from_terraform(value: &Terraform, nulls: Nulls) -> Result<Value, Finding> {
    value.require_known()?;
    convert(value, nulls, 0)
}

/// Converts scalars to the types that a built-in kind has for them, as the provider does: `port = 80` is `"80"` in a
/// ConfigMap.
pub(super) fn fit_to_kind(mut value: Value) -> Value {
    if let Some(resource) = Object::try_from(value.clone()).ok().and_then(|object| Resource::of(&object)) {
        fit(&mut value, Type::Struct(resource.root));
    }
    value
}

/// A part that has no place of its own has that of what is `around` it.
pub(super) fn outline(value: &Terraform, around: Span) -> Outline {
    let span = value.span.unwrap_or(around);
    let field = |entry: &Entry| Field {
        name: entry.name.to_string(),
        key: entry.key.unwrap_or(span),
        value: outline(&entry.value, span),
    };
    let children = match &value.data {
        Data::Sequence(_) => Children::Items(value.items().iter().map(|item| outline(item, span)).collect()),
        Data::Record(_) => Children::Fields(value.entries().iter().map(field).collect()),
        _ => Children::None,
    };
    Outline { span, children }
}

/// Adds the paths of the sensitive parts of `value`, which is at `path`.
pub(super) fn sensitive_parts(value: &Terraform, path: &FieldPath, found: &mut Vec<FieldPath>) {
    if value.is_sensitive() {
        found.push(path.clone());
    } else if value.holds_sensitive() {
        value.items().iter().enumerate().for_each(|(index, item)| sensitive_parts(item, &path.child(index), found));
        value.entries().iter().for_each(|entry| sensitive_parts(&entry.value, &path.child(&entry.name), found));
    }
}

/// What to hide of an object that is sensitive as a whole: all but what says which object it is.
pub(super) fn all_but_identity(object: &Value) -> Vec<FieldPath> {
    let others = |map: &Value, path: FieldPath, public: &[&str]| {
        let keys = map.entries().iter().map(|(key, _)| key).filter(|key| !public.contains(&key.as_str()));
        keys.map(|key| path.child(key)).collect::<Vec<_>>()
    };
    let metadata = others(&object["metadata"], skeg_model::path!["metadata"], &["name", "namespace"]);
    [others(object, FieldPath::default(), &["apiVersion", "kind", "metadata"]), metadata].concat()
}

fn fit(value: &mut Value, expected: Type) {
    match (expected, &mut *value) {
        (Type::String, Value::Bool(_) | Value::Int(_) | Value::Float(_)) => *value = value.to_string().into(),
        (Type::Int32 | Type::Int64, Value::String(text)) => {
            *value = text.parse().map_or(Value::from(&*text), Value::Int);
        }
        (Type::Bool, Value::String(text)) => *value = text.parse().map_or(Value::from(&*text), Value::Bool),
        (Type::List(item_type, _), Value::List(items)) => {
            items.make_mut().iter_mut().for_each(|it| fit(it, *item_type));
        }
        (Type::Map { values, .. }, Value::Map(map)) => map.entries_mut().for_each(|(_, it)| fit(it, *values)),
        (Type::Struct(schema), Value::Map(map)) => {
            for (field, inner) in map.entries_mut().filter_map(|(key, inner)| Some((schema.field(key)?, inner))) {
                fit(inner, field.value_type);
            }
        }
        _ => {}
    }
}

fn convert(value: &Terraform, nulls: Nulls, depth: usize) -> Result<Value, Finding> {
    if depth > MAX_DEPTH {
        return Err(
            Finding::error("source/limit", format!("this nests more than {MAX_DEPTH} levels deep")).at(value.span)
        );
    }
    let child = |child| convert(child, nulls, depth + 1);
    Ok(match &value.data {
        Data::Null(_) | Data::Unknown(_) => Value::Null,
        Data::Bool(flag) => (*flag).into(),
        Data::Number(number) => (number.as_i64().map(Value::from).or_else(|| Value::number(number.to_f64())))
            .ok_or_else(|| {
                Finding::error("terraform/value", "this number is too large for Kubernetes").at(value.span)
            })?,
        Data::String(text) => text.as_str().into(),
        Data::Sequence(_) => value.items().iter().map(child).collect::<Result<_, _>>()?,
        Data::Record(_) => {
            let entries = value.entries().iter().filter(|entry| nulls == Nulls::Keep || !entry.value.is_null());
            Value::Map(entries.map(|it| Ok((it.name.clone(), child(&it.value)?))).collect::<Result<_, Finding>>()?)
        }
    })
}
