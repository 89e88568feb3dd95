//! Functions of strings. Those that only cut and join keep the places of what they pass on.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

use super::Parameter::{Numeric, Text, Texts};
use super::Reach::Traced;
use super::{Call, Function, function};
use crate::fault::{Result, check_size};
use crate::value::{Builder, NODE_BYTES, Value};

pub(super) const FUNCTIONS: &[Function] = &[
    function("chomp", &[Text], |call| Ok(keep(call, call.text(0).trim_end_matches(['\r', '\n'])))).reach(Traced),
    function("endswith", &[Text, Text], |call| Ok(call.text(0).ends_with(call.text(1)).into())),
    function("indent", &[Numeric, Text], indent).reach(Traced),
    function("join", &[Text, Texts], join).rest(Texts).reach(Traced),
    function("lower", &[Text], |call| Ok(call.text(0).chars().map(lower).collect::<String>().into())),
    function("split", &[Text, Text], split).reach(Traced),
    function("startswith", &[Text, Text], |call| Ok(call.text(0).starts_with(call.text(1)).into())),
    function("strcontains", &[Text, Text], |call| Ok(call.text(0).contains(call.text(1)).into())),
    function("strrev", &[Text], |call| Ok(call.text(0).graphemes(true).rev().collect::<String>().into())),
    function("substr", &[Text, Numeric, Numeric], substring),
    function("title", &[Text], |call| Ok(title(call.text(0)).into())),
    function("trim", &[Text, Text], |call| Ok(keep(call, call.text(0).trim_matches(|c| call.text(1).contains(c))))),
    function("trimprefix", &[Text, Text], |call| Ok(keep_or_all(call, call.text(0).strip_prefix(call.text(1))))),
    function("trimspace", &[Text], |call| Ok(keep(call, call.text(0).trim()))).reach(Traced),
    function("trimsuffix", &[Text, Text], |call| Ok(keep_or_all(call, call.text(0).strip_suffix(call.text(1))))),
    function("upper", &[Text], |call| Ok(call.text(0).chars().map(upper).collect::<String>().into())),
];

/// The first argument, cut down to `part` of it.
fn keep(call: &Call<'_>, part: &str) -> Value {
    call[0].slice(range_in(call.text(0), part))
}

fn keep_or_all(call: &Call<'_>, part: Option<&str>) -> Value {
    keep(call, part.unwrap_or(call.text(0)))
}

/// Where `part`, a slice of `whole`, lies in it.
pub(super) fn range_in(whole: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - whole.as_ptr().addr();
    start..start + part.len()
}

/// Terraform maps one character to one, so `ß` stays.
fn upper(c: char) -> char {
    let mut mapped = c.to_uppercase();
    if mapped.len() == 1 { mapped.next().unwrap_or(c) } else { c }
}

fn lower(c: char) -> char {
    c.to_lowercase().next().unwrap_or(c)
}

fn title(text: &str) -> String {
    let separates = |c: char| if c.is_ascii() { !c.is_ascii_alphanumeric() && c != '_' } else { c.is_whitespace() };
    let before = std::iter::once(' ').chain(text.chars());
    text.chars().zip(before).map(|(c, before)| if separates(before) { upper(c) } else { c }).collect()
}

fn indent(call: &Call<'_>) -> Result<Value> {
    check_size(call.count(0)?)?;
    let padding = " ".repeat(call.count(0)?);
    let mut text = Builder::default();
    for line in call.text(1).split_inclusive('\n') {
        text.slice(&call[1], range_in(call.text(1), line))?;
        text.plain(if line.ends_with('\n') { &padding } else { "" });
    }
    Ok(text.finish())
}

fn join(call: &Call<'_>) -> Result<Value> {
    let mut text = Builder::default();
    for (position, (_, item)) in call[1..].iter().flat_map(Value::pairs).enumerate() {
        if position > 0 {
            text.whole(&call[0])?;
        }
        text.whole(&item)?;
    }
    Ok(text.finish())
}

fn split(call: &Call<'_>) -> Result<Value> {
    let (separator, text) = (call.text(0), call.text(1));
    let parts = || text.split(separator).filter(|part| !separator.is_empty() || !part.is_empty());
    check_size(parts().count() * NODE_BYTES)?;
    Ok(Value::strings(parts().map(|part| call[1].slice(range_in(text, part)))))
}

fn substring(call: &Call<'_>) -> Result<Value> {
    let (offset, length) = (call.integer(1)?, call.integer(2)?);
    let characters = call.text(0).graphemes(true);
    let distance = usize::try_from(offset.unsigned_abs()).unwrap_or(usize::MAX);
    let start = if offset < 0 { characters.clone().count().saturating_sub(distance) } else { distance };
    // In Terraform a length of zero means the rest, when the offset counts from the end.
    let length = usize::try_from(length).ok().filter(|length| *length > 0 || offset >= 0).unwrap_or(usize::MAX);
    Ok(characters.skip(start).take(length).collect::<String>().into())
}
