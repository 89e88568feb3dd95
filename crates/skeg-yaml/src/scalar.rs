//! What kubectl makes of a scalar: YAML 1.1 without base 60, and numbers in Go's syntax.

use base64::prelude::{BASE64_STANDARD, Engine};
use skeg_model::{Str, Value};

use crate::Scalar;

#[derive(Debug, PartialEq)]
pub(crate) enum Plain {
    Null,
    Bool(bool),
    Int(i64),
    Float(f64),
    Text,
}

pub(crate) fn value(scalar: &Scalar<'_>) -> Result<Value, String> {
    Ok(match resolve(scalar)? {
        Plain::Null => Value::Null,
        Plain::Bool(flag) => flag.into(),
        Plain::Int(number) => number.into(),
        Plain::Float(number) => Value::number(number).ok_or("Kubernetes has no infinite or undefined numbers")?,
        Plain::Text => text(scalar)?.into(),
    })
}

#[inline]
pub(crate) fn key(scalar: &Scalar<'_>) -> Result<Str, String> {
    if is_text(scalar) { Ok(scalar.text.as_ref().into()) } else { typed_key(scalar) }
}

#[cold]
fn typed_key(scalar: &Scalar<'_>) -> Result<Str, String> {
    match resolve(scalar)? {
        Plain::Null => Err("a key cannot be null".to_owned()),
        Plain::Bool(flag) => Ok(flag.to_string().into()),
        Plain::Int(number) => Ok(number.to_string().into()),
        Plain::Float(number) => Ok(float_key(number).into()),
        Plain::Text => text(scalar),
    }
}

/// Whether it is its own text, as nearly all are, which then need no more work.
#[inline]
pub(crate) fn is_text(scalar: &Scalar<'_>) -> bool {
    scalar.tag.is_none() && (!scalar.plain || matches!(classify(&scalar.text), Plain::Text))
}

/// The type of an unquoted scalar.
#[inline]
pub(crate) fn classify(text: &str) -> Plain {
    match text {
        "" | "~" | "null" | "Null" | "NULL" => Plain::Null,
        "y" | "Y" | "yes" | "Yes" | "YES" | "on" | "On" | "ON" | "true" | "True" | "TRUE" => Plain::Bool(true),
        "n" | "N" | "no" | "No" | "NO" | "off" | "Off" | "OFF" | "false" | "False" | "FALSE" => Plain::Bool(false),
        _ if text.starts_with(|c| matches!(c, '0'..='9' | '+' | '-' | '.')) => number(text).unwrap_or(Plain::Text),
        _ => Plain::Text,
    }
}

fn resolve(scalar: &Scalar<'_>) -> Result<Plain, String> {
    let Some(tag) = scalar.tag.as_deref() else {
        return Ok(if scalar.plain { classify(&scalar.text) } else { Plain::Text });
    };
    match (tag, classify(&scalar.text)) {
        ("!!null", typed @ Plain::Null)
        | ("!!bool", typed @ Plain::Bool(_))
        | ("!!int" | "!!float", typed @ Plain::Int(_))
        | ("!!float", typed @ Plain::Float(_)) => Ok(typed),
        ("!!null" | "!!bool" | "!!int" | "!!float", _) => Err(format!("this value is not a `{tag}`")),
        _ => Ok(Plain::Text),
    }
}

fn text(scalar: &Scalar<'_>) -> Result<Str, String> {
    if scalar.tag.as_deref() != Some("!!binary") {
        return Ok(scalar.text.as_ref().into());
    }
    let bytes = BASE64_STANDARD.decode(scalar.text.replace(['\r', '\n'], "")).or(Err("`!!binary` needs base64"))?;
    Ok(String::from_utf8_lossy(&bytes).as_ref().into())
}

fn number(text: &str) -> Option<Plain> {
    match text {
        ".inf" | ".Inf" | ".INF" | "+.inf" | "+.Inf" | "+.INF" => return Some(Plain::Float(f64::INFINITY)),
        "-.inf" | "-.Inf" | "-.INF" => return Some(Plain::Float(f64::NEG_INFINITY)),
        ".nan" | ".NaN" | ".NAN" => return Some(Plain::Float(f64::NAN)),
        _ => {}
    }
    if !text.bytes().all(|byte| byte.is_ascii_hexdigit() || b"+-._xXoO".contains(&byte)) {
        return None;
    }
    // After a leading point, Go allows an underscore only between two digits.
    let between_digits = |(at, _): (usize, &str)| {
        [at - 1, at + 1].iter().all(|&side| text.as_bytes().get(side).is_some_and(u8::is_ascii_digit))
    };
    if text.starts_with('.') && !text.match_indices('_').all(between_digits) {
        return None;
    }
    let digits = text.replace('_', "");
    integer(&digits).or_else(|| digits.parse().ok().filter(|number: &f64| number.is_finite()).map(Plain::Float))
}

#[expect(clippy::cast_precision_loss, reason = "Kubernetes reads integers past 63 bits as floats too")]
fn integer(text: &str) -> Option<Plain> {
    if let Some(number) = text.strip_prefix("0b").and_then(|signed| i64::from_str_radix(signed, 2).ok()) {
        return Some(Plain::Int(number));
    }
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let (radix, digits) = match unsigned.as_bytes() {
        [b'0', b'x' | b'X', ..] => (16, &unsigned[2..]),
        [b'0', b'o' | b'O', ..] => (8, &unsigned[2..]),
        [b'0', b'b' | b'B', ..] => (2, &unsigned[2..]),
        [b'0', _, ..] => (8, &unsigned[1..]),
        _ => (10, unsigned),
    };
    let magnitude = u64::from_str_radix(digits, radix).ok().filter(|_| !digits.starts_with('+'))?;
    let number = if text.starts_with('-') { -i128::from(magnitude) } else { i128::from(magnitude) };
    match i64::try_from(number) {
        Ok(number) => Some(Plain::Int(number)),
        Err(_) => (text == unsigned).then_some(Plain::Float(magnitude as f64)),
    }
}

/// kubectl prints a key that is a float with 32 bits, in Go's `%g`.
#[expect(clippy::cast_possible_truncation, reason = "the loss is kubectl's")]
fn float_key(number: f64) -> String {
    let number = number as f32;
    let scientific = format!("{number:e}");
    match scientific.split_once('e').map(|(digits, exponent)| (digits, exponent.parse().unwrap_or(0))) {
        Some((_, -4..6)) => number.to_string(),
        Some((digits, exponent)) => format!("{digits}e{exponent:+03}"),
        None => scientific.to_lowercase().replace("inf", ".inf").replace("nan", ".nan"),
    }
}
