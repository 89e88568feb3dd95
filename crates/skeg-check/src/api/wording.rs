//! Makes the advice on a violation fit the text that the user wrote.

use std::path::Path;

use skeg_model::Value;
use skeg_model::admit::{Cause, Violation};
use skeg_source::Bundle;

/// Rewrites the help of `violation`, and returns a label for its place if there is something to say of it.
pub(super) fn fit_to_source(violation: &mut Violation, bundle: &Bundle, index: usize) -> Option<String> {
    let help = violation.help.as_mut().filter(|_| violation.cause.is_structural())?;
    let place = bundle.locate(index, &violation.field);
    let file = bundle.files.get(place.value.file);
    let extension = Path::new(&file.name).extension().and_then(|it| it.to_str());
    let is_yaml = !matches!(extension, Some("json" | "ncl" | "tf" | "tofu" | "tfvars"));
    if !is_yaml {
        *help = help.replace("indent it less", "move it there");
    }
    let object = &bundle.manifests[index].object;
    let value = object.at(&violation.field);
    let wants_string = violation.cause == Cause::WrongType && help == "put it in quotes";
    if !wants_string || !place.is_exact || object.is("", "Secret") || !bundle.secrets_in(place.value).is_empty() {
        return None;
    }
    let written = file.slice(place.value).trim();
    let read = value.to_string();
    let is_literal = written == read
        || (is_yaml && written.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+-._".contains(&byte)));
    *help = match extension {
        _ if is_literal => format!("put it in quotes: \"{written}\""),
        Some("ncl") => "convert it with `std.to_string`".to_owned(),
        Some("tf" | "tofu") => "convert it with `tostring`".to_owned(),
        _ => return None,
    };
    let noun = if matches!(value, Value::Bool(_)) { "boolean" } else { "number" };
    (is_yaml && written != read).then(|| format!("YAML reads this as the {noun} {value}"))
}
