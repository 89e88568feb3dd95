//! Decodes a protobuf body to the value that the same client would have sent as JSON.

pub(crate) mod wire;

use base64::prelude::{BASE64_STANDARD, Engine};
use jiff::Timestamp;
use skeg_model::schema::{BODIES, Empty, Field, Resource, Struct, Type};
use skeg_model::{MAX_DEPTH, Map, Str, Value};

use self::wire::Wire;

type Outcome<T> = Result<T, &'static str>;

const MISMATCH: &str = "a field has the wrong wire type";

/// The error is what is wrong with the bytes.
pub fn decode(body: &[u8]) -> Result<Value, &'static str> {
    let [type_meta, object] = wire::first(body.strip_prefix(b"k8s\0").ok_or("it does not start with `k8s\\0`")?)?;
    let [api_version, kind] = wire::first(bytes(type_meta)?)?;
    let (api_version, kind) = (text(api_version)?, text(kind)?);
    let (group, version) = api_version.split_once('/').unwrap_or(("", &api_version));
    // `DeleteOptions` comes under the name of any group.
    let resource = Resource::versions(group, &kind).iter().find(|it| it.version == version);
    let schema = resource.map(|it| it.root).or_else(|| BODIES.iter().copied().find(|it| kind == it.name));
    let mut decoded = structure(bytes(object)?, schema.ok_or("it names no built-in kind")?, 0)?;
    decoded["apiVersion"] = api_version.into();
    decoded["kind"] = kind.into();
    Ok(decoded)
}

fn structure(message: &[u8], schema: &Struct, depth: usize) -> Outcome<Value> {
    if depth > MAX_DEPTH {
        return Err("it nests too deeply");
    }
    let mut found = Vec::new();
    gather(message, schema, &[], &mut found)?;
    found.sort_by_key(|(field, _)| field.name);
    let mut entries = Vec::new();
    for occurrences in found.chunk_by(|a, b| a.0.numbers == b.0.numbers) {
        let field = occurrences[0].0;
        let value = repeated(occurrences.iter().map(|(_, wire)| *wire), field.value_type, depth + 1)?;
        // Go sends every field that is no pointer, where JSON leaves out the empty ones.
        let is_zero = matches!(value, Value::Bool(false) | Value::Int(0)) || value == "";
        if !(value.is_null() || (is_zero && field.empty == Empty::Drop)) {
            entries.push((field.name.into(), value));
        }
    }
    Ok(Value::Map(entries.into_iter().collect()))
}

/// Finds the known fields of a message, and of those in it that JSON inlines. `outer` has the numbers that lead here.
fn gather<'a>(message: &'a [u8], schema: &Struct, outer: &[u8], found: &mut Vec<(&Field, Wire<'a>)>) -> Outcome<()> {
    for field in wire::fields(message) {
        let (number, wire) = field?;
        let is_it = |it: &&Field| {
            u64::from(it.numbers[outer.len()]) == number && it.numbers.iter().zip(outer).all(|(a, b)| a == b)
        };
        match schema.fields.iter().find(is_it) {
            Some(field) if field.numbers.get(outer.len() + 1).is_some_and(|&next| next != 0) => {
                gather(bytes(Some(wire))?, schema, &field.numbers[..=outer.len()], found)?;
            }
            Some(field) => found.push((field, wire)),
            None => {}
        }
    }
    Ok(())
}

/// A field from all its occurrences.
fn repeated<'a>(occurrences: impl Iterator<Item = Wire<'a>>, of: Type, depth: usize) -> Outcome<Value> {
    match of {
        Type::List(item, _) => {
            let mut items = Vec::new();
            for wire in occurrences {
                if let (Type::Int32 | Type::Int64, Wire::Bytes(mut packed)) = (item, wire) {
                    while !packed.is_empty() {
                        items.push(single(Some(Wire::Varint(wire::varint(&mut packed)?)), *item, depth)?);
                    }
                } else {
                    items.push(single(Some(wire), *item, depth + 1)?);
                }
            }
            Ok(items.into())
        }
        Type::Map { values, .. } => {
            let entry = |wire| {
                let [key, value] = wire::first(bytes(Some(wire))?)?;
                Ok((text(key)?, single(value, *values, depth + 1)?))
            };
            occurrences.map(entry).collect::<Outcome<Map>>().map(Value::Map)
        }
        _ => single(occurrences.last(), of, depth),
    }
}

/// One that is absent is the zero of its type.
fn single(wire: Option<Wire<'_>>, of: Type, depth: usize) -> Outcome<Value> {
    Ok(match of {
        Type::Bool => (integer(wire)? != 0).into(),
        Type::Int32 | Type::Int64 => integer(wire)?.into(),
        Type::Float => {
            let Some(Wire::Fixed64(bits)) = wire else { return Err(MISMATCH) };
            Value::number(f64::from_le_bytes(bits)).ok_or("a number is not finite")?
        }
        Type::String => text(wire)?.into(),
        Type::Bytes => BASE64_STANDARD.encode(bytes(wire)?).into(),
        Type::Time => time(bytes(wire)?, 0)?,
        Type::MicroTime => time(bytes(wire)?, 6)?,
        Type::Quantity => text(wire::first::<1>(bytes(wire)?)?[0])?.into(),
        Type::IntOrString => {
            let [is_string, number, string] = wire::first(bytes(wire)?)?;
            if integer(is_string)? == 0 { integer(number)?.into() } else { text(string)?.into() }
        }
        Type::Any => match bytes(wire::first::<1>(bytes(wire)?)?[0])? {
            [] => Value::Null,
            json => serde_json::from_slice(json).map_err(|_| "an embedded value is not JSON")?,
        },
        // Where a list or a map cannot be repeated in place, it is the first field of a message.
        Type::List(..) | Type::Map { .. } => repeated(numbered(bytes(wire)?, 1)?.into_iter(), of, depth)?,
        Type::Struct(schema) => structure(bytes(wire)?, schema, depth)?,
        Type::StructOrBool(schema) => match wire::first(bytes(wire)?)? {
            [allows, None] => (integer(allows)? != 0).into(),
            [_, inner] => structure(bytes(inner)?, schema, depth)?,
        },
        Type::StructOrList(schema) => match wire::first(bytes(wire)?)? {
            [None] => (numbered(bytes(wire)?, 2)?.into_iter())
                .map(|item| structure(bytes(Some(item))?, schema, depth + 1))
                .collect::<Outcome<_>>()?,
            [inner] => structure(bytes(inner)?, schema, depth)?,
        },
    })
}

fn numbered(message: &[u8], wanted: u64) -> Outcome<Vec<Wire<'_>>> {
    wire::fields(message)
        .filter_map(|it| it.map(|(number, wire)| (number == wanted).then_some(wire)).transpose())
        .collect()
}

fn time(message: &[u8], digits: usize) -> Outcome<Value> {
    if message.is_empty() {
        return Ok(Value::Null);
    }
    let [seconds, nanoseconds] = wire::first(message)?;
    let (seconds, nanoseconds) = (integer(seconds)?, i32::try_from(integer(nanoseconds)?).ok());
    let time = nanoseconds.and_then(|it| Timestamp::new(seconds, it).ok()).ok_or("a time is out of range")?;
    Ok(format!("{time:.digits$}").into())
}

fn integer(wire: Option<Wire<'_>>) -> Outcome<i64> {
    if let Wire::Varint(number) = wire.unwrap_or(Wire::Varint(0)) { Ok(number.cast_signed()) } else { Err(MISMATCH) }
}

fn bytes(wire: Option<Wire<'_>>) -> Outcome<&[u8]> {
    if let Wire::Bytes(bytes) = wire.unwrap_or(Wire::Bytes(&[])) { Ok(bytes) } else { Err(MISMATCH) }
}

/// A Go string may hold any bytes. JSON would have had the same replacements.
fn text(wire: Option<Wire<'_>>) -> Outcome<Str> {
    Ok(String::from_utf8_lossy(bytes(wire)?).into())
}
