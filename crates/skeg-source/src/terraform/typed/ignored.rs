//! `ignore_changes`: from paths of arguments to fields of the object.

use skeg_diagnostic::Finding;
use skeg_model::FieldPath;
use skeg_terraform::Key;

use super::Typed;
use super::shape::{Form, Placement};

/// `None` for an argument that sets no field.
pub(in crate::terraform) fn field(typed: &'static Typed, mut keys: &[Key]) -> Result<Option<FieldPath>, Finding> {
    let (mut shape, mut field) = (typed.shape(), FieldPath::default());
    while let [key, rest @ ..] = keys {
        let is_named = |name: &str| matches!(key, Key::Name(own) if own == name);
        let Some(argument) = shape.0.iter().find(|argument| is_named(&argument.name)) else {
            return if is_named("timeouts") || is_named("id") { Ok(None) } else { Err(no_argument(key)) };
        };
        let block = if let Form::Block(block) = &argument.form { Some(block) } else { None };
        match (&argument.field, block.map(|block| block.placement)) {
            // A Secret is deployed with its text folded into `data`.
            (Some(name), _) if name == "stringData" => field.push("data"),
            (Some(name), _) => field.push(name),
            (None, Some(Placement::Inline)) => {}
            (None, _) => return Ok(None),
        }
        let Some(block) = block else {
            return Ok(Some(field.join(&rest.iter().map(crate::terraform::lifecycle::step).collect())));
        };
        keys = match (rest, block.placement) {
            // One such block makes several items.
            (_, Placement::Spread) => &[],
            ([Key::Index(index), rest @ ..], Placement::List) => {
                field.push(*index);
                rest
            }
            ([Key::Index(_), rest @ ..], _) => rest,
            _ => rest,
        };
        shape = block.shape();
    }
    Ok(Some(field))
}

fn no_argument(key: &Key) -> Finding {
    let step = match key {
        Key::Name(name) => format!("`{name}`"),
        Key::Index(index) => format!("`[{index}]`"),
    };
    Finding::error(
        "terraform/argument",
        format!("`ignore_changes` names {step}, which this resource does not have there"),
    )
}
