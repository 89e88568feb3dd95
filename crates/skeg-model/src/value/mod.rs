//! JSON-like trees. A clone shares its contents until one side changes, so it costs one counter.

mod json;
mod map;

use std::ops::{Index, IndexMut};

pub use map::Map;
pub(crate) use map::is_same;

use crate::{FieldPath, Step};

/// How deep a value may nest. Readers refuse more, so code may recurse over any value.
pub const MAX_DEPTH: usize = 100;

pub type Str = ecow::EcoString;
pub type List = ecow::EcoVec<Value>;

/// Indexing never fails: what is absent, or of another type, reads as `Null`. Indexing mutably makes the maps on
/// the way.
#[derive(Clone, Default, PartialEq)]
pub enum Value {
    #[default]
    Null,
    Bool(bool),
    Int(i64),
    /// Finite, and never a whole number that fits `Int`: build it with [`Value::number`].
    Float(f64),
    String(Str),
    List(List),
    Map(Map),
}

/// An empty string at a real address. That of `""` dangles, and glibc's AVX-512 `memcmp` and `memcpy` take a hundred
/// times longer over such a pointer, which here is every absent field and the group of every core kind.
pub const EMPTY: &str = " ".split_at(0).0;

/// `str::split_once` at an ASCII character, without the set-up that only pays over a long text.
pub(crate) fn split_short(text: &str, separator: u8) -> Option<(&str, &str)> {
    text.bytes().position(|byte| byte == separator).map(|at| (&text[..at], &text[at + 1..]))
}

static NULL: Value = Value::Null;

/// Builds a map: `map! { "name" => name, "labels" => map! { "app" => "web" } }`.
#[macro_export]
macro_rules! map {
    ($($key:expr => $value:expr),* $(,)?) => {
        <$crate::Map as ::std::iter::FromIterator<($crate::Str, $crate::Value)>>::from_iter(
            [$(($crate::Str::from($key), $crate::Value::from($value))),*]
        )
    };
}

impl Value {
    /// A number as the API server sees it after a trip through JSON, where `1.0` is `1`.
    pub fn number(number: f64) -> Option<Self> {
        let whole = (number.fract() == 0.0).then(|| number.to_string().parse().ok()).flatten();
        number.is_finite().then(|| whole.map_or(Self::Float(number), Self::Int))
    }

    pub fn is_null(&self) -> bool {
        matches!(self, Self::Null)
    }

    pub fn is_true(&self) -> bool {
        matches!(self, Self::Bool(true))
    }

    pub fn as_bool(&self) -> Option<bool> {
        if let Self::Bool(flag) = self { Some(*flag) } else { None }
    }

    pub fn as_int(&self) -> Option<i64> {
        if let Self::Int(number) = self { Some(*number) } else { None }
    }

    pub fn as_str(&self) -> Option<&str> {
        if let Self::String(text) = self { Some(text) } else { None }
    }

    pub fn as_list(&self) -> Option<&List> {
        if let Self::List(list) = self { Some(list) } else { None }
    }

    pub fn as_map(&self) -> Option<&Map> {
        if let Self::Map(map) = self { Some(map) } else { None }
    }

    pub fn as_map_mut(&mut self) -> Option<&mut Map> {
        if let Self::Map(map) = self { Some(map) } else { None }
    }

    /// The string, or `""`, as Go reads an absent one.
    pub fn text(&self) -> &str {
        self.as_str().unwrap_or(EMPTY)
    }

    /// The items of a list; none for anything else.
    pub fn items(&self) -> &[Self] {
        self.as_list().map_or(&[], List::as_slice)
    }

    pub fn items_mut(&mut self) -> &mut [Self] {
        if let Self::List(list) = self { list.make_mut() } else { &mut [] }
    }

    /// The entries of a map, in the order of their keys; none for anything else.
    pub fn entries(&self) -> &[(Str, Self)] {
        self.as_map().map_or(&[], Map::entries)
    }

    pub fn get(&self, key: &str) -> Option<&Self> {
        self.as_map()?.get(key)
    }

    pub fn get_mut(&mut self, key: &str) -> Option<&mut Self> {
        self.as_map_mut()?.get_mut(key)
    }

    /// Sets `key` unless it has a value.
    pub fn set_default(&mut self, key: &str, value: impl Into<Self>) {
        if self[key].is_null() {
            self[key] = value.into();
        }
    }

    /// The items of the list under `key`. Unlike indexing, it adds nothing that is absent.
    pub fn each_mut(&mut self, key: &str) -> &mut [Self] {
        self.get_mut(key).map_or(&mut [], Self::items_mut)
    }

    /// Appends to the list under `key`, which is made if it is absent.
    pub fn push_item(&mut self, key: &str, item: impl Into<Self>) {
        match &mut self[key] {
            Self::List(items) => items.push(item.into()),
            other => *other = Self::List([item.into()].into()),
        }
    }

    /// Removes the matching items from the list under `key`, and the key too if none is left.
    pub fn remove_item(&mut self, key: &str, matches: impl Fn(&Self) -> bool) {
        if self[key].items().iter().any(&matches) {
            let rest: Self = self[key].items().iter().filter(|item| !matches(item)).cloned().collect();
            if rest.items().is_empty() { _ = self.remove(key) } else { self[key] = rest }
        }
    }

    pub fn remove(&mut self, key: &str) -> Option<Self> {
        self.as_map_mut()?.remove(key)
    }

    pub fn at(&self, path: &FieldPath) -> &Self {
        path.steps().iter().fold(self, |value, step| match step {
            Step::Key(key) => &value[key.as_str()],
            Step::Index(index) => &value[*index],
        })
    }

    pub fn at_mut(&mut self, path: &FieldPath) -> Option<&mut Self> {
        path.steps().iter().try_fold(self, |value, step| match step {
            Step::Key(key) => value.get_mut(key),
            Step::Index(index) => value.items_mut().get_mut(*index),
        })
    }

    /// The type, for a message: "a string".
    pub fn type_name(&self) -> &'static str {
        match self {
            Self::Null => "null",
            Self::Bool(_) => "a boolean",
            Self::Int(_) => "an integer",
            Self::Float(_) => "a number",
            Self::String(_) => "a string",
            Self::List(_) => "a list",
            Self::Map(_) => "a map",
        }
    }
}

// A `Float` is never NaN.
impl Eq for Value {}

impl std::hash::Hash for Value {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        std::mem::discriminant(self).hash(state);
        match self {
            Self::Null => {}
            Self::Bool(flag) => flag.hash(state),
            Self::Int(number) => number.hash(state),
            Self::Float(number) => number.to_bits().hash(state),
            Self::String(text) => text.hash(state),
            Self::List(list) => list.hash(state),
            Self::Map(map) => map.hash(state),
        }
    }
}

impl Index<&str> for Value {
    type Output = Self;

    fn index(&self, key: &str) -> &Self {
        self.get(key).unwrap_or(&NULL)
    }
}

impl Index<usize> for Value {
    type Output = Self;

    fn index(&self, index: usize) -> &Self {
        self.items().get(index).unwrap_or(&NULL)
    }
}

impl IndexMut<&str> for Value {
    fn index_mut(&mut self, key: &str) -> &mut Self {
        if let Self::Map(map) = self {
            return map.entry(key);
        }
        *self = Self::Map(Map::new());
        &mut self[key]
    }
}

impl PartialEq<&str> for Value {
    fn eq(&self, text: &&str) -> bool {
        self.as_str() == Some(text)
    }
}

macro_rules! from {
    ($($variant:ident: $($source:ty),+;)*) => {$($(
        impl From<$source> for Value {
            fn from(source: $source) -> Self {
                Self::$variant(source.into())
            }
        }
    )+)*};
}

from! {
    Bool: bool;
    Int: i64, i32, u32, u16;
    String: &str, String, Str, &Str;
    List: List, Vec<Value>;
    Map: Map;
}

impl From<&Self> for Value {
    fn from(value: &Self) -> Self {
        value.clone()
    }
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(option: Option<T>) -> Self {
        option.map_or(Self::Null, Into::into)
    }
}

impl<T: Into<Value>> FromIterator<T> for Value {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }
}
