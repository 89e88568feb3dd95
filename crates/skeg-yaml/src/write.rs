//! Block-style YAML. A string is left bare only if the reader's own typing gives it back.

use std::fmt::Write;

use skeg_model::{Str, Value};

use crate::scalar::{Plain, classify};

/// Keys that a person looks for first. The rest are sorted.
const LEADING_KEYS: [&str; 5] = ["apiVersion", "kind", "name", "namespace", "metadata"];
/// Past this, a parser stops looking for the colon of a key that has no `?`.
const MAX_SIMPLE_KEY: usize = 1000;

/// Appends `value` to `out` as one document.
pub fn write(value: &Value, out: &mut String) {
    node(value, 0, out);
}

/// Writes a value whose first line is already indented.
fn node(value: &Value, indent: usize, out: &mut String) {
    match value {
        Value::Map(map) if !map.is_empty() => {
            let leading = LEADING_KEYS.iter().filter_map(|&key| Some((key, map.get(key)?)));
            let others = map.entries().iter().map(|(key, value)| (Str::as_str(key), value));
            let entries = leading.chain(others.filter(|(key, _)| !LEADING_KEYS.contains(key)));
            for (position, (key, value)) in entries.enumerate() {
                pad(if position == 0 { 0 } else { indent }, out);
                entry(key, value, indent, out);
            }
        }
        Value::List(items) if !items.is_empty() => {
            for (position, item) in items.iter().enumerate() {
                pad(if position == 0 { 0 } else { indent }, out);
                out.push_str("- ");
                node(item, indent + 2, out);
            }
        }
        Value::String(text) if fits_block(text) => block(text, indent.max(2), out),
        Value::String(text) => {
            inline(text, out);
            out.push('\n');
        }
        _ => _ = writeln!(out, "{value}"),
    }
}

fn entry(key: &str, value: &Value, indent: usize, out: &mut String) {
    let start = out.len();
    inline(key, out);
    if out.len() - start > MAX_SIMPLE_KEY {
        out.insert_str(start, "? ");
        out.push('\n');
        pad(indent, out);
    }
    let inner = if value.items().is_empty() { indent + 2 } else { indent };
    if value.items().is_empty() && value.entries().is_empty() {
        out.push_str(": ");
    } else {
        out.push_str(":\n");
        pad(inner, out);
    }
    node(value, inner, out);
}

fn fits_block(text: &str) -> bool {
    text.contains('\n')
        && !text.starts_with([' ', '\t', '\n'])
        && text.chars().all(|c| matches!(c, '\n' | '\t') || is_printable(c))
}

fn block(text: &str, indent: usize, out: &mut String) {
    out.push_str(match text.len() - text.trim_end_matches('\n').len() {
        0 => "|-\n",
        1 => "|\n",
        _ => "|+\n",
    });
    for line in text.split_terminator('\n') {
        pad(if line.is_empty() { 0 } else { indent }, out);
        out.extend([line, "\n"]);
    }
}

fn inline(text: &str, out: &mut String) {
    if is_bare(text) {
        return out.push_str(text);
    }
    out.push('"');
    for c in text.chars() {
        match c {
            '"' | '\\' => out.extend(['\\', c]),
            '\n' => out.push_str("\\n"),
            '\t' => out.push_str("\\t"),
            _ if is_printable(c) => out.push(c),
            _ => _ = write!(out, "\\u{:04X}", u32::from(c)),
        }
    }
    out.push('"');
}

fn is_bare(text: &str) -> bool {
    let is_flag = text.trim_start_matches('-').starts_with(char::is_alphabetic) && !text.starts_with("---");
    // kubectl keeps dates and `12:30` as text, but other YAML 1.1 readers do not.
    let is_date_or_time = text.starts_with(|c: char| c.is_ascii_digit()) && text.contains([':', '-']);
    (is_flag || text.starts_with(|c: char| c.is_alphanumeric() || matches!(c, '/' | '_' | '$' | '(')))
        && !is_date_or_time
        && classify(text) == Plain::Text
        && !text.ends_with([' ', ':'])
        && !text.contains(": ")
        && !text.contains(" #")
        && text.chars().all(is_printable)
}

fn is_printable(c: char) -> bool {
    !c.is_control() && !matches!(c, '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

fn pad(width: usize, out: &mut String) {
    out.extend(std::iter::repeat_n(' ', width));
}
