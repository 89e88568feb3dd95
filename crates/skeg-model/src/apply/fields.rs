//! Sets of fields, and their two written forms.

use std::collections::BTreeSet;
use std::ops::Bound;

use ecow::eco_format;

use crate::{Map, Str, Value};

/// The elements of the parts on the way to a field.
pub(super) type Path = Vec<Str>;
pub(super) type Fields = BTreeSet<Path>;

/// Marks a field that is in the set although fields below it are too.
const ITSELF: &str = ".";

/// From `fieldsV1`.
pub(super) fn read(tree: &Value) -> Fields {
    fn walk(tree: &Value, path: &mut Path, fields: &mut Fields) {
        if !path.is_empty() && (tree.entries().is_empty() || tree.get(ITSELF).is_some()) {
            fields.insert(path.clone());
        }
        for (element, inner) in tree.entries().iter().filter(|(element, _)| element != ITSELF) {
            // Go escapes more of JSON than it must.
            path.push(json_of(element).map_or_else(|| element.clone(), |json| eco_format!("{}{json}", &element[..2])));
            walk(inner, path, fields);
            path.pop();
        }
    }
    let mut fields = Fields::new();
    walk(tree, &mut Path::new(), &mut fields);
    fields
}

pub(super) fn write(fields: &Fields) -> Value {
    let mut tree = Value::from(Map::new());
    for path in fields {
        let place = path.iter().fold(&mut tree, |tree, element| &mut tree[element.as_str()]);
        *place = Map::new().into();
        if has_below(fields, path) {
            place[ITSELF] = Map::new().into();
        }
    }
    tree
}

pub(super) fn has_below(fields: &Fields, path: &[Str]) -> bool {
    fields.range::<[Str], _>((Bound::Excluded(path), Bound::Unbounded)).next().is_some_and(|it| it.starts_with(path))
}

/// As the server's messages have it: `.spec.containers[name="web"].image`.
pub(super) fn describe(path: &[Str]) -> String {
    let step = |element: &Str| match json_of(element) {
        None => format!(".{}", element.strip_prefix("f:").unwrap_or(element)),
        Some(value) if element.starts_with('v') => format!("[={value}]"),
        Some(keys) => {
            let keys: Vec<_> = keys.entries().iter().map(|(key, value)| format!("{key}={value}")).collect();
            format!("[{}]", keys.join(","))
        }
    };
    path.iter().map(step).collect()
}

pub(super) fn json_of(element: &str) -> Option<Value> {
    serde_json::from_str(element.strip_prefix("k:").or_else(|| element.strip_prefix("v:"))?).ok()
}
