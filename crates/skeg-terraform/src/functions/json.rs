//! JSON, written byte for byte as Terraform writes it, since hashes are taken of it.

use std::fmt::Write;

use serde::de::IgnoredAny;
use skeg_diagnostic::Span;

use crate::fault::{MAX_VALUE_DEPTH, Result, check_size, invalid, limit};
use crate::value::{Builder, Data, Entry, Number, Value};

pub(super) fn encode(value: &Value) -> Result<Value> {
    let mut text = Builder::default();
    write(value, &mut text)?;
    Ok(text.finish())
}

pub(super) fn quote(text: &str) -> String {
    let mut quoted = String::with_capacity(text.len() + 2);
    quoted.push('"');
    for c in text.chars() {
        match c {
            '"' | '\\' => quoted.extend(['\\', c]),
            '\n' => quoted.push_str("\\n"),
            '\r' => quoted.push_str("\\r"),
            '\t' => quoted.push_str("\\t"),
            '\u{8}' => quoted.push_str("\\b"),
            '\u{c}' => quoted.push_str("\\f"),
            '\0'..' ' | '<' | '>' | '&' | '\u{2028}' | '\u{2029}' => _ = write!(quoted, "\\u{:04x}", u32::from(c)),
            _ => quoted.push(c),
        }
    }
    quoted + "\""
}

/// Reads a string. Each part is read from its own text, which keeps numbers exact and gives its place.
pub(crate) fn decode(source: &Value) -> Result<Value> {
    parse::<IgnoredAny>(source, source.text())?;
    read(source, source.text().trim(), 0)
}

fn write(value: &Value, text: &mut Builder) -> Result<()> {
    let (span, secret) = (value.span, value.is_sensitive());
    match &value.data {
        Data::Null(_) | Data::Unknown(_) => text.computed("null", span, secret),
        Data::Bool(flag) => text.computed(&flag.to_string(), span, secret),
        Data::Number(number) => text.computed(&number.to_string(), span, secret),
        Data::String(string) => text.computed(&quote(string.as_str()), span, secret),
        Data::Sequence(_) | Data::Record(_) => {
            let (open, close) = if value.is_record() { ("{", "}") } else { ("[", "]") };
            text.computed(open, span, secret);
            for (position, (key, child)) in value.pairs().enumerate() {
                text.computed(if position == 0 { "" } else { "," }, span, false);
                if value.is_record() {
                    text.computed(&(quote(key.text()) + ":"), key.span, secret);
                }
                write(&child, text)?;
            }
            text.computed(close, span, false);
        }
    }
    check_size(text.len())
}

fn read(source: &Value, json: &str, depth: usize) -> Result<Value> {
    if depth > MAX_VALUE_DEPTH {
        return Err(limit(format!("this JSON nests more than {MAX_VALUE_DEPTH} levels deep")).at(source.span));
    }
    let child = |json| read(source, json, depth + 1);
    let value = match json.as_bytes()[0] {
        b'{' => {
            let entry = |&[key, value]: &[_; 2]| {
                Ok(Entry { name: child(key)?.text().into(), key: place(source, key), value: child(value)? })
            };
            Value::object(members(json).as_chunks().0.iter().map(entry).collect::<Result<Vec<_>>>()?)
        }
        b'[' => Value::tuple(members(json).into_iter().map(child).collect::<Result<Vec<_>>>()?),
        b'"' => parse::<String>(source, json)?.into(),
        b'n' => Value::null(),
        b't' | b'f' => (json == "true").into(),
        _ => Number::parse(json).ok_or_else(|| invalid("this number is out of range").at(place(source, json)))?.into(),
    };
    Ok(value.at(place(source, json)))
}

/// The text of each item of a valid array, or of each key and value of a valid object.
fn members(json: &str) -> Vec<&str> {
    let mut rest = &json[1..json.len() - 1];
    let next = || {
        rest = rest.trim_start_matches([',', ':', ' ', '\t', '\r', '\n']);
        let mut stream = serde_json::Deserializer::from_str(rest).into_iter::<IgnoredAny>();
        stream.next()?.ok()?;
        let member;
        (member, rest) = rest.split_at(stream.byte_offset());
        Some(member)
    };
    std::iter::from_fn(next).collect()
}

fn parse<'a, T: serde::Deserialize<'a>>(source: &Value, json: &'a str) -> Result<T> {
    serde_json::from_str(json).map_err(|error| {
        let line = json.split('\n').nth(error.line().saturating_sub(1)).unwrap_or(json);
        let at = line.floor_char_boundary(error.column().saturating_sub(1));
        invalid(format!("this is not JSON: {error}")).at(place(source, &line[at..]))
    })
}

/// Where `part` of the source was written.
fn place(source: &Value, part: &str) -> Option<Span> {
    source.locate(super::string::range_in(source.text(), part))
}
