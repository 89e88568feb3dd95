//! The forms in which a client can ask for objects. The engine's lock is not held while they are written out.

use http::header::ACCEPT;
use http::{Response, StatusCode};
use serde::Serialize;
use skeg_engine::{Entry, Time};
use skeg_model::{Map, Object, Value, map};
use tokio::time::Instant;

use crate::call::Call;
use crate::reply::{self, Body, Failure, JSON};
use crate::route::Route;
use crate::table::Table;

const META: &str = "meta.k8s.io/v1";
const PARTIAL: &str = "PartialObjectMetadata";

/// How to show the objects of one route.
pub(crate) struct Form {
    pub route: Route,
    shape: Shape,
    is_yaml: bool,
}

enum Shape {
    Whole,
    Metadata,
    Table {
        table: Table,
        included: Included,
        /// One moment on both clocks, since ages go on growing during a watch.
        start: (Instant, Time),
    },
}

/// How much of its object a row carries.
#[derive(Clone, Copy)]
enum Included {
    Nothing,
    Metadata,
    Object,
}

/// The answer to a request about a resource.
pub(crate) enum Answer {
    Object(StatusCode, Entry),
    List {
        items: Vec<Entry>,
        metadata: Map,
    },
    /// Something that is not a stored object, such as a `Status` or a `Scale`.
    Other(StatusCode, Value),
    Text(String),
}

impl Form {
    /// The first of the forms that the client accepts which is served. Protobuf is not, and all clients take JSON too.
    pub(crate) fn negotiate(call: &Call, route: Route, now: Time) -> Result<Self, Failure> {
        let included = match call.query.text("includeObject") {
            "" | "Metadata" => Included::Metadata,
            "None" => Included::Nothing,
            "Object" => Included::Object,
            other => return Err(Failure::bad_request(format!("unrecognized includeObject value: {other:?}"))),
        };
        let is_list = matches!(call.verb.as_str(), "list" | "deletecollection");
        let offer = |accepted: &str| {
            let mut parts = accepted.split(';').map(str::trim);
            let is_yaml = match parts.next()? {
                "" | "*/*" | "application/*" | JSON => false,
                "application/yaml" if call.verb != "watch" => true,
                _ => return None,
            };
            let shape = match parts.find_map(|parameter| parameter.strip_prefix("as=")) {
                None => Shape::Whole,
                Some("PartialObjectMetadata") if call.verb != "list" => Shape::Metadata,
                Some("PartialObjectMetadataList") if is_list || call.verb == "watch" => Shape::Metadata,
                Some("Table") if !accepted.contains("v=v1beta1") => {
                    Shape::Table { table: Table::of(&route), included, start: (Instant::now(), now) }
                }
                Some(_) => return None,
            };
            Some((shape, is_yaml))
        };
        let (shape, is_yaml) = call.header(ACCEPT).split(',').find_map(offer).ok_or_else(|| {
            let message = "only the following media types are accepted: application/json, application/yaml";
            Failure::new(StatusCode::NOT_ACCEPTABLE, message)
        })?;
        Ok(Self { route, shape, is_yaml })
    }

    pub(crate) fn reply(&self, answer: Answer) -> Response<Body> {
        match answer {
            Answer::Object(code, object) => self.encode(code, &self.object(&object)),
            Answer::List { items, metadata } => {
                self.encode(StatusCode::OK, &self.list(items.iter().map(|it| &it.object), metadata.into()))
            }
            Answer::Other(code, value) => self.encode(code, &value),
            Answer::Text(text) => reply::response(StatusCode::OK, "text/plain", reply::bytes(text.into_bytes())),
        }
    }

    pub(crate) fn object(&self, object: &Object) -> Value {
        match self.shape {
            Shape::Whole => self.route.view(object),
            Shape::Metadata => self.bare(object["metadata"].clone()),
            Shape::Table { .. } => {
                let metadata = map! { "resourceVersion" => object["metadata"]["resourceVersion"].text() };
                self.list(std::iter::once(object), metadata.into())
            }
        }
    }

    /// An object of this form that has nothing but `metadata`.
    pub(crate) fn bare(&self, metadata: Value) -> Value {
        match self.shape {
            Shape::Whole => typed(&self.route.api_version, &self.route.kind, metadata),
            Shape::Metadata => typed(META, PARTIAL, metadata),
            Shape::Table { .. } => self.list(std::iter::empty(), metadata),
        }
    }

    fn list<'a>(&self, objects: impl Iterator<Item = &'a Object>, metadata: Value) -> Value {
        let Shape::Table { table, included, start } = &self.shape else {
            let mut list = self.bare(metadata);
            let named = self.route.list_kind().filter(|_| matches!(self.shape, Shape::Whole));
            list["kind"] = named.map_or_else(|| format!("{}List", list["kind"].text()), str::to_owned).into();
            list["items"] = objects.map(|object| self.object(object)).collect();
            return list;
        };
        let now = start.1 + start.0.elapsed();
        let row = |object: &Object| {
            let view = self.route.view(object);
            let cells = table.cells(if self.route.conversion.is_some() { object } else { &view }, now);
            let object = match included {
                Included::Nothing => Value::Null,
                Included::Metadata => typed(META, PARTIAL, object["metadata"].clone()),
                Included::Object => view,
            };
            map! { "cells" => cells, "object" => object }
        };
        let mut list = typed(META, "Table", metadata);
        list["columnDefinitions"] = table.definitions();
        list["rows"] = objects.map(row).collect();
        list
    }

    fn encode(&self, code: StatusCode, value: &Value) -> Response<Body> {
        if !self.is_yaml {
            return reply::json(code, &TypeFirst(value));
        }
        let mut text = String::new();
        skeg_yaml::write(value, &mut text);
        reply::response(code, "application/yaml", reply::bytes(text.into_bytes()))
    }
}

fn typed(api_version: &str, kind: &str, metadata: Value) -> Value {
    map! { "apiVersion" => api_version, "kind" => kind, "metadata" => metadata }.into()
}

/// Clients that stream a list want to know what it is before its items come.
struct TypeFirst<'a>(&'a Value);

impl Serialize for TypeFirst<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (items, others): (Vec<_>, Vec<_>) = self.0.entries().iter().partition(|(key, _)| key == "items");
        serializer.collect_map(others.into_iter().chain(items).map(|(key, value)| (key, value)))
    }
}
