//! Reads a block by its shape, both into what is sent and into what other blocks see.

use std::fmt::Write;

use skeg_diagnostic::{Finding, Span};
use skeg_terraform::{Arguments, Entry, Type, Value};

use super::encoding::{Encoding, is_empty, is_zero};
use super::shape::{Argument, Block, Form, Placement, Shape, Unset};

/// The order in which the provider lists the parts of one `sources` block.
const PROJECTIONS: [&str; 4] = ["secret", "configMap", "downwardAPI", "serviceAccountToken"];

pub(super) struct Read {
    /// The fields of the API's struct.
    pub sent: Vec<Entry>,
    /// The block's attributes.
    pub shown: Vec<Entry>,
}

/// An argument that is set.
struct Given {
    key: Option<Span>,
    sent: Option<Value>,
    shown: Value,
}

/// `address` is how other blocks refer to this one, and ends as it began.
pub(super) fn block(shape: &'static Shape, arguments: &mut Arguments, address: &mut String) -> Read {
    let mut read = Read { sent: Vec::new(), shown: Vec::with_capacity(shape.0.len() + 1) };
    let mut zeroed = Vec::new();
    for argument in &shape.0 {
        let given = match &argument.form {
            Form::Attribute(ty, encoding) => attribute(argument, ty, *encoding, arguments),
            Form::Block(form) => blocks(argument, form, arguments, address),
            Form::ReadOnly => None,
        };
        let (key, shown) = match (given, &argument.unset) {
            (Some(Given { key, sent, shown }), _) => {
                read.send(argument, key, sent);
                (key, shown)
            }
            (None, Unset::Empty(empty) | Unset::Default(empty)) => (None, empty.clone()),
            (None, Unset::Zeroed(zero)) => {
                zeroed.push((argument, zero));
                (None, zero.clone())
            }
            (None, Unset::Unknown) => (None, Value::unknown([address, ".", &argument.name].concat())),
        };
        read.shown.push(Entry { name: argument.name.clone(), key, value: shown });
    }
    if !read.sent.is_empty() {
        for (argument, zero) in zeroed {
            read.send(argument, None, Some(zero.clone()));
        }
    }
    for (argument, (other, wanted)) in shape.0.iter().filter_map(|it| Some((it, it.only_if?))) {
        if !read.sent.iter().any(|entry| entry.name == other && entry.value.text() == wanted) {
            read.sent.retain(|entry| Some(&entry.name) != argument.field.as_ref());
        }
    }
    read
}

impl Read {
    fn send(&mut self, argument: &Argument, key: Option<Span>, value: Option<Value>) {
        let Some(value) = value.filter(|value| !(argument.is_never_zero && is_zero(value))) else { return };
        match (&argument.field, &argument.form) {
            (Some(name), _) => self.sent.push(Entry { name: name.clone(), key, value }),
            (None, Form::Block(block)) if block.placement == Placement::Inline => {
                // What is unknown has no fields to give, and must not be lost.
                self.sent.extend(value.is_unknown().then(|| Entry::new(argument.name.clone(), value.clone())));
                self.sent.extend_from_slice(value.entries());
            }
            (None, _) => {}
        }
    }
}

fn attribute(argument: &'static Argument, ty: &Type, encoding: Encoding, arguments: &mut Arguments) -> Option<Given> {
    let key = arguments.key(&argument.name);
    let value = match (arguments.take(&argument.name), &argument.unset) {
        (Some(value), _) => {
            let span = value.span.or(key);
            arguments.accept(value.at(span).convert(ty))?
        }
        (None, Unset::Default(default)) => default.clone(),
        (None, _) => return None,
    };
    let is_sent = !is_empty(&value) || matches!(argument.unset, Unset::Zeroed(_));
    if !is_sent && matches!(argument.unset, Unset::Unknown) {
        return None;
    }
    let sent = if is_sent { arguments.accept(encoding.sent(&value)) } else { None };
    Some(Given { key, sent, shown: encoding.shown(value) })
}

fn blocks(
    argument: &'static Argument,
    form: &'static Block,
    arguments: &mut Arguments,
    address: &mut String,
) -> Option<Given> {
    let is_single = matches!(form.placement, Placement::One | Placement::Inline);
    let unknown = |value: Value| Given { key: value.span, sent: Some(value.clone()), shown: value };
    let uncounted = arguments.unknown_blocks(&argument.name);
    if let Some(value) = uncounted.or_else(|| form.is_object.then(|| arguments.unfold(&argument.name)).flatten()) {
        return Some(unknown(value));
    }
    let (length, mut position) = (address.len(), 0);
    let read = arguments.blocks(&argument.name, |inner| {
        _ = write!(address, ".{}", argument.name);
        if !(form.is_object && is_single) {
            _ = write!(address, "[{position}]");
        }
        position += 1;
        let Read { sent, shown } = block(form.shape(), inner, address);
        address.truncate(length);
        Some((Value::object(sent).at(inner.span()), Value::object(shown).at(inner.span())))
    });
    let key = read.first()?.0.span;
    if let Some((second, _)) = read.get(1).filter(|_| is_single) {
        let fault = Finding::error("terraform/argument", format!("only one `{}` block counts here", argument.name));
        arguments.accept::<()>(Err(fault.at(second.span).help("merge them into one")));
    }
    let (mut sent, mut shown): (Vec<_>, Vec<_>) = read.into_iter().unzip();
    let sent = match form.placement {
        Placement::One | Placement::Inline => sent.swap_remove(0),
        Placement::List => Value::tuple(sent).at(key),
        Placement::Spread => Value::tuple(sent.iter().flat_map(spread)).at(key),
    };
    let shown = if form.is_object && is_single { shown.swap_remove(0) } else { Value::tuple(shown) };
    Some(Given { key, sent: Some(sent), shown })
}

/// One `sources` block may hold many projections, and an item of the API's list only one.
fn spread(sources: &Value) -> Vec<Value> {
    let mut entries: Vec<_> = sources.entries().iter().collect();
    entries.sort_by_key(|entry| PROJECTIONS.iter().position(|name| entry.name == *name));
    let alone = |entry: &Entry, part: &Value| {
        Value::object([Entry { name: entry.name.clone(), key: part.span, value: part.clone() }]).at(part.span)
    };
    let parts = |entry: &'_ Entry| match entry.value.items() {
        [] => vec![alone(entry, &entry.value)],
        parts => parts.iter().map(|part| alone(entry, part)).collect(),
    };
    entries.into_iter().flat_map(parts).collect()
}
