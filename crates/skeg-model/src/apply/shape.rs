//! How a value divides into parts that can have different owners.

use ecow::eco_format;

use crate::schema::{Empty, ListKind, RESOURCES, Struct, Type};
use crate::{FieldPath, Map, Step, Str, Value, path};

#[derive(Clone, Copy)]
pub enum Shape<'a> {
    BuiltIn(Type),
    /// The `openAPIV3Schema` of a CRD. With `Null`, every map divides and no list does.
    Resource(&'a Value),
    /// A schema within that one.
    Property(&'a Value),
}

/// An entry of a map or an item of a list.
pub(super) struct Part<'a> {
    /// As `managedFields` writes it: `f:NAME`, `k:KEYS` or `v:VALUE`.
    pub element: Str,
    pub value: &'a Value,
    pub shape: Shape<'a>,
    /// A field that the schema names, which is there for what it holds and has no owner of its own.
    pub is_declared: bool,
}

const UNTYPED: Shape<'static> = Shape::Property(&Value::Null);

impl<'a> Shape<'a> {
    /// None if `value` is owned and replaced whole.
    pub(super) fn parts(self, value: &'a Value) -> Option<Vec<Part<'a>>> {
        match value {
            Value::Map(map) if self.divides_maps() => {
                let part = |(key, value): &'a (Str, Value)| {
                    let (shape, is_declared) = self.entry(key);
                    Part { element: eco_format!("f:{key}"), value, shape, is_declared }
                };
                Some(map.entries().iter().map(part).collect())
            }
            Value::List(items) => {
                let (shape, keys) = self.items()?;
                let part = |value| Part { element: shape.identify(value, &keys), value, shape, is_declared: false };
                Some(items.iter().map(part).collect())
            }
            _ => None,
        }
    }

    /// What the server starts from before it has been told anything.
    pub(super) fn blank(self) -> Value {
        match self {
            Self::BuiltIn(Type::Struct(schema)) => {
                let filled = schema.fields.iter().filter(|field| field.empty == Empty::Fill);
                Value::Map(filled.map(|field| (field.name.into(), Self::BuiltIn(field.value_type).blank())).collect())
            }
            Self::BuiltIn(Type::String) => "".into(),
            Self::BuiltIn(Type::Int32 | Type::Int64) => 0.into(),
            Self::Resource(_) => Map::new().into(),
            _ => Value::Null,
        }
    }

    /// The first `null` where a CRD's schema neither allows one nor has a default.
    pub(super) fn misplaced_null(self, value: &Value) -> Option<FieldPath> {
        let (Self::Resource(schema) | Self::Property(schema)) = self else { return None };
        let below = |step: Step, shape: Self, value| Some(path![step].join(&shape.misplaced_null(value)?));
        match value {
            Value::Null => (!schema["type"].is_null() && !schema["nullable"].is_true() && schema["default"].is_null())
                .then(|| path![]),
            Value::List(items) => {
                items.iter().enumerate().find_map(|(at, item)| below(at.into(), Self::Property(&schema["items"]), item))
            }
            _ => value.entries().iter().find_map(|(key, inner)| below(key.into(), self.entry(key).0, inner)),
        }
    }

    fn divides_maps(self) -> bool {
        match self {
            Self::BuiltIn(Type::Struct(&Struct { atomic, .. }) | Type::Map { atomic, .. }) => !atomic,
            Self::BuiltIn(_) => false,
            Self::Resource(_) => true,
            Self::Property(schema) => schema["x-kubernetes-map-type"] != "atomic",
        }
    }

    fn entry(self, key: &str) -> (Self, bool) {
        let field = |schema: &Struct| schema.field(key).map(|field| (Self::BuiltIn(field.value_type), true));
        match self {
            Self::BuiltIn(Type::Struct(schema)) => field(schema).unwrap_or((UNTYPED, false)),
            Self::BuiltIn(Type::Map { values, .. }) => (Self::BuiltIn(*values), false),
            Self::BuiltIn(_) => (UNTYPED, false),
            Self::Resource(schema) | Self::Property(schema) => {
                let is_resource =
                    matches!(self, Self::Resource(_)) || schema["x-kubernetes-embedded-resource"].is_true();
                // Every kind has the same metadata.
                let metadata = (is_resource && key == "metadata").then(|| field(RESOURCES[0].root)).flatten();
                metadata.unwrap_or_else(|| match schema["properties"].get(key) {
                    Some(property) => (Self::Property(property), true),
                    None => (Self::Property(&schema["additionalProperties"]), false),
                })
            }
        }
    }

    /// The shape of a list's items and the fields that identify one, of which a set has none.
    fn items(self) -> Option<(Self, Vec<&'a str>)> {
        match self {
            Self::BuiltIn(Type::List(item, ListKind::Set)) => Some((Self::BuiltIn(*item), Vec::new())),
            Self::BuiltIn(Type::List(item, ListKind::Keyed(keys))) => Some((Self::BuiltIn(*item), keys.to_vec())),
            Self::Property(schema) if matches!(schema["x-kubernetes-list-type"].text(), "set" | "map") => {
                let keys = schema["x-kubernetes-list-map-keys"].items().iter().map(Value::text).collect();
                Some((Self::Property(&schema["items"]), keys))
            }
            _ => None,
        }
    }

    fn identify(self, item: &Value, keys: &[&str]) -> Str {
        if keys.is_empty() {
            return eco_format!("v:{item}");
        }
        let known = |&key: &&str| Some((key.into(), item.get(key).cloned().or_else(|| self.default_of(key))?));
        eco_format!("k:{}", Value::Map(keys.iter().filter_map(known).collect()))
    }

    fn default_of(self, key: &str) -> Option<Value> {
        match self {
            Self::BuiltIn(Type::Struct(schema)) => schema.field(key)?.default.map(Value::from),
            Self::BuiltIn(_) => None,
            Self::Resource(schema) | Self::Property(schema) => schema["properties"][key].get("default").cloned(),
        }
    }
}
