//! `yamldecode`. Terraform types scalars in its own way, between YAML 1.1 and 1.2.

use std::ops::Range;

use bigdecimal::num_bigint::BigInt;
use skeg_diagnostic::Finding;
use skeg_yaml::{Content, Error, Node, Scalar};

use super::time;
use crate::fault::{Result, invalid};
use crate::value::{Entry, Number, Type, Value};

pub(super) fn decode(source: &Value) -> Result<Value> {
    let root = skeg_yaml::parse(source.text()).map_err(|error| fault(source, error))?;
    read(source, &root.ok_or_else(|| invalid("this holds no YAML document").at(source.span))?)
}

fn read(source: &Value, node: &Node<'_>) -> Result<Value> {
    let place = |range: &Range<usize>| source.locate(range.clone());
    let value = match &node.content {
        Content::Scalar(written) => scalar(written).map_err(|message| invalid(message).at(place(&node.range)))?,
        Content::List(items) => Value::tuple(items.iter().map(|item| read(source, item)).collect::<Result<Vec<_>>>()?),
        Content::Map(_) => {
            let name_of = |key: &Scalar<'_>| {
                Ok(scalar(key)?.require(&Type::String).map_err(|_| "a key cannot be null")?.text().into())
            };
            let mut errors = Vec::new();
            let entries = node.entries(&name_of, &mut errors);
            // Terraform lets the later of two keys win.
            if let Some(error) = errors.into_iter().find(|error| error.rule != "yaml/duplicate-key") {
                return Err(fault(source, error));
            }
            let entry = |it: skeg_yaml::Entry<'_, '_>| {
                Ok(Entry { key: place(&it.key), value: read(source, it.value)?, name: it.name })
            };
            Value::object(entries.into_iter().map(entry).collect::<Result<Vec<_>>>()?)
        }
    };
    Ok(value.at(place(&node.range)))
}

fn fault(source: &Value, error: Error) -> Finding {
    match source.span {
        Some(whole) => error.into_finding(|range| source.locate(range).unwrap_or(whole)),
        None => Finding::error(error.rule, error.message),
    }
}

fn scalar(scalar: &Scalar<'_>) -> std::result::Result<Value, String> {
    let text = scalar.text.as_ref();
    let wanted = match scalar.tag.as_deref() {
        None if scalar.plain => return plain(text),
        None | Some("!!str" | "!!binary") => return Ok(text.into()),
        Some("!!null") => Type::Any,
        Some("!!bool") => Type::Bool,
        Some("!!int" | "!!float") => Type::Number,
        Some("!!timestamp") => Type::String,
        Some(_) => return Err("`yamldecode` does not know this tag".to_owned()),
    };
    if !scalar.plain {
        return Ok(text.into());
    }
    Some(plain(text)?).filter(|value| value.ty() == wanted).ok_or_else(|| "this value does not fit its tag".to_owned())
}

fn plain(text: &str) -> std::result::Result<Value, String> {
    Ok(match text {
        "" | "~" | "null" | "Null" | "NULL" => Value::null(),
        "y" | "Y" | "yes" | "Yes" | "YES" | "on" | "On" | "ON" | "true" | "True" | "TRUE" => true.into(),
        "n" | "N" | "no" | "No" | "NO" | "off" | "Off" | "OFF" | "false" | "False" | "FALSE" => false.into(),
        _ if matches!(text.trim_start_matches(['+', '-']), ".nan" | ".NaN" | ".NAN" | ".inf" | ".Inf" | ".INF") => {
            return Err("this is not a finite number".to_owned());
        }
        _ if !text.starts_with(|c| matches!(c, '0'..='9' | '+' | '-' | '.')) => text.into(),
        _ => number(text)
            .map(Value::from)
            .or_else(|| time::from_yaml(text).map(Value::from))
            .unwrap_or_else(|| text.into()),
    })
}

fn number(text: &str) -> Option<Number> {
    for (prefix, radix) in [("0x", 16), ("0o", 8)] {
        if let Some(digits) =
            text.strip_prefix(prefix).filter(|it| it.len() < 128 && it.chars().all(|c| c.is_digit(radix)))
        {
            return Number::from_integer(BigInt::parse_bytes(digits.as_bytes(), radix)?).ok();
        }
    }
    Number::parse(text)
}
