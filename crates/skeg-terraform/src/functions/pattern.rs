//! Regular expressions, which Terraform writes in Go's dialect.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use regex::{Captures, Regex};
use rustc_hash::FxHashMap;

use super::Parameter::Text;
use super::Reach::Traced;
use super::{Call, Function, function};
use crate::fault::{Result, check_size, invalid};
use crate::value::{Builder, Data, Entry, Shape, Type, Value};

const MAX_CACHED: usize = 256;

pub(super) const FUNCTIONS: &[Function] = &[
    function("regex", &[Text, Text], first_match),
    function("regexall", &[Text, Text], all_matches),
    function("replace", &[Text, Text, Text], replace).reach(Traced),
];

thread_local! {
    /// Compiling costs far more than matching, and a loop uses one pattern many times.
    static COMPILED: RefCell<FxHashMap<String, Rc<Regex>>> = RefCell::default();
}

fn first_match(call: &Call<'_>) -> Result<Value> {
    let regex = with_groups_of_one_kind(&call[0])?;
    let found = regex.captures(call.text(1));
    Ok(groups(&regex, &found.ok_or_else(|| invalid(format!("the pattern does not match {}", call[1].describe())))?))
}

fn all_matches(call: &Call<'_>) -> Result<Value> {
    let regex = with_groups_of_one_kind(&call[0])?;
    let (mut matches, mut bytes) = (Vec::new(), 0);
    for found in regex.captures_iter(call.text(1)).map(|found| groups(&regex, &found)) {
        bytes += found.bytes();
        check_size(bytes)?;
        matches.push(found);
    }
    Ok(Value::sequence(Shape::List(matches.first().map_or(Type::String, Value::ty)), matches))
}

fn replace(call: &Call<'_>) -> Result<Value> {
    let (subject, replacement) = (&call[0], &call[2]);
    let mut text = Builder::default();
    let mut done = 0;
    let mut substitute = |found: Range<usize>, new: &Value| {
        text.slice(subject, done..found.start)?;
        done = found.end;
        text.whole(&new.clone().sensitive_if(call[1].is_sensitive() || subject.is_secret_at(found)))
    };
    if let Some(pattern) = call.text(1).strip_prefix('/').and_then(|rest| rest.strip_suffix('/')) {
        for found in compile(pattern, &call[1])?.captures_iter(subject.text()) {
            let mut expanded = String::new();
            check_size(replacement.text().matches('$').count().saturating_mul(found[0].len()))?;
            found.expand(replacement.text(), &mut expanded);
            substitute(found.get_match().range(), &replacement.with(expanded))?;
        }
    } else {
        for (start, found) in subject.text().match_indices(call.text(1)) {
            substitute(start..start + found.len(), replacement)?;
        }
    }
    text.slice(subject, done..subject.text().len())?;
    Ok(text.finish())
}

/// The match itself, a tuple of unnamed groups, or an object of named ones.
fn groups(regex: &Regex, found: &Captures<'_>) -> Value {
    let group =
        |index: usize| found.get(index).map_or_else(|| Data::Null(Type::String).into(), |it| it.as_str().into());
    let named = regex.capture_names().enumerate().filter_map(|(index, name)| Some(Entry::new(name?, group(index))));
    match regex.capture_names().nth(1) {
        None => group(0),
        Some(None) => Value::tuple((1..found.len()).map(group)),
        Some(Some(_)) => Value::object(named),
    }
}

fn with_groups_of_one_kind(pattern: &Value) -> Result<Rc<Regex>> {
    let regex = compile(pattern.text(), pattern)?;
    let named = regex.capture_names().flatten().count();
    if named > 0 && named + 1 < regex.captures_len() {
        return Err(invalid("a pattern cannot mix named and unnamed groups").at(pattern.span));
    }
    Ok(regex)
}

fn compile(pattern: &str, argument: &Value) -> Result<Rc<Regex>> {
    COMPILED.with_borrow_mut(|compiled| {
        if let Some(known) = compiled.get(pattern) {
            return Ok(Rc::clone(known));
        }
        let regex = Rc::new(Regex::new(&translate(pattern)).map_err(|error| {
            let cause = error.to_string().lines().last().unwrap_or_default().replacen("error: ", "", 1);
            argument.is_not("a regular expression").note(cause)
        })?);
        if compiled.len() == MAX_CACHED {
            compiled.clear();
        }
        compiled.insert(pattern.to_owned(), Rc::clone(&regex));
        Ok(regex)
    })
}

/// Go's `\w`, `\d`, `\s` and `\b` are ASCII, its classes do not nest, and it takes stray punctuation literally.
fn translate(pattern: &str) -> String {
    let mut out = String::new();
    let mut in_class = false;
    let mut rest = pattern;
    while let Some(next) = rest.chars().next() {
        let through = |end: &str| rest.find(end).map_or(rest.len(), |at| at + end.len());
        let (length, replacement): (usize, Option<String>) = match rest.as_bytes() {
            [b'\\', b'Q', ..] => {
                let quoted = &rest[2..through("\\E")];
                (through("\\E"), Some(regex::escape(quoted.strip_suffix("\\E").unwrap_or(quoted))))
            }
            [b'\\', b'p' | b'P' | b'x', b'{', ..] => (through("}"), None),
            [b'\\', letter @ (b'd' | b'D' | b's' | b'S' | b'w' | b'W'), ..] => {
                let members = match letter.to_ascii_lowercase() {
                    b'd' => "0-9",
                    b's' => r"\t\n\f\r ",
                    _ => "0-9A-Za-z_",
                };
                (2, Some(format!("[{}{members}]", if letter.is_ascii_uppercase() { "^" } else { "" })))
            }
            [b'\\', b'b' | b'B', ..] => (2, Some(format!("(?-u:{})", &rest[..2]))),
            [b'\\', b'<' | b'>', ..] => (2, Some(rest[1..2].to_owned())),
            [b'\\', ..] => (rest.chars().take(2).map(char::len_utf8).sum(), None),
            [b'[', b':', ..] if in_class && rest.contains(":]") => (through(":]"), None),
            [b'[' | b'&' | b'~', ..] if in_class => (1, Some(format!("\\{next}"))),
            [b'[', ..] => {
                in_class = true;
                (["[^]", "[]"].iter().find(|start| rest.starts_with(**start)).map_or(1, |start| start.len()), None)
            }
            [b']', ..] => {
                in_class = false;
                (1, None)
            }
            [b'{', ..] if !is_repetition(&rest[1..through("}")]) => (1, Some(r"\{".to_owned())),
            _ => (next.len_utf8(), None),
        };
        out.push_str(replacement.as_deref().unwrap_or(&rest[..length]));
        rest = &rest[length..];
    }
    out
}

/// `counts` is what follows a `{`, through the `}`.
fn is_repetition(counts: &str) -> bool {
    counts.starts_with(|c: char| c.is_ascii_digit())
        && counts.strip_suffix('}').is_some_and(|inside| inside.chars().all(|c| c.is_ascii_digit() || c == ','))
}
