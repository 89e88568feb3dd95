//! `--format github`: workflow commands, which GitHub Actions shows beside the lines of a pull request.

use std::io::{self, Write};

use super::record::{Place, Record};
use crate::report::printable;

pub(super) fn write<'a>(records: impl Iterator<Item = Record<'a>>, out: &mut impl Write) -> io::Result<()> {
    for record in records {
        write!(out, "::{} ", if record.severity == "note" { "notice" } else { record.severity })?;
        if let Place { file: Some(file), line: Some(line), column: Some(column) } = &record.place {
            write!(out, "file={},line={line},col={column},", escape(file).replace(':', "%3A").replace(',', "%2C"))?;
        }
        writeln!(out, "title={}::{}", record.rule, escape(&record.text()))?;
    }
    Ok(())
}

fn escape(text: &str) -> String {
    printable(text).replace('%', "%25").replace('\n', "%0A")
}
