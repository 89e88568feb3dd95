//! The data sources of the `kubectl` provider, which cut text into documents.

use std::collections::BTreeMap;

use skeg_diagnostic::Finding;
use skeg_model::{Directives, Object};
use skeg_terraform::{Arguments, Entry, Host, Type, Value};

use super::kubectl;
use crate::batch::Batch;

pub(super) fn of_content(arguments: &mut Arguments, batch: &mut Batch) -> Option<Value> {
    split(&[arguments.required("content", &Type::String)?], batch)
}

pub(super) fn of_files(arguments: &mut Arguments, host: &Host<'_>, batch: &mut Batch) -> Option<Value> {
    let [public, secret] = ["vars", "sensitive_vars"].map(|name| {
        let variables = arguments.take(name)?;
        arguments.accept(variables.convert(&Type::map(Type::String)))
    });
    if [&public, &secret].into_iter().flatten().any(|variables| variables.is_unknown() && !arguments.need(variables)) {
        arguments.take("disable_template");
        return matches(arguments, host).and(None);
    }
    let is_template = arguments.flag("disable_template") != Some(true);
    let entries = |variables: Option<Value>, hidden: bool| {
        let hidden = hidden || variables.as_ref().is_some_and(Value::is_sensitive);
        let entry = |entry: &Entry| Entry { value: entry.value.clone().sensitive_if(hidden), ..entry.clone() };
        variables.iter().flat_map(Value::entries).map(entry).collect::<Vec<_>>()
    };
    let variables = Value::object([entries(public, false), entries(secret, true)].concat());
    let mut texts = Vec::new();
    for path in matches(arguments, host)? {
        let text = if is_template { host.render_file(&path, &variables) } else { host.read(&path) };
        let text = text.and_then(|text| text.require(&Type::String));
        texts.extend(arguments.accept(text).map(|text| text.at(path.span)));
    }
    let texts = Value::tuple(texts);
    arguments.need(&texts).then(|| split(texts.items(), batch)).flatten()
}

pub(super) fn file_names(arguments: &mut Arguments, host: &Host<'_>) -> Option<Value> {
    let paths = matches(arguments, host)?;
    let base_name = |path: &Value| path.slice(path.text().rfind('/').map_or(0, |slash| slash + 1)..path.text().len());
    let names = Value::strings(paths.iter().map(base_name));
    Some(Value::object([Entry::new("basenames", names), Entry::new("matches", Value::strings(paths))]))
}

fn matches(arguments: &mut Arguments, host: &Host<'_>) -> Option<Vec<Value>> {
    let pattern = arguments.required("pattern", &Type::String)?;
    let paths = arguments.accept(host.glob(&Value::from(".").at(pattern.span), &pattern))?;
    Some(
        paths.into_iter().map(|path| Value::from(path).at(pattern.span).sensitive_if(pattern.is_sensitive())).collect(),
    )
}

fn split(texts: &[Value], batch: &mut Batch) -> Option<Value> {
    let mut documents = Vec::new();
    let mut manifests = BTreeMap::new();
    for text in texts {
        for part in skeg_yaml::split(text.text()) {
            let mut read = Batch::default();
            let document = text.slice(part.start..part.start + text.text()[part].trim_end().len());
            kubectl::read_all(&document, &Directives::default(), &mut read);
            if let Some(manifest) = read.manifests.first() {
                let start = |document: &Value| document.locate(0..0);
                if let Some(first) = manifests.insert(key(&manifest.object), document.clone()) {
                    let fault =
                        Finding::error("terraform/duplicate", format!("{} appears twice", manifest.object.id()));
                    read.findings.push(fault.at(start(&document)).related(start(&first)?, "first here"));
                }
                documents.push(document);
            }
            batch.findings.extend(read.findings);
            batch.concealed.extend(read.concealed);
        }
    }
    let manifests = Value::record(Some(Type::String), manifests.into_iter().map(|(key, it)| Entry::new(key, it)));
    Some(Value::object([Entry::new("documents", Value::strings(documents)), Entry::new("manifests", manifests)]))
}

/// The provider's guess at the object's URL, wrong plurals and all.
fn key(object: &Object) -> String {
    let root = if object.group().is_empty() { "api" } else { "apis" };
    let namespace =
        if object.namespace().is_empty() { String::new() } else { format!("/namespaces/{}", object.namespace()) };
    let kind = object.kind().to_lowercase();
    let plural = if kind.ends_with('s') { "es" } else { "s" };
    format!("/{root}/{}{namespace}/{kind}{plural}/{}", object.api_version(), object.name())
}
