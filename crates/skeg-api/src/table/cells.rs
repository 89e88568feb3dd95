//! The ways to fill a cell. Each path is a `JSONPath`.

use std::time::Duration;

use skeg_engine::Time;
use skeg_model::{Selector, Value};

use super::json_path::select;

pub(super) const NONE: &str = "<none>";
pub(super) const UNKNOWN: &str = "<unknown>";
pub(super) const UNSET: &str = "<unset>";

#[derive(Clone, Copy)]
pub(super) struct Row<'a> {
    pub object: &'a Value,
    pub now: Time,
}

pub(super) enum Cell {
    /// All that the path finds, with commas between, or else the second text.
    Text(&'static str, &'static str),
    /// What two paths find, with a slash between, or else the third text.
    Pair(&'static str, &'static str, &'static str),
    /// The same of two numbers.
    Ratio(&'static str, &'static str),
    Number(&'static str),
    Flag(&'static str),
    /// How many things the paths find.
    Count(&'static [&'static str]),
    Date(&'static str),
    /// How long ago it was.
    Since(&'static str),
    /// A label selector, or a plain map of labels.
    Labels(&'static str),
    Computed(fn(Row) -> String),
    Counted(fn(Row) -> i64),
    /// A number or a flag in a column that Kubernetes declares as text.
    Loose(&'static Self),
}

impl Cell {
    pub(super) fn type_name(&self) -> &'static str {
        match self {
            Self::Number(_) | Self::Count(_) => "integer",
            Self::Flag(_) => "boolean",
            Self::Date(_) => "date",
            _ => "string",
        }
    }

    pub(super) fn read(&self, row: Row) -> Value {
        match *self {
            Self::Text(path, otherwise) => or(row.all(path).join(","), otherwise).into(),
            Self::Pair(first, _, otherwise) if row.at(first).is_null() => otherwise.into(),
            Self::Pair(first, second, _) => format!("{}/{}", row.text(first), row.text(second)).into(),
            Self::Ratio(part, whole) => format!("{}/{}", row.number(part), row.number(whole)).into(),
            Self::Number(path) => row.number(path).into(),
            Self::Flag(path) => row.at(path).is_true().into(),
            Self::Count(paths) => paths.iter().flat_map(|path| select(row.object, path)).map(|_| 1).sum::<i64>().into(),
            Self::Date(path) => row.at(path).clone(),
            Self::Since(path) => row.since(row.at(path)).unwrap_or_else(|| NONE.into()).into(),
            Self::Labels(path) => or(labels(row.at(path)), NONE).into(),
            Self::Computed(compute) => compute(row).into(),
            Self::Counted(count) => count(row).into(),
            Self::Loose(cell) => cell.read(row),
        }
    }
}

impl<'a> Row<'a> {
    pub(super) fn at(self, path: &str) -> &'a Value {
        self.each(path).first().copied().unwrap_or(&Value::Null)
    }

    pub(super) fn each(self, path: &str) -> Vec<&'a Value> {
        select(self.object, path)
    }

    pub(super) fn all(self, path: &str) -> Vec<String> {
        self.each(path).into_iter().map(plain).collect()
    }

    pub(super) fn text(self, path: &str) -> &'a str {
        self.at(path).text()
    }

    pub(super) fn number(self, path: &str) -> i64 {
        self.at(path).as_int().unwrap_or(0)
    }

    pub(super) fn holds(self, condition: &str) -> bool {
        self.object["status"]["conditions"].items().iter().any(|it| it["type"] == condition && it["status"] == "True")
    }

    pub(super) fn is_terminating(self) -> bool {
        !self.object["metadata"]["deletionTimestamp"].is_null()
    }

    pub(super) fn since(self, time: &Value) -> Option<String> {
        let time = Time::of(time)?;
        Some(if time > self.now.plus_seconds(2) { "<invalid>".into() } else { span(self.now.since(time)) })
    }
}

/// With two or three digits of precision.
pub(super) fn span(duration: Duration) -> String {
    const SECOND: (u64, char) = (1, 's');
    const MINUTE: (u64, char) = (60, 'm');
    const HOUR: (u64, char) = (3600, 'h');
    const DAY: (u64, char) = (24 * 3600, 'd');
    const YEAR: (u64, char) = (365 * 24 * 3600, 'y');
    let seconds = duration.as_secs();
    let scales = [
        (2 * MINUTE.0, SECOND, SECOND),
        (10 * MINUTE.0, MINUTE, SECOND),
        (3 * HOUR.0, MINUTE, MINUTE),
        (8 * HOUR.0, HOUR, MINUTE),
        (2 * DAY.0, HOUR, HOUR),
        (8 * DAY.0, DAY, HOUR),
        (2 * YEAR.0, DAY, DAY),
        (8 * YEAR.0, YEAR, DAY),
    ];
    let (_, large, small) = scales.into_iter().find(|scale| seconds < scale.0).unwrap_or((0, YEAR, YEAR));
    match seconds % large.0 / small.0 {
        0 => format!("{}{}", seconds / large.0, large.1),
        rest => format!("{}{}{rest}{}", seconds / large.0, large.1, small.1),
    }
}

/// The first `most`, and how many more there are.
pub(super) fn some(items: &[String], most: usize, separator: &str, otherwise: &str) -> String {
    match items.split_at_checked(most) {
        Some((shown, rest @ [_, ..])) => format!("{} + {} more...", shown.join(separator), rest.len()),
        _ => or(items.join(separator), otherwise),
    }
}

pub(super) fn or(text: String, otherwise: &str) -> String {
    if text.is_empty() { otherwise.into() } else { text }
}

/// A string without its quotes, and anything else as JSON.
pub(super) fn plain(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), Into::into)
}

fn labels(value: &Value) -> String {
    let is_plain = value.entries().iter().all(|(_, it)| it.as_str().is_some());
    let mut selector = if is_plain { Selector::from_labels(value) } else { Selector::parse(value).unwrap_or_default() };
    selector.0.sort_by(|one, other| one.key.cmp(&other.key));
    selector.to_string()
}
