//! What OpenAPI does not say of a field: its number in protobuf, and whether it is a pointer or left out when empty,
//! which decides if `0` means the same as nothing. The server's binary has both, in the type records that Go keeps for
//! reflection (`internal/abi` has their layout).

use std::collections::BTreeMap;

use object::{Object, ObjectSection};

use crate::Result;

const KIND: usize = 23;
const KIND_MASK: u8 = 31;
const KIND_POINTER: u8 = 22;
const KIND_STRUCT: u8 = 25;
const NAME: usize = 40;
const FIELDS: usize = 56;
const FIELD_COUNT: usize = 64;
const STRUCT_SIZE: usize = 80;
const FIELD_SIZE: usize = 24;

#[derive(Clone, Debug)]
pub(crate) struct GoField {
    pub is_pointer: bool,
    pub omit_empty: bool,
    pub omit_zero: bool,
    /// Those of the structs that it is inlined from, then its own. One that has none is `0`.
    pub numbers: Vec<u8>,
}

/// Fields by their JSON name, for each struct by its OpenAPI name.
pub(crate) type GoTypes = BTreeMap<String, BTreeMap<String, GoField>>;

pub(crate) fn read(binary: &[u8]) -> Result<GoTypes> {
    let file = object::File::parse(binary)?;
    // The first is there only in a position-independent build.
    let section = [".data.rel.ro", ".rodata"].into_iter().find_map(|name| file.section_by_name(name));
    let section = section.ok_or("the server has no section of Go types")?;
    let records = Records { bytes: section.data()?, base: usize::try_from(section.address())? };
    Ok((0..records.bytes.len()).step_by(8).filter_map(|at| records.named_struct(at)).collect())
}

/// Each method gives `None` where the bytes are not the record that it looks for.
struct Records<'a> {
    bytes: &'a [u8],
    base: usize,
}

impl<'a> Records<'a> {
    fn named_struct(&self, at: usize) -> Option<(String, BTreeMap<String, GoField>)> {
        (self.kind(at)? == KIND_STRUCT).then_some(())?;
        let (package, _) = self.text(self.offset(at + STRUCT_SIZE)? + 1)?;
        let package = package.strip_prefix("k8s.io/")?.replace('/', ".");
        let (_, name) = self.text(self.offset(at + NAME)? + 1)?.0.rsplit_once('.')?;
        let mut fields = BTreeMap::new();
        self.add_fields(at, &[], &mut fields)?;
        Some((format!("io.k8s.{package}.{name}"), fields))
    }

    fn add_fields(&self, at: usize, outer: &[u8], fields: &mut BTreeMap<String, GoField>) -> Option<()> {
        for index in 0..self.word(at + FIELD_COUNT)? {
            let field = self.pointer(at + FIELDS)? + index * FIELD_SIZE;
            let (name, field_type) = (self.pointer(field)?, self.pointer(field + 8)?);
            let has_tag = self.bytes.get(name)? & 2 != 0;
            let tag = if has_tag { self.text(self.text(name + 1)?.1)?.0 } else { "" };
            let Some(options) = tag_options(tag, "json") else { continue };
            let number = tag_options(tag, "protobuf").and_then(|options| options.get(1)?.parse().ok());
            let numbers = [outer, &[number.unwrap_or_default()]].concat();
            if options[0].is_empty() && self.kind(field_type)? == KIND_STRUCT {
                self.add_fields(field_type, &numbers, fields)?;
            } else {
                let is_pointer = self.kind(field_type)? == KIND_POINTER;
                let (omit_empty, omit_zero) = (options.contains(&"omitempty"), options.contains(&"omitzero"));
                fields.insert(options[0].to_owned(), GoField { is_pointer, omit_empty, omit_zero, numbers });
            }
        }
        Some(())
    }

    fn kind(&self, at: usize) -> Option<u8> {
        Some(self.bytes.get(at + KIND)? & KIND_MASK)
    }

    /// A string after its length, which takes one byte or two; and where it ends.
    fn text(&self, at: usize) -> Option<(&'a str, usize)> {
        let (length, start) = match *self.bytes.get(at..)?.first_chunk()? {
            [low @ ..0x80, _] => (usize::from(low), at + 1),
            [low, high] => (usize::from(low & 0x7f) | usize::from(high) << 7, at + 2),
        };
        Some((str::from_utf8(self.bytes.get(start..start + length)?).ok()?, start + length))
    }

    fn offset(&self, at: usize) -> Option<usize> {
        u32::from_le_bytes(*self.bytes.get(at..)?.first_chunk()?).try_into().ok()
    }

    fn word(&self, at: usize) -> Option<usize> {
        u64::from_le_bytes(*self.bytes.get(at..)?.first_chunk()?).try_into().ok()
    }

    fn pointer(&self, at: usize) -> Option<usize> {
        self.word(at)?.checked_sub(self.base).filter(|&target| target < self.bytes.len())
    }
}

fn tag_options<'a>(tag: &'a str, name: &str) -> Option<Vec<&'a str>> {
    Some(tag.split_once(&format!("{name}:\""))?.1.split('"').next()?.split(',').collect())
}
