use crate::Span;

/// Where a value and each of its parts were written. It has the shape of the value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outline {
    pub span: Span,
    pub children: Children,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Children {
    /// A scalar, or a value whose parts all come from the one place.
    None,
    Items(Vec<Outline>),
    Fields(Vec<Field>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field {
    pub name: String,
    pub key: Span,
    pub value: Outline,
}

impl Outline {
    pub fn leaf(span: Span) -> Self {
        Self { span, children: Children::None }
    }

    pub fn field(&self, name: &str) -> Option<&Field> {
        match &self.children {
            Children::Fields(fields) => fields.iter().find(|field| field.name == name),
            _ => None,
        }
    }

    pub fn item(&self, index: usize) -> Option<&Self> {
        match &self.children {
            Children::Items(items) => items.get(index),
            _ => None,
        }
    }
}
