//! What the server asks of the schema in a CRD.

use super::node::{
    EMBEDDED, INT_OR_STRING, LIST_KEYS, LIST_TYPE, MAP_TYPE, Node, PRESERVE_UNKNOWN, RESOURCE_FIELDS, VALIDATIONS,
};
use super::{cel, coerce, pattern, validate};
use crate::admit::Cause;
use crate::admit::cursor::{Cursor, unique};
use crate::{Value, map};

const TYPES: &[&str] = &["object", "array", "string", "integer", "number", "boolean"];
const UNSUPPORTED: &[&str] =
    &["$ref", "$schema", "additionalItems", "definitions", "dependencies", "id", "patternProperties", "uniqueItems"];
/// These say what a value is, which a branch of `anyOf` and the like may not.
const STRUCTURE: &[&str] = &[
    "type",
    "default",
    "description",
    "title",
    "nullable",
    EMBEDDED,
    INT_OR_STRING,
    LIST_KEYS,
    LIST_TYPE,
    MAP_TYPE,
    PRESERVE_UNKNOWN,
    VALIDATIONS,
];
/// These could tie `status` to the rest of the object.
const NOT_BESIDE_STATUS: &[&str] = &[
    "allOf",
    "anyOf",
    "oneOf",
    "not",
    "enum",
    "default",
    "minProperties",
    "maxProperties",
    EMBEDDED,
    INT_OR_STRING,
    MAP_TYPE,
];

/// What a schema lies within.
#[derive(Clone, Copy, Default)]
#[expect(clippy::struct_excessive_bools, reason = "they are independent")]
pub(super) struct Position {
    pub is_root: bool,
    /// In a list whose items have no key, so that an old value cannot be paired with a new one.
    pub in_plain_list: bool,
    in_map_values: bool,
    in_resource_field: bool,
    in_root_resource_field: bool,
}

pub(super) fn root(schema: Cursor<'_>, has_status: bool) {
    for key in ["nullable", "additionalProperties"] {
        schema.get(key).forbidden("at the root of a schema");
    }
    if has_status {
        for key in NOT_BESIDE_STATUS {
            schema.get(key).forbidden("at the root, with a `status` subresource");
        }
    }
    if TYPES[1..].contains(&schema["type"].text()) {
        schema.get("type").invalid("must be `object` at the root");
    }
    let metadata = schema.get("properties").get("metadata");
    let keywords =
        metadata.entries().filter(|(key, _)| !matches!(*key, "type" | "properties" | "example" | "externalDocs"));
    let fields = metadata.get("properties").entries().filter(|(key, _)| !matches!(*key, "name" | "generateName"));
    for (_, extra) in keywords.filter(|(_, it)| it.as_list().is_none_or(|list| !list.is_empty())).chain(fields) {
        extra.forbidden("here: of `metadata`, a schema may only restrict `name` and `generateName`");
    }
    branches(schema).for_each(|branch| is_declared(branch, &schema));
    structure(schema, Position { is_root: true, ..Position::default() });
}

fn structure(schema: Cursor<'_>, position: Position) {
    keywords(schema);
    value_type(schema);
    list_type(schema);
    if position.in_resource_field {
        schema.get(EMBEDDED).forbidden("within `metadata`");
    }
    let is_resource = position.is_root || schema[EMBEDDED].is_true();
    let inner = Position { is_root: false, ..position };
    for (name, property) in schema.get("properties").entries() {
        let mut inner = inner;
        if is_resource && RESOURCE_FIELDS.contains(&name) {
            property.get("type").one_of(if name == "metadata" { &["object"] } else { &["string"] });
            inner.in_resource_field = true;
            inner.in_root_resource_field |= position.is_root;
        }
        structure(property, inner);
    }
    if let Some(values) = subschema(schema, "additionalProperties") {
        structure(values, Position { in_map_values: true, ..inner });
    }
    if let Some(items) = subschema(schema, "items") {
        structure(items, Position { in_plain_list: inner.in_plain_list || schema[LIST_TYPE] != "map", ..inner });
    }
    combinations(schema, true);
    default(schema, position);
    if !schema[VALIDATIONS].is_null() {
        cel::check_rules(schema, position);
    }
}

fn subschema<'a>(schema: Cursor<'a>, key: &'a str) -> Option<Cursor<'a>> {
    schema.optional(key).filter(|it| it.as_map().is_some())
}

/// What holds for every schema, in a branch or not.
fn keywords(schema: Cursor<'_>) {
    for (key, _) in schema.value().entries() {
        let keyword = || schema.get(key);
        match (key.as_str(), &schema[key.as_str()]) {
            (key, _) if UNSUPPORTED.contains(&key) => keyword().forbidden("in a CRD, which does not support it"),
            ("items", Value::List(items)) if !items.is_empty() => _ = keyword().invalid("must be one schema"),
            (PRESERVE_UNKNOWN, Value::Bool(false)) => _ = keyword().invalid("must be true or unset"),
            ("additionalProperties", values) if !values.is_true() && !schema["properties"].is_null() => {
                keyword().forbidden("beside `properties`");
            }
            ("pattern", Value::String(source)) => {
                if let Err(fault) = pattern::check(source) {
                    keyword().report(Cause::Invalid, format!("`pattern` is not a regular expression: {fault}"));
                }
            }
            _ => {}
        }
    }
}

fn value_type(schema: Cursor<'_>) {
    let value_type = schema.get("type").one_of(TYPES);
    let is_open = schema[PRESERVE_UNKNOWN].is_true();
    if schema[INT_OR_STRING].is_true() {
        for key in [PRESERVE_UNKNOWN, EMBEDDED] {
            schema.get(key).forbidden(format_args!("beside `{INT_OR_STRING}`"));
        }
    } else if !is_open && !value_type.is_set() {
        value_type
            .report(Cause::Required, "`type` is required")
            .help(format!("give this schema a type or, if it takes anything, `{PRESERVE_UNKNOWN}: true`"));
    }
    if value_type.text() == "array" && schema["items"].as_map().is_none() {
        schema.get("items").required();
    }
    for (key, needed) in [(EMBEDDED, "object"), (MAP_TYPE, "object"), (LIST_TYPE, "array")] {
        if value_type.text() != needed && !schema[key].is_null() {
            schema.get(key).forbidden(format_args!("unless `type` is `{needed}`"));
        }
    }
    if schema[EMBEDDED].is_true() {
        schema.get("additionalProperties").forbidden("in an embedded resource");
        if !is_open {
            schema.get("properties").required();
        }
    }
    if let Some(map_type) = schema.optional(MAP_TYPE) {
        map_type.one_of(&["granular", "atomic"]);
    }
}

fn list_type(schema: Cursor<'_>) {
    if let Some(keys) = schema.optional(LIST_KEYS).filter(|_| schema[LIST_TYPE] != "map") {
        keys.forbidden(format_args!("unless `{LIST_TYPE}` is `map`"));
    }
    let Some(list_type) = schema.optional(LIST_TYPE) else { return };
    let items = schema.get("items");
    match list_type.one_of(&["atomic", "set", "map"]).text() {
        "set" => {
            let is_atomic = match items["type"].text() {
                "object" => items[MAP_TYPE] == "atomic",
                "array" => items[LIST_TYPE].is_null() || items[LIST_TYPE] == "atomic",
                _ => true,
            };
            if !is_atomic {
                items.invalid(format_args!("must be atomic in a set: see `{MAP_TYPE}` and `{LIST_TYPE}`"));
            }
        }
        "map" if items["type"] == "object" => list_keys(schema.get(LIST_KEYS).required(), items),
        "map" => _ = items.invalid("must have the type `object` in a list of the type `map`"),
        _ => return,
    }
    items.get("nullable").forbidden("on the items of a set or a keyed list");
}

fn list_keys<'a>(keys: Cursor<'a>, items: Cursor<'a>) {
    unique(keys.items(), "key");
    for key in keys.items() {
        let field = &items["properties"][key.text()];
        let fault = match field["type"].text() {
            _ if field.is_null() => "must name a property of the items",
            "object" | "array" => "must name a scalar",
            _ if field["nullable"].is_true() => "must name a property that is not nullable",
            _ if field["default"].is_null() && !items["required"].items().contains(&key) => {
                "must name a property that is required or has a default"
            }
            _ => continue,
        };
        key.invalid(fault);
    }
}

fn branches(schema: Cursor<'_>) -> impl Iterator<Item = Cursor<'_>> {
    ["allOf", "anyOf", "oneOf"]
        .into_iter()
        .filter_map(move |key| schema.optional(key))
        .flat_map(Cursor::items)
        .chain(schema.optional("not"))
}

/// `may_be_int_or_string`: the one `anyOf` that names types is allowed here.
fn combinations(schema: Cursor<'_>, may_be_int_or_string: bool) {
    let is_int_or_string = |any_of: &Value| {
        let of_type = |name| Value::from(map! { "type" => name });
        !any_of.is_null() && any_of.items() == [of_type("integer"), of_type("string")]
    };
    let is_exempt = |it: &Value| {
        may_be_int_or_string
            && is_int_or_string(&schema["anyOf"])
            && schema["anyOf"].items().iter().any(|branch| std::ptr::eq(branch, it))
    };
    for it in branches(schema).filter(|it| !is_exempt(it.value())) {
        branch(it, may_be_int_or_string && std::ptr::eq(it.value(), &raw const schema["allOf"][0]));
    }
}

fn branch(schema: Cursor<'_>, may_be_int_or_string: bool) {
    const WITHIN: &str = "within `allOf`, `anyOf`, `oneOf` or `not`";
    keywords(schema);
    for key in STRUCTURE {
        schema.get(key).forbidden(WITHIN);
    }
    schema.get("properties").get("metadata").forbidden(WITHIN);
    if schema["additionalProperties"].as_bool() != Some(false) {
        schema.get("additionalProperties").forbidden(WITHIN);
    }
    let properties = schema.get("properties").entries().map(|(_, property)| property);
    properties.chain(subschema(schema, "items")).for_each(|inner| branch(inner, false));
    combinations(schema, may_be_int_or_string);
}

/// Each field that a branch restricts is in the schema outside the branch too.
fn is_declared(branch: Cursor<'_>, outside: &Value) {
    if outside.is_null() {
        branch.invalid("must also be declared outside `allOf`, `anyOf`, `oneOf` and `not`");
        return;
    }
    branches(branch).for_each(|inner| is_declared(inner, outside));
    if let Some(items) = subschema(branch, "items") {
        is_declared(items, &outside["items"]);
    }
    for (name, property) in branch.get("properties").entries() {
        is_declared(property, &outside["properties"][name]);
    }
}

fn default(schema: Cursor<'_>, position: Position) {
    let Some(default) = schema.optional("default") else { return };
    if position.in_root_resource_field || (position.in_resource_field && position.in_map_values) {
        return default.forbidden("in this part of a resource");
    }
    if position.is_root {
        default.get("apiVersion").required();
        default.get("kind").required();
    }
    // The server does not look at the defaults of a map's values.
    if position.in_map_values {
        return;
    }
    let node = Node::new(&schema);
    let unknown = coerce::prune(&mut default.value().clone(), &node);
    for violation in unknown.into_iter().filter(|_| !position.in_resource_field) {
        default.report(violation.cause, violation.message).below(&violation.field).in_key();
    }
    validate::value(default, &node);
    cel::enforce(default, &node, cel::Rules::Creation, &mut Vec::new());
}
