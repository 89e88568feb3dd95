//! Turns what the server says about an object into problems at its fields.

use skeg_model::{FieldPath, Step, Value, path};

use crate::{ApiError, Fault, Problem, Refusal, Target};

/// One problem for each cause. An error that is not about the object is handed back.
pub(crate) fn explain(target: &Target, error: ApiError) -> Result<Vec<Problem>, ApiError> {
    let is_fatal = error.is_fatal();
    let refusal = match error {
        ApiError::Refused(refusal) if !is_fatal => refusal,
        error => return Err(error),
    };
    let fault = classify(&refusal);
    let mut causes: Vec<_> = (refusal.causes.iter().filter(|cause| !cause.field.is_empty()))
        .map(|cause| (cause.field.as_str(), format!("{}: {}", cause.field.trim_start_matches('.'), cause.message)))
        .collect();
    if causes.is_empty() {
        causes = fields_in_message(&refusal);
    }
    if causes.is_empty() {
        return Ok(vec![target.problem(fault, refusal.message)]);
    }
    let at_field = |(field, message)| Problem::new(target.manifest, find(&target.object, field), fault, message);
    Ok(causes.into_iter().map(at_field).collect())
}

/// A warning often starts with the field that it is about.
pub(crate) fn warning(target: &Target, text: String) -> Problem {
    let named = text.split_once(": ").map(|(field, _)| find(&target.object, field));
    let field = named.filter(|field| !target.object.at(field).is_null()).unwrap_or_default();
    Problem::new(target.manifest, field, Fault::ServerWarning, text)
}

fn classify(refusal: &Refusal) -> Fault {
    match refusal.code {
        _ if refusal.is_denial() => Fault::Denied,
        _ if refusal.is_schema_violation() => Fault::Invalid,
        403 if refusal.message.contains(" cannot ") || refusal.message.contains("attempting to grant") => {
            Fault::Forbidden
        }
        403 => Fault::Denied,
        409 if !refusal.causes.is_empty() => Fault::Conflict,
        429 | 500.. => Fault::Unanswered,
        _ => Fault::Invalid,
    }
}

/// Faults of decoding come with no causes: the fields are named only in the text.
fn fields_in_message(refusal: &Refusal) -> Vec<(&str, String)> {
    if refusal.is_schema_violation() {
        let faults = refusal.message.split_once("): ").map_or("", |(_, faults)| faults);
        let faults = faults.lines().map(str::trim).filter(|line| line.starts_with('.'));
        return faults.filter_map(|line| Some((line.split_once(": ")?.0, line[1..].to_owned()))).collect();
    }
    let quoted = refusal.message.split("unknown field \"").skip(1).filter_map(|rest| rest.split('"').next());
    quoted.map(|field| (field, format!("{field}: unknown field"))).collect()
}

/// Follows a path as the server writes it. Server-side apply picks list items by key, as in
/// `.spec.containers[name="web"].image`, and leaves the dots in map keys unquoted.
fn find(object: &Value, text: &str) -> FieldPath {
    let (mut path, mut value, mut rest) = (path![], object, text);
    while !rest.is_empty() {
        let step = if let Some((inside, after)) = rest.strip_prefix('[').and_then(|open| open.split_once(']')) {
            rest = after;
            match (inside.parse(), value) {
                (Ok(index), Value::List(_)) => Step::Index(index),
                (_, Value::List(items)) => match items.iter().position(|item| has_keys(item, inside)) {
                    Some(index) => Step::Index(index),
                    None => return path,
                },
                _ => Step::from(inside),
            }
        } else {
            rest = rest.strip_prefix('.').unwrap_or(rest);
            let ends = || rest.match_indices(['.', '[']).map(|(at, _)| at).filter(|&at| at > 0).chain([rest.len()]);
            let end = ends().rfind(|&end| value.get(&rest[..end]).is_some()).or_else(|| ends().next());
            let (key, after) = rest.split_at(end.unwrap_or(rest.len()));
            rest = after;
            Step::from(key)
        };
        value = value.at(&FieldPath::from_iter([step.clone()]));
        path.push(step);
    }
    path
}

/// `keys` reads `containerPort=80,protocol="TCP"`. A key that the item leaves to its default counts as matching.
fn has_keys(item: &Value, keys: &str) -> bool {
    let mut pairs = keys.split(',').filter_map(|pair| pair.split_once('='));
    pairs.all(|(key, wanted)| {
        item.get(key).is_none_or(|found| serde_json::from_str(wanted).is_ok_and(|wanted: Value| wanted == *found))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn follows_each_form_of_path() {
        let object = Value::from(serde_json::json!({
            "data": {"app.conf": "x"},
            "ports": [{"port": 80}, {"port": 443, "name": "tls"}],
        }));
        for (text, expected) in [
            ("ports[1].name", path!["ports", 1, "name"]),
            (r#".ports[port=443,protocol="TCP"].name"#, path!["ports", 1, "name"]),
            (".ports[port=8].name", path!["ports"]),
            (".data.app.conf", path!["data", "app.conf"]),
            ("data[app.conf]", path!["data", "app.conf"]),
            ("spec.absent", path!["spec", "absent"]),
        ] {
            assert_eq!(find(&object, text), expected, "{text}");
        }
    }
}
