//! `--format sarif`, version 2.1.0.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::{MAIN_SEPARATOR, Path};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};
use skeg_check::catalogue;

use super::json::write_list;
use super::record::{Place, Record};

const ESCAPED_IN_PATH: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'.').remove(b'_');

pub(super) fn write<'a>(records: impl Iterator<Item = Record<'a>>, out: &mut impl Write) -> io::Result<()> {
    let mut names = BTreeSet::new();
    write!(out, r#"{{"version":"2.1.0","runs":[{{"columnKind":"unicodeCodePoints","results":"#)?;
    write_list(records.inspect(|record| _ = names.insert(record.rule)).map(|record| result(&record)), out)?;
    let rules = names.into_iter().filter_map(|name| catalogue::find(name).ok()).map(|(_, rule)| {
        let detail = json!({ "text": rule.detail });
        json!({ "id": rule.name, "shortDescription": { "text": rule.summary }, "fullDescription": detail, "help": detail })
    });
    let driver = json!({ "name": "skeg", "version": env!("CARGO_PKG_VERSION"), "rules": rules.collect::<Value>() });
    writeln!(out, r#","tool":{{"driver":{driver}}}}}]}}"#)
}

fn result(record: &Record<'_>) -> Value {
    let related = record.related.iter().enumerate().map(|(id, related)| {
        json!({ "id": id, "physicalLocation": location(&related.place), "message": message(&related.message) })
    });
    json!({
        "ruleId": record.rule,
        "level": record.severity,
        "message": message(&record.text()),
        "locations": Value::from_iter(location(&record.place).map(|place| json!({ "physicalLocation": place }))),
        "relatedLocations": related.collect::<Value>(),
    })
}

/// Viewers read `[text](target)` as a link.
fn message(text: &str) -> Value {
    json!({ "text": text.replace('[', "\\[").replace(']', "\\]") })
}

fn location(place: &Place) -> Option<Value> {
    let name = place.file.as_ref()?;
    let path = utf8_percent_encode(&name.replace(MAIN_SEPARATOR, "/"), ESCAPED_IN_PATH).to_string();
    let uri = if Path::new(name).is_absolute() { format!("file:///{}", path.trim_start_matches('/')) } else { path };
    let mut location = json!({ "artifactLocation": { "uri": uri } });
    if place.line.is_some() {
        location["region"] = json!({ "startLine": place.line, "startColumn": place.column });
    }
    Some(location)
}
