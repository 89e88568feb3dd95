//! `ignore_changes`.

use skeg_diagnostic::Finding;
use skeg_model::{FieldPath, Manifest, Step, path};
use skeg_terraform::{Ignored, Key};

use super::typed::{self, Typed};
use super::values::all_but_identity;

/// `kind` is the type of the resource that the manifest is from.
pub(super) fn ignore(
    ignored: &Ignored,
    kind: &str,
    Manifest { object, directives }: &mut Manifest,
) -> Result<(), Finding> {
    let field = |keys: &Vec<Key>| match (Typed::named(kind), keys.as_slice()) {
        (Some(typed), _) => typed::field(typed, keys),
        (_, [Key::Name(body), rest @ ..]) if body == "manifest" || body == "yaml_body" => {
            Ok(Some(rest.iter().map(step).collect()))
        }
        _ => Ok(None),
    };
    let fields: Vec<Option<FieldPath>> = match ignored {
        Ignored::All => vec![Some(path![])],
        Ignored::Paths(paths) => paths.iter().map(field).collect::<Result<_, _>>()?,
    };
    for field in fields.into_iter().flatten() {
        // An object cannot be applied without its identity.
        if [path!["apiVersion"], path!["kind"], path!["metadata", "name"], path!["metadata", "namespace"]]
            .iter()
            .any(|it| it.starts_with(&field))
        {
            directives.ignored_fields.extend(all_but_identity(object).into_iter().filter(|it| it.starts_with(&field)));
        } else {
            directives.ignored_fields.push(field);
        }
    }
    Ok(())
}

pub(super) fn step(key: &Key) -> Step {
    match key {
        Key::Name(name) => Step::Key(name.clone()),
        Key::Index(index) => Step::Index(*index),
    }
}
