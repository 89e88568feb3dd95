//! `kubernetes_manifest`, whose object is a Terraform value.

use skeg_model::{Directives, FieldPath, Wait};
use skeg_terraform::{Arguments, Type, Value};

use super::directives::{self, condition};
use super::values::{self, Nulls};
use crate::batch::Batch;
use crate::origin::Origin;

pub(super) fn manifest(
    address: &str,
    arguments: &mut Arguments,
    mut directives: Directives,
    batch: &mut Batch,
) -> Option<Value> {
    arguments.demand("manifest");
    let manifest = arguments.take("manifest");
    directives.timeout = directives::timeout(arguments);
    directives.wait = arguments.blocks("wait", wait).pop().unwrap_or_default();
    let forced = arguments.blocks("field_manager", |manager| {
        manager.take("name");
        manager.flag("force_conflicts")
    });
    directives.force_conflicts = forced.contains(&true);
    // It tells Terraform which changes by the server are no surprise. To skeg none is.
    arguments.take("computed_fields");

    let manifest = manifest?;
    add(&manifest, directives, arguments, batch)?;
    Some(Value::partly_known(address, [("object", live_object(address, &manifest)), ("manifest", manifest)]))
}

/// Adds an object that is a Terraform value, or its draft if parts of it are unknown.
pub(super) fn add(
    manifest: &Value,
    mut directives: Directives,
    arguments: &mut Arguments,
    batch: &mut Batch,
) -> Option<()> {
    arguments.need(manifest);
    let manifest = &manifest.draft();
    let object = values::fit_to_kind(arguments.accept(values::from_terraform(manifest, Nulls::Omit))?);
    if manifest.is_sensitive() {
        directives.sensitive_fields = values::all_but_identity(&object);
    } else {
        values::sensitive_parts(manifest, &FieldPath::default(), &mut directives.sensitive_fields);
    }
    let (outlined, span) = (manifest.clone(), manifest.span?);
    batch.add(object, Origin::new(move || values::outline(&outlined, span)), &directives);
    Some(())
}

fn wait(arguments: &mut Arguments) -> Option<Wait> {
    let rollout = arguments.flag("rollout");
    let mut wanted = arguments.blocks("condition", condition);
    let fields = arguments.optional("fields", &Type::map(Type::String));
    for entry in fields.iter().flat_map(Value::entries) {
        let pattern = if entry.value.text() == "*" { &Value::from("") } else { &entry.value };
        wanted.extend(arguments.accept(directives::matches(&entry.name, pattern)));
    }
    if wanted.is_empty() { (rollout == Some(false)).then_some(Wait::Skip) } else { Some(Wait::For(wanted)) }
}

/// Of the object that the server will hold, only its identity is certain.
fn live_object(address: &str, manifest: &Value) -> Value {
    let known = |value: Option<&Value>, names: [&'static str; 2]| {
        let hidden = manifest.is_sensitive() || value.is_some_and(Value::is_sensitive);
        let field = |name| Some((name, value?.get(name)?.clone().sensitive_if(hidden)));
        names.into_iter().filter_map(field).collect::<Vec<_>>()
    };
    let metadata = known(manifest.get("metadata"), ["name", "namespace"]);
    let mut fields = known(Some(manifest), ["apiVersion", "kind"]);
    fields.push(("metadata", Value::partly_known(format!("{address}.object.metadata"), metadata)));
    Value::partly_known(format!("{address}.object"), fields)
}
