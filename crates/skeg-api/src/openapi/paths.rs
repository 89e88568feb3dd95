//! The operations on a kind. kubectl finds kinds by them, and learns from a patch's parameters and media types what
//! the server can do.

use skeg_model::{Map, Str, Value, map};

use super::schemas::Schemas;
use super::{Dialect, kind_marker};
use crate::body;
use crate::catalog::{Served, Source};
use crate::reply::JSON;

const LISTING: &[(&str, &str)] = &[
    ("allowWatchBookmarks", "boolean"),
    ("continue", "string"),
    ("fieldSelector", "string"),
    ("labelSelector", "string"),
    ("limit", "integer"),
    ("resourceVersion", "string"),
    ("sendInitialEvents", "boolean"),
    ("timeoutSeconds", "integer"),
    ("watch", "boolean"),
];
const WRITING: &[(&str, &str)] = &[("dryRun", "string"), ("fieldManager", "string"), ("fieldValidation", "string")];
const DELETING: &[(&str, &str)] =
    &[("dryRun", "string"), ("gracePeriodSeconds", "integer"), ("propagationPolicy", "string")];

/// A verb, its method, and its name in `x-kubernetes-action`.
const ON_COLLECTIONS: &[[&str; 3]] =
    &[["list", "get", "list"], ["create", "post", "post"], ["deletecollection", "delete", "deletecollection"]];
const ON_OBJECTS: &[[&str; 3]] =
    &[["get", "get", "get"], ["update", "put", "put"], ["patch", "patch", "patch"], ["delete", "delete", "delete"]];

pub(super) fn of(served: &Served, schemas: &mut Schemas) -> Vec<(Str, Value)> {
    let (object, list) = schemas.add_kind(served);
    let operations = Operations { served, dialect: schemas.dialect, object, list };
    let (root, plural) = (served.root(), &served.plural);
    let scope = if served.namespaced { "/namespaces/{namespace}" } else { "" };
    let mut paths = vec![
        (format!("/{root}{scope}/{plural}"), ON_COLLECTIONS),
        (format!("/{root}{scope}/{plural}/{{name}}"), ON_OBJECTS),
    ];
    if served.namespaced {
        paths.push((format!("/{root}/{plural}"), &ON_COLLECTIONS[..1]));
    }
    paths.into_iter().filter_map(|(path, verbs)| Some((path.as_str().into(), operations.item(&path, verbs)?))).collect()
}

struct Operations<'a> {
    served: &'a Served,
    dialect: Dialect,
    /// References to schemas.
    object: Value,
    list: Value,
}

impl Operations<'_> {
    /// None if the kind has none of these verbs.
    fn item(&self, path: &str, verbs: &[[&str; 3]]) -> Option<Value> {
        let mut item = Value::Null;
        for [_, method, action] in verbs.iter().filter(|[verb, ..]| self.served.verbs().contains(verb)) {
            item[*method] = self.operation(action);
        }
        item.as_map()?;
        for name in path.split('/').filter_map(|segment| segment.strip_prefix('{')?.strip_suffix('}')) {
            item.push_item("parameters", self.parameter(name, "path", "string"));
        }
        Some(item)
    }

    fn operation(&self, action: &str) -> Value {
        let is_built_in = matches!(self.served.source, Source::BuiltIn(_));
        let (parameters, consumed, answer) = match action {
            "list" => (LISTING, &[][..], Some(&self.list)),
            "get" => (&[][..], &[][..], Some(&self.object)),
            "delete" | "deletecollection" => (DELETING, &[][..], None),
            _ => (WRITING, body::accepted(action == "patch", is_built_in), Some(&self.object)),
        };
        let mut operation = Value::Map(map! {
            "x-kubernetes-action" => action,
            "x-kubernetes-group-version-kind" => kind_marker(self.served.own_kind()),
        });
        for (name, value_type) in parameters.iter().chain((action == "patch").then_some(&("force", "boolean"))) {
            operation.push_item("parameters", self.parameter(name, "query", value_type));
        }
        let response = &mut operation["responses"][if action == "post" { "201" } else { "200" }];
        response["description"] = "OK".into();
        match (answer, self.dialect) {
            (None, _) => {}
            (Some(schema), Dialect::V2) => response["schema"] = schema.clone(),
            (Some(schema), Dialect::V3) => response["content"][JSON]["schema"] = schema.clone(),
        }
        for media_type in consumed {
            let schema = if action == "patch" { Map::new().into() } else { self.object.clone() };
            match self.dialect {
                Dialect::V2 => operation.push_item("consumes", *media_type),
                Dialect::V3 => operation["requestBody"]["content"][*media_type]["schema"] = schema,
            }
        }
        operation
    }

    fn parameter(&self, name: &str, place: &str, value_type: &str) -> Map {
        let mut parameter = map! { "name" => name, "in" => place, "required" => place == "path" };
        match self.dialect {
            Dialect::V2 => parameter.insert("type", value_type),
            Dialect::V3 => parameter.insert("schema", map! { "type" => value_type }),
        }
        parameter
    }
}
