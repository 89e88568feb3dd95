//! `provider::kubernetes::` functions. They read and write YAML as kubectl does, not as `yamldecode` does.

use skeg_diagnostic::{Children, Finding, Outline, closest};
use skeg_model::Directives;
use skeg_terraform::{Entry, Type, Value};

use super::kubectl;
use super::values::{self, Nulls};
use crate::batch::Batch;

const NAMES: [&str; 3] = ["manifest_decode", "manifest_decode_multi", "manifest_encode"];

pub(super) fn call(name: &str, arguments: &[Value]) -> Result<Value, Finding> {
    let invalid = |message: String| Finding::error("terraform/value", message);
    match (name, arguments) {
        ("manifest_decode", [text]) => match <[Value; 1]>::try_from(decode(text)?) {
            Ok([only]) => Ok(only),
            Err(all) => {
                let fault = invalid(format!("expected one document, found {}", all.len()));
                Err(fault.help("use `manifest_decode_multi`"))
            }
        },
        ("manifest_decode_multi", [text]) => decode(text).map(Value::tuple),
        ("manifest_encode", [objects]) => encode(objects),
        _ if NAMES.contains(&name) => Err(invalid(format!("`{name}` takes 1 argument, not {}", arguments.len()))),
        _ => {
            let mut fault = Finding::error("terraform/reference", format!("the provider has no function `{name}`"));
            fault.help = closest(name, NAMES).map(|near| format!("did you mean `{near}`?"));
            Err(fault)
        }
    }
}

fn decode(text: &Value) -> Result<Vec<Value>, Finding> {
    let text = text.require(&Type::String)?;
    let mut batch = Batch::default();
    kubectl::read_all(&text, &Directives::default(), &mut batch);
    if let Some(fault) = batch.findings.into_iter().next() {
        return Err(fault);
    }
    let objects = batch.manifests.iter().zip(&batch.origins);
    Ok(objects.map(|(it, origin)| placed(&values::to_terraform(&it.object), origin.outline())).collect())
}

/// The value, with the places of the outline.
fn placed(value: &Value, outline: &Outline) -> Value {
    let placed = match &outline.children {
        Children::None => value.clone(),
        Children::Items(items) => Value::tuple(value.items().iter().zip(items).map(|(item, at)| placed(item, at))),
        Children::Fields(fields) => Value::object(value.entries().iter().map(|entry| {
            match fields.binary_search_by(|field| field.name.as_str().cmp(&entry.name)).map(|at| &fields[at]) {
                Ok(field) => Entry { key: Some(field.key), value: placed(&entry.value, &field.value), ..entry.clone() },
                Err(_) => entry.clone(),
            }
        })),
    };
    placed.at(outline.span)
}

fn encode(objects: &Value) -> Result<Value, Finding> {
    let objects = values::from_terraform(objects, Nulls::Keep)?;
    let mut text = String::new();
    for object in objects.as_list().map_or(std::slice::from_ref(&objects), |list| list) {
        text.push_str(if objects.as_list().is_some() { "---\n" } else { "" });
        skeg_yaml::write(object, &mut text);
    }
    Ok(text.into())
}
