//! The typed resources of the `kubernetes` provider, such as `kubernetes_deployment_v1`.

mod defaults;
mod encoding;
mod exceptions;
mod ignored;
mod read;
mod resources;
mod shape;
#[cfg(test)]
mod tests;
mod waits;

use skeg_diagnostic::Finding;
use skeg_model::Directives;
use skeg_terraform::{Arguments, Entry, Value};

use super::kubernetes;
use crate::batch::Batch;
pub(super) use ignored::field;
pub(super) use resources::{Typed, refusal};

/// Adds the object of one instance to `batch`, and returns the attributes that other blocks read.
pub(super) fn resource(
    typed: &'static Typed,
    address: &str,
    arguments: &mut Arguments,
    mut directives: Directives,
    batch: &mut Batch,
) -> Option<Value> {
    if typed.kind == "Secret" {
        // Also where a fault keeps them out of the object: a misspelt `data` holds secrets all the same.
        let is_public = |name: &str| {
            matches!(name, "type" | "immutable" | "metadata" | "wait_for_service_account_token")
                || name.ends_with("_revision")
        };
        batch.concealed.extend(arguments.conceal(|name| !is_public(name)));
    }
    let read::Read { mut sent, mut shown } = read::block(typed.shape(), arguments, &mut address.to_owned());
    sent.extend([Entry::new("apiVersion", typed.api_version()), Entry::new("kind", typed.kind)]);
    let object = Value::object(sent).at(arguments.span());
    shown.push(Entry::new("id", id(address, &object)));
    if typed.kind == "Secret" {
        conceal(address, &object, &mut shown);
    }
    let attributes = Value::object(shown);
    waits::direct(typed, &attributes, arguments, &mut directives);
    arguments.accept(require_name(&object).and_then(|()| resources::require_served(typed, &attributes)))?;
    kubernetes::add(&object, directives, arguments, batch)?;
    Some(attributes)
}

fn require_name(object: &Value) -> Result<(), Finding> {
    let metadata = object.get("metadata").unwrap_or(object);
    if metadata.is_unknown() || metadata.get("name").is_some() {
        return Ok(());
    }
    Err(match metadata.entries().iter().find(|entry| entry.name == "generateName") {
        Some(prefix) => Finding::error("terraform/unsupported", "skeg keeps no state to remember a generated name in")
            .at(prefix.key)
            .help("set `name` instead; to take an object over, to the name that it has now"),
        None => {
            Finding::error("terraform/argument", "this resource needs a `name` in a `metadata` block").at(metadata.span)
        }
    })
}

/// `NAMESPACE/NAME`, or the name alone.
fn id(address: &str, object: &Value) -> Value {
    let parts = ["namespace", "name"].into_iter().filter_map(|part| object.get("metadata")?.get(part));
    match parts.collect::<Vec<_>>()[..] {
        [name] => name.clone(),
        [unknown, _] | [_, unknown] if unknown.is_unknown() => unknown.clone(),
        [namespace, name] => Value::from(format!("{}/{}", namespace.text(), name.text()))
            .sensitive_if(namespace.is_sensitive() || name.is_sensitive()),
        _ => Value::unknown(format!("{address}.id")),
    }
}

/// A Secret's contents are sensitive, and those of a token are the server's to write.
fn conceal(address: &str, secret: &Value, shown: &mut [Entry]) {
    for entry in shown {
        entry.value = match entry.name.as_str() {
            "data" if waits::is_token(secret) => Value::unknown(format!("{address}.data")).sensitive_if(true),
            "data" | "binary_data" => entry.value.clone().sensitive_if(true),
            "data_wo" | "binary_data_wo" => Value::null(),
            _ => continue,
        };
    }
}
