//! Equality, and the order of a set's elements.

use std::fmt::Write;

use std::sync::Arc;

use super::{Data, Number, Shape, Value};

/// Values of different types differ, except that all nulls are equal. An unknown value equals nothing.
impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        match (&self.data, &other.data) {
            (Data::Null(_), Data::Null(_)) => true,
            (Data::Bool(a), Data::Bool(b)) => a == b,
            (Data::Number(a), Data::Number(b)) => a == b,
            (Data::String(a), Data::String(b)) => a.as_str() == b.as_str(),
            (Data::Sequence(a), Data::Sequence(b)) => a.shape == b.shape && self.items() == other.items(),
            (Data::Record(a), Data::Record(b)) => {
                let (ours, theirs) = (self.entries(), other.entries());
                a.element == b.element
                    && ours.len() == theirs.len()
                    && ours.iter().zip(theirs).all(|(a, b)| a.name == b.name && a.value == b.value)
            }
            _ => false,
        }
    }
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rank {
    Number(Number),
    Text(Arc<str>),
    Null,
}

/// Among values of one type, equal ranks mean equal values.
pub(super) fn rank(value: &Value) -> Rank {
    match &value.data {
        Data::Null(_) => Rank::Null,
        Data::Number(number) => Rank::Number(number.clone()),
        Data::String(text) => Rank::Text(text.shared()),
        _ => {
            let mut text = String::new();
            spell(value, &mut text);
            Rank::Text(text.into())
        }
    }
}

impl Value {
    pub(crate) fn rank(&self) -> Rank {
        rank(self)
    }
}

/// Terraform orders the structures in a set by a spelling of them, so that `{ a = 10 }` precedes `{ a = 9 }`.
fn spell(value: &Value, out: &mut String) {
    match &value.data {
        Data::Null(_) | Data::Unknown(_) => out.push('~'),
        Data::Bool(flag) => out.push(if *flag { 'T' } else { 'F' }),
        Data::Number(number) => _ = write!(out, "{number}"),
        Data::String(text) => _ = write!(out, "{:?}", text.as_str()),
        Data::Sequence(sequence) => {
            let [open, close] = if sequence.shape == Shape::Tuple { ['<', '>'] } else { ['[', ']'] };
            out.push(open);
            for item in value.items() {
                spell(item, out);
                out.push(';');
            }
            out.push(close);
        }
        Data::Record(record) => {
            let is_map = record.element.is_some();
            out.push(if is_map { '{' } else { '<' });
            for entry in value.entries() {
                if is_map {
                    _ = write!(out, "{:?}:", entry.name.as_str());
                }
                spell(&entry.value, out);
                out.push(';');
            }
            out.push(if is_map { '}' } else { '>' });
        }
    }
}
