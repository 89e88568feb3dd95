//! The forms in which a client can ask for objects. The engine's lock is not held while they are written out.

use http::header::ACCEPT;
use http::{Response, StatusCode};
use serde::Serialize;
use skeg_engine::Entry;
use skeg_model::{Map, Value, map};

use crate::call::Call;
use crate::reply::{self, Body, Failure, JSON};
use crate::route::Route;

const META: &str = "meta.k8s.io/v1";

/// How to show the objects of one route.
pub(crate) struct Form {
    pub route: Route,
    shape: Shape,
    is_yaml: bool,
}

enum Shape {
    Whole,
    Metadata,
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
    pub(crate) fn negotiate(call: &Call, route: Route) -> Result<Self, Failure> {
        let offer = |accepted: &str| {
            let mut parts = accepted.split(';').map(str::trim);
            let is_yaml = match parts.next()? {
                "" | "*/*" | "application/*" | JSON => false,
                "application/yaml" if call.verb != "watch" => true,
                _ => return None,
            };
            let shape = match parts.find_map(|parameter| parameter.strip_prefix("as=")) {
                None => Shape::Whole,
                Some("PartialObjectMetadata" | "PartialObjectMetadataList") => Shape::Metadata,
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
            Answer::List { items, metadata } => self.encode(StatusCode::OK, &self.list(&items, metadata)),
            Answer::Other(code, value) => self.encode(code, &value),
            Answer::Text(text) => reply::response(StatusCode::OK, "text/plain", reply::bytes(text.into_bytes())),
        }
    }

    pub(crate) fn object(&self, object: &Entry) -> Value {
        match self.shape {
            Shape::Whole => self.route.view(object),
            Shape::Metadata => self.bare(object["metadata"].clone()),
        }
    }

    /// An object of this form that has nothing but `metadata`.
    pub(crate) fn bare(&self, metadata: Value) -> Value {
        let (api_version, kind) = self.type_of_item();
        map! { "apiVersion" => api_version, "kind" => kind, "metadata" => metadata }.into()
    }

    fn list(&self, items: &[Entry], metadata: Map) -> Value {
        let (api_version, kind) = self.type_of_item();
        let items: Value = items.iter().map(|item| self.object(item)).collect();
        map! { "apiVersion" => api_version, "kind" => format!("{kind}List"), "metadata" => metadata, "items" => items }
            .into()
    }

    fn type_of_item(&self) -> (&str, &str) {
        match self.shape {
            Shape::Whole => (&self.route.api_version, &self.route.kind),
            Shape::Metadata => (META, "PartialObjectMetadata"),
        }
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

/// Clients that stream a list want to know what it is before its items come.
struct TypeFirst<'a>(&'a Value);

impl Serialize for TypeFirst<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (items, others): (Vec<_>, Vec<_>) = self.0.entries().iter().partition(|(key, _)| key == "items");
        serializer.collect_map(others.into_iter().chain(items).map(|(key, value)| (key, value)))
    }
}
