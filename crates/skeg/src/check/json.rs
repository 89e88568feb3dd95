//! `--format json`.

use std::io::{self, Write};

use serde::Serialize;

use super::record::Record;

pub(super) fn write<'a>(records: impl Iterator<Item = Record<'a>>, out: &mut impl Write) -> io::Result<()> {
    write!(out, r#"{{"findings":"#)?;
    write_list(records, out)?;
    writeln!(out, "}}")
}

/// One item to a line, each written as soon as it is made.
pub(super) fn write_list(items: impl Iterator<Item = impl Serialize>, out: &mut impl Write) -> io::Result<()> {
    write!(out, "[")?;
    for (position, item) in items.enumerate() {
        writeln!(out, "{}", if position == 0 { "" } else { "," })?;
        serde_json::to_writer(&mut *out, &item)?;
    }
    write!(out, "]")
}
