//! Version 2 in the protobuf messages of gnostic, in which Go's clients ask for it. The numbers are those of its
//! `OpenAPIv2.proto`. Bounds on numbers and lengths are left out: no client reads them.

use skeg_model::Value;

use crate::protobuf::wire::Writer;

const METHODS: [(&str, u64); 5] = [("get", 2), ("put", 3), ("post", 4), ("delete", 5), ("patch", 8)];

pub(super) fn document(document: &Value) -> Vec<u8> {
    let mut out = Writer::default();
    texts(&mut out, document, &[("swagger", 1)]);
    out.message(2, |out| texts(out, &document["info"], &[("title", 1), ("version", 2)]));
    out.message(8, |out| named(out, 2, &document["paths"], path));
    out.message(9, |out| named(out, 1, &document["definitions"], schema));
    out.finish()
}

fn path(out: &mut Writer, item: &Value) {
    for (method, number) in METHODS {
        if let Some(found) = item.get(method) {
            out.message(number, |out| operation(out, found));
        }
    }
    parameters(out, 9, item);
}

fn operation(out: &mut Writer, operation: &Value) {
    texts(out, operation, &[("consumes", 7)]);
    parameters(out, 8, operation);
    out.message(9, |out| named(out, 1, &operation["responses"], |out, it| out.message(1, |out| response(out, it))));
    extensions(out, 13, operation);
}

fn response(out: &mut Writer, response: &Value) {
    texts(out, response, &[("description", 1)]);
    if let Some(found) = response.get("schema") {
        out.nested(&[2, 1], |out| schema(out, found));
    }
}

fn parameters(out: &mut Writer, number: u64, owner: &Value) {
    for parameter in owner["parameters"].items() {
        let (place, type_number) = if parameter["in"] == "path" { (4, 5) } else { (3, 6) };
        out.nested(&[number, 1, 2, place], |out| {
            out.flag(1, parameter["required"].is_true());
            texts(out, parameter, &[("in", 2), ("name", 4), ("type", type_number)]);
        });
    }
}

fn schema(out: &mut Writer, of: &Value) {
    texts(out, of, &[("$ref", 1), ("format", 2), ("title", 3), ("description", 4), ("pattern", 13), ("required", 19)]);
    for choice in of["enum"].items() {
        out.message(20, |out| any(out, choice));
    }
    match &of["additionalProperties"] {
        Value::Null => {}
        Value::Bool(allows) => out.message(21, |out| out.flag(2, *allows)),
        values => out.nested(&[21, 1], |out| schema(out, values)),
    }
    if let Some(name) = of["type"].as_str() {
        out.message(22, |out| out.text(1, name));
    }
    if let Some(items) = of.get("items") {
        out.nested(&[23, 1], |out| schema(out, items));
    }
    if let Some(properties) = of.get("properties") {
        out.message(25, |out| named(out, 1, properties, schema));
    }
    extensions(out, 31, of);
}

fn extensions(out: &mut Writer, number: u64, owner: &Value) {
    let extensions = owner.entries().iter().filter(|(key, _)| key.starts_with("x-")).cloned().collect();
    named(out, number, &Value::Map(extensions), any);
}

/// It holds YAML, which JSON is.
fn any(out: &mut Writer, value: &Value) {
    out.text(2, &value.to_string());
}

/// A map is a list of pairs.
fn named(out: &mut Writer, number: u64, map: &Value, write: fn(&mut Writer, &Value)) {
    for (name, value) in map.entries() {
        out.message(number, |out| {
            out.text(1, name);
            out.message(2, |out| write(out, value));
        });
    }
}

/// Those of `fields` that `owner` has, each a string or a list of them.
fn texts(out: &mut Writer, owner: &Value, fields: &[(&str, u64)]) {
    for &(key, number) in fields {
        for text in owner[key].as_str().into_iter().chain(owner[key].items().iter().map(Value::text)) {
            out.text(number, text);
        }
    }
}
