//! The arguments of a block, derived from the struct that it fills. Each shape is made once, when it is first met.

use std::sync::OnceLock;

use skeg_model::Str;
use skeg_model::schema::{Field, Literal, Resource, Struct, Type as Api};
use skeg_terraform::{Type, Value};

use super::defaults::{DEFAULTS, NEVER_ZERO, ONLY_IF, ZEROED};
use super::encoding::{Encoding, zero};
use super::exceptions::{
    BORROWED, COMPUTED, EXTRAS, FieldOfKind, IN_OBJECTS, METADATA, NAMES, PLURAL, READ_ONLY, WRAPPERS, find, fits,
    is_in,
};
use crate::terraform::values::to_terraform;

/// Sorted by name.
pub(super) struct Shape(pub Vec<Argument>);

pub(super) struct Argument {
    pub name: Str,
    /// `None` if it sets none.
    pub field: Option<Str>,
    pub form: Form,
    pub unset: Unset,
    pub is_never_zero: bool,
    /// A field beside it, and the value without which this one is not sent.
    pub only_if: Option<(&'static str, &'static str)>,
}

pub(super) enum Form {
    Attribute(Type, Encoding),
    Block(Block),
    ReadOnly,
}

/// What an argument is when it is not set.
pub(super) enum Unset {
    /// Other blocks read this, and nothing is sent.
    Empty(Value),
    /// The same, but it is sent if anything else in its block is.
    Zeroed(Value),
    Default(Value),
    Unknown,
}

pub(super) struct Block {
    pub placement: Placement,
    /// It is set with `=`, to an object or a list of them.
    pub is_object: bool,
    of: Source,
    shape: OnceLock<Shape>,
}

/// What the blocks of one name become.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Placement {
    One,
    List,
    /// A list with an item for each block inside them.
    Spread,
    /// Fields of the struct around them.
    Inline,
}

struct Source {
    schema: &'static Struct,
    /// As the exceptions have it.
    path: String,
    /// That of the whole resource.
    is_namespaced: bool,
    /// This is the block that a struct's inlined fields are in.
    is_wrapper: bool,
}

/// The name of a block that is no struct of its own, and which fields are in it.
type Wrapper = (&'static str, fn(&Field) -> bool);

impl Shape {
    pub(super) fn of_resource(resource: &Resource) -> Self {
        let path = resource.kind.to_owned();
        Source { schema: resource.root, path, is_namespaced: resource.namespaced, is_wrapper: false }.shape()
    }
}

impl Block {
    pub(super) fn shape(&self) -> &Shape {
        self.shape.get_or_init(|| self.of.shape())
    }
}

impl Source {
    fn shape(&self) -> Shape {
        let wrapper = self.wrapper();
        let is_here = |field: &&Field| wrapper.is_none_or(|(_, wraps)| wraps(field) == self.is_wrapper);
        let fields = self.schema.fields.iter().filter(is_here).filter(|field| self.offers(field.name));
        let mut arguments: Vec<_> = fields.map(|it| self.argument(it.name, it.value_type, Some(it.name))).collect();

        let extras = EXTRAS.iter().filter_map(|&(entry, ty, field)| Some((self.own(entry)?, ty, field)));
        let borrowed = BORROWED.iter().filter_map(|&(entry, from)| Some((self.own(entry)?, type_at(from)?, None)));
        arguments.extend(extras.chain(borrowed).map(|(name, ty, field)| self.argument(name, ty, field)));
        if let Some((name, _)) = wrapper.filter(|_| !self.is_wrapper) {
            let of = Self { path: self.path.clone(), is_wrapper: true, ..*self };
            let block = Block { placement: Placement::Inline, is_object: self.is_object(), of, shape: OnceLock::new() };
            arguments
                .push(Argument { form: Form::Block(block), ..self.argument(name, Api::Struct(self.schema), None) });
        }
        // Of a field and an extra with one name, the field stays.
        arguments.sort_by(|a, b| a.name.cmp(&b.name));
        arguments.dedup_by(|a, b| a.name == b.name);
        Shape(arguments)
    }

    fn wrapper(&self) -> Option<Wrapper> {
        match find(WRAPPERS, &self.path) {
            Some(name) => Some((name, |field| field.numbers[1] != 0)),
            None => self.path.ends_with(".objectSelector").then_some(("label_selector", |_| true)),
        }
    }

    fn offers(&self, field: &str) -> bool {
        match field {
            _ if is_in(READ_ONLY, &format!("{}.{field}", self.path)) => true,
            _ if self.schema.name == "ObjectMeta" => METADATA.contains(&field),
            "apiVersion" | "kind" | "status" => self.schema.field("metadata").is_none(),
            _ => true,
        }
    }

    /// The last name of an exception, if the rest of it is about this struct.
    fn own(&self, entry: &'static str) -> Option<&'static str> {
        entry.rsplit_once('.').filter(|(owner, _)| fits(owner, &self.path)).map(|(_, name)| name)
    }

    fn is_object(&self) -> bool {
        format!("{}.", self.path).starts_with(IN_OBJECTS)
    }

    fn argument(&self, name: &str, api: Api, field: Option<&str>) -> Argument {
        let path = format!("{}.{name}", self.path);
        let form = self.form(name, api, &path);
        let is_singular = matches!((api, &form), (Api::List(..), Form::Block(block)) if !block.is_object);
        let mut spelt = find(NAMES, &path).map_or_else(|| snake_case(name), str::to_owned);
        if is_singular && !is_in(PLURAL, &path) {
            spelt = singular(&spelt);
        }
        let is_own_namespace = path.split_once('.').is_some_and(|(_, rest)| rest == "ObjectMeta.namespace");
        let default = if is_own_namespace && self.is_namespaced {
            Some(Literal::String("default"))
        } else {
            find(DEFAULTS, &path)
        };
        let unset = match (&form, default) {
            (Form::Attribute(ty, _), Some(default)) => {
                Unset::Default(to_terraform(&default.into()).convert(ty).expect("a default is of its field's type"))
            }
            (Form::Attribute(ty, _), None) if is_in(ZEROED, &path) => Unset::Zeroed(zero(ty)),
            (Form::ReadOnly, _) => Unset::Unknown,
            _ if is_in(COMPUTED, &path) => Unset::Unknown,
            _ if self.is_object() => Unset::Empty(Value::null()),
            (Form::Attribute(ty, _), None) => Unset::Empty(zero(ty)),
            (Form::Block(_), _) => Unset::Empty(Value::tuple([])),
        };
        Argument {
            name: spelt.into(),
            field: field.filter(|_| !is_own_namespace || self.is_namespaced).map(Str::from),
            form,
            unset,
            is_never_zero: is_in(NEVER_ZERO, &path),
            only_if: find(ONLY_IF, &path),
        }
    }

    fn form(&self, name: &str, api: Api, path: &str) -> Form {
        let (schema, placement) = match api {
            _ if is_in(READ_ONLY, path) => return Form::ReadOnly,
            Api::List(Api::Struct(schema), _) if schema.name == "VolumeProjection" => (*schema, Placement::Spread),
            Api::List(Api::Struct(schema), _) => (*schema, Placement::List),
            Api::Struct(schema) if self.schema.name == "VolumeProjection" => (schema, Placement::List),
            Api::Struct(schema) => (schema, Placement::One),
            _ => {
                let (ty, encoding) = Encoding::of(api, path, self.is_object());
                return Form::Attribute(ty, encoding);
            }
        };
        let is_object = self.is_object();
        // Two selectors of one struct differ there, so this one goes by the name of its field.
        let step = if is_object && name == "objectSelector" { name } else { schema.name };
        let of = Self { schema, path: format!("{}.{step}", self.path), is_wrapper: false, ..*self };
        Form::Block(Block { placement, is_object, of, shape: OnceLock::new() })
    }
}

fn type_at((group, kind, path): FieldOfKind) -> Option<Api> {
    let root = Api::Struct(Resource::versions(group, kind).last()?.root);
    path.iter().try_fold(root, |outer, name| match outer {
        Api::Struct(schema) => Some(schema.field(name)?.value_type),
        _ => None,
    })
}

/// An acronym is one word, also with an `s` after it: `hostIPC`, `nonResourceURLs`, `targetCPUUtilization`.
fn snake_case(name: &str) -> String {
    let is_lower = |at: usize| name.as_bytes().get(at).is_some_and(u8::is_ascii_lowercase);
    let mut snake = String::new();
    for (at, letter) in name.char_indices() {
        if letter.is_ascii_uppercase() && at > 0 && (is_lower(at - 1) || (is_lower(at + 1) && is_lower(at + 2))) {
            snake.push('_');
        }
        snake.push(letter.to_ascii_lowercase());
    }
    snake
}

fn singular(plural: &str) -> String {
    let endings = [("ies", "y"), ("sses", "ss"), ("s", "")];
    let cut = |(ending, instead): (&str, &str)| Some(format!("{}{instead}", plural.strip_suffix(ending)?));
    endings.into_iter().find_map(cut).unwrap_or_else(|| plural.to_owned())
}
