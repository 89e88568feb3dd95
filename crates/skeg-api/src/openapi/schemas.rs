//! The named schemas of a document. Their names are Kubernetes' own, since clients know some of them by heart.

use std::collections::BTreeMap;

use skeg_model::schema::{BODIES, Field, ListKind, RESOURCES, Struct, Type};
use skeg_model::{Map, Str, Value, map};

use super::{Dialect, custom, kind_marker};
use crate::catalog::{Served, Source};

const KINDS: &str = "x-kubernetes-group-version-kind";

pub(super) struct Schemas {
    pub dialect: Dialect,
    named: BTreeMap<Str, Value>,
}

impl Schemas {
    pub(super) fn new(dialect: Dialect) -> Self {
        Self { dialect, named: BTreeMap::new() }
    }

    /// Gives references to the schemas of the kind and of its list.
    pub(super) fn add_kind(&mut self, served: &Served) -> (Value, Value) {
        let (package, mut list_kind) = (package(served), format!("{}List", served.kind));
        let mut schema = match &served.source {
            Source::BuiltIn(resource) => self.structure(resource.root),
            Source::Custom { names, version } => {
                list_kind = names["listKind"].as_str().map_or(list_kind, str::to_owned);
                let header = self.header(RESOURCES[0].root);
                custom::publish(&version["schema"]["openAPIV3Schema"], &header, self.dialect)
            }
        };
        schema.push_item(KINDS, kind_marker(served.own_kind()));
        let object = self.define(&format!("{package}.{}", served.kind), schema);
        if !served.verbs().contains(&"list") {
            return (object, Value::Null);
        }
        // A `Status` has the metadata of a list.
        let mut properties = BODIES.iter().find(|it| it.name == "Status").map(|it| self.header(it)).unwrap_or_default();
        properties.insert("items", map! { "type" => "array", "items" => &object });
        let list = map! {
            "type" => "object",
            "required" => Value::from_iter(["items"]),
            "properties" => properties,
            KINDS => vec![kind_marker([&served.group, &served.version, &list_kind])],
        };
        (object, self.define(&format!("{package}.{list_kind}"), list.into()))
    }

    pub(super) fn finish(self) -> Map {
        self.named.into_iter().collect()
    }

    /// The properties that every kind has.
    fn header(&mut self, like: &'static Struct) -> Map {
        let fields = ["apiVersion", "kind", "metadata"].into_iter().filter_map(|name| like.field(name));
        fields.map(|field| (field.name.into(), self.property(like, field))).collect()
    }

    fn structure(&mut self, of: &'static Struct) -> Value {
        let mut schema = Value::from(map! { "type" => "object" });
        for field in of.fields {
            schema["properties"][field.name] = self.property(of, field);
            if field.is_required {
                schema.push_item("required", field.name);
            }
        }
        if of.atomic {
            schema["x-kubernetes-map-type"] = "atomic".into();
        }
        schema
    }

    fn property(&mut self, owner: &Struct, field: &Field) -> Value {
        let mut schema = self.of_type(field.value_type);
        // In version 3, nothing counts that stands beside a reference.
        if self.dialect == Dialect::V3 && schema.get("$ref").is_some() {
            schema = map! { "allOf" => vec![schema] }.into();
        }
        if let (Some(literal), Dialect::V3) = (field.default, self.dialect) {
            schema["default"] = literal.into();
        }
        if let Some(strategy) = owner.strategy(field.name) {
            schema["x-kubernetes-patch-strategy"] = strategy.names.into();
            if let Some(key) = strategy.merge_key {
                schema["x-kubernetes-patch-merge-key"] = key.into();
            }
        }
        if let Some((_, choices)) = owner.choices.iter().find(|(name, _)| *name == field.name) {
            let limited = if schema["type"] == "array" { &mut schema["items"] } else { &mut schema };
            limited["enum"] = choices.iter().copied().collect();
        }
        schema
    }

    fn of_type(&mut self, of: Type) -> Value {
        let typed = |name: &str| Value::from(map! { "type" => name });
        let formatted = |name: &str, format: &str| Value::from(map! { "type" => name, "format" => format });
        let dialect = self.dialect;
        let string_or = |other: &str| match dialect {
            Dialect::V2 => typed("string"),
            Dialect::V3 => map! { "oneOf" => vec![typed(other), typed("string")] }.into(),
        };
        match of {
            Type::Bool => typed("boolean"),
            Type::Int32 => formatted("integer", "int32"),
            Type::Int64 => formatted("integer", "int64"),
            Type::Float => formatted("number", "double"),
            Type::String => typed("string"),
            Type::Bytes => formatted("string", "byte"),
            Type::Time | Type::MicroTime => formatted("string", "date-time"),
            Type::Quantity => self.define("io.k8s.apimachinery.pkg.api.resource.Quantity", string_or("number")),
            Type::IntOrString => {
                let mut schema = string_or("integer");
                schema["format"] = "int-or-string".into();
                self.define("io.k8s.apimachinery.pkg.util.intstr.IntOrString", schema)
            }
            Type::Any | Type::StructOrBool(_) | Type::StructOrList(_) => match dialect {
                Dialect::V2 => Map::new().into(),
                // `kubectl explain` fails on an empty schema.
                Dialect::V3 => map! { custom::KEEPS_UNKNOWN => true }.into(),
            },
            Type::List(item, kind) => {
                let mut schema = map! { "type" => "array", "items" => self.of_type(*item) };
                let list_type = match kind {
                    ListKind::Atomic => "atomic",
                    ListKind::Set => "set",
                    ListKind::Keyed(keys) => {
                        schema.insert("x-kubernetes-list-map-keys", keys.iter().copied().collect::<Value>());
                        "map"
                    }
                };
                schema.insert("x-kubernetes-list-type", list_type);
                schema.into()
            }
            Type::Map { values, atomic } => {
                let mut schema = map! { "type" => "object", "additionalProperties" => self.of_type(*values) };
                if atomic {
                    schema.insert("x-kubernetes-map-type", "atomic");
                }
                schema.into()
            }
            Type::Struct(inner) => {
                let name = format!("{}.{}", inner.package, inner.name);
                if self.named.contains_key(name.as_str()) {
                    return self.reference(&name);
                }
                // A struct may hold itself, so its name is taken first.
                self.define(&name, Value::Null);
                let schema = self.structure(inner);
                self.define(&name, schema)
            }
        }
    }

    fn define(&mut self, name: &str, schema: Value) -> Value {
        self.named.insert(name.into(), schema);
        self.reference(name)
    }

    fn reference(&self, name: &str) -> Value {
        let home = if self.dialect == Dialect::V2 { "definitions" } else { "components/schemas" };
        map! { "$ref" => format!("#/{home}/{name}") }.into()
    }
}

fn package(served: &Served) -> String {
    match served.source {
        Source::BuiltIn(resource) => resource.root.package.to_owned(),
        Source::Custom { .. } => {
            served.group.rsplit('.').chain([served.version.as_str()]).collect::<Vec<_>>().join(".")
        }
    }
}
