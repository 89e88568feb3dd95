//! Holds an object against the types of its fields, and gives it back as the server would store it.

use base64::alphabet::STANDARD;
use base64::engine::general_purpose::{GeneralPurpose, PAD};
use base64::prelude::{BASE64_STANDARD, Engine};
use jiff::Timestamp;

use super::cursor::quote;
use super::unknown_field::{Shape, unknown_field};
use super::{Cause, Violation};
use crate::schema::{Empty, Field, Resource, Struct, Type};
use crate::value::is_same;
use crate::{FieldPath, Map, Object, Quantity, Step, Str, Value};

/// Go does not mind what the bits after the last byte are.
const GO_BASE64: GeneralPurpose = GeneralPurpose::new(&STANDARD, PAD.with_decode_allow_trailing_bits(true));

pub(super) fn decode(object: &Object, resource: &Resource) -> (Object, Vec<Violation>) {
    let mut decoder = Decoder { around: Vec::with_capacity(16), fields: Vec::with_capacity(24), ..Decoder::default() };
    let mut stored = object.clone();
    *stored = decoder.structure(object.entries(), resource.root);
    (stored, decoder.violations)
}

#[derive(Default)]
struct Decoder {
    path: FieldPath,
    /// The structs that are open, each with the length of its path.
    around: Vec<(&'static Struct, usize)>,
    /// The decoded fields of all open structs.
    fields: Vec<(Str, Value)>,
    violations: Vec<Violation>,
}

impl Decoder {
    /// Both lists are sorted, so one pass pairs them up.
    fn structure(&mut self, mut entries: &[(Str, Value)], schema: &'static Struct) -> Value {
        self.around.push((schema, self.path.steps().len()));
        let first = self.fields.len();
        for field in schema.fields {
            let written = loop {
                let [(key, value), rest @ ..] = entries else { break None };
                if is_same(key, field.name) {
                    entries = rest;
                    break Some((key, value));
                }
                if Map::order(key, field.name).is_gt() {
                    break None;
                }
                self.unknown(key);
                entries = rest;
            };
            match written {
                Some((key, value)) if !value.is_null() => {
                    let decoded = self.child(key, value, field.value_type);
                    self.keep(field, || key.clone(), decoded);
                }
                _ if field.empty == Empty::Fill => {
                    let zero = self.zero(field.value_type);
                    self.keep(field, || field.name.into(), zero);
                }
                _ if let Some(literal) = field.default => self.fields.push((field.name.into(), literal.into())),
                _ => {}
            }
        }
        for (key, _) in entries {
            self.unknown(key);
        }
        self.around.pop();
        Value::Map(self.fields.drain(first..).collect())
    }

    fn keep(&mut self, field: &Field, key: impl FnOnce() -> Str, value: Value) {
        let is_unset = field.empty != Empty::Keep && is_zero(&value, field.value_type);
        match field.default {
            Some(literal) if is_unset => self.fields.push((key(), literal.into())),
            _ if is_unset && field.empty == Empty::Drop => {}
            _ => self.fields.push((key(), value)),
        }
    }

    fn child(&mut self, step: impl Into<Step>, value: &Value, expected: Type) -> Value {
        if stays(value, expected) {
            return value.clone();
        }
        self.path.push(step);
        let decoded = self.value(value, expected);
        self.path.pop();
        decoded
    }

    /// Decodes a value that does not [stay](stays) as it is.
    fn value(&mut self, value: &Value, expected: Type) -> Value {
        match (expected, value) {
            (_, Value::Null) => self.zero(expected),
            (Type::Int32 | Type::IntOrString, Value::Int(number)) => {
                self.parsed(i32::try_from(*number).ok().map(Value::from), value, "an integer of 32 bits", None)
            }
            (Type::Quantity, Value::String(_) | Value::Int(_) | Value::Float(_)) => {
                let help = "write it like `500m`, `2` or `512Mi`; the units are m, k, M, G, T and Ki, Mi, Gi, Ti";
                self.parsed(Quantity::of(value).map(Value::from), value, "a quantity", Some(help))
            }
            (Type::Time | Type::MicroTime, Value::String(text)) => {
                let time = time(text, matches!(expected, Type::MicroTime));
                self.parsed(time, value, "a time in RFC 3339", Some("write it like `2030-01-31T12:00:00Z`"))
            }
            (Type::Bytes, Value::String(text)) => self.bytes(text),
            (Type::List(item_type, _), Value::List(items)) => {
                items.iter().enumerate().map(|(index, item)| self.child(index, item, *item_type)).collect()
            }
            (Type::Map { values, .. }, Value::Map(map)) => {
                Value::Map(map.entries().iter().map(|(key, it)| (key.clone(), self.child(key, it, *values))).collect())
            }
            (Type::Struct(schema), Value::Map(map)) => self.structure(map.entries(), schema),
            // These decode themselves, and drop unknown fields however strict the request is.
            (Type::StructOrBool(schema) | Type::StructOrList(schema), Value::Map(map)) => {
                let earlier = self.violations.len();
                let decoded = self.structure(map.entries(), schema);
                self.violations.extract_if(earlier.., |it| it.cause == Cause::UnknownField).for_each(drop);
                decoded
            }
            _ => self.mismatch(value, expected),
        }
    }

    fn zero(&mut self, of: Type) -> Value {
        match of {
            Type::Bool => false.into(),
            Type::Int32 | Type::Int64 | Type::Float | Type::IntOrString => 0.into(),
            Type::String => "".into(),
            Type::Quantity => "0".into(),
            Type::Struct(schema) => self.structure(&[], schema),
            _ => Value::Null,
        }
    }

    fn bytes(&mut self, text: &str) -> Value {
        if let Ok(bytes) = GO_BASE64.decode(text.replace(['\r', '\n'], "")) {
            return BASE64_STANDARD.encode(bytes).into();
        }
        // The value is most likely a secret, so it is not quoted.
        let help = "encode it with `base64`; a Secret takes plain text under `stringData`";
        self.refuse(Cause::WrongType, "this value is not base64".to_owned(), Some(help.to_owned()));
        "".into()
    }

    fn parsed(&mut self, parsed: Option<Value>, written: &Value, expected: &str, help: Option<&str>) -> Value {
        parsed.unwrap_or_else(|| {
            self.refuse(Cause::WrongType, format!("{} is not {expected}", quote(written)), help.map(str::to_owned));
            Value::Null
        })
    }

    /// Goes on with what was probably meant, so that the rules find no faults that only follow from this one.
    fn mismatch(&mut self, value: &Value, expected: Type) -> Value {
        let is_scalar = !matches!(value, Value::List(_) | Value::Map(_));
        let (wanted, meant) = match expected {
            Type::Bool => ("a boolean", value.text().parse::<bool>().ok().map(Value::from)),
            Type::Int32 | Type::Int64 => ("an integer", value.text().parse::<i64>().ok().map(Value::from)),
            Type::Float => ("a number", value.text().parse().ok().and_then(Value::number)),
            Type::String => ("a string", is_scalar.then(|| value.to_string().into())),
            Type::Bytes => ("a base64 string", None),
            Type::Time | Type::MicroTime => ("a time", None),
            Type::Quantity => ("a quantity", None),
            Type::IntOrString => ("an integer or a string", None),
            Type::List(..) => ("a list", None),
            _ => ("a map", None),
        };
        let wants_scalar = !matches!(wanted, "a list" | "a map");
        let help = match (&meant, expected, value) {
            (Some(Value::String(_)), ..) => Some("put it in quotes"),
            (Some(_), ..) => Some("remove the quotes"),
            (_, Type::List(..), _) => Some("make it an item of a list"),
            (_, _, Value::List(_)) if !wants_scalar => Some("give its keys directly, not as items of a list"),
            _ => None,
        };
        let cause = if is_scalar && wants_scalar { Cause::WrongType } else { Cause::WrongShape };
        self.refuse(cause, format!("expected {wanted}, found {}", value.type_name()), help.map(str::to_owned));
        meant.unwrap_or_default()
    }

    fn unknown(&mut self, key: &Str) {
        self.violations.push(unknown_field(self.path.child(key), key, &self.around));
    }

    fn refuse(&mut self, cause: Cause, message: String, help: Option<String>) {
        self.violations.push(Violation { help, ..Violation::new(self.path.clone(), cause, message) });
    }
}

impl Shape<'static> for &'static Struct {
    fn fields(self) -> impl Iterator<Item = (&'static str, Option<Self>)> {
        self.fields.iter().map(|field| match field.value_type {
            Type::Struct(inner) | Type::List(&Type::Struct(inner), _) => (field.name, Some(inner)),
            _ => (field.name, None),
        })
    }
}

/// Whether the server stores the value as it is written, so that it can be shared and not copied.
fn stays(value: &Value, of: Type) -> bool {
    match (of, value) {
        (Type::Any, _)
        | (Type::Bool | Type::StructOrBool(_), Value::Bool(_))
        | (Type::Int64 | Type::Float, Value::Int(_))
        | (Type::Float, Value::Float(_))
        | (Type::StructOrList(_), Value::List(_))
        | (Type::String | Type::IntOrString, Value::String(_)) => true,
        (Type::List(Type::String, _), Value::List(items)) => items.iter().all(|item| item.as_str().is_some()),
        (Type::Map { values: Type::String, .. }, Value::Map(map)) => {
            map.entries().iter().all(|(_, value)| value.as_str().is_some())
        }
        _ => false,
    }
}

fn is_zero(value: &Value, of: Type) -> bool {
    match (of, value) {
        (Type::Any | Type::IntOrString | Type::Struct(_), _) => value.is_null(),
        (_, Value::String(text)) => text.is_empty(),
        (_, Value::List(items)) => items.is_empty(),
        (_, Value::Map(map)) => map.is_empty(),
        _ => matches!(value, Value::Null | Value::Bool(false) | Value::Int(0)),
    }
}

/// The server keeps times in UTC, to the second or the microsecond.
fn time(text: &str, is_micro: bool) -> Option<Value> {
    let (clock, rest) = (text.as_bytes().get(..19)?, text.get(19..)?);
    let zone = rest.trim_start_matches(|c: char| c == '.' || c.is_ascii_digit());
    let is_rfc_3339 = clock[10] == b'T' && clock[16] == b':' && (zone == "Z" || zone.len() == 6);
    let time: Timestamp = text.parse().ok().filter(|_| is_rfc_3339 && (!is_micro || rest.len() - zone.len() == 7))?;
    Some(format!("{time:.*}", if is_micro { 6 } else { 0 }).into())
}
