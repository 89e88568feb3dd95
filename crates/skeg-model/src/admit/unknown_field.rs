//! What was meant by a field that the schema lacks.

use std::collections::VecDeque;

use skeg_diagnostic::closest;

use super::{Cause, Violation};
use crate::{FieldPath, Step};

/// How far below its place a key is looked for.
const SEARCH_DEPTH: usize = 3;

/// The schema of a map with fixed fields, whether built in or from a CRD.
pub(super) trait Shape<'a>: Copy {
    /// Each field's name, and the shape of its value or of its items, if that has fixed fields too.
    fn fields(self) -> impl Iterator<Item = (&'a str, Option<Self>)>;
}

/// `around` has the shape of each map on the way to `field`, outermost first, with the length of its path.
pub(super) fn unknown_field<'a>(field: FieldPath, key: &str, around: &[(impl Shape<'a>, usize)]) -> Violation {
    let prefix = |length: usize| field.steps()[..length].iter().cloned().collect::<FieldPath>();
    let help = around.split_last().and_then(|(&(shape, length), outer)| {
        let names = || shape.fields().map(|(name, _)| name);
        let misspelt = closest(key, names()).map(|near| format!("did you mean `{near}`?"));
        let above = || {
            let (_, length) = outer.iter().rev().find(|(shape, _)| shape.fields().any(|(name, _)| name == key))?;
            Some(format!("`{key}` belongs {}: indent it less", place(&prefix(*length))))
        };
        let below = || Some(format!("`{key}` belongs {}: move it there", place(&search(shape, prefix(length), key)?)));
        misspelt.or_else(above).or_else(below)
    });
    Violation { help, in_key: true, ..Violation::new(field, Cause::UnknownField, format!("unknown field `{key}`")) }
}

/// The nearest place below `start` that has a field `key`.
fn search<'a>(shape: impl Shape<'a>, start: FieldPath, key: &str) -> Option<FieldPath> {
    let deepest = start.steps().len() + SEARCH_DEPTH;
    let mut queue = VecDeque::from([(shape, start)]);
    while let Some((shape, path)) = queue.pop_front() {
        for (name, inner) in shape.fields() {
            if name == key {
                return Some(path);
            }
            // Nobody means to write a status.
            let is_worth_a_look = name != "status" && path.steps().len() < deepest;
            queue.extend(inner.filter(|_| is_worth_a_look).map(|inner| (inner, path.child(Step::from(name)))));
        }
    }
    None
}

fn place(path: &FieldPath) -> String {
    if path.is_empty() { "at the top level".to_owned() } else { format!("under `{path}`") }
}
