//! Pieces of messages.

use std::fmt::Display;

/// "1 object", "2 objects".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// "a, b and 3 more".
pub fn abridge(names: impl IntoIterator<Item: Display>, most: usize) -> String {
    let mut names = names.into_iter();
    let listed = names.by_ref().take(most).map(|name| name.to_string()).collect::<Vec<_>>().join(", ");
    match names.count() {
        0 => listed,
        more => format!("{listed} and {more} more"),
    }
}
