//! Reads a variable's value as the type that its field has. The text is only ever data: none of it is run.

use nickel_lang_core::ast::compat::ToMainline;
use nickel_lang_core::ast::primop::PrimOp;
use nickel_lang_core::ast::{Ast, AstAlloc, Node};
use nickel_lang_core::eval::Environment;
use nickel_lang_core::eval::value::{NickelValue, ValueContentRef};
use nickel_lang_core::files::FileId;
use nickel_lang_core::serialize::yaml::load_json_value;
use nickel_lang_core::term::record::Field;
use nickel_lang_core::traverse::TraverseAlloc;
use skeg_model::Value;

use super::machine::Machine;
use crate::wire::{Given, Variable};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Bool,
    Number,
    String,
    Tag,
    Array,
    Record,
}

/// Fails with the kind that was needed. Where there is no value to take it from, the field's contracts choose.
pub(super) fn read(
    machine: &mut Machine,
    variable: &Variable,
    current: Option<&NickelValue>,
    field: &Field,
    env: &Environment,
) -> Result<NickelValue, Kind> {
    let readings = readings(machine, variable);
    if let Some(wanted) = current.and_then(Kind::of) {
        let fits = |machine: &mut Machine, reading: &NickelValue| {
            machine.evaluate(reading.clone().into()).is_ok_and(|it| Kind::of(&it.value) == Some(wanted))
        };
        return readings.into_iter().find(|reading| fits(machine, reading)).ok_or(wanted);
    }
    let accepted = readings.iter().find(|&reading| machine.evaluate_as(reading.clone(), field, env).is_some());
    // If the contracts refuse them all, they will say why of the likeliest.
    let likeliest = || readings.iter().rfind(|reading| Kind::of(reading) != Some(Kind::Tag));
    accepted.or_else(likeliest).cloned().ok_or(Kind::String)
}

impl Kind {
    pub(super) fn of(value: &NickelValue) -> Option<Self> {
        match value.content_ref() {
            ValueContentRef::Bool(_) => Some(Self::Bool),
            ValueContentRef::Number(_) => Some(Self::Number),
            ValueContentRef::String(_) => Some(Self::String),
            ValueContentRef::EnumVariant(_) => Some(Self::Tag),
            ValueContentRef::Array(_) => Some(Self::Array),
            ValueContentRef::Record(_) => Some(Self::Record),
            _ => None,
        }
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Bool => "a boolean",
            Self::Number => "a number",
            Self::String => "a string",
            Self::Tag => "an enum tag",
            Self::Array => "an array",
            Self::Record => "a record",
        }
    }

    pub(super) fn help(self) -> &'static str {
        match self {
            Self::Bool => "write `true` or `false`",
            Self::Number => "write it like `3` or `0.5`",
            Self::String | Self::Tag => "put it in quotes",
            Self::Array => r#"write it like `["a", "b"]`"#,
            Self::Record => r#"write it like `{"a": 1}` or `{ a = 1 }`, or set one field by its path"#,
        }
    }
}

/// What the variable could mean, the plainest first.
fn readings(machine: &mut Machine, Variable { name, value }: &Variable) -> Vec<NickelValue> {
    let (text, is_typed) = match value {
        Given::Text(text) => (text.clone(), false),
        Given::Typed(Value::String(text)) => (text.to_string(), false),
        Given::Typed(value) => (value.to_string(), true),
    };
    let cache = &mut machine.context.import_resolver;
    let file = machine.sources.add_variable(cache, name, &text);
    let position = machine.context.pos_table.push(cache.sources.files().source_span(file).into());
    let data = json(machine, file, &text).or_else(|| nickel(machine, file));
    if is_typed {
        return Vec::from_iter(data);
    }
    let tag = NickelValue::enum_tag(text.strip_prefix('\'').unwrap_or(&text), position);
    [NickelValue::string(&*text, position)].into_iter().chain(data).chain([tag]).collect()
}

fn json(machine: &mut Machine, file: FileId, text: &str) -> Option<NickelValue> {
    // Nickel's reader lets through what JSON does not allow.
    serde_json::from_str::<Value>(text).ok()?;
    load_json_value(&mut machine.context.pos_table, text, Some(file)).ok()
}

/// An array or a record in Nickel's syntax, with no name, call or import in it.
fn nickel(machine: &mut Machine, file: FileId) -> Option<NickelValue> {
    let is_data = |ast: &Ast<'_>| match ast.node {
        Node::Null
        | Node::Bool(_)
        | Node::Number(_)
        | Node::String(_)
        | Node::StringChunks(_)
        | Node::EnumVariant { .. }
        | Node::Array(_)
        | Node::Record(_) => true,
        // This is how a negative number is parsed.
        Node::PrimOpApp { op, .. } => *op == PrimOp::Sub,
        _ => false,
    };
    let arena = AstAlloc::new();
    let ast = machine.context.import_resolver.sources.parse_nickel(&arena, file).ok()?;
    let has_code = ast.find_map(|ast: &Ast<'_>| (!is_data(ast)).then_some(())).is_some();
    if has_code || !matches!(ast.node, Node::Array(_) | Node::Record(_)) {
        return None;
    }
    let term = ast.to_mainline(&mut machine.context.pos_table);
    machine.compile(term).ok()
}
