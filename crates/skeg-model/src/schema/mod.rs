//! The kinds that Kubernetes serves by default, and the type of each of their fields. All of it is static data.

#[rustfmt::skip]
mod generated;
mod removed;

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

pub use generated::{BODIES, GROUPS, KUBERNETES_VERSION, RESOURCES};
pub use removed::Removed;

use crate::value::is_same;
use crate::{Map, Object, Value};

/// One version of one kind.
pub struct Resource {
    pub group: &'static str,
    pub version: &'static str,
    pub kind: &'static str,
    pub plural: &'static str,
    pub namespaced: bool,
    pub has_status: bool,
    pub has_scale: bool,
    pub root: &'static Struct,
    pub short_names: &'static [&'static str],
    pub categories: &'static [&'static str],
    pub verbs: &'static [&'static str],
    pub subresources: &'static [Subresource],
}

/// With the group, version and kind of what it takes or gives.
pub struct Subresource {
    pub name: &'static str,
    pub group: &'static str,
    pub version: &'static str,
    pub kind: &'static str,
    pub verbs: &'static [&'static str],
}

pub struct Struct {
    /// As OpenAPI has it: `io.k8s.api.core.v1`.
    pub package: &'static str,
    pub name: &'static str,
    /// One manager owns it whole, and applying replaces it.
    pub atomic: bool,
    /// Sorted by name.
    pub fields: &'static [Field],
    pub strategies: &'static [Strategy],
    /// The values of each field that takes only a few.
    pub choices: &'static [(&'static str, &'static [&'static str])],
}

/// How a strategic merge patch treats a field, where that is not as a merge patch does.
pub struct Strategy {
    pub field: &'static str,
    /// Of `merge`, `replace` and `retainKeys`, with commas between.
    pub names: &'static str,
    pub merge_key: Option<&'static str>,
}

pub struct Field {
    pub name: &'static str,
    pub value_type: Type,
    pub empty: Empty,
    /// Few defaults are in the schema. The rest are rules in [`crate::admit`].
    pub default: Option<Literal>,
    /// As OpenAPI says, which is not always as the server validates.
    pub is_required: bool,
    /// Its number in protobuf, after those of the messages that JSON inlines it from. Zeros fill the rest.
    pub numbers: [u8; 4],
}

#[derive(Clone, Copy)]
pub enum Type {
    Bool,
    Int32,
    Int64,
    Float,
    String,
    /// Base64.
    Bytes,
    Time,
    MicroTime,
    Quantity,
    IntOrString,
    Any,
    List(&'static Type, ListKind),
    Map {
        values: &'static Type,
        atomic: bool,
    },
    Struct(&'static Struct),
    StructOrBool(&'static Struct),
    StructOrList(&'static Struct),
}

/// How applying merges a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ListKind {
    Atomic,
    Set,
    /// These fields identify an item.
    Keyed(&'static [&'static str]),
}

/// What becomes of `0`, `""`, `false`, `[]` and an absent field on the way through the server.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Empty {
    /// They differ, and each stays as it is.
    Keep,
    /// They are the same, and the field is left out.
    Drop,
    /// They are the same, and the field is always written.
    Fill,
}

#[derive(Clone, Copy, Debug)]
pub enum Literal {
    Bool(bool),
    Int(i64),
    String(&'static str),
}

impl Resource {
    pub fn of(object: &Object) -> Option<&'static Self> {
        let version = object.version();
        Self::versions(object.group(), object.kind()).iter().find(|resource| is_same(resource.version, version))
    }

    /// The served versions of a kind; none if it is not built in.
    pub fn versions(group: &str, kind: &str) -> &'static [Self] {
        static BY_KIND: LazyLock<FxHashMap<&str, &[Resource]>> =
            LazyLock::new(|| RESOURCES.chunk_by(|a, b| a.kind == b.kind).map(|named| (named[0].kind, named)).collect());
        let named = BY_KIND.get(kind).copied().unwrap_or_default();
        named.chunk_by(|a, b| a.is_in(b.group)).find(|it| it[0].is_in(group)).unwrap_or_default()
    }

    /// It never hands an empty literal to `memcmp`, which is slow over one.
    pub fn is_in(&self, group: &str) -> bool {
        is_same(self.group, group)
    }

    pub fn api_version(&self) -> String {
        if self.group.is_empty() { self.version.to_owned() } else { format!("{}/{}", self.group, self.version) }
    }
}

impl Struct {
    pub fn field(&self, name: &str) -> Option<&'static Field> {
        self.fields.binary_search_by(|field| Map::order(field.name, name)).ok().map(|at| &self.fields[at])
    }

    pub fn strategy(&self, field: &str) -> Option<&'static Strategy> {
        self.strategies.iter().find(|strategy| strategy.field == field)
    }
}

impl From<Literal> for Value {
    fn from(literal: Literal) -> Self {
        match literal {
            Literal::Bool(flag) => flag.into(),
            Literal::Int(number) => number.into(),
            Literal::String(text) => text.into(),
        }
    }
}

const fn field(name: &'static str, value_type: Type, empty: Empty, path: &[u8]) -> Field {
    let mut numbers = [0; 4];
    numbers.split_at_mut(path.len()).0.copy_from_slice(path);
    Field { name, value_type, empty, default: None, is_required: false, numbers }
}

const fn required(name: &'static str, value_type: Type, empty: Empty, path: &[u8]) -> Field {
    Field { is_required: true, ..field(name, value_type, empty, path) }
}
