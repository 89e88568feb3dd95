//! `--format github`: workflow commands, which GitHub Actions shows beside the lines of a pull request.

use std::io::{self, Write};

use super::record::{Place, Record};
use crate::report::printable;

pub(crate) fn write<'a>(records: impl Iterator<Item = Record<'a>>, out: &mut impl Write) -> io::Result<()> {
    for record in records {
        write!(out, "::{} ", if record.severity == "note" { "notice" } else { record.severity })?;
        if let Some(file) = &record.place.file {
            write!(out, "file={},", escape(file).replace(':', "%3A").replace(',', "%2C"))?;
        }
        if let Place { line: Some(line), column: Some(column), .. } = &record.place {
            write!(out, "line={line},col={column},")?;
        }
        writeln!(out, "title={}::{}", record.rule, escape(&record.text()))?;
    }
    Ok(())
}

fn escape(text: &str) -> String {
    printable(text).replace('%', "%25").replace('\n', "%0A")
}
