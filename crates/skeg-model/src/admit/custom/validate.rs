//! Holds a value against the keywords of its schema.

use std::cmp::Ordering;

use super::definition::kind_name;
use super::node::{EMBEDDED, INT_OR_STRING, LIST_KEYS, LIST_TYPE, Node};
use super::string_formats;
use crate::admit::cursor::{Cursor, quote, unique_by};
use crate::admit::{Cause, formats, metadata};
use crate::{Value, path};

/// How far from whole a quotient of floats may be, relative to its size, and still count as whole.
const TOLERANCE: f64 = 1e-9;

pub(super) fn value(place: Cursor<'_>, schema: &Node) {
    if !has_type(place, schema) {
        return;
    }
    enumeration(place, schema["enum"].items());
    match place.value() {
        Value::Null => return,
        Value::Bool(_) => {}
        Value::Int(_) | Value::Float(_) => number(place, schema),
        Value::String(_) => string(place, schema),
        Value::List(_) => list(place, schema),
        Value::Map(_) => map(place, schema),
    }
    combinations(place, schema);
}

pub(super) fn as_float(value: &Value) -> Option<f64> {
    match value {
        #[expect(clippy::cast_precision_loss, reason = "the server holds the bounds of a schema as floats too")]
        Value::Int(number) => Some(*number as f64),
        Value::Float(number) => Some(*number),
        _ => None,
    }
}

fn has_type(place: Cursor<'_>, schema: &Node) -> bool {
    let found = place.value();
    let (fits, wanted) = match schema["type"].text() {
        _ if schema[INT_OR_STRING].is_true() => {
            (matches!(found, Value::Int(_) | Value::String(_)), "an integer or a string")
        }
        "string" => (found.as_str().is_some(), "a string"),
        "integer" => (found.as_int().is_some(), "an integer"),
        "number" => (as_float(found).is_some(), "a number"),
        "boolean" => (found.as_bool().is_some(), "a boolean"),
        "array" => (found.as_list().is_some(), "a list"),
        "object" => (found.as_map().is_some(), "a map"),
        _ => return true,
    };
    if fits || (found.is_null() && schema["nullable"].is_true()) {
        return true;
    }
    let are_scalars = !matches!(found, Value::List(_) | Value::Map(_)) && !matches!(wanted, "a list" | "a map");
    let cause = if are_scalars { Cause::WrongType } else { Cause::WrongShape };
    let reported = place.report(cause, format!("expected {wanted}, found {}", found.type_name()));
    match wanted {
        "a string" if are_scalars && !found.is_null() => _ = reported.help("put it in quotes"),
        "an integer" | "a number" if found.text().parse::<i64>().is_ok() => _ = reported.help("remove the quotes"),
        "a boolean" if found.text().parse::<bool>().is_ok() => _ = reported.help("remove the quotes"),
        "a list" => _ = reported.help("make it an item of a list"),
        _ => {}
    }
    false
}

fn enumeration(place: Cursor<'_>, allowed: &[Value]) {
    if allowed.is_empty() || allowed.contains(&place) {
        return;
    }
    if place.as_str().is_some() {
        place.one_of(&allowed.iter().filter_map(Value::as_str).collect::<Vec<_>>());
    } else {
        let allowed: Vec<_> = allowed.iter().map(Value::to_string).collect();
        let message = format!("{} cannot be {}", place.name(), quote(&place));
        place.report(Cause::NotSupported, message).help(format!("use one of {}", allowed.join(", ")));
    }
}

fn number(place: Cursor<'_>, schema: &Node) {
    let Some(number) = as_float(&place) else { return };
    // For a whole number, the server drops the fraction of each limit.
    let limit = |key: &str| as_float(&schema[key]).map(|it| if place.as_int().is_some() { it.trunc() } else { it });
    for (keyword, exclusive, beyond, words) in [
        ("minimum", "exclusiveMinimum", Ordering::Less, ["at least", "more than"]),
        ("maximum", "exclusiveMaximum", Ordering::Greater, ["at most", "less than"]),
    ] {
        let is_exclusive = schema[exclusive].is_true();
        let order = limit(keyword).and_then(|bound| number.partial_cmp(&bound));
        if order == Some(beyond) || (is_exclusive && order == Some(Ordering::Equal)) {
            place.invalid(format_args!("must be {} {}", words[usize::from(is_exclusive)], schema[keyword]));
        }
    }
    let factor = &schema["multipleOf"];
    let is_multiple = match place.as_int().zip(factor.as_int()) {
        Some((number, factor)) => factor > 0 && number % factor == 0,
        None => limit("multipleOf").is_none_or(|factor| {
            let quotient = number / factor;
            factor > 0.0 && (quotient - quotient.round()).abs() <= quotient.abs() * TOLERANCE
        }),
    };
    if !is_multiple {
        let reported = place.invalid(format_args!("must be a multiple of {factor}"));
        if place.as_int().is_some() && factor.as_int().is_none() {
            reported.help("for a whole number, Kubernetes drops the fraction of `multipleOf`; change the CRD");
        }
    }
}

fn string(place: Cursor<'_>, schema: &Node) {
    size(place, place.text().chars().count(), "characters", &schema["minLength"], &schema["maxLength"]);
    if schema.pattern().is_some_and(|pattern| !pattern.is_match(place.text())) {
        place.invalid(format_args!("must match `{}`", schema["pattern"].text()));
    }
    if let Some(format) = schema["format"].as_str().filter(|format| !string_formats::allows(format, place.text())) {
        place.invalid(format_args!("must have the format `{format}`"));
    }
}

fn list(place: Cursor<'_>, schema: &Node) {
    size(place, place.value().items().len(), "items", &schema["minItems"], &schema["maxItems"]);
    if let Some(item_schema) = schema.item() {
        place.items().for_each(|item| value(item, item_schema));
    }
    let keys = schema[LIST_KEYS].items();
    match schema[LIST_TYPE].text() {
        "set" => {
            unique_by(place.items().map(|item| (item.value(), item)), |it| format!("{} is listed twice", quote(it)));
        }
        "map" => {
            let identity = |item: &Value| keys.iter().map(|key| item[key.text()].clone()).collect::<Vec<_>>();
            unique_by(place.items().map(|item| (identity(&item), item)), |values| {
                let pairs = keys.iter().zip(values).map(|(key, value)| format!("`{}` {}", key.text(), quote(value)));
                format!("two items of {} have {}", place.name(), pairs.collect::<Vec<_>>().join(" and "))
            });
        }
        _ => {}
    }
}

fn map(place: Cursor<'_>, schema: &Node) {
    size(place, place.value().entries().len(), "keys", &schema["minProperties"], &schema["maxProperties"]);
    for key in schema["required"].items().iter().map(Value::text).filter(|key| place.value().get(key).is_none()) {
        place.report(Cause::Required, format!("`{key}` is required")).below(&path![key]);
    }
    for (key, entry) in place.entries() {
        if let Some(field) = schema.field(key) {
            value(entry, field);
        }
    }
    if schema[EMBEDDED].is_true() {
        embedded_resource(place);
    }
}

fn embedded_resource(resource: Cursor<'_>) {
    resource.get("kind").required().is(kind_name);
    resource
        .get("apiVersion")
        .required()
        .is(|text| formats::ensure(text.matches('/').count() < 2, "must be `VERSION` or `GROUP/VERSION`"));
    for field in [resource.get("kind"), resource.get("apiVersion")] {
        if field.is_set() && field.as_str().is_none() {
            field.invalid("must be a string");
        }
    }
    // Unlike an object that is stored, it needs no name.
    let meta = resource.get("metadata");
    if meta.get("name").is_set() || meta.get("generateName").is_set() {
        metadata::object_metadata(meta, formats::path_segment);
    } else {
        metadata::all_but_name(meta);
    }
}

fn size(place: Cursor<'_>, size: usize, unit: &str, least: &Value, most: &Value) {
    let size = i64::try_from(size).unwrap_or(i64::MAX);
    if least.as_int().is_some_and(|least| size < least) {
        place.report(Cause::Invalid, format!("{} has {size} {unit}, and needs at least {least}", place.name()));
    }
    if most.as_int().is_some_and(|most| size > most) {
        place.report(Cause::TooLong, format!("{} has {size} {unit}, and may have {most}", place.name()));
    }
}

fn combinations(place: Cursor<'_>, schema: &Node) {
    let parts = schema.parts();
    let first_fault = |branch: &Node| Cursor::check(&place, |it| value(it, branch)).into_iter().next();
    parts.all_of.iter().for_each(|branch| value(place, branch));
    for (branches, is_exclusive) in [(&parts.any_of, false), (&parts.one_of, true)] {
        let faults: Vec<_> = branches.iter().filter_map(first_fault).map(|fault| fault.message).collect();
        let fitting = branches.len() - faults.len();
        if fitting == 0 && !branches.is_empty() {
            let reasons = faults.join("; or ").replace("the object", "it");
            place.invalid("must have one of the forms that its schema offers").help(format!("either {reasons}"));
        } else if fitting > 1 && is_exclusive {
            let forms: Vec<_> = branches.iter().map(|branch| branch.to_string()).collect();
            place
                .invalid(format_args!("must have only one of the forms that its schema offers, and has {fitting}"))
                .help(format!("the forms are {}", forms.join(", ")));
        }
    }
    if let Some(not) = parts.not.as_ref().filter(|not| first_fault(not).is_none()) {
        place.invalid(format_args!("must not have the form {}", **not));
    }
}
