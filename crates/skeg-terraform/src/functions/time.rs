//! Dates and times.

use std::sync::LazyLock;
use std::time::Duration;

use jiff::civil::DateTime;
use jiff::tz::{Offset, TimeZone};
use jiff::{SignedDuration, Zoned};
use regex::{Captures, Regex};

use super::Parameter::Text;
use super::{Call, Function, function};
use crate::fault::{Result, invalid};
use crate::value::{Number, Value};

pub(super) const FUNCTIONS: &[Function] = &[
    function("formatdate", &[Text, Text], format),
    function("timeadd", &[Text, Text], add),
    function("timecmp", &[Text, Text], |call| Ok(Number::from(parse(&call[0])?.cmp(&parse(&call[1])?) as i64).into())),
    // The same files must give the same objects, so the time is unknown, as in a plan.
    function("plantimestamp", &[], |_| Ok(Value::unknown("plantimestamp()"))),
    function("timestamp", &[], |_| Ok(Value::unknown("timestamp()"))),
];

static RFC_3339: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?-u)^(\d{4})-(\d\d)-(\d\d)T(\d\d):(\d\d):(\d\d)(?:\.(\d+))?(?:Z|([+-])(\d\d):(\d\d))$")
        .expect("valid")
});
static YAML: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?-u)^(\d{4})-(\d\d?)-(\d\d?)(?:[Tt ](\d\d?):(\d\d?):(\d\d?)(?:\.(\d+))?(?:Z|([+-])(\d\d):(\d\d))?)?$")
        .expect("valid")
});

impl Value {
    /// This string as a length of time such as `1h30m`.
    pub fn to_duration(&self) -> Result<Duration> {
        duration(self)?.try_into().map_err(|_| self.is_not("a duration that is not negative"))
    }
}

/// A YAML timestamp in RFC 3339.
pub(super) fn from_yaml(text: &str) -> Option<String> {
    // With a time, it has a space and no zone, or a `T` and a zone.
    let is_candidate = text.as_bytes().get(4) == Some(&b'-');
    let found = is_candidate.then(|| YAML.captures(text))??;
    let has_zone = text.ends_with('Z') || found.get(8).is_some();
    (has_zone == text.contains(['T', 't'])).then(|| assemble(&found))?.map(|time| write(&time))
}

fn parse(text: &Value) -> Result<Zoned> {
    let time = RFC_3339.captures(text.text()).and_then(|found| assemble(&found));
    time.ok_or_else(|| text.is_not("a time such as 2030-01-31T12:00:00Z"))
}

fn assemble(found: &Captures<'_>) -> Option<Zoned> {
    let part = |group| found.get(group).map_or("0", |it| it.as_str());
    let small = |group| part(group).parse::<i8>().ok();
    let nanoseconds = format!("{:0<9.9}", part(7)).parse().ok()?;
    let civil =
        DateTime::new(part(1).parse().ok()?, small(2)?, small(3)?, small(4)?, small(5)?, small(6)?, nanoseconds);
    let seconds = (i32::from(small(9)?) * 60 + i32::from(small(10)?)) * if part(8) == "-" { -60 } else { 60 };
    civil.ok()?.to_zoned(TimeZone::fixed(Offset::from_seconds(seconds).ok()?)).ok()
}

fn write(time: &Zoned) -> String {
    time.strftime(if time.offset().is_zero() { "%Y-%m-%dT%H:%M:%SZ" } else { "%Y-%m-%dT%H:%M:%S%:z" }).to_string()
}

fn add(call: &Call<'_>) -> Result<Value> {
    let sum = parse(&call[0])?.checked_add(duration(&call[1])?);
    Ok(write(&sum.map_err(|_| invalid("the resulting time is out of range"))?).into())
}

/// Go's syntax: a sign, then numbers that each have a unit.
fn duration(text: &Value) -> Result<SignedDuration> {
    let is_numeral = |c: char| c.is_ascii_digit() || c == '.';
    let read = || {
        let mut rest = text.text().strip_prefix(['+', '-']).unwrap_or(text.text());
        let mut total = Number::from(0);
        while rest != "0" {
            let (amount, after) = rest.split_at(rest.find(|c| !is_numeral(c))?);
            let unit;
            (unit, rest) = after.split_at(after.find(is_numeral).unwrap_or(after.len()));
            let nanoseconds: i64 = match unit {
                "ns" => 1,
                "us" | "µs" | "μs" => 1_000,
                "ms" => 1_000_000,
                "s" => 1_000_000_000,
                "m" => 60_000_000_000,
                "h" => 3_600_000_000_000,
                _ => return None,
            };
            total = Number::parse(amount)?.multiply(&nanoseconds.into()).and_then(|part| part.add(&total)).ok()?;
            if rest.is_empty() {
                break;
            }
        }
        total.round(bigdecimal::RoundingMode::Down).ok()?.as_i64()
    };
    let magnitude = read().ok_or_else(|| text.is_not("a duration such as 90s or 1h30m"))?;
    Ok(SignedDuration::from_nanos(if text.text().starts_with('-') { -magnitude } else { magnitude }))
}

fn format(call: &Call<'_>) -> Result<Value> {
    let time = parse(&call[1])?;
    let mut out = String::new();
    let mut rest = call.text(0);
    let mut quoting = false;
    while let Some(next) = rest.chars().next() {
        let mut length = next.len_utf8();
        if rest.starts_with("''") {
            out.push('\'');
            length = 2;
        } else if next == '\'' {
            quoting = !quoting;
        } else if quoting || !next.is_ascii_alphabetic() {
            out.push(next);
        } else {
            length = rest.len() - rest.trim_start_matches(next).len();
            let unknown = || call[0].is_not("a date format").help("put literal letters in single quotes");
            out += &time.strftime(directive(&rest[..length], time.offset().is_zero()).ok_or_else(unknown)?).to_string();
        }
        rest = &rest[length..];
    }
    if quoting { Err(invalid("a `'` in this format is not closed").at(call[0].span)) } else { Ok(out.into()) }
}

fn directive(letters: &str, is_utc: bool) -> Option<&'static str> {
    Some(match letters {
        "YYYY" => "%Y",
        "YY" => "%y",
        "MMMM" => "%B",
        "MMM" => "%b",
        "MM" => "%m",
        "M" => "%-m",
        "DD" => "%d",
        "D" => "%-d",
        "EEEE" => "%A",
        "EEE" => "%a",
        "hh" => "%H",
        "h" => "%-H",
        "HH" => "%I",
        "H" => "%-I",
        "AA" => "%p",
        "aa" => "%P",
        "mm" => "%M",
        "m" => "%-M",
        "ss" => "%S",
        "s" => "%-S",
        "Z" if is_utc => "Z",
        "ZZZ" if is_utc => "UTC",
        "Z" | "ZZZZZ" => "%:z",
        "ZZZ" | "ZZZZ" => "%z",
        _ => return None,
    })
}
