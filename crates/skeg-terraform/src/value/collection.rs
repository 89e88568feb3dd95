//! Lists, sets, tuples, maps and objects.

use std::sync::Arc;

use ecow::EcoString;
use skeg_diagnostic::Span;

use super::{Data, Type, Value, compare};

/// What a value counts as, besides its text.
pub(crate) const NODE_BYTES: usize = 32;

#[derive(Debug)]
pub struct Sequence {
    pub(crate) shape: Shape,
    items: Vec<Value>,
    summary: Summary,
}

/// Lists and sets have one type for all their elements.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Shape {
    Tuple,
    List(Type),
    Set(Type),
}

#[derive(Debug)]
pub struct Record {
    /// The type of a map's elements; an object has none.
    pub(crate) element: Option<Type>,
    /// Sorted by name.
    entries: Vec<Entry>,
    summary: Summary,
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub name: EcoString,
    pub key: Option<Span>,
    pub value: Value,
}

/// Facts about a whole value, kept so that asking never walks it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Summary {
    pub bytes: usize,
    pub depth: usize,
    pub unknown: bool,
    pub sensitive: bool,
}

impl Entry {
    pub fn new(name: impl Into<EcoString>, value: impl Into<Value>) -> Self {
        Self { name: name.into(), key: None, value: value.into() }
    }

    pub(crate) fn with(&self, value: Value) -> Self {
        Self { name: self.name.clone(), key: self.key, value }
    }
}

impl Value {
    pub fn tuple(items: impl IntoIterator<Item = Self>) -> Self {
        Self::sequence(Shape::Tuple, items)
    }

    /// A list of strings.
    pub fn strings(items: impl IntoIterator<Item = impl Into<Self>>) -> Self {
        Self::sequence(Shape::List(Type::String), items.into_iter().map(Into::into))
    }

    /// Of two entries with one name, the later wins.
    pub fn object(entries: impl IntoIterator<Item = Entry>) -> Self {
        Self::record(None, entries)
    }

    /// The entries must be of the type `element`, which makes it a map.
    pub fn record(element: Option<Type>, entries: impl IntoIterator<Item = Entry>) -> Self {
        let mut entries: Vec<_> = entries.into_iter().collect();
        entries.reverse();
        entries.sort_by(|a, b| a.name.cmp(&b.name));
        entries.dedup_by(|a, b| a.name == b.name);
        let mut summary = Summary::of(entries.iter().map(|entry| &entry.value));
        summary.bytes = entries.iter().fold(summary.bytes, |bytes, entry| bytes.saturating_add(entry.name.len()));
        Data::Record(Arc::new(Record { element, entries, summary })).into()
    }

    /// The items must be of the shape's type.
    pub(crate) fn sequence(shape: Shape, items: impl IntoIterator<Item = Self>) -> Self {
        let mut items: Vec<_> = items.into_iter().collect();
        let is_set = matches!(shape, Shape::Set(_));
        // The order and size of a set tell about its elements.
        let sensitive = is_set && items.iter().any(Self::holds_sensitive);
        if is_set {
            if let Some(unknown) = items.iter().find_map(Self::find_unknown) {
                return unknown.derived().sensitive_if(sensitive);
            }
            items.sort_by_cached_key(compare::rank);
            items.dedup_by(|a, b| a == b);
        }
        let summary = Summary::of(items.iter());
        Self::from(Data::Sequence(Arc::new(Sequence { shape, items, summary }))).sensitive_if(sensitive)
    }

    /// The elements of a list, set or tuple; none for any other value.
    pub fn items(&self) -> &[Self] {
        match &self.data {
            Data::Sequence(sequence) => &sequence.items,
            _ => &[],
        }
    }

    /// The entries of a map or object, by name; none for any other value.
    pub fn entries(&self) -> &[Entry] {
        match &self.data {
            Data::Record(record) => &record.entries,
            _ => &[],
        }
    }

    pub fn get(&self, name: &str) -> Option<&Self> {
        let entries = self.entries();
        entries.binary_search_by(|entry| entry.name.as_str().cmp(name)).ok().map(|at| &entries[at].value)
    }

    pub fn is_record(&self) -> bool {
        matches!(self.data, Data::Record(_))
    }

    pub(crate) fn shape(&self) -> Option<&Shape> {
        match &self.data {
            Data::Sequence(sequence) => Some(&sequence.shape),
            _ => None,
        }
    }

    pub(crate) fn is_set(&self) -> bool {
        matches!(self.shape(), Some(Shape::Set(_)))
    }

    pub(crate) fn children(&self) -> impl Iterator<Item = &Self> {
        self.items().iter().chain(self.entries().iter().map(|entry| &entry.value))
    }

    /// Keys and elements, as `for` sees them.
    pub(crate) fn pairs(&self) -> impl Iterator<Item = (Self, Self)> {
        let key = |position: usize, item: &Self| if self.is_set() { item.clone() } else { position.into() };
        let items = self.items().iter().enumerate().map(move |(position, item)| (key(position, item), item));
        let entries = self.entries().iter().map(|entry| (Self::from(&entry.name).at(entry.key), &entry.value));
        items.chain(entries).map(|(key, value)| (key.sensitive_if(self.is_sensitive()), self.part(value)))
    }

    /// One of its elements, taken out.
    pub(crate) fn part(&self, element: &Self) -> Self {
        element.clone().sensitive_if(self.is_sensitive())
    }

    pub(super) fn summary(&self) -> Summary {
        let mut summary = match &self.data {
            Data::Sequence(sequence) => sequence.summary,
            Data::Record(record) => record.summary,
            _ => Summary {
                bytes: NODE_BYTES + self.text().len(),
                depth: 0,
                unknown: self.is_unknown(),
                sensitive: false,
            },
        };
        summary.sensitive |= self.is_sensitive();
        summary
    }
}

impl Summary {
    fn of<'a>(children: impl Iterator<Item = &'a Value>) -> Self {
        let empty = Self { bytes: NODE_BYTES, depth: 1, unknown: false, sensitive: false };
        children.map(Value::summary).fold(empty, |all, child| Self {
            bytes: all.bytes.saturating_add(child.bytes),
            depth: all.depth.max(child.depth + 1),
            unknown: all.unknown || child.unknown,
            sensitive: all.sensitive || child.sensitive,
        })
    }
}
