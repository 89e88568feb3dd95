//! `kubectl_manifest`, whose object is YAML text.

use std::ops::Range;
use std::sync::Arc;

use skeg_diagnostic::{Children, Finding, Outline, Span};
use skeg_model::{Directives, FieldPath, Manifest, Object, Wait, WaitFor};
use skeg_terraform::{Arguments, STAND_IN, Type, Value};

use super::directives::{self, condition};
use super::values;
use crate::batch::Batch;
use crate::yaml::{self, Placer};

/// skeg always applies server-side under its own name, updates in place, validates, and waits for a deletion.
const WITHOUT_EFFECT: [&str; 6] =
    ["delete_cascade", "field_manager", "server_side_apply", "upgrade_api_version", "validate_schema", "wait"];

pub(super) fn manifest(
    address: &str,
    arguments: &mut Arguments,
    mut directives: Directives,
    batch: &mut Batch,
) -> Option<Value> {
    let unknown = arguments.find_unknown().map(Value::derived);
    arguments.demand("yaml_body");
    let body = arguments.drafted("yaml_body", &Type::String);
    let namespace = arguments.drafted("override_namespace", &Type::String).filter(|it| !it.text().is_empty());
    let [sensitive, ignored] =
        ["sensitive_fields", "ignore_fields"].map(|it| arguments.optional(it, &Type::list(Type::String)));
    if arguments.flag("force_new") == Some(true) {
        directives.replace = skeg_model::Replace::OnChange;
    }
    directives.force_conflicts = arguments.flag("force_conflicts") == Some(true);
    directives.never_delete |= arguments.flag("apply_only") == Some(true);
    directives.timeout = directives::timeout(arguments);
    directives.wait = wait(arguments);
    for name in WITHOUT_EFFECT {
        arguments.take(name);
    }

    let body = body?;
    let range = read(&body, &directives, batch)?;
    for Manifest { object, directives } in &mut batch.manifests {
        let paths = |list: &Option<Value>| -> Vec<_> {
            list.iter().flat_map(Value::items).map(|dotted| directives::dotted_path(dotted.text(), object)).collect()
        };
        directives.sensitive_fields = paths(&sensitive);
        directives.ignored_fields = paths(&ignored);
        if let Some(namespace) = &namespace {
            let mut moved = object.clone().into_value();
            moved["metadata"]["namespace"] = namespace.text().into();
            *object = Object::try_from(moved).ok()?;
        }
    }
    if body.is_sensitive() {
        hide_secret_fields(&body.slice(range), batch)?;
    }
    let known = batch.manifests.first().map(|first| attributes(&first.object, body));
    let undrafted = |(name, value): (&'static str, Value)| {
        (name, unknown.clone().filter(|_| value.text().contains(STAND_IN)).unwrap_or(value))
    };
    Some(Value::partly_known(address, known.into_iter().flatten().map(undrafted)))
}

/// Says where a range of a string was written.
fn placer(text: &Value) -> Option<Placer> {
    let (text, whole) = (text.clone(), text.span?);
    Some(Arc::new(move |range| text.locate(range).unwrap_or(whole)))
}

/// Adds the documents of `text` to the batch, and returns the range of each.
pub(super) fn read_all(text: &Value, directives: &Directives, batch: &mut Batch) -> Option<Vec<Range<usize>>> {
    let mut documents = yaml::documents(text.text());
    documents.retain(|document| document.value != Ok(skeg_model::Value::Null));
    for error in documents.iter_mut().filter_map(|document| document.value.as_mut().err()).flatten() {
        if text.is_secret_at(error.range.clone()) {
            "a sensitive value makes this YAML invalid".clone_into(&mut error.message);
            error.help = Some("quote it with `jsonencode`");
        }
    }
    let ranges = documents.iter().map(|document| document.range.clone()).collect();
    yaml::add(documents, &Arc::new(Source(text.clone())), &placer(text)?, directives, batch);
    batch.findings.is_empty().then_some(ranges)
}

struct Source(Value);

impl AsRef<str> for Source {
    fn as_ref(&self) -> &str {
        self.0.text()
    }
}

fn read(body: &Value, directives: &Directives, batch: &mut Batch) -> Option<Range<usize>> {
    let fault = match read_all(body, directives, batch)?.as_slice() {
        [only] => return Some(only.clone()),
        [] => Finding::error("terraform/argument", "`yaml_body` holds no object").at(body.span),
        [_, second, ..] => Finding::error("terraform/argument", "`yaml_body` holds more than one document")
            .at(body.locate(second.start..second.start))
            .help("split it with the data source `kubectl_file_documents`, and use `for_each` on its `manifests`"),
    };
    batch.findings.push(fault);
    None
}

fn wait(arguments: &mut Arguments) -> Wait {
    let rollout = arguments.flag("wait_for_rollout");
    let wanted = arguments
        .blocks("wait_for", |it| Some([it.blocks("field", field), it.blocks("condition", condition)].concat()));
    match wanted.concat() {
        wanted if !wanted.is_empty() => Wait::For(wanted),
        _ if rollout == Some(false) => Wait::Skip,
        _ => Wait::Ready,
    }
}

fn field(arguments: &mut Arguments) -> Option<WaitFor> {
    let [key, value] = ["key", "value"].map(|name| arguments.required(name, &Type::String));
    let comparison = arguments.optional("value_type", &Type::String);
    let (key, value) = (key?, value?);
    arguments.accept(match comparison.as_ref().map_or("eq", Value::text) {
        "eq" => Ok(WaitFor::Equals { field: directives::field_path(key.text()), value: value.text().into() }),
        "regex" => directives::matches(key.text(), &value),
        _ => Err(Finding::error("terraform/argument", "`value_type` is `eq` or `regex`").at(comparison?.span)),
    })
}

/// Hides the fields that hold bytes of a sensitive value.
fn hide_secret_fields(document: &Value, batch: &mut Batch) -> Option<()> {
    fn collect(outline: &Outline, document: &Value, path: &FieldPath, found: &mut Vec<FieldPath>) {
        match &outline.children {
            _ if !document.is_secret_at(outline.span.range()) => {}
            Children::Items(items) => {
                items.iter().enumerate().for_each(|(index, it)| collect(it, document, &path.child(index), found));
            }
            Children::Fields(fields) if !fields.iter().any(|field| document.is_secret_at(field.key.range())) => {
                for field in fields {
                    collect(&field.value, document, &path.child(field.name.as_str()), found);
                }
            }
            _ => found.push(path.clone()),
        }
    }
    // These spans carry ranges of the document itself, and are never shown.
    let file = document.span?.file;
    let outline = skeg_yaml::outline(document.text(), &|range| Span::new(file, range));
    let mut found = Vec::new();
    collect(&outline, document, &FieldPath::default(), &mut found);
    let is_list = outline.field("items").is_some();
    let is_whole = found.iter().any(FieldPath::is_empty) || (is_list && !found.is_empty());
    for Manifest { object, directives } in &mut batch.manifests {
        directives.sensitive_fields.extend(if is_whole { values::all_but_identity(object) } else { found.clone() });
    }
    Some(())
}

fn attributes(object: &Object, body: Value) -> [(&'static str, Value); 6] {
    let mut parsed = String::new();
    skeg_yaml::write(object, &mut parsed);
    let has_secrets = body.is_sensitive() || object.is("", "Secret");
    [
        ("api_version", object.api_version().into()),
        ("kind", object.kind().into()),
        ("name", object.name().into()),
        ("namespace", object.namespace().into()),
        ("yaml_body_parsed", Value::from(parsed).sensitive_if(has_secrets)),
        ("yaml_body", body),
    ]
}
