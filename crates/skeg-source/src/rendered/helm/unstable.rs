//! Values that a chart makes up, such as random passwords and certificates. Two renderings tell them apart.

use skeg_diagnostic::{Finding, abridge};
use skeg_model::{FieldPath, Manifest, Value, path};

use super::hooks;
use crate::batch::Batch;

const RULE: &str = "helm/unstable";

/// Has each field that differs in `again` set only at creation, so that a deploy does not replace a password in use.
pub(super) fn pin(batch: &mut Batch, again: &[Manifest]) {
    let is_alike = batch.manifests.len() == again.len();
    if !is_alike {
        let finding = Finding::warning(RULE, "the chart renders different objects each time");
        return batch.findings.push(finding.help("look for a condition on a random value, or on the time"));
    }
    for ((Manifest { object, directives }, origin), other) in batch.manifests.iter_mut().zip(&batch.origins).zip(again)
    {
        let mut fields = Vec::new();
        differences(object, &other.object, &FieldPath::default(), &mut fields);
        if object.id() != other.object.id() {
            let message = format!("this {} has another name each time, so each deploy makes a new one", object.kind());
            let finding = Finding::warning(RULE, message).at(origin.place(&path!["metadata", "name"]).span());
            batch.findings.extend((!hooks::is_hook(object)).then(|| finding.help("give it a fixed name")));
        } else if let Some(first) = fields.first() {
            let names: Vec<_> = fields.iter().map(ToString::to_string).collect();
            let names = abridge(names.iter(), 5);
            let finding =
                Finding::warning(RULE, format!("{} differs each time it is rendered, in {names}", object.id()))
                    .at(origin.place(first).span())
                    .note("skeg sets such a field when it creates the object, and then leaves it as it is")
                    .help("to be able to change it, give it in the chart's values");
            batch.findings.push(finding);
            directives.ignored_fields.extend(fields);
        }
    }
}

fn differences(one: &Value, other: &Value, path: &FieldPath, found: &mut Vec<FieldPath>) {
    match (one, other) {
        _ if one == other => {}
        (Value::Map(map), Value::Map(others)) if map.keys().eq(others.keys()) => {
            map.entries().iter().for_each(|(key, it)| differences(it, &other[&**key], &path.child(key), found));
        }
        (Value::List(_), Value::List(_)) if one.items().len() == other.items().len() => {
            one.items().iter().enumerate().for_each(|(at, it)| differences(it, &other[at], &path.child(at), found));
        }
        _ => found.push(path.clone()),
    }
}
