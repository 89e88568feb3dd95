//! A key such as `on` or `n`, which YAML 1.1 reads as a boolean and kubectl writes back as `true` or `false`.

use skeg_model::{FieldPath, Step, Value, path};

use super::{Report, Subject};

const SPELLINGS: [&str; 6] = ["y", "yes", "on", "n", "no", "off"];

pub(super) fn check(subject: &Subject<'_>, report: &mut Report) {
    let bundle = subject.index.bundle;
    let mut suspects = Vec::new();
    find_suspects(subject.object, &mut suspects);
    for backwards in suspects {
        let field: FieldPath = backwards.steps().iter().rev().cloned().collect();
        let (Some(span), Some(Step::Key(read))) = (bundle.locate(subject.position, &field).key, field.steps().last())
        else {
            continue;
        };
        let file = bundle.files.get(span.file);
        let written = file.slice(span);
        if SPELLINGS.iter().any(|spelling| written.eq_ignore_ascii_case(spelling)) {
            let message = format!("YAML reads the key `{written}` as `{read}`");
            report.warn("yaml/boolean-key", &field, message).help(format!("write `\"{written}\"`")).in_key = true;
        }
    }
}

/// The ways to all keys `true` and `false`, backwards, so that finding none costs no allocation.
fn find_suspects(value: &Value, found: &mut Vec<FieldPath>) {
    for (key, child) in value.entries() {
        let first = found.len();
        if matches!(key.as_str(), "true" | "false") {
            found.push(path![]);
        }
        if matches!(child, Value::Map(_) | Value::List(_)) {
            find_suspects(child, found);
        }
        found[first..].iter_mut().for_each(|path| path.push(key));
    }
    for (index, item) in value.items().iter().enumerate() {
        let first = found.len();
        find_suspects(item, found);
        found[first..].iter_mut().for_each(|path| path.push(index));
    }
}
