//! The protobuf decoder, against an encoder that follows the same schemas.

use base64::prelude::{BASE64_STANDARD, Engine};
use skeg_fuzz::{damage, run};
use skeg_model::Value;
use skeg_model::schema::{Struct, Type};

use crate::api::Api;
use crate::seeds::{admitted, objects, stored};

#[test]
fn protobuf_decodes_to_what_was_encoded_and_damage_is_the_clients_fault() {
    let (api, objects) = (Api::new(), objects());
    run("protobuf", 600, |rng| {
        let seed = stored(&objects, rng);
        let varied = admitted(&objects.vary(&seed.0, rng)).filter(|(it, _)| is_encodable(it));
        let (object, resource) = varied.unwrap_or(seed);
        let type_meta = [nested(1, object.api_version().as_bytes()), nested(2, object.kind().as_bytes())].concat();
        let from_the_future = nested(999, b"unknown");
        let message = [structure(&object, resource.root), from_the_future].concat();
        let mut body = [b"k8s\0".to_vec(), nested(1, &type_meta), nested(2, &message)].concat();
        let decoded = skeg_api::decode_protobuf(&body).unwrap();
        let again = |value: &Value| admitted(value).map(|it| it.0);
        assert_eq!(again(&decoded), again(&object), "{decoded}");

        damage(&mut body, rng);
        let root = if resource.group.is_empty() { "api" } else { "apis" };
        let scope = if resource.namespaced { "/namespaces/default" } else { "" };
        let url = format!("/{root}/{}{scope}/{}?dryRun=All", resource.api_version(), resource.plural);
        let (code, answer) = api.send("POST", &url, "application/vnd.kubernetes.protobuf", body);
        // As Kubernetes answers a new object that has one.
        let has_version = answer["message"].text().starts_with("resourceVersion");
        assert!(code < 500 || code == 501 || has_version, "{answer}");
        code == 201
    });
}

/// Protobuf cannot tell an empty list from none, nor empty bytes from null, and has a schema's bounds as doubles.
fn is_encodable(object: &Value) -> bool {
    let text = object.to_string();
    let has_null = ["data", "binaryData"].iter().flat_map(|map| object[*map].entries()).any(|it| it.1.is_null());
    let is_inexact = object["kind"] == "CustomResourceDefinition" && text.contains(&i64::MAX.to_string());
    !text.contains("[]") && !has_null && !is_inexact
}

fn structure(value: &Value, schema: &Struct) -> Vec<u8> {
    let encode = |(name, value): &(skeg_model::Str, Value)| {
        let known = schema.field(name).filter(|_| !value.is_null())?;
        let mut numbers = known.numbers.iter().rev().filter(|number| **number != 0).map(|&number| u64::from(number));
        let innermost = repeated(numbers.next()?, value, known.value_type);
        Some(numbers.fold(innermost, |inner, number| nested(number, &inner)))
    };
    value.entries().iter().filter_map(encode).flatten().collect()
}

fn repeated(number: u64, value: &Value, of: Type) -> Vec<u8> {
    match of {
        Type::List(item, _) => value.items().iter().flat_map(|it| single(number, it, *item)).collect(),
        Type::Map { values, .. } => (value.entries().iter())
            .flat_map(|(key, it)| nested(number, &[nested(1, key.as_bytes()), single(2, it, *values)].concat()))
            .collect(),
        _ => single(number, value, of),
    }
}

fn single(number: u64, value: &Value, of: Type) -> Vec<u8> {
    let text = value.text().as_bytes();
    let message = match (of, value) {
        (Type::Bool, _) => return integer(number, value.is_true().into()),
        (Type::Int32 | Type::Int64, _) => return integer(number, value.as_int().unwrap_or(0)),
        (Type::Float, _) => {
            return [varint(number << 3 | 1), value.to_string().parse::<f64>().unwrap().to_le_bytes().into()].concat();
        }
        (Type::String, _) => text.to_vec(),
        (Type::Bytes, _) => BASE64_STANDARD.decode(text).unwrap(),
        (Type::Time | Type::MicroTime, _) => {
            let time: jiff::Timestamp = value.text().parse().unwrap();
            [integer(1, time.as_second()), integer(2, time.subsec_nanosecond().into())].concat()
        }
        (Type::Quantity, _) => nested(1, text),
        (Type::IntOrString, Value::Int(whole)) => integer(2, *whole),
        (Type::IntOrString, _) => [integer(1, 1), nested(3, text)].concat(),
        (Type::Any, _) => nested(1, value.to_string().as_bytes()),
        (Type::List(..) | Type::Map { .. }, _) => repeated(1, value, of),
        (Type::Struct(schema), _) => structure(value, schema),
        (Type::StructOrBool(_), Value::Bool(allows)) => integer(1, (*allows).into()),
        (Type::StructOrBool(schema), _) => nested(2, &structure(value, schema)),
        (Type::StructOrList(schema), Value::List(all)) => {
            all.iter().flat_map(|item| nested(2, &structure(item, schema))).collect()
        }
        (Type::StructOrList(schema), _) => nested(1, &structure(value, schema)),
    };
    nested(number, &message)
}

fn nested(number: u64, content: &[u8]) -> Vec<u8> {
    [varint(number << 3 | 2), varint(content.len() as u64), content.to_vec()].concat()
}

fn integer(number: u64, value: i64) -> Vec<u8> {
    [varint(number << 3), varint(value.cast_unsigned())].concat()
}

fn varint(number: u64) -> Vec<u8> {
    let low = number.to_le_bytes()[0];
    if number < 0x80 { vec![low] } else { [vec![low | 0x80], varint(number >> 7)].concat() }
}
