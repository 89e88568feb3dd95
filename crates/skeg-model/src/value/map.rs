use std::cmp::Ordering;

use ecow::EcoVec;

use super::{Str, Value};

/// Entries in the order of their keys, so that equal maps are equal entry by entry.
#[derive(Clone, Debug, Default, Eq)]
pub struct Map(EcoVec<(Str, Value)>);

/// Up to this size a scan, which mostly compares lengths, beats a binary search.
const SCAN_LIMIT: usize = 16;

impl Map {
    pub const fn new() -> Self {
        Self(EcoVec::new())
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn entries(&self) -> &[(Str, Value)] {
        &self.0
    }

    pub fn keys(&self) -> impl Iterator<Item = &Str> {
        self.0.iter().map(|(key, _)| key)
    }

    pub fn entries_mut(&mut self) -> impl Iterator<Item = (&Str, &mut Value)> {
        self.0.make_mut().iter_mut().map(|(key, value)| (&*key, value))
    }

    pub fn get(&self, key: &str) -> Option<&Value> {
        self.position(key).map(|at| &self.0[at].1)
    }

    pub fn get_mut(&mut self, key: &str) -> Option<&mut Value> {
        self.position(key).map(|at| &mut self.0.make_mut()[at].1)
    }

    /// The value under `key`, which is added as `Null` if it is absent.
    pub fn entry(&mut self, key: &str) -> &mut Value {
        let at = self.search(key).unwrap_or_else(|at| {
            self.0.insert(at, (key.into(), Value::Null));
            at
        });
        &mut self.0.make_mut()[at].1
    }

    pub fn insert(&mut self, key: &str, value: impl Into<Value>) {
        *self.entry(key) = value.into();
    }

    pub fn remove(&mut self, key: &str) -> Option<Value> {
        self.position(key).map(|at| self.0.remove(at).1)
    }

    pub fn retain(&mut self, mut keep: impl FnMut(&Str, &mut Value) -> bool) {
        self.0.retain(|(key, value)| keep(key, value));
    }

    /// Whether the two are clones that neither side has changed since.
    pub fn shares(&self, other: &Self) -> bool {
        std::ptr::eq(self.entries(), other.entries())
    }

    /// The order of keys, which is that of `str`. Keys are short or differ early, so a loop beats a call to `memcmp`.
    #[inline]
    pub fn order(a: &str, b: &str) -> Ordering {
        let differing = a.bytes().zip(b.bytes()).find(|(a, b)| a != b);
        differing.map_or(a.len().cmp(&b.len()), |(a, b)| a.cmp(&b))
    }

    fn position(&self, key: &str) -> Option<usize> {
        if self.len() <= SCAN_LIMIT { self.keys().position(|known| is_same(known, key)) } else { self.search(key).ok() }
    }

    fn search(&self, key: &str) -> Result<usize, usize> {
        self.0.binary_search_by(|(known, _)| Self::order(known, key))
    }
}

/// The two ends of a short key are all of it, and are compared without a call to `memcmp`.
#[inline]
pub(crate) fn is_same(a: &str, b: &str) -> bool {
    fn ends<const N: usize>(text: &str) -> (Option<&[u8; N]>, Option<&[u8; N]>) {
        (text.as_bytes().first_chunk(), text.as_bytes().last_chunk())
    }
    a.len() == b.len()
        && match a.len() {
            0..4 => a.bytes().eq(b.bytes()),
            4..8 => ends::<4>(a) == ends(b),
            8..=16 => ends::<8>(a) == ends(b),
            _ => a == b,
        }
}

impl PartialEq for Map {
    fn eq(&self, other: &Self) -> bool {
        self.shares(other) || self.0 == other.0
    }
}

impl std::hash::Hash for Map {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

/// Of entries with the same key, the last stays.
impl FromIterator<(Str, Value)> for Map {
    fn from_iter<I: IntoIterator<Item = (Str, Value)>>(entries: I) -> Self {
        let mut entries: EcoVec<_> = entries.into_iter().collect();
        if !entries.is_sorted_by(|a, b| Self::order(&a.0, &b.0).is_lt()) {
            entries.make_mut().reverse();
            entries.make_mut().sort_by(|a, b| a.0.cmp(&b.0));
            let mut last = None;
            entries.retain(|(key, _)| last.replace(key.clone()).as_ref() != Some(key));
        }
        Self(entries)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_compare_as_strings_wherever_they_differ() {
        let differing_at = |length, at| (0..length).map(|it| if it == at { 'b' } else { 'a' }).collect::<String>();
        let mut keys: Vec<_> =
            (0..20).flat_map(|length| (0..=length).map(move |at| differing_at(length, at))).collect();
        keys.extend(["é".to_owned(), "aé".to_owned()]);
        for a in &keys {
            for b in &keys {
                assert_eq!((is_same(a, b), Map::order(a, b)), (a == b, a.cmp(b)), "{a:?} and {b:?}");
            }
        }
    }
}
