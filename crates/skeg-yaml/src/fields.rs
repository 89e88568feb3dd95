//! The entries of a map, after `<<` merges.

use std::ops::Range;

use skeg_model::{Map, Str};

use crate::{Content, Error, Node, Scalar};

#[derive(Debug)]
pub struct Entry<'n, 'a> {
    pub name: Str,
    pub key: Range<usize>,
    pub value: &'n Node<'a>,
    merged: bool,
}

impl<'a> Node<'a> {
    /// The entries of this map, sorted by name; `name_of` is the dialect's reading of a key. Of two with one name the
    /// later wins, as in kubectl, even when it is merged in. If both are written out, that is a fault.
    pub fn entries<'n>(
        &'n self,
        name_of: &impl Fn(&Scalar<'a>) -> Result<Str, String>,
        errors: &mut Vec<Error>,
    ) -> Vec<Entry<'n, 'a>> {
        let Content::Map(nodes) = &self.content else { return Vec::new() };
        let mut entries = Vec::with_capacity(nodes.len() / 2);
        for [key, value] in nodes.as_chunks().0 {
            match &key.content {
                Content::Scalar(scalar) if scalar.plain && scalar.text == "<<" => {
                    value.merge_into(&mut entries, name_of, errors);
                }
                Content::Scalar(scalar) => match name_of(scalar) {
                    Ok(name) => entries.push(Entry { name, key: key.range.clone(), value, merged: false }),
                    Err(message) => errors.push(Error::new("yaml/type", message, key.range.clone()).help("quote it")),
                },
                _ => errors.push(
                    Error::new("yaml/type", "a key must be a string, not a list or a map", key.range.clone())
                        .help("if this is a `{{ template }}`, render it first, or quote it to keep it as text"),
                ),
            }
        }
        entries.sort_by(|a, b| Map::order(&a.name, &b.name));
        let mut written = None;
        entries.dedup_by(|later, kept| {
            if Map::order(&later.name, &kept.name).is_ne() {
                written = None;
                return false;
            }
            if !kept.merged {
                written.get_or_insert(kept.key.clone());
            }
            if let Some(first) = written.clone().filter(|_| !later.merged) {
                let message = format!("the key `{}` appears twice in this map", later.name);
                let error = Error::new("yaml/duplicate-key", message, later.key.clone());
                errors.push(error.related(first, "first set here").help("remove one, or merge their contents"));
            }
            std::mem::swap(later, kept);
            true
        });
        entries
    }

    fn merge_into<'n>(
        &'n self,
        entries: &mut Vec<Entry<'n, 'a>>,
        name_of: &impl Fn(&Scalar<'a>) -> Result<Str, String>,
        errors: &mut Vec<Error>,
    ) {
        let maps = if let Content::List(maps) = &self.content { maps } else { std::slice::from_ref(self) };
        // In a list of maps, the first wins.
        for map in maps.iter().rev() {
            if !matches!(map.content, Content::Map(_)) {
                errors.push(Error::new("yaml/type", "`<<` merges a map, or a list of maps", map.range.clone()));
            }
            entries.extend(map.entries(name_of, errors).into_iter().map(|entry| Entry { merged: true, ..entry }));
        }
    }
}
