//! A CRD's schema as it is published.

use skeg_model::{Map, Value, map};

use super::Dialect;

pub(super) const KEEPS_UNKNOWN: &str = "x-kubernetes-preserve-unknown-fields";

/// `header` has the properties that every object has.
pub(super) fn publish(written: &Value, header: &Map, dialect: Dialect) -> Value {
    if written.is_null() || (dialect == Dialect::V2 && written[KEEPS_UNKNOWN].is_true()) {
        return map! { "type" => "object" }.into();
    }
    let mut schema = written.clone();
    adapt(&mut schema, header, dialect);
    add_header(&mut schema, header);
    schema
}

fn adapt(schema: &mut Value, header: &Map, dialect: Dialect) {
    if dialect == Dialect::V2 {
        loosen(schema);
    }
    let properties = schema.get_mut("properties").and_then(Value::as_map_mut);
    for (_, property) in properties.into_iter().flat_map(Map::entries_mut) {
        adapt(property, header, dialect);
    }
    for key in ["items", "additionalProperties"] {
        if let Some(inner) = schema.get_mut(key) {
            adapt(inner, header, dialect);
        }
    }
    if schema["x-kubernetes-embedded-resource"].is_true() && !schema["type"].is_null() {
        add_header(schema, header);
        for key in ["kind", "apiVersion"] {
            if !schema["required"].items().contains(&key.into()) {
                schema.push_item("required", key);
            }
        }
    }
}

/// Drops what version 2 cannot say, so that a client which validates by it never refuses a valid object.
fn loosen(schema: &mut Value) {
    let properties = schema["properties"].clone();
    schema.remove_item("required", |name| properties[name.text()]["nullable"].is_true());
    if schema["additionalProperties"]["nullable"].is_true() {
        schema.remove("required");
    }
    if schema["nullable"].is_true() || schema[KEEPS_UNKNOWN].is_true() {
        for key in ["type", "items", "properties"] {
            schema.remove(key);
        }
    }
    for key in ["allOf", "anyOf", "oneOf", "not", "nullable", "default"] {
        schema.remove(key);
    }
}

fn add_header(schema: &mut Value, header: &Map) {
    for (key, property) in header.entries() {
        schema["properties"][key.as_str()] = property.clone();
    }
}
