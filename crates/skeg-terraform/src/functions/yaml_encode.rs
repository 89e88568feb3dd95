//! `yamlencode`, byte for byte as Terraform writes it, since hashes are taken of it and ConfigMaps hold it.

use std::fmt::Write;

use crate::fault::{Result, check_size};
use crate::value::{Builder, Data, Value};

/// A quoted string folds at the first space past this column.
const WIDTH: usize = 80;
/// A longer key needs a `?`.
const MAX_SIMPLE_KEY: usize = 128;

#[derive(Default)]
struct Writer {
    text: Builder,
    column: usize,
}

pub(super) fn encode(value: &Value) -> Result<Value> {
    let mut writer = Writer::default();
    writer.node(value, 0)?;
    writer.start_line(0);
    if matches!(value.data, Data::Null(_) | Data::Bool(_) | Data::Number(_)) {
        writer.text.plain("...\n");
    }
    Ok(writer.text.finish())
}

impl Writer {
    /// Writes a value from the current column on; its further lines are indented by `indent`.
    fn node(&mut self, value: &Value, indent: usize) -> Result<()> {
        match &value.data {
            Data::Null(_) | Data::Unknown(_) => self.put("null", value),
            Data::Bool(flag) => self.put(&flag.to_string(), value),
            Data::Number(number) => self.put(&number.to_string(), value),
            Data::String(text) if fits_block(text.as_str()) => self.put(&block(text.as_str(), indent.max(2)), value),
            Data::String(text) => self.put(&quoted(text.as_str(), Some((self.column, indent.max(2)))), value),
            _ if value.children().next().is_none() => self.put(if value.is_record() { "{}" } else { "[]" }, value),
            _ => {
                for (position, (key, child)) in value.pairs().enumerate() {
                    if position > 0 {
                        self.start_line(indent);
                    }
                    if value.is_record() {
                        self.entry(&key, &child, indent)?;
                    } else {
                        self.introduce("- ", &child, indent)?;
                    }
                }
            }
        }
        check_size(self.text.len())
    }

    fn entry(&mut self, key: &Value, value: &Value, indent: usize) -> Result<()> {
        if key.text().len() > MAX_SIMPLE_KEY || key.text().contains(['\n', '\r', '\u{85}', '\u{2028}', '\u{2029}']) {
            self.introduce("? ", key, indent)?;
            self.start_line(indent);
            return self.introduce(": ", value, indent);
        }
        self.put(&quoted(key.text(), None), key);
        let inner = if value.items().is_empty() { indent + 2 } else { indent };
        if value.children().next().is_none() {
            self.put(": ", key);
        } else {
            self.put(":", key);
            self.start_line(inner);
        }
        self.node(value, inner)
    }

    fn introduce(&mut self, indicator: &str, value: &Value, indent: usize) -> Result<()> {
        self.put(indicator, value);
        self.node(value, indent + 2)
    }

    fn start_line(&mut self, indent: usize) {
        self.text.plain(&format!("{}{:indent$}", if self.column == 0 { "" } else { "\n" }, ""));
        self.column = indent;
    }

    fn put(&mut self, text: &str, source: &Value) {
        self.text.computed(text, source.span, source.is_sensitive());
        self.column = match text.rsplit_once('\n') {
            Some((_, last_line)) => last_line.chars().count(),
            None => self.column + text.chars().count(),
        };
    }
}

fn is_printable(c: char) -> bool {
    matches!(c, ' '..='~' | '\u{a0}'..='\u{fffd}') && !matches!(c, '\u{2028}' | '\u{2029}' | '\u{feff}')
}

fn fits_block(text: &str) -> bool {
    text.contains('\n')
        && !text.ends_with(' ')
        && !text.contains(" \n")
        && text.chars().all(|c| c == '\n' || is_printable(c))
}

fn block(text: &str, indent: usize) -> String {
    let indentation = if text.starts_with([' ', '\n']) { "2" } else { "" };
    let chomping = match text.strip_suffix('\n') {
        None => "-",
        Some(rest) if rest.is_empty() || rest.ends_with('\n') => "+",
        Some(_) => "",
    };
    let mut out = format!("|{indentation}{chomping}\n");
    for line in text.split_inclusive('\n') {
        _ = write!(out, "{:width$}{line}", "", width = if line == "\n" { 0 } else { indent });
    }
    out
}

/// `folding` is the column of the opening quote and the indentation of further lines.
fn quoted(text: &str, folding: Option<(usize, usize)>) -> String {
    let mut out = String::from('"');
    let (mut column, indent) = folding.map_or((0, 0), |(column, indent)| (column + 1, indent));
    for (at, c) in text.char_indices() {
        let before = out.len();
        match c {
            ' ' if folding.is_some()
                && column > WIDTH
                && at > 0
                && at + 1 < text.len()
                && !text[..at].ends_with(' ') =>
            {
                let guard = if text[at + 1..].starts_with(' ') { "\\" } else { "" };
                _ = write!(out, "\n{:indent$}{guard}", "");
                column = indent + guard.len();
                continue;
            }
            '"' | '\\' => out.extend(['\\', c]),
            _ if is_printable(c) => out.push(c),
            _ => escape(c, &mut out),
        }
        column += out[before..].chars().count();
    }
    out + "\""
}

fn escape(c: char, out: &mut String) {
    let mut named = "\0\u{7}\u{8}\t\n\u{b}\u{c}\r\u{1b}\u{85}\u{2028}\u{2029}".chars().zip("0abtnvfreNLP".chars());
    _ = match (named.find(|(character, _)| *character == c), u32::from(c)) {
        (Some((_, letter)), _) => write!(out, "\\{letter}"),
        (_, code @ ..0x100) => write!(out, "\\x{code:02X}"),
        (_, code @ ..0x1_0000) => write!(out, "\\u{code:04X}"),
        (_, code) => write!(out, "\\U{code:08X}"),
    };
}
