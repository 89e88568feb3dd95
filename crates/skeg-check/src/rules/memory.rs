//! Memory in the wrong unit.

use skeg_model::Quantity;

use super::{Report, Subject, plain};

/// No container starts in less.
const LEAST_BYTES: i64 = 1 << 20;

pub(super) fn check(subject: &Subject<'_>, report: &mut Report) {
    for container in &subject.containers {
        for list in ["limits", "requests"] {
            let amount = &container["resources"][list]["memory"];
            if !Quantity::of(amount).is_some_and(|it| it.millis() > 0 && it.units() < LEAST_BYTES) {
                continue;
            }
            let (written, field) = (plain(amount), container.path.child("resources").child(list).child("memory"));
            let number = written.trim_end_matches(char::is_alphabetic);
            let message = match &written[number.len()..] {
                "m" => format!("`{written}` of memory is in thousandths of a byte"),
                // A request of next to nothing is a way to ask for none.
                _ if list == "requests" => continue,
                _ => format!("no container starts in `{written}` of memory"),
            };
            report.warn("resources/memory-unit", &field, message).help(format!("did you mean `{number}Mi`?"));
        }
    }
}
