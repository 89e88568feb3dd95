//! A chart's values, from `--values` and from variables.

use std::path::PathBuf;

use skeg_diagnostic::{Files, Finding, Span};
use skeg_model::{MAX_DEPTH, Map, Value};

use super::chart::Chart;
use crate::batch::Batch;
use crate::rendered::first_document;
use crate::variables::{self, Variable, VariableValue};
use crate::yaml;

/// Merges files as Helm does: maps key by key, and of anything else the last.
pub(super) fn read(paths: &[PathBuf], files: &Files, batch: &mut Batch) -> Value {
    let mut merged = Value::Map(Map::default());
    for path in paths {
        let Ok(file) = files.read(path).map_err(|error| batch.findings.push(error.into())) else { continue };
        let place = |range| Span::new(file.id, range);
        // Any value may be meant for a Secret.
        batch.concealed.extend(yaml::written_values(&file.text, 0..file.text.len()).map(place));
        for document in yaml::documents(&file.text) {
            match document.value {
                Ok(Value::Null) => {}
                Ok(values @ Value::Map(_)) => merge(&mut merged, &values),
                Ok(other) => {
                    let message = format!("expected a map of values, found {}", other.type_name());
                    batch.findings.push(Finding::error("helm/values", message).at(place(document.range)));
                }
                Err(errors) => batch.findings.extend(errors.into_iter().map(|error| error.into_finding(place))),
            }
        }
    }
    merged
}

/// `values`, and over them each variable that names a value of the chart.
pub(super) fn with_variables(values: &Value, chart: &Chart, variables: &[Variable], batch: &mut Batch) -> Value {
    let (mut known, mut values) = (chart.defaults.clone(), values.clone());
    merge(&mut known, &values);
    offer(&known, "", batch);
    let mut left = Vec::new();
    for variable in variables {
        let keys = keys_of(&variable.name, &known);
        let settings = match &variable.value {
            VariableValue::Text(text) => vec![(keys.clone(), typed(text, find(&known, &keys)))],
            VariableValue::Typed(value) => leaves(keys, value),
        };
        let (taken, others): (Vec<_>, Vec<_>) =
            settings.into_iter().partition(|(keys, _)| chart.passes_on(&keys[0]) || has_room(&known, keys));
        if !taken.is_empty() {
            batch.taken.insert(variable.name.clone());
            left.extend(others.into_iter().map(|(keys, _)| Variable { name: keys.join("."), ..variable.clone() }));
        }
        for (keys, value) in taken {
            let nest = |inner, key: &String| Value::Map(Map::from_iter([(key.as_str().into(), inner)]));
            merge(&mut values, &keys.iter().rev().fold(value, nest));
        }
    }
    let untaken = variables::untaken(&left, batch);
    batch.findings.extend(untaken);
    values
}

fn merge(into: &mut Value, from: &Value) {
    match (into.as_map_mut(), from.as_map()) {
        (Some(into), Some(from)) => from.entries().iter().for_each(|(key, value)| merge(into.entry(key), value)),
        _ => *into = from.clone(),
    }
}

fn offer(values: &Value, prefix: &str, batch: &mut Batch) {
    for (key, value) in values.entries() {
        if value.entries().is_empty() {
            batch.offered.insert(format!("{prefix}{key}"));
        }
        offer(value, &format!("{prefix}{key}."), batch);
    }
}

/// A dot ends a key, unless the values have a longer key there, or it is written `\.` as for Helm.
fn keys_of(name: &str, mut known: &Value) -> Vec<String> {
    let name = name.replace("\\.", "\0");
    let parts: Vec<_> = name.splitn(MAX_DEPTH, '.').map(|part| part.replace('\0', ".")).collect();
    let (mut keys, mut rest) = (Vec::new(), &parts[..]);
    while !rest.is_empty() {
        let length = (1..=rest.len()).rfind(|&length| known.get(&rest[..length].join(".")).is_some()).unwrap_or(1);
        let key = rest[..length].join(".");
        (known, rest) = (&known[key.as_str()], &rest[length..]);
        keys.push(key);
    }
    keys
}

fn find<'a>(values: &'a Value, keys: &[String]) -> &'a Value {
    keys.iter().fold(values, |value, key| &value[key.as_str()])
}

/// The value exists, or lies below one that the chart leaves open, such as `resources: {}`.
fn has_room(known: &Value, keys: &[String]) -> bool {
    let Some((key, rest)) = keys.split_first() else { return true };
    let is_open = |value: &Value| value.is_null() || value.as_map().is_some_and(Map::is_empty);
    known.get(key).is_some_and(|inner| is_open(inner) || has_room(inner, rest))
}

/// What replaces a string is a string, so that the tag `1.10` stays as it is.
fn typed(text: &str, replaced: &Value) -> Value {
    let read = first_document(text);
    let as_json = read.to_string();
    let is_plain = as_json == text || (text.starts_with(['[', '{']) && !read.is_null());
    let is_typed = matches!(replaced, Value::Bool(_) | Value::Int(_) | Value::Float(_)) && !read.is_null();
    if replaced.as_str().is_none() && (is_plain || is_typed) { read } else { text.into() }
}

fn leaves(keys: Vec<String>, value: &Value) -> Vec<(Vec<String>, Value)> {
    match value.entries() {
        [] => vec![(keys, value.clone())],
        entries => entries.iter().flat_map(|(key, it)| leaves([&keys[..], &[key.to_string()]].concat(), it)).collect(),
    }
}
