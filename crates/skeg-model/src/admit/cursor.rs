//! The vocabulary that rules are written in. A cursor is a place in an object; a check on an unset one passes, so
//! optional fields need no `if`, and required ones say `.required()` first.

use std::cell::RefCell;
use std::fmt::Display;
use std::hash::Hash;
use std::ops::{Deref, RangeInclusive};

use rustc_hash::FxHashMap;
use skeg_diagnostic::closest;

use super::formats::Format;
use super::{Cause, Violation};
use crate::{FieldPath, Step, Value};

/// How much of a value a message quotes.
const QUOTED_CHARACTERS: usize = 70;

/// Dereferences to the value at its place.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    value: &'a Value,
    /// The last step of the way here, as a position in `Log::steps`.
    step: Option<usize>,
    log: &'a Log<'a>,
}

/// Paths are kept as steps that point to their parents, and put together only for a violation.
#[derive(Default)]
struct Log<'a> {
    steps: RefCell<Vec<(Option<usize>, Link<'a>)>>,
    violations: RefCell<Vec<Violation>>,
}

#[derive(Clone, Copy)]
enum Link<'a> {
    Key(&'a str),
    Index(usize),
}

/// The violation that was just reported, to say more about.
pub(super) struct Reported<'a>(&'a RefCell<Vec<Violation>>);

impl Cursor<'_> {
    /// Runs `rules` on `root`.
    pub(super) fn check(root: &Value, rules: impl FnOnce(Cursor<'_>)) -> Vec<Violation> {
        Self::check_with(&(), root, |(), root| rules(root))
    }

    /// The same, for rules that take keys from `other`, which must then live as long as the cursors.
    pub(super) fn check_with<T>(
        other: &T,
        root: &Value,
        rules: impl for<'a> FnOnce(&'a T, Cursor<'a>),
    ) -> Vec<Violation> {
        let log = Log { steps: RefCell::new(Vec::with_capacity(256)), ..Log::default() };
        rules(other, Cursor { value: root, step: None, log: &log });
        log.violations.take()
    }
}

/// Moving about.
impl<'a> Cursor<'a> {
    pub(super) fn get(self, key: &'a str) -> Self {
        self.child(&self.value[key], Link::Key(key))
    }

    /// The field, if it is set.
    pub(super) fn optional(self, key: &'a str) -> Option<Self> {
        self.value.get(key).filter(|value| !value.is_null()).map(|value| self.child(value, Link::Key(key)))
    }

    pub(super) fn if_set(self) -> Option<Self> {
        self.is_set().then_some(self)
    }

    pub(super) fn items(self) -> impl Iterator<Item = Self> + Clone {
        self.value.items().iter().enumerate().map(move |(index, item)| self.child(item, Link::Index(index)))
    }

    pub(super) fn entries(self) -> impl Iterator<Item = (&'a str, Self)> {
        self.value.entries().iter().map(move |(key, value)| (key.as_str(), self.child(value, Link::Key(key))))
    }

    pub(super) fn value(self) -> &'a Value {
        self.value
    }

    pub(super) fn text(self) -> &'a str {
        self.value.text()
    }

    pub(super) fn is_set(self) -> bool {
        !self.value.is_null()
    }

    /// Unset, or an empty string, list or map.
    pub(super) fn is_blank(self) -> bool {
        match self.value {
            Value::Null => true,
            Value::String(text) => text.is_empty(),
            Value::List(items) => items.is_empty(),
            Value::Map(map) => map.is_empty(),
            _ => false,
        }
    }

    pub(super) fn path(self) -> FieldPath {
        let steps = self.log.steps.borrow();
        let links: Vec<_> = std::iter::successors(self.step, |&at| steps[at].0).map(|at| steps[at].1).collect();
        let step = |link| match link {
            Link::Key(key) => Step::from(key),
            Link::Index(index) => Step::Index(index),
        };
        links.into_iter().rev().map(step).collect()
    }

    /// What a message calls this place: its key, or that of its list.
    pub(super) fn name(self) -> String {
        let steps = self.log.steps.borrow();
        let mut links = std::iter::successors(self.step, |&at| steps[at].0).map(|at| steps[at].1).enumerate();
        let name = links.find_map(|(depth, link)| match link {
            Link::Key(key) if depth == 0 => Some(format!("`{key}`")),
            Link::Key(key) => Some(format!("an item of `{key}`")),
            Link::Index(_) => None,
        });
        name.unwrap_or_else(|| "the object".to_owned())
    }

    fn child(self, value: &'a Value, link: Link<'a>) -> Self {
        let mut steps = self.log.steps.borrow_mut();
        steps.push((self.step, link));
        Self { value, step: Some(steps.len() - 1), log: self.log }
    }
}

/// Checks. Each returns its cursor, so they chain.
impl<'a> Cursor<'a> {
    /// Not blank. After a failure the cursor is unset, so the checks that follow stay quiet.
    pub(super) fn required(self) -> Self {
        if !self.is_blank() {
            return self;
        }
        let complaint = if self.is_set() { "must not be empty" } else { "is required" };
        self.report(Cause::Required, format!("{} {complaint}", self.name()));
        Self { value: &self.value[""], ..self }
    }

    /// Not set. `when` completes "must not be set ...".
    pub(super) fn forbidden(self, when: impl Display) {
        if self.is_set() {
            self.report(Cause::Forbidden, format!("{} must not be set {when}", self.name()));
        }
    }

    pub(super) fn is(self, format: Format) -> Self {
        if let Some(Err(expected)) = self.value.as_str().map(format) {
            self.invalid(expected);
        }
        self
    }

    pub(super) fn items_are(self, format: Format) -> Self {
        self.items().for_each(|item| _ = item.is(format));
        self
    }

    pub(super) fn items_among(self, values: &[&str]) -> Self {
        self.items().for_each(|item| _ = item.one_of(values));
        self
    }

    /// The `wildcard` is not one of several items.
    pub(super) fn alone(self, wildcard: &str) -> Self {
        if let Some(item) = self.items().find(|item| item.text() == wildcard).filter(|_| self.value.items().len() > 1) {
            item.report(Cause::Invalid, format!("`{wildcard}` must be the only item of {}", self.name()));
        }
        self
    }

    /// The keys of a map.
    pub(super) fn keys_are(self, format: Format) -> Self {
        for (key, value) in self.value.entries() {
            if let Err(expected) = format(key) {
                let message = format!("the key {} of {} {expected}", quote(&key.into()), self.name());
                self.child(value, Link::Key(key)).report(Cause::Invalid, message).in_key();
            }
        }
        self
    }

    pub(super) fn one_of(self, values: &[&str]) -> Self {
        if let Some(text) = self.value.as_str().filter(|text| !values.contains(text)) {
            let message = format!("{} cannot be {}", self.name(), quote(self.value));
            self.report(Cause::NotSupported, message).help(match closest(text, values.iter().copied()) {
                Some(near) => format!("did you mean `{near}`?"),
                None => format!("use {}", alternatives(values.iter().filter(|value| !value.is_empty()))),
            });
        }
        self
    }

    pub(super) fn within(self, range: RangeInclusive<i64>) -> Self {
        if self.value.as_int().is_some_and(|number| !range.contains(&number)) {
            self.invalid(format_args!("must be from {} to {}", range.start(), range.end()));
        }
        self
    }

    pub(super) fn at_least(self, least: i64) -> Self {
        if self.value.as_int().is_some_and(|number| number < least) {
            self.invalid(format_args!("must be at least {least}"));
        }
        self
    }

    /// Bytes of a string, items of a list or entries of a map.
    pub(super) fn at_most(self, most: usize) -> Self {
        let (size, unit) = match self.value {
            Value::String(text) => (text.len(), "bytes"),
            other => (other.items().len() + other.entries().len(), "items"),
        };
        if size > most {
            self.report(Cause::TooLong, format!("{} has {size} {unit}, and may have {most}", self.name()));
        }
        self
    }

    /// Exactly one of these fields is set, and is returned with its key.
    pub(super) fn exactly_one(self, keys: &[&'a str]) -> Option<(&'a str, Self)> {
        let chosen = self.at_most_one(keys);
        if chosen.is_none() && self.is_set() {
            self.report(Cause::Required, format!("{} needs {}", self.name(), alternatives(keys)));
        }
        chosen
    }

    pub(super) fn at_most_one(self, keys: &[&'a str]) -> Option<(&'a str, Self)> {
        let mut set = keys.iter().filter_map(|&key| Some((key, self.optional(key)?)));
        let (key, first) = set.next()?;
        for (other_key, other) in set {
            let message = format!("`{key}` and `{other_key}` cannot both be set");
            other.report(Cause::Forbidden, message).related(first, "also set").in_key();
        }
        Some((key, first))
    }

    /// Reports that the value `must ...`, quoting it if it is a scalar.
    pub(super) fn invalid(self, must: impl Display) -> Reported<'a> {
        let message = match self.value {
            Value::Null | Value::List(_) | Value::Map(_) => format!("{} {must}", self.name()),
            scalar => format!("{} is {}, but {must}", self.name(), quote(scalar)),
        };
        self.report(Cause::Invalid, message)
    }

    pub(super) fn report(self, cause: Cause, message: impl Into<String>) -> Reported<'a> {
        self.log.violations.borrow_mut().push(Violation::new(self.path(), cause, message));
        Reported(&self.log.violations)
    }
}

/// No two of the places that are not blank have the same value. `what` names such a value: "container name".
pub(super) fn unique<'a>(places: impl IntoIterator<Item = Cursor<'a>>, what: &str) {
    let keyed = places.into_iter().filter(|place| !place.is_blank()).map(|place| (place.value, place));
    unique_by(keyed, |value| format!("the {what} {} is used twice", quote(value)));
}

/// No two places have the same key.
pub(super) fn unique_by<'a, K: Eq + Hash>(
    places: impl IntoIterator<Item = (K, Cursor<'a>)>,
    message: impl Fn(&K) -> String,
) {
    let mut seen = FxHashMap::default();
    for (key, place) in places {
        match seen.get(&key) {
            Some(&first) => _ = place.report(Cause::Duplicate, message(&key)).related(first, "first used here"),
            None => _ = seen.insert(key, place),
        }
    }
}

/// A value as JSON, cut short if it is long.
pub(super) fn quote(value: &Value) -> String {
    match value.as_str().and_then(|text| text.char_indices().nth(QUOTED_CHARACTERS)) {
        // A part of a secret would get past the redactor, so none of a long value is shown.
        Some(_) => format!("a string of {} bytes", value.text().len()),
        None => value.to_string(),
    }
}

/// "`a`, `b` or `c`".
fn alternatives(words: impl IntoIterator<Item = impl Display>) -> String {
    let mut words: Vec<_> = words.into_iter().map(|word| format!("`{word}`")).collect();
    let last = words.pop().unwrap_or_default();
    if words.is_empty() { last } else { format!("{} or {last}", words.join(", ")) }
}

impl Reported<'_> {
    pub(super) fn help(self, help: impl Into<String>) -> Self {
        self.amend(|violation| violation.help = Some(help.into()))
    }

    pub(super) fn related(self, other: Cursor<'_>, label: &'static str) -> Self {
        self.amend(|violation| violation.related = Some((other.path(), label)))
    }

    /// Moves it to a field further down.
    pub(super) fn below(self, rest: &FieldPath) -> Self {
        self.amend(|violation| violation.field = violation.field.join(rest))
    }

    pub(super) fn in_key(self) -> Self {
        self.amend(|violation| violation.in_key = true)
    }

    fn amend(self, change: impl FnOnce(&mut Violation)) -> Self {
        self.0.borrow_mut().last_mut().map(change);
        self
    }
}

impl Deref for Cursor<'_> {
    type Target = Value;

    fn deref(&self) -> &Value {
        self.value
    }
}
