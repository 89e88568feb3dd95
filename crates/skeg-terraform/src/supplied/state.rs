//! Terraform's state, and what `terraform show -json` makes of a state or a plan. The file is full of secrets, so no
//! value or fault points into it.

use std::path::Path;

use serde_json::Value as Json;
use skeg_diagnostic::Finding;

use super::{Supplied, is_secret, key_step, steps};
use crate::fault::Result;
use crate::value::{Entry, Number, Value};

const MAX_BYTES: u64 = 256 << 20;
const HELP: &str =
    "give the output of `terraform show -json`, of `terraform show -json PLAN` or of `terraform state pull`";

impl Supplied {
    pub(crate) fn read_state(&mut self, path: &Path) -> Result<()> {
        let fault = |cause: &dyn std::fmt::Display| {
            Finding::error("terraform/state", format!("cannot read {} as a state: {cause}", path.display())).help(HELP)
        };
        let mut bytes = Vec::new();
        let read = |file| std::io::Read::read_to_end(&mut std::io::Read::take(file, MAX_BYTES + 1), &mut bytes);
        if std::fs::File::open(path).and_then(read).map_err(|error| fault(&error))? as u64 > MAX_BYTES {
            return Err(fault(&format!("it is larger than {} MiB", MAX_BYTES >> 20)));
        }
        let json: Json = serde_json::from_slice(bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(&bytes))
            .map_err(|error| fault(&format!("it is not JSON ({error})")))?;
        match (json["version"].as_u64(), json["format_version"].as_str()) {
            _ if !json["encrypted_data"].is_null() => return Err(fault(&"it is encrypted")),
            (Some(4), _) => items(&json["resources"]).for_each(|resource| self.stored(resource)),
            (Some(version), _) => return Err(fault(&format!("its version is {version}, and skeg reads 4"))),
            (_, Some(format)) if format.starts_with("0.") || format.starts_with("1.") => {
                self.shown(&json["values"]["root_module"]);
                // The data sources that a plan has read are only here.
                self.shown(&json["prior_state"]["values"]["root_module"]);
                items(&json["resource_changes"]).for_each(|change| self.planned(change));
            }
            _ => return Err(fault(&"it has no version that skeg knows")),
        }
        Ok(())
    }

    fn stored(&mut self, resource: &Json) {
        let mode = (resource["mode"] == "data").then_some("data");
        let names = [resource["module"].as_str(), mode, resource["type"].as_str(), resource["name"].as_str()];
        let address = names.into_iter().flatten().collect::<Vec<_>>().join(".");
        // Such an instance is about to be replaced.
        let is_current = |instance: &&Json| instance["deposed"].is_null() && instance["status"] != "tainted";
        for instance in items(&resource["instances"]).filter(is_current) {
            let key = instance.get("index_key").map(|key| format!("[{key}]")).unwrap_or_default();
            let mut sensitive = Json::Null;
            items(&instance["sensitive_attributes"]).for_each(|path| mark(&mut sensitive, path));
            self.add(&format!("{address}{key}"), &instance["attributes"], &sensitive, &Json::Null);
        }
    }

    fn shown(&mut self, module: &Json) {
        for resource in items(&module["resources"]).filter(|it| it["deposed_key"].is_null() && it["tainted"] != true) {
            let address = resource["address"].as_str().unwrap_or_default();
            self.add(address, &resource["values"], &resource["sensitive_values"], &Json::Null);
        }
        items(&module["child_modules"]).for_each(|child| self.shown(child));
    }

    fn planned(&mut self, resource: &Json) {
        let (address, change) = (resource["address"].as_str().unwrap_or_default(), &resource["change"]);
        if resource["deposed"].is_null() {
            self.add(address, &change["after"], &change["after_sensitive"], &change["after_unknown"]);
        }
    }

    /// An instance with no attributes is gone.
    fn add(&mut self, address: &str, attributes: &Json, sensitive: &Json, unknown: &Json) {
        let Some(key) = steps(address) else { return };
        if !attributes.is_object() {
            self.state.remove(&key);
            return;
        }
        let instance = convert(attributes, sensitive, unknown, &|| address.to_owned());
        let entries = instance.entries().iter().map(|entry| {
            let is_secret =
                entry.value.as_str().is_some() && is_secret(&[&key[..], std::slice::from_ref(&entry.name)].concat());
            entry.with(instance.part(&entry.value).sensitive_if(is_secret))
        });
        let instance = Value::object(entries);
        self.state.insert(key, instance);
    }
}

/// `sensitive` and `unknown` have the shape of the value, with `true` at the parts that are so.
fn convert(json: &Json, sensitive: &Json, unknown: &Json, address: &dyn Fn() -> String) -> Value {
    let value = match json {
        _ if *unknown == true => Value::unknown(address()),
        Json::Null => Value::null(),
        Json::Bool(flag) => (*flag).into(),
        Json::Number(number) => Number::parse(&number.to_string()).map_or_else(Value::null, Value::from),
        Json::String(text) => text.as_str().into(),
        Json::Array(items) => Value::tuple(items.iter().enumerate().map(|(at, item)| {
            let sensitive = sensitive.get(at).unwrap_or_else(|| &sensitive[at.to_string()]);
            convert(item, sensitive, &unknown[at], &|| format!("{}[{at}]", address()))
        })),
        // A state stores an attribute that may have any type together with its type.
        Json::Object(fields) if fields.len() == 2 && fields.contains_key("value") && is_type(&json["type"]) => {
            convert(&json["value"], sensitive, unknown, address)
        }
        Json::Object(fields) => {
            let absent = unknown.as_object().into_iter().flatten().filter(|(_, it)| **it == true).map(|(name, _)| name);
            Value::object(fields.keys().chain(absent).map(|name| {
                let step = || if crate::syntax::word(name) == name { format!(".{name}") } else { key_step(name) };
                Entry::new(name, convert(&json[name], &sensitive[name], &unknown[name], &|| address() + &step()))
            }))
        }
    };
    value.sensitive_if(*sensitive == true)
}

fn is_type(json: &Json) -> bool {
    matches!(json.as_str(), Some("string" | "number" | "bool"))
        || matches!(json[0].as_str(), Some("list" | "set" | "map" | "object" | "tuple"))
}

/// Sets `true` at the end of a path of a state. An element of a set has no key, so there all of the set is marked.
fn mark(mut marks: &mut Json, path: &Json) {
    for step in items(path) {
        let key = match step["value"].get("value").unwrap_or(&step["value"]) {
            _ if *marks == true => return,
            Json::String(name) => name.clone(),
            Json::Number(index) => index.to_string(),
            _ => break,
        };
        marks = &mut marks[key];
    }
    *marks = true.into();
}

fn items(json: &Json) -> impl Iterator<Item = &Json> {
    json.as_array().into_iter().flatten()
}
